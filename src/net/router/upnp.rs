//! Mapping by UPnP. The library bounds each answer's size, and follows no URL away from the device that answered.

use std::net::{IpAddr, Ipv4Addr};
use std::time::Duration;

use igd_next::PortMappingProtocol::TCP;
use igd_next::aio::Gateway;
use igd_next::aio::tokio::{Tokio, search_gateway};
use igd_next::{AddPortError, GetExternalIpError, RemovePortError, RequestError, SearchOptions};
use tokio::time::timeout;

use super::gateway::{Grant, LEASE_SECONDS, public};
use crate::wire::Unreachable;

/// A router may wait 3 s before it answers a search.
const SEARCH: Duration = Duration::from_millis(3500);

const REMOVAL: Duration = Duration::from_secs(2);

#[derive(Clone, PartialEq)]
pub struct Upnp {
    gateway: Gateway<Tokio>,
    own: Ipv4Addr,
}

impl Upnp {
    pub async fn find(own: Ipv4Addr) -> Option<Upnp> {
        let mut options = SearchOptions::default();
        (options.bind_addr, options.timeout) = ((own, 0).into(), Some(SEARCH));
        Some(Upnp { gateway: search_gateway(options).await.ok()?, own })
    }

    pub fn address(&self) -> IpAddr {
        self.gateway.addr.ip()
    }

    pub async fn map(&self, inside: u16, outside: u16) -> Result<Grant, Unreachable> {
        let address = public(self.outside_address().await?)?;
        let add = |seconds| self.gateway.add_port(TCP, outside, (self.own, inside).into(), seconds, "NetDot");
        let (added, life) = match add(LEASE_SECONDS).await {
            Err(AddPortError::OnlyPermanentLeasesSupported) => (add(0).await, None),
            added => (added, Some(Duration::from_secs(LEASE_SECONDS.into()))),
        };
        match added {
            Ok(()) => Ok(Grant { address, port: outside, life }),
            Err(AddPortError::RequestError(error)) => Err(cause(&error)),
            Err(_) => Err(Unreachable::Refused),
        }
    }

    async fn outside_address(&self) -> Result<IpAddr, Unreachable> {
        match self.gateway.get_external_ip().await {
            Ok(address) => Ok(address),
            // A router that has no public address may leave the field empty.
            Err(GetExternalIpError::RequestError(RequestError::InvalidResponse(text)))
                if text.contains("NewExternalIPAddress") =>
            {
                Ok(Ipv4Addr::UNSPECIFIED.into())
            }
            Err(GetExternalIpError::RequestError(error)) => Err(cause(&error)),
            Err(_) => Err(Unreachable::Refused),
        }
    }

    pub async fn unmap(&self, outside: u16) -> bool {
        let removed = timeout(REMOVAL, self.gateway.remove_port(TCP, outside)).await;
        matches!(removed, Ok(Ok(()) | Err(RemovePortError::NoSuchPortMapping)))
    }
}

fn cause(error: &RequestError) -> Unreachable {
    match error {
        RequestError::ErrorCode(..) | RequestError::UnsupportedAction(_) => Unreachable::Refused,
        _ => Unreachable::NoRouter,
    }
}
