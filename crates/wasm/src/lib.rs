//! The validator for JavaScript. `packages/npm/index.d.ts` has the types and the documentation.

mod convert;

use std::sync::LazyLock;

use mcprules::{Diagnostic, JsonResult, Spec};
use serde::Serialize;
use wasm_bindgen::prelude::*;

use convert::{Options, spec_files, thrown, to_js};

#[cfg(target_family = "wasm")]
#[global_allocator]
static ALLOCATOR: talc::wasm::WasmDynamicTalc = talc::wasm::new_wasm_dynamic_allocator();

/// Validates documents against one spec.
#[wasm_bindgen]
pub struct Validator {
    spec: Spec,
    engine: mcprules::Validator,
}

#[wasm_bindgen]
impl Validator {
    /// Compiles the spec that some files hold or, without any, the built-in one.
    #[wasm_bindgen(constructor)]
    pub fn new(files: &JsValue) -> Result<Self, JsValue> {
        let spec = match files.is_undefined() {
            true => Ok(mcprules::builtin()),
            false => mcprules::spec_from_files(spec_files(files)?),
        };
        spec.and_then(Self::of).map_err(thrown)
    }

    fn of(spec: Spec) -> Result<Self, Diagnostic> {
        let engine = mcprules::Validator::new(&spec)?;
        Ok(Self { spec, engine })
    }

    /// The JSON result of one document.
    pub fn validate(&self, text: &JsValue, options: &JsValue) -> Result<JsValue, JsValue> {
        let source = Options::new(options)?.source(text)?;
        let report = self.engine.validate(&source).map_err(thrown)?;
        to_js(&JsonResult::new(&self.spec, &source, &report))
    }

    /// A document after its fixes, with the JSON result of the new text.
    pub fn fix(&self, text: &JsValue, options: &JsValue) -> Result<JsValue, JsValue> {
        let options = Options::new(options)?;
        let fixed = self.engine.fix(&options.source(text)?, options.fixes);
        let fixed = fixed.map_err(thrown)?;
        to_js(&Fixed {
            text: &String::from_utf8_lossy(&fixed.source.to_bytes()),
            count: fixed.count,
            result: JsonResult::new(&self.spec, &fixed.source, &fixed.report),
        })
    }
}

#[derive(Serialize)]
struct Fixed<'a> {
    text: &'a str,
    count: usize,
    result: JsonResult<'a>,
}

fn builtin() -> Result<&'static Validator, JsValue> {
    static BUILTIN: LazyLock<Result<Validator, Diagnostic>> =
        LazyLock::new(|| Validator::of(mcprules::builtin()));
    BUILTIN.as_ref().map_err(|error| thrown(error.clone()))
}

/// The JSON result of one document under the built-in spec.
#[wasm_bindgen]
pub fn validate(text: &JsValue, options: &JsValue) -> Result<JsValue, JsValue> {
    builtin()?.validate(text, options)
}

/// A document after its fixes under the built-in spec.
#[wasm_bindgen]
pub fn fix(text: &JsValue, options: &JsValue) -> Result<JsValue, JsValue> {
    builtin()?.fix(text, options)
}
