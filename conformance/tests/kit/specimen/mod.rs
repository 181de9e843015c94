//! A right implementation of the specification, in which one fault at a time can be planted.

mod fault;
mod game;
mod session;

use std::io::{self, Read};
use std::net::{TcpListener, TcpStream};
use std::process::ExitCode;
use std::sync::{Arc, Mutex};
use std::thread;
use std::time::Duration;

use clap::ValueEnum;
use serde_json::json;

use session::{Session, emit};

pub use fault::Fault;

/// The first argument, which makes the test program act as the specimen.
pub const MODE: &str = "specimen";

pub fn main(fault: &str, arguments: &[String]) -> ExitCode {
    let fault = Fault::from_str(fault, false).unwrap();
    if fault == Fault::Hangs {
        thread::sleep(Duration::MAX);
    }
    let after = |word: &str| &arguments[arguments.iter().position(|argument| argument == word).unwrap() + 1];
    let (me, stream) = if arguments[0] == "host" {
        let Ok(listener) = TcpListener::bind(format!("{}:{}", after("--bind"), after("--port"))) else {
            emit(json!({"event": "closed", "reason": "error"}));
            return ExitCode::FAILURE;
        };
        emit(json!({"event": "listening", "port": listener.local_addr().unwrap().port()}));
        (0, listener.accept().unwrap().0)
    } else {
        (1, TcpStream::connect(after("join")).unwrap())
    };
    stream.set_nodelay(true).unwrap();

    let session = Session::new(fault, stream.try_clone().unwrap(), after("--name"), me);
    let session = Arc::new(Mutex::new(session));
    let typed_at = Arc::clone(&session);
    thread::spawn(move || {
        for command in io::stdin().lines().map_while(Result::ok).chain(["quit".into()]) {
            typed_at.lock().unwrap().command(&command);
        }
    });
    read_lines(stream, fault, |line| session.lock().unwrap().peer_line(line));
    session.lock().unwrap().peer_left();
    ExitCode::SUCCESS
}

fn read_lines(mut stream: TcpStream, fault: Fault, mut handle: impl FnMut(&[u8])) {
    let mut pending = Vec::new();
    let mut chunk = [0; 1024];
    while let Ok(count @ 1..) = stream.read(&mut chunk) {
        pending.extend(&chunk[..count]);
        if fault == Fault::ReadIsALine && !pending.ends_with(b"\n") {
            pending.push(b'\n');
        }
        while let Some(end) = pending.iter().position(|&byte| byte == b'\n') {
            handle(&pending[..end]);
            pending.drain(..=end);
            if fault == Fault::OneLinePerRead {
                pending.clear();
            }
        }
    }
}
