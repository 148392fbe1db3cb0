//! The subresource `scale`, which has one form for every kind that has it.

use apimachinery::patch::{Patch, PatchType};
use apimachinery::{Object, Unstructured, Value};

use super::endpoint::{Endpoint, ObjectType, not_kubernetes, typed};
use crate::Result;

const REPLICAS: [&str; 2] = ["spec", "replicas"];

impl Endpoint {
    pub(super) async fn replicas(&self, name: &str) -> Result<i32> {
        replicas_in(self.scale().get(&self.key(name)).await?)
    }

    pub(super) async fn set_replicas(&self, name: &str, replicas: i32) -> Result<i32> {
        let mut body = Unstructured::default();
        body.set(REPLICAS, replicas)?;
        replicas_in(self.scale().patch(&self.key(name), &Patch::new(PatchType::Merge, body.into())).await?)
    }

    fn scale(&self) -> Self {
        Self { subresource: Some("scale".into()), ..self.with_type(ObjectType::of::<Unstructured>()) }
    }
}

fn replicas_in(scale: Box<dyn Object>) -> Result<i32> {
    let scale = Value::from(typed::<Unstructured>(scale));
    // A zero is left out, and reads as `null`.
    scale["spec"]["replicas"].to_typed().map_err(not_kubernetes)
}
