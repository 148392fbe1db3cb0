//! Which servers are trusted, and what is said about the others.

use std::fs;

use apimachinery_client::config::Pem;
use apimachinery_client::{ErrorKind, HttpTransport};
use rcgen::{CertificateParams, date_time_ymd};

use super::mock::*;
use super::pki::{Authority, Identity, authority_params, data, params};

const HOST: &str = "127.0.0.1";

async fn server(identity: &Identity, trusted: &str) -> Mock {
    let mut mock = Mock::start(Some(identity.server("h2")), ok).await;
    mock.config.tls.certificate_authority = data(trusted);
    mock
}

fn expired(mut params: CertificateParams) -> CertificateParams {
    params.not_after = date_time_ymd(2001, 1, 1);
    params
}

#[tokio::test]
async fn a_certificate_is_trusted_by_its_authority_or_by_itself() {
    let authority = Authority::new();
    let issued = authority.issue(params(HOST));
    let self_signed = Identity::self_signed(params(HOST));
    // This is what `openssl req -x509` makes.
    let own_authority = Identity::self_signed(authority_params(HOST));
    let bundle = format!("# two\n{}\u{feff}{}", Authority::new().pem(), authority.pem().replace('\n', "\r\n"));
    for (identity, trusted) in [
        (&issued, &authority.pem()),
        (&issued, &bundle),
        (&issued, &issued.certificate),
        (&self_signed, &self_signed.certificate),
        (&own_authority, &own_authority.certificate),
    ] {
        assert_eq!(get(&server(identity, trusted).await.transport()).await.unwrap(), "ok");
    }
}

#[tokio::test]
async fn an_untrusted_certificate_is_explained_and_gets_no_request() {
    let authority = Authority::new();
    let mut future = params(HOST);
    future.not_before = date_time_ymd(3000, 1, 1);
    let issued = [
        (Authority::new().issue(params(HOST)), "not signed by a trusted certificate authority"),
        (Identity::self_signed(params(HOST)), "not signed by a trusted certificate authority"),
        (authority.issue(params("kubernetes.example")), "set tls-server-name"),
        (authority.issue(expired(params(HOST))), "has expired"),
        (authority.issue(future), "not valid yet"),
        (Identity::self_signed(authority_params(HOST)), "CA:TRUE"),
        (Identity::v1("ec-sec1"), "X.509 v1"),
    ];
    let trusted_themselves = [
        (Identity::self_signed(expired(authority_params(HOST))), "has expired"),
        (Identity::self_signed(authority_params("kubernetes.example")), "set tls-server-name"),
    ];
    let cases = issued.iter().map(|case| (case, authority.pem()));
    for ((identity, expected), trusted) in
        cases.chain(trusted_themselves.iter().map(|case| (case, case.0.certificate.clone())))
    {
        let mut mock = server(identity, &trusted).await;
        assert_error(get(&mock.transport()).await, ErrorKind::Tls, expected);
        assert!(mock.seen().is_empty());

        mock.config.tls.certificate_authority = None;
        mock.config.tls.insecure_skip_verify = true;
        assert_eq!(get(&mock.transport()).await.unwrap(), "ok");
    }
}

#[tokio::test]
async fn a_trusted_certificate_is_of_no_use_without_its_key() {
    let real = Identity::self_signed(authority_params(HOST));
    let copy = Identity { key: Identity::self_signed(params(HOST)).key, ..real.clone() };
    let mock = server(&copy, &real.certificate).await;
    assert_error(get(&mock.transport()).await, ErrorKind::Tls, "the certificate of");
}

#[tokio::test]
async fn without_an_authority_a_private_certificate_is_not_trusted() {
    let mut mock = Mock::tls("h2", ok).await;
    mock.config.tls.certificate_authority = None;
    // The kind depends on whether this machine has any authorities.
    let error = get(&mock.transport()).await.unwrap_err();
    assert!(error.to_string().contains("certificate authority"), "{error}");
}

#[tokio::test]
async fn tls_server_name_replaces_the_host() {
    let authority = Authority::new();
    let mut mock = server(&authority.issue(params("kubernetes.example")), &authority.pem()).await;
    mock.config.tls.server_name = Some("kubernetes.example".to_owned());
    assert_eq!(get(&mock.transport()).await.unwrap(), "ok");
}

#[tokio::test]
async fn the_authority_file_is_read_for_each_new_connection() {
    let authority = Authority::new();
    let mut mock = Mock::start(Some(authority.issue(params(HOST)).server("http/1.1")), watch_or_ok).await;
    let file = tempfile::NamedTempFile::new().unwrap();
    fs::write(&file, Authority::new().pem()).unwrap();
    mock.config.tls.certificate_authority = Some(Pem::File(file.path().to_owned()));
    let transport = mock.transport();
    assert_error(get(&transport).await, ErrorKind::Tls, "not signed");

    fs::write(&file, authority.pem()).unwrap();
    let _busy = watch(&transport).await;
    fs::write(&file, "").unwrap();
    assert_eq!(get(&transport).await.unwrap(), "ok");
}

#[tokio::test]
async fn a_plain_server_behind_an_https_url_is_named() {
    let mut config = config(&format!("https://{}", Mock::plain(ok).await.address));
    config.tls.insecure_skip_verify = true;
    assert_error(get(&transport(&config)).await, ErrorKind::Tls, "does not speak TLS");
}

#[test]
fn wrong_settings_are_reported_before_any_request() {
    let folder = tempfile::tempdir().unwrap();
    let good = data(&Authority::new().pem());
    for (authority, name, insecure, expected) in [
        (data("s3cret"), None, false, "the certificate authority has no complete PEM block"),
        (data("-----BEGIN CERTIFICATE-----\nAAAA\n-----END CERTIFICATE-----"), None, false, "no well-formed X.509"),
        (Some(Pem::File(folder.path().join("ca.crt"))), None, false, "ca.crt: No such file"),
        (good.clone(), Some("two words"), false, "tls-server-name is neither"),
        (good, None, true, "both a certificate authority and insecure-skip-tls-verify"),
    ] {
        let mut config = config("https://127.0.0.1");
        config.tls.certificate_authority = authority;
        config.tls.server_name = name.map(String::from);
        config.tls.insecure_skip_verify = insecure;
        assert_error(HttpTransport::new(config), ErrorKind::Config, expected);
    }
}
