//! Random structural schemas, and values that mostly fit them.

use apimachinery_conformance::Random;
use serde_json::{Value, json};

const NAMES: [&str; 5] = ["a", "b", "c", "d.e", "name"];

fn one_of(random: &mut Random, choices: Value) -> Value {
    random.pick(choices.as_array().unwrap()).clone()
}

fn joined(mut left: Value, right: Value) -> Value {
    left.as_object_mut().unwrap().extend(right.as_object().unwrap().clone());
    left
}

fn rule(text: &str) -> Value {
    json!({"x-kubernetes-validations": [{"rule": text}]})
}

pub fn object_schema(random: &mut Random, depth: usize) -> Value {
    object_within(random, depth, true)
}

/// `has_old` says whether a value here has a counterpart on update, as transition rules need.
fn object_within(random: &mut Random, depth: usize, has_old: bool) -> Value {
    let properties = Value::from_iter(NAMES[..4].iter().map(|name| (*name, schema(random, depth - 1, has_old))));
    let extras = json!([
        {}, {}, {"required": ["a"]}, {"minProperties": 2}, {"maxProperties": 3},
        {"x-kubernetes-preserve-unknown-fields": true},
        {"oneOf": [{"required": ["a"]}, {"required": ["b"], "properties": {"c": {"minLength": 1, "maximum": 3}}}]},
        {"anyOf": [{"required": ["a", "b"]}, {"required": ["c"], "properties": {"c": {"enum": [1, "a"]}}}]},
        {"not": {"required": ["a", "b", "c"]}},
    ]);
    joined(json!({"type": "object", "properties": properties}), one_of(random, extras))
}

fn schema(random: &mut Random, depth: usize, has_old: bool) -> Value {
    let frozen = if has_old { rule("self == oldSelf") } else { json!({}) };
    let schema = match random.below(if depth == 0 { 4 } else { 9 }) {
        0 => {
            let extras = json!([
                {}, {"default": "a"}, {"minLength": 2}, {"pattern": "^[a-c]+$"}, {"enum": ["a", "bb"]},
                {"format": "ipv4"}, {"allOf": [{"minLength": 1}, {"pattern": "b"}]}, rule("self != 'a'"), frozen,
            ]);
            joined(json!({"type": "string", "maxLength": 7}), one_of(random, extras))
        }
        1 => {
            let extras = json!([
                {}, {"default": 1}, {"minimum": 1, "exclusiveMinimum": true}, {"maximum": 2.5}, {"multipleOf": 2},
                {"enum": [1, 2]}, {"anyOf": [{"maximum": 0}, {"minimum": 3}]}, rule("self < 3"), frozen,
            ]);
            joined(json!({"type": one_of(random, json!(["integer", "number"]))}), one_of(random, extras))
        }
        2 => one_of(random, json!([{"type": "boolean", "default": true}, {"x-kubernetes-int-or-string": true}])),
        3 => {
            let open = json!([{}, {"type": "object"}, {"type": "object", "x-kubernetes-embedded-resource": true}]);
            joined(json!({"x-kubernetes-preserve-unknown-fields": true}), one_of(random, open))
        }
        4 => object_within(random, depth, has_old),
        5 => json!({"type": "object", "maxProperties": 3, "additionalProperties": schema(random, depth - 1, has_old)}),
        6 => {
            json!({"type": "array", "minItems": random.below(2), "maxItems": 3, "items": schema(random, depth - 1, false)})
        }
        7 => {
            let set =
                json!({"type": "array", "maxItems": 3, "x-kubernetes-list-type": "set", "items": {"type": "integer"}});
            joined(set, one_of(random, json!([{}, frozen])))
        }
        _ => {
            let mut items = object_within(random, depth, has_old);
            items["properties"]["name"] = json!({"type": "string", "default": "a"});
            json!({
                "type": "array", "maxItems": 3, "items": items,
                "x-kubernetes-list-type": "map", "x-kubernetes-list-map-keys": ["name"],
            })
        }
    };
    joined(schema, json!({"nullable": random.below(5) == 0}))
}

pub fn value(random: &mut Random, schema: &Value) -> Value {
    // What a rule makes of a stored value of the wrong type is a listed difference.
    let has_rules = schema.get("x-kubernetes-validations").is_some();
    if !has_rules && random.below(16) == 0 {
        return one_of(random, json!([null, null, null, "a", 1, 1.5, true, [], {}, [{"x": null}], {"x": {"y": 1}}]));
    }
    if schema["x-kubernetes-embedded-resource"] == true {
        let metadata = one_of(random, json!([{}, {"name": "a", "extra": 1}, {"name": "a/b"}, {"labels": {}}]));
        return json!({"apiVersion": "v1", "kind": one_of(random, json!(["A", "A", ""])), "metadata": metadata});
    }
    match schema["type"].as_str() {
        Some("object") => {
            let names: Vec<_> = NAMES.into_iter().filter(|_| random.below(2) == 0).collect();
            Value::from_iter(names.into_iter().map(|name| (name, value(random, member(schema, name)))))
        }
        Some("array") if has_rules => Value::from_iter((0..random.below(4)).map(|_| random.below(4))),
        Some("array") => Value::from_iter((0..random.below(9) / 2).map(|_| value(random, &schema["items"]))),
        Some("string") => one_of(random, json!(["a", "bb", "bb", "abc", "", "1.2.3.4", "éééééééé"])),
        Some("integer") => one_of(random, json!([0, 1, 2, 2, 3])),
        Some("number") => one_of(random, json!([0, 1, 2, 2.25, 3.5])),
        Some("boolean") => (random.below(2) == 0).into(),
        _ => one_of(random, json!([1, "a"])),
    }
}

fn member<'a>(schema: &'a Value, name: &str) -> &'a Value {
    schema["properties"].get(name).unwrap_or(&schema["additionalProperties"])
}

/// Changes one part, so that the rest can ratchet.
pub fn mutate(random: &mut Random, schema: &Value, target: &mut Value) {
    match (target, random.below(8)) {
        (Value::Object(members), 0) => drop(members.remove(*random.pick(&NAMES))),
        (Value::Object(members), 2..) => {
            let name = *random.pick(&NAMES);
            mutate(random, member(schema, name), members.entry(name).or_insert(Value::Null));
        }
        (Value::Array(items), 0 | 1) => items.reverse(),
        (Value::Array(items), 2) => items.push(value(random, &schema["items"])),
        (Value::Array(items), 4..) if !items.is_empty() => {
            let index = random.below(items.len());
            mutate(random, &schema["items"], &mut items[index]);
        }
        (target, _) => *target = value(random, schema),
    }
}
