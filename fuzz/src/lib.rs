//! The properties that the fuzz targets assert: one function for each, which takes any bytes and
//! panics if its property fails.

mod conversion;
mod documents;
mod quantity;
mod request_path;
mod round_trip;
mod selectors;
mod streams;

pub use conversion::conversion;
pub use documents::{cbor, json, protobuf, yaml};
pub use quantity::quantity;
pub use request_path::request_path;
pub use selectors::selectors;
pub use streams::streams;
