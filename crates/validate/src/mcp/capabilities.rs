//! What servers and clients can advertise.

use super::*;

/// What a server offers.
pub static SERVER_CAPABILITIES: Type = closed(
    "ServerCapabilities",
    &[
        object("tools"),
        object("resources"),
        object("prompts"),
        object("experimental"),
        object("logging").deprecated(V2026_07_28),
        object("completions").since(V2025_03_26),
        object("tasks").only(V2025_11_25),
        object("extensions").since(V2026_07_28),
    ],
);

/// What a client offers.
pub static CLIENT_CAPABILITIES: Type = closed(
    "ClientCapabilities",
    &[
        nested("roots", &CLIENT_ROOTS).deprecated(V2026_07_28),
        nested("sampling", &CLIENT_SAMPLING).deprecated(V2026_07_28),
        nested("elicitation", &CLIENT_ELICITATION).since(V2025_06_18),
        nested("tasks", &CLIENT_TASKS).only(V2025_11_25),
        object("extensions").since(V2026_07_28),
        object("experimental"),
    ],
);

static CLIENT_ROOTS: Type = closed("roots", &[flag("listChanged").until(V2025_11_25)]);

// These two were plain objects until they were given members.
static CLIENT_SAMPLING: Type = open_until(
    V2025_06_18,
    "sampling",
    &[
        object("context").since(V2025_11_25).deprecated(V2025_11_25),
        object("tools").since(V2025_11_25),
    ],
);

static CLIENT_ELICITATION: Type = open_until(
    V2025_06_18,
    "elicitation",
    &[
        object("form").since(V2025_11_25),
        object("url").since(V2025_11_25),
    ],
);

static CLIENT_TASKS: Type = closed(
    "tasks",
    &[
        object("list"),
        object("cancel"),
        nested("requests", &TASK_REQUESTS),
    ],
);

static TASK_REQUESTS: Type = closed(
    "requests",
    &[
        nested("sampling", &closed("sampling", &[object("createMessage")])),
        nested("elicitation", &closed("elicitation", &[object("create")])),
    ],
);

/// The transports, by their `type`.
pub static TRANSPORTS: Type = closed(
    "Transport",
    &[
        any("stdio"),
        any("sse").deprecated(V2025_03_26),
        any("streamable-http").since(V2025_03_26),
    ],
);
