//! The pages of the manual whose examples run as this crate's tests.

#[doc = include_str!("../../docs/controllers.md")]
struct Controllers;

#[cfg(doctest)]
#[doc = include_str!("../../docs/caches.md")]
struct Caches;

#[doc = include_str!("../../docs/manifests.md")]
struct Manifests;

#[doc = include_str!("../../docs/webhook-server.md")]
struct WebhookServer;

#[doc = include_str!("../../docs/leader-election.md")]
struct LeaderElection;
