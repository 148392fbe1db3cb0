//! Tables, which hold the columns that `kubectl get` prints.

use apimachinery::meta::{ListOptions, ResourceVersionMatch, Status, Table};
use apimachinery::rest::{Request, Verb};
use apimachinery::{ObjectKey, Str};

use super::endpoint::{Endpoint, http_request, not_kubernetes, plain_decoder};
use super::page::{MAX_EXPIRED_LISTS, Progress};
use crate::send::format_of;
use crate::{Error, ErrorKind, Result};

const TABLE: &str = "application/json;as=Table;v=v1;g=meta.k8s.io";

impl Endpoint {
    pub(super) async fn get_table(&self, key: &ObjectKey) -> Result<Table> {
        let get = async { self.fetch_table(&self.path(key).request(Verb::Get)?).await };
        let (table, _) = get.await.map_err(|error| self.blame(error, "get", key))?;
        Ok(table)
    }

    /// The rows of all pages in one table.
    pub(super) async fn list_table(&self, options: ListOptions, max_bytes: u64) -> Result<Table> {
        for _ in 0..MAX_EXPIRED_LISTS {
            let mut reached = options.clone();
            match self.join_pages(&mut reached, max_bytes).await {
                // The server has dropped the state of the first pages, so start again.
                Err(error) if error.is_status(Status::is_expired) && !reached.r#continue.is_empty() => {}
                outcome => return outcome,
            }
        }
        self.join_pages(&mut ListOptions { limit: 0, ..options }, max_bytes).await
    }

    /// It leaves in `options` those of the last page that it asked for.
    async fn join_pages(&self, options: &mut ListOptions, max_bytes: u64) -> Result<Table> {
        let mut table = Table::default();
        let mut progress = Progress::default();
        let mut bytes = 0;
        loop {
            let request = self.collection_path().request(Verb::List)?.with_options(&*options)?;
            let (mut page, length) = self.fetch_table(&request).await?;
            progress.check(&page.metadata, page.rows.len())?;
            bytes += length as u64;
            if bytes > max_bytes {
                let message = format!(
                    "the table is too large to keep in memory; add a selector, or raise `max_bytes` from {max_bytes}"
                );
                return Err(Error::new(ErrorKind::Response, message));
            }
            if table.column_definitions.is_empty() {
                table.column_definitions = page.column_definitions;
            }
            table.rows.append(&mut page.rows);
            table.metadata = page.metadata;
            if table.metadata.r#continue.is_empty() {
                return Ok(table);
            }
            options.r#continue = table.metadata.r#continue.clone();
            options.resource_version = Str::new();
            options.resource_version_match = ResourceVersionMatch::default();
        }
    }

    /// The table, and its length on the wire.
    async fn fetch_table(&self, request: &Request) -> Result<(Table, usize)> {
        let response = self.sender.fetch(&http_request(request, TABLE)?).await?;
        let decoder = plain_decoder().format(format_of(response.headers())?);
        let table = decoder.decode_as::<Table>(response.body()).map_err(not_kubernetes)?.into_object();
        if table.column_definitions.is_empty() && table.rows.is_empty() && table.metadata.resource_version.is_empty() {
            return Err(Error::new(ErrorKind::Response, "the answer is no table"));
        }
        Ok((table, response.body().len()))
    }
}
