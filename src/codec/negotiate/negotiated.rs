//! [`Negotiated`]: writing a response in the form that was agreed on.

use super::{Choice, Endpoint, MediaType, View, not_acceptable};
use crate::codec::{Encoder, Format};
use crate::meta::{IncludeObjectPolicy, List, PartialObjectMetadata, Status, Table, TableOptions};
use crate::{GroupVersion, Object, Result};

/// The form of a response, which turns any object into that form. See
/// [`negotiate`](crate::codec::CodecFactory::negotiate).
#[derive(Clone, Debug)]
#[must_use]
pub struct Negotiated {
    endpoint: Endpoint,
    best: Choice,
    /// For an object without a protobuf form, if that is the best.
    fallback: Option<Choice>,
    is_watch: bool,
    is_pretty: bool,
    version: Option<GroupVersion>,
    table_options: TableOptions,
}

impl Negotiated {
    pub(super) fn new(endpoint: &Endpoint, best: Choice, fallback: Option<Choice>, is_watch: bool) -> Self {
        let endpoint = endpoint.clone();
        let table_options = TableOptions::default();
        Self { endpoint, best, fallback, is_watch, is_pretty: false, version: None, table_options }
    }

    /// The format and the view.
    pub fn media_type(&self) -> MediaType {
        self.best.media_type
    }

    /// The response's `Content-Type`, for a stream, whose header goes before any object.
    pub fn content_type(&self) -> &'static str {
        self.best.media_type.content_type(self.is_watch)
    }

    /// Converts objects to `version` first.
    pub fn to_version(mut self, version: GroupVersion) -> Self {
        self.version = Some(version);
        self
    }

    /// Indents JSON if the request's `pretty` parameter says so or, without one, if its
    /// `User-Agent` is a browser, curl or wget. A watch is never indented.
    pub fn pretty_for(mut self, parameter: Option<&str>, user_agent: &str) -> Self {
        self.is_pretty = match parameter.unwrap_or_default() {
            "" => ["curl", "Wget", "Mozilla/5.0"].iter().any(|agent| user_agent.starts_with(agent)),
            parameter => matches!(parameter, "1" | "t" | "T" | "true" | "True" | "TRUE"),
        };
        self
    }

    /// Sets how much of its object each row of a table carries.
    pub fn table_options(mut self, options: TableOptions) -> Self {
        self.table_options = options;
        self
    }

    /// Appends `object` to `out` in the agreed form, and returns the `Content-Type`.
    ///
    /// If that form is protobuf and the object has none, it takes the client's next choice.
    pub fn encode(&self, object: &dyn Object, out: &mut Vec<u8>) -> Result<&'static str> {
        let choice = match self.fallback {
            _ if !self.best.needs_tags() || self.has_protobuf(object)? => self.best,
            Some(fallback) => fallback,
            None => {
                let formats = self.endpoint.object_formats().filter(|format| *format != Format::Protobuf);
                return Err(not_acceptable(formats.map(Format::media_type)));
            }
        };
        let encoder = self.plain_encoder(choice);
        match self.replacement(object, choice.media_type.view())? {
            Some(view) => encoder.encode(&*view, out)?,
            None if is_view(object) || object.is::<Status>() => encoder.encode(object, out)?,
            None => self.versioned(encoder).encode(object, out)?,
        }
        let view = if object.is::<Status>() { View::Object } else { choice.media_type.view() };
        Ok(choice.media_type.with_view(view).content_type(false))
    }

    /// The encoder for what [`view_of`](Self::view_of) gives, to write a stream with.
    pub fn encoder(&self) -> Encoder {
        let encoder = self.plain_encoder(self.best);
        if self.best.media_type.view() == View::Object { self.versioned(encoder) } else { encoder }
    }

    /// The table or the metadata that goes in place of `object`; `None` if it goes as it is. So do a
    /// `Status` and a `Table` that the server has made itself.
    pub fn view_of(&self, object: &dyn Object) -> Result<Option<Box<dyn Object>>> {
        self.replacement(object, self.best.media_type.view())
    }

    fn replacement(&self, object: &dyn Object, view: View) -> Result<Option<Box<dyn Object>>> {
        Ok(Some(match view {
            _ if object.is::<Status>() || is_view(object) => return Ok(None),
            View::Object | View::AggregatedDiscovery => return Ok(None),
            View::Metadata => PartialObjectMetadata::of(object)?.into(),
            View::MetadataList => PartialObjectMetadata::list_of(object)?.into(),
            View::Table => {
                let shown =
                    self.version.as_ref().filter(|_| self.table_options.include_object == IncludeObjectPolicy::OBJECT);
                let scheme = self.endpoint.codecs.scheme();
                let converted = shown.map(|version| scheme.convert_to(object.erased_clone(), version)).transpose()?;
                Table::of(converted.as_deref().unwrap_or(object), &self.table_options)?.into()
            }
        }))
    }

    fn plain_encoder(&self, choice: Choice) -> Encoder {
        let is_pretty = (self.is_pretty || choice.is_pretty) && !self.is_watch;
        self.endpoint.codecs.encoder(choice.media_type.format()).pretty(is_pretty)
    }

    fn versioned(&self, encoder: Encoder) -> Encoder {
        match &self.version {
            Some(version) => encoder.to_version(version.clone()),
            None => encoder,
        }
    }

    /// Whether `object` has a protobuf form in the version that is written.
    fn has_protobuf(&self, object: &dyn Object) -> Result<bool> {
        let codecs = &self.endpoint.codecs;
        // These are the same in every version, and are not converted.
        let is_unversioned = is_view(object) || object.is::<Status>();
        let versions = self.version.as_ref().filter(|_| !is_unversioned).map(std::slice::from_ref);
        let goal = codecs.scheme().goal_in(object, versions)?;
        Ok(match codecs.scheme().registry().of_type(object.concrete_type()) {
            _ if !goal.is_met_by(object) => codecs.supports(Format::Protobuf, &goal.gvk),
            Some(info) => info.has_protobuf(),
            None => crate::protobuf::has_form(object.erased_shape()),
        })
    }
}

/// These belong to `meta.k8s.io`, whatever the version of the resource.
fn is_view(object: &dyn Object) -> bool {
    object.is::<Table>() || object.is::<PartialObjectMetadata>() || object.is::<List<PartialObjectMetadata>>()
}
