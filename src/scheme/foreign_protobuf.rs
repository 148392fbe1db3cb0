//! Protobuf for [`Foreign`] types, which have no tags of their own.

use super::SchemeBuilder;
use crate::base::findings::Wanted;
use crate::format::document::Reading;
use crate::reflect::{Mut, Ref};
use crate::{Error, ErrorKind, Foreign, Limits, Object, Reflect, Result, json, protobuf};

/// The protobuf form that a serde-only type was given.
#[derive(Clone, Copy)]
pub(crate) struct ForeignProtobuf {
    pub(crate) encode: fn(object: &dyn Object, out: &mut Vec<u8>, drop_unknown: bool) -> Result<()>,
    pub(crate) decode: Decode,
}

type Decode = fn(&[u8], &mut Reading<'_>) -> Result<Box<dyn Object>>;

impl SchemeBuilder {
    /// Gives a [`Foreign<T>`] the protobuf form of `Twin`, a derived type with the same JSON form.
    /// That is how k8s-openapi's `Pod` is read from protobuf, with the built-in `Pod` as its twin.
    ///
    /// Objects cross between the two as JSON. A field that only one of them has is an unknown
    /// field to the other.
    ///
    /// ```
    /// use apimachinery::codec::{CodecFactory, Format};
    /// use apimachinery::{Foreign, GroupVersionKind, Reflect, scheme::Scheme};
    ///
    /// #[derive(Clone, Debug, Default, PartialEq, serde::Serialize, serde::Deserialize)]
    /// struct Oven {
    ///     celsius: i32,
    /// }
    ///
    /// #[derive(Reflect)]
    /// struct TaggedOven {
    ///     #[api(tag = 1)]
    ///     celsius: i32,
    /// }
    ///
    /// let builder = Scheme::builder().kind_as::<Foreign<Oven>>(GroupVersionKind::new("example.com", "v1", "Oven"));
    /// let codecs = CodecFactory::new(builder.protobuf_twin::<Oven, TaggedOven>().build()?);
    /// let bytes = codecs.encoder(Format::Protobuf).to_vec(&Foreign(Oven { celsius: 250 }))?;
    /// assert_eq!(codecs.decoder().decode_as::<Foreign<Oven>>(&bytes)?.object().celsius, 250);
    /// # Ok::<(), apimachinery::Error>(())
    /// ```
    pub fn protobuf_twin<T, Twin: Reflect>(mut self) -> Self
    where
        Foreign<T>: Object + Reflect,
    {
        if !protobuf::has_form(Twin::shape()) {
            self.error(format!("the twin {} has no protobuf form", std::any::type_name::<Twin>()));
        }
        self.with_protobuf::<Foreign<T>>(ForeignProtobuf {
            encode: write_as::<Twin>,
            decode: read_as::<Foreign<T>, Twin>,
        })
    }

    /// Gives a [`Foreign<T>`] the protobuf form that prost derived for `T`.
    #[cfg(feature = "prost")]
    pub fn prost_message<T: prost::Message + Default>(self) -> Self
    where
        Foreign<T>: Object + Reflect,
    {
        self.with_protobuf::<Foreign<T>>(ForeignProtobuf {
            encode: |object, out, _| {
                if let Some(Foreign(message)) = object.downcast_ref::<Foreign<T>>() {
                    message.encode_raw(out);
                }
                Ok(())
            },
            decode: |message, _| match T::decode(message) {
                Ok(decoded) => Ok(Box::new(Foreign(decoded))),
                Err(error) => Err(Error::syntax(error.to_string()).with_source(error)),
            },
        })
    }

    fn with_protobuf<T: Object + Reflect>(mut self, protobuf: ForeignProtobuf) -> Self {
        let index = self.type_index::<T>();
        self.registry.types[index].foreign_protobuf = Some(protobuf);
        self
    }
}

fn read_as<T: Object + Reflect, Twin: Reflect>(message: &[u8], reading: &mut Reading<'_>) -> Result<Box<dyn Object>> {
    let mut twin = Twin::zero();
    let mut object = T::zero();
    protobuf::read(message, twin.place(), reading)?;
    // Unknown protobuf records stay behind. Each is among the findings already.
    copy_through_json(twin.view(), object.place(), true, reading)?;
    Ok(Box::new(object))
}

fn write_as<Twin: Reflect>(object: &dyn Object, out: &mut Vec<u8>, drop_unknown: bool) -> Result<()> {
    let mut twin = Twin::zero();
    let wanted = if drop_unknown { Wanted::Nothing } else { Wanted::All };
    let mut reading = Reading::new(&Limits::DEFAULT, wanted, true);
    copy_through_json(object.erased_view(), twin.place(), drop_unknown, &mut reading)?;
    let lost = reading.findings.into_vec();
    if !lost.is_empty() {
        let error = Error::new(ErrorKind::UnknownField, "the protobuf twin cannot hold every field");
        return Err(error.with_hint("write another format, or drop them").with_causes(lost));
    }
    protobuf::write(out, twin.view(), drop_unknown)
}

fn copy_through_json(from: Ref<'_>, to: Mut<'_>, drop_unknown: bool, reading: &mut Reading<'_>) -> Result<()> {
    let mut text = Vec::with_capacity(4096);
    json::write(&mut text, from, None, drop_unknown)?;
    // The findings get no positions, since this text is not the input.
    reading.with_offsets(|_| None, |reading| json::read(json::utf8(&text)?, to, reading))
}
