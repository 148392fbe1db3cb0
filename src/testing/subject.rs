//! [`Subject`]: one type of a scheme, and the checks that each of its objects must pass.

use serde_core::Deserialize;

use super::diff::{self, Empty};
use super::outcome::{Step, StepError, attempt};
use super::overrides::Type;
use crate::base::findings::Wanted;
use crate::codec::{CodecFactory, FieldValidation, Format};
use crate::format::serde_bridge;
use crate::scheme::TypeInfo;
use crate::{Error, GroupVersionKind, Object, Result, Unstructured, Value, yaml};

pub(super) struct Subject {
    codecs: CodecFactory,
    pub(super) of: Type,
    pub(super) new: fn() -> Box<dyn Object>,
    pub(super) gvk: GroupVersionKind,
    /// None for an internal hub.
    pub(super) formats: Vec<Format>,
    /// The other kinds of its family.
    pub(super) relatives: Vec<GroupVersionKind>,
}

/// Every type that the scheme has a kind for, once, in the order of their kinds.
pub(super) fn subjects(codecs: &CodecFactory) -> Vec<Subject> {
    let first_of_type = |gvk: GroupVersionKind| {
        let info = codecs.scheme().registry().find(&gvk)?;
        (info.gvks.first() == Some(&gvk)).then(|| Subject::new(codecs, info, gvk))
    };
    codecs.scheme().gvks().into_iter().filter_map(first_of_type).collect()
}

impl Subject {
    pub(super) fn new(codecs: &CodecFactory, info: &TypeInfo, gvk: GroupVersionKind) -> Self {
        let is_written = |format: &Format| !gvk.is_internal() && codecs.supports(*format, &gvk);
        Self {
            codecs: codecs.clone(),
            of: Type { id: info.id, name: info.name, shape: (info.shape)() },
            new: info.new,
            formats: Format::ALL.iter().copied().filter(is_written).collect(),
            relatives: codecs.scheme().convertible(&gvk),
            gvk,
        }
    }

    /// Runs every check, or just the one called `only`.
    pub(super) fn check(&self, object: &dyn Object, only: Option<&Step>) -> Result<(), StepError> {
        // Compares `start` with what `journey` makes of it. It gives that result, unless the step is left out.
        let compare = |step: Step, start: &dyn Object, journey: &dyn Fn() -> Result<Box<dyn Object>>| {
            if only.is_some_and(|only| *only != step) {
                return Ok(None);
            }
            let empty = match step {
                Step::Format(format) | Step::StoredDefaults(format) => Empty::within(format),
                _ => Empty::Distinct,
            };
            attempt(step, || {
                let end = journey()?;
                diff::objects(start, &*end, empty)?;
                Ok(Some(end))
            })
        };
        let mut decoded = Vec::new();
        for &format in &self.formats {
            decoded.push(compare(Step::Format(format), object, &|| self.through(format, object))?);
        }
        if !self.formats.is_empty() {
            compare(Step::Unstructured, object, &|| self.through_unstructured(object))?;
            compare(Step::Serde, object, &|| self.through_serde(object))?;
        }

        let defaulted = &*attempt(Step::Defaults, || Ok(self.defaulted(object.erased_clone())?))?;
        compare(Step::Defaults, defaulted, &|| self.defaulted(defaulted.erased_clone()))?;
        // An object that defaults leave alone need not be written again.
        let is_untouched = object == defaulted;
        for (&format, decoded) in self.formats.iter().zip(decoded) {
            compare(Step::StoredDefaults(format), defaulted, &|| match &decoded {
                Some(decoded) if is_untouched => self.defaulted(decoded.clone()),
                _ => self.defaulted(self.through(format, defaulted)?),
            })?;
        }

        let scheme = self.codecs.scheme();
        for relative in &self.relatives {
            compare(Step::Convert(relative.clone()), defaulted, &|| {
                let converted = scheme.convert_generated(defaulted.erased_clone(), &relative.group_version())?;
                scheme.convert_generated(converted, &self.gvk.group_version())
            })?;
        }
        Ok(())
    }

    fn defaulted(&self, mut object: Box<dyn Object>) -> Result<Box<dyn Object>> {
        self.codecs.scheme().apply_defaults(&mut *object)?;
        Ok(object)
    }

    pub(super) fn encode(&self, format: Format, object: &dyn Object) -> Result<Vec<u8>> {
        let mut bytes = Vec::new();
        self.codecs.encoder(format).encode_as(object, &self.gvk, &mut bytes)?;
        Ok(bytes)
    }

    pub(super) fn decode(&self, format: Format, bytes: &[u8]) -> Result<Box<dyn Object>> {
        let decoder = self.codecs.decoder().format(format).field_validation(FieldValidation::Strict);
        let decoded = decoder.decode(bytes)?;
        if *decoded.gvk() != self.gvk {
            return Err(Error::invalid(format!("it was read as `{}`", decoded.gvk())));
        }
        Ok(decoded.into_object())
    }

    fn through(&self, format: Format, object: &dyn Object) -> Result<Box<dyn Object>> {
        self.decode(format, &self.encode(format, object)?)
    }

    fn through_unstructured(&self, object: &dyn Object) -> Result<Box<dyn Object>> {
        self.typed(&Unstructured::from_object_as(object, Some(&self.gvk), false)?)
    }

    /// By way of serde_json's tree, since its parser may miss the last bit of a float.
    fn through_serde(&self, object: &dyn Object) -> Result<Box<dyn Object>> {
        let untyped = serde_bridge::serialize(object.erased_view(), serde_json::value::Serializer)
            .and_then(Value::deserialize)
            .map_err(|error| Error::invalid(error.to_string()).with_source(error))?;
        self.typed(&untyped.try_into()?)
    }

    fn typed(&self, untyped: &Unstructured) -> Result<Box<dyn Object>> {
        let mut object = (self.new)();
        untyped.read_into(&mut *object, Wanted::Nothing)?;
        Ok(object)
    }

    /// The object as YAML, even if it is internal, or by `Debug` if it cannot be written.
    pub(super) fn print(&self, object: &dyn Object) -> String {
        let write = || Ok(yaml::to_string(&Unstructured::from_object_as(object, Some(&self.gvk), true)?)?);
        attempt(Step::Format(Format::Yaml), write).unwrap_or_else(|_| format!("{object:#?}"))
    }
}
