//! [`Plan`]: the choices that make one value.
//!
//! A plan is drawn, shrunk, and built into a value as often as needed. Shrinking the plan and not
//! the value keeps every override in force, and needs no `Clone`.

use std::any::TypeId;
use std::rc::Rc;

use super::strategy::{ErasedStrategy, Trail};

/// A type and its name. The name tells apart the variants of an enum, which share its `TypeId`.
pub(super) type ShapeId = (TypeId, &'static str);

#[derive(Clone)]
pub(super) enum Plan {
    /// The simplest value of any shape: zero, but for what overrides demand.
    Zero,
    /// An integer, a boolean, a byte, or the count of units in a time or a duration.
    Int(i128),
    Float(f64),
    Text(String),
    /// `Some`, a variant of an enum, a field of a union or a type of `Value`, with its content.
    Choice(usize, Box<Plan>),
    /// The items of a list, the bytes of a byte string, or the entries of a map.
    Items(Vec<Plan>),
    /// A key and its value.
    Entry(Box<[Plan; 2]>),
    /// The fields of a struct.
    Fields(ShapeId, Vec<Plan>),
    /// A value of a user's strategy.
    Given(Rc<dyn ErasedStrategy>, Trail),
}

/// The choices of a plan for a `Value`. `Zero` is `null`.
pub(super) mod json {
    pub(in crate::testing) const BOOL: usize = 0;
    pub(in crate::testing) const INT: usize = 1;
    pub(in crate::testing) const FLOAT: usize = 2;
    pub(in crate::testing) const TEXT: usize = 3;
    pub(in crate::testing) const LIST: usize = 4;
    pub(in crate::testing) const MAP: usize = 5;
}

impl Plan {
    pub(super) fn choice(index: usize, content: Self) -> Self {
        Self::Choice(index, Box::new(content))
    }

    pub(super) fn entry(key: String, value: Self) -> Self {
        Self::Entry(Box::new([Self::Text(key), value]))
    }

    pub(super) fn int(&self) -> i128 {
        if let Self::Int(number) = self { *number } else { 0 }
    }

    pub(super) fn float(&self) -> f64 {
        if let Self::Float(number) = self { *number } else { 0.0 }
    }

    pub(super) fn text(&self) -> &str {
        if let Self::Text(text) = self { text } else { "" }
    }

    pub(super) fn child(&self, index: usize) -> &Self {
        self.children().get(index).unwrap_or(&Self::Zero)
    }

    pub(super) fn children(&self) -> &[Self] {
        match self {
            Self::Choice(_, content) => std::slice::from_ref(content),
            Self::Items(children) | Self::Fields(_, children) => children,
            Self::Entry(pair) => &**pair,
            _ => &[],
        }
    }

    pub(super) fn children_mut(&mut self) -> &mut [Self] {
        match self {
            Self::Choice(_, content) => std::slice::from_mut(content),
            Self::Items(children) | Self::Fields(_, children) => children,
            Self::Entry(pair) => &mut **pair,
            _ => &mut [],
        }
    }
}
