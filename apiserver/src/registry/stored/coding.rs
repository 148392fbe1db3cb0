//! [`Coding`]: between objects and the values that the storage holds.

use std::mem;
use std::sync::Arc;

use apimachinery::codec::{CodecFactory, Format, StorageCodec};
use apimachinery::meta::Status;
use apimachinery::{GroupVersion, GroupVersionKind, Kind, Metadata, Object, StoredObject, Str, Unstructured};
use base64::Engine;
use base64::engine::general_purpose::STANDARD;
use bytes::Bytes;
use ring::digest::{SHA256, digest};

use crate::collection::{Decode, Presenter};
use crate::registry::stages::typed;
use crate::registry::version::Version;
use crate::{BoxFuture, Rejection};

/// Converts custom resources between versions, as the conversion webhook of their CRD does.
pub trait Converter: Send + Sync + 'static {
    /// Gives `objects` in `version`, in the same order. Of an object's metadata, only changes to the labels and the
    /// annotations are kept.
    fn convert<'a>(
        &'a self,
        objects: Vec<Unstructured>,
        version: &'a GroupVersion,
    ) -> BoxFuture<'a, Result<Vec<Unstructured>, Rejection>>;
}

#[derive(Clone)]
pub(in crate::registry) struct Coding {
    pub(super) decode: Decode,
    /// Discovery shows it, so that a storage migrator notices another storage version.
    pub(super) version_hash: String,
    /// Whether an accepted object is what a read of its stored value gives.
    pub(super) is_faithful: bool,
    /// The kind in the storage version.
    pub(super) gvk: GroupVersionKind,
    codec: StorageCodec,
    converter: Option<Arc<dyn Converter>>,
}

impl Coding {
    pub(in crate::registry) fn typed<T: Kind>(codecs: &CodecFactory, gvk: &GroupVersionKind, format: Format) -> Self {
        let format = if codecs.supports(format, gvk) { format } else { Format::Json };
        let codec = codecs.storage(gvk.group_version(), format);
        let reader = codec.clone();
        let decode: Decode = Arc::new(move |value| Ok(reader.decode_as::<T>(value)?.into_parts().0));
        Self { decode, version_hash: hash(gvk), is_faithful: T::GVK == *gvk, gvk: gvk.clone(), codec, converter: None }
    }

    pub(in crate::registry) fn custom(
        gvk: &GroupVersionKind,
        versions: Vec<Arc<Version>>,
        converter: Option<Arc<dyn Converter>>,
    ) -> Self {
        let codecs = CodecFactory::default();
        let decoder = codecs.decoder();
        let decode: Decode = Arc::new(move |value| {
            let object: Box<dyn Object> =
                decoder.decode_as::<Unstructured>(value).map_err(Status::internal)?.into_parts().0;
            // The schema may have gained a default since the object was stored, and selectors must see that too.
            let own = object.gvk();
            match versions.iter().find(|version| Some(version.gvk()) == own.as_ref()) {
                Some(version) => version.show(object),
                None => Ok(object),
            }
        });
        let codec = codecs.storage(gvk.group_version(), Format::Json);
        Self { decode, version_hash: hash(gvk), is_faithful: converter.is_none(), gvk: gvk.clone(), codec, converter }
    }

    pub(super) fn has_converter(&self) -> bool {
        self.converter.is_some()
    }

    /// The value to store for `object`. It has no resource version, since that is the revision of its key.
    pub(super) async fn encode(&self, object: &mut Box<dyn Object>) -> Result<Bytes, Rejection> {
        let resource_version = swap_resource_version(&mut **object, Str::new())?;
        let value = match object.downcast_ref::<Unstructured>() {
            Some(custom) if custom.gvk().as_ref() != Some(&self.gvk) => {
                let mut moved: Unstructured = typed(self.convert_one(Box::new(custom.clone()), &self.gvk).await?)?;
                // Without a webhook, the versions differ in nothing else.
                moved.set_gvk(&self.gvk);
                self.codec.encode(&moved)?
            }
            _ => self.codec.encode(&**object)?,
        };
        swap_resource_version(&mut **object, resource_version)?;
        // A cache keeps the value, so it should hold no spare capacity.
        Ok(value.into_boxed_slice().into())
    }

    /// As [`convert`](Self::convert).
    pub(super) async fn convert_one(
        &self,
        mut object: Box<dyn Object>,
        gvk: &GroupVersionKind,
    ) -> Result<Box<dyn Object>, Rejection> {
        self.convert(std::slice::from_mut(&mut object), gvk).await?;
        Ok(object)
    }

    /// Has the webhook, if there is one, convert those of `objects` that are not of the kind `gvk`.
    pub(super) async fn convert(
        &self,
        objects: &mut [Box<dyn Object>],
        gvk: &GroupVersionKind,
    ) -> Result<(), Rejection> {
        let Some(converter) = &self.converter else { return Ok(()) };
        let untyped = objects.iter_mut().filter_map(|object| object.downcast_mut::<Unstructured>());
        let places: Vec<&mut Unstructured> = untyped.filter(|object| object.gvk().as_ref() != Some(gvk)).collect();
        if places.is_empty() {
            return Ok(());
        }
        let failed =
            |why: &str| Status::internal(format_args!("the conversion webhook for {} {why}", gvk.group_kind()));

        let sent = places.iter().map(|object| Unstructured::clone(object)).collect();
        let converted = converter.convert(sent, &gvk.group_version()).await?;
        if converted.len() != places.len() {
            return Err(failed("answered with another number of objects").into());
        }
        for (place, mut new) in places.into_iter().zip(converted) {
            if new.gvk().as_ref() != Some(gvk) {
                return Err(failed("answered with another kind or version").into());
            }
            if new.key() != place.key() || new.uid() != place.uid() {
                return Err(failed("changed the name, the namespace or the UID of an object").into());
            }
            let answered = new.read_metadata().map_err(|_| failed("answered with malformed metadata"))?.into_owned();
            let mut metadata = place.read_metadata()?.into_owned();
            metadata.labels = answered.labels;
            metadata.annotations = answered.annotations;
            new.write_metadata(metadata)?;
            *place = new;
        }
        Ok(())
    }
}

/// Gives `object` the resource version `new`, and returns the one that it had.
pub(super) fn swap_resource_version(object: &mut dyn Object, mut new: Str) -> Result<Str, Rejection> {
    // Editing the whole metadata of an untyped object would parse and rewrite its managed fields.
    if let Some(custom) = object.downcast_mut::<Unstructured>() {
        let old = custom.resource_version().into();
        custom.set_resource_version(&new);
        return Ok(old);
    }
    object.edit_metadata(|metadata| mem::swap(&mut metadata.resource_version, &mut new))?;
    Ok(new)
}

fn hash(gvk: &GroupVersionKind) -> String {
    let name = format!("{}/{}/{}", gvk.group(), gvk.version(), gvk.kind());
    STANDARD.encode(&digest(&SHA256, name.as_bytes()).as_ref()[..8])
}
