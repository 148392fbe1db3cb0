//! Listing a collection page by page and then watching it, through any interruption.

use std::time::Instant;

use anyhow::Result;
use apimachinery::GroupVersionKind;
use apimachinery::codec::{Decoded, Decoder, Format, StreamError, Typing, View};
use apimachinery::meta::Status;
use apimachinery::rest::{ListWatch, Update, Verb, WatchError};
use kitchen::connection::Incoming;

use crate::Client;

impl Client {
    /// Ends only if the user may not read the resource, or if it does not exist.
    pub async fn follow(&self, gvk: &GroupVersionKind, mut place: ListWatch) -> Result<()> {
        let accept = self.codecs.accept(gvk, View::Object);
        let decoder = self.codecs.decoder().typing(Typing::Mixed);
        loop {
            let request = place.request()?;
            let is_list = request.verb() == Some(Verb::List);
            let started = Instant::now();
            let outcome = match self.connection.send(&request, &accept).await {
                Ok(body) if is_list => page(&decoder, body, &mut place).await,
                Ok(body) => watch(&decoder, body, &mut place).await,
                Err(error) => Err(error),
            };
            if let Err(error) = outcome {
                match error.downcast_ref::<Status>() {
                    // A resource that can be listed but not watched is polled.
                    Some(status) if is_list && matches!(status.code, 401..=406) => return Err(error),
                    Some(status) => {
                        println!("refused with {}: {status}", status.code);
                        place.failed(status);
                    }
                    None => {
                        println!("interrupted: {error:#}");
                        place.interrupted();
                    }
                }
            }
            tokio::time::sleep(place.finished(started.elapsed())).await;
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
            show("LISTED", item)?;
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
        watch.push(&chunk);
        while let Some(update) = place.next_update(&mut watch) {
            match update {
                Ok(Update::Listed(object)) => show("LISTED", object)?,
                Ok(Update::ListEnded) => println!("end of the initial events"),
                Ok(Update::Added(object)) => show("ADDED", object)?,
                Ok(Update::Modified(object)) => show("MODIFIED", object)?,
                Ok(Update::Deleted(object)) => show("DELETED", object)?,
                Err(WatchError::Status(status)) => return Err((*status).into()),
                Err(error) => return Err(error.into()),
            }
        }
    }
    Ok(watch.finish()?)
}

/// An object that does not decode is still shown by its name, and does not stop the others.
fn show(what: &str, object: Result<Decoded, StreamError>) -> Result<(), StreamError> {
    match object {
        Ok(object) => println!("{what} {}", object.object().metadata().map_or("", |metadata| metadata.name())),
        Err(error) if error.is_fatal() => return Err(error),
        Err(error) => println!("{what} {} (cannot be decoded: {error})", error.name().unwrap_or_default()),
    }
    Ok(())
}
