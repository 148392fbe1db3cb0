//! What decodes is written in every format that can hold it, and read back as an equal value.

use std::sync::LazyLock;

use apimachinery::codec::{CodecFactory, Decoded, FieldValidation, Format, Typing};
use apimachinery::scheme::Scheme;
use apimachinery::{Error, ErrorKind, GroupVersionKind, Limits, Object, Result, Unstructured, Value};

pub static CODECS: LazyLock<CodecFactory> =
    LazyLock::new(|| CodecFactory::new(Scheme::builder().install(apimachinery_api::register).build().unwrap()));

/// Small enough that an alias bomb does not slow the fuzzer down.
pub const LIMITS: Limits = Limits::new().max_alias_nodes(2000).max_alias_bytes(1 << 16);

/// The formats count levels differently, so what is within the limit in one may be past it in another.
pub const ROOMY: Limits = Limits::new().max_depth(1024);

pub fn survives_every_format(decoded: &Decoded) {
    let typing = if decoded.object().is::<Unstructured>() { Typing::Unstructured } else { Typing::Typed };
    for &format in Format::ALL {
        let bytes = match encode(decoded.object(), decoded.gvk(), format) {
            Ok(bytes) => bytes,
            Err(error) if cannot_hold(decoded, format, &error) => continue,
            Err(error) => panic!("not written as {format}: {error}"),
        };
        let again = CODECS.decoder().format(format).typing(typing).limits(ROOMY).decode(&bytes);
        match again {
            Ok(again) => assert_equal(decoded, &again),
            // A raw fragment may hold what no reader takes, such as the number 1e999.
            Err(_) if format != decoded.format() && tree(decoded).is_none() => {}
            Err(error) if is_about_a_far_year(&error, decoded) => {}
            Err(error) => panic!("our {format} is not read: {error}\n{}", bytes.escape_ascii()),
        }
    }
}

fn encode(object: &dyn Object, gvk: &GroupVersionKind, format: Format) -> Result<Vec<u8>> {
    let mut bytes = Vec::new();
    CODECS.encoder(format).encode_as(object, gvk, &mut bytes).map(|()| bytes)
}

fn cannot_hold(decoded: &Decoded, format: Format, error: &Error) -> bool {
    let crosses = (format == Format::Protobuf) != (decoded.format() == Format::Protobuf);
    match error.kind() {
        ErrorKind::UnknownField => crosses,
        ErrorKind::Unsupported if format == Format::Protobuf => {
            decoded.object().is::<Unstructured>() || !CODECS.supports(format, decoded.gvk())
        }
        // Protobuf's raw fragments, floats and times are wider than JSON's, and a raw fragment may
        // have a duplicate key, which CBOR forbids.
        _ => {
            format != decoded.format()
                && (tree(decoded).is_none() || format == Format::Cbor && error.kind() == ErrorKind::DuplicateField)
        }
    }
}

/// As in Go, a year before 0 or after 9999 is written as text, and then refused.
pub fn is_about_a_far_year(error: &Error, decoded: &Decoded) -> bool {
    let json = encode(decoded.object(), decoded.gvk(), Format::Json).unwrap_or_default();
    let is_far = |text: &[u8]| matches!(text, [b'-' | b'0'..=b'9', _, _, _, _, b'-', _, _, b'-', _, _, b'T']);
    error.message().contains("RFC 3339") && json.windows(12).any(is_far)
}

/// The object in JSON's data model, if it fits.
fn tree(decoded: &Decoded) -> Option<Value> {
    let json = encode(decoded.object(), decoded.gvk(), Format::Json).ok()?;
    let decoder = CODECS.decoder().format(Format::Json).field_validation(FieldValidation::Ignore);
    Some(Value::Map(decoder.decode_as::<Unstructured>(&json).ok()?.object().content().clone()))
}

pub fn assert_equal(before: &Decoded, after: &Decoded) {
    assert_eq!(before.gvk(), after.gvk());
    if before.object() == after.object() {
        return;
    }
    let is_typed = !before.object().is::<Unstructured>();
    let via_protobuf = [before.format(), after.format()].contains(&Format::Protobuf);
    let is_same_format = before.format() == after.format();
    let is_equal = match (tree(before), tree(after)) {
        // NaN is not equal to itself, but its bytes are.
        (tree, _) if is_same_format && (via_protobuf || tree.is_none()) => {
            let bytes = |it: &Decoded| encode(it.object(), it.gvk(), it.format());
            bytes(before) == bytes(after)
        }
        (Some(before), Some(after)) => same(&before, &after, is_typed && via_protobuf),
        (None, _) => true,
        (Some(_), None) => false,
    };
    let json = |it: &Decoded| encode(it.object(), it.gvk(), Format::Json).map(|json| json.escape_ascii().to_string());
    assert!(is_equal, "changed by {}:\n{:?}\n{:?}", after.format(), json(before), json(after));
}

/// Equality, except that JSON and YAML write a whole float as an integer, as in Go. Protobuf has
/// no `null` and no nested TypeMeta, so `via_protobuf` lets those members go.
pub fn same(before: &Value, after: &Value, via_protobuf: bool) -> bool {
    match (before, after) {
        (Value::Float(float), Value::Int(integer)) | (Value::Int(integer), Value::Float(float)) => {
            *float == *integer as f64
        }
        (Value::List(before), Value::List(after)) => {
            before.len() == after.len() && before.iter().zip(after).all(|(left, right)| same(left, right, via_protobuf))
        }
        (Value::Map(before), Value::Map(after)) => {
            let is_kept = |(key, value): (&apimachinery::Str, &Value)| match after.get(key) {
                Some(other) => same(value, other, via_protobuf),
                None => via_protobuf && (value.is_null() || key == "kind" || key == "apiVersion"),
            };
            before.iter().all(is_kept) && after.iter().all(|(key, _)| before.get(key).is_some())
        }
        _ => before == after,
    }
}
