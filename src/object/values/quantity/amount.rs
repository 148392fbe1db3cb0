//! Exact integers of any size, in which quantities are counted in billionths.

use std::cmp::Ordering;

/// A whole number. Each has one representation, so equality and hashing can be derived.
#[derive(Clone, PartialEq, Eq, Hash)]
pub(super) enum Amount {
    /// Whatever fits: in billionths, every quantity below 10^29.
    Small(i128),
    /// Decimal digits, least significant first, without leading zeros.
    Large { negative: bool, digits: Vec<u8> },
}

impl Amount {
    pub(super) const ZERO: Self = Self::Small(0);

    /// The number with these digits, least significant first.
    pub(super) fn from_digits(negative: bool, mut digits: Vec<u8>) -> Self {
        digits.truncate(digits.iter().rposition(|digit| *digit != 0).map_or(0, |last| last + 1));
        let sign = if negative { -1 } else { 1 };
        let push = |number: i128, digit: &u8| number.checked_mul(10)?.checked_add(sign * i128::from(*digit));
        digits.iter().rev().try_fold(0, push).map_or(Self::Large { negative, digits }, Self::Small)
    }

    fn to_digits(&self) -> Vec<u8> {
        match self {
            Self::Small(number) => {
                itoa::Buffer::new().format(number.unsigned_abs()).bytes().rev().map(|digit| digit - b'0').collect()
            }
            Self::Large { digits, .. } => digits.clone(),
        }
    }

    /// Calls `read` with the decimal text of the absolute value.
    pub(super) fn with_text<T>(&self, read: impl FnOnce(&str) -> T) -> T {
        match self {
            Self::Small(number) => read(itoa::Buffer::new().format(number.unsigned_abs())),
            Self::Large { digits, .. } => {
                read(&digits.iter().rev().map(|digit| char::from(b'0' + digit)).collect::<String>())
            }
        }
    }

    pub(super) fn small(&self) -> Option<i128> {
        match self {
            Self::Small(number) => Some(*number),
            Self::Large { .. } => None,
        }
    }

    pub(super) fn signum(&self) -> i128 {
        match self {
            Self::Small(number) => number.signum(),
            Self::Large { negative: true, .. } => -1,
            Self::Large { negative: false, .. } => 1,
        }
    }

    /// `self + other * factor`, of which every operation on quantities is a case.
    pub(super) fn add_multiple(&self, other: &Self, factor: i64) -> Self {
        let small = || self.small()?.checked_add(other.small()?.checked_mul(factor.into())?);
        small().map_or_else(|| self.add_multiple_by_columns(other, factor), Self::Small)
    }

    #[cold]
    fn add_multiple_by_columns(&self, other: &Self, factor: i64) -> Self {
        let left = self.to_digits();
        let right = other.to_digits();
        let left_weight = self.signum();
        let right_weight = other.signum() * i128::from(factor);
        let digit = |digits: &[u8], place| digits.get(place).copied().map_or(0, i128::from);
        // The sum times `sign`, unless that is negative. The 20 further columns take the carry.
        let sum = |sign: i128| {
            let mut carry = 0;
            let mut digits = Vec::new();
            for place in 0..left.len().max(right.len()) + 20 {
                let column = carry + sign * (digit(&left, place) * left_weight + digit(&right, place) * right_weight);
                carry = column.div_euclid(10);
                digits.push(column.rem_euclid(10) as u8);
            }
            (carry >= 0).then_some(digits)
        };
        match sum(1) {
            Some(digits) => Self::from_digits(false, digits),
            None => Self::from_digits(true, sum(-1).expect("the negation of a negative sum is positive")),
        }
    }

    /// `self * 10^power`, rounded away from zero.
    pub(super) fn shifted(&self, power: i64) -> Self {
        let places = usize::try_from(power.unsigned_abs()).unwrap_or(usize::MAX);
        let small = || {
            let number = self.small()?;
            let scale = 10_i128.checked_pow(places.try_into().ok()?)?;
            match power {
                0.. => number.checked_mul(scale),
                _ => Some(number / scale + (number % scale).signum()),
            }
        };
        small().map_or_else(|| self.shifted_by_columns(power < 0, places), Self::Small)
    }

    #[cold]
    fn shifted_by_columns(&self, down: bool, places: usize) -> Self {
        let negative = self.signum() < 0;
        let digits = self.to_digits();
        if *self == Self::ZERO {
            Self::ZERO
        } else if down {
            let (dropped, kept) = digits.split_at(places.min(digits.len()));
            let inexact = dropped.iter().any(|digit| *digit != 0);
            // It rounds away from zero.
            Self::from_digits(negative, kept.to_vec()).add_multiple(&Self::Small(self.signum()), inexact.into())
        } else {
            Self::from_digits(negative, [vec![0; places], digits].concat())
        }
    }
}

impl Ord for Amount {
    fn cmp(&self, other: &Self) -> Ordering {
        match (self, other) {
            (Self::Small(left), Self::Small(right)) => left.cmp(right),
            _ => self.add_multiple(other, -1).signum().cmp(&0),
        }
    }
}

impl PartialOrd for Amount {
    fn partial_cmp(&self, other: &Self) -> Option<Ordering> {
        Some(self.cmp(other))
    }
}
