//! The layouts in which carrying would lose fields, which building a scheme refuses.

use std::any::TypeId;
use std::collections::{HashMap, HashSet};
use std::mem::discriminant;

use super::content::METADATA;
use super::position::field_of;
use super::schema_options::{Needs, is_substituted, item_notes, notes_on};
use super::validity::served_as;
use crate::compare_versions;
use crate::reflect::{Field, Note, Shape};
use crate::scheme::Registry;

/// One message for each such layout. The links must have been checked before.
pub(crate) fn carry_errors(registry: &Registry) -> Vec<String> {
    let families = &registry.families;
    let mut errors = Vec::new();
    for &id in &families.order {
        let Some(link) = &families.members[&id].link else { continue };
        for (rich, holder) in [(link.parent, id), (id, link.parent)] {
            if families.annotation(id, holder).is_none() {
                continue;
            }
            if !has_metadata(registry, rich) || !has_metadata(registry, holder) {
                let name = families.members[&id].name;
                errors.push(format!(
                    "{name} cannot carry fields unless it and the type that it converts to have ObjectMeta"
                ));
            }
            let versions = served_as(registry, rich, holder);
            errors.extend(versions.into_iter().filter_map(|version| missing_feature(registry, version, holder)));
        }
        let later = families.order.iter().skip_while(|&&other| other != id).skip(1);
        errors.extend(later.filter_map(|&other| shared_field(registry, id, other)));
    }
    errors
}

fn has_metadata(registry: &Registry, id: TypeId) -> bool {
    registry.of_type(id).is_some_and(|info| (info.new)().metadata().is_some())
}

/// The error for a carried field whose options need a cargo feature that is off. Its values could not
/// be checked, and so would never be restored.
fn missing_feature(registry: &Registry, rich: TypeId, holder: TypeId) -> Option<String> {
    let rich = registry.of_type(rich)?;
    let holder = registry.of_type(holder)?;
    let mut search = Search::default();
    search.lacks("", (rich.shape)(), &notes_on([], (rich.shape)()), Some((holder.shape)()));
    let (path, needs) = search.found?;
    let (option, feature) = if needs.cel { ("rule", "cel") } else { ("pattern, format or schema", "schema") };
    let place = if path.is_empty() { rich.name.to_owned() } else { format!("`{}` of {}", &path[1..], rich.name) };
    Some(format!(
        "what {} carries cannot be checked against the {option} on {place}; turn on apimachinery's feature `{feature}`",
        holder.name
    ))
}

/// Looks for an option that needs a missing feature, on a value that the holder does not have whole.
#[derive(Default)]
struct Search {
    found: Option<(String, Needs)>,
    /// The answer for each pair of types so far, since types may hold themselves.
    known: HashMap<(ShapeId, Option<ShapeId>), bool>,
}

impl Search {
    /// Whether `other`, the holder's type in the same place, lacks any part of `shape`.
    fn lacks(&mut self, path: &str, shape: Shape, notes: &[&'static Note], other: Option<Shape>) -> bool {
        let shape = shape.required();
        let other = other.map(Shape::required).filter(|other| discriminant(other) == discriminant(&shape));
        if type_of(shape).is_some() && type_of(shape) == other.and_then(type_of) {
            return false;
        }
        let mut lacking = HashSet::new();
        let lacks_content = match (shape, type_of(shape)) {
            _ if is_substituted(notes) => type_of(shape).is_some(),
            (Shape::List(item) | Shape::Map(item), _) => {
                // A newtype may be a list of itself.
                let is_endless = path.ends_with("[*][*][*][*]");
                !is_endless
                    && self.lacks(&format!("{path}[*]"), item(), &item_notes(notes, item()), other.and_then(item_of))
            }
            (Shape::Enum(ours), _) if ours.plain => {
                let theirs = if let Some(Shape::Enum(theirs)) = other { theirs.variants } else { &[] };
                ours.variants.iter().any(|variant| theirs.iter().all(|it| it.name != variant.name))
            }
            (_, Some(id)) if let Some(&lacks) = self.known.get(&(id, other.and_then(type_of))) => lacks,
            (_, Some(id)) => {
                let pair = (id, other.and_then(type_of));
                // This answers for the type where it holds itself.
                self.known.insert(pair, false);
                for field in fields_of(shape) {
                    if path.is_empty() && field.name == METADATA {
                        continue;
                    }
                    let theirs = other.and_then(|other| field_of(other, field.name)).map(|field| (field.shape)());
                    let notes = notes_on(field.own_notes(), (field.shape)());
                    if self.lacks(&format!("{path}.{}", field.name), (field.shape)(), &notes, theirs) {
                        lacking.insert(field.name);
                    }
                }
                self.known.insert(pair, !lacking.is_empty());
                !lacking.is_empty()
            }
            _ => false,
        };
        let lacks = other.is_none() || lacks_content;
        if lacks && self.found.is_none() {
            let mut needs = Needs::default();
            let is_text = !matches!(shape, Shape::Int(_) | Shape::Float32 | Shape::Float64);
            needs.add(notes, is_text, |name| lacking.is_empty() || lacking.contains(name));
            if needs.missing() != Needs::default() {
                self.found = Some((path.to_owned(), needs.missing()));
            }
        }
        lacks
    }
}

/// A struct variant has the type of its enum, and a name of its own.
type ShapeId = (TypeId, &'static str);

fn type_of(shape: Shape) -> Option<ShapeId> {
    match shape {
        Shape::Struct(shape) => Some(((shape.type_id)(), shape.name)),
        Shape::Enum(shape) => Some(((shape.type_id)(), shape.name)),
        _ => None,
    }
}

fn item_of(shape: Shape) -> Option<Shape> {
    if let Shape::List(item) | Shape::Map(item) = shape { Some(item()) } else { None }
}

fn fields_of(shape: Shape) -> Vec<&'static Field> {
    match shape {
        Shape::Struct(shape) => shape.members(),
        Shape::Enum(shape) if !shape.plain => shape.members(),
        _ => Vec::new(),
    }
}

/// What is carried goes back only to its own version. So if two newer versions have added the same
/// field to an older one that lies between them, neither would see the other's value.
fn shared_field(registry: &Registry, first: TypeId, second: TypeId) -> Option<String> {
    let families = &registry.families;
    let parent = families.members[&first].link.as_ref()?.parent;
    if families.members[&second].link.as_ref()?.parent != parent || registry.is_internal(parent) {
        return None;
    }
    if families.annotation(first, parent).is_none() && families.annotation(second, parent).is_none() {
        return None;
    }
    let first = registry.of_type(first)?;
    let second = registry.of_type(second)?;
    let parent = registry.of_type(parent)?;
    let first_version = first.gvks.first()?.version();
    let second_version = second.gvks.first()?.version();
    let parent_version = parent.gvks.first()?.version();
    if !is_later(first_version, parent_version) || !is_later(second_version, parent_version) {
        return None;
    }
    let (older, newer) =
        if compare_versions(first_version, second_version).is_gt() { (second, first) } else { (first, second) };
    let path = added_to_both((first.shape)(), (second.shape)(), (parent.shape)(), &mut HashSet::new())?;
    Some(format!(
        "{} and {} both have `{}`, which cannot be carried from one to the other through {}; \
         link {} to {} with `chain`, or make the hub a type that has the field",
        older.name,
        newer.name,
        path.trim_start_matches('.'),
        parent.name,
        newer.name,
        older.name
    ))
}

/// Whether `version` was released after `other`. Kubernetes ranks `v2alpha1` below `v1`, so the major
/// numbers are compared first.
fn is_later(version: &str, other: &str) -> bool {
    fn major(version: &str) -> &str {
        version.split(['a', 'b']).next().unwrap_or_default()
    }
    compare_versions(major(version), major(other)).then(compare_versions(version, other)).is_gt()
}

/// The path of a field that `first` and `second` have and `parent` lacks, and has under no other name.
fn added_to_both(first: Shape, second: Shape, parent: Shape, seen: &mut HashSet<ShapeId>) -> Option<String> {
    let [first, second, parent] = [first, second, parent].map(Shape::required);
    if let [Some(first), Some(second), Some(parent)] = [first, second, parent].map(item_of) {
        // Only a struct or an enum is followed, since a list may be a newtype that holds itself.
        type_of(first.required())?;
        let rest = added_to_both(first, second, parent, seen)?;
        return Some(format!("[*]{rest}"));
    }
    if !seen.insert(type_of(first)?) || parent.as_struct().is_none() {
        return None;
    }
    let may_be_renamed = fields_of(parent).iter().any(|field| field_of(first, field.name).is_none());
    fields_of(first).into_iter().find_map(|field| {
        let theirs = field_of(second, field.name)?;
        let rest = match field_of(parent, field.name) {
            Some(between) => added_to_both((field.shape)(), (theirs.shape)(), (between.shape)(), seen)?,
            None if may_be_renamed => return None,
            None => String::new(),
        };
        Some(format!(".{}{rest}", field.name))
    })
}
