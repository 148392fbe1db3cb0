//! Certificates and keys, from PEM to what rustls takes.
//!
//! The PEM parser's errors quote their input, so they are never passed on.

use std::sync::Arc;

use rustls::crypto::CryptoProvider;
use rustls::pki_types::pem::PemObject;
use rustls::pki_types::{CertificateDer, PrivateKeyDer};
use rustls::sign::CertifiedKey;

use super::{files, invalid};
use crate::Result;
use crate::config::Pem;

/// The cryptography that the program has installed for rustls, or else ring.
pub(crate) fn crypto_provider() -> Arc<CryptoProvider> {
    match CryptoProvider::get_default() {
        Some(provider) => provider.clone(),
        // rustls deprecates ring for its lack of post-quantum key exchange. The alternative, aws-lc, is a far larger
        // build, so a program that wants it installs it.
        #[allow(deprecated)]
        None => Arc::new(rustls::crypto::ring::default_provider()),
    }
}

/// What errors call `pem`, which plays `role`.
pub(crate) fn describe(pem: &Pem, role: &str) -> String {
    match pem {
        Pem::File(path) => format!("the {role} {}", path.display()),
        Pem::Data(_) => format!("the {role}"),
    }
}

pub(super) fn read(pem: &Pem, name: &str) -> Result<Vec<u8>> {
    match pem {
        Pem::File(path) => files::read(path, name),
        Pem::Data(bytes) => Ok(bytes.clone()),
    }
}

/// The certificates in `pem`, of which there is at least one. Like Go, this passes over a damaged one.
pub(crate) fn certificates(pem: &Pem, name: &str) -> Result<Vec<CertificateDer<'static>>> {
    let text = files::text(&read(pem, name)?);
    let certificates: Vec<_> = CertificateDer::pem_slice_iter(text.as_bytes()).flatten().collect();
    if certificates.is_empty() {
        return Err(invalid(format!("{name} has no complete PEM block that starts with \"BEGIN CERTIFICATE\"")));
    }
    Ok(certificates)
}

/// A client certificate with its key.
pub(super) fn certified_key(certificate: &Pem, key: &Pem) -> Result<Arc<CertifiedKey>> {
    let certificate_name = describe(certificate, "client certificate");
    let chain = certificates(certificate, &certificate_name)?;

    let key_name = describe(key, "client key");
    let text = files::text(&read(key, &key_name)?);
    if text.contains("BEGIN ENCRYPTED PRIVATE KEY") || text.contains("Proc-Type: 4,ENCRYPTED") {
        return Err(invalid(format!("{key_name} is protected by a passphrase; remove that with `openssl pkey`")));
    }
    let key = PrivateKeyDer::from_pem_slice(text.as_bytes())
        .map_err(|_| invalid(format!("{key_name} has no complete PEM block with a private key")))?;
    let key = crypto_provider().key_provider.load_private_key(key).map_err(|_| {
        invalid(format!(
            "{key_name} is damaged or of an unsupported type; RSA of 2048 to 4096 bits, P-256, P-384 and Ed25519 work"
        ))
    })?;

    // rustls's own check cannot parse the X.509 v1 certificates of `openssl x509 -req`, which servers accept.
    // A certificate of any version has its public key in it, byte for byte.
    if let Some(public_key) = key.public_key()
        && !chain[0].windows(public_key.len()).any(|part| part == &*public_key)
    {
        return Err(invalid(format!("{key_name} does not belong to {certificate_name}")));
    }
    Ok(Arc::new(CertifiedKey::new(chain, key)))
}
