//! What an API server does between its HTTP stack and its storage.
//!
//! A [`Strategy`] turns a write and the stored object into what to store, and a [`Filter`] says
//! which objects a list or a watch is about. Neither does any I/O.

mod filter;
mod identity;
mod lifecycle;
mod options;
mod outcome;
mod strategy;
mod warnings;

pub use filter::Filter;
pub use outcome::{Effect, Outcome};
pub use strategy::Strategy;

use crate::rest::Request;

/// The largest body that a [`Strategy`] takes by default: 3 MiB, as in kube-apiserver. Have the HTTP
/// stack read no more than this.
pub const MAX_BODY_BYTES: usize = crate::base::limits::MAX_REQUEST_BYTES;

/// Each Namespace is within itself by its URL, but has no namespace of its own.
fn namespace_of(request: &Request) -> Option<&str> {
    let is_namespace = request.gvr().is_some_and(|gvr| gvr.group().is_empty() && gvr.resource() == "namespaces");
    request.namespace().filter(|_| !is_namespace)
}
