//! Fingerprints, by which code scanning knows a result again after its file was edited.

use std::collections::{BTreeMap, BTreeSet, HashMap, VecDeque};

// GitHub's upload action works out each line's hash too, and warns when ours differs. So these
// numbers, and what is hashed, are GitHub's.
const BASE: u64 = 37;
const WINDOW: usize = 100;
const END_OF_FILE: u16 = u16::MAX;

/// A rolling hash, one unit longer.
fn extend(hash: u64, unit: u16) -> u64 {
    hash.wrapping_mul(BASE).wrapping_add(unit.into())
}

/// A hash of a text that is the same on every machine.
pub(super) fn of_text(text: &str) -> String {
    format!("{:x}", text.encode_utf16().fold(0, extend))
}

/// The `primaryLocationLineHash` of some lines: the hash of each, and which line with that hash it is.
pub(super) fn of_lines(text: &str, lines: impl Iterator<Item = usize>) -> BTreeMap<usize, String> {
    let wanted = BTreeSet::from_iter(lines);
    let last = wanted.last().copied().unwrap_or_default();
    let hashes: Vec<u64> = line_hashes(text).take(last).collect();
    let of_wanted = wanted.iter().filter_map(|line| hashes.get(line - 1));
    let mut counts: HashMap<u64, usize> = of_wanted.map(|&hash| (hash, 0)).collect();
    let mut fingerprints = BTreeMap::new();
    for (line, hash) in (1..).zip(hashes) {
        if let Some(count) = counts.get_mut(&hash) {
            *count += 1;
            if wanted.contains(&line) {
                fingerprints.insert(line, format!("{hash:x}:{count}"));
            }
        }
    }
    fingerprints
}

/// For each line, the hash of the [`WINDOW`] UTF-16 units from its start, spaces and tabs aside.
fn line_hashes(text: &str) -> impl Iterator<Item = u64> {
    let characters = text.char_indices().filter_map(|(at, it)| match it {
        ' ' | '\t' => None,
        '\r' => (!text[at..].starts_with("\r\n")).then_some('\n'),
        _ => Some(it),
    });
    let units = characters.flat_map(|it| {
        let mut units = [0; 2];
        let count = it.encode_utf16(&mut units).len();
        units.into_iter().take(count)
    });
    // Where each open window ends, with the hash of all that comes before it.
    let mut open = VecDeque::from([(WINDOW, 0_u64)]);
    let (mut hash, shift) = (0, BASE.wrapping_pow(WINDOW as u32));
    let units = units.chain([END_OF_FILE]).chain([0; WINDOW]);
    units.zip(1..).filter_map(move |(unit, count)| {
        hash = extend(hash, unit);
        if unit == u16::from(b'\n') {
            open.push_back((count + WINDOW, hash));
        }
        let (_, before) = open.pop_front_if(|(end, _)| *end == count)?;
        // What came before the window has been multiplied once for each of its units.
        Some(hash.wrapping_sub(before.wrapping_mul(shift)))
    })
}
