//! [`StorageCodec`], a versioning codec with a fixed version and format.

use super::{CodecFactory, Decoded, Decoder, Encoder, Format};
use crate::base::error::Subject;
use crate::{Error, GroupVersion, Object, Reflect, Result};

/// Writes objects in one version and format, as a server does for its storage. It reads any
/// version in any format, so both can change while old values remain.
///
/// No request is to blame for its errors, so each converts to a [`Status`](crate::meta::Status) with code 500.
///
/// ```
/// use apimachinery::codec::{CodecFactory, Format};
/// use apimachinery::{Kind, Object, Reflect, scheme::Scheme};
///
/// #[derive(Clone, Debug, PartialEq, Reflect, Object)]
/// #[object(group = "example.com", version = "v1")]
/// struct Oven {
///     #[api(tag = 1)]
///     celsius: i32,
/// }
///
/// let codecs = CodecFactory::new(Scheme::builder().kind::<Oven>().build()?);
/// let storage = codecs.storage(Oven::GVK.group_version(), Format::Protobuf);
/// let stored = storage.encode(&Oven { celsius: 250 })?;
/// assert!(stored.starts_with(b"k8s\0"));
/// assert_eq!(storage.decode_as::<Oven>(&stored)?.object().celsius, 250);
/// # Ok::<(), apimachinery::Error>(())
/// ```
#[derive(Clone, Debug)]
pub struct StorageCodec {
    encoder: Encoder,
    decoder: Decoder,
}

impl CodecFactory {
    /// A codec that stores objects in `version` and `format`.
    pub fn storage(&self, version: GroupVersion, format: Format) -> StorageCodec {
        StorageCodec { encoder: self.encoder(format).to_version(version), decoder: self.decoder().versioning() }
    }
}

impl StorageCodec {
    /// Converts `object` to the storage version, and writes it.
    pub fn encode(&self, object: &dyn Object) -> Result<Vec<u8>> {
        self.encoder.to_vec(object).map_err(in_storage)
    }

    /// Reads a stored value, applies its version's defaults, and converts it to its hub.
    pub fn decode(&self, stored: &[u8]) -> Result<Decoded> {
        self.decoder.decode(stored).map_err(in_storage)
    }

    /// [`decode`](Self::decode), converting to `T`.
    pub fn decode_as<T: Object + Reflect>(&self, stored: &[u8]) -> Result<Decoded<T>> {
        self.decoder.decode_as(stored).map_err(in_storage)
    }
}

fn in_storage(error: Error) -> Error {
    error.about(Subject::Storage)
}
