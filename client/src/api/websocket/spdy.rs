//! The few frames of SPDY/3.1 that one forwarded connection needs.
//!
//! Kubernetes' SPDY has no flow control, and the headers of its replies say nothing, so they are never inflated.

use std::io::Write;

use bytes::{Buf, BufMut, Bytes, BytesMut};
use flate2::Compression;
use flate2::write::ZlibEncoder;

use super::session::malformed;
use crate::Result;

/// SPDY in the binary messages of a WebSocket. Frames and messages need not line up.
pub(super) const TUNNEL: &str = "SPDY/3.1+portforward.k8s.io";

pub(super) const ERROR_STREAM: u32 = 1;
pub(super) const DATA_STREAM: u32 = 3;

/// A control frame starts with a set bit, the version and its type. A data frame starts with its stream.
const CONTROL: u32 = 0x8003_0000;
const SYN_STREAM: u32 = CONTROL | 1;
const SYN_REPLY: u32 = CONTROL | 2;
const RST_STREAM: u32 = CONTROL | 3;
const PING: u32 = CONTROL | 6;

/// The flag on the last frame of a stream.
const FIN: u8 = 1;

const HEAD_BYTES: usize = 8;

fn frame(start: u32, flags: u8, payload: &[u8]) -> Bytes {
    let mut frame = Vec::with_capacity(HEAD_BYTES + payload.len());
    frame.put_u32(start);
    frame.put_u8(flags);
    frame.put_uint(payload.len() as u64, 3);
    frame.put_slice(payload);
    frame.into()
}

/// The frames that open both streams for `port`.
pub(super) fn open_streams(port: u16) -> Bytes {
    let port = port.to_string();
    let mut frames = BytesMut::new();
    // All header blocks of a connection form one zlib stream.
    let mut zlib = ZlibEncoder::new(Vec::new(), Compression::none());
    for (stream, stream_type) in [(ERROR_STREAM, "error"), (DATA_STREAM, "data")] {
        let headers = [["streamtype", stream_type], ["port", &port], ["requestid", "0"]];
        let mut block = Vec::new();
        block.put_u32(headers.len() as u32);
        for text in headers.as_flattened() {
            block.put_u32(text.len() as u32);
            block.put_slice(text.as_bytes());
        }
        zlib.write_all(&block).and_then(|()| zlib.flush()).expect("a vector takes any write");

        let mut payload = Vec::new();
        payload.put_u32(stream);
        // No associated stream, priority or credential slot.
        payload.put_bytes(0, 6);
        payload.append(zlib.get_mut());
        frames.put(frame(SYN_STREAM, 0, &payload));
    }
    frames.freeze()
}

pub(super) fn data(data: &[u8]) -> Bytes {
    frame(DATA_STREAM, 0, data)
}

pub(super) fn end_of_data() -> Bytes {
    frame(DATA_STREAM, FIN, &[])
}

pub(super) fn ping() -> Bytes {
    // A client's pings have odd numbers.
    frame(PING, 0, &1_u32.to_be_bytes())
}

pub(super) enum Frame {
    Accepted { stream: u32 },
    Data { stream: u32, data: Bytes, is_last: bool },
    Reset { stream: u32 },
    Other,
}

/// Takes the first frame out of `buffer`, if it is complete. Its length has 24 bits, which bounds the buffer.
pub(super) fn take_frame(buffer: &mut BytesMut) -> Result<Option<Frame>> {
    let Some(mut head) = buffer.get(..HEAD_BYTES) else { return Ok(None) };
    let start = head.get_u32();
    let flags = head.get_u8();
    let length = head.get_uint(3) as usize;
    let is_data = start >> 31 == 0;
    if !is_data && start & 0xFFFF_0000 != CONTROL {
        return Err(malformed("a frame that is not SPDY/3"));
    }
    if buffer.len() < HEAD_BYTES + length {
        return Ok(None);
    }
    buffer.advance(HEAD_BYTES);
    let mut payload = buffer.split_to(length).freeze();
    let mut stream = || payload.try_get_u32().map_err(|_| malformed("a SPDY frame that is too short"));
    Ok(Some(match start {
        SYN_REPLY => Frame::Accepted { stream: stream()? },
        RST_STREAM => Frame::Reset { stream: stream()? },
        _ if is_data => Frame::Data { stream: start, data: payload, is_last: flags & FIN != 0 },
        _ => Frame::Other,
    }))
}
