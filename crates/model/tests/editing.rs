//! Edits keep what they don't change, and give the intended data or nothing.

use mcprules_model::{Edit, Fix, Order, Path, Replacement, Source, Step, Value};

fn path(pointer: &str) -> Path {
    let step = |it: &str| it.parse().map_or_else(|_| it.into(), Step::Index);
    pointer.split('/').skip(1).map(step).collect()
}

fn json(text: &str) -> Value {
    Source::new("a.json", text).decode().unwrap().value
}

fn set(pointer: &str, value: &str) -> Edit {
    Edit::Set(path(pointer), json(value))
}

fn insert(pointer: &str, value: &str) -> Edit {
    Edit::Insert(path(pointer), json(value), Order::Last)
}

fn remove(pointer: &str) -> Edit {
    Edit::Remove(path(pointer))
}

fn move_to(from: &str, to: &str) -> Edit {
    Edit::Move(path(from), path(to), Order::Last)
}

/// Also with CRLF, and without the last line break.
#[track_caller]
fn check(before: &str, edits: &[Edit], after: &str) {
    let variants: [fn(&str) -> String; 3] = [
        str::to_owned,
        |it| it.replace('\n', "\r\n"),
        |it| it.trim_end().into(),
    ];
    for variant in variants {
        let edited = Source::new("a", variant(before)).edited(edits);
        assert_eq!(edited.map(|it| it.text), Ok(variant(after)));
    }
}

#[test]
fn a_new_value_takes_after_the_old() {
    check(
        "a: 'x' # 'why'\n",
        &[set("/a", r#""it's""#)],
        "a: 'it''s' # 'why'\n",
    );
    check("a: 0.7.0\n", &[set("/a", r#""0.9.0""#)], "a: 0.9.0\n");
    check(
        "a: x\nb:\n",
        &[set("/a", r#""no""#), set("/b", "1")],
        "a: \"no\"\nb: 1\n",
    );
    check(
        "a: 2.10\nb: [null]\n",
        &[Edit::Quote(path("/a")), Edit::Quote(path("/b/0"))],
        "a: \"2.10\"\nb: [\"null\"]\n",
    );
    check(
        "a: 1 # one\nb: 2\n",
        &[set("/a", r#"{"c": [1], "d": {}}"#)],
        "a: # one\n  c: [1]\n  d: {}\nb: 2\n",
    );
    check(
        "a: # one\n  c: 1\nb: |\n  x\nc: 1\n",
        &[set("/a", "1"), set("/b", "2")],
        "a: 1 # one\nb: 2\nc: 1\n",
    );
}

#[test]
fn a_new_entry_takes_after_its_neighbor() {
    check(
        "t:\n  '2025-11-25': yes # new\nb: 1\n",
        &[insert("/t/2026-07-28", r#""applies""#)],
        "t:\n  '2025-11-25': yes # new\n  '2026-07-28': applies\nb: 1\n",
    );
    check(
        "v: [\"a\"]\n",
        &[insert("/v/9", r#""b""#)],
        "v: [\"a\", \"b\"]\n",
    );
    check(
        "a: {from: x}\n",
        &[insert("/b", r#"{"from": "z"}"#)],
        "a: {from: x}\nb: {from: z}\n",
    );
    check(
        "l:\n- a: 1\n",
        &[
            Edit::Insert(path("/l/0/b"), json("2"), Order::First),
            insert("/l/1", r#"{"c": 3}"#),
        ],
        "l:\n- b: 2\n  a: 1\n- c: 3\n",
    );
    check(
        "# head\na: 1\nc: 3\n",
        &[Edit::Insert(
            path("/b"),
            json("2"),
            Order::After("a".into()),
        )],
        "# head\na: 1\nb: 2\nc: 3\n",
    );
    check(
        "{\n\t\"a\": 1\n}\n",
        &[insert("/b", r#"{"c": [1, 2]}"#)],
        "{\n\t\"a\": 1,\n\t\"b\": {\n\t\t\"c\": [1, 2]\n\t}\n}\n",
    );
    check(
        "{\"a\":[]}\n",
        &[insert("/a/0", "1"), insert("/b", "2")],
        "{\"a\":[1],\"b\":2}\n",
    );
    check(
        "a: [\n  1, # one\n  2 # two\n  ]\n",
        &[insert("/a/2", "3")],
        "a: [\n  1, # one\n  2, # two\n  3\n  ]\n",
    );
}

#[test]
fn a_removal_takes_its_own_lines_and_commas() {
    check(
        "a: 1\n# stays\nb: 2 # goes\nc:\n  d: 1\n",
        &[remove("/b"), remove("/c")],
        "a: 1\n# stays\n",
    );
    check("- a: 1\n  b: 2\n", &[remove("/0/a")], "- b: 2\n");
    check(
        "a:\n  b: 1\nc:\n- 1\n",
        &[remove("/a/b"), remove("/c/0")],
        "a: {}\nc: []\n",
    );
    check(
        "[1, 2, 3, 4]\n",
        &[remove("/0"), remove("/2"), remove("/3")],
        "[2]\n",
    );
    check(
        "{\n  \"a\": 1,\n  \"b\": 2\n}\n",
        &[remove("/b")],
        "{\n  \"a\": 1\n}\n",
    );
}

#[test]
fn a_value_is_wrapped_nested_and_moved_with_its_comments() {
    let wrap = [Edit::Wrap(path("/a"))];
    check("a: x, y # why\n", &wrap, "a: [\"x, y\"] # why\n");
    check(
        "a: # one\n  b: 1 # two\n  # three\n  c: 2 # four\nl:\n- 1\n",
        &wrap,
        "a: # one\n- b: 1 # two\n  # three\n  c: 2 # four\nl:\n- 1\n",
    );
    check(
        "{\n  \"a\": {\n    \"b\": 1\n  }\n}\n",
        &wrap,
        "{\n  \"a\": [\n    {\n      \"b\": 1\n    }\n  ]\n}\n",
    );
    check(
        "a:\n  b: 1\n",
        &[Edit::Nest(path("/a"), "c".into())],
        "a:\n  c:\n    b: 1\n",
    );
    check(
        "i:\n  a: 1\n  # why\n  v: x # so\n",
        &[move_to("/i/v", "/w")],
        "i:\n  a: 1\n# why\nw: x # so\n",
    );
    check(
        "s:\n# why\n- t: 1 # so\n  u: 2\nm: {}\n",
        &[move_to("/s/0", "/m/one")],
        "s: []\nm:\n  # why\n  one:\n    t: 1 # so\n    u: 2\n",
    );
}

#[test]
fn a_comment_above_goes_along_however_it_is_indented() {
    check(
        "i:\n# why\n  v: x\n  a: 1\n",
        &[move_to("/i/v", "/w")],
        "i:\n  a: 1\n# why\nw: x\n",
    );
    check(
        "i:\n# why\n  v: x\n",
        &[move_to("/i/v", "/w")],
        "i: {}\n# why\nw: x\n",
    );
}

#[test]
fn a_list_keeps_its_own_comments_when_all_its_items_go() {
    let moves = [move_to("/s/0", "/a"), move_to("/s/1", "/b")];
    check(
        "s: # all\n  - 1\n  # - 0\n\n  - 2\n  # - 3\nz: 0\n",
        &moves,
        "s: [] # all\n  # - 0\n  # - 3\nz: 0\na: 1\nb: 2\n",
    );
    check(
        "s: [ # all\n  1, # one\n  2\n  # 3\n  ]\n",
        &moves,
        "s: [ # all\n  # 3\n  ]\na: 1 # one\nb: 2\n",
    );
    check(
        "s:\n  - 1\n  # - 2\nz: 0\n",
        &[move_to("/s/0", "/a"), insert("/s/0", "9")],
        "s:\n  - 9\n  # - 2\nz: 0\na: 1\n",
    );
}

#[test]
fn aliases_are_left_as_they_are() {
    check(
        "a: &all\n  x: 1\nb: *all\n",
        &[insert("/a/z", "2")],
        "a: &all\n  x: 1\n  z: 2\nb: *all\n",
    );
}

#[test]
fn what_would_not_give_the_intended_data_is_refused() {
    let source = Source::new("a.yaml", "a: !!int 1\nb: {c: 1}\n");
    for edits in [
        vec![set("/a", r#""x""#)],
        vec![set("/nothing", "1")],
        vec![Edit::Rename(path("/a"), "b".into())],
        vec![Edit::Wrap(path("/b")), set("/b/c", "2")],
        vec![Edit::Text(Replacement::new(0..1, "z"))],
        vec![Edit::Text(Replacement::new(90..99, ""))],
    ] {
        assert!(source.edited(&edits).is_err(), "{edits:?}");
    }
}

#[test]
fn each_fix_stands_alone() {
    let source = Source::new("a.yaml", "a:\n  b: 1\n\n  c: 2\nd: !!int 1\n");
    let fixes = [remove("/a/b"), remove("/a/c"), set("/d", "[]")].map(|it| Fix::guess("", [it]));
    let fixes = Vec::from_iter(&fixes);
    let found = source.replacements(&fixes);
    assert_eq!(
        found.iter().map(Option::is_some).collect::<Vec<_>>(),
        [true, true, false]
    );
    let (fixed, count) = source.fixed(&fixes).unwrap();
    assert_eq!((&*fixed.text, count), ("a:\n  c: 2\nd: !!int 1\n", 1));
}

#[test]
fn a_file_keeps_its_encoding() {
    let utf16 = |text: &str| {
        text.encode_utf16()
            .flat_map(u16::to_le_bytes)
            .collect::<Vec<_>>()
    };
    let edited = |bytes: &[u8]| Source::new("a.yaml", bytes).edited(&[set("/a", "2")]);
    assert_eq!(
        edited(&utf16("\u{feff}a: 1 # é")).unwrap().to_bytes(),
        utf16("\u{feff}a: 2 # é")
    );
    assert_eq!(
        edited("\u{feff}a: 1".as_bytes()).unwrap().to_bytes(),
        "\u{feff}a: 2".as_bytes()
    );
    assert!(edited(b"a: 1 # \xe9 *").is_err());
}

#[cfg(unix)]
#[test]
fn saving_keeps_a_link_and_the_permissions() {
    use std::os::unix::fs::{PermissionsExt, symlink};
    let folder = tempfile::tempdir().unwrap();
    let (file, link) = (folder.path().join("file"), folder.path().join("link"));
    std::fs::write(&file, "old").unwrap();
    std::fs::set_permissions(&file, PermissionsExt::from_mode(0o640)).unwrap();
    symlink(&file, &link).unwrap();
    Source::new("a", "new").save(&link).unwrap();
    assert!(link.is_symlink());
    assert_eq!(std::fs::read_to_string(&file).unwrap(), "new");
    assert_eq!(file.metadata().unwrap().permissions().mode() & 0o777, 0o640);
    assert_eq!(folder.path().read_dir().unwrap().count(), 2);
}
