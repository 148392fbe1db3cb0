//! [`Authorities`]: checks a client's certificate, and reads whose it is.

use std::collections::HashMap;
use std::sync::{Arc, Mutex, PoisonError};
use std::time::{Duration, SystemTime};

use apimachinery::Str;
use bytes::Bytes;
use rustls::RootCertStore;
use rustls::pki_types::{CertificateDer, UnixTime};
use rustls::server::WebPkiClientVerifier;
use rustls::server::danger::ClientCertVerifier;
use x509_cert::Certificate;
use x509_cert::der::Decode;
use x509_cert::der::oid::ObjectIdentifier;

use super::User;
use super::answers::{Digest, digest};
use crate::tls;

const COMMON_NAME: ObjectIdentifier = ObjectIdentifier::new_unwrap("2.5.4.3");
const ORGANIZATION: ObjectIdentifier = ObjectIdentifier::new_unwrap("2.5.4.10");
const KUBERNETES_UID: ObjectIdentifier = ObjectIdentifier::new_unwrap("1.3.6.1.4.1.57683.2");

/// Checking a chain's signatures costs more than most requests do, so the result is used for this long.
const RECHECK_AFTER: Duration = Duration::from_secs(10);
const MAX_CHECKED: usize = 4096;

/// One pool of authorities.
pub(super) struct Authorities {
    verifier: Arc<dyn ClientCertVerifier>,
    /// The chains that have passed. None is kept beyond the end of one of its certificates.
    checked: Mutex<HashMap<Digest, (Arc<User>, SystemTime)>>,
}

impl Authorities {
    pub(super) fn from_pem(pem: &str) -> Result<Self, &'static str> {
        let mut roots = RootCertStore::empty();
        for certificate in tls::certificates(pem.as_bytes())? {
            roots.add(certificate).map_err(|_| tls::DAMAGED)?;
        }
        let verifier = WebPkiClientVerifier::builder_with_provider(roots.into(), tls::crypto_provider()).build();
        let verifier = verifier.map_err(|_| "the certificates cannot be used as authorities")?;
        Ok(Self { verifier, checked: Mutex::default() })
    }

    /// The subject of the first of `chain`, if that is a client certificate from this pool and is valid now.
    pub(super) fn subject(&self, chain: &[Bytes]) -> Option<Arc<User>> {
        let now = SystemTime::now();
        let key = digest(chain.iter().map(Bytes::as_ref));
        let checked = || self.checked.lock().unwrap_or_else(PoisonError::into_inner);
        if let Some((user, _)) = checked().get(&key).filter(|(_, until)| now < *until) {
            return Some(user.clone());
        }

        let encoded: Vec<CertificateDer<'_>> = chain.iter().map(|der| CertificateDer::from(&**der)).collect();
        let (own, intermediates) = encoded.split_first()?;
        self.verifier.verify_client_cert(own, intermediates, UnixTime::now()).ok()?;
        let parsed: Vec<Certificate> =
            chain.iter().map(|der| Certificate::from_der(der).ok()).collect::<Option<_>>()?;
        let ends = parsed.iter().map(|certificate| certificate.tbs_certificate.validity.not_after.to_system_time());
        let until = ends.fold(now + RECHECK_AFTER, SystemTime::min);
        let user = Arc::new(user_of(&parsed[0])?.authenticated());

        let mut checked = checked();
        if checked.len() >= MAX_CHECKED {
            checked.clear();
        }
        checked.insert(key, (user.clone(), until));
        Some(user)
    }
}

/// The common name is the user, and each organization is a group.
fn user_of(certificate: &Certificate) -> Option<User> {
    let mut user = User::default();
    for attribute in certificate.tbs_certificate.subject.0.iter().flat_map(|part| part.0.iter()) {
        let text = || str::from_utf8(attribute.value.value()).ok().filter(|text| !text.contains('\0')).map(Str::from);
        match attribute.oid {
            COMMON_NAME => user.name = text()?,
            ORGANIZATION => user.groups.push(text()?),
            KUBERNETES_UID => user.uid = text()?,
            _ => {}
        }
    }
    Some(user)
}
