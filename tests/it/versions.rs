//! A kind in several versions, for the tests of conversion to share.

use apimachinery::meta::ObjectMeta;
use apimachinery::scheme::{Context, Scheme, SchemeBuilder};
use apimachinery::{Error, FieldPath, Object, Reflect, Result, Str};

/// The hub.
#[derive(Clone, Debug, Default, PartialEq, Reflect, Object)]
#[object(group = "cold.example.com", internal, kind = "Fridge")]
pub struct Hub {
    pub metadata: ObjectMeta,
    pub kelvin: i64,
    #[api(omit_empty)]
    pub drawers: Vec<Drawer>,
    pub alarm: Option<Str>,
}

#[derive(Clone, Debug, Default, PartialEq, Reflect)]
pub struct Drawer {
    #[api(tag = 1, omit_empty)]
    pub name: Str,
    #[api(tag = 2, omit_empty)]
    pub litres: i32,
    #[api(tag = 3, omit_empty)]
    pub humidity: i32,
}

/// Holds all that the hub does.
#[derive(Clone, Debug, Default, PartialEq, Reflect, Object)]
#[object(group = "cold.example.com", version = "v2", kind = "Fridge")]
pub struct V2 {
    #[api(tag = 1)]
    pub metadata: ObjectMeta,
    #[api(tag = 2)]
    pub celsius: Option<i32>,
    #[api(tag = 3, omit_empty)]
    pub drawers: Vec<Drawer>,
    #[api(tag = 4)]
    pub alarm: Option<Str>,
}

/// Has no alarm, and its drawers have no humidity.
#[derive(Clone, Debug, Default, PartialEq, Reflect, Object)]
#[object(group = "cold.example.com", version = "v1", kind = "Fridge")]
pub struct V1 {
    pub metadata: ObjectMeta,
    pub kelvin: i64,
    #[api(omit_empty)]
    pub drawers: Vec<Slot>,
}

#[derive(Clone, Debug, Default, PartialEq, Reflect)]
pub struct Slot {
    pub name: Str,
    pub litres: i32,
}

/// Lives in another group under another name, and converts by way of `V1`.
#[derive(Clone, Debug, Default, PartialEq, Reflect, Object)]
#[object(group = "legacy.example.com", version = "v1alpha1")]
pub struct Icebox {
    pub metadata: ObjectMeta,
    pub kelvin: i64,
}

pub fn v2_to_hub(V2 { metadata, celsius, drawers, alarm }: V2, _: &Context<'_>) -> Result<Hub> {
    Ok(Hub { metadata, kelvin: i64::from(celsius.unwrap_or(0)) + 273, drawers, alarm })
}

pub fn hub_to_v2(Hub { metadata, kelvin, drawers, alarm }: Hub, _: &Context<'_>) -> Result<V2> {
    let too_hot = |_| Error::invalid("too hot").within(&FieldPath::new().field("kelvin"));
    Ok(V2 { metadata, celsius: Some((kelvin - 273).try_into().map_err(too_hot)?), drawers, alarm })
}

pub fn v1_to_hub(V1 { metadata, kelvin, drawers }: V1, _: &Context<'_>) -> Result<Hub> {
    let drawers = drawers.into_iter().map(|Slot { name, litres }| Drawer { name, litres, humidity: 0 }).collect();
    Ok(Hub { metadata, kelvin, drawers, alarm: None })
}

pub fn hub_to_v1(Hub { metadata, kelvin, drawers, .. }: Hub, _: &Context<'_>) -> Result<V1> {
    Ok(V1 {
        metadata,
        kelvin,
        drawers: drawers.into_iter().map(|Drawer { name, litres, .. }| Slot { name, litres }).collect(),
    })
}

pub fn with_icebox(builder: SchemeBuilder) -> SchemeBuilder {
    builder.chain(
        |Icebox { metadata, kelvin }, _| Ok(V1 { metadata, kelvin, drawers: Vec::new() }),
        |V1 { metadata, kelvin, .. }, _| Ok(Icebox { metadata, kelvin }),
    )
}

pub fn fridges() -> SchemeBuilder {
    Scheme::builder()
        .hub::<Hub>()
        .spoke(v2_to_hub, hub_to_v2)
        .spoke(v1_to_hub, hub_to_v1)
        .install(with_icebox)
        .defaults(|fridge: &mut V2| fridge.celsius = fridge.celsius.or(Some(4)))
}

pub fn parse<T: Reflect>(yaml: &str) -> T {
    apimachinery::yaml::from_str(yaml).unwrap()
}
