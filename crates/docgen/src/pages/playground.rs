//! The page on which a reader validates a document of their own, under the site's spec.

use std::collections::{BTreeMap, BTreeSet};

use askama::Template;
use mcprules_model::{Diagnostic, Outcome, Settings, Spec};
use serde_json::{Value, json};

use super::edition::Edition;
use super::frame::{Files, Frame};
use crate::names::{PLAYGROUND, folder_and_name};
use crate::site::BuildError;

const STYLESHEET: &str = include_str!("../../assets/playground/page.css");
const WORKER: &str = include_str!("../../assets/playground/worker.js");
const PAGE: &str = concat!(
    include_str!("../../assets/playground/link.js"),
    include_str!("../../assets/playground/editor.js"),
    include_str!("../../assets/playground/findings.js"),
    include_str!("../../assets/playground/page.js"),
);

#[derive(Template)]
#[template(path = "playground.html")]
struct Html<'a> {
    frame: Frame<'a>,
    /// The example that the page opens with.
    first: &'a str,
}

pub fn files(edition: &Edition) -> Result<Files, BuildError> {
    if !edition.has_playground() {
        return Ok(Files::new());
    }
    let examples = edition.evidence.examples.iter().flatten();
    let examples = examples.filter_map(|it| Some((it.citation, it.document.as_ref()?)));
    let valid = (examples.clone()).filter(|(it, _)| it.path.starts_with("expected-valid/"));
    let passing = valid.filter(|(it, _)| it.outcome == Outcome::Passes);
    let has_tool = |text: &str| text.contains("inputSchema");
    let first = passing.min_by_key(|(_, text)| (!has_tool(text), text.len()));
    let texts = BTreeMap::from_iter(examples.map(|(it, text)| (&it.path, text)));

    let description = "Paste or edit a description, in JSON or YAML. \
                       It is checked in your browser, and sent nowhere.";
    let page = Html {
        frame: Frame::new(edition, PLAYGROUND, "Playground", description),
        first: first.map_or("", |(it, _)| &it.path),
    };
    let module = |value: Value| format!("export default {value:#};\n");
    let assets = [
        ("page.js", PAGE.into()),
        ("page.css", STYLESHEET.into()),
        ("worker.js", WORKER.into()),
        ("spec.js", module(json!(spec_files(edition.spec)?))),
        ("examples.js", module(json!(texts))),
    ];
    let assets = assets.map(|(name, text)| (format!("assets/playground/{name}"), text));
    let page = (PLAYGROUND.into(), page.render()? + "\n");
    Ok(assets.into_iter().chain([page]).collect())
}

/// The files that drive validation, as a spec folder of their own. The spec's may lie anywhere in
/// its repository, and its settings may come from the command line.
fn spec_files(spec: &Spec) -> Result<BTreeMap<String, String>, Diagnostic> {
    let layout = &spec.layout;
    let checks = spec.checks.values().filter_map(|it| it.file.as_ref());
    let own = |path| Vec::from_iter(Some(path).filter(|it: &&String| spec.files.exists(it)));
    let parts = [
        ("rules", true, Vec::from_iter(spec.rule_files.keys())),
        ("checks", true, Vec::from_iter(BTreeSet::from_iter(checks))),
        ("schema", false, own(&layout.schema)),
        ("shape", false, own(&layout.shape)),
        ("types", false, own(&layout.types)),
    ];
    let (mut files, mut paths) = (BTreeMap::new(), BTreeMap::new());
    for (part, is_folder, sources) in parts {
        for source in sources {
            let path = format!("{part}/{}", folder_and_name(source).1);
            paths.insert(part, if is_folder { part.into() } else { path.clone() });
            files.insert(path, spec.files.source(source)?.text);
        }
    }
    let settings = json!({ "version": spec.version, "paths": paths, "aliases": spec.aliases });
    files.insert("mcprules.yaml".into(), settings.to_string());

    // What wouldn't load in a reader's browser fails the build.
    let copy = mcprules_model::Files::memory(files.clone())?;
    Spec::load(&spec.origin, copy, &Settings::default())?;
    Ok(files)
}
