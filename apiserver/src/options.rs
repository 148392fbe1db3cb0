//! [`Options`]: a server's flags, which are named as in Go's servers.

use std::ffi::OsString;
use std::net::IpAddr;
use std::path::PathBuf;
use std::time::Duration;

use apimachinery::codec::Format;
use apimachinery::meta;
use clap::Parser;

use crate::{Error, ErrorKind};

/// A Kubernetes API server.
#[derive(Clone, Debug, Parser)]
#[non_exhaustive]
pub struct Options {
    /// The folder of the embedded store.
    #[arg(long, value_name = "DIR", conflicts_with = "etcd_servers", help_heading = "Storage")]
    pub data_dir: Option<PathBuf>,
    /// The URLs of etcd's members, to use in place of the embedded store.
    #[arg(long, value_name = "URL", value_delimiter = ',', help_heading = "Storage")]
    pub etcd_servers: Vec<String>,
    /// The authorities of etcd's certificates.
    #[arg(long, value_name = "FILE", requires = "etcd_servers", help_heading = "Storage")]
    pub etcd_cafile: Option<PathBuf>,
    /// The client certificate for etcd.
    #[arg(long, value_name = "FILE", requires_all = ["etcd_servers", "etcd_keyfile"], help_heading = "Storage")]
    pub etcd_certfile: Option<PathBuf>,
    /// The key of that certificate.
    #[arg(long, value_name = "FILE", requires = "etcd_certfile", help_heading = "Storage")]
    pub etcd_keyfile: Option<PathBuf>,
    /// What every key starts with, in any storage. Objects under another prefix are not seen.
    #[arg(long, value_name = "PREFIX", default_value = "/registry", help_heading = "Storage")]
    pub etcd_prefix: String,
    /// How often etcd's history is cut; 0 for never.
    #[arg(long, value_name = "DURATION", default_value = "5m", value_parser = duration, help_heading = "Storage")]
    pub etcd_compaction_interval: Duration,
    /// The format in which objects are stored. Any format is read.
    #[arg(long, value_name = "TYPE", default_value = "application/json", value_parser = Format::from_media_type, help_heading = "Storage")]
    pub storage_media_type: Format,

    /// The address to listen on. In a pod, pass 0.0.0.0 or ::.
    #[arg(long, value_name = "IP", default_value = "127.0.0.1", help_heading = "Serving")]
    pub bind_address: IpAddr,
    /// The port to listen on; 0 for any free one.
    #[arg(long, value_name = "PORT", default_value_t = 8443, help_heading = "Serving")]
    pub secure_port: u16,
    /// The server's certificate, which is read again when it changes. Without it the server issues its own.
    #[arg(long, value_name = "FILE", requires = "tls_private_key_file", help_heading = "Serving")]
    pub tls_cert_file: Option<PathBuf>,
    /// The key of that certificate.
    #[arg(long, value_name = "FILE", requires = "tls_cert_file", help_heading = "Serving")]
    pub tls_private_key_file: Option<PathBuf>,
    /// Where a self-issued certificate is kept. By default that is beside the data, or in apiserver.local.config.
    #[arg(long, value_name = "DIR", help_heading = "Serving")]
    pub cert_dir: Option<PathBuf>,
    /// More names for a self-issued certificate, such as SERVICE.NAMESPACE.svc.
    #[arg(long, value_name = "HOST", value_delimiter = ',', help_heading = "Serving")]
    pub external_hostname: Vec<String>,
    /// How many reads may run at once, watches aside; 0 for any number.
    #[arg(long, value_name = "N", default_value_t = 400, help_heading = "Serving")]
    pub max_requests_inflight: usize,
    /// How many writes may run at once; 0 for any number.
    #[arg(long, value_name = "N", default_value_t = 200, help_heading = "Serving")]
    pub max_mutating_requests_inflight: usize,
    /// How long a request may take until its answer begins.
    #[arg(long, value_name = "DURATION", default_value = "1m", value_parser = timeout, help_heading = "Serving")]
    pub request_timeout: Duration,
    /// How long to go on serving after a signal, while load balancers notice that the server is not ready.
    #[arg(long, value_name = "DURATION", default_value = "0s", value_parser = duration, help_heading = "Serving")]
    pub shutdown_delay_duration: Duration,
    /// A file to append an audit event for each request to, or - for standard output.
    #[arg(long, value_name = "FILE", help_heading = "Serving")]
    pub audit_log_path: Option<PathBuf>,

    /// The cluster that authenticates, authorizes and admits. In a pod it is the pod's by default.
    #[arg(long, value_name = "FILE", help_heading = "Cluster")]
    pub kubeconfig: Option<PathBuf>,
    /// Another kubeconfig for authentication.
    #[arg(long, value_name = "FILE", help_heading = "Cluster")]
    pub authentication_kubeconfig: Option<PathBuf>,
    /// Another kubeconfig for authorization.
    #[arg(long, value_name = "FILE", help_heading = "Cluster")]
    pub authorization_kubeconfig: Option<PathBuf>,
    /// Asks no cluster, even in a pod.
    #[arg(long, conflicts_with_all = ["kubeconfig", "authentication_kubeconfig", "authorization_kubeconfig"], help_heading = "Cluster")]
    pub standalone: bool,
    /// Takes no certificate authorities from the cluster's ConfigMap.
    #[arg(long, help_heading = "Cluster")]
    pub authentication_skip_lookup: bool,
    /// How long the review of a token is used.
    #[arg(long, value_name = "DURATION", default_value = "10s", value_parser = duration, help_heading = "Cluster")]
    pub authentication_token_webhook_cache_ttl: Duration,
    /// How long a review that allows an access is used.
    #[arg(long, value_name = "DURATION", default_value = "10s", value_parser = duration, help_heading = "Cluster")]
    pub authorization_webhook_cache_authorized_ttl: Duration,
    /// How long a review that refuses an access is used.
    #[arg(long, value_name = "DURATION", default_value = "10s", value_parser = duration, help_heading = "Cluster")]
    pub authorization_webhook_cache_unauthorized_ttl: Duration,

    /// A file of lines token,name,uid,"group,group".
    #[arg(long, value_name = "FILE", help_heading = "Users")]
    pub token_auth_file: Option<PathBuf>,
    /// The authorities of users' certificates.
    #[arg(long, value_name = "FILE", help_heading = "Users")]
    pub client_ca_file: Option<PathBuf>,
    /// The authorities of the front proxy's certificate.
    #[arg(long, value_name = "FILE", help_heading = "Users")]
    pub requestheader_client_ca_file: Option<PathBuf>,
    /// The common names that the front proxy may have. Without any, it may have any.
    #[arg(
        long,
        value_name = "NAME",
        value_delimiter = ',',
        requires = "requestheader_client_ca_file",
        help_heading = "Users"
    )]
    pub requestheader_allowed_names: Vec<String>,
    /// The headers in which that proxy names the user.
    #[arg(long, value_name = "HEADER", value_delimiter = ',', default_value = "X-Remote-User", help_heading = "Users")]
    pub requestheader_username_headers: Vec<String>,
    /// The headers in which it gives the user's UID.
    #[arg(long, value_name = "HEADER", value_delimiter = ',', help_heading = "Users")]
    pub requestheader_uid_headers: Vec<String>,
    /// The headers in which it names the groups.
    #[arg(
        long,
        value_name = "HEADER",
        value_delimiter = ',',
        default_value = "X-Remote-Group",
        help_heading = "Users"
    )]
    pub requestheader_group_headers: Vec<String>,
    /// How the headers start in which it gives other attributes.
    #[arg(
        long,
        value_name = "PREFIX",
        value_delimiter = ',',
        default_value = "X-Remote-Extra-",
        help_heading = "Users"
    )]
    pub requestheader_extra_headers_prefix: Vec<String>,
}

impl Options {
    /// The flags of this process. After `--help` or a mistake, it prints that and exits.
    pub fn from_args() -> Self {
        Self::parse()
    }

    /// The options that `flags` give. The program's name is not among them.
    pub fn from_flags(flags: impl IntoIterator<Item = impl Into<OsString>>) -> Result<Self, Error> {
        let arguments = [OsString::from("server")].into_iter().chain(flags.into_iter().map(Into::into));
        Self::try_parse_from(arguments).map_err(|error| Error::new(ErrorKind::Config, error.to_string()))
    }
}

/// Each flag has its default.
impl Default for Options {
    fn default() -> Self {
        Self::parse_from(["server"])
    }
}

/// Go's syntax, such as `1m30s`.
pub(crate) fn duration(text: &str) -> apimachinery::Result<Duration> {
    text.parse::<meta::Duration>()?.try_into()
}

/// Zero would fail every request, where other flags take it for no limit.
fn timeout(text: &str) -> apimachinery::Result<Duration> {
    Some(duration(text)?)
        .filter(|it| !it.is_zero())
        .ok_or_else(|| apimachinery::Error::invalid("it must be more than 0"))
}
