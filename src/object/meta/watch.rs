//! [`WatchEvent`], one frame of a watch.

use super::RawExtension;
use crate::{Reflect, Str, UnknownFields};

/// One frame of a watch, with its object still encoded. It carries no kind of its own.
#[derive(Clone, Default, PartialEq, Eq, Reflect)]
#[api(debug)]
pub struct WatchEvent {
    /// `ADDED`, `MODIFIED`, `DELETED`, `BOOKMARK` or `ERROR`.
    #[api(tag = 1)]
    pub r#type: Str,
    /// The object's new or last state; for `ERROR`, a [`Status`](super::Status).
    #[api(tag = 2)]
    pub object: RawExtension,
    #[doc(hidden)]
    #[api(unknown)]
    pub _unknown: UnknownFields,
}
