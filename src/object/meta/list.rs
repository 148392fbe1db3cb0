//! [`List`], the one type behind `PodList`, `DeploymentList` and all the others.

use std::fmt;

use super::{ListMeta, RawExtension};
use crate::{GroupVersionKind, Kind, Object, Reflect, UnknownFields};

/// The objects of one kind, as a list request returns them.
///
/// `List<Pod>` is the kind `PodList`. `List<RawExtension>` is the `v1` kind `List`, whose items
/// may be of any kinds.
///
/// ```
/// use apimachinery::Kind;
/// use apimachinery::meta::{List, PartialObjectMetadata};
///
/// let list: List<_> = [PartialObjectMetadata::default()].into_iter().collect();
/// assert_eq!(list.items.len(), 1);
/// assert_eq!(List::<PartialObjectMetadata>::GVK.kind(), "PartialObjectMetadataList");
/// ```
#[derive(Clone, PartialEq, Eq, Reflect, Object)]
#[object(gvk = T::LIST_GVK)]
pub struct List<T: ListItem> {
    /// The state that the list shows, and the way to its next page.
    #[api(tag = 1, omit_empty)]
    pub metadata: ListMeta,
    /// The objects.
    #[api(tag = 2)]
    pub items: Vec<T>,
    #[doc(hidden)]
    #[api(unknown)]
    pub _unknown: UnknownFields,
}

/// What a [`List`] can hold: any [`Kind`], or [`RawExtension`]. It cannot be implemented by hand.
pub trait ListItem: sealed::Sealed + Reflect + Clone + fmt::Debug + PartialEq {
    #[doc(hidden)]
    const LIST_GVK: GroupVersionKind;
}

impl<T: Kind> ListItem for T {
    const LIST_GVK: GroupVersionKind = <T as Kind>::LIST_GVK;
}

impl ListItem for RawExtension {
    const LIST_GVK: GroupVersionKind = GroupVersionKind::from_static("", "v1", "List");
}

mod sealed {
    pub trait Sealed {}

    impl<T: crate::Kind> Sealed for T {}
    impl Sealed for super::RawExtension {}
}

/// The items print by their own `Debug`, which may hide more than their shapes tell.
impl<T: ListItem> fmt::Debug for List<T> {
    fn fmt(&self, f: &mut fmt::Formatter<'_>) -> fmt::Result {
        let mut out = f.debug_struct("List");
        if self.metadata != ListMeta::default() {
            out.field("metadata", &self.metadata);
        }
        out.field("items", &self.items);
        if self._unknown.is_empty() { out.finish() } else { out.finish_non_exhaustive() }
    }
}

impl<T: ListItem> Default for List<T> {
    fn default() -> Self {
        Vec::new().into()
    }
}

impl<T: ListItem> From<Vec<T>> for List<T> {
    fn from(items: Vec<T>) -> Self {
        Self { metadata: ListMeta::default(), items, _unknown: UnknownFields::new() }
    }
}

impl<T: ListItem> FromIterator<T> for List<T> {
    fn from_iter<I: IntoIterator<Item = T>>(items: I) -> Self {
        Vec::from_iter(items).into()
    }
}

impl<T: ListItem> IntoIterator for List<T> {
    type Item = T;
    type IntoIter = std::vec::IntoIter<T>;

    fn into_iter(self) -> Self::IntoIter {
        self.items.into_iter()
    }
}

impl<'a, T: ListItem> IntoIterator for &'a List<T> {
    type Item = &'a T;
    type IntoIter = std::slice::Iter<'a, T>;

    fn into_iter(self) -> Self::IntoIter {
        self.items.iter()
    }
}

impl<'a, T: ListItem> IntoIterator for &'a mut List<T> {
    type Item = &'a mut T;
    type IntoIter = std::slice::IterMut<'a, T>;

    fn into_iter(self) -> Self::IntoIter {
        self.items.iter_mut()
    }
}
