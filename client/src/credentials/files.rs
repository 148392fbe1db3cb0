//! Reads the small text files that hold tokens, certificates and keys.

use std::fs::File;
use std::io::Read;
use std::path::Path;

use super::invalid;
use crate::Result;

/// Far more than a bundle of every public authority.
const MAX_BYTES: u64 = 8 << 20;

/// The content of a file. An error calls it `name`.
pub(super) fn read(path: &Path, name: &str) -> Result<Vec<u8>> {
    let mut bytes = Vec::new();
    File::open(path)
        .and_then(|file| file.take(MAX_BYTES + 1).read_to_end(&mut bytes))
        .map_err(|error| invalid(format!("cannot read {name}")).with_source(error))?;
    if bytes.len() as u64 > MAX_BYTES {
        return Err(invalid(format!("{name} is larger than {} MiB", MAX_BYTES >> 20)));
    }
    Ok(bytes)
}

/// `bytes` as text, without a byte order mark. PowerShell's `>` writes UTF-16.
pub(super) fn text(bytes: &[u8]) -> String {
    let (text, ..) = encoding_rs::UTF_8.decode(bytes);
    // A bundle that was joined from several files has a mark before each part.
    text.replace('\u{feff}', "")
}
