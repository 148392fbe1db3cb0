//! A kind whose newer version has a field of each sort that the older one cannot hold.

use apimachinery::meta::ObjectMeta;
use apimachinery::scheme::{Scheme, SchemeBuilder};
use apimachinery::webhook::ConversionWebhook;
use apimachinery::{Convert, Map, Object, Reflect, Str, Value, json};

pub const KEY: &str = "mail.example.com/carried";

#[derive(Clone, Debug, Default, PartialEq, Reflect, Object)]
#[object(group = "mail.example.com", version = "v2", kind = "Relay", plural = "relays", namespaced)]
pub struct New {
    pub metadata: ObjectMeta,
    pub spec: NewSpec,
    pub status: Option<NewStatus>,
}

#[derive(Clone, Debug, Default, PartialEq, Reflect)]
pub struct NewSpec {
    #[api(omit_empty, maximum = 10)]
    pub replicas: i32,
    #[api(omit_empty, list_keys = ["host"])]
    pub routes: Vec<NewRoute>,
    #[api(omit_empty)]
    pub backups: Vec<NewRoute>,
    #[api(omit_empty)]
    pub by_domain: Map<NewRoute>,
    #[api(minimum = 1, maximum = 5)]
    pub retries: Option<i32>,
    #[api(exclusive_minimum = 0, multiple_of = 0.5)]
    pub ratio: Option<f64>,
    #[api(pattern = "^[a-z]+$", min_length = 2, max_length = 8)]
    pub queue: Option<Str>,
    #[api(values = ["fast", "safe"])]
    pub mode: Option<Str>,
    #[api(format = "ipv4")]
    pub source: Option<Str>,
    #[api(omit_empty, list_type = "set", max_items = 3, items(max_length = 4))]
    pub tags: Vec<Str>,
    pub banner: Option<Str>,
}

#[derive(Clone, Debug, Default, PartialEq, Reflect)]
pub struct NewRoute {
    pub host: Str,
    #[api(omit_empty)]
    pub port: i32,
    #[api(omit_empty)]
    pub require_tls: bool,
    #[api(maximum = 100)]
    pub weight: Option<i32>,
}

#[derive(Clone, Debug, Default, PartialEq, Reflect)]
pub struct NewStatus {
    #[api(omit_empty)]
    pub phase: Str,
    #[api(omit_empty)]
    pub approved: bool,
}

#[derive(Clone, Debug, Default, PartialEq, Reflect, Object, Convert)]
#[object(group = "mail.example.com", version = "v1", kind = "Relay", plural = "relays", namespaced)]
#[convert(with = New)]
pub struct Old {
    pub metadata: ObjectMeta,
    pub spec: OldSpec,
    pub status: Option<OldStatus>,
}

#[derive(Clone, Debug, Default, PartialEq, Reflect, Convert)]
#[convert(with = NewSpec, ignore = [retries, ratio, queue, mode, source, tags, banner])]
pub struct OldSpec {
    #[api(omit_empty, maximum = 10)]
    pub replicas: i32,
    #[api(omit_empty, list_keys = ["host"])]
    pub routes: Vec<OldRoute>,
    #[api(omit_empty)]
    pub backups: Vec<OldRoute>,
    #[api(omit_empty)]
    pub by_domain: Map<OldRoute>,
}

#[derive(Clone, Debug, Default, PartialEq, Reflect, Convert)]
#[convert(with = NewRoute, ignore = [require_tls, weight])]
pub struct OldRoute {
    pub host: Str,
    #[api(omit_empty)]
    pub port: i32,
}

#[derive(Clone, Debug, Default, PartialEq, Reflect, Convert)]
#[convert(with = NewStatus, ignore = [approved])]
pub struct OldStatus {
    #[api(omit_empty)]
    pub phase: Str,
}

/// The newer version is the hub.
pub fn relays() -> SchemeBuilder {
    Scheme::builder().hub::<New>().spoke_of::<Old, New>().carry::<Old>(KEY)
}

/// The older version is the hub, as in kubebuilder's layout. Nothing carries yet.
pub fn old_hub() -> SchemeBuilder {
    Scheme::builder().hub::<Old>().spoke_of::<New, Old>()
}

/// Each way to have the older version carry the fields of the newer.
pub fn builders() -> [SchemeBuilder; 3] {
    [relays(), old_hub().carry::<Old>(KEY), old_hub().carry::<New>(KEY)]
}

pub fn schemes() -> [Scheme; 3] {
    builders().map(|builder| builder.build().unwrap())
}

pub const SECRET: &str = "0123456789abcdef";

pub fn signing_schemes() -> [Scheme; 3] {
    builders().map(|builder| builder.carry_secret(SECRET).build().unwrap())
}

/// What becomes of `new` when a client of the older version reads it, edits it and writes it back.
pub fn edited(scheme: &Scheme, new: &New, edit: impl FnOnce(&mut Old)) -> New {
    let mut old: Old = scheme.convert(new.clone()).unwrap();
    edit(&mut old);
    scheme.convert(old).unwrap()
}

/// Sends `objects` to a conversion webhook, and gives them back or else the failure's message.
pub fn review<A: Reflect, B: Reflect>(scheme: &Scheme, objects: &[A], version: &str) -> Result<Vec<B>, String> {
    let objects: Vec<String> = objects.iter().map(|object| json::to_string(object).unwrap()).collect();
    let body = format!(
        r#"{{"kind":"ConversionReview","apiVersion":"apiextensions.k8s.io/v1",
            "request":{{"uid":"1","desiredAPIVersion":"mail.example.com/{version}","objects":[{}]}}}}"#,
        objects.join(",")
    );
    let answer = ConversionWebhook::new(scheme.clone()).handle(body.as_bytes()).unwrap();
    let response = &json::from_slice::<Value>(&answer).unwrap()["response"];
    match response["convertedObjects"].as_list() {
        Some(objects) => Ok(objects.iter().map(|object| object.to_typed().unwrap()).collect()),
        None => Err(response["result"]["message"].as_str().unwrap().into()),
    }
}
