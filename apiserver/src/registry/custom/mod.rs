//! [`CustomResource`]: a stored resource that a CRD describes.

mod columns;
mod json_path;

use std::fmt;
use std::sync::Arc;

use apimachinery::rest::Mapping;
use apimachinery::schema::Definition;
use apimachinery::server::Strategy;
use apimachinery::validation::NameFormat;
use apimachinery::{GroupResource, Map, Metadata, Str, Unstructured, Value, compare_versions};

use super::service::{Context, Registration, Service, invalid, unservable};
use super::stored::{Coding, Converter, Plan, ScalePaths, Store};
use super::version::Version;
use crate::Error;

/// The resource of a CustomResourceDefinition, with its versions, schemas, `status`, `scale`, columns and selectable
/// fields. Its objects are `Unstructured`, and are stored as JSON.
#[derive(Clone)]
#[must_use]
pub struct CustomResource {
    crd: Unstructured,
    converter: Option<Arc<dyn Converter>>,
}

impl CustomResource {
    /// The resource that `crd` describes. The CRD is compiled when the resource is added.
    pub fn new(crd: Unstructured) -> Self {
        Self { crd, converter: None }
    }

    /// Has `converter` stand for the CRD's conversion webhook. A CRD that has a webhook and several versions cannot
    /// be added without one. Any other CRD does not use it.
    pub fn converter(mut self, converter: Arc<dyn Converter>) -> Self {
        self.converter = Some(converter);
        self
    }

    fn start(self, context: &Arc<Context>) -> Result<Arc<dyn Service>, Error> {
        let unusable = |why: &str| invalid(format!("the CRD {:?} {why}", self.crd.name()));
        let definition = Definition::new(&self.crd).map_err(|error| unusable("is invalid").with_source(error))?;
        let spec = self.crd.content().get("spec").cloned().unwrap_or_default();
        let kind = definition.group_kind();
        let resource = GroupResource::new(kind.group(), text(&spec["names"]["plural"]));
        // The two are parts of the keys, where a slash could reach into another resource.
        let is_name = |name: &str| NameFormat::DnsSubdomain.check(name).is_ok();
        if !is_name(resource.group()) || !is_name(resource.resource()) || !resource.group().contains('.') {
            return Err(unusable("needs a plural that is a DNS name, and a group that is one with a dot"));
        }

        let mut entries: Vec<&Value> = items(&spec["versions"]).iter().collect();
        entries.sort_by(|left, right| compare_versions(text(&right["name"]), text(&left["name"])));
        let stored: Vec<&Value> = entries.iter().copied().filter(|entry| is_true(&entry["storage"])).collect();
        let [stored] = stored[..] else { return Err(unusable("must have exactly one storage version")) };
        let has_webhook = definition.has_conversion_webhook() && entries.len() > 1;
        if has_webhook && self.converter.is_none() {
            return Err(unusable("has a conversion webhook; pass what calls it to `CustomResource::converter`"));
        }

        entries.retain(|entry| is_true(&entry["served"]));
        let mut versions = Vec::new();
        let mut scales = Map::new();
        for entry in &entries {
            let name = text(&entry["name"]);
            let mut mapping = mapping(&resource, name, &spec);
            let scale = &entry["subresources"]["scale"];
            if !scale.is_null() {
                let wanted = text(&scale["specReplicasPath"]);
                let actual = text(&scale["statusReplicasPath"]);
                scales.insert(name, ScalePaths::new(wanted, actual, scale["labelSelectorPath"].as_str()));
                mapping = mapping.with_scale();
            }
            let strategy = Strategy::for_definition(&definition, mapping.clone());
            let strategy = strategy.map_err(|error| unservable(&mapping, error))?;
            let columns = columns::read(items(&entry["additionalPrinterColumns"])).map_err(|why| unusable(&why))?;
            let default_list_kind = format!("{}List", kind.kind());
            let list_kind = spec["names"]["listKind"].as_str().filter(|name| !name.is_empty());

            let mut version = Version::custom(strategy, list_kind.unwrap_or(&default_list_kind), &columns);
            version.deprecation = deprecation(&mapping, entry, &entries);
            version.differs_only_in_name = !has_webhook;
            version.selectable = selectable(entry);
            if has_webhook {
                // Objects are selected as they are stored. There, another version's path would match nothing.
                let in_storage = selectable(stored);
                version.selectable.retain(|path| in_storage.contains(path));
            }
            versions.push(Arc::new(version));
        }

        let converter = self.converter.clone().filter(|_| has_webhook);
        let plan = Plan {
            resource,
            is_namespaced: is_namespaced(&spec),
            coding: Coding::custom(&kind.with_version(text(&stored["name"])), versions.clone(), converter),
            versions,
            scales,
            subresources: Vec::new(),
            definition: Some(Arc::new(spec.clone())),
        };
        Store::start(context, plan)
    }
}

fn mapping(resource: &GroupResource, version: &str, spec: &Value) -> Mapping {
    let names = &spec["names"];
    let mapping = Mapping::new(resource.with_version(version), text(&names["kind"]), is_namespaced(spec))
        .with_verbs(["delete", "deletecollection", "get", "list", "patch", "create", "update", "watch"])
        .with_short_names(items(&names["shortNames"]).iter().map(text))
        .with_categories(items(&names["categories"]).iter().map(text));
    match text(&names["singular"]) {
        "" => mapping,
        singular => mapping.with_singular(singular),
    }
}

fn selectable(version: &Value) -> Vec<Str> {
    let paths = items(&version["selectableFields"]).iter().map(|field| text(&field["jsonPath"]));
    paths.map(|path| path.trim_start_matches('.').into()).collect()
}

/// The warning for the version `entry`. `served` has the best version first.
fn deprecation(mapping: &Mapping, entry: &Value, served: &[&Value]) -> Option<String> {
    if !is_true(&entry["deprecated"]) {
        return None;
    }
    if let Some(warning) = entry["deprecationWarning"].as_str() {
        return Some(warning.into());
    }
    let gvk = mapping.gvk();
    let mut warning = format!("{} {} is deprecated", gvk.api_version(), gvk.kind());
    let mut better = served.iter().take_while(|other| text(&other["name"]) != gvk.version());
    if let Some(successor) = better.find(|other| !is_true(&other["deprecated"])) {
        warning += &format!("; use {}/{} {}", gvk.group(), text(&successor["name"]), gvk.kind());
    }
    Some(warning)
}

fn is_namespaced(spec: &Value) -> bool {
    text(&spec["scope"]) == "Namespaced"
}

fn text(value: &Value) -> &str {
    value.as_str().unwrap_or_default()
}

fn items(value: &Value) -> &[Value] {
    value.as_list().unwrap_or_default()
}

fn is_true(value: &Value) -> bool {
    value.as_bool() == Some(true)
}

impl From<CustomResource> for Registration {
    fn from(resource: CustomResource) -> Self {
        Self::new(move |context| resource.start(context))
    }
}

impl fmt::Debug for CustomResource {
    fn fmt(&self, f: &mut fmt::Formatter<'_>) -> fmt::Result {
        f.debug_struct("CustomResource").field("name", &self.crd.name()).finish_non_exhaustive()
    }
}
