//! The code that joins this library to kube-rs.

/// A `kube::Client` as the transport of our client. `docs/kube-rs.md` quotes the file.
pub mod transport;
/// Our types under the `Api` and the `Controller` of kube-rs. `docs/kube-rs.md` quotes the file.
pub mod wrapped;

#[cfg(doctest)]
#[doc = include_str!("../../../docs/kube-rs.md")]
struct Page;
