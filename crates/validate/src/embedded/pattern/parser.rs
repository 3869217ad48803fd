//! The grammar of ECMA-262, section 22.2.1, and without the `u` flag that of its annex B.1.2.

use std::collections::HashMap;
use std::ops::Range;

use icu_properties::CodePointSetData;
use icu_properties::props::{IdContinue, IdStart};

use super::Unreadable::{self, Syntax, TooDeep};
use super::class::{Class, Member, Set};
use super::syntax::{Group, Lookaround, Node, Pattern, Reference, Repeat, units};

/// How deeply groups may nest, so that reading and matching them fits the stack.
const DEEPEST_GROUP: usize = 100;

type Parsed<T> = Result<T, Unreadable>;

/// The flags that a group such as `(?i:…)` can set.
#[derive(Clone, Copy, Default)]
struct Flags {
    ignore_case: bool,
    multiline: bool,
    dot_all: bool,
}

/// What an escape or a member of a class stands for.
#[derive(Clone, Copy)]
enum Atom {
    Unit(u32),
    Set(Set),
    AllBut(Set),
}

impl Atom {
    fn member(self) -> Member {
        let (set, negated) = match self {
            Self::Unit(unit) => (Set::Range(unit, unit), false),
            Self::Set(set) => (set, false),
            Self::AllBut(set) => (set, true),
        };
        Member { set, negated }
    }
}

#[derive(Default)]
struct Parser {
    units: Vec<u32>,
    at: usize,
    /// Where the part that is being read starts. After an error, that is the part to blame.
    part_start: usize,
    /// Where that part ends, if not at `at`.
    part_end: Option<usize>,
    is_unicode: bool,
    flags: Flags,
    /// The groups in the whole pattern, and whether any has a name: escapes depend on both.
    all_groups: usize,
    has_names: bool,
    /// The name of each capturing group so far.
    names: Vec<Option<String>>,
    /// The last group with each name.
    last_named: HashMap<String, usize>,
    /// For each open disjunction, the groups in its finished alternatives, whose names are free again.
    rivals: Vec<Range<usize>>,
    /// The back-references, each with the last place where it is written.
    references: HashMap<Reference, Range<usize>>,
}

/// A pattern in three: what comes before the first part that can't be read, that part, and the rest.
pub(super) fn unreadable_part(source: &str, is_unicode: bool) -> Option<[String; 3]> {
    let mut parser = Parser::new(source, is_unicode);
    parser.pattern().err().filter(|&error| error == Syntax)?;
    let (start, end) = (parser.part_start, parser.part_end.unwrap_or(parser.at));
    let end = end.max(start + 1).min(parser.units.len());
    let text = |range: Range<usize>| {
        let characters = parser.units.get(range).unwrap_or_default().iter();
        characters
            .map(|&unit| char::from_u32(unit).unwrap_or(char::REPLACEMENT_CHARACTER))
            .collect()
    };
    Some([0..start, start..end, end..parser.units.len()].map(text))
}

pub(super) fn parse(source: &str, is_unicode: bool) -> Parsed<Pattern> {
    let mut parser = Parser::new(source, is_unicode);
    let root = parser.pattern()?;
    let is_read = |to| parser.references.contains_key(&to);
    let groups = (parser.names.into_iter().enumerate()).map(|(index, name)| Group {
        is_read: is_read(Reference::Index(index))
            || name.clone().map(Reference::Name).is_some_and(is_read),
        name,
    });
    Ok(Pattern {
        is_unicode,
        root,
        groups: groups.collect(),
    })
}

impl Parser {
    fn new(source: &str, is_unicode: bool) -> Self {
        Self {
            units: units(source, is_unicode),
            is_unicode,
            ..Self::default()
        }
    }

    fn pattern(&mut self) -> Parsed<Node> {
        self.count_groups();
        let root = self.disjunction()?;
        if self.peek().is_some() {
            return self.fail(self.at..self.at + 1);
        }
        let dangling = self.references.iter().filter_map(|(to, part)| match to {
            Reference::Name(name) if !self.last_named.contains_key(name) => Some(part.clone()),
            _ => None,
        });
        match dangling.min_by_key(|part| part.start) {
            Some(part) => self.fail(part),
            None => Ok(root),
        }
    }

    /// Fails at a part other than the one being read.
    fn fail<T>(&mut self, part: Range<usize>) -> Parsed<T> {
        self.part_start = part.start;
        self.part_end = Some(part.end);
        Err(Syntax)
    }

    fn peek(&self) -> Option<char> {
        let unit = *self.units.get(self.at)?;
        Some(char::from_u32(unit).unwrap_or(char::REPLACEMENT_CHARACTER))
    }

    fn next(&mut self) -> Parsed<char> {
        let next = self.peek().ok_or(Syntax)?;
        self.at += 1;
        Ok(next)
    }

    /// The unit that was just read. Unlike a `char`, it can be half of a surrogate pair.
    fn last_unit(&self) -> u32 {
        self.units[self.at - 1]
    }

    fn sees(&self, ascii: &str) -> bool {
        let ahead = self.units[self.at..].iter().take(ascii.len());
        ahead.copied().eq(ascii.bytes().map(u32::from))
    }

    fn eat(&mut self, ascii: &str) -> bool {
        let found = self.sees(ascii);
        if found {
            self.at += ascii.len();
        }
        found
    }

    /// Reads something, or else stays in place.
    fn attempt<T>(&mut self, read: impl FnOnce(&mut Self) -> Option<T>) -> Option<T> {
        let start = self.at;
        let found = read(self);
        if found.is_none() {
            self.at = start;
        }
        found
    }

    /// A number of `fewest` to `most` digits.
    fn number(&mut self, radix: u32, fewest: usize, most: usize) -> Option<u32> {
        self.attempt(|this| {
            let (start, mut number) = (this.at, 0_u32);
            while this.at - start < most
                && let Some(digit) = this.peek().and_then(|next| next.to_digit(radix))
            {
                number = number.saturating_mul(radix).saturating_add(digit);
                this.at += 1;
            }
            (this.at - start >= fewest).then_some(number)
        })
    }

    fn decimal(&mut self) -> Option<usize> {
        Some(self.number(10, 1, usize::MAX)? as usize)
    }

    /// Fails under the `u` flag, for what only annex B allows.
    fn legacy<T>(&self, read: T) -> Parsed<T> {
        if self.is_unicode {
            Err(Syntax)
        } else {
            Ok(read)
        }
    }

    fn count_groups(&mut self) {
        let mut in_class = false;
        while let Ok(next) = self.next() {
            match next {
                '\\' if self.peek().is_some() => self.at += 1,
                '[' | ']' => in_class = next == '[',
                '(' if !in_class => {
                    let is_named = self.sees("?<") && !self.sees("?<=") && !self.sees("?<!");
                    self.all_groups += usize::from(is_named || !self.sees("?"));
                    self.has_names |= is_named;
                }
                _ => {}
            }
        }
        self.at = 0;
    }

    fn disjunction(&mut self) -> Parsed<Node> {
        if self.rivals.len() > DEEPEST_GROUP {
            return Err(TooDeep);
        }
        let (first, mut alternatives) = (self.names.len(), Vec::new());
        while alternatives.is_empty() || self.eat("|") {
            self.rivals.push(first..self.names.len());
            let mut terms = Vec::new();
            while !matches!(self.peek(), None | Some('|' | ')')) {
                terms.push(self.term()?);
            }
            self.rivals.pop();
            alternatives.push(Node::Sequence(terms));
        }
        Ok(match <[Node; 1]>::try_from(alternatives) {
            Ok([only]) => only,
            Err(several) => Node::Alternatives(several),
        })
    }

    fn term(&mut self) -> Parsed<Node> {
        let (first_group, multiline) = (self.names.len(), self.flags.multiline);
        self.part_start = self.at;
        if self.eat("^") {
            return Ok(Node::Start { multiline });
        } else if self.eat("$") {
            return Ok(Node::End { multiline });
        } else if self.eat("\\b") || self.eat("\\B") {
            let negated = self.last_unit() == u32::from('B');
            let word = self.word();
            return Ok(Node::Boundary { word, negated });
        }
        let behind = self.eat("(?<=") || self.eat("(?<!");
        let body = if behind || self.eat("(?=") || self.eat("(?!") {
            let negated = self.last_unit() == u32::from('!');
            let body = self.group_body()?;
            let look = Node::Lookaround(Box::new(Lookaround {
                body,
                behind,
                negated,
            }));
            // Only a look-ahead without the `u` flag can be repeated.
            if behind || self.is_unicode {
                return Ok(look);
            }
            look
        } else {
            self.atom()?
        };
        self.part_start = self.at;
        let Some((min, max)) = self.quantifier() else {
            return Ok(body);
        };
        let (greedy, groups) = (!self.eat("?"), first_group..self.names.len());
        if min > max {
            return Err(Syntax);
        }
        Ok(Node::Repeat(Box::new(Repeat {
            body,
            min,
            max,
            greedy,
            groups,
        })))
    }

    fn quantifier(&mut self) -> Option<(usize, usize)> {
        self.attempt(|this| match this.next().ok()? {
            '*' => Some((0, usize::MAX)),
            '+' => Some((1, usize::MAX)),
            '?' => Some((0, 1)),
            '{' => {
                let min = this.decimal()?;
                let max = this.eat(",").then(|| this.decimal().unwrap_or(usize::MAX));
                this.eat("}").then_some((min, max.unwrap_or(min)))
            }
            _ => None,
        })
    }

    fn atom(&mut self) -> Parsed<Node> {
        if self.quantifier().is_some() {
            return Err(Syntax);
        }
        let atom = match self.next()? {
            '(' => return self.group(),
            '[' => return self.bracketed(),
            '.' if self.flags.dot_all => Atom::Set(Set::ANY),
            '.' => Atom::AllBut(Set::LineEnd),
            '\\' => match self.reference()? {
                Some(to) => {
                    self.references.insert(to.clone(), self.part_start..self.at);
                    let ignore_case = self.flags.ignore_case;
                    return Ok(Node::BackReference { to, ignore_case });
                }
                None => self.escape(false)?,
            },
            bracket @ ('{' | '}' | ']') => self.legacy(Atom::Unit(bracket.into()))?,
            _ => Atom::Unit(self.last_unit()),
        };
        Ok(match atom {
            Atom::Unit(unit) if !self.flags.ignore_case => Node::Unit(unit),
            _ => Node::Class(self.class(vec![atom.member()], false)),
        })
    }

    fn group_body(&mut self) -> Parsed<Node> {
        let start = self.part_start;
        let body = self.disjunction()?;
        match self.eat(")") {
            true => Ok(body),
            false => self.fail(start..start + 1),
        }
    }

    fn group(&mut self) -> Parsed<Node> {
        let index = self.names.len();
        let name = if self.eat("?<") {
            let name = self.name().ok_or(Syntax)?;
            // Two groups can share a name only if no match takes part in both.
            let last = self.last_named.insert(name.clone(), index);
            if last.is_some_and(|last| !self.rivals.iter().any(|groups| groups.contains(&last))) {
                return Err(Syntax);
            }
            Some(name)
        } else if self.eat("?") {
            let outer = self.flags;
            self.modifiers()?;
            let body = self.group_body();
            self.flags = outer;
            return body;
        } else {
            None
        };
        self.names.push(name);
        Ok(Node::Group(index, self.group_body()?.into()))
    }

    /// What stands between `(?` and `:`.
    fn modifiers(&mut self) -> Parsed<()> {
        let mut seen = String::new();
        loop {
            let (next, is_on) = (self.next()?, !seen.contains('-'));
            match next {
                _ if seen.contains(next) => return Err(Syntax),
                'i' => self.flags.ignore_case = is_on,
                'm' => self.flags.multiline = is_on,
                's' => self.flags.dot_all = is_on,
                '-' => {}
                ':' if seen != "-" => return Ok(()),
                _ => return Err(Syntax),
            }
            seen.push(next);
        }
    }

    /// A group's name, up to its `>`.
    fn name(&mut self) -> Option<String> {
        let mut utf16 = Vec::new();
        while !self.eat(">") {
            let unit = if self.eat("\\u") {
                self.code_point()?
            } else {
                self.next().ok()?;
                self.last_unit()
            };
            match char::from_u32(unit) {
                Some(letter) => utf16.extend_from_slice(letter.encode_utf16(&mut [0; 2])),
                None => utf16.push(unit as u16),
            }
        }
        let name = String::from_utf16(&utf16).ok()?;
        let starts = |c| "$_".contains(c) || CodePointSetData::new::<IdStart>().contains(c);
        let continues = |c| c == '$' || CodePointSetData::new::<IdContinue>().contains(c);
        (name.starts_with(starts) && name.chars().all(continues)).then_some(name)
    }

    /// The back-reference after a backslash, if it is one.
    fn reference(&mut self) -> Parsed<Option<Reference>> {
        if self.has_names && self.eat("k<") {
            return Ok(Some(Reference::Name(self.name().ok_or(Syntax)?)));
        }
        if self.sees("0") {
            return Ok(None);
        }
        Ok(self.attempt(|this| {
            let number = this.decimal()?;
            (number <= this.all_groups).then(|| Reference::Index(number - 1))
        }))
    }

    /// What follows `\u` under the `u` flag.
    fn code_point(&mut self) -> Option<u32> {
        if self.eat("{") {
            let point = self.number(16, 1, usize::MAX)?;
            return (point <= char::MAX.into() && self.eat("}")).then_some(point);
        }
        let first = self.number(16, 4, 4)?;
        let pair = self.attempt(|this| {
            if !this.eat("\\u") {
                return None;
            }
            let second = this.number(16, 4, 4)?;
            let joined = char::decode_utf16([first as u16, second as u16]).next()?;
            joined.ok().filter(|joined| joined.len_utf16() == 2)
        });
        Some(pair.map_or(first, u32::from))
    }

    /// What follows `\p`.
    fn property(&mut self) -> Option<Set> {
        if !self.eat("{") {
            return None;
        }
        let mut text = String::new();
        while !self.eat("}") {
            text.push(self.next().ok()?);
        }
        Set::property(&text)
    }

    fn word(&self) -> Set {
        let folded = self.is_unicode && self.flags.ignore_case;
        Set::Word { folded }
    }

    /// Any other escape, after its backslash.
    fn escape(&mut self, in_class: bool) -> Parsed<Atom> {
        let letter = self.next()?;
        let set = |set| match letter.is_ascii_uppercase() {
            true => Ok(Atom::AllBut(set)),
            false => Ok(Atom::Set(set)),
        };
        let unit = match letter {
            'd' | 'D' => return set(Set::Range('0'.into(), '9'.into())),
            'w' | 'W' => return set(self.word()),
            's' | 'S' => return set(Set::Space),
            'p' | 'P' if self.is_unicode => return set(self.property().ok_or(Syntax)?),
            'k' if self.has_names => return Err(Syntax),
            'b' => Some(0x08),
            't' => Some(0x09),
            'n' => Some(0x0A),
            'v' => Some(0x0B),
            'f' => Some(0x0C),
            'r' => Some(0x0D),
            'c' => Some(self.control(in_class)?),
            'x' => self.number(16, 2, 2),
            'u' if self.is_unicode => self.code_point(),
            'u' => self.number(16, 4, 4),
            '0' if !self.peek().is_some_and(|next| next.is_ascii_digit()) => Some(0),
            '0'..='7' if !self.is_unicode => {
                self.at -= 1;
                self.number(8, 1, if letter <= '3' { 3 } else { 2 })
            }
            '-' if in_class => Some(letter.into()),
            _ => r"^$\.*+?()[]{}|/".contains(letter).then_some(letter.into()),
        };
        match unit {
            Some(unit) => Ok(Atom::Unit(unit)),
            // In annex B, any other character stands for itself.
            None => self.legacy(Atom::Unit(self.last_unit())),
        }
    }

    /// What follows `\c`. If it is no control letter, the backslash stands for itself.
    fn control(&mut self, in_class: bool) -> Parsed<u32> {
        let takes_more = in_class && !self.is_unicode;
        let is_control =
            |c: char| c.is_ascii_alphabetic() || (takes_more && (c.is_ascii_digit() || c == '_'));
        if self.peek().is_some_and(is_control) {
            return Ok(u32::from(self.next()?) % 32);
        }
        self.at -= 1;
        self.legacy('\\'.into())
    }

    fn class(&self, members: Vec<Member>, negated: bool) -> Class {
        let ignore_case = self.flags.ignore_case;
        Class {
            members,
            negated,
            ignore_case,
        }
    }

    fn class_atom(&mut self) -> Parsed<Atom> {
        match self.next()? {
            '\\' => self.escape(true),
            _ => Ok(Atom::Unit(self.last_unit())),
        }
    }

    /// A class, after its `[`.
    fn bracketed(&mut self) -> Parsed<Node> {
        let (start, mut members) = (self.part_start, Vec::new());
        let negated = self.eat("^");
        while !self.eat("]") {
            // A member and the `]` take two units, and three with a `-` between them.
            let is_range = self.units.get(self.at + 1) == Some(&'-'.into());
            if self.units.len() - self.at < 2 + usize::from(is_range) {
                return self.fail(start..start + 1);
            }
            self.part_start = self.at;
            let first = self.class_atom()?;
            if self.sees("-]") || !self.eat("-") {
                members.push(first.member());
                continue;
            }
            match (first, self.class_atom()?) {
                (Atom::Unit(first), Atom::Unit(last)) if first > last => return Err(Syntax),
                (Atom::Unit(first), Atom::Unit(last)) => {
                    members.push(Atom::Set(Set::Range(first, last)).member());
                }
                // In annex B, a `-` beside a set such as `\w` stands for itself.
                (_, last) => {
                    let all = self.legacy([first, Atom::Unit('-'.into()), last])?;
                    members.extend(all.map(Atom::member));
                }
            }
        }
        Ok(Node::Class(self.class(members, negated)))
    }
}
