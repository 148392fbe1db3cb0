//! [`Config`]: where the server is, and how to prove who we are.
//!
//! [`Config::infer`] finds one as kubectl does. [`Kubeconfig`] reads files or text of your choice, and lists their
//! contexts. [`Environment`] holds the variables and folders that the search depends on.

mod address;
mod environment;
mod files;
mod kubeconfig;
mod settings;

use std::fmt;

pub use environment::Environment;
pub use kubeconfig::{Context, Kubeconfig};
pub use settings::{ClusterInfo, Credentials, ExecPlugin, Impersonation, InteractiveMode, Pem, Secret, Tls};

use crate::{Error, ErrorKind, Result};

/// Where the server is, and how to prove who we are. Files are named by absolute paths, and are read when they
/// are needed.
#[derive(Clone)]
#[non_exhaustive]
pub struct Config {
    /// The server's URL. It may have a path.
    pub server: http::Uri,
    /// The namespace of requests that name none.
    pub namespace: String,
    /// Which servers to trust.
    pub tls: Tls,
    /// Who we are.
    pub credentials: Credentials,
    /// Whom we act as.
    pub impersonation: Impersonation,
    /// The URL of an HTTP, HTTPS or SOCKS5 proxy. Without one, `HTTPS_PROXY`, `HTTP_PROXY` and `NO_PROXY` decide.
    pub proxy_url: Option<Secret>,
    /// Whether to keep the server from compressing large responses.
    pub disable_compression: bool,
    /// Where these settings came from, such as a kubeconfig's context and file. Errors about them start with it.
    pub origin: Option<String>,
    /// The name of the kubeconfig's user, for errors.
    pub(crate) user: Option<String>,
    /// A sentence for each chosen entry of the kubeconfig that has unknown keys, for errors.
    pub(crate) ignored_keys: Vec<String>,
}

impl Config {
    /// An anonymous connection to `server`, which trusts the system's certificate authorities.
    pub fn new(server: http::Uri) -> Self {
        Self {
            server,
            namespace: "default".to_owned(),
            tls: Tls::default(),
            credentials: Credentials::default(),
            impersonation: Impersonation::default(),
            proxy_url: None,
            disable_compression: false,
            origin: None,
            user: None,
            ignored_keys: Vec::new(),
        }
    }

    /// The current context of the kubeconfig, or else the pod's service account.
    ///
    /// The kubeconfig is the files in `KUBECONFIG`, or `~/.kube/config` if that is not set. One that is broken is an
    /// error, and never a reason to use the service account.
    ///
    /// ```no_run
    /// let config = apimachinery_client::Config::infer()?;
    /// println!("{} in {}", config.server, config.namespace);
    /// # Ok::<(), apimachinery_client::Error>(())
    /// ```
    pub fn infer() -> Result<Self> {
        Environment::current().infer(None)
    }

    /// A named context of the kubeconfig, like kubectl's `--context`.
    pub fn from_context(name: &str) -> Result<Self> {
        Environment::current().infer(Some(name))
    }

    /// The pod's service account, whether or not there is a kubeconfig.
    pub fn in_cluster() -> Result<Self> {
        Environment::current().in_cluster()
    }
}

impl fmt::Debug for Config {
    fn fmt(&self, f: &mut fmt::Formatter<'_>) -> fmt::Result {
        // A URL that the caller has set may hold a password before its host, or a token in its query.
        let scheme = self.server.scheme_str().unwrap_or_default();
        let authority = self.server.authority().map_or("", |authority| authority.as_str());
        let host = authority.rsplit_once('@').map_or(authority, |(_, host)| host);
        f.debug_struct("Config")
            .field("server", &format_args!("{scheme}://{host}{}", self.server.path()))
            .field("namespace", &self.namespace)
            .field("tls", &self.tls)
            .field("credentials", &self.credentials)
            .field("impersonation", &self.impersonation)
            .field("proxy_url", &self.proxy_url)
            .field("disable_compression", &self.disable_compression)
            .field("origin", &self.origin)
            .finish_non_exhaustive()
    }
}

/// The error for a setting that is missing or wrong. `place` is the file, the entry or the variable that holds it.
fn invalid(place: impl fmt::Display, message: impl fmt::Display) -> Error {
    Error::new(ErrorKind::Config, format!("{place}: {message}"))
}
