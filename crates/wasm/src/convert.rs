//! Takes JavaScript's arguments, and gives it results and errors.

use js_sys::{Array, Error, JSON, Object, Reflect, TypeError};
use mcprules::{Diagnostic, Fixes, Source};
use serde::Serialize;
use wasm_bindgen::prelude::*;

/// What a document without a name is called.
const NAMELESS: &str = "<input>";

/// The second argument of `validate` and `fix`.
pub struct Options {
    name: String,
    pub fixes: Fixes,
}

impl Options {
    pub fn new(options: &JsValue) -> Result<Self, JsValue> {
        if !options.is_undefined() && !options.is_object() {
            return Err(must_be("the options", "an object"));
        }
        let fixes = match option(options, "unsafe")?.map(|it| it.as_bool()) {
            None | Some(Some(false)) => Fixes::Safe,
            Some(Some(true)) => Fixes::All,
            Some(None) => return Err(must_be("`unsafe`", "a boolean")),
        };
        let name = match option(options, "name")? {
            Some(name) => string(&name, "`name`")?,
            None => NAMELESS.into(),
        };
        Ok(Self { name, fixes })
    }

    pub fn source(&self, text: &JsValue) -> Result<Source, JsValue> {
        let text = string(text, "a document")?;
        Source::read(&self.name, text.as_bytes())
            .map_err(|error| thrown(Diagnostic::new(&self.name, error)))
    }
}

/// Each path of an object, with its text.
pub fn spec_files(files: &JsValue) -> Result<Vec<(String, String)>, JsValue> {
    let files = Object::try_from(files).filter(|files| !files.is_array());
    let files = files.ok_or_else(|| must_be("a spec", "an object of paths and texts"))?;
    let file = |entry: JsValue| {
        let entry: Array = entry.unchecked_into();
        let path = entry.get(0).as_string().unwrap_or_default();
        let text = string(&entry.get(1), &format!("the text of `{path}`"))?;
        Ok((path, text))
    };
    Object::entries(files).iter().map(file).collect()
}

/// One of the options, unless it or all of them are undefined.
fn option(options: &JsValue, name: &str) -> Result<Option<JsValue>, JsValue> {
    if options.is_undefined() {
        return Ok(None);
    }
    let value = Reflect::get(options, &name.into())?;
    Ok((!value.is_undefined()).then_some(value))
}

fn string(value: &JsValue, what: &str) -> Result<String, JsValue> {
    value.as_string().ok_or_else(|| must_be(what, "a string"))
}

fn must_be(what: &str, kind: &str) -> JsValue {
    TypeError::new(&format!("{what} must be {kind}")).into()
}

/// What `JSON.parse` makes of the command's output.
pub fn to_js(value: &impl Serialize) -> Result<JsValue, JsValue> {
    JSON::parse(&serde_json::to_string(value).map_err(JsError::from)?)
}

/// The error of a job that has no verdict, with the diagnostic as its `cause`.
pub fn thrown(diagnostic: Diagnostic) -> JsValue {
    let error = Error::new(&diagnostic.to_string());
    error.set_cause(&to_js(&diagnostic).unwrap_or_default());
    error.into()
}
