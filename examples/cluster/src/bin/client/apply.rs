//! Applying a folder of manifests, which may define the kinds that it uses.

use std::path::Path;
use std::time::{Duration, Instant};

use anyhow::{Context, Result};
use apimachinery::codec::{FieldValidation, Typing};
use apimachinery::meta::PatchOptions;
use apimachinery::patch::PatchType;
use apimachinery::rest::{Mapping, Verb};
use apimachinery::{Error, ErrorKind, GroupVersionKind, Metadata, Object, Unstructured, UnstructuredList, json};

use crate::Client;

/// How long a new CRD may take to be served.
const PATIENCE: Duration = Duration::from_secs(30);

impl Client {
    pub async fn apply_folder(&self, folder: &Path) -> Result<()> {
        let files = std::fs::read_dir(folder).with_context(|| folder.display().to_string())?;
        let mut files = files.map(|entry| Ok(entry?.path())).collect::<Result<Vec<_>>>()?;
        files.retain(|file| file.extension().is_some_and(|it| it == "yaml" || it == "yml" || it == "json"));
        files.sort();

        let mut objects = Vec::new();
        for file in files {
            self.read(&file, &mut objects).with_context(|| file.display().to_string())?;
        }
        // What others depend on goes first.
        objects.sort_by_key(|object| !matches!(object.kind(), "Namespace" | "CustomResourceDefinition"));
        for object in objects {
            self.apply(&object).await.with_context(|| format!("{} {}", object.kind(), object.name()))?;
        }
        Ok(())
    }

    /// Objects stay unstructured, since an apply claims every field that it sends, zero or not.
    fn read(&self, file: &Path, objects: &mut Vec<Unstructured>) -> Result<()> {
        let decoder = self.codecs.decoder().typing(Typing::Unstructured).field_validation(FieldValidation::Strict);
        for document in decoder.documents(&std::fs::read(file)?) {
            let object = Unstructured::from_object(document?.object())?;
            if object.is_list() {
                objects.extend(UnstructuredList::try_from(object)?.items);
            } else {
                objects.push(object);
            }
        }
        Ok(())
    }

    async fn apply(&self, object: &Unstructured) -> Result<()> {
        let mapping = self.await_kind(&object.gvk().context("it names no kind")?).await?;
        let namespace = Some(object.namespace()).filter(|it| !it.is_empty()).unwrap_or(&self.namespace);
        let options = PatchOptions { field_manager: "client".into(), ..Default::default() };
        let request = mapping.path().namespace(namespace).name(object.name()).request(Verb::Patch)?;
        self.connection
            .write(&request.with_options(&options)?, PatchType::Apply.media_type(), json::to_vec(object)?)
            .await?;
        println!("applied {}/{}", mapping.gvr().resource(), object.name());
        Ok(())
    }

    async fn await_kind(&self, gvk: &GroupVersionKind) -> Result<Mapping> {
        let deadline = Instant::now() + PATIENCE;
        let is_miss = |error: &Error| error.kind() == ErrorKind::NoMatch;
        loop {
            match self.find(|mapper| mapper.for_kind(gvk)).await {
                Err(error) if error.downcast_ref().is_some_and(is_miss) && Instant::now() < deadline => {
                    tokio::time::sleep(self.mapper.retry_after().max(Duration::from_millis(100))).await;
                }
                outcome => return outcome,
            }
        }
    }
}
