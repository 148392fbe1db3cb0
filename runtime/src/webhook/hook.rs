//! [`Hook`]: one admission webhook, with its path and the function behind it.

use std::future::ready;
use std::sync::Arc;

use apimachinery::rest::Mapping;
use apimachinery::scheme::Scheme;
use apimachinery::webhook::{AdmissionRequest, AdmissionResponse};
use apimachinery::{GroupResource, GroupVersionKind, Str, Unstructured};

use super::handler::Decide;
use super::resources::CustomResource;
use super::rule::Rule;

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
    pub(super) versions: Vec<Str>,
    pub(super) rule: Rule,
    pub(super) decide: Decide,
}

impl Hook {
    /// Handlers are counted by resource. So a release that adds one moves few paths, and old replicas still serve them.
    pub(super) fn for_handler(phase: Phase, mapping: &Mapping, rule: Rule, decide: Decide, earlier: &[Hook]) -> Self {
        let resource = mapping.gvr().group_resource();
        let number = earlier.iter().filter(|hook| hook.phase == phase && hook.resource == resource).count() + 1;
        let role = match phase {
            Phase::Mutating => format!("mutate-{number}"),
            Phase::Validating => format!("validate-{number}"),
        };
        let versions = vec![mapping.gvr().version().into()];
        Self { phase, role, resource, is_namespaced: mapping.is_namespaced(), versions, rule, decide }
    }

    /// The hooks that run the scheme's own functions.
    pub(super) fn for_scheme(scheme: &Scheme, resources: &[CustomResource]) -> Vec<Self> {
        let validate: Decide = Arc::new(|request, _| Box::pin(ready(Ok(request.validate()))));
        let default: Decide = {
            let scheme = scheme.clone();
            Arc::new(move |request, _| {
                let response = apply_defaults(&scheme, &request);
                Box::pin(ready(Ok(response.unwrap_or_else(|error| apimachinery::meta::Status::from(error).into()))))
            })
        };

        let mut hooks = Vec::new();
        for resource in resources {
            let versions_with = |has_functions: fn(&Scheme, &GroupVersionKind) -> bool| {
                let versions = resource.versions.iter().filter(|gvk| has_functions(scheme, gvk));
                versions.map(|gvk| gvk.version().into()).collect()
            };
            let defaulting = Self {
                phase: Phase::Mutating,
                role: "default".into(),
                resource: resource.mapping.gvr().group_resource(),
                is_namespaced: resource.mapping.is_namespaced(),
                versions: versions_with(Scheme::has_default_functions),
                rule: Rule::new(),
                decide: default.clone(),
            };
            let validating = Self {
                phase: Phase::Validating,
                role: "validate".into(),
                versions: versions_with(Scheme::validates),
                rule: Rule::new().subresource("status"),
                decide: validate.clone(),
                ..defaulting.clone()
            };
            hooks.extend([defaulting, validating].into_iter().filter(|hook| !hook.versions.is_empty()));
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

fn apply_defaults(scheme: &Scheme, request: &AdmissionRequest) -> apimachinery::Result<AdmissionResponse> {
    let Some(mut object) = request.object::<Unstructured>()? else { return Ok(AdmissionResponse::allow()) };
    scheme.apply_defaults(&mut object)?;
    request.allow_as(&object)
}
