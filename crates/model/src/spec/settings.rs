//! `mcprules.yaml`: where a spec keeps its parts, and where its pages link to.

use serde::{Deserialize, Serialize};

use super::Files;
use crate::{Diagnostic, Path, Source};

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
    pub(super) paths: PathSettings,
    pub(super) links: Links,
    /// The files that these were read from, each with its paths. The first goes before the others.
    #[serde(skip)]
    origins: Vec<(Source, PathSettings)>,
}

#[derive(Clone, Debug, Default, Deserialize)]
#[serde(default, deny_unknown_fields)]
pub(super) struct PathSettings {
    pub rules: Option<String>,
    pub schema: Option<String>,
    pub shape: Option<String>,
    pub types: Option<String>,
    pub unchecked: Option<String>,
    pub fixtures: Option<String>,
    pub expectations: Option<String>,
    pub cases: Option<String>,
    pub sections: Option<String>,
    pub examples: Option<String>,
    pub overview: Option<String>,
}

impl PathSettings {
    /// The paths that must exist, by field. The expectations needn't: `--record` creates them.
    fn required(&self) -> [(&'static str, &Option<String>); 10] {
        [
            ("rules", &self.rules),
            ("schema", &self.schema),
            ("shape", &self.shape),
            ("types", &self.types),
            ("unchecked", &self.unchecked),
            ("fixtures", &self.fixtures),
            ("cases", &self.cases),
            ("sections", &self.sections),
            ("examples", &self.examples),
            ("overview", &self.overview),
        ]
    }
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

impl Settings {
    /// Reads a settings file.
    pub fn parse(source: &Source) -> Result<Self, Diagnostic> {
        let mut settings: Self = source.parse_yaml::<Option<_>>()?.unwrap_or_default();
        settings
            .origins
            .push((source.clone(), settings.paths.clone()));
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

    /// Fails at a path in force that isn't what its field needs, as its checks would be off.
    pub(super) fn check_paths(&self, files: &Files) -> Result<(), Diagnostic> {
        let mut settled = Vec::new();
        for (source, paths) in &self.origins {
            for (field, path) in paths.required() {
                let Some(path) = path.as_ref().filter(|_| !settled.contains(&field)) else {
                    continue;
                };
                settled.push(field);
                let found = match field {
                    "schema" | "shape" | "types" | "unchecked" | "overview" => files.bytes(path).map(drop),
                    _ => files.enter(path).map(drop),
                };
                found.map_err(|error| {
                    let path = Path::from_iter(["paths", field]);
                    source.error_at(&path, format!("`paths.{field}` names {error}"))
                })?;
            }
        }
        Ok(())
    }

    /// These settings, with their gaps filled from others.
    pub(super) fn or(self, other: Self) -> Self {
        let (paths, links) = (self.paths, self.links);
        Self {
            origins: [self.origins, other.origins].concat(),
            format: self.format,
            name: self.name.or(other.name),
            version: self.version.or(other.version),
            tag: self.tag.or(other.tag),
            notice: self.notice.or(other.notice),
            slug_prefix: self.slug_prefix.or(other.slug_prefix),
            paths: PathSettings {
                rules: paths.rules.or(other.paths.rules),
                schema: paths.schema.or(other.paths.schema),
                shape: paths.shape.or(other.paths.shape),
                types: paths.types.or(other.paths.types),
                unchecked: paths.unchecked.or(other.paths.unchecked),
                fixtures: paths.fixtures.or(other.paths.fixtures),
                expectations: paths.expectations.or(other.paths.expectations),
                cases: paths.cases.or(other.paths.cases),
                sections: paths.sections.or(other.paths.sections),
                examples: paths.examples.or(other.paths.examples),
                overview: paths.overview.or(other.paths.overview),
            },
            links: Links {
                source: links.source.or(other.links.source),
                specification: links.specification.or(other.links.specification),
                sections: links.sections.or(other.links.sections),
                mcp_schemas: links.mcp_schemas.or(other.links.mcp_schemas),
            },
        }
    }
}
