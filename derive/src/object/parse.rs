//! Reads `#[object(..)]`, and fills in the defaults.

use proc_macro2::{Ident, TokenStream};
use syn::ext::IdentExt;
use syn::{Data, DeriveInput, Field, LitStr, Type};

use crate::errors::Errors;
use crate::options::{Key, Options, Table};

const OBJECT: Table = Table {
    attribute: "object",
    place: "`#[object(..)]`",
    keys: &[&[
        Key::value("group", "\"example.com\""),
        Key::value("version", "\"v1\""),
        Key::value("kind", "\"Pizza\""),
        Key::value("list_kind", "\"PizzaList\""),
        Key::flag("any_group"),
        Key::flag("internal"),
        Key::value("plural", "\"pizzas\""),
        Key::flag("namespaced"),
        Key::flag("cluster"),
        Key::value("singular", "\"pizza\""),
        Key::value("short_names", "[\"pz\"]"),
        Key::value("categories", "[\"all\"]"),
        Key::value("conditions", "Condition"),
        Key::flag("serde"),
        Key::value("gvk", "GroupVersionKind::from_static(..)").hidden(),
        Key::value("subresources", "[(name, group, version, kind, &[verb])]").hidden(),
    ]],
    advice: |name| match name {
        "scope" => Some("write `namespaced` or `cluster`".to_owned()),
        "api_version" | "apiVersion" => Some("write `group` and `version`".to_owned()),
        _ => None,
    },
};

/// The version that Kubernetes gives to hub types.
const INTERNAL_VERSION: &str = "__internal";

/// A kind. The literals are those that were written and are well-formed.
pub struct Object<'a> {
    pub input: &'a DeriveInput,
    options: Vec<Ident>,
    pub gvk: Option<TokenStream>,
    pub group: Option<LitStr>,
    pub version: Option<LitStr>,
    pub kind: Option<LitStr>,
    pub list_kind: Option<LitStr>,
    pub plural: Option<LitStr>,
    pub singular: Option<LitStr>,
    pub short_names: Vec<LitStr>,
    pub categories: Vec<LitStr>,
    /// The type of the items of `status.conditions`.
    pub conditions: Option<Type>,
    /// An array of `SubresourceFacts`, which only the generated built-in kinds have.
    pub subresources: Option<TokenStream>,
}

impl<'a> Object<'a> {
    pub fn parse(input: &'a DeriveInput, errors: &Errors) -> Self {
        let options = Options::read(&input.attrs, &OBJECT, errors);
        Self {
            input,
            options: options.names(),
            gvk: options.tokens("gvk"),
            group: options.string("group"),
            version: options.string("version"),
            kind: options.string("kind"),
            list_kind: options.string("list_kind"),
            plural: options.string("plural"),
            singular: options.string("singular"),
            short_names: options.strings("short_names"),
            categories: options.strings("categories"),
            conditions: options.parse("conditions", "a type", |input| input.parse()),
            subresources: options.tokens("subresources"),
        }
    }

    /// The option's name as written, if it is there.
    pub fn option(&self, name: &str) -> Option<&Ident> {
        self.options.iter().find(|option| *option == name)
    }

    pub fn has(&self, name: &str) -> bool {
        self.option(name).is_some()
    }

    pub fn group(&self) -> String {
        self.group.as_ref().map(LitStr::value).unwrap_or_default()
    }

    pub fn version(&self) -> String {
        self.version.as_ref().map_or_else(|| INTERNAL_VERSION.to_owned(), LitStr::value)
    }

    pub fn kind(&self) -> String {
        self.kind.as_ref().map_or_else(|| self.input.ident.unraw().to_string(), LitStr::value)
    }

    pub fn list_kind(&self) -> String {
        self.list_kind.as_ref().map_or_else(|| self.kind() + "List", LitStr::value)
    }

    pub fn singular(&self) -> String {
        self.singular.as_ref().map_or_else(|| self.kind().to_lowercase(), LitStr::value)
    }

    /// The field called `name`.
    pub fn field(&self, name: &str) -> Option<&Field> {
        let Data::Struct(data) = &self.input.data else { return None };
        data.fields.iter().find(|field| field.ident.as_ref().is_some_and(|ident| ident == name))
    }
}
