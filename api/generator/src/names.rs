//! Rust names for Go's fields and constants. These rules are part of the published API.

const KEYWORDS: &str = "abstract as async await become box break const continue do dyn else enum \
    extern false final fn for gen if impl in let loop macro match mod move mut override priv pub \
    ref return static struct trait true try type typeof unsafe unsized use virtual where while yield";

/// Lower-case endings that belong to the acronym before them: `IPs`, `IPv4`, `IPsec`.
const ACRONYM_ENDINGS: [&str; 3] = ["s", "v", "sec"];

/// Splits a name into lower-case words: `podCIDRs` into `pod` and `cidrs`.
fn words(name: &str) -> Vec<String> {
    let mut words: Vec<String> = Vec::new();
    let mut previous = '-';
    for (at, letter) in name.char_indices() {
        if letter.is_ascii_alphanumeric() {
            if starts_word(previous, letter, &name[at + 1..]) {
                words.push(String::new());
            }
            if let Some(word) = words.last_mut() {
                word.push(letter.to_ascii_lowercase());
            }
        }
        previous = letter;
    }
    words
}

/// Whether `letter`, between `previous` and `rest`, is the first of a word.
fn starts_word(previous: char, letter: char, rest: &str) -> bool {
    if !previous.is_ascii_alphanumeric() {
        return true;
    }
    if !letter.is_ascii_uppercase() {
        return false;
    }
    if !previous.is_ascii_uppercase() {
        return true;
    }
    // After an acronym, a capital starts a version (`APIV3`) or a word in lower case (`TLSVerify`).
    let is_version = letter == 'V' && rest.starts_with(|next: char| next.is_ascii_digit());
    let lower_case = rest.split(|next: char| !next.is_ascii_lowercase()).next().unwrap_or_default();
    is_version || (!lower_case.is_empty() && !ACRONYM_ENDINGS.contains(&lower_case))
}

/// The identifier of the field that has this name.
pub fn field(name: &str) -> String {
    let snake = words(name).join("_");
    if KEYWORDS.split(' ').any(|keyword| keyword == snake) { format!("r#{snake}") } else { snake }
}

/// Whether the derive arrives at this JSON name from the field's identifier without a `rename`.
pub fn is_plain_camel_case(name: &str) -> bool {
    let mut words = words(name);
    for word in words.iter_mut().skip(1) {
        word[..1].make_ascii_uppercase();
    }
    words.concat() == name
}

/// A constant is named for its value, which is what manifests show. Where that is not a word,
/// it takes its Go name, without the words that repeat the type's name.
pub fn constant(type_name: &str, go_name: &str, value: &str) -> String {
    let is_word =
        value.starts_with(|c: char| c.is_ascii_alphabetic()) && value.chars().all(|c| c.is_ascii_alphanumeric());
    if is_word {
        return words(value).join("_").to_ascii_uppercase();
    }
    let mut own = words(go_name);
    for word in words(type_name) {
        if own.len() > 1 && own[0] == word {
            own.remove(0);
        }
    }
    own.join("_").to_ascii_uppercase()
}

#[cfg(test)]
mod tests {
    use super::*;

    #[test]
    fn fields_are_snake_case_with_acronyms_whole() {
        for (name, identifier, plain) in [
            ("hostNetwork", "host_network", true),
            ("type", "r#type", true),
            ("fieldsV1", "fields_v1", true),
            ("podIP", "pod_ip", false),
            ("podCIDRs", "pod_cidrs", false),
            ("insecureSkipTLSVerify", "insecure_skip_tls_verify", false),
            ("openAPIV3Schema", "open_api_v3_schema", false),
            ("stubPKCS10Request", "stub_pkcs10_request", false),
            ("x-kubernetes-list-type", "x_kubernetes_list_type", false),
            ("$ref", "r#ref", false),
            ("Port", "port", false),
        ] {
            assert_eq!((&*field(name), is_plain_camel_case(name)), (identifier, plain));
        }
    }

    #[test]
    fn constants_are_named_for_their_values_where_possible() {
        for (type_name, go_name, value, identifier) in [
            ("PullPolicy", "PullIfNotPresent", "IfNotPresent", "IF_NOT_PRESENT"),
            ("IPFamily", "IPv4Protocol", "IPv4", "IPV4"),
            ("IPFamily", "IPFamilyUnknown", "", "UNKNOWN"),
            ("SecretType", "SecretTypeTLS", "kubernetes.io/tls", "TLS"),
            ("KeyUsage", "UsageKeyAgreement", "key agreement", "KEY_AGREEMENT"),
            ("KeyUsage", "UsageIPsecUser", "ipsec user", "IPSEC_USER"),
            ("OperationType", "OperationAll", "*", "ALL"),
        ] {
            assert_eq!(constant(type_name, go_name, value), identifier);
        }
    }
}
