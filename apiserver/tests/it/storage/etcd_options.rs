//! Wrong settings for etcd are reported before any connection is made.

use std::fs;

use apimachinery_apiserver::ErrorKind;
use apimachinery_apiserver::storage::{Etcd, EtcdOptions};

fn options(servers: &[&str]) -> EtcdOptions {
    let servers = servers.iter().map(|server| server.to_string()).collect();
    EtcdOptions { servers, compaction_interval: std::time::Duration::ZERO, ..Default::default() }
}

fn assert_refused(options: EtcdOptions, reason: &str) {
    let error = Etcd::new(options).unwrap_err();
    assert_eq!(error.kind(), ErrorKind::Config);
    assert!(error.to_string().contains(reason) && !error.to_string().contains("hunter2"), "{error}");
}

#[test]
fn a_server_needs_a_host_and_a_port() {
    Etcd::new(options(&["http://localhost:2379/", " 127.0.0.1:2379", "http://[::1]:2379"])).unwrap();
    assert_refused(options(&[]), "no etcd server");
    for url in ["", "http://localhost", "unix://localhost:1", "http://me:hunter2@localhost:1", "http://localhost:1/v3"]
    {
        assert_refused(options(&["http://localhost:1", url]), "server number 2 is not of the form");
    }
    assert_refused(EtcdOptions { servers: vec!["localhost:1".into()], ..Default::default() }, "tokio runtime");
}

#[test]
fn tls_files_are_checked() {
    let folder = tempfile::tempdir().unwrap();
    let save = |name: &str, content: &[u8]| {
        fs::write(folder.path().join(name), content).unwrap();
        Some(folder.path().join(name))
    };
    let issued = rcgen::generate_simple_self_signed(["localhost".to_owned()]).unwrap();
    let windows_text = format!("\u{feff}{}", issued.cert.pem().replace('\n', "\r\n"));
    let utf16: Vec<u8> = windows_text.encode_utf16().flat_map(u16::to_le_bytes).collect();
    let good = EtcdOptions {
        ca_file: save("ca", &utf16),
        cert_file: save("cert", windows_text.as_bytes()),
        key_file: save("key", issued.signing_key.serialize_pem().as_bytes()),
        ..options(&["localhost:1"])
    };
    Etcd::new(good.clone()).unwrap();

    let other_key = save("other", rcgen::KeyPair::generate().unwrap().serialize_pem().as_bytes());
    let cut_short = issued.cert.pem() + &issued.cert.pem()[..100];
    let cases = [
        (EtcdOptions { key_file: None, ..good.clone() }, "must both be set"),
        (EtcdOptions { key_file: other_key, ..good.clone() }, "does not belong"),
        (EtcdOptions { key_file: save("text", b"hunter2"), ..good.clone() }, "no PEM block with a private key"),
        (EtcdOptions { ca_file: good.key_file.clone(), ..good.clone() }, "BEGIN CERTIFICATE"),
        (EtcdOptions { cert_file: save("cut", cut_short.as_bytes()), ..good.clone() }, "damaged or incomplete"),
        (EtcdOptions { ca_file: Some(folder.path().join("missing")), ..good.clone() }, "cannot be read"),
        (EtcdOptions { servers: vec!["http://localhost:1".into()], ..good.clone() }, "use https://"),
    ];
    for (options, reason) in cases {
        assert_refused(options, reason);
    }
}
