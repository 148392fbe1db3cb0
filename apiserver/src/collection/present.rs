//! [`Presenter`]: how a served version shows the stored objects.

use std::sync::Arc;

use apimachinery::codec::{Negotiated, View};
use apimachinery::meta::{ListMeta, Status, Table, TableColumnDefinition};
use apimachinery::{GroupVersionKind, Object, Value};
use http::HeaderValue;
use http::header::CONTENT_TYPE;

use super::encodings::{Form, Role};
use super::source::Source;
use super::stored::Stored;
use crate::storage::Revision;
use crate::{Body, Rejection, Response};

/// How one served version shows the objects.
///
/// Encodings are kept under [`gvk`](Self::gvk). So start a new collection when a version begins to show its objects
/// in another way, as when a CRD is edited.
pub(crate) trait Presenter: Send + Sync + 'static {
    /// The served kind and version.
    fn gvk(&self) -> &GroupVersionKind;

    /// A decoded object as this version has it. It may stay a hub, which the `Negotiated` converts.
    fn show(&self, stored: Box<dyn Object>) -> Result<Box<dyn Object>, Rejection>;

    /// An empty object, for bookmarks.
    fn empty(&self) -> Box<dyn Object>;

    /// A list without items: a `List<T>`, or an `Unstructured` of the list's kind with `items: []`.
    fn empty_list(&self, metadata: ListMeta) -> Result<Box<dyn Object>, Rejection>;

    /// All columns of a table, the name too. If there are none, the table is the default one of `Table::of`.
    fn columns(&self) -> Vec<TableColumnDefinition>;

    /// A cell for each column, of an object that `show` gave. It is not called if there are no columns.
    fn cells(&self, shown: &dyn Object) -> Result<Vec<Value>, Rejection>;
}

/// How one request is to see the stored objects.
pub(super) struct Presentation {
    pub(super) source: Arc<Source>,
    pub(super) negotiated: Negotiated,
    pub(super) presenter: Arc<dyn Presenter>,
    /// The number of the presenter's version.
    pub(super) version: usize,
}

impl Presentation {
    /// `stored` in the served version, with `revision` as its resource version.
    pub(super) fn show(&self, stored: &Stored, revision: Revision) -> Result<Box<dyn Object>, Rejection> {
        self.presenter.show(self.source.decode(stored, revision)?)
    }

    /// Under which form an encoding is shared. A table's is not, because a cell such as an age changes with time.
    pub(super) fn form(&self, role: Role) -> Option<Form> {
        let media_type = self.negotiated.media_type();
        (media_type.view() != View::Table).then_some(Form { version: self.version, media_type, role })
    }
}

/// Appends a `Status`, or an object that [`Presenter::show`] gave, as `negotiated` says. Returns the `Content-Type`.
pub(crate) fn encode_object(
    shown: &dyn Object,
    negotiated: &Negotiated,
    presenter: &dyn Presenter,
    out: &mut Vec<u8>,
) -> Result<&'static str, Rejection> {
    if negotiated.media_type().view() == View::Table && !shown.is::<Status>() {
        let table = table_of(shown, negotiated, presenter.columns(), |_| presenter.cells(shown))?;
        return Ok(negotiated.encode(&table, out)?);
    }
    Ok(negotiated.encode(shown, out)?)
}

/// The table of one object or of an empty list. `cells` gets the number of columns, unless the defaults apply.
pub(super) fn table_of(
    shown: &dyn Object,
    negotiated: &Negotiated,
    columns: Vec<TableColumnDefinition>,
    cells: impl FnOnce(usize) -> Result<Vec<Value>, Rejection>,
) -> Result<Table, Rejection> {
    let table = negotiated.view_of(shown)?.and_then(|view| view.downcast::<Table>().ok());
    let mut table = table.ok_or_else(|| Status::internal("the object cannot be shown as a table"))?;
    if !columns.is_empty() {
        if let Some(row) = table.rows.first_mut() {
            row.cells = cells(columns.len())?;
        }
        table.column_definitions = columns;
    }
    Ok(table)
}

pub(super) fn response(content_type: &'static str, body: Body) -> Response {
    let mut response = Response::new(body);
    response.headers_mut().insert(CONTENT_TYPE, HeaderValue::from_static(content_type));
    response
}
