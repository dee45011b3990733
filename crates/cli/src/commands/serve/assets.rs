//! The files of the page, which are part of the binary.

use axum::http::header::CONTENT_TYPE;
use axum::http::{Method, StatusCode, Uri};
use axum::response::IntoResponse;

use super::refusal::Refusal;

macro_rules! page_files {
    ($($name:literal),* $(,)?) => {
        &[$(($name, include_str!(concat!("../../../page/", $name)))),*]
    };
}

const FILES: &[(&str, &str)] = page_files![
    "api.js",
    "brushes.js",
    "controls.css",
    "dom.js",
    "edges.js",
    "files.js",
    "grid-file.js",
    "grid-view.js",
    "grid.js",
    "icon.svg",
    "index.html",
    "layout.js",
    "link.js",
    "main.js",
    "moves.js",
    "other-keys.js",
    "page.css",
    "paint.js",
    "painter.js",
    "piece-editor.js",
    "piece-gallery.js",
    "piece-list.js",
    "pieces.css",
    "puzzle-file.js",
    "result.js",
    "rules.js",
    "scene.js",
    "solids.js",
    "solver.js",
    "space-view.js",
    "stage.js",
    "storage.js",
    "store.js",
    "svg-context.js",
    "thumbnail.js",
    "tiles.js",
    "transport.js",
    "views.js",
    "wording.js",
];

pub async fn serve(method: Method, uri: Uri) -> Result<impl IntoResponse, Refusal> {
    let wanted = if uri.path() == "/" { "/index.html" } else { uri.path() };
    let Some(&(name, text)) = FILES.iter().find(|file| wanted.strip_prefix('/') == Some(file.0))
    else {
        return Err(Refusal::new(StatusCode::NOT_FOUND, "there is no such page or route"));
    };
    if method != Method::GET && method != Method::HEAD {
        return Err(Refusal::wrong_method());
    }
    let media_type = match name.rsplit('.').next() {
        Some("html") => "text/html; charset=utf-8",
        Some("css") => "text/css; charset=utf-8",
        Some("svg") => "image/svg+xml",
        _ => "text/javascript; charset=utf-8",
    };
    Ok(([(CONTENT_TYPE, media_type)], text))
}
