//! Reading the small text files that flags name.

use std::path::Path;

use crate::{Error, ErrorKind};

/// The file's text, without byte order marks. A bundle that was joined from several files has one before each part.
pub(crate) fn read(path: &Path) -> Result<String, Error> {
    let bytes = std::fs::read(path)
        .map_err(|error| Error::new(ErrorKind::Config, format!("cannot read {}", path.display())).with_source(error))?;
    let (text, ..) = encoding_rs::UTF_8.decode(&bytes);
    Ok(text.replace('\u{feff}', ""))
}
