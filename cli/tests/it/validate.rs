use std::process::Command;

use apimachinery::{Value, json};

use crate::support::{APIM, Folder, Run, config_map, piped};

const CRD: &str = "\
apiVersion: apiextensions.k8s.io/v1
kind: CustomResourceDefinition
metadata: {name: pizzas.example.com}
spec:
  group: example.com
  names: {kind: Pizza, plural: pizzas}
  scope: Namespaced
  versions:
  - name: v1
    served: true
    storage: true
    schema:
      openAPIV3Schema:
        type: object
        properties:
          spec:
            type: object
            x-kubernetes-validations: [{rule: self.slices % 2 == 0, message: must be even, fieldPath: .slices}]
            properties:
              slices: {type: integer, default: 8}
              crust: {type: string, not: {enum: [soggy]}}
";

fn pizza(spec: &str) -> String {
    format!("apiVersion: example.com/v1\nkind: Pizza\nmetadata: {{name: a}}\nspec:\n{spec}\n")
}

/// Runs in a folder that has the CRD in `crds/`, and `input` as `in.yaml`.
fn validate(name: &str, input: &str, arguments: &[&str]) -> Run {
    let folder = Folder::new(&format!("validate-{name}"));
    folder.write("crds/pizza.yaml", CRD);
    folder.write("crds/kustomization.yaml", "resources: [pizza.yaml]\n");
    folder.write("crds/kustomizeconfig.yaml", "namespace:\n- kind: CustomResourceDefinition\n");
    folder.write(
        "crds/webhook.yaml",
        format!("{}  conversion: {{strategy: Webhook}}\n", CRD.split("  group:").next().unwrap()),
    );
    folder.write("in.yaml", input);
    Command::new(APIM).current_dir(&folder.0).args(["validate", "in.yaml"]).args(arguments).output().unwrap().into()
}

fn headlines(run: &Run) -> Vec<&str> {
    let lines = run.stderr.lines().filter(|line| line.starts_with("error") || line.starts_with("warning"));
    lines.map(|line| line.split(" (document").next().unwrap()).collect()
}

fn lines(run: &Run) -> Vec<Value> {
    run.text().lines().map(|line| json::from_str(line).unwrap()).collect()
}

#[test]
fn each_problem_has_its_line_and_a_summary_follows() {
    let input = [pizza("  crust: thin"), pizza("  slices: 3\n  crust: soggy\n  slises: 1")].join("---\n");
    let run = validate("lines", &input, &["--crd", "crds"]);
    assert_eq!((run.status, run.text()), (Some(1), "2 objects: 1 valid, 1 invalid\n"));
    assert_eq!(
        headlines(&run),
        [
            r#"error: in.yaml:11:3: spec.slices: Invalid value: "object": must be even"#,
            r#"error: in.yaml:12:3: "spec.crust" must not validate the schema (not)"#,
            r#"warning: in.yaml:13:3: spec.slises: unknown field; did you mean `slices`?"#,
        ]
    );
}

#[test]
fn json_output_has_a_line_for_each_object() {
    let input = [&pizza("  extra: 1"), &pizza("  slices: x"), "kind: [\n"].join("---\n");
    let run = validate("json", &input, &["--crd", "crds/pizza.yaml", "-o", "json"]);
    let [good, bad, broken] = &lines(&run)[..] else { panic!("{run:?}") };
    assert_eq!(good["spec"], json::from_str(r#"{"slices":8}"#).unwrap());
    assert_eq!(bad["details"]["causes"][0]["field"].as_str(), Some("spec.slices"));
    assert_eq!((bad["kind"].as_str(), &bad["code"], &broken["code"]), (Some("Status"), &422.into(), &400.into()));
    assert_eq!(run.status, Some(1));
}

#[test]
fn malformed_metadata_is_a_bad_request_without_causes_as_on_the_server() {
    let input = pizza("  slices: 2").replace("{name: a}", "{name: a, labels: x}");
    let status = &lines(&validate("malformed", &input, &["--crd", "crds", "-o", "json"]))[0];
    assert_eq!((status["code"].as_i64(), &status["details"]["causes"]), (Some(400), &Value::Null));
    assert!(status["message"].as_str().unwrap().starts_with("metadata.labels: "), "{status:?}");
}

#[test]
fn a_crd_among_the_input_counts_even_after_its_objects() {
    let run = validate("among", &[&pizza("  slices: 3"), CRD].join("---\n"), &[]);
    assert_eq!((run.status, run.text()), (Some(1), "2 objects: 1 valid, 1 invalid\n"));
}

#[test]
fn strict_makes_errors_of_warnings() {
    let unknown_field = "apiVersion: v1\nkind: ConfigMap\nmetadata: {name: a}\ndate: {}\n";
    let duplicate = "apiVersion: v1\nkind: ConfigMap\nmetadata: {name: a, name: b}\n";
    for (input, want) in [(&*pizza("  a: 1"), "no schema"), (unknown_field, "unknown field"), (duplicate, "duplicate")]
    {
        let (lenient, strict) =
            (validate("strict", input, &[]), validate("strict", input, &["--strict", "-o", "json"]));
        assert_eq!((lenient.status, strict.status), (Some(0), Some(1)), "{want}");
        assert!(lenient.stderr.starts_with("warning") && lenient.stderr.contains(want), "{lenient:?}");
        assert!(lines(&strict)[0]["details"]["causes"][0]["message"].as_str().unwrap().contains(want), "{strict:?}");
    }
}

#[test]
fn a_built_in_kind_has_all_its_faults_at_once_also_within_a_list() {
    let input = r#"{"apiVersion": "v1", "kind": "List", "items": [
{"apiVersion": "v1", "kind": "Pod",
 "metadata": {"name": "A_"},
 "spec": {"hostPID": "yes", "containers": [
  {"ports": [{"containerPort": 1.5}],
   "resources": {"limits": {"cpu": "lots"}}}]}}]}"#;
    let run = validate("built-in", input, &[]);
    let want = [
        "3:15: items[0]: metadata.name: Invalid value",
        "4:11: items[0]: spec.hostPID: Invalid value: expected a boolean",
        "5:3: items[0]: spec.containers[0].name: Required value",
        "5:15: items[0]: spec.containers[0].ports[0].containerPort: Invalid value",
        "6:29: items[0]: spec.containers[0].resources.limits[cpu]: Invalid value",
    ];
    assert_eq!(headlines(&run).len(), want.len(), "{run:?}");
    headlines(&run).iter().zip(want).for_each(|(line, want)| assert!(line.contains(want), "{line}"));
}

#[test]
fn what_a_server_supplies_or_allows_is_no_fault() {
    for input in [
        "{apiVersion: rbac.authorization.k8s.io/v1, kind: RoleBinding, metadata: {name: 'system:a'}, roleRef: {kind: Role, name: a}}",
        "{apiVersion: v1, kind: ConfigMap, metadata: {generateName: a-, creationTimestamp: null}, data: null}",
        "{apiVersion: authentication.k8s.io/v1, kind: TokenReview, spec: {token: a}}",
        "{apiVersion: v1, kind: Node, metadata: {name: a}, status: {nodeInfo: {}}}",
    ] {
        assert_eq!(validate("supplied", input, &["--strict"]).clean().text(), "1 object: 1 valid, 0 invalid\n");
    }
}

#[test]
fn the_values_of_a_secret_are_not_shown() {
    let run =
        validate("secret", "apiVersion: v1\nkind: Secret\nmetadata: {name: a}\ndata: {a: hunter2!}\n", &["-o", "json"]);
    assert!(run.stderr.contains("data[a]") && !(run.stderr.clone() + run.text()).contains("hunter2"), "{run:?}");
}

#[test]
fn a_broken_crd_fails_itself_and_its_objects() {
    let run = validate("broken", &[CRD.replace("type: integer", "type: int"), pizza("  a: 1")].join("---\n"), &[]);
    assert_eq!(run.text(), "2 objects: 0 valid, 2 invalid\n");
    assert!(headlines(&run)[0].starts_with("error: in.yaml:20:24: spec.versions[0].schema"), "{run:?}");
}

#[test]
fn a_field_that_the_stored_version_lacks_is_a_warning_even_when_strict() {
    let stored = "  - {name: v0, served: false, storage: true, schema: {openAPIV3Schema: {type: object}}}\n";
    let crd = CRD.replace("storage: true", "storage: false") + stored;
    let run = validate("stored", &[pizza("  slices: 2"), crd].join("---\n"), &["--strict", "-o", "json"]);
    assert_eq!(
        headlines(&run),
        ["warning: in.yaml:4:1: spec: lost on the way to v0, the stored version: unknown field"]
    );
    assert_eq!((lines(&run)[0]["kind"].as_str(), &lines(&run)[0]["spec"]), (Some("Pizza"), &Value::Null));
}

#[test]
fn input_without_objects_fails() {
    for input in ["", "---\n# Source: chart/empty.yaml\n", "apiVersion: v1\nkind: List\nitems: []\n"] {
        for run in [validate("nothing", input, &[]), piped(&["validate"], input)] {
            assert!(run.status == Some(1) && run.stderr.contains("there are no objects"), "{run:?}");
        }
    }
    // An empty file among others is no fault, and an empty pipe is.
    validate("nothing", "", &["crds/pizza.yaml"]).clean();
    let run = piped(&["validate", &format!("{}/", crate::support::EXAMPLES), "-"], "");
    assert!(run.status == Some(1) && run.stderr.contains("<stdin>: there are no objects"), "{run:?}");
}

#[test]
fn two_different_crds_for_one_kind_fail_and_are_both_named() {
    let input = [CRD.replace("default: 8", "default: 6"), pizza("  slices: 2")].join("---\n");
    for arguments in [&["crds/pizza.yaml"][..], &["--crd", "crds"]] {
        let run = validate("conflict", &input, arguments);
        let first = headlines(&run)[0];
        assert!(first.contains("in.yaml:1") && first.contains("pizza.yaml:1") && first.contains("differs"), "{run:?}");
        assert!(run.status == Some(1) && run.text().ends_with(" 1 invalid\n"), "{run:?}");
    }
}

#[test]
fn a_crd_may_be_given_twice_also_as_the_server_stored_it() {
    let stored = CRD.replace("plural: pizzas}", "plural: pizzas, singular: pizza, listKind: PizzaList}")
        + "  conversion: {strategy: None}\nstatus: {storedVersions: [v1]}\n";
    validate("twice", &[CRD, &stored, &pizza("  slices: 2")].join("---\n"), &["--crd", "crds"]).clean();
}

#[test]
fn what_a_cluster_drops_from_a_crd_or_fills_in_is_no_difference() {
    let with_webhook = |crd: &str, client: &str| {
        let webhook = format!("{{conversionReviewVersions: [v1], clientConfig: {client}}}");
        format!("{crd}  conversion: {{strategy: Webhook, webhook: {webhook}}}\n")
    };
    let written = CRD
        .replace("plural: pizzas}", "plural: pizzas, shortNames: []}")
        .replace("served: true", "served: true\n    deprecated: false")
        .replace("default: 8", "default: 8, nullable: false, description: ''");
    let written = with_webhook(&written, "{service: {name: a, namespace: b}}");
    let stored = with_webhook(CRD, "{caBundle: YQ==, service: {name: a, namespace: b, port: 443}}");
    let run = piped(&["validate"], [written.clone(), stored.clone(), pizza("  slices: 2")].join("---\n")).clean();
    assert_eq!(run.text(), "3 objects: 3 valid, 0 invalid\n");

    let run = piped(&["validate"], [written.replace("nullable: false", "nullable: true"), stored].join("---\n"));
    assert!(run.status == Some(1) && run.stderr.contains("differs"), "{run:?}");
}

#[test]
fn a_crd_at_the_end_of_a_piped_list_counts() {
    let as_item = |text: &str| format!("- {}\n", text.trim_end().replace('\n', "\n  "));
    let items = as_item(&config_map("a")).repeat(20) + &as_item(&pizza("  slices: 3")) + &as_item(CRD);
    let run =
        piped(&["validate", "--limit=max_document_bytes=900"], format!("apiVersion: v1\nitems:\n{items}kind: List\n"));
    assert_eq!(run.text(), "22 objects: 21 valid, 1 invalid\n");
    assert!(run.stderr.starts_with("error: <stdin>:87:5: items[20]: spec.slices"), "{run:?}");
}

#[test]
fn a_kind_that_no_server_can_have_fails() {
    let object = |api_version, kind| format!("apiVersion: {api_version}\nkind: {kind}\nmetadata: {{name: a}}\n");
    for (api_version, kind, hint) in [
        ("apps/v1", "Deploymnet", "did you mean `Deployment`?"),
        ("v1", "Deployment", "apps/v1"),
        ("apps/v2", "Deployment", "apps/v1"),
        ("app/v1", "Deployment", "apps/v1"),
        ("networking.k8s.io/v1", "Gateway", "check the apiVersion"),
        ("policy/v1beta1", "PodSecurityPolicy", "no kind PodSecurityPolicy"),
    ] {
        let run = piped(&["validate"], object(api_version, kind));
        assert!(
            run.status == Some(1) && run.stderr.starts_with("error: <stdin>:2:1: ") && run.stderr.contains(hint),
            "{run:?}"
        );
    }
    for (api_version, kind) in [
        ("gateway.networking.k8s.io/v1", "Gateway"),
        ("snapshot.storage.k8s.io/v1", "VolumeSnapshot"),
        ("serving.knative.dev/v1", "Service"),
    ] {
        let run = piped(&["validate"], object(api_version, kind));
        assert_eq!((run.status, run.text()), (Some(0), "1 object: 0 valid, 0 invalid, 1 with no schema\n"));
    }
}

#[test]
fn an_item_that_is_no_object_does_not_hide_the_others() {
    let run = piped(&["validate"], "apiVersion: v1\nkind: List\nitems: [7, {apiVersion: v1, kind: Pod}]\n");
    assert_eq!((run.status, run.text()), (Some(1), "2 objects: 0 valid, 2 invalid\n"));
}

fn upstream(folder: &str, arguments: &[&str]) -> Run {
    let root = std::env::var("APIMACHINERY_UPSTREAM").expect("APIMACHINERY_UPSTREAM is set");
    let mut command = Command::new(APIM);
    command.current_dir(format!("{root}/manifests/{folder}")).arg("validate").args(arguments).output().unwrap().into()
}

#[test]
#[ignore = "needs upstream's data"]
fn the_gateway_api_examples_get_the_servers_verdicts() {
    upstream("gateway-api", &["valid", "--crd", "crds", "--strict"]).clean();
    let run = upstream("gateway-api", &["invalid", "--crd", "crds"]);
    let errors = headlines(&run).into_iter().filter_map(|line| line.strip_prefix("error: ")?.split(':').next());
    assert_eq!(std::collections::BTreeSet::from_iter(errors).len(), 32);
}

#[test]
#[ignore = "needs upstream's data"]
fn kube_prometheus_is_valid_against_its_own_crds() {
    assert!(upstream("kube-prometheus", &[".", "--strict"]).clean().text().ends_with(" valid, 0 invalid\n"));
}
