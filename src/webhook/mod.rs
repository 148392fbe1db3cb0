//! Conversion and admission webhooks without I/O: the body of a request in, that of the answer out.
//!
#![doc = include_str!("../../docs/webhooks.md")]

mod admission;
mod conversion;
mod metadata;
mod request;
mod response;
mod review;

pub use admission::AdmissionWebhook;
pub use conversion::ConversionWebhook;
pub use request::{AdmissionRequest, Operation, UserInfo};
pub use response::AdmissionResponse;
