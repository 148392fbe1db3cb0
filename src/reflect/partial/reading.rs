//! One way to read a partial object as a whole one.

use std::cmp::Reverse;

use crate::reflect::{EnumShape, Field, Shape, StructShape};
use crate::{Map, Value};

/// Which variant to take in each sort of partial enum. An enum that has fewer takes its last.
#[derive(Clone, Copy, Default)]
pub(super) struct Choice {
    /// Among several variants that are present, when nothing says which is meant.
    pub(super) rival: usize,
    /// Among the variant that a discriminator names, which is 0, and those whose fields stand beside it.
    pub(super) leftover: usize,
    /// Among the variants that an enum could have if it does not say.
    pub(super) guess: usize,
}

pub(super) struct Reading {
    pub(super) object: Value,
    /// Whether `object` differs from what was read.
    pub(super) is_partial: bool,
    /// Whether an enum is there but does not say its variant, as opposed to being absent.
    pub(super) has_unnamed: bool,
    /// How many choices of each sort there were.
    pub(super) counts: Choice,
}

/// Rewrites `object` so that each enum in it has exactly one variant, the one that `choice` picks.
pub(super) fn read(object: &Value, shape: Shape, choice: Choice) -> Reading {
    let mut reader = Reader { choice, counts: Choice::default(), has_unnamed: false, is_in_rival: false };
    let mut whole = object.clone();
    reader.value(&mut whole, shape);
    let is_partial = reader.counts.guess > 1 || whole != *object;
    Reading { object: whole, is_partial, has_unnamed: reader.has_unnamed, counts: reader.counts }
}

struct Reader {
    choice: Choice,
    counts: Choice,
    has_unnamed: bool,
    /// Rivals within a rival are left for the decoder to refuse. One `Choice` could not pick at both levels, and
    /// no apply leads to them.
    is_in_rival: bool,
}

/// Takes one of `options`, and notes how many there are.
fn pick<T: Copy>(options: &[T], chosen: usize, count: &mut usize) -> Option<T> {
    *count = options.len().max(*count);
    options.get(chosen).or(options.last()).copied()
}

impl Reader {
    fn value(&mut self, value: &mut Value, shape: Shape) {
        match (shape.unwrapped(), &mut *value) {
            (Shape::Option(_), Value::Null) => {}
            (Shape::Option(inner), _) => self.value(value, inner()),
            (Shape::List(item), Value::List(items)) => {
                for value in items {
                    self.value(value, item());
                }
            }
            (Shape::Map(item), Value::Map(entries)) => {
                for value in entries.values_mut() {
                    self.value(value, item());
                }
            }
            (Shape::Struct(shape), _) if shape.is(StructShape::UNION) => {}
            (Shape::Struct(shape), Value::Map(entries)) => self.fields(entries, shape),
            // An absent struct is decoded as a zero one, with a zero for each enum in it.
            (Shape::Struct(shape), Value::Null) => {
                let mut entries = Map::new();
                self.fields(&mut entries, shape);
                if !entries.is_empty() {
                    *value = entries.into();
                }
            }
            (Shape::Enum(shape), _) if shape.plain => {}
            (Shape::Enum(shape), Value::Null) => {
                // The first guess is the zero that the decoder makes of it.
                let mut options = vec![None];
                options.extend(shape.variants.iter().filter(|it| empty_variant(shape, it).is_some()).map(Some));
                if let Some(Some(variant)) = pick(&options, self.choice.guess, &mut self.counts.guess) {
                    *value = empty_variant(shape, variant).unwrap_or_default().into();
                }
            }
            (Shape::Enum(shape), Value::Map(entries)) => match shape.discriminator {
                Some(key) => self.discriminated(entries, shape, key),
                None => self.keyed(entries, shape),
            },
            _ => {}
        }
    }

    fn fields(&mut self, entries: &mut Map<Value>, shape: &StructShape) {
        for field in shape.members() {
            if let Some(value) = entries.get_mut(field.name) {
                self.value(value, (field.shape)());
                continue;
            }
            let mut value = Value::Null;
            self.value(&mut value, (field.shape)());
            if !value.is_null() {
                entries.insert(field.name, value);
            }
        }
    }

    /// An enum without a discriminator, whose keys are the names of its variants.
    fn keyed(&mut self, entries: &mut Map<Value>, shape: &EnumShape) {
        let mut present: Vec<&Field> = shape.variants.iter().filter(|it| entries.contains_key(it.name)).collect();
        // A key that is no variant is left for the decoder to refuse.
        if present.len() < entries.len() {
            return;
        }
        if present.is_empty() {
            self.has_unnamed = true;
            let options: Vec<&Field> = shape.variants.iter().filter(|it| empty_variant(shape, it).is_some()).collect();
            if let Some(variant) = pick(&options, self.choice.guess, &mut self.counts.guess) {
                *entries = empty_variant(shape, variant).unwrap_or_default();
            }
            return;
        }
        // Beside another variant `null` means absent. Alone, it is a payload that pruning has emptied.
        if entries.values().any(|payload| !payload.is_null()) {
            present.retain(|variant| entries.get(variant.name).is_some_and(|payload| !payload.is_null()));
        }
        let Some(variant) = self.rival(&present) else { return };
        let mut payload = entries.remove(variant.name).unwrap_or_default();
        if payload.is_null() {
            payload = empty((variant.shape)()).unwrap_or_default();
        }
        self.within(present.len() > 1, |reader| reader.value(&mut payload, (variant.shape)()));
        *entries = Map::from([(variant.name, payload)]);
    }

    fn discriminated(&mut self, entries: &mut Map<Value>, shape: &EnumShape, key: &'static str) {
        let named = match entries.get(key) {
            None | Some(Value::Null) => None,
            Some(name) => match shape.variants.iter().find(|variant| name.as_str() == Some(variant.name)) {
                Some(variant) => Some(variant),
                None => return,
            },
        };
        let present = variants_of_fields(entries, shape, named);
        let variant = if named.is_some() {
            pick(&present, self.choice.leftover, &mut self.counts.leftover)
        } else if present.len() > 1 {
            self.rival(&present)
        } else {
            self.has_unnamed = true;
            let fits = |variant: &&Field| fields_in(entries, shape).all(|name| has_field(variant, name));
            let options: Vec<&Field> = present.iter().copied().chain(shape.variants.iter().filter(fits)).collect();
            pick(&options, self.choice.guess, &mut self.counts.guess)
        };
        let Some(variant) = variant else { return };
        entries.retain(|name, _| has_field(variant, name) || shape.member(name).is_none());
        entries.insert(key, variant.name.into());
        if let Some(payload) = variant.inlined() {
            self.within(present.len() > 1 && named.is_none(), |reader| reader.fields(entries, payload));
        }
    }

    fn rival<'a>(&mut self, present: &[&'a Field]) -> Option<&'a Field> {
        if self.is_in_rival && present.len() > 1 {
            return None;
        }
        pick(present, self.choice.rival, &mut self.counts.rival)
    }

    fn within(&mut self, is_rival: bool, read: impl FnOnce(&mut Self)) {
        let outer = self.is_in_rival;
        self.is_in_rival |= is_rival;
        read(self);
        self.is_in_rival = outer;
    }
}

fn has_field(variant: &Field, name: &str) -> bool {
    variant.inlined().is_some_and(|payload| payload.member(name).is_some())
}

/// The names in `entries` that are fields of some variant.
fn fields_in<'a>(entries: &'a Map<Value>, shape: &'a EnumShape) -> impl Iterator<Item = &'a str> {
    let is_field = |name: &str| shape.discriminator != Some(name) && shape.member(name).is_some();
    entries.iter().filter(move |(name, value)| !value.is_null() && is_field(name)).map(|(name, _)| name.as_str())
}

/// The `named` variant, and then as few others as account for all the fields in `entries`.
fn variants_of_fields(entries: &Map<Value>, shape: &EnumShape, named: Option<&'static Field>) -> Vec<&'static Field> {
    let mut found = Vec::from_iter(named);
    let mut left: Vec<&str> = fields_in(entries, shape).collect();
    loop {
        left.retain(|name| !found.iter().any(|variant| has_field(variant, name)));
        // Among equals, the one that lacks the fewest required fields adds the fewest zeros.
        let rank = |variant: &&Field| {
            let covered = left.iter().filter(|name| has_field(variant, name)).count();
            let members = variant.inlined().map(StructShape::members).unwrap_or_default();
            let lacking = members.iter().filter(|it| it.is_required() && !entries.contains_key(it.name)).count();
            (Reverse(covered), lacking)
        };
        let holders = shape.variants.iter().filter(|variant| left.iter().any(|name| has_field(variant, name)));
        match holders.min_by_key(rank) {
            Some(variant) => found.push(variant),
            None => return found,
        }
    }
}

/// The enum as `variant` with an empty payload.
fn empty_variant(shape: &EnumShape, variant: &Field) -> Option<Map<Value>> {
    match shape.discriminator {
        Some(key) => Some(Map::from([(key, Value::from(variant.name))])),
        None => Some(Map::from([(variant.name, empty((variant.shape)())?)])),
    }
}

/// What decodes as the zero of `shape`. A payload that is an enum with payloads has none, since
/// following it could go on forever.
fn empty(shape: Shape) -> Option<Value> {
    Some(match shape.unwrapped() {
        Shape::Bool => false.into(),
        Shape::Int(_) | Shape::Float32 | Shape::Float64 => 0.into(),
        Shape::Str | Shape::Bytes => "".into(),
        Shape::List(_) => Vec::<Value>::new().into(),
        Shape::Map(_) | Shape::Struct(_) => Map::<Value>::new().into(),
        Shape::Enum(shape) if shape.plain => shape.variants.first()?.name.into(),
        Shape::Enum(_) => return None,
        _ => Value::Null,
    })
}
