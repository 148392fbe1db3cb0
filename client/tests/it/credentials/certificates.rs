//! Client certificates.

use std::fs;
use std::time::Duration;

use apimachinery_client::config::Pem;
use apimachinery_client::{Config, ErrorKind, HttpTransport};
use tempfile::TempDir;

use crate::network::mock::*;
use crate::network::pki::{Identity, data, params};

fn client(name: &str) -> Identity {
    Identity::self_signed(params(name))
}

/// A certificate and its key in files.
struct Files(TempDir);

impl Files {
    fn new(config: &mut Config, identity: &Identity) -> Self {
        let files = Self(tempfile::tempdir().unwrap());
        config.credentials.client_certificate = Some(Pem::File(files.0.path().join("tls.crt")));
        config.credentials.client_key = Some(Pem::File(files.0.path().join("tls.key")));
        files.write(identity);
        files
    }

    fn write(&self, identity: &Identity) {
        fs::write(self.0.path().join("tls.crt"), &identity.certificate).unwrap();
        fs::write(self.0.path().join("tls.key"), &identity.key).unwrap();
    }
}

#[tokio::test]
async fn keys_of_every_format_are_presented_however_they_were_saved() {
    let mut mock = Mock::tls("h2", ok).await;
    for identity in [client("pkcs8"), Identity::v1("rsa-pkcs1"), Identity::v1("ec-sec1")] {
        let Identity { certificate, key } = &identity;
        let windows = |text: &str| format!("\u{feff}{}", text.replace('\n', "\r\n"));
        let utf16 = |text: &str| Some(Pem::Data(windows(text).encode_utf16().flat_map(u16::to_le_bytes).collect()));
        let both = data(&format!("Bag Attributes\n{key}{certificate}"));
        for (certificate, key) in [
            (data(certificate), data(key)),
            (data(certificate.trim()), data(key.trim())),
            (data(&windows(certificate)), data(&windows(key))),
            (utf16(certificate), utf16(key)),
            (both.clone(), both),
        ] {
            mock.config.credentials.client_certificate = certificate;
            mock.config.credentials.client_key = key;
            get(&mock.transport()).await.unwrap();
            assert_eq!(mock.seen().pop().unwrap().certificate, Some(identity.der()));
        }
    }
}

#[test]
fn an_unusable_pair_is_explained() {
    let Identity { certificate, key } = client("a");
    let block = |label: &str| data(&format!("-----BEGIN {label}-----\ns3cretAA\n-----END {label}-----\n"));
    for (certificate, key, expected) in [
        (data(&certificate), None, "no client key"),
        (data(&certificate), data(&client("b").key), "the client key does not belong to the client certificate"),
        (data(&Identity::v1("ec-sec1").certificate), data(&key), "does not belong"),
        (data(&key), data(&certificate), "the client certificate has no complete PEM block"),
        (data(&certificate), data("-----BEGIN PRIVATE KEY----- s3cret"), "the client key has no complete PEM block"),
        (data(&certificate), block("ENCRYPTED PRIVATE KEY"), "passphrase"),
        (data(&certificate), block("PRIVATE KEY"), "damaged or of an unsupported type"),
    ] {
        let mut config = config("https://127.0.0.1");
        config.credentials.client_certificate = certificate;
        config.credentials.client_key = key;
        assert_error(HttpTransport::new(config), ErrorKind::Config, expected);
    }
}

#[tokio::test]
async fn a_rotated_certificate_gets_a_new_connection_and_running_watches_go_on() {
    let (old, new) = (client("old"), client("new"));
    let mut mock = Mock::tls("h2", watch_or_ok).await;
    let files = Files::new(&mut mock.config, &old);
    let transport = mock.transport().ping_after(Duration::MAX);
    let mut running = watch(&transport).await;

    // The files are unchanged, then half rotated, and then rotated.
    for identity in [&old, &Identity { key: old.key.clone(), ..new.clone() }, &new] {
        files.write(identity);
        skip(61).await;
        get(&transport).await.unwrap();
    }
    let seen: Vec<_> = mock.seen().into_iter().map(|seen| (seen.connection, seen.certificate.unwrap())).collect();
    assert_eq!(seen, [(0, old.der()), (0, old.der()), (0, old.der()), (1, new.der())]);

    assert!(tokio::time::timeout(Duration::from_millis(50), running.next()).await.is_err());
    drop(running);
    eventually(|| mock.closed() == 1).await;
}

#[tokio::test]
async fn after_a_401_the_files_are_read_at_once() {
    let new = client("new");
    let accepted = Some(new.der());
    let mut mock =
        Mock::tls("h2", move |seen: &Seen| if seen.certificate == accepted { ok(seen) } else { code(401) }).await;
    let files = Files::new(&mut mock.config, &client("old"));
    let transport = mock.transport();
    assert_eq!(get(&transport).await.unwrap(), "401");
    files.write(&new);
    assert_eq!(get(&transport).await.unwrap(), "ok");
}

#[tokio::test]
async fn a_certificate_that_the_handshake_rejects_is_reported_and_renewed() {
    let (server, accepted) = (client("127.0.0.1"), client("accepted"));
    for protocol in ["h2", "http/1.1"] {
        let mut mock = Mock::start(Some(server.server_for(protocol, Some(&accepted))), ok).await;
        mock.config.tls.certificate_authority = data(&server.certificate);
        assert_error(get(&mock.transport()).await, ErrorKind::Tls, "requires a client certificate");

        let files = Files::new(&mut mock.config, &client("other"));
        let transport = mock.transport();
        assert_error(get(&transport).await, ErrorKind::Tls, "does not accept the client certificate");
        files.write(&accepted);
        assert_eq!(get(&transport).await.unwrap(), "ok");
    }
}
