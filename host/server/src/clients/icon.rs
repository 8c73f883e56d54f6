//! `server-icon.png`, which the server list shows.

use base64::{Engine as _, prelude::BASE64_STANDARD};
use mortar_data::Error;
use mortar_runtime::Runtime;
use mortar_save::folder::ICON_FILE;

use crate::outside::{Outside, server_path};

/// An icon starts with a PNG's signature, and a header that says 64 x 64 pixels.
const START: &[u8] = b"\x89PNG\r\n\x1a\n\0\0\0\x0dIHDR\0\0\0\x40\0\0\0\x40";
/// It must fit in the answer to a ping. Its pixels take 16 KiB at most.
const MOST_BYTES: usize = 22 << 10;

/// Returns the icon as a `data:` URL, or reports why it cannot be shown.
pub fn read(runtime: &mut Runtime, outside: &Outside) -> Option<String> {
    let problem = match outside.read_file(&server_path(ICON_FILE)) {
        Ok(png) if !png.starts_with(START) => "it must be a PNG of 64 x 64 pixels".to_owned(),
        Ok(png) if png.len() > MOST_BYTES => {
            format!("it is over {} KiB; save it without metadata", MOST_BYTES >> 10)
        }
        Ok(png) => return Some(format!("data:image/png;base64,{}", BASE64_STANDARD.encode(png))),
        Err(Error::NotFound(_)) => return None,
        Err(cause) => cause.to_string(),
    };
    runtime.report(ICON_FILE, format!("is not shown: {problem}"), false);
    None
}
