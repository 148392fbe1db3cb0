//! What the three programs in `bin/` share: the Pizza API, and the I/O that the library leaves to its users.

pub mod connection;
pub mod listener;
pub mod menu;
#[path = "../../pizza/api.rs"]
pub mod pizza;

/// A header's text. The library takes an absent header as the empty string.
pub fn header(headers: &http::HeaderMap, name: http::HeaderName) -> &str {
    headers.get(name).and_then(|value| value.to_str().ok()).unwrap_or_default()
}
