//! [`Token`]: where the next page of a list starts, in the form that Go's servers write and read.

use std::fmt::Display;

use apimachinery::meta::Status;
use apimachinery::{Reflect, Str, json};
use base64::Engine;
use base64::engine::general_purpose::URL_SAFE_NO_PAD;

use super::source::is_segment;
use crate::Rejection;
use crate::storage::Revision;

const VERSION: &str = "meta.k8s.io/v1";

/// A client can forge one. That gains it nothing, because `start` is only ever appended to the request's own scope.
pub(super) struct Token {
    /// The state to read, or `None` for the latest.
    pub(super) revision: Option<Revision>,
    /// The least key of the page, relative to the scope of the list.
    pub(super) start: String,
}

#[derive(Reflect)]
struct Written {
    v: Str,
    /// Negative for the latest state.
    rv: i64,
    start: Str,
}

impl Token {
    pub(super) fn parse(text: &str) -> Result<Self, Rejection> {
        let bytes = URL_SAFE_NO_PAD.decode(text).map_err(|_| invalid("it is not base64"))?;
        let written: Written = json::from_slice(&bytes).map_err(|_| invalid("it is not the JSON of a token"))?;
        if written.v != VERSION {
            return Err(invalid(format_args!("its version is not {VERSION}")));
        }
        if written.rv == 0 {
            return Err(invalid("it has no resource version"));
        }
        // Go's cache writes a leading slash, and its storage does not.
        let start = written.start.strip_prefix('/').unwrap_or(&written.start);
        if written.start != "/" && !start.split('/').all(is_segment) {
            return Err(invalid("its start is not a clean path"));
        }
        Ok(Self { revision: written.rv.try_into().ok(), start: start.to_owned() })
    }

    pub(super) fn to_text(&self) -> Result<Str, Rejection> {
        let rv = self.revision.and_then(|revision| revision.try_into().ok()).unwrap_or(-1);
        let start = if self.start.is_empty() { "/" } else { &self.start };
        let written = Written { v: VERSION.into(), rv, start: start.into() };
        Ok(URL_SAFE_NO_PAD.encode(json::to_vec(&written)?).into())
    }
}

fn invalid(why: impl Display) -> Rejection {
    Status::bad_request(format_args!("invalid continue token: continue key is not valid: {why}")).into()
}
