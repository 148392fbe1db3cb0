//! Any object or list as its metadata alone, or as a [`Table`]: a server's side of `as=`.

use std::any::Any;
use std::borrow::Cow;

use super::{
    IncludeObjectPolicy, List, ListMeta, ObjectMeta, PartialObjectMetadata, RawExtension, Table, TableColumnDefinition,
    TableOptions, TableRow,
};
use crate::base::identity::TypeMeta;
use crate::reflect::Ref;
use crate::{
    Error, ErrorKind, Kind, Metadata, Object, Reflect, Result, StoredObject, Unstructured, UnstructuredList, Value,
    json,
};

impl PartialObjectMetadata {
    /// The metadata of an object that is no list.
    ///
    /// ```
    /// use apimachinery::{Unstructured, meta::PartialObjectMetadata, yaml};
    ///
    /// let list: Unstructured = yaml::from_str("{apiVersion: v1, kind: PodList, items: [{metadata: {name: a}}]}")?;
    /// assert_eq!(PartialObjectMetadata::list_of(&list)?.items[0].metadata.name, "a");
    /// assert!(PartialObjectMetadata::of(&list).is_err());
    /// # Ok::<(), apimachinery::Error>(())
    /// ```
    pub fn of(object: &dyn Object) -> Result<Self> {
        if Items::of(object)?.is_some() {
            return Err(not_acceptable("you requested PartialObjectMetadata, but the requested object is a list"));
        }
        Ok(Self { metadata: object.read_metadata()?.into_owned(), ..Self::default() })
    }

    /// The metadata of a list and of each of its items.
    pub fn list_of(list: &dyn Object) -> Result<List<Self>> {
        let Some(items) = Items::of(list)? else {
            return Err(not_acceptable(
                "you requested PartialObjectMetadataList, but the requested object is not a list",
            ));
        };
        let mut partial = List { metadata: items.metadata()?, ..List::default() };
        items.each(|metadata, _, _| {
            let mut item = Self { metadata: metadata.into_owned(), ..Self::default() };
            // Unlike the items of other lists, these name their kind.
            item._unknown.kept_mut().type_meta = TypeMeta::from(&Self::GVK);
            partial.items.push(item);
            Ok(())
        })?;
        Ok(partial)
    }
}

impl Table {
    /// The table that a server gives by default for an object or a list: a row for each object,
    /// with its name and its creation time. Push further columns and cells as you need them.
    ///
    /// ```
    /// use apimachinery::meta::{Table, TableOptions};
    /// use apimachinery::{Unstructured, yaml};
    ///
    /// let pod: Unstructured = yaml::from_str("{apiVersion: v1, kind: Pod, metadata: {name: web}}")?;
    /// assert_eq!(Table::of(&pod, &TableOptions::default())?.rows[0].cells[0].as_str(), Some("web"));
    /// # Ok::<(), apimachinery::Error>(())
    /// ```
    pub fn of(object: &dyn Object, options: &TableOptions) -> Result<Self> {
        let policy = &options.include_object;
        if !matches!(policy.as_str(), "" | "None" | "Metadata" | "Object") {
            return Err(Error::invalid("must be 'Metadata', 'Object', 'None', or empty").in_member("includeObject"));
        }
        let column = |name: &str, r#type: &str, format: &str, description: &str| TableColumnDefinition {
            name: name.into(),
            r#type: r#type.into(),
            format: format.into(),
            description: description.into(),
            ..Default::default()
        };
        let column_definitions = vec![
            column("Name", "string", "name", "The name of the object."),
            column("Created At", "date", "", "When the server first stored the object."),
        ];
        let mut table = Self { column_definitions, ..Self::default() };
        if let Some(items) = Items::of(object)? {
            table.metadata = items.metadata()?;
            items.each(|metadata, item, type_meta| {
                table.rows.push(row(metadata, item, type_meta, policy)?);
                Ok(())
            })?;
        } else {
            let metadata = object.read_metadata()?;
            table.metadata.resource_version = metadata.resource_version.clone();
            let type_meta = object.gvk().as_ref().map(TypeMeta::from);
            table.rows.push(row(metadata, object.erased_view(), type_meta.as_ref(), policy)?);
        }
        Ok(table)
    }
}

fn row(
    metadata: Cow<'_, ObjectMeta>,
    object: Ref<'_>,
    type_meta: Option<&TypeMeta>,
    policy: &IncludeObjectPolicy,
) -> Result<TableRow> {
    let cells = vec![Value::Str(metadata.name.clone()), metadata.creation_timestamp.to_string().into()];
    // A watch for initial events ends them with a bookmark that the client knows by this annotation.
    let ends_initial_events = metadata.annotation("k8s.io/initial-events-end") == Some("true");
    let mut raw = Vec::new();
    if *policy == IncludeObjectPolicy::OBJECT {
        json::write(&mut raw, object, type_meta, false)?;
    } else if *policy != IncludeObjectPolicy::NONE || ends_initial_events {
        let partial = PartialObjectMetadata { metadata: metadata.into_owned(), ..Default::default() };
        json::write(&mut raw, partial.view(), Some(&TypeMeta::from(&PartialObjectMetadata::GVK)), false)?;
    }
    Ok(TableRow { cells, object: RawExtension::from_bytes(raw), ..Default::default() })
}

fn not_acceptable(message: &'static str) -> Error {
    Error::new(ErrorKind::NotAcceptable, message)
}

/// A list of any type.
enum Items<'a> {
    Reflected { metadata: &'a ListMeta, items: Ref<'a>, type_meta: Option<TypeMeta> },
    Untyped(UnstructuredList),
}

impl<'a> Items<'a> {
    /// `None` for an object that is no list. A custom resource may have `items` of its own, so an
    /// untyped list is also known by its kind.
    fn of(object: &'a dyn Object) -> Result<Option<Self>> {
        let view = object.erased_view();
        if let Ref::Struct(..) = view {
            let metadata = view.member("metadata").and_then(downcast);
            return Ok(metadata.zip(view.member("items")).map(|(metadata, items)| {
                let type_meta = object.gvk().map(|gvk| TypeMeta {
                    api_version: gvk.api_version().into(),
                    kind: gvk.kind().strip_suffix("List").unwrap_or(gvk.kind()).into(),
                });
                Self::Reflected { metadata, items, type_meta }
            }));
        }
        if !object.key().name().is_empty() {
            return Ok(None);
        }
        let untyped = Unstructured::from_printed(object)?;
        let is_list = untyped.kind().ends_with("List") || (untyped.kind().is_empty() && untyped.is_list());
        is_list.then(|| untyped.try_into().map(Self::Untyped)).transpose()
    }

    fn metadata(&self) -> Result<ListMeta> {
        match self {
            Self::Reflected { metadata, .. } => Ok((*metadata).clone()),
            Self::Untyped(list) => list.metadata(),
        }
    }

    /// Visits the metadata of each item, the item, and the TypeMeta that it lacks.
    fn each(&self, mut visit: impl FnMut(Cow<'_, ObjectMeta>, Ref<'_>, Option<&TypeMeta>) -> Result<()>) -> Result<()> {
        let (items, type_meta) = match self {
            Self::Reflected { items, type_meta, .. } => (*items, type_meta.as_ref()),
            Self::Untyped(list) => (list.items.view(), None),
        };
        let Ref::List(items) = items else { return Err(Error::mismatch("a list", "another type").in_member("items")) };
        let mut visit_item = |item: Ref<'_>| match item.member("metadata").and_then(downcast) {
            Some(metadata) => visit(Cow::Borrowed(metadata), item, type_meta),
            None => {
                let metadata = match item.member("metadata") {
                    Some(metadata) => crate::format::model::to_value(metadata, None, false)?,
                    None => crate::format::model::to_value(item, None, false)?["metadata"].clone(),
                };
                visit(Cow::Owned(metadata.to_typed().map_err(|error| error.in_member("metadata"))?), item, None)
            }
        };
        for index in 0..items.count() {
            visit_item(items.item(index)).map_err(|error| error.in_item(index).in_member("items"))?;
        }
        Ok(())
    }
}

fn downcast<T: Any>(view: Ref<'_>) -> Option<&T> {
    match view {
        Ref::Struct(_, fields) => (fields as &dyn Any).downcast_ref(),
        _ => None,
    }
}
