//! [`Encoder`]: objects to the bytes that Go's serializers write.

use std::sync::Arc;

use super::Format;
use crate::base::error::Subject;
use crate::base::identity::TypeMeta;
use crate::protobuf::{self, envelope};
use crate::scheme::Scheme;
use crate::{Error, ErrorKind, GroupVersion, GroupVersionKind, Limits, Object, Result, Unstructured, cbor, json, yaml};

/// Turns objects into the bytes that Go's serializer for the format writes.
///
/// Compact JSON and YAML end in a newline; indented JSON does not.
///
/// ```
/// use apimachinery::codec::{CodecFactory, Format};
/// use apimachinery::{GroupVersionKind, Unstructured};
///
/// let pod = Unstructured::new(&GroupVersionKind::new("", "v1", "Pod"));
/// assert_eq!(CodecFactory::default().encoder(Format::Yaml).to_vec(&pod)?, b"apiVersion: v1\nkind: Pod\n");
/// # Ok::<(), apimachinery::Error>(())
/// ```
#[derive(Clone, Debug)]
#[must_use]
pub struct Encoder {
    pub(super) scheme: Scheme,
    format: Format,
    pub(super) pretty: bool,
    pub(super) drop_unknown: bool,
    pub(super) limits: Limits,
    /// The versions to convert to, best first.
    pub(super) versions: Option<Arc<[GroupVersion]>>,
}

impl Encoder {
    pub(super) fn new(scheme: Scheme, format: Format) -> Self {
        Self { scheme, format, pretty: false, drop_unknown: false, limits: Limits::DEFAULT, versions: None }
    }

    /// The format that is written.
    pub fn format(&self) -> Format {
        self.format
    }

    /// Indents JSON. The other formats have only one form.
    pub fn pretty(mut self, pretty: bool) -> Self {
        self.pretty = pretty;
        self
    }

    /// Leaves out unknown fields.
    ///
    /// By default they are written. Those that came from protobuf have no names, and the others no
    /// tags, so an object that would lose some is refused with [`ErrorKind::UnknownField`], whose
    /// [causes](Error::causes) name them.
    pub fn drop_unknown(mut self, drop: bool) -> Self {
        self.drop_unknown = drop;
        self
    }

    /// Replaces the default limits, of which only [`max_indent_bytes`](Limits::max_indent_bytes)
    /// concerns writing.
    pub fn limits(mut self, limits: Limits) -> Self {
        self.limits = limits;
        self
    }

    /// Converts objects to `version` first. Unversioned kinds such as `Status` stay as they are.
    pub fn to_version(self, version: GroupVersion) -> Self {
        self.to_versions([version])
    }

    /// [`to_version`](Self::to_version), with the first of `versions` that an object's kind has.
    pub fn to_versions(mut self, versions: impl IntoIterator<Item = GroupVersion>) -> Self {
        self.versions = Some(versions.into_iter().collect());
        self
    }

    /// Appends `object` to `out`, under [its identity](Scheme::gvk_for) or in the version asked
    /// for. After an error, `out` is as it was.
    pub fn encode(&self, object: &dyn Object, out: &mut Vec<u8>) -> Result<()> {
        let goal = self.scheme.goal_in(object, self.versions.as_deref())?;
        if goal.is_met_by(object) {
            return self.append(object, &goal.gvk, out);
        }
        self.encode_owned(object.erased_clone(), out)
    }

    /// [`encode`](Self::encode), without the clone that converting a borrowed object takes.
    pub fn encode_owned(&self, object: impl Into<Box<dyn Object>>, out: &mut Vec<u8>) -> Result<()> {
        let object = object.into();
        let goal = self.scheme.goal_in(&*object, self.versions.as_deref())?;
        self.append(&*self.scheme.convert_to_goal(object, &goal)?, &goal.gvk, out)
    }

    /// [`encode`](Self::encode), under one of the other identities that the object's type has. It
    /// never converts.
    pub fn encode_as(&self, object: &dyn Object, gvk: &GroupVersionKind, out: &mut Vec<u8>) -> Result<()> {
        let is_registered = self.scheme.registry().find(gvk).is_some_and(|info| info.id == object.concrete_type());
        let is_own = || object.erased_shape().identity().is_some_and(|own| own.accepts(&gvk.into()));
        if is_registered || is_own() || object.gvk().as_ref() == Some(gvk) {
            return self.append(object, gvk, out);
        }
        let own = TypeMeta::from(&self.scheme.gvk_for(object)?);
        Err(Error::new(ErrorKind::WrongKind, format!("a {own} cannot be written as a {}", TypeMeta::from(gvk))))
    }

    /// [`encode`](Self::encode), into a new buffer.
    pub fn to_vec(&self, object: &dyn Object) -> Result<Vec<u8>> {
        let mut out = Vec::with_capacity(256);
        self.encode(object, &mut out).map(|()| out)
    }

    fn append(&self, object: &dyn Object, gvk: &GroupVersionKind, out: &mut Vec<u8>) -> Result<()> {
        if gvk.is_internal() {
            return Err(super::internal_on_the_wire(gvk));
        }
        let start = out.len();
        self.write(object, gvk, out).inspect_err(|_| out.truncate(start))
    }

    fn write(&self, object: &dyn Object, gvk: &GroupVersionKind, out: &mut Vec<u8>) -> Result<()> {
        let type_meta = TypeMeta::from(gvk);
        let write_json =
            |out: &mut Vec<u8>| json::write(out, object.erased_view(), Some(&type_meta), self.drop_unknown);
        let to_json = || {
            let mut compact = Vec::with_capacity(4096);
            write_json(&mut compact).map(|()| compact)
        };
        match self.format {
            Format::Json if self.pretty => json::indent(out, &to_json()?, &self.limits),
            Format::Json => {
                write_json(out)?;
                out.push(b'\n');
                Ok(())
            }
            Format::Yaml => yaml::from_json(json::utf8(&to_json()?)?, out, &self.limits),
            Format::Cbor => cbor::write(out, object.erased_view(), Some(&type_meta), self.drop_unknown),
            Format::Protobuf => envelope::seal(out, &type_meta, |out| self.write_message(object, &type_meta, out)),
        }
    }

    pub(super) fn write_message(&self, object: &dyn Object, type_meta: &TypeMeta, out: &mut Vec<u8>) -> Result<()> {
        if object.erased_shape().as_struct().is_some() {
            return protobuf::write(out, object.erased_view(), self.drop_unknown);
        }
        match self.scheme.registry().of_type(object.concrete_type()).and_then(|info| info.foreign_protobuf) {
            Some(form) => (form.encode)(object, out, self.drop_unknown),
            None if object.is::<Unstructured>() => {
                let message = format!("an unstructured {type_meta} has no protobuf form");
                Err(Error::new(ErrorKind::Unsupported, message)
                    .with_hint("use JSON or YAML")
                    .about(Subject::OutputFormat))
            }
            None => Err(protobuf::no_form(object.erased_type_name())),
        }
    }
}
