//! Makes the examples of the manual's pages doctests.

#[cfg(doctest)]
#[doc = include_str!("../../docs/storage.md")]
struct Storage;

#[cfg(doctest)]
#[doc = include_str!("../../docs/admission.md")]
struct Admission;

#[cfg(doctest)]
#[doc = include_str!("../../docs/apiserver.md")]
struct ApiServer;

#[cfg(doctest)]
#[doc = include_str!("../../docs/resources.md")]
struct Resources;

#[cfg(doctest)]
#[doc = include_str!("../../docs/proxy.md")]
struct Proxy;
