//! What may be written as a path into an [`Unstructured`](crate::Unstructured).

use crate::{FieldPath, Segment, Str};

/// One step of a path: a key (`&str`, `String`, [`Str`]) or a list index (`usize`). It is sealed.
pub trait AsSegment {
    #[doc(hidden)]
    fn as_hop(&self) -> Hop<'_>;
}

/// A path: an array, slice or `Vec` of [`AsSegment`]s, a tuple of up to ten, or a [`FieldPath`].
/// It is sealed.
#[diagnostic::on_unimplemented(
    note = "list the steps, as in `[\"spec\", \"replicas\"]`, or use `FieldPath::from(\"spec.replicas\")`"
)]
pub trait AsFieldPath {
    #[doc(hidden)]
    fn hop(&self, depth: usize) -> Option<Hop<'_>>;

    /// Whether the first step is a [`Segment::Key`], and so is surely meant as one key.
    #[doc(hidden)]
    fn starts_with_key(&self) -> bool {
        false
    }
}

#[derive(Clone, Copy)]
pub enum Hop<'a> {
    Key(&'a str),
    Index(usize),
}

/// The first `length` steps, for an error.
pub(super) fn prefix(path: &dyn AsFieldPath, length: usize) -> FieldPath {
    let segments = (0..length).map_while(|depth| path.hop(depth)).map(|hop| match hop {
        Hop::Key(key) => Segment::member(key),
        Hop::Index(index) => Segment::Index(index),
    });
    segments.collect()
}

macro_rules! keys {
    ($($type:ty),*) => {$(
        impl AsSegment for $type {
            fn as_hop(&self) -> Hop<'_> {
                Hop::Key(self)
            }
        }
    )*};
}

keys!(str, String, Str);

impl AsSegment for usize {
    fn as_hop(&self) -> Hop<'_> {
        Hop::Index(*self)
    }
}

impl AsSegment for Segment {
    fn as_hop(&self) -> Hop<'_> {
        match self {
            Self::Field(key) | Self::Key(key) => Hop::Key(key),
            Self::Index(index) => Hop::Index(*index),
        }
    }
}

impl<S: AsSegment + ?Sized> AsSegment for &S {
    fn as_hop(&self) -> Hop<'_> {
        S::as_hop(self)
    }
}

impl<S: AsSegment> AsFieldPath for [S] {
    fn hop(&self, depth: usize) -> Option<Hop<'_>> {
        self.get(depth).map(S::as_hop)
    }
}

impl<S: AsSegment, const N: usize> AsFieldPath for [S; N] {
    fn hop(&self, depth: usize) -> Option<Hop<'_>> {
        self.as_slice().hop(depth)
    }
}

impl<S: AsSegment> AsFieldPath for Vec<S> {
    fn hop(&self, depth: usize) -> Option<Hop<'_>> {
        self.as_slice().hop(depth)
    }
}

impl AsFieldPath for FieldPath {
    fn hop(&self, depth: usize) -> Option<Hop<'_>> {
        self.segments().hop(depth)
    }

    fn starts_with_key(&self) -> bool {
        matches!(self.segments(), [Segment::Key(_), ..])
    }
}

impl<P: AsFieldPath + ?Sized> AsFieldPath for &P {
    fn hop(&self, depth: usize) -> Option<Hop<'_>> {
        P::hop(self, depth)
    }

    fn starts_with_key(&self) -> bool {
        P::starts_with_key(self)
    }
}

macro_rules! tuples {
    () => {};
    ($first:ident $($rest:ident)*) => {
        #[allow(non_snake_case)]
        impl<$first: AsSegment, $($rest: AsSegment),*> AsFieldPath for ($first, $($rest,)*) {
            fn hop(&self, depth: usize) -> Option<Hop<'_>> {
                let ($first, $($rest,)*) = self;
                [$first.as_hop(), $($rest.as_hop()),*].get(depth).copied()
            }
        }

        tuples!($($rest)*);
    };
}

tuples!(A B C D E F G H I J);
