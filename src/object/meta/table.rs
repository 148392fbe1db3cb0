//! [`Table`]: objects as the rows that `kubectl get` prints.

use super::{ConditionStatus, ListMeta, RawExtension};
use crate::{Object, Reflect, Str, UnknownFields, Value, string_enum};

/// What a server sends in place of objects when asked for `as=Table`. It has no protobuf form.
#[derive(Clone, Default, PartialEq, Reflect, Object)]
#[api(debug)]
#[object(group = "meta.k8s.io", version = "v1")]
pub struct Table {
    /// As for the list that it shows.
    #[api(omit_empty)]
    pub metadata: ListMeta,
    /// The columns. A watch sends them in its first event only.
    #[api(nullable, list_type = "atomic")]
    pub column_definitions: Vec<TableColumnDefinition>,
    /// A row for each object.
    #[api(nullable, list_type = "atomic")]
    pub rows: Vec<TableRow>,
    #[doc(hidden)]
    #[api(unknown)]
    pub _unknown: UnknownFields,
}

/// One column of a [`Table`].
#[derive(Clone, Default, PartialEq, Eq, Reflect)]
#[api(debug)]
pub struct TableColumnDefinition {
    /// The heading.
    pub name: Str,
    /// The OpenAPI type of its cells, such as `string` or `integer`.
    pub r#type: Str,
    /// An OpenAPI format, or `name` for the column that identifies the object.
    pub format: Str,
    /// What it shows, for people.
    pub description: Str,
    /// 0 is always shown; higher numbers only in wide output.
    pub priority: i32,
    #[doc(hidden)]
    #[api(unknown)]
    pub _unknown: UnknownFields,
}

/// One row of a [`Table`].
#[derive(Clone, Default, PartialEq, Reflect)]
#[api(debug)]
pub struct TableRow {
    /// A value for each column.
    #[api(nullable, list_type = "atomic")]
    pub cells: Vec<Value>,
    /// Hints on how to show the row.
    #[api(omit_empty, list_type = "atomic")]
    pub conditions: Vec<TableRowCondition>,
    /// As much of the object as [`TableOptions`] asked for.
    #[api(omit_empty)]
    pub object: RawExtension,
    #[doc(hidden)]
    #[api(unknown)]
    pub _unknown: UnknownFields,
}

/// A hint on how to show a [`TableRow`].
#[derive(Clone, Default, PartialEq, Eq, Reflect)]
#[api(debug)]
pub struct TableRowCondition {
    /// What the hint is about.
    pub r#type: RowConditionType,
    /// Whether it holds.
    pub status: ConditionStatus,
    /// Why, for programs.
    #[api(omit_empty)]
    pub reason: Str,
    /// Why, for people.
    #[api(omit_empty)]
    pub message: Str,
    #[doc(hidden)]
    #[api(unknown)]
    pub _unknown: UnknownFields,
}

string_enum! {
    /// What a [`TableRowCondition`] is about.
    pub struct RowConditionType {
        /// The object has run its course, and may be shown less prominently.
        COMPLETED = "Completed",
    }
}

/// The options of a request for a [`Table`].
#[derive(Clone, Default, PartialEq, Eq, Reflect, Object)]
#[api(debug)]
#[object(group = "meta.k8s.io", version = "v1", any_group)]
pub struct TableOptions {
    /// How much of its object each row carries.
    #[api(tag = 1, omit_empty)]
    pub include_object: IncludeObjectPolicy,
    #[doc(hidden)]
    #[api(unknown)]
    pub _unknown: UnknownFields,
}

string_enum! {
    /// How much of its object a [`TableRow`] carries.
    pub struct IncludeObjectPolicy {
        /// Nothing.
        NONE = "None",
        /// Its metadata, which is the default.
        METADATA = "Metadata",
        /// All of it.
        OBJECT = "Object",
    }
}
