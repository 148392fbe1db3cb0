//! Printing strings and floats as Go does, so that our messages are kube-apiserver's.

use std::fmt::{Display, LowerExp};

use unicode_properties::{GeneralCategoryGroup, UnicodeGeneralCategory};

/// Go's `%v`: the shortest digits, with an exponent below 1e-4 and from 1e6.
pub(crate) fn float(number: impl Display + LowerExp) -> String {
    let scientific = format!("{number:e}");
    match scientific.split_once('e').and_then(|(digits, power)| Some((digits, power.parse::<i32>().ok()?))) {
        Some((_, -4..6)) => number.to_string(),
        Some((digits, power)) => format!("{digits}e{power:+03}"),
        None if scientific == "inf" => "+Inf".into(),
        None => scientific.replace("inf", "Inf"),
    }
}

/// Go's `%q`.
pub(crate) fn quote(text: &str) -> String {
    let mut out = String::with_capacity(text.len() + 2);
    out.push('"');
    for character in text.chars() {
        let code = u32::from(character);
        match character {
            '"' | '\\' => out.extend(['\\', character]),
            ' '..='~' => out.push(character),
            // The seven control characters from the bell on have a letter each.
            '\x07'..='\r' => out.extend(['\\', char::from(b"abtnvfr"[code as usize - 7])]),
            ..='\x7f' => out.push_str(&format!("\\x{code:02x}")),
            _ if is_visible(character) => out.push(character),
            ..='\u{ffff}' => out.push_str(&format!("\\u{code:04x}")),
            _ => out.push_str(&format!("\\U{code:08x}")),
        }
    }
    out.push('"');
    out
}

/// Whether Go's `unicode.IsPrint` holds, the space aside.
pub(crate) fn is_visible(character: char) -> bool {
    !matches!(character.general_category_group(), GeneralCategoryGroup::Separator | GeneralCategoryGroup::Other)
}
