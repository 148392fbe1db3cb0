//! [`ProxyRules`]: the headers in which kube-apiserver names the user whose request it passes on.

use apimachinery::Str;
use http::{HeaderMap, HeaderName};
use percent_encoding::percent_decode_str;

use super::User;

/// Whom to take for the front proxy, and which of its headers to read.
#[derive(Clone, Debug, Default)]
pub(crate) struct ProxyRules {
    /// The common names that its certificate may have. If there are none, it may have any.
    pub(crate) allowed_names: Vec<String>,
    pub(crate) username_headers: Vec<String>,
    pub(crate) uid_headers: Vec<String>,
    pub(crate) group_headers: Vec<String>,
    pub(crate) extra_prefixes: Vec<String>,
}

impl ProxyRules {
    pub(super) fn allows(&self, common_name: &str) -> bool {
        self.allowed_names.is_empty() || self.allowed_names.iter().any(|name| name == common_name)
    }

    /// The user that `headers` name. Only the front proxy's headers may be given to this.
    pub(super) fn user(&self, headers: &HeaderMap) -> Option<User> {
        let mut user = User {
            name: values(headers, &self.username_headers).next()?,
            uid: values(headers, &self.uid_headers).next().unwrap_or_default(),
            groups: values(headers, &self.group_headers).collect(),
            ..User::default()
        };
        for (name, value) in headers {
            if let Some(key) = self.extra_key(name) {
                let key = percent_decode_str(key).decode_utf8_lossy();
                user.extra.entry((*key).into()).or_default().push((*String::from_utf8_lossy(value.as_bytes())).into());
            }
        }
        Some(user.authenticated())
    }

    /// Removes the headers of these rules, and the usual ones.
    pub(super) fn remove_headers(&self, headers: &mut HeaderMap) {
        let is_ours = |name: &&HeaderName| {
            let mut named = self.username_headers.iter().chain(&self.uid_headers).chain(&self.group_headers);
            name.as_str().starts_with("x-remote-")
                || self.extra_key(name).is_some()
                || named.any(|own| own.eq_ignore_ascii_case(name.as_str()))
        };
        for name in Vec::from_iter(headers.keys().filter(is_ours).cloned()) {
            headers.remove(name);
        }
    }

    /// A header's name is in lower case already.
    fn extra_key<'a>(&self, name: &'a HeaderName) -> Option<&'a str> {
        self.extra_prefixes.iter().filter(|prefix| !prefix.is_empty()).find_map(|prefix| {
            let (start, key) = name.as_str().split_at_checked(prefix.len())?;
            start.eq_ignore_ascii_case(prefix).then_some(key)
        })
    }
}

/// The values of the headers `names` that are not empty. One that is no text is left out, and never altered to
/// look like another.
fn values<'a>(headers: &'a HeaderMap, names: &'a [String]) -> impl Iterator<Item = Str> + 'a {
    let values = names.iter().flat_map(|name| headers.get_all(name.as_str()));
    values.filter_map(|value| str::from_utf8(value.as_bytes()).ok()).filter(|text| !text.is_empty()).map(Str::from)
}
