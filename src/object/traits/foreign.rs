//! [`Foreign`], which makes an object of another crate's type.

use std::fmt::Debug;
use std::ops::{Deref, DerefMut};

use serde_core::Serialize;
use serde_core::de::DeserializeOwned;

use super::{Metadata, Object};
use crate::reflect::{Class, Mut, Ref, Shape};
use crate::{GroupVersionKind, Reflect};

/// A type that has only serde impls and on which nothing can be derived, such as k8s-openapi's,
/// as an [`Object`]. Register it with [`kind_as`](crate::scheme::SchemeBuilder::kind_as).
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
#[derive(Clone, Debug, Default, PartialEq, Eq)]
pub struct Foreign<T>(pub T);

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
