//! Edits as data.

use crate::{Path, Span, Text, Value};

/// One change to a document. In a list of edits, every path is one of the unedited document.
#[derive(Clone, Debug, PartialEq, Eq, Hash)]
pub enum Edit {
    /// Replaces a value.
    Set(Path, Value),
    /// Makes a scalar the string that is written there, so that `2.10` keeps its zero.
    Quote(Path),
    /// Adds a member, or an item before the one that has the index. An index past the end appends.
    Insert(Path, Value, Order),
    /// Gives a member another name.
    Rename(Path, Text),
    /// Removes a member or an item, with the comment at its end. Comments above it stay.
    Remove(Path),
    /// Makes a value the only item of a list.
    Wrap(Path),
    /// Makes a value the only member of an object, under a name.
    Nest(Path, Text),
    /// Takes a member or an item, with its comments, to where [`Edit::Insert`] would add one.
    Move(Path, Path, Order),
    /// Replaces text, to mend its syntax or to change what isn't data, such as a comment.
    Text(Replacement),
}

/// Where a new member goes in its object.
#[derive(Clone, Debug, Default, PartialEq, Eq, Hash)]
pub enum Order {
    /// Before the others.
    First,
    /// After the others.
    #[default]
    Last,
    /// After the member of this name; last, if there is none.
    After(Text),
}

/// New text for a span.
#[derive(Clone, Debug, PartialEq, Eq, Hash)]
pub struct Replacement {
    /// The bytes to replace. It is empty for an insertion.
    pub span: Span,
    /// What takes their place.
    pub text: String,
}

impl Replacement {
    /// New text for a span.
    pub fn new(span: Span, text: impl Into<String>) -> Self {
        let text = text.into();
        Self { span, text }
    }

    /// Text to add at an offset.
    pub(crate) fn insertion(at: usize, text: impl Into<String>) -> Self {
        Self::new(at..at, text)
    }

    /// A text after some replacements, which must lie in it, in order and apart.
    #[doc(hidden)]
    pub fn apply_all(replacements: &[Self], old: &str) -> String {
        let (mut new, mut copied) = (String::with_capacity(old.len()), 0);
        for Self { span, text } in replacements {
            new.extend([&old[copied..span.start], text]);
            copied = span.end;
        }
        new + &old[copied..]
    }
}

/// Joins the replacements that touch, whose order an editor might not keep. They must be in order.
pub(super) fn join_touching(replacements: &mut Vec<Replacement>) {
    replacements.dedup_by(|later, earlier| {
        let touches = earlier.span.end == later.span.start;
        if touches {
            earlier.span.end = later.span.end;
            earlier.text += &later.text;
        }
        touches
    });
}

impl Edit {
    /// This edit of a value, as an edit of a document that has the value at `place`.
    pub fn under(mut self, place: &Path) -> Self {
        let extend = |path: &mut Path| *path = place.iter().chain(path.iter()).cloned().collect();
        match &mut self {
            Self::Move(from, to, _) => {
                extend(from);
                extend(to);
            }
            Self::Set(path, _)
            | Self::Quote(path)
            | Self::Insert(path, ..)
            | Self::Rename(path, _)
            | Self::Remove(path)
            | Self::Wrap(path)
            | Self::Nest(path, _) => extend(path),
            Self::Text(_) => {}
        }
        self
    }

    /// The paths that must be found to make it.
    pub(crate) fn paths(&self) -> Vec<Path> {
        let beside = |path: &Path, order: &Order| match (order, path.parent()) {
            (Order::After(name), Some(parent)) => parent.join(name.as_str()),
            _ => path.clone(),
        };
        match self {
            Self::Insert(path, _, order) => vec![path.clone(), beside(path, order)],
            Self::Move(from, to, order) => vec![from.clone(), to.clone(), beside(to, order)],
            Self::Set(path, _)
            | Self::Quote(path)
            | Self::Rename(path, _)
            | Self::Remove(path)
            | Self::Wrap(path)
            | Self::Nest(path, _) => vec![path.clone()],
            Self::Text(_) => Vec::new(),
        }
    }

    /// The path that it gives to a member or an item that wasn't there.
    pub(crate) fn created(&self) -> Option<Path> {
        match self {
            Self::Insert(path, ..) | Self::Move(_, path, _) => Some(path.clone()),
            Self::Rename(path, name) => Some(path.parent()?.join(name.as_str())),
            _ => None,
        }
    }
}

/// The edits that mend a finding.
#[derive(Clone, Debug, PartialEq, Eq, Hash)]
pub struct Fix {
    /// What it does, in words that can follow "will": "put it in quotes".
    pub title: String,
    /// Whether it has one reading and loses nothing. A guess or a removal isn't safe.
    pub is_safe: bool,
    /// Its edits, which are made together.
    pub edits: Vec<Edit>,
}

impl Fix {
    /// A fix that has one reading and loses nothing.
    pub fn safe(title: impl Into<String>, edits: impl IntoIterator<Item = Edit>) -> Self {
        Self {
            title: title.into(),
            is_safe: true,
            edits: edits.into_iter().collect(),
        }
    }

    /// A fix that is a guess or a removal.
    pub fn guess(title: impl Into<String>, edits: impl IntoIterator<Item = Edit>) -> Self {
        Self {
            is_safe: false,
            ..Self::safe(title, edits)
        }
    }

    /// A fix of a text that doesn't decode.
    pub(crate) fn of_text(
        title: &str,
        is_safe: bool,
        replacements: impl IntoIterator<Item = Replacement>,
    ) -> Self {
        let fix = Self::safe(title, replacements.into_iter().map(Edit::Text));
        Self { is_safe, ..fix }
    }

    /// Whether it would give a member a name that is taken.
    pub fn repeats_a_name(&self, document: &Value) -> bool {
        let mut created = self.edits.iter().filter_map(Edit::created);
        created.any(|path| path.name().is_some() && document.at(&path).is_some())
    }

    /// This fix of a value, as a fix of a document that has the value at `place`.
    pub fn under(self, place: &Path) -> Self {
        let edits = self
            .edits
            .into_iter()
            .map(|edit| edit.under(place))
            .collect();
        Self { edits, ..self }
    }
}
