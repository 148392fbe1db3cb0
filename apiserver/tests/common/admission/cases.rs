//! Configurations, each with a write and kube-apiserver's verdict. The live tests confirm the verdicts.

use serde_json::{Value, json};

use super::webhooks::WebhookServer;
use super::{CREATE, DELETE, GROUP, STATUS, UPDATE, Write};

pub struct Case {
    pub parts: Vec<Part>,
    pub write: Write,
    pub expected: String,
}

/// One configuration. Its JSON is merged into a plain one that matches all writes of pizzas in `v1`.
#[derive(Clone, Debug)]
pub enum Part {
    Mutating(&'static str, Value),
    Validating(&'static str, Value),
    /// A ValidatingAdmissionPolicy's spec, and its binding's.
    Policy(Value, Value),
}

use Part::{Mutating, Policy, Validating};

/// The namespace of a case.
pub fn namespace(name: &str) -> Value {
    let labels = json!({"tier": "shop", "kubernetes.io/metadata.name": name});
    json!({"apiVersion": "v1", "kind": "Namespace", "metadata": {"name": name, "labels": labels}})
}

/// The parameters that each case's namespace holds.
pub fn limits(namespace: &str) -> Value {
    let metadata = json!({"name": "limits", "namespace": namespace});
    json!({"apiVersion": "v1", "kind": "ConfigMap", "metadata": metadata, "data": {"slices": "6"}})
}

pub fn rule(changes: Value) -> Value {
    let rule = json!({"apiGroups": [GROUP], "apiVersions": ["v1"], "operations": ["*"], "resources": ["pizzas"]});
    merged(rule, &changes)
}

fn merged(mut base: Value, changes: &Value) -> Value {
    for (key, value) in changes.as_object().unwrap() {
        base[key] =
            if value.is_object() && base[key].is_object() { merged(base[key].take(), value) } else { value.clone() };
    }
    base
}

/// The objects for `parts`, which apply only in `namespace`. Their names sort as the parts do.
pub fn objects(parts: &[Part], namespace: &str, server: &WebhookServer) -> Vec<Value> {
    let here = json!({"matchLabels": {"kubernetes.io/metadata.name": namespace}});
    let mut objects = Vec::new();
    for (index, part) in parts.iter().enumerate() {
        let name = format!("{namespace}-{index}");
        let object = |kind: &str, field: &str, content: Value| json!({"apiVersion": "admissionregistration.k8s.io/v1", "kind": kind, "metadata": {"name": name}, field: content});
        let webhooks = |path: &str, changes: &Value| {
            let webhook = json!({
                "name": "w.example.com",
                "clientConfig": server.client_config(path),
                "rules": [rule(json!({}))],
                "namespaceSelector": here,
                "sideEffects": "None",
                "timeoutSeconds": 30,
                "admissionReviewVersions": ["v1"],
            });
            json!([merged(webhook, changes)])
        };
        match part {
            Mutating(path, changes) => {
                objects.push(object("MutatingWebhookConfiguration", "webhooks", webhooks(path, changes)));
            }
            Validating(path, changes) => {
                objects.push(object("ValidatingWebhookConfiguration", "webhooks", webhooks(path, changes)));
            }
            Policy(policy, binding) => {
                let plain =
                    json!({"matchConstraints": {"resourceRules": [rule(json!({}))], "namespaceSelector": here}});
                objects.push(object("ValidatingAdmissionPolicy", "spec", merged(plain, policy)));
                let plain = json!({"policyName": name, "validationActions": ["Deny"]});
                objects.push(object("ValidatingAdmissionPolicyBinding", "spec", merged(plain, binding)));
            }
        }
    }
    // The order of creation must not matter.
    objects.reverse();
    objects
}

pub fn conditions(expressions: &[&str]) -> Value {
    let condition = |(index, expression)| json!({"name": format!("c{index}"), "expression": expression});
    expressions.iter().enumerate().map(condition).collect()
}

pub const DENIED: &str = r#"403 Forbidden admission webhook "w.example.com" denied the request: no"#;
pub const FAILED: &str = r#"500 InternalError Internal error occurred: failed calling webhook "w.example.com": "#;
pub const FORBIDDEN: &str = r#"pizzas.admitted.example.com "lunch" is forbidden:"#;

/// In a verdict, `NS` stands for the case's namespace.
pub fn all() -> Vec<Case> {
    [matching(), match_conditions(), answers(), mutations(), policies()].into_iter().flatten().collect()
}

fn case(write: Write, parts: impl Into<Vec<Part>>, expected: impl Into<String>) -> Case {
    Case { parts: parts.into(), write, expected: expected.into() }
}

fn matching() -> Vec<Case> {
    let rules = |changes| json!({"rules": [rule(changes)]});
    let heat = |heat| json!({"objectSelector": {"matchLabels": {"heat": heat}}});
    let tier = |tier| json!({"namespaceSelector": {"matchLabels": {"tier": tier}}});
    let table = [
        (CREATE, json!({"rules": []}), false),
        (CREATE, rules(json!({"apiVersions": ["*"], "resources": ["*"]})), true),
        (CREATE, rules(json!({"resources": ["calzones"]})), false),
        (CREATE, rules(json!({"apiGroups": ["other.example.com"]})), false),
        (CREATE, rules(json!({"operations": ["UPDATE"]})), false),
        (DELETE, rules(json!({"operations": ["DELETE"]})), true),
        (CREATE, rules(json!({"scope": "Cluster"})), false),
        (CREATE, rules(json!({"scope": "Namespaced"})), true),
        (STATUS, rules(json!({"resources": ["*"]})), false),
        (STATUS, rules(json!({"resources": ["*/status"]})), true),
        (UPDATE, rules(json!({"resources": ["pizzas/status"]})), false),
        (UPDATE, rules(json!({"resources": ["pizzas/*"]})), true),
        (CREATE, rules(json!({"apiVersions": ["v3"]})), false),
        (CREATE, json!({"rules": [rule(json!({"apiVersions": ["v2"]}))], "matchPolicy": "Exact"}), false),
        (CREATE, heat("cold"), false),
        (UPDATE, heat("cold"), true),
        (UPDATE, heat("hot"), true),
        (DELETE, heat("hot"), false),
        (CREATE, tier("shop"), true),
        (CREATE, tier("mail"), false),
    ];
    let row =
        |(write, changes, matches)| case(write, [Validating("deny", changes)], if matches { DENIED } else { "ok" });
    table.map(row).into()
}

fn match_conditions() -> Vec<Case> {
    let missing = |key: &str| format!("expression 'object.spec.{key} == 1' resulted in error: no such key: {key}");
    let table: Vec<(&[&str], &str, String)> = vec![
        (&["object.spec.slices > 6.5", "oldObject == null", "request.namespace != ''"], "Fail", DENIED.into()),
        (&["request.userInfo.username == 'alice' && request.dryRun && request.name == 'lunch'"], "Fail", DENIED.into()),
        (&["!has(oldObject.spec) && oldObject.?spec.slices.orValue(1) == 1"], "Ignore", DENIED.into()),
        (&["!has(request.subResource)"], "Ignore", DENIED.into()),
        (&["oldObject.spec.slices == 1"], "Fail", format!("403 Forbidden {FORBIDDEN} …no such key: spec")),
        (&["object.spec.a == 1", "false"], "Fail", "ok".into()),
        (&["object.spec.a == 1"], "Ignore", "ok".into()),
        (&["object.spec.a.all(n, n.matches('a') && size(n) > 1) && !object.spec.?b.hasValue()"], "Ignore", "ok".into()),
        (
            &["duration(object.spec.a) > duration('1s') || string(object.spec.b).indexOf('a', 1) > 0"],
            "Ignore",
            "ok".into(),
        ),
        (&["object.metadata.labels['a/b'] == 'c' || oldObject['spec'].slices == 1"], "Ignore", "ok".into()),
        (&["object.spec.a == 1"], "Fail", format!("403 Forbidden {FORBIDDEN} {}", missing("a"))),
        (
            &["object.spec.a == 1", "object.spec.b == 1"],
            "Fail",
            format!("403 Forbidden {FORBIDDEN} [{}, {}]", missing("a"), missing("b")),
        ),
        (&["authorizer.requestResource.check('delete').allowed()"], "Ignore", DENIED.into()),
        (&["!authorizer.group('').resource('pods').name('a').check('breakglass').allowed()"], "Fail", "ok".into()),
        (
            &["authorizer.serviceAccount('shop', 'cook').group('').resource('pods').check('get').allowed()"],
            "Fail",
            "ok".into(),
        ),
        (
            &["!authorizer.serviceAccount('shop', 'cook').path('/oven').check('post').allowed()"],
            "Ignore",
            DENIED.into(),
        ),
    ];
    let row = |(expressions, policy, expected)| {
        let changes = json!({"matchConditions": conditions(expressions), "failurePolicy": policy});
        case(CREATE, [Validating("deny", changes)], expected)
    };
    table.into_iter().map(row).collect()
}

fn answers() -> Vec<Case> {
    let plain = |path| [Validating(path, json!({}))];
    let ignored = |path| [Validating(path, json!({"failurePolicy": "Ignore"}))];
    let denied = r#"400 admission webhook "w.example.com" denied the request"#;
    let invalid = format!("{FAILED}received invalid webhook response:");
    let echo = |text: &str| format!("{denied}: admission.k8s.io/{text} timeout=30s dry=true token=false");
    let old_version = json!({"admissionReviewVersions": ["v7", "v1beta1", "v1"]});
    let v2_status = json!({"rules": [rule(json!({"apiVersions": ["v2"], "resources": ["pizzas/status"]}))]});
    vec![
        case(CREATE, plain("allow"), "ok"),
        case(CREATE, plain("warn"), "ok [it is hot]"),
        case(CREATE, [Mutating("warn", json!({})), Validating("deny", json!({}))], format!("{DENIED} [it is hot]")),
        case(CREATE, ignored("deny"), DENIED),
        case(CREATE, plain("deny-silently"), format!("{denied} without explanation")),
        case(
            CREATE,
            plain("deny-with-200"),
            r#"400 Closed admission webhook "w.example.com" denied the request: Closed"#,
        ),
        case(CREATE, plain("wrong-uid"), format!(r#"{invalid} expected response.uid=…, got "7""#)),
        case(CREATE, [Validating("wrong-uid", old_version.clone())], "ok"),
        case(CREATE, plain("wrong-kind"), format!("{FAILED}…")),
        case(CREATE, plain("a"), format!("{invalid} validating webhook may not return response.patch")),
        case(CREATE, plain("500"), format!("{FAILED}failed to call webhook: …")),
        case(CREATE, ignored("500"), "ok"),
        case(
            CREATE,
            [Validating("hang", json!({"timeoutSeconds": 1}))],
            format!("{FAILED}failed to call webhook: Post …"),
        ),
        case(CREATE, [Validating("meet", json!({})), Validating("meet", json!({}))], "ok"),
        case(
            CREATE,
            plain("echo"),
            echo(&format!("v1 CREATE lunch - v1 v1 v1 v1 {GROUP}/v1 hot - alice meta.k8s.io/v1 CreateOptions")),
        ),
        case(
            STATUS,
            [Mutating("echo", v2_status)],
            echo(&format!("v1 UPDATE lunch status v2 v2 v1 v1 {GROUP}/v2 hot cold alice meta.k8s.io/v1 UpdateOptions")),
        ),
        case(
            DELETE,
            [Validating("echo", old_version)],
            echo("v1beta1 DELETE lunch - v1 v1 v1 v1 - - cold alice meta.k8s.io/v1 DeleteOptions"),
        ),
    ]
}

fn mutations() -> Vec<Case> {
    let once = |path| Mutating(path, json!({}));
    let again = |path| Mutating(path, json!({"reinvocationPolicy": "IfNeeded"}));
    let ignored = |path| Mutating(path, json!({"failurePolicy": "Ignore"}));
    let internal = "500 InternalError Internal error occurred:";
    let burnt = json!({"objectSelector": {"matchLabels": {"heat": "burnt"}}});
    vec![
        case(CREATE, [once("a"), once("b"), once("c")], "ok abc"),
        case(UPDATE, [once("a"), Mutating("b", json!({"rules": [rule(json!({"apiVersions": ["v2"]}))]}))], "ok ab"),
        case(CREATE, [again("a"), once("b")], "ok aba"),
        case(CREATE, [once("a"), again("b")], "ok ab"),
        case(CREATE, [again("a"), again("b")], "ok abab"),
        case(CREATE, [again("a"), once("idle-patch")], "ok a"),
        case(CREATE, [again("warn"), once("a")], "ok a [it is hot]"),
        case(CREATE, [Mutating("a", burnt.clone()), once("relabel"), Mutating("b", burnt.clone())], "ok b"),
        case(CREATE, [Validating("deny", burnt), once("relabel")], DENIED),
        case(CREATE, [once("no-patch")], format!("{FAILED}received undecodable patch in webhook response: …")),
        case(CREATE, [ignored("no-patch"), once("a")], "ok a"),
        case(CREATE, [ignored("unfit-patch")], format!("{internal} …")),
        case(
            CREATE,
            [once("patch-without-type")],
            format!("{FAILED}…returned response.patch but not response.patchType"),
        ),
        case(
            DELETE,
            [ignored("a")],
            format!(
                "{internal} admission webhook \"w.example.com\" attempted to modify the object, which is not supported \
                 for this operation"
            ),
        ),
    ]
}

fn policies() -> Vec<Case> {
    let who = "ValidatingAdmissionPolicy 'NS-0' with binding 'NS-0'";
    let denied = |why: &str| format!("422 Invalid {FORBIDDEN} {who} denied request: {why}");
    let policy =
        |validation: Value, more: Value| Policy(merged(json!({"validations": [validation]}), &more), json!({}));
    let only = |validation| [policy(validation, json!({}))];
    let never = || json!({"expression": "false", "message": "never"});
    let bound = |binding| [Policy(json!({"validations": [never()]}), binding)];
    let broken = || json!({"expression": "object.spec.a == 1"});
    let variables = json!({"variables": [
        {"name": "broken", "expression": "object.spec.a"},
        {"name": "spec", "expression": "object.spec"},
        {"name": "half", "expression": "variables.spec.slices / 2"},
    ]});
    let with_params = |reference: Value| {
        let validation = json!({"expression": "object.spec.slices <= int(params.data.slices)", "message": "too many"});
        let spec = json!({"paramKind": {"apiVersion": "v1", "kind": "ConfigMap"}, "validations": [validation]});
        [Policy(spec, json!({"paramRef": reference}))]
    };
    let lunch = json!([rule(json!({"resourceNames": ["lunch"]}))]);
    let dinner = json!([rule(json!({"resourceNames": ["dinner"]}))]);
    vec![
        case(CREATE, only(json!({"expression": "namespaceObject.metadata.labels.tier == 'shop'"})), "ok"),
        case(
            CREATE,
            only(json!({"expression": " object.spec.slices < 8 "})),
            denied("failed expression: object.spec.slices < 8"),
        ),
        case(
            CREATE,
            only(
                json!({"expression": "false", "reason": "Forbidden", "messageExpression": "'not ' + string(request.name)"}),
            ),
            format!("403 Forbidden {FORBIDDEN} {who} denied request: not lunch"),
        ),
        case(CREATE, only(merged(never(), &json!({"messageExpression": "string(object.spec.a)"}))), denied("never")),
        case(CREATE, only(broken()), denied("expression 'object.spec.a == 1' resulted in error: no such key: a")),
        case(CREATE, [policy(broken(), json!({"failurePolicy": "Ignore"}))], "ok"),
        case(
            CREATE,
            [policy(json!({"expression": "variables.half == 4 || variables.broken == 1"}), variables.clone())],
            "ok",
        ),
        case(
            CREATE,
            [policy(json!({"expression": "variables.broken == 1"}), variables)],
            denied(
                "expression 'variables.broken == 1' resulted in error: composited variable \"broken\" fails to \
                 evaluate: no such key: a",
            ),
        ),
        case(CREATE, [policy(never(), json!({"matchConditions": conditions(&["oldObject != null"])}))], "ok"),
        case(
            UPDATE,
            [policy(never(), json!({"matchConditions": conditions(&["oldObject != null"])}))],
            denied("never"),
        ),
        case(CREATE, [policy(never(), json!({"matchConstraints": {"excludeResourceRules": lunch}}))], "ok"),
        case(CREATE, bound(json!({"matchResources": {"resourceRules": dinner}})), "ok"),
        case(CREATE, bound(json!({"policyName": "another"})), "ok"),
        case(CREATE, bound(json!({"validationActions": ["Audit"]})), "ok"),
        case(
            CREATE,
            bound(json!({"validationActions": ["Warn", "Audit"]})),
            format!("ok [Validation failed for {who}: never]"),
        ),
        case(CREATE, [policy(never(), json!({})), Validating("deny", json!({}))], denied("never")),
        case(
            CREATE,
            [policy(json!({"expression": "object.spec.trail == 'a'"}), json!({})), Mutating("a", json!({}))],
            "ok a",
        ),
        case(CREATE, with_params(json!({"name": "limits", "parameterNotFoundAction": "Deny"})), denied("too many")),
        case(CREATE, with_params(json!({"name": "absent", "parameterNotFoundAction": "Allow"})), "ok"),
        case(
            CREATE,
            with_params(json!({"name": "absent", "parameterNotFoundAction": "Deny"})),
            denied(
                "failed to configure binding: no params found for policy binding with `Deny` parameterNotFoundAction",
            ),
        ),
    ]
}

/// Writes in a namespace `NS` that is being deleted, and a create in `NS-absent`.
pub fn lifecycle() -> [(&'static str, Write, String); 4] {
    let terminating = format!(
        "403 Forbidden {FORBIDDEN} unable to create new content in namespace NS because it is being terminated \
         (NamespaceTerminating metadata.namespace: namespace NS is being terminated)"
    );
    [
        ("", CREATE, terminating),
        ("", UPDATE, "ok".into()),
        ("", DELETE, "ok".into()),
        ("-absent", CREATE, r#"404 NotFound namespaces "NS-absent" not found"#.into()),
    ]
}
