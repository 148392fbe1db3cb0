//! Finding the duplicate keys of a fragment that is kept as text.

use std::borrow::Cow;
use std::mem;

use super::reader::Reader;
use crate::base::findings::Findings;
use crate::base::order;
use crate::format::document::duplicate_field;
use crate::format::syntax::{Source, Token};
use crate::{Limits, Result};

/// Reports the duplicates in `fragment`, which is valid JSON, at offsets from its start.
pub(crate) fn report(fragment: &str, findings: &mut Findings) {
    let mut search = Search { reader: Reader::new(fragment, &Limits::NONE), keys: Vec::new(), findings };
    // This can still fail, as on half a surrogate pair in a key. That is left for whoever decodes the fragment.
    let _ = search.value();
}

struct Search<'a, 'f> {
    reader: Reader<'a>,
    /// The keys of the open objects, and their offsets.
    keys: Vec<(Cow<'a, str>, usize)>,
    findings: &'f mut Findings,
}

impl Search<'_, '_> {
    fn value(&mut self) -> Result<()> {
        match self.reader.peek()? {
            Token::Map => self.object(),
            Token::List => self.list(),
            _ => self.reader.skip(),
        }
    }

    fn list(&mut self) -> Result<()> {
        self.reader.enter()?;
        let mut index = 0;
        while self.reader.next_item(index == 0)? {
            let mark = self.findings.mark();
            let outcome = self.value();
            self.findings.in_item(mark, index);
            outcome?;
            index += 1;
        }
        Ok(())
    }

    fn object(&mut self) -> Result<()> {
        self.reader.enter()?;
        let outer = self.keys.len();
        let mut first = true;
        while let Some(key) = self.reader.next_key(mem::take(&mut first))? {
            let offset = self.reader.key_offset().unwrap_or_default();
            let mark = self.findings.mark();
            let outcome = self.value();
            self.findings.in_member(mark, &key);
            outcome?;
            self.keys.push((key, offset));
        }
        order::sort(&mut self.keys[outer..]);
        for [(earlier, _), (key, offset)] in self.keys[outer..].array_windows() {
            if earlier == key {
                self.findings.report(|| duplicate_field(key).at(*offset));
            }
        }
        self.keys.truncate(outer);
        Ok(())
    }
}
