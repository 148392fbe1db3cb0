//! Inflates a compressed response as it is read.

use std::pin::Pin;
use std::task::{Context, Poll, ready};

use bytes::{Buf, Bytes};
use flate2::{Decompress, FlushDecompress, Status};
use futures_core::Stream;
use http::Response;
use http::header::{CONTENT_ENCODING, CONTENT_LENGTH};

use crate::{Body, Error, ErrorKind, Result};

/// The most that is inflated at once, however well the data was compressed.
const MAX_CHUNK_BYTES: usize = 64 << 10;
const WINDOW_BITS: u8 = 15;

/// `response` as it was before the server compressed it, if it did.
pub(super) fn inflate(mut response: Response<Body>) -> Response<Body> {
    let encoding = response.headers().get(CONTENT_ENCODING);
    if !encoding.is_some_and(|encoding| encoding.as_bytes().eq_ignore_ascii_case(b"gzip")) {
        return response;
    }
    response.headers_mut().remove(CONTENT_ENCODING);
    response.headers_mut().remove(CONTENT_LENGTH);
    response.map(|body| Body::from_stream(Inflated { body, input: Bytes::new(), member: None, has_more: false }))
}

struct Inflated {
    body: Body,
    input: Bytes,
    /// The gzip member that has begun and not ended. A body may be several members in a row.
    member: Option<Decompress>,
    /// Whether the last chunk was full, so that more may come out without more input.
    has_more: bool,
}

impl Inflated {
    fn next_chunk(&mut self) -> Result<Vec<u8>> {
        let member = self.member.get_or_insert_with(|| Decompress::new_gzip(WINDOW_BITS));
        let mut chunk = Vec::with_capacity(MAX_CHUNK_BYTES);
        let before = member.total_in();
        let status = member.decompress_vec(&self.input, &mut chunk, FlushDecompress::None).map_err(|error| {
            Error::new(ErrorKind::Response, "the response is not the gzip data that it claims to be").with_source(error)
        })?;
        self.input.advance((member.total_in() - before) as usize);
        self.has_more = status != Status::StreamEnd && chunk.len() == chunk.capacity();
        if status == Status::StreamEnd {
            self.member = None;
        }
        // A reader that keeps a small event must not keep a whole buffer with it.
        if chunk.len() < MAX_CHUNK_BYTES / 8 {
            chunk.shrink_to_fit();
        }
        Ok(chunk)
    }
}

impl Stream for Inflated {
    type Item = Result<Bytes>;

    fn poll_next(mut self: Pin<&mut Self>, context: &mut Context<'_>) -> Poll<Option<Self::Item>> {
        loop {
            while self.input.is_empty() && !self.has_more {
                match ready!(Pin::new(&mut self.body).poll_next(context)) {
                    Some(input) => self.input = input?,
                    None if self.member.is_none() => return Poll::Ready(None),
                    None => {
                        let error = Error::new(ErrorKind::Interrupted, "the compressed response was cut short");
                        return Poll::Ready(Some(Err(error)));
                    }
                }
            }
            // A little input can be minutes of output. Yielding lets a timeout around the reader fire.
            let turn = ready!(tokio::task::coop::poll_proceed(context));
            turn.made_progress();
            let chunk = self.next_chunk()?;
            if !chunk.is_empty() {
                return Poll::Ready(Some(Ok(chunk.into())));
            }
        }
    }
}
