//! Reading, writing and saving discovery, against the documents of a real server.

use std::fs;

use apimachinery::codec::{Format, MediaType, View};
use apimachinery::meta::Status;
use apimachinery::rest::{Discovery, DiscoveryReader, Mapping, RestMapper};
use apimachinery::{GroupVersion, GroupVersionResource};

const DATA: &str = concat!(env!("CARGO_MANIFEST_DIR"), "/tests/data/discovery");
const LEGACY: &str = "application/json";
const AGGREGATED: &str = Discovery::ACCEPT;

fn recorded_body(layout: &str, path: &str) -> String {
    fs::read_to_string(format!("{DATA}/{layout}{path}.json")).unwrap()
}

pub fn recorded(layout: &str) -> Discovery {
    Discovery::fetch(|path| Ok::<_, &str>(Some(recorded_body(layout, path)))).unwrap()
}

/// The legacy recording, with another outcome for one path.
fn legacy_but(odd: &str, outcome: Result<Option<&str>, &'static str>) -> apimachinery::Result<Discovery> {
    Discovery::fetch(|path| match path == odd {
        true => outcome.map(|body| body.map(String::from)),
        false => Ok(Some(recorded_body("legacy", path))),
    })
}

fn written(discovery: &Discovery, path: &str, accept: &str) -> String {
    String::from_utf8(body(discovery, path, accept).unwrap().unwrap()).unwrap()
}

pub fn body(discovery: &Discovery, path: &str, accept: &str) -> apimachinery::Result<Option<Vec<u8>>> {
    Ok(discovery.document(path, accept)?.map(|(_, body)| body))
}

fn version_paths(discovery: &Discovery) -> Vec<String> {
    let path = |it: &GroupVersion| format!("/{}/{it}", if it.group().is_empty() { "api" } else { "apis" });
    discovery.groups().flat_map(|group| discovery.versions(group)).map(path).collect()
}

#[test]
fn recorded_documents_are_written_back_to_the_byte() {
    let (legacy, aggregated) = (recorded("legacy"), recorded("aggregated"));
    let mut paths = version_paths(&legacy);
    assert_eq!(paths.len(), 36);
    for root in ["/api", "/apis"] {
        assert_eq!(written(&aggregated, root, AGGREGATED), recorded_body("aggregated", root));
        paths.push(root.into());
    }
    for path in paths {
        assert_eq!(written(&legacy, &path, LEGACY), recorded_body("legacy", &path));
    }
}

#[test]
fn one_form_gives_the_other() {
    let (legacy, aggregated) = (recorded("legacy"), recorded("aggregated"));
    assert_eq!(written(&legacy, "/api", AGGREGATED), recorded_body("aggregated", "/api"));
    // The aggregated form has no hashes, and the server lists custom resources in no fixed order.
    let entries = |body: &str| {
        let mut list: serde_json::Value = serde_json::from_str(body).unwrap();
        let resources = list["resources"].as_array_mut().unwrap();
        resources.iter_mut().for_each(|it| drop(it.as_object_mut().unwrap().remove("storageVersionHash")));
        resources.sort_by_key(|it| it["name"].to_string());
        list
    };
    for path in version_paths(&aggregated) {
        let ours = written(&aggregated, &path, LEGACY);
        assert_eq!(entries(&ours), entries(&recorded_body("legacy", &path)), "{path}");
    }
}

#[test]
fn a_server_that_lists_its_resources_writes_what_kube_apiserver_does() {
    let apps = |plural, kind| Mapping::new(GroupVersionResource::new("apps", "v1", plural), kind, true);
    let workload = |plural, kind, short| apps(plural, kind).with_short_names([short]).with_categories(["all"]);
    let served = Discovery::from_iter([
        workload("statefulsets", "StatefulSet", "sts")
            .with_scale()
            .with_status()
            .with_storage_version_hash("H+vl74LkKdo="),
        workload("replicasets", "ReplicaSet", "rs")
            .with_scale()
            .with_status()
            .with_storage_version_hash("P1RzHs8/mWQ="),
        workload("deployments", "Deployment", "deploy")
            .with_scale()
            .with_status()
            .with_storage_version_hash("8aSe+NMegvE="),
        workload("daemonsets", "DaemonSet", "ds").with_status().with_storage_version_hash("dd7pWHUlMKQ="),
        apps("controllerrevisions", "ControllerRevision").with_storage_version_hash("85nkx63pcBU="),
    ]);
    assert_eq!(written(&served, "/apis/apps/v1/", LEGACY), recorded_body("legacy", "/apis/apps/v1"));
    let aggregated = written(&served, "/apis", AGGREGATED);
    let item = aggregated.split_once(r#""items":["#).unwrap().1.strip_suffix("]}\n").unwrap();
    assert!(recorded_body("aggregated", "/apis").contains(item), "{item}");
    let entry = r#"{"groupVersion":"apps/v1","version":"v1"}"#;
    assert_eq!(
        written(&served, "/apis/apps", AGGREGATED).trim_end(),
        format!(
            r#"{{"kind":"APIGroup","apiVersion":"v1","name":"apps","versions":[{entry}],"preferredVersion":{entry}}}"#
        )
    );
    for path in ["", "/", "/api", "/api/v1", "/apis//v1", "/apis/batch", "/apis/apps/v2", "/apis/apps/v1/deployments"] {
        assert_eq!(served.document(path, LEGACY), Ok(None), "{path}");
    }
}

#[test]
fn every_form_reads_back_in_every_format() {
    for (layout, view) in [("legacy", View::Object), ("aggregated", View::AggregatedDiscovery)] {
        let served = recorded(layout);
        for &format in Format::ALL {
            let accept = MediaType::new(format).with_view(view).to_string();
            let fetched = Discovery::fetch(|path| body(&served, path, &accept)).unwrap();
            assert!(fetched == served, "{accept}: {:?}", fetched.failures().next());
        }
    }
}

#[test]
fn the_beta_of_the_aggregated_form_is_read() {
    let beta = |path: &str| recorded_body("aggregated", path).replace("k8s.io/v2\"", "k8s.io/v2beta1\"");
    assert_ne!(beta("/apis"), recorded_body("aggregated", "/apis"));
    assert!(Discovery::fetch(|path| Ok::<_, &str>(Some(beta(path)))).unwrap() == recorded("aggregated"));
}

#[test]
fn the_accept_header_chooses_the_form() {
    let (served, mut offers) = (recorded("legacy"), Discovery::ACCEPT.splitn(2, ','));
    let (aggregated, older) = (offers.next().unwrap(), offers.next().unwrap());
    for (path, accept, want) in [
        ("/apis", AGGREGATED, aggregated),
        ("/apis", older, LEGACY),
        ("/apis", "", LEGACY),
        ("/apis/apps", AGGREGATED, LEGACY),
    ] {
        assert_eq!(served.document(path, accept).unwrap().unwrap().0, want, "{path} {accept}");
    }
    assert_eq!(Status::from(served.document("/apis", "text/html").unwrap_err()).code, 406);
    assert_eq!(served.document("/healthz", "text/html"), Ok(None));
}

#[test]
fn a_failed_version_is_reported_and_the_others_work() {
    for (outcome, want) in [
        (Err("timed out"), "timed out"),
        (Ok(None), "the document was not found"),
        (Ok(Some(r#"{"kind":"Status","apiVersion":"v1","code":503}"#)), "the server answered with status 503"),
        (Ok(Some(r#"{"groupVersion":"apps/v1"}"#)), "groupVersion: the document is about another version"),
        (Ok(Some(r#"{"groupVersion":"autoscaling/v2","resources":[{"name":1}]}"#)), "resources[0].name"),
        (Ok(Some("")), ""),
        (Ok(Some("<html>")), ""),
    ] {
        let mapper = RestMapper::new(legacy_but("/apis/autoscaling/v2", outcome).unwrap());
        let failures: Vec<_> = mapper.discovery().failures().collect();
        let [(version, why)] = failures[..] else { panic!("{failures:?}") };
        assert_eq!(version.to_string(), "autoscaling/v2");
        assert!(why.to_string().contains(want), "{why}");
        assert_eq!(mapper.resolve("hpa").unwrap().gvr().version(), "v1");
        assert_eq!(mapper.discovery().preferred_version("autoscaling").unwrap().version(), "v1");
        assert_eq!(
            mapper.resolve("horizontalpodautoscalers.v2.autoscaling").unwrap_err().causes(),
            std::slice::from_ref(why)
        );
        assert_eq!(mapper.resolve("unknown.apps").unwrap_err().causes(), []);
    }
}

#[test]
fn a_stale_version_stays_stale_on_the_wire_and_in_the_cache() {
    let batch = GroupVersion::new("batch", "v1");
    let served = recorded("aggregated").with_stale_version(&batch);
    let fetched = Discovery::fetch(|path| body(&served, path, AGGREGATED)).unwrap();
    let mapper = RestMapper::new(Discovery::from_cache(&fetched.to_cache().unwrap()).unwrap());
    assert!(mapper.discovery().failures().map(|(version, _)| version).eq([&batch]));
    assert_eq!(mapper.resolve("jobs").unwrap_err().causes().len(), 1);
    let legacy = served.document("/apis/batch/v1", LEGACY);
    assert_eq!(Status::from(legacy.unwrap_err()).code, 503);
    assert_eq!(Status::from(mapper.resolve("unknown.apps").unwrap_err()).code, 404);
}

#[test]
fn only_the_core_root_may_be_missing() {
    assert_eq!(legacy_but("/api", Ok(None)).unwrap().preferred_version(""), None);
    for (path, outcome) in [
        ("/api", Err("forbidden")),
        ("/api", Ok(Some(r#"{"kind":"Pod","apiVersion":"v1"}"#))),
        ("/apis", Ok(None)),
        ("/apis", Ok(Some(r#"{"paths":["/api"]}"#))),
        ("/apis", Ok(Some(r#"{"kind":"APIGroupDiscoveryList","apiVersion":"apidiscovery.k8s.io/v3"}"#))),
    ] {
        let error = legacy_but(path, outcome).unwrap_err();
        assert!(error.message().starts_with(&format!("cannot read discovery at {path}: ")), "{error}");
    }
}

#[test]
fn a_reader_takes_answers_in_any_order() {
    let mut reader = DiscoveryReader::new();
    assert!(reader.add("/apis", Err::<Option<&str>, _>("try again")).is_err());
    assert!(reader.add("/apis/apps/v1", Ok::<_, &str>(Some("{}"))).is_err());
    while let Some(path) = reader.pending().pop() {
        reader.add(&path, Ok::<_, &str>(Some(recorded_body("legacy", &path)))).unwrap();
    }
    assert!(reader.finish().unwrap() == recorded("legacy"));
    assert_eq!(DiscoveryReader::new().finish().unwrap_err().message(), "/api has not been read");
}

#[test]
fn a_listed_name_cannot_lead_a_request_elsewhere() {
    for (group, version) in
        [("..", "v1"), ("apps", ".."), ("a/b", "v1"), ("apps", "v1?watch"), ("apps", ""), ("%2e", "v1")]
    {
        let mut reader = DiscoveryReader::new();
        let body = format!(r#"{{"groups":[{{"name":"{group}","versions":[{{"version":"{version}"}}]}}]}}"#);
        reader.add("/apis", Ok::<_, &str>(Some(body))).unwrap();
        assert_eq!(reader.pending(), ["/api"]);
    }
}

#[test]
fn the_preferred_version_need_not_be_listed_first() {
    let body = r#"{"groups":[{"name":"autoscaling","versions":[{"version":"v2"},{"version":"v1"}],"preferredVersion":{"version":"v1"}}]}"#;
    let discovery = legacy_but("/apis", Ok(Some(body))).unwrap();
    assert_eq!(RestMapper::new(discovery.clone()).resolve("hpa").unwrap().gvr().version(), "v1");
    let discovery = discovery.with_preferred_version(&GroupVersion::new("autoscaling", "v2"));
    assert_eq!(RestMapper::new(discovery).resolve("hpa").unwrap().gvr().version(), "v2");
}

#[test]
fn a_subresource_without_a_parent_is_kept_but_is_no_resource() {
    let body = r#"{"kind":"APIResourceList","apiVersion":"v1","groupVersion":"batch/v1","resources":[{"name":"machines/console","singularName":"","namespaced":true,"kind":"","verbs":["get"]}]}"#;
    let discovery = legacy_but("/apis/batch/v1", Ok(Some(body))).unwrap();
    let saved = Discovery::from_cache(&discovery.to_cache().unwrap()).unwrap();
    assert_eq!(written(&saved, "/apis/batch/v1", LEGACY).trim_end(), body);
    assert!(RestMapper::new(saved).resolve("machines").is_err());
}

#[test]
fn the_cache_is_an_aggregated_document() {
    let cache = recorded("aggregated").to_cache().unwrap();
    assert!(cache.starts_with(br#"{"kind":"APIGroupDiscoveryList","apiVersion":"apidiscovery.k8s.io/v2","#));
    assert!(Discovery::from_cache(&cache).unwrap() == recorded("aggregated"));
}

#[test]
fn a_damaged_cache_is_refused() {
    let cache = String::from_utf8(recorded("legacy").to_cache().unwrap()).unwrap();
    let cut = (0..cache.len() - 1).step_by(1009).map(|end| cache[..end].to_owned());
    let changed =
        [("shortNames", "shortNamez"), ("\"Namespaced", "\"Namespacez"), ("Current", "Currenz"), ("/v2", "/v9")];
    let others = ["{}".into(), cache.repeat(2), recorded_body("legacy", "/apis")];
    for damaged in cut.chain(changed.map(|(from, to)| cache.replacen(from, to, 1))).chain(others) {
        let error = Discovery::from_cache(damaged.as_bytes()).map(drop).unwrap_err();
        assert_eq!((error.message(), error.causes().len()), ("the discovery cache is damaged", 1));
    }
}
