//! Listing a collection page by page and then watching it, through any interruption.

use std::time::Duration;

use anyhow::Result;
use apimachinery::codec::{Decoder, Event, Format, StreamError, Typing, View};
use apimachinery::meta::Status;
use apimachinery::rest::{ListWatch, Verb};
use apimachinery::{GroupVersionKind, Object};
use kitchen::connection::Incoming;

use crate::Client;

const PAUSE: Duration = Duration::from_millis(250);

impl Client {
    /// Ends only if the server will never allow it.
    pub async fn follow(&self, gvk: &GroupVersionKind, mut place: ListWatch) -> Result<()> {
        let (accept, decoder) = (self.codecs.accept(gvk, View::Object), self.codecs.decoder().typing(Typing::Mixed));
        loop {
            let request = place.request()?;
            let outcome = match self.connection.send(&request, &accept).await {
                Ok(body) if request.verb() == Some(Verb::List) => page(&decoder, body, &mut place).await,
                Ok(body) => watch(&decoder, body, &mut place).await,
                Err(error) => Err(error),
            };
            let Err(error) = outcome else { continue };
            match error.downcast_ref::<Status>() {
                Some(status) if matches!(status.code, 400..=406 | 422) => return Err(error),
                Some(status) => {
                    println!("refused with {}: {status}", status.code);
                    place.failed(status);
                    tokio::time::sleep(status.retry_after().unwrap_or(PAUSE)).await;
                }
                None => {
                    println!("interrupted: {error}");
                    tokio::time::sleep(PAUSE).await;
                }
            }
        }
    }
}

async fn page(decoder: &Decoder, mut body: Incoming, place: &mut ListWatch) -> Result<()> {
    let format = Format::from_media_type(&body.content_type)?;
    if place.is_at_start() {
        println!("listing in {format}");
    }
    let mut list = decoder.list(format)?;
    while let Some(chunk) = body.chunk().await? {
        for item in list.push(&chunk) {
            item.map(|item| show("LISTED", item.object())).or_else(skip)?;
        }
    }
    let summary = list.finish()?;
    let is_last = place.listed(&summary.metadata);
    println!("{} page of {}", if is_last { "last" } else { "a" }, summary.count);
    Ok(())
}

async fn watch(decoder: &Decoder, mut body: Incoming, place: &mut ListWatch) -> Result<()> {
    let format = Format::from_watch_content_type(&body.content_type)?;
    println!("watching in {format}");
    let mut watch = decoder.watch(format)?;
    while let Some(chunk) = body.chunk().await? {
        let outcome = watch.push(&chunk).try_for_each(|event| -> Result<()> {
            match event {
                Ok(Event::Error(status)) => return Err(status.into()),
                Ok(Event::Bookmark(_)) => {}
                Ok(event) => event.object().into_iter().for_each(|it| show(event.type_name(), it.object())),
                Err(error) => skip(error)?,
            }
            Ok(())
        });
        // The events before a failure must not come again.
        place.watched(watch.resource_version().unwrap_or_default());
        outcome?;
    }
    Ok(watch.finish()?)
}

fn show(what: &str, object: &dyn Object) {
    println!("{what} {}", object.metadata().map_or("", |metadata| metadata.name()));
}

/// One bad object does not stop the others.
fn skip(error: StreamError) -> Result<(), StreamError> {
    if error.is_fatal() {
        return Err(error);
    }
    eprintln!("skipping {error}");
    Ok(())
}
