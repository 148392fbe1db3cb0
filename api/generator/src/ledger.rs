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
    subresources: Vec<String>,
    struct_type: String,
    closed: bool,
    removed: String,
    #[serde(skip)]
    fields: Vec<Field>,
    #[serde(skip)]
    constants: Vec<Constant>,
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
    /// The two halves of the path: the group's module and the version.
    pub fn module_and_version(&self) -> (&str, &str) {
        self.path.split_once('/').unwrap_or((&self.path, ""))
    }

    pub fn parse(text: &str) -> Result<Self> {
        let mut package = Self::default();
        let mut owner = String::new();
        for (index, line) in text.lines().enumerate() {
            package.add_line(line, &mut owner).map_err(|cause| format!("{}: {cause}", index + 1))?;
        }
        Ok(package)
    }

    fn add_line(&mut self, line: &str, owner: &mut String) -> serde_json::Result<()> {
        let record: Value = serde_json::from_str(line)?;
        let has = |key| record.get(key).is_some();
        if self.path.is_empty() {
            *self = Self::deserialize(&record)?;
        } else if let Some(owner) = self.types.get_mut(owner).filter(|_| !has("name")) {
            if has("constant") {
                owner.constants.push(Constant::deserialize(&record)?);
            } else {
                owner.fields.push(Field::deserialize(&record)?);
            }
        } else {
            let next = Type::deserialize(&record)?;
            owner.clone_from(&next.name);
            self.types.insert(next.name.clone(), next);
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
            text.extend(item.fields.iter().map(|field| line("  ", field)));
            text.extend(item.constants.iter().map(|constant| line("  ", constant)));
        }
        text
    }
}
