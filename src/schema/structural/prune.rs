//! Dropping what a schema does not declare, as the server does on reading an object.

use super::node::{Additional, Node};
use super::place::Place;
use super::report::PrunedFields;
use crate::base::findings::Wanted;
use crate::format::document::Reading;
use crate::format::model;
use crate::meta::ObjectMeta;
use crate::{Error, Limits, Map, Reflect, Result, Str, Value};

/// Prunes `object`, and gives a finding for each unknown field.
pub(crate) fn prune(root: &Node, object: &mut Map<Value>) -> Result<Vec<Error>> {
    let mut pruner = Pruner::default();
    pruner.map(Some(root), object, root.preserves_unknown, &Place::Root);
    match pruner.first_error {
        Some(error) => Err(error),
        None => Ok(pruner.unknown.finish()),
    }
}

#[derive(Default)]
struct Pruner {
    unknown: PrunedFields,
    first_error: Option<Error>,
}

impl Pruner {
    /// `preserves` is `x-kubernetes-preserve-unknown-fields`. The items of a list inherit it, but the declared
    /// members of an object do not.
    fn value(&mut self, node: Option<&Node>, value: &mut Value, preserves: bool, place: &Place<'_>) {
        let preserves = preserves || node.is_some_and(|node| node.preserves_unknown);
        match value {
            _ if preserves && node.is_none() => {}
            Value::Map(members) => self.map(node, members, preserves, place),
            Value::List(items) => {
                let node = node.and_then(|node| node.items.as_deref());
                for (index, item) in items.iter_mut().enumerate() {
                    self.value(node, item, preserves, &place.index(index));
                }
            }
            _ => {}
        }
    }

    fn map(&mut self, node: Option<&Node>, members: &mut Map<Value>, preserves: bool, place: &Place<'_>) {
        members.retain(|name, value| {
            let place = place.field(name);
            let member = node.and_then(|node| node.member(name));
            // A null that has a default stays, for defaulting to replace.
            if value.is_null() && member.is_some_and(|member| !member.is_nullable && member.default.is_none()) {
                return false;
            }
            match node {
                Some(node) if node.is_implicit(name) => self.implicit(name, value, &place),
                Some(node) if member.is_some() || !matches!(node.additional, Additional::Absent) => {
                    self.value(member, value, false, &place);
                }
                _ if preserves => {}
                _ => {
                    self.unknown.field(name, &place, || {
                        node.map_or(Vec::new(), |node| node.properties.keys().map(Str::as_str).collect())
                    });
                    return false;
                }
            }
            true
        });
    }

    /// Checks `apiVersion`, `kind` or `metadata`, which a resource has whatever its schema says.
    #[inline(never)]
    fn implicit(&mut self, name: &str, value: &mut Value, place: &Place<'_>) {
        let outcome = match value {
            _ if name == "metadata" => self.metadata(value, place),
            Value::Str(_) => Ok(()),
            other => Err(Error::mismatch("a string", other.type_name())),
        };
        if let Err(error) = outcome
            && self.first_error.is_none()
        {
            self.first_error = Some(error.within(&place.path()));
        }
    }

    /// Metadata passes through its type, which drops empty members as well as unknown ones.
    fn metadata(&mut self, value: &mut Value, place: &Place<'_>) -> Result<()> {
        let (metadata, findings) = read_metadata(value)?;
        for finding in findings {
            self.unknown.add(|| finding.within(&place.path()));
        }
        *value = model::to_value(metadata.view(), None, true)?;
        Ok(())
    }
}

/// Decodes metadata, with a finding for each unknown field.
pub(crate) fn read_metadata(value: &Value) -> Result<(ObjectMeta, Vec<Error>)> {
    let mut metadata = ObjectMeta::default();
    let mut reading = Reading::new(&Limits::DEFAULT, Wanted::All, true);
    model::from_value(value, metadata.place(), &mut reading)?;
    Ok((metadata, reading.findings.into_vec()))
}
