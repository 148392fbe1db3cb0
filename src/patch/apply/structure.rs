//! [`Structure`]: the little that apply must know of a type, be it a Rust type or a CRD's schema.

use super::path_element::PathElement;
use crate::reflect::EnumShape;
use crate::{Error, ErrorKind, Map, Result, Str, Value};

/// The index of a node. Nodes refer to each other by it, so that types can recurse.
pub(super) type Id = usize;

/// Anything, with maps owned entry by entry and lists as a whole.
pub(super) const FREE: Id = 0;
/// Anything, owned as a whole.
pub(super) const OPAQUE: Id = 1;
pub(super) const STRING: Id = 2;
pub(super) const NUMBER: Id = 3;
pub(super) const BOOLEAN: Id = 4;
/// A string, a number or a boolean.
pub(super) const SCALAR: Id = 5;

/// The types within one version of a kind.
pub(super) struct Structure {
    pub(super) nodes: Vec<Node>,
    pub(super) root: Id,
}

/// What may stand in one place. An untyped place allows all three.
#[derive(Default)]
pub(super) struct Node {
    pub(super) scalar: Option<ScalarRule>,
    pub(super) list: Option<ListRule>,
    pub(super) map: Option<MapRule>,
}

#[derive(Clone, Copy, PartialEq, Eq)]
pub(super) enum ScalarRule {
    String,
    Number,
    Boolean,
    Any,
}

pub(super) struct ListRule {
    pub(super) items: Id,
    pub(super) identity: Identity,
}

/// What tells the items of a list apart.
pub(super) enum Identity {
    /// Nothing: the list is owned as a whole.
    None,
    Value,
    /// These fields, sorted by name, each with its default.
    Keys(Vec<(Str, Option<Value>)>),
}

/// A struct, a map, or a struct that keeps unknown fields.
pub(super) struct MapRule {
    pub(super) fields: Map<Id>,
    /// The type of every other entry, if there may be any.
    pub(super) others: Option<Id>,
    pub(super) is_atomic: bool,
    /// Set if the fields are those of all the variants of this enum.
    pub(super) variants: Option<&'static EnumShape>,
}

impl Structure {
    /// A structure of the constant nodes alone.
    pub(super) fn new() -> Self {
        let anything = |entries, is_atomic| Node {
            scalar: Some(ScalarRule::Any),
            list: Some(ListRule { items: OPAQUE, identity: Identity::None }),
            map: Some(MapRule { fields: Map::new(), others: Some(entries), is_atomic, variants: None }),
        };
        let scalars = [ScalarRule::String, ScalarRule::Number, ScalarRule::Boolean, ScalarRule::Any];
        let scalars = scalars.map(|rule| Node { scalar: Some(rule), ..Node::default() });
        // In the order of the constants `FREE` to `SCALAR`.
        let mut nodes = vec![anything(FREE, false), anything(OPAQUE, true)];
        nodes.extend(scalars);
        Self { nodes, root: FREE }
    }

    pub(super) fn add(&mut self, node: Node) -> Id {
        self.nodes.push(node);
        self.nodes.len() - 1
    }

    pub(super) fn root(&self) -> Type<'_> {
        Type { nodes: &self.nodes, node: &self.nodes[self.root] }
    }
}

impl Identity {
    pub(super) fn keys(mut keys: Vec<(Str, Option<Value>)>) -> Self {
        keys.sort_by(|a, b| a.0.cmp(&b.0));
        Self::Keys(keys)
    }
}

/// The type of one place.
#[derive(Clone, Copy)]
pub(super) struct Type<'a> {
    nodes: &'a [Node],
    pub(super) node: &'a Node,
}

/// How one value is owned.
#[derive(Clone, Copy)]
pub(super) enum Form<'a> {
    /// As a whole.
    Leaf,
    /// Item by item.
    List(&'a ListRule),
    /// Entry by entry.
    Map,
}

impl<'a> Type<'a> {
    pub(super) fn at(self, id: Id) -> Self {
        Self { nodes: self.nodes, node: &self.nodes[id] }
    }

    /// The type of the entry `name`, and whether it is a declared field. An entry that the type does not allow
    /// is taken as untyped. A body may not have one, but a live object from a newer server may.
    pub(super) fn entry(self, name: &str) -> (Self, bool) {
        let Some(rule) = &self.node.map else { return (self.at(FREE), false) };
        match rule.fields.get(name) {
            Some(&id) => (self.at(id), true),
            None => (self.at(rule.others.unwrap_or(FREE)), false),
        }
    }

    /// The type that `element` leads to, and whether that is a declared field.
    pub(super) fn child(self, element: &PathElement) -> (Self, bool) {
        match element {
            PathElement::Field(name) => self.entry(name),
            _ => (self.at(self.node.list.as_ref().map_or(FREE, |rule| rule.items)), false),
        }
    }

    /// The shape of the type, if it is an enum with payloads.
    pub(super) fn variants(self) -> Option<&'static EnumShape> {
        self.node.map.as_ref()?.variants
    }

    /// Whether it is a map of which the schema says nothing more.
    pub(super) fn is_free_form(self) -> bool {
        self.node.map.as_ref().is_some_and(|rule| rule.fields.is_empty() && rule.others == Some(FREE))
    }

    /// `null` takes the form of the map, the scalar or the list that the type allows, in that order.
    pub(super) fn form(self, value: &Value) -> Form<'a> {
        let Node { scalar, list, map } = self.node;
        let of_list = || list.as_ref().filter(|rule| !matches!(rule.identity, Identity::None)).map(Form::List);
        let of_map = || map.as_ref().filter(|rule| !rule.is_atomic).map(|_| Form::Map);
        let form = match value {
            Value::Map(_) => of_map(),
            Value::List(_) => of_list(),
            Value::Null if map.is_some() => of_map(),
            Value::Null if scalar.is_none() => of_list(),
            _ => None,
        };
        form.unwrap_or(Form::Leaf)
    }
}

impl ListRule {
    /// The element that leads to `item`.
    pub(super) fn element_of(&self, item: &Value) -> Result<PathElement> {
        let Identity::Keys(keys) = &self.identity else {
            return match item {
                Value::Null | Value::List(_) | Value::Map(_) => {
                    Err(Error::mismatch("a string, a number or a boolean in a set", item.type_name()))
                }
                _ => Ok(PathElement::Value(item.clone())),
            };
        };
        let fields = item.as_map().ok_or_else(|| Error::mismatch("an object", item.type_name()))?;
        let found = keys.iter().filter_map(|(name, default)| {
            fields.get(name).or(default.as_ref()).map(|value| (name.clone(), value.clone()))
        });
        let found: Vec<_> = found.collect();
        if found.is_empty() {
            let names: Vec<_> = keys.iter().map(|(name, _)| format!("`{name}`")).collect();
            let error = Error::new(ErrorKind::Invalid, "the item has none of the keys of its list");
            return Err(error.with_hint(format!("set {}", names.join(" and "))));
        }
        Ok(PathElement::Keys(found.into()))
    }

    /// The items by their path elements, sorted. Items that share an element stay in their order.
    pub(super) fn index(&self, items: &[Value]) -> Result<Vec<(PathElement, usize)>> {
        let mut index = Vec::with_capacity(items.len());
        for (at, item) in items.iter().enumerate() {
            index.push((self.element_of(item).map_err(|error| error.in_item(at))?, at));
        }
        index.sort_unstable();
        Ok(index)
    }
}

/// The runs of a [`ListRule::index`] that share a path element. A run has several items only in a list with
/// duplicate keys.
pub(super) fn groups(index: &[(PathElement, usize)]) -> impl Iterator<Item = &[(PathElement, usize)]> {
    index.chunk_by(|a, b| a.0 == b.0)
}
