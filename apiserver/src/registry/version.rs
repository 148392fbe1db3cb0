//! [`Version`]: one served version of a resource, and how it shows objects.

use std::sync::Arc;

use apimachinery::codec::{CodecFactory, Format};
use apimachinery::meta::{List, ListMeta, Status, TableColumnDefinition};
use apimachinery::rest::{Mapping, Request};
use apimachinery::server::Strategy;
use apimachinery::{GroupVersionKind, Kind, Object, Str, Unstructured, Value};

use super::column::AnyColumn;
use super::stages::AnyStrategy;
use crate::Rejection;
use crate::admission::Versions;
use crate::collection::Presenter;

pub(super) struct Version {
    pub(super) strategy: Box<dyn AnyStrategy>,
    /// The fields that a selector may name besides the name and the namespace.
    pub(super) selectable: Vec<Str>,
    /// The warning that each request gets.
    pub(super) deprecation: Option<String>,
    /// Whether it is of a CRD without a conversion webhook, so that only `apiVersion` changes between versions.
    pub(super) differs_only_in_name: bool,
    /// With the name first, or none for the default table.
    columns: Vec<AnyColumn>,
    objects: Objects,
}

enum Objects {
    Typed { codecs: CodecFactory, zero: fn() -> Box<dyn Object>, list: fn(ListMeta) -> Box<dyn Object> },
    Custom { list_gvk: GroupVersionKind },
}

impl Version {
    pub(super) fn typed<T: Kind>(strategy: Strategy<T>, codecs: &CodecFactory, columns: &[AnyColumn]) -> Self {
        let objects = Objects::Typed {
            codecs: codecs.clone(),
            zero: || Box::new(T::zero()),
            list: |metadata| Box::new(List::<T> { metadata, ..List::default() }),
        };
        Self::new(Box::new(strategy), objects, columns)
    }

    pub(super) fn custom(strategy: Strategy<Unstructured>, list_kind: &str, columns: &[AnyColumn]) -> Self {
        let list_gvk = strategy.mapping().gvk().group_version().with_kind(list_kind);
        Self::new(Box::new(strategy), Objects::Custom { list_gvk }, columns)
    }

    fn new(strategy: Box<dyn AnyStrategy>, objects: Objects, columns: &[AnyColumn]) -> Self {
        let mut columns = columns.to_vec();
        if !columns.is_empty() {
            columns.insert(0, AnyColumn::name());
        }
        Self { strategy, selectable: Vec::new(), deprecation: None, differs_only_in_name: false, columns, objects }
    }

    /// The one of `versions` that `request` is for.
    pub(super) fn requested<'a>(versions: &'a [Arc<Self>], request: &Request) -> Result<&'a Arc<Self>, Rejection> {
        Self::named(versions, request.gvr().map_or("", |gvr| gvr.version()))
    }

    fn named<'a>(versions: &'a [Arc<Self>], name: &str) -> Result<&'a Arc<Self>, Rejection> {
        versions.iter().find(|version| version.name() == name).ok_or_else(|| Status::not_served().into())
    }

    pub(super) fn mapping(&self) -> &Mapping {
        self.strategy.mapping()
    }

    pub(super) fn name(&self) -> &str {
        self.mapping().gvk().version()
    }

    pub(super) fn is_custom(&self) -> bool {
        matches!(self.objects, Objects::Custom { .. })
    }

    /// `object` as a client of this version gets it in JSON.
    pub(super) fn write_json(&self, object: &dyn Object) -> Result<Vec<u8>, Rejection> {
        Ok(match &self.objects {
            Objects::Typed { codecs, .. } => {
                codecs.encoder(Format::Json).to_version(self.gvk().group_version()).to_vec(object)?
            }
            Objects::Custom { .. } => {
                let copy = object.downcast_ref::<Unstructured>().cloned().unwrap_or_default();
                CodecFactory::default().encoder(Format::Json).to_vec(&*self.show(Box::new(copy))?)?
            }
        })
    }

    /// What a client of this version means by `json`, in the server's type.
    pub(super) fn read_json(&self, json: &[u8]) -> Result<Box<dyn Object>, Rejection> {
        match &self.objects {
            Objects::Typed { codecs, .. } => {
                let decoder = codecs.decoder().format(Format::Json).default_gvk(self.gvk().clone());
                Ok(self.strategy.read(&decoder.drop_unknown(true).versioning(), json)?)
            }
            Objects::Custom { .. } => {
                self.show(self.strategy.read(&CodecFactory::default().decoder().format(Format::Json), json)?)
            }
        }
    }
}

impl Presenter for Version {
    fn gvk(&self) -> &GroupVersionKind {
        self.mapping().gvk()
    }

    fn show(&self, stored: Box<dyn Object>) -> Result<Box<dyn Object>, Rejection> {
        // A typed object is converted when it is encoded.
        if self.is_custom() { self.strategy.read_stored(stored) } else { Ok(stored) }
    }

    fn empty(&self) -> Box<dyn Object> {
        match &self.objects {
            Objects::Typed { zero, .. } => zero(),
            Objects::Custom { .. } => Box::new(Unstructured::new(self.gvk())),
        }
    }

    fn empty_list(&self, metadata: ListMeta) -> Result<Box<dyn Object>, Rejection> {
        match &self.objects {
            Objects::Typed { list, .. } => Ok(list(metadata)),
            Objects::Custom { list_gvk } => {
                let mut list = Unstructured::new(list_gvk);
                list.content_mut().insert("items", Vec::<Value>::new().into());
                list.content_mut().insert("metadata", Value::from_typed(&metadata)?);
                Ok(Box::new(list))
            }
        }
    }

    fn columns(&self) -> Vec<TableColumnDefinition> {
        self.columns.iter().map(|column| column.definition.clone()).collect()
    }

    fn cells(&self, shown: &dyn Object) -> Result<Vec<Value>, Rejection> {
        Ok(self.columns.iter().map(|column| (column.cell)(shown)).collect())
    }
}

/// Converts a resource's own objects for admission.
pub(super) struct OwnVersions<'a> {
    pub(super) all: &'a [Arc<Version>],
    pub(super) requested: &'a Version,
}

impl Versions for OwnVersions<'_> {
    fn served(&self) -> Vec<&Mapping> {
        self.all.iter().map(|version| version.mapping()).collect()
    }

    fn encode(&self, object: &dyn Object, version: &str) -> Result<Vec<u8>, Rejection> {
        let wanted = Version::named(self.all, version)?;
        // The other version's schema must not prune a custom resource. A plugin's edit would lose those fields.
        if self.requested.differs_only_in_name
            && let Some(custom) = object.downcast_ref::<Unstructured>()
        {
            let mut renamed = custom.clone();
            renamed.set_gvk(wanted.gvk());
            return Ok(CodecFactory::default().encoder(Format::Json).to_vec(&renamed)?);
        }
        wanted.write_json(object)
    }

    fn decode(&self, json: &[u8], version: &str) -> Result<Box<dyn Object>, Rejection> {
        let given = Version::named(self.all, version)?;
        // A custom resource is written in the version of the request, and pruned by that schema alone.
        if given.is_custom() { self.requested.read_json(json) } else { given.read_json(json) }
    }
}
