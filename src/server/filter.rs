//! [`Filter`]: the objects that a list or a watch is about.

use super::url::namespace_of;
use crate::codec::Event;
use crate::meta::ListOptions;
use crate::rest::Request;
use crate::selector::{FieldSelector, Selector};
use crate::{Object, Result, StoredObject};

/// The objects that a request selects, by its namespace, its name and its two selectors.
///
/// ```
/// use apimachinery::{Unstructured, codec::Event, rest::Request, server::Filter, yaml};
///
/// let request = Request::parse("GET", "/api/v1/pods?watch=true&labelSelector=app%3Dweb")?;
/// let filter = Filter::new(&request, &[])?;
///
/// let old: Unstructured = yaml::from_str("metadata: {labels: {app: web}}")?;
/// let new: Unstructured = yaml::from_str("metadata: {labels: {app: db}}")?;
/// assert!(filter.matches(&old));
/// assert!(matches!(filter.event(Some(&old), Some(&new), "8"), Some(Event::Deleted(_))));
/// # Ok::<(), apimachinery::Error>(())
/// ```
#[derive(Clone, Debug)]
pub struct Filter {
    labels: Selector,
    fields: FieldSelector,
}

impl Filter {
    /// Reads the selectors of `request`. A field selector may name `metadata.name`,
    /// `metadata.namespace` and the fields that are `selectable`, such as `spec.nodeName`.
    pub fn new(request: &Request, selectable: &[&str]) -> Result<Self> {
        let options: ListOptions = request.options()?;
        let mut fields: FieldSelector = options.field_selector.parse()?;
        fields.check_fields(selectable)?;
        for (field, value) in [("metadata.namespace", namespace_of(request)), ("metadata.name", request.name())] {
            if let Some(value) = value {
                fields = fields.equals(field, value)?;
            }
        }
        Ok(Self { labels: options.label_selector.parse()?, fields })
    }

    /// Whether `object` is selected.
    pub fn matches(&self, object: &dyn Object) -> bool {
        let has_labels = match object.metadata() {
            Some(metadata) => self.labels.matches(metadata),
            None if self.labels.is_empty() => true,
            // Another crate's object cannot lend its metadata.
            None => object.read_metadata().is_ok_and(|metadata| self.labels.matches_labels(&metadata.labels)),
        };
        has_labels && self.fields.matches(object)
    }

    /// What a watch sees of the write that turned `old` into `new` and made `resource_version`.
    /// To it, an object is added when it starts to match, and deleted when it stops.
    pub fn event<T: Object + Clone>(
        &self,
        old: Option<&T>,
        new: Option<&T>,
        resource_version: &str,
    ) -> Option<Event<T>> {
        let old = old.filter(|old| self.matches(*old));
        let new = new.filter(|new| self.matches(*new));
        let event = match (old, new) {
            (None, None) => return None,
            (None, Some(new)) => Event::Added(new),
            (Some(_), Some(new)) => Event::Modified(new),
            (Some(old), None) => Event::Deleted(old),
        };
        Some(event.map(|object| {
            let mut object = object.clone();
            set_resource_version(&mut object, resource_version);
            object
        }))
    }
}

fn set_resource_version(object: &mut dyn Object, resource_version: &str) {
    if let Some(metadata) = object.metadata_mut() {
        metadata.set_resource_version(resource_version);
    } else if let Ok(metadata) = object.read_metadata() {
        let mut metadata = metadata.into_owned();
        metadata.resource_version = resource_version.into();
        // A type that cannot take it keeps its own version. The event matters more than that.
        let _ = object.write_metadata(metadata);
    }
}
