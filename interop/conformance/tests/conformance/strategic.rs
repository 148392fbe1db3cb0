//! Seeded random strategic merge patches, applied and computed here and by Go.

use apimachinery::patch::{Patch, PatchType, Patcher};
use apimachinery::scheme::Scheme;
use apimachinery::{GroupVersionKind, Value as Document};
use apimachinery_conformance::{Random, Reference, Tally, number_from};
use serde_json::{Map, Value, json};

use self::Form::{Atomic, Keyed, Number, Object, Set, Text};

/// The parts of a kind that are drawn.
enum Form {
    Text,
    Number,
    Object(&'static [(&'static str, Form)]),
    /// A list that merges by the first field of its items.
    Keyed(&'static [(&'static str, Form)]),
    Set,
    Atomic(&'static Form),
}

const LABELS: Form = Object(&[("a", Text), ("b", Text)]);
const METADATA: Form = Object(&[("labels", LABELS), ("finalizers", Set)]);
const CONTAINER: &[(&str, Form)] = &[
    ("name", Text),
    ("image", Text),
    ("args", Atomic(&Text)),
    ("env", Keyed(&[("name", Text), ("value", Text)])),
    ("ports", Keyed(&[("containerPort", Number), ("name", Text)])),
];
const VOLUME: &[(&str, Form)] =
    &[("name", Text), ("emptyDir", Object(&[("medium", Text)])), ("secret", Object(&[("secretName", Text)]))];
const STRATEGY: Form = Object(&[("type", Text), ("rollingUpdate", Object(&[("maxSurge", Number)]))]);

const KINDS: &[(&str, &str, Form)] = &[
    ("v1", "Pod", Object(&[("spec", Object(&[("containers", Keyed(CONTAINER))]))])),
    ("v1", "Pod", Object(&[("spec", Object(&[("volumes", Keyed(VOLUME)), ("tolerations", Atomic(&LABELS))]))])),
    ("v1", "Service", Object(&[("spec", Object(&[("ports", Keyed(&[("port", Number), ("name", Text)]))]))])),
    ("v1", "ConfigMap", Object(&[("metadata", METADATA), ("unknown", LABELS)])),
    ("apps/v1", "Deployment", Object(&[("metadata", METADATA), ("spec", Object(&[("strategy", STRATEGY)]))])),
    (
        "policy/v1",
        "PodDisruptionBudget",
        Object(&[("spec", Object(&[("selector", Object(&[("matchLabels", LABELS)]))]))]),
    ),
];

struct Draw(Random);

impl Draw {
    fn one_in(&mut self, count: usize) -> bool {
        self.0.below(count) == 0
    }

    /// Some different scalars, in any order.
    fn distinct(&mut self, form: &Form) -> Vec<Value> {
        let mut all: Vec<Value> = match form {
            Number => [9, 53, 80, 443, 1000, 8080].map(Value::from).into(),
            _ => ["a", "b", "c", "d", "e", "f"].map(Value::from).into(),
        };
        (0..self.0.below(6)).map(|_| all.swap_remove(self.0.below(all.len()))).collect()
    }

    fn value(&mut self, form: &Form, is_patch: bool) -> Value {
        match form {
            Text => json!(self.0.pick(&["a", "b", "c"])),
            Number => json!(self.0.pick(&[9, 53, 80])),
            Object(fields) => self.object(fields, is_patch).into(),
            Set => self.distinct(&Text).into(),
            // Go may sort a list that it checks for conflicts, and then send it so.
            Atomic(Text) => json!(["a", "b", "c"][self.0.below(2)..2 + self.0.below(2)]),
            Atomic(item) => (0..self.0.below(3)).map(|_| self.value(item, is_patch)).collect(),
            Keyed(fields) => {
                let mut keys = self.distinct(&fields[0].1);
                if self.one_in(6) {
                    keys.insert(self.0.below(keys.len() + 1), self.value(&fields[0].1, false));
                }
                keys.into_iter().map(|key| self.item(fields, key, is_patch)).collect()
            }
        }
    }

    fn item(&mut self, fields: &[(&str, Form)], key: Value, is_patch: bool) -> Value {
        let mut item = self.object(&fields[1..], is_patch);
        if let Some(Value::Array(names)) = item.get_mut("$retainKeys") {
            names.push(fields[0].0.into());
        }
        if is_patch && self.one_in(4) {
            item = Map::from_iter([("$patch".into(), "delete".into())]);
        }
        if !self.one_in(200) {
            item.insert(fields[0].0.into(), key);
        }
        item.into()
    }

    fn object(&mut self, fields: &[(&str, Form)], is_patch: bool) -> Map<String, Value> {
        let mut object = Map::new();
        for (name, form) in fields {
            match self.0.below(if matches!(form, Object(_) | Keyed(_) | Set) { 40 } else { 10 }) {
                0..3 => {}
                3 => _ = object.insert(name.to_string(), Value::Null),
                _ => _ = object.insert(name.to_string(), self.value(form, is_patch)),
            }
            if is_patch {
                self.list_directives(&mut object, name, form);
            }
        }
        if is_patch && self.one_in(12) {
            let names =
                fields.iter().map(|(name, _)| *name).filter(|name| object.contains_key(*name) != self.one_in(10));
            object.insert("$retainKeys".into(), names.collect::<Vec<_>>().into());
        }
        if is_patch && self.one_in(25) {
            object.insert("$patch".into(), json!(self.0.pick(&["replace", "replace", "delete", "merge"])));
        }
        object
    }

    fn list_directives(&mut self, object: &mut Map<String, Value>, name: &str, form: &Form) {
        let (key, key_form) = match form {
            Keyed(fields) => (Some(fields[0].0), &fields[0].1),
            Set | Atomic(Text) => (None, &Text),
            _ => return,
        };
        let items = object.get(name).and_then(Value::as_array).into_iter().flatten();
        let kept = items.filter(|item| item.get("$patch").is_none());
        let mut order: Vec<Value> = kept.map(|item| key.map_or(item, |key| &item[key]).clone()).collect();
        let mut others = self.distinct(key_form);
        others.retain(|other| !order.contains(other));
        // Go's result is left to chance where a patch adds and removes one scalar, or also replaces its list.
        if key.is_none() && (matches!(form, Set) || !object.contains_key(name)) && self.one_in(2) {
            object.insert(format!("$deleteFromPrimitiveList/{name}"), others.clone().into());
        }
        others.into_iter().for_each(|other| order.insert(self.0.below(order.len() + 1), other));
        if self.one_in(20) {
            order.reverse();
        }
        if !order.is_empty() && self.one_in(2) {
            let entries = order.into_iter().map(|entry| key.map_or(entry.clone(), |key| json!({key: entry})));
            object.insert(format!("$setElementOrder/{name}"), entries.collect());
        }
    }

    /// `value` with some of its parts drawn anew.
    fn edited(&mut self, value: &Value, form: &Form) -> Value {
        match (value, form) {
            _ if self.one_in(6) => self.value(form, false),
            (Value::Object(_), Object(fields)) => self.edited_members(value, fields),
            (Value::Array(items), Keyed(fields)) => {
                let mut items: Vec<_> = items.iter().map(|item| self.edited_members(item, &fields[1..])).collect();
                items.retain(|_| !self.one_in(8));
                items.into()
            }
            (_, Set) if self.one_in(2) => self.value(form, false),
            _ => value.clone(),
        }
    }

    fn edited_members(&mut self, object: &Value, fields: &[(&str, Form)]) -> Value {
        let mut members = object.as_object().cloned().unwrap_or_default();
        for (name, form) in fields {
            if let Some(old) = members.remove(*name).filter(|_| !self.one_in(15)) {
                members.insert(name.to_string(), self.edited(&old, form));
            }
        }
        members.into()
    }
}

/// Compares the results of the requests that `request` draws. Where Go refuses, so must we.
fn compare(request: fn(&mut Draw, &Form) -> Value, ours: fn(Patcher, &Document) -> apimachinery::Result<Document>) {
    let scheme = Scheme::builder().install(apimachinery_api::register).build().unwrap();
    let (mut go, mut draw, mut tally) = (Reference::start(), Draw(Random::seeded()), Tally::default());
    let (cases, mut accepted) = (number_from("APIMACHINERY_PATCHES", 5000), 0);
    for (api_version, kind, form) in KINDS.iter().cycle().take(cases) {
        let mut request = request(&mut draw, form);
        (request["apiVersion"], request["kind"]) = (json!(api_version), json!(kind));
        let patcher = Patcher::for_kind(&scheme, &GroupVersionKind::from_type_meta(api_version, kind).unwrap());
        let ours = ours(patcher.unwrap(), &request.clone().into()).map(Value::from);
        match (ours, go.call(&request)) {
            (Ok(ours), Ok(go)) if ours == go["result"] => accepted += 1,
            (Err(_), Err(_)) => {}
            (ours, go) => {
                let (ours, go) = (ours.map(|it| it.to_string()), go.map(|it| it["result"].to_string()));
                let text = |outcome: Result<String, String>| outcome.unwrap_or_else(|error| error);
                tally.fail(
                    request,
                    format!("\n  ours: {}\n  Go's: {}", text(ours.map_err(|it| it.to_string())), text(go)),
                );
            }
        }
    }
    tally.finish();
    println!("{accepted} of {cases} have the same result, and both refuse the rest");
    assert!(accepted > cases / 2 && accepted < cases, "{accepted} of {cases}");
}

#[test]
fn random_patches_apply_as_in_go() {
    compare(
        |draw, form| json!({"op": "strategic_patch", "original": draw.value(form, false), "patch": draw.value(form, true)}),
        |patcher, request| {
            let patch = Patch::new(PatchType::Strategic, request["patch"].clone());
            patcher.apply(&patch, request["original"].clone())
        },
    );
}

#[test]
fn random_two_way_differences_are_those_of_go() {
    compare(
        |draw, form| {
            let original = draw.value(form, false);
            json!({"op": "strategic_diff", "modified": draw.edited(&original, form), "original": original})
        },
        |patcher, request| {
            Ok(patcher.diff(PatchType::Strategic, &request["original"], &request["modified"])?.body().clone())
        },
    );
}

#[test]
fn random_three_way_differences_and_conflicts_are_those_of_go() {
    compare(
        |draw, form| {
            let original = draw.value(form, false);
            let (modified, current) = (draw.edited(&original, form), draw.edited(&original, form));
            json!({
                "op": "strategic_diff", "original": original, "modified": modified, "current": current,
                "overwrite": draw.one_in(2),
            })
        },
        |patcher, request| {
            let patcher = patcher.overwrite(request["overwrite"].as_bool() == Some(true));
            let [original, modified, current] = ["original", "modified", "current"].map(|name| &request[name]);
            Ok(patcher.three_way(PatchType::Strategic, original, modified, current)?.body().clone())
        },
    );
}
