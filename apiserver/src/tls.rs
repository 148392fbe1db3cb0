//! What the checks of clients and the connections to etcd both need of rustls.

use std::sync::Arc;

use rustls::crypto::CryptoProvider;
use rustls::pki_types::CertificateDer;
use rustls::pki_types::pem::PemObject;

pub(crate) const DAMAGED: &str = "a certificate is damaged or incomplete";

/// The certificates in `pem`, of which there is at least one. The parser's errors quote their input, so they are not
/// passed on.
pub(crate) fn certificates(pem: &[u8]) -> Result<Vec<CertificateDer<'static>>, &'static str> {
    let found: Vec<_> = CertificateDer::pem_slice_iter(pem).collect::<Result<_, _>>().map_err(|_| DAMAGED)?;
    if found.is_empty() {
        return Err("there is no PEM block that starts with \"BEGIN CERTIFICATE\"");
    }
    Ok(found)
}

/// The cryptography that the program has installed for rustls, or else ring.
pub(crate) fn crypto_provider() -> Arc<CryptoProvider> {
    match CryptoProvider::get_default() {
        Some(provider) => provider.clone(),
        #[allow(deprecated, reason = "ring is the client's default too")]
        None => Arc::new(rustls::crypto::ring::default_provider()),
    }
}
