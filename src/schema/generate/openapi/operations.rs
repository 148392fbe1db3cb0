//! The paths of a resource, and the operations on them.

use super::OpenApiBuilder;
use crate::codec::Format;
use crate::meta::{CreateOptions, DeleteOptions, ListOptions, PatchOptions, Status, UpdateOptions};
use crate::reflect::{Field, Note, Shape};
use crate::rest::Mapping;
use crate::schema::generate::components::identity;
use crate::schema::generate::describe::Describer;
use crate::schema::generate::{Node, leaves, node};
use crate::{GroupVersion, GroupVersionKind, Reflect, Str};

/// One of Kubernetes' verbs in HTTP.
struct Verb {
    name: &'static str,
    method: &'static str,
    /// Its `x-kubernetes-action`.
    action: &'static str,
    /// The first word of the operation's id.
    word: &'static str,
    /// The types whose fields are its query parameters.
    options: &'static [fn() -> Shape],
    codes: &'static [(&'static str, &'static str)],
}

const OK: (&str, &str) = ("200", "OK");
const CREATED: (&str, &str) = ("201", "Created");
const ACCEPTED: (&str, &str) = ("202", "Accepted");

const LIST: Verb =
    Verb { name: "list", method: "get", action: "list", word: "list", options: &[ListOptions::shape], codes: &[OK] };
const CREATE: Verb = Verb {
    name: "create",
    method: "post",
    action: "post",
    word: "create",
    options: &[CreateOptions::shape],
    codes: &[OK, CREATED, ACCEPTED],
};
const DELETE_ALL: Verb = Verb {
    name: "deletecollection",
    action: "deletecollection",
    options: &[DeleteOptions::shape, ListOptions::shape],
    codes: &[OK],
    ..DELETE
};
const GET: Verb = Verb { name: "get", method: "get", action: "get", word: "read", options: &[], codes: &[OK] };
const UPDATE: Verb = Verb {
    name: "update",
    method: "put",
    action: "put",
    word: "replace",
    options: &[UpdateOptions::shape],
    codes: &[OK, CREATED],
};
const PATCH: Verb =
    Verb { name: "patch", method: "patch", action: "patch", word: "patch", options: &[PatchOptions::shape], ..UPDATE };
const DELETE: Verb = Verb {
    name: "delete",
    method: "delete",
    action: "delete",
    word: "delete",
    options: &[DeleteOptions::shape],
    codes: &[OK, ACCEPTED],
};

/// Collects the paths of one document.
pub(super) struct Paths<'a> {
    pub(super) options: &'a OpenApiBuilder<'a>,
    pub(super) version: &'a GroupVersion,
    /// `apis/apps/v1`.
    pub(super) prefix: &'a str,
    pub(super) describer: Describer<'a>,
    pub(super) items: Node,
}

/// What one path serves.
struct Target<'a> {
    gvk: &'a GroupVersionKind,
    verbs: &'a [Str],
    /// The end of its operations' ids: `NamespacedDeploymentStatus`.
    noun: String,
}

impl Target<'_> {
    /// Discovery does not mark the subresources that open a connection, but gives them a kind of options.
    fn opens_connection(&self) -> bool {
        self.gvk.group().is_empty() && self.gvk.kind().ends_with("Options")
    }
}

impl Paths<'_> {
    pub(super) fn resource(&mut self, mapping: &Mapping) {
        let gvk = mapping.gvk();
        let plural = mapping.gvr().resource();
        let verbs = mapping.verbs();
        if !verbs.is_empty() && !self.options.scheme.recognizes(gvk) {
            let message = format!("the resource {plural} has the kind `{gvk}`, which the scheme lacks");
            return self.describer.report(message, "register it, or leave the resource out of the discovery");
        }
        let (scope, noun) = if mapping.is_namespaced() {
            ("namespaces/{namespace}/", format!("Namespaced{}", gvk.kind()))
        } else {
            ("", gvk.kind().to_owned())
        };
        if mapping.is_namespaced() {
            self.path(plural, &[LIST], &Target { gvk, verbs, noun: format!("{}ForAllNamespaces", gvk.kind()) });
        }
        let target = Target { gvk, verbs, noun };
        self.path(&format!("{scope}{plural}"), &[LIST, CREATE, DELETE_ALL], &target);
        self.path(&format!("{scope}{plural}/{{name}}"), &[GET, UPDATE, PATCH, DELETE], &target);
        for subresource in mapping.subresources() {
            let noun = format!("{}{}", target.noun, pascal_case(subresource.name()));
            let target = Target { gvk: subresource.gvk().unwrap_or(gvk), verbs: subresource.verbs(), noun };
            let path = format!("{scope}{plural}/{{name}}/{}", subresource.name());
            self.path(&path, &[GET, CREATE, UPDATE, PATCH, DELETE], &target);
        }
    }

    /// An operation of a subresource that opens a connection, such as `exec`. It has no body, and the
    /// fields of its kind are its query parameters.
    fn connect_operation(&self, verb: &Verb, target: &Target<'_>) -> Node {
        let options = self.options.scheme.registry().find(target.gvk).and_then(|info| (info.shape)().as_struct());
        let fields = options.into_iter().flat_map(|options| options.members());
        let parameters: Vec<Node> = fields.filter_map(parameter).collect();
        let stream = content(["*/*"], &node! { "type": "string" });
        node! {
            "operationId": self.operation_id("connect", &(pascal_case(verb.method) + &target.noun)),
            "parameters": parameters,
            "responses": node! {
                "200": node! { "description": "OK", "content": stream },
                "401": node! { "description": "Unauthorized" },
            },
            "x-kubernetes-action": "connect",
            "x-kubernetes-group-version-kind": identity(target.gvk),
        }
    }

    /// `readAppsV1NamespacedDeployment`, for the word `read` and the noun `NamespacedDeployment`.
    fn operation_id(&self, word: &str, noun: &str) -> String {
        let group = match self.version.group() {
            "" => "core",
            group => group.trim_end_matches(".k8s.io"),
        };
        [word, &pascal_case(group), &pascal_case(self.version.version()), noun].concat()
    }

    /// Adds `path`, with those of the `verbs` that the target has.
    fn path(&mut self, path: &str, verbs: &[Verb], target: &Target<'_>) {
        let served = verbs.iter().filter(|verb| target.verbs.iter().any(|name| name == verb.name));
        let mut item: Node = served.map(|verb| (verb.method, self.operation(verb, target).into())).collect();
        if item.is_empty() {
            return;
        }
        let variables = path.split('/').filter_map(|step| step.strip_prefix('{')?.strip_suffix('}'));
        let variable =
            |name| node! { "name": name, "in": "path", "required": true, "schema": node! { "type": "string" } };
        item.insert("parameters", variables.map(variable).collect());
        self.items.insert(format!("/{}/{path}", self.prefix), item.into());
    }

    fn operation(&mut self, verb: &Verb, target: &Target<'_>) -> Node {
        if target.opens_connection() {
            return self.connect_operation(verb, target);
        }
        let scheme = self.options.scheme;
        let version = self.version;
        let list = || scheme.resources().find(|it| it.gvk == *target.gvk).and_then(|it| it.list_gvk.clone());
        let answer = match verb.name {
            "list" => self.kind(&list().unwrap_or_else(|| version.with_kind(&format!("{}List", target.gvk.kind())))),
            "delete" | "deletecollection" => self.describer.value(Status::shape()),
            _ => self.kind(target.gvk),
        };
        let has_protobuf = scheme.registry().find(target.gvk).is_some_and(|info| info.has_protobuf());
        let formats = [Format::Json, Format::Yaml].into_iter().chain(has_protobuf.then_some(Format::Protobuf));
        let content = content(formats.map(Format::media_type), &answer);
        let response = |&(code, text): &(&'static str, &str)| {
            (code, node! { "description": text, "content": content.clone() }.into())
        };
        let mut responses: Node = verb.codes.iter().map(response).collect();
        responses.insert("401", node! { "description": "Unauthorized" }.into());

        let collection = if verb.name == DELETE_ALL.name { "Collection" } else { "" };
        let id = self.operation_id(verb.word, &format!("{collection}{}", target.noun));
        let mut operation = node! {
            "operationId": id,
            "parameters": parameters(verb),
            "responses": responses,
            "x-kubernetes-action": verb.action,
            "x-kubernetes-group-version-kind": identity(target.gvk),
        };
        if let Some(body) = self.body(verb, target) {
            operation.insert("requestBody", body.into());
        }
        operation
    }

    fn body(&mut self, verb: &Verb, target: &Target<'_>) -> Option<Node> {
        Some(match verb.method {
            "post" | "put" => node! { "required": true, "content": content(["*/*"], &self.kind(target.gvk)) },
            "patch" => {
                let types = &self.options.patch_types;
                let schema = self.describer.components.as_mut()?.patch();
                node! { "required": true, "content": content(types.iter().map(|it| it.media_type()), &schema) }
            }
            "delete" => node! { "content": content(["*/*"], &self.describer.value(DeleteOptions::shape())) },
            _ => return None,
        })
    }

    /// A reference to the schema of `gvk`.
    fn kind(&mut self, gvk: &GroupVersionKind) -> Node {
        match self.options.scheme.registry().find(gvk).map(|info| (info.shape)()) {
            Some(shape @ Shape::Struct(_)) => self.describer.value(shape),
            _ => self.describer.components.as_mut().map_or_else(leaves::any_object, |it| it.opaque_kind(gvk)),
        }
    }
}

fn content<'a>(media_types: impl IntoIterator<Item = &'a str>, schema: &Node) -> Node {
    media_types.into_iter().map(|media_type| (media_type, node! { "schema": schema.clone() }.into())).collect()
}

fn parameters(verb: &Verb) -> Vec<Node> {
    let fields = verb.options.iter().filter_map(|options| options().as_struct()).flat_map(|options| options.members());
    let is_for_watch = |field: &Field| matches!(field.name, "watch" | "allowWatchBookmarks");
    fields.filter(|field| verb.name == LIST.name || !is_for_watch(field)).filter_map(parameter).collect()
}

/// `None` for a field that only a body can hold.
fn parameter(field: &Field) -> Option<Node> {
    let type_name = match (field.shape)().required() {
        Shape::Bool => "boolean",
        Shape::Int(_) => "integer",
        Shape::Struct(_) => return None,
        _ => "string",
    };
    let mut parameter = node! { "name": field.name, "in": "query", "schema": node! { "type": type_name } };
    for note in field.own_notes() {
        if let Note::Description(text) = *note {
            parameter.insert("description", text.into());
        }
    }
    Some(parameter)
}

/// `RbacAuthorization` for `rbac.authorization`.
fn pascal_case(name: &str) -> String {
    let words = name.split(|it: char| !it.is_ascii_alphanumeric()).filter(|word| !word.is_empty());
    words.map(|word| word[..1].to_uppercase() + &word[1..]).collect()
}
