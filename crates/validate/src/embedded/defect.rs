//! What can be wrong with a schema.

use mcprules_model::Value;

use crate::failure::Explanation;

/// One way in which a schema is invalid, or doubtful.
pub(crate) struct Defect<'a> {
    pub at: &'a Value,
    pub explanation: Explanation,
    /// Whether it is the choice of dialect that is wrong.
    pub is_dialect: bool,
}

impl<'a> Defect<'a> {
    pub(super) fn new(at: &'a Value, message: String, help: impl Into<String>) -> Self {
        Self {
            at,
            explanation: Explanation::new(message, help),
            is_dialect: false,
        }
    }
}
