//! [`ListMeta`]: where a list stands in the history of its resource.

use crate::{Reflect, Str, UnknownFields};

/// The metadata of a list, and of other answers that are not stored objects.
#[derive(Clone, Default, PartialEq, Eq, Reflect)]
#[api(debug)]
pub struct ListMeta {
    /// Servers no longer fill this in.
    #[api(tag = 1, omit_empty)]
    pub self_link: Str,
    /// The state that the list shows, from which a watch can go on.
    #[api(tag = 2, omit_empty)]
    pub resource_version: Str,
    /// The token for the next page; empty on the last.
    #[api(tag = 3, omit_empty)]
    pub r#continue: Str,
    /// About how many items the later pages hold.
    #[api(tag = 4, omit_empty)]
    pub remaining_item_count: Option<i64>,
    /// Set if the list is only one shard of the whole.
    #[api(tag = 5, omit_empty)]
    pub shard_info: Option<Box<ShardInfo>>,
    #[doc(hidden)]
    #[api(unknown)]
    pub _unknown: UnknownFields,
}

/// The shard that a list was cut down to.
#[derive(Clone, Default, PartialEq, Eq, Reflect)]
#[api(debug)]
pub struct ShardInfo {
    /// The shard selector of the request.
    #[api(tag = 1)]
    pub selector: Str,
    #[doc(hidden)]
    #[api(unknown)]
    pub _unknown: UnknownFields,
}
