//! Turning a page of the manual into rustdoc.
//!
//! The pages link to each other by file name, which works in a repository but leads nowhere in rustdoc.

use std::path::Path;
use std::{env, fs};

use proc_macro2::TokenStream;
use quote::ToTokens;
use syn::LitStr;

/// The text of the page at `path`, below the crate's root, as a string literal.
pub fn page(path: &LitStr) -> syn::Result<TokenStream> {
    let root = env::var_os("CARGO_MANIFEST_DIR").unwrap_or_default();
    match fs::read_to_string(Path::new(&root).join(path.value())) {
        Ok(text) => Ok(with_rustdoc_links(&text).into_token_stream()),
        Err(error) => Err(syn::Error::new(path.span(), error)),
    }
}

fn with_rustdoc_links(page: &str) -> String {
    // Between the fences, every other part is code.
    let parts = page.split("```").enumerate().map(|(index, part)| match index % 2 {
        0 => rewrite_links(part),
        _ => part.to_owned(),
    });
    parts.collect::<Vec<_>>().join("```")
}

fn rewrite_links(mut prose: &str) -> String {
    let mut rewritten = String::new();
    while let Some((before, rest)) = prose.split_once("](")
        && let Some((before, text)) = before.rsplit_once('[')
        && let Some((target, after)) = rest.split_once(')')
    {
        rewritten += before;
        rewritten += &link(text, target);
        prose = after;
    }
    rewritten + prose
}

fn link(text: &str, target: &str) -> String {
    if target.starts_with('#') || target.contains("://") {
        return format!("[{text}]({target})");
    }
    match target.split_once(".md") {
        Some((page, heading)) if !page.contains('/') => {
            format!("[{text}](crate::manual::{}{heading})", page.replace('-', "_"))
        }
        // Rustdoc has no page for another file of the repository.
        _ => format!("{text} (`{}`)", target.trim_start_matches("../")),
    }
}

#[cfg(test)]
mod tests {
    use super::with_rustdoc_links;

    #[test]
    fn links_lead_to_modules_or_become_text() {
        for (page, want) in [
            (
                "See [a](kube-rs.md), [b\nc](yaml.md#reading).",
                "See [a](crate::manual::kube_rs), [b\nc](crate::manual::yaml#reading).",
            ),
            ("`[x]` [a](#tags) [b](https://example.com/a.md)", "`[x]` [a](#tags) [b](https://example.com/a.md)"),
            ("[It](../examples/pizza) and [that](../README.md)", "It (`examples/pizza`) and that (`README.md`)"),
            ("```rust\ncalls[0](a.md)\n```", "```rust\ncalls[0](a.md)\n```"),
        ] {
            assert_eq!(with_rustdoc_links(page), want);
        }
    }
}
