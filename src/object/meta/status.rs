//! [`Status`], a server's answer when it has no object to return.

use super::ListMeta;
use crate::{Object, Reflect, Str, UnknownFields, string_enum};

/// The outcome of a request that returns no object; usually an error.
///
/// ```
/// use apimachinery::json;
/// use apimachinery::meta::{Status, StatusReason};
///
/// let status: Status = json::from_str(r#"{"status":"Failure","reason":"NotFound","code":404}"#)?;
/// assert_eq!(status.reason, StatusReason::NOT_FOUND);
/// # Ok::<(), apimachinery::Error>(())
/// ```
#[derive(Clone, Default, PartialEq, Eq, Reflect, Object)]
#[api(debug)]
#[object(group = "", version = "v1", any_group)]
pub struct Status {
    /// Empty, except that an expired list may offer a `continue` token here.
    #[api(tag = 1, omit_empty)]
    pub metadata: ListMeta,
    /// `Success` or `Failure`.
    #[api(tag = 2, omit_empty)]
    pub status: Str,
    /// What happened, for people.
    #[api(tag = 3, omit_empty)]
    pub message: Str,
    /// What happened, for programs. Empty if the server cannot say.
    #[api(tag = 4, omit_empty)]
    pub reason: StatusReason,
    /// What else goes with the reason.
    #[api(tag = 5, omit_empty)]
    pub details: Option<Box<StatusDetails>>,
    /// The HTTP status code.
    #[api(tag = 6, omit_empty)]
    pub code: i32,
    #[doc(hidden)]
    #[api(unknown)]
    pub _unknown: UnknownFields,
}

/// The object that a [`Status`] is about, and the single errors.
#[derive(Clone, Default, PartialEq, Eq, Reflect)]
#[api(debug)]
pub struct StatusDetails {
    /// The object's name.
    #[api(tag = 1, omit_empty)]
    pub name: Str,
    /// The object's API group.
    #[api(tag = 2, omit_empty)]
    pub group: Str,
    /// The object's kind or, for most reasons, its resource.
    #[api(tag = 3, omit_empty)]
    pub kind: Str,
    /// The object's UID.
    #[api(tag = 6, omit_empty)]
    pub uid: Str,
    /// The single errors.
    #[api(tag = 4, omit_empty, list_type = "atomic")]
    pub causes: Vec<StatusCause>,
    /// How long to wait before trying again.
    #[api(tag = 5, omit_empty)]
    pub retry_after_seconds: i32,
    #[doc(hidden)]
    #[api(unknown)]
    pub _unknown: UnknownFields,
}

/// One of the errors behind a [`Status`].
#[derive(Clone, Default, PartialEq, Eq, Reflect)]
#[api(debug)]
pub struct StatusCause {
    /// The class of the error.
    #[api(tag = 1, omit_empty)]
    pub reason: CauseType,
    /// The error, for people.
    #[api(tag = 2, omit_empty)]
    pub message: Str,
    /// The path of the field in error, such as `spec.ports[0].name`.
    #[api(tag = 3, omit_empty)]
    pub field: Str,
    #[doc(hidden)]
    #[api(unknown)]
    pub _unknown: UnknownFields,
}

string_enum! {
    /// Why a request failed.
    pub struct StatusReason {
        /// The server gave no reason.
        UNKNOWN = "",
        /// 400: the request makes no sense.
        BAD_REQUEST = "BadRequest",
        /// 401: credentials are missing or wrong.
        UNAUTHORIZED = "Unauthorized",
        /// 403: the caller may not do this.
        FORBIDDEN = "Forbidden",
        /// 404: there is no such object or resource.
        NOT_FOUND = "NotFound",
        /// 405: the resource lacks this verb.
        METHOD_NOT_ALLOWED = "MethodNotAllowed",
        /// 406: the server writes none of the accepted media types.
        NOT_ACCEPTABLE = "NotAcceptable",
        /// 409: the name is taken.
        ALREADY_EXISTS = "AlreadyExists",
        /// 409: the write clashes with another.
        CONFLICT = "Conflict",
        /// 410: it is no longer there.
        GONE = "Gone",
        /// 410: the resource version or the `continue` token is too old.
        EXPIRED = "Expired",
        /// 413: the body is too large.
        REQUEST_ENTITY_TOO_LARGE = "RequestEntityTooLarge",
        /// 415: the server does not read the body's media type.
        UNSUPPORTED_MEDIA_TYPE = "UnsupportedMediaType",
        /// 422: the object failed validation.
        INVALID = "Invalid",
        /// 429: the caller should slow down.
        TOO_MANY_REQUESTS = "TooManyRequests",
        /// 500: something went wrong in the server.
        INTERNAL_ERROR = "InternalError",
        /// 500: the server could not finish in time, and a retry may work.
        SERVER_TIMEOUT = "ServerTimeout",
        /// 500: a stored object cannot be read.
        STORAGE_READ_ERROR = "StorageReadError",
        /// 503: the service is down for now.
        SERVICE_UNAVAILABLE = "ServiceUnavailable",
        /// 504: the request's time ran out, and it may yet take effect.
        TIMEOUT = "Timeout",
    }
}

string_enum! {
    /// The class of a [`StatusCause`].
    pub struct CauseType {
        /// The value names something that does not exist.
        FIELD_VALUE_NOT_FOUND = "FieldValueNotFound",
        /// The value is missing.
        FIELD_VALUE_REQUIRED = "FieldValueRequired",
        /// The value must be unique, and is not.
        FIELD_VALUE_DUPLICATE = "FieldValueDuplicate",
        /// The value is malformed or out of range.
        FIELD_VALUE_INVALID = "FieldValueInvalid",
        /// The value is not among the allowed ones.
        FIELD_VALUE_NOT_SUPPORTED = "FieldValueNotSupported",
        /// The value is not allowed in these circumstances.
        FIELD_VALUE_FORBIDDEN = "FieldValueForbidden",
        /// The value is too long.
        FIELD_VALUE_TOO_LONG = "FieldValueTooLong",
        /// The list or map has too many entries.
        FIELD_VALUE_TOO_MANY = "FieldValueTooMany",
        /// The value is too short.
        FIELD_VALUE_TOO_SHORT = "FieldValueTooShort",
        /// The list or map has too few entries.
        FIELD_VALUE_TOO_FEW = "FieldValueTooFew",
        /// The value has the wrong type.
        FIELD_VALUE_TYPE_INVALID = "FieldValueTypeInvalid",
        /// The error is not in the input.
        INTERNAL_ERROR = "InternalError",
        /// The answer was not a Kubernetes one, perhaps a proxy's.
        UNEXPECTED_SERVER_RESPONSE = "UnexpectedServerResponse",
        /// Another manager owns the field.
        FIELD_MANAGER_CONFLICT = "FieldManagerConflict",
        /// The server has not reached that resource version.
        RESOURCE_VERSION_TOO_LARGE = "ResourceVersionTooLarge",
    }
}
