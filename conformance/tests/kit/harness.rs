//! Runs the kit on the specimen.

use std::fs;
use std::net::{Ipv4Addr, SocketAddr, TcpListener};
use std::path::Path;
use std::process::Command;

use assert_cmd::assert::{Assert, OutputAssertExt};
use libtest_mimic::Trial;
use serde_json::Value;

use crate::specimen::Fault;

/// Makes a test of each function.
macro_rules! tests {
    ($($function:ident),* $(,)?) => {
        vec![$(crate::harness::test(concat!(module_path!(), "::", stringify!($function)), $function)),*]
    };
}
pub(crate) use tests;

pub fn test(name: &str, body: impl FnOnce() + Send + 'static) -> Trial {
    Trial::test(name.trim_start_matches("kit::"), || {
        body();
        Ok(())
    })
}

pub fn kit(folder: &Path, arguments: &str) -> Command {
    let mut command = Command::new(env!("CARGO_BIN_EXE_netdot-conformance"));
    command.current_dir(folder).args(arguments.split_whitespace());
    command
}

/// A folder to run the kit in.
pub struct Bench(tempfile::TempDir);

impl Bench {
    pub fn new() -> Self {
        Self(tempfile::tempdir().unwrap())
    }

    pub fn path(&self) -> &Path {
        self.0.path()
    }

    pub fn write(&self, name: &str, text: &str) {
        fs::write(self.path().join(name), text).unwrap();
    }

    pub fn read(&self, name: &str) -> String {
        fs::read_to_string(self.path().join(name)).unwrap()
    }

    pub fn run(&self, arguments: &str, fault: Fault) -> Assert {
        kit(self.path(), &format!("run --json report.json {arguments} --")).args(fault.command()).assert()
    }

    pub fn results(&self) -> Vec<Value> {
        let report: Value = serde_json::from_str(&self.read("report.json")).unwrap();
        report["results"].as_array().unwrap().clone()
    }

    pub fn verdicts(&self) -> Vec<String> {
        self.results().iter().map(|result| result["verdict"].as_str().unwrap().to_owned()).collect()
    }
}

/// Checks that the kit printed each of `parts`, on either stream.
#[track_caller]
pub fn assert_prints(run: &Assert, parts: &[&str]) {
    let output = run.get_output();
    let text = String::from_utf8_lossy(&output.stdout) + String::from_utf8_lossy(&output.stderr);
    for part in parts {
        assert!(text.contains(part), "no `{part}` in:\n{text}");
    }
}

/// For a test that must bind one port again and again. It lies below the ports that the system
/// hands out, which the other tests take by the hundred.
pub fn spare_address() -> SocketAddr {
    let candidates = std::iter::repeat_with(|| SocketAddr::from((Ipv4Addr::LOCALHOST, fastrand::u16(10_000..30_000))));
    candidates.take(100).find(|address| TcpListener::bind(address).is_ok()).unwrap()
}
