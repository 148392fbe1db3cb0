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

pub use filter::Filter;
pub use outcome::{Effect, Outcome};
pub use strategy::Strategy;
