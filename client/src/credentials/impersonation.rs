//! The headers that say whom we act as.

use http::{HeaderMap, HeaderName};
use percent_encoding::{AsciiSet, CONTROLS, utf8_percent_encode};

use super::{header_value, invalid};
use crate::Result;
use crate::config::Impersonation;

pub(crate) const IMPERSONATE_USER: HeaderName = HeaderName::from_static("impersonate-user");

/// What a header's name cannot have, and the `%` that escapes it. The server decodes the key again.
#[rustfmt::skip]
const ESCAPED_IN_KEYS: &AsciiSet = &CONTROLS
    .add(b' ').add(b'"').add(b'%').add(b'(').add(b')').add(b',').add(b'/').add(b':').add(b';').add(b'<')
    .add(b'=').add(b'>').add(b'?').add(b'@').add(b'[').add(b'\\').add(b']').add(b'{').add(b'}');

pub(crate) fn impersonation_headers(impersonation: &Impersonation) -> Result<HeaderMap> {
    let Impersonation { user, uid, groups, extra } = impersonation;
    let uid = uid.as_ref().filter(|uid| !uid.is_empty());
    let mut headers = HeaderMap::new();
    let Some(user) = user.as_ref().filter(|user| !user.is_empty()) else {
        if uid.is_some() || !groups.is_empty() || !extra.is_empty() {
            return Err(invalid("impersonating a UID, groups or extra attributes needs a user to impersonate"));
        }
        return Ok(headers);
    };

    headers.insert(IMPERSONATE_USER, header_value(user, "the user to impersonate")?);
    if let Some(uid) = uid {
        headers.insert("impersonate-uid", header_value(uid, "the UID to impersonate")?);
    }
    for group in groups {
        headers.append("impersonate-group", header_value(group, "a group to impersonate")?);
    }
    for (key, values) in extra {
        let name = HeaderName::try_from(format!("impersonate-extra-{}", utf8_percent_encode(key, ESCAPED_IN_KEYS)))
            .map_err(|_| invalid("the key of an extra attribute to impersonate is too long for a header"))?;
        for value in values {
            let value = header_value(value, "an extra attribute to impersonate")?;
            headers.try_append(&name, value).map_err(|_| invalid("there are too many attributes to impersonate"))?;
        }
    }
    Ok(headers)
}
