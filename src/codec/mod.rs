//! The [`CodecFactory`]: decoders and encoders for the kinds of a scheme, in every format.
//!
//! ```
//! use apimachinery::codec::{CodecFactory, Format};
//! use apimachinery::{meta::Status, scheme::Scheme};
//!
//! let codecs = CodecFactory::new(Scheme::builder().kind::<Status>().build()?);
//!
//! let decoded = codecs.decoder().decode(b"apiVersion: v1\nkind: Status\ncode: 404\nmesage: gone\n")?;
//! assert_eq!(decoded.object().downcast_ref::<Status>().unwrap().code, 404);
//! assert_eq!(
//!     decoded.findings()[0].to_string(),
//!     "line 4, column 1: mesage: unknown field; did you mean `message`?"
//! );
//!
//! let json = codecs.encoder(Format::Json).drop_unknown(true).to_vec(decoded.object())?;
//! assert_eq!(json, b"{\"kind\":\"Status\",\"apiVersion\":\"v1\",\"metadata\":{},\"code\":404}\n");
//! # Ok::<(), apimachinery::Error>(())
//! ```

mod as_written;
mod decoded;
mod decoder;
mod encoder;
mod format;
mod locate;
mod negotiate;
mod pieces;
pub(crate) mod status;
mod storage;
mod stream;

pub use as_written::is_list_of_objects;
pub use decoded::Decoded;
pub use decoder::{Decoder, Documents, FieldValidation, Typing};
pub use encoder::Encoder;
pub use format::Format;
pub use negotiate::{Endpoint, MediaType, Negotiated, View};
pub use pieces::{ListJoiner, Piece, PieceKind, Pieces};
pub use storage::StorageCodec;
pub use stream::{Event, ListDecoder, ListEncoder, ListSummary, StreamError, WatchDecoder, WatchEncoder};

use crate::scheme::Scheme;
use crate::{Error, ErrorKind, GroupVersionKind, Result};

/// Makes decoders and encoders for the kinds of a scheme. It is cheap to clone and to share.
#[derive(Clone, Debug, Default)]
pub struct CodecFactory {
    scheme: Scheme,
}

impl CodecFactory {
    /// Codecs for the kinds of `scheme`.
    pub fn new(scheme: Scheme) -> Self {
        Self { scheme }
    }

    /// The scheme.
    pub fn scheme(&self) -> &Scheme {
        &self.scheme
    }

    /// A decoder that detects the format from the bytes.
    pub fn decoder(&self) -> Decoder {
        Decoder::new(self.scheme.clone())
    }

    /// A decoder for the format that a `Content-Type` names.
    pub fn decoder_for(&self, media_type: &str) -> Result<Decoder> {
        Ok(self.decoder().format(Format::from_media_type(media_type)?))
    }

    /// An encoder for `format`.
    pub fn encoder(&self, format: Format) -> Encoder {
        Encoder::new(self.scheme.clone(), format)
    }

    /// An encoder for the format that `media_type` names.
    pub fn encoder_for(&self, media_type: &str) -> Result<Encoder> {
        Format::from_media_type(media_type).map(|format| self.encoder(format))
    }

    /// Whether objects of the kind `gvk` can be written in `format`. Protobuf
    /// needs a registered type with tags, and the other formats take any kind.
    pub fn supports(&self, format: Format, gvk: &GroupVersionKind) -> bool {
        format != Format::Protobuf || self.scheme.registry().find(gvk).is_some_and(|info| info.has_protobuf())
    }
}

fn internal_on_the_wire(gvk: &GroupVersionKind) -> Error {
    Error::new(ErrorKind::Unsupported, format!("the internal version of {} is never on the wire", gvk.group_kind()))
        .with_hint("use a served version")
}
