//! Parsing, printing and arithmetic of quantities.

use std::hash::{BuildHasher, RandomState};

use apimachinery::meta::{Quantity, QuantityFormat};
use apimachinery::{ErrorKind, cbor, json, yaml};

/// A quantity is read back from each of its spellings. Two, with a space between, obey arithmetic.
pub fn quantity(input: &[u8]) {
    let Ok(text) = str::from_utf8(input) else { return };
    let parsed: Vec<Quantity> = text.splitn(2, ' ').filter_map(|word| word.parse().ok()).collect();
    parsed.iter().for_each(survives);
    if let [left, right] = &parsed[..] {
        let (sum, difference) = (left + right, left - right);
        assert_eq!((&(&sum - right), &(&difference + right)), (left, left));
        assert_eq!((&sum, left * 2), (&(right + left), left + left));
        assert_eq!((left < right, left == right), (difference.is_negative(), difference.is_zero()));
        if let (Some(small), Some(large)) = (left.min(right).milli_value(), left.max(right).milli_value()) {
            assert!(small <= large, "{left} and {right} change places in thousandths");
        }
        reads_back(&sum);
    }
}

fn survives(quantity: &Quantity) {
    assert_eq!(quantity.as_str().parse().as_ref(), Ok(quantity));
    assert_eq!(json::from_slice(&json::to_vec(quantity).unwrap()).as_ref(), Ok(quantity));
    assert_eq!(yaml::from_str(&yaml::to_string(quantity).unwrap()).as_ref(), Ok(quantity));
    assert_eq!(cbor::from_slice(&cbor::to_vec(quantity).unwrap()).as_ref(), Ok(quantity));
    let hasher = RandomState::new();
    for format in [QuantityFormat::Decimal, QuantityFormat::Binary, QuantityFormat::Exponent] {
        let respelled = quantity.with_format(format);
        assert_eq!((&respelled, hasher.hash_one(&respelled)), (quantity, hasher.hash_one(quantity)));
        reads_back(&respelled);
    }
    if let (Some(value), Some(float)) = (quantity.value(), quantity.to_f64()) {
        assert!((value as f64 - float).abs() <= 1.0 + float.abs() * 1e-15, "{quantity} is {value} and {float}");
    }
}

/// A computed quantity may be past the limits of the parser.
fn reads_back(computed: &Quantity) {
    match computed.as_str().parse::<Quantity>() {
        Ok(again) => assert_eq!(&again, computed),
        Err(error) => assert_eq!(error.kind(), ErrorKind::Limit, "{computed}: {error}"),
    }
}
