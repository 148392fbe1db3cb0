//! [`Sender`]: what happens to every request between the verbs and the transport.

mod rate_limit;
mod redact;
mod reply;
mod retry;
mod warnings;

use std::sync::Arc;
use std::time::Duration;

use apimachinery::Str;
use bytes::Bytes;
use http::HeaderValue;
use http::header::USER_AGENT;
use tokio::time::{Instant, sleep, timeout};

pub(crate) use self::rate_limit::RateLimit;
pub(crate) use self::reply::{Reply, check_is_text, format_of};
pub(crate) use self::retry::Retries;
use self::warnings::Warnings;
use crate::transport::{Advice, Pause, ReadWhole};
use crate::{Body, Error, ErrorKind, Result, Transport};

/// kube-apiserver gives up on a request after a minute, and its answer says more than our timeout would.
const DEFAULT_TIMEOUT: Duration = Duration::from_secs(70);

/// How often a request whose time is up looks whether the person has signed in.
const PAUSE_CHECK_INTERVAL: Duration = Duration::from_millis(250);

/// The largest body that is read as a whole. Objects are far smaller, but an OpenAPI document can have 20 MiB.
const MAX_BODY_BYTES: usize = 64 << 20;

/// A transport, and the settings of a client.
#[derive(Clone)]
pub(crate) struct Sender {
    pub(crate) transport: Arc<dyn Transport>,
    pub(crate) namespace: Str,
    pub(crate) field_manager: Str,
    pub(crate) user_agent: HeaderValue,
    pub(crate) timeout: Duration,
    pub(crate) rate_limit: Option<Arc<RateLimit>>,
    warnings: Arc<Warnings>,
}

impl Sender {
    pub(crate) fn new(transport: Arc<dyn Transport>) -> Self {
        let program = program_name();
        let user_agent = format!("{program} apimachinery/{}", env!("CARGO_PKG_VERSION"));
        Self {
            transport,
            namespace: "default".into(),
            field_manager: program.into(),
            user_agent: user_agent.try_into().expect("the program's name is plain ASCII"),
            timeout: DEFAULT_TIMEOUT,
            rate_limit: None,
            warnings: Arc::default(),
        }
    }

    /// Sends `request` until the head of a success has come, or a retry is not safe or not worth it.
    pub(crate) async fn open(&self, request: &http::Request<Bytes>) -> Result<Reply> {
        self.open_within(request, &mut Retries::new(request, self.timeout)).await
    }

    /// [`open`](Self::open), for a caller that repeats the request if the body breaks off.
    pub(crate) async fn open_within(&self, request: &http::Request<Bytes>, retries: &mut Retries) -> Result<Reply> {
        loop {
            match self.try_once(request, retries, false).await {
                Ok(reply) => return Ok(reply),
                Err(error) => sleep(retries.wait_after(error)?).await,
            }
        }
    }

    /// [`open`](Self::open), and then reads the body. A read whose body breaks off is repeated too.
    pub(crate) async fn fetch(&self, request: &http::Request<Bytes>) -> Result<http::Response<Bytes>> {
        let mut retries = Retries::new(request, self.timeout);
        loop {
            let outcome = match self.try_once(request, &mut retries, true).await {
                Ok(reply) => reply.whole(MAX_BODY_BYTES).await,
                Err(error) => Err(error),
            };
            match outcome {
                Ok(response) => return Ok(response),
                Err(error) => sleep(retries.wait_after(error)?).await,
            }
        }
    }

    async fn try_once(
        &self,
        request: &http::Request<Bytes>,
        retries: &mut Retries,
        is_read_whole: bool,
    ) -> Result<Reply> {
        if let Some(limit) = &self.rate_limit {
            let started = Instant::now();
            limit.wait().await;
            retries.extend(started.elapsed());
        }
        let mut attempt = request.clone();
        if is_read_whole {
            attempt.extensions_mut().insert(ReadWhole);
        }
        let response = self.send_in_time(attempt, retries).await?;
        self.warnings.log(response.headers(), |text| redact::warning(request, text));

        let advice = response.extensions().get::<Advice>().cloned();
        let reply = Reply::new(response, retries.time_left());
        if reply.is_success() {
            return Ok(reply);
        }
        let error = match reply.into_status().await {
            Ok(mut status) => {
                redact::secrets(request, &mut status);
                Error::refused(status)
            }
            Err(error) => error,
        };
        match advice {
            Some(Advice(advice)) => Err(error.with_advice(advice)),
            None => Err(error),
        }
    }

    /// Waits for the head of the response. The time that a person takes to sign in does not count.
    async fn send_in_time(
        &self,
        mut request: http::Request<Bytes>,
        retries: &mut Retries,
    ) -> Result<http::Response<Body>> {
        request.headers_mut().entry(USER_AGENT).or_insert_with(|| self.user_agent.clone());
        let pause = Pause::default();
        request.extensions_mut().insert(pause.clone());

        let mut sending = self.transport.send(request);
        let mut wait = retries.time_left();
        loop {
            let outcome = timeout(wait, &mut sending).await;
            // This is read first, so that a pause that ends in between is not missed by both.
            let is_paused = pause.is_on();
            retries.extend(pause.take_time());
            if let Ok(response) = outcome {
                return response;
            }
            wait = if is_paused { PAUSE_CHECK_INTERVAL } else { retries.time_left() };
            if wait.is_zero() {
                let message = format!("the server did not answer within {:?}", self.timeout);
                return Err(Error::new(ErrorKind::Timeout, message));
            }
        }
    }
}

/// The name of the running program, which a server would also take as the field manager.
fn program_name() -> String {
    let path = std::env::current_exe().unwrap_or_default();
    let name = path.file_stem().unwrap_or_default().to_string_lossy();
    // A manager's name has at most 128 characters.
    let plain: String = name.chars().filter(|letter| letter.is_ascii_graphic() && *letter != '/').take(128).collect();
    if plain.is_empty() { "apimachinery".to_owned() } else { plain }
}
