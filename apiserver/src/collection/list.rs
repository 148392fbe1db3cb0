//! The body of a list, in any format and view.

use apimachinery::codec::{Encoder, Format, Negotiated, View};
use apimachinery::meta::{List, ListMeta, PartialObjectMetadata, Table};
use apimachinery::{Object, Unstructured, Value, yaml};
use bytes::Bytes;
use futures_util::{StreamExt, stream};
use tokio::task::coop::consume_budget;

use super::encodings::Role;
use super::layout::Layout;
use super::present::{Presentation, Presenter, response, table_of};
use super::stored::Stored;
use crate::{Body, Error, ErrorKind, Rejection, Response};

/// A chunk ends with the item that takes it past this size.
const CHUNK_BYTES: usize = 256 << 10;

/// Answers with a whole list of objects that [`Presenter::show`] gave.
pub(crate) fn list_response(
    shown: Vec<Box<dyn Object>>,
    metadata: ListMeta,
    negotiated: &Negotiated,
    presenter: &dyn Presenter,
) -> Result<Response, Rejection> {
    let layout = layout_of(&*empty_list(metadata, negotiated, presenter)?, negotiated)?;
    let encoder = ItemEncoder::new(negotiated, presenter)?;
    let items = shown.iter().map(|shown| encoder.encode(&**shown, negotiated, presenter));
    let items = items.collect::<Result<Vec<_>, _>>()?;
    let mut body = Vec::new();
    layout.open(items.len(), items.iter().map(Vec::len).sum(), &mut body);
    for (index, item) in items.iter().enumerate() {
        layout.push(index, item, &mut body);
    }
    layout.close(items.len(), &mut body);
    Ok(response(negotiated.content_type(), body.into()))
}

/// Answers with a list of stored objects, of which one chunk at a time is in memory.
pub(super) async fn stream(
    items: Vec<Stored>,
    metadata: ListMeta,
    presentation: Presentation,
) -> Result<Response, Rejection> {
    let Presentation { negotiated, presenter, .. } = &presentation;
    let content_type = negotiated.content_type();
    let layout = layout_of(&*empty_list(metadata, negotiated, &**presenter)?, negotiated)?;
    let encoder = ItemEncoder::new(negotiated, &**presenter)?;
    let mut body = ListBody { items, sent: 0, item_bytes: 0, layout, encoder, presentation };
    body.prepare().await?;

    let first = body.next_chunk()?;
    if body.is_done() {
        return Ok(response(content_type, first.into()));
    }
    let rest = stream::try_unfold(body, |mut body| async move {
        if body.is_done() {
            return Ok(None);
        }
        tokio::task::yield_now().await;
        match body.next_chunk() {
            Ok(chunk) => Ok(Some((chunk, body))),
            Err(cause) => Err(Error::new(ErrorKind::Interrupted, "an item cannot be encoded").with_source(cause)),
        }
    });
    Ok(response(content_type, Body::from_stream(stream::iter([Ok(first)]).chain(rest))))
}

struct ListBody {
    items: Vec<Stored>,
    /// How many items have been put into chunks.
    sent: usize,
    /// The size of all items together: exact if their encodings are shared, as protobuf's are, and else a guess.
    item_bytes: usize,
    layout: Layout,
    encoder: ItemEncoder,
    presentation: Presentation,
}

impl ListBody {
    /// Measures the items. It also finds a value that does not decode while the answer can still be a `Status`.
    async fn prepare(&mut self) -> Result<(), Rejection> {
        let is_shared = self.layout.is_compact() && self.presentation.form(Role::ListItem).is_some();
        for stored in &self.items {
            if is_shared {
                self.item_bytes += self.item(stored)?.len();
            } else {
                self.presentation.source.attributes(stored)?;
                self.item_bytes += stored.value().len();
            }
            consume_budget().await;
        }
        Ok(())
    }

    fn item(&self, stored: &Stored) -> Result<Bytes, Rejection> {
        let Presentation { negotiated, presenter, .. } = &self.presentation;
        let encode = || {
            let shown = self.presentation.show(stored, stored.revision())?;
            self.encoder.encode(&*shown, negotiated, &**presenter)
        };
        // What only people read is asked for too seldom to be worth its memory.
        match self.presentation.form(Role::ListItem) {
            Some(form) if self.layout.is_compact() => stored.encodings().get_or_encode(form, encode),
            _ => encode().map(Bytes::from),
        }
    }

    fn next_chunk(&mut self) -> Result<Bytes, Rejection> {
        let count = self.items.len();
        let mut chunk = Vec::with_capacity(self.item_bytes.min(CHUNK_BYTES) * 17 / 16 + 512);
        if self.sent == 0 {
            self.layout.open(count, self.item_bytes, &mut chunk);
        }
        while let Some(stored) = self.items.get(self.sent) {
            self.layout.push(self.sent, &self.item(stored)?, &mut chunk);
            self.sent += 1;
            if chunk.len() >= CHUNK_BYTES {
                break;
            }
        }
        if self.is_done() {
            self.layout.close(count, &mut chunk);
        }
        Ok(chunk.into())
    }

    fn is_done(&self) -> bool {
        self.sent == self.items.len()
    }
}

/// Encodes an object as an item of a list. The bytes do not depend on the list's metadata.
struct ItemEncoder {
    encoder: Encoder,
    /// The list without metadata, columns or items.
    blank: Box<dyn Object>,
    layout: Layout,
}

impl ItemEncoder {
    fn new(negotiated: &Negotiated, presenter: &dyn Presenter) -> Result<Self, Rejection> {
        let blank = match negotiated.media_type().view() {
            View::Table => Table::default().into(),
            _ => empty_list(ListMeta::default(), negotiated, presenter)?,
        };
        Ok(Self { encoder: negotiated.encoder(), layout: layout_of(&*blank, negotiated)?, blank })
    }

    fn encode(
        &self,
        shown: &dyn Object,
        negotiated: &Negotiated,
        presenter: &dyn Presenter,
    ) -> Result<Vec<u8>, Rejection> {
        let list = match negotiated.media_type().view() {
            View::Table => {
                let rows = table_of(shown, negotiated, presenter.columns(), |_| presenter.cells(shown))?.rows;
                self.encoder.to_vec(&Table { rows, ..Table::default() })?
            }
            View::MetadataList => {
                let list = List::from(vec![PartialObjectMetadata::of(shown)?]);
                // This gives the item its kind.
                self.encoder.to_vec(&PartialObjectMetadata::list_of(&list)?)?
            }
            _ if self.encoder.format() == Format::Yaml => self.yaml_list_of(shown)?,
            _ => self.list_of(shown)?,
        };
        Ok(self.layout.only_item(&list)?.to_vec())
    }

    fn list_of(&self, shown: &dyn Object) -> apimachinery::Result<Vec<u8>> {
        let mut out = Vec::with_capacity(2048);
        let mut list = self.encoder.list(&*self.blank)?;
        list.measure(shown)?;
        list.encode(shown, &mut out)?;
        list.finish(&mut out)?;
        Ok(out)
    }

    /// YAML has no list encoder, and the list's type is not known here. So the list is put together untyped.
    fn yaml_list_of(&self, shown: &dyn Object) -> apimachinery::Result<Vec<u8>> {
        let mut list: Unstructured = yaml::from_slice(&self.encoder.to_vec(&*self.blank)?)?;
        let mut item = yaml::from_slice::<Unstructured>(&self.encoder.to_vec(shown)?)?.into_content();
        // The items of a typed list do not name their kind.
        if !self.blank.is::<Unstructured>() {
            item.remove("apiVersion");
            item.remove("kind");
        }
        list.content_mut().insert("items", Value::from_iter([Value::from(item)]));
        Ok(yaml::to_string(&list)?.into_bytes())
    }
}

/// The list without its items, in the view that the client asked for.
fn empty_list(
    metadata: ListMeta,
    negotiated: &Negotiated,
    presenter: &dyn Presenter,
) -> Result<Box<dyn Object>, Rejection> {
    let list = presenter.empty_list(metadata)?;
    if negotiated.media_type().view() == View::Table {
        return Ok(table_of(&*list, negotiated, presenter.columns(), |_| Ok(Vec::new()))?.into());
    }
    Ok(negotiated.view_of(&*list)?.unwrap_or(list))
}

fn layout_of(empty: &dyn Object, negotiated: &Negotiated) -> Result<Layout, Rejection> {
    let encoder = negotiated.encoder();
    let member = if empty.is::<Table>() { "rows" } else { "items" };
    Layout::new(encoder.format(), &encoder.to_vec(empty)?, member)
}
