//! The schemas of enums.
//!
//! A structural schema declares every property outside `oneOf`, so all variants' members stand side
//! by side, and `oneOf` only says which go together.

use super::Describer;
use crate::reflect::{EnumShape, Field, Note, Shape};
use crate::schema::generate::{MAP_TYPE, Node, PRESERVE, RULES, append, are_alike, leaves, node};
use crate::{Segment, Value};

/// Starts the part of a description that explains the variants.
pub(super) const VALUES: &str = "Values:\n";

impl Describer<'_> {
    pub(super) fn enumeration(&mut self, shape: &'static EnumShape) -> Node {
        match shape.discriminator {
            Some(key) => self.discriminated(shape, key),
            None if shape.plain => names(shape),
            None => self.keyed(shape),
        }
    }

    /// An object whose one member is named after the variant.
    fn keyed(&mut self, shape: &'static EnumShape) -> Node {
        let mut schema = node! { "type": "object" };
        let mut properties = Node::new();
        for variant in shape.variants {
            let payload = self.within(Segment::member(variant.name), |this| match (variant.shape)() {
                // The struct of a variant is no type that a document could name.
                payload @ Shape::Struct(_) if payload.own_notes().is_empty() => {
                    let mut schema = this.inline(payload);
                    this.apply_notes(variant.own_notes(), payload, &mut schema);
                    schema
                }
                payload => this.item(payload, variant.own_notes()),
            });
            properties.insert(variant.name, payload.into());
            append(&mut schema, "oneOf", node! { "required": [variant.name] });
        }
        schema.insert("properties", properties.into());
        schema
    }

    /// An object that names the variant in the member `key`, beside the variant's fields.
    fn discriminated(&mut self, shape: &'static EnumShape, key: &'static str) -> Node {
        let payloads: Vec<Value> = shape.variants.iter().map(|variant| self.inline((variant.shape)()).into()).collect();
        let mut schema = node! { "type": "object", "required": [key] };
        let mut properties = Node::new();
        for (variant, payload) in shape.variants.iter().zip(&payloads) {
            self.gather(payload, &payloads, &mut properties);
            self.hoist(variant, key, payload, &mut schema);
        }
        // A payload that is a kind has a `kind` of its own.
        properties.remove(key);
        for (variant, payload) in shape.variants.iter().zip(&payloads) {
            let mut branch = node! { "properties": node! { key: node! { "enum": [variant.name] } } };
            if payload["required"].as_list().is_some() {
                branch.insert("required", payload["required"].clone());
            }
            // The fields of the other variants are forbidden.
            let foreign = properties.keys().filter(|name| payload["properties"][name.as_str()].is_null());
            let foreign: Vec<Node> = foreign.map(|name| node! { "required": [name] }).collect();
            if !foreign.is_empty() {
                branch.insert("not", node! { "anyOf": foreign }.into());
            }
            append(&mut schema, "oneOf", branch);
        }
        properties.insert(key, names(shape).into());
        schema.insert("properties", properties.into());
        schema
    }

    /// Adds the fields of one of the `payloads` to the `properties` that they share.
    fn gather(&mut self, payload: &Value, payloads: &[Value], properties: &mut Node) {
        const HINT: &str = "or remove the `discriminator`, so that each variant has an object of its own";
        for (name, property) in payload["properties"].as_map().into_iter().flatten() {
            let is_everywhere = || payloads.iter().all(|other| !other["properties"][name.as_str()].is_null());
            let error = match properties.get(name) {
                Some(known) if are_alike(known, property) => continue,
                Some(_) => Some(("variants give this field different schemas", "make them equal, rename one,")),
                None if !property["default"].is_null() && !is_everywhere() => Some((
                    "the server would give this default to the other variants too",
                    "set it in a function for `SchemeBuilder::defaults`,",
                )),
                None => None,
            };
            let mut shared = property.clone();
            if let Some((message, hint)) = error {
                self.within(Segment::member(name), |this| this.report(message, format!("{hint} {HINT}")));
                // One variant's schema or default would make the objects of the others invalid.
                if self.is_lenient && properties.contains_key(name) {
                    shared = leaves::anything().into();
                } else if self.is_lenient {
                    shared.make_map().remove("default");
                }
            }
            properties.insert(name, shared);
        }
    }

    /// Moves what is said of a variant's payload as a whole to the `schema` of the enum.
    fn hoist(&mut self, variant: &Field, key: &str, payload: &Value, schema: &mut Node) {
        for (keyword, value) in payload.as_map().into_iter().flatten() {
            match keyword.as_str() {
                "type" | "description" | "nullable" | "properties" | "required" | MAP_TYPE => {}
                PRESERVE => {
                    schema.insert(PRESERVE, value.clone());
                }
                _ => self.report(
                    format!("the `{keyword}` of the variant `{}` would apply to the others too", variant.name),
                    match keyword.as_str() {
                        RULES => format!("put the rule on the enum: `self.{key} != '{}' || ..`", variant.name),
                        _ => "move the option to the enum".to_owned(),
                    },
                ),
            }
        }
    }
}

/// A string that is the name of a variant.
fn names(shape: &EnumShape) -> Node {
    let mut schema = node! { "type": "string", "enum": shape.variants.iter().map(|it| it.name).collect::<Value>() };
    let line = |variant: &Field| {
        variant.own_notes().iter().find_map(|note| match note {
            Note::Description(text) => Some(format!("- `{}`: {}", variant.name, text.replace('\n', " "))),
            _ => None,
        })
    };
    let lines: Vec<String> = shape.variants.iter().filter_map(line).collect();
    if !lines.is_empty() {
        schema.insert("description", format!("{VALUES}{}", lines.join("\n")).into());
    }
    schema
}
