//! `site --watch`: builds again whenever a file that the site is made from changes.

use std::path::{Path, PathBuf};
use std::sync::mpsc;
use std::time::Duration;

use anyhow::{Context as _, Result, bail};
use mcprules_conformance::fixtures;
use mcprules_model::{Diagnostic, Spec};
use notify::{Event, RecursiveMode, Watcher};

use crate::context::{Context, Exit};
use crate::output;

/// Editors save in several steps, so a build waits for a pause this long.
const PAUSE: Duration = Duration::from_millis(100);

/// Runs until it is interrupted. A failed build is reported, and leaves the last site in place.
pub(super) fn run(
    context: &Context,
    open: impl Fn(&Context) -> Result<Vec<Spec>>,
    build: impl Fn(&[Spec]) -> Result<Exit>,
) -> Result<Exit> {
    let (sender, events) = mpsc::channel::<notify::Result<Event>>();
    let mut watcher = notify::recommended_watcher(sender)?;
    // Settings from a pipe can be read only once.
    let config = context.config.as_ref().filter(|path| path.is_file());
    let config = config.map(|path| path.canonicalize()).transpose()?;
    let mut inputs = Vec::new();
    loop {
        let specs = match config {
            Some(_) => {
                Context::new(context.builtin, context.config.clone()).and_then(|it| open(&it))
            }
            None => open(context),
        };
        match &specs {
            Ok(specs) => inputs = specs.iter().flat_map(inputs_of).collect(),
            Err(error) => inputs.extend(file_at_fault(error)),
        }
        if inputs.is_empty() {
            specs?;
            bail!("--watch needs a spec that is a folder, since a revision never changes");
        }
        inputs.extend(config.clone());
        watch(&mut watcher, &inputs)?;
        if let Err(error) = specs.and_then(|specs| build(&specs)) {
            output::failure(&error);
        }
        output::eprint("Watching for changes. Press Ctrl-C to stop.\n");

        let is_input = |path: &PathBuf| inputs.iter().any(|input| path.starts_with(input));
        let is_change = |event: &Event| {
            event.need_rescan() || !event.kind.is_access() && event.paths.iter().any(is_input)
        };
        // An error may stand for changes that were missed.
        while events.recv()?.is_ok_and(|event| !is_change(&event)) {}
        std::thread::sleep(PAUSE);
        events.try_iter().for_each(drop);
    }
}

/// The file to mend, when a spec doesn't load and so can't tell what it is made from.
fn file_at_fault(error: &anyhow::Error) -> Option<PathBuf> {
    let Diagnostic { file, position, .. } = error.downcast_ref()?;
    position.and_then(|_| Path::new(file).canonicalize().ok())
}

/// Watches each input's folder too, since an editor replaces a file, and an input may be new.
fn watch(watcher: &mut impl Watcher, inputs: &[PathBuf]) -> Result<()> {
    let is_covered = |path: &&Path| inputs.iter().any(|input| path.starts_with(input));
    let parents = inputs.iter().filter_map(|input| input.parent());
    let parents =
        (parents.filter(|it| !is_covered(it))).map(|it| (it, RecursiveMode::NonRecursive));
    let folders = inputs.iter().map(|it| (&**it, RecursiveMode::Recursive));
    for (path, mode) in parents.chain(folders).filter(|(path, _)| path.is_dir()) {
        (watcher.watch(path, mode))
            .with_context(|| format!("{} can't be watched", path.display()))?;
    }
    Ok(())
}

/// The files and folders that a spec's site is made from. The rest may be large, or be the site.
fn inputs_of(spec: &Spec) -> Vec<PathBuf> {
    let layout = &spec.layout;
    let parts = [
        &layout.rules,
        &layout.schema,
        &layout.shape,
        &layout.types,
        &layout.checks,
        &layout.unchecked,
        &layout.sections,
        &layout.overview,
    ];
    let settings = ["", "../../"].map(|at| ["yaml", "yml"].map(|it| format!("{at}mcprules.{it}")));
    let paths = parts.into_iter().cloned().chain(settings.concat());
    let paths = paths.chain(fixtures::folders(spec));
    let real = |path: String| {
        let path = spec.files.on_disk(&path)?;
        let absent = || Some(path.parent()?.canonicalize().ok()?.join(path.file_name()?));
        path.canonicalize().ok().or_else(absent)
    };
    paths.filter_map(real).collect()
}
