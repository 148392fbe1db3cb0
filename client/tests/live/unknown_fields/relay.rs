//! [`Newer`]: a relay that makes the real server look newer than our types.
//!
//! It gives some real fields a name and a tag that no type has, and gives them back their own on the way to the
//! server. So the server stores, merges and owns them as it would a field of a later release.

use std::sync::Arc;

use apimachinery_client::{Body, Bytes, ResponseFuture, Transport, http};
use futures_util::stream;

/// For each disguised field: its kind, the tags that lead to it, its name, and the name that it is given.
const FIELDS: [(&str, &[u64], &str, &str); 8] = [
    ("ConfigMap", &[3], "binaryData", "newerAtTheTop"),
    ("Deployment", &[1, 2], "generateName", "newerInMetadata"),
    ("Deployment", &[2, 5], "minReadySeconds", "newerInSpec"),
    ("Deployment", &[2, 3, 2, 16], "hostname", "newerDeepDown"),
    ("Deployment", &[2, 3, 2, 2, 5], "workingDir", "newerInKeyedList"),
    ("Deployment", &[2, 3, 2, 22, 4], "effect", "newerInAtomicList"),
    ("Deployment", &[3, 8], "collisionCount", "newerInStatus"),
    ("Deployment", &[3, 6, 6], "lastUpdateTime", "newerInCondition"),
];

const TAG_OFFSET: u64 = 1000;
const MAGIC: &[u8] = b"k8s\0";

pub struct Newer(pub Arc<dyn Transport>);

impl Transport for Newer {
    fn send(&self, request: http::Request<Bytes>) -> ResponseFuture<'_> {
        Box::pin(async move {
            let request = request.map(|body| translate(&body, false).into());
            let is_watch = request.uri().query().is_some_and(|query| query.contains("watch=true"));
            let (mut head, mut body) = self.0.send(request).await?.into_parts();
            if is_watch && head.status.is_success() {
                let is_json = head.headers["content-type"].as_bytes().starts_with(b"application/json");
                return Ok(http::Response::from_parts(head, disguise_events(body, is_json)));
            }
            let mut whole = Vec::new();
            while let Some(chunk) = body.next().await {
                whole.extend_from_slice(&chunk?);
            }
            head.headers.remove("content-length");
            Ok(http::Response::from_parts(head, Body::from(translate(&whole, true))))
        })
    }
}

fn disguise_events(body: Body, is_json: bool) -> Body {
    Body::from_stream(stream::try_unfold((body, Vec::new()), move |(mut body, mut buffer)| async move {
        loop {
            let event = if is_json { take_line(&mut buffer) } else { take_frame(&mut buffer) };
            if let Some(event) = event {
                return Ok(Some((event.into(), (body, buffer))));
            }
            match body.next().await {
                Some(chunk) => buffer.extend_from_slice(&chunk?),
                None => return Ok(None),
            }
        }
    }))
}

/// Takes the first JSON event out of `buffer`, if it is whole, and disguises it.
fn take_line(buffer: &mut Vec<u8>) -> Option<Vec<u8>> {
    let end = buffer.iter().position(|byte| *byte == b'\n')?;
    let line: Vec<u8> = buffer.drain(..=end).collect();
    Some(translate(&line, true))
}

/// [`take_line`] for protobuf. An event has its type in field 1, and its object in field 1 of field 2.
fn take_frame(buffer: &mut Vec<u8>) -> Option<Vec<u8>> {
    let end = 4 + u32::from_be_bytes(*buffer.first_chunk()?) as usize;
    let fields = records(buffer.get(4..end)?);
    let object = translate(records(fields[1].2)[0].2, true);
    let event = [record(1, fields[0].2), record(2, &record(1, &object))].concat();
    buffer.drain(..end);
    Some([&(event.len() as u32).to_be_bytes()[..], &event].concat())
}

fn record(tag: u64, payload: &[u8]) -> Vec<u8> {
    let mut written = Vec::new();
    write_varint(&mut written, tag << 3 | 2);
    write_varint(&mut written, payload.len() as u64);
    written.extend(payload);
    written
}

fn translate(body: &[u8], disguise: bool) -> Vec<u8> {
    let Some(envelope) = body.strip_prefix(MAGIC) else {
        return rename(std::str::from_utf8(body).unwrap(), disguise).into_bytes();
    };
    let type_meta = String::from_utf8_lossy(records(envelope)[0].2).into_owned();
    let mut envelope = envelope.to_vec();
    for (_, tags, ..) in FIELDS.iter().filter(|(kind, ..)| type_meta.contains(kind)) {
        // The object is field 2 of the envelope, and the items are field 2 of a list.
        let start: &[u64] = if type_meta.ends_with("List") { &[2, 2] } else { &[2] };
        let (&tag, parents) = tags.split_last().unwrap();
        let (from, to) = if disguise { (tag, tag + TAG_OFFSET) } else { (tag + TAG_OFFSET, tag) };
        envelope = retag(&envelope, &[start, parents].concat(), from, to);
    }
    [MAGIC, &envelope].concat()
}

/// This also covers `managedFields` and the paths of a JSON Patch.
fn rename(text: &str, disguise: bool) -> String {
    let mut text = text.to_owned();
    for (_, _, real, newer) in FIELDS {
        if disguise {
            text = text.replace(real, newer);
        } else {
            // Our encoder writes a zero time as null, which would be a duplicate of the disguised field.
            text = text.replace(&format!("\"{real}\":null,"), "").replace(newer, real);
        }
    }
    text
}

fn retag(message: &[u8], parents: &[u64], from: u64, to: u64) -> Vec<u8> {
    let mut written = Vec::new();
    for (mut tag, wire_type, payload) in records(message) {
        let mut payload = payload.to_vec();
        match parents {
            [] if tag == from => tag = to,
            // Our encoder writes some fields even when they are zero, which would hide the disguised one.
            [] if tag == to => continue,
            [parent, rest @ ..] if tag == *parent => payload = retag(&payload, rest, from, to),
            _ => {}
        }
        write_varint(&mut written, tag << 3 | wire_type);
        if wire_type == 2 {
            write_varint(&mut written, payload.len() as u64);
        }
        written.extend(payload);
    }
    written
}

/// The tag, the wire type and the payload of each record. Kubernetes' types have only these two wire types.
fn records(mut message: &[u8]) -> Vec<(u64, u64, &[u8])> {
    let mut records = Vec::new();
    while !message.is_empty() {
        let key = read_varint(&mut message);
        let length = match key & 7 {
            0 => message.iter().position(|byte| *byte < 0x80).unwrap() + 1,
            2 => read_varint(&mut message) as usize,
            other => panic!("wire type {other}"),
        };
        let (payload, rest) = message.split_at(length);
        records.push((key >> 3, key & 7, payload));
        message = rest;
    }
    records
}

fn read_varint(bytes: &mut &[u8]) -> u64 {
    let length = bytes.iter().position(|byte| *byte < 0x80).unwrap() + 1;
    let (digits, rest) = bytes.split_at(length);
    *bytes = rest;
    digits.iter().rev().fold(0, |number, digit| number << 7 | u64::from(digit & 0x7f))
}

fn write_varint(bytes: &mut Vec<u8>, mut number: u64) {
    while number >= 0x80 {
        bytes.push(number as u8 | 0x80);
        number >>= 7;
    }
    bytes.push(number as u8);
}
