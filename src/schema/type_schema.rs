//! [`TypeSchema`]: checking a typed object as the CRD that is generated from its type would.
//!
//! A Rust type cannot tell an absent field from a zero one, and a CRD can. So bounds are checked on the
//! encoded object with its zeros as the client sent them. Rules run on the encoded object as it is, since
//! that is what every later update will be compared with.

use std::collections::HashSet;

use super::resource::{Extent, ResourceCheck};
use super::structural::node::Node;
use super::structural::place::Place;
use super::structural::validate::ratchet::{self, OldItems};
use super::{Schema, generate};
use crate::reflect::{Class, Ref, Shape};
use crate::validation::FieldErrors;
use crate::{Error, ErrorKind, FieldPath, Map, Result, Value};

/// The schema options of one version of a kind, compiled.
#[derive(Clone)]
pub(crate) struct TypeSchema(Schema);

impl TypeSchema {
    /// Nothing for a kind whose fields only serde knows, or for a built-in kind. The schemas of those are
    /// stricter than kube-apiserver is: a container may repeat a variable, for example.
    pub(crate) fn new(shape: Shape) -> Result<Option<Self>> {
        if shape.is_built_in() {
            return Ok(None);
        }
        let Some(kind) = shape.as_struct() else { return Ok(None) };
        Ok(Some(Self(Schema::new(&generate::lenient_schema(kind))?)))
    }

    /// Fails if the schema has rules that this build cannot evaluate.
    pub(crate) fn require_evaluator(&self) -> Result<()> {
        if self.0.root().holds.rules && !cfg!(feature = "cel") {
            let error = Error::new(ErrorKind::Registration, "the type has rules in CEL, which a server must enforce");
            return Err(error.with_hint("enable apimachinery's feature `cel`"));
        }
        Ok(())
    }

    /// `earlier`, and the errors of the encoded object `new` as a replacement for `old`. `sent` is the
    /// client's document, or `null` if there is none. `typed` is what `new` encodes, if its options show
    /// what has been set, and otherwise [`Ref::Null`].
    pub(crate) fn check(
        &self,
        mut new: Value,
        mut old: Option<Value>,
        sent: &Value,
        typed: Ref<'_>,
        extent: Extent,
        earlier: FieldErrors,
    ) -> Result<FieldErrors> {
        self.normalize(&mut new)?;
        if let Some(old) = &mut old {
            self.normalize(old)?;
        }
        let mut as_sent = new.clone();
        let mut unsent = Vec::new();
        restore_zeros(self.0.root(), &mut as_sent, old.as_ref(), sent, typed, &Place::Root, &mut unsent);

        let mut check = ResourceCheck::new(&self.0, None, extent, earlier);
        check.check_values(&as_sent, old.as_ref());
        let errors = check.finish(&new, old.as_ref());
        // Under a CRD an absent field has no rules run on it.
        let unsent: HashSet<_> = unsent.iter().map(FieldPath::segments).collect();
        let is_unsent =
            |path: &FieldPath| (1..=path.segments().len()).any(|end| unsent.contains(&path.segments()[..end]));
        Ok(errors.into_iter().filter(|error| !is_unsent(error.path())).collect())
    }

    /// Drops the nulls and adds the defaults, as a server does when it reads a custom resource.
    fn normalize(&self, object: &mut Value) -> Result<()> {
        if let Some(Value::Map(metadata)) = object.make_map().get_mut("metadata") {
            // A schema sees no more of the metadata than this.
            metadata.retain(|name, _| matches!(name.as_str(), "name" | "generateName"));
        }
        self.0.prune(object)?;
        self.0.apply_defaults(object)
    }
}

/// Gives `encoded` the zeros that are in `sent`, and takes away the optional ones that are not. The paths of
/// the latter are added to `unsent`.
fn restore_zeros(
    node: &Node,
    encoded: &mut Value,
    old: Option<&Value>,
    sent: &Value,
    typed: Ref<'_>,
    place: &Place<'_>,
    unsent: &mut Vec<FieldPath>,
) {
    // What has not changed must stay equal to the old value, so that it ratchets.
    if old == Some(encoded) {
        return;
    }
    match encoded {
        Value::Map(members) => {
            members.retain(|name, value| {
                let Some(inner) = node.member(name).filter(|_| !node.is_implicit(name)) else { return true };
                let old = ratchet::member(old, name);
                let sent = &sent[name.as_str()];
                let place = place.member(node, name);
                let is_optional = node.properties.contains_key(name) && !node.required.contains(name);
                let is_unsent_zero = is_optional && sent.is_null() && is_zero(value) && old != Some(value);
                if is_unsent_zero && !has_set_option(typed, name, value) {
                    unsent.push(place.path());
                    return false;
                }
                restore_zeros(inner, value, old, sent, typed.member(name).unwrap_or(Ref::Null), &place, unsent);
                true
            });
            for (name, value) in sent.as_map().into_iter().flatten() {
                let Some(inner) = node.properties.get(name) else { continue };
                if !members.contains_key(name) && !value.is_null() && is_zero(value) {
                    members.insert(name, pruned(inner, value));
                }
            }
        }
        Value::List(items) => {
            let Some(inner) = &node.items else { return };
            let old_items = OldItems::new(node, old);
            let sent_items = OldItems::new(node, Some(sent));
            let is_aligned = sent.as_list().is_some_and(|sent| sent.len() == items.len());
            for (index, item) in items.iter_mut().enumerate() {
                let probe = item.clone();
                let old = old_items.as_ref().and_then(|items| items.counterpart(&probe));
                let sent = match sent_items.as_ref().and_then(|items| items.counterpart(&probe)) {
                    Some(counterpart) => counterpart,
                    None if is_aligned => &sent[index],
                    None => &Value::Null,
                };
                let typed = match typed {
                    Ref::List(list) if index < list.count() => list.item(index),
                    _ => Ref::Null,
                };
                restore_zeros(inner, item, old, sent, typed, &place.index(index), unsent);
            }
        }
        _ => {}
    }
}

/// Whether the member `name` of `parent`, which is encoded as `value`, is or holds a `Some`. That is set even
/// if no JSON shows it: protobuf, admission or a subresource such as `scale` has set it.
fn has_set_option(parent: Ref<'_>, name: &str, value: &Value) -> bool {
    let field = match parent {
        Ref::Struct(shape, _) => shape.member(name),
        Ref::Enum(shape, _) => shape.member(name),
        _ => None,
    };
    let Some(member) = parent.member(name).filter(|member| !matches!(member, Ref::Null)) else { return false };
    if field.is_some_and(|field| field.class == Class::Option) {
        return true;
    }
    value.as_map().into_iter().flatten().any(|(name, value)| has_set_option(member, name, value))
}

/// A zero that the client sent, without the members that a server would prune.
fn pruned(node: &Node, zero: &Value) -> Value {
    let Value::Map(members) = zero else { return zero.clone() };
    let mut kept = Map::new();
    for (name, value) in members {
        if let Some(inner) = node.member(name).filter(|_| !value.is_null()) {
            kept.insert(name, pruned(inner, value));
        }
    }
    kept.into()
}

/// Whether `value` is what a type has in place of an absent field.
pub(crate) fn is_zero(value: &Value) -> bool {
    match value {
        Value::Null => true,
        Value::Bool(flag) => !flag,
        Value::Int(_) | Value::Float(_) => value.as_f64() == Some(0.0),
        Value::Str(text) => text.is_empty(),
        Value::List(items) => items.is_empty(),
        Value::Map(members) => members.values().all(is_zero),
    }
}
