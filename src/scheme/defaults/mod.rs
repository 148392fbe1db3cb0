//! The defaulting table: functions by type, and applying them together with `#[api(default)]`.

pub(crate) mod derive_support;

use std::any::{Any, TypeId, type_name};
use std::collections::HashMap;

use super::type_walk::{self, TypeWalk};
use super::{Scheme, SchemeBuilder};
use crate::base::findings::Wanted;
use crate::format::document::Reading;
use crate::format::model;
use crate::reflect::{FieldDefault, Shape, StructShape};
use crate::{GroupVersionKind, Limits, Map, Object, Reflect, Result, Unstructured, Value};

#[derive(Default)]
pub(super) struct Defaults {
    functions: HashMap<TypeId, Vec<Function>>,
    /// Whether some function is for a serde-only type. Shapes do not tell those apart.
    has_serde_only: bool,
}

struct Function {
    /// The closure's own type, if it captures nothing and so is the same whenever it is registered.
    identity: Option<TypeId>,
    run: Box<Run>,
}

type Run = dyn Fn(&mut dyn Any) + Send + Sync;

/// What there is to do at the values of one type.
pub(super) struct Work {
    has_functions: bool,
    /// The struct, if some of its fields have `#[api(default)]`.
    fields: Option<&'static StructShape>,
}

impl SchemeBuilder {
    /// Has [`Scheme::apply_defaults`] run `function` on every `T`, wherever it is nested.
    ///
    /// `T` is a struct, an enum with payloads, or a serde-only kind. A [`Foreign`](crate::Foreign)
    /// is defaulted only when it is the whole object, and [`build`](Self::build) refuses any other
    /// type. Several functions for one type run in the order of registration.
    ///
    /// ```
    /// use apimachinery::scheme::Scheme;
    /// use apimachinery::{Object, Reflect, Str, json};
    ///
    /// #[derive(Clone, Debug, PartialEq, Reflect, Object)]
    /// #[object(group = "restaurant.example.com", version = "v1")]
    /// struct Pizza {
    ///     #[api(default = "thin")]
    ///     crust: Str,
    ///     toppings: Vec<Topping>,
    /// }
    ///
    /// #[derive(Clone, Debug, PartialEq, Reflect)]
    /// struct Topping {
    ///     name: Str,
    ///     grams: Option<i32>,
    /// }
    ///
    /// let scheme = Scheme::builder()
    ///     .kind::<Pizza>()
    ///     .defaults(|topping: &mut Topping| {
    ///         topping.grams.get_or_insert(if topping.name == "basil" { 5 } else { 50 });
    ///     })
    ///     .build()?;
    ///
    /// let mut pizza: Pizza = json::from_str(r#"{"toppings":[{"name":"basil"}]}"#)?;
    /// scheme.apply_defaults(&mut pizza)?;
    /// assert_eq!((pizza.crust.as_str(), pizza.toppings[0].grams), ("thin", Some(5)));
    /// # Ok::<(), apimachinery::Error>(())
    /// ```
    pub fn defaults<T: Reflect>(mut self, function: impl Fn(&mut T) + Send + Sync + 'static) -> Self {
        let is_serde_only = matches!(T::shape(), Shape::SerdeOnly(_));
        if !is_serde_only && type_walk::type_of(T::shape()) != Some(TypeId::of::<T>()) {
            let name = type_name::<T>();
            self.error(format!("{name} cannot have a defaulting function; give one to the struct that holds it"));
            return self;
        }
        let identity = (size_of_val(&function) == 0).then(|| Any::type_id(&function));
        let table = &mut self.registry.defaults;
        table.has_serde_only |= is_serde_only;
        let functions = table.functions.entry(TypeId::of::<T>()).or_default();
        if identity.is_none() || functions.iter().all(|known| known.identity != identity) {
            let run = Box::new(move |value: &mut dyn Any| {
                if let Some(value) = value.downcast_mut() {
                    function(value);
                }
            });
            functions.push(Function { identity, run });
        }
        self
    }
}

impl Scheme {
    /// Fills in the defaults of `object`, parents before children. On each struct, its
    /// [functions](SchemeBuilder::defaults) run first, and then each `#[api(default = ..)]` fills
    /// its field if that is still empty.
    ///
    /// An [`Unstructured`] of a registered kind gets the changes that its type would get, and
    /// keeps everything else; only a list that a function makes longer or shorter is rewritten
    /// whole. If it does not fit the type, that is an error and it stays as it was. One of any
    /// other kind has no defaults.
    pub fn apply_defaults(&self, object: &mut dyn Object) -> Result<()> {
        if let Some(object) = object.downcast_mut::<Unstructured>() {
            return self.default_untyped(object);
        }
        let table = &self.0.defaults;
        let shape = object.erased_shape();
        match self.0.of_type(object.concrete_type()) {
            Some(info) => table.apply(info.defaults.get_or_init(|| table.plan(shape)), object),
            None => table.apply(&table.plan(shape), object),
        }
    }

    /// Whether a [defaulting function](SchemeBuilder::defaults) applies to the kind `gvk`. An `#[api(default)]`
    /// does not count, since a schema can state that.
    pub fn has_default_functions(&self, gvk: &GroupVersionKind) -> bool {
        let Some(info) = self.0.find(gvk) else { return false };
        let table = &self.0.defaults;
        let reached = TypeWalk::new((info.shape)(), |shape| table.has_functions(shape).then_some(()));
        table.functions.contains_key(&info.id) || !reached.is_empty()
    }

    /// Defaults a typed copy, and repeats its changes in `object`. Writing the copy back would add
    /// zero values and drop unknown fields.
    fn default_untyped(&self, object: &mut Unstructured) -> Result<()> {
        let Some(info) = object.gvk().and_then(|gvk| self.0.find(&gvk)) else { return Ok(()) };
        let table = &self.0.defaults;
        let plan = info.defaults.get_or_init(|| table.plan((info.shape)()));
        if plan.is_empty() && !table.functions.contains_key(&info.id) {
            return Ok(());
        }
        let mut typed = (info.new)();
        let mut source = model::ValueSource::of_map(object.content(), &Limits::DEFAULT);
        model::read(&mut source, typed.erased_place(), &mut Reading::new(&Limits::DEFAULT, Wanted::Losses, true))?;
        let before = model::to_value(typed.erased_view(), None, true)?;
        table.apply(plan, &mut *typed)?;
        let after = model::to_value(typed.erased_view(), None, true)?;
        if let (Value::Map(before), Value::Map(after)) = (before, after) {
            repeat_in_map(&before, after, object.content_mut());
        }
        Ok(())
    }
}

impl Defaults {
    fn has_functions(&self, shape: Shape) -> bool {
        match shape {
            Shape::SerdeOnly(_) => self.has_serde_only,
            _ => type_walk::type_of(shape).is_some_and(|id| self.functions.contains_key(&id)),
        }
    }

    fn plan(&self, root: Shape) -> TypeWalk<Work> {
        TypeWalk::new(root, |shape| {
            let has_functions = self.has_functions(shape);
            let fields = shape.as_struct().filter(|shape| !shape.defaults.is_empty());
            (has_functions || fields.is_some()).then_some(Work { has_functions, fields })
        })
    }

    fn apply(&self, plan: &TypeWalk<Work>, object: &mut dyn Object) -> Result<()> {
        // The walk visits the value in a `Foreign`, and never the `Foreign` itself.
        if matches!(object.erased_shape(), Shape::SerdeOnly(None)) {
            self.run(object);
        }
        plan.walk_mut(object.erased_place(), &mut |work, value| {
            if work.has_functions {
                self.run(value);
            }
            if let Some(shape) = work.fields {
                for FieldDefault { index, fill, .. } in shape.defaults {
                    fill(value).map_err(|error| error.in_member(shape.fields[*index].name))?;
                }
            }
            Ok(())
        })
    }

    fn run(&self, value: &mut dyn Any) {
        for function in self.functions.get(&(*value).type_id()).into_iter().flatten() {
            (function.run)(value);
        }
    }
}

/// Makes in `target` the changes that lead from `before` to `after`.
fn repeat(before: &Value, after: Value, target: &mut Value) {
    match (before, after, target) {
        (Value::Map(before), Value::Map(after), target) => repeat_in_map(before, after, target.make_map()),
        (Value::List(before), Value::List(after), Value::List(target))
            if before.len() == after.len() && before.len() == target.len() =>
        {
            for ((before, after), target) in before.iter().zip(after).zip(target) {
                if *before != after {
                    repeat(before, after, target);
                }
            }
        }
        (_, after, target) => *target = after,
    }
}

fn repeat_in_map(before: &Map<Value>, after: Map<Value>, target: &mut Map<Value>) {
    target.retain(|key, _| after.contains_key(key) || !before.contains_key(key));
    for (key, after) in after {
        match before.get(&key) {
            Some(before) if *before == after => {}
            Some(before) => repeat(before, after, target.get_or_insert_with(&key, Value::default)),
            None => {
                target.insert(key, after);
            }
        }
    }
}
