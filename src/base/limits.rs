//! [`Limits`], the bounds on what input may cost.

use crate::base::error::Subject;
use crate::{Error, ErrorKind};

/// What kube-apiserver allows the body of a request.
pub(crate) const MAX_REQUEST_BYTES: usize = 3 << 20;

macro_rules! limits {
    ($($(#[$doc:meta])* $name:ident = $default:expr;)*) => {
        /// Bounds on what input may cost. Input past one is refused with [`ErrorKind::Limit`] and
        /// the limit's name. `docs/limits.md` gives the reason for each default.
        ///
        /// ```
        /// use apimachinery::{ErrorKind, Limits, codec::CodecFactory};
        ///
        /// let decoder = CodecFactory::default().decoder().limits(Limits::new().max_document_bytes(8));
        /// assert_eq!(decoder.decode(b"{apiVersion: v1, kind: Pod}").unwrap_err().kind(), ErrorKind::Limit);
        /// ```
        #[derive(Clone, Copy, Debug, PartialEq, Eq)]
        pub struct Limits {
            $(pub(crate) $name: usize,)*
        }

        impl Limits {
            pub(crate) const DEFAULT: Self = Self { $($name: $default,)* };
            /// For passes without recursion over what is in memory already.
            pub(crate) const NONE: Self = Self { $($name: usize::MAX,)* };

            $(
                $(#[$doc])*
                #[must_use]
                pub const fn $name(mut self, limit: usize) -> Self {
                    self.$name = limit;
                    self
                }
            )*
        }
    };
}

limits! {
    /// The size of one document; 256 MiB by default.
    max_document_bytes = 256 << 20;
    /// The size of one event of a watch, of one item of a streamed list, and of the rest of that
    /// list; 16 MiB by default, as in Go.
    max_frame_bytes = 16 << 20;
    /// The items of a streamed list that are held back until it states their kind; 32 MiB by default.
    max_held_bytes = 32 << 20;
    /// How deep lists, maps and messages may nest; 256 by default.
    max_depth = 256;
    /// The nodes that the YAML aliases of one document may expand to; 1,000,000 by default.
    max_alias_nodes = 1_000_000;
    /// The bytes that the YAML aliases of one document may expand to; 16 MiB by default.
    max_alias_bytes = 16 << 20;
    /// The bytes of memory that list items, map entries and optional structs may take for each byte
    /// of their document; 32 by default.
    max_expansion = 32;
    /// The memory that any document may take on top of [`max_expansion`](Self::max_expansion);
    /// 64 MiB by default.
    expansion_allowance_bytes = 64 << 20;
    /// The indentation that is written for one document, on top of twice its size as compact JSON;
    /// 64 MiB by default.
    max_indent_bytes = 64 << 20;
    /// The findings that are listed for one document; 100 by default. One more says that there
    /// are others.
    max_findings = 100;
    /// The significant digits of a quantity; 1,000 by default.
    max_quantity_digits = 1000;
    /// The power of ten of a quantity's first digit, in either direction; 1,000 by default.
    max_quantity_exponent = 1000;
    /// The length of a label or field selector; 1 MiB by default.
    max_selector_bytes = 1 << 20;
    /// The operations of a JSON Patch; 10,000 by default, as in kube-apiserver.
    max_patch_operations = 10_000;
    /// The work that one patch may cause, counted in bytes; 3 MiB by default, as for `copy` in kube-apiserver.
    ///
    /// A value counts with its size as JSON when it is copied, moved deeper, or merged into more than once.
    /// Shifting 128 items of a list counts as one byte.
    max_patch_copy_bytes = 3 << 20;
}

impl Limits {
    /// The defaults, which are well above what real objects need.
    pub const fn new() -> Self {
        Self::DEFAULT
    }

    /// The defaults of a server, which cannot trust its clients: a document may have 3 MiB, as the body
    /// of a request to kube-apiserver may.
    pub const fn for_server() -> Self {
        Self::DEFAULT.max_document_bytes(MAX_REQUEST_BYTES)
    }

    pub(crate) fn check_document(&self, bytes: usize) -> Result<(), Error> {
        if bytes > self.max_document_bytes {
            return Err(self.too_large());
        }
        Ok(())
    }

    pub(crate) fn too_large(&self) -> Error {
        exceeded("the document is too large", "max_document_bytes", self.max_document_bytes).about(Subject::Size)
    }

    /// How many spaces may indent a document of `compact` bytes. Each line has two for each level,
    /// so a long list deep down would otherwise grow several hundred times.
    pub(crate) fn indentation_for(&self, compact: usize) -> usize {
        compact.saturating_mul(2).saturating_add(self.max_indent_bytes)
    }

    pub(crate) fn too_indented(&self) -> Error {
        exceeded("the output is nearly all indentation", "max_indent_bytes", self.max_indent_bytes)
            .with_hint("write compact JSON")
    }

    pub(crate) fn too_deep(&self) -> Error {
        exceeded("the nesting is too deep", "max_depth", self.max_depth)
    }
}

impl Default for Limits {
    fn default() -> Self {
        Self::DEFAULT
    }
}

/// The error for input past the limit called `name`.
#[cold]
pub(crate) fn exceeded(what: &str, name: &str, limit: usize) -> Error {
    Error::new(ErrorKind::Limit, format!("{what}: the limit {name} is {limit}"))
}
