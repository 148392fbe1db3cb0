//! Bearer tokens: [`StaticTokens`] from a file, and [`TokenReviews`] by the cluster.

use std::collections::HashMap;
use std::fmt;
use std::path::Path;
use std::sync::Arc;
use std::time::Duration;

use apimachinery::meta::Status;
use apimachinery_api::authentication::v1::TokenReview;
use apimachinery_client::Client;
use http::HeaderMap;
use http::header::AUTHORIZATION;

use super::answers::{Answers, DEFAULT_LIFETIME, Digest, REVIEW_TIMEOUT, digest};
use super::{Authenticator, Credentials, User, unauthorized};
use crate::{BoxFuture, Error, ErrorKind, text_file};

/// A header of another scheme is a credential too, and fails.
fn bearer(headers: &HeaderMap) -> Result<Option<&str>, Box<Status>> {
    let Some(value) = headers.get(AUTHORIZATION) else { return Ok(None) };
    match value.to_str().unwrap_or_default().trim().split_once(' ') {
        Some((scheme, token)) if scheme.eq_ignore_ascii_case("bearer") => Ok(Some(token.trim())),
        _ => Err(unauthorized().into()),
    }
}

/// A fixed set of tokens, for a server that has no cluster to ask.
///
/// ```
/// use apimachinery_apiserver::auth::{StaticTokens, User};
///
/// let tokens = StaticTokens::new().with("a long random text", User::new("admin", &["system:masters"]));
/// ```
#[derive(Clone, Default)]
pub struct StaticTokens {
    /// Looking up a digest takes a time that says nothing about the token.
    users: HashMap<Digest, Arc<User>>,
}

impl StaticTokens {
    /// No tokens.
    pub fn new() -> Self {
        Self::default()
    }

    /// Adds `token`, which stands for `user`.
    #[must_use]
    pub fn with(mut self, token: &str, user: User) -> Self {
        self.users.insert(digest([token.as_bytes()]), Arc::new(user.authenticated()));
        self
    }

    /// Reads kube-apiserver's file of lines `token,name,uid,"group,group"`. The groups may be left out.
    pub fn from_file(path: impl AsRef<Path>) -> Result<Self, Error> {
        let path = path.as_ref();
        let text = text_file::read(path)?;
        let mut tokens = Self::new();
        for (index, line) in text.lines().enumerate().filter(|(_, line)| !line.trim().is_empty()) {
            let refuse =
                |reason| Error::new(ErrorKind::Config, format!("{}, line {}: {reason}", path.display(), index + 1));
            let (token, user) = parse_line(line).map_err(refuse)?;
            if tokens.users.contains_key(&digest([token.as_bytes()])) {
                return Err(refuse("an earlier line has the same token"));
            }
            tokens = tokens.with(&token, user);
        }
        if tokens.users.is_empty() {
            return Err(Error::new(ErrorKind::Config, format!("{} has no token", path.display())));
        }
        Ok(tokens)
    }
}

fn parse_line(line: &str) -> Result<(String, User), &'static str> {
    // Go would take these lines for users, and then anyone could send the token `token`.
    if line.trim_start().starts_with('#') {
        return Err("the file cannot have comments; remove the line");
    }
    let mut reader = csv::ReaderBuilder::new().has_headers(false).trim(csv::Trim::All).from_reader(line.as_bytes());
    let record = reader.records().next().and_then(Result::ok).unwrap_or_default();
    let fields: Vec<&str> = record.iter().collect();
    let (token, name, uid, groups) = match fields.as_slice() {
        [token, ..] if token.eq_ignore_ascii_case("token") => return Err("this looks like a heading; remove the line"),
        [token, name, uid] => (token, name, uid, ""),
        [token, name, uid, groups] if !groups.contains('"') => (token, name, uid, *groups),
        [_, _, _, _, ..] => return Err("the groups must be in one pair of double quotes, right after the comma"),
        _ => return Err("expected a token, a name and a UID, with commas between them"),
    };
    if token.is_empty() || name.is_empty() {
        return Err("the token and the name must not be empty");
    }
    let groups: Vec<&str> = groups.split(',').map(str::trim).filter(|group| !group.is_empty()).collect();
    Ok(((*token).to_owned(), User { uid: (*uid).into(), ..User::new(name, &groups) }))
}

impl Authenticator for StaticTokens {
    fn authenticate<'a>(&'a self, credentials: Credentials<'a>) -> BoxFuture<'a, Result<Option<Arc<User>>, Status>> {
        Box::pin(async move {
            let Some(token) = bearer(credentials.headers).map_err(|status| *status)? else { return Ok(None) };
            self.users.get(&digest([token.as_bytes()])).cloned().map(Some).ok_or_else(unauthorized)
        })
    }
}

impl fmt::Debug for StaticTokens {
    fn fmt(&self, f: &mut fmt::Formatter<'_>) -> fmt::Result {
        f.debug_struct("StaticTokens").field("count", &self.users.len()).finish()
    }
}

/// Asks a cluster whose token it is, by a TokenReview.
pub struct TokenReviews {
    client: Client,
    lifetime: Duration,
    answers: Answers<Option<Arc<User>>>,
}

impl TokenReviews {
    /// Asks through `client`, whose user needs the role `system:auth-delegator`.
    pub fn new(client: Client) -> Self {
        Self { client: client.with_timeout(REVIEW_TIMEOUT), lifetime: DEFAULT_LIFETIME, answers: Answers::new() }
    }

    /// Sets how long an answer is used, also one that refuses; 10 seconds by default.
    #[must_use]
    pub fn cache_for(mut self, lifetime: Duration) -> Self {
        self.lifetime = lifetime;
        self
    }

    async fn review(&self, token: &str) -> Result<(Option<Arc<User>>, Duration), Error> {
        let mut review = TokenReview::default();
        review.spec.token = token.into();
        let status = self.client.api().create(&review).await?.status;
        if !status.authenticated || status.user.username.is_empty() {
            return Ok((None, self.lifetime));
        }
        let known = status.user;
        let user = User {
            name: known.username,
            uid: known.uid,
            groups: known.groups,
            extra: known.extra.into_iter().collect(),
        };
        Ok((Some(Arc::new(user.authenticated())), self.lifetime))
    }
}

impl Authenticator for TokenReviews {
    fn authenticate<'a>(&'a self, credentials: Credentials<'a>) -> BoxFuture<'a, Result<Option<Arc<User>>, Status>> {
        Box::pin(async move {
            let Some(token) = bearer(credentials.headers).map_err(|status| *status)? else { return Ok(None) };
            let user = self.answers.get(digest([token.as_bytes()]), || self.review(token)).await?;
            user.map(Some).ok_or_else(unauthorized)
        })
    }
}

impl fmt::Debug for TokenReviews {
    fn fmt(&self, f: &mut fmt::Formatter<'_>) -> fmt::Result {
        f.debug_struct("TokenReviews").field("lifetime", &self.lifetime).finish_non_exhaustive()
    }
}
