//! Watches and lists, read and written piece by piece, with no I/O.

mod error;
mod event;
mod inbox;
mod items;
mod json_end;
mod list_decoder;
mod list_encoder;
mod read;
mod salvage;
mod split;
mod watch_decoder;
mod watch_encoder;

pub use error::StreamError;
pub use event::Event;
pub use list_decoder::{ListDecoder, ListSummary};
pub use list_encoder::ListEncoder;
pub use watch_decoder::WatchDecoder;
pub use watch_encoder::WatchEncoder;

use super::Format;
use crate::{Error, ErrorKind, Result};

/// Evaluates `$body` with a `Source` over `$bytes`, which are in a format with named members.
macro_rules! with_source {
    ($format:expr, $bytes:expr, $limits:expr, |$source:ident| $body:expr) => {
        match $format {
            crate::codec::Format::Cbor => {
                let $source = &mut crate::cbor::reader::Reader::new($bytes, $limits);
                $body
            }
            _ => crate::json::utf8($bytes).and_then(|text| {
                let $source = &mut crate::json::reader::Reader::new(text, $limits);
                $body
            }),
        }
    };
}
use with_source;

/// How far past `max_depth` a bad object is followed, to find its name and its end. In CBOR each level
/// takes memory, so there has to be a bound.
const SPARE_DEPTH: usize = 10_000;

const CBOR_SEQUENCE: &str = "application/cbor-seq";
const ITEMS: &str = "items";
const ITEMS_TAG: u32 = 2;

impl Format {
    /// The format of a watch whose response has this `Content-Type`.
    ///
    /// ```
    /// use apimachinery::codec::Format;
    ///
    /// let content_type = "application/vnd.kubernetes.protobuf;stream=watch";
    /// assert_eq!(Format::from_watch_content_type(content_type)?, Format::Protobuf);
    /// # Ok::<(), apimachinery::Error>(())
    /// ```
    pub fn from_watch_content_type(content_type: &str) -> Result<Self> {
        if content_type.split(';').next().is_some_and(|essence| essence.trim().eq_ignore_ascii_case(CBOR_SEQUENCE)) {
            return Ok(Self::Cbor);
        }
        Self::from_media_type(content_type)?.streamed()
    }

    /// This format, unless Kubernetes has no framing for it.
    fn streamed(self) -> Result<Self> {
        if self == Self::Yaml {
            return Err(Error::new(ErrorKind::Unsupported, "YAML cannot be streamed").with_hint("use JSON"));
        }
        Ok(self)
    }
}
