//! The text console on a real pseudo-terminal.

use std::fs::File;
use std::io::{Read, Write};
use std::process::Child;
use std::sync::mpsc::{self, Receiver};

use rustix_openpty::rustix::termios::{LocalModes, Winsize, tcgetattr, tcsetwinsize};

use crate::support::{Home, PATIENCE, Peer};

/// Stands under every board that follows a move.
const BOARD: &str = "Last move";

struct Console {
    child: Child,
    keyboard: File,
    /// Kept open, so that its modes can be read once the program has ended.
    device: File,
    output: Receiver<Vec<u8>>,
    unread: String,
    _home: Home,
}

fn size(columns: u16, rows: u16) -> Winsize {
    Winsize { ws_col: columns, ws_row: rows, ws_xpixel: 0, ws_ypixel: 0 }
}

impl Console {
    fn start(arguments: &str, term: &str, size: Winsize) -> Console {
        let (home, pty) = (Home::new(), rustix_openpty::openpty(None, None).unwrap());
        let (keyboard, device) = (File::from(pty.controller), File::from(pty.user));
        tcsetwinsize(&keyboard, size).unwrap();
        let end = || device.try_clone().unwrap();
        let child = home
            .command(arguments)
            .arg("--console")
            .env("TERM", term)
            .stdin(end())
            .stdout(end())
            .stderr(end())
            .spawn()
            .unwrap();
        let ((sender, output), mut screen) = (mpsc::channel(), keyboard.try_clone().unwrap());
        std::thread::spawn(move || {
            let mut bytes = [0; 4096];
            while let Ok(count @ 1..) = screen.read(&mut bytes) {
                let _ = sender.send(bytes[..count].to_vec());
            }
        });
        Console { child, keyboard, device, output, unread: String::new(), _home: home }
    }

    fn local(term: &str, size: Winsize) -> Console {
        let mut console = Console::start("local --game othello", term, size);
        console.expect("Black to move.");
        console
    }

    fn press(&mut self, keys: &[u8]) {
        self.keyboard.write_all(keys).unwrap();
    }

    /// The output up to `text`.
    fn expect(&mut self, text: &str) -> String {
        loop {
            if let Some((before, after)) = self.unread.clone().split_once(text) {
                self.unread = after.into();
                return before.into();
            }
            let more =
                self.output.recv_timeout(PATIENCE).unwrap_or_else(|_| panic!("no {text:?} in {:?}", self.unread));
            self.unread += &String::from_utf8_lossy(&more);
        }
    }

    fn is_raw(&self) -> bool {
        !tcgetattr(&self.device).unwrap().local_modes.contains(LocalModes::ICANON | LocalModes::ECHO)
    }

    fn ends_well(mut self) {
        assert!(self.child.wait().unwrap().success());
        assert!(!self.is_raw());
    }
}

impl Drop for Console {
    fn drop(&mut self) {
        let _ = self.child.kill();
        let _ = self.child.wait();
    }
}

#[test]
fn a_terminal_of_any_size_plays() {
    for size in [size(0, 0), size(1, 1), size(80, 24)] {
        let mut console = Console::local("xterm", size);
        assert!(console.is_raw());
        console.press(b"f5\r");
        console.expect(BOARD);
        console.press(b"quit\n");
        console.ends_well();
    }
}

#[test]
fn a_dumb_terminal_gets_the_board_and_no_escape() {
    let mut console = Console::local("dumb", size(80, 24));
    console.press(b"f5\n");
    assert!(!console.expect(BOARD).contains('\x1b'));
    console.press(b"\x04");
    console.ends_well();
}

#[test]
fn bytes_that_are_not_utf_8_end_nothing() {
    for term in ["xterm", "dumb"] {
        let mut console = Console::local(term, size(80, 24));
        console.press(b"\xff\xe9x\x80\n\nf5\n");
        console.expect(BOARD);
        console.press(b"quit\n");
        console.ends_well();
    }
}

#[test]
fn a_line_can_be_edited_and_recalled() {
    let mut console = Console::local("xterm", size(80, 24));
    console.press(b"5x\x7f\x1b[Df\r");
    console.expect(BOARD);
    console.press(b"\x1b[A\r");
    console.expect("The square f5 is taken.");
    console.press(b"d6\x1b[A\x1b[B\r");
    console.expect(BOARD);
    console.press(b"\x03");
    console.ends_well();
}

#[test]
fn an_overlong_paste_is_refused_whole() {
    let mut console = Console::local("xterm", size(80, 24));
    console.press(format!("f5{}\rf5\r", " ".repeat(5000)).as_bytes());
    assert!(!console.expect("A line is at most 4096 bytes.").contains(BOARD));
    console.expect(BOARD);
}

#[test]
fn news_keeps_a_half_typed_line_and_the_end_gives_the_terminal_back_unasked() {
    let (listener, address) = Peer::listener();
    let mut console = Console::start(&format!("join {address}"), "xterm", size(80, 24));
    let mut peer = Peer::accept(&listener);
    peer.send("Otto");
    console.expect("Otto to move.");
    console.press(b"c1");
    console.expect("> c1");
    peer.send("C 25 10");
    console.expect(BOARD);
    console.expect("> c1");
    peer.send("Q");
    console.expect("Otto");
    console.ends_well();
}
