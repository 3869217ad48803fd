//! Documents, rule records, specs and findings: what every part of mcprules shares.
//!
//! ```
//! use mcprules_model::{Path, Source};
//!
//! let source = Source::new("notes.mcpdesc.yaml", "info:\n  name: notes\n");
//! let document = source.decode()?.value;
//! assert_eq!(document.pointer("/info/name"), Some(&"notes".into()));
//!
//! let path: Path = ["info", "name"].into_iter().collect();
//! let start = source.locate([&path])[0].value.start;
//! assert_eq!(source.lines().position(start).line, 2);
//! # Ok::<(), mcprules_model::DecodeError>(())
//! ```

mod checks;
mod components;
mod decode;
mod diagnostic;
mod edit;
#[doc(hidden)]
pub mod keywords;
mod limits;
mod lines;
mod located;
mod marks;
mod mcp_types;
mod name_bits;
mod named;
mod node;
mod number;
mod object;
mod owners;
#[doc(hidden)]
pub mod parallel;
mod parse;
mod path;
mod report;
mod result;
mod rule;
#[cfg(feature = "disk")]
mod save;
mod scan;
mod shape;
mod source;
mod spec;
mod strict_yaml;
#[doc(hidden)]
pub mod text;
mod value;
mod words;

pub use checks::{
    Among, CheckEntry, Checks, DataCheck, EntryFix, EntryVersions, McpTest, MessageTemplate,
    OneOrMore, Segment, Select,
};
#[doc(hidden)]
pub use components::{BrokenReference, Components, UseSite, reference_in, target_of};
#[doc(hidden)]
pub use decode::resolves_to_string;
pub use decode::{DecodeError, Document, Place, RepeatedName, Syntax};
pub use diagnostic::{Category, Diagnostic, Label};
pub use edit::{Edit, Fix, Order, Replacement};
#[doc(hidden)]
pub use limits::LARGE_BYTES;
pub use limits::{
    FEW_FINDINGS, MAX_BYTES, MAX_DEPTH, MAX_FINDINGS, MAX_NAME_BYTES, MAX_VALUES, max_findings,
    takes_fixes,
};
pub use lines::{Lines, MarkedLine, Position, Span};
pub use located::{Located, LocatedEdit, LocatedFix, Region};
pub use marks::Marks;
#[doc(hidden)]
pub use mcp_types::{Change, NextTypes, TypeChange, check_date};
pub use mcp_types::{
    Field, McpType, McpTypes, Messages, PinnedSchema, Typing, ValueType, VersionRange, Violation,
    When,
};
#[doc(hidden)]
pub use name_bits::NameBits;
pub use named::Named;
#[doc(hidden)]
pub use node::{NodeId, Places};
pub use number::{LongNumber, Number};
pub use object::Members;
#[doc(hidden)]
pub use owners::Owners;
pub use path::{Path, Step};
#[doc(hidden)]
pub use path::{escape_name, unescape_name};
pub use report::*;
pub use result::JsonResult;
pub use rule::*;
#[cfg(feature = "disk")]
pub use save::write_file;
pub use shape::{
    COMPONENTS, Child, Compare, Holds, REFERENCE, SCOPE, Shape, SubjectShape, Unshaped,
};
pub use source::Source;
#[cfg(feature = "disk")]
pub use source::read_file;
pub use spec::{Embedded, Files, Layout, Links, Settings, Spec};
#[doc(hidden)]
pub use spec::{is_litter, is_readme};
pub use text::Text;
pub use value::{Object, Value};
pub use words::*;
