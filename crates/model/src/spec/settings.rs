//! `mcprules.yaml`: where a spec keeps its parts, and where its pages link to.

use std::collections::BTreeMap;
use std::sync::Arc;

use serde::{Deserialize, Deserializer, Serialize};

use super::{Files, is_litter, is_readme};
use crate::text::{listed, nearest};
use crate::{Diagnostic, Path, Source, Syntax};

/// The version of the settings format that this release reads.
const FORMAT: u32 = 1;
const NAMES: [&str; 2] = ["mcprules.yaml", "mcprules.yml"];

/// The content of `mcprules.yaml`. What it leaves out is as in the published layout.
#[derive(Clone, Debug, Default, Deserialize)]
#[serde(default, deny_unknown_fields)]
pub struct Settings {
    pub(super) format: Option<u32>,
    pub(super) name: Option<String>,
    pub(super) version: Option<String>,
    pub(super) tag: Option<String>,
    pub(super) notice: Option<String>,
    #[serde(rename = "slug-prefix")]
    pub(super) slug_prefix: Option<String>,
    #[serde(deserialize_with = "without_nulls")]
    pub(super) paths: BTreeMap<String, String>,
    #[serde(deserialize_with = "without_nulls")]
    pub(super) aliases: BTreeMap<String, String>,
    pub(super) links: Links,
    /// The file that sets each of the paths and aliases.
    #[serde(skip)]
    origins: BTreeMap<Path, Arc<Source>>,
}

fn without_nulls<'de, D: Deserializer<'de>>(
    deserializer: D,
) -> Result<BTreeMap<String, String>, D::Error> {
    let members = BTreeMap::<String, Option<String>>::deserialize(deserializer)?.into_iter();
    Ok((members.filter_map(|(name, value)| Some((name, value?)))).collect())
}

/// The fields of `paths`, each with its path in the published layout. Those of the schema and the
/// expectations depend on the version and on the fixtures.
const PARTS: [(&str, &str); 12] = [
    ("rules", "validation/rules"),
    ("schema", ""),
    ("shape", "validation/shape.yaml"),
    ("types", "validation/mcp-types.yaml"),
    ("checks", "validation/checks"),
    ("unchecked", "validation/unchecked-requirements.yaml"),
    ("fixtures", "fixtures"),
    ("expectations", ""),
    ("cases", "."),
    ("sections", "sections"),
    ("examples", "examples"),
    ("overview", "validation/README.md"),
];

/// The paths of a spec's parts, from its folder. Only the rules and the schema must exist.
#[derive(Clone, Debug, Serialize, Deserialize)]
pub struct Layout {
    /// The folder of rule files.
    pub rules: String,
    /// The document schema.
    pub schema: String,
    /// The entries that it adds to the built-in shape.
    pub shape: String,
    /// The entries that it adds to the built-in types.
    pub types: String,
    /// The folder of its own checks.
    pub checks: String,
    /// The list of unchecked requirements.
    pub unchecked: String,
    /// The folder that holds `expected-valid`, `expected-warning` and `expected-invalid`.
    pub fixtures: String,
    /// The fixtures' expectations.
    pub expectations: String,
    /// The folder that holds `view-fixtures` and the other `*-fixtures`.
    pub cases: String,
    /// The folder of the specification's text.
    pub sections: String,
    /// The folder of complete example documents.
    pub examples: String,
    /// The Markdown file with the catalog's overview.
    pub overview: String,
}

/// The URLs that a spec's paths are appended to. Each ends in `/`.
#[derive(Clone, Debug, Default, Serialize, Deserialize)]
#[serde(default, rename_all = "kebab-case", deny_unknown_fields)]
pub struct Links {
    /// The spec folder, for rule files and fixtures.
    pub source: Option<String>,
    /// The folder that records cite from, as in `validation/README.md`.
    pub specification: Option<String>,
    /// The rendered sections, each under its file's name without the number and `.md`.
    pub sections: Option<String>,
    /// MCP's schemas, as `<version>/schema.ts`, where the spec has no manifest of them.
    pub mcp_schemas: Option<String>,
}

impl Links {
    pub(super) fn each(&mut self) -> [&mut Option<String>; 4] {
        [
            &mut self.source,
            &mut self.specification,
            &mut self.sections,
            &mut self.mcp_schemas,
        ]
    }
}

impl Settings {
    /// Reads a settings file.
    pub fn parse(source: &Source) -> Result<Self, Diagnostic> {
        let mut settings: Self = source.parse_yaml::<Option<_>>()?.unwrap_or_default();
        let known = PARTS.map(|(part, _)| part);
        for part in settings.paths.keys() {
            if !known.contains(&&**part) {
                let cause = format!(
                    "paths: unknown field `{part}`, expected {}",
                    listed(known, "or")
                );
                let error = source.error_at(&Path::from_iter(["paths", part]), cause);
                return Err(error.suggest(nearest(part, known)));
            }
        }
        let paths = settings.paths.keys().map(|part| ["paths", part]);
        let aliases = settings.aliases.keys().map(|id| ["aliases", id]);
        let shared = Arc::new(source.clone());
        let origin = |steps| (Path::from_iter(steps), Arc::clone(&shared));
        settings.origins = paths.chain(aliases).map(origin).collect();
        match settings.format {
            None | Some(FORMAT) => Ok(settings),
            Some(other) => Err(Diagnostic::new(
                &source.name,
                format!("the settings are in format {other}, and this mcprules reads {FORMAT}"),
            )),
        }
    }

    /// Those of a folder's `mcprules.yaml` or `mcprules.yml`; none if it has neither.
    pub(super) fn read(files: &Files) -> Result<Self, Diagnostic> {
        match NAMES.map(|name| files.exists(name).then_some(name)) {
            [None, None] => Ok(Self::default()),
            [Some(name), None] | [None, Some(name)] => Self::parse(&files.source(name)?),
            [Some(first), Some(second)] => {
                Err(files.error(second, format!("{first} is here too; keep one of the two")))
            }
        }
    }

    /// Fails at a path that doesn't lead to the file or the folder that it should. A misspelled one
    /// would otherwise turn checks off unnoticed.
    pub(super) fn check_paths(&self, files: &Files) -> Result<(), Diagnostic> {
        for (part, path) in &self.paths {
            let found = match part.as_str() {
                // `--record` creates them.
                "expectations" => Ok(()),
                "schema" | "shape" | "types" | "unchecked" | "overview" => {
                    files.bytes(path).map(drop)
                }
                _ => files.enter(path).map(drop),
            };
            found.map_err(|error| {
                self.error_at(["paths", part], format!("`paths.{part}` names {error}"))
            })?;
        }
        Ok(())
    }

    /// An error at one of the paths or aliases, in the file that sets it.
    pub(super) fn error_at(&self, steps: [&str; 2], message: String) -> Diagnostic {
        let at = Path::from_iter(steps);
        self.origins[&at].error_at(&at, message)
    }

    fn path(&self, part: &str) -> String {
        let published = PARTS.iter().find(|(name, _)| *name == part);
        let path = match self.paths.get(part) {
            Some(own) => own.trim_end_matches('/'),
            None if part == "expectations" => {
                &format!("{}/expectations.yaml", self.path("fixtures"))
            }
            None => published.map_or("", |(_, path)| path),
        };
        path.strip_prefix("./").unwrap_or(path).into()
    }

    /// The YAML files in the folder of a part, which messages call `noun` files. Any other file there
    /// is an error, unless it is litter or belongs to another part.
    pub(super) fn files_of(
        &self,
        part: &str,
        noun: &str,
        files: &Files,
    ) -> Result<Vec<String>, Diagnostic> {
        let others = PARTS.iter().filter(|(other, _)| *other != part);
        let others: Vec<_> = others.map(|(other, _)| self.path(other)).collect();
        let (folder, mut paths) = (self.path(part), Vec::new());
        for path in files.walk(&folder)? {
            let name = &path[folder.len() + 1..];
            // A part around this whole folder, such as `.` for the cases, has no claim on it.
            let holds_it =
                |other: &String| files.is_within(&path, other) && !files.is_within(&folder, other);
            if name.split('/').any(is_litter) || is_readme(name) || others.iter().any(holds_it) {
                continue;
            }
            if name.contains('/') || Syntax::of(name) != Some(Syntax::Yaml) {
                let cause = format!(
                    "lies among the {noun} files, but isn't one; \
                     a {noun} file is a .yaml or .yml file directly inside `{folder}`"
                );
                return Err(files.error(&path, cause));
            }
            paths.push(path);
        }
        Ok(paths)
    }

    /// The schema's default needs the version, so it is left empty here.
    pub(super) fn layout(&self) -> Layout {
        Layout {
            rules: self.path("rules"),
            schema: self.path("schema"),
            shape: self.path("shape"),
            types: self.path("types"),
            checks: self.path("checks"),
            unchecked: self.path("unchecked"),
            fixtures: self.path("fixtures"),
            expectations: self.path("expectations"),
            cases: self.path("cases"),
            sections: self.path("sections"),
            examples: self.path("examples"),
            overview: self.path("overview"),
        }
    }

    /// These settings, with their gaps filled from others.
    pub(super) fn or(mut self, mut other: Self) -> Self {
        for (own, other) in self.links.each().into_iter().zip(other.links.each()) {
            *own = own.take().or(other.take());
        }
        Self {
            name: self.name.or(other.name),
            version: self.version.or(other.version),
            tag: self.tag.or(other.tag),
            notice: self.notice.or(other.notice),
            slug_prefix: self.slug_prefix.or(other.slug_prefix),
            paths: other.paths.into_iter().chain(self.paths).collect(),
            aliases: other.aliases.into_iter().chain(self.aliases).collect(),
            origins: other.origins.into_iter().chain(self.origins).collect(),
            ..self
        }
    }
}
