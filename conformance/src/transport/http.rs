//! The little HTTP that section 16 needs.

use tungstenite::handshake::client::generate_key;
use tungstenite::handshake::derive_accept_key;

pub const END_OF_HEAD: &[u8] = b"\r\n\r\n";

/// A request's head, as a browser on the page at `host` would send it.
pub struct Request {
    path: &'static str,
    headers: Vec<(String, String)>,
}

impl Request {
    pub fn page(host: &str) -> Self {
        Self { path: "/", headers: Vec::new() }.with("Host", host).with("Connection", "close")
    }

    pub fn socket(host: &str) -> Self {
        Self { path: "/ws", ..Self::page(host) }
            .with("Origin", &format!("http://{host}"))
            .with("Connection", "Upgrade")
            .with("Upgrade", "websocket")
            .with("Sec-WebSocket-Version", "13")
            .with("Sec-WebSocket-Key", &generate_key())
    }

    /// Takes the place of a header of that name. An empty value only removes it.
    pub fn with(mut self, name: &str, value: &str) -> Self {
        self.headers.retain(|(other, _)| !other.eq_ignore_ascii_case(name));
        self.headers.extend((!value.is_empty()).then(|| (name.into(), value.into())));
        self
    }

    pub fn head(&self) -> String {
        let headers: String = self.headers.iter().map(|(name, value)| format!("{name}: {value}\r\n")).collect();
        format!("GET {} HTTP/1.1\r\n{headers}\r\n", self.path)
    }

    /// Whether `response` is the head of a page, or of the WebSocket, that this asks for.
    pub fn is_granted_by(&self, response: &str) -> bool {
        match self.headers.iter().find(|(name, _)| name == "Sec-WebSocket-Key") {
            Some((_, key)) => {
                status(response) == Some(101)
                    && header(response, "sec-websocket-accept") == Some(&derive_accept_key(key.as_bytes()))
            }
            None => {
                status(response) == Some(200)
                    && header(response, "content-type").is_some_and(|kind| kind.starts_with("text/html"))
            }
        }
    }
}

pub fn status(response: &str) -> Option<u16> {
    response.strip_prefix("HTTP/1.")?.split_whitespace().nth(1)?.parse().ok()
}

fn header<'a>(response: &'a str, name: &str) -> Option<&'a str> {
    let mut headers = response.lines().filter_map(|line| line.split_once(':'));
    headers.find(|(found, _)| found.eq_ignore_ascii_case(name)).map(|(_, value)| value.trim())
}
