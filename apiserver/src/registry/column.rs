//! [`Column`]: what `kubectl get` shows of an object.

use std::fmt;
use std::marker::PhantomData;
use std::sync::Arc;

use apimachinery::meta::{TableColumnDefinition, Time};
use apimachinery::{Object, Value};

/// A column of the table that `kubectl get` prints. The first column is always the name.
///
/// ```
/// use apimachinery_api::core::v1::ConfigMap;
/// use apimachinery_apiserver::registry::{Column, Resource};
///
/// let maps = Resource::<ConfigMap>::new()
///     .column(Column::integer("Data", |map: &ConfigMap| map.data.len() as i64))
///     .column(Column::age());
/// ```
#[must_use]
pub struct Column<T> {
    pub(super) erased: AnyColumn,
    kind: PhantomData<fn(&T)>,
}

type Cell = dyn Fn(&dyn Object) -> Value + Send + Sync;

#[derive(Clone)]
pub(super) struct AnyColumn {
    pub(super) definition: TableColumnDefinition,
    pub(super) cell: Arc<Cell>,
}

impl<T: Object> Column<T> {
    /// A column of text.
    pub fn string(name: &str, cell: impl Fn(&T) -> String + Send + Sync + 'static) -> Self {
        Self::new(name, "string", move |object| cell(object).into())
    }

    /// A column of whole numbers.
    pub fn integer(name: &str, cell: impl Fn(&T) -> i64 + Send + Sync + 'static) -> Self {
        Self::new(name, "integer", move |object| cell(object).into())
    }

    /// A column of `true` and `false`.
    pub fn boolean(name: &str, cell: impl Fn(&T) -> bool + Send + Sync + 'static) -> Self {
        Self::new(name, "boolean", move |object| cell(object).into())
    }

    /// A column that says how long ago a time was, such as `5m3s`.
    pub fn date(name: &str, cell: impl Fn(&T) -> Option<Time> + Send + Sync + 'static) -> Self {
        Self::new(name, "date", move |object| cell(object).map(age).into())
    }

    /// The column `Age`, which says how long ago the object was created.
    pub fn age() -> Self {
        Self::date("Age", |object| object.metadata()?.creation_timestamp().ok())
    }

    /// A column of any OpenAPI type, such as `number`. A cell may be `Value::Null`.
    pub fn new(name: &str, type_name: &str, cell: impl Fn(&T) -> Value + Send + Sync + 'static) -> Self {
        let definition = TableColumnDefinition { name: name.into(), r#type: type_name.into(), ..Default::default() };
        let cell = move |object: &dyn Object| object.downcast_ref().map(&cell).unwrap_or_default();
        Self { erased: AnyColumn { definition, cell: Arc::new(cell) }, kind: PhantomData }
    }

    /// Says what it shows.
    pub fn description(mut self, text: &str) -> Self {
        self.erased.definition.description = text.into();
        self
    }

    /// Has only `kubectl get -o wide` show it.
    pub fn wide(mut self) -> Self {
        self.erased.definition.priority = 1;
        self
    }
}

impl<T> fmt::Debug for Column<T> {
    fn fmt(&self, f: &mut fmt::Formatter<'_>) -> fmt::Result {
        f.debug_tuple("Column").field(&self.erased.definition).finish()
    }
}

impl AnyColumn {
    pub(super) fn name() -> Self {
        let definition = TableColumnDefinition {
            name: "Name".into(),
            r#type: "string".into(),
            // kubectl puts the kind before the cells of this format when it prints several kinds.
            format: "name".into(),
            description: "The name of the object.".into(),
            ..Default::default()
        };
        let cell = |object: &dyn Object| object.metadata().map(|metadata| metadata.name()).into();
        Self { definition, cell: Arc::new(cell) }
    }
}

/// How long ago `time` was, as Kubernetes' tables say it.
pub(super) fn age(time: Time) -> String {
    if time.is_zero() {
        return "<unknown>".into();
    }
    duration(Time::now().unix_seconds().saturating_sub(time.unix_seconds()))
}

/// The longer it is, the coarser the units.
fn duration(seconds: i64) -> String {
    let minutes = seconds / 60;
    let hours = minutes / 60;
    let days = hours / 24;
    let years = days / 365;
    let two_units = |large: i64, large_unit: char, small: i64, small_unit: char| match small {
        0 => format!("{large}{large_unit}"),
        _ => format!("{large}{large_unit}{small}{small_unit}"),
    };
    match seconds {
        ..-1 => "<invalid>".into(),
        // Two clocks may differ by this much.
        -1 => "0s".into(),
        0..120 => format!("{seconds}s"),
        _ if minutes < 10 => two_units(minutes, 'm', seconds % 60, 's'),
        _ if hours < 3 => format!("{minutes}m"),
        _ if hours < 8 => two_units(hours, 'h', minutes % 60, 'm'),
        _ if days < 2 => format!("{hours}h"),
        _ if days < 8 => two_units(days, 'd', hours % 24, 'h'),
        _ if years < 2 => format!("{days}d"),
        _ if years < 8 => two_units(years, 'y', days % 365, 'd'),
        _ => format!("{years}y"),
    }
}
