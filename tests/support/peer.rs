use std::io::{BufRead, BufReader, Write};
use std::net::{TcpListener, TcpStream};

use super::PATIENCE;

/// A raw socket, as `nc` or another program would use it.
pub struct Peer(BufReader<TcpStream>);

impl Peer {
    pub fn connect(address: &str) -> Peer {
        Peer::on(TcpStream::connect(address).unwrap())
    }

    /// A listener on a free port, and its address.
    pub fn listener() -> (TcpListener, String) {
        let listener = TcpListener::bind("127.0.0.1:0").unwrap();
        let address = listener.local_addr().unwrap().to_string();
        (listener, address)
    }

    pub fn accept(listener: &TcpListener) -> Peer {
        Peer::on(listener.accept().unwrap().0)
    }

    fn on(stream: TcpStream) -> Peer {
        stream.set_read_timeout(Some(PATIENCE)).unwrap();
        stream.set_nodelay(true).unwrap();
        Peer(BufReader::new(stream))
    }

    pub fn stream(&self) -> &TcpStream {
        self.0.get_ref()
    }

    pub fn write(&mut self, bytes: &[u8]) {
        self.stream().write_all(bytes).unwrap();
    }

    pub fn send(&mut self, lines: &str) {
        self.write(format!("{lines}\n").as_bytes());
    }

    /// `None` once the other side has closed.
    pub fn line(&mut self) -> Option<String> {
        let mut line = String::new();
        match self.0.read_line(&mut line) {
            Err(error) if error.kind() == std::io::ErrorKind::ConnectionReset => None,
            read => (read.unwrap() > 0).then(|| line.trim_end_matches('\n').into()),
        }
    }

    /// The lines up to and including the first that starts with `start`.
    pub fn lines_through(&mut self, start: &str) -> Vec<String> {
        let mut lines: Vec<String> = Vec::new();
        while !lines.last().is_some_and(|line| line.starts_with(start)) {
            let line = self.line().unwrap_or_else(|| panic!("closed before {start:?}, after {lines:#?}"));
            lines.push(line);
        }
        lines
    }

    pub fn expect(&mut self, start: &str) -> String {
        self.lines_through(start).pop().unwrap()
    }

    /// Everything until the other side closes.
    pub fn rest(&mut self) -> Vec<String> {
        std::iter::from_fn(|| self.line()).collect()
    }
}
