//! The page: plain HTML, CSS and ES modules in `web/`, which this crate makes part of a program.
//!
//! The page speaks the protocol of `tilewright-service`. Its tests, which drive a browser, are in
//! `browser/`.

use include_dir::{Dir, include_dir};

static WEB: Dir<'_> = include_dir!("$CARGO_MANIFEST_DIR/web");

/// A file that a browser may ask for.
#[derive(Clone, Copy, Debug)]
pub struct File {
    /// The value of its `Content-Type` header.
    pub media_type: &'static str,
    /// Its contents.
    pub bytes: &'static [u8],
}

/// The file with this name, such as `index.html`. The declarations of types are not among them.
pub fn file(name: &str) -> Option<File> {
    let media_type = match name.rsplit_once('.')?.1 {
        "html" => "text/html; charset=utf-8",
        "css" => "text/css; charset=utf-8",
        "js" => "text/javascript; charset=utf-8",
        "svg" => "image/svg+xml",
        _ => return None,
    };
    Some(File { media_type, bytes: WEB.get_file(name)?.contents() })
}
