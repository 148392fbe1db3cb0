//! Building the value that a [`Plan`] describes.

use std::any::Any;
use std::rc::Rc;

use super::leaves::SUFFIXES;
use super::overrides::{Fix, Overrides};
use super::plan::{Plan, json};
use super::slot::Slot;
use super::strategy::ErasedStrategy;
use crate::meta::{Duration, IntOrString, MicroTime, Quantity, Time};
use crate::reflect::{Field, Fields, Mut, Raw, Shape, StructShape};
use crate::{Result, Value};

impl Overrides {
    /// Fills `slot`, which is zero.
    pub(super) fn build(&self, plan: &Plan, shape: Shape, slot: Slot<'_>) -> Result<()> {
        self.build_from(None, plan, shape, slot)
    }

    /// `strategy` is the override of the field that `slot` is.
    fn build_from(
        &self,
        strategy: Option<&Rc<dyn ErasedStrategy>>,
        plan: &Plan,
        shape: Shape,
        mut slot: Slot<'_>,
    ) -> Result<()> {
        let id = slot.whole_type();
        let strategy = strategy.or_else(|| self.for_type(id, shape));
        self.fixed(&self.fixes_for(id, shape), slot, &mut |slot| match (strategy, plan) {
            (Some(strategy), Plan::Given(_, trail)) => strategy.put(Some(trail), slot),
            (Some(strategy), _) => strategy.put(None, slot),
            (None, _) => self.fill(plan, shape, slot.place()),
        })
    }

    /// Runs `fill`, and then `fixes` in order.
    fn fixed(&self, fixes: &[&Fix], slot: Slot<'_>, fill: &mut dyn FnMut(Slot<'_>) -> Result<()>) -> Result<()> {
        match fixes.split_last() {
            Some((last, earlier)) => last(slot, &mut |slot| self.fixed(earlier, slot, fill)),
            None => fill(slot),
        }
    }

    fn part(&self, plan: &Plan, shape: fn() -> Shape, place: Mut<'_>) -> Result<()> {
        self.build(plan, shape(), Slot::Part(place))
    }

    fn fill(&self, plan: &Plan, shape: Shape, place: Mut<'_>) -> Result<()> {
        // The place is zero already. Only an override could have something to put into it.
        if matches!(plan, Plan::Zero) && self.is_empty() {
            return Ok(());
        }
        match (shape, place) {
            (Shape::Newtype(newtype), place) => self.part(plan, newtype.inner, place)?,
            (Shape::Option(inner), Mut::Option(option)) => {
                if let Some(content) = plan.children().first() {
                    self.part(content, inner, option.get_or_zero())?;
                }
            }
            (Shape::List(item), Mut::List(list)) => {
                for (index, plan) in plan.children().iter().enumerate() {
                    self.part(plan, item, list.push_zero()).map_err(|error| error.in_item(index))?;
                }
            }
            (Shape::Map(item), Mut::Map(map)) => {
                for entry in plan.children() {
                    let key = entry.child(0).text();
                    self.part(entry.child(1), item, map.insert_zero(key).0).map_err(|error| error.in_member(key))?;
                }
            }
            (_, Mut::Struct(shape, fields)) if shape.is(StructShape::UNION) => self.union(plan, shape, fields)?,
            (_, Mut::Struct(shape, fields)) => {
                for index in 0..shape.fields.len() {
                    self.member(plan.child(index), shape, fields, index)?;
                }
            }
            (_, Mut::Enum(shape, variants)) => {
                if let Plan::Choice(index, _) = plan {
                    variants.select(*index);
                }
                let (index, payload) = variants.variant_mut();
                let variant = &shape.variants[index];
                self.part(plan.child(0), variant.shape, payload).map_err(|error| error.in_member(variant.name))?;
            }
            _ if matches!(plan, Plan::Zero) => {}
            (_, place) => leaf(plan, place)?,
        }
        Ok(())
    }

    fn member(&self, plan: &Plan, shape: &'static StructShape, fields: &mut dyn Fields, index: usize) -> Result<()> {
        let field = &shape.fields[index];
        self.build_from(self.for_field(shape, index), plan, (field.shape)(), Slot::Part(fields.field_mut(index)))
            .map_err(|error| if field.is(Field::INLINE) { error } else { error.in_member(field.name) })
    }

    /// Sets one field, and leaves the others as decoding that one would.
    fn union(&self, plan: &Plan, shape: &'static StructShape, fields: &mut dyn Fields) -> Result<()> {
        let Plan::Choice(chosen, content) = plan else { return Ok(()) };
        self.member(content, shape, fields, *chosen)?;
        // A union of a schema and a boolean, such as `JSONSchemaPropsOrBool`, is true if it has the schema.
        if fields.presence() != 0 {
            for index in (0..shape.fields.len()).filter(|index| index != chosen) {
                if let Mut::Bool(allows) = fields.field_mut(index) {
                    *allows = true;
                }
            }
        }
        Ok(())
    }
}

fn leaf(plan: &Plan, place: Mut<'_>) -> Result<()> {
    match place {
        Mut::Bool(flag) => *flag = plan.int() != 0,
        Mut::Int(integer) => {
            let fits = integer.set(plan.int());
            if !fits {
                return Err(integer.shape().overflow());
            }
        }
        Mut::Float32(float) => *float = plan.float() as f32,
        Mut::Float64(float) => *float = plan.float(),
        Mut::Str(text) => *text = plan.text().into(),
        Mut::String(text) => *text = plan.text().into(),
        Mut::Bytes(bytes) => *bytes = plan.children().iter().map(|byte| byte.int() as u8).collect(),
        Mut::Scalar(place) => return scalar(plan, place),
        Mut::Raw(raw) => *raw = Raw::new(crate::json::to_vec(&value(plan))?.into()),
        Mut::Value(place) => *place = value(plan),
        _ => {}
    }
    Ok(())
}

fn scalar(plan: &Plan, place: &mut dyn Any) -> Result<()> {
    let count = plan.int() as i64;
    if let Some(time) = place.downcast_mut() {
        *time = Time::from_unix_seconds(count);
    } else if let Some(time) = place.downcast_mut() {
        *time = MicroTime::from_unix_micros(count);
    } else if let Some(duration) = place.downcast_mut() {
        *duration = Duration::from_nanos(count);
    } else if let Some(either) = place.downcast_mut::<IntOrString>() {
        *either = if let Plan::Choice(_, text) = plan { text.text().into() } else { (count as i32).into() };
    } else if let (Some(quantity), Plan::Choice(suffix, digits)) = (place.downcast_mut::<Quantity>(), plan) {
        *quantity = format!("{}{}", digits.int(), SUFFIXES[*suffix]).parse()?;
    }
    Ok(())
}

fn value(plan: &Plan) -> Value {
    let Plan::Choice(choice, content) = plan else { return Value::Null };
    let members = content.children().iter();
    match *choice {
        json::BOOL => Value::Bool(content.int() != 0),
        json::INT => Value::Int(content.int() as i64),
        json::FLOAT => Value::Float(content.float()),
        json::TEXT => content.text().into(),
        json::LIST => members.map(value).collect(),
        _ => {
            Value::Map(members.map(|entry| (crate::Str::from(entry.child(0).text()), value(entry.child(1)))).collect())
        }
    }
}
