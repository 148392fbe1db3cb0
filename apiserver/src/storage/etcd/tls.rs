//! [`TlsFiles`]: from PEM files to a TLS configuration.

use std::fs;
use std::path::{Path, PathBuf};
use std::sync::Arc;

use rustls::client::Resumption;
use rustls::crypto::CryptoProvider;
use rustls::pki_types::pem::PemObject;
use rustls::pki_types::{CertificateDer, PrivateKeyDer};
use rustls::sign::{CertifiedKey, SingleCertAndKey};
use rustls::{ClientConfig, RootCertStore};

use super::EtcdOptions;
use crate::{Error, ErrorKind, tls};

#[derive(Clone)]
pub(super) struct TlsFiles {
    authority: Option<PathBuf>,
    /// The certificate and its key.
    identity: Option<(PathBuf, PathBuf)>,
}

impl TlsFiles {
    pub(super) fn new(options: &EtcdOptions) -> Result<Self, Error> {
        if options.cert_file.is_some() != options.key_file.is_some() {
            return Err(Error::new(ErrorKind::Config, "the client certificate for etcd and its key must both be set"));
        }
        let identity = options.cert_file.clone().zip(options.key_file.clone());
        Ok(Self { authority: options.ca_file.clone(), identity })
    }

    pub(super) fn is_empty(&self) -> bool {
        self.authority.is_none() && self.identity.is_none()
    }

    pub(super) fn load(&self) -> Result<Arc<ClientConfig>, Error> {
        let mut roots = RootCertStore::empty();
        if let Some(path) = &self.authority {
            roots.add_parsable_certificates(certificates(path)?);
            if roots.is_empty() {
                return Err(invalid(path, "it has no well-formed X.509 certificate"));
            }
        } else {
            roots.add_parsable_certificates(rustls_native_certs::load_native_certs().certs);
        }

        let provider = tls::crypto_provider();
        let builder = ClientConfig::builder_with_provider(provider.clone())
            .with_safe_default_protocol_versions()
            .map_err(|error| Error::new(ErrorKind::Config, "the crypto provider cannot be used").with_source(error))?
            .with_root_certificates(roots);
        let mut config = match &self.identity {
            Some((certificate, key)) => {
                let identity = certified_key(certificate, key, &provider)?;
                builder.with_client_cert_resolver(Arc::new(SingleCertAndKey::from(identity)))
            }
            None => builder.with_no_client_auth(),
        };
        config.alpn_protocols = vec![b"h2".to_vec()];
        config.resumption = Resumption::disabled();
        Ok(Arc::new(config))
    }
}

fn certified_key(certificate: &Path, key_path: &Path, provider: &CryptoProvider) -> Result<CertifiedKey, Error> {
    let chain = certificates(certificate)?;
    // The parser's errors quote their input, so they are not passed on.
    let key = PrivateKeyDer::from_pem_slice(&read(key_path)?)
        .map_err(|_| invalid(key_path, "it has no PEM block with a private key that needs no passphrase"))?;
    let key = provider
        .key_provider
        .load_private_key(key)
        .map_err(|_| invalid(key_path, "the key is damaged or of an unsupported type"))?;
    // rustls's own check cannot parse X.509 v1, which etcd accepts. Any certificate holds its key's bytes.
    if let Some(public_key) = key.public_key()
        && !chain[0].windows(public_key.len()).any(|part| part == &*public_key)
    {
        return Err(invalid(key_path, &format!("the key does not belong to {}", certificate.display())));
    }
    Ok(CertifiedKey::new(chain, key))
}

/// At least one certificate.
fn certificates(path: &Path) -> Result<Vec<CertificateDer<'static>>, Error> {
    tls::certificates(&read(path)?).map_err(|reason| invalid(path, reason))
}

fn read(path: &Path) -> Result<Vec<u8>, Error> {
    let mut bytes = fs::read(path).map_err(|error| invalid(path, "it cannot be read").with_source(error))?;
    // PEM is ASCII, so this takes away a byte order mark and the other half of UTF-16.
    bytes.retain(|byte| byte.is_ascii() && *byte != 0);
    Ok(bytes)
}

fn invalid(path: &Path, reason: &str) -> Error {
    Error::new(ErrorKind::Config, format!("cannot use {} for etcd: {reason}", path.display()))
}
