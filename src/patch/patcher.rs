//! [`Patcher`]: applying and computing patches on documents as they are written.

use std::borrow::Cow;
use std::fmt;

use super::strategic::{self, Rule};
use super::{Patch, PatchType, Side, json, merge, nulls, read};
use crate::scheme::Scheme;
use crate::{Error, ErrorKind, GroupVersionKind, Limits, Map, Reflect, Result, Value};

/// Applies and computes patches on documents as they are written, as kubectl does: no zero value is
/// added, and no field is checked. A type serves only to say how a strategic patch merges.
///
/// ```
/// use apimachinery::meta::ObjectMeta;
/// use apimachinery::patch::{Patch, PatchType, Patcher};
/// use apimachinery::Value;
///
/// let patcher = Patcher::for_type::<ObjectMeta>();
/// let patch = Patch::new(PatchType::Strategic, patcher.read(b"finalizers: [b]")?);
/// let patched = patcher.apply(&patch, patcher.read(b"finalizers: [a]")?)?;
/// assert_eq!(patched["finalizers"], Value::from(["b", "a"]));
/// # Ok::<(), apimachinery::Error>(())
/// ```
#[derive(Clone, Copy)]
#[must_use]
pub struct Patcher {
    rule: Option<Rule>,
    limits: Limits,
    overwrite: bool,
    merge_ambiguous: bool,
}

impl Patcher {
    /// For documents of no known type, to which strategic patches do not apply.
    pub fn new() -> Self {
        Self { rule: None, limits: Limits::DEFAULT, overwrite: true, merge_ambiguous: false }
    }

    /// For documents that stand for a `T`.
    pub fn for_type<T: Reflect>() -> Self {
        Self { rule: Rule::of_object(T::shape()), ..Self::new() }
    }

    /// For documents of a kind in `scheme`.
    pub fn for_kind(scheme: &Scheme, gvk: &GroupVersionKind) -> Result<Self> {
        Ok(Self { rule: Rule::of_object((scheme.registry().require(gvk)?.shape)()), ..Self::new() })
    }

    /// Replaces the default limits.
    pub fn limits(mut self, limits: Limits) -> Self {
        self.limits = limits;
        self
    }

    /// Whether a [three-way](Self::three_way) patch may undo what others have changed, as it may by
    /// default. If not, that is an error of kind [`ErrorKind::Conflict`].
    pub fn overwrite(mut self, overwrite: bool) -> Self {
        self.overwrite = overwrite;
        self
    }

    /// Whether a strategic patch is [applied](Self::apply) as kube-apiserver applies it even where that loses
    /// an item, because several have one merge key. By default such a patch is an error.
    pub fn merge_ambiguous(mut self, merge: bool) -> Self {
        self.merge_ambiguous = merge;
        self
    }

    /// Reads one document or patch in JSON, YAML or CBOR. It need not be an object.
    pub fn read(&self, bytes: &[u8]) -> Result<Value> {
        read::detected(bytes, &self.limits)
    }

    /// `document` with `patch` applied. The path of an error is within the patch. If `document`
    /// itself is wrong, the path is within that, and [`Error::document`] is 1.
    pub fn apply(&self, patch: &Patch, mut document: Value) -> Result<Value> {
        match patch.patch_type() {
            PatchType::Json => json::apply(&mut document, patch.body(), &self.limits)?,
            PatchType::Merge => merge::apply(&mut document, patch.body()),
            PatchType::Strategic => {
                let rule = self.rule()?;
                let changes = members(patch.body())?.into_owned();
                members_of(&document, Side::Original)?;
                strategic::apply(document.make_map(), changes, rule, self.merge_ambiguous, &self.limits)?;
            }
            PatchType::Apply | PatchType::ApplyCbor => return Err(needs_managers()),
        }
        Ok(document)
    }

    /// The patch that turns `original` into `modified`. The [`document`](Error::document) of an error is 1
    /// or 2, for the one that is wrong.
    pub fn diff(&self, patch_type: PatchType, original: &Value, modified: &Value) -> Result<Patch> {
        let body = match patch_type {
            PatchType::Json => json::diff(original, modified),
            PatchType::Merge => merge::diff(original, modified),
            PatchType::Strategic => {
                let old = members_of(original, Side::Original)?;
                let new = members_of(modified, Side::Modified)?;
                strategic::diff(&old, &new, self.rule()?)?.into()
            }
            PatchType::Apply | PatchType::ApplyCbor => return Err(needs_managers()),
        };
        let patch = Patch::new(patch_type, body);
        self.check_nulls(&patch, original, modified).map_err(|error| Side::Modified.blame(error))?;
        Ok(patch)
    }

    /// The patch for `current` that sets all of `modified`, and removes what `modified` has dropped
    /// since `original`. What only `current` has stays. This is client-side `kubectl apply`.
    ///
    /// The [`document`](Error::document) of an error is 1, 2 or 3, for the one that is wrong.
    pub fn three_way(
        &self,
        patch_type: PatchType,
        original: &Value,
        modified: &Value,
        current: &Value,
    ) -> Result<Patch> {
        let sides = [
            members_of(original, Side::Original)?,
            members_of(modified, Side::Modified)?,
            members_of(current, Side::Current)?,
        ];
        let sides = sides.each_ref().map(|side| &**side);
        let merge_patch = || merge::three_way(sides, self.overwrite).map_err(|error| Side::Modified.blame(error));
        let body = match patch_type {
            PatchType::Json => {
                let mut wanted = current.clone();
                merge::apply(&mut wanted, &merge_patch()?);
                json::diff(current, &wanted)
            }
            PatchType::Merge => merge_patch()?,
            PatchType::Strategic => strategic::three_way(sides, self.rule()?, self.overwrite, &self.limits)?.into(),
            PatchType::Apply | PatchType::ApplyCbor => return Err(needs_managers()),
        };
        Ok(Patch::new(patch_type, body))
    }

    /// The patch between two typed objects. `zero` is the document of their type's zero value.
    pub(super) fn typed_diff(
        &self,
        patch_type: PatchType,
        before: &Value,
        after: &Value,
        zero: &Value,
    ) -> Result<Patch> {
        let body = match patch_type {
            PatchType::Json if self.has_type() => json::typed_diff(before, after, zero),
            PatchType::Json => json::diff(before, after),
            PatchType::Merge => merge::diff(before, after),
            PatchType::Strategic => strategic::exact_diff(&*members(before)?, &*members(after)?, self.rule()?)?.into(),
            PatchType::Apply | PatchType::ApplyCbor => return Err(needs_managers()),
        };
        let patch = Patch::new(patch_type, body);
        self.check_nulls(&patch, before, after)?;
        Ok(patch)
    }

    /// Fails if `patch` would drop a `null` of `modified` that means something.
    fn check_nulls(&self, patch: &Patch, original: &Value, modified: &Value) -> Result<()> {
        if patch.patch_type() == PatchType::Json {
            return Ok(());
        }
        // Against an empty result, every such `null` is an error. Most documents have none, and need no trial run.
        if nulls::check(modified, &Value::Null, self.rule).is_ok() {
            return Ok(());
        }
        nulls::check(modified, &self.apply(patch, original.clone())?, self.rule)
    }

    pub(super) fn has_type(&self) -> bool {
        self.rule.is_some()
    }

    fn rule(&self) -> Result<Rule> {
        self.rule.ok_or_else(|| {
            Error::new(ErrorKind::UnsupportedMediaType, "a strategic merge patch needs a type that says how to merge")
                .with_hint("use a merge patch")
        })
    }
}

impl Default for Patcher {
    fn default() -> Self {
        Self::new()
    }
}

impl fmt::Debug for Patcher {
    fn fmt(&self, f: &mut fmt::Formatter<'_>) -> fmt::Result {
        f.debug_struct("Patcher").field("overwrite", &self.overwrite).finish_non_exhaustive()
    }
}

/// `null` counts as an empty object. It is the original of an object that has never been applied.
fn members(document: &Value) -> Result<Cow<'_, Map<Value>>> {
    match document {
        Value::Map(members) => Ok(Cow::Borrowed(members)),
        Value::Null => Ok(Cow::Owned(Map::new())),
        other => Err(Error::mismatch("an object", other.type_name())),
    }
}

fn members_of(document: &Value, side: Side) -> Result<Cow<'_, Map<Value>>> {
    members(document).map_err(|error| side.blame(error))
}

fn needs_managers() -> Error {
    Error::new(
        ErrorKind::Unsupported,
        "server-side apply is no difference between documents, and needs a field manager",
    )
}
