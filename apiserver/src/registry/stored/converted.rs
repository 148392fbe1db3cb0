//! Reads of a custom resource that a webhook converts.
//!
//! The collection shows an object without waiting, which a webhook cannot do. So it is asked for the objects as
//! they are stored, and they are converted and encoded here.

use std::sync::Arc;

use apimachinery::codec::{CodecFactory, Event, Format, Negotiated, WatchDecoder, WatchEncoder};
use apimachinery::meta::{ListMeta, Status, Table, TableColumnDefinition};
use apimachinery::rest::Request;
use apimachinery::{GroupVersionKind, Object, Unstructured, Value};
use bytes::Bytes;
use futures_util::stream;

use super::Store;
use crate::collection::{Presenter, list_response};
use crate::registry::answer;
use crate::registry::version::Version;
use crate::{Body, Rejection, Response};

impl Store {
    pub(super) async fn get_converted(
        &self,
        version: &Version,
        request: &Request,
        negotiated: &Negotiated,
    ) -> Result<Response, Rejection> {
        let object = self.load(version, &self.collection.find(request).await?).await?;
        answer::shown(200, &*object, negotiated, version)
    }

    pub(super) async fn list_converted(
        &self,
        version: &Version,
        request: &Request,
        negotiated: &Negotiated,
    ) -> Result<Response, Rejection> {
        let (selected, metadata) = self.collection.select(request).await?;
        list_response(self.load_all(version, &selected).await?, metadata, negotiated, version)
    }

    pub(super) async fn watch_converted(
        &self,
        version: &Arc<Version>,
        request: &Request,
        negotiated: Negotiated,
    ) -> Result<Response, Rejection> {
        let codecs = CodecFactory::default();
        let as_json = codecs.endpoint().negotiate_watch(Format::Json.media_type())?;
        let as_stored = Arc::new(AsStored { gvk: self.plan.coding.gvk.clone(), version: version.clone() });
        let source = self.collection.watch(request, as_json, as_stored).await?.into_body();

        let content_type = negotiated.content_type();
        let watch = ConvertedWatch {
            source,
            decoder: codecs.decoder().watch_as(Format::Json)?,
            encoder: negotiated.encoder().watch()?,
            negotiated,
            coding: self.plan.coding.clone(),
            version: version.clone(),
        };
        let chunks = stream::unfold(Some(watch), |watch| async move {
            let mut watch = watch?;
            let chunk = watch.source.next().await?.ok()?;
            let mut out = Vec::new();
            let Err(rejection) = watch.convert(&chunk, &mut out).await else {
                return Some((Ok(Bytes::from(out)), Some(watch)));
            };
            watch.encoder.encode(Event::Error(rejection.into()), &mut out).ok()?;
            Some((Ok(Bytes::from(out)), None))
        });
        Ok(answer::bytes(200, content_type, Body::from_stream(chunks)))
    }
}

struct ConvertedWatch {
    source: Body,
    decoder: WatchDecoder<Unstructured>,
    encoder: WatchEncoder,
    negotiated: Negotiated,
    coding: super::Coding,
    version: Arc<Version>,
}

impl ConvertedWatch {
    /// Appends the events that `chunk` completes.
    async fn convert(&mut self, chunk: &[u8], out: &mut Vec<u8>) -> Result<(), Rejection> {
        self.decoder.push(chunk);
        for event in self.decoder.by_ref() {
            let event = event.map_err(Status::internal)?.map(|decoded| decoded.into_object());
            let shown: Box<dyn Object> = match &event {
                Event::Error(status) => return Err(Status::clone(status).into()),
                // The presenter has made it, in the right version.
                Event::Bookmark(bookmark) => Box::new(bookmark.clone()),
                _ => {
                    let object = event.object().cloned().unwrap_or_default();
                    self.version.show(self.coding.convert_one(Box::new(object), self.version.gvk()).await?)?
                }
            };
            let mut view = self.negotiated.view_of(&*shown)?;
            if let Some(table) = view.as_mut().and_then(|view| view.downcast_mut::<Table>()) {
                table.column_definitions = self.version.columns();
                for row in &mut table.rows {
                    row.cells = self.version.cells(&*shown)?;
                }
            }
            self.encoder.encode(event.map(|_| view.as_deref().unwrap_or(&*shown)), out)?;
        }
        Ok(())
    }
}

/// Shows each object in whichever version it is stored.
struct AsStored {
    /// The same for every served version, so that they share the cached encodings.
    gvk: GroupVersionKind,
    version: Arc<Version>,
}

impl Presenter for AsStored {
    fn gvk(&self) -> &GroupVersionKind {
        &self.gvk
    }

    fn show(&self, stored: Box<dyn Object>) -> Result<Box<dyn Object>, Rejection> {
        Ok(stored)
    }

    fn empty(&self) -> Box<dyn Object> {
        self.version.empty()
    }

    fn empty_list(&self, metadata: ListMeta) -> Result<Box<dyn Object>, Rejection> {
        self.version.empty_list(metadata)
    }

    fn columns(&self) -> Vec<TableColumnDefinition> {
        Vec::new()
    }

    fn cells(&self, _shown: &dyn Object) -> Result<Vec<Value>, Rejection> {
        Ok(Vec::new())
    }
}
