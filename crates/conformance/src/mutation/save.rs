//! Adds new fixtures to a spec's folders: all of them, or none.

use std::collections::BTreeMap;
use std::fs;
use std::io::{self, Write};
use std::path::{Path, PathBuf};

use mcprules_model::{
    Diagnostic, Edit, Object, Order, Outcome, Severity, Source, Spec, write_file,
};

use super::report::NewFixture;
use crate::gate;
use crate::records::Record;

/// What has been done to the disk, and can be undone.
enum Done {
    Folder(PathBuf),
    File(PathBuf),
    Edit(PathBuf, Vec<u8>),
}

/// Writes fixtures, and adds their entries to a file of expectations. No file is overwritten, and
/// on an error all is as it was.
///
/// The gate wants a record to cite each severity that its rule reports. Where a new fixture is the
/// first with one, the record gains a citation. The result is the IDs of those rules.
pub fn save(
    spec: &Spec,
    expectations: &Path,
    fixtures: &[NewFixture],
) -> Result<Vec<String>, Diagnostic> {
    let (cited, edits) = citations(spec, fixtures);
    let mut done = Vec::new();
    let mut write = || {
        for fixture in fixtures {
            let file = spec.fixture_path(&fixture.name);
            create(&on_disk(spec, &file)?, &fixture.text, &mut done)
                .map_err(|it| spec.files.error(&file, it))?;
        }
        for (file, edits) in &edits {
            let (path, bytes) = (on_disk(spec, file)?, spec.files.bytes(file)?);
            let edited = Source::new(spec.files.display(file), &bytes).edited(edits)?;
            edited
                .save(&path)
                .map_err(|it| spec.files.error(file, it))?;
            done.push(Done::Edit(path, bytes));
        }
        let entries = fixtures.iter().map(|it| (&*it.name, &it.expectation));
        gate::append(expectations, &Vec::from_iter(entries))
    };
    if !fixtures.is_empty()
        && let Err(error) = write()
    {
        for step in done.into_iter().rev() {
            let _ = match step {
                Done::Folder(path) => fs::remove_dir(path),
                Done::File(path) => fs::remove_file(path),
                Done::Edit(path, bytes) => write_file(&path, &bytes),
            };
        }
        return Err(error);
    }
    Ok(cited)
}

fn on_disk(spec: &Spec, file: &str) -> Result<PathBuf, Diagnostic> {
    let refusal = || spec.files.error(file, "only a folder can be written to");
    spec.files.on_disk(file).ok_or_else(refusal)
}

fn create(path: &Path, text: &str, done: &mut Vec<Done>) -> io::Result<()> {
    if let Some(folder) = path.parent().filter(|folder| !folder.exists()) {
        fs::create_dir(folder)?;
        done.push(Done::Folder(folder.into()));
    }
    let mut file = fs::File::create_new(path)?;
    done.push(Done::File(path.into()));
    file.write_all(text.as_bytes())
}

/// The rules that lack a citation for a severity of the new fixtures, and the edits of each file.
fn citations<'a>(
    spec: &'a Spec,
    fixtures: &[NewFixture],
) -> (Vec<String>, BTreeMap<&'a str, Vec<Edit>>) {
    let (mut cited, mut edits) = (Vec::new(), BTreeMap::<_, Vec<_>>::new());
    for record in Record::all(spec) {
        let rule = record.rule;
        for (severity, outcome) in [
            (Severity::Error, Outcome::Error),
            (Severity::Warning, Outcome::Warning),
        ] {
            let first = fixtures.iter().find_map(|it| {
                let locations = it.expectation.rules(severity).0.get(&rule.id)?.as_ref()?;
                Some((&it.name, locations.first()?))
            });
            let is_uncited =
                !rule.fixtures.is_empty() && rule.fixtures.iter().all(|it| it.outcome != outcome);
            if let Some((name, pointer)) = first.filter(|_| is_uncited) {
                let members = [
                    ("path", name),
                    ("pointer", pointer),
                    ("outcome", &outcome.to_string()),
                ];
                let citation =
                    Object::from_iter(members.map(|(key, it)| (key, it.as_str().into())));
                let end = record.path("fixtures").join(rule.fixtures.len());
                edits.entry(record.file).or_default().push(Edit::Insert(
                    end,
                    citation.into(),
                    Order::Last,
                ));
                cited.push(rule.id.clone());
            }
        }
    }
    cited.dedup();
    (cited, edits)
}
