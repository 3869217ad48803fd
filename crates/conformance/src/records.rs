//! Rule records together with where they are written.

use mcprules_model::{Path, Rule, Spec, Step};
use pulldown_cmark::{Event, Parser, Tag};

/// A rule, with its file and its index there.
#[derive(Clone, Copy, Debug)]
pub(crate) struct Record<'a> {
    pub rule: &'a Rule,
    pub file: &'a str,
    pub index: usize,
}

impl<'a> Record<'a> {
    /// A spec's records, sorted by ID. Unlike [`Spec::rule_file`], this tells apart two with one ID.
    pub fn all(spec: &'a Spec) -> Vec<Self> {
        let mut places = Vec::new();
        for (file, ids) in &spec.rule_files {
            places.extend(ids.iter().enumerate().map(|(index, id)| (id, file, index)));
        }
        // This is the order of the spec's rules.
        places.sort();
        let pairs = spec.rules.iter().zip(places);
        (pairs.map(|(rule, (_, file, index))| Self { rule, file, index })).collect()
    }

    /// The path in the file of a field such as `sources/0/tier`.
    pub fn path(&self, field: &str) -> Path {
        let step = |name: &str| name.parse().map_or_else(|_| name.into(), Step::Index);
        let record = Path::from_iter(["rules"]).join(self.index);
        (record.0.into_iter().chain(field.split('/').map(step))).collect()
    }

    /// Each `specification` location, with its field.
    pub fn requirements(self) -> impl Iterator<Item = (String, &'a str)> {
        let groups = self.rule.specification.iter();
        locations("specification", groups.map(|it| &it.locations))
    }

    /// The target of each link and image in the description.
    pub fn links(self) -> impl Iterator<Item = String> {
        Parser::new(&self.rule.description).filter_map(|event| match event {
            Event::Start(Tag::Link { dest_url, .. } | Tag::Image { dest_url, .. }) => {
                Some(dest_url.to_string())
            }
            _ => None,
        })
    }

    /// Each `sources` location, with its field.
    pub fn sources(self) -> impl Iterator<Item = (String, &'a str)> {
        locations("sources", self.rule.sources.iter().map(|s| &s.locations))
    }
}

/// The records of the rules that aren't retired.
pub(crate) fn active<'a>(records: &[Record<'a>]) -> impl Iterator<Item = Record<'a>> {
    records.iter().copied().filter(|it| it.rule.is_active())
}

fn locations<'a>(
    field: &'static str,
    groups: impl Iterator<Item = &'a Vec<String>>,
) -> impl Iterator<Item = (String, &'a str)> {
    groups.enumerate().flat_map(move |(group, locations)| {
        let numbered = locations.iter().enumerate();
        numbered.map(move |(at, location)| (format!("{field}/{group}/locations/{at}"), &**location))
    })
}

/// The file, first line and last line that a location names.
pub(crate) fn line_range(location: &str) -> Option<(&str, usize, usize)> {
    let (file, lines) = location.split_once("#L")?;
    let (from, to) = lines.split_once("-L").unwrap_or((lines, lines));
    // Other fragments, such as `#Limits`, start with an L too.
    let number = |digits: &str| {
        let is_number = !digits.is_empty() && digits.bytes().all(|byte| byte.is_ascii_digit());
        is_number.then(|| digits.parse().unwrap_or(usize::MAX))
    };
    Some((file, number(from)?, number(to)?))
}
