//! Code on a page: its lines, their marks and their highlighting.

mod code;
mod excerpt;
mod highlight;
mod line;
mod relevant;
mod twin;

pub use code::Listing;
pub use excerpt::Excerpt;
pub use line::Mark;
pub use twin::{diff, twin_distance};
