//! The rule site generator of mcprules.
