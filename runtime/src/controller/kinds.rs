//! [`Kinds`]: the caches of one controller, and finding the right one for a type.

use std::any::{TypeId, type_name};

use apimachinery::rest::Mapping;
use apimachinery::{GroupVersionKind, Object};

use crate::cache::{DynCache, DynWatch, Informers};
use crate::{Error, ErrorKind};

/// A kind that a controller has declared.
pub(super) struct Kind {
    pub(super) mapping: Mapping,
    pub(super) cache: DynCache,
    type_id: TypeId,
    role: Role,
}

#[derive(Clone, Copy, PartialEq, Eq)]
pub(super) enum Role {
    Read,
    Owned,
}

impl Kind {
    pub(super) fn start(informers: &Informers, watch: &DynWatch, role: Role) -> Self {
        Self { mapping: watch.mapping().clone(), cache: informers.dyn_cache(watch), type_id: watch.type_id(), role }
    }
}

pub(super) struct Kinds {
    pub(super) primary: Kind,
    pub(super) others: Vec<Kind>,
}

impl Kinds {
    pub(super) fn all(&self) -> impl Iterator<Item = &Kind> {
        std::iter::once(&self.primary).chain(&self.others)
    }

    /// The one cache that holds the type `T`.
    pub(super) fn cached<T: Object>(&self) -> Result<&Kind, Error> {
        let matching = self.all().filter(|kind| kind.type_id == TypeId::of::<T>());
        only(matching.collect(), type_name::<T>(), "reads")
    }

    /// The one owned kind whose cache holds the type `T`.
    pub(super) fn owned_and_cached<T: Object>(&self) -> Result<&Kind, Error> {
        let matching = self.owned().filter(|kind| kind.type_id == TypeId::of::<T>());
        only(matching.collect(), type_name::<T>(), "owns")
    }

    /// The owned kind `gvk`, in whichever type it is cached. A foreign object has no `gvk`, and goes by its type.
    pub(super) fn owned_as<T: Object>(&self, gvk: Option<GroupVersionKind>) -> Result<&Kind, Error> {
        match gvk {
            Some(gvk) => {
                self.owned().find(|kind| *kind.mapping.gvk() == gvk).ok_or_else(|| undeclared(gvk.kind(), "owns"))
            }
            None => self.owned_and_cached::<T>(),
        }
    }

    fn owned(&self) -> impl Iterator<Item = &Kind> {
        self.others.iter().filter(|kind| kind.role == Role::Owned)
    }
}

/// Several declarations may share one informer. If they do not, any choice could give the wrong answer.
fn only<'a>(matching: Vec<&'a Kind>, name: &str, method: &str) -> Result<&'a Kind, Error> {
    let first = *matching.first().ok_or_else(|| undeclared(name, method))?;
    if matching.iter().all(|kind| kind.cache.is_same(&first.cache)) {
        return Ok(first);
    }
    let message = format!("the controller watches {name} in several ways; choose one with `informers().cache(watch)`");
    Err(Error::new(ErrorKind::Config, message))
}

fn undeclared(name: &str, method: &str) -> Error {
    Error::new(ErrorKind::Config, format!("the controller has not declared {name}; add it with `Controller::{method}`"))
}
