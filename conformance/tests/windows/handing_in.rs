//! Submissions as students hand them in. The programs here end at once, with a line that shows what was run.

use std::io::{Cursor, Write};
use std::process::Command;

use zip::write::{SimpleFileOptions, ZipWriter};

use crate::class::{Class, first_message};

const GAME: &str = r#"public class Game { javax.swing.JFrame window; java.net.ServerSocket listener;
    public static void main(String[] arguments) { System.err.println("the game ran"); } }"#;

fn zip(files: &[(&str, &[u8])]) -> Vec<u8> {
    let mut zip = ZipWriter::new(Cursor::new(Vec::new()));
    for (name, content) in files {
        zip.start_file(*name, SimpleFileOptions::default().compression_method(zip::CompressionMethod::Stored)).unwrap();
        zip.write_all(content).unwrap();
    }
    zip.finish().unwrap().into_inner()
}

fn jar() -> Vec<u8> {
    let folder = tempfile::tempdir().unwrap();
    std::fs::write(folder.path().join("Game.java"), GAME).unwrap();
    assert!(Command::new("javac").arg("Game.java").current_dir(folder.path()).status().unwrap().success());
    let class = std::fs::read(folder.path().join("Game.class")).unwrap();
    zip(&[("META-INF/MANIFEST.MF", b"Main-Class: Game\n"), ("Game.class", &class)])
}

#[test]
#[ignore = "needs a JDK, Xvfb and bubblewrap"]
fn each_shape_of_submission_is_run_or_gets_its_reason() {
    let class = Class::new();
    let from_windows = [b"\xef\xbb\xbfpackage pa5; // Ren\xe9\r\n", GAME.as_bytes()].concat();
    let eclipse = zip(&[
        ("My Work/PA5/src/pa5/Game.java", &from_windows),
        ("My Work/PA5/src/pa5/GameTest.java", b"package pa5; import org.junit.Test; class GameTest {}"),
        ("My Work/PA5/src/module-info.java", b"module pa5 {}"),
        ("My Work/PA4/src/Game.java", b"class Game { public static void main(String[] arguments) {} }"),
        ("__MACOSX/My Work/PA5/src/pa5/._Game.java", b"\0\x05"),
    ]);
    class.write("a eclipse.zip", zip(&[("upload.zip", &eclipse)]));
    class.write("b.jar", jar());
    class.write("c script/deep/run", "#!/bin/sh\r\necho the game ran >&2\r\n");
    class.write("d/Game.java", GAME.replace("window;", "window"));
    class.write("e/essay.pdf", "");
    class.write("f.zip", "no zip");
    let (status, submissions) = class.grade("");
    assert_eq!(status, 1);
    for ran in &submissions[..3] {
        assert_eq!(ran["reasons"][0]["output"][0], "server: the game ran", "{ran:#}");
    }
    let reasons = [
        "It does not compile: ./Game.java:1: error: ';' expected",
        "The submission has no Java",
        "The submission cannot be unpacked: f.zip",
    ];
    for (refused, reason) in submissions[3..].iter().zip(reasons) {
        assert!(first_message(refused).starts_with(reason), "{refused:#}");
        assert_eq!(
            (&refused["checks"]["starts"], &refused["checks"]["lines"]),
            (&"fail".into(), &"inconclusive".into())
        );
    }
}
