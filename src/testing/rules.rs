//! [`Rules`]: a user's overrides, and checking that each of them applies to something.

use std::any::{TypeId, type_name};
use std::collections::HashSet;
use std::rc::Rc;

use proptest::strategy::{Strategy, ValueTree};
use proptest::test_runner::{Config, RngAlgorithm, TestRng, TestRunner};

use super::entropy::Entropy;
use super::plan::{ShapeId, Trail};
use super::slot::Slot;
use crate::base::error::did_you_mean;
use crate::reflect::{Shape, StructShape};
use crate::{Error, Reflect, Result};

/// A user's strategy, with its type erased.
pub(super) trait Source {
    /// Whether the strategy can shrink along `trail`.
    fn reaches(&self, trail: &Trail) -> bool;
    /// Puts the value at the end of `trail` into `slot`, or else the simplest value.
    fn put(&self, trail: Option<&Trail>, slot: Slot<'_>) -> Result<()>;
}

impl<S: Strategy<Value: Reflect>> Source for S {
    fn reaches(&self, trail: &Trail) -> bool {
        new_tree(self, trail.seed).is_ok_and(|mut tree| follow(&mut tree, trail))
    }

    fn put(&self, trail: Option<&Trail>, slot: Slot<'_>) -> Result<()> {
        let mut tree = new_tree(self, trail.map_or(0, |trail| trail.seed))?;
        match trail {
            Some(trail) => _ = follow(&mut tree, trail),
            None => _ = (0..1000).all(|_| tree.simplify()),
        }
        slot.put(tree.current())
    }
}

fn new_tree<S: Strategy>(strategy: &S, seed: u64) -> Result<S::Tree> {
    let mut entropy = Entropy::Seeded(seed);
    let seed = [entropy.word().to_le_bytes(), entropy.word().to_le_bytes()];
    let rng = TestRng::from_seed(RngAlgorithm::XorShift, seed.as_flattened());
    strategy
        .new_tree(&mut TestRunner::new_with_rng(Config::default(), rng))
        .map_err(|reason| Error::invalid(format!("the strategy gave no value: {reason}")))
}

fn follow(tree: &mut impl ValueTree, trail: &Trail) -> bool {
    trail.steps.iter().all(|&returns| tree.simplify() && (0..returns).all(|_| tree.complicate()))
}

/// Has the second argument fill a value, corrects that, and puts it into the slot.
pub(super) type Fix = dyn Fn(Slot<'_>, &mut dyn FnMut(Slot<'_>) -> Result<()>) -> Result<()>;

#[derive(Clone, Copy)]
pub(super) struct Type {
    pub(super) id: TypeId,
    pub(super) name: &'static str,
    pub(super) shape: Shape,
}

impl Type {
    pub(super) fn of<T: Reflect>() -> Self {
        Self { id: TypeId::of::<T>(), name: type_name::<T>(), shape: T::shape() }
    }

    /// Whether this is the [`List`](crate::meta::List) of `item`.
    pub(super) fn is_list_of(&self, item: &Self) -> bool {
        let items = self.shape.as_struct().filter(|shape| shape.name == "List").and_then(|shape| shape.member("items"));
        items.is_some_and(|items| matches!((items.shape)(), Shape::List(shape) if item.is(None, shape())))
    }

    /// A `Foreign` has no shape of its own, so it is only known where its `id` is.
    fn is(&self, id: Option<TypeId>, shape: Shape) -> bool {
        id == Some(self.id) || same(self.shape, shape)
    }
}

/// Whether two shapes are of one type, but for boxes and the choice of string and map.
fn same(left: Shape, right: Shape) -> bool {
    use Shape::*;
    match (left, right) {
        (Option(left), Option(right)) | (List(left), List(right)) | (Map(left), Map(right)) => same(left(), right()),
        (Struct(left), Struct(right)) => (left.type_id)() == (right.type_id)(),
        (Enum(left), Enum(right)) => (left.type_id)() == (right.type_id)(),
        (Newtype(left), Newtype(right)) => (left.type_id)() == (right.type_id)(),
        (Int(left), Int(right)) => left == right,
        (Scalar(left), Scalar(right)) => left == right,
        (SerdeOnly(Some(left)), SerdeOnly(Some(right))) => left().gvk == right().gvk,
        (SerdeOnly(_), _) => false,
        _ => std::mem::discriminant(&left) == std::mem::discriminant(&right),
    }
}

/// Whether a field of the shape `field` can take values of the shape `given`.
fn accepts(field: Shape, given: Shape) -> bool {
    match (field, given) {
        _ if same(field, given) => true,
        // Its `Deserialize` decides.
        (Shape::SerdeOnly(_), _) => true,
        (Shape::Option(field), Shape::Option(given))
        | (Shape::List(field), Shape::List(given))
        | (Shape::Map(field), Shape::Map(given)) => accepts(field(), given()),
        (Shape::Option(field), _) => accepts(field(), given),
        _ => false,
    }
}

/// The shape, spelled as a Rust type.
fn spell(shape: Shape) -> String {
    match shape {
        Shape::Bool => "bool".into(),
        Shape::Int(int) => format!("{}{}", if int.signed { 'i' } else { 'u' }, int.bits),
        Shape::Float32 => "f32".into(),
        Shape::Float64 => "f64".into(),
        Shape::Str => "String".into(),
        Shape::Bytes | Shape::Raw => "Bytes".into(),
        Shape::Option(inner) => format!("Option<{}>", spell(inner())),
        Shape::List(inner) => format!("Vec<{}>", spell(inner())),
        Shape::Map(inner) => format!("Map<{}>", spell(inner())),
        Shape::Struct(shape) => shape.name.into(),
        Shape::Enum(shape) => shape.name.into(),
        Shape::Newtype(shape) => shape.name.into(),
        Shape::Scalar(scalar) => format!("{scalar:?}"),
        Shape::Value => "Value".into(),
        Shape::SerdeOnly(_) => "a serde-only type".into(),
    }
}

/// Of two strategies for one type or field, the later counts.
#[derive(Clone, Default)]
pub(super) struct Rules {
    types: Vec<(Type, Rc<dyn Source>)>,
    fields: Vec<(Type, usize, Rc<dyn Source>)>,
    fixes: Vec<(Type, Rc<Fix>)>,
    problems: Vec<String>,
}

impl Rules {
    pub(super) fn add_type<S: Strategy<Value: Reflect> + 'static>(&mut self, strategy: S) {
        self.types.push((Type::of::<S::Value>(), Rc::new(strategy)));
    }

    pub(super) fn add_field<S: Strategy<Value: Reflect> + 'static>(&mut self, owner: Type, name: &str, strategy: S) {
        match field_index(owner, name, S::Value::shape()) {
            Ok(index) => self.fields.push((owner, index, Rc::new(strategy))),
            Err(problem) => self.problems.push(problem),
        }
    }

    pub(super) fn add_fix<T: Reflect>(&mut self, fix: impl Fn(&mut T) + 'static) {
        let erased: Rc<Fix> = Rc::new(move |slot, fill| {
            let mut value = T::zero();
            fill(Slot::Whole(&mut value))?;
            fix(&mut value);
            slot.put(value)
        });
        self.fixes.push((Type::of::<T>(), erased));
    }

    pub(super) fn is_empty(&self) -> bool {
        self.types.is_empty() && self.fields.is_empty() && self.fixes.is_empty()
    }

    pub(super) fn for_type(&self, id: Option<TypeId>, shape: Shape) -> Option<&Rc<dyn Source>> {
        self.types.iter().rfind(|(known, _)| known.is(id, shape)).map(|(_, source)| source)
    }

    pub(super) fn for_field(&self, owner: &'static StructShape, index: usize) -> Option<&Rc<dyn Source>> {
        let found = self.fields.iter().rfind(|(known, at, _)| *at == index && known.is(None, Shape::Struct(owner)));
        found.map(|(.., source)| source)
    }

    pub(super) fn fixes_for(&self, id: Option<TypeId>, shape: Shape) -> Vec<&Fix> {
        self.fixes.iter().filter(|(known, _)| known.is(id, shape)).map(|(_, fix)| &**fix).collect()
    }

    /// Fails with every override that is misspelt or would never run, and everything within `roots`
    /// that cannot be generated.
    pub(super) fn check(&self, roots: &[Type]) -> Result<(), String> {
        let mut survey = Survey { rules: self, seen: HashSet::new(), met: Vec::new(), problems: self.problems.clone() };
        for root in roots {
            survey.visit(Some(root.id), root.shape, (root.name, ""));
        }
        let Survey { met, mut problems, .. } = survey;
        let (types, fixes) = (self.types.iter().map(|rule| &rule.0), self.fixes.iter().map(|rule| &rule.0));
        for unused in types.chain(fixes).filter(|known| !met.iter().any(|&(id, shape, _)| known.is(id, shape))) {
            problems.push(format!("the override for {} would never run: no such value is generated", unused.name));
        }
        let is_opened = |owner: &Type| met.iter().any(|&(id, shape, opened)| opened && owner.is(id, shape));
        for (owner, ..) in self.fields.iter().filter(|(owner, ..)| !is_opened(owner)) {
            problems.push(format!(
                "the override for a field of {} would never run: it is not generated by field",
                owner.name
            ));
        }
        problems.dedup();
        if problems.is_empty() { Ok(()) } else { Err(problems.join("\n")) }
    }
}

fn field_index(owner: Type, name: &str, given: Shape) -> Result<usize, String> {
    let Shape::Struct(shape) = owner.shape else {
        return Err(format!("{} is not a reflected struct, so it has no field `{name}`", owner.name));
    };
    let Some(index) = shape.index_of(name, 0) else {
        let mut inlined = shape.fields.iter().filter_map(|field| field.inlined());
        let hint = match inlined.find(|inner| inner.member(name).is_some()) {
            Some(inner) => Some(format!("it belongs to the inline {}", inner.name)),
            None => did_you_mean(name, shape.fields.iter().map(|field| field.name)),
        };
        let hint = hint.unwrap_or_else(|| "use the name that it has in JSON".into());
        return Err(format!("{} has no field `{name}`; {hint}", owner.name));
    };
    let field = (shape.fields[index].shape)();
    if !accepts(field, given) {
        return Err(format!("`{name}` of {} is {}, but its strategy gives {}", owner.name, spell(field), spell(given)));
    }
    Ok(index)
}

/// A walk over every shape that the generator can reach.
struct Survey<'a> {
    rules: &'a Rules,
    seen: HashSet<ShapeId>,
    /// Each value that is generated, and whether from its shape and not by a strategy.
    met: Vec<(Option<TypeId>, Shape, bool)>,
    problems: Vec<String>,
}

impl Survey<'_> {
    /// `home` is the type, and the field of it, that the shape is found in.
    fn visit(&mut self, id: Option<TypeId>, shape: Shape, home: (&str, &str)) {
        let opened = self.rules.for_type(id, shape).is_none();
        self.met.push((id, shape, opened));
        match shape {
            _ if !opened => {}
            Shape::Option(inner) | Shape::List(inner) | Shape::Map(inner) => self.visit(None, inner(), home),
            Shape::Newtype(it) if self.seen.insert(((it.type_id)(), it.name)) => {
                self.visit(None, (it.inner)(), (it.name, ""));
            }
            Shape::Enum(it) if self.seen.insert(((it.type_id)(), it.name)) => {
                it.variants.iter().for_each(|variant| self.visit(None, (variant.shape)(), (it.name, "")));
            }
            Shape::Struct(it) if self.seen.insert(((it.type_id)(), it.name)) => {
                for (index, field) in it.fields.iter().enumerate() {
                    match self.rules.for_field(it, index) {
                        Some(_) => self.met.push((None, (field.shape)(), false)),
                        // The fields of a variant cannot be named, so their home is the enum.
                        None if it.is(StructShape::VARIANT) => self.visit(None, (field.shape)(), home),
                        None => self.visit(None, (field.shape)(), (it.name, field.name)),
                    }
                }
            }
            Shape::SerdeOnly(_) => self.problems.push(match home {
                (name, "") => format!("{name} is or holds a serde-only type; give it a `strategy`"),
                (name, field) => {
                    format!(
                        "`{field}` of {name} is serde-only; give it a strategy with `field::<{name}>(\"{field}\", ..)`"
                    )
                }
            }),
            _ => {}
        }
    }
}
