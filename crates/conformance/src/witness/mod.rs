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
mod proposals;
mod routes;
mod samples;
mod schema;
mod search;
mod seeds;
mod site;
mod types;
mod vary;

use mcprules_model::Report;
use mcprules_validate::Validator;

pub use generator::Generator;
pub use place::Place;
pub use search::Witness;

pub(crate) use place::Lost;
pub(crate) use seeds::GENERATED;

use crate::retarget::expected_version;
use proposals::Proposals;
use search::{Search, Side};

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
    let judges = sides.map(|it| it.side(&it.validator));
    let mut search = Search::new(judges, &|_| true, &is_wanted);
    let [old, new] = sides;
    for (own, other) in [(new, old), (old, new)] {
        if search.resume() {
            let mut proposals = Proposals {
                own,
                other: Some(other),
                lost: &Lost::Unknown,
                search: &mut search,
            };
            let _ = proposals.at(place);
        }
    }
    search.best
}

impl Generator<'_> {
    /// As [`find`] does, for this spec and a weakening of it, which needs no generator of its own.
    /// A document is run under the mutant only if this spec's report on it `is_promising`.
    pub(crate) fn against(
        &self,
        mutant: &Validator,
        place: &Place,
        lost: &Lost,
        is_promising: impl Fn(&Report) -> bool,
        is_wanted: impl Fn(&Witness) -> bool,
    ) -> Option<Witness> {
        let sides = [self.side(&self.validator), self.side(mutant)];
        let mut search = Search::new(sides, &is_promising, &is_wanted);
        let mut proposals = Proposals {
            own: self,
            other: None,
            lost,
            search: &mut search,
        };
        let _ = proposals.at(place);
        search.best
    }

    fn side<'s>(&'s self, validator: &'s Validator) -> Side<'s> {
        let version = expected_version(self.spec);
        Side { validator, version }
    }
}
