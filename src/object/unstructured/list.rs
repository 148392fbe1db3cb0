//! [`UnstructuredList`], a list of objects of any kind.

use super::Unstructured;
use crate::base::identity::TypeMeta;
use crate::object::metadata::ListMeta;
use crate::{Error, GroupVersionKind, Result, Value};

const ITEMS: &str = "items";

/// A list of objects of any kind. It is decoded and encoded as an [`Unstructured`], and converts
/// from and to one without copying.
///
/// The server leaves `apiVersion` and `kind` off the items of built-in lists. As in Go, such items
/// get them from the list.
///
/// ```
/// use apimachinery::{Unstructured, UnstructuredList, yaml};
///
/// let object: Unstructured = yaml::from_str("{apiVersion: v1, kind: PodList, items: [{spec: {}}]}")?;
/// let list = UnstructuredList::try_from(object)?;
/// assert_eq!(list.items[0].kind(), "Pod");
/// # Ok::<(), apimachinery::Error>(())
/// ```
#[derive(Clone, Debug, Default, PartialEq)]
#[non_exhaustive]
pub struct UnstructuredList {
    /// All but the items: `apiVersion`, `kind`, `metadata` and anything else.
    pub head: Unstructured,
    /// The items.
    pub items: Vec<Unstructured>,
}

impl UnstructuredList {
    /// An empty list whose own identity is `gvk`, such as `v1` `PodList`.
    pub fn new(gvk: &GroupVersionKind) -> Self {
        Self { head: Unstructured::new(gvk), items: Vec::new() }
    }

    /// The list's `metadata`, which holds its resource version and its continue token.
    pub fn metadata(&self) -> Result<ListMeta> {
        self.head.get(["metadata"]).map(Option::unwrap_or_default)
    }
}

impl Unstructured {
    /// Whether the object has a list of `items`.
    pub fn is_list(&self) -> bool {
        matches!(self.0.get(ITEMS), Some(Value::List(_)))
    }
}

impl TryFrom<Unstructured> for UnstructuredList {
    type Error = Error;

    fn try_from(mut head: Unstructured) -> Result<Self> {
        let values: Vec<Value> = match head.0.remove(ITEMS) {
            Some(Value::List(values)) => values.into(),
            Some(Value::Null) => Vec::new(),
            None if head.kind().ends_with("List") => Vec::new(),
            other => {
                let found = other.as_ref().map_or("nothing", Value::type_name);
                return Err(Error::mismatch("a list", found).in_member(ITEMS));
            }
        };
        let kind = head.kind().strip_suffix("List").unwrap_or(head.kind());
        let inherited = TypeMeta { api_version: head.api_version().into(), kind: kind.into() };
        let mut items = Vec::with_capacity(values.len());
        for (index, value) in values.into_iter().enumerate() {
            let mut item = Unstructured::try_from(value).map_err(|error| error.in_item(index).in_member(ITEMS))?;
            if item.api_version().is_empty() && item.kind().is_empty() {
                item.set_type_meta(&inherited);
            }
            items.push(item);
        }
        Ok(Self { head, items })
    }
}

impl From<UnstructuredList> for Unstructured {
    fn from(UnstructuredList { mut head, items }: UnstructuredList) -> Self {
        head.0.insert(ITEMS, items.into());
        head
    }
}

impl IntoIterator for UnstructuredList {
    type Item = Unstructured;
    type IntoIter = std::vec::IntoIter<Unstructured>;

    fn into_iter(self) -> Self::IntoIter {
        self.items.into_iter()
    }
}

impl<'a> IntoIterator for &'a UnstructuredList {
    type Item = &'a Unstructured;
    type IntoIter = std::slice::Iter<'a, Unstructured>;

    fn into_iter(self) -> Self::IntoIter {
        self.items.iter()
    }
}
