//! [`Frames`]: the events of one watch as bytes.

use apimachinery::codec::{Event, View, WatchEncoder};
use apimachinery::meta::Status;
use apimachinery::{Object, Value};
use bytes::Bytes;

use crate::Rejection;
use crate::collection::encodings::{Encodings, Role};
use crate::collection::present::{Presentation, table_of};
use crate::collection::stored::Stored;
use crate::storage::Revision;

const INITIAL_EVENTS_END: &str = "k8s.io/initial-events-end";

pub(super) struct Frames {
    presentation: Presentation,
    encoder: WatchEncoder,
    /// Only the first table of a watch has the columns.
    has_sent_columns: bool,
}

impl Frames {
    pub(super) fn new(presentation: Presentation) -> Result<Self, Rejection> {
        let encoder = presentation.negotiated.encoder().watch()?;
        Ok(Self { presentation, encoder, has_sent_columns: false })
    }

    /// The event that shows `stored` at `revision`. Other watchers share it through `encodings`.
    pub(super) fn event(
        &mut self,
        role: Role,
        stored: &Stored,
        revision: Revision,
        encodings: &Encodings,
    ) -> Result<Bytes, Rejection> {
        let form = self.presentation.form(role);
        let mut encode = || {
            let shown = self.presentation.show(stored, revision)?;
            self.encode(match role {
                Role::Modified => Event::Modified(&*shown),
                Role::Deleted => Event::Deleted(&*shown),
                Role::Added | Role::ListItem => Event::Added(&*shown),
            })
        };
        match form {
            Some(form) => encodings.get_or_encode(form, encode),
            None => encode().map(Bytes::from),
        }
    }

    pub(super) fn bookmark(&mut self, revision: Revision, ends_initial_events: bool) -> Result<Bytes, Rejection> {
        let mut empty = self.presentation.presenter.empty();
        empty.edit_metadata(|metadata| {
            metadata.resource_version = revision.to_string().into();
            if ends_initial_events {
                metadata.annotations.insert(INITIAL_EVENTS_END, "true".into());
            }
        })?;
        self.encode(Event::Bookmark(&*empty)).map(Bytes::from)
    }

    pub(super) fn error(&mut self, status: Status) -> Result<Bytes, Rejection> {
        self.encode(Event::Error(status)).map(Bytes::from)
    }

    fn encode(&mut self, event: Event<&dyn Object>) -> Result<Vec<u8>, Rejection> {
        let view = match event.object() {
            Some(shown) => self.view_of(*shown, matches!(event, Event::Bookmark(_)))?,
            None => None,
        };
        let mut frame = Vec::with_capacity(2048);
        self.encoder.encode(event.map(|shown| view.as_deref().unwrap_or(shown)), &mut frame)?;
        Ok(frame)
    }

    fn view_of(&mut self, shown: &dyn Object, is_bookmark: bool) -> Result<Option<Box<dyn Object>>, Rejection> {
        let Presentation { negotiated, presenter, .. } = &self.presentation;
        if negotiated.media_type().view() != View::Table {
            return Ok(negotiated.view_of(shown)?);
        }
        // A bookmark is no valid object, which the code for a column may count on.
        let cells = |count| if is_bookmark { Ok(vec![Value::Null; count]) } else { presenter.cells(shown) };
        let mut table = table_of(shown, negotiated, presenter.columns(), cells)?;
        if self.has_sent_columns {
            table.column_definitions.clear();
        }
        self.has_sent_columns = true;
        Ok(Some(table.into()))
    }
}
