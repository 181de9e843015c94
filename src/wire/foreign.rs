//! Callers that speak HTTP or TLS. Any web page can make a browser send these, with text of its choice in the body.

/// A handshake record of any version of TLS.
const TLS_HELLO: &str = "\x16\x03";

/// Whether a connection that began with this line must be closed unheard.
///
/// A TLS hello need not hold a newline, so a socket reports it earlier, as `Hangup::Foreign`.
pub fn is_foreign(first_line: &str) -> bool {
    first_line.starts_with(TLS_HELLO) || is_http_request(first_line)
}

/// `METHOD TARGET HTTP/VERSION`
fn is_http_request(line: &str) -> bool {
    let words: Vec<&str> = line.split(' ').collect();
    let [method, target, protocol] = words[..] else { return false };
    let is_method = method.bytes().all(|byte| byte.is_ascii_uppercase() || byte == b'-');
    let is_target = target == "*" || target.contains(['/', ':']);
    is_method && is_target && protocol.starts_with("HTTP/")
}

#[cfg(test)]
mod tests {
    use super::*;

    #[test]
    fn requests_are_told_from_names_and_commands() {
        for line in ["GET / HTTP/1.1", "POST /a?b HTTP/1.0", "PRI * HTTP/2.0", "CONNECT a:443 HTTP/1.1", "\x16\x03\x01"]
        {
            assert!(is_foreign(line), "{line}");
        }
        for line in ["", "GET", "AC/DC  ", "name / HTTP/1.1", "NAME Ann HTTP/1.1", "POST MAN PAT"] {
            assert!(!is_foreign(line), "{line}");
        }
    }
}
