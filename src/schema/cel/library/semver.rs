//! Kubernetes' library of semantic versions.

use std::sync::Arc;

use cel::ExecutionError;
use cel::common::types::CelBool;
use cel::common::value::CowVal;

use super::{BOOL, Library, STRING};
use crate::schema::cel::meter::charge;
use crate::schema::cel::values::{Native, arg, boolean, declare, function_error, int, native, opaque, text};

declare!(Version = "kubernetes.Semver");

/// Its members are in the order of precedence. Build metadata has none, and is dropped.
#[derive(Clone, Debug, PartialEq, Eq, PartialOrd, Ord)]
struct Version {
    numbers: [u64; 3],
    is_release: bool,
    pre_release: Arc<[Identifier]>,
}

#[derive(Debug, PartialEq, Eq, PartialOrd, Ord)]
enum Identifier {
    Number(u64),
    Word(String),
}

pub(super) fn add(library: &mut Library) {
    let this = Version::cel_type();
    library.global("semver", [STRING], |args| opaque(read(&args)?));
    library.global("semver", [STRING, BOOL], |args| opaque(read(&args)?));
    library.global("isSemver", [STRING], |args| boolean(read(&args).is_ok()));
    library.global("isSemver", [STRING, BOOL], |args| boolean(read(&args).is_ok()));
    library.comparisons::<Version>();
    library.method(this, "major", [], |args| int(native::<Version>(&args, 0)?.numbers[0] as i64));
    library.method(this, "minor", [], |args| int(native::<Version>(&args, 0)?.numbers[1] as i64));
    library.method(this, "patch", [], |args| int(native::<Version>(&args, 0)?.numbers[2] as i64));
}

fn read(args: &[CowVal<'_, '_>]) -> Result<Version, ExecutionError> {
    let text = text(args, 0)?;
    // The meter cannot see into a version, so a long one pays here for its comparisons.
    charge((text.len() as u64).pow(2) / 16)?;
    let is_lenient = arg::<CelBool>(args, 1).is_ok_and(|flag| *flag.inner());
    parse(text, is_lenient).ok_or_else(|| function_error("not a semantic version"))
}

/// A lenient reading allows a `v`, leading zeros, and a missing minor or patch number.
fn parse(text: &str, is_lenient: bool) -> Option<Version> {
    let text = text.strip_prefix('v').filter(|_| is_lenient).unwrap_or(text);
    let (rest, build) = text.split_once('+').unwrap_or((text, "0"));
    let (core, pre_release) = rest.split_once('-').map_or((rest, None), |(core, words)| (core, Some(words)));
    let mut numbers = core.splitn(4, '.').map(|part| number(part, is_lenient)).collect::<Option<Vec<u64>>>()?;
    if is_lenient && core == text {
        numbers.resize(numbers.len().max(3), 0);
    }
    if !build.split('.').all(is_word) {
        return None;
    }
    let identifiers = match pre_release {
        Some(words) => words.split('.').map(identifier).collect::<Option<_>>()?,
        None => Arc::default(),
    };
    Some(Version { numbers: numbers.try_into().ok()?, is_release: pre_release.is_none(), pre_release: identifiers })
}

fn identifier(word: &str) -> Option<Identifier> {
    if word.bytes().all(|byte| byte.is_ascii_digit()) {
        number(word, false).map(Identifier::Number)
    } else {
        is_word(word).then(|| Identifier::Word(word.into()))
    }
}

fn number(digits: &str, allows_zeros: bool) -> Option<u64> {
    digits.parse().ok().filter(|_| allows_zeros || digits == "0" || !digits.starts_with('0'))
}

fn is_word(word: &str) -> bool {
    !word.is_empty() && word.bytes().all(|byte| byte.is_ascii_alphanumeric() || byte == b'-')
}
