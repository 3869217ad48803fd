//! The npm package of mcprules, whose WebAssembly module the playground runs.

use std::path::Path;

use mcprules_model::{Diagnostic, Files};
use serde::Deserialize;

const MANIFEST: &str = "package.json";
/// What a browser loads first.
const ENTRY: &str = "browser.js";
/// What that loads.
const MODULE: &str = "wasm";

/// What a site takes from the npm package of mcprules.
#[derive(Clone, Debug)]
pub struct Package {
    /// Each file's path in the package, with its bytes.
    pub(crate) files: Vec<(String, Vec<u8>)>,
}

#[derive(Deserialize)]
struct Manifest {
    name: Option<String>,
    version: Option<String>,
}

impl Package {
    /// Reads the package in a folder, or one that was unpacked or installed into that folder.
    pub fn open(folder: &Path) -> Result<Self, Diagnostic> {
        let within = ["node_modules/mcprules", "package"].map(|it| folder.join(it));
        let found = within.iter().find(|it| it.join(MANIFEST).is_file());
        Self::read(&Files::folder(found.map_or(folder, |it| it))?)
    }

    fn read(files: &Files) -> Result<Self, Diagnostic> {
        let refuse = |cause| {
            let wanted = "the playground needs the npm package `mcprules`";
            Err(files.error(MANIFEST, format!("{cause}; {wanted}")))
        };
        if !files.exists(MANIFEST) {
            return refuse("no such file");
        }
        let Manifest { name, version } = files.source(MANIFEST)?.parse_json()?;
        if name.as_deref() != Some("mcprules") {
            return refuse("this is another package");
        }
        // Each release has its own built-in checks, so another would contradict the site's pages.
        let ours = env!("CARGO_PKG_VERSION");
        if let Some(theirs) = version.filter(|it| it != ours) {
            let cause =
                format!("the package is mcprules {theirs}, but the playground needs {ours}");
            return Err(files.error(MANIFEST, cause));
        }
        let mut paths = files.walk(MODULE)?;
        paths.retain(|path| path.ends_with(".js") || path.ends_with(".wasm"));
        if !paths.iter().any(|path| path.ends_with(".wasm")) {
            return Err(files.error(MODULE, "there is no WebAssembly module here"));
        }
        let mut all = Vec::new();
        for path in paths.into_iter().chain([ENTRY.into()]) {
            let bytes = files.bytes(&path)?;
            all.push((path, bytes));
        }
        // The licences go wherever the module does.
        let is_licence = |name: &&String| ["LICENSE", "NOTICE"].iter().any(|it| name.contains(it));
        for name in files.list(".")?.iter().filter(is_licence) {
            let stem = name.split('.').next().unwrap_or_default();
            all.push((format!("{stem}.txt"), files.bytes(name)?));
        }
        Ok(Self { files: all })
    }
}
