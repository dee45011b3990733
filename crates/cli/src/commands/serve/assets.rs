//! The files of the page, which are part of the binary.

use axum::http::header::CONTENT_TYPE;
use axum::http::{Method, StatusCode, Uri};
use axum::response::IntoResponse;

use super::refusal::Refusal;

pub async fn serve(method: Method, uri: Uri) -> Result<impl IntoResponse, Refusal> {
    let path = if uri.path() == "/" { "/index.html" } else { uri.path() };
    let Some(file) = path.strip_prefix('/').and_then(tilewright_page::file) else {
        return Err(Refusal::new(StatusCode::NOT_FOUND, "there is no such page or route"));
    };
    if method != Method::GET && method != Method::HEAD {
        return Err(Refusal::wrong_method());
    }
    Ok(([(CONTENT_TYPE, file.media_type)], file.bytes))
}
