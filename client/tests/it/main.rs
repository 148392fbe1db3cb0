//! Tests that need no cluster.

mod kubeconfig;
