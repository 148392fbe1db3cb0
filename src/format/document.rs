//! What reading or writing one document involves in every format.

use std::any::TypeId;

use crate::base::expansion::Expansion;
use crate::base::findings::{Findings, Wanted};
use crate::base::identity::TypeMeta;
use crate::reflect::{Identity, Mut, Shape, StructShape};
use crate::{Error, ErrorKind, Limits, Reflect, Result};

/// The options and the findings of reading one document.
pub(crate) struct Reading<'a> {
    pub(crate) limits: &'a Limits,
    pub(crate) findings: Findings,
    pub(crate) expansion: Expansion,
    pub(crate) drop_unknown: bool,
    /// What the document called itself, once it has been read into a kind.
    pub(crate) type_meta: TypeMeta,
    /// The struct that stands for part of a larger one, so that its other members are not unknown.
    pub(crate) partial: Option<TypeId>,
}

impl<'a> Reading<'a> {
    pub(crate) fn new(limits: &'a Limits, wanted: Wanted, drop_unknown: bool) -> Self {
        Self {
            limits,
            findings: Findings::new(wanted, limits),
            expansion: Expansion::new(limits),
            drop_unknown,
            type_meta: TypeMeta::default(),
            partial: None,
        }
    }

    #[inline]
    pub(crate) fn is_partial(&self, shape: &StructShape) -> bool {
        self.partial.is_some_and(|id| id == (shape.type_id)())
    }

    /// Runs `read` on a text of its own, and moves the offsets of what it reports by `map`.
    pub(crate) fn with_offsets<T>(
        &mut self,
        map: impl Fn(usize) -> Option<usize>,
        read: impl FnOnce(&mut Self) -> Result<T>,
    ) -> Result<T> {
        let mark = self.findings.mark();
        let mut outcome = read(self);
        for problem in self.findings.since(mark).iter_mut().chain(outcome.as_mut().err()) {
            problem.map_offset(&map);
        }
        outcome
    }
}

/// Reads a `T` for a caller who gets no findings: any but an unknown field is an error, and so is
/// a document of another kind.
pub(crate) fn read_as<T: Reflect>(read: impl FnOnce(Mut<'_>, &mut Reading<'_>) -> Result<()>) -> Result<T> {
    read_within(&Limits::DEFAULT, read)
}

/// [`read_as`], with other limits than the default ones.
pub(crate) fn read_within<T: Reflect>(
    limits: &Limits,
    read: impl FnOnce(Mut<'_>, &mut Reading<'_>) -> Result<()>,
) -> Result<T> {
    let (mut value, mut reading) = (T::zero(), Reading::new(limits, Wanted::Losses, false));
    conclude(read(value.place(), &mut reading), reading, T::shape().identity()).map(|()| value)
}

/// [`read_as`], for a zero value of a type that is known only by its `shape`.
pub(crate) fn read_into(
    place: Mut<'_>,
    shape: Shape,
    read: impl FnOnce(Mut<'_>, &mut Reading<'_>) -> Result<()>,
) -> Result<()> {
    let mut reading = Reading::new(&Limits::DEFAULT, Wanted::Losses, false);
    conclude(read(place, &mut reading), reading, shape.identity())
}

fn conclude(outcome: Result<()>, reading: Reading<'_>, identity: Option<Identity>) -> Result<()> {
    // Another kind explains whatever else went wrong.
    if let Some(identity) = identity.filter(|identity| !identity.accepts(&reading.type_meta)) {
        return Err(reading.type_meta.wrong_kind(&TypeMeta::from(&identity.gvk)));
    }
    outcome?;
    reading.findings.into_vec().into_iter().next().map_or(Ok(()), Err)
}

/// What a `T` is written with: its own identity, if it is a kind.
pub(crate) fn type_meta_of<T: Reflect>() -> Option<TypeMeta> {
    T::shape().identity().map(|identity| TypeMeta::from(&identity.gvk))
}

/// The options of writing one document, and the unknown fields that its format cannot hold.
pub(crate) struct Writing {
    pub(crate) drop_unknown: bool,
    pub(crate) stranded: Findings,
}

impl Writing {
    pub(crate) fn new(drop_unknown: bool) -> Self {
        Self { drop_unknown, stranded: Findings::new(Wanted::All, &Limits::DEFAULT) }
    }

    /// Refuses the document if unknown fields would be lost.
    pub(crate) fn finish(self) -> Result<()> {
        let stranded = self.stranded.into_vec();
        if stranded.is_empty() {
            return Ok(());
        }
        let error =
            Error::new(ErrorKind::UnknownField, "unknown fields cannot cross between protobuf and other formats");
        Err(error.with_hint("write the format that was read, or drop them").with_causes(stranded))
    }
}

/// The finding for a member called `name` that its struct has no field for.
pub(crate) fn unknown_field(name: &str) -> Error {
    Error::new(ErrorKind::UnknownField, "unknown field").in_member(name)
}

/// The finding for a protobuf record that its struct has no field for.
pub(crate) fn unknown_tag(tag: u32) -> Error {
    Error::new(ErrorKind::UnknownField, format!("unknown field with protobuf tag {tag}"))
}

/// The finding for the second member called `name`.
pub(crate) fn duplicate_field(name: &str) -> Error {
    Error::new(ErrorKind::DuplicateField, "duplicate field").in_member(name)
}
