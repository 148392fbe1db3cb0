//! [`Metadata`]: one way to reach the name, labels and owners of typed and untyped objects.

mod owners;

use std::borrow::Cow;

use owners::check_scope;

use crate::object::metadata::{ObjectMeta, OwnerReference};
use crate::object::values::Time;
use crate::{Map, Object, Reflect, Result, Str, Value};

const METADATA: &str = "metadata";

/// Where an object keeps its metadata.
#[doc(hidden)]
pub enum Store<'a> {
    Typed(&'a ObjectMeta),
    /// The whole content of an untyped object.
    Untyped(&'a Map<Value>),
}

#[doc(hidden)]
pub enum StoreMut<'a> {
    Typed(&'a mut ObjectMeta),
    Untyped(&'a mut Map<Value>),
}

macro_rules! texts {
    ($($field:ident, $setter:ident, $key:literal;)*) => {$(
        #[doc = concat!("`metadata.", $key, "`, or the empty string.")]
        fn $field(&self) -> &str {
            match self.store() {
                Store::Typed(meta) => &meta.$field,
                Store::Untyped(content) => member(content, $key).and_then(Value::as_str).unwrap_or_default(),
            }
        }

        #[doc = concat!("Sets `metadata.", $key, "`; the empty string unsets it.")]
        fn $setter(&mut self, value: &str) {
            match self.store_mut() {
                StoreMut::Typed(meta) => meta.$field = value.into(),
                StoreMut::Untyped(content) if value.is_empty() => remove_member(content, $key),
                StoreMut::Untyped(content) => set_member(content, $key, value.into()),
            }
        }
    )*};
}

macro_rules! entries {
    ($($field:ident, $one:ident, $setter:ident, $remover:ident;)*) => {$(
        #[doc = concat!("The ", stringify!($one), " `key`.")]
        fn $one(&self, key: &str) -> Option<&str> {
            match self.store() {
                Store::Typed(meta) => meta.$field.get(key).map(Str::as_str),
                Store::Untyped(content) => match member(content, stringify!($field))?.as_map()?.get(key)? {
                    Value::Null => Some(""),
                    value => value.as_str(),
                },
            }
        }

        #[doc = concat!("Sets the ", stringify!($one), " `key`.")]
        fn $setter(&mut self, key: &str, value: &str) {
            match self.store_mut() {
                StoreMut::Typed(meta) => {
                    meta.$field.insert(key, value.into());
                }
                StoreMut::Untyped(content) => {
                    child(child(content, METADATA), stringify!($field)).insert(key, value.into());
                }
            }
        }

        #[doc = concat!("Removes the ", stringify!($one), " `key`, and tells whether it was there.")]
        fn $remover(&mut self, key: &str) -> bool {
            match self.store_mut() {
                StoreMut::Typed(meta) => meta.$field.remove(key).is_some(),
                StoreMut::Untyped(content) => remove_entry(content, stringify!($field), key).is_some(),
            }
        }
    )*};
}

macro_rules! parsed {
    ($($field:ident: $type:ty, $key:literal $(, $setter:ident($owned:ty))?;)*) => {$(
        #[doc = concat!("`metadata.", $key, "`.")]
        fn $field(&self) -> Result<Cow<'_, $type>> {
            match self.store() {
                Store::Typed(meta) => Ok(Cow::Borrowed(&meta.$field)),
                Store::Untyped(content) => parse_member(content, $key).map(Cow::Owned),
            }
        }

        $(
            #[doc = concat!("Replaces `metadata.", $key, "`.")]
            fn $setter(&mut self, value: $owned) -> Result<()> {
                match self.store_mut() {
                    StoreMut::Typed(meta) => meta.$field = value,
                    StoreMut::Untyped(content) if value.is_empty() => remove_member(content, $key),
                    StoreMut::Untyped(content) => set_member(content, $key, Value::from_typed(&value)?),
                }
                Ok(())
            }
        )?
    )*};
}

/// An object's `metadata`, field by field, whether it is typed or [`Unstructured`](crate::Unstructured).
///
/// `#[derive(Object)]` implements it; it cannot be implemented by hand.
///
/// An untyped object may hold anything there. The methods that return a `Result` report a wrong
/// type with its path; the others read it as absent, and their setters replace it. A typed
/// object never fails, and [`TypedMetadata`](crate::TypedMetadata) reaches its fields without a `Result`.
///
/// ```
/// use apimachinery::{Metadata, Unstructured, meta::ObjectMeta};
///
/// fn claim(object: &mut impl Metadata) {
///     object.set_label("app.kubernetes.io/managed-by", "pizzeria");
/// }
///
/// let mut typed = ObjectMeta::default();
/// let mut untyped = Unstructured::default();
/// claim(&mut typed);
/// claim(&mut untyped);
/// assert_eq!(typed.labels()?, untyped.labels()?);
/// # Ok::<(), apimachinery::Error>(())
/// ```
pub trait Metadata {
    #[doc(hidden)]
    fn store(&self) -> Store<'_>;

    #[doc(hidden)]
    fn store_mut(&mut self) -> StoreMut<'_>;

    texts! {
        name, set_name, "name";
        generate_name, set_generate_name, "generateName";
        namespace, set_namespace, "namespace";
        uid, set_uid, "uid";
        resource_version, set_resource_version, "resourceVersion";
    }

    entries! {
        labels, label, set_label, remove_label;
        annotations, annotation, set_annotation, remove_annotation;
    }

    parsed! {
        labels: Map<Str>, "labels", set_labels(Map<Str>);
        annotations: Map<Str>, "annotations", set_annotations(Map<Str>);
        finalizers: [Str], "finalizers", set_finalizers(Vec<Str>);
        owner_references: [OwnerReference], "ownerReferences", set_owner_references(Vec<OwnerReference>);
    }

    /// `metadata.generation`, or 0.
    fn generation(&self) -> i64 {
        match self.store() {
            Store::Typed(meta) => meta.generation,
            Store::Untyped(content) => member(content, "generation").and_then(Value::as_i64).unwrap_or(0),
        }
    }

    /// `metadata.creationTimestamp`, or the zero time.
    fn creation_timestamp(&self) -> Result<Time> {
        match self.store() {
            Store::Typed(meta) => Ok(meta.creation_timestamp),
            Store::Untyped(content) => parse_member(content, "creationTimestamp"),
        }
    }

    /// `metadata.deletionTimestamp`, which is set while the object is being deleted.
    fn deletion_timestamp(&self) -> Result<Option<Time>> {
        match self.store() {
            Store::Typed(meta) => Ok(meta.deletion_timestamp),
            Store::Untyped(content) => parse_member(content, "deletionTimestamp"),
        }
    }

    /// Whether the finalizer `name` is there.
    fn has_finalizer(&self, name: &str) -> Result<bool> {
        Ok(self.finalizers()?.iter().any(|finalizer| finalizer == name))
    }

    /// Adds the finalizer `name` unless it is there, and tells whether that is a change.
    fn add_finalizer(&mut self, name: &str) -> Result<bool> {
        if self.has_finalizer(name)? {
            return Ok(false);
        }
        let mut finalizers = self.finalizers()?.into_owned();
        finalizers.push(name.into());
        self.set_finalizers(finalizers)?;
        Ok(true)
    }

    /// Removes the finalizer `name`, however often it is there, and tells whether it was.
    fn remove_finalizer(&mut self, name: &str) -> Result<bool> {
        if !self.has_finalizer(name)? {
            return Ok(false);
        }
        let others = self.finalizers()?.iter().filter(|finalizer| *finalizer != name).cloned().collect();
        self.set_finalizers(others)?;
        Ok(true)
    }

    /// The owner that manages the object.
    fn controller(&self) -> Result<Option<OwnerReference>> {
        Ok(self.owner_references()?.iter().find(|owner| owner.is_controller()).cloned())
    }

    /// Whether the controller has the UID of `owner`: an earlier object of its name does not count.
    fn is_controlled_by(&self, owner: &dyn Metadata) -> Result<bool> {
        Ok(self.controller()?.is_some_and(|controller| controller.uid == owner.uid()))
    }

    /// Whether some owner has the UID of `owner`.
    fn is_owned_by(&self, owner: &dyn Metadata) -> Result<bool> {
        Ok(self.owner_references()?.iter().any(|reference| reference.uid == owner.uid()))
    }

    /// Makes `owner` the controller, and tells whether that is a change. Another controller is an
    /// error, and so is an owner in another namespace.
    ///
    /// ```
    /// use apimachinery::{Metadata, Unstructured, meta::ObjectMeta, yaml};
    ///
    /// let node: Unstructured = yaml::from_str("{apiVersion: v1, kind: Node, metadata: {name: a, uid: u1}}")?;
    /// let mut lease = ObjectMeta::default();
    /// assert!(lease.set_controller(&node)? && lease.is_controlled_by(&node)?);
    /// # Ok::<(), apimachinery::Error>(())
    /// ```
    fn set_controller(&mut self, owner: &dyn Object) -> Result<bool> {
        check_scope(owner, self.namespace())?;
        self.set_owner_reference(OwnerReference::to_controller(owner)?)
    }

    /// Makes `owner` an owner that is not the controller, and tells whether that is a change. An
    /// owner in another namespace is an error.
    fn set_owner(&mut self, owner: &dyn Object) -> Result<bool> {
        check_scope(owner, self.namespace())?;
        self.set_owner_reference(OwnerReference::to(owner)?)
    }

    /// Adds `reference`, in place of one with its group, kind and name, and tells whether that is
    /// a change. A second controller is an error.
    fn set_owner_reference(&mut self, reference: OwnerReference) -> Result<bool> {
        reference.set_on(self)
    }

    /// Removes the reference with the group, kind and name of `owner`, and tells whether there was one.
    fn remove_owner(&mut self, owner: &dyn Object) -> Result<bool> {
        let gone = OwnerReference::to(owner)?;
        let mut owners = self.owner_references()?.into_owned();
        let Some(index) = owners.iter().position(|other| other.names_same(&gone)) else { return Ok(false) };
        owners.remove(index);
        self.set_owner_references(owners)?;
        Ok(true)
    }

    /// All of the metadata.
    fn object_meta(&self) -> Result<Cow<'_, ObjectMeta>> {
        match self.store() {
            Store::Typed(meta) => Ok(Cow::Borrowed(meta)),
            Store::Untyped(content) => parse(content.get(METADATA), METADATA).map(Cow::Owned),
        }
    }

    /// Replaces all of the metadata.
    fn set_object_meta(&mut self, value: ObjectMeta) -> Result<()> {
        match self.store_mut() {
            StoreMut::Typed(meta) => *meta = value,
            StoreMut::Untyped(content) => {
                content.insert(METADATA, Value::from_typed(&value)?);
            }
        }
        Ok(())
    }
}

impl Metadata for ObjectMeta {
    fn store(&self) -> Store<'_> {
        Store::Typed(self)
    }

    fn store_mut(&mut self) -> StoreMut<'_> {
        StoreMut::Typed(self)
    }
}

fn member<'a>(content: &'a Map<Value>, key: &str) -> Option<&'a Value> {
    content.get(METADATA)?.as_map()?.get(key)
}

fn parse<T: Reflect>(value: Option<&Value>, name: &str) -> Result<T> {
    value.map_or_else(|| Ok(T::zero()), Value::to_typed).map_err(|error| error.in_member(name))
}

fn parse_member<T: Reflect>(content: &Map<Value>, key: &str) -> Result<T> {
    match content.get(METADATA) {
        Some(Value::Map(metadata)) => parse(metadata.get(key), key).map_err(|error| error.in_member(METADATA)),
        // Absent metadata is empty, and anything else gets the error for what is no map.
        other => parse::<Map<Value>>(other, METADATA).map(|_| T::zero()),
    }
}

fn set_member(content: &mut Map<Value>, key: &str, value: Value) {
    child(content, METADATA).insert(key, value);
}

fn remove_member(content: &mut Map<Value>, key: &str) {
    if let Some(Value::Map(metadata)) = content.get_mut(METADATA) {
        metadata.remove(key);
    }
}

/// A map that this empties goes too, as it would from a typed object.
fn remove_entry(content: &mut Map<Value>, field: &str, key: &str) -> Option<Value> {
    let metadata = content.get_mut(METADATA)?.as_map_mut()?;
    let entries = metadata.get_mut(field)?.as_map_mut()?;
    let removed = entries.remove(key)?;
    if entries.is_empty() {
        metadata.remove(field);
    }
    Some(removed)
}

/// The map under `key`, which replaces anything else that is there.
fn child<'a>(parent: &'a mut Map<Value>, key: &str) -> &'a mut Map<Value> {
    parent.get_or_insert_with(key, Value::default).make_map()
}
