//! [`CrdVersion`] and [`Column`]: what a definition says of one version besides its schema.

use super::SCHEMA;
use super::json_path::{Found, find};
use crate::schema::generate::describe::Describer;
use crate::schema::generate::{Node, append, node};
use crate::{Str, Value};

const MAX_SELECTABLE_FIELDS: usize = 8;
const MAX_WARNING_BYTES: usize = 256;

/// The settings of one version in a [`CrdBuilder`](super::CrdBuilder).
///
/// Paths are JSONPath, such as `.spec.replicas`, and are checked against the version's schema.
#[derive(Clone, Debug)]
#[must_use]
pub struct CrdVersion {
    served: bool,
    /// Empty for the server's own wording.
    deprecation: Option<Str>,
    status: Option<bool>,
    scale: Option<Scale>,
    columns: Vec<Column>,
    selectable: Vec<Str>,
}

#[derive(Clone, Debug)]
struct Scale {
    wanted: Str,
    actual: Str,
    selector: Option<Str>,
}

/// A column of `kubectl get`. Its type is that of its field.
#[derive(Clone, Debug)]
#[must_use]
pub struct Column {
    path: Str,
    entry: Node,
}

impl Column {
    /// The column that is headed `name`, and shows the value at the JSONPath `path`.
    pub fn new(name: &str, path: &str) -> Self {
        Self { path: path.into(), entry: node! { "name": name, "jsonPath": path } }
    }

    /// Says what it shows.
    pub fn description(self, text: &str) -> Self {
        self.with("description", text)
    }

    /// Above 0, only `kubectl get -o wide` shows it.
    pub fn priority(self, priority: i32) -> Self {
        self.with("priority", priority)
    }

    /// An OpenAPI format, such as `int32` or `password`.
    pub fn format(self, format: &str) -> Self {
        self.with("format", format)
    }

    fn with(mut self, key: &str, value: impl Into<Value>) -> Self {
        self.entry.insert(key, value.into());
        self
    }
}

impl CrdVersion {
    pub(super) fn new() -> Self {
        Self { served: true, deprecation: None, status: None, scale: None, columns: Vec::new(), selectable: Vec::new() }
    }

    /// Whether clients can use it, as they can by default.
    pub fn served(self, served: bool) -> Self {
        Self { served, ..self }
    }

    /// Has the server warn those who use it. An empty `warning` leaves the wording to the server.
    pub fn deprecated(self, warning: &str) -> Self {
        Self { deprecation: Some(warning.into()), ..self }
    }

    /// Whether it has the `status` subresource. By default it does if it has a field `status`.
    pub fn status(self, enabled: bool) -> Self {
        Self { status: Some(enabled), ..self }
    }

    /// Adds the `scale` subresource. The paths lead to the wanted number of replicas, to the actual
    /// one, and to the label selector that an autoscaler needs.
    pub fn scale(self, wanted: &str, actual: &str, selector: Option<&str>) -> Self {
        let scale = Scale { wanted: wanted.into(), actual: actual.into(), selector: selector.map(Str::from) };
        Self { scale: Some(scale), ..self }
    }

    /// Adds a column. The server shows `Age` only for a version that has none.
    pub fn column(mut self, column: Column) -> Self {
        self.columns.push(column);
        self
    }

    /// Lets field selectors test the string, integer or boolean at `path`.
    pub fn selectable(mut self, path: &str) -> Self {
        if !self.selectable.iter().any(|known| known == path) {
            self.selectable.push(path.into());
        }
        self
    }

    /// The entry of `spec.versions`, but for `name` and `storage`.
    pub(super) fn entry(&self, schema: Node, describer: &mut Describer<'_>) -> Node {
        let mut checker = Checker { schema: schema.into(), describer };
        let mut entry = node! { "served": self.served };
        if let Some(warning) = &self.deprecation {
            if warning.len() > MAX_WARNING_BYTES || warning.contains(char::is_control) {
                let hint = format!("write one line of at most {MAX_WARNING_BYTES} bytes");
                checker.describer.report("the server would refuse the deprecation warning", hint);
            }
            entry.insert("deprecated", true.into());
            if !warning.is_empty() {
                entry.insert("deprecationWarning", warning.into());
            }
        }
        for Column { path, entry: column } in &self.columns {
            let mut column = column.clone();
            column.insert("type", checker.column_type(path).into());
            append(&mut entry, "additionalPrinterColumns", column);
        }
        if self.selectable.len() > MAX_SELECTABLE_FIELDS {
            let hint = format!("keep {MAX_SELECTABLE_FIELDS}, and use labels for the rest");
            checker.describer.report("there are too many selectable fields", hint);
        }
        for path in &self.selectable {
            checker.require("selectable field", path, &[], &["string", "integer", "boolean"]);
            append(&mut entry, "selectableFields", node! { "jsonPath": path });
        }
        let subresources = self.subresources(&mut checker);
        if !subresources.is_empty() {
            entry.insert("subresources", subresources.into());
        }
        entry.insert("schema", node! { SCHEMA: checker.schema }.into());
        entry
    }

    fn subresources(&self, checker: &mut Checker<'_, '_>) -> Node {
        let mut subresources = Node::new();
        if self.status.unwrap_or(!checker.schema["properties"]["status"].is_null()) {
            subresources.insert("status", Node::new().into());
        }
        if let Some(Scale { wanted, actual, selector }) = &self.scale {
            checker.require("wanted replicas", wanted, &[".spec."], &["integer"]);
            checker.require("actual replicas", actual, &[".status."], &["integer"]);
            let mut scale = node! { "specReplicasPath": wanted, "statusReplicasPath": actual };
            if let Some(selector) = selector {
                checker.require("label selector", selector, &[".spec.", ".status."], &["string"]);
                scale.insert("labelSelectorPath", selector.into());
            }
            subresources.insert("scale", scale.into());
        }
        subresources
    }
}

/// Checks paths against a schema.
struct Checker<'d, 's> {
    schema: Value,
    describer: &'d mut Describer<'s>,
}

impl Checker<'_, '_> {
    fn find(&mut self, role: &str, path: &str) -> Option<Found> {
        match find(&self.schema, path) {
            Ok(found) => Some(found),
            Err(hint) => {
                self.describer.report(format!("the {role} `{path}` leads to no field"), hint);
                None
            }
        }
    }

    fn column_type(&mut self, path: &str) -> &'static str {
        match self.find("column", path) {
            Some(Found { is_time: true, .. }) => "date",
            Some(Found { type_name: name @ ("integer" | "number" | "boolean"), .. }) => name,
            _ => "string",
        }
    }

    /// Checks that `path` has one of the `starts`, if any are given, and leads to one of the `types`.
    fn require(&mut self, role: &str, path: &str, starts: &[&str], types: &[&str]) {
        let Some(Found { type_name, .. }) = self.find(role, path) else { return };
        let hint = if !starts.is_empty() && !starts.iter().any(|start| path.starts_with(start)) {
            format!("choose a path that starts with `{}`", starts.join("` or `"))
        } else if path.contains('[') || path.starts_with(".metadata.") {
            "choose a field outside lists and the metadata".to_owned()
        } else if !types.contains(&type_name) {
            format!("choose a field of the type {}", types.join(" or "))
        } else {
            return;
        };
        self.describer.report(format!("`{path}` cannot be the {role}"), hint);
    }
}
