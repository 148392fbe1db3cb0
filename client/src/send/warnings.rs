//! [`Warnings`]: passes a server's warnings to `tracing`, once each.

use std::collections::HashSet;
use std::hash::{BuildHasher, RandomState};
use std::sync::{Mutex, PoisonError};

use apimachinery::rest::warnings_in;
use http::HeaderMap;

/// A warning may name an object, so there is no end to them. Past this many, we forget those that were logged.
const MAX_REMEMBERED: usize = 10_000;

#[derive(Default)]
pub(super) struct Warnings {
    hasher: RandomState,
    logged: Mutex<HashSet<u64>>,
}

impl Warnings {
    pub(super) fn log(&self, headers: &HeaderMap, redact: impl Fn(String) -> String) {
        for warning in warnings_in(headers).into_iter().map(redact) {
            if self.is_new(&warning) {
                tracing::warn!("the server warns: {warning}");
            }
        }
    }

    fn is_new(&self, warning: &str) -> bool {
        let mut logged = self.logged.lock().unwrap_or_else(PoisonError::into_inner);
        if logged.len() >= MAX_REMEMBERED {
            logged.clear();
        }
        logged.insert(self.hasher.hash_one(warning))
    }
}
