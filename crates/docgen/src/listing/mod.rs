//! Code on a page: its lines, their marks and their highlighting.

mod excerpt;
mod highlight;
mod lines;
mod twin;

pub use excerpt::Excerpt;
pub use lines::{Listing, Mark};
pub use twin::twin_diff;
