//! [`ObjectKey`], which tells an object from the others of its resource.

use std::fmt;
use std::str::FromStr;

use crate::base::error::{Error, Result};
use crate::base::string::Str;

/// An object's namespace and name: the key of a cache or a work queue.
///
/// It prints and parses as `namespace/name`, or as `name` without a namespace, like client-go's
/// keys. Keys sort by namespace, and then by name.
///
/// ```
/// use apimachinery::ObjectKey;
///
/// let key: ObjectKey = "shop/web".parse()?;
/// assert_eq!(key, ObjectKey::new("shop", "web"));
/// assert_eq!(ObjectKey::new("", "node-1").to_string(), "node-1");
/// # Ok::<(), apimachinery::Error>(())
/// ```
#[derive(Clone, Debug, Default, PartialEq, Eq, PartialOrd, Ord, Hash)]
pub struct ObjectKey {
    namespace: Str,
    name: Str,
}

impl ObjectKey {
    /// The namespace is empty for an object that belongs to the whole cluster.
    pub fn new(namespace: impl Into<Str>, name: impl Into<Str>) -> Self {
        Self { namespace: namespace.into(), name: name.into() }
    }

    /// The namespace, or the empty string.
    pub fn namespace(&self) -> &str {
        &self.namespace
    }

    /// The name.
    pub fn name(&self) -> &str {
        &self.name
    }

    /// The namespace and the name.
    pub fn into_parts(self) -> (Str, Str) {
        (self.namespace, self.name)
    }
}

impl fmt::Display for ObjectKey {
    fn fmt(&self, f: &mut fmt::Formatter<'_>) -> fmt::Result {
        if self.namespace.is_empty() {
            return f.pad(&self.name);
        }
        f.pad(&format!("{}/{}", self.namespace, self.name))
    }
}

/// It also reads `/name`, which is how controller-runtime prints a key without a namespace.
impl FromStr for ObjectKey {
    type Err = Error;

    fn from_str(text: &str) -> Result<Self> {
        let (namespace, name) = text.split_once('/').unwrap_or(("", text));
        if name.is_empty() || name.contains('/') {
            return Err(Error::invalid("expected `name` or `namespace/name`"));
        }
        Ok(Self::new(namespace, name))
    }
}
