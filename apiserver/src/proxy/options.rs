//! [`ProxyOptions`]: a proxy's flags.

use std::ffi::OsString;
use std::net::IpAddr;
use std::path::PathBuf;
use std::time::Duration;

use apimachinery::GroupVersionResource;
use clap::Parser;

use crate::options::duration;
use crate::{Error, ErrorKind, Options};

/// A caching proxy for a Kubernetes cluster.
#[derive(Clone, Debug, Parser)]
#[non_exhaustive]
pub struct ProxyOptions {
    /// Resources to cache from the start and for good, such as v1/pods or apps/v1/deployments.
    #[arg(long, value_name = "RESOURCE", value_delimiter = ',', value_parser = resource, help_heading = "Caching")]
    pub cache: Vec<GroupVersionResource>,
    /// How many other resources may be cached at once, as callers ask for them.
    #[arg(long, value_name = "N", default_value_t = 32, help_heading = "Caching")]
    pub max_caches: usize,
    /// How many MiB of JSON the objects of one resource may take. A larger resource is not cached.
    #[arg(long, value_name = "N", default_value_t = 256, help_heading = "Caching")]
    pub max_cache_mib: usize,
    /// Answers gets and lists from the cache for this long while the cluster is unreachable, with a warning.
    #[arg(long, value_name = "DURATION", value_parser = duration, help_heading = "Caching")]
    pub serve_stale_for: Option<Duration>,

    /// The address to listen on. In a pod, pass 0.0.0.0 or ::.
    #[arg(long, value_name = "IP", default_value = "127.0.0.1", help_heading = "Serving")]
    pub bind_address: IpAddr,
    /// The port to listen on; 0 for any free one.
    #[arg(long, value_name = "PORT", default_value_t = 8443, help_heading = "Serving")]
    pub secure_port: u16,
    /// The proxy's certificate, which is read again when it changes. Without it the proxy issues its own.
    #[arg(long, value_name = "FILE", requires = "tls_private_key_file", help_heading = "Serving")]
    pub tls_cert_file: Option<PathBuf>,
    /// The key of that certificate.
    #[arg(long, value_name = "FILE", requires = "tls_cert_file", help_heading = "Serving")]
    pub tls_private_key_file: Option<PathBuf>,
    /// Where a self-issued certificate is kept. By default that is in apiserver.local.config.
    #[arg(long, value_name = "DIR", help_heading = "Serving")]
    pub cert_dir: Option<PathBuf>,
    /// More names for a self-issued certificate, such as SERVICE.NAMESPACE.svc.
    #[arg(long, value_name = "HOST", value_delimiter = ',', help_heading = "Serving")]
    pub external_hostname: Vec<String>,
    /// The authorities of callers' certificates. Without it, callers need a token.
    #[arg(long, value_name = "FILE", help_heading = "Serving")]
    pub client_ca_file: Option<PathBuf>,
    /// A file to append an audit event for each request to, or - for standard output.
    #[arg(long, value_name = "FILE", help_heading = "Serving")]
    pub audit_log_path: Option<PathBuf>,
}

impl ProxyOptions {
    /// The options that `flags` give. The program's name is not among them.
    pub fn from_flags(flags: impl IntoIterator<Item = impl Into<OsString>>) -> Result<Self, Error> {
        let arguments = [OsString::from("proxy")].into_iter().chain(flags.into_iter().map(Into::into));
        Self::try_parse_from(arguments).map_err(|error| Error::new(ErrorKind::Config, error.to_string()))
    }

    /// The flags of the server that the proxy runs in.
    pub(super) fn serving(&self) -> Options {
        Options {
            bind_address: self.bind_address,
            secure_port: self.secure_port,
            tls_cert_file: self.tls_cert_file.clone(),
            tls_private_key_file: self.tls_private_key_file.clone(),
            cert_dir: self.cert_dir.clone(),
            external_hostname: self.external_hostname.clone(),
            audit_log_path: self.audit_log_path.clone(),
            ..Options::default()
        }
    }
}

/// Each flag has its default.
impl Default for ProxyOptions {
    fn default() -> Self {
        Self::parse_from(["proxy"])
    }
}

fn resource(text: &str) -> Result<GroupVersionResource, &'static str> {
    let parts: Vec<&str> = text.split('/').collect();
    match parts.as_slice() {
        _ if !parts.iter().all(|part| super::is_plain_name(part)) => {}
        ["v1", resource] => return Ok(GroupVersionResource::new("", "v1", resource)),
        [group, version, resource] => return Ok(GroupVersionResource::new(group, version, resource)),
        _ => {}
    }
    Err("expected an apiVersion and a plural in lower case, such as v1/pods or apps/v1/deployments")
}
