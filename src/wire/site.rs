use std::fmt;
use std::str::FromStr;

use http::Uri;

use super::{Address, AddressError};
use crate::text::quoted;

/// Where a browser finds the page.
#[derive(Clone, Debug, PartialEq, Eq)]
pub struct Site {
    pub is_https: bool,
    pub address: Address,
    /// It starts and ends with a slash.
    pub path: String,
}

impl Site {
    pub fn usual_port(is_https: bool) -> u16 {
        if is_https { 443 } else { 80 }
    }

    pub fn at(address: Address, is_https: bool) -> Site {
        Site { is_https, address, path: "/".into() }
    }

    /// As a browser writes it in the `Origin` header.
    pub fn origin(&self) -> String {
        let scheme = if self.is_https { "https" } else { "http" };
        if self.address.port() == Site::usual_port(self.is_https) {
            format!("{scheme}://{}", self.address.bracketed_host())
        } else {
            format!("{scheme}://{}", self.address)
        }
    }
}

impl FromStr for Site {
    type Err = AddressError;

    fn from_str(text: &str) -> Result<Site, AddressError> {
        let not_a_link = || AddressError::NotALink(quoted(text));
        let uri: Uri = text.parse().map_err(|_| not_a_link())?;
        let is_https = match uri.scheme_str() {
            Some("http") => false,
            Some("https") => true,
            _ => return Err(not_a_link()),
        };
        let address = Address::parse(uri.authority().ok_or_else(not_a_link)?.as_str(), Site::usual_port(is_https))?;
        if !uri.path().bytes().all(|byte| byte.is_ascii_graphic()) {
            return Err(not_a_link());
        }
        Ok(Site { is_https, address, path: format!("{}/", uri.path().trim_end_matches('/')) })
    }
}

impl fmt::Display for Site {
    fn fmt(&self, f: &mut fmt::Formatter) -> fmt::Result {
        write!(f, "{}{}", self.origin(), self.path)
    }
}
