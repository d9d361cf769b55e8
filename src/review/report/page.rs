//! The review as one web page. Its source is in `web/`.
//!
//! The page comes first, and each game is added after it as data, so the file opens wherever it is cut off.

use minijinja::value::Serde;
use minijinja::{Environment, context};

use super::{Report, page_data};
use crate::review::entry::Entry;
use crate::review::evaluation::Evaluation;

macro_rules! web {
    ($name:literal) => {
        include_str!(concat!(env!("CARGO_MANIFEST_DIR"), "/web/src/", $name))
    };
}

/// Each comes after those that it imports.
const MODULES: [&str; 14] = [
    web!("dom.js"),
    web!("data.js"),
    web!("moves.js"),
    web!("board.js"),
    web!("graph.js"),
    web!("study.js"),
    web!("lesson.js"),
    web!("game.js"),
    web!("tally.js"),
    web!("totals.js"),
    web!("advice.js"),
    web!("index.js"),
    web!("overview.js"),
    web!("main.js"),
];
/// The names end in `.html`, which is what makes the values be escaped.
const TEMPLATES: [(&str, &str); 2] = [("page.html", web!("page.html")), ("game.html", web!("game.html"))];
/// Its absence tells the page that the run was interrupted.
const END_MARK: &str = "<template id=\"complete\"></template>\n";

pub(in crate::review) struct Page {
    templates: Environment<'static>,
    is_begun: bool,
}

impl Page {
    pub fn new() -> Self {
        let mut templates = Environment::new();
        for (name, source) in TEMPLATES {
            templates.add_template(name, source).expect("the template is valid");
        }
        Self { templates, is_begun: false }
    }

    /// One that writes only the games.
    #[cfg(any(test, feature = "unstable"))]
    pub fn continued() -> Self {
        Self { is_begun: true, ..Self::new() }
    }

    fn render(&self, name: &str, values: minijinja::Value) -> String {
        let text = self.templates.get_template(name).and_then(|template| template.render(values));
        // A checkout on Windows may have given the sources its own line ends.
        text.expect("the template fits its values").replace('\r', "") + "\n"
    }
}

impl Report for Page {
    fn entry(&mut self, entry: &Entry, found: &[Evaluation]) -> Vec<u8> {
        let Some((summary, detail)) = page_data::describe(entry, found) else { return Vec::new() };
        let mut text = String::new();
        if !std::mem::replace(&mut self.is_begun, true) {
            let values =
                context! { style => web!("style.css"), pieces => web!("pieces.svg"), script => script() };
            text = self.render("page.html", values);
        }
        (text + &self.render("game.html", context! { summary => Serde(summary), detail => Serde(detail) }))
            .into()
    }

    fn finish(&mut self) -> Vec<u8> {
        if self.is_begun { END_MARK.into() } else { Vec::new() }
    }
}

/// The modules as one. They then share a scope, so their imports are dropped.
fn script() -> String {
    let without_imports = |mut module: &'static str| {
        while let Some((_, after)) = module.split_once("\nimport ") {
            module = after.split_once(';').map_or("", |(_, rest)| rest);
        }
        module
    };
    MODULES.map(without_imports).concat()
}
