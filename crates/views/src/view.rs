//! The Effective Protocol View (section 4.12).

use mcprules_model::{Source, Value};
use mcprules_validate::Validator;

use crate::checked::{finish, read_for_version};
use crate::components::prune;
use crate::layout::ROOT;
use crate::shape::{SCOPE, Shape, applies, collection, set};
use crate::{Error, Output};

const VIEW_FAILS: &str = "req-view-projection";

/// Narrows a description to what applies to one protocol version, and to the components that
/// this uses.
pub fn view(validator: &Validator, source: &Source, version: &str) -> Result<Output, Error> {
    let mut output = read_for_version(validator, source, version, [VIEW_FAILS; 2])?;
    let mut document = output.result;
    narrow(&ROOT, &mut document, version);
    set(&mut document, SCOPE, Some(scope([version])));
    prune(&mut document);
    output.result = finish(validator, document, "<the view>", VIEW_FAILS)?;
    Ok(output)
}

/// A `protocolVersions` array.
pub(crate) fn scope<'a>(versions: impl IntoIterator<Item = &'a str>) -> Value {
    versions.into_iter().map(Value::from).collect()
}

/// Removes an object's scope, and at every depth the declarations of other versions.
pub(crate) fn narrow(shape: &Shape, object: &mut Value, version: &str) {
    set(object, SCOPE, None);
    for (name, _, item) in shape.of(object).collections() {
        if let Some(Value::Array(declarations)) = object.get_mut(name) {
            let mut kept = std::mem::take(declarations).into_vec();
            kept.retain(|declaration| applies(declaration, version));
            kept.iter_mut().for_each(|one| narrow(item, one, version));
            set(object, name, collection(kept));
        }
    }
}
