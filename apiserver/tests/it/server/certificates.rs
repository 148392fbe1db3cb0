use rcgen::{
    BasicConstraints, CertificateParams, CertifiedIssuer, DistinguishedName, DnType, ExtendedKeyUsagePurpose, IsCa,
    KeyPair,
};
use rustls::pki_types::pem::PemObject;
use rustls::pki_types::{CertificateDer, PrivateKeyDer};
use rustls::sign::{CertifiedKey, SingleCertAndKey};
use tokio::io::{AsyncReadExt, AsyncWriteExt};

use super::*;

struct Authority(CertifiedIssuer<'static, KeyPair>);

/// A certificate and its key.
type Pair = (String, String);

impl Authority {
    fn new() -> Self {
        let mut parameters = CertificateParams::default();
        parameters.is_ca = IsCa::Ca(BasicConstraints::Unconstrained);
        Self(CertifiedIssuer::self_signed(parameters, KeyPair::generate().unwrap()).unwrap())
    }

    fn issue(&self, name: &str, change: fn(&mut CertificateParams)) -> Pair {
        let mut parameters = CertificateParams::default();
        parameters.distinguished_name = DistinguishedName::new();
        parameters.distinguished_name.push(DnType::CommonName, name);
        parameters.distinguished_name.push(DnType::OrganizationName, "cooks");
        parameters.extended_key_usages = vec![ExtendedKeyUsagePurpose::ClientAuth];
        change(&mut parameters);
        let key = KeyPair::generate().unwrap();
        (parameters.signed_by(&key, &self.0).unwrap().pem(), key.serialize_pem())
    }
}

struct Site {
    users: Authority,
    proxies: Authority,
    witness: Witness,
    listening: Listening,
    _folder: tempfile::TempDir,
}

impl Site {
    async fn start() -> Self {
        let folder = tempfile::tempdir().unwrap();
        let users = Authority::new();
        let proxies = Authority::new();
        std::fs::write(folder.path().join("users.crt"), users.0.pem()).unwrap();
        std::fs::write(folder.path().join("proxies.crt"), proxies.0.pem()).unwrap();
        let witness = Witness::default();
        let server = server(&[
            &flag("cert-dir", folder.path()),
            &flag("client-ca-file", &folder.path().join("users.crt")),
            &flag("requestheader-client-ca-file", &folder.path().join("proxies.crt")),
            "--requestheader-allowed-names=aggregator",
        ]);
        let listening = ready(server.authorizer(witness.clone())).await.listen().await.unwrap();
        Self { users, proxies, witness, listening, _folder: folder }
    }

    /// Who the server takes the sender of `headers` for, or its code if it refuses.
    async fn who(&self, pair: Option<Pair>, headers: &[(&str, &str)]) -> Result<User, i32> {
        let mut config = config(&self.listening);
        if let Some((certificate, key)) = pair {
            config.credentials.client_certificate = Some(Pem::Data(certificate.into()));
            config.credentials.client_key = Some(Pem::Data(key.into()));
        }
        let request =
            headers.iter().fold(http::Request::get(NOTES), |request, (name, value)| request.header(*name, *value));
        match Client::new(config).unwrap().request(request.body("").unwrap()).await {
            Ok(_) => Ok(self.witness.take().unwrap()),
            Err(error) => Err(error.status().unwrap_or_else(|| panic!("{error}")).code),
        }
    }
}

const FORGED: [(&str, &str); 2] = [("x-remote-user", "admin"), ("x-remote-group", "chefs")];

#[tokio::test]
async fn only_the_front_proxy_may_name_another_user() {
    let site = Site::start().await;
    let name = |outcome: Result<User, i32>| outcome.map(|user| format!("{} {}", user.name, user.groups.join(",")));
    let plain = |_: &mut CertificateParams| {};
    for (pair, expected) in [
        (Some(site.proxies.issue("aggregator", plain)), Ok("admin chefs,system:authenticated")),
        (Some(site.users.issue("ada", plain)), Ok("ada cooks,system:authenticated")),
        (Some(site.users.issue("aggregator", plain)), Ok("aggregator cooks,system:authenticated")),
        (Some(site.proxies.issue("another", plain)), Err(401)),
        (Some(Authority::new().issue("aggregator", plain)), Err(401)),
        (None, Err(401)),
    ] {
        assert_eq!(name(site.who(pair, &FORGED).await), expected.map(String::from));
    }
    let with_token = [FORGED[0], FORGED[1], ("authorization", "Bearer guest")];
    assert_eq!(name(site.who(None, &with_token).await), Ok("gus system:authenticated".into()));
    assert_eq!(site.who(Some(site.proxies.issue("aggregator", plain)), &[]).await, Err(401));

    let extras = [FORGED[0], ("X-Remote-Extra-Acme.com%2Fteam", "a"), ("x-remote-extra-acme.com%2fteam", "b")];
    let user = site.who(Some(site.proxies.issue("aggregator", plain)), &extras).await.unwrap();
    assert_eq!(Vec::from_iter(user.extra), [("acme.com/team".into(), vec!["a".into(), "b".into()])]);
}

#[tokio::test]
async fn a_certificate_must_be_current_and_meant_for_a_client() {
    let site = Site::start().await;
    let changes: [fn(&mut CertificateParams); 4] = [
        |it| it.not_after = rcgen::date_time_ymd(2001, 1, 1),
        |it| it.not_before = rcgen::date_time_ymd(3001, 1, 1),
        |it| it.extended_key_usages = vec![ExtendedKeyUsagePurpose::ServerAuth],
        |it| it.distinguished_name = DistinguishedName::new(),
    ];
    for change in changes {
        assert_eq!(site.who(Some(site.users.issue("ada", change)), &[]).await, Err(401));
    }
}

#[tokio::test]
async fn a_certificate_is_of_no_use_without_its_key() {
    let site = Site::start().await;
    let (certificate, own_key) = site.users.issue("ada", |_| {});
    #[allow(deprecated)]
    let provider = Arc::new(rustls::crypto::ring::default_provider());
    let mut roots = rustls::RootCertStore::empty();
    roots
        .add_parsable_certificates(CertificateDer::pem_file_iter(site.listening.certificate_file()).unwrap().flatten());

    for version in [&rustls::version::TLS12, &rustls::version::TLS13] {
        for (key, is_served) in [(own_key.clone(), true), (KeyPair::generate().unwrap().serialize_pem(), false)] {
            let key =
                provider.key_provider.load_private_key(PrivateKeyDer::from_pem_slice(key.as_bytes()).unwrap()).unwrap();
            let pair = CertifiedKey::new(vec![CertificateDer::from_pem_slice(certificate.as_bytes()).unwrap()], key);
            let config = rustls::ClientConfig::builder_with_provider(provider.clone())
                .with_protocol_versions(&[version])
                .unwrap()
                .with_root_certificates(roots.clone())
                .with_client_cert_resolver(Arc::new(SingleCertAndKey::from(pair)));
            let exchange = async {
                let socket = tokio::net::TcpStream::connect(site.listening.address()).await?;
                let mut stream = tokio_rustls::TlsConnector::from(Arc::new(config))
                    .connect("localhost".try_into().unwrap(), socket)
                    .await?;
                stream.write_all(b"GET /apis HTTP/1.1\r\nHost: localhost\r\n\r\n").await?;
                let mut start = [0; 12];
                stream.read_exact(&mut start).await?;
                std::io::Result::Ok(start)
            };
            assert_eq!(exchange.await.ok(), is_served.then_some(*b"HTTP/1.1 200"));
        }
    }
}

#[tokio::test]
async fn a_self_issued_certificate_is_kept_until_it_lacks_a_name_and_no_other_is_replaced() {
    let folder = tempfile::tempdir().unwrap();
    let file = folder.path().join("apiserver.crt");
    let start = async |host: &str| {
        let server = server(&[&flag("cert-dir", folder.path()), "--external-hostname", host]);
        drop(ready(server).await.listen().await.unwrap());
        std::fs::read_to_string(&file).unwrap()
    };
    let first = start("a.example").await;
    let mistyped = server(&[&flag("cert-dir", folder.path()), "--external-hostname=https://a.example:443"]);
    assert!(ready(mistyped).await.listen().await.unwrap_err().to_string().contains("leave out any scheme"));
    assert_eq!(start("a.example").await, first);
    assert_ne!(start("b.example").await, first);
    #[cfg(unix)]
    assert_eq!(
        std::os::unix::fs::MetadataExt::mode(&folder.path().join("apiserver.key").metadata().unwrap()) & 0o777,
        0o600
    );

    let (theirs, key) = Authority::new().issue("server", |_| {});
    std::fs::write(&file, &theirs).unwrap();
    std::fs::write(folder.path().join("apiserver.key"), key).unwrap();
    assert_eq!(start("c.example").await, theirs);
}
