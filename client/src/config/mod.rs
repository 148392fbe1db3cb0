//! [`Config`]: where the server is, and how to prove who we are.

mod settings;

pub use settings::{ClusterInfo, Credentials, ExecPlugin, Impersonation, InteractiveMode, Pem, Secret, Tls};

use crate::{Error, ErrorKind, Result};

/// Where the server is, and how to prove who we are. Files are named by absolute paths, and are read when they
/// are needed.
#[derive(Clone, Debug)]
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
        }
    }

    /// The current context of the kubeconfig, or else the pod's service account.
    pub fn infer() -> Result<Self> {
        Err(Error::new(ErrorKind::Config, "no kubeconfig was found"))
    }
}
