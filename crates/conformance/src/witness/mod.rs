//! Finds a small document that two specs judge differently because of one place in them.
//!
//! Candidates are built from the schema or taken from fixtures, and varied at the place. One counts
//! only once it has been run under both specs. It is then shrunk. Nothing is left to chance, so the
//! same specs give the same document.
//!
//! ```
//! use mcprules_conformance::witness::{self, Generator, Place};
//! use mcprules_model::{Files, Settings, Source, Spec};
//!
//! let files = Files::embedded(&[
//!     ("mcprules.yaml", b"{version: 0.9.0, paths: {rules: rules, schema: schema.json}}"),
//!     ("schema.json", br#"{"properties": {"port": {"type": "integer"}}}"#),
//!     ("rules/root.yaml", b"rules: [{id: mcpdesc.root, documentSchema: ['#']}]"),
//! ]);
//! let old = Spec::load("tiny", files, &Settings::default())?;
//! let schema = Source::new("schema.yaml", "properties: {port: {type: integer, maximum: 65535}}");
//! let new = Spec { schema: schema.decode()?.value, ..old.clone() };
//!
//! let sides = [&Generator::new(&old, &[])?, &Generator::new(&new, &[])?];
//! let place = Place::Schema("#/properties/port/maximum".into());
//! let found = witness::find(sides, &place, |it| it.only(1).count() > 0);
//! assert_eq!(found.unwrap().yaml(), "port: 65536\n");
//! // No document shows this edit to be looser.
//! assert_eq!(witness::find(sides, &place, |it| it.only(0).count() > 0), None);
//! # Ok::<(), Box<dyn std::error::Error>>(())
//! ```

mod build;
mod compiled;
mod entries;
mod generator;
mod patterns;
mod place;
mod routes;
mod samples;
mod schema;
mod search;
mod seeds;
mod site;
mod types;
mod vary;

use mcprules_model::CheckEntry;
use mcprules_validate::Validator;

pub use generator::Generator;
pub use place::Place;

pub use search::Witness;
pub(crate) use seeds::GENERATED;

use place::Proposals;
use search::Search;
use seeds::expected_version;

/// A document about a place that two specs judge differently, and that `is_wanted`. `None` if none
/// was found, which doesn't prove that there is none.
///
/// Any difference in the findings counts. So where the specs differ in several places, or the
/// direction matters, `is_wanted` must pick out the difference that is meant. Of the wanted
/// documents, one with few other findings is preferred.
pub fn find<'a>(
    sides: [&Generator<'a>; 2],
    place: &Place,
    is_wanted: impl Fn(&Witness) -> bool,
) -> Option<Witness> {
    let judges = sides.map(|side| (&side.validator, expected_version(side.spec)));
    let mut search = Search::new(judges, &is_wanted);
    let [old, new] = sides;
    for (own, other) in [(new, old), (old, new)] {
        if search.resume() {
            let (other, search) = (Some(other), &mut search);
            let _ = Proposals { own, other, search }.at(place);
        }
    }
    search.best
}

impl Generator<'_> {
    /// As [`find`] does, for this spec and a weakening of it, which needs no generator of its own.
    /// Of an entry, only the part that is `lost` is searched.
    pub(crate) fn against(
        &self,
        mutant: &Validator,
        place: &Place,
        lost: Option<&CheckEntry>,
        is_wanted: impl Fn(&Witness) -> bool,
    ) -> Option<Witness> {
        let mut search = Search::new([(&self.validator, None), (mutant, None)], &is_wanted);
        let mut proposals = Proposals {
            own: self,
            other: None,
            search: &mut search,
        };
        let _ = match (place, lost) {
            (Place::Entry { rule, .. }, Some(lost)) => proposals.of_part(rule, lost),
            _ => proposals.at(place),
        };
        search.best
    }
}
