//! The mock router's UPnP: the answer to a search, two descriptions, and three actions.

use std::io::{self, BufRead, BufReader, Read, Write};
use std::net::{Ipv4Addr, TcpListener, TcpStream, UdpSocket};
use std::thread;

use super::{Gateway, Mood, State};
use crate::home_network::{HOST, ROUTER, STRANGER};

pub fn start(gateway: Gateway) {
    let searches = UdpSocket::bind(("0.0.0.0", 1900)).unwrap();
    searches.join_multicast_v4(&Ipv4Addr::new(239, 255, 255, 250), &ROUTER.parse().unwrap()).unwrap();
    let (listener, searched) = (TcpListener::bind((ROUTER, 5000)).unwrap(), gateway.clone());
    thread::spawn(move || {
        let answer = format!("HTTP/1.1 200 OK\r\nLOCATION: http://{ROUTER}:5000/device\r\n\r\n");
        while let Ok((_, client)) = searches.recv_from(&mut [0; 1500]) {
            if searched.handle(|state| state.mood != Mood::Silent) {
                searches.send_to(answer.as_bytes(), client).unwrap();
            }
        }
    });
    thread::spawn(move || {
        for stream in listener.incoming().flatten() {
            let gateway = gateway.clone();
            thread::spawn(move || serve(&gateway, stream));
        }
    });
}

fn serve(gateway: &Gateway, mut stream: TcpStream) -> io::Result<()> {
    let mut reader = BufReader::new(stream.try_clone()?);
    let head: Vec<String> = (&mut reader).lines().map_while(Result::ok).take_while(|line| !line.is_empty()).collect();
    let length = head.iter().find_map(|line| line.to_lowercase().strip_prefix("content-length: ")?.parse().ok());
    let body = io::read_to_string((&mut reader).take(length.unwrap_or(0)))?;
    // A host that is ending may break a request off, and send it again.
    if head.is_empty() || head[0].starts_with("POST") && !body.contains("</s:Envelope>") {
        return Ok(());
    }
    let path = head[0].split(' ').nth(1).unwrap();
    let mut answer: Box<dyn Read> = gateway.handle(|state| -> Box<dyn Read> {
        match (state.mood, path) {
            (Mood::Silent, _) => Box::new(reader),
            (Mood::Babbling, "/control") => Box::new(io::repeat(b'<')),
            (mood, "/device") => Box::new(io::Cursor::new(device(mood))),
            (_, "/service") => Box::new(io::Cursor::new(service())),
            _ => Box::new(io::Cursor::new(format!("<Envelope><Body>{}</Body></Envelope>", act(state, &body)))),
        }
    });
    stream.write_all(b"HTTP/1.1 200 OK\r\nConnection: close\r\n\r\n")?;
    io::copy(&mut answer, &mut stream).map(drop)
}

fn device(mood: Mood) -> String {
    let place = if mood == Mood::Misleading { format!("http://{STRANGER}:5000") } else { String::new() };
    format!(
        "<root><device><serviceList><service><serviceType>urn:schemas-upnp-org:service:WANIPConnection:1</serviceType>\
         <SCPDURL>/service</SCPDURL><controlURL>{place}/control</controlURL></service></serviceList></device></root>"
    )
}

fn service() -> String {
    let action = |name: &str, arguments: &[&str]| {
        let argument = |name| format!("<argument><name>New{name}</name><direction>in</direction></argument>");
        let arguments: String = arguments.iter().map(argument).collect();
        format!("<action><name>{name}</name><argumentList>{arguments}</argumentList></action>")
    };
    let add = action("AddPortMapping", &["ExternalPort", "InternalPort", "InternalClient", "LeaseDuration"]);
    format!("<scpd><actionList>{add}{}</actionList></scpd>", action("DeletePortMapping", &["ExternalPort"]))
}

fn act(state: &mut State, request: &str) -> String {
    let field = |name: &str| request.split_once(&format!("<New{name}>")).unwrap().1.split('<').next().unwrap();
    if request.contains("GetExternalIPAddress") {
        let address = format!("<NewExternalIPAddress>{}</NewExternalIPAddress>", state.address);
        return format!("<GetExternalIPAddressResponse>{address}</GetExternalIPAddressResponse>");
    }
    let outside: u16 = field("ExternalPort").parse().unwrap();
    if request.contains("DeletePortMapping") {
        let removed = state.mappings.extract_if(.., |_, entry| entry.outside == outside).count();
        return if removed == 0 { fault(714) } else { "<DeletePortMappingResponse/>".into() };
    }
    let seconds = field("LeaseDuration").parse().unwrap();
    if state.mood == Mood::Refusing || field("InternalClient") != HOST {
        fault(606)
    } else if state.taken.contains(&outside) {
        fault(718)
    } else if state.mood == Mood::Permanent && seconds != 0 {
        fault(725)
    } else {
        state.map(field("InternalPort").parse().unwrap(), outside, seconds);
        "<AddPortMappingResponse/>".into()
    }
}

fn fault(code: u16) -> String {
    let error = format!("<errorCode>{code}</errorCode><errorDescription>No</errorDescription>");
    format!("<Fault><detail><UPnPError>{error}</UPnPError></detail></Fault>")
}
