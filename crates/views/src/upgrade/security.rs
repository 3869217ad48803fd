//! Names the security schemes that 0.7 writes where they are required.

use std::collections::{HashMap, HashSet};

use mcprules_model::{Edit, Object, Order, Path, Value};

use super::Rounds;

const SCHEMES: &str = "securitySchemes";

/// Moves each distinct scheme to `securitySchemes`, and leaves a requirement in the place of each.
pub(super) fn plan(document: &Value, rounds: &mut Rounds) {
    let named = document.members_of(SCHEMES);
    let taken: HashSet<&str> = named.clone().map(|(name, _)| name).collect();
    let mut names: HashMap<&Value, String> = named.map(|(name, it)| (it, name.into())).collect();
    let mut last_suffixes = HashMap::new();
    for (path, scheme, stem) in inline(document) {
        if let Some(name) = names.get(scheme) {
            rounds.first.push(Edit::Set(path, requirement(name)));
            continue;
        }
        let suffix = last_suffixes.entry(stem).or_insert(0);
        let name = loop {
            *suffix += 1;
            let name = match suffix {
                1 => stem.into(),
                _ => format!("{stem}-{suffix}"),
            };
            if !taken.contains(&*name) {
                break name;
            }
        };
        rounds.third.extend([
            Edit::Insert(path.clone(), requirement(&name), Order::Last),
            Edit::Move(path, Path::from_iter([SCHEMES, &name]), Order::Last),
        ]);
        names.insert(scheme, name);
    }
    if taken.is_empty() && !names.is_empty() {
        let has_transports = !document.items_of("transports").is_empty();
        let order = Order::After(if has_transports { "transports" } else { "info" }.into());
        let (path, empty) = (Path::from_iter([SCHEMES]), Object::default().into());
        rounds.second.push(Edit::Insert(path, empty, order));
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

/// A scheme's name, before any suffix. `None` for what is no scheme, such as a requirement.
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
