//! Converting objects along the links of the conversion table.

mod carry;
mod context;
mod convert_from;
pub(crate) mod derive_support;
mod family;

use std::any::TypeId;

pub(super) use carry::{CarrySettings, Mode, carry_errors};
pub use context::Context;
pub use convert_from::ConvertFrom;
pub use family::Convertible;
pub(super) use family::{Families, link_errors};

use self::carry::{Carrier, Convert, Whole};
use self::family::take;
use super::Scheme;
use crate::base::findings::Wanted;
use crate::base::identity::TypeMeta;
use crate::reflect::{Mut, StructShape};
use crate::{
    Error, ErrorKind, FieldPath, GroupVersion, GroupVersionKind, Object, Result, Unstructured, UnstructuredList, Value,
};

/// Where a conversion is to end.
#[derive(Clone, Debug)]
pub(crate) struct Goal {
    /// The type to convert to. For an `Unstructured` that is already in the version, it is `Unstructured`.
    id: TypeId,
    pub(crate) gvk: GroupVersionKind,
}

impl Goal {
    /// Whether `object` needs no conversion.
    pub(crate) fn is_met_by(&self, object: &dyn Object) -> bool {
        object.concrete_type() == self.id
    }
}

#[derive(Clone, Copy)]
enum Direction {
    ToParent,
    FromParent,
}

impl Scheme {
    /// Converts an object, or a list, to the type `T`. Nothing is cloned unless a version
    /// [carries](super::SchemeBuilder::carry) fields, and no defaults are applied.
    ///
    /// An [`Unstructured`] is read as the type of its kind first. A field that this type does not
    /// declare is an error, unless it is kept and would still be there after converting back. To
    /// find that out, the result is cloned.
    pub fn convert<T: Object>(&self, object: impl Into<Box<dyn Object>>) -> Result<T> {
        take(self.convert_to_type(object.into(), TypeId::of::<T>(), std::any::type_name::<T>())?)
    }

    /// [`convert`](Self::convert), to whichever type the object's kind has in `version`. An
    /// [`Unstructured`] gives an `Unstructured`, and an unversioned kind stays as it is.
    pub fn convert_to(&self, object: impl Into<Box<dyn Object>>, version: &GroupVersion) -> Result<Box<dyn Object>> {
        let object = object.into();
        let goal = self.goal_in(&*object, Some(std::slice::from_ref(version)))?;
        self.convert_to_goal(object, &goal)
    }

    /// [`convert_to`](Self::convert_to) for the round-trip kit, whose random objects need not be valid.
    #[cfg(feature = "testing")]
    pub(crate) fn convert_generated(&self, object: Box<dyn Object>, version: &GroupVersion) -> Result<Box<dyn Object>> {
        let goal = self.goal_in(&*object, Some(std::slice::from_ref(version)))?;
        self.convert_in_mode(object, &goal, Mode::Unvalidated)
    }

    /// The hub that `gvk` converts through, if it has one.
    pub fn hub_of(&self, gvk: &GroupVersionKind) -> Option<&GroupVersionKind> {
        let id = self.0.find(gvk)?.id;
        if !self.0.families.covers(id) {
            return None;
        }
        let hub = *self.0.families.relatives(id).first()?;
        self.0.gvks(hub).first()
    }

    /// The kinds of other types that `gvk` converts to, starting with its hub.
    pub fn convertible(&self, gvk: &GroupVersionKind) -> Vec<GroupVersionKind> {
        let Some(info) = self.0.find(gvk) else { return Vec::new() };
        let others = self.0.families.relatives(info.id).into_iter().filter(|&id| id != info.id);
        others.flat_map(|id| self.0.gvks(id)).cloned().collect()
    }

    /// Whether objects of the kind `gvk` convert to the type `id`.
    pub(crate) fn converts(&self, gvk: &GroupVersionKind, id: TypeId) -> bool {
        self.0.find(gvk).is_some_and(|info| self.0.families.relatives(info.id).contains(&id))
    }

    /// The first of `versions` that `object` has or converts to; without them, its own.
    pub(crate) fn goal_in(&self, object: &dyn Object, versions: Option<&[GroupVersion]>) -> Result<Goal> {
        let source = self.gvk_for(object)?;
        let itself = Goal { id: object.concrete_type(), gvk: source.clone() };
        let Some(versions) = versions else { return Ok(itself) };
        let info = if object.is::<Unstructured>() { self.0.find(&source) } else { self.0.of_type(itself.id) };
        if info.is_some_and(|info| info.unversioned) {
            return Ok(itself);
        }
        let relatives = info.map_or_else(Vec::new, |info| self.0.families.relatives(info.id));
        for version in versions {
            let is_in = |gvk: &GroupVersionKind| gvk.group() == version.group() && gvk.version() == version.version();
            if is_in(&source) {
                return Ok(itself);
            }
            let mut candidates = relatives.iter().flat_map(|&id| self.0.gvks(id).iter().map(move |gvk| (id, gvk)));
            if let Some((id, gvk)) = candidates.find(|(_, gvk)| is_in(gvk)) {
                return Ok(Goal { id, gvk: gvk.clone() });
            }
        }
        let versions: Vec<String> = versions.iter().map(GroupVersion::to_string).collect();
        Err(no_conversion(&source, &versions.join(" or ")))
    }

    /// Converts `object` to its hub, if it has one.
    pub(crate) fn convert_to_hub(&self, object: Box<dyn Object>) -> Result<Box<dyn Object>> {
        let source = self.gvk_for(&*object)?;
        match self.hub_of(&source) {
            Some(hub) if *hub != source => {
                self.convert_to_goal(object, &Goal { id: self.0.require(hub)?.id, gvk: hub.clone() })
            }
            _ => Ok(object),
        }
    }

    pub(crate) fn convert_to_type(&self, object: Box<dyn Object>, id: TypeId, name: &str) -> Result<Box<dyn Object>> {
        if object.concrete_type() == id {
            return Ok(object);
        }
        let source = self.gvk_for(&*object)?;
        if id == TypeId::of::<Unstructured>() {
            return untyped(&*object, &source);
        }
        match self.0.gvks(id).first() {
            Some(gvk) if self.converts(&source, id) => {
                self.convert_relative(object, &source, &Goal { id, gvk: gvk.clone() }, Mode::Whole)
            }
            Some(gvk) => Err(no_conversion(&source, &TypeMeta::from(gvk).to_string())),
            None => Err(no_conversion(&source, name)),
        }
    }

    pub(crate) fn convert_to_goal(&self, object: Box<dyn Object>, goal: &Goal) -> Result<Box<dyn Object>> {
        self.convert_in_mode(object, goal, Mode::Whole)
    }

    /// [`convert_to_goal`](Self::convert_to_goal) for a webhook, where the object may be one of a list that is being read.
    #[cfg(feature = "webhook")]
    pub(crate) fn convert_for_review(&self, object: Box<dyn Object>, goal: &Goal) -> Result<Box<dyn Object>> {
        self.convert_in_mode(object, goal, Mode::BestEffort)
    }

    fn convert_in_mode(&self, object: Box<dyn Object>, goal: &Goal, mode: Mode) -> Result<Box<dyn Object>> {
        if goal.is_met_by(&*object) {
            return Ok(object);
        }
        let source = self.gvk_for(&*object)?;
        let is_untyped = object.is::<Unstructured>();
        let converted = self.convert_relative(object, &source, goal, mode)?;
        if !is_untyped {
            return Ok(converted);
        }
        let converted = untyped(&*converted, &goal.gvk)?;
        if !self.0.families.items.contains_key(&goal.id) {
            return Ok(converted);
        }
        // `UnstructuredList` gives each item its kind, which an untyped item cannot tell otherwise.
        let list = UnstructuredList::try_from(take::<Unstructured>(converted)?)?;
        Ok(Unstructured::from(list).into())
    }

    /// Converts to the type of `goal`, which is a relative of the kind `source`.
    fn convert_relative(
        &self,
        object: Box<dyn Object>,
        source: &GroupVersionKind,
        goal: &Goal,
        mode: Mode,
    ) -> Result<Box<dyn Object>> {
        let converted = match object.downcast::<Unstructured>() {
            Ok(object) => self.convert_untyped(&object, source, goal, mode),
            Err(object) => self.convert_typed(object, goal.id, mode),
        };
        converted.map_err(|error| {
            let source = TypeMeta::from(source);
            let target = TypeMeta::from(&goal.gvk);
            error.explaining(ErrorKind::Conversion, &format!("cannot convert {source} to {target}"))
        })
    }

    /// Reads `object` as the type of its kind and converts that, unless either step loses fields.
    fn convert_untyped(
        &self,
        object: &Unstructured,
        source: &GroupVersionKind,
        goal: &Goal,
        mode: Mode,
    ) -> Result<Box<dyn Object>> {
        let mut typed = self.new_object(source)?;
        let findings = object.read_into(&mut *typed, Wanted::All)?;
        if findings.is_empty() {
            return self.convert_typed(typed, goal.id, mode);
        }
        // Findings do not tell which unknown fields were kept, so a second read asks for the others.
        let dropped = object.read_into(&mut *self.new_object(source)?, Wanted::Dropped)?;
        if let Some(dropped) = dropped.into_iter().next() {
            return Err(dropped);
        }
        let origin = typed.concrete_type();
        let converted = self.convert_typed(typed, goal.id, mode)?;
        let back = self.convert_typed(converted.erased_clone(), origin, mode)?;
        let back = Unstructured::from_object_as(&*back, Some(source), false)?;
        check_kept(object, &back, findings.iter().map(Error::path))?;
        Ok(converted)
    }

    /// Converts an object, or each item of a list.
    fn convert_typed(&self, object: Box<dyn Object>, target: TypeId, mode: Mode) -> Result<Box<dyn Object>> {
        let families = &self.0.families;
        let lists = |id: TypeId| families.items.get(&id).and_then(|item| Some((*item, families.members[item].lists?)));
        let (Some((_, from)), Some((item, to))) = (lists(object.concrete_type()), lists(target)) else {
            return self.convert_one(object, target, mode);
        };
        // One item whose carried fields do not fit must not fail the whole list.
        let mode = if mode == Mode::Whole { Mode::BestEffort } else { mode };
        let (head, items) = (from.split)(object)?;
        let mut converted = Vec::with_capacity(items.len());
        for (index, object) in items.into_iter().enumerate() {
            let object = self.convert_one(object, item, mode);
            converted.push(object.map_err(|error| error.in_item(index).in_member("items"))?);
        }
        (to.join)((head, converted))
    }

    /// Converts an object that is no list: towards the hub as far as the first ancestor that it shares
    /// with `target`, and from there down to `target`.
    pub(super) fn convert_one(
        &self,
        mut object: Box<dyn Object>,
        target: TypeId,
        mode: Mode,
    ) -> Result<Box<dyn Object>> {
        let families = &self.0.families;
        let descent: Vec<TypeId> = families.ancestry(target).collect();
        let (upward, downward) = self.modes(target, mode);
        for id in families.ancestry(object.concrete_type()) {
            if let Some(turn) = descent.iter().position(|&shared| shared == id) {
                for &id in descent[..turn].iter().rev() {
                    object = self.follow_link(object, id, Direction::FromParent, downward)?;
                }
                return Ok(object);
            }
            object = self.follow_link(object, id, Direction::ToParent, upward)?;
        }
        Ok(object)
    }

    /// How the steps to `target` carry fields: those towards the hub, and those away from it. An
    /// object that may be about to be stored is never left incomplete.
    fn modes(&self, target: TypeId, mode: Mode) -> (Mode, Mode) {
        if mode != Mode::BestEffort {
            return (mode, mode);
        }
        let families = &self.0.families;
        let stored = &self.0.carrying.stored;
        if stored.contains(&target) {
            (Mode::Whole, Mode::Whole)
        } else if stored.iter().any(|&id| families.hub(id) == families.hub(target)) {
            (Mode::BestEffort, Mode::BestEffort)
        } else {
            // No version was declared as stored, so the hub is.
            (Mode::Whole, Mode::BestEffort)
        }
    }

    /// Converts between the member `id` and its parent, and carries what that would lose.
    fn follow_link(
        &self,
        mut object: Box<dyn Object>,
        id: TypeId,
        direction: Direction,
        mode: Mode,
    ) -> Result<Box<dyn Object>> {
        let families = &self.0.families;
        let Some(link) = families.members.get(&id).and_then(|member| member.link.as_ref()) else {
            return Err(Error::new(ErrorKind::NotRegistered, "the two have no hub in common"));
        };
        // Building the scheme has checked that each member has an identity.
        let child = &self.0.gvks(id)[0];
        let parent = &self.0.gvks(link.parent)[0];
        let up: Convert<'_> = &|object| (link.up)(object, &Context { scheme: self, source: child, target: parent });
        let down: Convert<'_> = &|object| (link.down)(object, &Context { scheme: self, source: parent, target: child });
        let (source, target, forth, back) = match direction {
            Direction::ToParent => (id, link.parent, up, down),
            Direction::FromParent => (link.parent, id, down, up),
        };

        let carrier = |rich, holder, to_rich, to_holder| {
            if mode == Mode::Ignore {
                return None;
            }
            let annotation = families.annotation(id, holder)?;
            Some(Carrier { scheme: self, annotation, mode, rich, holder, to_rich, to_holder })
        };
        // The object may bring fields of the target with it, which are restored. It may also have
        // fields that the target lacks, which are saved.
        let restorer = carrier(target, source, forth, back);
        let saver = carrier(source, target, back, forth);
        let found = match &restorer {
            Some(restorer) => restorer.open(&mut *object)?,
            None => None,
        };
        let whole = if saver.is_some() { Some(Whole::of(&*object)?) } else { None };
        let mut converted = forth(object)?;
        if let (Some(restorer), Some(found)) = (restorer, found) {
            converted = restorer.restore(converted, found);
        }
        if let (Some(saver), Some(whole)) = (saver, whole) {
            saver.save(&whole, &mut *converted)?;
        }
        // A list item's TypeMeta travels with its unknown fields, and would name the old version.
        if let Mut::Struct(_, fields) = converted.erased_place()
            && fields.presence() >> StructShape::UNKNOWN == 1
            && let Some(kept) = fields.unknown_mut()
        {
            kept.type_meta = TypeMeta::default();
        }
        Ok(converted)
    }
}

/// Refuses a conversion of `original` that loses one of its `unknown` fields. A field may have
/// moved, or be carried in an annotation, so this compares with `back`, the result of converting back.
pub(crate) fn check_kept<'a>(
    original: &Unstructured,
    back: &Unstructured,
    unknown: impl IntoIterator<Item = &'a FieldPath>,
) -> Result<()> {
    let is_lost =
        |path: &&FieldPath| original.get::<&Value>(path).ok().flatten() != back.get::<&Value>(path).ok().flatten();
    let Some(lost) = unknown.into_iter().find(is_lost) else { return Ok(()) };
    Err(Error::new(ErrorKind::Conversion, "this unknown field would be lost").within(lost))
}

fn untyped(object: &dyn Object, gvk: &GroupVersionKind) -> Result<Box<dyn Object>> {
    Unstructured::from_object_as(object, Some(gvk), false).map(Into::into)
}

fn no_conversion(source: &GroupVersionKind, target: &str) -> Error {
    Error::new(
        ErrorKind::NotRegistered,
        format!("no conversion from {} to {target} is registered", TypeMeta::from(source)),
    )
}
