//! Mapping by PCP, or by NAT-PMP where the router knows only that.

use std::net::IpAddr;
use std::num::NonZeroU16;
use std::sync::LazyLock;
use std::time::Duration;

use crab_nat::InternetProtocol::Tcp;
use crab_nat::pcp::{BaseMapRequest, DropMappingRange, Nonce};
use crab_nat::{PortMapping, PortMappingOptions, PortMappingType, TimeoutConfig, VersionCode, natpmp, pcp};

use super::gateway::{Grant, LEASE_SECONDS, Way, public, source_towards};
use crate::wire::Unreachable;

/// Three tries in 1.4 s.
const TRIES: Option<TimeoutConfig> =
    Some(TimeoutConfig { initial_timeout: Duration::from_millis(200), max_retries: 2, max_retry_timeout: None });

/// A router lets only a mapping's maker renew or remove it, and knows the maker by this.
static NONCE: LazyLock<Nonce> =
    LazyLock::new(|| [(); 3].map(|()| getrandom::u32().expect("the system gives random numbers")));

#[derive(Clone, Copy, PartialEq)]
pub struct Pcp(Way);

impl Pcp {
    /// Asks for the outside address, which changes nothing. A router that knows only PCP answers with an error.
    pub async fn find(way: Way) -> Option<Pcp> {
        // Both protocols map to the address that asks, and the library lets the system choose that.
        if source_towards(way.router) != Some(way.own) {
            return None;
        }
        match natpmp::external_address(way.router.into(), TRIES).await {
            Err(natpmp::Failure::Socket(_) | natpmp::Failure::Timeout) => None,
            _ => Some(Pcp(way)),
        }
    }

    pub fn address(&self) -> IpAddr {
        self.0.router.into()
    }

    pub async fn map(&self, inside: u16, outside: u16) -> Result<Grant, Unreachable> {
        let inside = NonZeroU16::new(inside).ok_or(Unreachable::Refused)?;
        let options = PortMappingOptions {
            external_port: NonZeroU16::new(outside),
            lifetime_seconds: Some(LEASE_SECONDS),
            timeout_config: TRIES,
        };
        let request = BaseMapRequest::new(self.0.router.into(), self.0.own.into(), Tcp, inside);
        match pcp::port_mapping(request, Some(*NONCE), None, options).await {
            Ok(mapping) => match mapping.mapping_type() {
                PortMappingType::Pcp { external_ip, .. } => grant(external_ip, &mapping),
                PortMappingType::NatPmp => Err(Unreachable::Refused),
            },
            Err(pcp::Failure::UnsupportedVersion(VersionCode::NatPmp)) => self.map_by_nat_pmp(inside, options).await,
            Err(pcp::Failure::Socket(_) | pcp::Failure::Timeout) => Err(Unreachable::NoRouter),
            Err(_) => Err(Unreachable::Refused),
        }
    }

    async fn map_by_nat_pmp(&self, inside: NonZeroU16, options: PortMappingOptions) -> Result<Grant, Unreachable> {
        let cause = |failure| match failure {
            natpmp::Failure::Socket(_) | natpmp::Failure::Timeout => Unreachable::NoRouter,
            _ => Unreachable::Refused,
        };
        let address = public(natpmp::external_address(self.0.router.into(), TRIES).await.map_err(cause)?.into())?;
        grant(address, &natpmp::port_mapping(self.0.router.into(), Tcp, inside, options).await.map_err(cause)?)
    }

    pub async fn unmap(&self, inside: u16) -> bool {
        // Port 0 would mean all of this machine's mappings.
        let Some(internal_port) = NonZeroU16::new(inside) else { return true };
        let (router, range) = (self.0.router.into(), DropMappingRange::Single { internal_port, protocol: Tcp });
        match pcp::try_drop_mapping(router, self.0.own.into(), *NONCE, range, TRIES).await {
            Err(pcp::Failure::UnsupportedVersion(VersionCode::NatPmp)) => {
                natpmp::try_drop_mapping(router, Tcp, Some(internal_port), TRIES).await.is_ok()
            }
            // That is miniupnpd's word for a mapping that it does not have.
            Ok(()) | Err(pcp::Failure::NoResources(_)) => true,
            Err(_) => false,
        }
    }
}

fn grant(address: IpAddr, mapping: &PortMapping) -> Result<Grant, Unreachable> {
    match mapping.lifetime() {
        0 => Err(Unreachable::Refused),
        life => {
            Ok(Grant { address, port: mapping.external_port().get(), life: Some(Duration::from_secs(life.into())) })
        }
    }
}
