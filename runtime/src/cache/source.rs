//! [`Source`]: what one informer follows. Watches with equal sources share the informer.

use std::fmt;
use std::sync::Arc;

use apimachinery::rest::Mapping;
use apimachinery::selector::{FieldSelector, Selector};
use apimachinery::{Object, Str};

use super::object_type::ObjectType;

#[derive(Clone)]
pub(super) struct Source {
    pub(super) object_type: ObjectType,
    pub(super) mapping: Mapping,
    /// It is `None` for all namespaces, and for a kind that has none.
    pub(super) namespace: Option<Str>,
    pub(super) labels: Selector,
    pub(super) fields: FieldSelector,
    pub(super) transforms: Vec<Transform>,
}

/// A function that edits each object before it is stored.
#[derive(Clone)]
pub(super) struct Transform {
    /// The address of the user's function. One function may have two, which only costs a second informer.
    address: usize,
    edit: Edit,
}

type Edit = Arc<dyn Fn(&mut dyn Object) + Send + Sync>;

impl Transform {
    pub(super) fn new<T: Object>(function: fn(&mut T)) -> Self {
        let edit = move |object: &mut dyn Object| {
            if let Some(object) = object.downcast_mut() {
                function(object);
            }
        };
        Self { address: function as usize, edit: Arc::new(edit) }
    }

    pub(super) fn apply(&self, object: &mut dyn Object) {
        (self.edit)(object);
    }
}

impl PartialEq for Transform {
    fn eq(&self, other: &Self) -> bool {
        self.address == other.address
    }
}

impl PartialEq for Source {
    fn eq(&self, other: &Self) -> bool {
        self.object_type.id == other.object_type.id
            && self.mapping.gvr() == other.mapping.gvr()
            && self.namespace == other.namespace
            && self.labels == other.labels
            && self.fields == other.fields
            && self.transforms == other.transforms
    }
}

/// Such as `pods in "shop"`.
impl fmt::Display for Source {
    fn fmt(&self, f: &mut fmt::Formatter<'_>) -> fmt::Result {
        write!(f, "{}", self.mapping.gvr().group_resource())?;
        match &self.namespace {
            Some(namespace) => write!(f, " in {namespace:?}"),
            None => Ok(()),
        }
    }
}
