//! [`WebhookAddress`]: where the server finds a conversion webhook.

use super::unsupported;
use crate::format::model::encode_base64;
use crate::schema::generate::{Node, node};
use crate::{Result, Str};

/// The address of a conversion webhook, for [`CrdBuilder::conversion_webhook`](super::CrdBuilder::conversion_webhook).
///
/// ```
/// use apimachinery::schema::WebhookAddress;
///
/// let pem = b"-----BEGIN CERTIFICATE-----";
/// let webhook = WebhookAddress::service("shop", "pizza-webhook", 443, "/convert").ca_bundle(pem);
/// ```
#[derive(Clone, Debug)]
#[must_use]
pub struct WebhookAddress {
    address: Address,
    ca_bundle: Option<String>,
}

#[derive(Clone, Debug)]
enum Address {
    Service { namespace: Str, name: Str, port: u16, path: Str },
    Url(Str),
}

impl WebhookAddress {
    /// A webhook behind a Service in the cluster.
    pub fn service(namespace: &str, name: &str, port: u16, path: &str) -> Self {
        let address = Address::Service { namespace: namespace.into(), name: name.into(), port, path: path.into() };
        Self { address, ca_bundle: None }
    }

    /// A webhook at an `https` URL.
    pub fn url(url: &str) -> Self {
        Self { address: Address::Url(url.into()), ca_bundle: None }
    }

    /// Sets the certificates, in PEM, that the server trusts for it in place of the system's.
    pub fn ca_bundle(self, pem: impl AsRef<[u8]>) -> Self {
        Self { ca_bundle: Some(encode_base64(pem.as_ref())), ..self }
    }

    /// The `spec.conversion` of a definition.
    pub(super) fn conversion(&self) -> Result<Node> {
        let mut client = match &self.address {
            Address::Url(url) if !url.starts_with("https://") || url.contains(['?', '#']) => {
                return Err(unsupported(
                    "the server would refuse the webhook's URL",
                    "use https, and no query or fragment",
                ));
            }
            Address::Url(url) => node! { "url": url },
            Address::Service { namespace, name, port, path } => {
                if namespace.is_empty() || name.is_empty() || *port == 0 || !path.starts_with('/') {
                    let hint = "give a namespace, a name, a port above 0, and a path that starts with `/`";
                    return Err(unsupported("the server would refuse the webhook's service", hint));
                }
                node! { "service": node! { "namespace": namespace, "name": name, "port": *port, "path": path } }
            }
        };
        if let Some(bundle) = &self.ca_bundle {
            client.insert("caBundle", bundle.into());
        }
        let webhook = node! { "clientConfig": client, "conversionReviewVersions": ["v1"] };
        Ok(node! { "strategy": "Webhook", "webhook": webhook })
    }
}
