//! Leader election: lets one of several replicas work at a time, by a Lease that client-go's candidates can share.
//!
//! A [`LeaderElection`] holds the settings, and makes a [`Candidate`]. That waits for a [`Term`], whose [`Fence`]
//! stops the work before another replica can start. A manager does all of this by itself.
//!
//! ```no_run
//! use apimachinery_runtime::leader::LeaderElection;
//!
//! # async fn work() {}
//! # async fn run(client: apimachinery_client::Client) -> apimachinery_runtime::Result<()> {
//! let mut candidate = LeaderElection::new().candidate("billing", client)?;
//! loop {
//!     let term = candidate.acquire().await;
//!     if term.fence().run(work()).await.is_some() {
//!         term.release().await;
//!         return Ok(());
//!     }
//! }
//! # }
//! ```

// Why no two fences are held at once: a holder stops `renew_deadline` after it SENT its last successful write. Another
// candidate writes only over a record that it has SEEN unchanged for the longer `lease_duration`, and the server
// refuses that write if the record has changed since. A write is sent before it is seen, so no clocks are compared.

mod candidate;
mod election;
mod expiry;
mod fence;
mod lock;
mod term;

pub use candidate::Candidate;
pub use election::LeaderElection;
pub use fence::Fence;
pub use term::Term;
