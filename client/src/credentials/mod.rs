//! [`Authenticator`]: the credential that a request carries, and its renewal.

mod exec;
mod files;
mod impersonation;
pub(crate) mod pem;
mod script;
mod stored;

use std::sync::{Arc, Mutex, MutexGuard, PoisonError};
use std::time::{Duration, SystemTime};

use futures_util::FutureExt;
use futures_util::future::{BoxFuture, WeakShared};
use http::HeaderValue;
pub(crate) use impersonation::{IMPERSONATE_USER, impersonation_headers};
use rustls::sign::CertifiedKey;
use tokio::time::Instant;

use crate::config::Config;
use crate::transport::Pause;
use crate::{Error, ErrorKind, Result};
use exec::Plugin;
use stored::Stored;

/// How long a file's content is used. The kubelet replaces a token minutes before it expires.
const REREAD_AFTER: Duration = Duration::from_secs(60);

/// What proves who we are, at one time.
#[derive(Clone, Default)]
pub(crate) struct Credential {
    /// The `Authorization` header, marked as sensitive.
    pub(crate) authorization: Option<HeaderValue>,
    pub(crate) certificate: Option<Arc<CertifiedKey>>,
    /// Grows with each renewal, so that of two credentials the later one is known.
    pub(crate) serial: u64,
}

impl Credential {
    pub(crate) fn has_certificate_of(&self, other: &Self) -> bool {
        self.certificate.as_ref().map(|key| &key.cert) == other.certificate.as_ref().map(|key| &key.cert)
    }

    /// Whether a server could tell the two apart.
    pub(crate) fn differs_from(&self, other: &Self) -> bool {
        self.authorization != other.authorization || !self.has_certificate_of(other)
    }
}

/// Hands out the current credential, and renews it when it expires or is rejected.
///
/// At most one renewal runs at a time. The requests that wait for it own it together, so they share its result,
/// and it is cancelled when the last of them is.
pub(crate) struct Authenticator {
    source: Source,
    origin: Origin,
    state: Mutex<State>,
}

enum Source {
    /// Nothing can change.
    Fixed,
    Files(Arc<Stored>),
    Plugin(Box<Plugin>),
}

struct State {
    credential: Arc<Credential>,
    expiry: Expiry,
    renewal: Option<WeakShared<BoxFuture<'static, Result<Arc<Credential>>>>>,
}

enum Expiry {
    Never,
    Passed,
    /// Both clocks count, since the monotonic one stands still while a laptop sleeps.
    At(Instant, SystemTime),
}

impl Expiry {
    fn after(lifetime: Duration) -> Self {
        match (Instant::now().checked_add(lifetime), SystemTime::now().checked_add(lifetime)) {
            (Some(instant), Some(time)) => Self::At(instant, time),
            _ => Self::Never,
        }
    }

    fn has_passed(&self) -> bool {
        match *self {
            Self::Never => false,
            Self::Passed => true,
            Self::At(instant, time) => Instant::now() >= instant || SystemTime::now() >= time,
        }
    }
}

impl Authenticator {
    /// Checks the settings and reads their files. A plugin first runs for the first request.
    pub(crate) fn new(config: &Config) -> Result<Self> {
        let origin = Origin::of(config);
        let stored = Stored::new(config)?;
        let credential = stored.read()?;
        // As in client-go, any other credential wins over a plugin, so that `--token` overrides it.
        let is_anonymous = credential.authorization.is_none() && credential.certificate.is_none();
        let (source, expiry) = match &config.credentials.exec {
            Some(exec) if is_anonymous => (Source::Plugin(Box::new(Plugin::new(exec, config)?)), Expiry::Passed),
            _ if stored.has_files() => (Source::Files(Arc::new(stored)), Expiry::after(REREAD_AFTER)),
            _ => (Source::Fixed, Expiry::Never),
        };
        let state = State { credential: Arc::new(credential), expiry, renewal: None };
        Ok(Self { source, origin, state: Mutex::new(state) })
    }

    /// The credential for a request that is about to be sent. While a person signs in, `pause` stops its timeout.
    pub(crate) async fn current(self: &Arc<Self>, pause: Option<&Pause>) -> Result<Arc<Credential>> {
        let renewal = {
            let mut state = self.state();
            if !state.expiry.has_passed() {
                return Ok(state.credential.clone());
            }
            state.renewal.as_ref().and_then(WeakShared::upgrade).unwrap_or_else(|| {
                let renewal = self.clone().renew().boxed().shared();
                state.renewal = renewal.downgrade();
                renewal
            })
        };
        let is_interactive = matches!(&self.source, Source::Plugin(plugin) if plugin.is_interactive());
        let _paused = pause.filter(|_| is_interactive).map(Pause::begin);
        renewal.await
    }

    /// Notes that the server did not accept `credential`. If it is still the current one, it expires.
    pub(crate) fn reject(&self, credential: &Credential) {
        let mut state = self.state();
        if state.credential.serial == credential.serial {
            state.expiry = Expiry::Passed;
        }
    }

    async fn renew(self: Arc<Self>) -> Result<Arc<Credential>> {
        let previous = self.state().credential.clone();
        let fetched = self.fetch(&previous).await;

        let mut state = self.state();
        state.renewal = None;
        let (credential, expiry) = fetched?;
        state.credential = Arc::new(Credential { serial: previous.serial + 1, ..credential });
        state.expiry = expiry;
        Ok(state.credential.clone())
    }

    async fn fetch(&self, previous: &Credential) -> Result<(Credential, Expiry)> {
        match &self.source {
            Source::Fixed => Ok((previous.clone(), Expiry::Never)),
            Source::Files(stored) => {
                let stored = stored.clone();
                let previous = previous.clone();
                let credential = blocking(move || stored.reread(previous)).await?;
                Ok((credential, Expiry::after(REREAD_AFTER)))
            }
            Source::Plugin(plugin) => {
                let (credential, lifetime) =
                    plugin.run().await.map_err(|error| self.origin.prefix(ErrorKind::Credentials, error))?;
                Ok((credential, lifetime.map_or(Expiry::Never, Expiry::after)))
            }
        }
    }

    fn state(&self) -> MutexGuard<'_, State> {
        self.state.lock().unwrap_or_else(PoisonError::into_inner)
    }
}

/// Where the settings came from. Errors about them start with it.
#[derive(Clone)]
pub(crate) struct Origin(Option<String>);

impl Origin {
    pub(crate) fn of(config: &Config) -> Self {
        Self(config.origin.clone())
    }

    pub(crate) fn prefix(&self, kind: ErrorKind, error: Error) -> Error {
        match &self.0 {
            Some(origin) => error.with_kind(kind).within(origin),
            None => error.with_kind(kind),
        }
    }
}

/// Runs `work`, which reads files, where it holds up no other task.
pub(crate) async fn blocking<T: Send + 'static>(work: impl FnOnce() -> T + Send + 'static) -> Result<T> {
    let done = tokio::task::spawn_blocking(work).await;
    done.map_err(|error| Error::new(ErrorKind::Credentials, "reading a file was cut short").with_source(error))
}

/// An error about a setting.
pub(crate) fn invalid(message: impl Into<std::borrow::Cow<'static, str>>) -> Error {
    Error::new(ErrorKind::Config, message)
}

/// The `Authorization` header for `token`. An error calls the token `name`.
fn bearer(token: &str, name: &str) -> Result<HeaderValue> {
    let token = token.trim();
    if token.is_empty() {
        return Err(invalid(format!("{name} is empty")));
    }
    authorization(&format!("Bearer {token}"), name)
}

fn authorization(text: &str, name: &str) -> Result<HeaderValue> {
    let mut value = header_value(text, name)?;
    value.set_sensitive(true);
    Ok(value)
}

fn header_value(text: &str, name: &str) -> Result<HeaderValue> {
    HeaderValue::from_bytes(text.as_bytes()).map_err(|_| {
        invalid(format!("{name} has a line break or another control character, so it cannot be sent in a header"))
    })
}
