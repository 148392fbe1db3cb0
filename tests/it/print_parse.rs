//! Paths, queries, selectors and quantities parse back to what printed them.

use apimachinery::GroupVersionResource;
use apimachinery::meta::{LabelSelector, ListOptions, Quantity};
use apimachinery::rest::{Query, Request, ResourcePath, Verb};
use apimachinery::selector::{FieldSelector, Operator, Requirement, Selector};
use proptest::collection::vec;
use proptest::prelude::*;
use proptest::{option, sample::select};

const WORDS: &[&str] = &["a", "b1", "in", "notin", "x.y", "7", "status", "watch", "namespaces", "finalize", "proxy"];
const AWKWARD: &[&str] = &["a", "/", ".", "%", "%2F", "?", "#", "&", "=", "+", " ", ",", "\\", "!", ";", "é", "\0"];

fn text() -> impl Strategy<Value = String> {
    prop_oneof![
        select(WORDS).prop_map(String::from),
        vec(select(AWKWARD), 0..4).prop_map(|it| it.concat()),
        any::<String>()
    ]
}

fn segment() -> impl Strategy<Value = String> {
    prop_oneof![2 => select(WORDS).prop_map(String::from), 1 => text()]
}

fn requirement() -> impl Strategy<Value = Requirement> {
    use Operator::*;
    let operator =
        select(&[Equals, DoubleEquals, NotEquals, In, NotIn, Exists, DoesNotExist, GreaterThan, LessThan][..]);
    let value = prop_oneof![select(WORDS), Just("")];
    (select(WORDS), operator, vec(value, 1..4), 0..i64::MAX).prop_map(|(key, operator, values, number)| {
        let number = number.to_string();
        let values = match operator {
            Exists | DoesNotExist => &[][..],
            In | NotIn => &values,
            GreaterThan | LessThan => &[number.as_str()],
            _ => &values[..1],
        };
        Requirement::new(key, operator, values.iter().copied()).unwrap()
    })
}

proptest! {
    #![proptest_config(ProptestConfig { cases: 2000, failure_persistence: None, ..ProptestConfig::default() })]

    #[test]
    fn a_request_is_refused_or_addresses_what_was_named(
        (group, version, resource) in (segment(), segment(), segment()),
        (namespace, name, subresource) in (option::of(segment()), option::of(segment()), option::of(segment())),
        verb in select(&[Verb::Get, Verb::List, Verb::Watch, Verb::Create, Verb::Update, Verb::Patch, Verb::Delete, Verb::DeleteCollection][..]),
    ) {
        let gvr = GroupVersionResource::new(&group, &version, &resource);
        let mut path = ResourcePath::new(&gvr, namespace.is_some());
        path = namespace.iter().fold(path, |path, it| path.namespace(it));
        path = name.iter().fold(path, |path, it| path.name(it));
        path = subresource.iter().fold(path, |path, it| path.subresource(it));
        if let Ok(sent) = path.request(verb) {
            let received = Request::parse(sent.method(), &sent.uri())?;
            prop_assert_eq!((received.gvr(), received.verb()), (Some(&gvr), Some(verb)));
            prop_assert_eq!(received.subresource(), subresource.as_deref());
            // A new object's name is in the body, and a Namespace is within itself.
            prop_assert_eq!(received.name(), name.as_deref().filter(|_| verb != Verb::Create || subresource.is_some()));
            prop_assert!(resource == "namespaces" || received.namespace() == namespace.as_deref());
        }
    }

    #[test]
    fn queries_parse_back(pairs in vec((text(), text()), 0..5)) {
        let mut query = Query::default();
        pairs.iter().for_each(|(name, value)| query.append(name, value));
        prop_assert_eq!(query.to_string().parse::<Query>()?, query);
    }

    #[test]
    fn options_parse_back(labels in text(), token in text(), numbers: (i64, Option<i64>), flags: (bool, Option<bool>)) {
        let options = ListOptions {
            label_selector: labels.into(),
            r#continue: token.into(),
            limit: numbers.0,
            timeout_seconds: numbers.1,
            watch: flags.0,
            send_initial_events: flags.1,
            ..Default::default()
        };
        let printed = Query::from_options(&options)?.to_string();
        prop_assert_eq!(printed.parse::<Query>()?.to_options::<ListOptions>()?, options);
    }

    #[test]
    fn label_selectors_parse_back(requirements in vec(requirement(), 0..5), labels in vec((select(WORDS), select(WORDS)), 0..8)) {
        let selector = requirements.iter().cloned().fold(Selector::default(), Selector::and);
        prop_assert_eq!(&selector.to_string().parse::<Selector>()?, &selector);
        if let Ok(structured) = LabelSelector::try_from(&selector) {
            let labels = labels.into_iter().map(|(key, value)| (key, value.into())).collect();
            prop_assert_eq!(Selector::try_from(&structured)?.matches_labels(&labels), selector.matches_labels(&labels));
        }
    }

    #[test]
    fn field_selectors_parse_back(terms in vec((select(WORDS), text(), any::<bool>()), 0..5)) {
        let selector = terms.iter().try_fold(FieldSelector::default(), |selector, (field, value, is_negated)| {
            if *is_negated { selector.not_equals(field, value) } else { selector.equals(field, value) }
        })?;
        prop_assert_eq!(selector.to_string().parse::<FieldSelector>()?, selector);
    }

    #[test]
    fn quantities_parse_back(
        (whole, fraction) in (prop_oneof![-2000..2000_i64, any::<i64>()], option::of(any::<u32>())),
        suffix in select(&["", "n", "u", "m", "k", "M", "G", "E", "Ki", "Mi", "Gi", "Ei", "e3", "e-7", "E20"][..]),
    ) {
        let fraction = fraction.map(|digits| format!(".{digits}")).unwrap_or_default();
        let quantity: Quantity = format!("{whole}{fraction}{suffix}").parse()?;
        prop_assert_eq!(quantity.to_string().parse::<Quantity>()?, quantity);
    }
}
