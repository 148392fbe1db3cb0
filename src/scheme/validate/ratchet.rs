//! Ratcheting: an update need not repair a value that was invalid before and that it leaves alone.
//!
//! Otherwise an object could not even lose its finalizers once a function has become stricter.

use std::collections::{HashMap, VecDeque};

use crate::format::model;
use crate::scheme::pairing::identity;
use crate::validation::{FieldError, FieldErrors};
use crate::{Object, Result, Segment, Str, Value};

const METADATA: &str = "metadata";

/// The two sides of an update, as documents that an error's path can be followed in.
pub(super) struct Update<'a> {
    new: Side<'a>,
    old: Side<'a>,
    subresource: &'a str,
}

struct Side<'a> {
    object: &'a dyn Object,
    document: Value,
}

/// What an error is about.
struct Subject {
    /// The error's path with list keys in place of indices, so that it survives a reordering.
    identity: Vec<Segment>,
    /// The path of the value that has to be unchanged.
    compared: Vec<Segment>,
}

impl<'a> Update<'a> {
    pub(super) fn new(new: &'a dyn Object, old: &'a dyn Object, subresource: &'a str) -> Result<Self> {
        Ok(Self { new: Side::new(new)?, old: Side::new(old)?, subresource })
    }

    /// Whether `error` lies in a top-level field, such as `spec`, that the update leaves as it was.
    pub(super) fn is_in_untouched_field(&self, error: &FieldError) -> bool {
        let Some(field) = error.path().segments().get(..1) else { return false };
        let value = find(&self.new.document, field);
        value.is_some() && value == find(&self.old.document, field)
    }

    /// `errors` without those that are among the `old_errors` and whose value has not changed.
    pub(super) fn ratchet(&self, errors: FieldErrors, old_errors: &FieldErrors) -> FieldErrors {
        // Each old error excuses one new error, so a second item with the same key is not let through.
        let mut excuses: HashMap<_, VecDeque<Vec<Segment>>> = HashMap::new();
        for error in old_errors {
            let subject = self.old.subject_of(error);
            excuses.entry((subject.identity, error.message())).or_default().push_back(subject.compared);
        }
        // All the errors within a list without keys compare that whole list, so it is compared once.
        let mut comparisons = HashMap::new();
        let mut kept = FieldErrors::new();
        for error in errors {
            let subject = self.new.subject_of(&error);
            let excuse = excuses.get_mut(&(subject.identity, error.message())).and_then(VecDeque::pop_front);
            let is_excused = excuse.is_some_and(|old_path| {
                let paths = (subject.compared, old_path);
                *comparisons.entry(paths).or_insert_with_key(|(new, old)| self.is_unchanged(new, old))
            });
            if !is_excused {
                kept.push(error);
            }
        }
        kept
    }

    fn is_unchanged(&self, new_path: &[Segment], old_path: &[Segment]) -> bool {
        if new_path.is_empty() && old_path.is_empty() {
            // An error about the object as a whole must not block a change to its metadata or its status.
            return self.new.content(self.subresource).eq(self.old.content(self.subresource));
        }
        find(&self.new.document, new_path) == find(&self.old.document, old_path)
    }
}

impl<'a> Side<'a> {
    fn new(object: &'a dyn Object) -> Result<Self> {
        let mut document = model::to_value(object.erased_view(), None, true)?;
        if let Some(Value::Map(metadata)) = document.as_map_mut().and_then(|members| members.get_mut(METADATA)) {
            // They change with every write.
            metadata.remove("managedFields");
        }
        Ok(Self { object, document })
    }

    /// The top-level members, but for the metadata and the one that `subresource` is named after.
    fn content(&self, subresource: &str) -> impl Iterator<Item = (&Str, &Value)> {
        self.document.as_map().into_iter().flatten().filter(move |(name, _)| *name != METADATA && *name != subresource)
    }

    fn subject_of(&self, error: &FieldError) -> Subject {
        let path = error.path().segments();
        let mut value = &self.document;
        let mut subject = Subject { identity: Vec::new(), compared: Vec::new() };
        for (depth, segment) in path.iter().enumerate() {
            // A path may name a field that is absent, or no field at all. Its parent is compared then.
            let Some(inner) = child(value, segment) else {
                if matches!(&path[..depth], [Segment::Field(name)] if name == METADATA) {
                    // Not all of the metadata, since the finalizers are in it.
                    subject.compared.push(segment.clone());
                    subject.identity.push(segment.clone());
                }
                break;
            };
            if matches!(segment, Segment::Index(_)) {
                // The items of a list without keys have no identity, so that list counts as a whole.
                let Some(keyed) = identity(self.object, &path[..=depth]) else { break };
                subject.identity = keyed;
            } else {
                subject.identity.push(segment.clone());
            }
            subject.compared.push(segment.clone());
            value = inner;
        }
        subject.identity.extend_from_slice(&path[subject.compared.len()..]);
        subject
    }
}

fn find<'a>(document: &'a Value, path: &[Segment]) -> Option<&'a Value> {
    path.iter().try_fold(document, child)
}

fn child<'a>(value: &'a Value, segment: &Segment) -> Option<&'a Value> {
    match segment {
        Segment::Field(name) | Segment::Key(name) => value.as_map()?.get(name),
        Segment::Index(index) => value.as_list()?.get(*index),
    }
}
