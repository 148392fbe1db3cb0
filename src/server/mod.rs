//! What an API server does between its HTTP stack and its storage. Nothing here does any I/O.
//!
//! | To | Use |
//! |---|---|
//! | Turn a write and the stored object into what to store | [`Strategy::write`] |
//! | Run admission during a write, or retry its storage | [`Strategy::decode`], [`Write::propose`], [`Proposal::validate`] |
//! | Check a list or a watch, and select its objects | [`list_options`], [`Filter`] |
//! | See what a write would store, without a server | [`Preview`] |
//!
//! The [manual](crate::manual::server) has the guide.

// The rules for writes, and the methods of `Definition` that call them, need only the feature `schema`.
mod definition;
mod rules;

#[cfg(feature = "server")]
mod deletion;
#[cfg(feature = "server")]
mod endpoint;
#[cfg(feature = "server")]
mod filter;
#[cfg(feature = "server")]
mod identity;
#[cfg(feature = "server")]
mod options;
#[cfg(feature = "server")]
mod outcome;
#[cfg(feature = "server")]
mod preview;
#[cfg(feature = "server")]
mod stages;
#[cfg(feature = "server")]
mod strategy;
#[cfg(feature = "server")]
mod typed;
#[cfg(feature = "server")]
mod url;
#[cfg(feature = "server")]
mod warnings;

#[cfg(feature = "server")]
pub use filter::Filter;
#[cfg(feature = "server")]
pub use options::list_options;
#[cfg(feature = "server")]
pub use outcome::{Effect, Outcome};
#[cfg(feature = "server")]
pub use preview::{Preview, PreviewError, Previewed};
#[cfg(feature = "server")]
pub use stages::{Proposal, Write};
#[cfg(feature = "server")]
pub use strategy::Strategy;

/// The largest body that a [`Strategy`] takes by default: 3 MiB, as in kube-apiserver. Have the HTTP
/// stack read no more than this.
#[cfg(feature = "server")]
pub const MAX_BODY_BYTES: usize = crate::base::limits::MAX_REQUEST_BYTES;

/// How many generated names kube-apiserver tries before it answers that the object exists.
#[cfg(feature = "server")]
pub const MAX_NAME_ATTEMPTS: usize = 8;
