//! [`Issued`]: a serving certificate, with an authority that was made for it alone.

use std::collections::BTreeSet;
use std::time::{Duration, SystemTime};

use rcgen::{
    BasicConstraints, CertificateParams, CertifiedIssuer, DnType, ExtendedKeyUsagePurpose, IsCa, KeyUsagePurpose,
};

use super::config_error;
use crate::Error;

/// A certificate is valid from this long ago, for a peer whose clock is behind.
const BACKDATING: Duration = Duration::from_secs(3600);

/// A certificate, its key and its authority, in PEM. It has no `Debug`, because of the key.
///
/// The authority's own key is dropped once it has signed, so nothing else can ever be signed with it.
#[derive(Clone, PartialEq, Eq)]
pub(crate) struct Issued {
    pub(crate) authority: String,
    pub(crate) certificate: String,
    pub(crate) key: String,
    /// DNS names and IP addresses.
    pub(crate) hosts: BTreeSet<String>,
    /// In Unix time.
    pub(crate) expires: u64,
}

impl Issued {
    pub(crate) fn new(hosts: BTreeSet<String>, now: u64, lifetime: Duration) -> Result<Self, Error> {
        Self::sign(hosts, now, now + lifetime.as_secs())
            .map_err(|error| config_error("cannot issue a serving certificate").with_source(error))
    }

    fn sign(hosts: BTreeSet<String>, now: u64, expires: u64) -> Result<Self, rcgen::Error> {
        let epoch = rcgen::date_time_ymd(1970, 1, 1);
        let parameters = |name: String, hosts: Vec<String>| {
            let mut parameters = CertificateParams::new(hosts)?;
            parameters.distinguished_name.push(DnType::CommonName, name);
            parameters.not_before = epoch + Duration::from_secs(now) - BACKDATING;
            parameters.not_after = epoch + Duration::from_secs(expires);
            Ok::<_, rcgen::Error>(parameters)
        };

        // Authorities share a bundle, where a verifier finds them by name.
        let mut authority = parameters(format!("serving authority {}", uuid::Uuid::new_v4()), Vec::new())?;
        authority.is_ca = IsCa::Ca(BasicConstraints::Constrained(0));
        authority.key_usages = vec![KeyUsagePurpose::KeyCertSign];
        let authority = CertifiedIssuer::self_signed(authority, rcgen::KeyPair::generate()?)?;

        let mut leaf = parameters("server".into(), hosts.iter().cloned().collect())?;
        leaf.key_usages = vec![KeyUsagePurpose::DigitalSignature];
        leaf.extended_key_usages = vec![ExtendedKeyUsagePurpose::ServerAuth];
        leaf.use_authority_key_identifier_extension = true;
        let key = rcgen::KeyPair::generate()?;
        let certificate = leaf.signed_by(&key, &authority)?.pem();
        Ok(Self { authority: authority.pem(), certificate, key: key.serialize_pem(), hosts, expires })
    }
}

/// A new certificate for `hosts`, which are DNS names and IP addresses, and its key. Both are in PEM.
///
/// The certificate is followed by its authority's, so that text is also what clients must trust.
pub fn self_issued_certificate(hosts: &[String], lifetime: Duration) -> Result<(String, String), Error> {
    let issued = Issued::new(hosts.iter().cloned().collect(), unix_time(), lifetime)?;
    Ok((issued.certificate + &issued.authority, issued.key))
}

/// Certificates are judged by the wall clock, so tokio's would not do.
pub(crate) fn unix_time() -> u64 {
    SystemTime::UNIX_EPOCH.elapsed().unwrap_or_default().as_secs()
}
