//! [`Review`]: decodes a piece of the input, reports its errors and findings, and takes out what is not to be written.

use std::collections::{BTreeSet, HashSet};
use std::mem;

use apimachinery::codec::{
    CodecFactory, Decoded, Decoder, Encoder, Format, Piece, PieceKind, Typing, is_list_of_objects,
};
use apimachinery::meta::{List, RawExtension};
use apimachinery::scheme::Scheme;
use apimachinery::selector::Selector;
use apimachinery::{Error, ErrorKind, FieldPath, GroupVersionKind, Limits, Result, Segment, Unstructured, Value, json};

use super::{Arguments, filter};
use crate::report::{DocumentReport, Progress, Severity};

pub struct Review {
    scheme: Scheme,
    /// Keeps a document as it is written.
    untyped: Decoder,
    /// Reads built-in kinds into their types.
    typed: Decoder,
    encoder: Encoder,
    limits: Limits,
    selector: Selector,
    is_typed: bool,
    is_checked: bool,
    is_strict: bool,
}

impl Review {
    /// `encoder` is the one that will write the documents.
    pub fn new(arguments: &Arguments, codecs: &CodecFactory, encoder: Encoder) -> Self {
        let decoder = codecs.decoder().limits(arguments.limits.get()).drop_unknown(arguments.drop_unknown);
        Self {
            scheme: codecs.scheme().clone(),
            untyped: decoder.clone().typing(Typing::Unstructured),
            typed: decoder.typing(Typing::Mixed),
            limits: arguments.limits.get(),
            selector: arguments.selector.clone().unwrap_or_default(),
            is_typed: arguments.typed || encoder.format() == Format::Protobuf,
            is_checked: !arguments.unstructured,
            is_strict: arguments.strict,
            encoder,
        }
    }

    /// What is to be written of `piece`. A list stays, with its items that are good and match.
    pub fn piece(&self, piece: &Piece, report: &mut DocumentReport<'_>) -> Option<Decoded> {
        let is_typed = self.is_checked && (self.is_typed || piece.format() == Format::Protobuf);
        let decoded = piece.decode(if is_typed { &self.typed } else { &self.untyped });
        let decoded = match decoded {
            Ok(decoded) => decoded,
            Err(error) => {
                report.add(Severity::Error, &error);
                return None;
            }
        };
        if piece.kind() != PieceKind::Item {
            report.start = decoded.position();
        }
        let mut walk = Walk {
            review: self,
            piece,
            progress: report.reporter.progress.clone(),
            findings: decoded.findings().to_vec(),
            placed: decoded.findings().len(),
            blamed: decoded.findings().iter().map(|finding| item_of(finding.path())).collect(),
            errors: Vec::new(),
            mistyped: BTreeSet::new(),
        };
        let kept = walk.document(decoded);
        walk.report(report);
        kept
    }

    /// The finding for a kind that is more likely a mistake than a custom resource.
    fn near_miss(&self, gvk: &GroupVersionKind) -> Option<Error> {
        if !self.is_checked || self.scheme.recognizes(gvk) {
            return None;
        }
        if gvk.kind().contains(|next: char| !next.is_ascii_alphanumeric() && next != '-') {
            let error = Error::invalid("a kind has only ASCII letters, digits and hyphens");
            let hint = "check its spelling, and the indentation of the next line";
            return Some(error.with_hint(hint).within(&FieldPath::new().field("kind")));
        }
        // The group of a custom resource must have a dot.
        if gvk.group().contains('.') && self.scheme.versions(gvk.group()).is_empty() {
            return None;
        }
        self.scheme.new_object(gvk).err().filter(|error| error.hint().is_some())
    }
}

/// The review of one piece. Its methods that return a `bool` tell whether their object is to be written.
struct Walk<'a> {
    review: &'a Review,
    piece: &'a Piece,
    progress: Progress,
    findings: Vec<Error>,
    /// How many of the first findings need no search for their place.
    placed: usize,
    /// The items that had findings when the piece was decoded. `None` stands for all else in the document.
    blamed: HashSet<Option<usize>>,
    errors: Vec<Error>,
    /// The labels that the selector asked for, and that were no strings.
    mistyped: BTreeSet<String>,
}

impl Walk<'_> {
    fn document(&mut self, mut decoded: Decoded) -> Option<Decoded> {
        let gvk = decoded.gvk().clone();
        // An item comes wrapped in its list, whose kind was checked when the list began.
        if self.piece.kind() != PieceKind::Item
            && let Some(near_miss) = self.review.near_miss(&gvk)
        {
            self.findings.push(near_miss);
            self.placed += 1;
            self.blamed.insert(None);
        }
        let object = decoded.object_mut();
        // Unless the items are reviewed one by one, a finding in any of them counts against the whole.
        let mut is_blamed = !self.blamed.is_empty();
        let is_kept = if let Some(object) = object.downcast_mut::<Unstructured>() {
            if is_list_of_objects(object) {
                is_blamed = self.blamed.contains(&None);
            }
            self.object(object, &gvk, &FieldPath::new())
        } else if let Some(list) = object.downcast_mut::<List<RawExtension>>() {
            is_blamed = self.blamed.contains(&None);
            self.raw_items(&mut list.items);
            true
        } else if object.metadata().is_none() && gvk.kind().ends_with("List") {
            self.progress.count_object();
            decoded = match self.typed_list(decoded) {
                Ok(filtered) => filtered,
                Err(error) => {
                    self.errors.push(error);
                    return None;
                }
            };
            true
        } else {
            self.progress.count_object();
            self.review.selector.matches_with(|key| object.metadata()?.label(key))
        };
        (is_kept && !(self.review.is_strict && is_blamed)).then_some(decoded)
    }

    /// An object as it is written, at `path` in the document.
    fn object(&mut self, object: &mut Unstructured, gvk: &GroupVersionKind, path: &FieldPath) -> bool {
        if !is_list_of_objects(object) {
            self.progress.count_object();
            return self.check(object, gvk, path) && filter::matches(&self.review.selector, object, &mut self.mistyped);
        }
        let mut items = items_of(object).map(mem::take).unwrap_or_default();
        let is_kept = self.check(object, gvk, path);
        let mut index = if path.is_empty() { self.piece.first_index() } else { 0 };
        items.retain_mut(|item| {
            let is_refused = path.is_empty() && self.is_refused(index);
            let is_kept = self.item(item, gvk, &path.field("items").index(index));
            index += 1;
            is_kept && !is_refused
        });
        if let Some(place) = items_of(object) {
            *place = items;
        }
        is_kept
    }

    fn item(&mut self, item: &mut Value, list: &GroupVersionKind, path: &FieldPath) -> bool {
        // Nothing is known about the items of any other list, so nothing in them is wrong.
        let must_be_object = self.review.is_checked && self.review.scheme.recognizes(list);
        let Value::Map(members) = item else {
            if must_be_object {
                return self.fail(Error::new(ErrorKind::Type, "expected an object"), path);
            }
            return true;
        };
        let mut object = Unstructured::default();
        mem::swap(object.content_mut(), members);
        let is_kept = match item_gvk(&object, list) {
            Ok(gvk) if object.kind().is_empty() => self.object(&mut object, &gvk, path),
            Ok(gvk) => self.object_of_any_kind(&mut object, &gvk, path),
            Err(error) if must_be_object => self.fail(error, path),
            Err(_) => filter::matches(&self.review.selector, &object, &mut self.mistyped),
        };
        mem::swap(object.content_mut(), members);
        is_kept
    }

    /// An item that names its own kind, which may be a mistake.
    fn object_of_any_kind(&mut self, object: &mut Unstructured, gvk: &GroupVersionKind, path: &FieldPath) -> bool {
        let is_accepted = self.accepts(self.review.near_miss(gvk), path);
        self.object(object, gvk, path) && is_accepted
    }

    fn check(&mut self, object: &mut Unstructured, gvk: &GroupVersionKind, path: &FieldPath) -> bool {
        let checked = if self.review.is_checked { self.review.untyped.check(object, gvk) } else { Ok(Vec::new()) };
        self.review.encoder.respell(object, gvk);
        match checked {
            Ok(findings) => self.accepts(findings, path),
            Err(error) => self.fail(error, path),
        }
    }

    /// The items of a typed `v1` `List`. Each keeps its bytes unless something is taken out of it.
    fn raw_items(&mut self, items: &mut Vec<RawExtension>) {
        let mut index = self.piece.first_index();
        items.retain_mut(|item| {
            let path = FieldPath::new().field("items").index(index);
            let is_refused = self.is_refused(index);
            index += 1;
            match self.raw_item(item, &path) {
                Ok(is_kept) => is_kept && !is_refused,
                Err(error) => self.fail(without_position(&error), &path),
            }
        });
    }

    fn raw_item(&mut self, item: &mut RawExtension, path: &FieldPath) -> Result<bool> {
        let mut decoded = self.review.untyped.decode(item.as_bytes())?;
        let gvk = decoded.gvk().clone();
        // Its duplicate keys were reported with the list.
        let losses = decoded.findings().iter().filter(|finding| finding.kind() == ErrorKind::Lossy);
        let is_accepted = self.accepts(Vec::from_iter(losses.map(without_position)), path);
        let Some(object) = decoded.object_mut().downcast_mut::<Unstructured>() else { return Ok(is_accepted) };
        let before = object.clone();
        let is_kept = self.object_of_any_kind(object, &gvk, path);
        if *object != before {
            *item = RawExtension::new(object)?;
        }
        Ok(is_kept && is_accepted)
    }

    /// A list such as a `PodList`, which was checked when it was decoded.
    fn typed_list(&mut self, decoded: Decoded) -> Result<Decoded> {
        if self.review.selector.is_empty() {
            return Ok(decoded);
        }
        let mut list = Unstructured::from_object(decoded.object())?;
        list.set_gvk(decoded.gvk());
        let Some(items) = items_of(&mut list) else { return Ok(decoded) };
        let count = items.len();
        items.retain(|item| {
            let item = Unstructured::try_from(item.clone()).unwrap_or_default();
            filter::matches(&self.review.selector, &item, &mut self.mistyped)
        });
        if items.len() == count {
            return Ok(decoded);
        }
        // The size was checked on the way in, and JSON may be longer than what came in.
        let limits = self.review.limits.max_document_bytes(usize::MAX);
        self.review.typed.clone().limits(limits).decode(&json::to_vec(&list)?).map_err(|error| without_position(&error))
    }

    /// Whether `--strict` leaves out the item at `index` for its findings in decoding.
    fn is_refused(&self, index: usize) -> bool {
        self.review.is_strict && self.blamed.contains(&Some(index))
    }

    /// Notes the findings of the object at `path`, and says whether it is written in spite of them.
    fn accepts(&mut self, findings: impl IntoIterator<Item = Error>, path: &FieldPath) -> bool {
        let count = self.findings.len();
        self.findings.extend(findings.into_iter().map(|finding| finding.within(path)));
        !self.review.is_strict || self.findings.len() == count
    }

    fn fail(&mut self, error: Error, path: &FieldPath) -> bool {
        self.errors.push(error.within(path));
        false
    }

    /// Prints the errors and findings in the order of their places.
    fn report(mut self, report: &mut DocumentReport<'_>) {
        self.piece.place(&mut self.findings[self.placed..]);
        self.piece.place(&mut self.errors);
        let severity = if self.review.is_strict { Severity::Error } else { Severity::Warning };
        let mut all = Vec::from_iter(self.findings.iter().map(|finding| (severity, finding)));
        all.extend(self.errors.iter().map(|error| (Severity::Error, error)));
        // The note that there are further findings has no place, and goes after them.
        all.sort_by_key(|(_, error)| (error.kind() == ErrorKind::Limit && error.path().is_empty(), error.position()));
        for (severity, error) in all {
            report.add(severity, error);
        }
        for key in &self.mistyped {
            report.warning(&format!("the label {key} is not a string, so the selector takes it as absent; quote it"));
        }
    }
}

fn items_of(list: &mut Unstructured) -> Option<&mut Vec<Value>> {
    list.content_mut().get_mut("items")?.as_list_mut()
}

/// The index of the item of a list that `path` leads into.
fn item_of(path: &FieldPath) -> Option<usize> {
    match path.segments() {
        [Segment::Field(name), Segment::Index(index), ..] if name == "items" => Some(*index),
        _ => None,
    }
}

/// What `item` calls itself. A server leaves that out in a list of one kind, which then supplies it.
fn item_gvk(item: &Unstructured, list: &GroupVersionKind) -> Result<GroupVersionKind> {
    let listed_kind = list.kind().strip_suffix("List").unwrap_or_default();
    let kind = if item.kind().is_empty() { listed_kind } else { item.kind() };
    match (item.api_version(), kind) {
        (_, "") => Err(Error::new(ErrorKind::MissingKind, "the object has no kind")),
        ("", _) if kind == listed_kind => Ok(list.group_version().with_kind(kind)),
        ("", _) => Err(Error::new(ErrorKind::MissingKind, "the object has no apiVersion")),
        (api_version, _) => GroupVersionKind::from_type_meta(api_version, kind),
    }
}

/// For an error in a text that is not the input, whose lines would mislead.
fn without_position(error: &Error) -> Error {
    let bare = Error::new(error.kind(), error.message().to_owned()).within(error.path());
    match error.hint() {
        Some(hint) => bare.with_hint(hint.to_owned()),
        None => bare,
    }
}
