//! Kubernetes controllers: write one `reconcile` function, and a [`Manager`] keeps it running.
//!
//! | To | See |
//! |---|---|
//! | Write a reconciler | [`Controller`], [`Context`], [`Action`] |
//! | Run it | [`Manager`] |
//! | Keep a local copy of a collection | [`cache`] |
//! | Run one replica at a time | [`leader`] |
//! | Serve admission and conversion | [`webhook`] |
//! | Print the CRDs and the RBAC rules | [`Manager::manifests`], [`Permission`], [`manifests`] |
//! | Tell users what happened | [`Context::status`], [`Context::event`], [`events`] |
//! | Add a health check or a metric | [`serving`] |
//! | Queue work of your own | [`queue`] |
//!
//! The manual has a tutorial and a guide, on the pages `operator` and `controllers` of `apimachinery::manual`.

pub mod cache;
mod controller;
pub mod events;
pub mod leader;
mod manager;
pub mod manifests;
#[cfg(doctest)]
mod manual;
mod permission;
pub mod queue;
pub mod serving;
pub mod webhook;

pub use apimachinery_client::{Error, ErrorKind};
pub use controller::{Action, Context, Controller, Enqueuer, StatusUpdate, Terminal};
pub use manager::Manager;
pub use permission::Permission;

/// Any error. A reconciler may fail in many ways, and `?` converts them all to this.
pub type BoxError = Box<dyn std::error::Error + Send + Sync>;

/// The result of a reconciler or of `main`. This crate's own functions fail with the client's [`Error`].
pub type Result<T, E = BoxError> = std::result::Result<T, E>;
