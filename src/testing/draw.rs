//! Drawing a [`Plan`] for a shape.

use std::any::TypeId;
use std::rc::Rc;

use super::entropy::Entropy;
use super::leaves;
use super::overrides::Overrides;
use super::plan::{Plan, ShapeId, json};
use super::strategy::{ErasedStrategy, Trail};
use crate::reflect::{Shape, StructShape};

/// How much of a value is filled in.
#[derive(Clone, Copy, PartialEq)]
pub(super) enum Density {
    /// Every option is `Some` and every other collection has an item, but the leaves are zero. This is
    /// where omit rules go wrong.
    Hollow,
    /// Every field is set, to a value that is unlikely to equal another or to fit a narrower type.
    Full,
    /// Each field is set so many times out of eight, until the value is large enough.
    Eighths(usize),
}

impl Density {
    pub(super) fn random(entropy: &mut Entropy<'_>) -> Self {
        Self::Eighths(entropy.pick(&[4, 2, 6, 7]))
    }
}

/// A plan for a value of the type `id`.
pub(super) fn draw(
    overrides: &Overrides,
    id: TypeId,
    shape: Shape,
    density: Density,
    entropy: &mut Entropy<'_>,
) -> Plan {
    let (budget, repeats_left) = match (density, &entropy) {
        (Density::Hollow | Density::Full, _) => (50_000, 1),
        // A fuzzer's input is a bound already.
        (_, Entropy::Bytes(_)) => (5_000, 4),
        (_, Entropy::Seeded(_)) => (120, 4),
    };
    let mut drawer = Drawer { overrides, entropy, density, budget, repeats_left, ancestors: Vec::new() };
    match overrides.for_type(Some(id), shape) {
        Some(strategy) => drawer.given(strategy),
        None => drawer.value(shape),
    }
}

struct Drawer<'d, 'e> {
    overrides: &'d Overrides,
    entropy: &'d mut Entropy<'e>,
    density: Density,
    /// How many more values may be drawn.
    budget: usize,
    /// How many more times a type may be entered from within itself.
    repeats_left: usize,
    ancestors: Vec<ShapeId>,
}

impl Drawer<'_, '_> {
    fn given(&mut self, strategy: &Rc<dyn ErasedStrategy>) -> Plan {
        Plan::Given(strategy.clone(), Trail { seed: self.entropy.word(), steps: Vec::new() })
    }

    fn value(&mut self, shape: Shape) -> Plan {
        if let Some(strategy) = self.overrides.for_type(None, shape) {
            return self.given(strategy);
        }
        let Some(budget) = self.budget.checked_sub(1) else { return Plan::Zero };
        self.budget = budget;
        match shape {
            // This is the value that a conversion or protobuf may turn into `None`.
            Shape::Option(inner)
                if self.is_hollow() && matches!(inner().unwrapped(), Shape::List(_) | Shape::Map(_)) =>
            {
                Plan::choice(0, Plan::Zero)
            }
            Shape::Option(inner) => Plan::choice(0, self.content(inner())),
            Shape::List(item) => self.items(|this| this.content(item())),
            Shape::Map(item) => self.items(|this| Plan::entry(this.key(), this.content(item()))),
            Shape::Struct(shape) => self.within((shape.type_id)(), shape.name, |this| this.structure(shape)),
            Shape::Enum(shape) => self.within((shape.type_id)(), shape.name, |this| {
                let index = this.entropy.below(shape.variants.len());
                Plan::choice(index, this.content((shape.variants[index].shape)()))
            }),
            Shape::Newtype(shape) if shape.values.is_empty() || self.is_hollow() || self.entropy.chance(2) => {
                self.within((shape.type_id)(), shape.name, |this| this.value((shape.inner)()))
            }
            Shape::Newtype(shape) => match self.entropy.pick(shape.values) {
                // Some string enums list the empty string, which would leave the field unset.
                "" if self.density == Density::Full => Plan::Text(self.key()),
                value => Plan::Text(value.into()),
            },
            _ if self.is_hollow() => Plan::Zero,
            leaf => self.leaf(leaf),
        }
    }

    fn leaf(&mut self, shape: Shape) -> Plan {
        let is_full = self.density == Density::Full;
        match shape {
            Shape::Bool => Plan::Int(1),
            Shape::Int(shape) if is_full => {
                let (_, max) = leaves::range(shape);
                Plan::Int(self.entropy.between(max / 2, max))
            }
            Shape::Int(shape) => Plan::Int(leaves::integer(self.entropy, leaves::range(shape))),
            Shape::Float32 => Plan::Float(leaves::float(self.entropy, true)),
            Shape::Float64 => Plan::Float(leaves::float(self.entropy, false)),
            Shape::Str => Plan::Text(self.key()),
            Shape::Bytes => leaves::bytes(self.entropy),
            Shape::Scalar(shape) if is_full => leaves::nonzero_scalar(self.entropy, shape),
            Shape::Scalar(shape) => leaves::scalar(self.entropy, shape),
            Shape::Raw if is_full || self.entropy.chance(6) => self.json_of(json::MAP, 2),
            Shape::Raw | Shape::Value => self.json(2),
            _ => Plan::Zero,
        }
    }

    fn is_hollow(&self) -> bool {
        self.density == Density::Hollow
    }

    fn key(&mut self) -> String {
        match self.density {
            Density::Eighths(_) => leaves::text(self.entropy),
            Density::Hollow | Density::Full => leaves::word(self.entropy),
        }
    }

    /// The content of an option or a collection, which is zero now and then.
    fn content(&mut self, shape: Shape) -> Plan {
        let is_set = !matches!(self.density, Density::Eighths(_)) || self.entropy.chance(7);
        if is_set { self.value(shape) } else { Plan::Zero }
    }

    fn items(&mut self, mut item: impl FnMut(&mut Self) -> Plan) -> Plan {
        let count = match self.density {
            Density::Eighths(_) => self.entropy.pick(&[1, 1, 1, 2, 2, 3, 5, 0]),
            Density::Hollow | Density::Full => 1,
        };
        Plan::Items((0..count).map(|_| self.sharing(&mut item)).collect())
    }

    /// Keeps a part of the budget from `draw`, so that its siblings get some.
    fn sharing(&mut self, draw: impl FnOnce(&mut Self) -> Plan) -> Plan {
        let kept = self.budget / 5;
        self.budget -= kept;
        let plan = draw(self);
        self.budget += kept;
        plan
    }

    /// Draws the content of the type `id`, unless types are already nested in themselves too often.
    fn within(&mut self, id: TypeId, name: &'static str, draw: impl FnOnce(&mut Self) -> Plan) -> Plan {
        let repeats = usize::from(self.ancestors.contains(&(id, name)));
        if repeats > self.repeats_left {
            return Plan::Zero;
        }
        self.repeats_left -= repeats;
        self.ancestors.push((id, name));
        let plan = draw(self);
        self.ancestors.pop();
        self.repeats_left += repeats;
        plan
    }

    fn structure(&mut self, shape: &'static StructShape) -> Plan {
        let count = shape.fields.len();
        // Starting anywhere gives the last fields as much of the budget as the first.
        let first = self.entropy.below(count);
        if shape.is(StructShape::UNION) {
            return Plan::choice(first, self.field(shape, first));
        }
        let mut fields = vec![Plan::Zero; count];
        for index in (first..count).chain(0..first) {
            fields[index] = self.sharing(|this| this.field(shape, index));
        }
        Plan::Fields(((shape.type_id)(), shape.name), fields)
    }

    fn field(&mut self, parent: &'static StructShape, index: usize) -> Plan {
        let shape = (parent.fields[index].shape)();
        if let Some(strategy) = self.overrides.for_field(parent, index).or_else(|| self.overrides.for_type(None, shape))
        {
            return self.given(strategy);
        }
        // A struct is there whether it is set or not, so only its own fields take their chances.
        match self.density {
            Density::Eighths(eighths) if !matches!(shape, Shape::Struct(_)) && !self.entropy.chance(eighths) => {
                Plan::Zero
            }
            _ => self.value(shape),
        }
    }

    fn json(&mut self, depth: usize) -> Plan {
        let choice = self.entropy.below(if depth == 0 { json::LIST } else { json::MAP + 1 });
        self.json_of(choice, depth)
    }

    fn json_of(&mut self, choice: usize, depth: usize) -> Plan {
        let member = |this: &mut Self| if this.entropy.chance(7) { this.json(depth - 1) } else { Plan::Zero };
        let content = match choice {
            json::BOOL => Plan::Int(self.entropy.between(0, 1)),
            json::INT => Plan::Int(leaves::integer(self.entropy, (i64::MIN.into(), i64::MAX.into()))),
            json::FLOAT => Plan::Float(leaves::float(self.entropy, false)),
            json::TEXT => Plan::Text(self.key()),
            json::LIST => self.items(member),
            _ => self.items(|this| Plan::entry(this.key(), member(this))),
        };
        Plan::choice(choice, content)
    }
}
