//! Any edit of any document, in any layout, gives the intended data and keeps the rest.

use mcprules_model::{Edit, Fix, Object, Order, Path, Source, Step, Value};
use proptest::prelude::*;
use proptest::sample::{Index, select};
use proptest::test_runner::RngSeed;

const TEXTS: &[&str] = &[
    "",
    "a",
    "é 😀",
    "x, y",
    "a: b",
    "it's",
    "2.10",
    "no",
    "-",
    "one\ntwo\n",
];

fn values() -> impl Strategy<Value = Value> {
    let leaf = prop_oneof![
        Just(Value::Null),
        Just(Value::Bool(true)),
        select(TEXTS).prop_map(Value::from)
    ];
    leaf.prop_recursive(3, 24, 4, |inner| {
        let names = select(&["a", "b", "c", "d e", "404"][..]);
        prop_oneof![
            prop::collection::vec(inner.clone(), 0..4).prop_map(Value::from_iter),
            prop::collection::vec((names, inner), 0..4).prop_map(|it| Object::from_iter(it).into()),
        ]
    })
}

/// Writes YAML, and takes each choice of layout from a list.
struct Layout {
    choices: std::iter::Cycle<std::vec::IntoIter<bool>>,
    comments: usize,
}

impl Layout {
    fn toss(&mut self) -> bool {
        self.choices.next().unwrap_or_default()
    }

    fn comment(&mut self) -> String {
        self.comments += 1;
        match self.toss() && self.toss() {
            true => format!(" # '{}.", self.comments),
            false => String::new(),
        }
    }

    fn scalar(&mut self, text: &str, in_flow: bool) -> String {
        match text {
            "a" | "b" | "c" | "d e" | "no" | "é 😀" | "it's" if self.toss() => text.into(),
            "x, y" if !in_flow => text.into(),
            _ if self.toss() && !text.contains('\n') => format!("'{}'", text.replace('\'', "''")),
            _ => Value::from(text).to_string(),
        }
    }

    fn flow(&mut self, value: &Value, indent: &str) -> String {
        let mut entries: Vec<String> = value
            .items()
            .iter()
            .map(|it| self.flow(it, indent))
            .collect();
        for (name, member) in value.members() {
            entries.push(format!(
                "{}: {}",
                self.scalar(name, true),
                self.flow(member, indent)
            ));
        }
        let inside = match !entries.is_empty() && self.toss() {
            true => {
                let (count, ends_in_comma) = (entries.len(), self.toss());
                let line = |(entry, number)| {
                    let comma = if number < count || ends_in_comma {
                        ","
                    } else {
                        ""
                    };
                    format!("\n{indent}   {entry}{comma}{}", self.comment())
                };
                String::from_iter(entries.into_iter().zip(1..).map(line)) + "\n " + indent
            }
            false => entries.join(", "),
        };
        match value {
            Value::Array(_) => format!("[{inside}]"),
            Value::Object(_) => format!("{{{inside}}}"),
            Value::String(text) => self.scalar(text, true),
            _ => value.to_string(),
        }
    }

    /// What follows a colon or a dash that stands at an indentation.
    fn value(&mut self, value: &Value, indent: &str, is_member: bool) -> String {
        let deeper = format!("{indent}  ");
        match value.as_str() {
            Some("") if self.toss() => self.comment(),
            Some("one\ntwo\n") if self.toss() => format!(" |-\n{deeper}one\n{deeper}two"),
            Some(text) => format!(" {}{}", self.scalar(text, false), self.comment()),
            None if value.children().next().is_none() || (self.toss() && self.toss()) => {
                format!(" {}{}", self.flow(value, indent), self.comment())
            }
            None if !is_member && self.toss() => format!(" {}", self.block(value, &deeper)),
            None => {
                let is_flush = is_member && value.as_array().is_some() && self.toss();
                let indent = if is_flush { indent } else { &deeper };
                format!("{}\n{indent}{}", self.comment(), self.block(value, indent))
            }
        }
    }

    fn block(&mut self, value: &Value, indent: &str) -> String {
        let members = value.members().map(|(name, member)| (Some(name), member));
        let mut text = String::new();
        for (name, value) in members.chain(value.items().iter().map(|item| (None, item))) {
            if !text.is_empty() {
                let above = self.comment();
                text += if self.toss() && self.toss() {
                    "\n\n"
                } else {
                    "\n"
                };
                if !above.is_empty() {
                    let margin = if self.toss() { indent } else { "" };
                    text += &format!("{margin}{}\n", above.trim());
                }
                text += indent;
            }
            text += &name.map_or("-".into(), |name| self.scalar(name, false) + ":");
            text += &self.value(value, indent, name.is_some());
        }
        text
    }
}

fn sources() -> impl Strategy<Value = Source> {
    let choices = prop::collection::vec(any::<bool>(), 97);
    ([values(), values()], choices, 0..5, any::<[bool; 2]>()).prop_map(
        |([a, b], choices, kind, [crlf, ends])| {
            let root: Value = Object::from_iter([("a", a), ("b", b)]).into();
            let choices = choices.into_iter().cycle();
            let text = match kind {
                0 => root.to_string(),
                1 => format!("{root:#}"),
                _ => Layout {
                    choices,
                    comments: 0,
                }
                .block(&root, ""),
            };
            let text = text + if ends { "\n" } else { "" };
            Source::new(
                "any",
                if crlf {
                    text.replace('\n', "\r\n")
                } else {
                    text
                },
            )
        },
    )
}

fn paths(value: &Value, here: Path) -> Vec<Path> {
    let members = value
        .members()
        .map(|(name, member)| (here.join(name), member));
    let items = (value.items().iter().enumerate()).map(|(index, item)| (here.join(index), item));
    let below = members
        .chain(items)
        .flat_map(|(path, child)| paths(child, path));
    [here.clone()].into_iter().chain(below).collect()
}

/// Changes the members or the items of the container that has a path.
fn change(tree: &mut Value, path: &Path, new: Option<Value>) {
    let parent = tree.at_mut(&path.parent().unwrap()).unwrap();
    match (path.last().unwrap(), new) {
        (Step::Name(name), Some(new)) => parent.as_object_mut().unwrap().insert(name, new),
        (Step::Name(name), None) => drop(parent.as_object_mut().unwrap().remove(name)),
        (&Step::Index(index), new) => {
            let mut items = parent.items().to_vec();
            items.splice(index..index + usize::from(new.is_none()), new);
            *parent = items.into_iter().collect();
        }
    }
}

fn comments(text: &str) -> Vec<&str> {
    let mut all = Vec::from_iter(
        text.split('#')
            .skip(1)
            .filter_map(|it| it.split('.').next()),
    );
    all.sort_unstable();
    all
}

/// Members with a fault of YAML's syntax, and some that only look so. `K` stands for the key.
const MEMBERS: &[&str] = &[
    "K: Mind the gap: it is wide",
    "K: Mind the gap: it is\n\n  wide é",
    "K: `book` first # why",
    "K: \"^\\d+$\"",
    "K: \"C:\\quay\n  \\new\"",
    "K: [\n  {404: a},\n{405: b}\n]",
    "K:\n- {404: a}\n- - 404: b\n    a: `b`\n-\n  c: @d",
    "K:\n  - a: 1\n    b:\n        c: %d\n  - e: `f`",
    "K: |\n  a: Mind the gap: it is wide\n  - 404: `b`",
    "K: 'a\n  b: `c` d: e\n  f'",
    "K:\n  b: 1\n  c:2\n  d: 3",
    "K: 1\n# a: `b`",
    "K:\n- [a]\n- \"C:\\quay\"\n-\n- |\n  - `b`\n- - a\n    - b\n  - @c",
];

/// Many such members at several depths, and maybe a fault that has no fix among them.
fn faulty_texts() -> impl Strategy<Value = String> {
    let members = prop::collection::vec((select(MEMBERS), 0..3_usize), 1..90);
    let unfixable = select(&["", "", "K:\n    a: |\n      b\n  c: `d`", "K: 'a", "K: [a"][..]);
    (
        members,
        unfixable,
        any::<Index>(),
        select(&["\n", "\r\n"][..]),
    )
        .prop_map(|(mut members, unfixable, at, newline)| {
            members.insert(at.index(members.len() + 1), (unfixable, 0));
            let mut text = String::new();
            for (number, (member, depth)) in members.into_iter().enumerate() {
                let opening = ["", "K:\n  ", "K:\n- K:\n    "][depth];
                let member = member.replace('\n', &format!("\n{}", "  ".repeat(depth)));
                text += &format!("{opening}{member}\n").replace('K', &format!("k{number}"));
            }
            text.replace('\n', newline)
        })
}

proptest! {
    #![proptest_config(ProptestConfig { cases: 32, rng_seed: RngSeed::Fixed(1), failure_persistence: None, ..ProptestConfig::default() })]

    #[test]
    fn one_pass_mends_yaml_as_one_fix_after_another_does(text in faulty_texts(), takes_guesses: bool) {
        let source = Source::new("a.yaml", text);
        let is_wanted = |fix: &Fix| fix.is_safe || takes_guesses;
        let (mut expected, mut count) = (source.clone(), 0);
        while let Err(error) = expected.decode()
            && let Some(fix) = error.fix.filter(|fix| is_wanted(fix))
            && let Some((fixed, _)) = expected.fixed(&[&fix])
        {
            (expected, count) = (fixed, count + 1);
        }
        let (fixed, made) = source.with_yaml_fixed(is_wanted).unwrap_or((source, 0));
        prop_assert_eq!((fixed.text, made), (expected.text, count));
    }
}

proptest! {
    #![proptest_config(ProptestConfig { cases: 4000, rng_seed: RngSeed::Fixed(1), failure_persistence: None, ..ProptestConfig::default() })]

    #[test]
    fn an_edit_changes_its_value_alone(source in sources(), new in values(), kind in 0..7, picks: [Index; 3]) {
        let mut tree = source.decode().unwrap().value;
        let all = paths(&tree, Path::default());
        let path = picks[0].get(&all[1..]).clone();
        let old = tree.at(&path).unwrap().clone();
        let is_container = |it: &&Path| !it.starts_with(&path) && matches!(tree.at(it), Some(Value::Array(_) | Value::Object(_)));
        let container = *picks[1].get(&Vec::from_iter(all.iter().filter(is_container)));
        let slot = match tree.at(container).unwrap() {
            Value::Array(items) => container.join(picks[2].index(items.len() + 1)),
            _ => container.join("new"),
        };
        let order = picks[2].get(&[Order::First, Order::Last, Order::After("a".into())]).clone();
        let edit = match kind {
            0 => {
                *tree.at_mut(&path).unwrap() = new.clone();
                Edit::Set(path.clone(), new)
            }
            1 => {
                change(&mut tree, &path, None);
                Edit::Remove(path.clone())
            }
            2 => {
                change(&mut tree, &slot, Some(new.clone()));
                Edit::Insert(slot.clone(), new, order)
            }
            3 if path.name().is_some() => {
                change(&mut tree, &path, None);
                change(&mut tree, &path.parent().unwrap().join("new"), Some(old));
                Edit::Rename(path.clone(), "new".into())
            }
            3 | 4 => {
                *tree.at_mut(&path).unwrap() = Value::from_iter([old]);
                Edit::Wrap(path.clone())
            }
            5 => {
                *tree.at_mut(&path).unwrap() = Object::from_iter([("new", old)]).into();
                Edit::Nest(path.clone(), "new".into())
            }
            _ => {
                let edit = Edit::Move(path.clone(), slot.clone(), order);
                tree = tree.edited([&edit]).unwrap();
                edit
            }
        };
        let edited = match source.edited(std::slice::from_ref(&edit)) {
            // Only a move into brackets can be refused, for the sake of a comment.
            Err(error) if kind == 6 && error.message.contains("comment") && source.text.contains('#') => return Ok(()),
            edited => edited.map_err(|error| TestCaseError::fail(format!("{error}: {edit:?}\n{}", source.text)))?,
        };
        let (before, after) = (&source.text, &edited.text);
        let shown = format!("{edit:?}\n{before}\n---\n{after}");
        prop_assert_eq!(edited.decode().unwrap().value, tree, "{}", shown);
        prop_assert!(kind < 2 || comments(before) == comments(after), "{}", shown);
        prop_assert!(!before.contains('\r') || !after.replace("\r\n", "").contains(['\r', '\n']), "{}", shown);
        prop_assert_eq!(before.ends_with('\n'), after.ends_with('\n'), "{}", shown);

        // The text before the container's first line, and after its comments, is as it was.
        let outer = if kind == 2 { container.clone() } else { path.parent().unwrap() };
        let span = source.locate([&outer])[0].whole();
        let start = before[..span.start].rfind([':', '-', '[', '{']).unwrap_or(0);
        let rest = before[span.end..].split_inclusive('\n').skip(1);
        let rest = String::from_iter(rest.skip_while(|line| line.trim().is_empty() || line.trim().starts_with('#')));
        prop_assert!(kind == 6 || (after.starts_with(&before[..start]) && after.ends_with(&rest)), "{}", shown);
    }

    #[test]
    fn many_entries_come_and_go_at_once(source in sources(), tosses in prop::collection::vec(0..4, 40)) {
        let tree = source.decode().unwrap().value;
        let (mut edits, mut removed) = (Vec::new(), Vec::<Path>::new());
        for (path, toss) in paths(&tree, Path::default()).into_iter().skip(1).zip(tosses) {
            if removed.iter().any(|it| path.starts_with(it)) {
                continue;
            }
            if toss % 2 == 0 {
                edits.push(Edit::Remove(path.clone()));
                removed.push(path.clone());
            }
            if toss < 2 {
                let name = path.name().map(|name| (format!("{name}2"), Order::After(name.into())));
                let (slot, order) = name.map_or((path.clone(), Order::Last), |(name, order)| (path.parent().unwrap().join(&*name), order));
                edits.push(Edit::Insert(slot, "new".into(), order));
            }
        }
        let edited = source.edited(&edits).map(|it| it.decode().unwrap().value);
        prop_assert_eq!(edited.ok(), tree.edited(&edits), "{:?}\n{}", edits, source.text);
    }

    #[test]
    fn every_fault_of_syntax_has_a_place_and_help(source in sources(), at: Index, cut in 0_usize..3, mark in select(&["", "\t", "\"", "'", ": ", "[", "}", "\\", " ", "\n", "é", "- ", "@"][..])) {
        let mut text = source.text;
        let start = text.floor_char_boundary(at.index(text.len()));
        text.replace_range(start..text.ceil_char_boundary(start + cut), mark);
        let broken = Source::new("any", &text);
        if let Err(error) = broken.decode() {
            prop_assert!(error.help.is_some() && text.get(error.span.clone()).is_some(), "{error:?}\n{text}");
            if let Some((fixed, _)) = error.fix.and_then(|fix| broken.fixed(&[&fix])) {
                prop_assert_ne!(fixed.text, text);
            }
        }
    }
}
