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

/// The conversion table must be free of other errors.
pub(crate) fn carry_errors(registry: &Registry) -> Vec<String> {
    let families = &registry.families;
    let mut errors = Vec::new();
    for &id in &families.order {
        let Some(link) = &families.members[&id].link else { continue };
        for (rich, holder) in [(link.parent, id), (id, link.parent)] {
            if families.annotation(id, holder).is_none() {
                continue;
            }
            if [rich, holder].iter().any(|&id| registry.of_type(id).is_none_or(|it| (it.new)().metadata().is_none())) {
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

/// A carried value that cannot be checked is never restored.
fn missing_feature(registry: &Registry, rich: TypeId, holder: TypeId) -> Option<String> {
    let (rich, holder) = (registry.of_type(rich)?, registry.of_type(holder)?);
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
                self.known.insert(pair, false);
                for field in fields_of(shape).into_iter().filter(|field| !path.is_empty() || is_checked(field)) {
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

fn is_checked(top_level: &Field) -> bool {
    top_level.name != METADATA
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
    families.annotation(first, parent).or(families.annotation(second, parent))?;
    let [first, second, parent] = [registry.of_type(first)?, registry.of_type(second)?, registry.of_type(parent)?];
    let is_newer = |a: &str, b: &str| compare_versions(a, b).is_gt();
    let [one, other, between] =
        [first.gvks.first()?, second.gvks.first()?, parent.gvks.first()?].map(|it| it.version());
    let (older, newer) = if is_newer(one, other) { (second, first) } else { (first, second) };
    // Kubernetes ranks `v2alpha1` below `v1`, so the major numbers are compared as well.
    let major = |version: &str| version.split(['a', 'b']).next().unwrap_or_default().to_owned();
    let follows = |version: &str| match compare_versions(&major(version), &major(between)) {
        std::cmp::Ordering::Equal => is_newer(version, between),
        order => order.is_gt(),
    };
    if !follows(one) || !follows(other) {
        return None;
    }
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

/// The path of a field that `first` and `second` have and `parent` lacks, and has under no other name.
fn added_to_both(first: Shape, second: Shape, parent: Shape, seen: &mut HashSet<ShapeId>) -> Option<String> {
    let [first, second, parent] = [first, second, parent].map(Shape::required);
    if let [Some(first), Some(second), Some(parent)] = [first, second, parent].map(item_of) {
        let is_plain = type_of(first.required()).is_some();
        return is_plain.then(|| added_to_both(first, second, parent, seen)).flatten().map(|rest| format!("[*]{rest}"));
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
