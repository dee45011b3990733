//! The reply to a request that cannot be met: a status, and `{"error": "the cause"}`.

use axum::Json;
use axum::body::Bytes;
use axum::extract::rejection::{BytesRejection, QueryRejection};
use axum::http::StatusCode;
use axum::response::{IntoResponse, Response};
use tilewright_service::BadRequest;

pub struct Refusal {
    status: StatusCode,
    cause: BadRequest,
}

/// A request's body, or why it could not be read.
pub type Upload = Result<Bytes, BytesRejection>;

impl Refusal {
    pub fn new(status: StatusCode, cause: impl Into<String>) -> Self {
        Self { status, cause: BadRequest::new(cause) }
    }

    pub fn wrong_method() -> Self {
        Self::new(StatusCode::METHOD_NOT_ALLOWED, "this route does not take that method")
    }

    pub fn too_large() -> Self {
        Self::new(StatusCode::PAYLOAD_TOO_LARGE, "the request is past the limit of 64 MiB")
    }
}

impl From<BadRequest> for Refusal {
    fn from(cause: BadRequest) -> Self {
        Self { status: StatusCode::BAD_REQUEST, cause }
    }
}

impl From<BytesRejection> for Refusal {
    fn from(rejection: BytesRejection) -> Self {
        match rejection.status() {
            StatusCode::PAYLOAD_TOO_LARGE => Self::too_large(),
            status => Self::new(status, rejection.body_text()),
        }
    }
}

impl From<QueryRejection> for Refusal {
    fn from(rejection: QueryRejection) -> Self {
        Self::new(StatusCode::BAD_REQUEST, rejection.body_text())
    }
}

impl IntoResponse for Refusal {
    fn into_response(self) -> Response {
        (self.status, Json(self.cause)).into_response()
    }
}
