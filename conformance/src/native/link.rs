//! A link, as in section 17.

use std::str::FromStr;

#[derive(Debug, PartialEq, Eq)]
pub struct Link {
    /// With its brackets, if it is an IPv6 address.
    pub host: String,
    /// None for a page over HTTPS, and for no page.
    pub plain_page_port: Option<u16>,
    pub port: u16,
    pub key: String,
    pub secret: Option<String>,
    pub game: Option<String>,
}

impl FromStr for Link {
    /// The form that the text lacks.
    type Err = &'static str;

    fn from_str(text: &str) -> Result<Self, Self::Err> {
        let (scheme, rest) = text.split_once("://").ok_or("a link that starts with its scheme")?;
        let (page, fields) = rest.split_once('#').ok_or("a link with fields after `#`")?;
        let authority = page.split('/').next().unwrap_or_default();
        let (host, page_port) = match authority.rsplit_once(':').filter(|_| !authority.ends_with(']')) {
            Some((host, port)) => (host, port.parse().map_err(|_| "a link with a port from 0 to 65535")?),
            None => (authority, 80),
        };
        let field = |name| fields.split('&').find_map(|field| field.strip_prefix(name)).map(String::from);
        let is_fingerprint =
            |key: &String| key.len() == 43 && key.chars().all(|c| c.is_ascii_alphanumeric() || "-_".contains(c));
        let port = fields.rsplit('&').next().and_then(|last| last.strip_prefix("p=")?.parse().ok());
        Ok(Self {
            host: host.into(),
            plain_page_port: (scheme == "http").then_some(page_port),
            port: port.ok_or("a link that ends in `p=PORT`")?,
            key: field("k=").filter(is_fingerprint).ok_or("a link with a fingerprint as `k`")?,
            secret: field("s="),
            game: field("g="),
        })
    }
}

#[cfg(test)]
mod tests {
    use super::*;

    #[test]
    fn unknown_fields_are_skipped_and_the_port_comes_last() {
        let key = "_".repeat(43);
        let link: Link = format!("https://play.example.org/#k={key}&later=1&g=17&p=3030").parse().unwrap();
        assert_eq!((link.plain_page_port, link.port, link.game.as_deref()), (None, 3030, Some("17")));
        assert!(format!("netdot://192.0.2.7/#p=3030&k={key}").parse::<Link>().is_err());
        assert!("netdot://192.0.2.7/#k=short&p=3030".parse::<Link>().is_err());
    }
}
