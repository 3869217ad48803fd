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
        let get = |key: &str| match options {
            _ if options.is_undefined() => Ok(None),
            _ if !options.is_object() => Err(must_be("the options", "an object")),
            _ => Ok(Some(Reflect::get(options, &key.into())?).filter(|it| !it.is_undefined())),
        };
        let name = get("name")?.map_or(Some(NAMELESS.into()), |it| it.as_string());
        let is_unsafe = get("unsafe")?.map_or(Some(false), |it| it.as_bool());
        Ok(Self {
            fixes: match is_unsafe.ok_or_else(|| must_be("`unsafe`", "a boolean"))? {
                true => Fixes::All,
                false => Fixes::Safe,
            },
            name: name.ok_or_else(|| must_be("`name`", "a string"))?,
        })
    }

    pub fn source(&self, text: &JsValue) -> Result<Source, JsValue> {
        let text = text.as_string();
        let text = text.ok_or_else(|| must_be("a document", "a string"))?;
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
        let text = entry.get(1).as_string();
        let text = text.ok_or_else(|| must_be(&format!("the text of `{path}`"), "a string"))?;
        Ok((path, text))
    };
    Object::entries(files).iter().map(file).collect()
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
