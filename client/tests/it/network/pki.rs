//! Certificates for the mock servers and their clients.

use std::sync::Arc;

use apimachinery_client::config::Pem;
use rcgen::{BasicConstraints, CertificateParams, CertifiedIssuer, DnType, IsCa, KeyPair};
use rustls::client::danger::HandshakeSignatureValid;
use rustls::pki_types::pem::PemObject;
use rustls::pki_types::{CertificateDer, PrivateKeyDer, UnixTime};
use rustls::server::danger::{ClientCertVerified, ClientCertVerifier};
use rustls::sign::{CertifiedKey, SingleCertAndKey};
use rustls::{DigitallySignedStruct, DistinguishedName, Error, ServerConfig, SignatureScheme};

/// A certificate and its key, in PEM.
#[derive(Clone)]
pub struct Identity {
    pub certificate: String,
    pub key: String,
}

pub struct Authority(CertifiedIssuer<'static, KeyPair>);

pub fn params(name: &str) -> CertificateParams {
    let mut params = CertificateParams::new([name.to_owned()]).unwrap();
    params.distinguished_name.push(DnType::CommonName, name);
    params
}

pub fn authority_params(name: &str) -> CertificateParams {
    let mut params = params(name);
    params.is_ca = IsCa::Ca(BasicConstraints::Unconstrained);
    params
}

pub fn data(text: &str) -> Option<Pem> {
    Some(Pem::Data(text.into()))
}

impl Authority {
    pub fn new() -> Self {
        Self(CertifiedIssuer::self_signed(authority_params("authority"), KeyPair::generate().unwrap()).unwrap())
    }

    pub fn pem(&self) -> String {
        self.0.pem()
    }

    pub fn issue(&self, params: CertificateParams) -> Identity {
        let key = KeyPair::generate().unwrap();
        Identity { certificate: params.signed_by(&key, &self.0).unwrap().pem(), key: key.serialize_pem() }
    }
}

impl Identity {
    pub fn self_signed(params: CertificateParams) -> Self {
        let key = KeyPair::generate().unwrap();
        Self { certificate: params.self_signed(&key).unwrap().pem(), key: key.serialize_pem() }
    }

    /// A key of `tests/data/tls` with its X.509 v1 certificate.
    pub fn v1(name: &str) -> Self {
        let read = |file| std::fs::read_to_string(format!("{}/tests/data/tls/{file}", env!("CARGO_MANIFEST_DIR")));
        Self { certificate: read(format!("{name}-v1.crt")).unwrap(), key: read(format!("{name}.key")).unwrap() }
    }

    pub fn der(&self) -> CertificateDer<'static> {
        CertificateDer::from_pem_slice(self.certificate.as_bytes()).unwrap()
    }

    /// A server that presents this identity, and takes any client certificate or none.
    pub fn server(&self, protocol: &str) -> ServerConfig {
        self.server_for(protocol, None)
    }

    /// A server that ends the handshake unless the client presents `only_client`, if there is one.
    pub fn server_for(&self, protocol: &str, only_client: Option<&Identity>) -> ServerConfig {
        #[allow(deprecated)] // As in the client, ring is chosen for its short build.
        let provider = Arc::new(rustls::crypto::ring::default_provider());
        let builder = ServerConfig::builder_with_provider(provider).with_safe_default_protocol_versions().unwrap();
        let key = PrivateKeyDer::from_pem_slice(self.key.as_bytes()).unwrap();
        let key = builder.crypto_provider().key_provider.load_private_key(key).unwrap();
        let mut config = builder
            .with_client_cert_verifier(Arc::new(Clients(only_client.map(Identity::der))))
            .with_cert_resolver(Arc::new(SingleCertAndKey::from(CertifiedKey::new(vec![self.der()], key))));
        config.alpn_protocols = vec![protocol.into(), "http/1.1".into()];
        config
    }
}

/// Compares a client's certificate without parsing it, since webpki cannot parse X.509 v1.
#[derive(Debug)]
struct Clients(Option<CertificateDer<'static>>);

impl ClientCertVerifier for Clients {
    fn client_auth_mandatory(&self) -> bool {
        self.0.is_some()
    }

    fn root_hint_subjects(&self) -> &[DistinguishedName] {
        &[]
    }

    fn verify_client_cert(
        &self,
        certificate: &CertificateDer<'_>,
        _: &[CertificateDer<'_>],
        _: UnixTime,
    ) -> Result<ClientCertVerified, Error> {
        match &self.0 {
            Some(only) if only != certificate => Err(rustls::CertificateError::UnknownIssuer.into()),
            _ => Ok(ClientCertVerified::assertion()),
        }
    }

    fn verify_tls12_signature(
        &self,
        _: &[u8],
        _: &CertificateDer<'_>,
        _: &DigitallySignedStruct,
    ) -> Result<HandshakeSignatureValid, Error> {
        Ok(HandshakeSignatureValid::assertion())
    }

    fn verify_tls13_signature(
        &self,
        _: &[u8],
        _: &CertificateDer<'_>,
        _: &DigitallySignedStruct,
    ) -> Result<HandshakeSignatureValid, Error> {
        Ok(HandshakeSignatureValid::assertion())
    }

    fn supported_verify_schemes(&self) -> Vec<SignatureScheme> {
        vec![
            SignatureScheme::ECDSA_NISTP256_SHA256,
            SignatureScheme::ECDSA_NISTP384_SHA384,
            SignatureScheme::RSA_PSS_SHA256,
        ]
    }
}
