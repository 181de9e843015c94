use std::io::{BufRead, BufReader, Read, Write};
use std::net::{Shutdown, TcpStream};
use std::sync::{Arc, Mutex};

use super::Peer;

/// Stands between a client and its referee, and cuts the link in place of passing on a chosen line.
/// It garbles the request for TLS, as anyone on the way could, so that it can read along.
pub struct Relay {
    pub address: String,
    cut_at: Arc<Mutex<Option<&'static str>>>,
}

impl Relay {
    pub fn to(referee: &str) -> Relay {
        let ((listener, address), referee) = (Peer::listener(), referee.to_owned());
        let cut_at: Arc<Mutex<Option<&str>>> = Arc::default();
        let shared = cut_at.clone();
        std::thread::spawn(move || {
            for client in listener.incoming().flatten() {
                let Ok(server) = TcpStream::connect(&referee) else { continue };
                for (from, to) in [(&client, &server), (&server, &client)] {
                    let (from, mut to, cut_at) = (from.try_clone().unwrap(), to.try_clone().unwrap(), shared.clone());
                    std::thread::spawn(move || {
                        let passes =
                            |line: &String| cut_at.lock().unwrap().take_if(|start| line.starts_with(*start)).is_none();
                        let mut lines = BufReader::new(&from)
                            .lines()
                            .map_while(Result::ok)
                            .take_while(passes)
                            .map(|line| if line == "secure" { "unsecure".into() } else { line });
                        let _ = lines.try_for_each(|line| to.write_all(format!("{line}\n").as_bytes()));
                        let _ = (from.shutdown(Shutdown::Both), to.shutdown(Shutdown::Both));
                    });
                }
            }
        });
        Relay { address, cut_at }
    }

    /// Passes one link on unchanged. Returns its address, and all that has gone either way.
    pub fn tap(referee: &str) -> (String, Arc<Mutex<Vec<u8>>>) {
        let ((listener, address), overheard) = (Peer::listener(), Arc::<Mutex<Vec<u8>>>::default());
        let (server, shared) = (TcpStream::connect(referee).unwrap(), overheard.clone());
        std::thread::spawn(move || {
            let client = listener.accept().unwrap().0;
            for (from, to) in [(&client, &server), (&server, &client)] {
                let (mut from, mut to, overheard) =
                    (from.try_clone().unwrap(), to.try_clone().unwrap(), shared.clone());
                std::thread::spawn(move || {
                    let mut bytes = [0; 4096];
                    while let Ok(count @ 1..) = from.read(&mut bytes) {
                        overheard.lock().unwrap().extend(&bytes[..count]);
                        let _ = to.write_all(&bytes[..count]);
                    }
                });
            }
        });
        (address, overheard)
    }

    /// The next line in either direction that starts like this is lost, and the link with it.
    pub fn cut_at(&self, start: &'static str) {
        *self.cut_at.lock().unwrap() = Some(start);
    }
}
