//! The source spans of findings.

use crate::text::listed;
use crate::{Diagnostic, Finding, Lines, Path, Place, Source, Span, Spot, Step};

/// Where a finding is in its source.
#[derive(Clone, Debug, PartialEq, Eq)]
pub struct Marks {
    /// The text that gives the finding its line and column: the offending text or, for content
    /// reached through a component, the reference.
    pub location: Span,
    /// The offending text. It lies inside the component, for content reached through one.
    pub focus: Span,
    /// The span of [`Finding::see_also`].
    pub see_also: Option<Span>,
}

impl Finding {
    /// Says which versions it concerns, if it depends on them: `for MCP 2025-11-25`.
    pub fn versions_note(&self) -> Option<String> {
        let versions = &self.protocol_versions;
        (!versions.is_empty()).then(|| format!("for MCP {}", listed(versions, "and")))
    }

    /// The words with which its message names the offending value, if that lies deep in a schema or
    /// an example at its location: `` at `properties.crew` ``.
    pub fn inner_place(&self) -> Option<String> {
        /// The end of a longer one is kept.
        const LONGEST: usize = 120;
        let focus = path_of(self.focus.as_ref()?)?;
        let steps = focus.strip_prefix(&self.definition().unwrap_or(&self.path)[..])?;
        if steps.len() < 2 {
            return None;
        }
        let steps = steps.iter().map(|step| match step {
            Step::Name(name) => format!(".{name}"),
            Step::Index(index) => format!("[{index}]"),
        });
        let place: String = steps.collect();
        let place = place.strip_prefix('.').unwrap_or(&place);
        let start = place.ceil_char_boundary(place.len().saturating_sub(LONGEST));
        let cut = if start > 0 { "…" } else { "" };
        Some(format!(" at `{cut}{}`", &place[start..]))
    }

    /// This finding as a diagnostic in its source, whose `lines` these must be.
    pub fn to_diagnostic(&self, source: &Source, lines: &Lines, marks: &Marks) -> Diagnostic {
        let mut spans = match self.definition() {
            Some(_) => vec![
                (&marks.location, "used here"),
                (&marks.focus, "in this component"),
            ],
            None => vec![(&marks.focus, "")],
        };
        if let (Some(span), Some((_, text))) = (&marks.see_also, &self.see_also) {
            spans.push((span, text));
        }
        let pointer = (!self.path.is_empty()).then(|| format!("at {}", self.path));
        let note: Vec<String> = pointer.into_iter().chain(self.versions_note()).collect();
        let diagnostic = Diagnostic {
            severity: self.severity,
            help: self.help.clone(),
            note: (!note.is_empty()).then(|| note.join(", ")),
            ..Diagnostic::new("", &self.message).of_rule(&self.rule)
        };
        let labels =
            (spans.into_iter()).map(|(span, text)| source.label(lines, span.clone(), text));
        labels.fold(diagnostic, Diagnostic::labeled)
    }
}

fn path_of(spot: &Spot) -> Option<&Path> {
    match spot {
        Spot::Value(path) | Spot::Name(path) => Some(path),
        Spot::Text(_) => None,
    }
}

/// A spot with a path takes the next of `places`.
fn span_of(spot: &Spot, places: &mut impl Iterator<Item = Place>) -> Span {
    let mut next = || places.next().unwrap_or_default();
    match spot {
        Spot::Value(_) => next().mark(),
        Spot::Name(_) => {
            let place = next();
            place.name.unwrap_or(place.value)
        }
        Spot::Text(span) => span.clone(),
    }
}

/// A finding's location, its focus and its second place, in that order.
fn spots(finding: &Finding) -> [Option<Spot>; 3] {
    let location = match &finding.focus {
        Some(focus) if finding.definition().is_none() => focus.clone(),
        _ => Spot::Value(finding.path.clone()),
    };
    let definition = || finding.definition().cloned().map(Spot::Value);
    let focus = finding.focus.clone().or_else(definition);
    let see_also = finding.see_also.as_ref().map(|(spot, _)| spot.clone());
    [Some(location), focus, see_also]
}

impl Source {
    /// Finds the spans of all findings, in one pass.
    pub fn mark<'a>(&self, findings: impl IntoIterator<Item = &'a Finding>) -> Vec<Marks> {
        let spots: Vec<_> = findings.into_iter().map(spots).collect();
        let paths = spots.iter().flatten().flatten().filter_map(path_of);
        let mut places = self.locate(paths).into_iter();
        let marks = spots.into_iter().map(|spots| {
            let [location, focus, see_also] = spots.map(|spot| Some(span_of(&spot?, &mut places)));
            let location = location.unwrap_or_default();
            Marks {
                focus: focus.unwrap_or_else(|| location.clone()),
                location,
                see_also,
            }
        });
        marks.collect()
    }
}
