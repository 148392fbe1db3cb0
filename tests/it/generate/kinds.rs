//! Kinds that use every form and option. The live tests give their CRDs to a real server.

use std::collections::BTreeMap;

use apimachinery::meta::{
    Condition, Duration, IntOrString, LabelSelector, MicroTime, ObjectMeta, Quantity, RawExtension, Time,
};
use apimachinery::schema::{Column, CrdBuilder, WebhookAddress};
use apimachinery::scheme::Scheme;
use apimachinery::{Bytes, Map, Object, Reflect, Resource, Str, UnknownFields, Unstructured, Value};

/// A kind around any spec.
#[derive(Clone, Debug, PartialEq, Reflect, Object)]
#[object(group = "generated.example.com", version = "v1", plural = "holders", cluster)]
pub struct Holder<T> {
    pub metadata: ObjectMeta,
    pub spec: T,
}

pub fn builder<T: Resource>() -> CrdBuilder {
    CrdBuilder::new::<T>(&Scheme::builder().resource::<T>().build().unwrap())
}

#[derive(Clone, Debug, PartialEq, Reflect)]
pub struct Leaves {
    flag: bool,
    small: u8,
    int: i32,
    wide: u32,
    long: i64,
    single: f32,
    double: f64,
    text: Str,
    #[api(omit_empty)]
    bytes: Bytes,
    time: Option<Time>,
    micro: Option<MicroTime>,
    duration: Duration,
    quantity: Quantity,
    port: IntOrString,
}

#[derive(Clone, Debug, PartialEq, Reflect)]
pub struct Bounded {
    #[api(minimum = -1, exclusive_maximum = 100)]
    count: Option<i32>,
    #[api(exclusive_minimum = 0, maximum = 1.5)]
    share: Option<f64>,
    #[api(multiple_of = 2)]
    pairs: Option<u8>,
    #[api(omit_empty, min_length = 2, max_length = 8, pattern = "^[a-z]")]
    name: Str,
    #[api(format = "ipv4")]
    address: Option<Str>,
    #[api(values = [0, 1])]
    bit: Option<u8>,
    #[api(omit_empty, min_items = 1, max_items = 2, items(max_length = 6))]
    tags: Vec<Str>,
    #[api(omit_empty, min_properties = 1, max_properties = 2, items(maximum = 9))]
    limits: Map<u8>,
    port: Option<Port>,
}

/// A port that needs no privileges.
#[derive(Clone, Debug, PartialEq, Reflect)]
#[api(minimum = 1024)]
pub struct Port(u16);

/// How it is baked.
#[derive(Clone, Debug, PartialEq, Reflect)]
pub enum Crust {
    /// Crisp.
    Thin,
    Deep,
}

#[derive(Clone, Debug, PartialEq, Reflect)]
pub enum Keyed {
    Nothing,
    /// A name.
    Named(#[api(max_length = 9)] Str),
    Maybe(Option<bool>),
    Placed {
        shelf: i64,
    },
}

#[derive(Clone, Debug, PartialEq, Reflect)]
#[api(discriminator = "type")]
pub enum Heat {
    Off,
    Wood { logs: i64, note: Option<Str> },
    Gas(Burner),
}

#[derive(Clone, Debug, PartialEq, Reflect)]
pub struct Burner {
    /// For the cook.
    note: Option<Str>,
    flame: bool,
}

#[derive(Clone, Debug, PartialEq, Reflect)]
pub struct Choices {
    optional: Option<Crust>,
    #[api(nullable)]
    nullable: Option<Crust>,
    gaps: Vec<Option<Crust>>,
    #[api(default = Crust::Deep)]
    usual: Option<Crust>,
    keyed: Option<Keyed>,
    heats: Vec<Option<Heat>>,
    pair: Pair<Keyed, Heat>,
}

#[derive(Clone, Debug, PartialEq, Reflect)]
pub struct Pair<A, B> {
    left: A,
    right: BTreeMap<String, B>,
}

#[derive(Clone, Debug, PartialEq, Reflect)]
pub struct Slot {
    name: Str,
    #[api(omit_empty, default = "TCP")]
    protocol: Str,
}

#[derive(Clone, Debug, PartialEq, Reflect)]
pub struct Lists {
    #[api(list_keys = ["name", "protocol"])]
    slots: Vec<Slot>,
    #[api(list_type = "set", patch_strategy = "merge")]
    set: Vec<u8>,
    #[api(list_type = "set")]
    selectors: Vec<LabelSelector>,
    #[api(nullable, map_type = "atomic")]
    whole: Map<bool>,
    #[api(inline)]
    burner: Burner,
}

#[derive(Clone, Debug, PartialEq, Reflect)]
#[api(preserve_unknown_fields)]
pub struct Open {
    known: bool,
    #[api(unknown)]
    rest: UnknownFields,
}

#[derive(Clone, Debug, PartialEq, Reflect)]
pub struct Loose {
    value: Value,
    raw: Option<RawExtension>,
    object: Map<Value>,
    open: Open,
    #[api(embedded_resource)]
    template: Option<Unstructured>,
    #[api(int_or_string)]
    either: Option<Value>,
    #[api(schemaless, max_items = 3)]
    children: Vec<Loose>,
}

#[derive(Clone, Debug, PartialEq, Reflect)]
pub struct Host {
    #[api(serde, schema = r#"{"type": "string", "format": "ipv4"}"#)]
    address: Option<std::net::Ipv4Addr>,
}

#[derive(Clone, Debug, PartialEq, Reflect)]
#[api(rule("self.min <= self.max", message = "is above max", reason = "FieldValueForbidden", field_path = ".min"))]
pub struct Ruled {
    min: u8,
    #[api(rule("self != 7", message_expression = "'not ' + 'seven'"))]
    #[api(rule("!oldSelf.hasValue() || self >= oldSelf.value()", optional_old_self))]
    max: u8,
}

/// Bakes things.
/// ---
/// This line is not for the schema.
#[derive(Clone, Debug, PartialEq, Reflect, Object)]
#[object(group = "generated.example.com", version = "v1", plural = "ovens", namespaced)]
#[object(short_names = ["ov"], categories = ["kitchen"])]
pub struct Oven {
    /// The server allows no description here.
    metadata: ObjectMeta,
    spec: OvenSpec,
    status: OvenStatus,
}

#[derive(Clone, Debug, PartialEq, Reflect)]
pub struct OvenSpec {
    /// How many decks are lit.
    replicas: i32,
    crust: Crust,
    #[api(omit_empty, list_keys = ["name"])]
    slots: Vec<Slot>,
}

#[derive(Clone, Debug, PartialEq, Reflect)]
pub struct OvenStatus {
    replicas: i32,
    selector: Str,
    #[api(omit_empty, list_keys = ["type"])]
    conditions: Vec<Condition>,
}

#[derive(Clone, Debug, PartialEq, Reflect, Object)]
#[object(group = "generated.example.com", version = "v1beta1", kind = "Oven")]
pub struct OldOven {
    metadata: ObjectMeta,
    decks: i32,
}

pub fn ovens() -> Scheme {
    let retired = "generated.example.com/v1alpha1".parse::<apimachinery::GroupVersion>().unwrap().with_kind("Oven");
    Scheme::builder().kind::<OldOven>().kind_as::<OldOven>(retired).resource::<Oven>().build().unwrap()
}

/// A CRD with every setting.
pub fn oven_crd() -> Unstructured {
    CrdBuilder::new::<Oven>(&ovens())
        .every_version(|version| version.column(Column::new("Age", ".metadata.creationTimestamp")))
        .version("v1", |version| {
            version
                .column(Column::new("Decks", ".spec.replicas").format("int32").description("Lit ones").priority(1))
                .column(Column::new("Ready", r#".status.conditions[?(@.type=="Ready")].status"#))
                .column(Column::new("App", r".metadata.labels.app\.kubernetes\.io/name"))
                .selectable(".spec.crust")
                .scale(".spec.replicas", ".status.replicas", Some(".status.selector"))
        })
        .version("v1beta1", |version| version.deprecated("use v1"))
        .version("v1alpha1", |version| version.served(false).deprecated(""))
        .conversion_webhook(WebhookAddress::service("kitchen", "ovens", 8443, "/convert"))
        .build()
        .unwrap()
}
