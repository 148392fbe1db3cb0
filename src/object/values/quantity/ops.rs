//! Comparison and arithmetic of quantities, all by value.

use std::borrow::Borrow;
use std::cmp::Ordering;
use std::hash::{Hash, Hasher};
use std::iter::Sum;
use std::ops::{Add, AddAssign, Mul, MulAssign, Neg, Sub, SubAssign};

use super::amount::Amount;
use super::{Quantity, QuantityFormat};

impl PartialEq for Quantity {
    #[inline]
    fn eq(&self, other: &Self) -> bool {
        self.text == other.text || self.amount() == other.amount()
    }
}

impl Eq for Quantity {}

impl Ord for Quantity {
    fn cmp(&self, other: &Self) -> Ordering {
        self.amount().cmp(&other.amount())
    }
}

impl PartialOrd for Quantity {
    fn partial_cmp(&self, other: &Self) -> Option<Ordering> {
        Some(self.cmp(other))
    }
}

impl Hash for Quantity {
    fn hash<H: Hasher>(&self, state: &mut H) {
        self.amount().hash(state);
    }
}

/// A running total, which is only spelled out at the end.
struct Total(Amount, QuantityFormat);

impl Total {
    const ZERO: Self = Self(Amount::ZERO, QuantityFormat::Decimal);

    /// Adds `factor` times `term`. As in Go, a total of zero takes on the term's format.
    fn plus(self, term: &Quantity, factor: i64) -> Self {
        let format = if self.0 == Amount::ZERO { term.format } else { self.1 };
        Self(self.0.add_multiple(&term.amount(), factor), format)
    }

    fn finish(self) -> Quantity {
        Quantity::from_amount(&self.0, self.1)
    }
}

macro_rules! operators {
    ($($operand:ty),*) => {$(
        impl<T: Borrow<Quantity>> Add<T> for $operand {
            type Output = Quantity;

            fn add(self, other: T) -> Quantity {
                Total(self.amount(), self.format).plus(other.borrow(), 1).finish()
            }
        }

        impl<T: Borrow<Quantity>> Sub<T> for $operand {
            type Output = Quantity;

            fn sub(self, other: T) -> Quantity {
                Total(self.amount(), self.format).plus(other.borrow(), -1).finish()
            }
        }

        impl Mul<i64> for $operand {
            type Output = Quantity;

            fn mul(self, factor: i64) -> Quantity {
                Total::ZERO.plus(self.borrow(), factor).finish()
            }
        }

        impl Neg for $operand {
            type Output = Quantity;

            fn neg(self) -> Quantity {
                self * -1
            }
        }
    )*};
}

operators!(Quantity, &Quantity);

impl<T: Borrow<Quantity>> AddAssign<T> for Quantity {
    fn add_assign(&mut self, other: T) {
        *self = &*self + other;
    }
}

impl<T: Borrow<Quantity>> SubAssign<T> for Quantity {
    fn sub_assign(&mut self, other: T) {
        *self = &*self - other;
    }
}

impl MulAssign<i64> for Quantity {
    fn mul_assign(&mut self, factor: i64) {
        *self = &*self * factor;
    }
}

impl<T: Borrow<Quantity>> Sum<T> for Quantity {
    fn sum<I: Iterator<Item = T>>(terms: I) -> Self {
        terms.fold(Total::ZERO, |total, term| total.plus(term.borrow(), 1)).finish()
    }
}
