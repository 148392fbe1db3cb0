//! How a rule spells the names of fields that are no CEL identifiers.

/// The words that a rule writes as `__word__` where they name a field.
const RESERVED: &str = "as break const continue else false for function if import in let loop namespace null package return true var void while";

/// The name in the object of what a rule calls `field`.
pub(super) fn unescape(field: &str) -> String {
    const ESCAPES: [(&str, &str); 4] =
        [("__underscores__", "__"), ("__dot__", "."), ("__dash__", "-"), ("__slash__", "/")];
    let word = field.strip_prefix("__").and_then(|rest| rest.strip_suffix("__"));
    if let Some(word) = word.filter(|word| RESERVED.split(' ').any(|reserved| reserved == *word)) {
        return word.into();
    }
    let mut name = String::new();
    let mut rest = field;
    while let Some(next) = rest.chars().next() {
        let plain = &rest[..next.len_utf8()];
        let (written, meant) =
            ESCAPES.into_iter().find(|(escape, _)| rest.starts_with(escape)).unwrap_or((plain, plain));
        name.push_str(meant);
        rest = &rest[written.len()..];
    }
    name
}
