//! Decoding the values that are taken as a piece of JSON text: raw fragments and serde-only types.

use super::{Decoder, placed};
use crate::base::identity::TypeMeta;
use crate::format::model::unknown_policy::UnknownPolicy;
use crate::format::syntax::{Source, json};
use crate::reflect::{Raw, SerdeOnly};
use crate::{Error, ErrorKind, Result, Segment};

impl<'a, S: Source<'a> + Clone> Decoder<'_, '_, S> {
    /// Keeps a fragment as text. Its duplicate keys are reported now, since whoever parses it later may get no findings.
    #[inline(never)]
    pub(super) fn raw(&mut self) -> Result<Raw> {
        let start = self.source.offset();
        let raw = self.source.raw()?.within(self.reading.limits);
        // `managedFields` is not checked: it is large, and servers write it.
        let is_field_set = raw.bytes().starts_with(json::scan::FIELD_SET);
        if let Some(start) = start
            && !is_field_set
            && self.reading.findings.wants_all()
        {
            let in_document = |offset| Some(start + offset);
            self.reading.with_offsets(in_document, |reading| {
                json::duplicates::report(json::utf8(raw.bytes())?, &mut reading.findings);
                Ok(())
            })?;
        }
        Ok(raw)
    }

    #[inline(never)]
    pub(super) fn serde_only(&mut self, value: &mut dyn SerdeOnly) -> Result<()> {
        let offset = self.source.offset();
        let raw = self.source.raw()?;
        // Two of the ignored fields may be `apiVersion` and `kind`. One more shows that the limit was passed.
        let most = self.reading.limits.max_findings.saturating_add(3);
        let _policy = UnknownPolicy::enter(self.reading.drop_unknown);
        for path in value.set_json(&String::from_utf8_lossy(raw.bytes()), most)? {
            let is_type_meta = matches!(path.segments(), [Segment::Field(name)] if TypeMeta::is_member(name));
            if !is_type_meta {
                let finding = || placed(Error::new(ErrorKind::UnknownField, "unknown field").within(&path), offset);
                self.reading.findings.report_unknown(false, finding);
            }
        }
        Ok(())
    }
}
