//! The Rust module for one group version: its structs, enums, list aliases and `register`.

use std::collections::BTreeSet;

use super::{META, REGISTER};
use crate::ledger::{Field, Form, Package, Subresource, Type};
use crate::{Result, names};

/// The fields that `Debug` hides, by type and name. The library hides the same in untyped objects.
const SENSITIVE: [(&str, &str); 5] = [
    ("Secret", "data"),
    ("Secret", "stringData"),
    ("TokenReviewSpec", "token"),
    ("TokenRequestStatus", "token"),
    // The patch may be for a Secret.
    ("AdmissionResponse", "patch"),
];

const REFERENCE: &str = "https://kubernetes.io/docs/reference/generated/kubernetes-api";

/// Structs in Go that are single values on the wire, and so need no box.
const SCALARS: [&str; 6] = ["Duration", "IntOrString", "MicroTime", "Quantity", "RawExtension", "Time"];

pub fn module(package: &Package) -> Result<String> {
    let mut module = Module { package, imports: BTreeSet::new() };
    let mut body = String::new();
    for item in package.types.values() {
        let code = match (item.form, list_item(item)) {
            (Some(Form::Enum), _) => enumeration(item),
            (_, Some(element)) => module.list(item, element),
            (_, None) => module.structure(item),
        };
        body += "\n";
        body += &code.map_err(|cause| format!("{}.{}: {cause}", package.path, item.name))?;
    }
    let register = module.register();
    let imports = Vec::from_iter(module.imports).join(", ");
    Ok(format!(
        "//! The types of `{}`.\n\n\
         use apimachinery::scheme::SchemeBuilder;\n\
         use apimachinery::{{{imports}}};\n\n\
         {register}{body}",
        api_version(package),
    ))
}

fn api_version(package: &Package) -> String {
    match (package.group.as_str(), package.version()) {
        ("", version) => version.to_owned(),
        (group, version) => format!("{group}/{version}"),
    }
}

/// The Kubernetes release of a Go module: 1.36 for `k8s.io/api@v0.36.3`.
fn release(source: &str) -> String {
    format!("1.{}", source.rsplit('.').nth(1).unwrap_or_default())
}

fn deprecation(indent: &str, removed: &str) -> String {
    if removed.is_empty() {
        return String::new();
    }
    let last = release(removed);
    format!("{indent}#[deprecated = \"Kubernetes removed this after {last}\"]\n")
}

/// The element type of a list kind that has exactly the form of the library's `List`.
fn list_item(item: &Type) -> Option<&str> {
    let [metadata, items] = &item.fields[..] else {
        return None;
    };
    let element = items.go_type.strip_prefix("[]")?;
    let has_usual_metadata = metadata.json == "metadata" && metadata.go_type == "meta/v1.ListMeta" && metadata.tag == 1;
    let has_usual_items = items.json == "items" && items.tag == 2 && !items.omit_empty;
    let has_usual_kind = item.kind == "List" || item.kind == format!("{element}List");
    (has_usual_metadata && has_usual_items && has_usual_kind).then_some(element)
}

fn enumeration(item: &Type) -> Result<String> {
    let mut code = String::from("apimachinery::string_enum! {\n");
    code += "    /// A string with well-known values. Servers may send others.\n";
    code += &deprecation("    ", &item.removed);
    code += &format!("    pub struct {} {{\n", item.name);
    let mut taken = BTreeSet::new();
    for constant in &item.constants {
        let value = &constant.value;
        let mut name = names::constant(&item.name, &constant.go_name, value);
        // If two values give one name, the later constant is named for its Go name. So a new constant
        // never renames an old one.
        if taken.contains(&name) {
            name = names::constant(&item.name, &constant.go_name, "");
        }
        if !taken.insert(name.clone()) {
            return Err(format!("no free name for {}", constant.go_name));
        }
        code += &format!("        /// `{value:?}`\n");
        code += &deprecation("        ", &constant.removed);
        code += &format!("        {name} = {value:?},\n");
    }
    Ok(code + "    }\n}\n")
}

fn field_doc(field: &Field) -> String {
    if field.inline {
        return "Fields that appear directly in this object.".to_owned();
    }
    if field.json.is_empty() {
        return "One of the forms that the value can take.".to_owned();
    }
    let mut doc = format!("`{}`", field.json);
    if field.required {
        doc += ", required";
    }
    if let Some(default) = &field.default {
        doc += &format!(", which the server defaults to `{default}`");
    }
    if !field.list_keys.is_empty() {
        doc += &format!(", keyed by `{}`", field.list_keys.join("`, `"));
    }
    doc + "."
}

/// The options that schemas and patches read.
fn schema_options(field: &Field) -> Vec<String> {
    let mut options = Vec::new();
    let seems_required = !(field.omit_empty || field.omit_zero || field.inline || field.go_type.starts_with('*'));
    if field.required != seems_required {
        options.push(if field.required { "required" } else { "optional" }.to_owned());
    }
    // The derive takes only a literal, so a default that is an object shows only in the field's docs.
    if let Some(default) = field.default.as_ref().filter(|default| !default.is_object()) {
        options.push(format!("schema_default = {default}"));
    }
    // Upstream has a list type on a few fields that are no lists.
    let list_type = if field.go_type.starts_with("[]") { &*field.list_type } else { "" };
    for (name, value) in [
        ("list_type", list_type),
        ("map_type", &field.map_type),
        ("patch_strategy", &field.patch_strategy),
        ("merge_key", &field.merge_key),
    ] {
        if !value.is_empty() {
            options.push(format!("{name} = {value:?}"));
        }
    }
    if !field.list_keys.is_empty() {
        options.push(format!("list_keys = {:?}", field.list_keys));
    }
    options
}

/// The `#[object(..)]` line of a kind.
fn object_attribute(package: &Package, item: &Type) -> String {
    let mut options = vec![format!("group = {:?}", package.group), format!("version = {:?}", package.version())];
    if item.kind != item.name {
        options.push(format!("kind = {:?}", item.kind));
    }
    if !item.plural.is_empty() {
        options.push(format!("plural = {:?}", item.plural));
        options.push(if item.namespaced { "namespaced" } else { "cluster" }.to_owned());
    }
    if !item.short_names.is_empty() {
        options.push(format!("short_names = {:?}", item.short_names));
    }
    if !item.categories.is_empty() {
        options.push(format!("categories = {:?}", item.categories));
    }
    let mut code = format!("#[object({})]\n", options.join(", "));
    if !item.subresources.is_empty() {
        code += "#[object(subresources = [\n";
        for Subresource { name, group, version, kind, verbs } in &item.subresources {
            code += &format!("    ({name:?}, {group:?}, {version:?}, {kind:?}, &{verbs:?}),\n");
        }
        code += "])]\n";
    }
    code
}

struct Module<'a> {
    package: &'a Package,
    /// The library's items that the code so far has used.
    imports: BTreeSet<&'static str>,
}

impl Module<'_> {
    fn import(&mut self, name: &'static str) -> &'static str {
        self.imports.insert(name);
        name
    }

    fn register(&mut self) -> String {
        let group = &self.package.group;
        let version = self.package.version();
        let mut code = format!("/// Registers the kinds of `{}`.\n", api_version(self.package));
        code += &format!("{REGISTER}    builder\n");
        for item in self.package.types.values().filter(|item| !item.kind.is_empty()) {
            let name = &item.name;
            let call = if self.has_usual_list(name) {
                format!("resource::<{name}>()")
            } else if list_item(item).is_some_and(|element| self.has_usual_list(element)) {
                continue;
            } else if !item.plural.is_empty() {
                format!("create_only_resource::<{name}>()")
            } else {
                format!("kind::<{name}>()")
            };
            code += &format!("        .{call}\n");
        }
        let group_version = self.import("GroupVersion");
        code + &format!("        .meta_kinds({group_version}::from_static({group:?}, {version:?}))\n}}\n")
    }

    /// Whether this is a resource whose list is the library's `List`.
    fn has_usual_list(&self, name: &str) -> bool {
        let types = &self.package.types;
        types.get(name).is_some_and(|item| !item.plural.is_empty())
            && types.get(&format!("{name}List")).and_then(list_item).is_some()
    }

    fn list(&mut self, item: &Type, element: &str) -> Result<String> {
        let element = self.rust_type(element, "")?;
        Ok(format!(
            "/// A list of [`{element}`].\n{}pub type {} = {}::List<{element}>;\n",
            deprecation("", &item.removed),
            item.name,
            self.import("meta"),
        ))
    }

    fn structure(&mut self, item: &Type) -> Result<String> {
        let name = &item.name;
        let group = &self.package.group;
        let version = self.package.version();
        let anchor = format!("{name}-{version}-{}", if group.is_empty() { "core" } else { group });
        let mut code = format!(
            "/// See [`{name}` in the API reference]({REFERENCE}/v{}/#{}).\n",
            release(if item.removed.is_empty() { &self.package.source } else { &item.removed }),
            anchor.to_lowercase().replace('.', "-"),
        );
        code += &deprecation("", &item.removed);
        let reflect = self.import("Reflect");
        if item.kind.is_empty() {
            code += &format!("#[derive(Clone, Default, PartialEq, {reflect})]\n");
        } else {
            let object = self.import("Object");
            code += &format!("#[derive(Clone, Default, PartialEq, {reflect}, {object})]\n");
            code += &object_attribute(self.package, item);
            if let Some(condition) = self.condition_type(item) {
                code += &format!("#[object(conditions = {})]\n", self.rust_type(&condition, "")?);
            }
        }
        code += "#[api(generated, debug";
        if item.form == Some(Form::Union) {
            code += ", union";
        }
        if !item.struct_type.is_empty() {
            code += &format!(", map_type = {:?}", item.struct_type);
        }
        code += ")]\n";
        code += &format!("pub struct {name} {{\n");
        for field in &item.fields {
            code += &self.field(item, field)?;
        }
        let unknown = self.import("UnknownFields");
        Ok(code + &format!("    #[doc(hidden)]\n    #[api(unknown)]\n    pub _unknown: {unknown},\n}}\n"))
    }

    /// The Go type of the items of a kind's `status.conditions`.
    fn condition_type(&self, item: &Type) -> Option<String> {
        let type_of = |owner: &Type, name: &str| Some(owner.fields.iter().find(|it| it.json == name)?.go_type.clone());
        let status = self.package.types.get(type_of(item, "status")?.trim_start_matches('*'))?;
        type_of(status, "conditions")?.strip_prefix("[]").map(String::from)
    }

    fn field(&mut self, owner: &Type, field: &Field) -> Result<String> {
        if field.tag == 0 {
            return Err(format!("{} has no protobuf tag", field.name()));
        }
        let can_be_nil = ["*", "[]", "map[", "bytes"].iter().any(|start| field.go_type.starts_with(start));
        let is_items = owner.kind.ends_with("List") && field.json == "items";
        let always_written = !field.json.is_empty() && !field.omit_empty && !field.omit_zero;
        let rename = format!("rename = {:?}", field.json);
        let mut attributes = format!("tag = {}", field.tag);
        for (applies, attribute) in [
            (!names::is_plain_camel_case(&field.json), &*rename),
            (field.inline, "inline"),
            (field.wrapped, "wrapped"),
            (field.omit_empty, "omit_empty"),
            (field.omit_zero, "omit_zero"),
            (can_be_nil && always_written && !is_items, "nullable"),
            (SENSITIVE.contains(&(&owner.name, &field.json)), "sensitive"),
        ] {
            if applies {
                attributes += &format!(", {attribute}");
            }
        }
        for option in schema_options(field) {
            attributes += &format!(", {option}");
        }
        Ok(format!(
            "    /// {}\n{}    #[api({attributes})]\n    pub {}: {},\n",
            field_doc(field),
            deprecation("    ", &field.removed),
            names::field(field.name()),
            self.rust_type(&field.go_type, &field.enumeration)?,
        ))
    }

    fn rust_type(&mut self, go_type: &str, enumeration: &str) -> Result<String> {
        if let Some(target) = go_type.strip_prefix('*') {
            let inner = self.rust_type(target, enumeration)?;
            let is_struct = target.contains(char::is_uppercase)
                && !inner.strip_prefix("meta::").is_some_and(|name| SCALARS.contains(&name));
            return Ok(if is_struct { format!("Option<Box<{inner}>>") } else { format!("Option<{inner}>") });
        }
        if let Some(element) = go_type.strip_prefix("[]") {
            return Ok(format!("Vec<{}>", self.rust_type(element, enumeration)?));
        }
        if let Some(value) = go_type.strip_prefix("map[string]") {
            return Ok(format!("{}<{}>", self.import("Map"), self.rust_type(value, enumeration)?));
        }
        Ok(match (go_type, go_type.split_once('.')) {
            ("string", _) if !enumeration.is_empty() => self.rust_type(enumeration, "")?,
            ("string", _) => self.import("Str").into(),
            ("bytes", _) => self.import("Bytes").into(),
            ("bool", _) => "bool".into(),
            ("int32", _) => "i32".into(),
            ("int64", _) => "i64".into(),
            ("float64", _) => "f64".into(),
            (_, Some((META, name))) => format!("{}::{name}", self.import("meta")),
            (_, Some((path, name))) => format!("crate::{}::{name}", path.replace('/', "::")),
            (local, None) if self.package.types.contains_key(local) => local.into(),
            _ => return Err(format!("no Rust type is known for {go_type}")),
        })
    }
}
