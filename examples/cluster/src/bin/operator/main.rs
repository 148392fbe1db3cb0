//! An operator: webhooks for Pizza from our types, and beside them a kube-rs controller for Oven.

mod install;
mod ovens;
mod webhooks;

use anyhow::Result;
use apimachinery::webhook::ConversionWebhook;
use kitchen::listener::Listener;

#[tokio::main(flavor = "current_thread")]
async fn main() -> Result<()> {
    let scheme = kitchen::menu::scheme().install(ovens::register).build()?;
    let (client, kube) = kitchen::transport::clients(kube::Config::infer().await?)?;
    let listener = Listener::bind(0, &[]).await?;
    let site = install::Site { url: format!("https://127.0.0.1:{}", listener.port), ca: listener.certificate.clone() };

    let webhooks = webhooks::Webhooks::new(&scheme);
    // Conversion reviews are the largest. The admission webhook refuses what is too large for it.
    let serve = listener.serve(ConversionWebhook::MAX_BODY_BYTES, move |request| webhooks.answer(&request));
    let control = async {
        install::install(&client, &site).await?;
        println!("installed, with webhooks at {}", site.url);
        ovens::control(client, kube).await;
        Ok(())
    };
    tokio::try_join!(serve, control).map(drop)
}
