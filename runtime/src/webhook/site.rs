//! [`Site`]: where kube-apiserver finds an operator's webhooks.

use std::collections::BTreeSet;

use apimachinery::meta::ObjectMeta;
use apimachinery::schema::WebhookAddress;
use apimachinery::validation::NameFormat;
use apimachinery::{Map, Str, Value};
use apimachinery_api::admissionregistration::v1::{ServiceReference, WebhookClientConfig};

use crate::Error;
use crate::serving::config_error;

/// The operator's objects and its pods have this label, with its name as the value.
pub(super) const NAME_LABEL: &str = "app.kubernetes.io/name";
pub(super) const SERVICE_PORT: u16 = 443;
pub(super) const CONVERSION_PATH: &str = "/convert";

/// The metadata of an object that belongs to the operator `operator` and is named after it.
pub(crate) fn own_metadata(operator: &str, namespace: &str) -> ObjectMeta {
    let labels = Map::from([(NAME_LABEL, Str::from(operator))]);
    ObjectMeta { name: operator.into(), namespace: namespace.into(), labels, ..Default::default() }
}

#[derive(Clone)]
pub(crate) struct Site {
    pub(super) name: String,
    pub(super) namespace: String,
    /// Without one, calls go to the Service `name`.
    url: Option<Url>,
}

#[derive(Clone)]
struct Url {
    /// The scheme and the authority, with no slash after them.
    origin: String,
    host: String,
}

impl Site {
    pub(super) fn new(name: &str, namespace: &str, url: Option<&str>) -> Result<Self, Error> {
        Self::check_names(name, namespace)?;
        Ok(Self { name: name.into(), namespace: namespace.into(), url: url.map(Url::parse).transpose()? })
    }

    /// The name must do for a Service, which has the strictest rule.
    pub(crate) fn check_names(name: &str, namespace: &str) -> Result<(), Error> {
        let names = [("name", name, NameFormat::Dns1035Label), ("namespace", namespace, NameFormat::DnsLabel)];
        for (role, text, format) in names {
            if let Err(error) = format.check(text) {
                return Err(config_error(format!("the operator's {role} {text:?} is invalid")).with_source(error));
            }
        }
        Ok(())
    }

    pub(super) fn is_service(&self) -> bool {
        self.url.is_none()
    }

    /// The names that a serving certificate must have.
    pub(super) fn hosts(&self) -> BTreeSet<String> {
        match &self.url {
            Some(url) => [url.host.clone()].into(),
            None => [format!("{}.{}.svc", self.name, self.namespace)].into(),
        }
    }

    pub(super) fn client_config(&self, path: &str) -> WebhookClientConfig {
        let mut config = WebhookClientConfig::default();
        if let Some(url) = &self.url {
            config.url = Some(format!("{}{path}", url.origin).into());
        } else {
            config.service = Some(Box::new(ServiceReference {
                namespace: self.namespace.as_str().into(),
                name: self.name.as_str().into(),
                path: Some(path.into()),
                port: Some(SERVICE_PORT.into()),
                ..Default::default()
            }));
        }
        config
    }

    pub(super) fn conversion_address(&self) -> WebhookAddress {
        match &self.url {
            Some(url) => WebhookAddress::url(&format!("{}{CONVERSION_PATH}", url.origin)),
            None => WebhookAddress::service(&self.namespace, &self.name, SERVICE_PORT, CONVERSION_PATH),
        }
    }

    /// Whether the `clientConfig` of a webhook points here.
    pub(super) fn is_called_by(&self, config: &Value) -> bool {
        match &self.url {
            Some(url) => {
                let path = config["url"].as_str().and_then(|called| called.strip_prefix(&url.origin));
                path.is_some_and(|path| path.starts_with('/'))
            }
            None => {
                let service = &config["service"];
                service["name"].as_str() == Some(&self.name) && service["namespace"].as_str() == Some(&self.namespace)
            }
        }
    }
}

impl Url {
    fn parse(text: &str) -> Result<Self, Error> {
        // The URL is not quoted, since a password may be what is wrong with it.
        let malformed =
            || config_error("the URL of the webhooks must be https://HOST or https://HOST:PORT, and no more");
        let origin = text.strip_suffix('/').unwrap_or(text);
        let authority = origin.strip_prefix("https://").filter(|rest| !rest.contains('@')).ok_or_else(malformed)?;
        let authority: http::uri::Authority = authority.parse().map_err(|_| malformed())?;
        let has_port = authority.as_str() != authority.host();
        let host = authority.host().trim_matches(['[', ']']).to_ascii_lowercase();
        if rustls::pki_types::ServerName::try_from(host.as_str()).is_err()
            || (has_port && authority.port_u16().is_none_or(|port| port == 0))
        {
            return Err(malformed());
        }
        Ok(Self { origin: origin.into(), host })
    }
}
