//! Keeps smart punctuation away from quotes, dashes and dots.
//!
//! Starlight applies it after Markdown is parsed, so no escape helps. Only code is spared.

use std::sync::LazyLock;

use pulldown_cmark::{Event, Tag, TagEnd};
use regex::Regex;

/// What smart punctuation would change, with its surroundings. A match has no `|`, which code
/// must escape inside a table and can't escape outside one.
static LITERAL: LazyLock<Regex> = LazyLock::new(|| {
    let inside = r"(?: [^{}|] | \{ (?: [^{}|] | \{ [^{}|]* \} )* \} )*";
    let pattern = format!(
        r#"(?x) (?:
            \{{ {inside} ["'] {inside} \}}      # an object
          | " [^"|]* " | " | \B ' [^'|]* ' \B   # a string
          | [\w-]* -- [\w=-]*                   # an option
          | \. (?: \x20? \. ){{2,}} | `{{2,}} | '{{2,}}
        )+"#
    );
    Regex::new(&pattern).expect("the pattern is fixed")
});

/// The same events, with those parts of their text as code.
pub fn as_code<'a>(events: &'a [Event<'a>]) -> Vec<Event<'a>> {
    let mut result = Vec::with_capacity(events.len());
    let mut push = |event: Event<'a>| match (result.last_mut(), event) {
        (_, Event::Text(text)) if text.is_empty() => {}
        // Two code spans that touch can't be written.
        (Some(Event::Code(before)), Event::Code(code)) => {
            *before = format!("{before}{code}").into()
        }
        (_, event) => result.push(event),
    };
    let mut in_block = false;
    for event in events {
        in_block |= matches!(event, Event::Start(Tag::CodeBlock(_)));
        in_block &= !matches!(event, Event::End(TagEnd::CodeBlock));
        match event {
            Event::Text(text) if !in_block => {
                let mut done = 0;
                for found in LITERAL.find_iter(text) {
                    push(Event::Text(text[done..found.start()].into()));
                    push(Event::Code(found.as_str().into()));
                    done = found.end();
                }
                push(Event::Text(text[done..].into()));
            }
            _ => push(event.clone()),
        }
    }
    result
}
