//! What every command starts from, and how it ends.

use std::path::PathBuf;

use anyhow::{Context as _, Result};
use mcprules_model::{Settings, Source, Spec};

use crate::output;

/// How a command ended. An `Err` from it is `Undone`, too.
#[derive(Clone, Copy, Debug, PartialEq, Eq, PartialOrd, Ord)]
pub(crate) enum Exit {
    Fine = 0,
    /// The input was judged and fails.
    Fails = 1,
    /// Some of the job couldn't be done, and the user has been told why.
    Undone = 2,
}

impl Exit {
    pub fn of(passes: bool) -> Self {
        if passes { Self::Fine } else { Self::Fails }
    }
}

/// How to get the spec that is compiled into the program.
#[derive(Clone, Copy)]
pub struct BuiltIn {
    /// All of it.
    pub whole: fn() -> Spec,
    /// What a validation needs of it, which is quicker to get.
    pub without_prose: fn() -> Spec,
}

/// What every command needs to find a spec.
pub(crate) struct Context {
    pub builtin: BuiltIn,
    /// The file that `--config` names.
    pub config: Option<PathBuf>,
    /// Its content.
    settings: Option<Settings>,
}

impl Context {
    /// Reads the file of `--config`, if there is one.
    pub fn new(builtin: BuiltIn, config: Option<PathBuf>) -> Result<Self> {
        let read = |path: &PathBuf| -> Result<Settings> {
            let source = Source::open(path).with_context(|| path.display().to_string())?;
            Ok(Settings::parse(&source)?)
        };
        Ok(Self {
            builtin,
            settings: config.as_ref().map(read).transpose()?,
            config,
        })
    }

    /// A folder, `REV:FOLDER` or `REV`.
    pub fn open(&self, origin: &str) -> Result<Spec> {
        Ok(self.open_any(origin)?.with_catalog()?)
    }

    /// The same, where a spec may lack a catalog.
    pub fn open_any(&self, origin: &str) -> Result<Spec> {
        if Spec::hides_revision(origin) {
            output::note(format_args!(
                "the path `{origin}` hides the revision of that name; \
                 write `{origin}:` for the revision, or `./{origin}` for the path"
            ));
        }
        let settings = self.settings.clone().unwrap_or_default();
        Ok(Spec::open_any(origin, &settings)?)
    }

    /// The spec that `--spec` names, or else the built-in one.
    pub fn open_or_builtin(&self, origin: Option<&str>) -> Result<Spec> {
        self.open_or(origin, self.builtin.whole)
    }

    /// The spec that `--spec` names, or else a given form of the built-in one.
    pub fn open_or(&self, origin: Option<&str>, builtin: fn() -> Spec) -> Result<Spec> {
        if let Some(origin) = origin {
            return self.open(origin);
        }
        let spec = builtin();
        Ok(match &self.settings {
            Some(settings) => Spec::load(&spec.origin, spec.files, settings)?,
            None => spec,
        })
    }
}
