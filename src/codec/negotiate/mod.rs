//! Content negotiation: what an [`Endpoint`] reads and writes, matched against a request's headers.

mod header;
mod media_type;
mod negotiated;

pub use media_type::{MediaType, View};
pub use negotiated::Negotiated;

use self::header::{ContentType, Range};
use super::{CodecFactory, Decoder, Format};
use crate::meta::Status;
use crate::{Error, ErrorKind, GroupVersionKind, Result};

impl CodecFactory {
    /// The best form for the object itself that an `Accept` header allows. An absent header is the
    /// empty string, and gives JSON. For tables, metadata and watches, see [`Endpoint`].
    ///
    /// ```
    /// use apimachinery::{codec::CodecFactory, meta::Status};
    ///
    /// let codecs = CodecFactory::default();
    /// let mut body = Vec::new();
    /// let content_type = codecs.negotiate("text/html, application/yaml;q=0.9")?.encode(&Status::success(), &mut body)?;
    /// assert_eq!(content_type, "application/yaml");
    ///
    /// assert_eq!(Status::from(codecs.negotiate("text/html").unwrap_err()).code, 406);
    /// # Ok::<(), apimachinery::Error>(())
    /// ```
    pub fn negotiate(&self, accept: &str) -> Result<Negotiated> {
        self.endpoint().negotiate(accept)
    }

    /// An endpoint that serves objects as they are, in every format.
    pub fn endpoint(&self) -> Endpoint {
        Endpoint { codecs: self.clone(), formats: Format::ALL.to_vec(), views: Vec::new(), has_protobuf: true }
    }

    /// The endpoint of a resource of the kind `gvk`, as kube-apiserver has it: with tables and
    /// metadata, and with protobuf for the object only if the kind has that form.
    pub fn endpoint_for(&self, gvk: &GroupVersionKind) -> Endpoint {
        let endpoint = self.endpoint().views([View::Table, View::Metadata, View::MetadataList]);
        Endpoint { has_protobuf: self.supports(Format::Protobuf, gvk), ..endpoint }
    }

    /// The `Accept` header with which a client asks for `view` of the kind `gvk`: protobuf if it
    /// can be read, then JSON, and last the object itself, for a server without that view.
    ///
    /// ```
    /// use apimachinery::codec::{CodecFactory, View};
    ///
    /// let unregistered = apimachinery::GroupVersionKind::new("example.com", "v1", "Pizza");
    /// assert_eq!(CodecFactory::default().accept(&unregistered, View::Object), "application/json");
    /// ```
    pub fn accept(&self, gvk: &GroupVersionKind, view: View) -> String {
        let has_protobuf = match view {
            View::Object | View::AggregatedDiscovery => self.supports(Format::Protobuf, gvk),
            View::Table => false,
            View::Metadata | View::MetadataList => true,
        };
        let formats = has_protobuf.then_some(Format::Protobuf).into_iter().chain([Format::Json]);
        let last_resort = (view != View::Object).then_some(Format::Json.into());
        MediaType::accept(formats.map(|format| MediaType::new(format).with_view(view)).chain(last_resort))
    }
}

/// What one URL of a server reads and writes. Its errors convert to kube-apiserver's
/// [`Status`] for 406 and 415.
///
/// ```
/// use apimachinery::codec::{CodecFactory, Format, View};
/// use apimachinery::{GroupVersionKind, meta::Status};
///
/// let pizzas = CodecFactory::default().endpoint_for(&GroupVersionKind::new("example.com", "v1", "Pizza"));
/// let table = pizzas.negotiate("application/json;as=Table;v=v1;g=meta.k8s.io,application/json")?;
/// assert_eq!(table.media_type().view(), View::Table);
///
/// let error = pizzas.decoder(Format::Protobuf.media_type()).unwrap_err();
/// assert_eq!(Status::from(error).code, 415);
/// # Ok::<(), apimachinery::Error>(())
/// ```
#[derive(Clone, Debug)]
#[must_use]
pub struct Endpoint {
    codecs: CodecFactory,
    formats: Vec<Format>,
    /// Besides the object itself.
    views: Vec<View>,
    /// Whether the object itself has a protobuf form. Its metadata always has.
    has_protobuf: bool,
}

impl Endpoint {
    /// Serves only `formats`. A wildcard or an absent header gets the first.
    pub fn formats(mut self, formats: impl IntoIterator<Item = Format>) -> Self {
        self.formats = formats.into_iter().collect();
        self
    }

    /// Serves `views` besides the object itself.
    pub fn views(mut self, views: impl IntoIterator<Item = View>) -> Self {
        self.views = views.into_iter().collect();
        self
    }

    /// The best form that an `Accept` header allows, or [`ErrorKind::NotAcceptable`]. An absent
    /// header is the empty string.
    pub fn negotiate(&self, accept: &str) -> Result<Negotiated> {
        let mut choices = self.choices(accept);
        let best = choices.next().ok_or_else(|| not_acceptable(self.object_formats().map(Format::media_type)))?;
        let fallback = best.needs_tags().then(|| choices.find(|choice| !choice.needs_tags())).flatten();
        Ok(Negotiated::new(self, best, fallback, false))
    }

    /// [`negotiate`](Self::negotiate), for a watch. YAML has no stream form.
    pub fn negotiate_watch(&self, accept: &str) -> Result<Negotiated> {
        match self.choices(accept).next() {
            Some(best) if best.media_type.format() != Format::Yaml => Ok(Negotiated::new(self, best, None, true)),
            _ => Err(not_acceptable(self.object_formats().filter_map(|format| match format {
                Format::Yaml => None,
                Format::Json => Some("application/json;stream=watch"),
                _ => Some(MediaType::new(format).content_type(true)),
            }))),
        }
    }

    /// A decoder for a request's body, or [`ErrorKind::UnsupportedMediaType`]. An absent
    /// `Content-Type` is the empty string, and means the first format.
    pub fn decoder(&self, content_type: &str) -> Result<Decoder> {
        let named = ContentType::parse(content_type).and_then(|parsed| Format::from_media_type(parsed.essence).ok());
        match self.object_formats().find(|format| content_type.is_empty() || named == Some(*format)) {
            Some(format) => Ok(self.codecs.decoder().format(format)),
            None => {
                let status = Status::unsupported_media_type(self.object_formats().map(Format::media_type));
                Err(Error::new(ErrorKind::UnsupportedMediaType, status.message.to_string()))
            }
        }
    }

    fn object_formats(&self) -> impl Iterator<Item = Format> {
        self.formats.iter().copied().filter(|format| self.serves(*format, View::Object))
    }

    fn serves(&self, format: Format, view: View) -> bool {
        match view {
            View::Object => self.has_protobuf || format != Format::Protobuf,
            View::Table if !matches!(format, Format::Json | Format::Yaml) => false,
            _ => self.views.contains(&view),
        }
    }

    /// Every form that both sides can use, best first.
    fn choices<'a>(&'a self, accept: &'a str) -> impl Iterator<Item = Choice> + 'a {
        Range::ranked(if accept.is_empty() { "*/*" } else { accept }).into_iter().flat_map(move |range| {
            // `sv` is the version of the server's own kinds, such as Status.
            let view = View::named(|name| range.parameter(name))
                .filter(|_| matches!(range.parameter("sv"), None | Some("" | "v1")));
            let stream = range.parameter("stream").unwrap_or_default();
            let is_pretty = range.parameter("pretty") == Some("1");
            self.formats.iter().filter_map(move |&format| {
                let can_stream = stream.is_empty() || (stream == "watch" && format != Format::Yaml);
                let view = view.filter(|view| range.covers(format) && can_stream && self.serves(format, *view))?;
                Some(Choice { media_type: MediaType::new(format).with_view(view), is_pretty })
            })
        })
    }
}

#[derive(Clone, Copy, Debug)]
struct Choice {
    media_type: MediaType,
    is_pretty: bool,
}

impl Choice {
    /// Whether only some kinds can be written so.
    fn needs_tags(&self) -> bool {
        self.media_type == MediaType::new(Format::Protobuf)
    }
}

fn not_acceptable<'a>(supported: impl Iterator<Item = &'a str>) -> Error {
    Error::new(ErrorKind::NotAcceptable, Status::not_acceptable(supported).message.to_string())
}
