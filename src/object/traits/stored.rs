//! [`StoredObject`]: the key and the metadata of an object, however it is held.

use std::borrow::Cow;

use super::{Object, members};
use crate::object::metadata::ObjectMeta;
use crate::reflect::Ref;
use crate::{Error, ErrorKind, ObjectKey, Result, Str, Value};

const METADATA: &str = "metadata";

/// An object with `ObjectMeta`, as a server stores it and a cache holds it.
///
/// Every kind with a field `metadata: ObjectMeta` has this trait from `#[derive(Object)]`. So do
/// [`Unstructured`](crate::Unstructured) and [`Foreign`](crate::Foreign). `dyn Object` has it too, for
/// code that is compiled once for all types.
///
/// ```
/// use apimachinery::meta::PartialObjectMetadata;
/// use apimachinery::{StoredObject, Unstructured, yaml};
///
/// fn protect(object: &mut impl StoredObject) -> apimachinery::Result<String> {
///     object.edit_metadata(|metadata| metadata.insert_finalizer("example.com/backup"))?;
///     Ok(format!("{} has {:?}", object.key(), object.read_metadata()?.finalizers))
/// }
///
/// let text = "metadata: {namespace: shop, name: web}";
/// let mut typed: PartialObjectMetadata = yaml::from_str(text)?;
/// let mut untyped: Unstructured = yaml::from_str(text)?;
/// assert_eq!(protect(&mut typed)?, r#"shop/web has ["example.com/backup"]"#);
/// assert_eq!(protect(&mut untyped)?, protect(&mut typed)?);
/// # Ok::<(), apimachinery::Error>(())
/// ```
#[diagnostic::on_unimplemented(note = "a stored object derives `Object` and has a field `metadata: ObjectMeta`")]
pub trait StoredObject: Object {
    /// The namespace and the name. What is absent, or is no string, is empty.
    fn key(&self) -> ObjectKey {
        match self.metadata() {
            Some(metadata) => ObjectKey::new(metadata.namespace(), metadata.name()),
            None => {
                ObjectKey::new(members::text(self, &[METADATA, "namespace"]), members::text(self, &[METADATA, "name"]))
            }
        }
    }

    /// `metadata.resourceVersion`, or the empty string. Like the key, it is cheap to read, and can
    /// be read even if the rest of the metadata is malformed.
    fn read_resource_version(&self) -> Str {
        match self.metadata() {
            Some(metadata) => metadata.resource_version().into(),
            None => members::text(self, &[METADATA, "resourceVersion"]),
        }
    }

    /// All of the metadata. A typed kind lends it, and other objects make a copy.
    ///
    /// It fails if a field has the wrong type, or if the kind has no `ObjectMeta`.
    fn read_metadata(&self) -> Result<Cow<'_, ObjectMeta>> {
        if let Some(metadata) = self.metadata() {
            return metadata.object_meta();
        }
        if !has_serde_metadata(self.erased_view()) {
            return Err(Error::new(ErrorKind::WrongKind, "the object is of a kind without ObjectMeta"));
        }
        let metadata = members::read(self.erased_view(), &[METADATA]).and_then(|metadata| metadata.to_typed());
        metadata.map(Cow::Owned).map_err(|error| error.in_member(METADATA))
    }

    /// Replaces all of the metadata. After an error the object is as it was.
    ///
    /// An object that only serde knows is written as JSON and read back. It is an error if that
    /// would lose anything: a field of the metadata that the type lacks, or one that serde skips.
    fn write_metadata(&mut self, metadata: ObjectMeta) -> Result<()> {
        if let Some(place) = self.metadata_mut() {
            return place.set_object_meta(metadata);
        }
        let old = Value::from_typed(&*self.read_metadata()?)?;
        let new = Value::from_typed(&metadata)?;
        if old != new {
            let edited = with_metadata(self.erased_clone(), &old, &new)?;
            self.erased_assign(edited);
        }
        Ok(())
    }

    /// Lets `edit` change the metadata, and returns its result.
    ///
    /// A typed kind is edited in place. Any other object is written to only if something changed,
    /// and can fail as in [`write_metadata`](Self::write_metadata).
    fn edit_metadata<R>(&mut self, edit: impl FnOnce(&mut ObjectMeta) -> R) -> Result<R>
    where
        Self: Sized,
    {
        (self as &mut dyn Object).edit_metadata(edit)
    }
}

/// A kind without `ObjectMeta`, such as `Status`, has an empty key, and its metadata is an error.
impl StoredObject for dyn Object {}

impl dyn Object {
    /// [`StoredObject::edit_metadata`], which a trait cannot offer on a `dyn` type.
    pub fn edit_metadata<R>(&mut self, edit: impl FnOnce(&mut ObjectMeta) -> R) -> Result<R> {
        if let Some(super::StoreMut::Typed(metadata)) = self.metadata_mut().map(|metadata| metadata.store_mut()) {
            return Ok(edit(metadata));
        }
        let old = self.read_metadata()?.into_owned();
        let mut new = old.clone();
        let result = edit(&mut new);
        if new != old {
            self.write_metadata(new)?;
        }
        Ok(result)
    }
}

fn has_serde_metadata(object: Ref<'_>) -> bool {
    matches!(object, Ref::SerdeOnly(_)) || matches!(object.member(METADATA), Some(Ref::SerdeOnly(_)))
}

/// Changes the metadata of a serde-only object from `old` to `new`.
fn with_metadata(mut object: Box<dyn Object>, old: &Value, new: &Value) -> Result<Box<dyn Object>> {
    let fields = |metadata: &Value| metadata.as_map().cloned().unwrap_or_default();
    let old_fields = fields(old);
    let new_fields = fields(new);
    // Only what changed is touched. The type may require a field that we leave out for being empty.
    members::edit(&mut *object, METADATA, &|metadata| {
        metadata.retain(|name, _| new_fields.contains_key(name) || !old_fields.contains_key(name));
        for (name, value) in &new_fields {
            if old_fields.get(name) != Some(value) {
                metadata.insert(name.to_string(), value.clone().into());
            }
        }
    })?;

    let kept = Value::from_typed(&*object.read_metadata()?)?;
    for name in new_fields.keys().chain(old_fields.keys()) {
        if kept[name.as_str()] != new[name.as_str()] {
            let error = Error::new(ErrorKind::Unsupported, "the type cannot hold this field");
            return Err(error.in_member(name).in_member(METADATA));
        }
    }
    Ok(object)
}
