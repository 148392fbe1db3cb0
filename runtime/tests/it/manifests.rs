//! What the manifests hold. The live tests show that a cluster takes them.

use std::time::Duration;

use apimachinery::meta::ObjectMeta;
use apimachinery::rest::Mapping;
use apimachinery::schema::{Column, CrdBuilder};
use apimachinery::scheme::Scheme;
use apimachinery::webhook::{AdmissionResponse, Operation};
use apimachinery::{Metadata, Str, Value, json, yaml};
use apimachinery_api::core::v1::{Node, Pod, Secret};
use apimachinery_api::rbac::v1::{ClusterRole, Role};
use apimachinery_runtime::manifests::{Crds, Manifests};
use apimachinery_runtime::webhook::{Rule, Webhooks};
use apimachinery_runtime::{Error, ErrorKind, Permission};

use self::pizza::{v1, v2};

crate::pizzas::pizzas!(pizza, "example.com");

const NONE: [&str; 0] = [];

fn build(crds: impl Into<Crds>, webhooks: Webhooks) -> Result<Manifests, Error> {
    Manifests::build("pizzeria", "shop", None, &[], Some(&crds.into()), Some(&webhooks))
}

fn find(manifests: &Manifests, kind: &str) -> Value {
    manifests.objects().iter().find(|object| object.kind() == kind).unwrap().clone().into()
}

fn text(value: &Value) -> String {
    String::from_utf8(json::to_vec(value).unwrap()).unwrap()
}

/// Each rule of each role, as `namespace: verbs resource names`.
fn rules(manifests: &Manifests) -> Vec<String> {
    let mut lines = Vec::new();
    for role in manifests.objects().iter().filter(|object| object.kind().ends_with("Role")) {
        for rule in role.content()["rules"].as_list().unwrap() {
            let words = |key: &str| text(&rule[key]).replace(['[', ']', '"'], "").replace("null", "*");
            let place = if role.namespace().is_empty() { "*" } else { role.namespace() };
            lines.push(format!("{place}: {} {} {}", words("verbs"), words("resources"), words("resourceNames")));
        }
    }
    lines
}

fn granted(watched: Option<&[Str]>, permissions: &[Permission]) -> Vec<String> {
    rules(&Manifests::build("pizzeria", "shop", watched, permissions, None, None).unwrap())
}

#[test]
fn permissions_are_merged_and_placed() {
    let mut permissions = vec![
        Permission::of::<Pod>(["list", "get"]),
        Permission::of::<Pod>(["watch", "get"]),
        Permission::of::<Pod>(["create"]).subresource("eviction").namespaces(["b"]),
        Permission::of::<Secret>(["get"]).names(["one"]).own_namespace(),
        Permission::of::<Secret>(["update"]).names(["two"]).own_namespace(),
        Permission::of::<Secret>(["create"]).all_namespaces(),
        Permission::of::<Node>(["get"]),
    ];
    let watched = ["a".into(), "b".into()];
    let expected = [
        "*: get nodes *",
        "*: create secrets *",
        "a: get,list,watch pods *",
        "b: get,list,watch pods *",
        "b: create pods/eviction *",
        "shop: get secrets one",
        "shop: update secrets two",
    ];
    assert_eq!(granted(Some(&watched), &permissions), expected);
    assert_eq!(granted(None, &permissions[..2]), ["*: get,list,watch pods *"]);
    permissions.reverse();
    assert_eq!(granted(Some(&watched), &permissions), expected);
}

#[test]
fn an_empty_set_grants_nothing() {
    let get = || Permission::of::<Secret>(["get"]);
    let empty = [get().names(NONE), get().namespaces(NONE), Permission::of::<Secret>(NONE)];
    assert_eq!(granted(None, &empty), NONE);
    assert_eq!(granted(Some(&[]), &[get(), Permission::of::<Node>(["get"]).namespaces(NONE)]), NONE);
}

#[test]
fn the_webhooks_need_only_objects_of_their_own() {
    let webhooks = Webhooks::new(pizza::scheme());
    assert_eq!(
        rules(&build(Crds::default(), webhooks.clone()).unwrap()),
        [
            "*: get,list,update,watch mutatingwebhookconfigurations pizzeria",
            "*: get,list,update,watch validatingwebhookconfigurations pizzeria",
            "*: get,list,update,watch customresourcedefinitions pizzas.example.com",
            "shop: create,get,list,patch,update,watch secrets pizzeria-webhook-certificates",
        ]
    );
    assert_eq!(webhooks.mounted_certificates("certs").permissions("pizzeria"), []);
}

#[test]
fn the_stream_has_every_object_in_order() {
    let manifests = build(pizza::scheme(), Webhooks::new(pizza::scheme()).listen("127.0.0.1:8443")).unwrap();
    let kinds: Vec<&str> = manifests.objects().iter().map(|object| object.kind()).collect();
    assert_eq!(
        kinds.join(" "),
        "CustomResourceDefinition ServiceAccount ClusterRole ClusterRoleBinding Role RoleBinding Service \
         MutatingWebhookConfiguration ValidatingWebhookConfiguration"
    );
    let printed = manifests.to_string();
    let read: Vec<apimachinery::Unstructured> =
        printed.split("\n---\n").map(|it| yaml::from_str(it).unwrap()).collect();
    assert_eq!(read, manifests.objects());

    assert_eq!(
        text(&find(&manifests, "Service")["spec"]),
        r#"{"ports":[{"name":"webhooks","port":443,"targetPort":8443}],"publishNotReadyAddresses":true,"selector":{"app.kubernetes.io/name":"pizzeria"}}"#
    );
    assert_eq!(
        text(&find(&manifests, "ValidatingWebhookConfiguration")["webhooks"][0]["rules"]),
        r#"[{"apiGroups":["example.com"],"apiVersions":["v2","v1"],"operations":["CREATE","UPDATE"],"resources":["pizzas","pizzas/status"]}]"#
    );
    let defaulting = &find(&manifests, "MutatingWebhookConfiguration")["webhooks"][0];
    assert_eq!(text(&defaulting["rules"][0]["apiVersions"]), r#"["v2","v1"]"#);
}

#[test]
fn built_in_kinds_get_no_crd_and_no_webhook() {
    let scheme = pizza::versions()
        .resource::<Pod>()
        .resource::<Role>()
        .resource::<ClusterRole>()
        .meta_kinds("example.com/v2".parse().unwrap())
        .validation(|_: &ObjectMeta, _| {})
        .build()
        .unwrap();
    let manifests = build(&scheme, Webhooks::new(scheme.clone())).unwrap();
    assert_eq!(manifests.objects()[0].name(), "pizzas.example.com");
    assert_eq!(manifests.objects()[1].kind(), "ServiceAccount");
    assert_eq!(find(&manifests, "ValidatingWebhookConfiguration")["webhooks"].as_list().unwrap().len(), 1);
    assert!(find(&manifests, "MutatingWebhookConfiguration")["webhooks"].is_null());
}

#[test]
fn a_crd_stores_its_hub_unless_it_is_adjusted() {
    let scheme = pizza::versions().version_priority("example.com", ["v1"]).build().unwrap();
    let crd_of = |crds: Crds| find(&build(crds, Webhooks::new(scheme.clone())).unwrap(), "CustomResourceDefinition");
    let stores_v1 = |crd: &Value| crd["spec"]["versions"][0]["storage"] == true.into();
    assert!(!stores_v1(&crd_of(Crds::from(&scheme))));

    let builder = CrdBuilder::new::<v1::Pizza>(&scheme).version("v1", |it| it.column(Column::new("Cuts", ".cuts")));
    let adjusted = crd_of(Crds::from(&scheme).with(builder));
    assert!(stores_v1(&adjusted));
    assert_eq!(adjusted["spec"]["versions"][0]["additionalPrinterColumns"][0]["name"], "Cuts".into());
    assert_eq!(adjusted["spec"]["conversion"]["webhook"]["clientConfig"]["service"]["path"], "/convert".into());

    let error = Manifests::build("pizzeria", "shop", None, &[], Some(&scheme.into()), None).unwrap_err();
    assert!(error.to_string().contains("the versions have different schemas"), "{error}");
}

#[test]
fn mounted_certificates_bring_their_bundle_or_their_injector() {
    let webhooks = Webhooks::new(pizza::scheme()).mounted_certificates("certs").ca_bundle("pem").annotation("a/b", "c");
    let printed = build(pizza::scheme(), webhooks).unwrap().to_string();
    assert_eq!((printed.matches("caBundle: cGVt").count(), printed.matches("a/b: c").count()), (3, 3));
}

#[test]
fn functions_of_a_kind_without_a_resource_are_not_dropped() {
    let scheme = Scheme::builder().kind::<v2::Pizza>().validation(|_: &v2::Pizza, _| {}).build().unwrap();
    let error = build(Crds::default(), Webhooks::new(scheme.clone())).unwrap_err();
    assert!(error.to_string().contains("the scheme does not know its resource"), "{error}");
    let named = build(Crds::default(), Webhooks::new(scheme).resource(Mapping::of::<v2::Pizza>())).unwrap();
    assert!(named.to_string().contains("/validate/pizzas.example.com"));
}

#[test]
fn bad_settings_are_clear_errors() {
    let plain = || Webhooks::new(Scheme::default());
    let with = |webhooks: Webhooks| build(Crds::default(), webhooks);
    let ruled = |rule: Rule| with(plain().validate_with::<Pod>(rule, async |_| Ok(AdmissionResponse::allow())));
    let named = |name: &str, namespace: &str| Manifests::build(name, namespace, None, &[], None, None);
    let permitted = |permission: Permission| Manifests::build("a", "b", None, &[permission], None, None);
    let on_delete = Rule::new().operations([Operation::DELETE]);
    let mut cases = vec![
        (named("Pizzeria", "shop"), "the operator's name \"Pizzeria\" is invalid: "),
        (named("pizzeria", ""), "the operator's namespace \"\" is invalid: "),
        (permitted(Permission::of::<Pod>(["get"]).namespaces([""])), "the namespace \"\" of a permission on pods"),
        (permitted(Permission::of::<Pod>(["get,list"])), "each verb is one word"),
        (permitted(Permission::of::<Pod>(["list"]).names([""])), "a name is empty"),
        (permitted(Permission::of::<Pod>(["get"]).subresource("")), "one word each"),
        (ruled(Rule::new().labels("a b")), "the rule of the webhook /validate-1/pods is invalid"),
        (ruled(Rule::new().operations([])), "it has no operations"),
        (ruled(Rule::new().timeout(Duration::from_secs(31))), "from 1 to 30 seconds"),
        (with(plain().mutate_with::<Pod>(on_delete, async |it| Ok(it.object))), "for a validating handler DELETE"),
        (with(plain().listen("127.0.0.1:0")), "listen on a fixed port"),
        (with(plain().ca_bundle("pem")), "is for `mounted_certificates`"),
        (with(plain().annotation("a b", "c")), "the annotations of the webhooks are invalid"),
        (with(plain().certificate_lifetime(Duration::MAX)), "from 30 seconds to 10 years"),
    ];
    for url in
        ["", "http://a", "https://", "https://a/b", "https://a?b", "https://u:p@a", "https://a:", "https://a:1e9"]
    {
        cases.push((with(plain().url(url)), "must be https://HOST or https://HOST:PORT"));
    }
    for (outcome, expected) in cases {
        let error = outcome.expect_err(expected);
        assert_eq!(error.kind(), ErrorKind::Config);
        assert!(error.to_string().contains(expected), "{error}");
    }
    for url in ["https://a.example.com/", "https://[::1]:9443", "https://127.0.0.1:9443"] {
        assert!(!with(plain().url(url)).unwrap().objects().iter().any(|object| object.kind() == "Service"));
    }
    assert!(with(plain().listen(":8443")).unwrap().to_string().contains("targetPort: 8443"));
}

#[test]
fn a_hook_is_registered_only_where_the_scheme_has_something_to_do() {
    let paths = |builder: apimachinery::scheme::SchemeBuilder| {
        let printed = build(Crds::default(), Webhooks::new(builder.build().unwrap())).unwrap().to_string();
        printed.lines().filter_map(|line| line.trim().strip_prefix("path: ").map(String::from)).collect::<Vec<_>>()
    };
    assert_eq!(paths(pizza::versions()), NONE);
    assert_eq!(paths(pizza::versions().defaults(|_: &mut v1::Pizza| {})), ["/default/pizzas.example.com"]);
    assert_eq!(paths(pizza::versions().defaults(|_: &mut ObjectMeta| {})), ["/default/pizzas.example.com"]);
    assert_eq!(paths(pizza::versions().validation(|_: &v1::Pizza, _| {})), ["/validate/pizzas.example.com"]);
    // Only admission can check what a client writes into the annotation.
    assert_eq!(paths(pizza::versions().carry::<v1::Pizza>("example.com/carried")), ["/validate/pizzas.example.com"]);
}

#[test]
fn a_kind_with_a_hub_and_no_resource_is_not_left_without_a_crd() {
    let scheme = Scheme::builder().hub::<v2::Pizza>().build().unwrap();
    let error = Manifests::build("pizzeria", "shop", None, &[], Some(&scheme.into()), None).unwrap_err();
    assert!(error.to_string().contains("register it with `SchemeBuilder::resource`"), "{error}");
}
