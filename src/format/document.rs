//! What reading or writing one document involves in every format.

use std::any::TypeId;

use super::fragment_pool::FragmentPool;
use crate::base::expansion::Expansion;
use crate::base::findings::{Findings, Wanted};
use crate::base::identity::TypeMeta;
use crate::reflect::{Identity, Mut, Shape, StructShape};
use crate::{Error, ErrorKind, Limits, Reflect, Result};

/// The options and the state of reading one document.
pub(crate) struct Reading<'a> {
    pub(crate) limits: &'a Limits,
    pub(crate) findings: Findings,
    /// Keeps the memory of what is decoded in proportion to the input.
    pub(crate) expansion: Expansion,
    pub(crate) drop_unknown: bool,
    /// Whether the unknown fields of protobuf may be left out when the object is written in another format.
    pub(crate) is_printable: bool,
    /// The `apiVersion` and `kind` that the document states. It is set when a kind is read.
    pub(crate) type_meta: TypeMeta,
    /// A struct that declares only part of the document, as `PartialObjectMetadata` does. The members that it lacks
    /// are skipped, and not reported as unknown.
    pub(crate) partial: Option<TypeId>,
    /// What the document may share with the others of its stream.
    pub(crate) fragment_pool: Option<&'a FragmentPool>,
}

impl<'a> Reading<'a> {
    pub(crate) fn new(limits: &'a Limits, wanted: Wanted, drop_unknown: bool) -> Self {
        Self {
            limits,
            findings: Findings::new(wanted, limits),
            expansion: Expansion::new(limits),
            drop_unknown,
            is_printable: false,
            type_meta: TypeMeta::default(),
            partial: None,
            fragment_pool: None,
        }
    }

    #[inline]
    pub(crate) fn is_partial(&self, shape: &StructShape) -> bool {
        self.partial.is_some_and(|id| id == (shape.type_id)())
    }

    /// Runs `read` on a text other than the document, such as a fragment of it. `map` translates the offsets of
    /// the error and the findings to offsets in the document.
    pub(crate) fn with_offsets<T>(
        &mut self,
        map: impl Fn(usize) -> Option<usize>,
        read: impl FnOnce(&mut Self) -> Result<T>,
    ) -> Result<T> {
        let mark = self.findings.mark();
        let mut outcome = read(self);
        for finding in self.findings.since(mark) {
            finding.map_offset(&map);
        }
        if let Err(error) = &mut outcome {
            error.map_offset(&map);
        }
        outcome
    }
}

/// Reads a `T` for a caller who gets no findings. Every finding except an unknown field becomes an error.
/// A document of another kind is an error too.
pub(crate) fn read_as<T: Reflect>(read: impl FnOnce(Mut<'_>, &mut Reading<'_>) -> Result<()>) -> Result<T> {
    read_within(&Limits::DEFAULT, read)
}

/// [`read_as`], with other limits than the default ones.
pub(crate) fn read_within<T: Reflect>(
    limits: &Limits,
    read: impl FnOnce(Mut<'_>, &mut Reading<'_>) -> Result<()>,
) -> Result<T> {
    let mut value = T::zero();
    let mut reading = Reading::new(limits, Wanted::Losses, false);
    let outcome = read(value.place(), &mut reading);
    conclude(outcome, reading, T::shape().identity())?;
    Ok(value)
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
    // A wrong kind is reported first, because it is the likely cause of any other error.
    if let Some(identity) = identity
        && !identity.accepts(&reading.type_meta)
    {
        return Err(reading.type_meta.wrong_kind(&TypeMeta::from(&identity.gvk)));
    }
    outcome?;
    match reading.findings.into_vec().into_iter().next() {
        Some(finding) => Err(finding),
        None => Ok(()),
    }
}

/// The `apiVersion` and `kind` that a `T` is written with, if it is a kind.
pub(crate) fn type_meta_of<T: Reflect>() -> Option<TypeMeta> {
    T::shape().identity().map(|identity| TypeMeta::from(&identity.gvk))
}

/// The options and the state of writing one document.
pub(crate) struct Writing {
    pub(crate) drop_unknown: bool,
    /// The unknown fields that this format cannot hold. Protobuf has no tag for one that came by name, and the
    /// other formats have no name for one that came from protobuf.
    pub(crate) unwritable: Findings,
}

impl Writing {
    pub(crate) fn new(drop_unknown: bool) -> Self {
        Self { drop_unknown, unwritable: Findings::new(Wanted::All, &Limits::DEFAULT) }
    }

    /// Refuses the document if unknown fields would be lost.
    pub(crate) fn finish(self) -> Result<()> {
        let unwritable = self.unwritable.into_vec();
        if unwritable.is_empty() {
            return Ok(());
        }
        let error =
            Error::new(ErrorKind::UnknownField, "unknown fields cannot cross between protobuf and other formats");
        Err(error.with_hint("write the format that was read, or drop them").with_causes(unwritable))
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
