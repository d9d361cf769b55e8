//! The review as one web page. Its source is in `web/`.
//!
//! The page comes first, and each game is added after it as data, so the file opens wherever it is cut off.

use std::io::Write;

use base64::Engine as _;
use flate2::Compression;
use flate2::write::GzEncoder;

use super::{Report, json};
use crate::review::Review;
use crate::review::study::Study;

const PAGE: &str = include_str!(concat!(env!("CARGO_MANIFEST_DIR"), "/web/report.html"));
/// Its absence tells the page that the run was interrupted.
const END_MARK: &str = "<template id=\"complete\"></template>\n";

#[derive(Default)]
pub(super) struct Page {
    pub is_begun: bool,
}

impl Report for Page {
    fn entry(&mut self, study: &Study) -> Vec<u8> {
        let Review { version, summary, detail } = Review::of(study);
        let summary = json(&summary, |letter| matches!(letter, '<' | '>' | '&'));
        // The detail has a FEN for every move of every line, and shrinks to a seventh.
        let mut packer = GzEncoder::new(Vec::new(), Compression::default());
        let packed = packer.write_all(json(&detail, |_| false).as_bytes()).and_then(|()| packer.finish());
        let detail = base64::prelude::BASE64_STANDARD.encode(packed.expect("memory takes every write"));
        // A checkout on Windows may have given the page its own line ends.
        let page =
            if std::mem::replace(&mut self.is_begun, true) { String::new() } else { PAGE.replace('\r', "") };
        format!(
            "{page}<script type=\"application/json\" class=\"summary\" data-version=\"{version}\">{summary}</script>\n\
             <script type=\"application/gzip\" class=\"detail\">{detail}</script>\n"
        )
        .into()
    }

    fn finish(&mut self) -> Vec<u8> {
        if self.is_begun { END_MARK.into() } else { Vec::new() }
    }
}
