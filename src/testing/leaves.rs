//! Drawing strings, numbers, times and quantities: valid ones, with a taste for the edges.

use super::entropy::Entropy;
use super::plan::Plan;
use crate::reflect::{IntShape, ScalarShape};

/// Strings that some format, or some hand-written conversion, could take for something else.
#[rustfmt::skip]
const AWKWARD: &[&str] = &[
    "null", "~", "true", "yes", "No", "on", "y", "0", "-1", "010", "0x1F", "1_000", "1e3", "1.0", ".inf", "22:22",
    "2001-02-03", "50%", " ", " lead", "trail ", "a b", "a,b", "a=b", "a/b", "a.b", "a: b", "a #b", "- a", "---", "*a",
    "&a", "!a", "|", "?", "{}", "[]", "'", "\"", "\\", "<&>", "\n", "a\nb\n", "\n a", "\r\n", "\t", "\0", "\u{1B}",
    "Aa", "é", "İß", "日本語", "🍕", "\u{A0}", "\u{2028}", "\u{FEFF}", "\u{FFFD}",
];

/// What follows the digits of a quantity.
pub(super) const SUFFIXES: &[&str] = &["", "m", "Ki", "Mi", "Gi", "k", "M", "T", "u", "n", ".5", "e3", "e-3"];

/// The seconds of the first and the last instant that RFC 3339 can spell, the zero time aside.
const SECONDS: (i128, i128) = (-62_135_596_799, 253_402_300_799);

/// A string that is not empty. Short ones are common, so that lists hold repeats.
pub(super) fn text(entropy: &mut Entropy<'_>) -> String {
    match entropy.below(16) {
        0..4 => entropy.pick(&["a", "b", "c"]).into(),
        4..9 => word(entropy),
        9..13 => entropy.pick(AWKWARD).into(),
        13 | 14 => [entropy.pick(AWKWARD), entropy.pick(AWKWARD), entropy.pick(AWKWARD)].concat(),
        // Long enough for YAML to fold it, and for protobuf to need two bytes for its length.
        _ => format!("{} {} ", word(entropy), entropy.pick(AWKWARD)).repeat(24),
    }
}

pub(super) fn word(entropy: &mut Entropy<'_>) -> String {
    (0..3 + entropy.below(6)).map(|_| char::from(b'a' + entropy.below(26) as u8)).collect()
}

pub(super) fn bytes(entropy: &mut Entropy<'_>) -> Plan {
    Plan::Items((0..=entropy.below(8)).map(|_| Plan::Int(entropy.between(0, 255))).collect())
}

/// The range of an integer type within Kubernetes, which has nothing above `i64`.
pub(super) fn range(shape: IntShape) -> (i128, i128) {
    let (min, max) = shape.range();
    (min, max.min(i64::MAX.into()))
}

pub(super) fn integer(entropy: &mut Entropy<'_>, (min, max): (i128, i128)) -> i128 {
    let number = match entropy.below(8) {
        0..3 => entropy.between(1, 9),
        3 => entropy.pick(&[0, -1, min, max]),
        // Where narrower types, and floats, run out.
        4 | 5 => entropy.pick(&[1, -1]) * (1 << entropy.pick(&[7, 8, 15, 16, 24, 31, 32, 53])) + entropy.between(-1, 1),
        _ => entropy.between(min, max),
    };
    number.clamp(min, max)
}

/// A finite float, since JSON has no others.
pub(super) fn float(entropy: &mut Entropy<'_>, single: bool) -> f64 {
    let number = match (entropy.below(4), single) {
        (0, _) => entropy.between(1, 64) as f64 / 8.0,
        (1, true) => entropy.pick(&[0.1, -1.0, 1e-7, 1e21, f32::MAX, f32::MIN_POSITIVE]).into(),
        (1, false) => entropy.pick(&[0.1, -1.0, 1e-7, 1e21, f64::MAX, f64::MIN_POSITIVE]),
        (_, true) => f32::from_bits(entropy.up_to(u32::MAX.into()) as u32).into(),
        (_, false) => f64::from_bits(entropy.word()),
    };
    if number.is_finite() { number } else { 0.5 }
}

pub(super) fn scalar(entropy: &mut Entropy<'_>, shape: ScalarShape) -> Plan {
    match shape {
        ScalarShape::Time => Plan::Int(integer(entropy, SECONDS)),
        ScalarShape::MicroTime => Plan::Int(integer(entropy, SECONDS) * 1_000_000 + entropy.between(0, 999_999)),
        ScalarShape::Duration => Plan::Int(integer(entropy, (i64::MIN.into(), i64::MAX.into()))),
        ScalarShape::Quantity => {
            Plan::choice(entropy.below(SUFFIXES.len()), Plan::Int(integer(entropy, (-99_999, 9_999_999))))
        }
        ScalarShape::IntOrString if entropy.chance(4) => Plan::choice(1, Plan::Text(text(entropy))),
        ScalarShape::IntOrString => Plan::Int(integer(entropy, (i32::MIN.into(), i32::MAX.into()))),
    }
}

/// A scalar that differs from its type's zero value, so that its field counts as set.
pub(super) fn nonzero_scalar(entropy: &mut Entropy<'_>, shape: ScalarShape) -> Plan {
    let number = Plan::Int(entropy.between(1, 9_999_999));
    match shape {
        ScalarShape::Time | ScalarShape::MicroTime => scalar(entropy, shape),
        ScalarShape::Quantity => Plan::choice(entropy.below(SUFFIXES.len()), number),
        ScalarShape::IntOrString if entropy.chance(4) => Plan::choice(1, Plan::Text(word(entropy))),
        ScalarShape::IntOrString | ScalarShape::Duration => number,
    }
}
