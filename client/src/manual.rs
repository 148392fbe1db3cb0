//! Makes the examples in the manual doctests.

#[cfg(doctest)]
#[doc = include_str!("../../docs/connecting.md")]
struct Connecting;

#[cfg(doctest)]
#[doc = include_str!("../../docs/transport.md")]
struct Transport;

#[cfg(all(doctest, feature = "websocket"))]
#[doc = include_str!("../../docs/exec.md")]
struct Exec;

#[cfg(doctest)]
#[doc = include_str!("../../docs/client.md")]
struct UsingACluster;

#[cfg(doctest)]
#[doc = include_str!("../../README.md")]
struct Readme;
