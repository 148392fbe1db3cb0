//! [`Decoder`]: its options and its entry points.

mod documents;
mod first_line;
mod partial;
mod target;
mod typing;

use std::sync::Arc;

pub use documents::Documents;
pub(super) use partial::Partial;
pub(super) use target::{Identified, Target};

use super::{Decoded, Format};
use crate::base::findings::Wanted;
use crate::format::document::Reading;
use crate::format::fragment_pool::FragmentPool;
use crate::scheme::Scheme;
#[cfg(feature = "patch")]
use crate::validation::FieldErrors;
use crate::{Error, ErrorKind, GroupVersion, GroupVersionKind, Limits, Object, Reflect, Result};

/// What becomes of findings, as in kube-apiserver's `fieldValidation`.
#[derive(Clone, Copy, Debug, Default, PartialEq, Eq, Hash)]
#[non_exhaustive]
pub enum FieldValidation {
    /// They are not collected.
    Ignore,
    /// They come with the object.
    #[default]
    Warn,
    /// They are the causes of an error of kind [`ErrorKind::Strict`].
    Strict,
}

#[cfg(feature = "patch")]
impl FieldValidation {
    /// The mode that a request's option names.
    pub(crate) fn from_option(option: &str, errors: &mut FieldErrors) -> Self {
        match option {
            "Ignore" => return Self::Ignore,
            "Strict" => return Self::Strict,
            "" | "Warn" => {}
            other => errors.not_supported("fieldValidation", other, ["", "Ignore", "Strict", "Warn"]),
        }
        Self::Warn
    }
}

/// Which documents become typed objects.
#[derive(Clone, Copy, Debug, Default, PartialEq, Eq, Hash)]
#[non_exhaustive]
pub enum Typing {
    /// All; a kind that the scheme lacks is an error.
    #[default]
    Typed,
    /// Those that the scheme knows; the rest become [`Unstructured`](crate::Unstructured).
    Mixed,
    /// None. Protobuf still needs the scheme, since it carries no field names.
    Unstructured,
}

/// Turns bytes into objects. It neither defaults nor converts them unless asked to.
///
/// ```
/// use apimachinery::codec::{CodecFactory, Typing};
///
/// let decoder = CodecFactory::default().decoder().typing(Typing::Mixed);
/// let stream = b"apiVersion: v1\nkind: A\n---\nkind: [\n---\napiVersion: v1\nkind: C\n";
/// let kinds: Vec<_> = decoder.documents(stream).map(|it| Some(it.ok()?.gvk().kind().to_owned())).collect();
/// assert_eq!(kinds, [Some("A".into()), None, Some("C".into())]);
/// ```
#[derive(Clone, Debug)]
#[must_use]
pub struct Decoder {
    pub(in crate::codec) scheme: Scheme,
    pub(in crate::codec) format: Option<Format>,
    pub(in crate::codec) typing: Typing,
    pub(in crate::codec) default_gvk: Option<GroupVersionKind>,
    pub(in crate::codec) field_validation: FieldValidation,
    drop_unknown: bool,
    is_printable: bool,
    /// The type of every object, if [`as_type`](Self::as_type) has named one.
    pub(in crate::codec) target: Option<Target>,
    pub(in crate::codec) limits: Limits,
    with_defaults: bool,
    pub(in crate::codec) converts: bool,
    /// Where conversion ends, if not at the hub.
    version: Option<GroupVersion>,
    /// Only the decoder of a stream has one.
    fragment_pool: Option<Arc<FragmentPool>>,
}

impl Decoder {
    pub(in crate::codec) fn new(scheme: Scheme) -> Self {
        Self {
            scheme,
            format: None,
            typing: Typing::default(),
            default_gvk: None,
            field_validation: FieldValidation::default(),
            drop_unknown: false,
            is_printable: false,
            target: None,
            limits: Limits::default(),
            with_defaults: false,
            converts: false,
            version: None,
            fragment_pool: None,
        }
    }

    /// A copy for one stream, whose objects share their equal raw fragments.
    pub(in crate::codec) fn for_stream(&self) -> Self {
        Self { fragment_pool: Some(Arc::default()), ..self.clone() }
    }

    /// Reads only `format`, instead of detecting it.
    pub fn format(mut self, format: Format) -> Self {
        self.format = Some(format);
        self
    }

    /// Sets which documents become typed objects; all by default.
    pub fn typing(mut self, typing: Typing) -> Self {
        self.typing = typing;
        self
    }

    /// Supplies the `apiVersion` and the `kind` of documents that lack them.
    pub fn default_gvk(mut self, gvk: GroupVersionKind) -> Self {
        self.default_gvk = Some(gvk);
        self
    }

    /// Sets what becomes of findings; they are warnings by default.
    pub fn field_validation(mut self, mode: FieldValidation) -> Self {
        self.field_validation = mode;
        self
    }

    /// Drops unknown fields, as a server must. By default they are kept wherever the type can.
    pub fn drop_unknown(mut self, drop: bool) -> Self {
        self.drop_unknown = drop;
        self
    }

    /// Lets an object with unknown protobuf fields be written as JSON, YAML or CBOR, which leave them out.
    /// Protobuf still writes them. By default the other formats refuse such an object.
    ///
    /// Whoever stores the object again must then check its `has_nameless_fields`.
    pub fn printable(mut self, is_printable: bool) -> Self {
        self.is_printable = is_printable;
        self
    }

    /// Reads every object as [`decode_as`](Self::decode_as) would, but hands it out as a `dyn Object`.
    /// Code that takes such a decoder is compiled once for all types.
    pub fn as_type<T: Object + Reflect>(mut self) -> Self {
        self.target = Some(Target::of::<T>());
        self
    }

    /// Replaces the default limits.
    pub fn limits(mut self, limits: Limits) -> Self {
        self.limits = limits;
        self
    }

    /// Applies the scheme's defaults for the version that a document is in.
    pub fn with_defaults(mut self, apply: bool) -> Self {
        self.with_defaults = apply;
        self
    }

    /// Applies defaults, and then converts: to the type that [`decode_as`](Self::decode_as) names,
    /// or else to the kind's hub. A kind without a hub stays as it is.
    pub fn versioning(mut self) -> Self {
        self.converts = true;
        self.with_defaults(true)
    }

    /// [`versioning`](Self::versioning), to `version` instead of the hub.
    pub fn to_version(mut self, version: GroupVersion) -> Self {
        self.version = Some(version);
        self.versioning()
    }

    /// Reads the one document in `bytes`.
    pub fn decode(&self, bytes: &[u8]) -> Result<Decoded> {
        self.limits.check_document(bytes.len())?;
        Documents::new(self, bytes, self.target).only()
    }

    /// Reads the one document in `bytes` as a `T`, which need not be registered. A document of
    /// another kind is refused unless it is to be [converted](Self::versioning), and one that
    /// names none is accepted.
    ///
    /// An object of any kind, registered or not, reads as a
    /// [`PartialObjectMetadata`](crate::meta::PartialObjectMetadata), and any list as a
    /// [`List`](crate::meta::List) of them. The rest is skipped, and gives no findings.
    ///
    /// ```
    /// use apimachinery::{codec::CodecFactory, meta::PartialObjectMetadata};
    ///
    /// let pod = br#"{"apiVersion":"v1","kind":"Pod","metadata":{"name":"web"},"spec":{}}"#;
    /// let decoded = CodecFactory::default().decoder().decode_as::<PartialObjectMetadata>(pod)?;
    /// assert_eq!((decoded.gvk().kind(), decoded.object().metadata.name.as_str()), ("Pod", "web"));
    /// # Ok::<(), apimachinery::Error>(())
    /// ```
    pub fn decode_as<T: Object + Reflect>(&self, bytes: &[u8]) -> Result<Decoded<T>> {
        self.limits.check_document(bytes.len())?;
        let decoded = Documents::new(self, bytes, Some(Target::of::<T>())).only()?;
        decoded.downcast().ok_or_else(|| Error::new(ErrorKind::WrongKind, "the document decoded to another type"))
    }

    /// Reads every document in `bytes`, split as kubectl splits them. Empty ones are skipped, and
    /// a bad one is an error after which the rest follow.
    pub fn documents<'a>(&'a self, bytes: &'a [u8]) -> Documents<'a> {
        Documents::new(self, bytes, self.target)
    }

    /// Defaults and converts a freshly read object, as far as that was asked for.
    pub(in crate::codec) fn complete(
        &self,
        mut object: Box<dyn Object>,
        target: Option<Target>,
    ) -> Result<Box<dyn Object>> {
        if self.with_defaults {
            self.scheme.apply_defaults(&mut *object)?;
        }
        match (target.filter(|target| !target.is_unstructured()), &self.version) {
            _ if !self.converts || Partial::of(target).is_some() => Ok(object),
            (Some(target), _) => self.scheme.convert_to_type(object, target.id, "the type asked for"),
            (None, Some(version)) => self.scheme.convert_to(object, version),
            // An internal hub has no form that an untyped object could take.
            (None, None) if object.is::<crate::Unstructured>() => Ok(object),
            (None, None) => self.scheme.convert_to_hub(object),
        }
    }

    pub(in crate::codec) fn reading(&self) -> Reading<'_> {
        let wanted = if self.field_validation == FieldValidation::Ignore { Wanted::Nothing } else { Wanted::All };
        let mut reading = Reading::new(&self.limits, wanted, self.drop_unknown);
        reading.is_printable = self.is_printable;
        reading.fragment_pool = self.fragment_pool.as_deref();
        reading
    }
}
