//! Times and durations. The expected values are Go's, unless a test says otherwise.

use std::time::{SystemTime, UNIX_EPOCH};

use apimachinery::meta::{Duration, MicroTime, Time};
use apimachinery::{ErrorKind, json};

use crate::meta::{assert_forms, from_message};

#[test]
fn times_are_read_in_any_zone_and_written_in_utc() {
    for (text, want) in [
        ("2024-02-29T12:00:00Z", "2024-02-29T12:00:00Z"),
        ("2000-02-29T00:00:00-00:00", "2000-02-29T00:00:00Z"),
        ("2024-01-01T00:00:00+05:30", "2023-12-31T18:30:00Z"),
        ("1969-12-31T23:59:59.999999999999Z", "1969-12-31T23:59:59Z"),
        ("2024-01-01T00:00:00,5Z", "2024-01-01T00:00:00Z"),
        ("2024-01-01T7:00:00Z", "2024-01-01T07:00:00Z"),
        ("2024-01-01T00:00:00-24:60", "2024-01-02T01:00:00Z"),
        ("0000-01-01T00:00:00+01:00", "-0001-12-31T23:00:00Z"),
        ("9999-12-31T23:59:59-01:00", "10000-01-01T00:59:59Z"),
    ] {
        assert_eq!(text.parse::<Time>().expect(text).to_string(), want);
    }
}

#[test]
fn malformed_times_are_refused() {
    for text in [
        "",
        "2024-01-01",
        "2024-01-01T00:00:00",
        "2024-01-01T00:00Z",
        "2024-01-01 00:00:00Z",
        "2024-01-01t00:00:00Z",
        "2024-01-01T00:00:00z",
        "2024-01-01T00:00:00Z ",
        "2024-1-01T00:00:00Z",
        "2024-00-01T00:00:00Z",
        "2024-13-01T00:00:00Z",
        "2024-01-00T00:00:00Z",
        "1900-02-29T00:00:00Z",
        "2024-01-01T24:00:00Z",
        "2016-12-31T23:59:60Z",
        "2024-01-01T00:00:00.Z",
        "2024-01-01T00:00:00+0100",
        "2024-01-01T00:00:00+25:00",
        "2024-01-01T00:00:00+00:61",
        "202é-01-01T00:00:00Z",
    ] {
        assert_eq!(text.parse::<Time>().expect_err(text).kind(), ErrorKind::Invalid);
    }
    assert_eq!(json::from_str::<Time>("1700000000").unwrap_err().kind(), ErrorKind::Type);
}

#[test]
fn a_micro_time_has_exactly_six_digits() {
    for (fraction, micros) in
        [(".000001", Some(1)), (",250000", Some(250_000)), ("", None), (".123", None), (".1234567", None)]
    {
        assert_eq!(format!("1970-01-01T00:00:00{fraction}Z").parse().ok().map(MicroTime::unix_micros), micros);
    }
}

#[test]
fn the_zero_time_is_not_the_epoch() {
    assert_forms(Time::default(), "null", "");
    assert_forms(MicroTime::default(), "null", "");
    assert_forms(Time::from_unix_seconds(0), r#""1970-01-01T00:00:00Z""#, "08001000");
    assert_forms(MicroTime::from_unix_micros(0), r#""1970-01-01T00:00:00.000000Z""#, "08001000");
    assert!("0001-01-01T00:00:00Z".parse::<Time>().unwrap().is_zero());
    assert!(MicroTime::from(Time::ZERO).is_zero() && Time::from(MicroTime::ZERO).is_zero());
}

#[test]
fn before_the_epoch_only_the_seconds_are_negative() {
    assert_forms(Time::from_unix_seconds(-1), r#""1969-12-31T23:59:59Z""#, "08ffffffffffffffffff011000");
    let time = MicroTime::from_unix_micros(-999_999);
    assert_forms(time, r#""1969-12-31T23:59:59.000001Z""#, "08ffffffffffffffffff0110e807");
}

#[test]
fn nanoseconds_in_protobuf_are_cut_to_the_types_precision() {
    // One second and 2,000,001,999 nanoseconds.
    assert_eq!(from_message("080110cfb7d6b907"), Ok(Time::from_unix_seconds(1)));
    assert_eq!(from_message("080110cfb7d6b907"), Ok(MicroTime::from_unix_micros(3_000_001)));
}

#[test]
fn any_second_from_protobuf_prints_or_is_refused() {
    let far = "0893baf3e1ecc290b306";
    assert_eq!(from_message::<Time>(far).unwrap().to_string(), "14612588050-05-29T11:37:55Z");
    // Go reads it, but it does not fit 64 bits of microseconds.
    assert_eq!(from_message::<MicroTime>(far).unwrap_err().kind(), ErrorKind::Invalid);
}

#[test]
fn system_times_round_towards_the_past() {
    let step = std::time::Duration::from_nanos(1_500_000_500);
    for (time, seconds, micros) in [(UNIX_EPOCH + step, 1, 1_500_000), (UNIX_EPOCH - step, -2, -1_500_001)] {
        assert_eq!((Time::from(time).unix_seconds(), MicroTime::from(time).unix_micros()), (seconds, micros));
        assert_eq!(Time::from(MicroTime::from(time)), Time::from(time));
        let back = SystemTime::try_from(MicroTime::from(time)).unwrap();
        assert_eq!(time.duration_since(back).unwrap().as_nanos(), 500);
    }
}

#[test]
fn durations_are_written_in_gos_form() {
    for (text, want) in [
        ("0", "0s"),
        ("-0", "0s"),
        ("+5s", "5s"),
        ("999ns", "999ns"),
        ("1001ns", "1.001µs"),
        ("1us1\u{b5}s1\u{3bc}s", "3µs"),
        (".05s", "50ms"),
        ("1.s", "1s"),
        ("60s", "1m0s"),
        ("48h", "48h0m0s"),
        ("1s1h", "1h0m1s"),
        ("-1.5h", "-1h30m0s"),
        ("1.9ns", "1ns"),
        ("0.3333333333333333333h", "20m0s"),
        ("9223372036854775807ns", "2562047h47m16.854775807s"),
        ("-9223372036854775808ns", "-2562047h47m16.854775808s"),
    ] {
        let duration: Duration = text.parse().expect(text);
        assert_eq!(duration.to_string(), want);
        assert_eq!(want.parse(), Ok(duration));
    }
    assert_forms(Duration::ZERO, r#""0s""#, "0800");
    assert_forms(Duration::from_secs(1), r#""1s""#, "088094ebdc03");
}

#[test]
fn malformed_and_overflowing_durations_are_refused() {
    // Go lets the last of these wrap around to zero.
    let overflowing = ["9223372036854775808ns", "2562048h", "9223372036854775808ns9223372036854775808ns"];
    for text in ["", "-", "5", "00", "s", ".s", "1d", "1S", "1h 1m", "1h-1m", "1e3s"].into_iter().chain(overflowing) {
        assert_eq!(text.parse::<Duration>().expect_err(text).kind(), ErrorKind::Invalid);
    }
    for text in ["null", "0", "true"] {
        assert_eq!(json::from_str::<Duration>(text).expect_err(text).kind(), ErrorKind::Type);
    }
}

#[test]
fn durations_convert_where_they_fit() {
    use std::time::Duration as Std;
    assert_eq!(Std::from_millis(5).try_into(), Ok(Duration::from_nanos(5_000_000)));
    assert!(Duration::try_from(Std::MAX).is_err());
    assert!(Std::try_from(Duration::from_nanos(-1)).is_err());
}
