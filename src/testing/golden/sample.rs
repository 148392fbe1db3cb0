//! The object in a golden file: every field set, to a value that only its name and its tag decide.

use crate::reflect::{Field, ScalarShape, Shape, StructShape};
use crate::testing::entropy::hash;
use crate::testing::plan::{Plan, ShapeId, json};

/// The first second of 2001.
const EPOCH: i128 = 978_307_200;

/// Nothing here may change: users keep what it makes under version control.
pub(super) fn sample(shape: Shape) -> Plan {
    Sampler { ancestors: Vec::new() }.value(shape, "object", 1)
}

struct Sampler {
    ancestors: Vec<ShapeId>,
}

impl Sampler {
    /// `number` is from 1 to 127, so it fits every integer type.
    fn value(&mut self, shape: Shape, name: &str, number: i128) -> Plan {
        let text = || Plan::Text(format!("{name}Value"));
        let entry = |value| Plan::Items(vec![Plan::entry(format!("{name}Key"), value)]);
        match shape {
            Shape::Bool => Plan::Int(1),
            Shape::Int(_) => Plan::Int(number),
            Shape::Float32 | Shape::Float64 => Plan::Float(number as f64 + 0.5),
            Shape::Str => text(),
            Shape::Bytes => Plan::Items(name.bytes().map(|byte| Plan::Int(byte.into())).collect()),
            Shape::Scalar(ScalarShape::Time) => Plan::Int(EPOCH + number),
            Shape::Scalar(ScalarShape::MicroTime) => Plan::Int((EPOCH + number) * 1_000_000 + number),
            Shape::Scalar(ScalarShape::Duration) => Plan::Int(number * 1_000_000_000),
            Shape::Scalar(ScalarShape::Quantity) => Plan::choice(0, Plan::Int(number)),
            Shape::Scalar(ScalarShape::IntOrString) => Plan::choice(1, text()),
            Shape::Raw | Shape::Value => Plan::choice(json::MAP, entry(Plan::choice(json::TEXT, text()))),
            Shape::SerdeOnly(_) => Plan::Zero,
            Shape::Option(inner) => Plan::choice(0, self.value(inner(), name, number)),
            Shape::List(item) => Plan::Items(vec![self.value(item(), name, number)]),
            Shape::Map(item) => entry(self.value(item(), name, number)),
            Shape::Newtype(it) => self.once(((it.type_id)(), it.name), |this| this.value((it.inner)(), name, number)),
            Shape::Enum(it) => self.once(((it.type_id)(), it.name), |this| this.one_of(it.variants)),
            Shape::Struct(it) => {
                let id = ((it.type_id)(), it.name);
                self.once(id, |this| {
                    if it.is(StructShape::UNION) {
                        this.one_of(it.fields)
                    } else {
                        Plan::Fields(id, it.fields.iter().map(|field| this.field(field)).collect())
                    }
                })
            }
        }
    }

    fn field(&mut self, field: &Field) -> Plan {
        let key = if field.tag == 0 { hash(field.name) } else { u64::from(field.tag - 1) };
        self.value((field.shape)(), field.name, (key % 127 + 1).into())
    }

    /// Chooses by tag and name, since the order of declaration is not on the wire.
    fn one_of(&mut self, choices: &[Field]) -> Plan {
        let first = choices.iter().enumerate().min_by_key(|(_, field)| (field.tag, field.name));
        first.map_or(Plan::Zero, |(index, field)| Plan::choice(index, self.field(field)))
    }

    /// A type within itself is left empty.
    fn once(&mut self, id: ShapeId, plan: impl FnOnce(&mut Self) -> Plan) -> Plan {
        if self.ancestors.contains(&id) {
            return Plan::Zero;
        }
        self.ancestors.push(id);
        let plan = plan(self);
        self.ancestors.pop();
        plan
    }
}
