//! How the web server's thread hands a WebSocket over.

use std::net::{IpAddr, TcpStream};
use std::sync::Arc;
use std::sync::mpsc::Sender;

use mio::Waker;
use rustls::ServerConnection;

/// A connection whose upgrade has been answered.
pub struct Handover {
    /// It does not block.
    pub stream: TcpStream,
    pub tls: Option<ServerConnection>,
    /// What has been read past the request.
    pub unread: Vec<u8>,
    /// Behind a proxy, that of the proxy's client.
    pub address: IpAddr,
    /// Here, or as far as the proxy.
    pub is_encrypted: bool,
}

#[derive(Clone)]
pub struct Door {
    pub(super) handovers: Sender<Handover>,
    pub(super) waker: Arc<Waker>,
}

impl Door {
    /// If the net is gone, the connection closes.
    pub fn hand_over(&self, handover: Handover) {
        let _ = self.handovers.send(handover);
        let _ = self.waker.wake();
    }
}
