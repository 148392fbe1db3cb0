//! [`Components`]: the named schemas of one OpenAPI document.

use std::any::TypeId;
use std::collections::HashMap;

use super::{Node, leaves, node};
use crate::reflect::{Note, ScalarShape, Shape};
use crate::scheme::Scheme;
use crate::{GroupVersion, GroupVersionKind, Value};

const MACHINERY: &str = "io.k8s.apimachinery.pkg";

/// A struct variant has the id of its enum, and a name of its own.
pub(super) type ShapeId = (TypeId, &'static str);

pub(super) struct Components<'s> {
    scheme: &'s Scheme,
    version: &'s GroupVersion,
    /// A name is here from the first reference to it, and so cannot be given out again.
    schemas: Node,
    names: HashMap<ShapeId, String>,
    /// The types that have a name and no schema yet.
    pending: Vec<(Shape, ShapeId)>,
}

impl<'s> Components<'s> {
    pub(super) fn new(scheme: &'s Scheme, version: &'s GroupVersion) -> Self {
        Self { scheme, version, schemas: Node::new(), names: HashMap::new(), pending: Vec::new() }
    }

    /// A reference to the derived type `shape`.
    pub(super) fn refer(&mut self, shape: Shape, id: ShapeId) -> Node {
        if !self.names.contains_key(&id) {
            let name = self.unused(self.name(shape, id));
            self.schemas.insert(&*name, Value::Null);
            self.names.insert(id, name);
            self.pending.push((shape, id));
        }
        reference(&self.names[&id])
    }

    pub(super) fn scalar(&mut self, shape: ScalarShape) -> Node {
        let (package, schema) = leaves::named_scalar(shape);
        self.define(&format!("{MACHINERY}.{package}.{shape:?}"), schema)
    }

    /// A reference to the body of a patch.
    pub(super) fn patch(&mut self) -> Node {
        self.define(&format!("{MACHINERY}.apis.meta.v1.Patch"), node! { "type": "object" })
    }

    /// A reference to a kind whose fields are not known.
    pub(super) fn opaque_kind(&mut self, gvk: &GroupVersionKind) -> Node {
        let mut schema = leaves::any_object();
        schema.extend(node! { "properties": leaves::type_meta(), "x-kubernetes-group-version-kind": [identity(gvk)] });
        self.define(&format!("{}.{}", package(gvk.group(), gvk.version()), gvk.kind()), schema)
    }

    /// A type that has been referred to and has no schema yet.
    pub(super) fn next_pending(&mut self) -> Option<(Shape, ShapeId)> {
        self.pending.pop()
    }

    /// Gives a type that was pending its schema.
    pub(super) fn complete(&mut self, id: ShapeId, mut schema: Node) {
        let gvks: Vec<Node> = self.gvks(id).map(identity).collect();
        if !gvks.is_empty() {
            schema.insert("x-kubernetes-group-version-kind", gvks.into());
        }
        self.schemas.insert(&*self.names[&id], schema.into());
    }

    pub(super) fn into_schemas(self) -> Node {
        self.schemas
    }

    fn define(&mut self, name: &str, schema: Node) -> Node {
        self.schemas.get_or_insert_with(name, || schema.into());
        reference(name)
    }

    fn gvks(&self, id: ShapeId) -> impl Iterator<Item = &'s GroupVersionKind> + use<'s> {
        self.scheme.registry().of_type(id.0).into_iter().flat_map(|info| &info.gvks).filter(|gvk| !gvk.is_internal())
    }

    /// Kubernetes' own types have the names that it gives them. Others are named as CRDs are.
    fn name(&self, shape: Shape, id: ShapeId) -> String {
        let own = shape.identity().map(|identity| identity.gvk);
        // Every list is one generic type, and belongs where its items do.
        let items = shape.as_struct().filter(|_| id.1 == "List").and_then(|list| list.member("items"));
        let home = match items.map(|items| (items.shape)()) {
            Some(Shape::List(item)) => item(),
            _ => shape,
        };
        let built_in_package = module_of(home).and_then(go_package);
        // A built-in type keeps its Rust name, which is Go's. A list or a user's kind is named after its kind.
        let name = match &own {
            Some(gvk) if items.is_some() || built_in_package.is_none() => gvk.kind(),
            _ => id.1,
        };
        let package = built_in_package.unwrap_or_else(|| match &own {
            Some(gvk) => package(gvk.group(), gvk.version()),
            None => package(self.version.group(), self.version.version()),
        });
        // Rust allows letters that the name of a component cannot have.
        format!("{package}.{}", name.replace(|it: char| !it.is_ascii_alphanumeric(), "_"))
    }

    /// `name`, with a number if another type has it, as the instances of a generic one do.
    fn unused(&self, name: String) -> String {
        let mut candidate = name.clone();
        let mut number = 1;
        while self.schemas.contains_key(&candidate) {
            number += 1;
            candidate = format!("{name}{number}");
        }
        candidate
    }
}

pub(super) fn identity(gvk: &GroupVersionKind) -> Node {
    node! { "group": gvk.group(), "version": gvk.version(), "kind": gvk.kind() }
}

fn reference(name: &str) -> Node {
    node! { "$ref": format!("#/components/schemas/{name}") }
}

/// `com.example.restaurant.v1`.
fn package(group: &str, version: &str) -> String {
    group.rsplit('.').filter(|label| !label.is_empty()).chain([version]).collect::<Vec<_>>().join(".")
}

/// The Rust module that declares a derived type.
fn module_of(shape: Shape) -> Option<&'static str> {
    shape.own_notes().iter().find_map(|note| match note {
        Note::Module(path) => Some(*path),
        _ => None,
    })
}

/// What Kubernetes' documents call the package of the types in the Rust `module`, if it has them.
fn go_package(module: &str) -> Option<String> {
    Some(match module.split("::").collect::<Vec<_>>()[..] {
        ["apimachinery", "object", "meta" | "metadata", ..] => format!("{MACHINERY}.apis.meta.v1"),
        ["apimachinery_api", "apiextensions", version] => {
            format!("io.k8s.apiextensions-apiserver.pkg.apis.apiextensions.{version}")
        }
        ["apimachinery_api", "apiregistration", version] => {
            format!("io.k8s.kube-aggregator.pkg.apis.apiregistration.{version}")
        }
        ["apimachinery_api", group, version] => format!("io.k8s.api.{group}.{version}"),
        _ => return None,
    })
}
