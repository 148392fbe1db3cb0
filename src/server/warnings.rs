//! `Warning` headers, cut as kube-apiserver cuts them so that no client or proxy refuses the answer.

use std::collections::HashSet;

use crate::Error;
use crate::codec::status::finding_text;

/// The characters that all warnings may have together before each is cut.
const MAX_TOTAL: usize = 4096;
/// The characters that each warning then keeps.
const MAX_EACH: usize = 256;

/// The value of a header for each of `findings` and `warnings`, without repeats.
pub(super) fn headers(findings: &[Error], warnings: &[String]) -> Vec<String> {
    let texts = findings.iter().map(finding_text).chain(warnings.iter().cloned());
    let mut seen = HashSet::new();
    let mut kept: Vec<String> = Vec::new();
    let mut total = 0;
    let mut is_cutting = false;
    for text in texts.filter(|text| seen.insert(text.clone())) {
        if is_cutting && total >= MAX_TOTAL {
            break;
        }
        let text = if is_cutting { cut(&text) } else { text };
        total += text.chars().count();
        kept.push(text);
        // The warning that passes the limit is still sent, and it cuts those before it too.
        if !is_cutting && total > MAX_TOTAL {
            is_cutting = true;
            kept = kept.iter().map(|text| cut(text)).collect();
            total = kept.iter().map(|text| text.chars().count()).sum();
        }
    }
    kept.iter().map(|text| header(text)).collect()
}

fn cut(text: &str) -> String {
    text.chars().take(MAX_EACH).collect()
}

fn header(text: &str) -> String {
    let text = text.replace(char::is_control, " ");
    format!("299 - \"{}\"", text.replace('\\', r"\\").replace('"', r#"\""#))
}
