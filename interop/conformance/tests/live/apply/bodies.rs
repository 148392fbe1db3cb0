//! Random objects, drawn from so few values that managers often meet.

use apimachinery_conformance::Random;
use serde_json::{Map, Value, json};

/// A value that `schema` allows, but for some nulls and, if it `may_repeat`, duplicates.
pub fn of_schema(random: &mut Random, schema: &Value, depth: usize, may_repeat: bool) -> Value {
    match schema["type"].as_str() {
        Some("string") => json!(random.pick(&["a", "b", "c", "<é\"d>"])),
        Some("integer") => json!(random.pick(&[0, 1, 2, 2_000_000])),
        Some("number") => random.pick(&[json!(1), json!(1.5), json!(1e30)]).clone(),
        Some("boolean") => json!(random.below(2) == 0),
        Some("array") => {
            let mut items: Vec<_> =
                (0..random.below(5)).map(|_| of_schema(random, &schema["items"], depth, may_repeat)).collect();
            let keys = schema["x-kubernetes-list-map-keys"].as_array();
            let identity = |item: &Value| keys.map_or(item, |keys| &item[keys[0].as_str().unwrap()]).clone();
            if random.below(30) > 0 || !may_repeat {
                let mut seen = std::collections::HashSet::new();
                items.retain(|item| seen.insert(identity(item).to_string()));
            }
            items.into()
        }
        Some("object") => {
            let mut members = Map::new();
            let properties = schema["properties"].as_object().cloned().unwrap_or_default();
            for (name, property) in &properties {
                let is_required = schema["required"].as_array().is_some_and(|names| names.contains(&json!(name)));
                if is_required || random.below(properties.len().max(4)) < 2 {
                    let is_null = !is_required && random.below(if property["nullable"] == true { 3 } else { 40 }) == 0;
                    members.insert(
                        name.clone(),
                        if is_null { Value::Null } else { of_schema(random, property, depth, may_repeat) },
                    );
                }
            }
            if schema["additionalProperties"].is_object() || schema["x-kubernetes-preserve-unknown-fields"] == true {
                for _ in 0..random.below(3) {
                    let value = of_schema(random, &schema["additionalProperties"], depth + 1, may_repeat);
                    members.insert((*random.pick(&["k", "l", "a.b/c"])).into(), value);
                }
            }
            members.into()
        }
        _ if schema["x-kubernetes-int-or-string"] == true => random.pick(&[json!(1), json!("1%")]).clone(),
        _ if depth < 3 && random.below(2) == 0 => of_schema(
            random,
            &json!({"type": "object", "x-kubernetes-preserve-unknown-fields": true}),
            depth,
            may_repeat,
        ),
        _ => random.pick(&[json!(1), json!("a"), json!(null), json!([]), json!([1, {"a": 2}])]).clone(),
    }
}

/// Labels and owners.
pub fn metadata(random: &mut Random) -> Value {
    let mut metadata = json!({});
    if random.below(3) == 0 {
        metadata["labels"] = some(random, &["tier", "zone"], |random, name| json!([name, random.pick(&["a", "b"])]))
            .iter()
            .map(|pair| (pair[0].as_str().unwrap(), pair[1].clone()))
            .collect();
    }
    if random.below(6) == 0 {
        // The garbage collector deletes an object whose owners are missing, unless it cannot look their kind up.
        let owners = some(
            random,
            &["u1", "u2"],
            |random, uid| json!({"apiVersion": "v1", "kind": "Unserved", "name": random.pick(&["a", "b"]), "uid": uid}),
        );
        metadata["ownerReferences"] = owners.into();
    }
    metadata
}

/// A Deployment; unless it `is_whole`, perhaps too little of one to stand alone.
pub fn deployment(random: &mut Random, is_whole: bool) -> Value {
    let mut containers = some(random, &["app", "proxy", "logs"], |random, name| container(random, name, is_whole));
    if is_whole && containers.is_empty() {
        containers.push(container(random, "app", true));
    }
    let mut spec = json!({"template": {"spec": {"containers": containers}}});
    if is_whole || random.below(8) > 0 {
        spec["selector"] = json!({"matchLabels": {"app": "web"}});
        spec["template"]["metadata"] = json!({"labels": {"app": "web"}});
    }
    maybe(random, &mut spec, "replicas", &[json!(0), json!(2), json!(null)]);
    maybe(random, &mut spec, "paused", &[json!(true), json!(false)]);
    maybe(random, &mut spec["template"]["spec"], "nodeSelector", &[json!({"a": "1"}), json!({"b": "1"}), json!({})]);
    let mut object = json!({"apiVersion": "apps/v1", "kind": "Deployment", "metadata": metadata(random), "spec": spec});
    let condition = |name, status| json!({"conditions": [{"type": name, "status": status}]});
    maybe(random, &mut object, "status", &[json!({"replicas": 3}), condition("A", "True"), condition("A", "False")]);
    object
}

fn container(random: &mut Random, name: &str, is_whole: bool) -> Value {
    let mut container = json!({"name": name});
    if is_whole || random.below(8) > 0 {
        container["image"] = json!(random.pick(&["web:1", "web:1", "web:1", "web:2"]));
    }
    maybe(random, &mut container, "args", &[json!(["a"]), json!(["a", "b"]), json!([])]);
    let limits = |cpu: Value| json!({"limits": {"cpu": cpu}});
    maybe(random, &mut container, "resources", &[json!({}), limits(json!("500m")), limits(json!(0.5))]);
    let ports = some(random, &[53, 80, 443], |random, number| {
        let mut port = json!({"containerPort": number});
        maybe(random, &mut port, "protocol", &[json!("TCP"), json!("UDP")]);
        maybe(random, &mut port, "name", &[json!(format!("a{number}")), json!(format!("b{number}"))]);
        port
    });
    let variable = |random: &mut Random, name| json!({"name": name, "value": random.pick(&["1", "1", "1", "2", ""])});
    let mut env = some(random, &["A", "B", "C", "D", "E"], variable);
    // An update may store duplicates, and an apply must then cope with them.
    if random.below(if is_whole { 3 } else { 60 }) == 0 {
        env.extend(some(random, &["A", "B"], variable));
    }
    for (name, items) in [("ports", ports), ("env", env)] {
        if random.below(4) > 0 {
            container[name] = items.into();
        }
    }
    container
}

/// An item for some of `keys`, in any order.
fn some<K: Copy>(random: &mut Random, keys: &[K], item: impl Fn(&mut Random, K) -> Value) -> Vec<Value> {
    let (mut keys, count) = (keys.to_vec(), random.below(keys.len() + 1));
    let draw = |_| {
        let key = keys.swap_remove(random.below(keys.len()));
        item(random, key)
    };
    (0..count).map(draw).collect()
}

fn maybe(random: &mut Random, object: &mut Value, name: &str, choices: &[Value]) {
    if random.below(4) == 0 {
        object[name] = random.pick(choices).clone();
    }
}
