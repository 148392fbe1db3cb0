//! Makes a [`Config`] of a cluster and a user.

use super::document::{Cluster, User};
use super::entry::{Entry, non_empty};
use super::exec;
use crate::Result;
use crate::config::{Config, Credentials, Impersonation, Secret, Tls, address};

pub(super) fn config(cluster: &Entry<Cluster>, user: Option<&Entry<User>>) -> Result<Config> {
    let settings = &cluster.settings;
    if settings.server.is_empty() {
        return Err(cluster.error("`server` is missing; set it to the API server's URL"));
    }
    let server =
        address::server(&settings.server).map_err(|reason| cluster.error(format_args!("`server` {reason}")))?;
    let mut config = Config::new(server.url);
    config.disable_compression = settings.disable_compression;
    if let Some(url) = non_empty(&settings.proxy_url) {
        address::check_proxy(url).map_err(|reason| cluster.error(format_args!("`proxy-url` {reason}")))?;
        config.proxy_url = Some(url.into());
    }

    // These are checked even if plain HTTP leaves them unused, as kubectl does.
    let tls = tls(cluster)?;
    let mut credentials = Credentials::default();
    if let Some(user) = user {
        credentials = checked_credentials(user, cluster)?;
        config.impersonation = impersonation(user)?;
    }

    if !is_encrypted(&config) {
        if server.login.is_some() {
            return Err(
                cluster.error("`server` holds a name or a password, which plain HTTP would expose; use https://")
            );
        }
        if identifies_someone(&credentials) {
            tracing::warn!("{cluster}: no credentials are sent, since `server` does not start with https://");
        }
        return Ok(config);
    }

    if tls.insecure_skip_verify && tls.certificate_authority.is_some() {
        return Err(cluster.error("both a certificate authority and `insecure-skip-tls-verify` are set; remove one"));
    }
    if let Some(user) = user {
        check_usable(user, &credentials)?;
    }
    // In Go, the URL's login fills the Authorization header before any other credential can.
    if let Some((name, password)) = server.login {
        credentials.username = Some(name);
        credentials.password = Some(password);
        credentials.token = None;
        credentials.token_file = None;
        credentials.exec = None;
    }
    config.tls = tls;
    config.credentials = credentials;
    Ok(config)
}

pub(super) fn is_encrypted(config: &Config) -> bool {
    config.server.scheme() == Some(&http::uri::Scheme::HTTPS)
}

fn identifies_someone(credentials: &Credentials) -> bool {
    credentials.token.is_some()
        || credentials.token_file.is_some()
        || credentials.username.is_some()
        || credentials.client_certificate.is_some()
        || credentials.exec.is_some()
}

fn tls(cluster: &Entry<Cluster>) -> Result<Tls> {
    let settings = &cluster.settings;
    Ok(Tls {
        certificate_authority: cluster.pem(
            "certificate-authority",
            &settings.certificate_authority,
            &settings.certificate_authority_data,
        )?,
        server_name: non_empty(&settings.tls_server_name).map(str::to_owned),
        insecure_skip_verify: settings.insecure_skip_tls_verify,
    })
}

fn checked_credentials(user: &Entry<User>, cluster: &Entry<Cluster>) -> Result<Credentials> {
    let settings = &user.settings;
    let mut credentials = Credentials {
        token: non_empty(&settings.token).map(Secret::from),
        username: non_empty(&settings.username).map(str::to_owned),
        password: non_empty(&settings.password).map(Secret::from),
        ..Credentials::default()
    };
    if credentials.token.is_some() && (credentials.username.is_some() || credentials.password.is_some()) {
        return Err(user.error("both `token` and `username` or `password` are set; keep one way to log in"));
    }
    if let Some(path) = non_empty(&settings.token_file) {
        credentials.token_file = Some(user.locate("tokenFile", path)?);
    }

    // A key without a certificate is ignored.
    credentials.client_certificate =
        user.pem("client-certificate", &settings.client_certificate, &settings.client_certificate_data)?;
    if credentials.client_certificate.is_some() {
        credentials.client_key = user.pem("client-key", &settings.client_key, &settings.client_key_data)?;
        if credentials.client_key.is_none() {
            return Err(user.error("the client certificate has no key; set `client-key` or `client-key-data`"));
        }
    }

    if let Some(plugin) = &settings.exec {
        if settings.auth_provider.is_some() {
            return Err(user.error("both `exec` and `auth-provider` are set; remove `auth-provider`"));
        }
        credentials.exec = Some(exec::plugin(user, plugin, &cluster.settings)?);
    }
    Ok(credentials)
}

/// The checks that matter only if the credentials are going to be sent.
fn check_usable(user: &Entry<User>, credentials: &Credentials) -> Result<()> {
    if let Some(provider) = &user.settings.auth_provider {
        return Err(user.error(exec::instead_of_provider(&provider.name)));
    }
    if let Some(plugin) = &credentials.exec {
        exec::check_version(user, plugin)?;
    }
    if credentials.token_file.is_some() {
        if credentials.username.is_some() {
            return Err(user.error("both `tokenFile` and `username` are set; keep one way to log in"));
        }
        // With a `token` to fall back on, the file may appear later.
        if credentials.token.is_none() {
            user.readable_file("tokenFile", &user.settings.token_file)?;
        }
    }
    Ok(())
}

fn impersonation(user: &Entry<User>) -> Result<Impersonation> {
    let settings = &user.settings;
    let impersonation = Impersonation {
        user: non_empty(&settings.as_user).map(str::to_owned),
        uid: non_empty(&settings.as_uid).map(str::to_owned),
        groups: settings.as_groups.clone(),
        extra: settings.as_user_extra.clone(),
    };
    if impersonation.user.is_none() && impersonation != Impersonation::default() {
        return Err(user.error("`as-uid`, `as-groups` and `as-user-extra` need a user to act as; set `as`"));
    }
    Ok(impersonation)
}
