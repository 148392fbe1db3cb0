//! [`FieldSet`], a set of places within an object, and its form in `managedFields`.

use std::fmt;

use super::path_element::PathElement;
use crate::format::model::{Source, Token};
use crate::json::reader::Reader;
use crate::meta::FieldsV1;
use crate::{Error, FieldPath, Limits, Result, Segment, Value, json};

/// A set of fields and list items, such as those that one manager owns.
///
/// A field and the fields within it are separate members.
///
/// ```
/// use apimachinery::meta::FieldsV1;
/// use apimachinery::patch::FieldSet;
///
/// let json = r#"{"f:spec":{"f:ports":{"k:{\"port\":80}":{".":{},"f:name":{}}}}}"#;
/// let owned = FieldSet::from_fields_v1(&FieldsV1::from_bytes(json))?;
/// let paths: Vec<String> = owned.paths().iter().map(ToString::to_string).collect();
/// assert_eq!(paths, ["spec.ports[port=80]", "spec.ports[port=80].name"]);
/// assert_eq!(owned.to_fields_v1()?.as_bytes(), json.as_bytes());
/// # Ok::<(), apimachinery::Error>(())
/// ```
#[derive(Clone, Default, PartialEq, Eq)]
pub struct FieldSet {
    /// Sorted by element, with no element twice and none that leads to no member.
    pub(super) branches: Vec<Branch>,
}

/// What a set holds at and below one element.
#[derive(Clone, PartialEq, Eq)]
pub(super) struct Branch {
    pub(super) element: PathElement,
    pub(super) is_member: bool,
    pub(super) below: FieldSet,
}

impl Branch {
    pub(super) fn is_empty(&self) -> bool {
        !self.is_member && self.below.is_empty()
    }
}

impl FieldSet {
    /// Reads the set of a [`ManagedFieldsEntry`](crate::meta::ManagedFieldsEntry).
    pub fn from_fields_v1(fields: &FieldsV1) -> Result<Self> {
        let transcoded;
        let text = if fields.as_bytes().starts_with(b"{") {
            json::utf8(fields.as_bytes())?
        } else {
            transcoded = json::to_string(&fields.parse::<Value>()?)?;
            &transcoded
        };
        let mut reader = Reader::new(text, &Limits::DEFAULT);
        let read = read(&mut reader).and_then(|(_, set)| reader.finish().map(|()| set));
        read.map_err(|mut error| {
            // The offset is not one of the document that held the set.
            error.map_offset(|_| None);
            error
        })
    }

    /// The set as a server writes it. It fails only for a key that is no finite number.
    pub fn to_fields_v1(&self) -> Result<FieldsV1> {
        let mut out = Vec::new();
        self.write(false, &mut out, &mut Vec::new())?;
        Ok(FieldsV1::from_bytes(out))
    }

    /// Whether it has no members.
    pub fn is_empty(&self) -> bool {
        self.branches.is_empty()
    }

    /// The members, in the order in which a server lists conflicts. The item of a keyed list is a
    /// [`Segment::Key`] such as `name="web"`, and that of a set one such as `="web"`.
    pub fn paths(&self) -> Vec<FieldPath> {
        let mut paths = Vec::new();
        self.list(&mut Vec::new(), &mut paths);
        paths
    }

    /// The members of either set.
    #[must_use]
    pub fn union(&self, other: &Self) -> Self {
        Self::from_branches([&self.branches[..], &other.branches[..]].concat())
    }

    /// The members of both sets.
    #[must_use]
    pub fn intersection(&self, other: &Self) -> Self {
        let mut branches = Vec::new();
        for ours in &self.branches {
            let Some(theirs) = other.get(&ours.element) else { continue };
            let is_member = ours.is_member && theirs.is_member;
            let below = ours.below.intersection(&theirs.below);
            if is_member || !below.is_empty() {
                branches.push(Branch { element: ours.element.clone(), is_member, below });
            }
        }
        Self { branches }
    }

    /// The members that `other` lacks.
    #[must_use]
    pub fn difference(&self, other: &Self) -> Self {
        let mut rest = self.clone();
        rest.subtract(other);
        rest
    }

    /// A set of branches in any order, which may repeat or be empty.
    pub(super) fn from_branches(mut branches: Vec<Branch>) -> Self {
        branches.retain(|branch| !branch.is_empty());
        if branches.is_sorted_by(|a, b| a.element < b.element) {
            return Self { branches };
        }
        branches.sort_by(|a, b| a.element.cmp(&b.element));
        let mut merged = Vec::with_capacity(branches.len());
        let mut branches = branches.into_iter().peekable();
        while let Some(mut branch) = branches.next() {
            let mut is_repeated = false;
            while let Some(mut repeat) = branches.next_if(|next| next.element == branch.element) {
                branch.is_member |= repeat.is_member;
                branch.below.branches.append(&mut repeat.below.branches);
                is_repeated = true;
            }
            if is_repeated {
                branch.below = Self::from_branches(branch.below.branches);
            }
            merged.push(branch);
        }
        Self { branches: merged }
    }

    /// The set of the one field at `path`.
    pub(super) fn of_field(path: &[&str]) -> Self {
        let Some((&name, rest)) = path.split_first() else { return Self::default() };
        let element = PathElement::Field(name.into());
        Self { branches: vec![Branch { element, is_member: rest.is_empty(), below: Self::of_field(rest) }] }
    }

    pub(super) fn get(&self, element: &PathElement) -> Option<&Branch> {
        self.branches.binary_search_by(|branch| branch.element.cmp(element)).ok().map(|at| &self.branches[at])
    }

    pub(super) fn is_subset(&self, other: &Self) -> bool {
        self.branches.iter().all(|ours| {
            other
                .get(&ours.element)
                .is_some_and(|theirs| (theirs.is_member || !ours.is_member) && ours.below.is_subset(&theirs.below))
        })
    }

    /// Takes out the members of `other`.
    pub(super) fn subtract(&mut self, other: &Self) {
        self.take_out(other, false);
    }

    /// Takes out the members of `other`, and everything within them.
    pub(super) fn subtract_trees(&mut self, other: &Self) {
        self.take_out(other, true);
    }

    fn take_out(&mut self, other: &Self, whole_trees: bool) {
        if other.is_empty() {
            return;
        }
        self.branches.retain_mut(|ours| match other.get(&ours.element) {
            None => true,
            Some(theirs) if theirs.is_member && whole_trees => false,
            Some(theirs) => {
                ours.is_member &= !theirs.is_member;
                ours.below.take_out(&theirs.below, whole_trees);
                !ours.is_empty()
            }
        });
    }

    fn list(&self, prefix: &mut Vec<Segment>, paths: &mut Vec<FieldPath>) {
        for member in self.branches.iter().filter(|branch| branch.is_member) {
            paths.push(prefix.iter().cloned().chain([member.element.to_segment()]).collect());
        }
        for parent in self.branches.iter().filter(|branch| !branch.below.is_empty()) {
            prefix.push(parent.element.to_segment());
            parent.below.list(prefix, paths);
            prefix.pop();
        }
    }

    /// Appends the set as FieldsV1. `key` is a buffer that all levels reuse.
    fn write(&self, is_member: bool, out: &mut Vec<u8>, key: &mut Vec<u8>) -> Result<()> {
        out.push(b'{');
        let has_dot = is_member && !self.is_empty();
        if has_dot {
            out.extend_from_slice(br#"".":{}"#);
        }
        for (index, branch) in self.branches.iter().enumerate() {
            if has_dot || index > 0 {
                out.push(b',');
            }
            key.clear();
            branch.element.write(key)?;
            json::escape::write_string(out, json::utf8(key)?);
            out.push(b':');
            branch.below.write(branch.is_member, out, key)?;
        }
        out.push(b'}');
        Ok(())
    }
}

/// Whether the place that the next value describes is a member, and the members within it.
fn read(reader: &mut Reader<'_>) -> Result<(bool, FieldSet)> {
    match reader.peek()? {
        Token::Map => reader.enter()?,
        Token::Null => return reader.null().map(|()| (true, FieldSet::default())),
        other => return Err(Error::mismatch("an object", other.name())),
    }
    let mut has_dot = false;
    let mut is_first = true;
    let mut branches = Vec::new();
    while let Some(key) = reader.next_key(is_first)? {
        is_first = false;
        // The key `.` makes a parent a member itself. A leaf is a member without it.
        if key == "." {
            has_dot = true;
            reader.skip()?;
            continue;
        }
        match PathElement::parse(&key)? {
            Some(element) => {
                let (is_member, below) = read(reader)?;
                branches.push(Branch { element, is_member, below });
            }
            None => reader.skip()?,
        }
    }
    Ok((has_dot || branches.is_empty(), FieldSet::from_branches(branches)))
}

impl fmt::Debug for FieldSet {
    fn fmt(&self, f: &mut fmt::Formatter<'_>) -> fmt::Result {
        f.debug_set().entries(self.paths().iter().map(ToString::to_string)).finish()
    }
}
