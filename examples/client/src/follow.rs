//! Printing a collection and then its changes, through any interruption.

use anyhow::Result;
use apimachinery::Metadata;
use apimachinery::meta::PartialObjectMetadata;
use apimachinery_client::{Change, Client};

#[derive(clap::Args)]
pub struct Options {
    resource: String,
    #[arg(long, default_value_t = 500)]
    page_size: u32,
    /// Resumes from this resource version instead of listing.
    #[arg(long)]
    from: Option<String>,
    /// Asks for the list as the first events of the watch, and falls back to pages.
    #[arg(long)]
    watch_list: bool,
}

/// Ends only if the user may not read the resource, or if it does not exist.
pub async fn follow(client: &Client, options: &Options) -> Result<()> {
    // Only names are printed, so the server need send no more than the metadata.
    let objects = client.api_for::<PartialObjectMetadata>(&client.resolve(&options.resource).await?);
    let mut watch = objects.watch().page_size(options.page_size).watch_list(options.watch_list);
    if let Some(version) = &options.from {
        watch = watch.after(version);
    }

    let mut changes = watch.stream();
    while let Some(change) = changes.next().await {
        match change {
            Ok(Change::Added(object)) => println!("ADDED {}", object.name()),
            Ok(Change::Modified(object)) => println!("MODIFIED {}", object.name()),
            Ok(Change::Deleted { key, .. }) => println!("DELETED {}", key.name()),
            Ok(Change::Synced { resource_version }) => println!("SYNCED at {resource_version}"),
            Ok(_) => {}
            Err(error) if error.is_forbidden() || error.is_not_served() => return Err(error.into()),
            // The stream recovers by itself.
            Err(error) => println!("ERROR {error}"),
        }
    }
    Ok(())
}
