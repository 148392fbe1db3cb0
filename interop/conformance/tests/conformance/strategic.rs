//! Seeded random strategic merge patches, applied and computed here and by Go.

use std::collections::BTreeMap;

use apimachinery::patch::{Patch, PatchType, Patcher};
use apimachinery::scheme::Scheme;
use apimachinery::{ErrorKind, GroupVersionKind};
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

/// Go's answers about one kind.
struct Go {
    reference: Reference,
    api_version: &'static str,
    kind: &'static str,
}

impl Go {
    fn call(&mut self, mut request: Value) -> Result<Value, String> {
        request["apiVersion"] = json!(self.api_version);
        request["kind"] = json!(self.kind);
        Ok(self.reference.call(&request)?["result"].take())
    }

    /// The patched document, less the nulls that a server reads as absent.
    fn patched(&mut self, document: &Value, patch: &Value) -> Result<Value, String> {
        self.call(json!({"op": "strategic_patch", "original": document, "patch": patch})).map(without_nulls)
    }
}

fn without_nulls(value: Value) -> Value {
    match value {
        Value::Array(items) => items.into_iter().map(without_nulls).collect(),
        Value::Object(members) => {
            let set = members.into_iter().filter(|(_, member)| !member.is_null());
            set.map(|(name, member)| (name, without_nulls(member))).collect()
        }
        other => other,
    }
}

/// Whether some keyed list in `value` passes `test`, which is given the key of each item.
fn has_keys(value: &Value, form: &Form, test: fn(&[&Value]) -> bool) -> bool {
    let within =
        |object: &Value, fields: &[(&str, Form)]| fields.iter().any(|(name, form)| has_keys(&object[name], form, test));
    match (value, form) {
        (_, Object(fields)) => within(value, fields),
        (Value::Array(items), Keyed(fields)) => {
            let keys: Vec<_> = items.iter().map(|item| &item[fields[0].0]).collect();
            test(&keys) || items.iter().any(|item| within(item, fields))
        }
        _ => false,
    }
}

fn one_repeats(keys: &[&Value]) -> bool {
    keys.iter().enumerate().any(|(at, key)| keys[..at].contains(key))
}

fn one_is_missing(keys: &[&Value]) -> bool {
    keys.iter().any(|key| key.is_null())
}

/// Whether `result` has all of `wanted`, with the items of each list in their order, and no directive.
fn fulfils(result: &Value, wanted: &Value) -> bool {
    match (result, wanted) {
        (Value::Object(members), Value::Object(wanted)) => {
            !members.keys().any(|name| name.starts_with('$'))
                && wanted.iter().all(|(name, wanted)| fulfils(&result[name], wanted))
        }
        (Value::Array(items), Value::Array(wanted)) => {
            let mut rest = items.iter();
            wanted.iter().all(|wanted| rest.any(|item| fulfils(item, wanted)))
        }
        _ => result == wanted,
    }
}

/// How an answer of ours relates to Go's.
#[derive(Debug, PartialEq, Eq, PartialOrd, Ord)]
enum Verdict {
    Same,
    BothRefuse,
    /// It differs where it may: a key repeats or is missing, or Go's patch does not do what it should.
    DiffersWithReason,
}

/// Judges one drawn case after another, and needs most to be answered exactly as Go answers.
fn compare(case: fn(&mut Draw, &Form, Patcher, &mut Go) -> Result<Verdict, String>) {
    let scheme = Scheme::builder().install(apimachinery_api::register).build().unwrap();
    let mut go = Go { reference: Reference::start(), api_version: "", kind: "" };
    let (mut draw, mut tally) = (Draw(Random::seeded()), Tally::default());
    let cases = number_from("APIMACHINERY_PATCHES", 5000);
    let mut counts = BTreeMap::new();
    for (api_version, kind, form) in KINDS.iter().cycle().take(cases) {
        go.api_version = api_version;
        go.kind = kind;
        let patcher = Patcher::for_kind(&scheme, &GroupVersionKind::from_type_meta(api_version, kind).unwrap());
        match case(&mut draw, form, patcher.unwrap(), &mut go) {
            Ok(verdict) => *counts.entry(verdict).or_insert(0) += 1,
            Err(difference) => tally.fail(kind, difference),
        }
    }
    tally.finish();
    println!("{counts:?}");
    assert!(counts[&Verdict::Same] > cases / 2 && counts[&Verdict::BothRefuse] > 0, "{counts:?}");
}

fn difference(request: &Value, ours: &apimachinery::Result<Value>, theirs: &Result<Value, String>) -> String {
    let ours = ours.as_ref().map_or_else(ToString::to_string, Value::to_string);
    let theirs = theirs.as_ref().map_or_else(Clone::clone, Value::to_string);
    format!("{request}\n  ours: {ours}\n  Go's: {theirs}")
}

#[test]
fn random_patches_apply_as_in_go() {
    compare(|draw, form, patcher, go| {
        let (original, body) = (draw.value(form, false), draw.value(form, true));
        let request = json!({"op": "strategic_patch", "original": original, "patch": body});
        let patch = Patch::new(PatchType::Strategic, body.clone().into());
        let ours = patcher.merge_ambiguous(true).apply(&patch, original.clone().into()).map(Value::from);
        let theirs = go.call(request.clone());
        // A client gives the same result, but may refuse it if a key repeats.
        let on_a_client = patcher.apply(&patch, original.clone().into()).map(Value::from);
        let has_repeats = has_keys(&original, form, one_repeats) || has_keys(&body, form, one_repeats);
        match (&ours, &theirs, &on_a_client) {
            (Ok(ours), Ok(theirs), Ok(same)) if ours == theirs && same == theirs => Ok(Verdict::Same),
            (Ok(ours), Ok(theirs), Err(_)) if ours == theirs && has_repeats => Ok(Verdict::DiffersWithReason),
            (Err(_), Err(_), Err(_)) => Ok(Verdict::BothRefuse),
            _ => Err(difference(&request, &ours, &theirs)),
        }
    });
}

/// Compares two computed patches. Go applies both, and `is_right` judges the results.
fn judge(
    request: &Value,
    form: &Form,
    ours: apimachinery::Result<Patch>,
    go: &mut Go,
    is_right: fn(&Value, &Value) -> bool,
) -> Result<Verdict, String> {
    let ours = ours.map(|patch| Value::from(patch.body().clone()));
    let theirs = go.call(request.clone());
    let anywhere = |test| ["original", "modified", "current"].iter().any(|name| has_keys(&request[name], form, test));
    let has_odd_keys = anywhere(one_repeats) || anywhere(one_is_missing);
    let target = request.get("current").unwrap_or(&request["original"]);
    let wanted = without_nulls(request["modified"].clone());

    let verdict = match (&ours, &theirs) {
        (Err(_), Err(_)) => Some(Verdict::BothRefuse),
        (Err(error), Ok(_)) => {
            let has_reason = match error.kind() {
                ErrorKind::Conflict => anywhere(one_repeats),
                _ => anywhere(one_is_missing),
            };
            has_reason.then_some(Verdict::DiffersWithReason)
        }
        (Ok(ours), _) => {
            let result = go.patched(target, ours);
            let their_result = theirs.clone().and_then(|theirs| go.patched(target, &theirs));
            if !result.as_ref().is_ok_and(|result| is_right(result, &wanted)) {
                None
            } else if theirs.as_ref() == Ok(ours) {
                Some(Verdict::Same)
            } else {
                let is_wrong = theirs.is_ok() && !their_result.as_ref().is_ok_and(|result| is_right(result, &wanted));
                // Go also sends removals within an item that is gone, and removes a dropped list with the items
                // of others. Without overwriting, it finds a conflict in the latter.
                let keeps_more = request.get("current").is_some() && {
                    let mut overwriting = request.clone();
                    overwriting["overwrite"] = json!(true);
                    let patch = go.call(overwriting);
                    let their_result = patch.clone().and_then(|patch| go.patched(target, &patch));
                    let is_superset =
                        matches!((&result, &their_result), (Ok(ours), Ok(theirs)) if fulfils(ours, theirs));
                    patch.as_ref() != Ok(ours) && (is_superset || their_result.is_ok_and(|it| !is_right(&it, &wanted)))
                };
                (has_odd_keys || is_wrong || keeps_more).then_some(Verdict::DiffersWithReason)
            }
        }
    };
    verdict.ok_or_else(|| difference(request, &ours, &theirs))
}

#[test]
fn random_two_way_differences_give_the_modified_document_and_are_those_of_go_where_it_is_right() {
    compare(|draw, form, patcher, go| {
        let original = draw.value(form, false);
        let modified = draw.edited(&original, form);
        let request = json!({"op": "strategic_diff", "original": original, "modified": modified});
        let ours = patcher.diff(PatchType::Strategic, &original.into(), &modified.into());
        judge(&request, form, ours, go, |result, wanted| result == wanted)
    });
}

#[test]
fn random_three_way_differences_set_the_modified_document_and_are_those_of_go_where_it_is_right() {
    compare(|draw, form, patcher, go| {
        let original = draw.value(form, false);
        let (modified, current) = (draw.edited(&original, form), draw.edited(&original, form));
        let overwrite = draw.one_in(2);
        let request = json!({
            "op": "strategic_diff", "original": original, "modified": modified, "current": current,
            "overwrite": overwrite,
        });
        let patcher = patcher.overwrite(overwrite);
        let ours = patcher.three_way(PatchType::Strategic, &original.into(), &modified.into(), &current.into());
        judge(&request, form, ours, go, fulfils)
    });
}
