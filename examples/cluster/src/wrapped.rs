use std::borrow::Cow;
use std::fmt;

use apimachinery::{Error, Foreign, Object, Resource, Result, StoredObject, Value, patch};
use kube::core::{ClusterResourceScope, NamespaceResourceScope, ObjectMeta};
use serde::{Deserialize, Deserializer, Serialize, Serializer, de, ser};

/// One of our objects, as a `kube::Resource`.
#[derive(Clone)]
pub struct Wrapped<T> {
    /// It never changes, so it shows what was edited in `metadata`.
    original: T,
    /// kube-rs borrows the metadata as a type of its own.
    metadata: ObjectMeta,
}

impl<T: Resource + StoredObject + Clone> Wrapped<T> {
    pub fn new(object: T) -> Result<Self> {
        if (&object as &dyn Object).has_nameless_fields() {
            return Err(Error::invalid("JSON would drop a newer server's fields; read the object through `Api::json`"));
        }
        Ok(Self { metadata: their_metadata(&object)?, original: object })
    }

    /// A copy of the object, with the edits that were made through `meta_mut`.
    pub fn to_object(&self) -> Result<T> {
        // Only the edits are carried over, so the fields that k8s-openapi lacks are kept.
        let before = Foreign(their_metadata(&self.original)?);
        let after = Foreign(self.metadata.clone());
        let mut metadata = Value::from_typed(&*self.original.read_metadata()?)?;
        patch::repeat_edit(&mut metadata, &before, &after)?;

        let mut object = self.original.clone();
        object.write_metadata(metadata.to_typed()?)?;
        Ok(object)
    }
}

fn their_metadata(object: &impl StoredObject) -> Result<ObjectMeta> {
    let metadata = Value::from_typed(&*object.read_metadata()?)?;
    Ok(metadata.to_typed::<Foreign<ObjectMeta>>()?.0)
}

/// The name in kube-rs of one of our scopes.
pub trait KubeScope {
    type Scope;
}

impl KubeScope for apimachinery::Namespaced {
    type Scope = NamespaceResourceScope;
}

impl KubeScope for apimachinery::Cluster {
    type Scope = ClusterResourceScope;
}

impl<T: Resource<Scope: KubeScope>> kube::Resource for Wrapped<T> {
    type DynamicType = ();
    type Scope = <T::Scope as KubeScope>::Scope;

    fn kind(_: &()) -> Cow<'_, str> {
        T::GVK.kind().to_owned().into()
    }

    fn group(_: &()) -> Cow<'_, str> {
        T::GVK.group().to_owned().into()
    }

    fn version(_: &()) -> Cow<'_, str> {
        T::GVK.version().to_owned().into()
    }

    fn plural(_: &()) -> Cow<'_, str> {
        T::PLURAL.into()
    }

    fn meta(&self) -> &ObjectMeta {
        &self.metadata
    }

    fn meta_mut(&mut self) -> &mut ObjectMeta {
        &mut self.metadata
    }
}

impl<T: Resource + StoredObject + Clone + Serialize> Serialize for Wrapped<T> {
    fn serialize<S: Serializer>(&self, serializer: S) -> Result<S::Ok, S::Error> {
        self.to_object().map_err(ser::Error::custom)?.serialize(serializer)
    }
}

impl<'de, T: Resource + StoredObject + Clone + Deserialize<'de>> Deserialize<'de> for Wrapped<T> {
    fn deserialize<D: Deserializer<'de>>(deserializer: D) -> Result<Self, D::Error> {
        Self::new(T::deserialize(deserializer)?).map_err(de::Error::custom)
    }
}

/// Only the name, because a Secret's annotations can hold its data.
impl<T> fmt::Debug for Wrapped<T> {
    fn fmt(&self, f: &mut fmt::Formatter<'_>) -> fmt::Result {
        f.debug_struct("Wrapped").field("name", &self.metadata.name).finish_non_exhaustive()
    }
}
