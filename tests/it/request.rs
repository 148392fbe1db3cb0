//! Paths, queries and requests. The expected values are Go's, unless a test says otherwise.

use apimachinery::meta::{DeleteOptions, IntOrString, ListOptions, PatchOptions, Time};
use apimachinery::rest::{Query, Request, ResourcePath, Verb};
use apimachinery::{GroupVersionResource, Map, Reflect, Str, json};

use crate::kitchen::Oven;

fn core(resource: &str, namespaced: bool) -> ResourcePath {
    ResourcePath::new(&GroupVersionResource::new("", "v1", resource), namespaced)
}

#[test]
fn each_verb_has_its_method_and_url() {
    let pods = || core("pods", true).namespace("n");
    for (path, verb, want) in [
        (pods().name("a"), Verb::Get, "GET /api/v1/namespaces/n/pods/a"),
        (core("pods", true), Verb::List, "GET /api/v1/pods"),
        (pods(), Verb::Watch, "GET /api/v1/namespaces/n/pods?watch=true"),
        (pods().name("a,b"), Verb::List, "GET /api/v1/namespaces/n/pods?fieldSelector=metadata.name%3Da%5C%2Cb"),
        (pods().name("a"), Verb::Create, "POST /api/v1/namespaces/n/pods"),
        (pods().name("a").subresource("eviction"), Verb::Create, "POST /api/v1/namespaces/n/pods/a/eviction"),
        (pods().name("a").subresource("status"), Verb::Update, "PUT /api/v1/namespaces/n/pods/a/status"),
        (pods().name("a?b#c:d é"), Verb::Patch, "PATCH /api/v1/namespaces/n/pods/a%3Fb%23c:d%20%C3%A9"),
        (core("nodes", false).namespace("n").name("a"), Verb::Delete, "DELETE /api/v1/nodes/a"),
        (pods(), Verb::DeleteCollection, "DELETE /api/v1/namespaces/n/pods"),
        (
            core("namespaces", false).name("n").subresource("finalize"),
            Verb::Update,
            "PUT /api/v1/namespaces/n/finalize",
        ),
        (
            core("nodes", false).name("a").subresource("proxy").subpath("/x/1%"),
            Verb::Get,
            "GET /api/v1/nodes/a/proxy/x/1%25",
        ),
        (ResourcePath::of::<Oven>().namespace("n"), Verb::List, "GET /apis/kitchen.example.com/v1/namespaces/n/ovens"),
    ] {
        let request = path.request(verb).unwrap();
        assert_eq!(format!("{} {}", request.method(), request.uri()), want);
        assert_eq!(request.verb(), Some(verb), "{want}");
    }
}

#[test]
fn nothing_addresses_another_object() {
    let pods = || core("pods", true).namespace("n");
    for bad in ["", ".", "..", "a/b", "../secrets", "%2e%2e"] {
        let gvr =
            |group, version, resource| ResourcePath::new(&GroupVersionResource::new(group, version, resource), false);
        let mut paths = vec![pods().name(bad), pods().namespace(bad), pods().name("a").subresource(bad)];
        paths.extend([gvr("g", bad, "r"), gvr("g", "v1", bad)]);
        paths.extend((!bad.is_empty()).then(|| gvr(bad, "v1", "r")));
        assert!(paths.iter().all(|path| path.build().is_err() && path.request(Verb::Watch).is_err()), "{bad}");
    }
    for (path, verb) in [
        (pods(), Verb::Delete),
        (pods(), Verb::Get),
        (pods().name("a"), Verb::DeleteCollection),
        (core("pods", true), Verb::DeleteCollection),
        (core("pods", true).name("a"), Verb::Get),
        (pods().subresource("status"), Verb::Create),
        (pods().name("a").subresource("log"), Verb::Watch),
        (pods().name("a").subpath("log"), Verb::Get),
        (pods().name("a").subresource("proxy").subpath("../../b"), Verb::Get),
        (core("namespaces", false).name("n").subresource("secrets"), Verb::Delete),
        (core("status", true).namespace("n"), Verb::List),
        (core("watch", false).name("secrets"), Verb::Get),
    ] {
        assert!(path.request(verb).is_err(), "{verb} {path:?}");
    }
}

#[test]
fn options_narrow_a_request_and_keep_its_verb() {
    let options = ListOptions { field_selector: r"a=b\".into(), watch: true, ..Default::default() };
    let node = core("nodes", false).name("x");
    let request = node.request(Verb::Watch).unwrap().with_options(&options).unwrap();
    assert_eq!(request.query().get("fieldSelector"), Some(r"metadata.name=x,a=b\"));
    assert_eq!(request.query().get_all("watch"), ["true"]);
    assert!(node.request(Verb::List).unwrap().with_options(&options).is_err());
}

#[test]
fn requests_are_read_as_kube_apiserver_reads_them() {
    // The verb, the resource, the namespace, the name, the subresource and the subpath.
    for (line, want) in [
        ("GET /apis/apps/v1/namespaces/n/deployments/a/scale", "get deployments.apps n a scale -"),
        ("HEAD //api/v1/pods/", "list pods - - - -"),
        ("OPTIONS /api/v1/pods", "- pods - - - -"),
        ("DELETE /api/v1/namespaces/n/pods?fieldSelector=metadata.name=a", "deletecollection pods n - - -"),
        ("GET /api/v1/namespaces", "list namespaces - - - -"),
        ("GET /api/v1/namespaces/n", "get namespaces n n - -"),
        ("PUT /api/v1/namespaces/n/finalize", "update namespaces n n finalize -"),
        ("POST /api/v1/watch/namespaces/n/pods/a", "watch pods n a - -"),
        ("GET /api/v1/watch/pods?fieldSelector=metadata.name=a", "watch pods - - - -"),
        ("GET /api/v1/proxy/nodes/a/x/y", "proxy nodes - a - x/y"),
        ("GET /api/v1/nodes/a/proxy/x/y/", "get nodes - a proxy x/y"),
        ("GET /api/v1/nodes/a+%C3%A9%2Fstatus", "get nodes - a+é status -"),
        ("GET /api/v1/pods?watch", "watch pods - - - -"),
        ("GET /api/v1/pods?watch=False&watch=1", "list pods - - - -"),
        ("GET /api/v1/nodes/a?watch=1", "get nodes - a - -"),
        ("GET /api/v1/pods?watch=1&fieldSelector=metadata.name%3Da", "watch pods - a - -"),
        ("GET /api/v1/pods?fieldSelector=metadata.name=..", "list pods - - - -"),
        ("GET /api/v1/pods?fieldSelector=metadata.name=a&limit=x", "list pods - - - -"),
        ("GET /api/v1/pods?fieldSelector=metadata.name=a&labelSelector=(", "list pods - - - -"),
        ("GET /apis/apps/v1", "- - - - - -"),
        ("GET /openapi/v3/apis/apps/v1", "- - - - - -"),
    ] {
        let (method, uri) = line.split_once(' ').unwrap();
        let it = Request::parse(method, uri).unwrap();
        let resource = it.gvr().map(|gvr| gvr.group_resource().to_string());
        let parts = [
            it.verb().map(Verb::as_str),
            resource.as_deref(),
            it.namespace(),
            it.name(),
            it.subresource(),
            it.subpath(),
        ];
        assert_eq!(parts.map(|part| part.unwrap_or("-")).join(" "), want, "{line}");
    }
}

/// Go refuses the first three too. It passes the next three on, and drops the parameters of the rest.
#[test]
fn unsafe_and_malformed_requests_are_refused() {
    for uri in [
        "api/v1/pods",
        "/api/v1/watch",
        "/api/v1/pods/%zz",
        "/api/v1/namespaces//pods",
        "/api/v1/namespaces/n/pods/%2e%2e",
        "/api/v1/nodes/%252F",
        "/api/v1/pods?labelSelector=a%",
        "/api/v1/pods?labelSelector=a;b",
    ] {
        assert!(Request::parse("DELETE", uri).is_err(), "{uri}");
    }
}

#[derive(Debug, Default, PartialEq, Reflect)]
struct Options {
    command: Vec<Str>,
    #[api(omit_empty)]
    ports: Vec<i32>,
    #[api(omit_empty)]
    since_time: Option<Time>,
    #[api(omit_empty)]
    target: Option<IntOrString>,
    #[api(omit_empty)]
    extra: Map<Str>,
    #[api(omit_empty)]
    next: Option<Box<Options>>,
}

#[track_caller]
fn assert_reads<T: Reflect + PartialEq + std::fmt::Debug>(query: &str, options: &str, printed: &str) {
    let read: T = query.parse::<Query>().unwrap().to_options().unwrap();
    assert_eq!(read, json::from_str(options).unwrap());
    assert_eq!(Query::from_options(&read).unwrap().to_string(), printed);
}

#[test]
fn options_of_any_type_pass_through_a_query() {
    assert_reads::<ListOptions>("watch=no&limit=%2B7&limit=8&x=1", r#"{"watch":true,"limit":7}"#, "limit=7&watch=true");
    assert_reads::<ListOptions>("timeoutSeconds=0&limit=0", r#"{"timeoutSeconds":0}"#, "timeoutSeconds=0");
    assert_reads::<PatchOptions>(
        "force=0&fieldManager=a%20b",
        r#"{"force":false,"fieldManager":"a b"}"#,
        "fieldManager=a+b&force=false",
    );
    assert_reads::<DeleteOptions>("uid=u&resourceVersion=", r#"{"preconditions":{"uid":"u"}}"#, "uid=u");
    assert_reads::<DeleteOptions>("uid=", "{}", "");
    assert_reads::<Options>(
        "command=a,b&command=&ports=1,2",
        r#"{"command":["a,b",""],"ports":[1,2]}"#,
        "command=a%2Cb&command=&ports=1&ports=2",
    );
    assert_reads::<Options>(
        "sinceTime=2020-01-01T01:00:00%2B01:00",
        r#"{"sinceTime":"2020-01-01T00:00:00Z"}"#,
        "sinceTime=2020-01-01T00%3A00%3A00Z",
    );
    assert_reads::<Options>("target=80", r#"{"target":80}"#, "target=80");
}

#[test]
fn what_a_query_cannot_hold_is_an_error_at_its_field() {
    let read = |text: &str| text.parse::<Query>().unwrap().to_options::<Options>().unwrap_err().to_string();
    assert_eq!(read("ports=1,x"), "ports[1]: expected an integer");
    assert!(read("ports=4294967296").starts_with("ports[0]: the integer is out of range"));
    let write = |text| Query::from_options(&json::from_str::<Options>(text).unwrap()).unwrap_err().path().to_string();
    assert_eq!(write(r#"{"extra":{"a":"b"}}"#), "extra");
    assert_eq!(write(r#"{"ports":[1],"next":{"ports":[2]}}"#), "next.ports");
}
