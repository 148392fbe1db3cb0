//! [`Head`]: what every stage knows about a write, apart from its body.

use std::sync::Arc;

use crate::Str;
use crate::rest::Request;
use crate::server::endpoint::Endpoint;

pub(super) struct Head {
    pub(super) endpoint: Arc<Endpoint>,
    pub(super) request: Request,
    /// The field manager's name.
    pub(super) manager: Str,
    pub(super) is_dry_run: bool,
}

impl Head {
    pub(super) fn new(endpoint: &Arc<Endpoint>, request: &Request) -> Self {
        Self {
            endpoint: endpoint.clone(),
            request: request.clone(),
            manager: Str::default(),
            is_dry_run: request.query().get("dryRun").is_some(),
        }
    }

    /// Empty for the object itself.
    pub(super) fn subresource(&self) -> &str {
        self.request.subresource().unwrap_or_default()
    }
}
