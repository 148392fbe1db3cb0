//! Edits of one object that race each other, and all count.

use anyhow::Result;
use apimachinery::Metadata;
use apimachinery::meta::PartialObjectMetadata;
use apimachinery_client::{Api, Client};
use tokio::task::JoinSet;

pub async fn count(client: &Client, resource: &str, name: &str, times: usize) -> Result<()> {
    let objects = client.api_for(&client.resolve(resource).await?);
    let mut edits = JoinSet::new();
    for _ in 0..times {
        edits.spawn(add_one(objects.clone(), name.to_owned()));
    }
    edits.join_all().await.into_iter().collect()
}

async fn add_one(objects: Api<PartialObjectMetadata>, name: String) -> Result<()> {
    // After a conflict, the closure runs again with the new state.
    let edit = objects.try_edit(&name, |object| {
        let count: u32 = object.annotation("count").unwrap_or("0").parse()?;
        object.set_annotation("count", &count.saturating_add(1).to_string());
        Ok(())
    });
    println!("counted {}", edit.await?.annotation("count").unwrap_or_default());
    Ok(())
}
