//! The rules for a kind's options. Those for names are kube-apiserver's for a custom resource.

use quote::ToTokens;
use syn::{Attribute, Data, Fields};

use super::parse::Object;
use crate::errors::Errors;

const MAX_LABEL: usize = 63;
const MAX_SUBDOMAIN: usize = 253;

pub fn object(object: &Object<'_>, errors: &Errors) {
    placement(object, errors);
    identity(object, errors);
    resource(object, errors);
    names(object, errors);
    if let Some(option) = object.option("conditions")
        && object.field("status").is_none()
    {
        errors.at(option, "`conditions` is the type of the items of `status.conditions`; add a field `status`");
    }
}

fn is_object(attribute: &&Attribute) -> bool {
    attribute.path().is_ident("object")
}

fn placement(object: &Object<'_>, errors: &Errors) {
    let input = object.input;
    let has_named_fields = matches!(&input.data, Data::Struct(data) if !matches!(data.fields, Fields::Unnamed(_)));
    if !has_named_fields && !object.has("serde") {
        errors.at(&input.ident, "a kind is a struct with named fields; make this type a field of one");
    }
    if let Data::Struct(data) = &input.data {
        for attribute in data.fields.iter().flat_map(|field| &field.attrs).filter(is_object) {
            errors.at(attribute, "`#[object(..)]` goes on the type; fields take `#[api(..)]`");
        }
    }
}

fn identity(object: &Object<'_>, errors: &Errors) {
    if object.has("gvk") {
        for option in ["group", "version", "internal", "kind", "list_kind"].iter().filter_map(|it| object.option(it)) {
            errors.at(option, format!("`gvk` is the whole identity; remove `{option}`"));
        }
        return;
    }
    let Some(attribute) = object.input.attrs.iter().find(is_object) else {
        let message = "a kind needs a group and a version; add `#[object(group = \"example.com\", version = \"v1\")]`";
        return errors.at(&object.input.ident, message);
    };
    if !object.has("group") {
        errors.at(attribute.path(), "a kind needs a group; add `group = \"example.com\"`, or `group = \"\"` for core");
    }
    match (object.has("version"), object.option("internal")) {
        (false, None) => {
            errors.at(attribute.path(), "a kind needs a version; add `version = \"v1\"`, or `internal` for a hub")
        }
        (true, Some(internal)) => {
            errors.at(internal, "an internal type has no version; remove `internal` or `version`")
        }
        _ => {}
    }
}

fn resource(object: &Object<'_>, errors: &Errors) {
    let Some(plural) = object.option("plural") else {
        let options = ["namespaced", "cluster", "singular", "short_names", "categories", "subresources"];
        if let Some(option) = options.iter().find_map(|name| object.option(name)) {
            errors.at(option, format!("`{option}` describes a resource; add its name with `plural = \"..\"`"));
        }
        return;
    };
    match (object.has("namespaced"), object.option("cluster")) {
        (false, None) => errors.at(plural, "a resource needs a scope; add `namespaced` or `cluster`"),
        (true, Some(cluster)) => errors.at(cluster, "a resource has one scope; remove `namespaced` or `cluster`"),
        _ => {}
    }
}

fn names(object: &Object<'_>, errors: &Errors) {
    if let Some(literal) = &object.group {
        let group = literal.value();
        if group.contains('/') {
            errors.at(literal, "a group has no `/`; the part after it goes in `version`");
        } else if !group.is_empty() && !is_subdomain(&group) {
            errors.at(literal, "a group is a DNS name in lower case, such as \"example.com\", or \"\" for core");
        }
    }

    let rule = "letters, digits and `-`, starts with a letter, ends with a letter or a digit, and is at most 63 long";
    let labels = [
        ("a version", object.version.as_slice()),
        ("a plural", object.plural.as_slice()),
        ("a singular", object.singular.as_slice()),
        ("a short name", &object.short_names),
        ("a category", &object.categories),
    ];
    for (what, literals) in labels {
        for literal in literals.iter().filter(|literal| !is_label(&literal.value())) {
            errors.at(literal, format!("{what} has only lower-case {rule}"));
        }
    }

    if object.has("gvk") {
        return;
    }
    let kind = object.kind();
    let list_kind = object.list_kind();
    let kind_origin = object.kind.as_ref().map_or(object.input.ident.to_token_stream(), ToTokens::to_token_stream);
    if !is_label(&kind.to_ascii_lowercase()) {
        errors.at(kind_origin, format!("a kind has only ASCII {rule}; set such a name with `kind = \"..\"`"));
    } else if !is_label(&list_kind.to_ascii_lowercase()) {
        let origin = object.list_kind.as_ref().map_or(kind_origin, ToTokens::to_token_stream);
        errors.at(origin, format!("a list kind has only ASCII {rule}; set such a name with `list_kind = \"..\"`"));
    } else if kind == list_kind {
        errors.at(&object.list_kind, format!("a list needs a kind of its own, such as \"{kind}List\""));
    }
}

/// A label of RFC 1035.
fn is_label(name: &str) -> bool {
    name.len() <= MAX_LABEL && name.starts_with(|first: char| first.is_ascii_lowercase()) && is_dns_part(name)
}

/// A subdomain of RFC 1123, in which Kubernetes limits only the whole length.
fn is_subdomain(name: &str) -> bool {
    name.len() <= MAX_SUBDOMAIN && name.split('.').all(is_dns_part)
}

fn is_dns_part(part: &str) -> bool {
    let is_allowed = |byte: u8| matches!(byte, b'a'..=b'z' | b'0'..=b'9' | b'-');
    !part.is_empty() && !part.starts_with('-') && !part.ends_with('-') && part.bytes().all(is_allowed)
}
