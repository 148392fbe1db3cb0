//! Choosing the type for one document, and reading the document into it.

use super::partial::Partial;
use super::target::{Identified, Target};
use super::{Decoder, Typing};
use crate::base::identity::TypeMeta;
use crate::format::document::Reading;
use crate::format::model::{self, Source};
use crate::protobuf::{self, envelope};
use crate::reflect::Identity;
use crate::{Error, ErrorKind, GroupVersionKind, Object, Reflect, Result, Unstructured};

impl Decoder {
    /// Reads the next value of `source`, and leaves `source` after it.
    pub(in crate::codec) fn read_named<'a, S: Source<'a> + Clone>(
        &self,
        source: &mut S,
        target: Option<Target>,
        reading: &mut Reading<'_>,
    ) -> Result<Identified> {
        if let Some(partial) = Partial::of(target) {
            return self.read_partial_named(source, partial, reading);
        }
        let type_meta = model::sniff(&mut source.clone(), false)?;
        self.read_presuming(type_meta, source, target, reading)
    }

    /// [`read_named`](Self::read_named), for a map that likely has `type_meta`. If not, it is read again.
    pub(in crate::codec) fn read_presuming<'a, S: Source<'a> + Clone>(
        &self,
        mut type_meta: TypeMeta,
        source: &mut S,
        target: Option<Target>,
        reading: &mut Reading<'_>,
    ) -> Result<Identified> {
        let start = source.clone();
        let mark = reading.findings.mark();
        let mut may_repeat = true;
        loop {
            let (chosen, gvk) = self.choose(&type_meta, target)?;
            let mut object = (chosen.new)();
            let outcome = model::read(source, object.erased_place(), reading);
            let last = match object.downcast_ref::<Unstructured>() {
                Some(_) if outcome.is_err() => type_meta.clone(),
                Some(untyped) => untyped.type_meta(),
                None => std::mem::take(&mut reading.type_meta),
            };
            // Of two `kind`s or `apiVersion`s the later counts, and sniffing stopped at the first.
            if last != type_meta && may_repeat {
                may_repeat = false;
                type_meta = model::sniff(&mut start.clone(), true)?;
                reading.findings.rewind(mark);
                *source = start.clone();
                continue;
            }
            outcome?;
            if let Some(untyped) = object.downcast_mut::<Unstructured>()
                && last.members().count() < 2
            {
                untyped.set_gvk(&gvk);
            }
            return Ok((object, gvk));
        }
    }

    pub(in crate::codec) fn read_protobuf(
        &self,
        document: &[u8],
        target: Option<Target>,
        reading: &mut Reading<'_>,
    ) -> Result<Identified> {
        reading.limits.check_document(document.len())?;
        if let Some(partial) = Partial::of(target) {
            return self.read_partial_protobuf(document, partial, reading);
        }
        let (type_meta, message) = envelope::open(document)?;
        self.read_message(&type_meta, message, target, reading)
    }

    /// Reads a message without its envelope.
    pub(in crate::codec) fn read_message(
        &self,
        type_meta: &TypeMeta,
        message: &[u8],
        target: Option<Target>,
        reading: &mut Reading<'_>,
    ) -> Result<Identified> {
        let (chosen, gvk) = self.choose(type_meta, target)?;
        let registry = self.scheme.registry();
        let info = if chosen.is_unstructured() { Some(registry.require(&gvk)?) } else { registry.of_type(chosen.id) };
        let mut object = match info.and_then(|info| info.foreign_protobuf) {
            Some(form) => (form.decode)(message, reading)?,
            None => {
                let mut object = info.map_or(chosen.new, |info| info.new)();
                protobuf::read(message, object.erased_place(), reading)?;
                object
            }
        };
        if chosen.is_unstructured() {
            // Unknown records have no names to go by. Each is among the findings.
            object = Box::new(untyped_copy(&*object, &gvk, reading)?);
        }
        Ok((object, gvk))
    }

    pub(in crate::codec) fn choose(
        &self,
        type_meta: &TypeMeta,
        target: Option<Target>,
    ) -> Result<(Target, GroupVersionKind)> {
        let registry = self.scheme.registry();
        let untyped = Target::of::<Unstructured>();
        match target {
            Some(target) if !target.is_unstructured() => return self.choose_for(type_meta, target),
            None if self.typing != Typing::Unstructured => {}
            _ => return Ok((untyped, self.identify(type_meta, None)?)),
        }
        let gvk = self.identify(type_meta, None)?;
        match registry.find(&gvk) {
            Some(info) => Ok((info.into(), gvk)),
            None if self.typing == Typing::Mixed => Ok((untyped, gvk)),
            None => Err(registry.not_registered(&gvk)),
        }
    }

    /// The type to read a document into that must be a `target`, or convert to one.
    fn choose_for(&self, type_meta: &TypeMeta, target: Target) -> Result<(Target, GroupVersionKind)> {
        let registry = self.scheme.registry();
        let own = (target.shape)().identity();
        let first = registry.of_type(target.id).and_then(|info| info.gvks.first());
        let default = own.as_ref().map(|own| &own.gvk).or(first);
        let gvk = self.identify(type_meta, default)?;
        let is_own = |own: &Identity| own.gvk == gvk || own.accepts(&TypeMeta::from(&gvk));
        match (default, registry.find(&gvk)) {
            _ if own.as_ref().is_some_and(is_own) => Ok((target, gvk)),
            (None, _) => Ok((target, gvk)),
            (_, Some(info)) if info.id == target.id => Ok((target, gvk)),
            (_, Some(info)) if self.converts && self.scheme.converts(&gvk, target.id) => Ok((info.into(), gvk)),
            (Some(default), None) if self.converts && default.group_kind() == gvk.group_kind() => {
                Err(registry.not_registered(&gvk))
            }
            (Some(default), _) => Err(TypeMeta::from(&gvk).wrong_kind(&default.into())),
        }
    }

    /// What the document says, completed by the decoder's default and then by `fallback`.
    pub(in crate::codec) fn identify(
        &self,
        type_meta: &TypeMeta,
        fallback: Option<&GroupVersionKind>,
    ) -> Result<GroupVersionKind> {
        let TypeMeta { api_version, kind } = type_meta;
        if let Some(known) = self.scheme.registry().spelled(api_version, kind).filter(|known| !known.is_internal()) {
            return Ok(known.clone());
        }
        let mut gvk = GroupVersionKind::from_type_meta(api_version, kind)
            .map_err(|error| error.in_member(TypeMeta::API_VERSION))?;
        for default in self.default_gvk.iter().chain(fallback) {
            if gvk.kind().is_empty() {
                gvk = gvk.group_version().with_kind_of(default);
            }
            if gvk.version().is_empty() && (gvk.group().is_empty() || gvk.group() == default.group()) {
                gvk = default.group_version().with_kind_of(&gvk);
            }
        }
        let missing = match (gvk.version(), gvk.kind()) {
            ("", "") => "apiVersion and no kind",
            ("", _) if api_version.is_empty() => "apiVersion",
            ("", _) => "version in its apiVersion",
            (_, "") => "kind",
            _ if gvk.is_internal() && api_version.is_empty() => "apiVersion",
            _ if gvk.is_internal() => return Err(crate::codec::internal_on_the_wire(&gvk)),
            _ => return Ok(gvk),
        };
        Err(Error::new(ErrorKind::MissingKind, format!("the object has no {missing}")))
    }
}

/// `object` as nested maps. An integer in a raw fragment that this rounds is a finding.
fn untyped_copy(object: &dyn Object, gvk: &GroupVersionKind, reading: &mut Reading<'_>) -> Result<Unstructured> {
    match Unstructured::from_object_as(object, Some(gvk), true) {
        Err(error) if error.kind() == ErrorKind::Lossy => {}
        outcome => return outcome,
    }
    // Only a reader has findings, so this rare object goes by way of JSON text.
    let mut text = Vec::new();
    crate::json::write(&mut text, object.erased_view(), Some(&gvk.into()), true)?;
    let mut untyped = Unstructured::default();
    let text = crate::json::utf8(&text)?;
    reading.with_offsets(|_| None, |reading| crate::json::read(text, untyped.place(), reading))?;
    Ok(untyped)
}
