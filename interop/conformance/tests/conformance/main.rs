//! Comparisons with Go, and with the data that Kubernetes tests itself on.

mod cbor;
mod differential;
mod document;
mod fixtures;
mod kubeconfig;
mod manifests;
mod samples;
mod strategic;
mod streams;
mod text;
mod validation;
mod webhook;
