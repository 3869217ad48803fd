//! The fixes of entries. Their paths start at the value that is reported.

use mcprules_model::text::is_respelling;
use mcprules_model::{Edit, EntryFix, Fix, Order, Path, Value};

use crate::wording::{names, quote, show};

/// The fix that an entry declares, unless it would do nothing to a value.
pub(super) fn declared(fix: &EntryFix, value: &Value) -> Option<Fix> {
    let here = Path::default();
    let (title, edits) = if let Some(new) = &fix.set {
        (
            format!("change it to {}", show(new)),
            vec![Edit::Set(here, new.clone())],
        )
    } else if let Some(name) = &fix.rename {
        (
            format!("rename it to {}", quote(name)),
            vec![Edit::Rename(here, name.into())],
        )
    } else if fix.wrap {
        value
            .as_array()
            .is_none()
            .then(|| ("put it in a list".into(), vec![Edit::Wrap(here)]))?
    } else if fix.remove {
        ("remove it".into(), vec![Edit::Remove(here)])
    } else {
        let object = value.as_object()?;
        // One that is only misspelled has a value of its own, which a rename keeps.
        let is_there = |name: &str| {
            object
                .iter()
                .any(|(own, _)| own == name || is_respelling(own, name))
        };
        let lacking = fix.add.iter().filter(|(name, _)| !is_there(name));
        let insert = |(name, new): (&String, &Value)| {
            Edit::Insert(here.join(&**name), new.clone(), Order::First)
        };
        let title = format!(
            "add {}",
            names(lacking.clone().map(|(name, _)| &**name), "and")
        );
        (title, lacking.map(insert).collect())
    };
    (!edits.is_empty()).then_some(Fix {
        title,
        is_safe: fix.safe,
        edits,
    })
}
