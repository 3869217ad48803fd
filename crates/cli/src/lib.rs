//! The mcprules command line.
