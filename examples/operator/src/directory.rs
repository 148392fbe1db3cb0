//! The directory: one ConfigMap in the operator's namespace, with the title of every website.

use apimachinery::Str;
use apimachinery_api::core::v1::ConfigMap;
use apimachinery_client::{Client, Outcome, Result};
use apimachinery_runtime::Permission;

use crate::api::Website;

const NAME: &str = "website-directory";

pub fn permission() -> Permission {
    Permission::of::<ConfigMap>(["get", "create", "patch"]).own_namespace()
}

/// Tells whether that has changed the directory.
pub async fn add(client: &Client, website: &Website) -> Result<bool> {
    let title = website.spec.title.as_ref().unwrap_or(&website.metadata.name);
    let mut empty = ConfigMap::default();
    empty.metadata.name = NAME.into();
    let insert = |directory: &mut ConfigMap| {
        directory.data.insert(entry(website), title.clone());
    };
    let (_, outcome) = client.api::<ConfigMap>().create_or_update(&empty, insert).await?;
    Ok(outcome != Outcome::Unchanged)
}

pub async fn remove(client: &Client, website: &Website) -> Result<()> {
    let remove = |directory: &mut ConfigMap| {
        directory.data.remove(&entry(website));
    };
    match client.api::<ConfigMap>().edit(NAME, remove).await {
        Err(error) if !error.is_not_found() => Err(error),
        _ => Ok(()),
    }
}

fn entry(website: &Website) -> Str {
    format!("{}.{}", website.metadata.namespace, website.metadata.name).into()
}
