//! [`Fault`]: what the relay can do to one request.

/// What the relay can do to one request.
#[derive(Clone, Copy, Debug, PartialEq, Eq)]
pub enum Fault {
    /// Resets the connection. The server never sees the request.
    ResetBeforeForwarding,
    /// Waits for the head of the server's answer, and then resets the connection. A write has happened.
    ResetAfterForwarding,
    /// Passes on this many bytes of the body, and then resets the connection. A shorter body arrives whole.
    ResetInBody(usize),
    /// Never answers. The server never sees the request.
    StallBeforeForwarding,
    /// Never answers, although the server has.
    StallAfterForwarding,
    /// Passes on this many bytes of the body, and then nothing. A shorter body arrives whole.
    StallInBody(usize),
    /// Answers 429, with this many seconds in `Retry-After`.
    TooManyRequests(u32),
    /// Answers 200, with a watch whose one event is a 429.
    TooManyRequestsEvent,
    /// Answers 410, as for a resource version or a continue token that is too old.
    Expired,
    /// Answers 200, with a watch whose one event is a 410.
    ExpiredEvent,
    /// Answers 401.
    Unauthorized,
}
