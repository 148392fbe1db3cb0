//! Applying a folder of manifests, which may define the kinds that it uses.

use std::fs;
use std::path::{Path, PathBuf};
use std::time::Duration;

use anyhow::{Context, Result};
use apimachinery::codec::{CodecFactory, FieldValidation, Typing};
use apimachinery::{Conditions, Metadata, Object, Unstructured, UnstructuredList};
use apimachinery_client::Client;

const CRD: &str = "CustomResourceDefinition";

/// How long a new CRD may take to be served.
const PATIENCE: Duration = Duration::from_secs(30);

pub async fn apply(client: &Client, folder: &Path) -> Result<()> {
    let mut objects = Vec::new();
    for file in manifests(folder).with_context(|| folder.display().to_string())? {
        objects.extend(read(&file).with_context(|| file.display().to_string())?);
    }
    // What others depend on goes first.
    objects.sort_by_key(|object| !matches!(object.kind(), "Namespace" | CRD));

    for object in objects {
        let gvk = object.gvk().with_context(|| format!("{} names no kind", object.name()))?;
        let mapping = client.mapping(&gvk).await?;
        let api = client.api_for(&mapping);
        api.apply(&object).await?;
        if object.kind() == CRD {
            api.wait_until(object.name(), PATIENCE, |crd| crd.is_condition_true("Established").unwrap_or(false))
                .await?;
        }
        println!("applied {}/{}", mapping.gvr().resource(), object.name());
    }
    Ok(())
}

fn manifests(folder: &Path) -> Result<Vec<PathBuf>> {
    let mut files = Vec::new();
    for entry in fs::read_dir(folder)? {
        let file = entry?.path();
        if file.extension().is_some_and(|it| it == "yaml" || it == "yml" || it == "json") {
            files.push(file);
        }
    }
    files.sort();
    Ok(files)
}

/// Objects stay unstructured, so that an apply claims exactly the fields that the file has.
fn read(file: &Path) -> Result<Vec<Unstructured>> {
    let decoder =
        CodecFactory::default().decoder().typing(Typing::Unstructured).field_validation(FieldValidation::Strict);
    let mut objects = Vec::new();
    for document in decoder.documents(&fs::read(file)?) {
        let object = Unstructured::from_object(document?.object())?;
        if object.is_list() {
            objects.extend(UnstructuredList::try_from(object)?.items);
        } else {
            objects.push(object);
        }
    }
    Ok(objects)
}
