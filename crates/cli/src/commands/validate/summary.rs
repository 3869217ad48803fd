//! The counts of a run, and what they amount to.

use std::ops::AddAssign;

use mcprules_model::text::{counted, listed, printable};
use mcprules_model::{Finding, Report, Severity, Spec};

use crate::context::Exit;
use crate::output::{GREEN, RED, YELLOW};

/// Which findings fail a run, beyond the errors.
#[derive(Clone, Default, clap::Args)]
pub(crate) struct Profile {
    /// Fail on warnings too: a stricter profile than MCP Description conformance
    #[arg(long)]
    pub deny_warnings: bool,
    /// Accept this rule's warnings under --deny-warnings. It never hides an error
    #[arg(long, value_name = "RULE")]
    pub allow: Vec<String>,
}

impl Profile {
    fn denies(&self, finding: &Finding) -> bool {
        self.deny_warnings
            && finding.severity == Severity::Warning
            && !self.allow.contains(&finding.rule)
    }

    /// A line that names it, unless it is plain conformance.
    fn line(&self) -> String {
        let line = "Profile: deny-warnings, which is stricter than MCP Description conformance";
        match (self.deny_warnings, &self.allow[..]) {
            (false, _) => String::new(),
            (true, []) => format!("{line}\n"),
            (true, rules) => {
                let rules = listed(rules, "and");
                format!("{line}, allowing the warnings of {}\n", printable(&rules))
            }
        }
    }

    /// The rules whose warnings it accepts, though it denies the others.
    pub fn allowed(&self) -> &[String] {
        if self.deny_warnings { &self.allow } else { &[] }
    }
}

/// The counts of one document or of many.
#[derive(Default)]
pub(super) struct Totals {
    documents: usize,
    errors: usize,
    warnings: usize,
    /// The warnings that fail the run.
    denied: usize,
    /// The findings that have a safe fix, and those that have another.
    safe: usize,
    guesses: usize,
    /// The fixes that were made, or shown as a diff.
    pub fixes: usize,
    /// Documents without errors for which some rule has no check.
    pub undecided: usize,
    /// Files that couldn't be validated at all.
    pub unchecked: usize,
}

impl AddAssign for Totals {
    fn add_assign(&mut self, other: Self) {
        self.documents += other.documents;
        self.errors += other.errors;
        self.warnings += other.warnings;
        self.denied += other.denied;
        self.safe += other.safe;
        self.guesses += other.guesses;
        self.fixes += other.fixes;
        self.undecided += other.undecided;
        self.unchecked += other.unchecked;
    }
}

impl Totals {
    pub fn of(report: &Report, profile: &Profile) -> Self {
        let (findings, errors) = (report.findings.iter(), report.errors().count());
        let fixes = findings.clone().filter_map(|it| it.fix.as_ref());
        Self {
            documents: 1,
            errors,
            warnings: findings.len() - errors,
            denied: findings.filter(|it| profile.denies(it)).count(),
            safe: fixes.clone().filter(|fix| fix.is_safe).count(),
            guesses: fixes.filter(|fix| !fix.is_safe).count(),
            ..Self::default()
        }
    }

    pub fn exit(&self) -> Exit {
        match self.undecided + self.unchecked {
            0 => Exit::of(self.errors + self.denied == 0),
            _ => Exit::Undone,
        }
    }

    /// The conclusion: what was fixed, what was found, and by which profile.
    pub fn summary(&self, spec: &Spec, profile: &Profile, is_preview: bool) -> String {
        let fixes = match self.fixes {
            1 => "1 fix".into(),
            count => format!("{count} fixes"),
        };
        let mut summary = match (is_preview, self.fixes) {
            (true, _) => format!("Would make {fixes}; nothing was written\n"),
            (false, 0) => String::new(),
            (false, _) => format!("Made {fixes}\n"),
        };
        let (documents, spec) = (counted(self.documents, "document"), spec.label());
        let (spec, found) = (printable(&spec), self.found());
        summary += &format!("Checked {documents} against {spec}: {found}\n");
        summary + &profile.line() + &self.fixable()
    }

    /// The counts that aren't zero.
    fn found(&self) -> String {
        let mut parts = Vec::new();
        if self.documents > 0 && self.errors + self.warnings + self.undecided == 0 {
            parts.push(format!("{GREEN}no findings{GREEN:#}"));
        }
        for (count, noun, rest, style) in [
            (self.errors, "error", "", RED),
            (self.warnings, "warning", "", YELLOW),
            (self.undecided, "document", " without a verdict", RED),
            (self.unchecked, "file", " not checked", RED),
        ] {
            if count > 0 {
                parts.push(format!("{style}{}{rest}{style:#}", counted(count, noun)));
            }
        }
        parts.join(", ")
    }

    /// A line on the findings that have fixes, if any do.
    fn fixable(&self) -> String {
        match (self.safe, self.guesses) {
            (0, 0) => String::new(),
            (safe, 0) => format!("{safe} can be fixed with `--fix`\n"),
            (0, guesses) => format!("{guesses} can be fixed with `--fix --unsafe-fixes`\n"),
            (safe, guesses) => {
                format!(
                    "{safe} can be fixed with `--fix`, and {guesses} more with `--unsafe-fixes`\n"
                )
            }
        }
    }

    /// What a person can do next.
    pub fn advice(&self) -> String {
        let mut advice = String::new();
        if self.denied > 0 {
            advice += "Add `--allow RULE` to accept a rule's warnings\n";
        }
        if self.errors + self.warnings > 0 {
            advice += "Run `mcprules explain RULE` to read about a rule\n";
        }
        advice
    }
}
