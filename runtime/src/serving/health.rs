//! [`Health`]: the checks behind `/healthz` and `/readyz`.

use std::fmt;
use std::panic::{AssertUnwindSafe, catch_unwind};
use std::sync::{Arc, Mutex, PoisonError};

/// The checks that say whether a program is alive, and whether it is ready. Clones share them.
///
/// A check runs for each probe, so it must be quick and must not block.
///
/// ```
/// use apimachinery_runtime::serving::Health;
///
/// let health = Health::default();
/// health.add_readiness("oven", || Err("it is still cold".into()));
/// assert_eq!(health.liveness(), Ok(()));
/// assert_eq!(health.readiness(), Err("[-]oven failed: it is still cold\n".into()));
/// ```
#[derive(Clone, Default)]
pub struct Health {
    liveness: Checks,
    readiness: Checks,
}

#[derive(Clone, Default)]
struct Checks(Arc<Mutex<Vec<(String, Check)>>>);

type Check = Arc<dyn Fn() -> Result<(), String> + Send + Sync>;

impl Health {
    /// Adds a check to `/healthz`. The kubelet restarts a container in which it keeps failing.
    pub fn add_liveness(
        &self,
        name: impl Into<String>,
        check: impl Fn() -> Result<(), String> + Send + Sync + 'static,
    ) {
        self.liveness.add(name.into(), Arc::new(check));
    }

    /// Adds a check to `/readyz`. A rollout waits until it passes.
    pub fn add_readiness(
        &self,
        name: impl Into<String>,
        check: impl Fn() -> Result<(), String> + Send + Sync + 'static,
    ) {
        self.readiness.add(name.into(), Arc::new(check));
    }

    /// Runs the liveness checks. The error has a line for each that fails, with its name and its reason.
    pub fn liveness(&self) -> Result<(), String> {
        self.liveness.run()
    }

    /// Runs the readiness checks. The error has a line for each that fails, with its name and its reason.
    pub fn readiness(&self) -> Result<(), String> {
        self.readiness.run()
    }
}

impl Checks {
    fn add(&self, name: String, check: Check) {
        self.0.lock().unwrap_or_else(PoisonError::into_inner).push((name, check));
    }

    fn run(&self) -> Result<(), String> {
        // The lock is not held while a check runs, since that may take locks of its own.
        let checks = self.0.lock().unwrap_or_else(PoisonError::into_inner).clone();
        let mut report = String::new();
        for (name, check) in checks {
            let outcome = catch_unwind(AssertUnwindSafe(|| check())).unwrap_or_else(|_| Err("it panicked".into()));
            if let Err(reason) = outcome {
                report += &format!("[-]{name} failed: {reason}").replace(char::is_control, " ");
                report.push('\n');
            }
        }
        if report.is_empty() { Ok(()) } else { Err(report) }
    }
}

impl fmt::Debug for Health {
    fn fmt(&self, f: &mut fmt::Formatter<'_>) -> fmt::Result {
        f.debug_struct("Health").finish_non_exhaustive()
    }
}
