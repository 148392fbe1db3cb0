//! [`Foreign`], which makes an object of another crate's type.

use std::fmt::{self, Debug};
use std::ops::{Deref, DerefMut};

use serde_core::Serialize;
use serde_core::de::DeserializeOwned;

use super::{Metadata, Object, StoredObject};
use crate::object::debug;
use crate::reflect::{Class, Mut, Ref, Shape};
use crate::{GroupVersionKind, Reflect};

/// A type that has only serde impls and on which nothing can be derived, such as k8s-openapi's,
/// as an [`Object`]. Register it with [`kind_as`](crate::scheme::SchemeBuilder::kind_as).
///
/// It is a [`StoredObject`]: its metadata is read and written through serde, so it always agrees
/// with the fields of `T`. `Debug` shows only the head of an object that holds a secret.
///
/// ```
/// use apimachinery::codec::CodecFactory;
/// use apimachinery::scheme::Scheme;
/// use apimachinery::{Foreign, GroupVersionKind};
///
/// #[derive(Clone, Debug, Default, PartialEq, serde::Serialize, serde::Deserialize)]
/// struct Oven {
///     celsius: i32,
/// }
///
/// let gvk = GroupVersionKind::new("example.com", "v1", "Oven");
/// let codecs = CodecFactory::new(Scheme::builder().kind_as::<Foreign<Oven>>(gvk).build()?);
/// let decoded = codecs.decoder().decode(b"apiVersion: example.com/v1\nkind: Oven\ncelsius: 250")?;
/// assert_eq!(decoded.object().downcast_ref::<Foreign<Oven>>().unwrap().celsius, 250);
/// # Ok::<(), apimachinery::Error>(())
/// ```
#[derive(Clone, Default, PartialEq, Eq, Hash)]
pub struct Foreign<T>(pub T);

impl<T> From<T> for Foreign<T> {
    fn from(object: T) -> Self {
        Self(object)
    }
}

impl<T: Debug> Debug for Foreign<T>
where
    Self: Reflect,
{
    fn fmt(&self, f: &mut fmt::Formatter<'_>) -> fmt::Result {
        debug::foreign(self.view(), &self.0, f)
    }
}

impl<T> Deref for Foreign<T> {
    type Target = T;

    fn deref(&self) -> &T {
        &self.0
    }
}

impl<T> DerefMut for Foreign<T> {
    fn deref_mut(&mut self) -> &mut T {
        &mut self.0
    }
}

impl<T: Serialize + DeserializeOwned + Default + Send + Sync + 'static> Reflect for Foreign<T> {
    const CLASS: Class = Class::Other;

    fn shape() -> Shape {
        Shape::SerdeOnly(None)
    }

    fn zero() -> Self {
        Self::default()
    }

    fn view(&self) -> Ref<'_> {
        Ref::SerdeOnly(&self.0)
    }

    fn place(&mut self) -> Mut<'_> {
        Mut::SerdeOnly(&mut self.0)
    }
}

impl<T: Clone + Debug + PartialEq> Object for Foreign<T>
where
    Self: Reflect,
{
    fn gvk(&self) -> Option<GroupVersionKind> {
        None
    }

    fn metadata(&self) -> Option<&dyn Metadata> {
        None
    }

    fn metadata_mut(&mut self) -> Option<&mut dyn Metadata> {
        None
    }
}

impl<T> StoredObject for Foreign<T> where Self: Object {}
