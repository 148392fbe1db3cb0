//! OpenAPI v3. The core describes the paths and the typed kinds, and the schemas of CRDs are put in here.

use std::collections::BTreeMap;

use apimachinery::meta::{PartialObjectMetadata, Status};
use apimachinery::patch::PatchType;
use apimachinery::rest::{Discovery, Mapping};
use apimachinery::schema::OpenApi;
use apimachinery::scheme::Scheme;
use apimachinery::{GroupVersion, GroupVersionKind, Kind, Map, Result, Unstructured, Value, json};
use apimachinery_api::autoscaling::v1::Scale;
use bytes::Bytes;

use super::{Described, hash};
use crate::Rejection;

pub(super) const ROOT: &str = "/openapi/v3";

const META: &str = "io.k8s.apimachinery.pkg.apis.meta.v1";
const GVK_KEY: &str = "x-kubernetes-group-version-kind";

/// The index and the document of each group and version, by path. One that cannot be made does not spoil the others.
pub(super) fn documents(scheme: &Scheme, resources: &[Described]) -> Map<Result<Bytes, Rejection>> {
    let mut by_version: BTreeMap<GroupVersion, Vec<&Described>> = BTreeMap::new();
    for resource in resources {
        by_version.entry(resource.mapping.gvr().group_version()).or_default().push(resource);
    }

    let mut documents = Map::new();
    let mut index = Map::new();
    for (version, resources) in by_version {
        let prefix = prefix(&version);
        let body = document(scheme, &version, &resources).and_then(|document| json::to_vec(&document));
        if let Ok(body) = &body {
            // Clients cache by URL, so it has to change with the content.
            let url = format!("{ROOT}/{prefix}?hash={}", hash(body));
            index.insert(prefix.as_str(), object([("serverRelativeURL", url.into())]));
        }
        documents.insert(format!("{ROOT}/{prefix}"), finish(body));
    }
    documents.insert(ROOT, finish(json::to_vec(&object([("paths", index.into())]))));
    documents
}

fn finish(body: Result<Vec<u8>>) -> Result<Bytes, Rejection> {
    body.map(Bytes::from).map_err(|error| Status::internal(error).into())
}

fn prefix(version: &GroupVersion) -> String {
    match version.group() {
        "" => format!("api/{}", version.version()),
        group => format!("apis/{group}/{}", version.version()),
    }
}

fn document(scheme: &Scheme, version: &GroupVersion, resources: &[&Described]) -> Result<Unstructured> {
    let mut parts = Vec::new();
    let typed = resources.iter().filter(|resource| resource.definition.is_none());
    let typed: Vec<Mapping> = typed.map(|resource| resource.mapping.clone()).collect();
    if !typed.is_empty() {
        let patch_types = [PatchType::Json, PatchType::Merge, PatchType::Strategic, PatchType::Apply];
        parts.push(describe(scheme, version, typed, &patch_types)?);
    }
    for resource in resources {
        if let Some(spec) = &resource.definition {
            parts.push(describe_custom(&resource.mapping, spec)?);
        }
    }

    let mut whole = parts.pop().unwrap_or_default();
    for part in parts {
        copy_members(&part, &mut whole, &["paths"], |_| true)?;
        copy_members(&part, &mut whole, &["components", "schemas"], |_| true)?;
    }
    Ok(whole)
}

/// The core's document for `mappings`, which are all of `version`.
fn describe(
    scheme: &Scheme,
    version: &GroupVersion,
    mappings: Vec<Mapping>,
    patch_types: &[PatchType],
) -> Result<Unstructured> {
    let discovery = Discovery::from_iter(mappings);
    let openapi = OpenApi::builder(scheme, &discovery).patch_types(patch_types.iter().copied()).build()?;
    json::from_slice(&openapi.document(&format!("{ROOT}/{}", prefix(version))).unwrap_or_default())
}

fn describe_custom(mapping: &Mapping, spec: &Value) -> Result<Unstructured> {
    let gvk = mapping.gvk();
    let version = gvk.group_version();
    // The core gives an untyped kind and its list a schema that allows anything, which is replaced below.
    let scheme = Scheme::builder().kind::<Scale>().kind_as::<Unstructured>(gvk.clone()).build()?;
    // kubectl sends a strategic merge patch if the document offers it.
    let patch_types = [PatchType::Json, PatchType::Merge, PatchType::Apply];
    let mut document = describe(&scheme, &version, vec![mapping.clone()], &patch_types)?;
    let is_needed = |name: &str| !name.ends_with(".PartialObjectMetadata");
    copy_members(&describe_metadata()?, &mut document, &["components", "schemas"], is_needed)?;

    let entries = spec["versions"].as_list().unwrap_or_default();
    let entry = entries.iter().find(|entry| entry["name"].as_str() == Some(gvk.version()));
    let mut schema = entry.map(|entry| entry["schema"]["openAPIV3Schema"].clone()).unwrap_or_default();
    complete_embedded(&mut schema);
    complete(&mut schema, "ObjectMeta");

    let labels: Vec<&str> = gvk.group().rsplit('.').chain([gvk.version(), gvk.kind()]).collect();
    let name = labels.join(".");
    let items = object([("type", "array".into()), ("items", reference(&name))]);
    let mut list =
        object([("type", "object".into()), ("required", ["items"].into()), ("properties", object([("items", items)]))]);
    complete(&mut list, "ListMeta");
    let list_kind = spec["names"]["listKind"].as_str().map_or_else(|| format!("{}List", gvk.kind()), str::to_owned);

    for (name, mut schema, gvk) in
        [(format!("{name}List"), list, version.with_kind(&list_kind)), (name, schema, gvk.clone())]
    {
        if let Some(schema) = schema.as_map_mut() {
            schema.insert(GVK_KEY, [identity(&gvk)].into());
        }
        document.set(["components", "schemas", &name], schema)?;
    }
    Ok(document)
}

/// A document that has `ObjectMeta` and the types within it.
fn describe_metadata() -> Result<Unstructured> {
    let version = PartialObjectMetadata::GVK.group_version();
    let mapping = Mapping::new(version.with_resource("objects"), PartialObjectMetadata::GVK.kind(), false);
    let scheme = Scheme::builder().kind::<PartialObjectMetadata>().build()?;
    describe(&scheme, &version, vec![mapping.with_verbs(["get"])], &[])
}

/// Gives the schema of a kind the three fields that a CRD need not declare. `metadata` names the type of the last.
fn complete(schema: &mut Value, metadata: &str) {
    let Some(schema) = schema.as_map_mut() else { return };
    let Some(properties) = schema.get_or_insert_with("properties", || object([])).as_map_mut() else { return };
    let text = |description: &str| object([("type", "string".into()), ("description", description.into())]);
    properties.insert("apiVersion", text("The group and the version of the object's schema."));
    properties.insert("kind", text("The kind of the object."));
    let all_of = [reference(&format!("{META}.{metadata}"))].into();
    properties.insert("metadata", object([("description", "The standard metadata.".into()), ("allOf", all_of)]));
}

/// Completes each schema within `schema` that is of a whole object.
fn complete_embedded(schema: &mut Value) {
    let Some(keywords) = schema.as_map_mut() else { return };
    for (keyword, value) in keywords.iter_mut() {
        match (keyword.as_str(), value) {
            ("properties", Value::Map(properties)) => {
                for property in properties.values_mut() {
                    complete_embedded(property);
                }
            }
            ("items" | "additionalProperties", inner) => complete_embedded(inner),
            _ => {}
        }
    }
    if schema["x-kubernetes-embedded-resource"].as_bool() == Some(true) {
        complete(schema, "ObjectMeta");
    }
}

/// Copies the wanted members of the object at `path` from one document to another.
fn copy_members(
    from: &Unstructured,
    to: &mut Unstructured,
    path: &[&str],
    is_wanted: impl Fn(&str) -> bool,
) -> Result<()> {
    let Some(Value::Map(members)) = from.get::<&Value>(path)? else { return Ok(()) };
    for (name, member) in members.iter().filter(|(name, _)| is_wanted(name)) {
        to.set([path, &[name.as_str()]].concat(), member.clone())?;
    }
    Ok(())
}

fn identity(gvk: &GroupVersionKind) -> Value {
    object([("group", gvk.group().into()), ("version", gvk.version().into()), ("kind", gvk.kind().into())])
}

fn reference(name: &str) -> Value {
    object([("$ref", format!("#/components/schemas/{name}").into())])
}

fn object<const N: usize>(members: [(&str, Value); N]) -> Value {
    Value::Map(Map::from(members))
}
