//! Read, edit and write back, again if someone else was quicker.

use anyhow::{Context, Result, bail};
use apimachinery::Object;
use apimachinery::codec::{Typing, View};
use apimachinery::meta::Status;
use apimachinery::rest::{Mapping, Verb};

use crate::Client;

const ATTEMPTS: usize = 20;

impl Client {
    pub async fn count(&self, mapping: &Mapping, name: &str) -> Result<()> {
        self.edit(mapping, name, |object| {
            let metadata = object.metadata_mut().context("the kind has no metadata")?;
            let count: u32 = metadata.annotation("count").unwrap_or("0").parse()?;
            metadata.set_annotation("count", &count.saturating_add(1).to_string());
            Ok(())
        })
        .await
    }

    async fn edit(&self, mapping: &Mapping, name: &str, change: impl Fn(&mut dyn Object) -> Result<()>) -> Result<()> {
        let path = mapping.path().namespace(&self.namespace).name(name);
        let accept = self.codecs.accept(mapping.gvk(), View::Object);
        for _ in 0..ATTEMPTS {
            let body = self.connection.send(&path.request(Verb::Get)?, &accept).await?.whole().await?;
            let mut current = self.codecs.decoder().typing(Typing::Mixed).decode(&body)?;
            change(current.object_mut())?;

            // The format that was read holds a newer server's fields too, and the resourceVersion is the lock.
            let edited = self.codecs.encoder(current.format()).to_vec(current.object())?;
            match self.connection.write(&path.request(Verb::Update)?, current.format().media_type(), edited).await {
                Err(error) if error.downcast_ref().is_some_and(Status::is_conflict) => println!("conflict; retrying"),
                outcome => return outcome.map(drop),
            }
        }
        bail!("{name} changed during each of {ATTEMPTS} attempts")
    }
}
