//! A PDF as poppler reads it.

use std::path::Path;
use std::process::Command;

pub struct Page {
    pub size: (f64, f64),
    /// In the order that it was set.
    pub text: String,
    prose: String,
    label: String,
    /// Each with its left, top, right and bottom, in points.
    pub words: Vec<(String, [f64; 4])>,
}

impl Page {
    /// Its printed number, which stands alone at its foot.
    pub fn label(&self) -> &str {
        &self.label
    }

    /// Its text on one line.
    pub fn prose(&self) -> &str {
        &self.prose
    }
}

pub fn run(program: &str, options: &[&str], pdf: &Path) -> String {
    let output =
        Command::new(program).args(options).arg(pdf).args((program == "pdftotext").then_some("-")).output().unwrap();
    assert!(output.status.success(), "{}", String::from_utf8_lossy(&output.stderr));
    String::from_utf8_lossy(&output.stdout).replace("\r\n", "\n")
}

pub fn pages(pdf: &Path) -> Vec<Page> {
    let (text, boxes) = (run("pdftotext", &["-raw"], pdf), run("pdftotext", &["-bbox"], pdf));
    let figures =
        |tag: &str| -> Vec<f64> { tag.split('"').skip(1).step_by(2).map_while(|it| it.parse().ok()).collect() };
    let word = |element: &str| {
        let (tag, rest) = element.split_once('>').unwrap();
        (rest.split('<').next().unwrap().to_owned(), figures(tag).try_into().unwrap())
    };
    let page = |(text, boxes): (&str, &str)| {
        let size = figures(boxes.split('>').next().unwrap());
        let words: Vec<(String, [f64; 4])> = boxes.split("<word ").skip(1).map(word).collect();
        Page {
            label: words
                .iter()
                .max_by(|a, b| a.1[3].total_cmp(&b.1[3]))
                .map(|(word, _)| word.clone())
                .unwrap_or_default(),
            size: (size[0], size[1]),
            text: text.to_owned(),
            prose: Vec::from_iter(text.split_whitespace()).join(" "),
            words,
        }
    };
    text.split('\x0c').zip(boxes.split("<page ").skip(1)).map(page).collect()
}
