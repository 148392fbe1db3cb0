//! Quantities. The expected values are Go's, unless a test says otherwise.

use std::collections::HashSet;

use apimachinery::meta::{Quantity, QuantityFormat};
use apimachinery::{ErrorKind, json};

use crate::meta::{assert_forms, from_message, rows};

#[track_caller]
fn q(text: &str) -> Quantity {
    text.parse().expect(text)
}

/// The decimal number `text` times `10^places`, rounded away from zero, if that fits.
fn scaled(text: &str, places: usize) -> Option<i64> {
    let (whole, fraction) = text.split_once('.').unwrap_or((text, ""));
    let fraction = format!("{fraction:0<places$}");
    let (kept, dropped) = fraction.split_at(places);
    let step = i64::from(dropped.contains(|digit| digit != '0')) * if text.starts_with('-') { -1 } else { 1 };
    format!("{whole}{kept}").parse::<i64>().ok()?.checked_add(step)
}

#[test]
fn every_vector_holds() {
    let rows = rows("quantity.jsonl");
    assert!(!rows.is_empty());
    for row in rows {
        let (input, leeway) = (row["input"].as_str().unwrap(), row["leeway"].as_str());
        if row["error"].is_string() || leeway == Some("either") {
            assert_eq!(input.parse::<Quantity>().expect_err(input).kind(), ErrorKind::Invalid);
            continue;
        }
        let (quantity, decimal) = (q(input), row["decimal"].as_str().unwrap());
        if leeway.is_none() {
            assert_eq!(quantity.as_str(), row["want"], "{input}");
            assert_eq!(quantity.with_format(quantity.format()).as_str(), row["recomputed"], "{input}");
        }
        assert_eq!(q(quantity.as_str()), q(decimal), "{input}");
        assert_eq!(quantity.to_f64(), decimal.parse().ok(), "{input}");
        let format = match quantity.format() {
            QuantityFormat::Binary => "BinarySI",
            QuantityFormat::Exponent => "DecimalExponent",
            _ => "DecimalSI",
        };
        assert_eq!(format, row["format"], "{input}");
        for (field, ours, places) in [("value", quantity.value(), 0), ("milli_value", quantity.milli_value(), 3)] {
            let unreliable = row["unreliable"].as_array().is_some_and(|fields| fields.contains(&field.into()));
            assert_eq!(ours, if unreliable { scaled(decimal, places) } else { row[field].as_i64() }, "{input} {field}");
        }
    }
}

#[test]
fn the_spelling_is_kept_just_where_go_keeps_it() {
    for (text, want) in [
        ("+1", "+1"),
        ("007", "007"),
        ("1.", "1."),
        ("1.500", "1.500"),
        ("1.50", "1500m"),
        ("0.500", "500m"),
        ("1.000", "1"),
        ("+999999999999999999", "+999999999999999999"),
        ("+1000000000000000001", "1000000000000000001"),
        ("+7Mi", "+7Mi"),
        ("+8Mi", "8Mi"),
        ("08Mi", "8Mi"),
        ("+99Ti", "+99Ti"),
        ("+101Ti", "101Ti"),
        ("+1Pi", "1Pi"),
        ("-0", "0"),
    ] {
        assert_eq!(q(text).as_str(), want);
    }
}

/// Go writes `1` for the first, and for the second a text that it reads back as less.
#[test]
fn amounts_past_the_last_suffix_are_not_garbled() {
    assert_eq!(q("1000E").as_str(), "1e21");
    assert_eq!((q("4Ei") * 2).as_str(), "9223372036854775808");
}

#[test]
fn json_may_hold_a_number_or_a_padded_string() {
    for (text, want) in
        [("2", "2"), ("1000", "1k"), ("0.1", "100m"), ("1e3", "1e3"), (r#"" 1Gi ""#, "1Gi"), ("null", "0")]
    {
        assert_eq!(json::from_str::<Quantity>(text).unwrap().as_str(), want);
    }
    for text in [r#""""#, "true", "[]", "{}"] {
        assert!(json::from_str::<Quantity>(text).is_err(), "{text}");
    }
}

#[test]
fn protobuf_holds_the_text() {
    assert_forms(Quantity::default(), r#""0""#, "0a0130");
    assert_forms(q("1.5Gi"), r#""1536Mi""#, "0a06313533364d69");
    assert_eq!(from_message(""), Ok(Quantity::ZERO));
    assert!(from_message::<Quantity>("0a022031").is_err(), "only JSON is trimmed");
}

#[test]
fn comparison_and_hashing_go_by_value() {
    let ascending = [
        &["-1e100", "-10e99"][..],
        &["-1e40"],
        &["-1Ki", "-1024"],
        &["0", "0Gi", "-0.0", "0e-2147483647"],
        &["1n", "1e-9", "1e-500"],
        &["1G", "1e9", "+1000M"],
        &["1Gi", "1024Mi", "1073741824"],
        &["170141183460469231731687303715884105727n"],
        &["170141183460469231731687303715884105728n", "170141183460469231731687303715.8841057271"],
        &["1e40", "10000000000000000000000E"],
    ];
    let ranked =
        || ascending.iter().enumerate().flat_map(|(rank, texts)| texts.iter().map(move |text| (rank, q(text))));
    for (left_rank, left) in ranked() {
        for (right_rank, right) in ranked() {
            assert_eq!((left.cmp(&right), left == right), (left_rank.cmp(&right_rank), left_rank == right_rank));
        }
    }
    assert_eq!(ranked().map(|(_, quantity)| quantity).collect::<HashSet<_>>().len(), ascending.len());
}

#[test]
fn a_result_has_the_format_of_its_first_operand_that_is_not_zero() {
    for (result, want) in [
        (q("1Gi") + q("512Mi"), "1536Mi"),
        (q("1G") + q("1Ki"), "1000001024"),
        (q("0") + q("1Ki"), "1Ki"),
        (q("1Ki") - q("24"), "1k"),
        (q("1Ki") + q("1m"), "1024001m"),
        (q("1.5Ki") * 2, "3Ki"),
        (q("1e3") * 1000, "1e6"),
        (q("100m") - q("0.1"), "0"),
        (-q("+1Gi"), "-1Gi"),
        (["0", "1Mi", "1048576"].map(q).iter().sum(), "2Mi"),
        (std::iter::empty::<Quantity>().sum(), "0"),
    ] {
        assert_eq!(result.as_str(), want);
    }
}

#[test]
fn arithmetic_is_exact_at_any_size() {
    assert_eq!((q("1e40") - q("1n")).as_str(), format!("{}e-9", "9".repeat(49)));
    assert_eq!((q("1e30") * i64::MIN).as_str(), "-9223372036854775808e30");
    let values = ["0", "1n", "-7Ki", "1e29", "-170141183460469231731687303715884105728n", "-3e60", "1e300"].map(q);
    for left in &values {
        for right in &values {
            let mut total = left + right;
            assert_eq!(q(total.as_str()), right + left);
            total *= 3;
            total -= right * 3;
            total += -left;
            assert_eq!(total, left + left);
        }
    }
}

#[test]
fn conversions_are_checked() {
    assert_eq!(q("-9223372036854775808").value(), Some(i64::MIN));
    assert_eq!(q("9223372036854775807001m").value(), None);
    assert_eq!(q("-1n").milli_value(), Some(-1));
    assert_eq!(q("1e309").to_f64(), None);
}

/// Go has no limits, and never finishes the first of these.
#[test]
fn input_past_a_limit_is_refused_by_name() {
    for (text, limit) in [
        ("1e-2147483647".to_owned(), "max_quantity_exponent"),
        ("1e1001".to_owned(), "max_quantity_exponent"),
        ("1e4294967296".to_owned(), "max_quantity_exponent"),
        ("0.1e-9223372036854775808".to_owned(), "max_quantity_exponent"),
        (format!("1{}", "0".repeat(100_000)), "max_quantity_exponent"),
        (format!("1.{}", "1".repeat(1000)), "max_quantity_digits"),
    ] {
        let error = text.parse::<Quantity>().unwrap_err();
        assert!(error.kind() == ErrorKind::Limit && error.message().contains(limit), "{error}");
    }
}

#[test]
fn input_at_the_limits_can_be_read_back() {
    for text in ["1e1000".to_owned(), "1e-1000".to_owned(), format!("{}0", "9".repeat(1000))] {
        assert_eq!(q(q(&text).as_str()), q(&text));
    }
}

#[test]
fn a_wrong_suffix_gets_a_hint() {
    for (text, hint) in [
        ("1GiB", "did you mean `Gi`?"),
        ("1gi", "did you mean `Gi`?"),
        ("1mb", "did you mean `M`?"),
        ("1K", "did you mean `k`?"),
        ("1 Gi", "remove the space"),
    ] {
        assert_eq!(text.parse::<Quantity>().unwrap_err().hint(), Some(hint));
    }
}

#[test]
fn decoding_agrees_with_parsing_on_everyday_quantities() {
    for (number, suffix) in
        (0..1100).flat_map(|number| ["", "m", "k", "M", "G", "Ki", "Mi", "Gi"].map(|it| (number, it)))
    {
        let parsed: Quantity = format!("{number}{suffix}").parse().unwrap();
        let decoded: Quantity = apimachinery::json::from_str(&format!("\"{number}{suffix}\"")).unwrap();
        assert_eq!((decoded.as_str(), decoded.format()), (parsed.as_str(), parsed.format()));
    }
}
