//! etcd with TLS and client certificates.

use std::fs;
use std::path::{Path, PathBuf};

use apimachinery_apiserver::storage::{Etcd, EtcdOptions, Storage};
use rcgen::{BasicConstraints, CertificateParams, CertifiedIssuer, DnType, IsCa, KeyPair};

use super::conformance::{changes_until, in_time, put};
use super::members::{CURRENT, Members, connect};

/// The files of a new authority, and of a certificate for 127.0.0.1 that it has signed.
fn issue(folder: &Path, name: &str) -> [PathBuf; 3] {
    let mut authority = CertificateParams::default();
    authority.is_ca = IsCa::Ca(BasicConstraints::Unconstrained);
    authority.distinguished_name.push(DnType::CommonName, name);
    let authority = CertifiedIssuer::self_signed(authority, KeyPair::generate().unwrap()).unwrap();
    let key = KeyPair::generate().unwrap();
    let certificate = CertificateParams::new(["127.0.0.1".to_owned()]).unwrap().signed_by(&key, &authority).unwrap();
    [("ca", authority.pem()), ("crt", certificate.pem()), ("key", key.serialize_pem())].map(|(extension, pem)| {
        let path = folder.join(name).with_extension(extension);
        fs::write(&path, pem).unwrap();
        path
    })
}

#[tokio::test]
async fn both_sides_check_certificates_and_new_files_are_picked_up() {
    let folder = tempfile::tempdir().unwrap();
    let [server_ca, server_cert, server_key] = issue(folder.path(), "server");
    let [client_ca, client_cert, client_key] = issue(folder.path(), "client");
    let [other_ca, other_cert, other_key] = issue(folder.path(), "other");
    let flags = [
        "--client-cert-auth".to_owned(),
        format!("--trusted-ca-file={}", client_ca.display()),
        format!("--cert-file={}", server_cert.display()),
        format!("--key-file={}", server_key.display()),
    ];
    let members = Members::spawn(&CURRENT, 1, "https", &flags);
    let good = EtcdOptions {
        ca_file: Some(server_ca),
        cert_file: Some(client_cert.clone()),
        key_file: Some(client_key.clone()),
        ..members.options()
    };
    let storage = connect(good.clone()).await;
    let last = put(&storage, "/a", None, "a").await;
    assert_eq!(in_time(changes_until(&mut storage.watch("/", 1), last)).await.len(), 1);

    let distrusting = Etcd::new(EtcdOptions { ca_file: Some(other_ca), ..good.clone() }).unwrap();
    let anonymous = Etcd::new(EtcdOptions { cert_file: None, key_file: None, ..good.clone() }).unwrap();
    let stranger = EtcdOptions { cert_file: Some(other_cert.clone()), key_file: Some(other_key.clone()), ..good };
    let stranger = Etcd::new(stranger).unwrap();
    let results = tokio::join!(distrusting.get("/a"), anonymous.get("/a"), stranger.get("/a"));
    assert!(format!("{:?}", results.0).contains("UnknownIssuer"), "{results:?}");
    assert!(results.1.is_err() && results.2.is_err(), "{results:?}");

    fs::copy(client_cert, other_cert).unwrap();
    fs::copy(client_key, other_key).unwrap();
    assert!(stranger.get("/a").await.unwrap().is_some());
}
