//! An operator: webhooks for Pizza from our types, and beside them a kube-rs controller for Oven.

mod install;
mod ovens;
mod webhooks;

use anyhow::Result;
use apimachinery::codec::CodecFactory;
use kitchen::connection::Connection;
use kitchen::listener::Listener;

/// A conversion review may hold a whole list.
const MAX_BODY_BYTES: usize = 64 << 20;

#[tokio::main(flavor = "current_thread")]
async fn main() -> Result<()> {
    let scheme = kitchen::menu::scheme().install(ovens::register).build()?;
    let (connection, listener) = (Connection::open().await?, Listener::bind(0, &[]).await?);
    let site = install::Site { url: format!("https://127.0.0.1:{}", listener.port), ca: listener.certificate.clone() };

    let webhooks = webhooks::Webhooks::new(&scheme);
    let serve = listener.serve(MAX_BODY_BYTES, move |request| webhooks.answer(&request));
    let control = async {
        install::install(&connection, &site).await?;
        println!("installed, with webhooks at {}", site.url);
        ovens::control(connection, CodecFactory::new(scheme)).await;
        Ok(())
    };
    tokio::try_join!(serve, control).map(drop)
}
