//! The registry, through our own client and through plain requests.

mod admission;
mod conformance;
mod custom;
mod documents;
mod harness;
mod kinds;
mod racks;
mod storing;
mod subresources;
mod verbs;
