//! The kinds work with plain serde crates.

use std::fmt::Debug;

use apimachinery::{Reflect, json};
use apimachinery_api::{apps, coordination, core, rbac};
use serde::Serialize;
use serde::de::DeserializeOwned;

use crate::stored;

fn round_trips<T: Reflect + Serialize + DeserializeOwned + PartialEq + Debug>(name: &str) {
    let go = stored(name);
    let object: T = json::from_slice(&go).unwrap();
    assert_eq!(serde_json::from_slice::<T>(&go).unwrap(), object);
    assert_eq!(serde_json::to_value(&object).unwrap(), serde_json::from_slice::<serde_json::Value>(&go).unwrap());
    assert_eq!(serde_json::from_str::<T>(&serde_json::to_string(&object).unwrap()).unwrap(), object);
    assert_eq!(serde_yaml::from_str::<T>(&serde_yaml::to_string(&object).unwrap()).unwrap(), object);
}

#[test]
fn stored_objects_round_trip_through_serde_json_and_serde_yaml() {
    round_trips::<core::v1::ConfigMap>("configmap.json");
    round_trips::<apps::v1::Deployment>("deployment.json");
    round_trips::<coordination::v1::Lease>("lease.json");
    round_trips::<core::v1::Pod>("pod.json");
    round_trips::<rbac::v1::Role>("role.json");
    round_trips::<core::v1::Service>("service.json");
}
