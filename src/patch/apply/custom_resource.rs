//! Server-side apply for custom resources: their versions, and the [`Structure`] of their schemas.

use super::FieldManager;
use super::from_shape::Shapes;
use super::structure::{
    BOOLEAN, FREE, Id, Identity, ListRule, MapRule, NUMBER, Node, OPAQUE, SCALAR, STRING, ScalarRule, Structure,
};
use super::versions::{Source, Version, Versions};
use crate::schema::Definition;
use crate::schema::structural::node::{Additional, ListType, Node as Schema, Type};
use crate::{Map, Result, Unstructured};

impl FieldManager {
    /// For a custom resource in `version`, such as `v1`. If that has the status subresource, the fields
    /// that each endpoint [resets](Self::reset_field) are known already.
    ///
    /// An apply gives the schema's defaults; [`Definition::applied`] then validates and prunes.
    pub fn for_definition(definition: &Definition, version: &str) -> Result<Self> {
        let gvk = |version: &str| definition.group_kind().with_version(version);
        let own = definition.version_of(&Unstructured::new(&gvk(version)))?;
        let mut versions = vec![Version::new(gvk(version), structure_of(own.schema.root())?)];
        let mut unreachable = Vec::new();
        for name in definition.version_names.iter().filter(|name| *name != version) {
            if definition.has_webhook {
                unreachable.push(gvk(name).api_version().into());
            } else {
                // A version that is not served keeps its managers, so it needs some schema.
                let schema = definition.schema(name).unwrap_or(&own.schema);
                versions.push(Version::new(gvk(name), structure_of(schema.root())?));
            }
        }
        let source = Source::Custom(own.schema.clone());
        let mut manager = Self::with_versions(Versions { source, versions, unreachable });
        manager.has_status = own.has_status;
        Ok(manager)
    }
}

fn structure_of(root: &Schema) -> Result<Structure> {
    let mut shapes = Shapes::new();
    shapes.structure.root = add(&mut shapes, root, false)?;
    Ok(shapes.structure)
}

/// For apply, unlike for pruning, `x-kubernetes-preserve-unknown-fields` holds at every level below.
fn add(shapes: &mut Shapes, schema: &Schema, preserves: bool) -> Result<Id> {
    let preserves = preserves || schema.preserves_unknown;
    let mut node = Node::default();
    match schema.r#type {
        Some(Type::String) => return Ok(STRING),
        Some(Type::Integer | Type::Number) => return Ok(NUMBER),
        Some(Type::Boolean) => return Ok(BOOLEAN),
        Some(Type::IntOrString) => return Ok(SCALAR),
        Some(Type::Object | Type::Array) => {}
        None => node.scalar = Some(ScalarRule::Any),
    }
    if schema.r#type != Some(Type::Array) {
        node.map = Some(map_rule(shapes, schema, preserves)?);
    }
    if schema.r#type != Some(Type::Object) {
        let items = schema.items.as_ref().map_or(Ok(OPAQUE), |items| add(shapes, items, preserves))?;
        node.list = Some(ListRule { items, identity: identity(schema) });
    }
    Ok(shapes.structure.add(node))
}

fn map_rule(shapes: &mut Shapes, schema: &Schema, preserves: bool) -> Result<MapRule> {
    let mut fields = Map::new();
    for (name, property) in &schema.properties {
        fields.insert(name.clone(), add(shapes, property, preserves)?);
    }
    if schema.is_resource {
        shapes.add_object_fields(&mut fields)?;
    }
    let others = match &schema.additional {
        Additional::Absent => (preserves || fields.is_empty()).then_some(FREE),
        Additional::Allowed(is_allowed) => is_allowed.then_some(FREE),
        Additional::Schema(values) => Some(add(shapes, values, preserves)?),
    };
    Ok(MapRule { fields, others, is_atomic: schema.is_atomic_map, variants: None })
}

fn identity(list: &Schema) -> Identity {
    let default = |name: &str| list.items.as_ref()?.properties.get(name)?.default.clone();
    match &list.list_type {
        ListType::Atomic => Identity::None,
        ListType::Set => Identity::Value,
        ListType::Map(names) => Identity::keys(names.iter().map(|name| (name.clone(), default(name))).collect()),
    }
}
