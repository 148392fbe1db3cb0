//! `apim resolve`, on the recorded discovery of a real server.

use std::process::Command;

use crate::support::{APIM, Folder, Run};

const RECORDED: &str = concat!(env!("CARGO_MANIFEST_DIR"), "/../tests/data/discovery");

fn resolve(folder: &str, arguments: &[&str]) -> Run {
    let mut command = Command::new(APIM);
    command.current_dir(RECORDED).args(["resolve", "--discovery", folder]).args(arguments).output().unwrap().into()
}

#[test]
fn both_layouts_give_the_resource_and_its_path() {
    let want = r#"{"group":"batch","version":"v1","resource":"cronjobs","kind":"CronJob","namespaced":true,"path":"/apis/batch/v1/cronjobs"}"#;
    for layout in ["aggregated", "legacy"] {
        assert_eq!(resolve(layout, &["cj", "-o", "json"]).clean().text(), format!("{want}\n"));
    }
}

#[test]
fn text_lists_the_other_candidates() {
    let want = "group:      \"\"\nversion:    v1\nresource:   events\nkind:       Event\nnamespaced: true\n\
                path:       /api/v1/namespaces/shop/events\nalso:       events.events.k8s.io\n";
    assert_eq!(resolve("aggregated", &["events", "-n", "shop"]).clean().text(), want);
}

#[test]
fn a_namespace_leaves_a_cluster_resource_alone() {
    assert!(resolve("legacy", &["no", "-n", "shop"]).clean().text().ends_with(" /api/v1/nodes\n"));
}

#[test]
fn a_shared_short_name_warns_as_kubectl_does() {
    let run = resolve("aggregated", &["ev", "-o", "json"]);
    let want = "warning: short name \"ev\" could also match lower priority resource events.events.k8s.io\n";
    assert_eq!((run.status, &*run.stderr), (Some(0), want));
}

#[test]
fn a_list_gives_a_line_for_each_resource() {
    assert_eq!(resolve("legacy", &["habitats,cm", "--list", "-o", "json"]).clean().text().lines().count(), 3);
}

#[test]
fn errors_exit_with_one_and_print_nothing() {
    for (folder, arguments, want) in [
        ("legacy", &["deploymnts"][..], "resource type \"deploymnts\"; did you mean `deployments`?"),
        ("legacy", &["events", "--strict"], "it matches `events.v1.`, `events.v1.events.k8s.io`"),
        ("legacy", &["pods", "-n", ".."], "namespace"),
        ("nowhere", &["pods"], "nowhere: cannot read discovery at /apis: apis.json: "),
    ] {
        let run = resolve(folder, arguments);
        assert_eq!((run.status, run.text()), (Some(1), ""));
        assert!(run.stderr.contains(want), "{}", run.stderr);
    }
}

#[test]
fn a_missing_version_is_a_warning_and_the_rest_work() {
    let folder = Folder::new("resolve");
    folder.write("api.json", r#"{"kind":"APIVersions","versions":["v1"]}"#);
    folder.write("api/v1.json", r#"{"groupVersion":"v1","resources":[{"name":"pods","kind":"Pod"}]}"#);
    folder.write("apis.json", r#"{"groups":[{"name":"apps","versions":[{"version":"v1"}]}]}"#);
    let run = resolve(folder.0.to_str().unwrap(), &["pod"]);
    assert_eq!(run.status, Some(0));
    assert!(run.stderr.contains("the resources of apps/v1 are unknown: apis/apps/v1.json: "), "{}", run.stderr);
}
