//! Collects the differences from Go, so that one run shows all kinds of them.

use std::fmt::Display;

/// The comparisons that a test has made.
#[derive(Default)]
pub struct Tally {
    compared: usize,
    failures: Vec<String>,
}

impl Tally {
    /// Records a failure.
    pub fn fail(&mut self, case: impl Display, reason: impl Display) {
        self.failures.push(format!("{case}: {reason}"));
    }

    /// The value, or else `None` and a recorded failure.
    pub fn ok<T>(&mut self, case: impl Display, outcome: Result<T, impl Display>) -> Option<T> {
        outcome.map_err(|error| self.fail(case, error)).ok()
    }

    /// Compares our output with Go's, and records the place where they part.
    pub fn same(&mut self, case: impl Display, ours: Result<Vec<u8>, impl Display>, go: &[u8]) {
        self.compared += 1;
        let Some(ours) = self.ok(&case, ours).filter(|ours| ours != go) else { return };
        let at = ours.iter().zip(go).take_while(|(ours, go)| ours == go).count();
        let around = |bytes: &[u8]| bytes[at.saturating_sub(60)..bytes.len().min(at + 40)].escape_ascii().to_string();
        self.fail(case, format!("differs at byte {at}\n  ours: {}\n  Go's: {}", around(&ours), around(go)));
    }

    /// Panics if anything failed, and otherwise gives the number of calls to [`same`](Self::same).
    #[track_caller]
    pub fn finish(self) -> usize {
        let shown: Vec<_> = self.failures.iter().step_by(self.failures.len() / 25 + 1).map(String::as_str).collect();
        assert!(shown.is_empty(), "{} failures, among them:\n{}", self.failures.len(), shown.join("\n"));
        self.compared
    }
}
