//! The options of each verb, which travel in the query string or, for delete, in the body.

use crate::{Object, Reflect, Str, UnknownFields, string_enum};

/// The options of list and watch.
#[derive(Clone, Default, PartialEq, Eq, Hash, Reflect, Object)]
#[api(debug)]
#[object(group = "meta.k8s.io", version = "v1", any_group)]
pub struct ListOptions {
    /// Keeps the objects with matching labels.
    #[api(tag = 1, omit_empty)]
    pub label_selector: Str,
    /// Keeps the objects with matching fields.
    #[api(tag = 2, omit_empty)]
    pub field_selector: Str,
    /// Asks for a stream of changes instead of a list.
    #[api(tag = 3, omit_empty)]
    pub watch: bool,
    /// Lets the server send bookmark events.
    #[api(tag = 9, omit_empty)]
    pub allow_watch_bookmarks: bool,
    /// The state to list, or to watch from.
    #[api(tag = 4, omit_empty)]
    pub resource_version: Str,
    /// How strictly `resource_version` is meant.
    #[api(tag = 10, omit_empty)]
    pub resource_version_match: ResourceVersionMatch,
    /// When the server ends the call, busy or not.
    #[api(tag = 5, omit_empty)]
    pub timeout_seconds: Option<i64>,
    /// The most items in one page; 0 for all.
    #[api(tag = 7, omit_empty)]
    pub limit: i64,
    /// The token from the previous page.
    #[api(tag = 8, omit_empty)]
    pub r#continue: Str,
    /// Starts a watch with an event for each existing object, and then a bookmark.
    #[api(tag = 11, omit_empty)]
    pub send_initial_events: Option<bool>,
    /// Keeps the objects of one shard.
    #[api(tag = 15, omit_empty)]
    pub shard_selector: Str,
    #[doc(hidden)]
    #[api(unknown)]
    pub _unknown: UnknownFields,
}

string_enum! {
    /// How the resource version of a list request is meant.
    pub struct ResourceVersionMatch {
        /// That state or any later one.
        NOT_OLDER_THAN = "NotOlderThan",
        /// Just that state.
        EXACT = "Exact",
    }
}

/// The options of get.
#[derive(Clone, Default, PartialEq, Eq, Hash, Reflect, Object)]
#[api(debug)]
#[object(group = "meta.k8s.io", version = "v1", any_group)]
pub struct GetOptions {
    /// The oldest state that will do; empty for the latest.
    #[api(tag = 1, omit_empty)]
    pub resource_version: Str,
    #[doc(hidden)]
    #[api(unknown)]
    pub _unknown: UnknownFields,
}

/// The options of create.
#[derive(Clone, Default, PartialEq, Eq, Reflect, Object)]
#[api(debug)]
#[object(group = "meta.k8s.io", version = "v1", any_group)]
pub struct CreateOptions {
    /// `All` checks the request and stores nothing.
    #[api(tag = 1, omit_empty, list_type = "atomic")]
    pub dry_run: Vec<Str>,
    /// The name under which the written fields are recorded.
    #[api(tag = 3, omit_empty)]
    pub field_manager: Str,
    /// What to do about unknown and duplicate fields: `Ignore`, `Warn` or `Strict`.
    #[api(tag = 4, omit_empty)]
    pub field_validation: Str,
    #[doc(hidden)]
    #[api(unknown)]
    pub _unknown: UnknownFields,
}

/// The options of update.
#[derive(Clone, Default, PartialEq, Eq, Reflect, Object)]
#[api(debug)]
#[object(group = "meta.k8s.io", version = "v1", any_group)]
pub struct UpdateOptions {
    /// `All` checks the request and stores nothing.
    #[api(tag = 1, omit_empty, list_type = "atomic")]
    pub dry_run: Vec<Str>,
    /// The name under which the written fields are recorded.
    #[api(tag = 2, omit_empty)]
    pub field_manager: Str,
    /// What to do about unknown and duplicate fields: `Ignore`, `Warn` or `Strict`.
    #[api(tag = 3, omit_empty)]
    pub field_validation: Str,
    #[doc(hidden)]
    #[api(unknown)]
    pub _unknown: UnknownFields,
}

/// The options of patch, server-side apply included.
#[derive(Clone, Default, PartialEq, Eq, Reflect, Object)]
#[api(debug)]
#[object(group = "meta.k8s.io", version = "v1", any_group)]
pub struct PatchOptions {
    /// `All` checks the request and stores nothing.
    #[api(tag = 1, omit_empty, list_type = "atomic")]
    pub dry_run: Vec<Str>,
    /// Takes fields over from other managers. Only for apply.
    #[api(tag = 2, omit_empty)]
    pub force: Option<bool>,
    /// The name under which the written fields are recorded. Apply needs one.
    #[api(tag = 3, omit_empty)]
    pub field_manager: Str,
    /// What to do about unknown and duplicate fields: `Ignore`, `Warn` or `Strict`.
    #[api(tag = 4, omit_empty)]
    pub field_validation: Str,
    #[doc(hidden)]
    #[api(unknown)]
    pub _unknown: UnknownFields,
}

/// The options of delete.
#[derive(Clone, Default, PartialEq, Eq, Reflect, Object)]
#[api(debug)]
#[object(group = "meta.k8s.io", version = "v1", any_group)]
pub struct DeleteOptions {
    /// The time that the object gets to shut down, in place of its kind's default.
    #[api(tag = 1, omit_empty)]
    pub grace_period_seconds: Option<i64>,
    /// The request fails with a conflict unless these hold.
    #[api(tag = 2, omit_empty)]
    pub preconditions: Option<Box<Preconditions>>,
    /// Superseded by `propagation_policy`; set at most one of the two.
    #[api(tag = 3, omit_empty)]
    pub orphan_dependents: Option<bool>,
    /// What becomes of the objects that this one owns.
    #[api(tag = 4, omit_empty)]
    pub propagation_policy: Option<DeletionPropagation>,
    /// `All` checks the request and deletes nothing.
    #[api(tag = 5, omit_empty, list_type = "atomic")]
    pub dry_run: Vec<Str>,
    /// Deletes a stored object that cannot be read, skipping finalizers and preconditions.
    #[api(tag = 6, omit_empty)]
    pub ignore_store_read_error_with_cluster_breaking_potential: Option<bool>,
    #[doc(hidden)]
    #[api(unknown)]
    pub _unknown: UnknownFields,
}

/// What an object must be for a request to go ahead.
#[derive(Clone, Default, PartialEq, Eq, Hash, Reflect)]
#[api(debug)]
pub struct Preconditions {
    /// Its UID.
    #[api(tag = 1, omit_empty)]
    pub uid: Option<Str>,
    /// Its resource version.
    #[api(tag = 2, omit_empty)]
    pub resource_version: Option<Str>,
    #[doc(hidden)]
    #[api(unknown)]
    pub _unknown: UnknownFields,
}

string_enum! {
    /// What becomes of the dependents of a deleted object.
    pub struct DeletionPropagation {
        /// They stay.
        ORPHAN = "Orphan",
        /// They go after their owner.
        BACKGROUND = "Background",
        /// They go before their owner.
        FOREGROUND = "Foreground",
    }
}
