//! Turning notes into keywords, and refusing those that a schema cannot have.

use super::checks::require_keys;
use super::enums::VALUES;
use super::{Describer, compiles};
use crate::reflect::{ListType, Literal, MapType, Note, PatchStrategy, Shape};
use crate::schema::generate::{
    EMBEDDED, INT_OR_STRING, LIST_KEYS, LIST_TYPE, MAP_TYPE, Node, PRESERVE, RULES, append, node, type_of,
};
use crate::{Segment, Value};

impl Describer<'_> {
    /// Adds the `notes` on a value of `shape` to its schema. They take precedence over what is there.
    pub(super) fn apply_notes(&mut self, notes: &[Note], shape: Shape, schema: &mut Node) {
        for note in notes {
            let (keyword, value) = match *note {
                Note::Description(text) => ("description", describe(text, schema)),
                Note::Keyword(keyword @ ("minimum" | "maximum"), Literal::Int(bound))
                    if let Shape::Int(integer) = shape.required()
                        && let (min, max) = integer.range()
                        && !(min..=max).contains(&bound.into()) =>
                {
                    self.report(format!("the `{keyword}` is not within {min} and {max}"), "use a wider type");
                    continue;
                }
                Note::Keyword(keyword, value) => (keyword, value.to_value()),
                Note::Values(values) => ("enum", values.iter().map(|value| value.to_value()).collect()),
                Note::ListType(ListType::Atomic) => (LIST_TYPE, "atomic".into()),
                Note::ListType(ListType::Set) => (LIST_TYPE, "set".into()),
                Note::ListType(ListType::Map) => (LIST_TYPE, "map".into()),
                Note::ListKeys(keys) => (LIST_KEYS, keys.iter().copied().collect()),
                Note::MapType(MapType::Atomic) => (MAP_TYPE, "atomic".into()),
                Note::MapType(MapType::Granular) => (MAP_TYPE, "granular".into()),
                Note::PreserveUnknownFields => (PRESERVE, true.into()),
                // Custom resources take no strategic merge patches.
                Note::PatchStrategy(strategy) if !self.is_for_crd() => ("x-kubernetes-patch-strategy", spell(strategy)),
                Note::MergeKey(key) if !self.is_for_crd() => ("x-kubernetes-patch-merge-key", key.into()),
                _ => {
                    self.rearrange(note, shape, schema);
                    continue;
                }
            };
            self.set(schema, keyword, value);
        }
    }

    fn set(&mut self, schema: &mut Node, keyword: &str, value: Value) {
        if !suits(keyword, &value, schema) {
            let message = match type_of(schema) {
                "" => format!("this `{keyword}` does not suit a value that has no one type"),
                found => format!("this `{keyword}` does not suit the type {found}"),
            };
            return self.report(message, "remove the option, or change the type");
        }
        if matches!(keyword, "exclusiveMinimum" | "exclusiveMaximum") && value == Value::Bool(false) {
            schema.remove(keyword);
            return;
        }
        if keyword == LIST_TYPE {
            schema.remove(LIST_KEYS);
        }
        schema.insert(keyword, value);
    }

    /// Applies the notes that are more than one keyword.
    fn rearrange(&mut self, note: &Note, shape: Shape, schema: &mut Node) {
        let is_untyped = type_of(schema).is_empty() && !schema.contains_key(INT_OR_STRING);
        match *note {
            // kube-apiserver checks a rule's types beforehand. Our evaluator takes them from the value.
            Note::Rule(_) if is_untyped && self.is_for_crd() && !self.is_lenient => {
                self.report("a rule cannot read a value that has no type", "give the field a `schema` with one");
            }
            Note::Rule(members) => {
                let member = |&(key, value): &(&'static str, Literal)| (key, value.to_value());
                let mut rule: Node = members.iter().map(member).collect();
                if self.is_lenient && rule.contains_key("fieldPath") {
                    // The path may lead into a value that has no schema. The error is then reported at the rule.
                    let mut with_rule = schema.clone();
                    append(&mut with_rule, RULES, rule.clone());
                    if !compiles(&with_rule) {
                        rule.remove("fieldPath");
                    }
                }
                append(schema, RULES, rule);
            }
            Note::Items(notes) => {
                let keyword = if type_of(schema) == "array" { "items" } else { "additionalProperties" };
                let Some(Value::Map(mut items)) = schema.remove(keyword) else {
                    return self.report("`items(..)` needs a list or a map with a schema for its items", "remove it");
                };
                let item = if let Shape::List(item) | Shape::Map(item) = shape.required() { item() } else { shape };
                let items = self.within(Segment::Key("*".into()), |this| {
                    this.apply_notes(notes, item, &mut items);
                    this.finish(items)
                });
                schema.insert(keyword, items.into());
            }
            Note::EmbeddedResource => self.embed(shape.required(), schema),
            _ => {}
        }
    }

    fn embed(&mut self, shape: Shape, schema: &mut Node) {
        let is_free = schema.contains_key(PRESERVE) && matches!(type_of(schema), "" | "object");
        let has_type_meta = match shape.as_struct() {
            Some(shape) => shape.member("apiVersion").and(shape.member("kind")).is_some(),
            None => is_free,
        };
        if !has_type_meta {
            let hint = "hold it as an `Unstructured` or a `RawExtension`, or remove `embedded_resource`";
            return self.report("an embedded resource needs `apiVersion` and `kind`, which this type leaves out", hint);
        }
        schema.remove("nullable");
        schema.extend(node! { "type": "object", EMBEDDED: true });
        // The server knows the schema of the metadata.
        if let Some(metadata) = schema.get_mut("properties").and_then(|it| it.as_map_mut()?.get_mut("metadata")) {
            *metadata = node! { "type": "object" }.into();
        }
    }

    /// The last step for the schema of a field or an item, when all of its keywords are known.
    pub(super) fn finish(&mut self, mut schema: Node) -> Node {
        // kube-apiserver refuses `null` under `enum` even if it is listed, but does not try it on `allOf`.
        if schema.contains_key("nullable")
            && let Some(values) = schema.remove("enum")
        {
            append(&mut schema, "allOf", node! { "enum": values });
        }
        // What stands beside a reference is ignored.
        if schema.len() > 1
            && let Some(target) = schema.remove("$ref")
        {
            append(&mut schema, "allOf", node! { "$ref": target });
        }
        if self.is_for_crd() {
            require_keys(&mut schema);
            self.check_list(&schema);
            self.check_bounds(&schema);
            self.check_default(&schema);
        }
        schema
    }
}

/// Whether `keyword` means anything for the values of `schema`. The derive has checked what it can see.
fn suits(keyword: &str, value: &Value, schema: &Node) -> bool {
    let is = |wanted: &[&str]| match type_of(schema) {
        "" if schema.contains_key(INT_OR_STRING) => wanted.contains(&"string") || wanted.contains(&"integer"),
        "" => !keyword.starts_with("x-") || !schema.contains_key(PRESERVE) || keyword == PRESERVE,
        found => wanted.contains(&found),
    };
    let is_allowed = |value: &Value| match value {
        Value::Bool(_) => is(&["boolean"]),
        Value::Int(_) => is(&["integer", "number"]),
        Value::Float(_) => is(&["number"]),
        _ => is(&["string"]),
    };
    match keyword {
        "minimum" | "maximum" | "multipleOf" => is_allowed(value),
        "minLength" | "maxLength" | "pattern" => is(&["string"]),
        "format" => is(&["string", "integer", "number"]),
        "enum" => value.as_list().into_iter().flatten().all(is_allowed),
        "minItems" | "maxItems" | LIST_TYPE => is(&["array"]),
        "minProperties" | "maxProperties" | MAP_TYPE | PRESERVE => is(&["object"]),
        _ => true,
    }
}

/// `text`, followed by any list of values that the type's own description ends in.
fn describe(text: &str, schema: &Node) -> Value {
    let known = schema.get("description").and_then(Value::as_str).filter(|_| schema.contains_key("enum"));
    match known.and_then(|known| known.find(VALUES).map(|start| &known[start..])) {
        Some(values) => format!("{text}\n\n{values}").into(),
        None => text.into(),
    }
}

fn spell(PatchStrategy { merge, retain_keys, replace }: PatchStrategy) -> Value {
    let words = [(merge, "merge"), (retain_keys, "retainKeys"), (replace, "replace")];
    words.iter().filter(|(is_set, _)| *is_set).map(|(_, word)| *word).collect::<Vec<_>>().join(",").into()
}
