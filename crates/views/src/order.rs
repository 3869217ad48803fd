//! The member order of section 18.

use mcprules_model::{Shape, SubjectShape, Value, reference_in};

/// Puts the members that the shape lists in their order, and the others after them, at every depth.
pub(crate) fn order(shape: &Shape, of: &SubjectShape, value: &mut Value) {
    if of.namespace.is_some() && reference_in(value).is_some() {
        return;
    }
    let rank = |name: &str| {
        of.order
            .iter()
            .position(|listed| listed == name)
            .unwrap_or(usize::MAX)
    };
    if let Value::Object(object) = value
        && !object.iter().map(|(name, _)| rank(name)).is_sorted()
    {
        let mut members: Vec<_> = std::mem::take(object).into_iter().collect();
        members.sort_by_key(|(name, _)| rank(name));
        *object = members.into_iter().collect();
    }
    shape.each_child_mut(of, value, |inner, value| order(shape, inner, value));
}
