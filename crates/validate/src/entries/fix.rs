//! The fixes of entries. Their paths start at the value that is reported.

use mcprules_model::text::is_respelling;
use mcprules_model::{Edit, EntryFix, Fix, Named, Order, Path, Value};

use crate::slips;
use crate::wording::{names, show};

/// The fix that an entry declares, unless it would do nothing to a value.
pub(super) fn declared(declared: &EntryFix, value: &Value) -> Option<Fix> {
    let fix = if let Some(new) = &declared.set {
        let edit = Edit::Set(Path::default(), new.clone());
        Fix::guess(format!("change it to {}", show(new)), [edit])
    } else if let Some(name) = &declared.rename {
        slips::guess(name, true)
    } else if declared.wrap {
        value.as_array().is_none().then(slips::wrapping)?
    } else if declared.remove {
        slips::removal()
    } else {
        addition(&declared.add, value)?
    };
    Some(Fix {
        is_safe: declared.safe,
        ..fix
    })
}

/// Gives an object those of some members that it lacks.
fn addition(members: &Named<Value>, value: &Value) -> Option<Fix> {
    let object = value.as_object()?;
    // One that is only misspelled has a value of its own, which a rename keeps.
    let is_there =
        |name: &str| (object.iter()).any(|(own, _)| own == name || is_respelling(own, name));
    let lacking = Vec::from_iter(
        members
            .keys()
            .map(String::as_str)
            .filter(|it| !is_there(it)),
    );
    if lacking.is_empty() {
        return None;
    }
    let title = format!("add {}", names(lacking.iter().copied(), "and"));
    let insert =
        |name: &str| Edit::Insert(Path::from_iter([name]), members[name].clone(), Order::First);
    Some(Fix::guess(title, lacking.into_iter().map(insert)))
}
