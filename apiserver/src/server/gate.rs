//! [`Gate`]: a server's authenticators and its authorizer, from its flags and its code.

use std::sync::Arc;

use apimachinery_runtime::serving::Health;

use super::add_readiness;
use super::cluster::Clusters;
use crate::auth::{
    AccessReviews, Authenticator, Authorizer, CertificateAuth, Chain, Privileged, ProxyRules, StaticTokens,
    TokenReviews, TrustSettings,
};
use crate::{Error, ErrorKind, Options};

/// What the program has added.
#[derive(Default)]
pub(super) struct Gate {
    pub(super) authenticators: Vec<Arc<dyn Authenticator>>,
    pub(super) authorizer: Option<Arc<dyn Authorizer>>,
}

impl Gate {
    /// The order is Go's: the front proxy, a client certificate, and then tokens.
    pub(super) fn open(
        self,
        options: &Options,
        clusters: Option<&Clusters>,
        health: &Health,
    ) -> Result<(Chain, Arc<dyn Authorizer>), Error> {
        let mut chain = Chain::default();
        if let Some(settings) = trust(options, clusters) {
            let certificates = Arc::new(CertificateAuth::start(settings)?);
            chain.0.push(certificates.clone());
            add_readiness(health, "authorities", &certificates, CertificateAuth::readiness);
        }
        if let Some(path) = &options.token_auth_file {
            chain.0.push(Arc::new(StaticTokens::from_file(path)?));
        }
        chain.0.extend(self.authenticators);
        if let Some(clusters) = clusters {
            let reviews = TokenReviews::new(clusters.authentication.clone());
            chain.0.push(Arc::new(reviews.cache_for(options.authentication_token_webhook_cache_ttl)));
        }
        if chain.0.is_empty() {
            let message =
                "the server has no way to tell who calls; pass --kubeconfig, --token-auth-file or --client-ca-file";
            return Err(Error::new(ErrorKind::Config, message));
        }

        let reviews = clusters.map(|clusters| {
            let allowed = options.authorization_webhook_cache_authorized_ttl;
            let refused = options.authorization_webhook_cache_unauthorized_ttl;
            Arc::new(AccessReviews::new(clusters.authorization.clone()).cache_for(allowed, refused))
                as Arc<dyn Authorizer>
        });
        Ok((chain, Arc::new(Privileged(self.authorizer.or(reviews)))))
    }
}

/// It is `None` if no certificate could ever be trusted.
fn trust(options: &Options, clusters: Option<&Clusters>) -> Option<TrustSettings> {
    let settings = TrustSettings {
        client_ca_file: options.client_ca_file.clone(),
        proxy_ca_file: options.requestheader_client_ca_file.clone(),
        proxy_rules: ProxyRules {
            allowed_names: options
                .requestheader_allowed_names
                .iter()
                .filter(|name| !name.is_empty())
                .cloned()
                .collect(),
            username_headers: options.requestheader_username_headers.clone(),
            uid_headers: options.requestheader_uid_headers.clone(),
            group_headers: options.requestheader_group_headers.clone(),
            extra_prefixes: options.requestheader_extra_headers_prefix.clone(),
        },
        cluster: clusters
            .filter(|_| !options.authentication_skip_lookup)
            .map(|clusters| clusters.authentication.clone()),
    };
    (settings.client_ca_file.is_some() || settings.proxy_ca_file.is_some() || settings.cluster.is_some())
        .then_some(settings)
}
