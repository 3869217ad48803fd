//! Rewrites the text of a 0.7 or 0.8 description to 0.9.0. A rewrite never changes meaning, and
//! nothing is guessed: what else 0.9.0 asks for is left for validation to report.

mod comments;
mod security;

use mcprules_model::text::listed;
use mcprules_model::{Diagnostic, Edit, Order, Path, SCOPE, Source, Value};

use crate::members;

const TARGET: &str = "0.9.0";
const SCHEMA: &str = "https://mcpdesc.org/schema/mcp-description/0.9.0.json";

const PRIMITIVES: [&str; 4] = ["tools", "resources", "resourceTemplates", "prompts"];
/// The members that 0.7 lets be empty and 0.8 doesn't, besides the lists of primitives.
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

/// The edits of an upgrade. Each round is made on the text that the one before it gives, since an
/// edit can't lie inside what another of its round adds or moves.
#[derive(Default)]
struct Rounds {
    first: Vec<Edit>,
    second: Vec<Edit>,
    third: Vec<Edit>,
}

/// The `mcpdesc` of a description that [`upgrade`] rewrites; `None` for any other value.
pub fn upgradable(document: &Value) -> Option<String> {
    let written = document.get("mcpdesc")?.unquoted();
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
    let document = source
        .decode()
        .map_err(|error| source.decode_error(error))?
        .value;
    let at_version = Path::from_iter(["mcpdesc"]);
    let Some(from) = upgradable(&document) else {
        let cause = match document.get("mcpdesc") {
            Some(version) if version.as_str() == Some(TARGET) => return Ok(None),
            Some(other) => format!("only 0.7 and 0.8 can be upgraded, and this is {other}"),
            None => "this is not an MCP description: it has no `mcpdesc` member".into(),
        };
        return Err(source.error_at(&at_version, cause));
    };
    let (mut rounds, mut replaced) = (Rounds::default(), None);
    rounds.first.push(Edit::Set(at_version, TARGET.into()));
    if document.get("$schema").is_some() {
        rounds
            .first
            .push(Edit::Set(Path::from_iter(["$schema"]), SCHEMA.into()));
    }
    if from.starts_with("0.7") {
        replaced = plan_versions(source, &document, known, protocol_version, &mut rounds)?;
        rounds
            .first
            .extend(empty_collections(&document).map(Edit::Remove));
        security::plan(&document, &mut rounds);
        if let Some(Value::Object(_)) = document.get("capabilities") {
            rounds
                .second
                .push(Edit::Wrap(Path::from_iter(["capabilities"])));
        }
    }
    // Each round decodes the text again.
    drop(document);
    let mut source = source.clone();
    for edits in [rounds.first, rounds.second, rounds.third] {
        if !edits.is_empty() {
            source = comments::edited(&source, &edits)?;
        }
    }
    Ok(Some(Upgraded {
        source,
        from,
        replaced,
    }))
}

/// Plans the root's `protocolVersions`, and gives the unknown version that `given` replaces.
fn plan_versions(
    source: &Source,
    document: &Value,
    known: &[String],
    given: Option<&str>,
    rounds: &mut Rounds,
) -> Result<Option<String>, Diagnostic> {
    let (info, scope) = (Path::from_iter(["info"]), Path::from_iter([SCOPE]));
    let (old, order) = (info.join("protocolVersion"), Order::After("info".into()));
    let choice = listed(known, "or");
    let is_known = |it: &Value| known.iter().any(|version| it.as_str() == Some(version));
    let mut replaced = None;
    match (document.at(&old), document.get(SCOPE)) {
        (None, Some(_)) => {}
        (Some(declared), Some(all)) => {
            if !all.items().contains(declared) {
                let cause = "this version is not among the root's `protocolVersions`";
                return Err(source
                    .error_at(&old, cause)
                    .help("remove the one that is wrong"));
            }
            rounds.first.push(Edit::Remove(old));
        }
        (None, None) => {
            let Some(given) = given else {
                let cause = "the description doesn't say which MCP version the server speaks";
                let help = format!("give it with `--protocol-version`: {choice}");
                return Err(source.error_at(&info, cause).help(help));
            };
            let versions = members::scope([given]);
            rounds.second.push(Edit::Insert(scope, versions, order));
        }
        (Some(declared), None) => {
            if !is_known(declared) {
                let Some(given) = given else {
                    let cause =
                        format!("MCP Description {TARGET} has no protocol version {declared}");
                    let help =
                        format!("correct it, or replace it with `--protocol-version`: {choice}");
                    return Err(source.error_at(&old, cause).help(help));
                };
                rounds.first.push(Edit::Set(old.clone(), given.into()));
                replaced = Some(declared.to_string());
            }
            rounds.second.push(Edit::Move(old, scope.clone(), order));
            rounds.third.push(Edit::Wrap(scope));
        }
    }
    Ok(replaced)
}

/// The declaration lists and maps that are empty. An empty `security` has a meaning, and stays.
fn empty_collections(document: &Value) -> impl Iterator<Item = Path> {
    let of_root = PRIMITIVES.into_iter().chain(OF_ROOT);
    let mut paths = Vec::from_iter(of_root.map(|name| Path::from_iter([name])));
    paths.extend([["info", "icons"], ["capabilities", "extensions"]].map(Path::from_iter));
    for list in PRIMITIVES {
        for (index, primitive) in document.items_of(list).iter().enumerate() {
            let present = OF_PRIMITIVE
                .into_iter()
                .filter(|it| primitive.get(it).is_some());
            paths.extend(present.map(|name| Path::from_iter([list]).join(index).join(name)));
        }
    }
    paths.into_iter().filter(|path| match document.at(path) {
        Some(Value::Array(items)) => items.is_empty(),
        // An object of capabilities is a declaration, and no collection of them.
        Some(Value::Object(members)) => members.is_empty() && path.name() != Some("capabilities"),
        _ => false,
    })
}
