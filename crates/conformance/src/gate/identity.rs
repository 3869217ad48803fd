//! Everything that says which release a spec is must say the same.

use mcprules_model::text::last_segment;
use mcprules_model::{Diagnostic, Source, Spec, Value};
use semver::Version;

use super::claims::{Claims, Fact, Fields, Place};
use super::fault::FaultKind;
use crate::Result;
use crate::formats::{RESULT, RULE};

/// Where the published schemas are served, each as `SNAPSHOT.json`.
const SCHEMAS: &str = "https://mcpdesc.org/schema/mcp-description/";

pub(super) fn check(spec: &Spec) -> Result<Vec<Diagnostic>> {
    let mut claims = Claims::default();
    let status = spec.status_file()?;
    claims.named_tag(spec, status.is_some());
    if let Some(source) = &status {
        match source.parse_tree() {
            Ok(value) => claims.status(spec, &Fields::new("the status file", source, &value))?,
            Err(error) => claims.faults.push(FaultKind::Identity.of(error)),
        }
    }
    claims.front_matter(spec, status.is_some())?;
    claims.schema(spec)?;
    claims.formats(spec);
    // A wrong version makes the tags wrong, and a wrong tag the rest.
    let facts = [Fact::Version, Fact::Tag, Fact::Edition, Fact::State];
    let mut disagreements = facts.into_iter().map(|fact| claims.disagreements(fact));
    let first = disagreements.find(|faults| !faults.is_empty());
    let others = [Fact::Date, Fact::RuleFormat].map(|fact| claims.disagreements(fact));
    Ok([claims.faults, first.unwrap_or_default(), others.concat()].concat())
}

impl Claims {
    /// The git tag that the user named is right, and the files must agree with it.
    fn named_tag(&mut self, spec: &Spec, has_status: bool) {
        let name = spec.files.revision_name().unwrap_or_default();
        let name = name.trim_start_matches("refs/").trim_start_matches("tags/");
        let Some(tagged) = parse_tag(name).filter(|_| spec.files.is_at_tag(name)) else {
            return;
        };
        // A tag also holds the earlier releases, and a tool's tag says nothing of the spec in it.
        let is_earlier = !spec.origin.trim_end_matches(':').ends_with(name)
            && has_status
            && Version::parse(folder(spec)).is_ok_and(|it| it < release_of(&tagged));
        if !is_earlier && (has_status || spec.tag.is_some()) {
            let place = Place::named("the tag that was named");
            self.tag(name, &place);
            self.add(Fact::Edition, name, &place);
            self.trust();
        }
    }

    /// The status file, and the folder's name and the schema's pointer file that go with it.
    fn status(&mut self, spec: &Spec, status: &Fields) -> Result<()> {
        let (folder, stable) = (folder(spec), status.object("stable"));
        let (is_draft, draft) = (folder == "draft", status.object("draft"));
        let place = Place::named(&format!("the folder `{folder}`"));
        self.add(Fact::State, state(!is_draft), &place);
        if Version::parse(folder).is_ok() {
            self.add(Fact::Version, folder, &place);
        }
        let has_folder = |name: &str| {
            spec.files
                .walk(&format!("../{name}"))
                .is_ok_and(|it| !it.is_empty())
        };
        if draft.value.as_object().is_none() && has_folder("draft") {
            self.fail(status.place(""), "has no `draft`, but spec/draft exists");
        }
        let path = format!("spec/{folder}");
        let (entry, pointer) = match (stable.value.text("version"), stable.value.text("path")) {
            _ if is_draft => (&draft, "schemas/draft.json"),
            (version, at) if version == Some(folder) || at == Some(&path) => {
                (&stable, "schemas/latest.json")
            }
            // The status file no longer tells of an earlier release.
            _ => return Ok(()),
        };
        self.entry(entry);
        self.is_release = tag_of(entry).is_some();
        if let Some((_, place)) = entry.get("path").filter(|(it, _)| *it != path) {
            self.fail(place, &format!("must be `{path}`"));
        }
        let version_of = |it: &Fields| Version::parse(it.value.text("version")?).ok();
        if let (true, Some(next), Some(last)) = (is_draft, version_of(&draft), version_of(&stable))
            && next <= last
            && has_folder(&last.to_string())
        {
            let message = format!("must be later than {last}, which is released");
            self.fail(draft.place("version"), &message);
        }
        let edition = status.object("editorialEdition");
        let own = spec.tag.as_deref().unwrap_or_default();
        if let Some(base) = (edition.value.text("baseTag")).filter(|it| *it == without_edition(own))
        {
            self.field(Fact::Edition, &edition, "editionTag");
            self.iteration(
                Fact::Edition,
                &format!("{base}+editorial"),
                &edition,
                "iteration",
            );
        }
        if spec.files.is_file(&format!("../../{pointer}")) {
            let source = spec.files.source(&format!("../../{pointer}"))?;
            match source.parse_tree() {
                Ok(value) => self.entry(&Fields::new(pointer, &source, &value)),
                Err(error) => self.faults.push(FaultKind::Identity.of(error)),
            }
        }
        Ok(())
    }

    /// A release in the status file, or the file that points at its schema.
    fn entry(&mut self, entry: &Fields) {
        self.field(Fact::Version, entry, "version");
        self.field(Fact::Version, entry, "mcp-description");
        self.field(Fact::Date, entry, "snapshotDate");
        self.released(entry);
        if let Some((tag, place)) = tag_of(entry) {
            self.tag(&tag, &place);
        }
        if let Some((id, place)) = entry.get("schemaId") {
            self.tag(&format!("v{}", version_in(&id)), &place);
        }
        let sort = match entry.value.text("status") {
            Some("release-candidate") => "rc",
            Some("community-working-draft") => "draft",
            _ => return,
        };
        if let Some((version, _)) = entry.get("version").or(entry.get("mcp-description")) {
            self.iteration(Fact::Tag, &format!("v{version}-{sort}"), entry, "iteration");
        }
    }

    fn front_matter(&mut self, spec: &Spec, has_status: bool) -> Result<()> {
        let source = spec.front_matter()?;
        let value: Value = (source.as_ref()).map_or(Ok(Value::Null), Source::parse_yaml)?;
        let absent = Source::new(spec.files.display(&spec.layout.sections), "");
        let front = Fields::new(
            "the front matter",
            source.as_ref().unwrap_or(&absent),
            &value,
        );
        self.field(Fact::Version, &front, "version");
        self.field(Fact::Date, &front, "date");
        let tags = [
            "edition-tag",
            "snapshot-tag",
            "release-tag",
            "editorial-base-tag",
        ];
        let tags = Vec::from_iter(tags.into_iter().filter_map(|name| front.get(name)));
        tags.iter().for_each(|(tag, place)| self.tag(tag, place));
        let version = value.text("version").unwrap_or(&spec.version);
        for (sort, name) in [
            ("draft", "draft-iteration"),
            ("rc", "release-candidate-iteration"),
        ] {
            self.iteration(Fact::Tag, &format!("v{version}-{sort}"), &front, name);
        }
        if let Some((tag, place)) = tags.first() {
            self.add(Fact::Edition, tag, place);
            let start = format!("{}+editorial", without_edition(tag));
            self.iteration(Fact::Edition, &start, &front, "editorial-edition");
            if let Some(tagged) = parse_tag(tag).filter(|_| has_status) {
                self.add(Fact::State, state(tagged.pre.is_empty()), place);
            }
        } else if self.is_release {
            self.fail(front.place(""), "names no tag");
        }
        if has_status {
            self.released(&front);
        }
        let settings = Place::named("the settings");
        if value.text("version") != Some(&spec.version) {
            self.add(Fact::Version, &spec.version, &settings);
        }
        if let Some(tag) = &spec.tag
            && tags.first().is_none_or(|(own, _)| own != tag)
        {
            self.tag(tag, &settings);
            self.add(Fact::Edition, tag, &settings);
        }
        Ok(())
    }

    fn schema(&mut self, spec: &Spec) -> Result<()> {
        let source = spec.files.source(&spec.layout.schema)?;
        let schema = Fields::new("the schema", &source, &spec.schema);
        let version = schema.object("properties").object("mcpdesc");
        self.field(Fact::Version, &version, "const");
        if self.is_release && version.get("const").is_none() {
            self.fail(version.place(""), "has no `const` for `mcpdesc`");
        }
        let id = spec.schema.text("$id").unwrap_or_default();
        let (snapshot, place) = (version_in(id), schema.place("$id"));
        let (tag, version) = (format!("v{snapshot}"), Version::parse(snapshot).ok());
        let is_published = version.is_some() && id == format!("{SCHEMAS}{snapshot}.json");
        match version {
            _ if self.is_release && !is_published => {
                let tag = without_edition(spec.tag.as_deref().unwrap_or(&spec.version));
                let wanted = format!("must be `{SCHEMAS}{}.json`", tag.trim_start_matches('v'));
                self.fail(place, &wanted);
            }
            Some(it) if self.is_release || !it.pre.is_empty() => self.tag(&tag, &place),
            Some(it) => self.add(Fact::Version, release_of(&it), &place),
            None => {}
        }
        Ok(())
    }

    /// A catalog's manifest names the formats by their `$id`. The first catalogs had no result format.
    fn formats(&mut self, spec: &Spec) {
        if self.is_release && !spec.files.exists(&RULE.path(spec)) {
            let file = spec.files.display(&RULE.path(spec));
            let message = "the release lacks the schema of its rule format";
            (self.faults).push(FaultKind::Identity.in_file(&file, message));
        }
        for schema in [&RULE, &RESULT] {
            // One that can't be read is a fault of another kind.
            let Ok(source) = spec.files.source(&schema.path(spec)) else {
                continue;
            };
            let Ok(value) = source.parse_tree() else {
                continue;
            };
            let format = Fields::new(schema.name, &source, &value);
            let manifest = format.object("$defs").object("catalog-manifest");
            let manifest = manifest.object("properties").object("ruleFormatVersion");
            match format.get("$id") {
                Some((id, place)) if manifest.get("const").is_some() => {
                    self.add(Fact::RuleFormat, version_in(&id), &place);
                    self.field(Fact::RuleFormat, &manifest, "const");
                }
                None if self.is_release => self.fail(format.place(""), "has no `$id`"),
                _ => {}
            }
        }
    }

    /// A tag also tells the version.
    fn tag(&mut self, tag: &str, place: &Place) {
        if let Some(tagged) = parse_tag(tag) {
            self.add(Fact::Version, release_of(&tagged), place);
        }
        self.add(Fact::Tag, without_edition(tag), place);
    }

    /// A field with the number that ends a tag.
    fn iteration(&mut self, fact: Fact, start: &str, fields: &Fields, name: &str) {
        if let Some((number, place)) = fields.get(name) {
            self.add(fact, format!("{start}.{number}"), &place);
        }
    }

    fn released(&mut self, fields: &Fields) {
        if let Some((value, place)) = fields.get("released") {
            self.add(Fact::State, state(value == "true"), &place);
        }
    }
}

fn tag_of(entry: &Fields) -> Option<(String, Place)> {
    entry.get("snapshotTag").or(entry.get("releaseTag"))
}

fn folder(spec: &Spec) -> &str {
    last_segment(spec.files.spec_folder())
}

fn state(is_released: bool) -> &'static str {
    if is_released {
        "released"
    } else {
        "unreleased"
    }
}

fn parse_tag(tag: &str) -> Option<Version> {
    Version::parse(tag.strip_prefix('v')?).ok()
}

fn release_of(version: &Version) -> Version {
    Version::new(version.major, version.minor, version.patch)
}

fn without_edition(tag: &str) -> &str {
    tag.split('+').next().unwrap_or_default()
}

/// The name of the file that a schema's `$id` ends in, without `.json`.
fn version_in(id: &str) -> &str {
    last_segment(id).trim_end_matches(".json")
}
