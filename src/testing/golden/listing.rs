//! [`Listing`]: the golden file that has a line for each field and variant of a kind, with its tag.
//!
//! No one object can show all that: two booleans are both `true`, an enum holds one variant, and a
//! field that was removed is not there to defend its tag.

use std::collections::BTreeMap;
use std::fmt;

use crate::reflect::{Field, Shape};
use crate::testing::plan::ShapeId;
use crate::{Error, FieldPath, Result, Segment};

const REMOVED: &str = "removed";

#[derive(Default)]
pub(super) struct Listing {
    /// By the steps that lead to the field. That of an inline struct is its tag in brackets.
    lines: BTreeMap<Vec<String>, Line>,
    /// The paths of the fields that reflection cannot see into.
    pub(super) serde_only: Vec<FieldPath>,
}

#[derive(Clone, Copy)]
struct Line {
    tag: u32,
    removed: bool,
}

impl Listing {
    pub(super) fn of(shape: Shape) -> Self {
        let mut listing = Self::default();
        listing.add(shape, &[], &mut Vec::new());
        listing
    }

    fn add(&mut self, shape: Shape, steps: &[String], ancestors: &mut Vec<ShapeId>) {
        let (id, fields, inner) = match shape {
            Shape::Option(inner) | Shape::List(inner) | Shape::Map(inner) => {
                return self.add(inner(), steps, ancestors);
            }
            Shape::Newtype(it) => (((it.type_id)(), it.name), &[][..], Some(it.inner)),
            Shape::Struct(it) => (((it.type_id)(), it.name), it.fields, None),
            Shape::Enum(it) => (((it.type_id)(), it.name), it.variants, None),
            Shape::SerdeOnly(_) => {
                self.serde_only.push(path(steps));
                return;
            }
            _ => return,
        };
        if ancestors.contains(&id) {
            return;
        }
        ancestors.push(id);
        if let Some(inner) = inner {
            self.add(inner(), steps, ancestors);
        }
        for field in fields {
            let mut steps = steps.to_vec();
            // An inline struct has no name on the wire, and without a tag no trace at all.
            let is_nameless = field.is(Field::INLINE) && matches!(shape, Shape::Struct(_));
            if !is_nameless || field.tag != 0 {
                steps.push(if is_nameless { format!("<{}>", field.tag) } else { field.name.into() });
                self.lines.insert(steps.clone(), Line { tag: field.tag, removed: false });
            }
            self.add((field.shape)(), &steps, ancestors);
        }
        ancestors.pop();
    }

    pub(super) fn parse(text: &str) -> Result<Self> {
        let mut listing = Self::default();
        for (index, line) in text.lines().enumerate().filter(|(_, line)| !line.trim().is_empty()) {
            let line = line.trim();
            let kept = line.strip_suffix(REMOVED).map(str::trim_end);
            let parts =
                kept.unwrap_or(line).rsplit_once(" = ").and_then(|(steps, tag)| Some((steps, tag.parse().ok()?)));
            let Some((steps, tag)) = parts else {
                let message = format!("line {} is not `FIELD = TAG` or `FIELD = TAG {REMOVED}`", index + 1);
                return Err(Error::invalid(message));
            };
            let steps = steps.split('.').map(|step| step.replace("\\d", ".")).collect();
            listing.lines.insert(steps, Line { tag, removed: kept.is_some() });
        }
        Ok(listing)
    }

    /// Checks this listing, of today's type, against `old`, and takes over its removed fields.
    pub(super) fn check_against(&mut self, old: &Self) -> Result<()> {
        let error_at = |steps: &[String], message: String| Err(Error::invalid(message).within(&path(steps)));
        let is_removed = |steps: &[String]| old.lines.get(steps).is_some_and(|line| line.removed);
        for (steps, &Line { tag, removed }) in &old.lines {
            // The fields of a removed field went with it.
            if (1..steps.len()).any(|length| is_removed(&steps[..length])) {
                continue;
            }
            if let Some(today) = self.lines.get(steps) {
                // A type that had no tags may gain them.
                if today.tag == tag || tag == 0 {
                    continue;
                }
                return error_at(steps, format!("the tag changed from {tag} to {}", today.tag));
            }
            let depth = steps.len() - 1;
            let name = spell(&steps[depth..]);
            match self.field_with_tag(&steps[..depth], tag) {
                Some(other) if removed => {
                    return error_at(other, format!("the tag {tag} was that of the removed `{name}`"));
                }
                Some(other) => {
                    let other = spell(&other[depth..]);
                    return error_at(
                        steps,
                        format!("the field is gone and `{other}` has its tag {tag}: renamed or reused"),
                    );
                }
                None if removed => {
                    self.lines.insert(steps.clone(), Line { tag, removed });
                }
                None => {
                    let hint =
                        format!("if that is meant, end its line with ` {REMOVED}` and delete the kind's other files");
                    return error_at(steps, format!("the field `{name}` was renamed or removed; {hint}"));
                }
            }
        }
        Ok(())
    }

    /// The field of `parent` that has `tag`. The tag 0 stands for none.
    fn field_with_tag(&self, parent: &[String], tag: u32) -> Option<&[String]> {
        if tag == 0 {
            return None;
        }
        let mut below = self.lines.range(parent.to_vec()..).take_while(|(steps, _)| steps.starts_with(parent));
        let (steps, _) = below.find(|(steps, line)| line.tag == tag && steps.len() == parent.len() + 1)?;
        Some(steps)
    }
}

fn path(steps: &[String]) -> FieldPath {
    steps.iter().filter(|step| !step.starts_with('<')).map(|step| Segment::member(step)).collect()
}

/// No name holds a backslash, so that can stand in for a dot.
fn spell(steps: &[String]) -> String {
    steps.iter().map(|step| step.replace('.', "\\d")).collect::<Vec<_>>().join(".")
}

impl fmt::Display for Listing {
    fn fmt(&self, f: &mut fmt::Formatter<'_>) -> fmt::Result {
        for (steps, line) in &self.lines {
            write!(f, "{} = {}", spell(steps), line.tag)?;
            if line.removed {
                write!(f, " {REMOVED}")?;
            }
            writeln!(f)?;
        }
        Ok(())
    }
}
