//! Patches between objects of the built-in kinds.

use std::fmt::Debug;

use apimachinery::patch::{Patch, PatchType};
use apimachinery::testing::any;
use apimachinery::testing::proptest::prelude::*;
use apimachinery::testing::proptest::test_runner::{RngSeed, TestRunner};
use apimachinery::{ErrorKind, Map, Reflect, Str, Value, json, yaml};
use apimachinery_api::{admissionregistration, apiextensions, apps, batch, core, policy, rbac, resource};

/// A type reads a member that is null as one that is absent.
fn without_nulls(value: Value) -> Value {
    match value {
        Value::List(items) => items.into_iter().map(without_nulls).collect(),
        Value::Map(members) => {
            let set = members.into_iter().filter(|(_, member)| !member.is_null());
            set.map(|(name, member)| (name, without_nulls(member))).collect::<Map<Value>>().into()
        }
        other => other,
    }
}

fn patches_lead_from_one_to_another<T: Reflect + Clone + Debug + PartialEq>() {
    // With so few values, two lists share keys, repeat them and lack them.
    let objects = any::<T>().strategy("[a-d]{0,1}".prop_map(Str::from));
    let with_few_numbers = objects.clone().strategy(0..4_i32);
    let objects = if with_few_numbers.from_bytes(b"").is_ok() { with_few_numbers } else { objects };
    // JSON cannot tell a zero time from none.
    let objects = objects.prop_map(|object| Value::from_typed(&object).unwrap().to_typed::<T>().unwrap());
    let config = ProptestConfig { cases: 24, rng_seed: RngSeed::Fixed(1), failure_persistence: None, ..<_>::default() };
    let check = |(before, after): (T, T)| {
        for patch_type in [PatchType::Json, PatchType::Merge, PatchType::Strategic] {
            prop_assert!(Patch::between(patch_type, &before, &before)?.is_empty());
            let sent = match Patch::between(patch_type, &before, &after) {
                // Only a JSON Patch can put a null into raw JSON.
                Err(error) if error.kind() == ErrorKind::Lossy && patch_type != PatchType::Json => continue,
                patch => patch?.to_vec()?,
            };
            let mut patched = before.clone();
            Patch::new(patch_type, json::from_slice(&sent)?).apply(&mut patched)?;
            let [mut got, mut want] = [Value::from_typed(&patched)?, Value::from_typed(&after)?];
            if patch_type != PatchType::Json {
                [got, want] = [got, want].map(without_nulls);
            }
            let rest = Patch::between(PatchType::Json, &got, &want)?;
            prop_assert!(rest.is_empty(), "{patch_type} leaves {}", json::to_string(rest.body())?);
        }
        Ok(())
    };
    TestRunner::new(ProptestConfig { max_shrink_iters: 200, ..config })
        .run(&(objects.clone(), objects), check)
        .unwrap();
}

macro_rules! kinds {
    ($($name:ident: $kind:ty,)*) => {
        mod a_computed_patch_gives_the_modified {
            use super::*;
            $(
                #[test]
                fn $name() {
                    patches_lead_from_one_to_another::<$kind>();
                }
            )*
        }
    };
}

kinds! {
    pod: core::v1::Pod,
    service: core::v1::Service,
    node: core::v1::Node,
    secret: core::v1::Secret,
    service_account: core::v1::ServiceAccount,
    deployment: apps::v1::Deployment,
    stateful_set: apps::v1::StatefulSet,
    controller_revision: apps::v1::ControllerRevision,
    job: batch::v1::Job,
    disruption_budget: policy::v1::PodDisruptionBudget,
    role: rbac::v1::ClusterRole,
    resource_claim: resource::v1::ResourceClaim,
    webhook_configuration: admissionregistration::v1::MutatingWebhookConfiguration,
    definition: apiextensions::v1::CustomResourceDefinition,
}

fn strategic<T: Reflect>(before: &str, after: &str) -> Value {
    let [before, after] = [before, after].map(|text| yaml::from_str::<T>(text).unwrap());
    Patch::between(PatchType::Strategic, &before, &after).unwrap().body().clone()
}

#[test]
fn ports_that_share_a_number_are_replaced_since_merging_would_lose_both() {
    let patch = strategic::<core::v1::ServiceSpec>(
        "ports: [{port: 53, protocol: TCP}, {port: 53, protocol: UDP}]",
        "ports: [{port: 53, protocol: UDP}]",
    );
    assert_eq!(patch, yaml::from_str("ports: [{port: 53, protocol: UDP, targetPort: 0}, {$patch: replace}]").unwrap());
}

#[test]
fn an_unchanged_field_with_the_strategy_replace_is_left_out() {
    let patch = strategic::<policy::v1::PodDisruptionBudgetSpec>(
        "{minAvailable: 1, selector: {matchLabels: {a: b}}}",
        "{minAvailable: 2, selector: {matchLabels: {a: b}}}",
    );
    assert_eq!(patch, yaml::from_str("minAvailable: 2").unwrap());
}
