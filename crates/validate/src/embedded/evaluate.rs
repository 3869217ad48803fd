//! Evaluates values by a valid schema, within limits.

use std::sync::OnceLock;

use jsonschema::error::ValidationErrorKind as Failed;
use jsonschema::{Draft, Validator};
use mcprules_model::text::nearest;
use mcprules_model::{Edit, Value};
use serde_json::Value as Json;

use super::bundle::{self, Bundled};
use super::compiled::Compiled;
use super::contents::{Contents, Features};
use super::cost::Cost;
use super::library::{self, Formats};
use super::name_patterns;
use super::references::Graph;
use super::steps::{LARGEST_COMPILATION, Work, levels, of_suggestion, size, spend, spend_if_left};
use super::trial::Trial;
use crate::failure::{Defect, KeywordError, describe, naming};
use crate::slips::{self, Advice};
use crate::tree::Tree;
use crate::wording::{did_you_mean, quote};

/// The most subschemas that evaluation may be inside at once, so that it fits the stack.
const DEEPEST_EVALUATION: usize = 1_500;
/// The steps for compiling one value of a schema.
const COMPILE: usize = 150;
/// The steps for applying one keyword to one value: to decide whether it fits, and to say why not.
const DECIDE: usize = 2;
const EXPLAIN: usize = 40;
/// The steps for wording a mismatch.
const WORDING: usize = 1_000;
/// Up to this product of a schema's size and a value's, a closer estimate isn't worth making.
const SMALL: usize = 2_000;
/// The largest size of a plain schema.
const PLAIN: usize = 40;

pub(crate) const CORRECT: &str = "correct the example, or the schema if that is wrong";
pub(super) const TOO_COSTLY: &str = "evaluating the schema takes too many steps";
const TOO_DEEP: &str = "the schema's references nest too deeply";
pub(super) const ELSEWHERE: &str = "the schema refers to another document, and nothing is fetched";

/// How a value stands to a schema.
pub(crate) enum Fit<'a> {
    Fits,
    Fails(Vec<Defect<'a>>),
    /// It can't be told, for a reason.
    Unknown(&'static str),
}

/// Tells whether values fit a schema, and why not. It borrows nothing from the schema.
pub(crate) struct Evaluator {
    pub(super) json: Json,
    pub(super) has: Features,
    /// It ignores formats.
    pub(super) bundled: Option<Bundled>,
    draft: Draft,
    size: usize,
    /// The size that compiling it amounts to.
    compiled_size: usize,
    /// The steps for each value that stays compiled.
    upkeep: usize,
    /// A plain schema gets these two only for a large value. Boxed, they keep an evaluator cheap to move.
    graph: OnceLock<Option<Box<Graph>>>,
    cost: OnceLock<Box<Cost>>,
    without_formats: OnceLock<Option<Validator<Tree>>>,
    with_formats: OnceLock<Option<Validator<Tree>>>,
}

impl Evaluator {
    pub(super) fn new(
        json: Json,
        draft: Draft,
        contents: &Contents,
        graph: Option<Graph>,
        upkeep: usize,
    ) -> Self {
        // The library takes quadratic time for a chain of references, and for inner dialects.
        let parts = [
            contents
                .size
                .max(graph.as_ref().map_or(0, |graph| graph.scopes.size)),
            contents.distinct_references().saturating_pow(2) / 40,
            contents.inner_dialects.saturating_mul(contents.size) / COMPILE,
        ];
        Self {
            json,
            has: contents.has,
            bundled: None,
            draft,
            size: contents.size,
            compiled_size: parts.into_iter().sum(),
            upkeep,
            graph: graph.map_or_else(OnceLock::new, |graph| Some(graph.into()).into()),
            cost: OnceLock::new(),
            without_formats: OnceLock::new(),
            with_formats: OnceLock::new(),
        }
    }

    /// Evaluates a value, which messages call `name`.
    pub fn fit<'v>(&self, value: &'v Value, name: &str, formats: Formats, work: &Work) -> Fit<'v> {
        let graph = self.graph.get().and_then(Option::as_ref);
        if graph.is_some_and(|graph| graph.leads_elsewhere) {
            return Fit::Unknown(ELSEWHERE);
        }
        match work.meter(|| self.evaluate(value, name, formats, work)) {
            // A reference that evaluation never comes to can't save a value.
            Some(Fit::Fits) if graph.is_some_and(|graph| !graph.external.is_empty()) => {
                Fit::Unknown(ELSEWHERE)
            }
            fit => fit.unwrap_or(Fit::Unknown(TOO_COSTLY)),
        }
    }

    /// Whether a value fits, for a compiled schema that is so small and plain that it costs no more
    /// than reading the value a few times. `None` for any other.
    pub(super) fn accepts_if_plain(
        &self,
        value: &Value,
        formats: Formats,
        work: &Work,
    ) -> Option<Result<bool, &'static str>> {
        let is_plain = self.size <= PLAIN
            && !self.has.references
            && !self.has.unevaluated
            && !self.has.name_patterns;
        let compiled = self
            .compilation(formats)
            .get()?
            .as_ref()
            .filter(|_| is_plain)?;
        Some(
            work.meter(|| Some(compiled.is_valid(value)))
                .ok_or(TOO_COSTLY),
        )
    }

    fn compilation(&self, formats: Formats) -> &OnceLock<Option<Validator<Tree>>> {
        match formats {
            Formats::Ignored => &self.without_formats,
            Formats::Asserted => &self.with_formats,
        }
    }

    /// Whether the schema compiles, which tells that it fits its meta-schema.
    pub(super) fn compiles(&self, work: &Work) -> bool {
        match self.bundled {
            Some(_) => work.add(COMPILE * self.compiled_size).is_some(),
            None => (self.compiled(Formats::Ignored, self.compiled_size, work)).is_some(),
        }
    }

    fn compiled(&self, formats: Formats, size: usize, work: &Work) -> Option<&Validator<Tree>> {
        let compile = || {
            // The steps for one compile were counted when it joined its bundle.
            if self.bundled.is_none() || formats == Formats::Asserted {
                work.add(compile_steps(size)? + self.upkeep * size)?;
            }
            library::compile(&self.json, self.draft, self.has, formats)
        };
        self.compilation(formats).get_or_init(compile).as_ref()
    }

    /// `None` if it takes too many steps.
    fn evaluate<'v>(
        &self,
        value: &'v Value,
        name: &str,
        formats: Formats,
        work: &Work,
    ) -> Option<Fit<'v>> {
        let size = size(value);
        spend(size.saturating_mul(DECIDE))?;
        let (mut compiling, product) = (self.compiled_size, size.saturating_mul(self.size));
        let (deciding, explaining) = if product <= SMALL
            && !self.has.references
            && !self.has.unevaluated
        {
            (product / 2, product / 2)
        } else {
            let graph = self
                .graph
                .get_or_init(|| Graph::new(&self.json, self.draft).ok().map(Box::new))
                .as_ref()?;
            let levels = levels(value);
            match graph.longest_chain {
                None => return Some(Fit::Unknown("the schema's references go round in a circle")),
                Some(chain) if chain * levels.len() > DEEPEST_EVALUATION => {
                    return Some(Fit::Unknown(TOO_DEEP));
                }
                Some(_) => {}
            }
            let cost = self.cost.get_or_init(|| Cost::of(graph, work).into());
            if cost.is_too_deep {
                return Some(Fit::Unknown(TOO_DEEP));
            }
            compiling = compiling.saturating_add(cost.copies);
            (cost.of_deciding(&levels), cost.of_explaining(&levels))
        };
        spend(deciding.saturating_mul(DECIDE))?;
        let (spelled_out, for_this_value);
        let (json, compiled) = if let (Some(bundled), Formats::Ignored) = (&self.bundled, formats)
            && size <= bundle::LARGEST_VALUE
        {
            (&self.json, bundled.compiled())
        } else if self.has.name_patterns {
            spend(compile_steps(compiling)?)?;
            spelled_out = name_patterns::spelled_out(&self.json, value)?;
            for_this_value = library::compile(&spelled_out, self.draft, self.has, formats)?;
            (&spelled_out, Compiled::alone(&for_this_value))
        } else {
            let alone = self.compiled(formats, compiling, work)?;
            (&self.json, Compiled::alone(alone))
        };
        if compiled.accepts(value) {
            return Some(Fit::Fits);
        }
        spend(0)?;
        let (mut mismatches, explaining) = (Vec::new(), explaining.saturating_mul(EXPLAIN));
        if spend_if_left(explaining) {
            let mut trial = Trial::default();
            compiled.each_error(value, |failure| {
                spend_if_left(self.wording_steps(&failure)).then(|| {
                    let mismatch = mismatches.push_mut(mismatch(json, &failure, name));
                    trial.add(failure, mismatch);
                })
            });
            trial.judge(&mut mismatches, value, compiled, explaining);
        }
        if mismatches.is_empty() {
            let message = format!("{name} is invalid; the schema is too intricate to say where");
            mismatches.push(Defect::new(value, message).help(CORRECT));
        }
        Some(Fit::Fails(mismatches))
    }

    /// A suggestion compares a misspelled word with many others, letter by letter.
    fn wording_steps(&self, failure: &KeywordError) -> usize {
        let word = match failure.kind {
            Failed::AdditionalProperties { unexpected } => unexpected.first().map(String::as_str),
            Failed::Enum { .. } => failure.value.as_str(),
            _ => None,
        };
        WORDING + word.map_or(0, |word| of_suggestion(word, self.size))
    }
}

/// `None` if there is too much to compile.
fn compile_steps(size: usize) -> Option<usize> {
    (size <= LARGEST_COMPILATION).then(|| COMPILE * size)
}

fn mismatch<'v>(schema: &Json, failure: &KeywordError<'v, '_>, name: &str) -> Defect<'v> {
    let (kind, value, subject) = (failure.kind, failure.value, naming(&failure.path, name));
    let mut defect = describe(kind, &subject, value);
    defect.help.get_or_insert_with(|| CORRECT.into());
    // The schema may be what is wrong, so only what YAML misread is certain.
    if let Some(fix) = &mut defect.fix {
        fix.is_safe &= matches!(
            fix.edits[..],
            [Edit::Quote(_) | Edit::Set(_, Value::Bool(_))]
        );
    }
    // An example is no place to take data away.
    defect
        .fix
        .take_if(|fix| matches!(fix.edits[..], [Edit::Remove(_), ..]));
    // Which members are declared is known only beside `additionalProperties`.
    if failure.keyword == "additionalProperties"
        && let Some(&stray) = failure.unexpected().unwrap_or_default().first()
        && let Some(member) = value.get(stray)
    {
        if matches!(kind, Failed::FalseSchema) {
            defect.message = format!("{subject} can't have {}", quote(stray));
        }
        let declared = schema.pointer(&format!("{}/properties", failure.holder));
        let declared = declared.and_then(Json::as_object).into_iter().flatten();
        let unused = declared
            .map(|(name, _)| &**name)
            .filter(|it| value.get(it).is_none());
        defect = defect.advised(match nearest(stray, unused) {
            Some(meant) => {
                let fix = slips::guess(meant, true);
                Advice::new(did_you_mean(meant), fix)
            }
            None => Advice::new("remove it, or declare it under `properties`", None),
        });
        (defect.at, defect.on_name) = (member, true);
    }
    defect
}
