//! Which types each option applies to.

use proc_macro2::Ident;

/// Options that apply to the same types.
pub struct Applicability {
    options: &'static [&'static str],
    /// Variants of `Class`.
    pub classes: &'static [&'static str],
    /// The same in words, for errors.
    types: &'static str,
}

static TABLE: [Applicability; 7] = [
    Applicability {
        options: &["minimum", "maximum", "exclusive_minimum", "exclusive_maximum", "multiple_of"],
        classes: &["Varint", "Fixed32", "Fixed64"],
        types: "numbers",
    },
    Applicability { options: &["min_length", "max_length", "pattern"], classes: &["Text", "Bytes"], types: "strings" },
    Applicability {
        options: &["values", "format"],
        classes: &["Text", "Bytes", "Varint", "Fixed32", "Fixed64"],
        types: "strings and numbers",
    },
    Applicability {
        options: &["min_items", "max_items", "list_type", "list_keys", "merge_key"],
        classes: &["List"],
        types: "lists",
    },
    Applicability { options: &["items"], classes: &["List", "Map"], types: "lists and maps" },
    Applicability {
        options: &["min_properties", "max_properties", "map_type", "embedded_resource", "preserve_unknown_fields"],
        classes: &["Map", "Struct"],
        types: "maps and structs",
    },
    Applicability {
        options: &["patch_strategy"],
        classes: &["List", "Map", "Struct"],
        types: "lists, maps and structs",
    },
];

impl Applicability {
    /// `None` if the option applies to every type.
    pub fn of(option: &Ident) -> Option<&'static Self> {
        TABLE.iter().find(|row| row.options.iter().any(|name| option == name))
    }

    /// The message for `option` on a type that it does not apply to.
    pub fn error_message(&self, option: &Ident) -> String {
        let is_for_items = !self.classes.contains(&"List");
        let advice = if is_for_items { ", or on a collection of them put it in `items(..)`" } else { "" };
        format!("`{option}` is for {}; remove it{advice}", self.types)
    }
}
