//! Edits of a document's text that leave the rest of it as it is.
//!
//! An edit is planned as replacements of text, and also made on the tree. The new text is given out
//! only if it decodes to that tree.

mod block;
mod entries;
mod fix;
mod flow;
mod intended;
mod kinds;
mod outline;
mod plan;
mod style;
mod values;

pub use kinds::{Edit, Fix, Order, Replacement};
pub(crate) use style::single_quoted;

use crate::{Diagnostic, Source};
use plan::{Planner, Refusal};

impl Source {
    /// This source after some edits, which keep its comments, order, quotes, indentation, line ends
    /// and encoding. New text takes after its neighbors. The time is linear in the text and the edits.
    ///
    /// All are made at once, so none may lie inside a value that another replaces, wraps or moves:
    /// make those in two calls. Fails rather than give a text without the intended data.
    ///
    /// ```
    /// use mcprules_model::{Edit, Path, Source};
    ///
    /// let source = Source::new("a.yaml", "tag: sea # the only one\n");
    /// let tag = Path::from_iter(["tag"]);
    /// let edited = source.edited(&[Edit::Wrap(tag.clone()), Edit::Rename(tag, "tags".into())])?;
    /// assert_eq!(edited.text, "tags: [sea] # the only one\n");
    /// # Ok::<(), mcprules_model::Diagnostic>(())
    /// ```
    pub fn edited(&self, edits: &[Edit]) -> Result<Self, Diagnostic> {
        let planner = Planner::new(self, edits);
        let edited = planner.plan(edits).and_then(|plan| planner.apply(&[&plan]));
        edited.map_err(|Refusal { path, cause }| {
            let message = format!("can't edit this file: {cause}");
            match path {
                Some(path) => self.error_at(&path, message),
                None => Diagnostic::new(&self.name, message),
            }
        })
    }
}
