//! [`Rule`]: which requests a handler sees.

use std::fmt::Display;
use std::time::Duration;

use apimachinery::Str;
use apimachinery::webhook::Operation;

/// Which requests kube-apiserver sends to a handler, and what it does when it gets no answer.
///
/// ```
/// use apimachinery::webhook::Operation;
/// use apimachinery_runtime::webhook::Rule;
///
/// let rule = Rule::new().operations([Operation::CREATE]).namespace_labels("sidecars=on").ignore_failures();
/// ```
#[derive(Clone, Debug)]
#[must_use]
pub struct Rule {
    pub(super) operations: Vec<Operation>,
    pub(super) subresources: Vec<Str>,
    pub(super) labels: Vec<String>,
    pub(super) namespace_labels: Vec<String>,
    pub(super) ignores_failures: bool,
    pub(super) timeout: Duration,
}

impl Rule {
    /// Creates and updates, in all namespaces. A request is refused if the handler cannot be reached.
    pub fn new() -> Self {
        Self {
            operations: vec![Operation::CREATE, Operation::UPDATE],
            subresources: Vec::new(),
            labels: Vec::new(),
            namespace_labels: Vec::new(),
            ignores_failures: false,
            timeout: Duration::from_secs(10),
        }
    }

    /// Only these operations: `CREATE`, `UPDATE`, and for a validating handler also `DELETE`.
    pub fn operations(mut self, operations: impl IntoIterator<Item = Operation>) -> Self {
        self.operations = operations.into_iter().collect();
        self
    }

    /// Also writes to this subresource. Its objects must be of the resource's kind, as those of `status` are.
    pub fn subresource(mut self, name: &str) -> Self {
        self.subresources.push(name.into());
        self
    }

    /// Only objects whose labels match `selector`, before or after the write. Several selectors must all match.
    pub fn labels(mut self, selector: impl Display) -> Self {
        self.labels.push(selector.to_string());
        self
    }

    /// Only objects in namespaces whose labels match `selector`. Several selectors must all match.
    pub fn namespace_labels(mut self, selector: impl Display) -> Self {
        self.namespace_labels.push(selector.to_string());
        self
    }

    /// Lets a request through if the handler cannot be reached or takes too long. Its errors still deny.
    pub fn ignore_failures(mut self) -> Self {
        self.ignores_failures = true;
        self
    }

    /// Sets how long kube-apiserver waits, from 1 to 30 seconds. By default that is 10.
    pub fn timeout(mut self, timeout: Duration) -> Self {
        self.timeout = timeout;
        self
    }
}

impl Default for Rule {
    fn default() -> Self {
        Self::new()
    }
}
