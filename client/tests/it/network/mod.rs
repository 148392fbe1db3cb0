//! `HttpTransport` against servers on loopback.

mod bursts;
mod gzip;
mod http1;
mod http2;
pub mod mock;
pub mod pki;
mod proxy;
mod requests;
mod tls;
