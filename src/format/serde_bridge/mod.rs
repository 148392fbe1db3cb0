//! What the derived `Serialize` and `Deserialize` forward to.

mod de;
mod fragment;
mod ser;

pub use de::deserialize;
pub use ser::serialize;
use serde_core::{Deserialize, Deserializer, Serialize, Serializer};

use crate::{Map, Str, Value};

crate::__serde_by_reflection!(Value);

impl Serialize for Str {
    fn serialize<S: Serializer>(&self, serializer: S) -> Result<S::Ok, S::Error> {
        serializer.serialize_str(self)
    }
}

impl<'de> Deserialize<'de> for Str {
    fn deserialize<D: Deserializer<'de>>(deserializer: D) -> Result<Self, D::Error> {
        String::deserialize(deserializer).map(Self::from)
    }
}

impl<V: Serialize> Serialize for Map<V> {
    fn serialize<S: Serializer>(&self, serializer: S) -> Result<S::Ok, S::Error> {
        serializer.collect_map(self)
    }
}

impl<'de, V: Deserialize<'de>> Deserialize<'de> for Map<V> {
    fn deserialize<D: Deserializer<'de>>(deserializer: D) -> Result<Self, D::Error> {
        std::collections::BTreeMap::<Str, V>::deserialize(deserializer).map(Self::from_iter)
    }
}
