//! A real server calls the webhooks, which run under nothing but their generated RBAC rules.

use std::collections::BTreeSet;
use std::net::{SocketAddr, TcpListener};
use std::time::Duration;

use apimachinery::scheme::Scheme;
use apimachinery::webhook::{AdmissionResponse, Operation};
use apimachinery::{Bytes, Metadata, Resource};
use apimachinery_api::admissionregistration::v1::ValidatingWebhookConfiguration;
use apimachinery_api::core::v1::{ConfigMap, Secret, Service};
use apimachinery_client::{Client, Config};
use apimachinery_runtime::manifests::Manifests;
use apimachinery_runtime::serving::{Health, Metrics, Running};
use apimachinery_runtime::webhook::{Rule, Webhooks};
use apimachinery_runtime::{Error, Permission};
use tokio::net::TcpStream;
use tokio::task::JoinSet;
use tokio::time::{sleep, timeout};

use crate::pizzas::pizzas;
use crate::support::{PATIENCE, in_new_namespace};

pizzas!(served, "served.example.com");
pizzas!(rotated, "rotated.example.com");
pizzas!(upgraded, "upgraded.example.com");

/// An operator that is named after its namespace.
struct Operator {
    admin: Client,
    name: String,
}

impl Operator {
    async fn new() -> Self {
        let admin = in_new_namespace().await;
        Self { name: admin.namespace().to_owned(), admin }
    }

    fn account(&self) -> Client {
        let mut config = Config::infer().unwrap();
        config.impersonation.user = Some(format!("system:serviceaccount:{0}:{0}", self.name));
        Client::new(config).unwrap().with_namespace(&self.name)
    }

    async fn install(&self, scheme: &Scheme, webhooks: &Webhooks, permissions: &[Permission]) {
        let manifests =
            Manifests::build(&self.name, &self.name, None, permissions, Some(&scheme.into()), Some(webhooks));
        manifests.unwrap().apply(&self.admin).await.unwrap();
        // The server's authorizer sees new roles a moment later.
        let account = self.account();
        until(async || account.api::<Secret>().get_optional(&self.secret_name()).await.is_ok()).await;
        until(async || account.api::<ValidatingWebhookConfiguration>().get(&self.name).await.is_ok()).await;
    }

    async fn start(&self, webhooks: Webhooks) -> Result<Running, Error> {
        webhooks.start(&self.name, &self.account(), &Metrics::default(), &Health::default()).await
    }

    fn secret_name(&self) -> String {
        format!("{}-webhook-certificates", self.name)
    }

    async fn certificate(&self) -> Option<Bytes> {
        let secret = self.admin.api::<Secret>().get_optional(&self.secret_name()).await.unwrap()?;
        secret.data.get("tls.crt").cloned()
    }

    async fn bundles(&self) -> Vec<String> {
        let configuration = self.admin.api::<ValidatingWebhookConfiguration>().get(&self.name).await.unwrap();
        configuration
            .webhooks
            .iter()
            .map(|it| String::from_utf8(it.client_config.ca_bundle.to_vec()).unwrap())
            .collect()
    }

    /// Only the objects of this test, since the others share the cluster.
    fn rule(&self) -> Rule {
        Rule::new().namespace_labels(format!("kubernetes.io/metadata.name={}", self.name))
    }

    async fn is_denied<T: Resource>(&self, object: &T, reason: &str) -> bool {
        self.admin.api().dry_run().create(object).await.is_err_and(|error| error.to_string().contains(reason))
    }
}

async fn until(mut condition: impl AsyncFnMut() -> bool) {
    let polling = async {
        while !condition().await {
            sleep(Duration::from_millis(100)).await;
        }
    };
    timeout(PATIENCE, polling).await.expect("the condition never held");
}

fn socket() -> (TcpListener, String) {
    let listener = TcpListener::bind("127.0.0.1:0").unwrap();
    let url = format!("https://{}", listener.local_addr().unwrap());
    (listener, url)
}

fn named<T: Default + Metadata>(name: &str) -> T {
    let mut object = T::default();
    object.set_name(name);
    object
}

#[tokio::test]
async fn the_server_calls_conversion_and_admission() {
    use served::{v1, v2};

    let operator = Operator::new().await;
    let (listener, url) = socket();
    let guarded = operator.rule().labels("guarded").operations([Operation::DELETE]);
    let webhooks = Webhooks::new(served::scheme())
        .listen(listener)
        .url(url)
        .mutate::<v2::Pizza>(async |mut admission| {
            let menu = admission.client.api::<ConfigMap>().get("menu").await?;
            admission.object.crust = menu.data.get("crust").cloned();
            Ok(admission.object)
        })
        // This version has no crust, and must not cost the other one its own.
        .mutate::<v1::Pizza>(async |mut admission| {
            admission.object.set_label("seen", "yes");
            Ok(admission.object)
        })
        .validate_with::<ConfigMap>(guarded, async |_| Ok(AdmissionResponse::deny("it is guarded")));
    operator.install(&served::scheme(), &webhooks, &[Permission::of::<ConfigMap>(["get"]).own_namespace()]).await;
    let running = operator.start(webhooks.clone()).await.unwrap();

    let admin = &operator.admin;
    let mut menu: ConfigMap = named("menu");
    menu.data.insert("crust", "thin".into());
    menu.set_label("guarded", "yes");
    admin.api().create(&menu).await.unwrap();
    until(async || operator.is_denied(&v1::Pizza { cuts: -1, ..named("bad") }, "must be positive").await).await;
    until(async || admin.api().dry_run().create(&named::<v2::Pizza>("a")).await.is_ok_and(|it| it.slices == 8)).await;

    let created = admin.api().create(&named::<v2::Pizza>("new")).await.unwrap();
    assert_eq!((created.slices, created.crust.as_deref()), (8, Some("thin")));
    assert_eq!(created.label("seen"), Some("yes"));
    assert_eq!(admin.api::<v1::Pizza>().get("new").await.unwrap().cuts, 4);
    // Only the other version has a defaulting function.
    assert_eq!(admin.api().create(&named::<v1::Pizza>("old")).await.unwrap().cuts, 4);

    let maps = admin.api::<ConfigMap>();
    assert!(maps.delete("menu").await.unwrap_err().to_string().contains("it is guarded"));
    maps.create(&named("other")).await.unwrap();
    maps.delete("other").await.unwrap();

    // Without the server running, nothing could put a lost bundle back.
    let bundles = operator.bundles().await;
    drop(running);
    operator.install(&served::scheme(), &webhooks, &[]).await;
    assert!(bundles[0].contains("BEGIN CERTIFICATE"));
    assert_eq!(operator.bundles().await, bundles);
    let crd = admin.get_raw("/apis/apiextensions.k8s.io/v1/customresourcedefinitions/pizzas.served.example.com");
    assert!(String::from_utf8_lossy(&crd.await.unwrap()).contains("\"caBundle\":\"LS0t"));

    let account = operator.account();
    assert!(account.api().create(&named::<Secret>("other")).await.unwrap_err().is_forbidden());
    assert!(account.api::<Secret>().list().await.unwrap_err().is_forbidden());
}

/// Spreads connections over the replicas, as a Service does. It closes them all when it is told to,
/// since calls on a connection that stays open would never meet a new certificate.
async fn balance(listener: TcpListener, replicas: [SocketAddr; 2], hang_up: tokio::sync::watch::Receiver<()>) {
    listener.set_nonblocking(true).unwrap();
    let listener = tokio::net::TcpListener::from_std(listener).unwrap();
    let mut connections = JoinSet::new();
    for replica in replicas.into_iter().cycle() {
        let (mut caller, _) = listener.accept().await.unwrap();
        let mut hang_up = hang_up.clone();
        hang_up.mark_unchanged();
        connections.spawn(async move {
            let mut server = TcpStream::connect(replica).await.unwrap();
            tokio::select! {
                _ = tokio::io::copy_bidirectional(&mut caller, &mut server) => {}
                _ = hang_up.changed() => {}
            }
        });
    }
}

#[tokio::test]
async fn two_replicas_rotate_one_secret_and_no_call_fails() {
    use rotated::v1;

    let operator = Operator::new().await;
    let (listener, url) = socket();
    let webhooks =
        Webhooks::new(rotated::scheme()).listen("127.0.0.1:0").url(url).certificate_lifetime(Duration::from_secs(60));
    operator.install(&rotated::scheme(), &webhooks, &[]).await;
    let (one, two) = tokio::try_join!(operator.start(webhooks.clone()), operator.start(webhooks)).unwrap();
    let (hang_up, hung_up) = tokio::sync::watch::channel(());
    let balancer = tokio::spawn(balance(listener, [one.address(), two.address()], hung_up));

    let pizzas = operator.admin.api::<v1::Pizza>().dry_run();
    until(async || operator.is_denied(&v1::Pizza { cuts: -1, ..named("bad") }, "must be positive").await).await;
    until(async || pizzas.create(&named("a")).await.is_ok_and(|pizza| pizza.cuts == 4)).await;
    assert_eq!(operator.bundles().await[0].matches("BEGIN").count(), 1);

    // The first rotation comes with age, and the second because the Secret is deleted.
    let mut certificates = BTreeSet::new();
    let mut calls = 0;
    for wanted in [2, 3] {
        until(async || {
            assert_eq!(pizzas.create(&named("a")).await.unwrap().cuts, 4);
            calls += 1;
            hang_up.send_replace(());
            certificates.extend(operator.certificate().await);
            certificates.len() == wanted && operator.bundles().await[0].matches("BEGIN").count() == 1
        })
        .await;
        operator.admin.api::<Secret>().delete(&operator.secret_name()).await.unwrap();
    }
    println!("{calls} writes, each with new connections");
    balancer.abort();
}

#[tokio::test]
async fn the_bundle_is_kept_in_just_the_webhooks_that_point_here() {
    let operator = Operator::new().await;
    let (listener, _) = socket();
    let port = listener.local_addr().unwrap().port();
    let webhooks = Webhooks::new(Scheme::default())
        .listen(listener)
        .validate_with::<Secret>(operator.rule(), async |_| Ok(AdmissionResponse::deny("no secrets")));
    operator.install(&Scheme::default(), &webhooks, &[]).await;
    let admin = &operator.admin;
    until(async || operator.is_denied(&named::<Secret>("a"), "failed calling webhook").await).await;

    // This cluster has no network for Services, so the name leads to loopback.
    admin.api::<Service>().delete(&operator.name).await.unwrap();
    let mut service: Service = named(&operator.name);
    service.spec.r#type = "ExternalName".into();
    service.spec.external_name = "localhost".into();
    admin.api().create(&service).await.unwrap();
    let configurations = admin.api::<ValidatingWebhookConfiguration>();
    let redirect = |configuration: &mut ValidatingWebhookConfiguration| {
        configuration.webhooks.truncate(1);
        let ours = &mut configuration.webhooks[0];
        ours.client_config.service.as_mut().unwrap().port = Some(port.into());
        ours.client_config.ca_bundle = Bytes::new();
        let mut foreign = ours.clone();
        foreign.name = "foreign.example.com".into();
        foreign.rules.clear();
        foreign.client_config.service.as_mut().unwrap().name = "foreign".into();
        configuration.webhooks.push(foreign);
    };
    configurations.edit(&operator.name, redirect).await.unwrap();

    // It gets its own Secret past its own webhook, which is not served yet.
    let _running = operator.start(webhooks).await.unwrap();
    until(async || operator.is_denied(&named::<Secret>("a"), "no secrets").await).await;
    let bundles = operator.bundles().await;
    assert!(!bundles[0].is_empty() && bundles[1].is_empty());

    configurations.edit(&operator.name, redirect).await.unwrap();
    until(async || operator.bundles().await == bundles).await;
}

#[tokio::test]
async fn an_upgrade_can_drop_a_version_and_its_hooks() {
    let operator = Operator::new().await;
    let (listener, url) = socket();
    let webhooks = Webhooks::new(upgraded::scheme()).listen(listener).url(&url);
    operator.install(&upgraded::scheme(), &webhooks, &[]).await;
    operator.start(webhooks).await.unwrap().stop().await;

    let scheme = Scheme::builder().resource::<upgraded::v2::Pizza>().build().unwrap();
    operator.install(&scheme, &Webhooks::new(scheme.clone()).url(url), &[]).await;
    assert_eq!(operator.bundles().await, [""; 0]);
    until(async || operator.admin.api().create(&named::<upgraded::v2::Pizza>("a")).await.is_ok()).await;
}

#[tokio::test]
async fn missing_rights_and_a_foreign_secret_stop_the_start() {
    let operator = Operator::new().await;
    let webhooks = Webhooks::new(Scheme::default()).listen("127.0.0.1:0").url("https://127.0.0.1");
    let error = operator.start(webhooks.clone()).await.unwrap_err();
    assert!(error.to_string().contains("(403 Forbidden)"), "{error}");

    operator.install(&Scheme::default(), &webhooks, &[]).await;
    let mut foreign: Secret = named(&operator.secret_name());
    foreign.data.insert("tls.crt", "theirs".into());
    operator.admin.api().create(&foreign).await.unwrap();
    let error = operator.start(webhooks.clone()).await.unwrap_err();
    assert!(error.to_string().contains("holds someone else's data"), "{error}");
    assert_eq!(operator.certificate().await.unwrap(), "theirs");

    // One of ours that is damaged is replaced.
    let claim = |secret: &mut Secret| secret.set_label("app.kubernetes.io/managed-by", "apimachinery");
    operator.admin.api().edit(&operator.secret_name(), claim).await.unwrap();
    let _running = operator.start(webhooks).await.unwrap();
    assert!(operator.certificate().await.unwrap().starts_with(b"-----BEGIN CERTIFICATE"));
}
