//! Lists, watches and tables.

use std::convert::Infallible;
use std::sync::Arc;
use std::time::Duration;

use apimachinery::codec::{Event, Negotiated, WatchEncoder};
use apimachinery::meta::{List, ResourceVersionMatch, Status, Table, TableColumnDefinition};
use apimachinery::rest::{Request, WatchStart};
use apimachinery::server::{Filter, list_options};
use apimachinery::validation::Rejection;
use apimachinery::{Object, Result, json};
use futures::{StreamExt, stream};
use http_body_util::{BodyExt, StreamBody};
use hyper::body::Frame;
use kitchen::listener::{Response, respond};
use kitchen::pizza::internal::Pizza;

use crate::routes::{Server, send};

/// How long a watch lasts at most.
const MAX_WATCH_SECONDS: u64 = 3600;

impl Server {
    /// A server may ignore `limit`, and this one does.
    pub fn list(&self, request: &Request, negotiated: &Negotiated) -> Result<Response, Rejection> {
        let options = list_options(request)?;
        let filter = Filter::new(request, &[])?;
        let store = self.store();
        let revision = store.revision.borrow().to_string();
        // Only the latest state is kept.
        if options.resource_version_match == ResourceVersionMatch::EXACT && options.resource_version != *revision {
            return Err(Status::expired("only the latest resource version can be listed").into());
        }
        let mut list: List<Pizza> = store.all()?.into_iter().filter(|pizza| filter.matches(pizza)).collect();
        list.metadata.resource_version = revision.into();
        send(200, negotiated, &*with_columns(&list, &list.items, negotiated)?.unwrap_or_else(|| list.into()))
    }

    pub fn watch(self: Arc<Self>, request: &Request, negotiated: Negotiated) -> Result<Response, Rejection> {
        let options = list_options(request)?;
        let start = WatchStart::new(&options);
        let seen = match &start {
            WatchStart::After(version) => {
                version.parse().map_err(|_| Status::bad_request("resourceVersion is not a number"))?
            }
            WatchStart::InitialEvents(_) | WatchStart::Now => *self.store().revision.borrow(),
        };
        let seconds = options.timeout_seconds.and_then(|it| u64::try_from(it).ok()).filter(|seconds| *seconds > 0);
        let timeout = Duration::from_secs(seconds.unwrap_or(MAX_WATCH_SECONDS).min(MAX_WATCH_SECONDS));

        let mut response = respond(200, negotiated.content_type(), Vec::new());
        let mut writes = self.store().revision.subscribe();
        writes.mark_changed();
        let filter = Filter::new(request, &[])?;
        let encoder = negotiated.encoder().watch()?;
        let watch = Watch { server: self, filter, encoder, negotiated, start: Some(start), seen };
        let chunks = stream::unfold(Some((watch, writes)), async |state| {
            let (mut watch, mut writes) = state?;
            let mut chunk = Vec::new();
            writes.changed().await.ok()?;
            let Err(rejection) = watch.catch_up(&mut chunk) else { return Some((chunk, Some((watch, writes)))) };
            watch.encoder.encode(Event::Error(rejection.into()), &mut chunk).ok()?;
            Some((chunk, None))
        });
        let frames = chunks.map(|chunk| Ok::<_, Infallible>(Frame::data(chunk.into())));
        *response.body_mut() = StreamBody::new(frames.take_until(tokio::time::sleep(timeout))).boxed_unsync();
        Ok(response)
    }
}

struct Watch {
    server: Arc<Server>,
    filter: Filter,
    encoder: WatchEncoder,
    negotiated: Negotiated,
    /// Until the first events have been sent.
    start: Option<WatchStart>,
    /// The last revision that the client knows.
    seen: u64,
}

impl Watch {
    fn catch_up(&mut self, out: &mut Vec<u8>) -> Result<(), Rejection> {
        let store = self.server.store();
        let revision = *store.revision.borrow();
        let seen = std::mem::replace(&mut self.seen, revision);
        let events: Vec<Event<Pizza>> = match self.start.take() {
            Some(WatchStart::InitialEvents(initial)) => {
                let pizzas = store.all()?.into_iter().filter(|pizza| self.filter.matches(pizza));
                let empty: Pizza = json::from_str("{}")?;
                initial.events(pizzas, &revision.to_string(), empty)?.collect()
            }
            _ => store
                .since(seen)
                .ok_or_else(|| Status::expired(format_args!("too old resource version: {seen}")))?
                .filter_map(|it| self.filter.event(it.old.as_ref(), it.new.as_ref(), &it.revision.to_string()))
                .collect(),
        };
        for event in events {
            let shown = event.object().map(|pizza| show(pizza.clone(), &self.negotiated)).transpose()?;
            self.encoder.encode(event.as_ref().map(|pizza| shown.as_deref().unwrap_or(pizza)), out)?;
        }
        Ok(())
    }
}

/// One pizza in the view that the client asked for.
pub fn show(pizza: Pizza, negotiated: &Negotiated) -> Result<Box<dyn Object>> {
    Ok(with_columns(&pizza, std::slice::from_ref(&pizza), negotiated)?.unwrap_or_else(|| pizza.into()))
}

/// The view that goes in place of `object`, if any. A table gets a column about its `pizzas`.
fn with_columns(object: &dyn Object, pizzas: &[Pizza], negotiated: &Negotiated) -> Result<Option<Box<dyn Object>>> {
    let mut view = negotiated.view_of(object)?;
    if let Some(table) = view.as_mut().and_then(|view| view.downcast_mut::<Table>()) {
        let column = TableColumnDefinition { name: "Toppings".into(), r#type: "string".into(), ..Default::default() };
        table.column_definitions.push(column);
        for (row, pizza) in table.rows.iter_mut().zip(pizzas) {
            let names: Vec<&str> = pizza.spec.toppings.iter().map(|topping| topping.name.as_str()).collect();
            row.cells.push(names.join(",").into());
        }
    }
    Ok(view)
}
