//! One way to decode and encode every kind that Go has.

use std::sync::LazyLock;

use apimachinery::codec::{self, CodecFactory, Decoded, FieldValidation, Typing};
use apimachinery::meta::WatchEvent;
use apimachinery::scheme::Scheme;
use apimachinery::{Result, cbor, json, protobuf, yaml};

/// The built-in kinds and those of `meta.k8s.io`.
pub static CODECS: LazyLock<CodecFactory> =
    LazyLock::new(|| CodecFactory::new(Scheme::builder().install(apimachinery_api::register).build().unwrap()));

#[derive(Clone, Copy, PartialEq)]
pub enum Format {
    Json,
    PrettyJson,
    Yaml,
    Protobuf,
    Cbor,
}

/// What becomes of unknown fields.
#[derive(Clone, Copy, PartialEq)]
pub enum Unknown {
    Refuse,
    Keep,
    Drop,
}

pub enum Document {
    Object(Decoded),
    /// It carries no kind, so it is read and written by type.
    Event(WatchEvent),
}

impl Document {
    /// `kind` only tells a WatchEvent from the rest, which the scheme recognizes.
    pub fn decode(kind: &str, bytes: &[u8], format: Format, unknown: Unknown) -> Result<Self> {
        if kind == "WatchEvent" {
            return Ok(Self::Event(match format {
                Format::Json | Format::PrettyJson => json::from_slice(bytes)?,
                Format::Yaml => yaml::from_slice(bytes)?,
                Format::Protobuf => protobuf::from_slice(bytes)?,
                Format::Cbor => cbor::from_slice(bytes)?,
            }));
        }
        let validation = if unknown == Unknown::Refuse { FieldValidation::Strict } else { FieldValidation::Ignore };
        let decoder = CODECS.decoder().field_validation(validation).drop_unknown(unknown == Unknown::Drop);
        Ok(Self::Object(decoder.decode(bytes)?))
    }

    pub fn decode_stream(bytes: &[u8], typed: bool) -> Result<Vec<Self>> {
        let decoder = CODECS.decoder().typing(if typed { Typing::Mixed } else { Typing::Unstructured });
        decoder.drop_unknown(true).documents(bytes).map(|decoded| decoded.map(Self::Object)).collect()
    }

    pub fn encode(&self, format: Format) -> Result<Vec<u8>> {
        let encoder = CODECS.encoder(match format {
            Format::Json | Format::PrettyJson => codec::Format::Json,
            Format::Yaml => codec::Format::Yaml,
            Format::Protobuf => codec::Format::Protobuf,
            Format::Cbor => codec::Format::Cbor,
        });
        match (self, format) {
            (Self::Object(decoded), _) => {
                let mut out = Vec::new();
                encoder.pretty(format == Format::PrettyJson).encode_as(decoded.object(), decoded.gvk(), &mut out)?;
                Ok(out)
            }
            (Self::Event(event), Format::Json) => Ok((json::to_string(event)? + "\n").into()),
            (Self::Event(event), Format::PrettyJson) => json::to_string_pretty(event).map(Vec::from),
            (Self::Event(event), Format::Yaml) => yaml::to_string(event).map(Vec::from),
            (Self::Event(event), Format::Protobuf) => protobuf::to_vec(event),
            (Self::Event(event), Format::Cbor) => cbor::to_vec(event),
        }
    }
}

impl PartialEq for Document {
    fn eq(&self, other: &Self) -> bool {
        match (self, other) {
            (Self::Object(ours), Self::Object(theirs)) => ours.object() == theirs.object(),
            (Self::Event(ours), Self::Event(theirs)) => ours == theirs,
            _ => false,
        }
    }
}
