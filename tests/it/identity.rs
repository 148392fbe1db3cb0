use std::cmp::Ordering;
use std::collections::HashSet;

use apimachinery::{GroupKind, GroupResource, GroupVersion, GroupVersionKind, GroupVersionResource, compare_versions};

#[test]
fn api_versions_parse_as_in_go() {
    for (text, group, version) in [
        ("v1", "", "v1"),
        ("apps/v1", "apps", "v1"),
        ("", "", ""),
        ("/", "", ""),
        ("/v1", "", "v1"),
        ("apps/", "apps", ""),
    ] {
        assert_eq!(text.parse(), Ok(GroupVersion::new(group, version)), "{text}");
    }
    assert!("a/b/c".parse::<GroupVersion>().is_err());
}

#[test]
fn names_print_as_in_go_and_parse_back() {
    fn check<T: ToString + std::str::FromStr + PartialEq + std::fmt::Debug>(name: T, text: &str) {
        assert_eq!(name.to_string(), text);
        assert_eq!(text.parse().ok(), Some(name));
    }
    check(GroupVersion::new("", "v1"), "v1");
    check(GroupVersion::new("apps", "v1"), "apps/v1");
    check(GroupKind::new("", "Pod"), "Pod");
    check(GroupKind::new("rbac.authorization.k8s.io", "Role"), "Role.rbac.authorization.k8s.io");
    check(GroupResource::new("apps", "deployments"), "deployments.apps");
    check(GroupVersionKind::new("", "v1", "Pod"), "/v1, Kind=Pod");
    check(GroupVersionResource::new("apps", "v1", "deployments"), "apps/v1, Resource=deployments");
}

#[test]
fn constant_and_parsed_names_are_interchangeable() {
    const POD: GroupVersionKind = GroupVersionKind::from_static("", "v1", "Pod");
    let parsed = GroupVersionKind::from_type_meta("v1", "Pod").unwrap();
    assert_eq!(POD.cmp(&parsed), Ordering::Equal);
    assert!(HashSet::from([POD]).contains(&parsed));
    assert_eq!(parsed.group_kind().with_version("v1"), POD);
    assert_eq!(parsed.group_version().with_resource("pods").group_resource().to_string(), "pods");
}

#[test]
fn versions_rank_by_stability_then_number() {
    let best_first = [
        "v10",
        "v2",
        "v1",
        "v11beta2",
        "v10beta3",
        "v3beta1",
        "v12alpha1",
        "v11alpha2",
        "foo1",
        "foo10",
        "v+1",
        "v1beta",
        "v99999999999999999999",
    ];
    for (at, better) in best_first.iter().enumerate() {
        assert_eq!(compare_versions(better, better), Ordering::Equal);
        for worse in &best_first[at + 1..] {
            assert_eq!(compare_versions(better, worse), Ordering::Greater, "{better} {worse}");
            assert_eq!(compare_versions(worse, better), Ordering::Less, "{worse} {better}");
        }
    }
}
