//! Conversions from and to the requests and responses of the `http` crate, which hyper and tower use.

use http::header::{ACCEPT, CONTENT_TYPE, HeaderName, RETRY_AFTER, USER_AGENT, WARNING};
use http::request::Parts;
use http::uri::{PathAndQuery, Uri};
use http::{HeaderMap, HeaderValue, Method, StatusCode};

use super::{Request, Verb};
use crate::codec::{CodecFactory, Decoder, Endpoint, FieldValidation, Format, Negotiated};
use crate::meta::Status;
use crate::validation::Rejection;
use crate::{Error, Object, Result};

impl Request {
    /// This request with `body`, for a client that knows the server's address. The URI is the path
    /// and the query. Add the headers `Accept` and `Content-Type` yourself.
    pub fn to_http<B>(&self, body: B) -> Result<http::Request<B>> {
        self.with_uri(path_and_query(self.uri())?.into(), body)
    }

    /// This request with `body`, addressed to `server`. The server's URL may have a path, as it does
    /// behind some proxies.
    ///
    /// ```
    /// use apimachinery::rest::Request;
    ///
    /// let server = "https://example.com/clusters/one/".parse()?;
    /// let sent = Request::parse("GET", "/api/v1/pods?limit=5")?.to_http_at(&server, ())?;
    /// assert_eq!(sent.uri(), "https://example.com/clusters/one/api/v1/pods?limit=5");
    /// # Ok::<(), Box<dyn std::error::Error>>(())
    /// ```
    pub fn to_http_at<B>(&self, server: &Uri, body: B) -> Result<http::Request<B>> {
        if server.scheme().is_none() || server.query().is_some() {
            let error = Error::invalid("the server's URL needs a scheme, and may not have a query");
            return Err(error.with_hint("write it as https://host:port"));
        }
        let mut parts = server.clone().into_parts();
        parts.path_and_query = Some(path_and_query(format!("{}{}", server.path().trim_end_matches('/'), self.uri()))?);
        let uri = Uri::from_parts(parts).map_err(|error| Error::invalid("the URL is malformed").with_source(error))?;
        self.with_uri(uri, body)
    }

    fn with_uri<B>(&self, uri: Uri, body: B) -> Result<http::Request<B>> {
        let method = Method::from_bytes(self.method().as_bytes());
        let mut request = http::Request::new(body);
        *request.method_mut() = method.map_err(|error| Error::invalid("the method is malformed").with_source(error))?;
        *request.uri_mut() = uri;
        Ok(request)
    }

    fn from_http(method: &Method, uri: &Uri) -> Result<Self> {
        // HTTP/2 and proxies send the scheme and the host too, and then the path may be empty.
        match uri.query() {
            Some(query) => Self::parse(method.as_str(), &format!("{}?{query}", uri.path())),
            None => Self::parse(method.as_str(), uri.path()),
        }
    }
}

fn path_and_query(text: String) -> Result<PathAndQuery> {
    let malformed = || Error::invalid("the request's path has a character that must be escaped");
    // `http` would cut the path there, and the request would go to another object.
    if text.contains('#') {
        return Err(malformed());
    }
    PathAndQuery::try_from(text).map_err(|error| malformed().with_source(error))
}

/// Reads a request as [`Request::parse`] does.
impl<B> TryFrom<&http::Request<B>> for Request {
    type Error = Error;

    fn try_from(request: &http::Request<B>) -> Result<Self> {
        Self::from_http(request.method(), request.uri())
    }
}

/// Reads a request as [`Request::parse`] does.
impl TryFrom<&Parts> for Request {
    type Error = Error;

    fn try_from(head: &Parts) -> Result<Self> {
        Self::from_http(&head.method, &head.uri)
    }
}

/// The request with an empty body. See [`Request::to_http`].
impl<B: Default> TryFrom<&Request> for http::Request<B> {
    type Error = Error;

    fn try_from(request: &Request) -> Result<Self> {
        request.to_http(B::default())
    }
}

/// How a request ended, from a response whose body has been read.
///
/// A code that is no success is read by [`Status::from_response`], with its `Retry-After`. Any
/// other gives the `Status` in the body if there is one, as after a delete, and else a plain success.
///
/// ```
/// use apimachinery::meta::Status;
///
/// let response = http::Response::builder().status(429).header("Retry-After", "3").body("slow down")?;
/// let status = Status::from(&response);
/// assert!(status.is_too_many_requests());
/// assert_eq!(status.retry_after().unwrap().as_secs(), 3);
/// # Ok::<(), http::Error>(())
/// ```
impl<B: AsRef<[u8]>> From<&http::Response<B>> for Status {
    fn from(response: &http::Response<B>) -> Self {
        let code = response.status();
        let body = response.body().as_ref();
        if !code.is_success() && code != StatusCode::SWITCHING_PROTOCOLS {
            let retry_after = header(response.headers(), RETRY_AFTER);
            return Self::from_response(code.as_u16(), body).with_retry_after_header(&retry_after);
        }
        let decoder = CodecFactory::default().decoder().field_validation(FieldValidation::Ignore);
        let mut status = match decoder.decode_as::<Self>(body).map(|decoded| decoded.into_object()) {
            Ok(sent) if matches!(sent.status.as_str(), "Success" | "Failure") => sent,
            _ => Self::success(),
        };
        if status.code == 0 {
            status.code = code.as_u16().into();
        }
        status
    }
}

/// The status as JSON, with its code and its `Retry-After`. For the format that the client asked
/// for, see [`Negotiated::respond`].
///
/// A status without a code that HTTP can end a request with is a 200 if it is a success, and else a 500.
///
/// ```
/// use apimachinery::meta::Status;
///
/// let response: http::Response<Vec<u8>> = Status::too_many_requests("busy", 3).into();
/// assert_eq!(response.status(), 429);
/// assert_eq!(response.headers()["retry-after"], "3");
/// ```
impl<B: From<Vec<u8>>> From<Status> for http::Response<B> {
    fn from(mut status: Status) -> Self {
        if status.status.is_empty() {
            status.status = "Failure".into();
        }
        let code = match u16::try_from(status.code).map(StatusCode::from_u16) {
            Ok(Ok(code)) if !code.is_informational() => code,
            _ if status.is_success() => StatusCode::OK,
            _ => StatusCode::INTERNAL_SERVER_ERROR,
        };
        status.code = code.as_u16().into();
        // A proxied status may have protobuf fields that JSON cannot name. Without those nothing is
        // known to fail, and a client would still learn the code.
        let encoder = CodecFactory::default().encoder(Format::Json).drop_unknown(true);
        let body = encoder.to_vec(&status).unwrap_or_default();
        response(code, Format::Json.media_type(), &status, body)
    }
}

/// The response for its [`status`](Rejection::status).
impl<B: From<Vec<u8>>> From<Rejection> for http::Response<B> {
    fn from(rejection: Rejection) -> Self {
        Status::from(rejection).into()
    }
}

fn response<B: From<Vec<u8>>>(
    code: StatusCode,
    content_type: &'static str,
    object: &dyn Object,
    body: Vec<u8>,
) -> http::Response<B> {
    let mut response = http::Response::new(body.into());
    *response.status_mut() = code;
    response.headers_mut().insert(CONTENT_TYPE, HeaderValue::from_static(content_type));
    if let Some(seconds) = object.downcast_ref().and_then(Status::retry_after_header)
        && let Ok(value) = seconds.try_into()
    {
        response.headers_mut().insert(RETRY_AFTER, value);
    }
    response
}

impl Endpoint {
    /// The form of the answer to `request`, from its `Accept` and `User-Agent` headers and its
    /// `pretty` parameter. A watch gets a form that can be streamed.
    ///
    /// ```
    /// use apimachinery::{codec::CodecFactory, meta::Status, rest::Request};
    /// use http::StatusCode;
    ///
    /// let received = http::Request::delete("/api/v1/nodes/a").header("Accept", "application/yaml").body(())?;
    /// let request = Request::try_from(&received)?;
    /// let negotiated = CodecFactory::default().endpoint().negotiate_http(&request, received.headers())?;
    /// let response: http::Response<Vec<u8>> = negotiated.respond(StatusCode::OK, &Status::success())?;
    /// assert_eq!(response.headers()["content-type"], "application/yaml");
    /// # Ok::<(), Box<dyn std::error::Error>>(())
    /// ```
    pub fn negotiate_http(&self, request: &Request, headers: &HeaderMap) -> Result<Negotiated> {
        let accept = header(headers, ACCEPT);
        if request.verb() == Some(Verb::Watch) {
            return self.negotiate_watch(&accept);
        }
        Ok(self.negotiate(&accept)?.pretty_for(request.query().get("pretty"), &header(headers, USER_AGENT)))
    }

    /// The [`decoder`](Self::decoder) for the `Content-Type` among `headers`.
    pub fn decoder_http(&self, headers: &HeaderMap) -> Result<Decoder> {
        self.decoder(&header(headers, CONTENT_TYPE))
    }
}

impl Negotiated {
    /// A response with `object` in the agreed form, and its `Content-Type`. A [`Status`] also
    /// brings its `Retry-After`.
    pub fn respond<B: From<Vec<u8>>>(&self, code: StatusCode, object: &dyn Object) -> Result<http::Response<B>> {
        let mut body = Vec::new();
        let content_type = self.encode(object, &mut body)?;
        Ok(response(code, content_type, object, body))
    }
}

/// The first header called `name`, as in Go, or the empty string. One that is not text must not
/// pass for an absent one, which would mean JSON.
fn header(headers: &HeaderMap, name: HeaderName) -> String {
    headers.get(name).map(|value| String::from_utf8_lossy(value.as_bytes()).into_owned()).unwrap_or_default()
}

/// The warnings that a server sent beside its answer, such as that a version is deprecated.
///
/// As in client-go, only those with the code 299 count, and a header is read up to its first
/// malformed warning. No text has a control character, so each is safe to print.
///
/// ```
/// let response = http::Response::builder().header("Warning", r#"299 - "unknown field \"colour\"""#).body(())?;
/// assert_eq!(apimachinery::rest::warnings_in(response.headers()), [r#"unknown field "colour""#]);
/// # Ok::<(), http::Error>(())
/// ```
pub fn warnings_in(headers: &HeaderMap) -> Vec<String> {
    let mut warnings = Vec::new();
    for value in headers.get_all(WARNING) {
        let value = String::from_utf8_lossy(value.as_bytes());
        let mut rest = &*value;
        while let Some((code, text)) = next_warning(&mut rest) {
            if code == "299" && !text.is_empty() {
                warnings.push(text);
            }
        }
    }
    warnings
}

/// Takes the code and the text from `code agent "text" "date",`, where the date is optional.
fn next_warning<'a>(rest: &mut &'a str) -> Option<(&'a str, String)> {
    let (code, after_code) = rest.trim_start().split_once(' ')?;
    let (agent, after_agent) = after_code.split_once(' ')?;
    let (text, mut after) = quoted(after_agent)?;
    if let Some((_date, after_date)) = quoted(after) {
        after = after_date;
    }
    *rest = if after.is_empty() { after } else { after.strip_prefix(',')? };
    let is_code = code.len() == 3 && code.bytes().all(|byte| byte.is_ascii_digit());
    (is_code && !agent.is_empty() && !text.contains(char::is_control)).then_some((code, text))
}

/// The content of the quoted string that `text` starts with, and what follows it after any spaces.
fn quoted(text: &str) -> Option<(String, &str)> {
    let mut characters = text.strip_prefix('"')?.chars();
    let mut content = String::new();
    loop {
        match characters.next()? {
            '"' => return Some((content, characters.as_str().trim_start())),
            '\\' => content.push(characters.next()?),
            character => content.push(character),
        }
    }
}
