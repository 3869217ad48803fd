//! View, merge and projection cases.
