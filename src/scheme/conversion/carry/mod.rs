//! Carrying, in an annotation, what one version of an object cannot hold of another.
//!
//! Across a link between two versions, the *rich* one is the type whose fields are carried, and
//! the *holder* is the type whose object has the annotation. Either end can be either.
//!
//! Saving converts a copy back, and records how it differs from the original. Restoring applies
//! that record to what the holder converts to later, and trusts none of it.

mod annotation;
mod change;
mod content;
mod layout_checks;
mod position;
mod schema_options;
mod settings;
mod signature;
#[cfg(feature = "webhook")]
mod status;
mod validity;

use std::any::TypeId;

pub(crate) use layout_checks::carry_errors;
pub(crate) use settings::CarrySettings;

use self::annotation::Carried;
use self::change::{Change, members_between};
use self::content::{METADATA, content, with_content};
use self::position::Position;
use self::signature::Claim;
use crate::scheme::Scheme;
use crate::validation::MAX_ANNOTATION_BYTES;
use crate::{Error, ErrorKind, Map, Metadata, Object, Result, Str, Value, json};

const STATUS: &str = "status";

/// How many annotations one key gives: itself, and itself with `.2` to `.9`.
const MAX_SLOTS: usize = 9;
const MAX_KEY_NAME_BYTES: usize = 63;

/// How often some parts of an annotation are tried without the rest. Each try costs a conversion.
const MAX_TRIES: usize = 128;

/// Starts the value of the label on an object whose carried fields did not fit.
const INCOMPLETE: &str = "incomplete-";

/// How a conversion carries fields.
#[derive(Clone, Copy, PartialEq)]
pub(crate) enum Mode {
    /// It carries nothing, and leaves all annotations alone.
    Ignore,
    /// It fails if the fields do not fit in the annotations.
    Whole,
    /// If the fields do not fit, it labels the object as incomplete.
    BestEffort,
    /// Like `Whole`, but it restores values that their version would refuse.
    Unvalidated,
}

pub(super) type Convert<'a> = &'a dyn Fn(Box<dyn Object>) -> Result<Box<dyn Object>>;

/// One direction of a link that carries.
pub(super) struct Carrier<'a> {
    pub(super) scheme: &'a Scheme,
    pub(super) annotation: &'a str,
    pub(super) mode: Mode,
    pub(super) rich: TypeId,
    pub(super) holder: TypeId,
    pub(super) to_rich: Convert<'a>,
    pub(super) to_holder: Convert<'a>,
}

/// An annotation that was found on an object.
pub(super) struct Found {
    key: String,
    text: Str,
    carried: Carried,
}

impl Carrier<'_> {
    /// Records on `held` what converting it back would not bring back. `whole` is the content of the
    /// object that it was converted from.
    pub(super) fn save(&self, whole: &Whole, held: &mut dyn Object) -> Result<()> {
        let earlier = self.take(held);
        if let Some(metadata) = held.metadata_mut()
            && self.is_incomplete(metadata)
        {
            metadata.remove_label(&self.label());
        }
        // An object that does not convert back cannot be written back, and so loses nothing.
        let Ok(plain) = (self.to_rich)(held.erased_clone()) else {
            put_back(earlier, held);
            return Ok(());
        };
        let lossy = content(&*plain)?;
        let changes = match (&lossy, &whole.0) {
            (Value::Map(lossy), Value::Map(whole)) => members_between(lossy, whole, &self.root()),
            _ => Map::new(),
        };
        if changes.is_empty() {
            // An annotation that an earlier restore did not use up stays, as long as restoring it again
            // would change nothing.
            let adds_nothing = |found: &Found| {
                let (restored, is_all_used) = self.restored(plain.erased_clone(), &found.carried);
                !is_all_used && content(&*restored).is_ok_and(|restored| restored == lossy)
            };
            put_back(earlier.filter(adds_nothing), held);
            return Ok(());
        }
        // An internal hub may keep its status under any name, so its served versions are compared.
        let has_status = changes.contains_key(STATUS)
            || (self.scheme.0.is_internal(self.rich)
                && with_content(&*plain, &whole.0).is_ok_and(|whole| self.statuses(&*whole) != self.statuses(&*plain)));
        let Some(metadata) = held.metadata_mut() else { return Ok(()) };
        let needs_signature = has_status && !self.scheme.0.carrying.secrets.is_empty();
        let signature = needs_signature.then(|| self.sign(metadata, &signed_text(&changes)));
        let text = Carried { of: Some(self.api_version().into()), changes, signature }.to_text()?;
        self.store(&text, metadata)
    }

    /// Writes `text` beside the other annotations. Those in the first slots may be in an unknown
    /// format, or belong to another link.
    fn store(&self, text: &str, metadata: &mut dyn Metadata) -> Result<()> {
        let annotations = &metadata.object_meta()?.annotations;
        let others: usize = annotations.iter().map(|(key, value)| key.len() + value.len()).sum();
        let slot = self.slots().find(|key| !annotations.contains_key(key));
        match slot.filter(|key| others + key.len() + text.len() <= MAX_ANNOTATION_BYTES) {
            Some(key) => metadata.set_annotation(&key, text),
            // A label, because even the shortest annotation may not fit.
            None if self.mode == Mode::BestEffort => {
                let value = format!("{INCOMPLETE}{}", self.sign(metadata, INCOMPLETE));
                metadata.set_label(&self.label(), &value);
            }
            None => {
                let message = format!(
                    "the fields to carry take {} bytes, more than an annotation may beside the {others} bytes of the others",
                    text.len()
                );
                let hint = "an object's annotations may add up to 256 KiB; make them or these fields smaller";
                return Err(Error::new(ErrorKind::Limit, message).with_hint(hint));
            }
        }
        Ok(())
    }

    /// Takes the annotation off `held`, which is about to be converted to the rich type. It refuses
    /// an object that was given out without its carried fields.
    pub(super) fn open(&self, held: &mut dyn Object) -> Result<Option<Found>> {
        // A stored object is never incomplete, and a label that a client gave it must fail no list.
        if !self.is_holder_stored() && held.metadata().is_some_and(|metadata| self.is_incomplete(metadata)) {
            let version = self.api_version();
            let message = format!("this object lacks fields of {version} that were too large to carry");
            let hint = format!("write it as {version}, or remove the label {} to give them up", self.label());
            return Err(Error::new(ErrorKind::Conversion, message).with_hint(hint));
        }
        Ok(self.take(held))
    }

    /// Puts what was `found` into `plain`, the object that the holder has converted to.
    ///
    /// It never fails, since one object that does not convert fails every list that it is in. An
    /// annotation that is not all used stays where its owner can see it.
    pub(super) fn restore(&self, plain: Box<dyn Object>, found: Found) -> Box<dyn Object> {
        let (mut restored, is_all_used) = self.restored(plain, &found.carried);
        if !is_all_used {
            put_back(Some(found), &mut *restored);
        }
        restored
    }

    /// `plain` with the carried values that pass every check, and whether all of them did.
    fn restored(&self, plain: Box<dyn Object>, carried: &Carried) -> (Box<dyn Object>, bool) {
        let mut changes = carried.changes.clone();
        // Whoever may write the annotation may not thereby rename the object or change its owners.
        changes.remove(METADATA);
        let is_trusted = self.is_trusted(&*plain, carried);
        let is_refused = !is_trusted && changes.remove(STATUS).is_some();
        let is_valid = |restored: &dyn Object| {
            self.mode == Mode::Unvalidated
                || validity::is_valid(self.scheme, restored, &*plain, self.holder) == Ok(true)
        };
        match self.apply(&*plain, &Change::Members(changes), is_trusted) {
            Ok(Some((restored, is_whole))) if is_valid(&*restored) => (restored, is_whole && !is_refused),
            Ok(None) => (plain, !is_refused),
            _ => (plain, false),
        }
    }

    /// Applies the parts of `change` that do not show in the holder's version, and says whether that was
    /// all of them. Gives `None` if the client's edits have left nothing to restore.
    fn apply(&self, plain: &dyn Object, change: &Change, is_trusted: bool) -> Result<Option<(Box<dyn Object>, bool)>> {
        let root = self.root();
        let applied = |changes: &[Change], to: &Value| {
            let mut value = to.clone();
            for change in changes {
                let Some(changed) = change.apply(Some(value), &root) else { return Value::Null };
                value = changed;
            }
            value
        };
        let mut accepted = content(plain)?;
        let wanted = applied(std::slice::from_ref(change), &accepted);
        if wanted == accepted {
            return Ok(None);
        }
        // A value that shows in the holder is one that the client has to write there.
        let seen = |object: &dyn Object| content(&*(self.to_holder)(object.erased_clone())?);
        let visible = seen(plain)?;
        let statuses = (!is_trusted).then(|| self.statuses(plain));
        let is_allowed = |object: &dyn Object| {
            seen(object).is_ok_and(|seen| seen == visible)
                && statuses.as_ref().is_none_or(|statuses| *statuses == self.statuses(object))
        };
        if let Ok(restored) = with_content(plain, &wanted)
            && is_allowed(&*restored)
        {
            return Ok(Some((restored, true)));
        }
        // An edit may contradict one carried value, and the others must still be restored. So a set of
        // parts that is refused is split in two, and each half is tried alone.
        let parts = change.parts(&root);
        let mut pending = vec![parts.as_slice()];
        for _ in 0..MAX_TRIES {
            let Some(parts) = pending.pop() else { break };
            let wanted = applied(parts, &accepted);
            if with_content(plain, &wanted).is_ok_and(|object| is_allowed(&*object)) {
                accepted = wanted;
            } else if parts.len() > 1 {
                let (first, second) = parts.split_at(parts.len() / 2);
                pending.extend([second, first]);
            }
        }
        Ok(Some((with_content(plain, &accepted)?, false)))
    }

    /// The status of `object` in each version that serves it. An internal hub may keep it anywhere.
    fn statuses(&self, object: &dyn Object) -> Vec<Option<Value>> {
        let status_in = |version| {
            let view = self.scheme.convert_one(object.erased_clone(), version, Mode::Ignore).ok()?;
            content(&*view).ok()?.make_map().remove(STATUS)
        };
        validity::served_as(&self.scheme.0, self.rich, self.holder).into_iter().map(status_in).collect()
    }

    /// Removes the annotation that holds fields of the rich type, if there is one.
    fn take(&self, object: &mut dyn Object) -> Option<Found> {
        let metadata = object.metadata_mut()?;
        let found = self.slots().find_map(|key| {
            let text = metadata.annotation(&key)?;
            let carried = Carried::parse(text, &self.root())?;
            let is_ours = match &carried.of {
                Some(version) => *version == self.api_version(),
                // Format 1 has one slot, and holds fields of the type on the side of the hub.
                None => {
                    key == self.annotation && self.scheme.0.families.ancestry(self.holder).any(|id| id == self.rich)
                }
            };
            is_ours.then(|| Found { text: text.into(), key, carried })
        })?;
        metadata.remove_annotation(&found.key);
        Some(found)
    }

    /// The keys that the annotation may have: the given one, and then that with `.2` to `.9`, shortened to fit.
    fn slots(&self) -> impl Iterator<Item = String> {
        // Building the scheme has checked the key, so its name is ASCII.
        let name = self.annotation.rfind('/').map_or(0, |slash| slash + 1);
        let stem = &self.annotation[..self.annotation.len().min(name + MAX_KEY_NAME_BYTES - ".2".len())];
        std::iter::once(self.annotation.to_owned()).chain((2..=MAX_SLOTS).map(move |slot| format!("{stem}.{slot}")))
    }

    /// Unlike an annotation's key, a label's has no capitals in its prefix.
    fn label(&self) -> String {
        self.annotation.to_lowercase()
    }

    fn api_version(&self) -> String {
        self.scheme.0.gvks(self.rich)[0].api_version()
    }

    fn root(&self) -> Position {
        let registry = &self.scheme.0;
        let types = [self.rich, self.holder].into_iter().chain(registry.families.relatives(self.rich));
        Position::root(types.filter_map(|id| registry.of_type(id)).map(|info| (info.shape)()))
    }

    fn sign(&self, object: &dyn Metadata, text: &str) -> Str {
        self.scheme.0.carrying.secrets.sign(&Claim { object, api_version: &self.api_version(), text })
    }

    fn is_signed(&self, object: &dyn Metadata, text: &str, signature: &str) -> bool {
        self.scheme.0.carrying.secrets.verify(&Claim { object, api_version: &self.api_version(), text }, signature)
    }

    /// Whether the carried status may be restored. A scheme with no secret asks for no signature.
    fn is_trusted(&self, object: &dyn Object, carried: &Carried) -> bool {
        if self.scheme.0.carrying.secrets.is_empty() {
            return true;
        }
        let (Some(metadata), Some(signature)) = (object.metadata(), &carried.signature) else { return false };
        self.is_signed(metadata, &signed_text(&carried.changes), signature)
    }

    fn is_holder_stored(&self) -> bool {
        let families = &self.scheme.0.families;
        let stored = &self.scheme.0.carrying.stored;
        let declared = families.relatives(self.holder).into_iter().find(|id| stored.contains(id));
        declared.or(families.hub(self.holder)) == Some(self.holder)
    }

    /// Whether the object has the label, with a value that was made for it.
    fn is_incomplete(&self, object: &dyn Metadata) -> bool {
        let signature = object.label(&self.label()).and_then(|value| value.strip_prefix(INCOMPLETE));
        signature.is_some_and(|signature| self.is_signed(object, INCOMPLETE, signature))
    }
}

/// The content of an object before it is converted.
pub(super) struct Whole(Value);

impl Whole {
    pub(super) fn of(object: &dyn Object) -> Result<Self> {
        content(object).map(Self)
    }
}

fn signed_text(changes: &Map<Change>) -> String {
    json::to_string(&annotation::write_members(changes)).unwrap_or_default()
}

/// Leaves an annotation on `object`, without its signature. A server also converts what a client
/// sends before it resets the status, and the client must not get to see a signature of that.
fn put_back(found: Option<Found>, object: &mut dyn Object) {
    let Some(Found { key, text, mut carried }) = found else { return };
    let Some(metadata) = object.metadata_mut() else { return };
    if carried.signature.take().is_none() {
        metadata.set_annotation(&key, &text);
    } else if let Ok(unsigned) = carried.to_text() {
        metadata.set_annotation(&key, &unsigned);
    }
}
