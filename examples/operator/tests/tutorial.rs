//! `docs/operator.md` builds exactly this program. These tests need no cluster.

use std::process::Command;

use apimachinery::{Unstructured, Value, yaml};

const PAGE: &str = include_str!("../../../docs/operator.md");
const DEPLOYMENT: &str = include_str!("../manifests/deployment.yaml");

/// The page's blocks of code in `language`, in order.
fn blocks(language: &str) -> Vec<&'static str> {
    let blocks = PAGE.split("```").skip(1).step_by(2);
    blocks.filter_map(|block| block.strip_prefix(language)?.strip_prefix('\n')).collect()
}

#[test]
fn the_page_has_all_of_the_code_and_no_other() {
    let files = [
        include_str!("../src/api.rs"),
        include_str!("../src/children.rs"),
        include_str!("../src/directory.rs"),
        include_str!("../src/controller.rs"),
        include_str!("../src/main.rs"),
    ];
    assert_eq!(blocks("rust").join("\n"), files.join("\n"));
    assert_eq!(blocks("yaml"), [include_str!("../manifests/hello.yaml"), DEPLOYMENT]);
}

#[test]
fn the_page_has_the_same_dependencies() {
    let dependencies = |manifest: &'static str| {
        let lines = manifest.lines().skip_while(|line| *line != "[dependencies]").skip(1);
        lines.take_while(|line| !line.is_empty()).collect::<Vec<_>>().join("\n")
    };
    // Outside this workspace, the library's crates come from Git.
    let own = dependencies(include_str!("../Cargo.toml"))
        .replace(".workspace = true", " = { workspace = true }")
        .replace("workspace = true", r#"git = "URL""#);
    assert_eq!(dependencies(blocks("toml")[0]), own);
}

#[test]
fn the_manifests_need_no_cluster_and_fit_the_deployment() {
    let output = Command::new(env!("CARGO_BIN_EXE_website-operator")).arg("manifests").env_clear().output().unwrap();
    assert!(output.status.success(), "{}", String::from_utf8_lossy(&output.stderr));
    let text = String::from_utf8(output.stdout).unwrap();
    let objects: Vec<Unstructured> = text.split("\n---\n").map(|document| yaml::from_str(document).unwrap()).collect();
    let of_kind = |kind: &str| objects.iter().find(|object| object.kind() == kind).unwrap().content();

    let deployment: Value = yaml::from_str(DEPLOYMENT).unwrap();
    let pod = &deployment["spec"]["template"];
    let account = &of_kind("ServiceAccount")["metadata"];
    assert_eq!(account["name"], pod["spec"]["serviceAccountName"]);
    assert_eq!(account["namespace"], deployment["metadata"]["namespace"]);
    let service = &of_kind("Service")["spec"];
    assert_eq!(service["selector"], pod["metadata"]["labels"]);
    assert_eq!(service["ports"][0]["targetPort"], pod["spec"]["containers"][0]["ports"][1]["containerPort"]);
}
