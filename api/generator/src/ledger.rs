//! The ledger's records and their text form, which `api/ledger/README.md` describes.

use std::collections::BTreeMap;

use serde::{Deserialize, Serialize};
use serde_json::Value;

use crate::Result;

/// Packages by path, such as `apps/v1`.
pub type Ledger = BTreeMap<String, Package>;

fn unset<T: Default + PartialEq>(value: &T) -> bool {
    *value == T::default()
}

/// Declares a record whose unset members are left out of its line.
macro_rules! record {
    ($name:ident { $($(#[$attribute:meta])* $member:ident: $type:ty,)* }) => {
        #[derive(Clone, Debug, Default, PartialEq, Serialize, Deserialize)]
        #[serde(default, deny_unknown_fields)]
        pub struct $name {
            $($(#[$attribute])* #[serde(skip_serializing_if = "unset")] pub $member: $type,)*
        }
    };
}

record!(Package {
    #[serde(rename = "package")]
    path: String,
    group: String,
    source: String,
    #[serde(skip)]
    types: BTreeMap<String, Type>,
});

record!(Type {
    name: String,
    form: Option<Form>,
    kind: String,
    plural: String,
    namespaced: bool,
    short_names: Vec<String>,
    categories: Vec<String>,
    subresources: Vec<Subresource>,
    struct_type: String,
    closed: bool,
    removed: String,
    #[serde(skip)]
    fields: Vec<Field>,
    #[serde(skip)]
    constants: Vec<Constant>,
});

record!(Subresource {
    name: String,
    group: String,
    version: String,
    kind: String,
    verbs: Vec<String>,
});

record!(Field {
    #[serde(rename = "field")]
    go_name: String,
    json: String,
    #[serde(rename = "type")]
    go_type: String,
    #[serde(rename = "enum")]
    enumeration: String,
    tag: u32,
    inline: bool,
    wrapped: bool,
    omit_empty: bool,
    omit_zero: bool,
    required: bool,
    default: Option<Value>,
    patch_strategy: String,
    merge_key: String,
    list_type: String,
    list_keys: Vec<String>,
    map_type: String,
    removed: String,
});

record!(Constant {
    #[serde(rename = "constant")]
    go_name: String,
    value: String,
    removed: String,
});

#[derive(Clone, Copy, Debug, PartialEq, Serialize, Deserialize)]
#[serde(rename_all = "lowercase")]
pub enum Form {
    Struct,
    Union,
    Enum,
}

impl Field {
    /// What the field is known by: its JSON name, or its Go name where it has none.
    pub fn name(&self) -> &str {
        if self.json.is_empty() { &self.go_name } else { &self.json }
    }
}

impl Package {
    /// The module of the group: `apps` for `apps/v1`.
    pub fn module(&self) -> &str {
        self.path.split_once('/').map_or(&self.path, |(module, _)| module)
    }

    /// The version: `v1` for `apps/v1`.
    pub fn version(&self) -> &str {
        self.path.split_once('/').map_or("", |(_, version)| version)
    }

    pub fn parse(text: &str) -> Result<Self> {
        let mut package = Self::default();
        let mut current_type = String::new();
        for (index, line) in text.lines().enumerate() {
            package.add_line(line, &mut current_type).map_err(|cause| format!("{}: {cause}", index + 1))?;
        }
        Ok(package)
    }

    /// Fields and constants belong to the type above them, whose name is `current_type`.
    fn add_line(&mut self, line: &str, current_type: &mut String) -> serde_json::Result<()> {
        let record: Value = serde_json::from_str(line)?;
        let is_first_line = self.path.is_empty();
        if is_first_line {
            *self = Self::deserialize(&record)?;
            return Ok(());
        }
        if record.get("name").is_some() {
            let item = Type::deserialize(&record)?;
            current_type.clone_from(&item.name);
            self.types.insert(item.name.clone(), item);
            return Ok(());
        }
        let Some(owner) = self.types.get_mut(current_type) else {
            return Err(serde::de::Error::custom("a field or constant must follow its type"));
        };
        if record.get("constant").is_some() {
            owner.constants.push(Constant::deserialize(&record)?);
        } else {
            owner.fields.push(Field::deserialize(&record)?);
        }
        Ok(())
    }

    pub fn to_text(&self) -> String {
        fn line(indent: &str, record: &impl Serialize) -> String {
            let json = serde_json::to_string(record).expect("records have string keys");
            format!("{indent}{json}\n")
        }
        let mut text = line("", self);
        for item in self.types.values() {
            text += &line("", item);
            for field in &item.fields {
                text += &line("  ", field);
            }
            for constant in &item.constants {
                text += &line("  ", constant);
            }
        }
        text
    }
}
