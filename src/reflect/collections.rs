//! [`Reflect`] for options, boxes, lists and maps.

use std::borrow::Borrow;
use std::collections::{BTreeMap, HashMap, btree_map, hash_map};
use std::hash::{BuildHasher, Hash};

use super::{Class, Mapping, Mut, Optional, Ref, Reflect, Sequence, Shape};
use crate::base::order;
use crate::{Map, Result};

impl<T: Reflect> Reflect for Option<T> {
    const CLASS: Class = Class::Option;
    const CONTENT: Class = T::CONTENT;

    fn shape() -> Shape {
        Shape::Option(T::shape)
    }

    #[inline]
    fn zero() -> Self {
        None
    }

    #[inline]
    fn view(&self) -> Ref<'_> {
        match self {
            Some(value) => value.view(),
            None => Ref::Null,
        }
    }

    #[inline]
    fn place(&mut self) -> Mut<'_> {
        Mut::Option(self)
    }

    #[inline]
    fn is_present(&self) -> bool {
        self.is_some()
    }
}

impl<T: Reflect> Optional for Option<T> {
    fn get_mut(&mut self) -> Option<Mut<'_>> {
        Some(self.as_mut()?.place())
    }

    fn get_or_zero(&mut self) -> Mut<'_> {
        self.get_or_insert_with(T::zero).place()
    }

    fn clear(&mut self) {
        *self = None;
    }
}

impl<T: Reflect> Reflect for Box<T> {
    const CLASS: Class = T::CLASS;
    const CONTENT: Class = T::CONTENT;
    const ALLOWS_ZERO: Option<bool> = T::ALLOWS_ZERO;
    const FOOTPRINT: usize = size_of::<Self>() + size_of::<T>();

    fn shape() -> Shape {
        T::shape()
    }

    #[inline]
    fn zero() -> Self {
        Box::new(T::zero())
    }

    #[inline]
    fn view(&self) -> Ref<'_> {
        T::view(self)
    }

    #[inline]
    fn place(&mut self) -> Mut<'_> {
        T::place(self)
    }

    #[inline]
    fn is_present(&self) -> bool {
        T::is_present(self)
    }
}

/// The body of `Reflect` for a list or a map of `T`.
macro_rules! collection {
    ($form:ident) => {
        const CLASS: Class = Class::$form;

        fn shape() -> Shape {
            Shape::$form(T::shape)
        }

        #[inline]
        fn zero() -> Self {
            Self::default()
        }

        #[inline]
        fn view(&self) -> Ref<'_> {
            Ref::$form(self)
        }

        #[inline]
        fn place(&mut self) -> Mut<'_> {
            Mut::$form(self)
        }

        #[inline]
        fn is_present(&self) -> bool {
            !self.is_empty()
        }
    };
}

impl<T: Reflect> Reflect for Vec<T> {
    collection!(List);
}

/// Spare bytes that are not worth a call to the allocator.
const SLACK: usize = 64;

impl<T: Reflect> Sequence for Vec<T> {
    fn count(&self) -> usize {
        self.len()
    }

    fn item(&self, index: usize) -> Ref<'_> {
        self[index].view()
    }

    fn item_mut(&mut self, index: usize) -> Mut<'_> {
        self[index].place()
    }

    fn item_class_and_size(&self) -> (Class, usize) {
        (T::CLASS, T::FOOTPRINT)
    }

    fn push_zero(&mut self) -> Mut<'_> {
        // Room first, so that the item is built where it will stay.
        let index = self.len();
        if index == self.capacity() {
            Sequence::reserve(self, 1);
        }
        self.push(T::zero());
        self[index].place()
    }

    fn reserve(&mut self, more: usize) {
        if self.capacity() == 0 {
            *self = Vec::with_capacity(more);
        } else {
            Vec::reserve(self, more);
        }
    }

    fn shrink(&mut self) {
        if (self.capacity() - self.len()) * size_of::<T>() > SLACK {
            self.shrink_to_fit();
        }
    }

    fn clear(&mut self) {
        Vec::clear(self);
    }
}

/// The methods of `Mapping` that are the same for every type of map.
macro_rules! mapping {
    () => {
        fn entry_at(&self, key: &str) -> Option<Ref<'_>> {
            self.get(key).map(Reflect::view)
        }

        fn count(&self) -> usize {
            self.len()
        }

        fn entry_size(&self) -> usize {
            size_of::<String>() + T::FOOTPRINT
        }

        fn each_mut(&mut self, visit: &mut dyn FnMut(&str, Mut<'_>)) {
            for (key, value) in self {
                visit(Borrow::<str>::borrow(key), value.place());
            }
        }

        fn clear(&mut self) {
            Self::clear(self);
        }
    };
}

/// `Mapping::insert_zero` through the entry API of a std map.
macro_rules! insert_zero {
    ($module:ident) => {
        fn insert_zero(&mut self, key: &str) -> (Mut<'_>, bool) {
            match self.entry(key.to_owned().into()) {
                $module::Entry::Vacant(entry) => (entry.insert(T::zero()).place(), false),
                $module::Entry::Occupied(mut entry) => {
                    entry.insert(T::zero());
                    (entry.into_mut().place(), true)
                }
            }
        }
    };
}

impl<T: Reflect> Reflect for Map<T> {
    collection!(Map);
}

impl<T: Reflect> Mapping for Map<T> {
    mapping!();

    fn each(&self, visit: &mut dyn FnMut(&str, Ref<'_>) -> Result<()>) -> Result<()> {
        for (key, value) in self {
            visit(key, value.view())?;
        }
        Ok(())
    }

    fn insert_zero(&mut self, key: &str) -> (Mut<'_>, bool) {
        let (value, old) = self.replace(key.into(), T::zero());
        (value.place(), old.is_some())
    }

    fn reserve(&mut self, more: usize) {
        Map::reserve(self, more);
    }

    fn shrink(&mut self) {
        self.shrink_to_fit();
    }
}

/// What a std map may have as keys: `String`, `Str` and their like.
trait Key: Borrow<str> + From<String> + Ord + Hash + Send + Sync + 'static {}

impl<K: Borrow<str> + From<String> + Ord + Hash + Send + Sync + 'static> Key for K {}

impl<K: Key, T: Reflect> Reflect for BTreeMap<K, T> {
    collection!(Map);
}

impl<K: Key, T: Reflect> Mapping for BTreeMap<K, T> {
    mapping!();
    insert_zero!(btree_map);

    fn each(&self, visit: &mut dyn FnMut(&str, Ref<'_>) -> Result<()>) -> Result<()> {
        for (key, value) in self {
            visit(key.borrow(), value.view())?;
        }
        Ok(())
    }

    fn reserve(&mut self, _: usize) {}

    fn shrink(&mut self) {}
}

impl<K: Key, T: Reflect, S: BuildHasher + Default + Send + Sync + 'static> Reflect for HashMap<K, T, S> {
    collection!(Map);
}

impl<K: Key, T: Reflect, S: BuildHasher> Mapping for HashMap<K, T, S> {
    mapping!();
    insert_zero!(hash_map);

    fn each(&self, visit: &mut dyn FnMut(&str, Ref<'_>) -> Result<()>) -> Result<()> {
        let mut entries: Vec<(&K, &T)> = self.iter().collect();
        order::sort_by_key(&mut entries, |(key, _)| *key);
        for (key, value) in entries {
            visit(key.borrow(), value.view())?;
        }
        Ok(())
    }

    fn reserve(&mut self, more: usize) {
        HashMap::reserve(self, more);
    }

    fn shrink(&mut self) {}
}
