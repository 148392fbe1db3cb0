//! The natural order in which Kubernetes writes the keys of a mapping: `a2` before `a10`.

use unicode_properties::{GeneralCategory, GeneralCategoryGroup, UnicodeGeneralCategory};

/// Sorts `items` by their keys, naturally.
///
/// The order has cycles (`a1b` < `a2` < `a12` < `a1b`), on which the standard library's sorts may
/// panic. A merge sort just settles on one arrangement.
pub(super) fn sort<T: Copy>(items: &mut [(&str, T)]) {
    if items.windows(2).all(|pair| precedes(pair[0].0, pair[1].0)) {
        return;
    }
    let middle = items.len() / 2;
    sort(&mut items[..middle]);
    sort(&mut items[middle..]);
    let mut right = middle;
    let mut merged = 0;
    for left in Vec::from(&items[..middle]) {
        while right < items.len() && precedes(items[right].0, left.0) {
            items[merged] = items[right];
            merged += 1;
            right += 1;
        }
        items[merged] = left;
        merged += 1;
    }
}

/// The first characters that differ decide. Letters come after everything else; two other
/// characters are compared by the numbers that start there.
fn precedes(a: &str, b: &str) -> bool {
    let mut shared = a.bytes().zip(b.bytes()).take_while(|(a, b)| a == b).count();
    while !a.is_char_boundary(shared) {
        shared -= 1;
    }
    let (prefix, a) = a.split_at(shared);
    let b = &b[shared..];
    let (Some(x), Some(y)) = (a.chars().next(), b.chars().next()) else {
        return a.len() < b.len();
    };
    match (is_letter(x), is_letter(y)) {
        (true, true) => x < y,
        (false, false) => {
            // Zeros count when they continue a number that is not zero so far.
            let significant =
                (x == '0' || y == '0') && prefix.chars().rev().take_while(|&c| is_digit(c)).any(|c| c != '0');
            (leading_number(a, significant), x) < (leading_number(b, significant), y)
        }
        (_, y_is_letter) => y_is_letter,
    }
}

/// The value and length of the digits that `text` starts with. The value wraps, as in Go.
fn leading_number(text: &str, after_a_one: bool) -> (i64, usize) {
    let mut value = i64::from(after_a_one);
    let mut length = 0;
    for c in text.chars().take_while(|&c| is_digit(c)) {
        let digit = i64::from(u32::from(c) - u32::from('0'));
        value = value.wrapping_mul(10).wrapping_add(digit);
        length += 1;
    }
    (value, length)
}

fn is_letter(c: char) -> bool {
    c.is_ascii_alphabetic() || !c.is_ascii() && c.general_category_group() == GeneralCategoryGroup::Letter
}

fn is_digit(c: char) -> bool {
    c.is_ascii_digit() || !c.is_ascii() && c.general_category() == GeneralCategory::DecimalNumber
}
