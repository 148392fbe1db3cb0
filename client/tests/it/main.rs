//! Tests that need no cluster.

mod advice;
mod credentials;
mod kubeconfig;
mod lists;
mod logs;
mod network;
mod replies;
mod requests;
mod retries;
mod scripted;
mod watches;
mod websocket;
