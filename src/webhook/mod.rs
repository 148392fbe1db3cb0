//! Conversion and admission webhooks without I/O: the body of a request in, that of the answer out.
//!
//! The [manual](crate::manual::webhooks) has the guide.

mod absent;
mod admission;
mod ambiguous;
mod conversion;
mod metadata;
mod request;
mod response;
mod review;

pub use admission::AdmissionWebhook;
pub use conversion::ConversionWebhook;
pub use request::{AdmissionRequest, UserInfo};
pub use response::AdmissionResponse;

pub use crate::scheme::Operation;

/// The largest object that kube-apiserver takes, as the JSON of a review. That writes a `<` or a control
/// character in six bytes, and the server adds metadata of its own.
const MAX_OBJECT_BYTES: usize = 6 * crate::base::limits::MAX_REQUEST_BYTES + (2 << 20);
