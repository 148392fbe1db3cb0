//! [`SharedSecret`]: the Secret that holds the certificates.

use apimachinery::{Bytes, Map, Metadata, Unstructured};
use apimachinery_api::core::v1::Secret;
use apimachinery_client::{Api, Client};
use rustls::pki_types::CertificateDer;
use rustls::pki_types::pem::PemObject;

use super::rotation::State;
use crate::Error;
use crate::serving::{Issued, KeyPair, config_error};
use crate::webhook::site::{Site, own_metadata};

/// Marks the Secret as one that we may overwrite.
const MANAGED_BY: (&str, &str) = ("app.kubernetes.io/managed-by", "apimachinery");

/// The keys of a certificate start with one of these.
const CURRENT: &str = "tls";
const NEXT: &str = "next";
const PREVIOUS_AUTHORITY: &str = "previous.ca";

pub(super) fn name(operator: &str) -> String {
    format!("{operator}-webhook-certificates")
}

pub(super) struct SharedSecret {
    api: Api<Secret>,
    /// The Secret without any data.
    empty: Secret,
}

impl SharedSecret {
    pub(super) fn new(client: &Client, site: &Site) -> Self {
        let mut empty = Secret { metadata: own_metadata(&site.name, &site.namespace), ..Default::default() };
        empty.metadata.name = name(&site.name).into();
        empty.set_label(MANAGED_BY.0, MANAGED_BY.1);
        Self { api: client.api(), empty }
    }

    pub(super) fn watched(&self) -> (Api<Unstructured>, String) {
        (self.api.with_type(), self.empty.name().into())
    }

    /// The Secret, which is created if it is missing, and its state, unless it is empty or damaged.
    pub(super) async fn read(&self) -> Result<(Secret, Option<State>), Error> {
        let secret = match self.api.get_optional(self.empty.name()).await? {
            Some(secret) => secret,
            // RBAC can limit an apply to one name, and cannot limit a plain create. Since this has no data, it does
            // no harm if another replica was faster.
            None => self.api.apply(&self.empty).await?,
        };
        let state = decode(&secret.data);
        if state.is_none() && !secret.data.is_empty() && secret.label(MANAGED_BY.0) != Some(MANAGED_BY.1) {
            return Err(config_error(format!(
                "the Secret {:?} in {:?} holds someone else's data; delete it, or use `mounted_certificates`",
                secret.name(),
                secret.namespace()
            )));
        }
        Ok((secret, state))
    }

    /// It is a conflict if the Secret has changed since it was read.
    pub(super) async fn write(&self, mut secret: Secret, state: &State) -> Result<(), Error> {
        secret.data = encode(state);
        for (key, value) in &self.empty.metadata.labels {
            secret.set_label(key, value);
        }
        self.api.update(&secret).await?;
        Ok(())
    }
}

fn encode(state: &State) -> Map<Bytes> {
    let mut data = Map::new();
    for (prefix, issued) in [(CURRENT, Some(&state.current)), (NEXT, state.next.as_ref())] {
        let Some(issued) = issued else { continue };
        let hosts: Vec<&str> = issued.hosts.iter().map(String::as_str).collect();
        data.insert(format!("{prefix}.ca"), issued.authority.clone().into());
        data.insert(format!("{prefix}.crt"), issued.certificate.clone().into());
        data.insert(format!("{prefix}.key"), issued.key.clone().into());
        // The certificate says these too, but reading them there would take a parser for X.509.
        data.insert(format!("{prefix}.hosts"), hosts.join(",").into());
        data.insert(format!("{prefix}.expires"), issued.expires.to_string().into());
    }
    if !state.previous_authority.is_empty() {
        data.insert(PREVIOUS_AUTHORITY, state.previous_authority.clone().into());
    }
    data
}

fn decode(data: &Map<Bytes>) -> Option<State> {
    Some(State {
        previous_authority: authority(data, PREVIOUS_AUTHORITY).unwrap_or_default(),
        current: decode_issued(data, CURRENT)?,
        next: decode_issued(data, NEXT),
    })
}

fn decode_issued(data: &Map<Bytes>, prefix: &str) -> Option<Issued> {
    let part = |suffix: &str| text(data, &format!("{prefix}.{suffix}"));
    let issued = Issued {
        authority: authority(data, &format!("{prefix}.ca"))?,
        certificate: part("crt")?,
        key: part("key")?,
        hosts: part("hosts")?.split(',').map(String::from).collect(),
        expires: part("expires")?.parse().ok()?,
    };
    KeyPair::from_pem(&issued.certificate, &issued.key).ok()?;
    Some(issued)
}

fn authority(data: &Map<Bytes>, key: &str) -> Option<String> {
    text(data, key).filter(|pem| CertificateDer::from_pem_slice(pem.as_bytes()).is_ok())
}

fn text(data: &Map<Bytes>, key: &str) -> Option<String> {
    String::from_utf8(data.get(key)?.to_vec()).ok()
}
