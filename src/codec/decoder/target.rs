//! [`Target`]: the type that a document is read into.

use std::any::TypeId;

use crate::object::traits::new_object;
use crate::reflect::Shape;
use crate::scheme::TypeInfo;
use crate::{GroupVersionKind, Object, Reflect, Unstructured};

/// The type that the caller named.
#[derive(Clone, Copy, Debug)]
pub(in crate::codec) struct Target {
    pub(in crate::codec) id: TypeId,
    pub(super) new: fn() -> Box<dyn Object>,
    pub(super) shape: fn() -> Shape,
}

impl Target {
    pub(in crate::codec) fn of<T: Object + Reflect>() -> Self {
        Self { id: TypeId::of::<T>(), new: new_object::<T>, shape: T::shape }
    }

    pub(in crate::codec) fn is_unstructured(&self) -> bool {
        self.id == TypeId::of::<Unstructured>()
    }
}

impl From<&TypeInfo> for Target {
    fn from(info: &TypeInfo) -> Self {
        Self { id: info.id, new: info.new, shape: info.shape }
    }
}

/// An object, and the identity that it had on the wire.
pub(in crate::codec) type Identified = (Box<dyn Object>, GroupVersionKind);
