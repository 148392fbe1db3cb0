//! Checking the values that a carry annotation restores against the CRD of their type.

use super::describe::Describer;
use crate::format::model::to_value;
use crate::reflect::Shape;
use crate::schema::Schema;
use crate::schema::structural::place::{Faults, Place};
use crate::schema::structural::validate::{cel_rules, lists};
use crate::scheme::{SchemaCheck, Scheme, Validator};
use crate::validation::FieldErrors;
use crate::{Object, Value};

impl SchemaCheck for Scheme {
    fn schema_check(&self, shape: Shape) -> Option<Box<Validator>> {
        // What a CRD cannot express, the describer allows in any form, as a server would have to.
        let schema = Describer::default().kind(shape.as_struct()?);
        let schema = Schema::new(&Value::Map(schema)).ok()?;
        Some(Box::new(move |object, with_rules| faults(&schema, object, with_rules)))
    }
}

fn faults(schema: &Schema, object: &dyn Object, with_rules: bool) -> Option<FieldErrors> {
    let type_meta = object.gvk().as_ref().map(Into::into);
    let view = object.erased_view();
    let mut value =
        to_value(view, type_meta.as_ref(), false).or_else(|_| to_value(view, type_meta.as_ref(), true)).ok()?;
    schema.apply_defaults(&mut value).ok()?;
    let mut faults = Faults::default();
    schema.check_values(&value, None, &mut faults);
    lists::check(schema.root(), &value, &Place::Root, &mut faults);
    // The rules run apart, or a fault that the object has anyway would keep them from running.
    let mut of_rules = Faults::default();
    if with_rules {
        cel_rules::check(schema.root(), &value, None, &mut of_rules);
    }
    // A list that is cut short may lack the fault that matters.
    if faults.is_full() || of_rules.is_full() {
        return None;
    }
    let mut all = faults.finish();
    all.extend(of_rules.finish());
    Some(all)
}
