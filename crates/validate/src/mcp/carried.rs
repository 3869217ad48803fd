//! The types that examples carry. The document schema checks their members' values, so the table
//! gives a shape only where versions differ.

use super::declarations::{ICONS, META};
use super::*;

const RESULT_META: Field = object("_meta");
const RESULT_TYPE: Field = text("resultType").since(V2026_07_28).required();

const fn result(name: &'static str, fields: &'static [Field]) -> Type {
    open_until(V2026_07_28, name, fields)
}

/// The result of `tools/call`.
pub static TOOL_RESULT: Type = result(
    "CallToolResult",
    &[
        RESULT_TYPE,
        any("content").required(),
        field("structuredContent", Shape::ObjectBefore(V2026_07_28)).since(V2025_06_18),
        flag("isError"),
        RESULT_META,
    ],
);

/// The result of `resources/read`.
pub static READ_RESULT: Type = result(
    "ReadResourceResult",
    &[
        RESULT_TYPE,
        any("contents").required(),
        field("ttlMs", Shape::Integer).since(V2026_07_28).required(),
        text("cacheScope").since(V2026_07_28).required(),
        RESULT_META,
    ],
);

/// The result of `prompts/get`.
pub static PROMPT_RESULT: Type = result(
    "GetPromptResult",
    &[
        RESULT_TYPE,
        text("description"),
        any("messages").required(),
        RESULT_META,
    ],
);

/// The first version for which a description can give completion examples.
pub const COMPLETION_EXAMPLES_SINCE: &str = V2025_03_26;

/// The parameters of `completion/complete`.
pub static COMPLETION_REQUEST: Type = closed(
    "CompleteRequest",
    &[
        any("argument").required(),
        object("context").since(V2025_06_18),
    ],
);

/// The result of `completion/complete`.
pub static COMPLETION_RESULT: Type = result(
    "CompleteResult",
    &[RESULT_TYPE, any("completion").required(), RESULT_META],
);

/// The parameters of `sampling/createMessage` that versions differ in.
pub static SAMPLING_REQUEST: Type = closed(
    "CreateMessageRequest",
    &[
        any("tools").since(V2025_11_25),
        any("toolChoice").since(V2025_11_25),
    ],
);

/// The client's answer to `sampling/createMessage`.
pub static SAMPLING_RESPONSE: Type = open_until(
    V2025_11_25,
    "CreateMessageResult",
    &[
        text("role").required(),
        any("content").required(),
        text("model").required(),
        text("stopReason"),
        RESULT_META,
    ],
);

/// The client's answer to `elicitation/create`.
pub static ELICITATION_RESPONSE: Type = open_until(
    V2025_11_25,
    "ElicitResult",
    &[
        text("action").required(),
        object("content"),
        RESULT_META.until(V2025_11_25),
    ],
);

/// The client's answer to `roots/list`.
pub static ROOTS_RESPONSE: Type = open_until(
    V2025_11_25,
    "ListRootsResult",
    &[any("roots").required(), RESULT_META.until(V2025_11_25)],
);

/// A server's name and version, as a result can give them in `_meta`.
pub static IMPLEMENTATION: Type = closed(
    "Implementation",
    &[
        text("name").required(),
        text("version").required(),
        text("title"),
        text("description"),
        field("websiteUrl", Shape::Uri),
        ICONS,
    ],
);

/// The task that a result belongs to.
pub static RELATED_TASK: Type = closed("RelatedTaskMetadata", &[text("taskId").required()]);

/// The first version in which an answer to a form can be a list of strings.
pub const ANSWER_LISTS_SINCE: &str = V2025_11_25;

/// A place that the client lets the server work in.
pub static ROOT: Type = closed("Root", &[text("uri").required(), text("name"), META]);

/// The text or the bytes of a resource.
pub static RESOURCE_CONTENTS: Type = closed(
    "ResourceContents",
    &[
        text("uri").required(),
        text("mimeType"),
        text("text"),
        text("blob"),
        META,
    ],
);

/// The fields of content blocks that versions differ in.
pub static CONTENT_BLOCK: Type = closed("ContentBlock", &[ICONS, META]);

/// The kinds of content block, by their `type`.
pub static CONTENT_KINDS: Type = closed(
    "ContentBlock",
    &[
        any("text"),
        any("image"),
        any("resource"),
        any("audio").since(V2025_03_26),
        any("resource_link").since(V2025_06_18),
        any("tool_use").since(V2025_11_25),
        any("tool_result").since(V2025_11_25),
    ],
);

/// The first version in which a sampling message can hold several blocks.
pub const SAMPLING_LISTS_SINCE: &str = V2025_11_25;

/// The modes of elicitation.
pub static ELICITATION_MODES: Type = closed(
    "ElicitRequest",
    &[
        any("form").since(V2025_06_18),
        any("url").since(V2025_11_25),
    ],
);
