//! [`ApiServer`]: puts the parts of a server together, by its flags.

mod certificate;
mod cluster;
mod gate;
mod listening;

use apimachinery_runtime::serving::Health;
use std::sync::Arc;
/// A handle to the checks may outlive the server, and must not keep its parts running or its file locked.
fn add_readiness<T: Send + Sync + 'static>(
    health: &Health,
    name: &str,
    part: &Arc<T>,
    check: fn(&T) -> Result<(), String>,
) {
    let part = Arc::downgrade(part);
    health.add_readiness(name, move || check(&*part.upgrade().ok_or("the server has stopped")?));
}
