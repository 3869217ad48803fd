//! Rewrites the text of a 0.7 or 0.8 description to 0.9.0. A rewrite never changes meaning, and
//! nothing is guessed: what else 0.9.0 asks for is left for validation to report.

mod comments;
mod security;

use mcprules_model::text::listed;
use mcprules_model::{DecodeError, Diagnostic, Edit, Order, Path, SCOPE, Source, Value};

use security::Schemes;

const TARGET: &str = "0.9.0";
const SCHEMA: &str = "https://mcpdesc.org/schema/mcp-description/0.9.0.json";

const PRIMITIVES: [&str; 4] = ["tools", "resources", "resourceTemplates", "prompts"];
/// What 0.7 let be empty and 0.8 doesn't, besides the lists of primitives.
const OF_ROOT: [&str; 4] = ["transports", "securitySchemes", "capabilities", "tags"];
const OF_PRIMITIVE: [&str; 6] = [
    "icons",
    "tags",
    "arguments",
    "elicitations",
    "examples",
    "completionExamples",
];

/// A description after its rewrites.
#[derive(Clone, Debug)]
pub struct Upgraded {
    /// The new text, with the comments, layout and encoding of the old.
    pub source: Source,
    /// The version of MCP Description that it was in.
    pub from: String,
    /// The protocol version that it declared, if that was an unknown one and has been replaced.
    pub replaced: Option<String>,
}

/// The `mcpdesc` of a description that [`upgrade`] rewrites; `None` for any other value.
pub fn upgradable(document: &Value) -> Option<String> {
    let written = document.get("mcpdesc")?;
    let written = written.unquoted();
    let minor = written.strip_prefix("0.")?.split('.').next();
    matches!(minor, Some("7" | "8")).then_some(written)
}

/// Rewrites a description to 0.9.0. `None` if it is in 0.9.0 already.
///
/// `known` has the protocol versions of 0.9.0. A 0.7 description that declares none of them gets
/// `protocol_version`, and fails without it.
pub fn upgrade(
    source: &Source,
    known: &[String],
    protocol_version: Option<&str>,
) -> Result<Option<Upgraded>, Diagnostic> {
    let undecodable = |error: DecodeError| Diagnostic {
        help: error.help.clone(),
        ..source.decode_error(error)
    };
    let document = source.decode().map_err(undecodable)?.value;
    let at_version = Path::from_iter(["mcpdesc"]);
    let Some(from) = upgradable(&document) else {
        let cause = match document.get("mcpdesc") {
            Some(version) if version.as_str() == Some(TARGET) => return Ok(None),
            Some(other) => format!("only 0.7 and 0.8 can be upgraded, and this is {other}"),
            None => "this is not an MCP description: it has no `mcpdesc` member".into(),
        };
        return Err(source.error_at(&at_version, cause));
    };
    let mut edits = vec![Edit::Set(at_version, TARGET.into())];
    if document.get("$schema").is_some() {
        edits.push(Edit::Set(Path::from_iter(["$schema"]), SCHEMA.into()));
    }
    if from.starts_with("0.8") {
        let (source, replaced) = (source.edited(&edits)?, None);
        return Ok(Some(Upgraded {
            source,
            from,
            replaced,
        }));
    }

    // Each round edits what the one before it has put in place.
    let mut rounds = [edits, Vec::new(), Vec::new()];
    let replaced = coverage(source, &document, known, protocol_version, &mut rounds)?;
    let [first, second, third] = &mut rounds;
    let schemes = Schemes::of(&document);
    first.extend(empty_collections(&document).map(Edit::Remove));
    first.extend(schemes.repeats);
    second.extend(schemes.container);
    third.extend(schemes.moves);
    if document
        .get("capabilities")
        .is_some_and(|it| it.as_object().is_some())
    {
        second.push(Edit::Wrap(Path::from_iter(["capabilities"])));
    }
    let mut source = source.clone();
    for edits in &rounds {
        source = comments::edited(&source, edits)?;
    }
    Ok(Some(Upgraded {
        source,
        from,
        replaced,
    }))
}

/// Plans the root's `protocolVersions`, and gives the unknown version that it replaces.
fn coverage(
    source: &Source,
    document: &Value,
    known: &[String],
    given: Option<&str>,
    [first, second, third]: &mut [Vec<Edit>; 3],
) -> Result<Option<String>, Diagnostic> {
    let (info, scope) = (Path::from_iter(["info"]), Path::from_iter([SCOPE]));
    let (old, order) = (info.join("protocolVersion"), Order::After("info".into()));
    let choice = listed(known, "or");
    let refuse = |at: &Path, cause: &str, help: &str| Err(source.error_at(at, cause).help(help));
    let is_known = |it: &Value| known.iter().any(|version| it.as_str() == Some(version));
    let mut replaced = None;
    match (document.at(&old), document.get(SCOPE), given) {
        (None, Some(_), _) => {}
        (Some(declared), Some(all), _) if all.items().contains(declared) => {
            first.push(Edit::Remove(old))
        }
        (Some(_), Some(_), _) => {
            let cause = "this version is not among the root's `protocolVersions`";
            return refuse(&old, cause, "remove the one that is wrong");
        }
        (None, None, None) => {
            let cause = "the description doesn't say which MCP version the server speaks";
            return refuse(
                &info,
                cause,
                &format!("give it with `--protocol-version`: {choice}"),
            );
        }
        (None, None, Some(given)) => {
            second.push(Edit::Insert(scope, Value::from_iter([given.into()]), order));
        }
        (Some(declared), None, given) => {
            if !is_known(declared) {
                let Some(given) = given else {
                    let cause =
                        format!("MCP Description {TARGET} has no protocol version {declared}");
                    let help =
                        format!("correct it, or replace it with `--protocol-version`: {choice}");
                    return refuse(&old, &cause, &help);
                };
                first.push(Edit::Set(old.clone(), given.into()));
                replaced = Some(declared.to_string());
            }
            second.push(Edit::Move(old, scope.clone(), order));
            third.push(Edit::Wrap(scope));
        }
    }
    Ok(replaced)
}

/// The declaration lists and maps that are empty. An empty `security` has a meaning, and stays.
fn empty_collections(document: &Value) -> impl Iterator<Item = Path> {
    let of_root = PRIMITIVES.into_iter().chain(OF_ROOT);
    let others = [["info", "icons"], ["capabilities", "extensions"]].map(Path::from_iter);
    let of_primitives = PRIMITIVES.into_iter().flat_map(|list| {
        let items =
            (0..document.items_of(list).len()).map(move |at| Path::from_iter([list]).join(at));
        items.flat_map(|item| OF_PRIMITIVE.map(|name| item.join(name)))
    });
    let paths = of_root.map(|name| Path::from_iter([name])).chain(others);
    paths
        .chain(of_primitives)
        .filter(|path| match document.at(path) {
            Some(Value::Array(items)) => items.is_empty(),
            // An object of capabilities is a declaration, and no collection of them.
            Some(Value::Object(members)) => {
                members.is_empty() && path.name() != Some("capabilities")
            }
            _ => false,
        })
}
