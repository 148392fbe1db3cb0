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
    let (Segment::Field(name), way) = path.split_last()? else { return None };
    let (mut shape, mut parent) = (Shape::Struct(root), None);
    for step in way {
        shape = match (shape.required(), step) {
            (Shape::List(item) | Shape::Map(item), _) => item(),
            (Shape::Struct(outer), Segment::Field(step)) => {
                let field = outer.member(step)?;
                parent = Some((outer, field.name));
                (field.shape)()
            }
            _ => return None,
        };
    }
    if let Some((_, sibling)) = parent.filter(|(outer, _)| outer.member(name).is_some()) {
        return Some(format!("did you mean to put it beside `{sibling}`?"));
    }
    let has_it = |shape: Shape| {
        let inner = if let Shape::List(item) = shape.required() { item() } else { shape };
        inner.required().as_struct().is_some_and(|inner| inner.member(name).is_some())
    };
    let mut homes = shape.required().as_struct()?.members();
    homes.retain(|field| has_it((field.shape)()));
    let [home] = homes[..] else { return None };
    Some(format!("did you mean to put it in `{}`?", home.name))
}
