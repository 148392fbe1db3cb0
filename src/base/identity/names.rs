//! Group, version, kind and resource, in each combination that Kubernetes uses.

use std::fmt;
use std::str::FromStr;

use super::part::Part;
use crate::{Error, Result};

macro_rules! name {
    ($(#[$doc:meta])* $name:ident { $($part:ident),+ }) => {
        $(#[$doc])*
        #[derive(Clone, Debug, PartialEq, Eq, PartialOrd, Ord, Hash)]
        pub struct $name {
            $($part: Part,)+
        }

        impl $name {
            /// Copies the parts. The core group is the empty string.
            pub fn new($($part: &str),+) -> Self {
                Self { $($part: Part::new($part),)+ }
            }

            /// Takes literals, and can make a constant.
            pub const fn from_static($($part: &'static str),+) -> Self {
                Self { $($part: Part::Static($part),)+ }
            }

            $(
                #[doc = concat!("The ", stringify!($part), ".")]
                #[inline]
                pub fn $part(&self) -> &str {
                    self.$part.as_str()
                }
            )+
        }
    };
}

name! {
    /// One version of an API group, printed and parsed as an `apiVersion`: `apps/v1`, or `v1` for
    /// the core group.
    GroupVersion { group, version }
}

name! {
    /// A kind in whichever version, printed and parsed as `Deployment.apps`, or `Pod` for the core
    /// group.
    GroupKind { group, kind }
}

name! {
    /// A resource in whichever version, printed and parsed as `deployments.apps`, or `pods` for
    /// the core group.
    GroupResource { group, resource }
}

name! {
    /// The identity of a type on the wire, printed and parsed as `apps/v1, Kind=Deployment`.
    ///
    /// ```
    /// use apimachinery::GroupVersionKind;
    ///
    /// let gvk = GroupVersionKind::from_type_meta("apps/v1", "Deployment")?;
    /// assert_eq!(gvk, GroupVersionKind::from_static("apps", "v1", "Deployment"));
    /// assert_eq!(gvk.group_kind().to_string(), "Deployment.apps");
    /// # Ok::<(), apimachinery::Error>(())
    /// ```
    GroupVersionKind { group, version, kind }
}

name! {
    /// The identity of a collection in a URL, printed and parsed as
    /// `apps/v1, Resource=deployments`.
    GroupVersionResource { group, version, resource }
}

/// The group and the version in an `apiVersion`.
fn split_api_version(api_version: &str) -> Result<(&str, &str)> {
    match api_version.split_once('/') {
        None => Ok(("", api_version)),
        Some((_, version)) if version.contains('/') => {
            Err(Error::invalid("an apiVersion has at most one `/`").with_hint("write it as group/version"))
        }
        Some(parts) => Ok(parts),
    }
}

impl GroupVersion {
    /// The kind `kind` in this group and version.
    pub fn with_kind(&self, kind: &str) -> GroupVersionKind {
        GroupVersionKind { group: self.group.clone(), version: self.version.clone(), kind: Part::new(kind) }
    }

    /// The resource `resource` in this group and version.
    pub fn with_resource(&self, resource: &str) -> GroupVersionResource {
        GroupVersionResource { group: self.group.clone(), version: self.version.clone(), resource: Part::new(resource) }
    }

    /// This group and version, with the kind of `other`.
    pub(crate) fn with_kind_of(&self, other: &GroupVersionKind) -> GroupVersionKind {
        GroupVersionKind { group: self.group.clone(), version: self.version.clone(), kind: other.kind.clone() }
    }
}

impl fmt::Display for GroupVersion {
    fn fmt(&self, f: &mut fmt::Formatter<'_>) -> fmt::Result {
        match self.group() {
            "" => f.write_str(self.version()),
            group => write!(f, "{group}/{}", self.version()),
        }
    }
}

impl FromStr for GroupVersion {
    type Err = Error;

    fn from_str(api_version: &str) -> Result<Self> {
        split_api_version(api_version).map(|(group, version)| Self::new(group, version))
    }
}

impl GroupVersionKind {
    /// The identity that a document's `apiVersion` and `kind` spell.
    pub fn from_type_meta(api_version: &str, kind: &str) -> Result<Self> {
        split_api_version(api_version).map(|(group, version)| Self::new(group, version, kind))
    }

    /// The `apiVersion` that a document of this kind carries.
    pub fn api_version(&self) -> String {
        self.group_version().to_string()
    }

    /// Whether this is the version of a hub that is never on the wire.
    pub fn is_internal(&self) -> bool {
        self.version() == "__internal"
    }

    /// Whether `api_version` spells this group and version.
    pub(crate) fn has_api_version(&self, api_version: &str) -> bool {
        split_api_version(api_version).is_ok_and(|parts| parts == (self.group(), self.version()))
    }
}

/// What kinds and resources have in common: a full form, and one without the version.
macro_rules! versioned {
    ($full:ident, $partial:ident, $part:ident, $to_partial:ident, $label:literal) => {
        impl $full {
            /// The group and the version.
            pub fn group_version(&self) -> GroupVersion {
                GroupVersion { group: self.group.clone(), version: self.version.clone() }
            }

            /// All but the version.
            pub fn $to_partial(&self) -> $partial {
                $partial { group: self.group.clone(), $part: self.$part.clone() }
            }
        }

        impl $partial {
            /// The same, in `version`.
            pub fn with_version(&self, version: &str) -> $full {
                $full { group: self.group.clone(), version: Part::new(version), $part: self.$part.clone() }
            }
        }

        /// As Go prints it: the core group leaves a leading `/`.
        impl fmt::Display for $full {
            fn fmt(&self, f: &mut fmt::Formatter<'_>) -> fmt::Result {
                write!(f, concat!("{}/{}, ", $label, "={}"), self.group(), self.version(), self.$part())
            }
        }

        impl FromStr for $full {
            type Err = Error;

            fn from_str(text: &str) -> Result<Self> {
                let (api_version, name) = text
                    .split_once(concat!(", ", $label, "="))
                    .ok_or_else(|| Error::invalid(concat!("expected `group/version, ", $label, "=name`")))?;
                split_api_version(api_version).map(|(group, version)| Self::new(group, version, name))
            }
        }

        impl fmt::Display for $partial {
            fn fmt(&self, f: &mut fmt::Formatter<'_>) -> fmt::Result {
                match self.group() {
                    "" => f.write_str(self.$part()),
                    group => write!(f, "{}.{group}", self.$part()),
                }
            }
        }

        impl FromStr for $partial {
            type Err = Error;

            fn from_str(text: &str) -> Result<Self> {
                let (name, group) = text.split_once('.').unwrap_or((text, ""));
                Ok(Self::new(group, name))
            }
        }
    };
}

versioned!(GroupVersionKind, GroupKind, kind, group_kind, "Kind");
versioned!(GroupVersionResource, GroupResource, resource, group_resource, "Resource");
