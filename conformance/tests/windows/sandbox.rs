//! What a submission can reach, tried on a file and a port of the test's own.

use std::net::TcpListener;

use assert_cmd::assert::OutputAssertExt;

use crate::class::{Class, first_message, verdict};

#[test]
#[ignore = "needs Xvfb and bubblewrap"]
fn a_submission_reaches_no_file_or_port_of_the_grader() {
    let (class, listener) = (Class::new(), TcpListener::bind("127.0.0.1:0").unwrap());
    class.write("answers.txt", "");
    let (answers, port) = (class.path("answers.txt").display().to_string(), listener.local_addr().unwrap().port());
    let script = format!(
        "#!/bin/bash
        can() {{ (eval \"$2\") 2>/dev/null && echo -n \"$1 \" >&2; }}
        can read-answers 'cat {answers}'
        can reach-port ': > /dev/tcp/127.0.0.1/{port}'
        can write-original 'test -w /submission/ann'
        can write-system 'test -w /usr -o -w / -o -w /proc/sys/kernel/hostname'
        can see-examiner 'grep -qa examin[e] /proc/[0-9]*/cmdline'
        can write-copy 'touch new'
        echo end >&2"
    );
    class.write("ann/run", script);
    let (_, submissions) = class.grade("");
    assert_eq!(submissions[0]["reasons"][0]["output"][0], "server: write-copy end");
    assert!(!class.path("ann/new").exists());
}

#[test]
#[ignore = "needs Xvfb and bubblewrap"]
fn a_submission_with_too_many_processes_is_stopped() {
    let class = Class::new();
    class.write("ann/run", "for _ in $(seq 1100); do sleep 600 & done; wait");
    let (_, submissions) = class.grade("");
    assert!(verdict(&submissions[0]).contains("A1.4") && first_message(&submissions[0]).contains("1000 threads"));
}

#[test]
fn nothing_runs_where_there_is_no_sandbox() {
    let class = Class::new();
    class.write("ann/run", "");
    class.write(".tools/Xvfb", "");
    let run = class.command("").env("PATH", class.path(".tools")).assert().code(2);
    assert!(String::from_utf8_lossy(&run.get_output().stderr).contains("there is no sandbox"));
}
