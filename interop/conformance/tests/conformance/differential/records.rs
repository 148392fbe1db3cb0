//! Random edits of one record of a protobuf message, which keep the lengths around it right.

use apimachinery_conformance::Random;

use super::mutate;

const NUMBERS: &[u64] = &[0, 1, 2, 127, 999_999_999, 1 << 31, 1 << 32, 253_402_300_800, 1 << 63, u64::MAX];
const TEXTS: &[&[u8]] =
    &[b"", b"a", b"\xff", b"null", b"{}", b"[1, 2]", b"\"\xc3\"", b"1e3", b"1.5Gi", b"/v1", b"\x08\x01"];

/// A record's key, and its payload without any length.
#[derive(Clone)]
struct Record(u64, Vec<u8>);

/// `message` with one record changed, at any depth, unless it is no message.
pub fn edit(message: &[u8], random: &mut Random) -> Option<Vec<u8>> {
    let mut records = parse(message).filter(|records| !records.is_empty())?;
    // Choosing by size leads to where the content is.
    let mut byte = random.below(records.iter().map(|record| record.1.len() + 1).sum());
    let at = records.iter().position(|it| byte.checked_sub(it.1.len() + 1).map(|rest| byte = rest).is_none())?;
    let Record(key, payload) = records[at].clone();
    let within = if key & 7 == 2 && random.below(6) > 0 { edit(&payload, random) } else { None };
    match (within, random.below(10)) {
        (Some(edited), _) => records[at].1 = edited,
        (_, 0) => drop(records.remove(at)),
        (_, 1) => records.push(Record(key, payload)),
        (_, 2) => records.reverse(),
        (_, 3) => records[at].0 = (random.below(12) as u64) << 3 | key & 7,
        (_, 4) => records[at] = record(key >> 3, *random.pick(&[0, 1, 2, 3, 5]), random),
        (_, 5) => records.push(record(key >> 3, key & 7, random)),
        (_, 6 | 7) => records[at] = record(key >> 3, key & 7, random),
        _ => records[at].1 = mutate::bytes(&payload, random),
    }
    let write = |Record(key, payload): Record| match key & 7 {
        2 => [varint(key), varint(payload.len() as u64), payload].concat(),
        _ => [varint(key), payload].concat(),
    };
    Some(records.into_iter().flat_map(write).collect())
}

fn record(tag: u64, wire_type: u64, random: &mut Random) -> Record {
    let payload = match wire_type {
        0 => varint(*random.pick(NUMBERS)),
        1 => random.pick(NUMBERS).to_le_bytes().into(),
        2 => random.pick(TEXTS).to_vec(),
        3 => varint(tag << 3 | 4),
        _ => vec![1; 4],
    };
    Record(tag << 3 | wire_type, payload)
}

fn parse(mut rest: &[u8]) -> Option<Vec<Record>> {
    let mut records = Vec::new();
    while !rest.is_empty() {
        let key = take_varint(&mut rest)?;
        let payload = match key & 7 {
            0 => varint(take_varint(&mut rest)?),
            1 => rest.split_off(..8)?.to_vec(),
            2 => take_varint(&mut rest).and_then(|length| rest.split_off(..length as usize))?.to_vec(),
            _ => return None,
        };
        records.push(Record(key, payload));
    }
    Some(records)
}

fn take_varint(rest: &mut &[u8]) -> Option<u64> {
    let length = 1 + rest.iter().take(10).position(|&byte| byte < 0x80)?;
    Some(rest.split_off(..length)?.iter().rfold(0, |number, &byte| number << 7 | u64::from(byte & 0x7f)))
}

fn varint(number: u64) -> Vec<u8> {
    if number < 0x80 { vec![number as u8] } else { [vec![number as u8 | 0x80], varint(number >> 7)].concat() }
}
