//! [`Plugin`]: runs a program that prints an `ExecCredential`.
//!
//! The program's arguments, environment and output may all hold secrets, so no error quotes them.

use std::io::{self, IsTerminal};
use std::process::Stdio;
use std::time::{Duration, SystemTime};

use apimachinery::meta::Time;
use apimachinery::{Map, Value, json, yaml};
use base64::Engine;
use base64::prelude::BASE64_STANDARD;
use tokio::io::AsyncReadExt;
use tokio::process::Command;

use super::{Credential, bearer, blocking, files, invalid, pem, script};
use crate::config::{ClusterInfo, Config, ExecPlugin, InteractiveMode, Pem};
use crate::{Error, ErrorKind, Result};

const API_VERSIONS: [&str; 2] = ["client.authentication.k8s.io/v1", "client.authentication.k8s.io/v1beta1"];
const MAX_OUTPUT_BYTES: u64 = 1 << 20;
/// The exit code of `env` and of a shell for a program that they cannot find.
const COMMAND_NOT_FOUND: i32 = 127;
/// Less than a client's default timeout, so that the error names the plugin.
const TIME_LIMIT: Duration = Duration::from_secs(60);

pub(super) struct Plugin {
    exec: ExecPlugin,
    config: Config,
}

impl Plugin {
    pub(super) fn new(exec: &ExecPlugin, config: &Config) -> Result<Self> {
        if !API_VERSIONS.contains(&exec.api_version.as_str()) {
            let [v1, v1beta1] = API_VERSIONS;
            let command = exec.command.display();
            return Err(invalid(format!("the apiVersion of the exec plugin {command} must be {v1} or {v1beta1}")));
        }
        Ok(Self { exec: exec.clone(), config: config.clone() })
    }

    /// Whether it gets the terminal. It may then wait for a person, so nothing limits its time.
    pub(super) fn is_interactive(&self) -> bool {
        self.exec.interactive_mode != InteractiveMode::Never && io::stdin().is_terminal()
    }

    /// A new credential, and how long it lasts if the plugin says so. Dropping the future kills the program.
    pub(super) async fn run(&self) -> Result<(Credential, Option<Duration>)> {
        let interactive = self.is_interactive();
        if !interactive && self.exec.interactive_mode == InteractiveMode::Always {
            return Err(self.error("has the interactiveMode Always, but standard input is not a terminal"));
        }
        let output = if interactive {
            self.output(true).await?
        } else {
            let output = tokio::time::timeout(TIME_LIMIT, self.output(false)).await;
            output.map_err(|_| self.error(&format!("did not finish within {TIME_LIMIT:?}")))??
        };
        self.parse(&files::text(&output))
    }

    async fn output(&self, interactive: bool) -> Result<Vec<u8>> {
        let spawned = Command::new(&self.exec.command)
            .args(self.exec.args.iter().map(|argument| argument.expose()))
            .envs(self.exec.env.iter().map(|(name, value)| (name, value.expose())))
            .env("KUBERNETES_EXEC_INFO", self.exec_info(interactive).await?)
            .stdin(if interactive { Stdio::inherit() } else { Stdio::null() })
            .stdout(Stdio::piped())
            // This is where a plugin asks the user to sign in, or says why it failed.
            .stderr(Stdio::inherit())
            .kill_on_drop(true)
            .spawn();
        let mut child = match spawned {
            Ok(child) => child,
            Err(error) => {
                let in_script = self.script_error(error.kind() == io::ErrorKind::NotFound).await;
                return Err(in_script.unwrap_or_else(|| self.start_error(error)));
            }
        };

        let mut output = Vec::new();
        if let Some(stdout) = child.stdout.take() {
            let read = stdout.take(MAX_OUTPUT_BYTES + 1).read_to_end(&mut output).await;
            read.map_err(|error| self.error("has an output that cannot be read").with_source(error))?;
        }
        if output.len() as u64 > MAX_OUTPUT_BYTES {
            return Err(self.error(&format!("printed more than {} MiB", MAX_OUTPUT_BYTES >> 20)));
        }
        let status = child.wait().await.map_err(|error| self.error("cannot be waited for").with_source(error))?;
        if !status.success() {
            // With `#!/usr/bin/env`, the script starts, and then its interpreter is not found.
            let in_script =
                if status.code() == Some(COMMAND_NOT_FOUND) { self.script_error(false).await } else { None };
            let failed = || self.error(&format!("failed ({status}); its own message is on standard error"));
            return Err(in_script.unwrap_or_else(failed));
        }
        Ok(output)
    }

    /// The `ExecCredential` that tells the plugin what is wanted.
    async fn exec_info(&self, interactive: bool) -> Result<String> {
        let mut spec = Map::new();
        if let Some(info) = &self.exec.cluster_info {
            spec.insert("cluster", self.cluster(info).await?);
        }
        spec.insert("interactive", Value::from(interactive));

        let mut request = Map::new();
        request.insert("kind", Value::from("ExecCredential"));
        request.insert("apiVersion", Value::from(self.exec.api_version.as_str()));
        request.insert("spec", Value::from(spec));
        Ok(json::to_string(&Value::from(request))?)
    }

    async fn cluster(&self, info: &ClusterInfo) -> Result<Value> {
        let Config { server, tls, proxy_url, disable_compression, .. } = &self.config;
        let mut cluster = Map::new();
        // `Uri` prints an empty path as a slash. Plugins use the URL as the key of their cache, as kubectl gives it.
        let url = server.to_string();
        cluster.insert("server", Value::from(if server.path() == "/" { url.trim_end_matches('/') } else { &url }));
        if let Some(name) = &tls.server_name {
            cluster.insert("tls-server-name", Value::from(name.as_str()));
        }
        if tls.insecure_skip_verify {
            cluster.insert("insecure-skip-tls-verify", Value::from(true));
        }
        if let Some(authority) = tls.certificate_authority.clone() {
            let name = pem::describe(&authority, "certificate authority");
            let bytes = blocking(move || pem::read(&authority, &name)).await??;
            cluster.insert("certificate-authority-data", Value::from(BASE64_STANDARD.encode(bytes)));
        }
        if let Some(url) = proxy_url {
            cluster.insert("proxy-url", Value::from(url.expose()));
        }
        if *disable_compression {
            cluster.insert("disable-compression", Value::from(true));
        }
        cluster.insert("config", Value::from(info.config.clone()));
        Ok(cluster.into())
    }

    fn parse(&self, output: &str) -> Result<(Credential, Option<Duration>)> {
        if output.trim().is_empty() {
            return Err(self.error("printed nothing"));
        }
        // client-go takes YAML too.
        let document = json::from_str::<Value>(output).or_else(|_| yaml::from_str(output)).unwrap_or(Value::Null);
        if document.as_map().is_none() || !matches!(self.string(&document, "kind")?, None | Some("ExecCredential")) {
            return Err(self.error("printed something other than an ExecCredential"));
        }
        let expected = self.exec.api_version.as_str();
        match self.string(&document, "apiVersion")? {
            Some(version) if version == expected => {}
            Some(version) if API_VERSIONS.contains(&version) => {
                return Err(self.error(&format!("is configured for {expected}, but answered in {version}")));
            }
            _ => return Err(self.error(&format!("did not print an ExecCredential of the apiVersion {expected}"))),
        }

        let status = &document["status"];
        let unusable = |error: Error| error.within(self.error("printed an unusable credential"));
        let token = self.string(status, "token")?;
        let authorization = token.map(|token| bearer(token, "the token")).transpose().map_err(unusable)?;
        let certificate = match (self.string(status, "clientCertificateData")?, self.string(status, "clientKeyData")?) {
            (Some(certificate), Some(key)) => {
                Some(pem::certified_key(&Pem::Data(certificate.into()), &Pem::Data(key.into())).map_err(unusable)?)
            }
            (None, None) if token.is_some() => None,
            (None, None) => return Err(self.error("printed no status with a token or a client certificate")),
            _ => return Err(self.error("printed only one of clientCertificateData and clientKeyData")),
        };
        Ok((Credential { authorization, certificate, serial: 0 }, self.lifetime(status)?))
    }

    fn lifetime(&self, status: &Value) -> Result<Option<Duration>> {
        let Some(timestamp) = self.string(status, "expirationTimestamp")? else {
            return Ok(None);
        };
        let expiry: Time =
            timestamp.parse().map_err(|_| self.error("printed an expirationTimestamp that is not in RFC 3339"))?;
        // A plugin in Go prints the zero time for a credential that does not expire.
        if expiry.is_zero() {
            return Ok(None);
        }
        let expiry = Duration::from_secs(expiry.unix_seconds().try_into().unwrap_or(0));
        Ok(Some(expiry.saturating_sub(SystemTime::UNIX_EPOCH.elapsed().unwrap_or_default())))
    }

    /// A member of `object`, unless it is absent or empty.
    fn string<'a>(&self, object: &'a Value, name: &str) -> Result<Option<&'a str>> {
        match &object[name] {
            Value::Null => Ok(None),
            Value::Str(text) if text.is_empty() => Ok(None),
            Value::Str(text) => Ok(Some(text)),
            _ => Err(self.error(&format!("printed an ExecCredential whose {name} is not a string"))),
        }
    }

    async fn script_error(&self, was_not_found: bool) -> Option<Error> {
        let command = self.exec.command.clone();
        let cause = blocking(move || script::diagnose(&command, was_not_found)).await.ok()??;
        Some(self.error(cause))
    }

    fn start_error(&self, error: io::Error) -> Error {
        match (error.kind(), &self.exec.install_hint) {
            (io::ErrorKind::NotFound, Some(hint)) => self.error(&format!("was not found. {}", hint.trim())),
            (io::ErrorKind::NotFound, None) => self.error("was not found; install it, or add its folder to PATH"),
            _ => self.error("cannot be started").with_source(error),
        }
    }

    fn error(&self, what: &str) -> Error {
        Error::new(ErrorKind::Credentials, format!("the exec plugin {} {what}", self.exec.command.display()))
    }
}
