//! The conformance gate, coverage and spec diff of mcprules.

pub mod cases;
pub mod diff;
