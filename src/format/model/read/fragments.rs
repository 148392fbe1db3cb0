//! Decoding the values that are taken as a piece of JSON text: raw fragments and serde-only types.

use super::{Decoder, placed};
use crate::base::identity::TypeMeta;
use crate::format::model::unknown_policy::UnknownPolicy;
use crate::format::syntax::{Source, json};
use crate::reflect::{Raw, SerdeOnly};
use crate::{Error, ErrorKind, Result, Segment};

impl<'a, S: Source<'a> + Clone> Decoder<'_, '_, S> {
    /// Whoever reads the fragment later may have no findings, so its duplicates are reported now.
    #[inline(never)]
    pub(super) fn raw(&mut self) -> Result<Raw> {
        let (start, raw) = (self.source.offset(), self.source.raw()?.within(self.reading.limits));
        // Servers write field sets, which are large and are not content.
        let is_field_set = raw.bytes().starts_with(json::scan::FIELD_SET);
        if let Some(start) = start.filter(|_| !is_field_set && self.reading.findings.wants_all()) {
            self.reading.with_offsets(
                |offset| Some(start + offset),
                |reading| json::utf8(raw.bytes()).map(|text| json::duplicates::report(text, &mut reading.findings)),
            )?;
        }
        Ok(raw)
    }

    #[inline(never)]
    pub(super) fn serde_only(&mut self, value: &mut dyn SerdeOnly) -> Result<()> {
        let offset = self.source.offset();
        let raw = self.source.raw()?;
        // Two may be TypeMeta, and one more shows that there are further findings.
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
