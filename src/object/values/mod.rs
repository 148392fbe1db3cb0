//! The values that have a wire form of their own. Users find them in [`meta`](crate::meta).

mod duration;
mod int_or_string;
mod quantity;
mod raw;
mod scalar;
mod time;

pub use duration::Duration;
pub use int_or_string::IntOrString;
pub use quantity::{Quantity, QuantityFormat};
pub use raw::{FieldsV1, RawExtension};
pub use time::{MicroTime, Time};
