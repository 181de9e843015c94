//! A folder of submissions, and what the kit makes of it.

use std::fs;
use std::path::{Path, PathBuf};
use std::process::Command;

use serde_json::Value;

pub const SPECIMEN: &str = concat!(env!("CARGO_MANIFEST_DIR"), "/tests/windows/specimen");

pub struct Class(tempfile::TempDir);

impl Class {
    pub fn new() -> Self {
        Self(tempfile::tempdir().unwrap())
    }

    pub fn path(&self, name: &str) -> PathBuf {
        self.0.path().join("class").join(name)
    }

    pub fn write(&self, name: &str, content: impl AsRef<[u8]>) {
        fs::create_dir_all(self.path(name).parent().unwrap()).unwrap();
        fs::write(self.path(name), content).unwrap();
    }

    pub fn add_specimen(&self, folder: &str, traits: &str) {
        for (name, text) in specimen(traits) {
            self.write(&format!("{folder}/{name}"), text);
        }
    }

    pub fn command(&self, options: &str) -> Command {
        let mut kit = Command::new(env!("CARGO_BIN_EXE_netdot-conformance"));
        kit.current_dir(self.0.path()).args(["grade", "class", "--json", "report.json", "--html", "report.html"]);
        kit.args(options.split_whitespace());
        kit
    }

    /// The exit status, and the submissions of the JSON report.
    pub fn grade(&self, options: &str) -> (i32, Vec<Value>) {
        let status = self.command(options).status().unwrap();
        let report: Value = self.report("json").parse().unwrap();
        (status.code().unwrap(), report["submissions"].as_array().unwrap().clone())
    }

    pub fn report(&self, form: &str) -> String {
        fs::read_to_string(self.0.path().join("report").with_extension(form)).unwrap()
    }
}

/// The name and text of each file.
pub fn specimen(traits: &str) -> Vec<(String, String)> {
    let read =
        |path: &Path| (path.file_name().unwrap().to_str().unwrap().to_owned(), fs::read_to_string(path).unwrap());
    let sources = fs::read_dir(SPECIMEN).unwrap().map(|entry| read(&entry.unwrap().path()));
    sources.chain([("traits.txt".to_owned(), traits.to_owned())]).collect()
}

/// The clauses that are broken, and then `?` and each check that is inconclusive.
pub fn verdict(submission: &Value) -> String {
    let reasons = submission["reasons"].as_array().unwrap();
    let grade = |reason: &Value| submission["checks"][reason["check"].as_str().unwrap()].as_str().unwrap();
    let broken =
        reasons.iter().filter(|reason| grade(reason) == "fail").map(|reason| reason["clause"].as_str().unwrap());
    let unseen = reasons.iter().filter(|reason| grade(reason) == "inconclusive");
    let mut words: Vec<_> = broken.map(String::from).collect();
    words.extend(unseen.map(|reason| format!("?{}", reason["check"].as_str().unwrap())));
    words.dedup();
    words.join(" ")
}

pub fn first_message(submission: &Value) -> &str {
    submission["reasons"][0]["message"].as_str().unwrap()
}
