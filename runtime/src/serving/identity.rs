//! [`Identity`]: the certificate that a server shows, which can be replaced while it runs.

use std::fmt;
use std::sync::{Arc, PoisonError, RwLock};

use rustls::client::danger::HandshakeSignatureValid;
use rustls::crypto::{CryptoProvider, WebPkiSupportedAlgorithms, verify_tls12_signature, verify_tls13_signature};
use rustls::pki_types::pem::PemObject;
use rustls::pki_types::{CertificateDer, PrivateKeyDer, UnixTime};
use rustls::server::danger::{ClientCertVerified, ClientCertVerifier};
use rustls::server::{ClientHello, ResolvesServerCert, WebPkiClientVerifier};
use rustls::sign::CertifiedKey;
use rustls::{DigitallySignedStruct, DistinguishedName, ServerConfig, SignatureScheme};
use tokio_rustls::TlsAcceptor;

use super::config_error;
use crate::Error;

/// A chain of certificates, and the key that belongs to the first.
pub(crate) struct KeyPair(Arc<CertifiedKey>);

impl KeyPair {
    /// The PEM parser's errors quote their input, so they are not passed on.
    pub(crate) fn from_pem(chain: &str, key: &str) -> Result<Self, &'static str> {
        let chain: Result<Vec<_>, _> = CertificateDer::pem_slice_iter(chain.as_bytes()).collect();
        let chain = chain.map_err(|_| "a certificate is damaged or incomplete")?;
        if chain.is_empty() {
            return Err("there is no PEM block that starts with \"BEGIN CERTIFICATE\"");
        }
        if key.contains("BEGIN ENCRYPTED PRIVATE KEY") || key.contains("Proc-Type: 4,ENCRYPTED") {
            return Err("the key is protected by a passphrase; remove that with `openssl pkey`");
        }
        let key = PrivateKeyDer::from_pem_slice(key.as_bytes())
            .map_err(|_| "there is no complete PEM block with a private key")?;
        match CertifiedKey::from_der(chain, key, &crypto_provider()) {
            Ok(pair) => Ok(Self(Arc::new(pair))),
            Err(rustls::Error::InconsistentKeys(_)) => Err("the key does not belong to the first certificate"),
            Err(rustls::Error::InvalidCertificate(_)) => Err("the first certificate is not one of X.509 version 3"),
            Err(_) => Err("the key is damaged, or is not RSA of 2048 to 4096 bits, P-256, P-384 or Ed25519"),
        }
    }
}

/// The pair that new connections get. Clones share it. Until one is set, handshakes fail.
#[derive(Clone, Default)]
pub(crate) struct Identity(Arc<RwLock<Option<KeyPair>>>);

impl Identity {
    pub(crate) fn set(&self, pair: KeyPair) {
        *self.0.write().unwrap_or_else(PoisonError::into_inner) = Some(pair);
    }

    pub(super) fn acceptor(&self, asks_for_certificates: bool) -> Result<TlsAcceptor, Error> {
        let provider = crypto_provider();
        let verifier = if asks_for_certificates {
            Arc::new(AnyIssuer(provider.signature_verification_algorithms))
        } else {
            WebPkiClientVerifier::no_client_auth()
        };
        let mut config = ServerConfig::builder_with_provider(provider)
            .with_safe_default_protocol_versions()
            .map_err(|error| config_error("the installed crypto provider cannot be used").with_source(error))?
            .with_client_cert_verifier(verifier)
            .with_cert_resolver(Arc::new(self.clone()));
        config.alpn_protocols = vec![b"h2".to_vec(), b"http/1.1".to_vec()];
        Ok(TlsAcceptor::from(Arc::new(config)))
    }
}

impl ResolvesServerCert for Identity {
    fn resolve(&self, _: ClientHello<'_>) -> Option<Arc<CertifiedKey>> {
        self.0.read().unwrap_or_else(PoisonError::into_inner).as_ref().map(|pair| pair.0.clone())
    }
}

impl fmt::Debug for Identity {
    fn fmt(&self, f: &mut fmt::Formatter<'_>) -> fmt::Result {
        f.debug_struct("Identity").finish_non_exhaustive()
    }
}

/// Takes any client certificate, or none, and leaves its chain to be checked for each request.
///
/// The handshake's signature is verified all the same. A certificate is public, and only that proves that the client
/// has its key.
#[derive(Debug)]
struct AnyIssuer(WebPkiSupportedAlgorithms);

impl ClientCertVerifier for AnyIssuer {
    fn client_auth_mandatory(&self) -> bool {
        false
    }

    fn root_hint_subjects(&self) -> &[DistinguishedName] {
        &[]
    }

    fn verify_client_cert(
        &self,
        _: &CertificateDer<'_>,
        _: &[CertificateDer<'_>],
        _: UnixTime,
    ) -> Result<ClientCertVerified, rustls::Error> {
        Ok(ClientCertVerified::assertion())
    }

    fn verify_tls12_signature(
        &self,
        message: &[u8],
        certificate: &CertificateDer<'_>,
        signature: &DigitallySignedStruct,
    ) -> Result<HandshakeSignatureValid, rustls::Error> {
        verify_tls12_signature(message, certificate, signature, &self.0)
    }

    fn verify_tls13_signature(
        &self,
        message: &[u8],
        certificate: &CertificateDer<'_>,
        signature: &DigitallySignedStruct,
    ) -> Result<HandshakeSignatureValid, rustls::Error> {
        verify_tls13_signature(message, certificate, signature, &self.0)
    }

    fn supported_verify_schemes(&self) -> Vec<SignatureScheme> {
        self.0.supported_schemes()
    }
}

/// The cryptography that the program has installed for rustls, or else ring, as in the client.
fn crypto_provider() -> Arc<CryptoProvider> {
    match CryptoProvider::get_default() {
        Some(provider) => provider.clone(),
        #[allow(deprecated)]
        None => Arc::new(rustls::crypto::ring::default_provider()),
    }
}
