//! kubectl's verbs, which must work alike with and without a cluster in front.

use crate::pizza;
use crate::support::{Kubectl, Running};

pub fn exercise(kubectl: &Kubectl) {
    let resources = words(&kubectl.run("api-resources --api-group restaurant.example.com --no-headers"));
    assert_eq!(resources, "pizzas pz restaurant.example.com/v1beta1 true Pizza");
    assert!(words(&kubectl.run("explain pz.spec.toppings")).contains("quantity <integer> How many portions."));
    create_and_get(kubectl);

    let watch = Running::start(&mut kubectl.command("get pz -w --output-watch-events --no-headers -l menu=dinner"));
    watch.until("ADDED");
    let next = |event: &str| words(watch.until(event).last().unwrap());
    kubectl.run("label pz lunch menu=dinner --overwrite");
    assert!(next("ADDED").starts_with("ADDED lunch "));
    patch(kubectl);
    assert!(next("MODIFIED").starts_with("MODIFIED lunch ham,olive false "));
    apply(kubectl);
    replace(kubectl);

    kubectl.run("delete pz lunch");
    assert!(next("DELETED").starts_with("DELETED lunch "));
    kubectl.refuses("get pz lunch", "", r#"pizzas.restaurant.example.com "lunch" not found"#);
}

fn create_and_get(kubectl: &Kubectl) {
    kubectl.feed("create -f -", &pizza("v1alpha1", "lunch", "[basil, olive, basil]"));
    kubectl.feed("create -f -", &pizza("v1beta1", "supper", "[{name: egg}]"));
    kubectl.refuses("create -f -", &pizza("v1beta1", "lunch", "[]"), "already exists");
    kubectl.refuses("create -f -", &pizza("v1alpha1", "hawaii", "[pineapple]"), "spec.toppings[0].name: Forbidden");
    kubectl.refuses(
        "create -f -",
        &pizza("v1beta1", "heap", "[{name: egg, quantity: 200000}]"),
        "at most 100 portions",
    );
    let misspelt = pizza("v1beta1", "odd", "[{name: egg, quantty: 2}]");
    kubectl.refuses("create -f -", &misspelt, r#"unknown field "spec.toppings[0].quantty""#);
    let warned = kubectl.attempt("create --validate=warn --dry-run=server -f -", &misspelt);
    assert_eq!(String::from_utf8(warned.stderr).unwrap(), "Warning: unknown field \"spec.toppings[0].quantty\"\n");

    kubectl.run("label pz supper menu=dinner");
    for version in ["v1alpha1", "v1beta1"] {
        let table = words(&kubectl.run(&format!("get pizzas.{version}.restaurant.example.com --chunk-size 1")));
        assert!(table.starts_with("NAME TOPPINGS BAKED AGE lunch basil,olive false "), "{table}");
        assert!(table.contains(" supper egg false "), "{table}");
    }
    assert_eq!(kubectl.run("get pz -l menu=dinner -o name"), "pizza.restaurant.example.com/supper\n");
    assert!(kubectl.run("get pz lunch -o yaml").contains("  toppings:\n  - name: basil\n    quantity: 2\n"));
    assert!(kubectl.run("get pizzas.v1alpha1.restaurant.example.com supper -o yaml").contains("toppings:\n  - egg\n"));
}

fn patch(kubectl: &Kubectl) {
    for (options, patch, want) in [
        ("--type json", r#"[{"op":"replace","path":"/spec/toppings/0/name","value":"ham"}]"#, "2 ham olive/2 1/"),
        ("--type strategic", r#"{"spec":{"toppings":[{"name":"olive","quantity":3}]}}"#, "3 ham olive/2 3/"),
        ("--type merge", r#"{"spec":{"toppings":[{"name":"egg"}]},"status":{"baked":true}}"#, "4 egg/1/"),
        ("--type merge --subresource status", r#"{"spec":{"toppings":[]},"status":{"baked":true}}"#, "4 egg/1/true"),
    ] {
        kubectl.run(&format!("patch pz lunch {options} -p {patch}"));
        let generation = kubectl.run("get pz lunch -o jsonpath={.metadata.generation}");
        assert_eq!(format!("{generation} {}", summary(kubectl, "lunch")), want, "{options}");
    }
}

fn apply(kubectl: &Kubectl) {
    kubectl.feed("apply -f -", &pizza("v1beta1", "client", "[{name: ham}, {name: egg}]"));
    kubectl.run(r#"patch pz client -p {"spec":{"toppings":[{"name":"salt"}]}}"#);
    let second = pizza("v1beta1", "client", "[{name: ham, quantity: 2}]");
    let version = || kubectl.feed("apply -f - -o jsonpath={.metadata.resourceVersion}", &second);
    assert_eq!(version(), version(), "a write that changes nothing is not stored");
    assert_eq!(summary(kubectl, "client"), "salt ham/1 2/");

    let by = |manager: &str| format!("apply --server-side --field-manager {manager} -f -");
    kubectl.feed(&by("chef"), &pizza("v1beta1", "shared", "[{name: ham, quantity: 2}, {name: egg}]"));
    kubectl.feed(&by("guest"), &pizza("v1beta1", "shared", "[{name: olive}]"));
    let more_ham = pizza("v1beta1", "shared", "[{name: olive}, {name: ham, quantity: 5}]");
    kubectl.refuses(&by("guest"), &more_ham, r#"conflict with "chef": .spec.toppings[name="ham"].quantity"#);
    kubectl.feed(&by("guest --force-conflicts"), &more_ham);
    kubectl.feed(&by("chef"), &pizza("v1beta1", "shared", "[]"));
    assert_eq!(summary(kubectl, "shared"), "olive ham/1 5/");
}

fn replace(kubectl: &Kubectl) {
    let read = kubectl.run("get pz supper -o yaml");
    kubectl.feed("replace -f -", &read.replace("egg", "ham"));
    kubectl.refuses("replace -f -", &read.replace("egg", "salt"), "the object has been modified");
    assert_eq!(summary(kubectl, "supper"), "ham/1/");
}

fn summary(kubectl: &Kubectl, name: &str) -> String {
    let fields = "{.spec.toppings[*].name}/{.spec.toppings[*].quantity}/{.status.baked}";
    kubectl.run(&format!("get pz {name} -o jsonpath={fields}"))
}

fn words(text: &str) -> String {
    text.split_whitespace().collect::<Vec<_>>().join(" ")
}
