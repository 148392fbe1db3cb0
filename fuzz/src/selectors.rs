//! Label and field selectors.

use apimachinery::meta::LabelSelector;
use apimachinery::selector::{FieldSelector, Operator, Requirement, Selector};

/// A selector is read back from its text and from its structured form, and matches the same.
pub fn selectors(input: &[u8]) {
    let Ok(text) = str::from_utf8(input) else { return };
    text.parse().iter().for_each(labels);
    if let Ok(selector) = text.parse::<FieldSelector>() {
        assert_eq!(selector.to_string().parse(), Ok(selector));
    }

    // No key or value that the builders take can add a term.
    let (key, value) = text.split_once('=').unwrap_or(("key", text));
    if let Ok(built) = FieldSelector::default().equals(key, value).and_then(|it| it.not_equals("z", value)) {
        assert_eq!(built.to_string().parse(), Ok(built));
    }
    for operator in [Operator::Equals, Operator::NotIn, Operator::GreaterThan] {
        if let Ok(requirement) = Requirement::new(key, operator, [value]) {
            labels(&Selector::default().and(requirement));
        }
    }
}

fn labels(selector: &Selector) {
    assert_eq!(selector.to_string().parse().as_ref(), Ok(selector));
    let Ok(structured) = LabelSelector::try_from(selector) else { return };
    let again = Selector::try_from(&structured).unwrap();
    // Labels that come close to matching: each key has a value that the selector names, or none.
    for pick in 0..3 {
        let label = |key: &str| {
            let naming = selector.requirements().iter().filter(|requirement| requirement.key() == key);
            naming.flat_map(Requirement::values).nth(pick)
        };
        assert_eq!(selector.matches_with(label), again.matches_with(label), "{selector} became {again}");
    }
}
