//! Every `$componentRef` ends at a component of the right namespace.

use mcprules_model::{BrokenReference, REFERENCE, Stage, reference_in, target_of};

use crate::check::{Check, Checker, Subject, check};
use crate::cursor::Cursor;
use crate::wording::{quote, suggest};

pub(super) const CHECKS: &[Check] =
    &[
        check("mcpdesc.components.references", &["Document"], references)
            .in_stage(Stage::References),
    ];

fn references<'a>(checker: &mut Checker<'a, '_>, _: Subject<'a, '_>) -> Option<()> {
    checker.require_shape_for(REFERENCE);
    let context = checker.context;
    let sites = context.sites.iter().map(|it| (it.namespace, it.reference));
    for (namespace, reference) in sites.chain(context.components.aliases().iter().copied()) {
        checker.examine(Cursor::new(reference));
        let Err(fault) = context.components.resolve(namespace, reference) else {
            continue;
        };
        let target = reference_in(reference).and_then(target_of);
        let (written_namespace, name) = target.unwrap_or_default();
        let form = || format!("write `#/components/{namespace}/<name>`");
        let (other, quoted) = (quote(written_namespace), quote(name));
        let (message, help) = match fault {
            BrokenReference::Malformed => ("this is not a pointer to a component".into(), form()),
            BrokenReference::OtherNamespace => (
                format!("a reference here must point into `{namespace}`, not {other}"),
                form(),
            ),
            BrokenReference::Missing => {
                let defined = context.components.namespace(namespace).members();
                let advice = "define it there, or write the value in place";
                let help = suggest(name, defined.map(|(name, _)| name), advice);
                (format!("`components.{namespace}` has no {quoted}"), help)
            }
            BrokenReference::Cycle => (
                format!("the references from {quoted} go round in a circle"),
                "replace one of them with a value".into(),
            ),
            BrokenReference::Further => (
                format!("the component {quoted} is a reference that leads nowhere"),
                "mend the last reference of the chain".into(),
            ),
        };
        checker
            .violation(Cursor::new(reference), message, help)
            .focus(reference.get(REFERENCE)?);
    }
    None
}
