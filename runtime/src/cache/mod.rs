//! Local copies of collections, which watches keep current.
//!
//! ```no_run
//! use apimachinery::ObjectKey;
//! use apimachinery_api::core::v1::Pod;
//! use apimachinery_client::Client;
//! use apimachinery_runtime::cache::{Informers, Watch};
//!
//! # async fn run() -> Result<(), apimachinery_runtime::Error> {
//! let informers = Informers::new(Client::connect().await?);
//! let pods = informers.cache(Watch::<Pod>::new().labels("tier=web"));
//! println!("there are {} web pods", pods.list().await?.len());
//!
//! informers.client().api::<Pod>().namespace("shop").delete("web").await?;
//! // The read waits until the cache has seen the deletion.
//! let web = pods.get(&ObjectKey::new("shop", "web")).await?;
//! assert!(web.is_none_or(|pod| pod.metadata.is_being_deleted()));
//! # Ok(()) }
//! ```
//!
//! | To | See |
//! |---|---|
//! | Say what to keep | [`Watch`] |
//! | Start a cache, and write so that it shows the write | [`Informers`] |
//! | Read objects | [`Cache`], [`Index`] |
//! | Hear of changes | [`Event`], [`Cache::on_event`], [`Cache::events`], [`filters`] |

mod dyn_cache;
mod event;
mod event_stream;
pub mod filters;
mod index;
mod informer;
mod informers;
mod object_type;
mod recorder;
mod registry;
mod source;
mod subscription;
mod typed;
mod watch;
mod write;

use std::panic::{AssertUnwindSafe, catch_unwind};
use std::sync::{Mutex, MutexGuard, PoisonError};

pub(crate) use self::dyn_cache::DynCache;
pub use self::event::Event;
pub use self::event_stream::EventStream;
pub use self::index::Index;
pub use self::informers::Informers;
pub use self::subscription::Subscription;
pub use self::typed::Cache;
pub(crate) use self::watch::DynWatch;
pub use self::watch::Watch;

/// The user's functions run within [`guarded`], so their panics leave nothing half done behind a lock.
fn lock<T>(mutex: &Mutex<T>) -> MutexGuard<'_, T> {
    mutex.lock().unwrap_or_else(PoisonError::into_inner)
}

/// Runs a function of the user's, whose `role` is for the log. It is `None` if that panics.
fn guarded<R>(role: &'static str, function: impl FnOnce() -> R) -> Option<R> {
    let outcome = catch_unwind(AssertUnwindSafe(function)).ok();
    if outcome.is_none() {
        tracing::error!("a cache's {role} has panicked");
    }
    outcome
}
