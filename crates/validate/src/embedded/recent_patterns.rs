//! Keeps the patterns that a thread has read lately. Each is wanted twice for its schema, and the
//! same few, as for dates and IDs, stand in many schemas.

use std::cell::RefCell;
use std::collections::HashMap;
use std::sync::Arc;

use super::pattern::{Pattern, Unreadable};

/// These two bound the memory.
const MOST_PATTERNS: usize = 256;
const LONGEST_PATTERN: usize = 256;

thread_local! {
    static RECENT: RefCell<HashMap<String, Arc<Pattern>>> = RefCell::default();
}

/// As [`Pattern::new`].
pub(super) fn read(source: &str) -> Result<Arc<Pattern>, Unreadable> {
    RECENT.with_borrow_mut(|recent| {
        if let Some(known) = recent.get(source) {
            return Ok(Arc::clone(known));
        }
        let pattern = Arc::new(Pattern::new(source)?);
        if recent.len() == MOST_PATTERNS {
            recent.clear();
        }
        if source.len() <= LONGEST_PATTERN {
            recent.insert(source.into(), Arc::clone(&pattern));
        }
        Ok(pattern)
    })
}
