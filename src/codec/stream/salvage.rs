//! [`Salvaged`]: what can still be read of an item or an event that does not decode.

use std::{fmt, mem};

use super::event::INITIAL_EVENTS_END;
use super::{SPARE_DEPTH, with_source};
use crate::codec::Format;
use crate::format::model::{Source, Token};
use crate::protobuf::envelope;
use crate::protobuf::wire::Records;
use crate::{Limits, Result, Str};

/// Parts of an object's metadata, each empty if it could not be read.
#[derive(Clone, Default, PartialEq)]
pub(super) struct Salvaged {
    pub(super) name: Str,
    pub(super) namespace: Str,
    pub(super) resource_version: Str,
    /// Whether the metadata was read to its end. If not, an empty namespace may be one that was not reached.
    pub(super) is_whole: bool,
    /// Whether it has the annotation of the bookmark that ends a watch's initial events.
    pub(super) ends_initial_events: bool,
    /// The `type` of the event that holds the object.
    pub(super) event_type: Str,
}

impl Salvaged {
    /// As much as can be read before `object` turns out to be malformed.
    pub(super) fn of(format: Format, object: &[u8], limits: &Limits) -> Self {
        if format != Format::Protobuf {
            return Self::of_named(format, object, limits, false);
        }
        let mut salvaged = Self::default();
        let message = envelope::open(object).map_or(object, |(_, message)| message);
        salvaged.is_whole = salvaged.read_message(message).unwrap_or(false);
        salvaged
    }

    /// [`of`](Self::of), for an object or a whole event in JSON or CBOR.
    pub(super) fn of_named(format: Format, bytes: &[u8], limits: &Limits, is_event: bool) -> Self {
        let text = (format == Format::Json).then(|| String::from_utf8_lossy(bytes));
        let bytes = text.as_ref().map_or(bytes, |text| text.as_bytes());
        let limits = Limits::NONE.max_depth(limits.max_depth.saturating_add(SPARE_DEPTH));
        let mut salvaged = Self::default();
        if is_event {
            let event_type = with_source!(format, bytes, &limits, |source| string_member(source, "type"));
            salvaged.event_type = event_type.unwrap_or_default();
        }
        let is_whole = with_source!(format, bytes, &limits, |source| salvaged.read_named(source, is_event));
        salvaged.is_whole = is_whole.unwrap_or(false);
        salvaged
    }

    /// Returns whether the metadata was whole.
    fn read_named<'a>(&mut self, source: &mut (impl Source<'a> + Clone), is_event: bool) -> Result<bool> {
        if is_event && !seek_member(source, "object")? {
            return Ok(false);
        }
        if !seek_member(source, "metadata")? || source.peek()? != Token::Map {
            return Ok(false);
        }
        source.enter()?;
        let mut is_whole = true;
        let mut first = true;
        while let Some(key) = source.next_key(mem::take(&mut first))? {
            match (&*key, source.peek()?) {
                ("name", Token::Str) => self.name = source.string()?.into(),
                ("namespace", Token::Str) => self.namespace = source.string()?.into(),
                ("resourceVersion", Token::Str) => self.resource_version = source.string()?.into(),
                ("namespace", token) if token != Token::Null => {
                    is_whole = false;
                    source.skip()?;
                }
                ("annotations", Token::Map) => {
                    self.ends_initial_events = string_member(&mut source.clone(), INITIAL_EVENTS_END)? == "true";
                    source.skip()?;
                }
                _ => source.skip()?,
            }
        }
        Ok(is_whole)
    }

    /// Returns whether the metadata was whole. Every kind has its `ObjectMeta` first.
    fn read_message(&mut self, message: &[u8]) -> Result<bool> {
        let Some((1, metadata)) = Records::new(message).next_record()? else { return Ok(false) };
        let mut records = Records::new(metadata.bytes()?);
        while let Some((tag, payload)) = records.next_record()? {
            match tag {
                1 => self.name = payload.text()?.into(),
                3 => self.namespace = payload.text()?.into(),
                6 => self.resource_version = payload.text()?.into(),
                12 => self.ends_initial_events |= is_end_annotation(payload.bytes()?)?,
                _ => {}
            }
        }
        Ok(true)
    }
}

/// Whether `entry`, a key and a value in protobuf, is the annotation that ends a watch's initial events.
fn is_end_annotation(entry: &[u8]) -> Result<bool> {
    let mut has_key = false;
    let mut has_value = false;
    let mut records = Records::new(entry);
    while let Some((tag, payload)) = records.next_record()? {
        match tag {
            1 => has_key = payload.bytes()? == INITIAL_EVENTS_END.as_bytes(),
            2 => has_value = payload.bytes()? == b"true",
            _ => {}
        }
    }
    Ok(has_key && has_value)
}

/// The member `name` of the map that is next in `source`. It is empty if it is absent or no string.
fn string_member<'a>(source: &mut impl Source<'a>, name: &str) -> Result<Str> {
    if seek_member(source, name)? && source.peek()? == Token::Str {
        return Ok(source.string()?.into());
    }
    Ok(Str::new())
}

/// Steps into the map that is next in `source`, up to the value of the member `name`, if it has one.
pub(super) fn seek_member<'a>(source: &mut impl Source<'a>, name: &str) -> Result<bool> {
    if source.peek()? != Token::Map {
        return Ok(false);
    }
    source.enter()?;
    let mut first = true;
    while let Some(key) = source.next_key(mem::take(&mut first))? {
        if key == name {
            return Ok(true);
        }
        source.peek()?;
        source.skip()?;
    }
    Ok(false)
}

impl fmt::Display for Salvaged {
    fn fmt(&self, f: &mut fmt::Formatter<'_>) -> fmt::Result {
        // The bytes may be a stranger's, and no valid name is longer than this.
        let shown = |text: &str| text.chars().take(253).flat_map(char::escape_debug).collect::<String>();
        if !self.namespace.is_empty() {
            write!(f, "{}/", shown(&self.namespace))?;
        }
        f.write_str(&shown(&self.name))
    }
}
