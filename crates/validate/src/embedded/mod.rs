//! The JSON Schemas inside a document: whether each is valid, and whether a value fits it.
//!
//! A [`Schema`] is any schema in one dialect, and its [`Evaluator`] evaluates values. Both count their
//! steps towards a [`Work`].

mod bundle;
mod compiled;
mod contents;
mod cost;
mod evaluate;
mod keywords;
mod lasting;
mod library;
mod links;
mod meta_schema;
mod name_patterns;
mod pattern;
mod recent_patterns;
mod references;
mod schema;
mod scopes;
mod steps;
mod tool;
mod trial;
mod uris;
mod weight;

use jsonschema::Draft;
use mcprules_model::Value;

pub(crate) use evaluate::{CORRECT, Evaluator, Fit};
pub(crate) use keywords::{dialect_of, subschemas};
pub(crate) use lasting::{FORMATS, Lasting};
pub(crate) use library::Formats;
pub(crate) use schema::{Schema, Use};
pub(crate) use steps::{Work, size};
pub(crate) use tool::ToolSchema;

/// The dialect of a schema that names none.
pub(crate) const DEFAULT_DIALECT: Draft = Draft::Draft202012;

/// Builds what every validation needs, such as the meta-schema. A program can call this on a spare
/// thread as it starts; otherwise the first [`Validator`](crate::Validator) does it.
pub fn warm_up() {
    mcprules_model::Spec::warm_up();
    drop(jsonschema::draft202012::meta::validator());
}

/// How a form's answers stand to it. Forms assert their formats.
pub(crate) fn fit_form<'v>(form: &Value, answers: &'v Value, work: &Work) -> Fit<'v> {
    let schema = Schema::new(form, DEFAULT_DIALECT, Use::Alone, || "a form".into(), work);
    match schema.as_ref().and_then(Schema::evaluator) {
        Some(evaluator) => evaluator.fit(answers, "`content`", Formats::Asserted, work),
        None => Fit::Unknown("the form is not a valid JSON Schema"),
    }
}
