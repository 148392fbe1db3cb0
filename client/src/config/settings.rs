//! The parts of a [`Config`](super::Config).

use std::collections::BTreeMap;
use std::fmt;
use std::path::PathBuf;

use apimachinery::Value;

/// Text that `Debug` does not show, such as a token.
#[derive(Clone, PartialEq, Eq)]
pub struct Secret(String);

impl Secret {
    /// The text itself.
    pub fn expose(&self) -> &str {
        &self.0
    }
}

impl From<String> for Secret {
    fn from(text: String) -> Self {
        Self(text)
    }
}

impl From<&str> for Secret {
    fn from(text: &str) -> Self {
        Self(text.to_owned())
    }
}

impl fmt::Debug for Secret {
    fn fmt(&self, f: &mut fmt::Formatter<'_>) -> fmt::Result {
        f.write_str("<redacted>")
    }
}

/// Certificates or a key, in PEM.
#[derive(Clone, PartialEq, Eq)]
pub enum Pem {
    /// A file, which is read again when it may have been rotated.
    File(PathBuf),
    /// The content itself. `Debug` does not show it.
    Data(Vec<u8>),
}

impl fmt::Debug for Pem {
    fn fmt(&self, f: &mut fmt::Formatter<'_>) -> fmt::Result {
        match self {
            Self::File(path) => f.debug_tuple("File").field(path).finish(),
            Self::Data(_) => f.write_str("Data(<redacted>)"),
        }
    }
}

/// Which servers to trust.
#[derive(Clone, Debug, Default)]
#[non_exhaustive]
pub struct Tls {
    /// The authorities that may sign the server's certificate. Without them, the system's are used.
    pub certificate_authority: Option<Pem>,
    /// The name that the server's certificate must have, if it is not the host of the URL.
    pub server_name: Option<String>,
    /// Trusts any server, and so anyone between us and it.
    pub insecure_skip_verify: bool,
}

/// Who we are. Without any, requests are anonymous.
#[derive(Clone, Debug, Default)]
#[non_exhaustive]
pub struct Credentials {
    /// A bearer token.
    pub token: Option<Secret>,
    /// A file with a bearer token, which is read again as it is rotated. It wins over `token`.
    pub token_file: Option<PathBuf>,
    /// The name for basic authentication.
    pub username: Option<String>,
    /// The password for basic authentication.
    pub password: Option<Secret>,
    /// A client certificate, with any intermediate ones after it.
    pub client_certificate: Option<Pem>,
    /// The key of the client certificate.
    pub client_key: Option<Pem>,
    /// A program that prints credentials.
    pub exec: Option<ExecPlugin>,
}

/// A program that prints an `ExecCredential`, such as `aws` or `gke-gcloud-auth-plugin`.
#[derive(Clone, Debug)]
#[non_exhaustive]
pub struct ExecPlugin {
    /// An absolute path, or a name to look for in `PATH`.
    pub command: PathBuf,
    /// Its arguments, which may hold secrets.
    pub args: Vec<Secret>,
    /// Variables to add to its environment.
    pub env: Vec<(String, Secret)>,
    /// `client.authentication.k8s.io/v1` or `client.authentication.k8s.io/v1beta1`.
    pub api_version: String,
    /// What to tell the user if the program is missing.
    pub install_hint: Option<String>,
    /// Whether it may ask the user something.
    pub interactive_mode: InteractiveMode,
    /// What it is told about the cluster, if it asks to be told.
    pub cluster_info: Option<ClusterInfo>,
}

impl ExecPlugin {
    /// A plugin without arguments that speaks `v1` and is not interactive.
    pub fn new(command: impl Into<PathBuf>) -> Self {
        Self {
            command: command.into(),
            args: Vec::new(),
            env: Vec::new(),
            api_version: "client.authentication.k8s.io/v1".to_owned(),
            install_hint: None,
            interactive_mode: InteractiveMode::Never,
            cluster_info: None,
        }
    }
}

/// Whether an [`ExecPlugin`] gets standard input.
#[derive(Clone, Copy, Debug, PartialEq, Eq)]
pub enum InteractiveMode {
    /// It never does.
    Never,
    /// It does if that is a terminal.
    IfAvailable,
    /// It cannot run without a terminal.
    Always,
}

/// What an [`ExecPlugin`] is told about the cluster, besides its address and its certificate authority.
#[derive(Clone, Default)]
#[non_exhaustive]
pub struct ClusterInfo {
    /// The cluster's extension `client.authentication.k8s.io/exec`. `Debug` does not show it.
    pub config: Option<Value>,
}

impl fmt::Debug for ClusterInfo {
    fn fmt(&self, f: &mut fmt::Formatter<'_>) -> fmt::Result {
        f.debug_struct("ClusterInfo").finish_non_exhaustive()
    }
}

/// Whom we act as, like kubectl's `--as`.
#[derive(Clone, Debug, Default, PartialEq, Eq)]
#[non_exhaustive]
pub struct Impersonation {
    /// The user. The other members need one.
    pub user: Option<String>,
    /// The user's UID.
    pub uid: Option<String>,
    /// The user's groups.
    pub groups: Vec<String>,
    /// The user's other attributes.
    pub extra: BTreeMap<String, Vec<String>>,
}
