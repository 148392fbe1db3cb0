//! [`Encodings`]: the bytes that an object or an event has been sent as, kept for the next client.

use std::sync::{Mutex, PoisonError};

use apimachinery::GroupVersionKind;
use apimachinery::codec::MediaType;
use bytes::Bytes;

use crate::Rejection;

/// Everything that the bytes of an encoding depend on, besides the object.
#[derive(Clone, Copy, PartialEq, Eq)]
pub(super) struct Form {
    /// From [`Versions::number`].
    pub(super) version: usize,
    pub(super) media_type: MediaType,
    pub(super) role: Role,
}

/// What an object is sent as.
#[derive(Clone, Copy, PartialEq, Eq)]
pub(super) enum Role {
    ListItem,
    Added,
    Modified,
    Deleted,
}

/// At most one encoding for each form. No client can make up a form, so their number is bounded.
#[derive(Default)]
pub(super) struct Encodings(Mutex<Vec<(Form, Bytes)>>);

impl Encodings {
    /// The lock is held while `encode` runs, so that the watchers that one event wakes do not all encode it.
    pub(super) fn get_or_encode(
        &self,
        form: Form,
        encode: impl FnOnce() -> Result<Vec<u8>, Rejection>,
    ) -> Result<Bytes, Rejection> {
        let mut known = self.0.lock().unwrap_or_else(PoisonError::into_inner);
        if let Some((_, bytes)) = known.iter().find(|(known, _)| *known == form) {
            return Ok(bytes.clone());
        }
        // The copy has no spare capacity.
        let bytes = Bytes::copy_from_slice(&encode()?);
        known.reserve_exact(1);
        known.push((form, bytes.clone()));
        Ok(bytes)
    }
}

/// Numbers the served versions of a resource, so that a form is small and quick to compare.
#[derive(Default)]
pub(super) struct Versions(Mutex<Vec<GroupVersionKind>>);

impl Versions {
    pub(super) fn number(&self, gvk: &GroupVersionKind) -> usize {
        let mut known = self.0.lock().unwrap_or_else(PoisonError::into_inner);
        if let Some(number) = known.iter().position(|known| known == gvk) {
            return number;
        }
        known.push(gvk.clone());
        known.len() - 1
    }
}
