//! Fits any text to the server's rules for an event, which would otherwise be refused whole.

use apimachinery::meta::MicroTime;
use apimachinery::validation::NameFormat;
use uuid::Uuid;

const MAX_NOTE_BYTES: usize = 1024;
const MAX_REASON_BYTES: usize = 128;
const MAX_INSTANCE_BYTES: usize = 128;
const MAX_NAME_BYTES: usize = 253;
const MAX_LABEL_BYTES: usize = 63;

pub(super) fn note(note: &str) -> &str {
    cut(note, MAX_NOTE_BYTES)
}

pub(super) fn reason(reason: &str) -> &str {
    if reason.is_empty() { "Unspecified" } else { cut(reason, MAX_REASON_BYTES) }
}

pub(super) fn controller(name: &str) -> String {
    if NameFormat::LabelKey.is_valid(name) { name.to_owned() } else { label(name) }
}

/// Tells the replicas of a controller apart.
pub(super) fn instance(controller: &str) -> String {
    let instance = format!("{controller}-{}", gethostname::gethostname().to_string_lossy());
    cut(&instance, MAX_INSTANCE_BYTES).to_owned()
}

/// A new name for an event. The time makes an object's events list in order, and the rest makes the name unique.
pub(super) fn event_name(object_name: &str, time: MicroTime) -> String {
    let (random, ..) = Uuid::new_v4().as_fields();
    let suffix = format!(".{:x}{random:08x}", time.unix_micros());
    // Some kinds allow more in a name than events do, as in the role `system:node`.
    let prefix = cut(object_name, MAX_NAME_BYTES - suffix.len());
    if NameFormat::DnsSubdomain.is_valid(prefix) { format!("{prefix}{suffix}") } else { label(prefix) + &suffix }
}

/// A DNS label that resembles `text`.
fn label(text: &str) -> String {
    let plain = |letter: char| if letter.is_ascii_alphanumeric() { letter.to_ascii_lowercase() } else { '-' };
    let label: String = text.chars().map(plain).take(MAX_LABEL_BYTES).collect();
    match label.trim_matches('-') {
        "" => "unnamed".to_owned(),
        trimmed => trimmed.to_owned(),
    }
}

fn cut(text: &str, max_bytes: usize) -> &str {
    &text[..text.floor_char_boundary(max_bytes)]
}
