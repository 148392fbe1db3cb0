//! The checks that kube-apiserver makes of a CRD's schema, and that the derive cannot make at compile time.

use super::Describer;
use crate::Value;
use crate::schema::Schema;
use crate::schema::generate::{LIST_KEYS, LIST_TYPE, MAP_TYPE, Node, RULES, append, node, without};

impl Describer<'_> {
    /// Finds a malformed pattern, rule or `schema`, unless there are errors already.
    pub(in crate::schema::generate) fn check_compiles(&mut self, root: &Node) {
        if self.errors.is_empty()
            && let Err(error) = Schema::new(&root.clone().into())
        {
            self.report(format!("the schema does not compile: {error}"), "correct the option that says this");
        }
    }

    pub(super) fn check_bounds(&mut self, schema: &Node) {
        for keyword in ["minimum", "maximum"] {
            if schema.get(keyword).and_then(Value::as_f64).is_some_and(|bound| bound >= i64::MAX as f64) {
                let message = format!("a server takes a `{keyword}` this large for the least integer");
                self.report(message, "remove it, or keep it below 9.2e18");
            }
        }
    }

    pub(super) fn check_default(&mut self, schema: &Node) {
        let Some(default) = schema.get("default") else { return };
        // Rules can only be evaluated with the feature `cel`, on which the outcome must not depend.
        let properties = node! { "default": without(&schema.clone().into(), RULES) };
        let Ok(holder) = Schema::new(&node! { "type": "object", "properties": properties }.into()) else { return };
        for error in holder.validate(&node! { "default": default.clone() }.into()) {
            self.report(format!("the field's schema refuses its {error}"), "change one of the two");
        }
    }

    pub(super) fn check_list(&mut self, schema: &Node) {
        let Some(items) = schema.get("items") else { return };
        let list_type = schema.get(LIST_TYPE).and_then(Value::as_str).unwrap_or("atomic");
        if list_type != "atomic" && !items["nullable"].is_null() {
            return self.report("the items of a set or a keyed list cannot be null", "remove the `Option` around them");
        }
        let is_divisible = match items["type"].as_str() {
            Some("object") => items[MAP_TYPE].as_str() != Some("atomic"),
            _ => items[LIST_TYPE].as_str().is_some_and(|it| it != "atomic"),
        };
        if list_type == "set" && is_divisible {
            let hint = "give the list `list_keys`, or its items `map_type = \"atomic\"` or `list_type = \"atomic\"`";
            self.report("the items of a set must be scalars or atomic", hint);
        }
        let keys = schema.get(LIST_KEYS).and_then(Value::as_list).into_iter().flatten();
        for key in keys.filter_map(Value::as_str) {
            let property = &items["properties"][key];
            if property.is_null() {
                self.report(format!("the items have no field `{key}` to be keyed by"), "write its name on the wire");
            } else if matches!(property["type"].as_str(), Some("object" | "array")) {
                self.report(format!("the key `{key}` is no scalar"), "choose a string, a number or a boolean");
            } else if !property["nullable"].is_null() {
                self.report(format!("the key `{key}` may be null"), "remove `nullable` from that field");
            }
        }
    }
}

/// The server takes a keyed list only if each key is required or has a default.
pub(super) fn require_keys(list: &mut Node) {
    let keys = list.get(LIST_KEYS).cloned().unwrap_or_default();
    let Some(Value::Map(items)) = list.get_mut("items") else { return };
    for key in keys.as_list().into_iter().flatten() {
        let property = items.get("properties").zip(key.as_str()).map(|(properties, key)| &properties[key]);
        let is_required = items.get("required").and_then(Value::as_list).is_some_and(|names| names.contains(key));
        if !is_required && property.is_some_and(|property| property["default"].is_null()) {
            append(items, "required", key.clone());
        }
    }
}
