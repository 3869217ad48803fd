//! Reads a case's file, and the documents that it names.

use mcprules_model::{Diagnostic, Path, Source, Spec, Value};
use mcprules_views::PROJECTION_FAILURES;
use serde::Deserialize;
use serde::de::IgnoredAny;

use super::{Case, Expected, Operation, PROJECTION_CASES};

#[derive(Deserialize)]
#[serde(rename_all = "camelCase", deny_unknown_fields)]
struct ViewFile {
    description: String,
    operation: String,
    inputs: Vec<String>,
    #[serde(alias = "revision")]
    protocol_version: Option<String>,
    expected: Option<String>,
    expected_failure: Option<String>,
}

/// Inline documents and values are taken from the case's content, which keeps their order and
/// every digit.
#[derive(Deserialize)]
#[serde(rename_all = "camelCase", deny_unknown_fields)]
struct ProjectionFile {
    description: String,
    #[serde(rename = "document")]
    _document: IgnoredAny,
    #[serde(alias = "revision")]
    protocol_version: String,
    kind: String,
    identifier: Option<String>,
    expected: Option<IgnoredAny>,
    expected_error: Option<String>,
}

/// A case's file, while it is being read.
struct Reader<'a> {
    spec: &'a Spec,
    folder: String,
    source: Source,
    content: Value,
    files: Vec<String>,
}

impl Reader<'_> {
    fn error(&self, member: &str, message: impl ToString) -> Diagnostic {
        self.source.error_at(&Path::from_iter([member]), message)
    }

    fn open(&mut self, member: &str, path: &str) -> Result<Source, Diagnostic> {
        let (mut folder, mut rest) = (self.folder.as_str(), path);
        // Going up here, and not in the path, gives reports a short name for the file.
        if let Some(beside) = path.strip_prefix("../") {
            (folder, rest) = (&self.spec.layout.cases, beside);
        }
        let full = format!("{folder}/{rest}");
        let full = full.trim_start_matches("./").replace("/./", "/");
        self.files.push(self.spec.files.display(&full));
        let source = self.spec.files.source(&full);
        source.map_err(|error| self.error(member, &error).in_category(error.category))
    }

    fn view_case(mut self) -> Result<Case, Diagnostic> {
        let file: ViewFile = self.source.parse_json()?;
        let inputs = file.inputs.len();
        let operation = match (file.operation.as_str(), file.protocol_version, inputs) {
            ("view", Some(version), 1) => Ok(Operation::View { version }),
            ("merge", None, 1..) => Ok(Operation::Merge),
            ("view", ..) => Err("a view needs a `protocolVersion` and exactly one input"),
            ("merge", ..) => Err("a merge needs at least one input, and no `protocolVersion`"),
            _ => Err("the operation must be `view` or `merge`"),
        };
        let expected = match (file.expected, file.expected_failure) {
            (Some(path), None) => Expected::Output(self.open("expected", &path)?.parse_tree()?),
            (None, Some(anchor)) => Expected::Failure(anchor),
            _ => return Err(self.error("", "a case needs either `expected` or `expectedFailure`")),
        };
        let operation = operation.map_err(|message| self.error("operation", message))?;
        let inputs = file.inputs.iter().map(|path| self.open("inputs", path));
        Ok(Case {
            description: file.description,
            operation,
            inputs: inputs.collect::<Result<_, _>>()?,
            expected,
            files: self.files,
            source: self.source,
            content: self.content,
        })
    }

    fn projection_case(mut self) -> Result<Case, Diagnostic> {
        let file: ProjectionFile = self.source.parse_json()?;
        let input = match self.content.get("document") {
            Some(Value::String(path)) => self.open("document", &path.clone())?,
            Some(inline @ Value::Object(_)) => {
                let name = format!("{}#/document", self.source.name);
                Source::new(name, mcprules_views::readable_json(inline) + "\n")
            }
            _ => return Err(self.error("document", "the document must be a path or an object")),
        };
        let output = file.expected.and(self.content.get("expected"));
        // Before 0.9.0-rc.1, a protocol version was called a revision.
        let failure =
            (file.expected_error).map(|id| id.replace("-revision-", "-protocol-version-"));
        let expected = match (output, failure) {
            (Some(output), None) => Expected::Output(output.clone()),
            (None, Some(id)) if PROJECTION_FAILURES.contains(&id.as_str()) => Expected::Failure(id),
            (None, Some(id)) => {
                let message = format!("`{id}` is not a failure of native projection");
                return Err(self.error("expectedError", message));
            }
            _ => return Err(self.error("", "a case needs either `expected` or `expectedError`")),
        };
        mcprules_views::check_kind(&self.spec.shape, &self.spec.types, &file.kind)
            .map_err(|error| self.error("kind", error))?;
        Ok(Case {
            description: file.description,
            operation: Operation::Project {
                version: file.protocol_version,
                kind: file.kind,
                id: file.identifier,
            },
            inputs: vec![input],
            files: self.files,
            expected,
            source: self.source,
            content: self.content,
        })
    }
}

impl Case {
    /// Reads a case and its documents. `cited` is its name, such as `view-fixtures/NAME.json`.
    pub fn load(spec: &Spec, cited: &str) -> Result<Self, Diagnostic> {
        let path = spec.fixture_path(cited);
        let source = spec.files.source(&path)?;
        let reader = Reader {
            spec,
            folder: path.rsplit_once('/').unwrap_or_default().0.into(),
            content: source.parse_tree()?,
            files: Vec::new(),
            source,
        };
        if cited.starts_with(PROJECTION_CASES) {
            reader.projection_case()
        } else {
            reader.view_case()
        }
    }
}
