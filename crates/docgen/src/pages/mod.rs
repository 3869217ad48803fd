//! The pages of one version of a spec. The templates are in the crate's `templates` folder.

mod assets;
mod cells;
mod changes;
mod edition;
mod frame;
mod guides;
mod history;
mod index;
mod playground;
mod proofs;
mod rule;
mod sources;
mod surfaces;

use std::fmt;

use rayon::prelude::*;

use crate::catalog;
use crate::prose::Prose;
use crate::site::{BuildError, Format};
pub use edition::Edition;
use frame::Files;

/// A version's files. The latest version also has those that lie above all versions.
pub fn files(edition: &Edition) -> Result<Files, BuildError> {
    let spec = edition.spec;
    let rules = (0..spec.rules.len()).into_par_iter();
    let pages = rules.map(|index| rule::files(edition, index));
    let mut files = Files::from_iter(pages.collect::<Result<Vec<_>, _>>()?.into_iter().flatten());
    files.extend(index::files(edition)?);
    files.extend(guides::overview(edition)?);
    files.extend(guides::unchecked(edition)?);
    if edition.wants(Format::Html) {
        files.extend(sources::files(edition)?);
        files.extend(assets::files(edition));
        files.extend(playground::files(edition)?);
    }
    let rules = catalog::rules(spec);
    files.extend(catalog::manifest(spec, &rules)?.map(|text| ("manifest.json".into(), text)));
    files.push(("rules.json".into(), rules));

    for (path, _) in &mut files {
        path.insert_str(0, &edition.version().folder);
    }
    if edition.index > 0 && edition.index + 1 == edition.versions.list.len() {
        files.extend(changes::files(edition)?);
    }
    Ok(files)
}

/// Escapes every value in the Markdown templates. `askama.toml` names it.
#[derive(Clone, Copy)]
pub struct MarkdownText;

impl askama::filters::Escaper for MarkdownText {
    fn write_escaped_str<W: fmt::Write>(&self, mut to: W, text: &str) -> fmt::Result {
        to.write_str(&Prose::verbatim(text).markdown().0)
    }
}
