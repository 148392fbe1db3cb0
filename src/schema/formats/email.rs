//! The server's format `email`: one RFC 5322 address, such as `a@b` or `Name <a@b>`.

use crate::schema::text::split_while;

pub(crate) fn is_address(text: &str) -> bool {
    address(text, true).and_then(skip_comments) == Some("")
}

// Each function takes its part off the front of the text, and gives the rest.

fn address(text: &str, may_be_group: bool) -> Option<&str> {
    let text = skip_space(text);
    if let Some(rest) = bare_address(text) {
        return Some(rest);
    }
    let rest = if text.starts_with('<') { text } else { skip_space(phrase(text)?) };
    match rest.strip_prefix(':') {
        // A group of exactly one.
        Some(members) if may_be_group => skip_comments(address(members, false)?)?.strip_prefix(';'),
        _ => bare_address(rest.strip_prefix('<')?)?.strip_prefix('>'),
    }
}

fn bare_address(text: &str) -> Option<&str> {
    let text = skip_space(text);
    let rest = if text.starts_with('"') && !text.starts_with("\"\"") { quoted(text) } else { dotted(text) };
    let domain = skip_space(rest?.strip_prefix('@')?);
    match domain.strip_prefix('[') {
        Some(literal) => {
            let (address, rest) = literal.split_once(']')?;
            address.parse::<std::net::IpAddr>().is_ok().then_some(rest)
        }
        None => dotted(domain),
    }
}

fn phrase(text: &str) -> Option<&str> {
    fn word(text: &str) -> Option<&str> {
        let (atom, rest) = split_while(text, is_atom);
        if atom.is_empty() { quoted(text) } else { Some(rest) }
    }
    let mut rest = word(text)?;
    while let Some(after) = word(skip_comments(rest)?) {
        rest = after;
    }
    skip_comments(rest)
}

fn dotted(text: &str) -> Option<&str> {
    let (atoms, rest) = split_while(text, is_atom);
    atoms.split('.').all(|atom| !atom.is_empty()).then_some(rest)
}

fn quoted(text: &str) -> Option<&str> {
    let mut characters = text.strip_prefix('"')?.chars();
    loop {
        let next = match characters.next()? {
            '"' => return Some(characters.as_str()),
            '\\' => characters.next()?,
            plain => plain,
        };
        if next.is_ascii_control() && next != '\t' {
            return None;
        }
    }
}

fn is_atom(next: char) -> bool {
    !next.is_ascii() || (next.is_ascii_graphic() && !"()<>[]:;@\\,\"".contains(next))
}

fn skip_space(text: &str) -> &str {
    text.trim_start_matches([' ', '\t'])
}

fn skip_comments(text: &str) -> Option<&str> {
    let mut characters = text.chars();
    let mut depth = 0_usize;
    loop {
        let rest = characters.as_str();
        match (characters.next(), depth) {
            (Some('('), _) => depth += 1,
            (Some(' ' | '\t'), _) => {}
            (_, 0) => return Some(rest),
            (Some(')'), _) => depth -= 1,
            (Some('\\'), _) => {
                characters.next();
            }
            (Some(_), _) => {}
            (None, _) => return None,
        }
    }
}
