//! View, merge and native projection: their cases, their laws and their commands.

mod adding_a_version;
mod cases;
mod commands;
#[path = "../common/mod.rs"]
mod common;
mod drafts;
mod entries;
mod laws;
#[path = "../common/mcp_schema.rs"]
mod mcp_schema;
mod next_version;
mod ordering;
mod published;
mod upgrade;

use std::sync::LazyLock;

use mcprules::model::Value;
use mcprules::{Source, Validator};

static VALIDATOR: LazyLock<Validator> =
    LazyLock::new(|| Validator::new(&mcprules::builtin()).unwrap());

fn source(document: &impl ToString) -> Source {
    Source::new("input.json", document.to_string())
}

fn view(document: &impl ToString, version: &str) -> Value {
    let view = mcprules::views::view(&VALIDATOR, &source(document), version);
    view.unwrap().result
}

fn merge(documents: &[impl ToString]) -> Value {
    let sources: Vec<_> = documents.iter().map(source).collect();
    mcprules::views::merge(&VALIDATOR, &sources).unwrap().result
}
