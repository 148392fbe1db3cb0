//! [`Matcher`]: whether the rules and selectors of a webhook, a policy or a binding pick a write.

use apimachinery::meta::{LabelSelector, Status};
use apimachinery::rest::Mapping;
use apimachinery::selector::Selector;
use apimachinery::{Error, Object, Str};
use apimachinery_api::admissionregistration::v1::{
    MatchPolicyType, MatchResources, NamedRuleWithOperations, RuleWithOperations, ScopeType,
};

use super::Attempt;
use super::namespaces::Namespaces;

pub(super) struct Matcher {
    /// `None` picks every resource.
    rules: Option<Vec<NamedRuleWithOperations>>,
    excluded: Vec<NamedRuleWithOperations>,
    /// Whether a rule for another version of the resource counts too.
    takes_equivalents: bool,
    namespaces: Selector,
    objects: Selector,
}

impl Matcher {
    /// For a policy or a binding, which picks everything if it has no rules.
    pub(super) fn of_resources(resources: Option<Box<MatchResources>>) -> Result<Self, Error> {
        let resources = *resources.unwrap_or_default();
        Ok(Self {
            rules: Some(resources.resource_rules).filter(|rules| !rules.is_empty()),
            excluded: resources.exclude_resource_rules,
            takes_equivalents: resources.match_policy != Some(MatchPolicyType::EXACT),
            namespaces: selector(resources.namespace_selector.as_deref())?,
            objects: selector(resources.object_selector.as_deref())?,
        })
    }

    /// For a webhook, which picks nothing if it has no rules.
    pub(super) fn of_webhook(rules: Vec<RuleWithOperations>, others: MatchResources) -> Result<Self, Error> {
        let named = |rule_with_operations| NamedRuleWithOperations { rule_with_operations, ..Default::default() };
        Ok(Self { rules: Some(rules.into_iter().map(named).collect()), ..Self::of_resources(Some(Box::new(others)))? })
    }

    /// The version of the resource in which the write is picked, if it is.
    pub(super) async fn pick<'a>(
        &self,
        attempt: &Attempt<'a>,
        object: Option<&dyn Object>,
        namespaces: &Namespaces,
    ) -> Result<Option<&'a Mapping>, Status> {
        let picked = match &self.rules {
            Some(rules) => self.find_version(rules, attempt),
            None => Some(attempt.mapping),
        };
        if picked.is_none() || self.find_version(&self.excluded, attempt).is_some() {
            return Ok(None);
        }
        // Either object counts, so that removing a label does not get a write past the selector.
        let mut labelled = [object, attempt.old_object].into_iter().flatten().filter_map(Object::metadata);
        if !self.objects.is_empty() && !labelled.any(|metadata| self.objects.matches(metadata)) {
            return Ok(None);
        }
        if let Some(name) = attempt.request.namespace()
            && !self.namespaces.is_empty()
            && !self.namespaces.matches_labels(&namespaces.get(name).await?.metadata.labels)
        {
            return Ok(None);
        }
        Ok(picked)
    }

    fn find_version<'a>(&self, rules: &[NamedRuleWithOperations], attempt: &Attempt<'a>) -> Option<&'a Mapping> {
        let mut rules = rules.iter().filter(|rule| matches_in_some_version(rule, attempt)).peekable();
        rules.peek()?;
        let has_version = |rule: &NamedRuleWithOperations, mapping: &Mapping| {
            lists(&rule.rule_with_operations.rule.api_versions, mapping.gvr().version())
        };
        if rules.clone().any(|rule| has_version(rule, attempt.mapping)) {
            return Some(attempt.mapping);
        }
        if !self.takes_equivalents {
            return None;
        }
        let mut equivalents = attempt.versions.served();
        if let Some(name) = attempt.request.subresource().filter(|name| attempt.mapping.subresource(name).is_some()) {
            equivalents.retain(|mapping| mapping.subresource(name).is_some());
        }
        rules.find_map(|rule| equivalents.iter().copied().find(|mapping| has_version(rule, mapping)))
    }
}

/// The server's default for an absent selector picks everything.
fn selector(selector: Option<&LabelSelector>) -> Result<Selector, Error> {
    Selector::try_from(selector.unwrap_or(&LabelSelector::default()))
}

fn matches_in_some_version(named: &NamedRuleWithOperations, attempt: &Attempt<'_>) -> bool {
    let RuleWithOperations { operations, rule, .. } = &named.rule_with_operations;
    let gvr = attempt.mapping.gvr();
    let other_scope = if attempt.request.namespace().is_some() { ScopeType::CLUSTER } else { ScopeType::NAMESPACED };
    // `*` is every resource without its subresources, and `pizzas/*` includes `pizzas` itself.
    let names_resource = |entry: &Str| {
        let (resource, subresource) = entry.split_once('/').unwrap_or((entry, ""));
        fits(resource, gvr.resource()) && fits(subresource, attempt.request.subresource().unwrap_or(""))
    };
    lists(&rule.api_groups, gvr.group())
        && rule.resources.iter().any(names_resource)
        && operations.iter().any(|operation| fits(operation, &attempt.operation))
        && rule.scope != Some(other_scope)
        && (named.resource_names.is_empty() || named.resource_names.iter().any(|name| name == attempt.name))
}

fn lists(patterns: &[Str], value: &str) -> bool {
    patterns.iter().any(|pattern| fits(pattern, value))
}

fn fits(pattern: &str, value: &str) -> bool {
    pattern == "*" || pattern == value
}
