//! Turns Rust names into names on the wire.

#[derive(Clone, Copy)]
pub enum Case {
    AsWritten,
    Camel,
    Pascal,
    Snake,
    ScreamingSnake,
    Kebab,
    ScreamingKebab,
    Lower,
    Upper,
}

impl Case {
    /// The values of `rename_all`.
    pub const SPELLINGS: [(&str, Self); 8] = [
        ("camelCase", Self::Camel),
        ("PascalCase", Self::Pascal),
        ("snake_case", Self::Snake),
        ("SCREAMING_SNAKE_CASE", Self::ScreamingSnake),
        ("kebab-case", Self::Kebab),
        ("SCREAMING-KEBAB-CASE", Self::ScreamingKebab),
        ("lowercase", Self::Lower),
        ("UPPERCASE", Self::Upper),
    ];

    pub fn apply(self, name: &str) -> String {
        let words = words(name);
        match self {
            Self::AsWritten => name.to_owned(),
            Self::Camel => {
                let Some((first, rest)) = words.split_first() else { return String::new() };
                let rest: String = rest.iter().copied().map(capitalize).collect();
                first.to_lowercase() + &rest
            }
            Self::Pascal => words.into_iter().map(capitalize).collect(),
            Self::Snake => words.join("_").to_lowercase(),
            Self::ScreamingSnake => words.join("_").to_uppercase(),
            Self::Kebab => words.join("-").to_lowercase(),
            Self::ScreamingKebab => words.join("-").to_uppercase(),
            Self::Lower => name.to_lowercase(),
            Self::Upper => name.to_uppercase(),
        }
    }
}

/// Splits at underscores and capitals. An acronym is one word, as in Kubernetes' `httpGet`.
fn words(name: &str) -> Vec<&str> {
    let mut words = Vec::new();
    for part in name.split('_').filter(|part| !part.is_empty()) {
        let mut start = 0;
        for (previous, (at, letter)) in part.chars().zip(part.char_indices().skip(1)) {
            let ends_acronym = part[at..].chars().nth(1).is_some_and(char::is_lowercase);
            if letter.is_uppercase() && (!previous.is_uppercase() || ends_acronym) {
                words.push(&part[start..at]);
                start = at;
            }
        }
        words.push(&part[start..]);
    }
    words
}

fn capitalize(word: &str) -> String {
    let mut letters = word.chars();
    match letters.next() {
        Some(first) => first.to_uppercase().chain(letters).collect(),
        None => String::new(),
    }
}

#[cfg(test)]
mod tests {
    use super::Case;

    #[test]
    fn camel_case_spells_names_as_kubernetes_does() {
        for (rust, wire) in [
            ("host_path", "hostPath"),
            ("type_", "type"),
            ("ipv4_address", "ipv4Address"),
            ("sha_256", "sha256"),
            ("EmptyDir", "emptyDir"),
            ("NFS", "nfs"),
            ("HTTPGet", "httpGet"),
            ("ClusterIP", "clusterIP"),
            ("S3Bucket", "s3Bucket"),
            ("größe_ändern", "größeÄndern"),
        ] {
            assert_eq!(Case::Camel.apply(rust), wire);
        }
    }

    #[test]
    fn every_spelling_renames_fields_and_variants() {
        let renamed = |name| Case::SPELLINGS.map(|(_, case)| case.apply(name)).join(" ");
        assert_eq!(renamed("max_age"), "maxAge MaxAge max_age MAX_AGE max-age MAX-AGE max_age MAX_AGE");
        assert_eq!(renamed("MaxAge"), "maxAge MaxAge max_age MAX_AGE max-age MAX-AGE maxage MAXAGE");
    }
}
