//! The MCP Description validator of mcprules.
