//! What a spec's fixture and case folders hold.
//!
//! Everything is named as citations and expectations name it, such as
//! `expected-valid/minimal.json` or `view-fixtures/merge.json`.
//! [`Spec::fixture_path`] finds the file.

use std::fmt;

use mcprules_model::text::last_segment;
use mcprules_model::{Diagnostic, Report, Spec, Syntax, is_litter, is_readme};
use serde::Serialize;

use crate::cases::{PROJECTION_CASES, VIEW_CASES};

/// The folder of decoding cases.
pub const DECODING_CASES: &str = "serialization-fixtures";
/// The folders of view, merge and projection cases. Their subfolders hold the cases' inputs.
const OPERATIONS: [&str; 2] = [PROJECTION_CASES, VIEW_CASES];
/// The folders in [`DECODING_CASES`].
const DECODINGS: [&str; 3] = ["equivalent", "expected-invalid", "expected-valid"];

/// The sorts of things that are run.
#[derive(Clone, Copy, Debug, Default, PartialEq, Eq, Serialize)]
#[serde(rename_all = "kebab-case")]
pub enum Suite {
    /// Validation fixtures.
    #[default]
    Fixtures,
    /// Decoding cases.
    Serialization,
    /// View, merge and projection cases.
    Operations,
    /// The documents in `examples/`.
    Examples,
}

impl Suite {
    /// All of them, in the order of reports.
    pub const ALL: [Self; 4] = [
        Self::Fixtures,
        Self::Serialization,
        Self::Operations,
        Self::Examples,
    ];

    /// What reports call its members.
    pub fn label(self) -> &'static str {
        match self {
            Self::Fixtures => "fixtures",
            Self::Serialization => "serialization cases",
            Self::Operations => "operation cases",
            Self::Examples => "examples",
        }
    }
}

impl fmt::Display for Suite {
    fn fmt(&self, f: &mut fmt::Formatter<'_>) -> fmt::Result {
        self.serialize(f)
    }
}

/// What a fixture's folder promises.
#[derive(Clone, Copy, Debug, PartialEq, Eq)]
pub enum Folder {
    /// At least one error.
    Invalid,
    /// No findings.
    Valid,
    /// Warnings only.
    Warning,
}

impl Folder {
    const ALL: [Self; 3] = [Self::Invalid, Self::Valid, Self::Warning];

    /// The folder's name.
    pub fn name(self) -> &'static str {
        match self {
            Self::Invalid => "expected-invalid",
            Self::Valid => "expected-valid",
            Self::Warning => "expected-warning",
        }
    }

    /// The folder that a validation fixture is in.
    pub fn of(fixture: &str) -> Option<Self> {
        let (name, _) = fixture.split_once('/')?;
        Self::ALL.into_iter().find(|folder| folder.name() == name)
    }

    /// The folder that a document with this report belongs in.
    pub fn for_report(report: &Report) -> Self {
        if report.has_errors() {
            Self::Invalid
        } else if report.findings.is_empty() {
            Self::Valid
        } else {
            Self::Warning
        }
    }
}

/// The content of a spec's fixture and case folders. Each list is sorted.
#[derive(Clone, Debug, Default, PartialEq)]
pub struct Inventory {
    /// The validation fixtures.
    pub fixtures: Vec<String>,
    /// The decoding cases.
    pub serialization: Vec<String>,
    /// The view, merge and projection cases.
    pub operations: Vec<String>,
    /// Files and folders that lie among these but would never run, as paths from the spec folder.
    pub strays: Vec<String>,
    /// Folders of other sorts of cases, as paths from the spec folder.
    pub not_run: Vec<String>,
}

/// The folders of fixtures and cases that are run, as paths from the spec folder.
pub fn folders(spec: &Spec) -> impl Iterator<Item = String> {
    let names = Folder::ALL.map(Folder::name).into_iter().chain(OPERATIONS);
    (names.chain([DECODING_CASES])).map(|name| spec.fixture_path(&format!("{name}/")))
}

/// Lists a spec's fixtures and cases.
pub fn list(spec: &Spec) -> Result<Inventory, Diagnostic> {
    let mut inventory = Inventory::default();
    for folder in Folder::ALL {
        let documents = inventory.documents(spec, folder.name(), |_| false)?;
        inventory.fixtures.extend(documents);
    }
    for folder in DECODINGS {
        let documents =
            inventory.documents(spec, &format!("{DECODING_CASES}/{folder}"), |_| false)?;
        inventory.serialization.extend(documents);
    }
    let belongs = |name: &str| is_readme(name) || DECODINGS.contains(&name.trim_end_matches('/'));
    let loose = inventory.documents(spec, DECODING_CASES, belongs)?;
    (inventory.strays).extend(loose.iter().map(|name| spec.fixture_path(name)));
    for folder in OPERATIONS {
        let belongs = |name: &str| is_readme(name) || name.ends_with('/');
        let documents = inventory.documents(spec, folder, belongs)?;
        inventory.operations.extend(documents);
    }
    inventory.look_around(spec)?;
    Ok(inventory)
}

impl Inventory {
    /// The documents in a folder. Anything else is a stray, unless it `belongs` there.
    fn documents(
        &mut self,
        spec: &Spec,
        folder: &str,
        belongs: impl Fn(&str) -> bool,
    ) -> Result<Vec<String>, Diagnostic> {
        let mut documents = Vec::new();
        for name in spec.files.list(&spec.fixture_path(&format!("{folder}/")))? {
            let cited = format!("{folder}/{name}");
            if is_document(&name) {
                documents.push(cited);
            } else if !is_litter(&name) && !belongs(&name) {
                self.strays.push(spec.fixture_path(&cited));
            }
        }
        Ok(documents)
    }

    /// Sorts out what lies beside the folders that are run.
    fn look_around(&mut self, spec: &Spec) -> Result<(), Diagnostic> {
        let layout = &spec.layout;
        let is_run = |folder: &str| folder == DECODING_CASES || OPERATIONS.contains(&folder);
        // Fixtures kept at the spec's root share it with everything else.
        if layout.fixtures != "." {
            for name in spec.files.list(&layout.fixtures)? {
                let path = format!("{}/{name}", layout.fixtures);
                let is_known = Folder::of(&name).is_some()
                    || (layout.cases == layout.fixtures && is_run(name.trim_end_matches('/')))
                    || [&layout.expectations, &layout.schema].contains(&&path)
                    || name.starts_with("expectations.")
                    || is_readme(&name)
                    || is_litter(&name);
                if is_known {
                    continue;
                }
                // A folder such as `expected-warnings` is a slip, and no other sort of case.
                match name.ends_with('/') && !name.starts_with("expected") {
                    true => self.not_run.push(path),
                    false => self.strays.push(path),
                }
            }
        }
        for name in spec.files.list(&layout.cases)? {
            let folder = name.strip_suffix('/').unwrap_or_default();
            if (folder.ends_with("-fixtures") || folder == "conversion") && !is_run(folder) {
                let path = format!("{}/{name}", layout.cases);
                (self.not_run).push(path.strip_prefix("./").unwrap_or(&path).into());
            }
        }
        // A commit has no empty folders, and must be the same spec.
        let is_empty = |path: &str| spec.files.walk(path).is_ok_and(|files| files.is_empty());
        self.strays.retain(|path| !is_empty(path));
        self.not_run.retain(|path| !is_empty(path));
        self.strays.sort();
        self.not_run.sort();
        self.not_run.dedup();
        Ok(())
    }
}

/// The JSON and YAML files at or below the spec's folder of examples, as paths from the spec folder.
pub(crate) fn examples(spec: &Spec) -> Result<Vec<String>, Diagnostic> {
    let mut paths = spec.files.walk(&spec.layout.examples)?;
    paths.retain(|path| is_document(last_segment(path)));
    Ok(paths)
}

fn is_document(name: &str) -> bool {
    Syntax::of(name).is_some() && !name.starts_with('.')
}
