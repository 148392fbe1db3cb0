//! Deciding what the items of a list are, and decoding them.
//!
//! The items of built-in lists are bare: they name no kind. Those of other lists do.

use std::any::TypeId;

use super::read::{Objects, raw_content};
use super::split::Head;
use super::with_source;
use crate::base::identity::TypeMeta;
use crate::codec::decoder::{Identified, Partial};
use crate::codec::{Decoded, Documents, Format};
use crate::format::document::Reading;
use crate::format::model::{self, Source, Token};
use crate::protobuf::{envelope, wire};
use crate::{Error, GroupVersionKind, Result, Unstructured};

pub(super) struct Items<T: ?Sized> {
    pub(super) objects: Objects<T>,
    format: Format,
    /// The type and the identity that bare items are given.
    presumed: Option<(TypeId, GroupVersionKind)>,
    /// The latest item was bare, so the next is not searched for a kind before it is read.
    was_bare: bool,
    /// The length of the latest item.
    length: usize,
}

impl<T: ?Sized> Items<T> {
    pub(super) fn new(mut objects: Objects<T>, format: Format) -> Self {
        // The raw items of a `v1` `List` may be in another format than the list.
        objects.decoder.format = None;
        Self { objects, format, presumed: None, was_bare: false, length: 0 }
    }

    /// Whether only the list's kind, which is yet to come, can tell what `item` is.
    pub(super) fn must_wait(&self, item: &[u8]) -> bool {
        let Objects { decoder, target, .. } = &self.objects;
        let has_default = || {
            decoder.default_gvk.is_some()
                || (!decoder.converts && decoder.choose(&TypeMeta::default(), *target).is_ok())
        };
        self.partial().is_none() && self.presumed.is_none() && self.is_bare(item) && !has_default()
    }

    /// Decodes the item that `rest` starts with and gives its length, if it is likely to be all there
    /// and turns out to be good. That spares a pass to find its end.
    pub(super) fn decode_ahead(&mut self, rest: &[u8]) -> Option<(usize, Result<Decoded<T>>)> {
        if self.length == 0 || rest.len() < self.length {
            return None;
        }
        // A failed attempt costs at most twice the item before it, which keeps the time linear.
        let limits = &self.objects.decoder.limits;
        let longest = (2 * self.length).min(limits.max_frame_bytes).min(limits.max_document_bytes);
        let mut window = &rest[..rest.len().min(longest)];
        // The window may end within a character, and would then fail the check for UTF-8.
        while let (Format::Json, [whole_characters @ .., 0x80..=0xFF]) = (self.format, window) {
            window = whole_characters;
        }
        let (length, item) = self.decode_like_the_last(window)?;
        self.length = length;
        Some((length, item))
    }

    /// Decodes a whole item. The outer error is about the list, and so about every item.
    pub(super) fn decode(&mut self, item: &[u8], head: &Head) -> Result<Result<Decoded<T>>> {
        self.length = item.len();
        if let Err(error) = self.objects.decoder.limits.check_document(item.len()) {
            return Ok(Err(error));
        }
        // Such items are not searched for a kind, so any of them may be bare.
        if self.partial().is_some() && self.objects.decoder.default_gvk.is_none() {
            self.objects.decoder.default_gvk = head.item_gvk();
        }
        if self.format == Format::Protobuf {
            return if head.type_meta.kind == "List" {
                Ok(self.decode_raw(item))
            } else {
                self.decode_message(item, head)
            };
        }
        if let Some((_, decoded)) = self.decode_like_the_last(item) {
            return Ok(decoded);
        }
        self.was_bare = self.is_bare(item);
        if self.was_bare {
            self.presume(head)?;
        }
        Ok(self.objects.decode(self.format, item))
    }

    /// Checks that bare items were taken for what the list, now that it has ended, says they are.
    pub(super) fn confirm(&self, head: &Head) -> Result<()> {
        let (Some((id, presumed)), Some(stated)) = (&self.presumed, head.item_gvk()) else { return Ok(()) };
        let type_meta = TypeMeta::from(&stated);
        let (chosen, _) = self.objects.decoder.choose(&type_meta, self.objects.target)?;
        // One type may have several identities, but an untyped object holds the one it was given.
        if *presumed == stated || (chosen.id == *id && *id != TypeId::of::<Unstructured>()) {
            return Ok(());
        }
        Err(type_meta.wrong_kind(&presumed.into()))
    }

    /// Only the metadata is asked for, which objects of any kind have.
    fn partial(&self) -> Option<Partial> {
        Partial::of(self.objects.target)
    }

    fn is_bare(&self, item: &[u8]) -> bool {
        let sniff = || with_source!(self.format, item, &self.objects.decoder.limits, |it| model::sniff(it, false));
        self.format == Format::Protobuf || sniff().is_ok_and(|type_meta| type_meta.members().count() < 2)
    }

    /// Settles what bare items are, at the first of them.
    fn presume(&mut self, head: &Head) -> Result<()> {
        if self.presumed.is_some() || self.partial().is_some() {
            return Ok(());
        }
        let Objects { decoder, target, .. } = &mut self.objects;
        let stated = head.item_gvk();
        let is_stated = stated.is_some();
        decoder.default_gvk = stated.or(decoder.default_gvk.take());
        match decoder.choose(&TypeMeta::default(), *target) {
            Ok((chosen, gvk)) => self.presumed = Some((chosen.id, gvk)),
            Err(error) if is_stated => return Err(error),
            Err(_) => {}
        }
        Ok(())
    }

    fn decode_like_the_last(&self, bytes: &[u8]) -> Option<(usize, Result<Decoded<T>>)> {
        let decoder = &self.objects.decoder;
        let mut reading = decoder.reading();
        let read = with_source!(self.format, bytes, &decoder.limits, |source| {
            Ok(self.read_like_the_last(source, &mut reading).map(|read| (source.position(), read)))
        });
        let (length, read) = read.ok().flatten()?;
        Some((length, self.objects.accept(self.format, read, reading)))
    }

    fn read_like_the_last<'a, S: Source<'a> + Clone>(
        &self,
        source: &mut S,
        reading: &mut Reading<'_>,
    ) -> Option<Identified> {
        if let Some(partial) = self.partial() {
            return self.objects.decoder.read_partial_named(source, partial, reading).ok();
        }
        let type_meta = match source.peek().ok()? {
            Token::Map if self.was_bare && self.presumed.is_some() => TypeMeta::default(),
            _ => model::sniff(&mut source.clone(), false).ok().filter(|stated| stated.members().count() == 2)?,
        };
        self.objects.decoder.read_presuming(type_meta, source, self.objects.target, reading).ok()
    }

    fn decode_message(&mut self, message: &[u8], head: &Head) -> Result<Result<Decoded<T>>> {
        self.presume(head)?;
        if self.partial().is_some() {
            let mut document = Vec::with_capacity(message.len() + 32);
            envelope::put_head(&mut document, &TypeMeta::default());
            wire::put_bytes(&mut document, envelope::RAW, message);
            return Ok(self.objects.decode(self.format, &document));
        }
        let Objects { decoder, target, .. } = &self.objects;
        let mut reading = decoder.reading();
        let read = decoder.read_message(&TypeMeta::default(), message, *target, &mut reading);
        Ok(read.and_then(|read| self.objects.accept(self.format, read, reading)))
    }

    /// An item of a protobuf `v1` `List` is a `RawExtension` around a document of its own.
    fn decode_raw(&self, message: &[u8]) -> Result<Decoded<T>> {
        let document = raw_content(message)?.ok_or_else(|| Error::mismatch("an object", "null"))?;
        self.objects.narrow(Documents::new(&self.objects.decoder, document, self.objects.target).only()?)
    }
}
