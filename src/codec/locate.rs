//! Finding the lines of fields in a document that has been read.

use std::collections::HashMap;
use std::ops::Range;

use crate::base::findings::Wanted;
use crate::format::document::Reading;
use crate::format::model::{Source, Token};
use crate::json::reader::Reader;
use crate::{Error, FieldPath, Limits, Map, Result, Segment, yaml};

/// Which part of a field to point at.
#[derive(Clone, Copy, PartialEq, Eq)]
pub(super) enum Spot {
    Key,
    Value,
}

/// The paths that are looked for, as a tree, so that one pass finds them all.
#[derive(Default)]
struct Sought {
    /// The offset of the key, or of the item.
    offset: Option<usize>,
    value_offset: Option<usize>,
    members: Map<Sought>,
    items: HashMap<usize, Sought>,
}

/// For each of `paths`, the offset in `text` of that field, or else of the nearest one above it.
pub(super) fn offsets(
    text: &str,
    span: Range<usize>,
    is_json: bool,
    paths: &[(FieldPath, Spot)],
    limits: &Limits,
) -> Result<Vec<Option<usize>>> {
    let find = |mut reader: Reader<'_>| {
        let mut root = Sought::default();
        for (path, _) in paths {
            root.add(path, limits.max_depth);
        }
        root.search(&mut reader)?;
        Ok(Vec::from_iter(paths.iter().map(|(path, spot)| root.nearest(path, *spot))))
    };
    if is_json {
        return find(Reader::new(text, limits).starting_at(span.start));
    }
    // YAML is read as JSON text, and only findings have their offsets mapped back to the YAML. So each offset
    // is reported as a finding, and then read from it.
    let limits = &limits.max_findings(usize::MAX);
    let mut reading = Reading::new(limits, Wanted::All, false);
    let found = yaml::read_document(text, span, &mut reading, |json, reading| {
        let mark = reading.findings.mark();
        let found = find(Reader::new(json, limits))?;
        for &offset in found.iter().flatten() {
            reading.findings.report(|| Error::invalid("").at(offset));
        }
        Ok((mark, found))
    });
    let (mark, found) = found?.unwrap_or_default();
    let mut moved = reading.findings.since(mark).iter().map(Error::offset);
    Ok(found.into_iter().map(|offset| offset.and_then(|_| moved.next()?)).collect())
}

impl Sought {
    fn add(&mut self, path: &FieldPath, max_depth: usize) {
        let mut parent = self;
        for segment in path.segments().iter().take(max_depth) {
            parent = match segment {
                Segment::Field(name) | Segment::Key(name) => parent.members.get_or_insert_with(name, Self::default),
                Segment::Index(index) => parent.items.entry(*index).or_default(),
            };
        }
    }

    fn nearest(&self, path: &FieldPath, spot: Spot) -> Option<usize> {
        let mut parent = self;
        let mut nearest = None;
        for segment in path.segments() {
            let child = match segment {
                Segment::Field(name) | Segment::Key(name) => parent.members.get(name),
                Segment::Index(index) => parent.items.get(index),
            };
            let Some(child) = child.filter(|child| child.offset.is_some()) else { return nearest };
            nearest = child.offset;
            parent = child;
        }
        if spot == Spot::Value && nearest.is_some() { parent.value_offset } else { nearest }
    }

    fn search(&mut self, reader: &mut Reader<'_>) -> Result<()> {
        let token = reader.peek()?;
        self.offset = self.offset.or(reader.offset());
        self.value_offset = reader.offset();
        let mut count = 0;
        match token {
            Token::Map if !self.members.is_empty() => {
                reader.enter()?;
                while let Some(key) = reader.next_key(count == 0)? {
                    count += 1;
                    match self.members.get_mut(&key) {
                        Some(member) => {
                            member.offset = reader.key_offset();
                            member.search(reader)?;
                        }
                        None => Self::default().search(reader)?,
                    }
                }
            }
            Token::List if !self.items.is_empty() => {
                reader.enter()?;
                while reader.next_item(count == 0)? {
                    self.items.get_mut(&count).unwrap_or(&mut Self::default()).search(reader)?;
                    count += 1;
                }
            }
            _ => reader.skip()?,
        }
        Ok(())
    }
}
