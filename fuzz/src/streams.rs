//! The framers of watches and lists.

use apimachinery::codec::{Decoded, Decoder, Event, Format, StreamError, Typing};
use apimachinery::{Limits, Unstructured};

use crate::round_trip::{CODECS, ROOMY, assert_equal, is_about_a_far_year};

/// Small enough for short inputs to pass them.
const TIGHT: Limits = Limits::new().max_document_bytes(150).max_frame_bytes(200).max_depth(5).max_held_bytes(300);

/// Where the chunks are cut changes nothing, and an event is read back as it was written.
pub fn streams(input: &[u8]) {
    // The options come from the whole input, so that a seed is a plain response body.
    let choice = input.iter().map(|&byte| usize::from(byte)).sum::<usize>();
    let typing = [Typing::Mixed, Typing::Typed, Typing::Unstructured][choice % 3];
    let limits = if choice % 5 == 0 { TIGHT } else { Limits::new() };
    let decoder = CODECS.decoder().typing(typing).limits(limits);
    for format in [Format::Json, Format::Protobuf, Format::Cbor] {
        for read in [watch, list] {
            let whole = read(&decoder, format, input, usize::MAX);
            for size in [1, 2 + choice % 61] {
                let chunked = read(&decoder, format, input, size);
                assert_eq!(whole.iter().zip(&chunked).find(|(whole, chunked)| whole != chunked), None, "{format}");
                assert_eq!(whole.len(), chunked.len(), "{format}");
            }
        }
    }
}

/// All that a caller sees of a watch. It is text, since NaN is not equal to itself.
fn watch(decoder: &Decoder, format: Format, input: &[u8], size: usize) -> Vec<String> {
    let (mut watch, mut seen) = (decoder.watch(format).unwrap(), Vec::new());
    'body: for chunk in input.chunks(size) {
        for event in watch.push(chunk) {
            // `finish` repeats it, and so does every further chunk.
            if event.as_ref().is_err_and(StreamError::is_fatal) {
                break 'body;
            }
            if let (Ok(event), usize::MAX) = (&event, size) {
                survives(event, decoder, format);
            }
            seen.push(format!("{:?}", event.map(|event| event.map(|decoded| describe(&decoded)))));
        }
    }
    seen.push(format!("{:?}", watch.resource_version()));
    seen.push(format!("{:?}", watch.finish()));
    seen
}

fn list(decoder: &Decoder, format: Format, input: &[u8], size: usize) -> Vec<String> {
    let (mut list, mut seen) = (decoder.list(format).unwrap(), Vec::new());
    'body: for chunk in input.chunks(size) {
        for item in list.push(chunk) {
            if item.as_ref().is_err_and(StreamError::is_fatal) {
                break 'body;
            }
            seen.push(format!("{:?}", item.map(|decoded| describe(&decoded))));
        }
    }
    seen.push(format!("{:?}", list.finish()));
    seen
}

fn describe(decoded: &Decoded) -> String {
    let written = CODECS.encoder(decoded.format()).to_vec(decoded.object());
    let written = written.or_else(|_| CODECS.encoder(Format::Json).to_vec(decoded.object()));
    format!("{} {:?} {:?}", decoded.gvk(), written.as_deref().map(String::from_utf8_lossy), decoded.findings())
}

fn survives(event: &Event<Decoded>, decoder: &Decoder, format: Format) {
    let Some(before) = event.object() else { return };
    // An encoder of watches writes a type under its first identity, and `Unstructured` has no protobuf form.
    let is_untyped = before.object().is::<Unstructured>();
    let own = CODECS.scheme().gvk_for(before.object());
    if own.as_ref() != Ok(before.gvk()) || is_untyped && format == Format::Protobuf {
        return;
    }
    let (encoder, mut frame) = (CODECS.encoder(format).watch().unwrap(), Vec::new());
    encoder.encode(event.as_ref().map(|decoded| decoded.object()), &mut frame).unwrap();
    let mut watch = decoder.clone().limits(ROOMY).watch(format).unwrap();
    let again = match watch.push(&frame).next().unwrap() {
        Err(error) if is_about_a_far_year(error.error(), before) => return,
        again => again.unwrap(),
    };
    assert_eq!(again.type_name(), event.type_name());
    assert_equal(before, again.object().unwrap());
    watch.finish().unwrap();
}
