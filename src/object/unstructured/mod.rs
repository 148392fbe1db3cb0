//! Objects of any kind, held as nested maps.

mod extract;
mod list;
mod nested;
mod path;

use std::fmt;

pub use extract::{FromValue, FromValueMut};
pub use list::UnstructuredList;
pub use path::{AsFieldPath, AsSegment};

use crate::base::findings::Wanted;
use crate::base::identity::TypeMeta;
use crate::format::document::{Reading, read_as};
use crate::format::model::{self, ValueSource};
use crate::object::debug;
use crate::object::traits::{Store, StoreMut, StoredObject};
use crate::reflect::{Class, Mut, Ref, Shape};
use crate::{Error, ErrorKind, GroupVersionKind, Limits, Map, Metadata, Object, Reflect, Result, Value, json};

/// An object of any kind, held as nested maps.
///
/// A path is an array of keys, a tuple of keys and list indices, or a [`FieldPath`](crate::FieldPath).
/// Where it leads to nothing or to `null`, the result is `Ok(None)`; where it meets a wrong type, an
/// error with the path so far. Each string in an array or a tuple is one key, dots and all, and the
/// mistake `["spec.replicas"]` is an error.
///
/// ```
/// use apimachinery::{FieldPath, Metadata, Unstructured, yaml};
///
/// let mut object: Unstructured = yaml::from_str(
///     "{apiVersion: v1, kind: Pod, metadata: {name: web}, spec: {containers: [{image: nginx}]}}",
/// )?;
/// assert_eq!(object.name(), "web");
/// assert_eq!(object.get(("spec", "containers", 0, "image"))?, Some("nginx"));
/// assert_eq!(object.get(FieldPath::from("spec.containers[0].image"))?, Some("nginx"));
/// assert_eq!(object.get::<i64>(["spec", "priority"])?, None);
///
/// object.set(["metadata", "labels", "app.kubernetes.io/name"], "web")?;
/// let error = object.get::<bool>(["metadata", "name"]).unwrap_err();
/// assert_eq!(error.path().to_string(), "metadata.name");
/// # Ok::<(), apimachinery::Error>(())
/// ```
#[derive(Clone, Default, PartialEq)]
pub struct Unstructured(Map<Value>);

impl Unstructured {
    /// An object with nothing but its `apiVersion` and `kind`.
    pub fn new(gvk: &GroupVersionKind) -> Self {
        let mut object = Self::default();
        object.set_gvk(gvk);
        object
    }

    /// `object` as nested maps, under the identity that it gives itself. It fails where
    /// [`Value::from_typed`] does, and for any object with unknown protobuf fields. Storing the copy would
    /// delete those.
    pub fn from_object(object: &dyn Object) -> Result<Self> {
        let copy = Self::from_printed(object)?;
        if object.has_nameless_fields() {
            let error = Error::new(ErrorKind::UnknownField, "the object has protobuf fields that its type lacks");
            return Err(error.with_hint("read it as JSON, which gives their names"));
        }
        Ok(copy)
    }

    /// `object` as JSON would show it.
    pub(crate) fn from_printed(object: &dyn Object) -> Result<Self> {
        Self::from_object_as(object, object.gvk().as_ref(), false)
    }

    pub(crate) fn from_object_as(
        object: &dyn Object,
        gvk: Option<&GroupVersionKind>,
        drop_unknown: bool,
    ) -> Result<Self> {
        model::to_value(object.erased_view(), gvk.map(TypeMeta::from).as_ref(), drop_unknown)?.try_into()
    }

    /// This object as a `T`, by the rules of [`json::from_str`](crate::json::from_str).
    pub fn to_typed<T: Reflect>(&self) -> Result<T> {
        read_as(|place, reading| model::read(&mut ValueSource::of_map(&self.0, reading.limits), place, reading))
    }

    /// Fills `object`, which is zero, and gives all the findings that are `wanted`.
    pub(crate) fn read_into(&self, object: &mut dyn Object, wanted: Wanted) -> Result<Vec<Error>> {
        let limits = Limits::DEFAULT.max_findings(usize::MAX);
        let mut reading = Reading::new(&limits, wanted, false);
        model::read(&mut ValueSource::of_map(&self.0, &limits), object.erased_place(), &mut reading)?;
        Ok(reading.findings.into_vec())
    }

    /// The `apiVersion`, or the empty string.
    pub fn api_version(&self) -> &str {
        self.text(TypeMeta::API_VERSION)
    }

    /// The `kind`, or the empty string.
    pub fn kind(&self) -> &str {
        self.text(TypeMeta::KIND)
    }

    /// Sets `apiVersion` and `kind`.
    pub fn set_gvk(&mut self, gvk: &GroupVersionKind) {
        self.set_type_meta(&gvk.into());
    }

    /// The top-level members.
    pub fn content(&self) -> &Map<Value> {
        &self.0
    }

    /// The top-level members, to edit.
    pub fn content_mut(&mut self) -> &mut Map<Value> {
        &mut self.0
    }

    /// The top-level members.
    pub fn into_content(self) -> Map<Value> {
        self.0
    }

    pub(crate) fn type_meta(&self) -> TypeMeta {
        TypeMeta { api_version: self.api_version().into(), kind: self.kind().into() }
    }

    fn set_type_meta(&mut self, type_meta: &TypeMeta) {
        for (name, text) in type_meta.members() {
            self.0.insert(name, text.into());
        }
    }

    fn text(&self, key: &str) -> &str {
        self.0.get(key).and_then(Value::as_str).unwrap_or_default()
    }
}

/// It hides a Secret's values and other credentials. An object without a `kind` may be a Secret.
impl fmt::Debug for Unstructured {
    fn fmt(&self, f: &mut fmt::Formatter<'_>) -> fmt::Result {
        f.debug_tuple("Unstructured").field(&debug::document(Value::Map(self.0.clone()))).finish()
    }
}

impl Reflect for Unstructured {
    const CLASS: Class = Class::Map;

    fn shape() -> Shape {
        Shape::Map(Value::shape)
    }

    fn zero() -> Self {
        Self::default()
    }

    fn view(&self) -> Ref<'_> {
        self.0.view()
    }

    fn place(&mut self) -> Mut<'_> {
        self.0.place()
    }

    fn is_present(&self) -> bool {
        !self.0.is_empty()
    }
}

crate::__serde_by_reflection!(Unstructured);

impl Object for Unstructured {
    fn gvk(&self) -> Option<GroupVersionKind> {
        let gvk = GroupVersionKind::from_type_meta(self.api_version(), self.kind()).ok()?;
        (!gvk.version().is_empty() && !gvk.kind().is_empty()).then_some(gvk)
    }

    fn metadata(&self) -> Option<&dyn Metadata> {
        Some(self)
    }

    fn metadata_mut(&mut self) -> Option<&mut dyn Metadata> {
        Some(self)
    }
}

impl StoredObject for Unstructured {}

impl Metadata for Unstructured {
    fn store(&self) -> Store<'_> {
        Store::Untyped(&self.0)
    }

    fn store_mut(&mut self) -> StoreMut<'_> {
        StoreMut::Untyped(&mut self.0)
    }
}

impl From<Map<Value>> for Unstructured {
    fn from(content: Map<Value>) -> Self {
        Self(content)
    }
}

impl From<Unstructured> for Value {
    fn from(object: Unstructured) -> Self {
        Self::Map(object.0)
    }
}

impl From<Unstructured> for serde_json::Value {
    #[inline]
    fn from(object: Unstructured) -> Self {
        Value::from(object).into()
    }
}

impl TryFrom<Value> for Unstructured {
    type Error = Error;

    fn try_from(value: Value) -> Result<Self> {
        match value {
            Value::Map(content) => Ok(Self(content)),
            other => Err(Error::mismatch("an object", other.type_name())),
        }
    }
}

/// An integer beyond `i64` that would be rounded is an error.
impl TryFrom<serde_json::Value> for Unstructured {
    type Error = Error;

    #[inline]
    fn try_from(value: serde_json::Value) -> Result<Self> {
        refuse_rounding(&value)?;
        Value::from(value).try_into()
    }
}

// Compiled only for those who call it, as the conversion is.
#[inline]
fn refuse_rounding(value: &serde_json::Value) -> Result<()> {
    match value {
        serde_json::Value::Number(number) if !number.is_i64() => {
            // By its text, since serde_json has a feature that lets integers be of any length.
            let literal = number.to_string();
            if json::number::is_rounded(&literal, number.as_f64().unwrap_or(f64::INFINITY)) {
                return Err(json::number::rounded());
            }
        }
        serde_json::Value::Array(items) => {
            for (index, item) in items.iter().enumerate() {
                refuse_rounding(item).map_err(|error| error.in_item(index))?;
            }
        }
        serde_json::Value::Object(entries) => {
            for (key, entry) in entries {
                refuse_rounding(entry).map_err(|error| error.in_member(key))?;
            }
        }
        _ => {}
    }
    Ok(())
}
