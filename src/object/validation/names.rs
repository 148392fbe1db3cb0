//! [`NameFormat`]: the rules for names, labels and keys, with Go's messages.

use super::{FieldError, FieldErrors};
use crate::{Error, FieldPath, Result};

/// A rule for a name, a key or a label.
///
/// ```
/// use apimachinery::validation::NameFormat;
///
/// assert!(NameFormat::LabelKey.is_valid("app.kubernetes.io/name"));
/// assert_eq!(NameFormat::DnsLabel.problems("a.b"), ["must not contain dots"]);
/// ```
#[derive(Clone, Copy, Debug, PartialEq, Eq, Hash)]
#[non_exhaustive]
pub enum NameFormat {
    /// An RFC 1123 label of at most 63 bytes: the name of a namespace.
    DnsLabel,
    /// RFC 1123 labels with dots between them, of at most 253 bytes: the name of most objects.
    DnsSubdomain,
    /// An RFC 1035 label, which starts with a letter: the plural of a custom resource.
    Dns1035Label,
    /// `*.` and a subdomain.
    WildcardDnsSubdomain,
    /// Anything that can stand between two slashes of a URL: the name of an RBAC role.
    PathSegment,
    /// A name, perhaps after a subdomain and a slash: the key of a label, and a finalizer.
    LabelKey,
    /// The value of a label, which may be empty.
    LabelValue,
    /// The name of a port.
    PortName,
    /// A key of a ConfigMap or a Secret.
    ConfigKey,
}

/// A pattern, and what Go says of a text that does not fit it.
struct Pattern {
    rule: &'static str,
    examples: &'static [&'static str],
    regex: &'static str,
}

const DNS_LABEL: Pattern = Pattern {
    rule: "a lowercase RFC 1123 label must consist of lower case alphanumeric characters or '-', \
           and must start and end with an alphanumeric character",
    examples: &["my-name", "123-abc"],
    regex: "[a-z0-9]([-a-z0-9]*[a-z0-9])?",
};
const DNS_SUBDOMAIN: Pattern = Pattern {
    rule: "a lowercase RFC 1123 subdomain must consist of lower case alphanumeric characters, '-' or '.', \
           and must start and end with an alphanumeric character",
    examples: &["example.com"],
    regex: r"[a-z0-9]([-a-z0-9]*[a-z0-9])?(\.[a-z0-9]([-a-z0-9]*[a-z0-9])?)*",
};
const DNS_1035_LABEL: Pattern = Pattern {
    rule: "a DNS-1035 label must consist of lower case alphanumeric characters or '-', \
           start with an alphabetic character, and end with an alphanumeric character",
    examples: &["my-name", "abc-123"],
    regex: "[a-z]([-a-z0-9]*[a-z0-9])?",
};
const WILDCARD: Pattern = Pattern {
    rule: "a wildcard DNS-1123 subdomain must start with '*.', followed by a valid DNS subdomain, which must consist \
           of lower case alphanumeric characters, '-' or '.' and end with an alphanumeric character",
    examples: &["*.example.com"],
    regex: r"\*\.[a-z0-9]([-a-z0-9]*[a-z0-9])?(\.[a-z0-9]([-a-z0-9]*[a-z0-9])?)*",
};
const LABEL_NAME: Pattern = Pattern {
    rule: "must consist of alphanumeric characters, '-', '_' or '.', \
           and must start and end with an alphanumeric character",
    examples: &["MyName", "my.name", "123-abc"],
    regex: "([A-Za-z0-9][-A-Za-z0-9_.]*)?[A-Za-z0-9]",
};
const LABEL_VALUE: Pattern = Pattern {
    rule: "a valid label must be an empty string or consist of alphanumeric characters, '-', '_' or '.', \
           and must start and end with an alphanumeric character",
    examples: &["MyValue", "my_value", "12345"],
    regex: "(([A-Za-z0-9][-A-Za-z0-9_.]*)?[A-Za-z0-9])?",
};
const CONFIG_KEY: Pattern = Pattern {
    rule: "a valid config key must consist of alphanumeric characters, '-', '_' or '.'",
    examples: &["key.name", "KEY_NAME", "key-name"],
    regex: "[-._a-zA-Z0-9]+",
};
const CONDITION_REASON: Pattern = Pattern {
    rule: "a condition reason must start with alphabetic character, optionally followed by a string of \
           alphanumeric characters or '_,:', and must end with an alphanumeric character or '_'",
    examples: &["my_name", "MY_NAME", "MyName", "ReasonA,ReasonB", "ReasonA:ReasonB"],
    regex: "[A-Za-z]([A-Za-z0-9_,:]*[A-Za-z0-9_])?",
};

impl Pattern {
    /// The double space between examples is Go's.
    fn message(&self) -> String {
        let examples: Vec<String> = self.examples.iter().map(|example| format!("'{example}', ")).collect();
        format!("{} (e.g. {}regex used for validation is '{}')", self.rule, examples.join(" or "), self.regex)
    }
}

impl NameFormat {
    /// Whether `text` keeps the rule.
    pub fn is_valid(self, text: &str) -> bool {
        self.problems(text).is_empty()
    }

    /// [`problems`](Self::problems), as one error that does not quote `text`.
    pub fn check(self, text: &str) -> Result<()> {
        let messages = self.problems(text);
        if messages.is_empty() { Ok(()) } else { Err(Error::invalid(messages.join("; "))) }
    }

    /// [`problems`](Self::problems), as the errors of the field at `path`.
    pub fn validate(self, path: impl Into<FieldPath>, text: &str) -> FieldErrors {
        let path = path.into();
        self.problems(text).into_iter().map(|message| FieldError::invalid(&path, text, message)).collect()
    }

    /// Each way in which `text` breaks the rule, in Go's words.
    pub fn problems(self, text: &str) -> Vec<String> {
        let mut found = Messages::default();
        match self {
            Self::DnsLabel => {
                found.at_most(63, "characters", text);
                if text.contains('.') && is_subdomain(text) {
                    found.add("must not contain dots");
                } else {
                    found.fits(is_dns_label(text), &DNS_LABEL);
                }
            }
            Self::DnsSubdomain => found.subdomain("characters", text),
            Self::Dns1035Label => {
                found.at_most(63, "characters", text);
                found.fits(is_dns_label(text) && text.starts_with(char::is_alphabetic), &DNS_1035_LABEL);
            }
            Self::WildcardDnsSubdomain => {
                found.at_most(253, "characters", text);
                found.fits(text.strip_prefix("*.").is_some_and(is_subdomain), &WILDCARD);
            }
            Self::PathSegment if matches!(text, "." | "..") => found.add(format_args!("may not be '{text}'")),
            Self::PathSegment => found.path_prefix(text),
            Self::LabelKey => found.label_key(text),
            Self::LabelValue => {
                found.at_most(63, "bytes", text);
                found.fits(text.is_empty() || is_label_name(text), &LABEL_VALUE);
            }
            Self::PortName => found.port_name(text),
            Self::ConfigKey => found.config_key(text),
        }
        found.list
    }

    /// The errors in a `generateName`, to which the server will append letters and digits.
    pub(crate) fn prefix_errors(self, prefix: &str) -> Vec<String> {
        if self == Self::PathSegment {
            let mut found = Messages::default();
            found.path_prefix(prefix);
            return found.list;
        }
        match prefix.as_bytes() {
            // Go puts a letter in the place of a final dash and of the byte before it.
            [kept @ .., _, b'-'] => {
                let kept: String = kept.iter().map(|&byte| if byte.is_ascii() { byte.into() } else { '?' }).collect();
                self.problems(&(kept + "a"))
            }
            _ => self.problems(prefix),
        }
    }
}

pub(super) fn condition_reason_error(reason: &str) -> Option<String> {
    let is_valid = reason.starts_with(|first: char| first.is_ascii_alphabetic())
        && is_word(reason, |byte| byte.is_ascii_alphanumeric() || *byte == b'_', b",:");
    (!is_valid).then(|| CONDITION_REASON.message())
}

/// Collects what is wrong with one text.
#[derive(Default)]
struct Messages {
    list: Vec<String>,
    /// What each message starts with.
    subject: &'static str,
}

impl Messages {
    fn add(&mut self, message: impl std::fmt::Display) {
        self.list.push(format!("{}{message}", self.subject));
    }

    fn unless(&mut self, holds: bool, message: &str) {
        if !holds {
            self.add(message);
        }
    }

    fn fits(&mut self, fits: bool, pattern: &Pattern) {
        if !fits {
            self.add(pattern.message());
        }
    }

    /// Go counts bytes, whatever it calls them.
    fn at_most(&mut self, max: usize, unit: &str, text: &str) {
        if text.len() > max {
            self.add(format_args!("must be no more than {max} {unit}"));
        }
    }

    fn subdomain(&mut self, unit: &str, text: &str) {
        self.at_most(253, unit, text);
        self.fits(is_subdomain(text), &DNS_SUBDOMAIN);
    }

    fn path_prefix(&mut self, text: &str) {
        self.unless(!text.contains('/'), "may not contain '/'");
        self.unless(!text.contains('%'), "may not contain '%'");
    }

    fn label_key(&mut self, text: &str) {
        let (prefix, name) = text.split_once('/').map_or((None, text), |(prefix, name)| (Some(prefix), name));
        if name.contains('/') {
            return self.add(format_args!(
                "a valid label key {} with an optional DNS subdomain prefix and '/' (e.g. 'example.com/MyName')",
                LABEL_NAME.message()
            ));
        }
        self.subject = "prefix part ";
        match prefix {
            Some("") => self.add("must be non-empty"),
            Some(prefix) => self.subdomain("bytes", prefix),
            None => {}
        }
        self.subject = "name part ";
        self.unless(!name.is_empty(), "must be non-empty");
        self.at_most(63, "bytes", name);
        self.fits(is_label_name(name), &LABEL_NAME);
    }

    fn port_name(&mut self, text: &str) {
        self.at_most(15, "characters", text);
        self.unless(
            is_word(text, |byte| is_lower_or_digit(byte) || *byte == b'-', b""),
            "must contain only alpha-numeric characters (a-z, 0-9), and hyphens (-)",
        );
        self.unless(text.bytes().any(|byte| byte.is_ascii_lowercase()), "must contain at least one letter (a-z)");
        self.unless(!text.contains("--"), "must not contain consecutive hyphens");
        self.unless(!text.starts_with('-') && !text.ends_with('-'), "must not begin or end with a hyphen");
    }

    fn config_key(&mut self, text: &str) {
        self.at_most(253, "characters", text);
        self.fits(is_word(text, |byte| byte.is_ascii_alphanumeric() || b"-_.".contains(byte), b""), &CONFIG_KEY);
        match text {
            "." | ".." => self.add(format_args!("must not be '{text}'")),
            _ => self.unless(!text.starts_with(".."), "must not start with '..'"),
        }
    }
}

/// One or more bytes that may stand anywhere, with any of `inner` between them.
fn is_word(text: &str, anywhere: impl Fn(&u8) -> bool, inner: &[u8]) -> bool {
    let bytes = text.as_bytes();
    bytes.first().is_some_and(&anywhere)
        && bytes.last().is_some_and(&anywhere)
        && bytes.iter().all(|byte| anywhere(byte) || inner.contains(byte))
}

fn is_lower_or_digit(byte: &u8) -> bool {
    byte.is_ascii_lowercase() || byte.is_ascii_digit()
}

fn is_dns_label(text: &str) -> bool {
    is_word(text, is_lower_or_digit, b"-")
}

/// Unlike DNS, Kubernetes does not bound the length of the single labels.
fn is_subdomain(text: &str) -> bool {
    text.split('.').all(is_dns_label)
}

fn is_label_name(text: &str) -> bool {
    is_word(text, u8::is_ascii_alphanumeric, b"-_.")
}
