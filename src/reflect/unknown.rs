//! [`UnknownFields`], where a struct keeps what it has no field for.

use std::fmt;
use std::hash::{Hash, Hasher};
use std::mem::ManuallyDrop;

use crate::base::identity::TypeMeta;
use crate::{Map, Value};

/// Keeps the fields of a document that its type does not declare. With it, an old client can read, edit
/// and write back a newer object without loss. It takes one word, and is empty by default.
///
/// ```
/// use apimachinery::{Reflect, UnknownFields, json};
///
/// #[derive(Reflect)]
/// struct Oven {
///     celsius: i32,
///     #[api(unknown)]
///     unknown: UnknownFields,
/// }
///
/// let mut oven: Oven = json::from_str(r#"{"celsius":250,"fan":true}"#)?;
/// oven.celsius = 300;
/// assert_eq!(json::to_string(&oven)?, r#"{"celsius":300,"fan":true}"#);
/// # Ok::<(), apimachinery::Error>(())
/// ```
#[derive(Default)]
pub struct UnknownFields(Option<ManuallyDrop<Box<Kept>>>);

// Every built-in struct has one of these, and it is nearly always empty. `Clone` and `Drop` are written by hand,
// with `ManuallyDrop`, so that only the test for that is inlined into each struct.
impl Clone for UnknownFields {
    #[inline]
    fn clone(&self) -> Self {
        Self(self.0.as_ref().map(|kept| kept.boxed_clone()))
    }
}

impl Drop for UnknownFields {
    #[inline]
    fn drop(&mut self) {
        if let Some(kept) = self.0.take() {
            Kept::free(kept);
        }
    }
}

/// The content of an [`UnknownFields`].
#[derive(Clone, Default)]
pub(crate) struct Kept {
    /// From JSON, YAML or CBOR.
    pub(crate) named: Map<Value>,
    /// From protobuf: whole records, keys included.
    pub(crate) records: Vec<u8>,
    /// Whether the other formats leave the records out, instead of refusing the object.
    pub(crate) is_printable: bool,
    /// The TypeMeta of a kind that is nested in another, such as an item of a list. It is written
    /// back, but does not count in comparisons.
    pub(crate) type_meta: TypeMeta,
}

impl Kept {
    #[cold]
    #[inline(never)]
    fn boxed_clone(&self) -> ManuallyDrop<Box<Self>> {
        ManuallyDrop::new(Box::new(self.clone()))
    }

    #[cold]
    #[inline(never)]
    fn free(kept: ManuallyDrop<Box<Self>>) {
        drop(ManuallyDrop::into_inner(kept));
    }
}

impl UnknownFields {
    /// No unknown fields.
    pub const fn new() -> Self {
        Self(None)
    }

    /// Whether there are none.
    pub fn is_empty(&self) -> bool {
        self.kept().is_none_or(|kept| kept.named.is_empty() && kept.records.is_empty())
    }

    #[doc(hidden)]
    #[inline]
    pub fn is_present(&self) -> bool {
        self.0.is_some()
    }

    pub(crate) fn kept(&self) -> Option<&Kept> {
        self.0.as_deref().map(Box::as_ref)
    }

    pub(crate) fn kept_mut(&mut self) -> &mut Kept {
        self.0.get_or_insert_default()
    }
}

impl PartialEq for UnknownFields {
    #[inline]
    fn eq(&self, other: &Self) -> bool {
        match (self.kept(), other.kept()) {
            (None, None) => true,
            (Some(ours), Some(theirs)) => ours.named == theirs.named && ours.records == theirs.records,
            _ => self.is_empty() && other.is_empty(),
        }
    }
}

/// No format decodes a NaN into an unknown field, so every value equals itself.
impl Eq for UnknownFields {}

/// It adds nothing to a hash, so that the structs that hold it can derive `Hash`. Values that differ
/// only here are rare, and `==` still tells them apart.
impl Hash for UnknownFields {
    fn hash<H: Hasher>(&self, _: &mut H) {}
}

impl fmt::Debug for UnknownFields {
    fn fmt(&self, f: &mut fmt::Formatter<'_>) -> fmt::Result {
        let mut map = f.debug_map();
        if let Some(kept) = self.kept() {
            map.entries(&kept.named);
            if !kept.records.is_empty() {
                map.entry(&"protobuf", &kept.records);
            }
        }
        map.finish()
    }
}
