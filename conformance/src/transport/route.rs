//! How the command line says where a running server is, and by what to reach it.

use clap::Args;

use super::Transport;
use crate::native::link::Link;

#[derive(Clone, Copy, Debug, Default, Args)]
pub struct Route {
    /// What carries the lines
    #[arg(long, value_enum, default_value_t)]
    pub transport: Transport,
    /// The page's port on a server that is given by its address
    #[arg(long, value_name = "PORT")]
    pub web_port: Option<u16>,
}

#[derive(Debug, PartialEq, Eq)]
pub struct Destination {
    /// The game's `HOST:PORT`.
    pub game: String,
    /// The page's, if it is known and takes plain HTTP.
    pub page: Option<String>,
    /// The fingerprint to expect.
    pub key: Option<String>,
}

impl Route {
    /// `address` is a `HOST:PORT` or a link.
    pub(crate) fn destination(&self, address: &str) -> Result<Destination, String> {
        let (game, page_port, key) = if address.contains("://") {
            let link: Link = address.parse().map_err(|form| format!("`{address}` is not {form}"))?;
            (format!("{}:{}", link.host, link.port), link.plain_page_port, Some(link.key))
        } else {
            (address.to_owned(), None, None)
        };
        let host = game.rsplit_once(':').map_or(&*game, |(host, _)| host);
        let page = self.web_port.or(page_port).map(|port| format!("{host}:{port}"));
        if self.transport == Transport::WebSocket && page.is_none() {
            return Err("--transport websocket needs --web-port, or a link that starts with http://".into());
        }
        Ok(Destination { game, page, key })
    }

    /// The arguments that give this route.
    pub(crate) fn arguments(&self) -> Vec<String> {
        let transport = (self.transport != Transport::Tcp).then(|| ["--transport".into(), self.transport.to_string()]);
        transport
            .into_iter()
            .chain(self.web_port.map(|port| ["--web-port".into(), port.to_string()]))
            .flatten()
            .collect()
    }
}

#[cfg(test)]
mod tests {
    use super::*;

    #[test]
    fn a_link_gives_both_ports_and_the_key() {
        let key = "k".repeat(43);
        let found = Route::default().destination(&format!("http://[::1]:81/#k={key}&p=80")).unwrap();
        assert_eq!(found, Destination { game: "[::1]:80".into(), page: Some("[::1]:81".into()), key: Some(key) });
    }

    #[test]
    fn a_websocket_needs_the_pages_port() {
        let route = Route { transport: Transport::WebSocket, web_port: None };
        assert!(route.destination("localhost:80").unwrap_err().contains("--web-port"));
        let found = Route { web_port: Some(81), ..route }.destination("localhost:80").unwrap();
        assert_eq!(found.page.as_deref(), Some("localhost:81"));
    }
}
