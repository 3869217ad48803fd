//! Protocol views, merge and native projection of MCP descriptions.
