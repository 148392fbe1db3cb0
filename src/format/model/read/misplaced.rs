//! Recognizing an unknown field as a known one that is indented by one level too many or too few.

use crate::reflect::{Shape, StructShape};
use crate::{Error, ErrorKind, Segment};

/// Gives a hint to each unknown field among the `findings` within `root` that has none.
#[cold]
pub(super) fn explain(root: &'static StructShape, findings: &mut [Error]) {
    for finding in findings.iter_mut().filter(|it| it.kind() == ErrorKind::UnknownField && it.hint().is_none()) {
        if let Some(hint) = hint(root, finding.path().segments()) {
            *finding = finding.clone().with_hint(hint);
        }
    }
}

fn hint(root: &'static StructShape, path: &[Segment]) -> Option<String> {
    let (Segment::Field(name), ancestors) = path.split_last()? else { return None };
    // Follows the path to the struct that has the unknown field. `parent` is the struct above that one, and its field.
    let mut shape = Shape::Struct(root);
    let mut parent = None;
    for segment in ancestors {
        shape = match (shape.required(), segment) {
            (Shape::List(item) | Shape::Map(item), _) => item(),
            (Shape::Struct(outer), Segment::Field(member)) => {
                let field = outer.member(member)?;
                parent = Some((outer, field.name));
                (field.shape)()
            }
            _ => return None,
        };
    }
    // Indented too far: the struct above has such a field.
    if let Some((outer, sibling)) = parent
        && outer.member(name).is_some()
    {
        return Some(format!("did you mean to put it beside `{sibling}`?"));
    }
    // Not indented enough: exactly one struct below has such a field.
    let has_it = |shape: Shape| {
        let inner = if let Shape::List(item) = shape.required() { item() } else { shape };
        inner.required().as_struct().is_some_and(|inner| inner.member(name).is_some())
    };
    let mut homes = shape.required().as_struct()?.members();
    homes.retain(|field| has_it((field.shape)()));
    let [home] = homes[..] else { return None };
    Some(format!("did you mean to put it in `{}`?", home.name))
}
