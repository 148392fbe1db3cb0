//! Compresses large answers, as they are sent.

use std::io::Write;
use std::mem;

use bytes::Bytes;
use flate2::Compression;
use flate2::write::GzEncoder;
use futures_util::{StreamExt, stream};
use http::header::{ACCEPT_ENCODING, CONTENT_ENCODING, CONTENT_LENGTH, VARY};
use http::{HeaderMap, HeaderValue};

use crate::{Body, Error, Response};

/// Below this, compressing costs more than it saves. It is Go's bound.
const MIN_BYTES: usize = 128 << 10;

pub(super) fn is_accepted(headers: &HeaderMap) -> bool {
    let lists = headers.get_all(ACCEPT_ENCODING).into_iter().filter_map(|value| value.to_str().ok());
    lists.flat_map(|list| list.split(',')).any(|coding| coding.trim() == "gzip")
}

/// Reads enough of the body to see whether it is large. So it is not for a watch.
pub(super) async fn compress_if_large(response: Response) -> Response {
    let is_small = response.body().as_whole().is_some_and(|bytes| bytes.len() < MIN_BYTES);
    if is_small || response.headers().contains_key(CONTENT_ENCODING) {
        return response;
    }
    let (mut head, mut body) = response.into_parts();
    let mut start = Vec::new();
    let mut length = 0;
    while length < MIN_BYTES
        && let Some(chunk) = body.next().await
    {
        length += chunk.as_ref().map_or(0, Bytes::len);
        start.push(chunk);
    }
    let chunks = Body::from_stream(stream::iter(start).chain(body));
    if length < MIN_BYTES {
        return Response::from_parts(head, chunks);
    }
    head.headers.remove(CONTENT_LENGTH);
    head.headers.insert(CONTENT_ENCODING, HeaderValue::from_static("gzip"));
    head.headers.append(VARY, HeaderValue::from_static("Accept-Encoding"));
    let encoder = GzEncoder::new(Vec::new(), Compression::fast());
    Response::from_parts(head, Body::from_stream(stream::try_unfold(Some((chunks, encoder)), next_chunk)))
}

/// It is `None` after the last chunk.
type State = Option<(Body, GzEncoder<Vec<u8>>)>;

async fn next_chunk(state: State) -> Result<Option<(Bytes, State)>, Error> {
    let Some((mut body, mut encoder)) = state else { return Ok(None) };
    while let Some(chunk) = body.next().await {
        encoder.write_all(&chunk?).expect("a Vec takes any write");
        if !encoder.get_ref().is_empty() {
            return Ok(Some((mem::take(encoder.get_mut()).into(), Some((body, encoder)))));
        }
    }
    Ok(Some((encoder.finish().expect("a Vec takes any write").into(), None)))
}
