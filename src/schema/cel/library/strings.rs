//! Regular expressions in RE2's syntax, and the named formats.

use std::sync::Arc;

use cel::ExecutionError;
use cel::common::types::CelInt;
use cel::common::value::CowVal;
use regex::Regex;

use super::{ANY, INT, Library, STRING};
use crate::schema::cel::meter::charge;
use crate::schema::cel::values::{
    Native, Opaque, Outcome, arg, boolean, declare, function_error, native, opaque, optional, string, string_list, text,
};
use crate::schema::formats::Format;
use crate::schema::pattern::Pattern;
use crate::validation::NameFormat;

declare!(Arc<Pattern> = "kubernetes.Pattern");
declare!(NamedFormat = "kubernetes.NamedFormat");

#[derive(Clone, Copy, Debug, PartialEq)]
enum NamedFormat {
    Name(NameFormat),
    Prefix(NameFormat),
    /// A format of schemas, and the message.
    Schema(&'static str, &'static str),
}

macro_rules! named_formats {
    ($($name:literal => $format:expr,)*) => {
        fn named_format(name: &str) -> Option<NamedFormat> {
            match name {
                $($name => Some($format),)*
                _ => None,
            }
        }

        fn add_named_formats(library: &mut Library) {
            $(library.global(concat!("format.", $name), [], |_| opaque($format));)*
        }
    };
}

named_formats! {
    "dns1123Label" => NamedFormat::Name(NameFormat::DnsLabel),
    "dns1123Subdomain" => NamedFormat::Name(NameFormat::DnsSubdomain),
    "dns1035Label" => NamedFormat::Name(NameFormat::Dns1035Label),
    "qualifiedName" => NamedFormat::Name(NameFormat::LabelKey),
    "labelValue" => NamedFormat::Name(NameFormat::LabelValue),
    "dns1123LabelPrefix" => NamedFormat::Prefix(NameFormat::DnsLabel),
    "dns1123SubdomainPrefix" => NamedFormat::Prefix(NameFormat::DnsSubdomain),
    "dns1035LabelPrefix" => NamedFormat::Prefix(NameFormat::Dns1035Label),
    "uri" => NamedFormat::Schema("uri", "invalid URI for request"),
    "uuid" => NamedFormat::Schema("uuid", "does not match the UUID format"),
    "byte" => NamedFormat::Schema("byte", "invalid base64"),
    "date" => NamedFormat::Schema("date", "invalid date"),
    "datetime" => NamedFormat::Schema("datetime", "invalid datetime"),
}

pub(super) fn add(library: &mut Library) {
    library.method(STRING, "matches", [ANY], matches);
    library.global("matches", [STRING, ANY], matches);
    library.method(STRING, "find", [ANY], |args| {
        search(&args, |regex, text| string(regex.find(text).map_or("", |found| found.as_str())))
    });
    library.method(STRING, "findAll", [ANY], find_all);
    library.method(STRING, "findAll", [ANY, INT], find_all);

    add_named_formats(library);
    library.global("format.named", [STRING], |args| {
        optional(named_format(text(&args, 0)?).map(|format| Box::new(Opaque(format)) as _))
    });
    library.method(NamedFormat::cel_type(), "validate", [STRING], |args| {
        let errors = native::<NamedFormat>(&args, 0)?.errors(text(&args, 1)?);
        optional((!errors.is_empty()).then(|| string_list(errors)))
    });
}

impl NamedFormat {
    fn errors(self, text: &str) -> Vec<String> {
        match self {
            Self::Name(format) => format.problems(text),
            Self::Prefix(format) => format.prefix_errors(text),
            Self::Schema(name, _) if Format::named(name).is_some_and(|format| format.accepts(text)) => Vec::new(),
            Self::Schema(_, message) => vec![message.into()],
        }
    }
}

fn matches<'b, 'v>(args: Vec<CowVal<'b, 'v>>) -> Outcome<'b, 'v> {
    search(&args, |regex, text| boolean(regex.is_match(text)))
}

fn find_all<'b, 'v>(args: Vec<CowVal<'b, 'v>>) -> Outcome<'b, 'v> {
    let limit = arg::<CelInt>(&args, 2).ok().and_then(|limit| usize::try_from(*limit.inner()).ok());
    search(&args, |regex, text| {
        let mut matches = Vec::new();
        for found in regex.find_iter(text).take(limit.unwrap_or(usize::MAX)) {
            // Each search may read to the end of the text.
            charge(8 + (text.len() - found.end()) as u64 / 256)?;
            matches.push(found.as_str().to_owned());
        }
        Ok(string_list(matches).into())
    })
}

/// The arguments are a text and a pattern, which is compiled only once if it was a literal.
fn search<T>(
    args: &[CowVal<'_, '_>],
    run: impl FnOnce(&Regex, &str) -> Result<T, ExecutionError>,
) -> Result<T, ExecutionError> {
    let pattern = match native::<Arc<Pattern>>(args, 1) {
        Ok(pattern) => Arc::clone(pattern),
        Err(_) => {
            let source = text(args, 1)?;
            charge(source.len() as u64 * 32)?;
            Arc::new(Pattern::new(source).map_err(|error| function_error(error.message()))?)
        }
    };
    if !pattern.is_compiled() {
        charge(pattern.size().saturating_mul(16).saturating_add(256))?;
    }
    let subject = text(args, 0)?;
    charge(subject.len() as u64 * pattern.source().len() as u64 / 16)?;
    run(pattern.regex().ok_or_else(|| function_error("the pattern is too large to compile"))?, subject)
}
