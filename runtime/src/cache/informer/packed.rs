//! [`Packer`]: keeps objects encoded, and decodes them when they are read.

use std::sync::Arc;

use apimachinery::Object;
use apimachinery::codec::{CodecFactory, Decoder, FieldValidation, Format};
use apimachinery::meta::FieldsV1;

use super::field_sets::managed_fields;
use crate::cache::object_type::ObjectType;

/// An object in the store.
#[derive(Clone)]
pub(super) enum Held {
    Plain(Arc<dyn Object>),
    Packed(Arc<Packed>),
}

pub(super) struct Packed {
    format: Format,
    /// The object without its field sets.
    bytes: Box<[u8]>,
    /// One for each entry of `managedFields`. They stay apart because other objects share them.
    field_sets: Box<[Option<FieldsV1>]>,
}

pub(super) struct Packer {
    object_type: ObjectType,
    protobuf: Decoder,
    json: Decoder,
}

impl Packer {
    pub(super) fn new(object_type: ObjectType) -> Self {
        // These are the client's settings, so an unpacked object behaves as one that was never packed.
        let decoder = CodecFactory::default().decoder().field_validation(FieldValidation::Ignore).printable(true);
        let decoder = (object_type.target)(decoder);
        Self { object_type, protobuf: decoder.clone().format(Format::Protobuf), json: decoder.format(Format::Json) }
    }

    /// Leaves `object` as it was. It is `None` if no format gives back an equal object, as when a transform has
    /// set a field that is not serialized.
    pub(super) fn pack(&self, object: &mut dyn Object) -> Option<Held> {
        let take = |entry: &mut apimachinery::meta::ManagedFieldsEntry| entry.fields_v1.take().map(|set| *set);
        let field_sets: Box<[_]> = managed_fields(object).iter_mut().map(take).collect();
        let encoded = self.encode(object);
        restore(object, &field_sets);
        let (format, bytes) = encoded?;
        Some(Held::Packed(Arc::new(Packed { format, bytes, field_sets })))
    }

    pub(super) fn open(&self, held: Held) -> Arc<dyn Object> {
        match held {
            Held::Plain(object) => object,
            Held::Packed(packed) => {
                let mut object = self.decode(packed.format, &packed.bytes).expect("it decoded when it was packed");
                restore(&mut *object, &packed.field_sets);
                object.into()
            }
        }
    }

    fn encode(&self, object: &dyn Object) -> Option<(Format, Box<[u8]>)> {
        // Only protobuf holds the unknown fields that came in protobuf, and only JSON those that came in JSON.
        let formats: &[Format] = if object.is_built_in() { &[Format::Protobuf, Format::Json] } else { &[Format::Json] };
        formats.iter().find_map(|&format| {
            let bytes = (self.object_type.encode)(object, format)?;
            let is_lossless = *self.decode(format, &bytes)? == *object;
            // A copy has the exact size. Shrinking the buffer would leave a hole behind each object.
            is_lossless.then(|| (format, bytes.as_slice().into()))
        })
    }

    fn decode(&self, format: Format, bytes: &[u8]) -> Option<Box<dyn Object>> {
        let decoder = if format == Format::Protobuf { &self.protobuf } else { &self.json };
        decoder.decode(bytes).ok().map(|decoded| decoded.into_object())
    }
}

fn restore(object: &mut dyn Object, field_sets: &[Option<FieldsV1>]) {
    for (entry, set) in managed_fields(object).iter_mut().zip(field_sets) {
        entry.fields_v1 = set.clone().map(Box::new);
    }
}
