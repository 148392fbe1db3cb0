//! The builder's methods for carrying.

use std::any::{TypeId, type_name};
use std::collections::HashSet;

use super::signature::Secrets;
use crate::scheme::{Convertible, SchemeBuilder};
use crate::validation::annotation_key_errors;

const MIN_SECRET_BYTES: usize = 16;

#[derive(Default)]
pub(crate) struct CarrySettings {
    pub(super) secrets: Secrets,
    /// The versions that were declared as stored.
    pub(crate) stored: HashSet<TypeId>,
}

impl SchemeBuilder {
    /// Keeps, in `annotation`, whatever a conversion to or from the version `S` would lose. The way
    /// back restores that, except where a client has edited the object in between.
    ///
    /// If `S` is the hub, this holds for every version of its kind.
    ///
    /// Anyone who may write the object may write the annotation. So it restores only values that
    /// the version which holds it has no place for, and only if they pass the schema options and
    /// the validation functions of their own version.
    pub fn carry<S: Convertible>(self, annotation: &str) -> Self {
        let mut builder = self.register::<S>();
        if let Some(reason) = annotation_key_errors(annotation).first() {
            let name = type_name::<S>();
            builder.error(format!("{name} cannot carry fields in the annotation {annotation:?}: {reason}"));
        }
        builder.member::<S>().carry = Some(annotation.into());
        builder
    }

    /// Signs carried status fields with `secret`, which is at least 16 random bytes, and restores
    /// none without its signature. All replicas need the same secret.
    ///
    /// This protects the status where only a conversion webhook runs. If there are several secrets,
    /// the first signs and all are accepted, which is how a secret is replaced.
    pub fn carry_secret(mut self, secret: impl AsRef<[u8]>) -> Self {
        let secret = secret.as_ref();
        if secret.len() < MIN_SECRET_BYTES {
            self.error(format!("the secret for carried fields needs at least {MIN_SECRET_BYTES} bytes"));
        }
        self.registry.carrying.secrets.0.push(secret.to_vec());
        self
    }

    /// Says that objects are stored as `S`, and not as their hub. A conversion to `S` then fails if
    /// what it must carry does not fit in the annotations, so that the write is refused.
    pub fn stored<S: Convertible>(self) -> Self {
        let mut builder = self.register::<S>();
        builder.registry.carrying.stored.insert(TypeId::of::<S>());
        builder
    }
}
