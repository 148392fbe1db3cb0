//! The controller for websites.

use std::sync::Arc;

use apimachinery::meta::{Condition, ConditionStatus};
use apimachinery_api::apps::v1::Deployment;
use apimachinery_api::core::v1::ConfigMap;
use apimachinery_runtime::{Action, Context, Controller, Result};

use crate::api::Website;
use crate::{children, directory};

pub fn controller() -> Controller<Website> {
    Controller::new(reconcile)
        .owns::<ConfigMap>()
        .owns::<Deployment>()
        .finalizer("hosting.example.com/directory", clean_up)
        .permit(directory::permission())
}

async fn reconcile(website: Arc<Website>, context: Context<Website>) -> Result<Action> {
    context.apply_owned(&children::page(&website)).await?;
    let servers = context.apply_owned(&children::servers(&website)).await?;
    if directory::add(context.client(), &website).await? {
        context.event("Listed", "The website is in the directory");
    }

    let ready = servers.status.ready_replicas;
    let wanted = website.spec.replicas.unwrap_or(1);
    let message = format!("{ready} of {wanted} web servers are ready");
    let condition = if ready >= wanted {
        Condition::new("Ready", ConditionStatus::TRUE, "Serving", &message)
    } else {
        Condition::new("Ready", ConditionStatus::FALSE, "Starting", &message)
    };
    context.status().edit(|website| website.status.ready_replicas = ready).condition(condition).await?;
    Ok(Action::done())
}

async fn clean_up(website: Arc<Website>, context: Context<Website>) -> Result<Action> {
    directory::remove(context.client(), &website).await?;
    Ok(Action::done())
}
