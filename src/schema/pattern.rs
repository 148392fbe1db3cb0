//! [`Pattern`]: a regular expression in Go's syntax, RE2.
//!
//! The `regex` crate's syntax is close, but gives other meanings to some of the same text: `\d` and
//! `\b` know Unicode, classes nest and have operators, and a stray `{` is an error.

use std::sync::OnceLock;

use regex::{Regex, RegexBuilder};
use regex_syntax::hir::{Class, Hir, HirKind};

use super::text::{control_character, split_while};
use crate::{Error, Result, Str};

/// Room for Go's most repetitions, 1000, of a large class such as `\pL`.
const MAX_COMPILED_BYTES: usize = 64 << 20;
const MAX_REPETITIONS: u32 = 1000;
const TOO_MANY_REPETITIONS: &str = "more than 1000 repetitions";

/// A regular expression. Its syntax is checked at once, but it is compiled on first use, since most patterns of
/// a CRD never run.
#[derive(Debug)]
pub(crate) struct Pattern {
    source: Str,
    translated: String,
    size: u64,
    compiled: OnceLock<Option<Regex>>,
}

impl Pattern {
    pub(crate) fn new(source: &str) -> Result<Self> {
        let invalid = |why: &str| Error::invalid(format!("not a regular expression in RE2's syntax: {why}"));
        let translated = translate(source).map_err(invalid)?;
        match regex_syntax::parse(&translated) {
            Ok(hir) if repetitions(&hir) > MAX_REPETITIONS => Err(invalid(TOO_MANY_REPETITIONS)),
            Ok(hir) => Ok(Self { source: source.into(), translated, size: size(&hir), compiled: OnceLock::new() }),
            Err(regex_syntax::Error::Parse(error)) => Err(invalid(&error.kind().to_string())),
            Err(regex_syntax::Error::Translate(error)) => Err(invalid(&error.kind().to_string())),
            Err(error) => Err(invalid(&error.to_string())),
        }
    }

    pub(crate) fn source(&self) -> &str {
        &self.source
    }

    /// About how many states it compiles to.
    pub(crate) fn size(&self) -> u64 {
        self.size
    }

    #[cfg(feature = "cel")]
    pub(crate) fn is_compiled(&self) -> bool {
        self.compiled.get().is_some()
    }

    /// The compiled expression, or `None` if it is too large.
    pub(crate) fn regex(&self) -> Option<&Regex> {
        let compile = || RegexBuilder::new(&self.translated).size_limit(MAX_COMPILED_BYTES).build().ok();
        self.compiled.get_or_init(compile).as_ref()
    }
}

impl PartialEq for Pattern {
    fn eq(&self, other: &Self) -> bool {
        self.source == other.source
    }
}

/// How many copies of its content `hir` compiles to.
fn copies(hir: &Hir) -> u32 {
    if let HirKind::Repetition(it) = hir.kind() { it.max.unwrap_or(it.min).max(1) } else { 1 }
}

/// Go's limit is on the product of nested counts.
fn repetitions(hir: &Hir) -> u32 {
    hir.kind().subs().iter().map(repetitions).max().unwrap_or(1).saturating_mul(copies(hir))
}

/// An estimate of the number of states that `hir` compiles to.
fn size(hir: &Hir) -> u64 {
    let own = match hir.kind() {
        HirKind::Literal(literal) => literal.0.len(),
        HirKind::Class(Class::Unicode(class)) => class.ranges().len(),
        _ => 1,
    };
    hir.kind().subs().iter().map(size).fold(own as u64, u64::saturating_add).saturating_mul(copies(hir).into())
}

type Translated<T = ()> = std::result::Result<T, &'static str>;

/// Rewrites a pattern from RE2's syntax to that of the `regex` crate.
struct Translator<'a> {
    rest: &'a str,
    out: String,
}

fn translate(source: &str) -> Translated<String> {
    let mut translator = Translator { rest: source, out: String::with_capacity(source.len()) };
    while let Some(next) = translator.next() {
        match next {
            '\\' => translator.escape()?,
            '[' => translator.class()?,
            '{' => translator.repetition()?,
            '(' if translator.eat("?") => translator.group()?,
            '(' | ')' | '|' | '*' | '+' | '?' | '.' | '^' | '$' => translator.out.push(next),
            _ => translator.literal(next),
        }
    }
    Ok(translator.out)
}

impl Translator<'_> {
    fn next(&mut self) -> Option<char> {
        let next = self.rest.chars().next()?;
        self.rest = &self.rest[next.len_utf8()..];
        Some(next)
    }

    fn eat(&mut self, prefix: &str) -> bool {
        let Some(rest) = self.rest.strip_prefix(prefix) else { return false };
        self.rest = rest;
        true
    }

    /// Takes a run of characters for which `belongs` holds, and the `end` after it. Takes nothing if `end` is missing.
    fn until(&mut self, belongs: fn(char) -> bool, end: &str) -> Option<String> {
        let (taken, rest) = split_while(self.rest, belongs);
        self.rest = rest.strip_prefix(end)?;
        Some(taken.into())
    }

    fn literal(&mut self, character: char) {
        if regex_syntax::is_meta_character(character) {
            self.out.push('\\');
        }
        self.out.push(character);
    }

    /// After `{`, which stands for itself unless a count follows.
    fn repetition(&mut self) -> Translated {
        let before = self.rest;
        let counts = self.until(|next| next.is_ascii_digit() || next == ',', "}").unwrap_or_default();
        let (min, max) = counts.split_once(',').unwrap_or((&counts, ""));
        let has_leading_zero = |count: &str| count.len() > 1 && count.starts_with('0');
        if min.is_empty() || max.contains(',') || has_leading_zero(min) || has_leading_zero(max) {
            self.rest = before;
            self.literal('{');
            return Ok(());
        }
        if [min, max].iter().any(|count| !count.is_empty() && !count.parse().is_ok_and(|n: u32| n <= MAX_REPETITIONS)) {
            return Err(TOO_MANY_REPETITIONS);
        }
        self.out += &format!("{{{counts}}}");
        Ok(())
    }

    /// After `(?`. Names are dropped, since Go allows some that `regex` does not.
    fn group(&mut self) -> Translated {
        if self.eat("P<") || self.eat("<") {
            let name = self.until(|next| next.is_ascii_alphanumeric() || next == '_', ">");
            name.filter(|name| !name.is_empty()).ok_or("a malformed group name, or a look-behind")?;
            self.out.push('(');
            return Ok(());
        }
        if !self.rest.trim_start_matches(['i', 'm', 's', 'U', '-']).starts_with([':', ')']) {
            return Err("an unknown flag, or a look-ahead");
        }
        let flags = self.until(|next| next != ':' && next != ')', "").unwrap_or_default();
        self.out += &format!("(?{flags}");
        Ok(())
    }

    /// After a backslash outside a class.
    fn escape(&mut self) -> Translated {
        if self.eat("Q") {
            let (quoted, rest) = self.rest.split_once(r"\E").unwrap_or((self.rest, ""));
            self.rest = rest;
            for character in quoted.chars() {
                self.literal(character);
            }
            return Ok(());
        }
        for (letter, anchor) in [("A", r"\A"), ("z", r"\z"), ("b", r"(?-u:\b)"), ("B", r"(?-u:\B)")] {
            if self.eat(letter) {
                self.out.push_str(anchor);
                return Ok(());
            }
        }
        if !self.named_class()? {
            let character = self.escaped_character()?;
            self.literal(character);
        }
        Ok(())
    }

    /// After a backslash: writes `\d`, `\pL` or their like, if that is what follows.
    fn named_class(&mut self) -> Translated<bool> {
        let Some(letter) = self.rest.chars().next().filter(|next| "dDsSwWpP".contains(*next)) else { return Ok(false) };
        self.next();
        let mut is_negated = letter.is_ascii_uppercase();
        let members = match letter.to_ascii_lowercase() {
            'd' => "0-9".into(),
            's' => r"\t\n\f\r ".into(),
            'w' => "0-9A-Za-z_".into(),
            _ if self.eat("{") => {
                is_negated ^= self.eat("^");
                format!(r"\p{{{}}}", self.until(|next| next != '}', "}").ok_or("an unclosed class name")?)
            }
            _ => format!(r"\p{{{}}}", self.next().ok_or("a missing class name")?),
        };
        self.out += &format!("[{}{members}]", if is_negated { "^" } else { "" });
        Ok(true)
    }

    /// After a backslash.
    fn escaped_character(&mut self) -> Translated<char> {
        let is_octal = |byte: &u8| matches!(byte, b'0'..=b'7');
        let octal = self.rest.bytes().take(3).take_while(is_octal).count();
        let code = if octal > 1 || self.rest.starts_with('0') {
            let (digits, rest) = self.rest.split_at(octal);
            self.rest = rest;
            u32::from_str_radix(digits, 8).ok()
        } else if self.eat("x{") {
            self.until(|next| next.is_ascii_hexdigit(), "}").and_then(|digits| u32::from_str_radix(&digits, 16).ok())
        } else if self.eat("x") {
            let mut digit = || self.next()?.to_digit(16);
            digit().zip(digit()).map(|(high, low)| high * 16 + low)
        } else {
            match self.next() {
                Some(next) if next.is_ascii() && !next.is_ascii_alphanumeric() => Some(next.into()),
                // RE2 has no escape for a backspace.
                Some('b') | None => None,
                Some(letter) => control_character(letter).map(u32::from),
            }
        };
        code.and_then(char::from_u32).ok_or("an unknown escape, or a back-reference")
    }

    /// After `[`.
    fn class(&mut self) -> Translated {
        let opening = if self.eat("^") { "[^" } else { "[" };
        self.out.push_str(opening);
        let mut is_first = true;
        // A `]` in the first place stands for itself.
        while is_first || !self.eat("]") {
            is_first = false;
            let before = self.rest;
            if self.eat("[:")
                && let Some(name) = self.until(|next| next.is_ascii_lowercase() || next == '^', ":]")
            {
                regex_syntax::ast::ClassAsciiKind::from_name(name.trim_start_matches('^')).ok_or("an unknown class")?;
                self.out += &format!("[:{name}:]");
                continue;
            }
            self.rest = before;
            if self.eat(r"\") && self.named_class()? {
                continue;
            }
            self.rest = before;
            self.class_character()?;
            if !self.rest.starts_with("-]") && self.eat("-") {
                self.out.push('-');
                self.class_character()?;
            }
        }
        self.out.push(']');
        Ok(())
    }

    fn class_character(&mut self) -> Translated {
        let character = match self.next().ok_or("an unclosed class")? {
            '\\' => self.escaped_character()?,
            plain => plain,
        };
        self.out += &format!(r"\x{{{:x}}}", u32::from(character));
        Ok(())
    }
}
