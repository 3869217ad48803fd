//! The manifest of a spec's pinned copies of MCP's schemas.

use mcprules_model::{Diagnostic, Spec};
use serde::Deserialize;
use sha2::{Digest, Sha256};

/// The folder of the copies.
pub const FOLDER: &str = "validation/mcp-schemas/";
pub(crate) const MANIFEST: &str = "validation/mcp-schemas/manifest.json";

/// Where a spec keeps its copy of a version's `schema.json`.
pub(crate) fn schema_path(version: &str) -> String {
    format!("{FOLDER}{version}/schema.json")
}

/// Where the copies come from.
#[derive(Deserialize)]
pub struct Manifest {
    pub(crate) repository: Option<String>,
    pub(crate) commit: Option<String>,
    /// The copies.
    pub files: Vec<Pin>,
}

/// One copy.
#[derive(Deserialize)]
pub struct Pin {
    /// Its path in [`FOLDER`].
    pub path: String,
    source: Option<String>,
    #[serde(default)]
    sha256: String,
}

impl Manifest {
    /// A spec's manifest, if it has one.
    pub fn of(spec: &Spec) -> Result<Option<Self>, Diagnostic> {
        let read = || spec.files.source(MANIFEST)?.parse_json();
        spec.files.exists(MANIFEST).then(read).transpose()
    }

    /// The permalink to a copy's original.
    pub fn url(&self, pin: &Pin) -> Option<String> {
        let (repository, commit) = self.repository.as_ref().zip(self.commit.as_ref())?;
        let source = pin.source.as_ref()?;
        Some(format!("{repository}/blob/{commit}/{source}"))
    }
}

impl Pin {
    /// Whether a file has its digest, as it is or as git holds it.
    pub(crate) fn matches(&self, bytes: &[u8]) -> bool {
        self.sha256 == sha256(bytes) || self.sha256 == digest_as_committed(bytes)
    }
}

/// The digest to pin a file by. Git on Windows checks text out with CRLF.
pub(crate) fn digest_as_committed(bytes: &[u8]) -> String {
    let text = String::from_utf8_lossy(bytes).replace("\r\n", "\n");
    sha256(text.as_bytes())
}

/// A SHA-256 digest, in hexadecimal.
pub fn sha256(bytes: &[u8]) -> String {
    data_encoding::HEXLOWER.encode(&Sha256::digest(bytes))
}
