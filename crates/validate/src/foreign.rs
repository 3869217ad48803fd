//! Files that aren't descriptions of the spec's version at all.

use mcprules_model::{Finding, Report, SCOPE, Spec, Value};

const VERSION: &str = "mcpdesc";
/// The versions that `mcprules upgrade` takes, and the one that it gives.
const UPGRADED: [&str; 2] = ["0.7", "0.8"];
const UPGRADE_TARGET: &str = "0.9.0";
const OWN_RULES: &str = "or choose its own rules with `--spec`";

/// The index of the finding which shows that a document is of another version, or is no description.
fn sign(report: &Report, document: &Value) -> Option<usize> {
    let of_schema = (report.findings.iter().enumerate()).filter(|(_, it)| it.detail.is_some());
    match document.get(VERSION) {
        Some(Value::String(written)) if written.is_empty() => None,
        Some(Value::String(_) | Value::Number(_)) => {
            let mut there =
                of_schema.filter(|(_, it)| it.path.len() == 1 && it.path.name() == Some(VERSION));
            let of_value = there.clone().find(|(_, it)| wanted_version(it).is_some());
            let (index, finding) = of_value.or_else(|| there.next())?;
            // A version that is only written short is a slip.
            let is_slip = finding.fix.as_ref().is_some_and(|fix| fix.is_safe);
            (!is_slip).then_some(index)
        }
        None if document.get(SCOPE).is_none() => {
            let mut at_root = of_schema.filter(|(_, it)| it.path.is_empty());
            at_root.next().map(|(index, _)| index)
        }
        _ => None,
    }
}

fn wanted_version(finding: &Finding) -> Option<&str> {
    let allowed = finding.detail.as_ref()?.allowed_values.as_ref()?;
    allowed.last()?.as_str()
}

fn can_be_upgraded(written: &Value, wanted: &str) -> bool {
    let text = written.unquoted();
    let is_of = |old: &&str| text == *old || text.starts_with(&format!("{old}."));
    wanted == UPGRADE_TARGET && UPGRADED.iter().any(is_of)
}

/// Takes the fixes from the findings of such a file, as they would spoil it, and says what to do.
pub(crate) fn advise(report: &mut Report, document: &Value) {
    let Some(index) = sign(report, document) else {
        return;
    };
    report.findings.iter_mut().for_each(|it| it.fix = None);
    let finding = &mut report.findings[index];
    if let Some((written, wanted)) = document.get(VERSION).zip(wanted_version(finding)) {
        finding.help = Some(match can_be_upgraded(written, wanted) {
            true => format!("run `mcprules upgrade` on it, {OWN_RULES}"),
            false => format!("convert it and set `{VERSION}` to `{wanted}`, {OWN_RULES}"),
        });
    }
}

/// Leaves one finding for a document of another version, or a file that is no description: the
/// others would only say the same in many ways. It is for people, and not for the result format.
pub fn condense(report: &mut Report, document: &Value, spec: &Spec) {
    let Some(index) = sign(report, document) else {
        return;
    };
    let (mut finding, version) = (report.findings.swap_remove(index), &spec.version);
    if let Some(written) = document.get(VERSION) {
        // The output formats with one line for each finding leave out the help.
        let way = match wanted_version(&finding).is_some_and(|it| can_be_upgraded(written, it)) {
            true => ", to which `mcprules upgrade` converts it",
            false => "",
        };
        finding.message = format!(
            "the document is for MCP Description {written}, and these rules are for {version}{way}"
        );
    } else {
        finding.message = format!("this is not an MCP description: it has no `{VERSION}` member");
        finding.help = Some(format!(
            "a description is an object with `{VERSION}` as `{version}`, `info` and `{SCOPE}`"
        ));
    }
    report.findings = vec![finding];
}
