//! [`ListEncoder`]: a list to bytes, one item at a time.

use std::fmt;

use super::salvage::seek_member;
use super::{ITEMS, ITEMS_TAG, with_source};
use crate::base::identity::TypeMeta;
use crate::codec::{Encoder, Format};
use crate::format::model::{Source, Token};
use crate::meta::{List, RawExtension};
use crate::protobuf::envelope;
use crate::protobuf::wire::{self, Records};
use crate::reflect::Ref;
use crate::{Error, ErrorKind, GroupVersionKind, Limits, Object, Reflect, Result, Unstructured, cbor, json};

/// Writes a list item by item, in constant memory. The bytes are those of encoding it whole.
///
/// Protobuf states its length before the items, and CBOR their number. For those, go over the items
/// twice: [`measure`](Self::measure) them all, and then [`encode`](Self::encode) them.
///
/// ```
/// use apimachinery::codec::{CodecFactory, Format};
/// use apimachinery::meta::{List, PartialObjectMetadata};
///
/// let items = vec![PartialObjectMetadata::default(); 3];
/// let encoder = CodecFactory::default().encoder(Format::Protobuf);
///
/// let mut list = encoder.list(&List::<PartialObjectMetadata>::default())?;
/// if list.needs_measuring() {
///     for item in &items {
///         list.measure(item)?;
///     }
/// }
/// let mut out = Vec::new();
/// for item in &items {
///     list.encode(item, &mut out)?; // A server would send `out` and clear it.
/// }
/// list.finish(&mut out)?;
/// assert_eq!(out, encoder.to_vec(&List::from(items))?);
/// # Ok::<(), apimachinery::Error>(())
/// ```
pub struct ListEncoder {
    encoder: Encoder,
    gvk: GroupVersionKind,
    style: Style,
    /// The empty list: a document, or a bare message.
    empty: Vec<u8>,
    /// Where in it the items go.
    gap: usize,
    measured: Size,
    written: Size,
    scratch: Vec<u8>,
}

/// How a list holds its items.
enum Style {
    /// Without their kind, which is the list's less `List`.
    Bare(GroupVersionKind),
    /// With their kind.
    Whole,
    /// As JSON within a `RawExtension`.
    Raw,
}

#[derive(Clone, Copy, Debug, Default, PartialEq)]
struct Size {
    items: usize,
    /// Counted for protobuf only.
    bytes: u64,
}

impl Encoder {
    /// Starts to write a list. `empty` is that list without its items, and gives the kind and the
    /// metadata. It is a [`List`], or an [`Unstructured`] with `items: []`. YAML is refused.
    pub fn list(&self, empty: &dyn Object) -> Result<ListEncoder> {
        let format = self.format().streamed()?;
        let gvk = self.scheme.goal_in(empty, self.versions.as_deref())?.gvk;
        let mut bytes = self.to_vec(empty)?;
        let gap = if format == Format::Protobuf {
            bytes = envelope::open(&bytes)?.1.to_vec();
            gap_in_message(&bytes)?.filter(|_| gvk.kind().ends_with("List"))
        } else {
            with_source!(format, &bytes, &Limits::DEFAULT, |source| {
                enter_empty_items(source).map(|is_empty| is_empty.then(|| source.position()))
            })?
        };
        let gap = gap.ok_or_else(|| {
            Error::invalid(format!("this {} is not an empty list", TypeMeta::from(&gvk)))
                .with_hint("start from a list without items, and pass them one by one")
        })?;
        let mut encoder = self.clone();
        let style = if empty.is::<List<RawExtension>>() {
            Style::Raw
        } else if empty.is::<Unstructured>() {
            Style::Whole
        } else {
            if encoder.versions.is_some() {
                encoder = encoder.to_version(gvk.group_version());
            }
            Style::Bare(gvk.group_version().with_kind(gvk.kind().strip_suffix("List").unwrap_or_default()))
        };
        Ok(ListEncoder {
            encoder,
            gvk,
            style,
            empty: bytes,
            gap,
            measured: Size::default(),
            written: Size::default(),
            scratch: Vec::new(),
        })
    }
}

/// Steps into `items`, and tells whether that is an empty list.
fn enter_empty_items<'a>(source: &mut (impl Source<'a> + Clone)) -> Result<bool> {
    if !seek_member(source, ITEMS)? || source.peek()? != Token::List {
        return Ok(false);
    }
    source.enter()?;
    Ok(!source.clone().next_item(true)?)
}

/// The offset at which the items belong, if there are none.
fn gap_in_message(message: &[u8]) -> Result<Option<usize>> {
    let mut records = Records::new(message);
    let mut gap = 0;
    while let Some((tag, _)) = records.next_record()? {
        match tag {
            ..ITEMS_TAG => gap = message.len() - records.rest().len(),
            ITEMS_TAG => return Ok(None),
            _ => {}
        }
    }
    Ok(Some(gap))
}

impl ListEncoder {
    /// Whether the format needs every item [measured](Self::measure) before the first is encoded.
    pub fn needs_measuring(&self) -> bool {
        self.encoder.format() != Format::Json
    }

    /// Counts `item` towards the size of the list, and keeps nothing of it.
    pub fn measure(&mut self, item: &dyn Object) -> Result<()> {
        if self.written.items > 0 {
            return Err(Error::invalid("an item cannot be measured once the list has begun"));
        }
        if self.encoder.format() == Format::Protobuf {
            let mut scratch = std::mem::take(&mut self.scratch);
            scratch.clear();
            self.item(item, &mut scratch).map_err(|error| error.in_item(self.measured.items).in_member(ITEMS))?;
            self.measured.bytes += scratch.len() as u64;
            self.scratch = scratch;
        }
        self.measured.items += 1;
        Ok(())
    }

    /// Appends `item` to `out`, after the start of the list if it is the first. After an error, `out`
    /// and the encoder are as they were.
    pub fn encode(&mut self, item: &dyn Object, out: &mut Vec<u8>) -> Result<()> {
        let start = out.len();
        self.append(item, out).inspect_err(|_| out.truncate(start))
    }

    /// Appends the end of the list. It is an error if the items were not those that were measured.
    pub fn finish(self, out: &mut Vec<u8>) -> Result<()> {
        if self.needs_measuring() && self.written != self.measured {
            return Err(self.not_as_measured());
        }
        if self.written.items == 0 {
            self.begin(out);
        } else if self.is_indented() {
            out.extend_from_slice(b"\n  ");
        }
        out.extend_from_slice(&self.empty[self.gap..]);
        if self.encoder.format() == Format::Protobuf {
            envelope::put_tail(out);
        }
        Ok(())
    }

    fn begin(&self, out: &mut Vec<u8>) {
        if self.encoder.format() == Format::Protobuf {
            envelope::put_head(out, &TypeMeta::from(&self.gvk));
            wire::put_key(out, envelope::RAW, wire::DELIMITED);
            wire::put_varint(out, self.empty.len() as u64 + self.measured.bytes);
        }
        out.extend_from_slice(&self.empty[..self.gap]);
        if self.encoder.format() == Format::Cbor {
            // The last byte said that there are no items.
            out.pop();
            cbor::head::put(out, cbor::head::LIST, self.measured.items as u64);
        }
    }

    fn append(&mut self, item: &dyn Object, out: &mut Vec<u8>) -> Result<()> {
        let format = self.encoder.format();
        match self.written.items {
            0 => self.begin(out),
            _ if format == Format::Json => out.push(b','),
            _ => {}
        }
        let start = out.len();
        self.item(item, out).map_err(|error| error.in_item(self.written.items).in_member(ITEMS))?;
        if self.is_indented() {
            self.scratch.clear();
            json::indent(&mut self.scratch, &out[start..], &self.encoder.limits)?;
            out.truncate(start);
            for line in self.scratch.split(|&byte| byte == b'\n') {
                out.extend_from_slice(b"\n    ");
                out.extend_from_slice(line);
            }
        }
        let bytes = if format == Format::Protobuf { (out.len() - start) as u64 } else { 0 };
        let written = Size { items: self.written.items + 1, bytes: self.written.bytes + bytes };
        if self.needs_measuring() && (written.items > self.measured.items || written.bytes > self.measured.bytes) {
            return Err(self.not_as_measured());
        }
        self.written = written;
        Ok(())
    }

    /// Appends `item` in the list's version.
    fn item(&self, item: &dyn Object, out: &mut Vec<u8>) -> Result<()> {
        let Encoder { scheme, versions, drop_unknown, .. } = &self.encoder;
        let goal = scheme.goal_in(item, versions.as_deref())?;
        let converted =
            if goal.is_met_by(item) { None } else { Some(scheme.convert_to_goal(item.erased_clone(), &goal)?) };
        let item = converted.as_deref().unwrap_or(item);
        if goal.gvk.is_internal() {
            return Err(crate::codec::internal_on_the_wire(&goal.gvk));
        }
        let type_meta = TypeMeta::from(&goal.gvk);
        match &self.style {
            Style::Bare(wanted) if !wanted.kind().is_empty() && *wanted != goal.gvk => {
                Err(type_meta.wrong_kind(&wanted.into()))
            }
            Style::Bare(_) if self.encoder.format() == Format::Protobuf => {
                wire::put_object(out, ITEMS_TAG, |out| self.encoder.write_message(item, &type_meta, out))
            }
            Style::Bare(_) => self.named(item.erased_view(), None, out),
            Style::Whole => self.named(item.erased_view(), Some(&type_meta), out),
            Style::Raw => {
                let mut text = Vec::new();
                json::write(&mut text, item.erased_view(), Some(&type_meta), *drop_unknown)?;
                if self.encoder.format() != Format::Protobuf {
                    return self.named(RawExtension::from_bytes(text).view(), None, out);
                }
                let start = wire::open(out, ITEMS_TAG);
                wire::put_bytes(out, 1, &text);
                wire::close(out, start);
                Ok(())
            }
        }
    }

    fn named(&self, item: Ref<'_>, type_meta: Option<&TypeMeta>, out: &mut Vec<u8>) -> Result<()> {
        let write = if self.encoder.format() == Format::Cbor { cbor::write_item } else { json::write };
        write(out, item, type_meta, self.encoder.drop_unknown)
    }

    fn is_indented(&self) -> bool {
        self.encoder.format() == Format::Json && self.encoder.pretty
    }

    fn not_as_measured(&self) -> Error {
        let message = format!("the items of a {} list are not those that were measured", self.encoder.format());
        Error::new(ErrorKind::Invalid, message).with_hint("measure every item first, and then encode the same items")
    }
}

impl fmt::Debug for ListEncoder {
    fn fmt(&self, f: &mut fmt::Formatter<'_>) -> fmt::Result {
        f.debug_struct("ListEncoder").field("gvk", &self.gvk).field("written", &self.written).finish_non_exhaustive()
    }
}
