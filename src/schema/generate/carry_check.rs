//! Checking the values that a carry annotation restores against the CRD of their type.

use super::describe::Describer;
use crate::format::model::to_value;
use crate::reflect::Shape;
use crate::schema::Schema;
use crate::schema::structural::place::Place;
use crate::schema::structural::report::ErrorReport;
use crate::schema::structural::validate::{cel_rules, lists};
use crate::scheme::{SchemaCheck, Scheme, Validator};
use crate::validation::FieldErrors;
use crate::{Object, Value};

impl SchemaCheck for Scheme {
    fn schema_check(&self, shape: Shape) -> Option<Box<Validator>> {
        // What a CRD cannot express, the describer allows in any form, as a server would have to.
        let schema = Describer::default().kind(shape.as_struct()?);
        let schema = Schema::new(&Value::Map(schema)).ok()?;
        Some(Box::new(move |object, with_rules| errors(&schema, object, with_rules)))
    }
}

fn errors(schema: &Schema, object: &dyn Object, with_rules: bool) -> Option<FieldErrors> {
    let type_meta = object.gvk().as_ref().map(Into::into);
    let view = object.erased_view();
    let mut value =
        to_value(view, type_meta.as_ref(), false).or_else(|_| to_value(view, type_meta.as_ref(), true)).ok()?;
    schema.apply_defaults(&mut value).ok()?;
    let mut errors = ErrorReport::default();
    schema.check_values(&value, None, &mut errors);
    lists::check(schema.root(), &value, &Place::Root, &mut errors);
    // The rules get a report of their own. Otherwise an unrelated error in the object would keep them from running.
    let mut of_rules = ErrorReport::default();
    if with_rules {
        cel_rules::check(schema.root(), &value, None, &mut of_rules);
    }
    // A list that is cut short may lack the error that matters.
    if errors.is_full() || of_rules.is_full() {
        return None;
    }
    let mut all = errors.finish();
    all.extend(of_rules.finish());
    Some(all)
}
