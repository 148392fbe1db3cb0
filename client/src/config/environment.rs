//! [`Environment`]: chooses between the kubeconfig and the pod's service account.

use std::env;
use std::ffi::OsString;
use std::fmt;
use std::path::{Path, PathBuf};

use super::{Config, Kubeconfig, Pem, address, files, invalid};
use crate::{Error, ErrorKind, Result};

const SERVICE_ACCOUNT_FOLDER: &str = "/var/run/secrets/kubernetes.io/serviceaccount";
const SERVICE_ACCOUNT: &str = "the pod's service account";

/// The variables and folders that decide which cluster a program finds.
///
/// [`Config::infer`] uses the [current](Self::current) ones. The default has none, so a test can fill in its own
/// without changing the process. An empty variable counts as not set.
///
/// ```
/// use apimachinery_client::config::Environment;
///
/// let mut environment = Environment::default();
/// environment.kubeconfig = Some("no/such/file".into());
/// assert!(environment.infer(None).unwrap_err().to_string().contains("no/such/file"));
/// ```
#[derive(Clone, Default)]
#[non_exhaustive]
pub struct Environment {
    /// `KUBECONFIG`: a list of files, separated as in `PATH`.
    pub kubeconfig: Option<OsString>,
    /// The home folder, which holds `.kube/config`.
    pub home: Option<PathBuf>,
    /// `KUBERNETES_SERVICE_HOST`.
    pub service_host: Option<String>,
    /// `KUBERNETES_SERVICE_PORT`.
    pub service_port: Option<String>,
    /// `POD_NAMESPACE`.
    pub pod_namespace: Option<String>,
    /// The folder with the service account's `token`, `ca.crt` and `namespace`.
    pub service_account: Option<PathBuf>,
}

impl Environment {
    /// The environment of this process.
    pub fn current() -> Self {
        Self {
            kubeconfig: env::var_os("KUBECONFIG"),
            home: env::home_dir(),
            service_host: env::var("KUBERNETES_SERVICE_HOST").ok(),
            service_port: env::var("KUBERNETES_SERVICE_PORT").ok(),
            pod_namespace: env::var("POD_NAMESPACE").ok(),
            service_account: Some(SERVICE_ACCOUNT_FOLDER.into()),
        }
    }

    /// What [`Config::infer`] gives in this environment, or [`Config::from_context`] if a context is named.
    pub fn infer(&self, context: Option<&str>) -> Result<Config> {
        let kubeconfig = self.load_kubeconfig()?;
        let mut config = if self.is_pod() && kubeconfig.leaves_cluster_open(context) {
            if self.kubeconfig_variable().is_some() && kubeconfig.files().is_empty() {
                tracing::warn!("no file in KUBECONFIG exists, so {SERVICE_ACCOUNT} is used");
            }
            self.in_cluster()?
        } else if kubeconfig.files().is_empty() {
            return Err(self.nothing_found());
        } else {
            kubeconfig.resolve(context)?
        };
        if let Some(namespace) = kubeconfig.namespace(context) {
            config.namespace = namespace.to_owned();
        } else if self.is_pod() {
            // client-go does this for any cluster that a pod's kubeconfig names, not only for the pod's own.
            config.namespace = self.namespace();
        }
        Ok(config)
    }

    /// What [`Kubeconfig::load`] gives in this environment.
    pub fn load_kubeconfig(&self) -> Result<Kubeconfig> {
        // An error about such a "path" would put the credentials in it into a log.
        if let Some(list) = self.kubeconfig_variable()
            && files::is_content(&list.to_string_lossy())
            && !self.kubeconfig_files().iter().any(|path| path.exists())
        {
            return Err(invalid("KUBECONFIG", "it seems to hold a kubeconfig's content; set it to a file's path"));
        }
        Kubeconfig::from_existing_files(self.kubeconfig_files())
    }

    /// What [`Config::in_cluster`] gives in this environment.
    pub fn in_cluster(&self) -> Result<Config> {
        let (Some((host, port)), Some(folder)) = (self.service(), &self.service_account) else {
            let message = "this is not a pod, since KUBERNETES_SERVICE_HOST or KUBERNETES_SERVICE_PORT is not set; \
                           use a kubeconfig";
            return Err(Error::new(ErrorKind::Config, message));
        };
        let is_bare_ipv6 = host.contains(':') && !host.starts_with('[');
        let url = if is_bare_ipv6 { format!("https://[{host}]:{port}") } else { format!("https://{host}:{port}") };
        let server = address::server(&url).map_err(|reason| {
            invalid("KUBERNETES_SERVICE_HOST and KUBERNETES_SERVICE_PORT", format_args!("the address {reason}"))
        })?;

        let mut config = Config::new(server.url);
        config.credentials.token_file = Some(mounted_file(folder, "token")?);
        config.tls.certificate_authority = Some(Pem::File(mounted_file(folder, "ca.crt")?));
        config.namespace = self.namespace();
        config.origin = Some(SERVICE_ACCOUNT.to_owned());
        Ok(config)
    }

    fn kubeconfig_variable(&self) -> Option<&OsString> {
        self.kubeconfig.as_ref().filter(|list| !list.is_empty())
    }

    fn kubeconfig_files(&self) -> Vec<PathBuf> {
        match (self.kubeconfig_variable(), &self.home) {
            (Some(list), _) => env::split_paths(list).filter(|path| !path.as_os_str().is_empty()).collect(),
            (None, Some(home)) => vec![home.join(".kube").join("config")],
            (None, None) => Vec::new(),
        }
    }

    fn service(&self) -> Option<(&str, &str)> {
        Some((non_empty(&self.service_host)?, non_empty(&self.service_port)?))
    }

    fn is_pod(&self) -> bool {
        let has_token = |folder: &PathBuf| folder.join("token").metadata().is_ok_and(|token| !token.is_dir());
        self.service().is_some() && self.service_account.as_ref().is_some_and(has_token)
    }

    fn namespace(&self) -> String {
        if let Some(namespace) = non_empty(&self.pod_namespace) {
            return namespace.to_owned();
        }
        if let Some(folder) = &self.service_account
            && let Ok(content) = files::read(&folder.join("namespace"))
            && !content.trim_ascii().is_empty()
        {
            return String::from_utf8_lossy(content.trim_ascii()).into_owned();
        }
        "default".to_owned()
    }

    fn nothing_found(&self) -> Error {
        let paths: Vec<String> = self.kubeconfig_files().iter().map(|path| path.display().to_string()).collect();
        let searched = match (self.kubeconfig_variable(), paths.as_slice()) {
            (Some(_), []) => "KUBECONFIG names no file".to_owned(),
            (Some(_), _) => format!("no file in KUBECONFIG exists ({})", paths.join(", ")),
            (None, []) => "KUBECONFIG is not set and there is no home folder".to_owned(),
            (None, _) => format!("KUBECONFIG is not set and {} does not exist", paths.join(", ")),
        };
        let advice = if self.kubeconfig_files().iter().any(|path| files::is_unexpanded(path)) {
            files::WRITE_IN_FULL
        } else if self.kubeconfig_variable().is_some() && paths.iter().any(|path| path.contains(',')) {
            "separate its files as in PATH, and not with commas"
        } else if self.service().is_some() {
            "set KUBECONFIG to a kubeconfig's path, or give this pod a token with automountServiceAccountToken"
        } else {
            "set KUBECONFIG to a kubeconfig's path, or run in a pod"
        };
        Error::new(ErrorKind::Config, format!("no kubeconfig was found: {searched}; {advice}"))
    }
}

impl Kubeconfig {
    /// Merges the files in `KUBECONFIG`, or reads `~/.kube/config` if that is not set. Files that do not exist are
    /// skipped, so the result may be empty.
    pub fn load() -> Result<Self> {
        Environment::current().load_kubeconfig()
    }
}

impl fmt::Debug for Environment {
    fn fmt(&self, f: &mut fmt::Formatter<'_>) -> fmt::Result {
        let kubeconfig = self.kubeconfig.as_ref().map(|list| list.to_string_lossy());
        let kubeconfig = kubeconfig.as_deref().map(|list| if files::is_content(list) { "<redacted>" } else { list });
        f.debug_struct("Environment")
            .field("kubeconfig", &kubeconfig)
            .field("home", &self.home)
            .field("service_host", &self.service_host)
            .field("service_port", &self.service_port)
            .field("pod_namespace", &self.pod_namespace)
            .field("service_account", &self.service_account)
            .finish()
    }
}

fn non_empty(variable: &Option<String>) -> Option<&str> {
    variable.as_deref().filter(|value| !value.is_empty())
}

fn mounted_file(folder: &Path, name: &str) -> Result<PathBuf> {
    let unreadable = |error| {
        let path = folder.join(name);
        let message = format!("cannot read {}, which automountServiceAccountToken mounts", path.display());
        invalid(SERVICE_ACCOUNT, message).with_source(error)
    };
    let path = files::locate(folder, Path::new(name)).map_err(unreadable)?;
    files::check_readable(&path).map_err(unreadable)?;
    Ok(path)
}
