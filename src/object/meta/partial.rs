//! [`PartialObjectMetadata`]: an object of any kind, cut down to its metadata.

use super::ObjectMeta;
use crate::{Object, Reflect, UnknownFields};

/// What a server sends in place of an object when asked for `as=PartialObjectMetadata`.
///
/// A decoder reads an object of any kind as one, by skipping the rest.
#[derive(Clone, Default, PartialEq, Eq, Reflect, Object)]
#[api(debug)]
#[object(group = "meta.k8s.io", version = "v1")]
pub struct PartialObjectMetadata {
    /// The object's metadata.
    #[api(tag = 1, omit_empty)]
    pub metadata: ObjectMeta,
    #[doc(hidden)]
    #[api(unknown)]
    pub _unknown: UnknownFields,
}
