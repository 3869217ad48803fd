//! Names the security schemes that 0.7 writes where they are required.

use std::collections::{HashMap, HashSet};

use mcprules_model::{Edit, Object, Order, Path, Value};

const SCHEMES: &str = "securitySchemes";

/// The edits that leave a requirement in the place of each scheme.
#[derive(Default)]
pub(super) struct Schemes {
    /// Those of the schemes that equal an earlier one.
    pub repeats: Vec<Edit>,
    /// The one that adds `securitySchemes`, if it is needed.
    pub container: Option<Edit>,
    /// Those that take the other schemes there.
    pub moves: Vec<Edit>,
}

impl Schemes {
    pub fn of(document: &Value) -> Self {
        let named = document.members_of(SCHEMES);
        let mut names =
            HashMap::<_, String>::from_iter(named.clone().map(|(name, it)| (it, name.into())));
        let taken = HashSet::<&str>::from_iter(named.map(|(name, _)| name));
        let (mut edits, mut counts) = (Self::default(), HashMap::new());
        for (path, scheme, stem) in inline(document) {
            if let Some(name) = names.get(scheme) {
                edits.repeats.push(Edit::Set(path, requirement(name)));
                continue;
            }
            let count = counts.entry(stem).or_insert(0);
            let name = loop {
                *count += 1;
                let name = if *count == 1 {
                    stem.into()
                } else {
                    format!("{stem}-{count}")
                };
                if !taken.contains(&*name) {
                    break name;
                }
            };
            let place = Path::from_iter([SCHEMES, &name]);
            edits
                .moves
                .push(Edit::Insert(path.clone(), requirement(&name), Order::Last));
            edits.moves.push(Edit::Move(path, place, Order::Last));
            names.insert(scheme, name);
        }
        if taken.is_empty() && !edits.moves.is_empty() {
            let has_transports = !document.items_of("transports").is_empty();
            let order = Order::After(if has_transports { "transports" } else { "info" }.into());
            let (path, empty) = (Path::from_iter([SCHEMES]), Object::default().into());
            edits.container = Some(Edit::Insert(path, empty, order));
        }
        edits
    }
}

/// The schemes of the root and then of the transports, each with what it should be called.
fn inline(document: &Value) -> impl Iterator<Item = (Path, &Value, &'static str)> {
    let transports = document.items_of("transports").iter().enumerate();
    let transports = transports.map(|(at, it)| (Path::from_iter(["transports"]).join(at), it));
    let owners = [(Path::default(), document)].into_iter().chain(transports);
    owners.flat_map(|(path, owner)| {
        let schemes = owner.items_of("security").iter().enumerate();
        schemes.filter_map(move |(at, it)| Some((path.join("security").join(at), it, stem(it)?)))
    })
}

/// `None` for what is no scheme, such as a requirement.
fn stem(scheme: &Value) -> Option<&'static str> {
    let is = |name: &str| {
        scheme
            .text("scheme")
            .is_some_and(|it| it.eq_ignore_ascii_case(name))
    };
    Some(match scheme.text("type")? {
        "http" if is("bearer") => "bearer",
        "http" if is("basic") => "basic",
        "http" => "http",
        "apiKey" => "api-key",
        "oauth2" => "oauth",
        "openIdConnect" => "openid-connect",
        _ => "scheme",
    })
}

/// 0.7 lists the scopes that a scheme offers, and requires none of them.
fn requirement(name: &str) -> Value {
    Object::from_iter([(name, Value::from_iter([]))]).into()
}
