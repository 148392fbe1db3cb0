//! A kind with two versions and an internal hub.

use apimachinery::meta::ObjectMeta;
use apimachinery::scheme::Scheme;
use apimachinery::{Convert, Object, Reflect, Str};
use apimachinery_api::core::v1::{ConfigMap, Pod};
use apimachinery_apiserver::registry::Resource;

pub const OVENS: &str = "/apis/example.com/v2/namespaces/shop/ovens";

#[derive(Clone, Debug, Default, PartialEq, Reflect, Object)]
#[object(group = "example.com", internal, kind = "Oven")]
pub struct Hub {
    pub metadata: ObjectMeta,
    pub celsius: i32,
    pub fuel: Str,
    pub status: Heat,
}

#[derive(Clone, Debug, Default, PartialEq, Reflect, Object, Convert)]
#[object(group = "example.com", version = "v2", kind = "Oven", plural = "ovens", namespaced)]
#[convert(with = Hub)]
pub struct Oven {
    #[api(tag = 1)]
    pub metadata: ObjectMeta,
    #[api(tag = 2, omit_empty, maximum = 500)]
    pub celsius: i32,
    #[api(tag = 3, omit_empty)]
    pub fuel: Str,
    #[api(tag = 4, omit_zero)]
    pub status: Heat,
}

#[derive(Clone, Debug, Default, PartialEq, Reflect, Object, Convert)]
#[object(group = "example.com", version = "v1", kind = "Oven", plural = "ovens", namespaced)]
#[convert(with = Hub)]
pub struct OldOven {
    #[api(tag = 1)]
    pub metadata: ObjectMeta,
    #[api(tag = 2, omit_empty)]
    #[convert(rename = celsius)]
    pub temperature: i32,
    #[api(tag = 3, omit_empty)]
    pub fuel: Str,
    #[api(tag = 4, omit_zero)]
    pub status: Heat,
}

#[derive(Clone, Debug, Default, PartialEq, Reflect)]
pub struct Heat {
    #[api(tag = 1, omit_empty)]
    pub measured: i32,
}

pub fn scheme() -> Scheme {
    let versions = Scheme::builder().resource::<Oven>().resource::<OldOven>().resource::<ConfigMap>().resource::<Pod>();
    versions.hub::<Hub>().spoke_of::<Oven, Hub>().spoke_of::<OldOven, Hub>().build().unwrap()
}

pub fn ovens() -> Resource<Hub> {
    Resource::<Hub>::new().status(|oven| &mut oven.status)
}

pub fn oven(name: &str, celsius: i32) -> Oven {
    Oven { metadata: ObjectMeta { name: name.into(), ..Default::default() }, celsius, ..Default::default() }
}
