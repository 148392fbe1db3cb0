//! [`WatchDecoder`]: the body of a watch to events.

use std::ops::Range;
use std::{fmt, mem};

use super::inbox::Inbox;
use super::read::{Objects, raw_content, read_bare};
use super::salvage::Salvaged;
use super::{Event, StreamError, with_source};
use crate::cbor::head::{MAP, SIMPLE, TAG};
use crate::codec::{Decoded, Decoder, FieldValidation, Format};
use crate::format::model::{self, Source, Token};
use crate::meta::Status;
use crate::protobuf::envelope;
use crate::protobuf::wire::Records;
use crate::{Error, ErrorKind, Kind, Object, Reflect, Result, Str};

const TYPE: &str = "type";
const OBJECT: &str = "object";

/// Turns the body of a watch into events, from chunks that are cut at any byte.
///
/// As an iterator it gives the events that are complete, and `None` until the next
/// [`push`](Self::push). A bad event is an error after which the others follow.
///
/// ```
/// use apimachinery::codec::{CodecFactory, Event, Format};
/// use apimachinery::meta::PartialObjectMetadata;
///
/// let mut watch = CodecFactory::default().decoder().watch_as::<PartialObjectMetadata>(Format::Json)?;
/// assert!(watch.push(br#"{"type":"ADDED","object":{"metadata":{"na"#).next().is_none());
/// for event in watch.push(br#"me":"web","resourceVersion":"7"}}}"#) {
///     assert!(matches!(event?, Event::Added(added) if added.object().metadata.name == "web"));
/// }
/// assert_eq!(watch.resource_version(), Some("7"));
/// watch.finish()?;
/// # Ok::<(), apimachinery::Error>(())
/// ```
pub struct WatchDecoder<T: ?Sized = dyn Object> {
    objects: Objects<T>,
    inbox: Inbox,
    /// How many events have been handed out, good or bad.
    count: usize,
    resource_version: Str,
    initial_events_end: Option<Str>,
}

impl Decoder {
    /// Starts to read a watch, whose objects are decoded as by [`decode`](Self::decode). YAML is refused.
    pub fn watch(&self, format: Format) -> Result<WatchDecoder> {
        WatchDecoder::new(Objects::any(self), format)
    }

    /// [`watch`](Self::watch), with objects that are decoded as by [`decode_as`](Self::decode_as).
    pub fn watch_as<T: Object + Reflect>(&self, format: Format) -> Result<WatchDecoder<T>> {
        WatchDecoder::new(Objects::typed(self), format)
    }
}

impl<T: Object + ?Sized> WatchDecoder<T> {
    fn new(objects: Objects<T>, format: Format) -> Result<Self> {
        let inbox = Inbox::new(format.streamed()?, objects.decoder.limits);
        Ok(Self { objects, inbox, count: 0, resource_version: Str::default(), initial_events_end: None })
    }

    /// Takes the next chunk of the body, and returns the decoder to iterate over.
    pub fn push(&mut self, chunk: &[u8]) -> &mut Self {
        self.inbox.push(chunk);
        self
    }

    /// Where to resume: the resource version of the latest event, even of one that did not decode.
    ///
    /// A watch that resumes there does not repeat that event, which may have been a deletion. `ListWatch` in the
    /// module `rest` takes care of that. Initial events come in no order, so do not resume before they have
    /// [ended](Self::initial_events_end).
    pub fn resource_version(&self) -> Option<&str> {
        Some(&*self.resource_version).filter(|version| !version.is_empty())
    }

    /// The resource version of the bookmark that ended the initial events, once it has been taken.
    ///
    /// Unlike [`Event::is_initial_events_end`], this also notices a bookmark that does not decode.
    pub fn initial_events_end(&self) -> Option<&str> {
        self.initial_events_end.as_deref()
    }

    /// Says that the body has ended. It is an error if that is within an event, if the stream has
    /// failed, or if events were not taken.
    pub fn finish(mut self) -> Result<(), StreamError> {
        let has_more = self.next().is_some();
        if let Some(error) = self.inbox.error() {
            return Err(error.clone());
        }
        match self.inbox.rest() {
            _ if has_more => Err(StreamError::fatal(Error::invalid("the watch has events that were not taken"), None)),
            [] => Ok(()),
            rest => Err(self.status_instead(rest).unwrap_or_else(|| self.inbox.cut_short("an event"))),
        }
    }

    fn next_frame(&mut self) -> Result<Option<Range<usize>>> {
        let inbox = &mut self.inbox;
        if inbox.format == Format::Json && inbox.next_token().is_some_and(|byte| byte != b'{') {
            return Err(Error::syntax("invalid JSON: expected `{` to start an event"));
        }
        match inbox.format {
            Format::Protobuf => match inbox.rest().first_chunk::<4>() {
                // An envelope in place of the watch is a Status, which only the end of the body delimits.
                Some(magic) if self.count == 0 && magic == envelope::MAGIC => {
                    inbox.check_size(inbox.rest().len()).map(|()| None)
                }
                Some(&length) => inbox.counted(length.len(), u32::from_be_bytes(length).into()),
                None => Ok(None),
            },
            // Almost any bytes are CBOR of some sort, such as a proxy's error page.
            Format::Cbor if inbox.rest().first().is_some_and(|first| !matches!(first & SIMPLE, MAP | TAG)) => {
                Err(Error::syntax("invalid CBOR: expected a map to start an event"))
            }
            _ => inbox.value(),
        }
    }

    /// The outer error is fatal.
    fn advance(&mut self) -> Result<Option<<Self as Iterator>::Item>, StreamError> {
        let Some(range) = self.next_frame().map_err(|error| self.inbox.fatal(error))? else { return Ok(None) };
        let frame = self.inbox.get(&range);
        let outcome = match self.event(frame) {
            Ok(event) => {
                if let Some(version) = event.resource_version() {
                    self.resource_version = version.into();
                    if event.is_initial_events_end() {
                        self.initial_events_end = Some(version.into());
                    }
                } else if event.object().is_some() {
                    // The type may not show its metadata.
                    self.advance_past(&self.salvage(frame));
                }
                Ok(event)
            }
            Err(error) => {
                self.inbox.check_framing(&range).map_err(|error| self.inbox.fatal(error))?;
                if self.inbox.format != Format::Protobuf
                    && let Some(error) = self.status_instead(frame)
                {
                    return Err(error);
                }
                let salvaged = self.salvage(frame);
                self.advance_past(&salvaged);
                Err(StreamError::of_piece(error, "event", self.count, salvaged))
            }
        };
        self.count += 1;
        Ok(Some(outcome))
    }

    fn event(&self, frame: &[u8]) -> Result<Event<Decoded<T>>> {
        let format = self.inbox.format;
        if format != Format::Protobuf {
            return with_source!(format, frame, &self.objects.decoder.limits, |it| self.named_event(it, frame.len()));
        }
        let (type_name, object) = open_event(frame)?;
        match Event::variant(type_name) {
            Some(variant) => self.objects.decode(format, object).map(variant),
            None => check_is_error(type_name).and_then(|()| self.statuses().decode(format, object)).map(error_event),
        }
    }

    fn named_event<'a, S: Source<'a> + Clone>(&self, source: &mut S, length: usize) -> Result<Event<Decoded<T>>> {
        self.objects.decoder.limits.check_document(length)?;
        match source.peek()? {
            Token::Map => source.enter()?,
            other => return Err(Error::mismatch("an event", other.name())),
        }
        let mut type_name = None;
        let mut event = None;
        // An object that comes before the type is read afterwards, since an `ERROR` holds a `Status`.
        let mut postponed = None;
        let mut first = true;
        while let Some(key) = source.next_key(mem::take(&mut first))? {
            match (&*key, source.peek()?, &type_name) {
                (TYPE, _, Some(_)) => return Err(crate::format::document::duplicate_field(TYPE)),
                (TYPE, Token::Str, None) => type_name = Some(source.string()?),
                (OBJECT, ..) if event.is_some() || postponed.is_some() => {
                    return Err(crate::format::document::duplicate_field(OBJECT));
                }
                (OBJECT, _, Some(type_name)) => event = Some(self.named_object(type_name, source)?),
                (OBJECT, _, None) => {
                    postponed = Some(source.clone());
                    source.skip()?;
                }
                _ => source.skip()?,
            }
        }
        match (event, type_name, postponed) {
            (Some(event), ..) => Ok(event),
            (None, Some(type_name), Some(mut object)) => self.named_object(&type_name, &mut object),
            (None, Some(_), None) => Err(lacks(OBJECT)),
            (None, None, _) => Err(lacks(TYPE)),
        }
    }

    fn named_object<'a, S: Source<'a> + Clone>(&self, type_name: &str, source: &mut S) -> Result<Event<Decoded<T>>> {
        let format = self.inbox.format;
        match Event::variant(type_name) {
            Some(variant) => self.objects.read(format, source).map(variant),
            None => check_is_error(type_name).and_then(|()| self.statuses().read(format, source)).map(error_event),
        }
    }

    /// Whatever the caller asked of objects, the reason why a watch ends must get through.
    fn statuses(&self) -> Objects<Status> {
        let Decoder { scheme, limits, .. } = &self.objects.decoder;
        Objects::typed(&Decoder::new(scheme.clone()).limits(*limits).field_validation(FieldValidation::Ignore))
    }

    /// The error for a body that is a `Status`, as that of a refused request is.
    fn status_instead(&self, body: &[u8]) -> Option<StreamError> {
        let format = self.inbox.format;
        let decoder = &self.objects.decoder;
        let (type_meta, body) = match format {
            Format::Protobuf => envelope::open(body).ok()?,
            _ => (with_source!(format, body, &decoder.limits, |source| model::sniff(source, true)).ok()?, body),
        };
        if self.count > 0 || type_meta.kind != Status::GVK.kind() {
            return None;
        }
        Some(StreamError::unexpected_status(read_bare(format, body, &mut decoder.reading()).ok()?, "watch"))
    }

    fn salvage(&self, frame: &[u8]) -> Salvaged {
        let format = self.inbox.format;
        let limits = &self.objects.decoder.limits;
        if format != Format::Protobuf {
            return Salvaged::of_named(format, frame, limits, true);
        }
        let (type_name, object) = open_event(frame).unwrap_or_default();
        Salvaged { event_type: type_name.into(), ..Salvaged::of(format, object, limits) }
    }

    fn advance_past(&mut self, event: &Salvaged) {
        if event.resource_version.is_empty() {
            return;
        }
        self.resource_version = event.resource_version.clone();
        if event.event_type == "BOOKMARK" && event.ends_initial_events {
            self.initial_events_end = Some(event.resource_version.clone());
        }
    }
}

/// The type and the object of a protobuf frame.
fn open_event(frame: &[u8]) -> Result<(&str, &[u8])> {
    let mut type_name = None;
    let mut object = None;
    let mut records = Records::new(frame);
    while let Some((tag, payload)) = records.next_record()? {
        match tag {
            1 => type_name = Some(payload.text()?),
            2 => object = raw_content(payload.bytes()?)?,
            _ => {}
        }
    }
    Ok((type_name.ok_or_else(|| lacks(TYPE))?, object.ok_or_else(|| lacks(OBJECT))?))
}

fn check_is_error(type_name: &str) -> Result<()> {
    match type_name {
        "ERROR" => Ok(()),
        _ => Err(Error::invalid("the event's type is none of ADDED, MODIFIED, DELETED, BOOKMARK and ERROR")),
    }
}

fn error_event<T>(status: Decoded<Status>) -> Event<T> {
    Event::Error(status.into_object())
}

fn lacks(member: &str) -> Error {
    Error::new(ErrorKind::Invalid, format!("the event has no {member}"))
}

impl<T: Object + ?Sized> Iterator for WatchDecoder<T> {
    type Item = Result<Event<Decoded<T>>, StreamError>;

    fn next(&mut self) -> Option<Self::Item> {
        if self.inbox.error().is_none() {
            match self.advance() {
                Ok(next) => return next,
                Err(error) => self.inbox.fail(error),
            }
        }
        self.inbox.report().map(Err)
    }
}

impl<T: ?Sized> fmt::Debug for WatchDecoder<T> {
    fn fmt(&self, f: &mut fmt::Formatter<'_>) -> fmt::Result {
        f.debug_struct("WatchDecoder").field("inbox", &self.inbox).field("events", &self.count).finish_non_exhaustive()
    }
}
