//! The lists of a comparison, as prose.

use mcprules_diff::{Behavior, Item, Mark, Segment};
use pulldown_cmark::{CodeBlockKind, Event, Tag};

type Events = Vec<Event<'static>>;

/// Some events as the content of an element.
pub fn inside<'a>(tag: Tag<'a>, events: impl IntoIterator<Item = Event<'a>>) -> Vec<Event<'a>> {
    let (end, mut all) = (Event::End(tag.to_end()), vec![Event::Start(tag)]);
    all.extend(events.into_iter().chain([end]));
    all
}

pub fn list(items: &[Item]) -> Events {
    if items.is_empty() {
        return Events::new();
    }
    inside(Tag::List(None), items.iter().flat_map(item))
}

fn item(item: &Item) -> Events {
    let mut events = Events::new();
    if item.behavior != Behavior::Same {
        let badge = format!("<span class=\"badge {}\">", item.behavior);
        events.push(Event::InlineHtml(badge.into()));
        events.push(Event::Text(item.behavior.to_string().into()));
        events.extend([Event::InlineHtml("</span>".into()), Event::Text(" ".into())]);
    }
    events.extend(item.line.0.iter().flat_map(segment));
    if let Some((language, code)) = &item.example {
        let block = Tag::CodeBlock(CodeBlockKind::Fenced((*language).into()));
        events.extend(inside(block, [Event::Text(code.clone().into())]));
    }
    events.extend(list(&item.children));
    inside(Tag::Item, events)
}

fn segment(segment: &Segment) -> Events {
    let text = segment.text.clone().into();
    match segment.mark {
        Mark::Plain => vec![Event::Text(text)],
        Mark::Code => vec![Event::Code(text)],
        Mark::Removed => inside(Tag::Strikethrough, [Event::Text(text)]),
        Mark::Added => {
            let [start, end] = ["<ins>", "</ins>"].map(|it| vec![Event::InlineHtml(it.into())]);
            [start, inside(Tag::Strong, [Event::Text(text)]), end].concat()
        }
    }
}
