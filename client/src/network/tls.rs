//! [`TlsClient`]: the TLS handshake, and its errors in plain words.

use std::error::Error as _;
use std::io;
use std::sync::{Arc, Mutex, PoisonError};

use rustls::client::Resumption;
use rustls::pki_types::ServerName;
use rustls::sign::{CertifiedKey, SingleCertAndKey};
use rustls::{AlertDescription, CertificateError, ClientConfig};
use tokio_rustls::TlsConnector;
use tokio_rustls::client::TlsStream;

use super::endpoint::Endpoint;
use super::verifier::{Authorities, Verifier, webpki_error};
use crate::config::{Config, Pem};
use crate::credentials::{Origin, blocking, invalid, pem};
use crate::{Connection, Error, ErrorKind, Result};

/// Makes TLS connections to one server or proxy.
pub(super) struct TlsClient {
    /// What errors call the other side.
    peer: String,
    name: ServerName<'static>,
    /// `None` trusts anyone.
    trust: Option<Trust>,
    /// The last authorities that could be read.
    authorities: Mutex<Option<Arc<Authorities>>>,
    origin: Origin,
}

/// Where the trusted authorities come from.
#[derive(Clone)]
struct Trust {
    configured: Option<Pem>,
    system: bool,
}

impl TlsClient {
    pub(super) fn for_server(config: &Config, server: &Endpoint) -> Result<Self> {
        let configured = config.tls.certificate_authority.clone();
        if configured.is_some() && config.tls.insecure_skip_verify {
            return Err(invalid("there is both a certificate authority and insecure-skip-tls-verify; remove one"));
        }
        let name = match config.tls.server_name.as_deref().filter(|name| !name.is_empty()) {
            Some(name) => parse_name(name, "tls-server-name")?,
            None => parse_name(server.host(), "the host in the server's URL")?,
        };
        Self::new(config, server.to_string(), name, Trust { system: configured.is_none(), configured })
    }

    /// kubectl checks a proxy against the cluster's authority. A company's proxy more often has one of the system's.
    pub(super) fn for_proxy(config: &Config, proxy: &Endpoint) -> Result<Self> {
        let name = parse_name(proxy.host(), "the host in the proxy's URL")?;
        let trust = Trust { configured: config.tls.certificate_authority.clone(), system: true };
        Self::new(config, format!("the proxy {proxy}"), name, trust)
    }

    fn new(config: &Config, peer: String, name: ServerName<'static>, trust: Trust) -> Result<Self> {
        // A wrong setting is reported at once. The system's hundreds of files wait for the first connection.
        let authorities = if trust.system { None } else { Some(trust.read()?) };
        let trust = (!config.tls.insecure_skip_verify).then_some(trust);
        Ok(Self { peer, name, trust, authorities: Mutex::new(authorities), origin: Origin::of(config) })
    }

    pub(super) async fn handshake(
        &self,
        stream: Box<dyn Connection>,
        certificate: Option<Arc<CertifiedKey>>,
        protocols: &[&[u8]],
    ) -> Result<TlsStream<Box<dyn Connection>>> {
        let provider = pem::crypto_provider();
        let authorities = self.authorities().await.map_err(|error| self.origin.prefix(ErrorKind::Config, error))?;
        let verifier = Verifier { authorities, algorithms: provider.signature_verification_algorithms };
        let builder = ClientConfig::builder_with_provider(provider)
            .with_safe_default_protocol_versions()
            .map_err(|error| invalid("the installed crypto provider cannot be used").with_source(error))?
            .dangerous()
            .with_custom_certificate_verifier(Arc::new(verifier));
        let mut config = match certificate {
            Some(certificate) => builder.with_client_cert_resolver(Arc::new(SingleCertAndKey::from(certificate))),
            None => builder.with_no_client_auth(),
        };
        config.alpn_protocols = protocols.iter().map(|protocol| protocol.to_vec()).collect();
        // A resumed session would keep the certificates of both sides past their rotation.
        config.resumption = Resumption::disabled();

        let connected = TlsConnector::from(Arc::new(config)).connect(self.name.clone(), stream).await;
        connected.map_err(|error| {
            explain(&error, &self.peer).unwrap_or_else(|| {
                let message = format!("{} broke off the TLS handshake", self.peer);
                Error::new(ErrorKind::Connect, message).with_source(error)
            })
        })
    }

    /// The authorities for a new connection. A file is read each time, since it may have been rotated.
    async fn authorities(&self) -> Result<Option<Arc<Authorities>>> {
        let Some(trust) = self.trust.clone() else {
            return Ok(None);
        };
        let last = self.authorities.lock().unwrap_or_else(PoisonError::into_inner).clone();
        if last.is_some() && !matches!(trust.configured, Some(Pem::File(_))) {
            return Ok(last);
        }
        match blocking(move || trust.read()).await? {
            Ok(read) => {
                *self.authorities.lock().unwrap_or_else(PoisonError::into_inner) = Some(read.clone());
                Ok(Some(read))
            }
            Err(error) if last.is_some() => {
                tracing::warn!("keeping the last certificate authority: {error}");
                Ok(last)
            }
            Err(error) => Err(error),
        }
    }
}

impl Trust {
    fn read(&self) -> Result<Arc<Authorities>> {
        let mut certificates = Vec::new();
        let mut if_none = "no certificate authority is configured, and the system has none".to_owned();
        if let Some(configured) = &self.configured {
            let name = pem::describe(configured, "certificate authority");
            certificates = pem::certificates(configured, &name)?;
            if_none = format!("{name} has no well-formed X.509 certificate");
        }
        if self.system {
            certificates.extend(rustls_native_certs::load_native_certs().certs);
        }
        Authorities::new(certificates).map(Arc::new).ok_or_else(|| invalid(if_none))
    }
}

fn parse_name(name: &str, setting: &str) -> Result<ServerName<'static>> {
    ServerName::try_from(name.trim_matches(['[', ']']).to_owned())
        .map_err(|_| invalid(format!("{setting} is neither a DNS name nor an IP address")))
}

/// What `error` means, if it comes from TLS and trying again would not help.
pub(super) fn explain(error: &io::Error, peer: &str) -> Option<Error> {
    let cause: &rustls::Error = error.get_ref()?.downcast_ref()?;
    let message = match cause {
        rustls::Error::InvalidCertificate(error) => format!("the certificate of {peer} {}", distrust(error)),
        rustls::Error::AlertReceived(AlertDescription::CertificateRequired) => {
            format!("{peer} requires a client certificate")
        }
        rustls::Error::AlertReceived(alert) if is_about_certificate(*alert) => {
            format!("{peer} does not accept the client certificate")
        }
        // A load balancer says this while it has no server behind it.
        rustls::Error::AlertReceived(AlertDescription::InternalError) => return None,
        rustls::Error::InvalidMessage(_) => format!("{peer} does not speak TLS; its URL may need http://"),
        _ => format!("the TLS handshake with {peer} failed"),
    };
    Some(Error::new(ErrorKind::Tls, message).with_source(cause.clone()))
}

/// Whether `error`, which [`explain`] made, says that the server did not accept our certificate.
pub(super) fn is_rejection_of_client(error: &Error) -> bool {
    let cause = error.source().and_then(|source| source.downcast_ref());
    matches!(cause, Some(rustls::Error::AlertReceived(alert)) if is_about_certificate(*alert))
}

fn is_about_certificate(alert: AlertDescription) -> bool {
    use AlertDescription as Alert;
    matches!(
        alert,
        Alert::BadCertificate
            | Alert::CertificateExpired
            | Alert::CertificateRequired
            | Alert::CertificateRevoked
            | Alert::CertificateUnknown
            | Alert::DecryptError
            | Alert::UnknownCA
            | Alert::UnsupportedCertificate
    )
}

fn distrust(error: &CertificateError) -> &'static str {
    match (error, webpki_error(error)) {
        (CertificateError::UnknownIssuer | CertificateError::BadSignature, _) => {
            "is not signed by a trusted certificate authority; check the cluster's certificate-authority"
        }
        (CertificateError::NotValidForName | CertificateError::NotValidForNameContext { .. }, _) => {
            "is for another name; connect by one of its names, or set tls-server-name to one"
        }
        (CertificateError::Expired | CertificateError::ExpiredContext { .. }, _) => "has expired",
        (CertificateError::NotValidYet | CertificateError::NotValidYetContext { .. }, _) => {
            "is not valid yet; check this machine's clock"
        }
        (_, Some(webpki::Error::UnsupportedCertVersion)) => {
            "is X.509 v1, which cannot name a host; issue it again with a subjectAltName"
        }
        (_, Some(webpki::Error::CaUsedAsEndEntity)) => {
            "is that of a certificate authority (CA:TRUE), which is trusted only if it is itself the \
             cluster's certificate-authority"
        }
        _ => "cannot be trusted",
    }
}
