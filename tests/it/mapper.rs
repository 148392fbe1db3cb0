//! The `RestMapper`, against what kubectl's mapper answers for the same discovery.

mod refresh;

use apimachinery::meta::ObjectMeta;
use apimachinery::rest::{Discovery, Mapping, RestMapper};
use apimachinery::scheme::Scheme;
use apimachinery::{
    ErrorKind, GroupKind, GroupResource, GroupVersionKind, GroupVersionResource, Kind, Object, Reflect,
};
use serde_json::{Value, json};

use crate::discovery::recorded;

fn rows(lines: &str) -> impl Iterator<Item = Value> {
    lines.lines().map(|line| serde_json::from_str(line).unwrap())
}

fn mapper() -> RestMapper {
    RestMapper::new(recorded("aggregated"))
}

fn served(group: &str, version: &str, plural: &str, kind: &str) -> Mapping {
    Mapping::new(GroupVersionResource::new(group, version, plural), kind, true)
}

fn mapper_of(mappings: impl IntoIterator<Item = Mapping>) -> RestMapper {
    RestMapper::new(Discovery::from_iter(mappings))
}

fn name(mapping: &Mapping) -> String {
    format!("{}/{}", mapping.gvr().group_version(), mapping.gvr().resource())
}

fn names(mappings: &[Mapping]) -> String {
    mappings.iter().map(name).collect::<Vec<_>>().join(" ")
}

#[test]
fn names_resolve_as_in_kubectl() {
    // The odd rows are client-go v0.36.3's answers to generated arguments, one for each way of matching.
    for layout in ["aggregated", "legacy"] {
        let fetched = recorded(layout);
        let cached = Discovery::from_cache(&fetched.to_cache().unwrap()).unwrap();
        for mapper in [fetched, cached].map(RestMapper::new) {
            for row in rows(concat!(include_str!("../data/resolve.jsonl"), include_str!("../data/resolve-odd.jsonl"))) {
                let argument = row["arg"].as_str().unwrap();
                let got = mapper.resolve(argument).ok().map(|it| {
                    let (gvr, kind, namespaced) = (it.gvr(), it.gvk().kind(), it.is_namespaced());
                    json!({"group": gvr.group(), "version": gvr.version(), "resource": gvr.resource(), "kind": kind, "namespaced": namespaced})
                });
                let want = row.get("want_legacy").filter(|_| layout == "legacy").or(row.get("want"));
                assert_eq!(got.as_ref(), want, "{argument} in {layout}");
                if layout == "aggregated" {
                    assert_eq!(
                        &json!(mapper.warnings(argument)),
                        row.get("warnings").unwrap_or(&json!([])),
                        "{argument}"
                    );
                }
            }
        }
    }
}

#[test]
fn categories_expand_as_in_kubectl() {
    let mapper = mapper();
    for row in rows(include_str!("../data/categories.jsonl")) {
        let members = mapper.category(row["arg"].as_str().unwrap());
        let got: Value =
            members.iter().map(|it| json!({"group": it.gvr().group(), "resource": it.gvr().resource()})).collect();
        assert_eq!(got, row["want"]);
    }
}

#[test]
fn a_list_expands_categories_and_drops_repeats() {
    let want = "v1/pods aviary.example.com/v1/nests burrow.example.com/v2/nests";
    assert_eq!(names(&mapper().resolve_list("po,habitats,pods,nst").unwrap()), want);
    assert_eq!(mapper().resolve_list("pods,").unwrap_err().kind(), ErrorKind::NoMatch);
}

#[test]
fn resources_that_go_invents_are_unknown() {
    let mapper = mapper();
    for name in ["List", "lists", "PodList", "podlists", "DeploymentList.v1.apps"] {
        assert_eq!(mapper.resolve(name).unwrap_err().kind(), ErrorKind::NoMatch, "{name}");
    }
}

#[test]
fn every_resource_is_found_by_its_kind_and_by_its_name() {
    let mapper = mapper();
    for mapping in mapper.discovery().resources() {
        assert_eq!(mapper.for_kind(mapping.gvk()).as_ref(), Ok(mapping));
        assert_eq!(mapper.for_resource(mapping.gvr()).as_ref(), Ok(mapping));
    }
    for mapping in mapper.preferred_resources() {
        assert_eq!(mapper.preferred_for_kind(&mapping.gvk().group_kind()).as_ref(), Ok(mapping));
        assert_eq!(mapper.preferred_for_resource(&mapping.gvr().group_resource()).as_ref(), Ok(mapping));
    }
    let want = "aviary.example.com/v1beta2/geese aviary.example.com/v1beta1/geese";
    assert_eq!(names(&mapper.all_for_kind(&GroupKind::new("aviary.example.com", "Goose"))), want);
    assert_eq!(names(&mapper.all_for_resource(&GroupResource::new("aviary.example.com", "geese"))), want);
}

#[test]
fn a_mapping_has_its_verbs_and_subresources() {
    for layout in ["aggregated", "legacy"] {
        let mapper = RestMapper::new(recorded(layout));
        let deployments = mapper.resolve("deploy").unwrap();
        let scale = deployments.subresource("scale").unwrap();
        assert_eq!(scale.gvk(), Some(&GroupVersionKind::new("autoscaling", "v1", "Scale")));
        assert!(scale.supports("patch") && !scale.supports("delete"));
        assert_eq!(deployments.subresource("status").unwrap().gvk(), Some(deployments.gvk()));
        assert_eq!(mapper.resolve("tokenreview").unwrap().verbs(), ["create"]);
    }
}

#[test]
fn a_miss_suggests_the_nearest() {
    let mapper = mapper();
    let kind = |group, version, kind| mapper.for_kind(&GroupVersionKind::new(group, version, kind));
    let resource = |group, version, plural| mapper.for_resource(&GroupVersionResource::new(group, version, plural));
    for (outcome, want) in [
        (mapper.resolve("deploymnts"), "did you mean `deployments`?"),
        (mapper.resolve("networkpolicys"), "did you mean `networkpolicy`?"),
        (mapper.resolve("CM"), "did you mean `configmaps.v1.`?"),
        (mapper.resolve("jobs.v2.batch"), "did you mean `jobs.v1.batch`?"),
        (mapper.resolve("all"), "it is a category, which stands for several"),
        (mapper.resolve("pods/log"), "give one resource type, without a name or a subresource"),
        (kind("batch", "v1beta1", "CronJob"), "it is served in `batch/v1`"),
        (kind("apps", "v1", "deployment"), "did you mean `Deployment`?"),
        (resource("", "v1", "jobs"), "it is served in `batch/v1`"),
        (resource("batch", "v1", "job"), "did you mean `jobs`?"),
    ] {
        let error = outcome.unwrap_err();
        assert_eq!((error.kind(), error.hint()), (ErrorKind::NoMatch, Some(want)));
    }
    let error = mapper.resolve(&"é".repeat(100_000)).unwrap_err();
    assert!(error.hint().is_none() && error.message().len() < 1000);
}

#[test]
fn an_ambiguous_name_lists_its_candidates() {
    let mapper = mapper();
    for (name, want) in [
        ("events", "v1/events events.k8s.io/v1/events"),
        ("events.", "v1/events"),
        ("events.v1.", "v1/events"),
        ("po", "v1/pods aviary.example.com/v2alpha1/perches"),
        ("hpa", "autoscaling/v2/horizontalpodautoscalers"),
        ("nests.aviary", "aviary.example.com/v1/nests aviary.example.com.au/v1alpha1/nests"),
        ("nests.aviary.example.com", "aviary.example.com/v1/nests"),
        ("unknown", ""),
    ] {
        assert_eq!(names(&mapper.candidates(name)), want, "{name}");
        let is_ambiguous = mapper.resolve_unique(name).is_err_and(|it| it.kind() == ErrorKind::Ambiguous);
        assert_eq!(is_ambiguous, want.contains(' '), "{name}");
    }
    assert_eq!(
        mapper.resolve_unique("ev").unwrap_err().to_string(),
        "\"ev\" is ambiguous: it matches `events.v1.`, `events.v1.events.k8s.io`; name one of them"
    );
}

#[test]
fn a_kind_with_two_resources_goes_to_its_namesake_or_is_ambiguous() {
    let template = |plural| served("example.com", "v1", plural, "Template");
    let gvk = GroupVersionKind::new("example.com", "v1", "Template");
    let mapper = mapper_of(["processedtemplates", "templates", "unusedtemplates"].map(template));
    assert_eq!(name(&mapper.for_kind(&gvk).unwrap()), "example.com/v1/templates");
    assert_eq!(name(&mapper.resolve("template").unwrap()), "example.com/v1/templates");
    assert_eq!(name(&mapper.resolve("processedtemplates").unwrap()), "example.com/v1/processedtemplates");
    assert_eq!(mapper_of(["drafts", "forms"].map(template)).for_kind(&gvk).unwrap_err().kind(), ErrorKind::Ambiguous);
}

#[test]
fn a_chain_prefers_the_first_mapper() {
    let first = mapper_of([served("b.io", "v1", "cats", "Cat").with_verbs(["get"])]);
    let second = mapper_of([
        served("a.io", "v1", "cats", "Cat"),
        served("b.io", "v2", "cats", "Cat"),
        served("b.io", "v1", "cats", "Cat"),
        served("b.io", "v1", "dogs", "Dog"),
    ]);
    let chain = first.chain(&second);
    assert_eq!(chain.resolve("cat"), first.resolve("cat"));
    assert_eq!(chain.resolve("dog"), second.resolve("dog"));
    assert_eq!(names(&chain.candidates("cat")), "b.io/v1/cats a.io/v1/cats");

    let stale = RestMapper::new(first.discovery().clone().with_stale_version(&"b.io/v1".parse().unwrap()));
    assert_eq!(stale.chain(&second).resolve("dog"), second.resolve("dog"));
    assert_eq!(second.chain(&stale).discovery(), second.discovery());
}

#[test]
fn a_scheme_gives_its_resources_without_a_server() {
    macro_rules! kind {
        ($name:ident, $($option:tt)*) => {
            #[derive(Clone, Debug, PartialEq, Reflect, Object)]
            #[object($($option)*)]
            struct $name {
                metadata: ObjectMeta,
            }
        };
    }
    kind!(Retired, group = "a.io", version = "v1beta1", kind = "Cat", plural = "cats", namespaced);
    kind!(Old, group = "b.io", version = "v1", kind = "Cat", plural = "cats", namespaced);
    kind!(New, group = "b.io", version = "v2", kind = "Cat", plural = "cats", namespaced);
    kind!(Review, group = "b.io", version = "v1", plural = "reviews", cluster);
    let builder = Scheme::builder().resource::<Retired>().resource::<New>().resource::<Old>();
    let scheme = builder.create_only_resource::<Review>().version_priority("b.io", ["v1"]).build().unwrap();
    assert!(!scheme.recognizes(&Review::LIST_GVK));

    let mapper = RestMapper::from_scheme(&scheme);
    assert_eq!(mapper.resolve("cat"), Ok(Mapping::of::<Old>()));
    assert_eq!(mapper.for_kind(&Review::GVK), Ok(Mapping::of::<Review>().with_verbs(["create"])));
}
