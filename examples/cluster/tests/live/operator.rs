use crate::support::{Kubectl, Running, own_the_pizzas, pizza, pod, program};

#[test]
fn webhooks_and_a_controller_work_in_one_program() {
    let _turn = own_the_pizzas();
    let kubectl = Kubectl::in_namespace("operating");
    let operator = Running::start(&mut program(env!("CARGO_BIN_EXE_operator"), ""));
    operator.until("installed");
    admission_denies_and_mutates(&kubectl);
    versions_convert(&kubectl);
    the_controller_lists_pods(&kubectl, &operator);

    kubectl.run("delete validatingwebhookconfiguration,mutatingwebhookconfiguration restaurant.example.com");
    kubectl.run("delete crd pizzas.restaurant.example.com ovens.kitchen.example.com");
}

fn admission_denies_and_mutates(kubectl: &Kubectl) {
    let hawaii = pizza("v1alpha1", "hawaii", "[ham, pineapple]");
    kubectl.eventually(
        "create --dry-run=server -f -",
        &hawaii,
        "spec.toppings[1].name: Forbidden: not in this restaurant",
    );
    let toppings = "create --dry-run=server -f - -o jsonpath={.spec.toppings}";
    kubectl.eventually(toppings, &pizza("v1alpha1", "plain", "[]"), r#"["mozzarella"]"#);
    assert_eq!(kubectl.feed(toppings, &pizza("v1beta1", "plain", "[]")), r#"[{"name":"mozzarella","quantity":1}]"#);
}

fn versions_convert(kubectl: &Kubectl) {
    kubectl.feed("create -f -", &pizza("v1alpha1", "old", "[basil, olive, basil]"));
    kubectl.feed("create -f -", &pizza("v1beta1", "new", "[{name: ham, quantity: 2}, {name: egg}]"));
    let toppings = |version: &str, name: &str| {
        kubectl.run(&format!("get pizzas.{version}.restaurant.example.com {name} -o jsonpath={{.spec.toppings}}"))
    };
    assert_eq!(toppings("v1beta1", "old"), r#"[{"name":"basil","quantity":2},{"name":"olive","quantity":1}]"#);
    assert_eq!(toppings("v1alpha1", "new"), r#"["ham","ham","egg"]"#);
}

fn the_controller_lists_pods(kubectl: &Kubectl, operator: &Running) {
    let oven = |celsius: i32| {
        format!(
            "{{apiVersion: kitchen.example.com/v1, kind: Oven, metadata: {{name: left}}, spec: {{celsius: {celsius}}}}}"
        )
    };
    let refusal = r#"The Oven "left" is invalid: spec.celsius: Invalid value: 900: must be at most 500"#;
    kubectl.eventually("create -f -", &oven(900), refusal);
    kubectl.feed("create -f -", &[oven(400), "\n".into(), pod("in", "oven: left"), pod("out", "")].concat());
    operator.until("oven left: 1 pods");
    kubectl.eventually("get oven left -o jsonpath={.status.baking}", "", r#"["bakery"]"#);
}
