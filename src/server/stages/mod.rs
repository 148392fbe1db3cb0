//! The stages of a write: decode it, propose an object, and validate that.
//!
//! The two public types are thin shells that hold objects of the kind's type. The work is in `decode`,
//! `propose` and `conclude`.

mod conclude;
mod decode;
mod head;
mod propose;

use std::borrow::Cow;
use std::fmt;
use std::marker::PhantomData;
use std::sync::Arc;

use self::decode::Decoded;
use self::head::Head;
use self::propose::Draft;
use super::endpoint::Endpoint;
use super::outcome::Outcome;
use super::warnings;
use crate::codec::Decoder;
use crate::meta::DeleteOptions;
use crate::rest::Request;
use crate::scheme::Operation;
use crate::validation::Rejection;
use crate::{Object, Reflect, Result};

/// A request whose options have been checked and whose body has been decoded.
/// [`Strategy::decode`](super::Strategy::decode) makes it.
///
/// It does not depend on the stored object. If that changes before the server has stored the outcome,
/// the server calls [`propose`](Self::propose) again.
pub struct Write<T> {
    head: Head,
    decoded: Decoded,
    kind: PhantomData<fn() -> T>,
}

impl<T: Object + Reflect + Clone> Write<T> {
    pub(super) fn decode<'a>(
        endpoint: &Arc<Endpoint>,
        request: &Request,
        header: &dyn Fn(&str) -> Option<&'a str>,
        body: &[u8],
    ) -> Result<Self, Rejection> {
        let mut head = Head::new(endpoint, request);
        let decoded = decode::request(&mut head, header, body, decode_as::<T>)?;
        Ok(Self { head, decoded, kind: PhantomData })
    }

    pub(super) fn replacing(
        endpoint: &Arc<Endpoint>,
        request: &Request,
        user_agent: &str,
        object: T,
    ) -> Result<Self, Rejection> {
        let mut head = Head::new(endpoint, request);
        let decoded = decode::replacement(&mut head, user_agent, Box::new(object))?;
        Ok(Self { head, decoded, kind: PhantomData })
    }

    /// The request.
    pub fn request(&self) -> &Request {
        &self.head.request
    }

    /// Whether nothing will be stored.
    pub fn is_dry_run(&self) -> bool {
        self.head.is_dry_run
    }

    /// The options of a delete, which may have come in the body. Those of other writes are in the
    /// [request](Request::options).
    pub fn delete_options(&self) -> Option<&DeleteOptions> {
        self.decoded.delete_options()
    }

    /// The object that the client wants in place of `stored`, which is the object that the request names, if
    /// there is one. A patch is applied, and the fields get their managers.
    pub fn propose<'a>(&'a self, stored: Option<&'a T>) -> Result<Proposal<'a, T>, Rejection> {
        // A POST names no object.
        let mut old = stored.filter(|_| self.head.request.name().is_some()).map(Cow::Borrowed);
        if self.head.endpoint.custom.is_some()
            && let Some(old) = &mut old
        {
            self.head.endpoint.read_stored(old.to_mut())?;
        }
        let draft = propose::draft(&self.head, &self.decoded, erased(&old), &T::zero())?;
        Ok(Proposal { write: self, old, draft })
    }
}

/// What a write would make of the stored object, before the server's own rules. This is what mutating
/// admission sees. [`Write::propose`] makes it.
#[derive(Clone)]
#[must_use = "nothing has been validated yet"]
pub struct Proposal<'a, T: Clone> {
    write: &'a Write<T>,
    old: Option<Cow<'a, T>>,
    draft: Draft,
}

impl<T: Object + Reflect + Clone> Proposal<'_, T> {
    /// A create, an update or a delete. An apply or a PUT of an absent object is a create, and has to
    /// be authorized as one too.
    pub fn operation(&self) -> Operation {
        match (&self.draft.object, &self.old) {
            (None, _) => Operation::DELETE,
            (Some(_), Some(_)) => Operation::UPDATE,
            (Some(_), None) => Operation::CREATE,
        }
    }

    /// The object as it is to be; none on a delete.
    pub fn object(&self) -> Option<&T> {
        self.draft.object.as_deref()?.downcast_ref()
    }

    /// The object, for mutating admission to edit. It gets its defaults again afterwards.
    pub fn object_mut(&mut self) -> Option<&mut T> {
        self.draft.is_edited = true;
        self.draft.object.as_deref_mut()?.downcast_mut()
    }

    /// The stored object; none on a create.
    pub fn old_object(&self) -> Option<&T> {
        self.old.as_deref()
    }

    /// Adds a warning for the client, such as one from a webhook.
    pub fn warn(&mut self, warning: impl fmt::Display) {
        self.draft.remarks.warnings.push(warning.to_string());
    }

    /// The `Warning` headers so far. kube-apiserver sends them even if it then refuses the write.
    pub fn warnings(&self) -> impl Iterator<Item = String> + use<T> {
        warnings::headers(&self.draft.remarks.findings, &self.draft.remarks.warnings).into_iter()
    }

    /// Checks the preconditions, fills in the server's part of the object, runs the hooks and validates.
    /// The outcome's object is what validating admission sees.
    ///
    /// To try another generated name, call this on a clone of the proposal.
    pub fn validate(self) -> Result<Outcome<T>, Rejection> {
        let outcome = conclude::conclude(&self.write.head, &self.write.decoded, self.draft, erased(&self.old))?;
        Ok(outcome.map(|object| object.downcast().expect("every stage keeps the type of the object")))
    }
}

fn erased<'a, T: Object + Clone>(old: &'a Option<Cow<'_, T>>) -> Option<&'a dyn Object> {
    old.as_deref().map(|old| old as &dyn Object)
}

fn decode_as<T: Object + Reflect>(decoder: &Decoder, body: &[u8]) -> Result<decode::Document> {
    let decoded = decoder.decode_as::<T>(body)?;
    let gvk = decoded.gvk().clone();
    let findings = decoded.findings().to_vec();
    Ok(decode::Document { gvk, findings, object: Box::new(decoded.into_object()) })
}

/// Leaves out the body, which may be a Secret.
impl<T> fmt::Debug for Write<T> {
    fn fmt(&self, f: &mut fmt::Formatter<'_>) -> fmt::Result {
        f.debug_struct("Write").field("request", &self.head.request).finish_non_exhaustive()
    }
}

impl<T: Clone> fmt::Debug for Proposal<'_, T> {
    fn fmt(&self, f: &mut fmt::Formatter<'_>) -> fmt::Result {
        f.debug_struct("Proposal").field("write", self.write).finish_non_exhaustive()
    }
}
