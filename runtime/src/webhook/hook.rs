//! [`Hook`]: one admission webhook, with its path and the function behind it.

use std::future::ready;
use std::sync::Arc;

use apimachinery::meta::Status;
use apimachinery::rest::Mapping;
use apimachinery::scheme::Scheme;
use apimachinery::{GroupResource, GroupVersionKind, Str};

use super::handler::Decide;
use super::resources::CustomResource;
use super::rule::Rule;
use super::{defaults, repairs};

#[derive(Clone, Copy, PartialEq, Eq)]
pub(super) enum Phase {
    Mutating,
    Validating,
}

#[derive(Clone)]
pub(super) struct Hook {
    pub(super) phase: Phase,
    /// Tells it from the resource's other hooks: `default`, `validate`, or for a handler such as `mutate-1`.
    role: String,
    pub(super) resource: GroupResource,
    pub(super) is_namespaced: bool,
    /// kube-apiserver converts a request in any other version to one of these, so no version goes around the hook.
    ///
    /// After a mutation it converts the object back, which loses the fields that the hook's version lacks. So a
    /// mutating hook takes every version that it can convert itself, and patches the object as it was sent.
    pub(super) versions: Vec<Str>,
    pub(super) rule: Rule,
    pub(super) decide: Decide,
}

impl Hook {
    /// Handlers are counted by resource. So a release that adds one moves few paths, and old replicas still serve them.
    pub(super) fn for_handler(
        scheme: &Scheme,
        phase: Phase,
        mapping: &Mapping,
        rule: Rule,
        decide: Decide,
        earlier: &[Hook],
    ) -> Self {
        let resource = mapping.gvr().group_resource();
        let number = earlier.iter().filter(|hook| hook.phase == phase && hook.resource == resource).count() + 1;
        let role = match phase {
            Phase::Mutating => format!("mutate-{number}"),
            Phase::Validating => format!("validate-{number}"),
        };
        let gvk = mapping.gvk();
        let mut versions = vec![gvk.version().into()];
        for other in scheme.convertible(gvk) {
            if other.group_kind() == gvk.group_kind() && !other.is_internal() {
                versions.push(other.version().into());
            }
        }
        Self { phase, role, resource, is_namespaced: mapping.is_namespaced(), versions, rule, decide }
    }

    /// The hooks that run the scheme's own functions.
    pub(super) fn for_scheme(scheme: &Scheme, resources: &[CustomResource]) -> Vec<Self> {
        let validate: Decide = {
            let scheme = scheme.clone();
            Arc::new(move |request, _| Box::pin(ready(Ok(repairs::validate(&scheme, &request)))))
        };
        let default: Decide = {
            let scheme = scheme.clone();
            Arc::new(move |request, _| {
                let response = defaults::apply(&scheme, &request);
                Box::pin(ready(Ok(response.unwrap_or_else(|error| Status::from(error).into()))))
            })
        };

        let mut hooks = Vec::new();
        for resource in resources {
            let mut add = |phase, role: &str, versions: Vec<&GroupVersionKind>, rule, decide: &Decide| {
                hooks.push(Self {
                    phase,
                    role: role.into(),
                    resource: resource.mapping.gvr().group_resource(),
                    is_namespaced: resource.mapping.is_namespaced(),
                    versions: versions.iter().map(|gvk| gvk.version().into()).collect(),
                    rule,
                    decide: decide.clone(),
                });
            };
            if resource.versions.iter().any(|gvk| defaults::exist(scheme, gvk)) {
                add(Phase::Mutating, "default", resource.versions.iter().collect(), Rule::new(), &default);
            }
            let validated: Vec<_> = resource.versions.iter().filter(|gvk| scheme.validates(gvk)).collect();
            if !validated.is_empty() {
                add(Phase::Validating, "validate", validated, Rule::new().subresource("status"), &validate);
            }
        }
        hooks
    }

    /// Such as `/validate/pizzas.example.com`.
    pub(super) fn path(&self) -> String {
        format!("/{}/{}", self.role, self.resource)
    }

    /// What kube-apiserver calls it in a denial. That must have at least three parts.
    pub(super) fn name(&self, operator: &str) -> String {
        format!("{}.{}.{operator}", self.role, self.resource)
    }
}
