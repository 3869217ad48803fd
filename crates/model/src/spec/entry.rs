//! What every store says about its paths.

use std::path::PathBuf;

/// What is at a path.
#[derive(Clone, Debug, PartialEq)]
#[cfg_attr(not(feature = "disk"), expect(dead_code))]
pub(super) enum Entry {
    File,
    Folder,
    Link(PathBuf),
    /// A pipe, a socket or a device, whose reading may never end.
    Special,
}

#[cfg(feature = "disk")]
pub(super) fn absent_submodule(path: &str) -> std::io::Error {
    std::io::Error::other(format!(
        "this clone lacks the content of the submodule `{path}`; \
         fetch it with `git submodule update --init --recursive`"
    ))
}

/// The name in a folder under which a file lies.
pub(super) fn name_in(folder: &str, file: &str) -> Option<String> {
    let below = match folder {
        "" => file,
        _ => file.strip_prefix(folder)?.strip_prefix('/')?,
    };
    below.split('/').next().map(Into::into)
}
