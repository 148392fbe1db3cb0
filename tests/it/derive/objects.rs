//! The identity that `#[derive(Object)]` gives.

use std::any::TypeId;

use apimachinery::meta::ObjectMeta;
use apimachinery::{Cluster, GroupVersionKind, Kind, Metadata, Namespaced, Object, Reflect, Resource, json, protobuf};
use serde::{Deserialize, Serialize};

use super::assert_json;

#[derive(Clone, Debug, Default, PartialEq, Reflect, Object)]
#[object(group = "restaurant.example.com", version = "v1beta1", plural = "pizzas", namespaced)]
struct Pizza {
    #[api(tag = 1)]
    metadata: ObjectMeta,
}

#[derive(Clone, Debug, PartialEq, Reflect, Object)]
#[object(group = "", version = "v1", kind = "Oven", list_kind = "Ovens", any_group)]
#[object(plural = "ovens", cluster, singular = "stove", short_names = ["ov", "st"], categories = ["all"])]
struct Renamed {}

#[derive(Clone, Debug, PartialEq, Reflect, Object)]
#[object(group = "restaurant.example.com", internal)]
struct Hub {}

#[derive(Clone, Debug, PartialEq, Reflect, Object)]
#[object(gvk = T::LIST_GVK)]
struct Stack<T: Kind> {
    items: Vec<T>,
}

#[test]
fn the_options_give_the_identity() {
    fn names<T: Kind>() -> String {
        format!("{} | {}", T::GVK, T::LIST_GVK)
    }
    let group = "restaurant.example.com";
    assert_eq!(names::<Pizza>(), format!("{group}/v1beta1, Kind=Pizza | {group}/v1beta1, Kind=PizzaList"));
    assert_eq!(names::<Hub>(), format!("{group}/__internal, Kind=Hub | {group}/__internal, Kind=HubList"));
    assert_eq!(Renamed::GVK, GroupVersionKind::new("", "v1", "Oven"));
    assert_eq!(Renamed::LIST_GVK, GroupVersionKind::new("", "v1", "Ovens"));
    assert_eq!(<Stack<Pizza>>::GVK, Pizza::LIST_GVK);
    assert_eq!(<Stack<Pizza>>::LIST_GVK, GroupVersionKind::new("", "v1", "List"));
}

#[test]
fn the_options_give_the_resource() {
    fn describe<T: Resource<Scope: 'static>>() -> (String, TypeId) {
        (format!("{} {} {:?} {:?}", T::PLURAL, T::SINGULAR, T::SHORT_NAMES, T::CATEGORIES), TypeId::of::<T::Scope>())
    }
    assert_eq!(describe::<Pizza>(), ("pizzas pizza [] []".into(), TypeId::of::<Namespaced>()));
    assert_eq!(describe::<Renamed>(), (r#"ovens stove ["ov", "st"] ["all"]"#.into(), TypeId::of::<Cluster>()));
}

#[test]
fn a_kind_is_written_with_its_identity() {
    assert_json(&Pizza::default(), r#"{"kind":"Pizza","apiVersion":"restaurant.example.com/v1beta1","metadata":{}}"#);
    assert_json(&Stack::<Renamed> { items: Vec::new() }, r#"{"kind":"Ovens","apiVersion":"v1","items":[]}"#);
    assert_eq!(protobuf::to_vec(&Renamed {}).unwrap(), b"k8s\0\x0a\x0a\x0a\x02v1\x12\x04Oven\x12\0\x1a\0\x22\0");
}

#[test]
fn only_any_group_decodes_under_another_api_version() {
    assert!(json::from_str::<Renamed>(r#"{"kind":"Oven","apiVersion":"a.io/v9"}"#).is_ok());
    assert!(json::from_str::<Renamed>(r#"{"kind":"Pizza","apiVersion":"v1"}"#).is_err());
    assert!(json::from_str::<Pizza>(r#"{"kind":"Pizza","apiVersion":"a.io/v9"}"#).is_err());
}

#[test]
fn a_generic_kind_is_reflected_even_where_it_is_no_object() {
    #[derive(Reflect)]
    struct NotClone {}
    #[derive(Clone, Debug, PartialEq, Reflect, Object)]
    #[object(group = "a.io", version = "v1", plural = "boxes", cluster)]
    struct Carton<T> {
        metadata: ObjectMeta,
        spec: T,
    }
    assert_eq!((<Carton<i32>>::GVK.kind(), <Carton<i32>>::PLURAL), ("Carton", "boxes"));
    let carton = Carton { metadata: ObjectMeta::default(), spec: NotClone {} };
    assert_eq!(
        json::to_string(&carton).unwrap(),
        r#"{"kind":"Carton","apiVersion":"a.io/v1","metadata":{},"spec":{}}"#
    );
}

#[test]
fn metadata_is_reached_through_the_traits() {
    let mut pizza = Pizza::default();
    pizza.set_name("margherita");
    assert_eq!(pizza.metadata.name, "margherita");
    assert_eq!(pizza.metadata_field().and_then(|field| field.downcast_ref()), Some(&pizza.metadata));
    assert!(Hub {}.metadata_field().is_none());
}

mod foreign {
    #[derive(Clone, Debug, Default, PartialEq, serde::Serialize, serde::Deserialize)]
    pub struct ObjectMeta {
        pub name: String,
    }
}

#[test]
fn a_serde_kind_uses_its_own_impls() {
    #[derive(Clone, Debug, Default, PartialEq, Serialize, Deserialize, Object)]
    #[object(group = "a.io", version = "v1", serde)]
    struct Legacy<T> {
        metadata: foreign::ObjectMeta,
        #[serde(rename = "SPEC")]
        spec: T,
    }
    let legacy = Legacy { metadata: foreign::ObjectMeta { name: "a".into() }, spec: (1, 2) };
    let text = r#"{"kind":"Legacy","apiVersion":"a.io/v1","metadata":{"name":"a"},"SPEC":[1,2]}"#;
    assert_eq!(json::to_string(&legacy).unwrap(), text);
    assert_eq!(json::from_str::<Legacy<(i32, i32)>>(text).unwrap(), legacy);
    assert!(json::from_str::<Legacy<(i32, i32)>>(&text.replace("Legacy", "Pizza")).is_err());
}

#[test]
fn a_kind_may_have_another_crates_object_meta() {
    #[derive(Clone, Debug, Default, PartialEq, Reflect, Object)]
    #[object(group = "a.io", version = "v1")]
    struct Mixed {
        #[api(serde)]
        metadata: foreign::ObjectMeta,
    }
    assert_json(&Mixed::default(), r#"{"kind":"Mixed","apiVersion":"a.io/v1","metadata":{"name":""}}"#);
}
