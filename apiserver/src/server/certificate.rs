//! The server's certificate: the one that the flags name, or one of its own.

use std::io::{self, Write};
use std::net::IpAddr;
use std::path::{Path, PathBuf};
use std::time::{Duration, SystemTime};

use apimachinery_runtime::serving::self_issued_certificate;
use rustls::client::verify_server_name;
use rustls::pki_types::pem::PemObject;
use rustls::pki_types::{CertificateDer, ServerName};
use rustls::server::ParsedCertificate;
use tempfile::NamedTempFile;
use x509_cert::Certificate;
use x509_cert::der::Decode;

use crate::{Error, ErrorKind, Options};

const YEAR: Duration = Duration::from_secs(365 * 24 * 3600);

/// Clients are given a copy of it by hand, so a renewal would lock them out. It is made to outlast the installation.
const LIFETIME: Duration = YEAR.saturating_mul(10);

/// How the authority of a self-issued certificate is called. A file with any other is never replaced.
const OWN_ISSUER: &str = "serving authority ";

/// The files of the certificate and of its key.
pub(super) fn files(options: &Options) -> Result<(PathBuf, PathBuf), Error> {
    if let (Some(certificate), Some(key)) = (&options.tls_cert_file, &options.tls_private_key_file) {
        return Ok((certificate.clone(), key.clone()));
    }
    let beside_data = options.data_dir.as_deref().unwrap_or(Path::new("apiserver.local.config")).join("certificates");
    let folder = options.cert_dir.clone().unwrap_or(beside_data);
    let certificate = folder.join("apiserver.crt");
    let key = folder.join("apiserver.key");

    let hosts = hosts(options);
    // A certificate could never have such a name, and would be replaced at every start.
    if let Some(host) = hosts.iter().find(|host| ServerName::try_from(host.as_str()).is_err()) {
        let message =
            format!("--external-hostname {host:?} is no DNS name or IP address; leave out any scheme and port");
        return Err(Error::new(ErrorKind::Config, message));
    }
    if needs_issuing(&certificate, &key, &hosts) {
        let (chain, key_text) = self_issued_certificate(&hosts, LIFETIME)?;
        // The certificate goes last. If we stop in between, it is still missing or outdated at the next start.
        let written = std::fs::create_dir_all(&folder)
            .and_then(|()| write(&key, &key_text))
            .and_then(|()| write(&certificate, &chain));
        written.map_err(|error| {
            let message = format!("cannot keep a certificate in {}; choose a folder with --cert-dir", folder.display());
            Error::new(ErrorKind::Config, message).with_source(error)
        })?;
        tracing::info!(file = %certificate.display(), "issued a serving certificate, which clients must trust");
    }
    Ok((certificate, key))
}

fn hosts(options: &Options) -> Vec<String> {
    let mut hosts = vec!["localhost".to_owned(), "127.0.0.1".to_owned(), "::1".to_owned()];
    hosts
        .extend(Some(options.bind_address).filter(|address| !address.is_unspecified()).as_ref().map(IpAddr::to_string));
    hosts.extend(options.external_hostname.iter().cloned());
    hosts
}

/// Files that cannot be read are left as they are, and loading them says what is wrong.
fn needs_issuing(certificate: &Path, key: &Path, hosts: &[String]) -> bool {
    if !certificate.exists() {
        return true;
    }
    let Ok(encoded) = CertificateDer::from_pem_file(certificate) else { return false };
    let (Ok(parsed), Ok(named)) = (Certificate::from_der(&encoded), ParsedCertificate::try_from(&encoded)) else {
        return false;
    };
    let is_named =
        |host: &String| ServerName::try_from(host.as_str()).is_ok_and(|name| verify_server_name(&named, &name).is_ok());
    let lasts = parsed.tbs_certificate.validity.not_after.to_system_time() > SystemTime::now() + YEAR;
    parsed.tbs_certificate.issuer.to_string().contains(OWN_ISSUER)
        && !(key.exists() && lasts && hosts.iter().all(is_named))
}

/// The file appears as a whole, and only its owner can read it.
fn write(path: &Path, text: &str) -> io::Result<()> {
    let mut file = NamedTempFile::new_in(path.parent().unwrap_or(Path::new(".")))?;
    file.write_all(text.as_bytes())?;
    file.as_file().sync_all()?;
    file.persist(path)?;
    Ok(())
}
