//! The shape of a description: the field sequences of section 18, and what the other sections say
//! of scopes, references and arrays.

use crate::Primitive;
use crate::shape::Key;
use crate::shape::Shape::{
    self, Arguments, Carried, Declarations, Fields, List, Map, Names, Opaque, Reusable, Security,
    Variants,
};

/// An object's fields in order, each with its shape unless it is opaque.
macro_rules! fields {
    ($($name:literal $(: $shape:expr)?),* $(,)?) => {
        Fields(&[$(($name, fields!(@shape $($shape)?))),*])
    };
    (@shape) => { Opaque };
    (@shape $shape:expr) => { $shape };
}

pub(crate) static ROOT: Shape = fields! {
    "$schema", "mcpdesc", "info": INFO, "instructions", "protocolVersions",
    "transports": Declarations(Key::Content, &TRANSPORT),
    "securitySchemes": Map(&SECURITY_SCHEME),
    "security": Security,
    "capabilities": Declarations(Key::Single, &CAPABILITIES),
    "tools": Declarations(Key::Member(Primitive::Tool.key()), &TOOL),
    "resources": Declarations(Key::Member(Primitive::Resource.key()), &RESOURCE),
    "resourceTemplates": Declarations(Key::Member(Primitive::ResourceTemplate.key()), &TEMPLATE),
    "prompts": Declarations(Key::Member(Primitive::Prompt.key()), &PROMPT),
    "tags": List(&fields! { "name", "description" }),
    "components": fields! {
        "schemas": Map(&SCHEMA),
        "toolExamples": TOOL_EXAMPLES,
        "resourceExamples": RESOURCE_EXAMPLES,
        "resourceTemplateExamples": TEMPLATE_EXAMPLES,
        "promptExamples": PROMPT_EXAMPLES,
    },
};

const INFO: Shape = fields! {
    "name", "title", "version", "id", "description", "icons": ICONS, "websiteUrl",
    "contact": fields! { "name", "url", "email" },
    "license": fields! { "name", "url" },
};

const ICONS: Shape = List(&fields! { "src", "mimeType", "sizes", "theme" });

// Transports and security

const TRANSPORT: Shape = Variants("type", &[
    (&["streamable-http", "sse"], fields! { "type", "url", "protocolVersions", "security": Security }),
    (&["stdio"], fields! { "type", "command", "args", "env", "protocolVersions", "security": Security }),
]);

const SECURITY_SCHEME: Shape = Variants("type", &[
    (&["http"], fields! { "type", "scheme", "bearerFormat", "description" }),
    (&["apiKey"], fields! { "type", "in", "name", "description" }),
    (&["oauth2"], fields! { "type", "description", "flows": FLOWS }),
    (&["openIdConnect"], fields! { "type", "description", "openIdConnectUrl" }),
]);

const FLOWS: Shape = fields! {
    "authorizationCode": FLOW, "clientCredentials": FLOW, "implicit": FLOW, "password": FLOW,
};

const FLOW: Shape = fields! { "authorizationUrl", "tokenUrl", "refreshUrl", "scopes" };

// Capabilities

const CAPABILITIES: Shape = fields! {
    "protocolVersions",
    "tools": fields! { "listChanged" },
    "resources": fields! { "subscribe", "listChanged" },
    "prompts": fields! { "listChanged" },
    "logging", "completions",
    "tasks": fields! { "list", "cancel", "requests" },
    "extensions", "experimental",
};

const CLIENT_REQUIREMENTS: Shape =
    fields! { "roots", "sampling", "elicitation", "tasks", "extensions", "experimental" };

// Primitives

const TOOL: Shape = fields! {
    "name", "title", "description", "icons": ICONS, "tags": Names, "deprecated", "protocolVersions",
    "inputSchema": SCHEMA, "outputSchema": SCHEMA, "annotations": TOOL_ANNOTATIONS, "execution",
    "security": Security, "clientRequirements": CLIENT_REQUIREMENTS, "elicitations": ELICITATIONS,
    "examples": TOOL_EXAMPLES, "interactionExamples": Map(&INTERACTION), "_meta",
};

const RESOURCE: Shape = fields! {
    "uri", "name", "title", "description", "icons": ICONS, "tags": Names, "deprecated",
    "protocolVersions", "mimeType", "size", "annotations": ANNOTATIONS,
    "security": Security, "clientRequirements": CLIENT_REQUIREMENTS, "elicitations": ELICITATIONS,
    "examples": RESOURCE_EXAMPLES, "_meta",
};

const TEMPLATE: Shape = fields! {
    "uriTemplate", "name", "title", "description", "icons": ICONS, "tags": Names, "deprecated",
    "protocolVersions", "mimeType", "annotations": ANNOTATIONS,
    "security": Security, "clientRequirements": CLIENT_REQUIREMENTS, "elicitations": ELICITATIONS,
    "examples": TEMPLATE_EXAMPLES, "completionExamples": Map(&COMPLETION), "_meta",
};

const PROMPT: Shape = fields! {
    "name", "title", "description", "icons": ICONS, "tags": Names, "deprecated", "protocolVersions",
    "arguments": List(&fields! { "name", "title", "description", "required" }),
    "security": Security, "clientRequirements": CLIENT_REQUIREMENTS, "elicitations": ELICITATIONS,
    "examples": PROMPT_EXAMPLES, "completionExamples": Map(&COMPLETION), "_meta",
};

const SCHEMA: Shape = Reusable(&Opaque);

const TOOL_ANNOTATIONS: Shape =
    fields! { "title", "readOnlyHint", "destructiveHint", "idempotentHint", "openWorldHint" };

const ANNOTATIONS: Shape = fields! { "audience", "priority", "lastModified" };

const ELICITATIONS: Shape = Declarations(Key::Member("name"), &fields! {
    "name", "mode", "message", "protocolVersions", "when", "requestedSchema": SCHEMA, "url",
    "onDecline", "onCancel",
});

// Examples

const TOOL_EXAMPLES: Shape = Map(&Reusable(&fields! { "input", "result": TOOL_RESULT }));

const RESOURCE_EXAMPLES: Shape = Map(&Reusable(&fields! { "result": READ_RESULT }));

const TEMPLATE_EXAMPLES: Shape = Map(&Reusable(&fields! { "uri", "result": READ_RESULT }));

const PROMPT_EXAMPLES: Shape =
    Map(&Reusable(&fields! { "arguments": Arguments, "result": PROMPT_RESULT }));

const COMPLETION: Shape = fields! {
    "argument": fields! { "name", "value" },
    "context": fields! { "arguments" },
    "result": Carried(&fields! {
        "resultType", "completion": fields! { "values", "total", "hasMore" }, "_meta",
    }),
};

const TOOL_RESULT: Shape = Carried(&fields! {
    "resultType", "isError", "content": List(&CONTENT), "structuredContent", "_meta",
});

const READ_RESULT: Shape = Carried(&fields! {
    "resultType", "contents": List(&RESOURCE_CONTENTS), "cacheScope", "ttlMs", "_meta",
});

const PROMPT_RESULT: Shape =
    Carried(&fields! { "resultType", "description", "messages": MESSAGES, "_meta" });

const MESSAGES: Shape = List(&fields! { "role", "content": List(&CONTENT) });

const RESOURCE_CONTENTS: Shape = fields! { "uri", "mimeType", "text", "blob", "_meta" };

static CONTENT: Shape = Variants("type", &[
    (&["text"], fields! { "type", "text", "annotations": ANNOTATIONS, "_meta" }),
    (&["image", "audio"], fields! { "type", "mimeType", "data", "annotations": ANNOTATIONS, "_meta" }),
    (&["resource"], fields! { "type", "resource": RESOURCE_CONTENTS, "annotations": ANNOTATIONS, "_meta" }),
    (&["resource_link"], fields! {
        "type", "uri", "name", "title", "description", "icons": ICONS, "mimeType", "size",
        "annotations": ANNOTATIONS, "_meta",
    }),
    (&["tool_use"], fields! { "type", "id", "name", "input" }),
    (&["tool_result"], fields! { "type", "toolUseId", "isError", "content": List(&CONTENT) }),
]);

// Interaction examples

const INTERACTION: Shape = fields! { "input", "steps": List(&STEP), "result": TOOL_RESULT };

const STEP: Shape = Variants("type", &[
    (&["elicitation"], fields! {
        "type", "declaration",
        "request": fields! { "mode", "message", "requestedSchema", "url" },
        "response": Carried(&fields! { "action", "content", "_meta" }),
    }),
    (&["roots"], fields! {
        "type", "request",
        "response": Carried(&fields! { "roots": List(&fields! { "uri", "name", "_meta" }), "_meta" }),
    }),
    (&["sampling"], fields! {
        "type", "request": SAMPLING_REQUEST,
        "response": Carried(&fields! { "role", "content": List(&CONTENT), "model", "stopReason", "_meta" }),
    }),
]);

const SAMPLING_REQUEST: Shape = fields! {
    "messages": MESSAGES, "systemPrompt", "includeContext",
    "modelPreferences": fields! { "hints", "intelligencePriority", "speedPriority", "costPriority" },
    "maxTokens", "temperature", "stopSequences",
    "tools": List(&fields! {
        "name", "title", "description", "inputSchema", "annotations": TOOL_ANNOTATIONS,
    }),
    "toolChoice", "metadata",
};
