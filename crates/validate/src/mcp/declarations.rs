//! The types that a server lists.

use super::*;

const NAME: Field = text("name").required();
const TITLE: Field = text("title").since(V2025_06_18);
const DESCRIPTION: Field = text("description");
static ONE_ICON: Shape = Shape::Type(&ICON);
pub(super) const ICONS: Field = field("icons", Shape::List(&ONE_ICON)).since(V2025_11_25);
pub(super) const META: Field = object("_meta").since(V2025_06_18);

/// The demands on a tool's `inputSchema`.
pub static INPUT_SCHEMA: SchemaDemands = SchemaDemands {
    object_root_until: None,
    plain_members_until: V2025_11_25,
};

/// The demands on a tool's `outputSchema`.
pub static OUTPUT_SCHEMA: SchemaDemands = SchemaDemands {
    object_root_until: Some(V2025_11_25),
    plain_members_until: V2025_11_25,
};

/// An entry of `tools/list`.
pub static TOOL: Type = closed(
    "Tool",
    &[
        NAME,
        TITLE,
        DESCRIPTION,
        ICONS,
        field("inputSchema", Shape::ToolSchema(&INPUT_SCHEMA)).required(),
        field("outputSchema", Shape::ToolSchema(&OUTPUT_SCHEMA)).since(V2025_06_18),
        nested("annotations", &TOOL_ANNOTATIONS).since(V2025_03_26),
        nested("execution", &TOOL_EXECUTION).only(V2025_11_25),
        META,
    ],
);

/// Hints about a tool's behavior.
pub static TOOL_ANNOTATIONS: Type = closed(
    "ToolAnnotations",
    &[
        text("title"),
        flag("readOnlyHint"),
        flag("destructiveHint"),
        flag("idempotentHint"),
        flag("openWorldHint"),
    ],
);

/// Whether a tool runs as a task.
pub static TOOL_EXECUTION: Type = closed(
    "ToolExecution",
    &[field(
        "taskSupport",
        Shape::OneOf(&["forbidden", "optional", "required"]),
    )],
);

/// An entry of `resources/list`.
pub static RESOURCE: Type = closed(
    "Resource",
    &[
        text("uri").required(),
        NAME,
        TITLE,
        DESCRIPTION,
        ICONS,
        text("mimeType"),
        field("size", Shape::Integer),
        nested("annotations", &ANNOTATIONS),
        META,
    ],
);

/// An entry of `resources/templates/list`.
pub static RESOURCE_TEMPLATE: Type = closed(
    "ResourceTemplate",
    &[
        text("uriTemplate").required(),
        NAME,
        TITLE,
        DESCRIPTION,
        ICONS,
        text("mimeType"),
        nested("annotations", &ANNOTATIONS),
        META,
    ],
);

/// Hints about a resource or a content block.
pub static ANNOTATIONS: Type = closed(
    "Annotations",
    &[
        field(
            "audience",
            Shape::List(&Shape::OneOf(&["user", "assistant"])),
        ),
        field("priority", Shape::Fraction),
        text("lastModified").since(V2025_06_18),
    ],
);

/// An entry of `prompts/list`.
pub static PROMPT: Type = closed(
    "Prompt",
    &[
        NAME,
        TITLE,
        DESCRIPTION,
        ICONS,
        field("arguments", Shape::List(&Shape::Type(&PROMPT_ARGUMENT))),
        META,
    ],
);

/// An argument of a prompt.
pub static PROMPT_ARGUMENT: Type = closed(
    "PromptArgument",
    &[NAME, TITLE, DESCRIPTION, flag("required")],
);

/// A picture for a user interface.
pub static ICON: Type = closed(
    "Icon",
    &[
        field("src", Shape::Uri).required(),
        text("mimeType"),
        field("sizes", Shape::List(&Shape::String)),
        field("theme", Shape::OneOf(&["light", "dark"])),
    ],
);
