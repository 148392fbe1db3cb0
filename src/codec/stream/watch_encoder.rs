//! [`WatchEncoder`]: events to the frames that kube-apiserver writes.

use super::Event;
use crate::base::error::Subject;
use crate::cbor::{self, head};
use crate::codec::{Encoder, Format};
use crate::meta::Status;
use crate::protobuf::wire;
use crate::{Error, ErrorKind, Kind, Object, Result};

/// Turns events into the frames that kube-apiserver writes.
///
/// ```
/// use apimachinery::codec::{CodecFactory, Event, Format};
/// use apimachinery::meta::PartialObjectMetadata;
///
/// let watch = CodecFactory::default().encoder(Format::Json).watch()?;
/// let mut body = Vec::new();
/// watch.encode(Event::Added(&PartialObjectMetadata::default()), &mut body)?;
/// assert_eq!(watch.content_type(), "application/json");
/// assert!(body.starts_with(br#"{"type":"ADDED","object":{"kind":"PartialObjectMetadata","#));
/// # Ok::<(), apimachinery::Error>(())
/// ```
#[derive(Clone, Debug)]
pub struct WatchEncoder {
    encoder: Encoder,
}

impl Encoder {
    /// An encoder for a watch, whose objects are written as by [`encode`](Self::encode), but never
    /// indented. YAML is refused.
    pub fn watch(&self) -> Result<WatchEncoder> {
        self.format().streamed()?;
        Ok(WatchEncoder { encoder: self.clone().pretty(false) })
    }
}

impl WatchEncoder {
    /// The `Content-Type` of the response.
    pub fn content_type(&self) -> &'static str {
        match self.encoder.format() {
            Format::Protobuf => "application/vnd.kubernetes.protobuf;stream=watch",
            Format::Cbor => super::CBOR_SEQUENCE,
            other => other.media_type(),
        }
    }

    /// Appends the frame of `event` to `out`. After an error, `out` is as it was.
    pub fn encode(&self, event: Event<&dyn Object>, out: &mut Vec<u8>) -> Result<()> {
        let start = out.len();
        self.frame(&event, out).inspect_err(|_| out.truncate(start))
    }

    fn frame(&self, event: &Event<&dyn Object>, out: &mut Vec<u8>) -> Result<()> {
        let type_name = event.type_name().as_bytes();
        match self.encoder.format() {
            Format::Protobuf => {
                let start = out.len();
                out.extend_from_slice(&[0; 4]);
                wire::put_bytes(out, 1, type_name);
                let extension = wire::open(out, 2);
                let raw = wire::open(out, 1);
                self.object(event, out)?;
                wire::close(out, raw);
                wire::close(out, extension);
                let length = u32::try_from(out.len() - start - 4).map_err(|_| {
                    Error::new(ErrorKind::Unsupported, "a protobuf watch event cannot exceed 4 GiB")
                        .about(Subject::OutputFormat)
                })?;
                out[start..start + 4].copy_from_slice(&length.to_be_bytes());
            }
            Format::Cbor => {
                out.extend_from_slice(cbor::MAGIC);
                head::put(out, head::MAP, 2);
                for text in [b"type", type_name, b"object"] {
                    head::put(out, head::BYTES, text.len() as u64);
                    out.extend_from_slice(text);
                }
                self.object(event, out)?;
            }
            _ => {
                for part in [br#"{"type":""#, type_name, br#"","object":"#] {
                    out.extend_from_slice(part);
                }
                self.object(event, out)?;
                // The object's newline moves to the end of the event.
                out.insert(out.len() - 1, b'}');
            }
        }
        Ok(())
    }

    fn object(&self, event: &Event<&dyn Object>, out: &mut Vec<u8>) -> Result<()> {
        match event {
            Event::Added(object) | Event::Modified(object) | Event::Deleted(object) | Event::Bookmark(object) => {
                self.encoder.encode(*object, out)
            }
            Event::Error(status) => self.encoder.encode_as(status, &Status::GVK, out),
        }
    }
}
