//! The Effective Protocol View (section 4.12).

use mcprules_model::{SCOPE, Shape, Source, SubjectShape, Value};
use mcprules_validate::Validator;

use crate::checked::{finish, read_for_version};
use crate::components::prune;
use crate::members::{applies, collection, scope, set};
use crate::{Error, Output};

const VIEW_FAILS: &str = "req-view-projection";

/// Narrows a description to what applies to one protocol version, and to the components that
/// this uses.
pub fn view(validator: &Validator, source: &Source, version: &str) -> Result<Output, Error> {
    let shape = validator.shape()?;
    let mut output = read_for_version(validator, source, version, VIEW_FAILS, VIEW_FAILS)?;
    let mut document = output.result;
    narrow(shape, shape.document(), &mut document, version);
    set(&mut document, SCOPE, Some(scope([version])));
    prune(shape, &mut document);
    output.result = finish(validator, document, "<the view>", VIEW_FAILS)?;
    Ok(output)
}

/// Removes an object's scope, and at every depth the declarations of other versions.
pub(crate) fn narrow(shape: &Shape, of: &SubjectShape, object: &mut Value, version: &str) {
    if of.scoped {
        set(object, SCOPE, None);
    }
    for (name, _) in shape.scoped_lists(of) {
        if let Some(Value::Array(declarations)) = object.get_mut(name) {
            let mut kept = std::mem::take(declarations).into_vec();
            kept.retain(|declaration| applies(declaration, version));
            set(object, name, collection(kept));
        }
    }
    shape.each_child_mut(of, object, |inner, value| {
        if inner.leads_to_scope() {
            narrow(shape, inner, value, version);
        }
    });
}
