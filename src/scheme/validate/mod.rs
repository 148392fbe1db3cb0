//! The validation table: functions by type, and running them over an object and its hub.

mod context;
mod ratchet;

use std::any::{Any, TypeId, type_name};
use std::collections::{HashMap, HashSet, VecDeque};

pub use context::{Operation, ValidationContext};

use self::context::Change;
use self::ratchet::Update;
use super::conversion::Mode;
use super::pairing::identity;
use super::type_walk::{self, TypeWalk};
use super::{Scheme, SchemeBuilder, TypeInfo};
use crate::base::findings::Wanted;
use crate::reflect::Shape;
use crate::validation::{FieldError, FieldErrors, Rejection};
use crate::{ErrorKind, FieldPath, GroupVersionKind, Metadata, Object, Reflect, Result, Segment, Unstructured};

#[derive(Default)]
pub(super) struct Validations {
    by_type: HashMap<TypeId, Rules>,
    /// Whether some function is for a serde-only type. Shapes do not tell those apart.
    has_serde_only: bool,
}

#[derive(Default)]
struct Rules {
    functions: Vec<Function>,
    /// Whether some function wants the old value.
    compares: bool,
}

struct Function {
    /// The closure's own type, if it captures nothing and so is the same whenever it is registered.
    identity: Option<TypeId>,
    sees: Sees,
    run: Box<Run>,
}

/// What a function is shown besides the new value.
#[derive(Clone, Copy, PartialEq)]
enum Sees {
    Nothing,
    OldValue,
    Context,
}

/// Takes the new value, the old value, the write, and the lists to add errors and warnings to.
type Run = dyn Fn(&dyn Any, Option<&dyn Any>, Change<'_>, &mut FieldErrors, &mut Vec<String>) + Send + Sync;

/// How an update is judged.
#[derive(Clone, Copy, PartialEq)]
enum Strictness {
    /// Every error counts.
    Whole,
    /// Only the errors that the update is to blame for count.
    Ratcheting,
}

/// What [`Scheme::validate_write`] says about a write.
#[derive(Clone, Debug)]
#[must_use = "the write may have been refused"]
#[non_exhaustive]
pub struct Verdict {
    /// Whether the write is valid.
    pub result: Result<(), Rejection>,
    /// What the functions [warned](ValidationContext::warn) of, without repeats.
    pub warnings: Vec<String>,
}

impl SchemeBuilder {
    /// Has `function` check every `T`, wherever it is nested, on create and on update. The paths
    /// that it reports start at the `T`, and `""` is the `T` itself.
    ///
    /// `T` is any type that can have [defaults](Self::defaults). Several functions for one type run
    /// in the order of registration.
    ///
    /// ```
    /// use apimachinery::{Object, Reflect, scheme::Scheme};
    ///
    /// #[derive(Clone, Debug, PartialEq, Reflect, Object)]
    /// #[object(group = "restaurant.example.com", version = "v1")]
    /// struct Pizza {
    ///     toppings: Vec<Topping>,
    /// }
    ///
    /// #[derive(Clone, Debug, PartialEq, Reflect)]
    /// struct Topping {
    ///     grams: i32,
    /// }
    ///
    /// let scheme = Scheme::builder()
    ///     .kind::<Pizza>()
    ///     .validation(|topping: &Topping, errors| {
    ///         if topping.grams <= 0 {
    ///             errors.invalid("grams", &topping.grams, "must be positive");
    ///         }
    ///     })
    ///     .build()?;
    ///
    /// let rejection = scheme.validate_create(&Pizza { toppings: vec![Topping { grams: 0 }] }).unwrap_err();
    /// assert_eq!(rejection.errors().to_string(), "toppings[0].grams: Invalid value: 0: must be positive");
    /// assert_eq!(rejection.status().code, 422);
    /// # Ok::<(), apimachinery::Error>(())
    /// ```
    pub fn validation<T: Reflect>(self, function: impl Fn(&T, &mut FieldErrors) + Send + Sync + 'static) -> Self {
        self.add_validation::<T>(Sees::Nothing, move |new, _, _, errors, _| {
            if let Some(new) = new.downcast_ref() {
                function(new, errors);
            }
        })
    }

    /// As [`validation`](Self::validation), for a function that needs to know about the write or to warn.
    /// Its [context](ValidationContext) has the operation, the subresource and the old object.
    ///
    /// The function must have no side effects. To find out which errors an update inherits, it is also
    /// run on the old object as if that were being created.
    ///
    /// ```
    /// use apimachinery::{Object, Reflect, scheme::Scheme};
    ///
    /// #[derive(Clone, Debug, PartialEq, Reflect, Object)]
    /// #[object(group = "restaurant.example.com", version = "v1")]
    /// struct Pizza {
    ///     slices: i32,
    /// }
    ///
    /// let scheme = Scheme::builder()
    ///     .kind::<Pizza>()
    ///     .validation_with(|pizza: &Pizza, write, errors| {
    ///         if write.old().is_some_and(|old| pizza.slices < old.slices) {
    ///             errors.forbidden("slices", "a cut cannot be undone");
    ///         }
    ///         if pizza.slices > 12 {
    ///             write.warn("slices: more than 12 are very thin");
    ///         }
    ///     })
    ///     .build()?;
    ///
    /// let verdict = scheme.validate_write(&Pizza { slices: 16 }, Some(&Pizza { slices: 8 }), "");
    /// assert!(verdict.result.is_ok());
    /// assert_eq!(verdict.warnings, ["slices: more than 12 are very thin"]);
    /// # Ok::<(), apimachinery::Error>(())
    /// ```
    pub fn validation_with<T: Reflect>(
        self,
        function: impl Fn(&T, &mut ValidationContext<'_, T>, &mut FieldErrors) + Send + Sync + 'static,
    ) -> Self {
        self.add_validation::<T>(Sees::Context, move |new, old, change, errors, warnings| {
            if let Some(new) = new.downcast_ref() {
                let old = old.and_then(<dyn Any>::downcast_ref);
                function(new, &mut ValidationContext { change, old, warnings }, errors);
            }
        })
    }

    /// Has `function` compare every `T` with the one that it replaces: the new first, then the old.
    ///
    /// The two are paired through fields, options, map keys, enum variants and the `list_keys` of
    /// lists. It does not run for a `T` that only one side has, nor within a list without keys, whose
    /// items have no identity: compare those in a function for the struct that holds them.
    pub fn update_validation<T: Reflect>(
        self,
        function: impl Fn(&T, &T, &mut FieldErrors) + Send + Sync + 'static,
    ) -> Self {
        self.add_validation::<T>(Sees::OldValue, move |new, old, _, errors, _| {
            if let (Some(new), Some(old)) = (new.downcast_ref(), old.and_then(<dyn Any>::downcast_ref)) {
                function(new, old, errors);
            }
        })
    }

    fn add_validation<T: Reflect>(
        mut self,
        sees: Sees,
        run: impl Fn(&dyn Any, Option<&dyn Any>, Change<'_>, &mut FieldErrors, &mut Vec<String>) + Send + Sync + 'static,
    ) -> Self {
        let is_serde_only = matches!(T::shape(), Shape::SerdeOnly(_));
        let is_walked = is_serde_only || type_walk::type_of(T::shape()) == Some(TypeId::of::<T>());
        if !is_walked && !matches!(T::shape(), Shape::Newtype(_) if T::shape().identity().is_some()) {
            let name = type_name::<T>();
            self.error(format!("{name} cannot have a validation function; give one to the struct that holds it"));
            return self;
        }
        let identity = (size_of_val(&run) == 0).then(|| Any::type_id(&run));
        let table = &mut self.registry.validations;
        table.has_serde_only |= is_serde_only;
        let rules = table.by_type.entry(TypeId::of::<T>()).or_default();
        rules.compares |= sees != Sees::Nothing;
        if identity.is_none() || rules.functions.iter().all(|known| known.identity != identity) {
            rules.functions.push(Function { identity, sees, run: Box::new(run) });
        }
        self
    }
}

impl Scheme {
    /// Runs the [validation functions](SchemeBuilder::validation) on a new object, parents before
    /// children, and reports all that they find. It applies no defaults.
    ///
    /// If the object's hub has functions, they then run on a converted copy, so that a rule is
    /// written once for all versions. Their paths are the hub's, as in kube-apiserver, and an error
    /// that both find is listed once.
    ///
    /// An object is also refused if a version that [carries](SchemeBuilder::carry) its fields has no
    /// room for them.
    ///
    /// An [`Unstructured`] is read as the type of its kind, which must be registered.
    pub fn validate_create(&self, object: &dyn Object) -> Result<(), Rejection> {
        self.validate_write(object, None, "").result
    }

    /// [`validate_create`](Self::validate_create) on `new`, together with the
    /// [functions that compare](SchemeBuilder::update_validation) it with `old`, which may be in
    /// any version that converts.
    ///
    /// All of `new` has to be valid. To judge an update as a server does, use
    /// [`validate_write`](Self::validate_write).
    pub fn validate_update(&self, new: &dyn Object, old: &dyn Object) -> Result<(), Rejection> {
        self.validate(Change { new, old: Some(old), subresource: "" }, Strictness::Whole, &mut Vec::new())
    }

    /// Judges a write as a server does: a create, or with `old` an update. `subresource` is the one that
    /// is written, such as `status`, or the empty string.
    ///
    /// An update *ratchets*: an error that `old` has too is let through if its value has not changed.
    /// A write to a subresource is checked only in the top-level fields that it changes, except by
    /// [functions that see the subresource](SchemeBuilder::validation_with).
    pub fn validate_write(&self, new: &dyn Object, old: Option<&dyn Object>, subresource: &str) -> Verdict {
        let mut warnings = Vec::new();
        let result = self.validate(Change { new, old, subresource }, Strictness::Ratcheting, &mut warnings);
        let mut seen = HashSet::new();
        warnings.retain(|warning| seen.insert(warning.clone()));
        Verdict { result, warnings }
    }

    /// The errors that the functions of the version of `new` find in a write, without those of its hub.
    #[cfg(feature = "server")]
    pub(crate) fn validate_version(
        &self,
        new: &dyn Object,
        old: Option<&dyn Object>,
        subresource: &str,
        warnings: &mut Vec<String>,
    ) -> Result<FieldErrors> {
        self.check_change(Change { new, old, subresource }, Strictness::Ratcheting, warnings)
    }

    fn validate(
        &self,
        change: Change<'_>,
        strictness: Strictness,
        warnings: &mut Vec<String>,
    ) -> Result<(), Rejection> {
        let Change { new: object, old, subresource } = change;
        let gvk = self.gvk_for(object)?;
        let typed = self.read_if_untyped(object)?;
        let new = typed.as_deref().unwrap_or(object);
        let old_typed = old.map(|old| self.read_if_untyped(old)).transpose()?.flatten();
        let old = old_typed.as_deref().or(old);

        let mut errors = self.check_change(Change { new, old, subresource }, strictness, warnings)?;
        let hub = self.hub_of(&gvk).and_then(|hub| self.0.find(hub)).filter(|hub| hub.id != new.concrete_type());
        if let Some(hub) = hub.filter(|hub| self.has_validation(hub.id)) {
            let converted = self.convert_to_type(new.erased_clone(), hub.id, hub.name);
            match converted
                .and_then(|new| self.check_change(Change { new: &*new, old, subresource }, strictness, warnings))
            {
                Ok(found) => {
                    let known: HashSet<FieldError> = errors.iter().cloned().collect();
                    errors.extend(found.into_iter().filter(|error| !known.contains(error)));
                }
                Err(error) if errors.is_empty() => return Err(error.into()),
                // An invalid object need not convert, and its errors say more than that does.
                Err(_) => {}
            }
        }
        // One that was too large before may still be changed, or its finalizers could not be removed.
        if let Some(version) = self.too_large_for(new)
            && old.is_none_or(|old| self.too_large_for(old).is_none())
        {
            let detail = format!("with the fields that {version} has to carry, they would exceed 256 KiB");
            errors.forbidden(FieldPath::new().field("metadata").field("annotations"), detail);
        }
        errors.into_result().map_err(|errors| Rejection::new(&gvk.group_kind(), &name_of(object), errors))
    }

    /// Whether [`validate_write`](Self::validate_write) has anything to check in the kind `gvk`. That is so if a
    /// function applies to it or to its hub, or if one of its versions [carries](SchemeBuilder::carry) fields.
    pub fn validates(&self, gvk: &GroupVersionKind) -> bool {
        let Some(info) = self.0.find(gvk) else { return false };
        let families = &self.0.families;
        let carries = |id: &TypeId| families.members.get(id).is_some_and(|member| member.carry.is_some());
        self.has_validation(info.id)
            || families.hub(info.id).is_some_and(|hub| self.has_validation(hub))
            || families.relatives(info.id).iter().any(carries)
    }

    /// Whether some function applies to the registered type `id`.
    pub(super) fn has_validation(&self, id: TypeId) -> bool {
        let table = &self.0.validations;
        let is_reached = |info: &TypeInfo| !info.validations.get_or_init(|| table.plan((info.shape)())).is_empty();
        table.by_type.contains_key(&id) || self.0.of_type(id).is_some_and(is_reached)
    }

    /// A version in which the fields that `object` has to carry do not fit.
    fn too_large_for(&self, object: &dyn Object) -> Option<String> {
        let families = &self.0.families;
        let own = object.concrete_type();
        families.hub(own)?;
        let versions = families.relatives(own);
        if versions.iter().all(|id| families.members[id].carry.is_none()) {
            return None;
        }
        let is_too_large = |id: &TypeId| {
            self.convert_one(object.erased_clone(), *id, Mode::Whole)
                .is_err_and(|error| error.kind() == ErrorKind::Limit)
        };
        let version = versions.into_iter().filter(|&id| id != own && !self.0.is_internal(id)).find(is_too_large)?;
        Some(self.0.gvks(version).first()?.api_version())
    }

    /// Fields that the type lacks are no error here: no function could look at them.
    fn read_if_untyped(&self, object: &dyn Object) -> Result<Option<Box<dyn Object>>> {
        let Some(untyped) = object.downcast_ref::<Unstructured>() else { return Ok(None) };
        let mut typed = self.new_object(&self.gvk_for(object)?)?;
        untyped.read_into(&mut *typed, Wanted::Nothing)?;
        Ok(Some(typed))
    }

    /// Runs the functions of the version that `new` is in.
    pub(super) fn check(&self, new: &dyn Object, old: Option<&dyn Object>) -> Result<FieldErrors> {
        self.check_change(Change { new, old, subresource: "" }, Strictness::Whole, &mut Vec::new())
    }

    fn check_change(
        &self,
        change: Change<'_>,
        strictness: Strictness,
        warnings: &mut Vec<String>,
    ) -> Result<FieldErrors> {
        let Change { new, old, subresource } = change;
        let table = &self.0.validations;
        let id = new.concrete_type();
        let converted = old.filter(|old| old.concrete_type() != id);
        let converted =
            converted.map(|old| self.convert_to_type(old.erased_clone(), id, new.erased_type_name())).transpose()?;
        let old = converted.as_deref().or(old);
        let plan = match self.0.of_type(id) {
            Some(info) => info.validations.get_or_init(|| table.plan(new.erased_shape())),
            None => &table.plan(new.erased_shape()),
        };
        let mut found = table.run(plan, Change { new, old, subresource }, warnings);
        let Some(old) = old.filter(|_| strictness == Strictness::Ratcheting && !found.is_empty()) else {
            return Ok(without_origins(found));
        };

        let update = Update::new(new, old, subresource)?;
        if !subresource.is_empty() {
            found.retain(|(error, sees)| *sees == Sees::Context || !update.is_in_untouched_field(error));
        }
        // The old object is checked as a create, so an error about the transition is never excused.
        let old_errors = table.run(plan, Change { new: old, old: None, subresource: "" }, &mut Vec::new());
        Ok(update.ratchet(without_origins(found), &without_origins(old_errors)))
    }
}

fn without_origins(found: Vec<(FieldError, Sees)>) -> FieldErrors {
    found.into_iter().map(|(error, _)| error).collect()
}

impl Validations {
    fn plan(&self, root: Shape) -> TypeWalk<()> {
        TypeWalk::new(root, |shape| match shape {
            Shape::SerdeOnly(_) => self.has_serde_only.then_some(()),
            _ => type_walk::type_of(shape).filter(|id| self.by_type.contains_key(id)).map(drop),
        })
    }

    /// Each error, with what the function that found it could see.
    fn run(&self, plan: &TypeWalk<()>, change: Change<'_>, warnings: &mut Vec<String>) -> Vec<(FieldError, Sees)> {
        let Change { new, old, .. } = change;
        // Items that repeat a key are paired in their order.
        let mut replaced: HashMap<_, VecDeque<&dyn Any>> = HashMap::new();
        if let Some(old) = old {
            self.each(plan, old, |rules, value, path| {
                if rules.compares
                    && let Some(identity) = identity(old, path)
                {
                    replaced.entry((value.type_id(), identity)).or_default().push_back(value);
                }
            });
        }
        let mut errors = Vec::new();
        self.each(plan, new, |rules, value, path| {
            let may_pair = rules.compares && !replaced.is_empty();
            let identity = if may_pair { identity(new, path) } else { None };
            let old = identity.and_then(|identity| replaced.get_mut(&(value.type_id(), identity))?.pop_front());
            for function in &rules.functions {
                let mut found = FieldErrors::new();
                (function.run)(value, old, change, &mut found, warnings);
                errors.extend(found.into_iter().map(|error| (error.below(path), function.sees)));
            }
        });
        errors
    }

    /// Shows `visit` each value in `object` that has rules.
    fn each<'v>(
        &self,
        plan: &TypeWalk<()>,
        object: &'v dyn Object,
        mut visit: impl FnMut(&Rules, &'v dyn Any, &[Segment]),
    ) {
        let mut show = |(): &(), value: &'v dyn Any, path: &[Segment]| {
            if let Some(rules) = self.by_type.get(&value.type_id()) {
                visit(rules, value, path);
            }
        };
        // The walk sees through these wrappers, to the value in them.
        if matches!(object.erased_shape(), Shape::Newtype(_) | Shape::SerdeOnly(None)) {
            show(&(), object, &[]);
        }
        plan.walk(object.erased_view(), &mut show);
    }
}

/// A serde-only object shows its name only when it is written.
fn name_of(object: &dyn Object) -> String {
    match object.metadata() {
        Some(metadata) => metadata.name().into(),
        None => Unstructured::from_printed(object).map(|written| written.name().into()).unwrap_or_default(),
    }
}
