//! [`Str`], the string that API objects hold.

use std::borrow::{Borrow, Cow};
use std::fmt;
use std::hash::{Hash, Hasher};
use std::ops::Deref;

use compact_str::CompactString;

/// A string that needs no allocation when it is short, as most names, labels and enum values are.
///
/// It derefs to `str`, and converts from, to and compares with `&str` and `String`.
///
/// ```
/// use apimachinery::Str;
///
/// let name: Str = "web".into();
/// assert_eq!(name, "web");
/// assert!(name.starts_with('w'));
/// assert_eq!(String::from(name), "web");
/// ```
#[derive(Clone, Default, PartialEq, Eq, PartialOrd, Ord)]
pub struct Str(CompactString);

impl Str {
    /// The empty string.
    #[inline]
    pub const fn new() -> Self {
        Self::from_static("")
    }

    /// Wraps a literal without allocating, whatever its length.
    #[inline]
    pub const fn from_static(text: &'static str) -> Self {
        Self(CompactString::const_new(text))
    }

    /// The text.
    #[inline]
    pub fn as_str(&self) -> &str {
        self.0.as_str()
    }

    /// The text as a `String`.
    pub fn into_string(self) -> String {
        self.into()
    }

    /// `*self = text.into()`, arranged so that a short text goes from registers straight to its place.
    #[inline(always)]
    pub(crate) fn assign(&mut self, text: &str) {
        if text.len() <= size_of::<Self>() && !self.0.is_heap_allocated() {
            // An inline string owns nothing.
            std::mem::forget(std::mem::replace(&mut self.0, CompactString::new(text)));
        } else {
            self.assign_long(text);
        }
    }

    /// [`assign`](Self::assign) as a call. Here the string is built in its place, and not moved there.
    #[inline(never)]
    pub(crate) fn fill(&mut self, text: &str) {
        self.assign(text);
    }

    #[inline(never)]
    fn assign_long(&mut self, text: &str) {
        *self = text.into();
    }

    /// Appends `text`.
    pub fn push_str(&mut self, text: &str) {
        self.0.push_str(text);
    }
}

impl Deref for Str {
    type Target = str;

    #[inline]
    fn deref(&self) -> &str {
        self.as_str()
    }
}

impl AsRef<str> for Str {
    fn as_ref(&self) -> &str {
        self
    }
}

impl Borrow<str> for Str {
    #[inline]
    fn borrow(&self) -> &str {
        self
    }
}

impl Hash for Str {
    fn hash<H: Hasher>(&self, state: &mut H) {
        self.as_str().hash(state);
    }
}

impl fmt::Debug for Str {
    fn fmt(&self, f: &mut fmt::Formatter<'_>) -> fmt::Result {
        self.as_str().fmt(f)
    }
}

impl fmt::Display for Str {
    fn fmt(&self, f: &mut fmt::Formatter<'_>) -> fmt::Result {
        self.as_str().fmt(f)
    }
}

impl fmt::Write for Str {
    fn write_str(&mut self, text: &str) -> fmt::Result {
        self.push_str(text);
        Ok(())
    }
}

impl From<&str> for Str {
    #[inline]
    fn from(text: &str) -> Self {
        Self(CompactString::new(text))
    }
}

impl From<String> for Str {
    #[inline]
    fn from(text: String) -> Self {
        Self(text.into())
    }
}

impl From<&String> for Str {
    fn from(text: &String) -> Self {
        text.as_str().into()
    }
}

impl From<&Str> for Str {
    fn from(text: &Str) -> Self {
        text.clone()
    }
}

impl From<Cow<'_, str>> for Str {
    #[inline]
    fn from(text: Cow<'_, str>) -> Self {
        match text {
            Cow::Borrowed(text) => text.into(),
            Cow::Owned(text) => text.into(),
        }
    }
}

impl From<Str> for String {
    fn from(text: Str) -> Self {
        text.0.into_string()
    }
}

impl std::str::FromStr for Str {
    type Err = std::convert::Infallible;

    fn from_str(text: &str) -> Result<Self, Self::Err> {
        Ok(text.into())
    }
}

macro_rules! compares_with {
    ($($other:ty),*) => {$(
        impl PartialEq<$other> for Str {
            #[inline]
            fn eq(&self, other: &$other) -> bool {
                self.as_str() == &other[..]
            }
        }

        impl PartialEq<Str> for $other {
            #[inline]
            fn eq(&self, other: &Str) -> bool {
                other == self
            }
        }
    )*};
}

compares_with!(str, &str, String);
