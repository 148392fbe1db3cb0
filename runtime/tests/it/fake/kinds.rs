//! A custom kind for tests.

use apimachinery::meta::{Condition, ObjectMeta};
use apimachinery::{Object, Reflect, Str, UnknownFields};

#[derive(Clone, Debug, Default, PartialEq, Reflect, Object)]
#[object(group = "example.com", version = "v1", plural = "widgets", namespaced, conditions = Condition)]
pub struct Widget {
    pub metadata: ObjectMeta,
    pub spec: WidgetSpec,
    pub status: WidgetStatus,
    #[api(unknown)]
    pub unknown: UnknownFields,
}

#[derive(Clone, Debug, Default, PartialEq, Reflect)]
pub struct WidgetSpec {
    #[api(omit_empty)]
    pub size: i32,
    #[api(omit_empty)]
    pub color: Str,
}

#[derive(Clone, Debug, Default, PartialEq, Reflect)]
pub struct WidgetStatus {
    #[api(omit_empty)]
    pub size: i32,
    #[api(omit_empty)]
    pub conditions: Vec<Condition>,
}

/// A widget that names no namespace.
pub fn widget(name: &str, size: i32) -> Widget {
    let metadata = ObjectMeta { name: name.into(), ..Default::default() };
    Widget { metadata, spec: WidgetSpec { size, ..Default::default() }, ..Default::default() }
}
