//! Code on a page: its lines, their marks and their highlighting.

mod excerpt;
mod highlight;
mod line;
mod lines;
mod relevant;
mod twin;

pub use excerpt::Excerpt;
pub use line::Mark;
pub use lines::Listing;
pub use twin::{diff, twin_distance};
