//! Runs the stages of a validation. A stage's findings count only if the earlier ones found no error.

use std::sync::LazyLock;

use mcprules_model::{Category, Diagnostic, FEW_FINDINGS, Stage, Value, max_findings, parallel};

use crate::Validator;
use crate::catalog::CheckedBy;
use crate::context::Context;
use crate::log::{Log, RawFinding};
use crate::structure::Evaluation;
use crate::traversal::Traversal;

/// What was found, and the stage whose errors ended the validation early.
type Outcome<'a> = (Log<'a>, Option<Stage>);

impl Validator {
    /// The error is for a document that is past a limit, and so has no verdict.
    pub(crate) fn run_stages<'a>(&'a self, document: &'a Value) -> Result<Outcome<'a>, Diagnostic> {
        let declared = self.declared(document);
        // Finding the references takes a walk, for which the schema needn't wait.
        let context = LazyLock::new(|| {
            Context::new(&self.shape, &self.types, &self.unshaped, document, declared)
        });
        let traversal = LazyLock::new(|| Traversal::new(&self.catalog, &context, self.tracing));
        // The semantic checks accept any value, so they can start before the other stages end.
        let (mut semantics, earlier) = parallel::join(
            || traversal.semantics(),
            || self.earlier_stages(self.structure.evaluate(document)?, &context, &traversal),
        );
        self.compile_schema()?;
        if let Some(message) = context.work.refusal() {
            return Err(past_limit(message));
        }
        let too_many = || {
            let limit = max_findings(document);
            past_limit(format!("more than the limit of {limit} findings"))
        };
        let earlier = earlier.filter(|_| !semantics.is_full());
        let (mut log, stopped_at) = earlier.ok_or_else(too_many)?;
        if stopped_at.is_some() {
            let rules = &self.catalog.rules;
            semantics.retain(|rule| rules[rule].checked_by == CheckedBy::Stage(Stage::Schema));
        }
        log.append(semantics);
        // Finding the document's own limit takes a walk, which few documents need.
        let found = log.findings.len();
        if found > FEW_FINDINGS && found > max_findings(document) {
            return Err(too_many());
        }
        Ok((log, stopped_at))
    }

    /// The stages before the semantic checks. `None` if the findings are past their limit.
    fn earlier_stages<'a>(
        &self,
        schema: Evaluation,
        context: &Context<'a>,
        traversal: &Traversal<'a, '_>,
    ) -> Option<Outcome<'a>> {
        let mut log = self.log();
        schema.log(&self.catalog, context, &mut log);
        self.apply_levels(&mut log.findings);
        if log.has_errors() {
            return Some((log, Some(Stage::Schema)));
        }
        traversal.references(&mut log);
        if log.has_errors() {
            return Some((log, Some(Stage::References)));
        }
        let before = log.findings.len();
        self.structure.check_resolved(context, &mut log)?;
        self.apply_levels(&mut log.findings[before..]);
        let stopped_at = log.has_errors().then_some(Stage::ResolvedSchema);
        Some((log, stopped_at))
    }

    /// Gives the schema's findings the severity of their rules.
    fn apply_levels(&self, findings: &mut [RawFinding]) {
        for finding in findings {
            finding.severity = self.catalog.rules[finding.rule].severity;
        }
    }
}

fn past_limit(message: String) -> Diagnostic {
    Diagnostic::new("", message).in_category(Category::Unreadable)
}
