//! Telling the derived types within a serde-only value whether to drop their unknown fields.

use std::cell::Cell;

thread_local! {
    static DROPS_UNKNOWN: Cell<bool> = const { Cell::new(false) };
}

/// Hands a codec's `drop_unknown` to the derived types within a serde-only value, such as its
/// `ObjectMeta`, for as long as it lives. serde's traits have no argument that could carry it.
pub(crate) struct UnknownPolicy {
    outer: bool,
}

impl UnknownPolicy {
    pub(super) fn enter(drop_unknown: bool) -> Self {
        Self { outer: DROPS_UNKNOWN.replace(drop_unknown) }
    }

    /// Whether serde has been called by a codec that drops unknown fields.
    pub(crate) fn drops() -> bool {
        DROPS_UNKNOWN.get()
    }
}

impl Drop for UnknownPolicy {
    fn drop(&mut self) {
        DROPS_UNKNOWN.set(self.outer);
    }
}
