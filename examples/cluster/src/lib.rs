//! What the three programs in `bin/` share: the Pizza API, and the I/O that the library leaves to its users.

pub mod connection;
pub mod listener;
pub mod menu;
#[path = "../../pizza/api.rs"]
pub mod pizza;
