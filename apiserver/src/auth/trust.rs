//! [`CertificateAuth`]: the front proxy and client certificates, by the flags or by the cluster's ConfigMap.

use std::path::{Path, PathBuf};
use std::sync::{Arc, Mutex, PoisonError};

use apimachinery::meta::Status;
use apimachinery::{ObjectKey, json};
use apimachinery_api::core::v1::ConfigMap;
use apimachinery_client::Client;
use apimachinery_runtime::cache::{Cache, Informers, Watch};
use http::HeaderMap;

use super::certificates::Authorities;
use super::front_proxy::ProxyRules;
use super::{Authenticator, Credentials, User, unauthorized};
use crate::{BoxFuture, Error, ErrorKind, text_file};

const NAMESPACE: &str = "kube-system";
const NAME: &str = "extension-apiserver-authentication";

/// What the flags say. Each file wins over that part of the ConfigMap.
#[derive(Default)]
pub(crate) struct TrustSettings {
    pub(crate) client_ca_file: Option<PathBuf>,
    pub(crate) proxy_ca_file: Option<PathBuf>,
    pub(crate) proxy_rules: ProxyRules,
    /// The cluster whose ConfigMap is followed.
    pub(crate) cluster: Option<Client>,
}

/// The two pools are apart. Otherwise anyone with a client certificate could speak for any user.
#[derive(Clone, Default)]
struct Trust {
    clients: Option<Arc<Authorities>>,
    proxy: Option<Arc<Authorities>>,
    rules: ProxyRules,
}

pub(crate) struct CertificateAuth {
    from_flags: Arc<Trust>,
    config_maps: Option<Cache<ConfigMap>>,
    /// The ConfigMap that was last read, and the trust that came of it.
    current: Mutex<Option<(Arc<ConfigMap>, Arc<Trust>)>>,
}

impl CertificateAuth {
    pub(crate) fn start(settings: TrustSettings) -> Result<Self, Error> {
        let from_flags = Trust {
            clients: settings.client_ca_file.as_deref().map(read_authorities).transpose()?,
            proxy: settings.proxy_ca_file.as_deref().map(read_authorities).transpose()?,
            rules: settings.proxy_rules,
        };
        // The usual role allows a list and a watch of just this name.
        let watch = Watch::new().namespaces([NAMESPACE]).fields(format_args!("metadata.name={NAME}"));
        let config_maps = settings.cluster.map(|client| Informers::new(client).cache(watch));
        Ok(Self { from_flags: Arc::new(from_flags), config_maps, current: Mutex::default() })
    }

    pub(crate) fn readiness(&self) -> Result<(), String> {
        self.trust().map(drop)
    }

    /// It is an error while the cluster's authorities are unknown, or may have been replaced unseen.
    fn trust(&self) -> Result<Arc<Trust>, String> {
        let Some(cache) = &self.config_maps else { return Ok(self.from_flags.clone()) };
        cache.health().map_err(|error| error.to_string())?;
        let Some(config_map) = cache.peek(&ObjectKey::new(NAMESPACE, NAME)) else { return Ok(self.from_flags.clone()) };

        let mut current = self.current.lock().unwrap_or_else(PoisonError::into_inner);
        if let Some((read, trust)) = &*current
            && Arc::ptr_eq(read, &config_map)
        {
            return Ok(trust.clone());
        }
        let trust = Arc::new(self.completed_by(&config_map).map_err(|reason| format!("{NAMESPACE}/{NAME}: {reason}"))?);
        *current = Some((config_map, trust.clone()));
        Ok(trust)
    }

    fn completed_by(&self, config_map: &ConfigMap) -> Result<Trust, String> {
        let entry = |key: &str| config_map.data.get(key).filter(|text| !text.trim().is_empty());
        let authorities = |key: &str| match entry(key) {
            Some(pem) => {
                Authorities::from_pem(pem).map(|it| Some(Arc::new(it))).map_err(|reason| format!("{key}: {reason}"))
            }
            None => Ok(None),
        };
        // A list that does not parse must not pass for an empty one, which would allow any name.
        let list = |key: &str| match entry(key) {
            Some(text) => json::from_str::<Vec<String>>(text).map_err(|error| format!("{key}: {error}")),
            None => Ok(Vec::new()),
        };

        let mut trust = Trust::clone(&self.from_flags);
        if trust.clients.is_none() {
            trust.clients = authorities("client-ca-file")?;
        }
        if trust.proxy.is_none() {
            trust.proxy = authorities("requestheader-client-ca-file")?;
            trust.rules = ProxyRules {
                allowed_names: list("requestheader-allowed-names")?,
                username_headers: list("requestheader-username-headers")?,
                uid_headers: list("requestheader-uid-headers")?,
                group_headers: list("requestheader-group-headers")?,
                extra_prefixes: list("requestheader-extra-headers-prefix")?,
            };
        }
        Ok(trust)
    }
}

impl Trust {
    fn user(&self, Credentials { headers, certificates }: Credentials<'_>) -> Option<Arc<User>> {
        let proxy = self.proxy.as_ref().and_then(|authorities| authorities.subject(certificates));
        if proxy.is_some_and(|proxy| self.rules.allows(&proxy.name))
            && let Some(user) = self.rules.user(headers)
        {
            return Some(Arc::new(user));
        }
        self.clients.as_ref()?.subject(certificates).filter(|user| !user.name.is_empty())
    }
}

impl Authenticator for CertificateAuth {
    fn authenticate<'a>(&'a self, credentials: Credentials<'a>) -> BoxFuture<'a, Result<Option<Arc<User>>, Status>> {
        Box::pin(async move {
            if credentials.certificates.is_empty() {
                return Ok(None);
            }
            let unknown = |_| Status::service_unavailable("the cluster's certificate authorities are not known");
            self.trust().map_err(unknown)?.user(credentials).map(Some).ok_or_else(unauthorized)
        })
    }

    fn remove_headers(&self, headers: &mut HeaderMap) {
        self.trust().unwrap_or_else(|_| self.from_flags.clone()).rules.remove_headers(headers);
    }
}

fn read_authorities(path: &Path) -> Result<Arc<Authorities>, Error> {
    let authorities = Authorities::from_pem(&text_file::read(path)?);
    authorities.map(Arc::new).map_err(|reason| Error::new(ErrorKind::Config, format!("{}: {reason}", path.display())))
}
