//! [`Mounted`]: a certificate and its key in files that someone else renews.

use std::path::{Path, PathBuf};
use std::time::Duration;

use tokio::io::AsyncReadExt;
use tokio::time::sleep;

use super::{Identity, KeyPair, config_error};
use crate::Error;

const POLL_INTERVAL: Duration = Duration::from_secs(1);
const MAX_FILE_BYTES: u64 = 1 << 20;

/// Keeps an identity equal to a pair of files.
///
/// It reads them by their paths and compares the content. So it sees every kind of change, also the kubelet's swap
/// of a symbolic link, and it needs no file times.
pub(crate) struct Mounted {
    certificate: PathBuf,
    key: PathBuf,
    identity: Identity,
    loaded: Option<(String, String)>,
}

impl Mounted {
    pub(crate) async fn load(certificate: PathBuf, key: PathBuf, identity: Identity) -> Result<Self, Error> {
        let mut mounted = Self { certificate, key, identity, loaded: None };
        mounted.reload().await?;
        Ok(mounted)
    }

    /// Follows the files forever. A pair that is bad, as it is halfway through a change, leaves the old one in use.
    pub(crate) async fn follow(mut self) {
        let mut last_error = String::new();
        loop {
            sleep(POLL_INTERVAL).await;
            match self.reload().await {
                Ok(()) => last_error.clear(),
                Err(error) if error.to_string() == last_error => {}
                Err(error) => {
                    tracing::warn!(%error, "keeping the old serving certificate");
                    last_error = error.to_string();
                }
            }
        }
    }

    async fn reload(&mut self) -> Result<(), Error> {
        let texts = (read_text(&self.certificate).await?, read_text(&self.key).await?);
        if self.loaded.as_ref() == Some(&texts) {
            return Ok(());
        }
        let pair = KeyPair::from_pem(&texts.0, &texts.1).map_err(|reason| {
            config_error(format!("cannot use {} with {}: {reason}", self.certificate.display(), self.key.display()))
        })?;
        self.identity.set(pair);
        self.loaded = Some(texts);
        tracing::info!(file = %self.certificate.display(), "loaded the serving certificate");
        Ok(())
    }
}

async fn read_text(path: &Path) -> Result<String, Error> {
    let mut bytes = Vec::new();
    let read = async { tokio::fs::File::open(path).await?.take(MAX_FILE_BYTES + 1).read_to_end(&mut bytes).await };
    let size =
        read.await.map_err(|error| config_error(format!("cannot read {}", path.display())).with_source(error))?;
    if size as u64 > MAX_FILE_BYTES {
        return Err(config_error(format!("{} is larger than 1 MiB", path.display())));
    }
    let (text, ..) = encoding_rs::UTF_8.decode(&bytes);
    // A chain that was joined from several files has a byte order mark before each part.
    Ok(text.replace('\u{feff}', ""))
}
