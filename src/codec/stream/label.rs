//! [`Label`]: what an object is called, read from bytes that may not decode.

use std::{fmt, mem};

use super::{SPARE_DEPTH, with_source};
use crate::codec::Format;
use crate::format::model::{Source, Token};
use crate::protobuf::envelope;
use crate::protobuf::wire::Records;
use crate::{Limits, Result, Str};

/// Parts of an object's metadata, each empty if it could not be read.
#[derive(Clone, Default, PartialEq)]
pub(super) struct Label {
    pub(super) name: Str,
    pub(super) namespace: Str,
    pub(super) resource_version: Str,
}

impl Label {
    /// As much as can be read before `object` turns out to be malformed.
    pub(super) fn of(format: Format, object: &[u8], limits: &Limits) -> Self {
        if format != Format::Protobuf {
            return Self::within(format, object, limits, &[]);
        }
        let mut label = Self::default();
        let _ = label.read_message(envelope::open(object).map_or(object, |(_, message)| message));
        label
    }

    /// [`of`](Self::of), for the object at `path` in a format with named members.
    pub(super) fn within(format: Format, bytes: &[u8], limits: &Limits, path: &[&str]) -> Self {
        let text = (format == Format::Json).then(|| String::from_utf8_lossy(bytes));
        let bytes = text.as_ref().map_or(bytes, |text| text.as_bytes());
        let mut label = Self::default();
        let limits = Limits::NONE.max_depth(limits.max_depth.saturating_add(SPARE_DEPTH));
        let _ = with_source!(format, bytes, &limits, |source| label.read_named(source, path));
        label
    }

    fn read_named<'a>(&mut self, source: &mut impl Source<'a>, path: &[&str]) -> Result<()> {
        for name in path.iter().chain(&["metadata"]) {
            if !seek_member(source, name)? {
                return Ok(());
            }
        }
        if source.peek()? != Token::Map {
            return Ok(());
        }
        source.enter()?;
        let mut first = true;
        while let Some(key) = source.next_key(mem::take(&mut first))? {
            match (&*key, source.peek()?) {
                ("name", Token::Str) => self.name = source.string()?.into(),
                ("namespace", Token::Str) => self.namespace = source.string()?.into(),
                ("resourceVersion", Token::Str) => self.resource_version = source.string()?.into(),
                _ => source.skip()?,
            }
        }
        Ok(())
    }

    /// Every kind has its `ObjectMeta` first.
    fn read_message(&mut self, message: &[u8]) -> Result<()> {
        let Some((1, metadata)) = Records::new(message).next_record()? else { return Ok(()) };
        let mut records = Records::new(metadata.bytes()?);
        while let Some((tag, payload)) = records.next_record()? {
            match tag {
                1 => self.name = payload.text()?.into(),
                3 => self.namespace = payload.text()?.into(),
                6 => self.resource_version = payload.text()?.into(),
                _ => {}
            }
        }
        Ok(())
    }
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

impl fmt::Display for Label {
    fn fmt(&self, f: &mut fmt::Formatter<'_>) -> fmt::Result {
        // The bytes may be a stranger's, and no valid name is longer than this.
        let shown = |text: &str| text.chars().take(253).flat_map(char::escape_debug).collect::<String>();
        if !self.namespace.is_empty() {
            write!(f, "{}/", shown(&self.namespace))?;
        }
        f.write_str(&shown(&self.name))
    }
}
