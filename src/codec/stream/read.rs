//! Decoding the objects of a stream, with everything that a [`Decoder`] does to a document.

use super::with_source;
use crate::codec::decoder::{Identified, Target};
use crate::codec::{Decoded, Decoder, FieldValidation, Format};
use crate::format::document::Reading;
use crate::format::model;
use crate::format::model::Source;
use crate::protobuf::wire::Records;
use crate::{Error, ErrorKind, Object, Reflect, Result, protobuf};

/// A decoder, and the type that its caller named, if any.
pub(super) struct Objects<T: ?Sized> {
    pub(super) decoder: Decoder,
    pub(super) target: Option<Target>,
    downcast: fn(Decoded) -> Option<Decoded<T>>,
}

impl Objects<dyn Object> {
    pub(super) fn any(decoder: &Decoder) -> Self {
        Self { decoder: decoder.for_stream(), target: decoder.target, downcast: Some }
    }
}

impl<T: Object + Reflect> Objects<T> {
    pub(super) fn typed(decoder: &Decoder) -> Self {
        Self { decoder: decoder.for_stream(), target: Some(Target::of::<T>()), downcast: Decoded::downcast }
    }
}

impl<T: ?Sized> Objects<T> {
    /// Decodes a whole document, whose bounds are known.
    pub(super) fn decode(&self, format: Format, document: &[u8]) -> Result<Decoded<T>> {
        self.decoder.limits.check_document(document.len())?;
        if format != Format::Protobuf {
            return with_source!(format, document, &self.decoder.limits, |source| self.read(format, source));
        }
        let mut reading = self.decoder.reading();
        let read = self.decoder.read_protobuf(document, self.target, &mut reading)?;
        self.accept(format, read, reading)
    }

    /// Decodes the next value of `source`.
    pub(super) fn read<'a, S: Source<'a> + Clone>(&self, format: Format, source: &mut S) -> Result<Decoded<T>> {
        let mut reading = self.decoder.reading();
        let read = self.decoder.read_named(source, self.target, &mut reading)?;
        self.accept(format, read, reading)
    }

    /// Validates, defaults and converts an object that has been read.
    pub(super) fn accept(&self, format: Format, (object, gvk): Identified, reading: Reading<'_>) -> Result<Decoded<T>> {
        let findings = self.validate(reading)?;
        let object = self.decoder.complete(object, self.target)?;
        self.narrow(Decoded { object, gvk, format, findings, position: None })
    }

    pub(super) fn narrow(&self, decoded: Decoded) -> Result<Decoded<T>> {
        (self.downcast)(decoded).ok_or_else(|| Error::new(ErrorKind::WrongKind, "the object decoded to another type"))
    }

    /// The findings of `reading`, unless the decoder is strict.
    pub(super) fn validate(&self, reading: Reading<'_>) -> Result<Vec<Error>> {
        let findings = reading.findings.into_vec();
        if self.decoder.field_validation == FieldValidation::Strict && !findings.is_empty() {
            return Err(Error::strict().with_causes(findings));
        }
        Ok(findings)
    }
}

/// Reads a part of the protocol, which is neither typed nor converted. Protobuf has no envelope here.
pub(super) fn read_bare<T: Reflect>(format: Format, bytes: &[u8], reading: &mut Reading<'_>) -> Result<T> {
    let mut value = T::zero();
    let limits = reading.limits;
    match format {
        Format::Protobuf => protobuf::read(bytes, value.place(), reading),
        _ => with_source!(format, bytes, limits, |source| model::read(source, value.place(), reading)),
    }?;
    Ok(value)
}

/// The bytes within the message of a `RawExtension`.
pub(super) fn raw_content(message: &[u8]) -> Result<Option<&[u8]>> {
    let mut records = Records::new(message);
    let mut content = None;
    while let Some((tag, payload)) = records.next_record()? {
        if tag == 1 {
            content = Some(payload.bytes()?);
        }
    }
    Ok(content)
}
