//! Misuses of `#[derive(Object)]`. Each is reported once, though both derives read the attribute.

use apimachinery::{Object, Reflect};

#[derive(Clone, Debug, PartialEq, Reflect, Object)]
struct NoAttribute {}

#[derive(Clone, Debug, PartialEq, Reflect, Object)]
#[object(grop = "a.io", scope = "Namespaced", short_names = "a")]
struct Missing {}

#[derive(Clone, Debug, PartialEq, Reflect, Object)]
#[object(group = "apps/v1", version = "V1", plural = "Pizzas")]
#[object(singular = "", short_names = ["ok", "p_z"], categories = ["1st"])]
#[allow(non_camel_case_types)]
struct Bad_Names {}

#[derive(Clone, Debug, PartialEq, Reflect, Object)]
#[object(group = "Example.com", version = "v1", internal, list_kind = "Twice")]
#[object(plural = "twices", namespaced, cluster)]
struct Twice {}

#[derive(Clone, Debug, PartialEq, Reflect, Object)]
#[object(group = "a.io", version = "v1", list_kind = "A List")]
struct TypeMeta {
    api_version: String,
    #[api(rename = "kind")]
    sort: String,
    #[object(skip)]
    other: String,
}

#[derive(Clone, Debug, PartialEq, Reflect, Object)]
#[object(gvk = <Twice as apimachinery::Kind>::GVK, kind = "Other")]
struct Computed {}

#[derive(Clone, Debug, PartialEq, Reflect, Object)]
#[object(group = "a.io", version = "v1")]
struct Newtype(i32);

#[derive(Clone, Debug, Default, PartialEq, serde::Serialize, serde::Deserialize, Reflect, Object)]
#[object(group = "a.io", version = "v1", serde)]
struct Both {}

fn main() {}
