//! One order from a certificate authority, by ACME with the TLS-ALPN-01 challenge.

use std::path::PathBuf;
use std::time::Duration;

use anyhow::{Context, anyhow, bail};
use instant_acme::{
    Account, AccountBuilder, AuthorizationStatus, ChallengeType, Identifier, Key, NewOrder, Order, OrderStatus,
    RetryPolicy,
};
use rcgen::{CertificateParams, CustomExtension, DistinguishedName, KeyPair, PKCS_ECDSA_P256_SHA256};
use rustls::crypto::aws_lc_rs::sign::any_supported_type;
use rustls::pki_types::PrivatePkcs8KeyDer;
use rustls::sign::CertifiedKey;

use super::Slot;

const POLLING: RetryPolicy = RetryPolicy::new().timeout(Duration::from_secs(90));

pub struct Authority {
    /// The URL of its ACME directory.
    pub directory: String,
    /// What that URL's own certificate leads to, if the system does not know it.
    pub root: Option<PathBuf>,
    /// A mail address.
    pub contact: Option<String>,
}

impl Authority {
    /// It calls nobody yet.
    pub(super) fn client(&self) -> anyhow::Result<AccountBuilder> {
        match &self.root {
            Some(root) => Account::builder_with_root(root)
                .map_err(|error| anyhow!("Cannot read a root certificate in PEM from {}: {error}.", root.display())),
            None => Account::builder().map_err(|error| anyhow!("Cannot load the system's root certificates: {error}.")),
        }
    }

    /// Returns a new key and its chain, in PEM.
    pub(super) async fn issue(
        &self,
        domain: &str,
        account_key: PrivatePkcs8KeyDer<'static>,
        challenge: &Slot,
    ) -> anyhow::Result<String> {
        let account = self.account(account_key).await.with_context(|| format!("signing in at {}", self.directory))?;
        let names = [Identifier::Dns(domain.into())];
        let mut order = account.new_order(&NewOrder::new(&names)).await.context("placing the order")?;
        prove(&mut order, domain, challenge).await.context("the authority's call to port 443 of that name")?;
        // The library's own choice is P-384, whose handshakes cost several times as much.
        let key = KeyPair::generate_for(&PKCS_ECDSA_P256_SHA256)?;
        let mut params = CertificateParams::new([domain.into()])?;
        params.distinguished_name = DistinguishedName::new();
        order.finalize_csr(params.serialize_request(&key)?.der()).await.context("asking for the certificate")?;
        Ok(key.serialize_pem() + &order.poll_certificate(&POLLING).await.context("fetching the certificate")?)
    }

    /// The authority finds the key's account, or opens one. This accepts its terms.
    async fn account(&self, der: PrivatePkcs8KeyDer<'static>) -> anyhow::Result<Account> {
        let key = (Key::from_pkcs8_der(der.clone_key())?, der.into());
        let (account, _) = self.client()?.create_from_key(key, self.directory.clone()).await?;
        if let Some(contact) = &self.contact {
            account.update_contacts(&[&format!("mailto:{contact}")]).await?;
        }
        Ok(account)
    }
}

async fn prove(order: &mut Order, domain: &str, slot: &Slot) -> anyhow::Result<()> {
    let mut authorization = order.authorizations();
    let mut authorization = authorization.next().await.context("the order has no authorization")??;
    // An authority remembers a recent proof.
    if authorization.status != AuthorizationStatus::Valid {
        let mut challenge = authorization.challenge(ChallengeType::TlsAlpn01).context("TLS-ALPN-01 is not offered")?;
        slot.set(Some(proof(domain, challenge.key_authorization().digest().as_ref())?.into()));
        challenge.set_ready().await?;
    }
    if order.poll_ready(&POLLING).await? == OrderStatus::Ready {
        return Ok(());
    }
    let mut authorization = order.authorizations();
    let mut authorization = authorization.next().await.context("the order has no authorization")??;
    match authorization.refresh().await?.challenges.iter().find_map(|challenge| challenge.error.clone()) {
        Some(problem) => bail!(problem),
        None => bail!("it failed, and the authority does not say why"),
    }
}

fn proof(domain: &str, digest: &[u8]) -> anyhow::Result<CertifiedKey> {
    let (mut params, key) = (CertificateParams::new([domain.into()])?, KeyPair::generate()?);
    params.custom_extensions.push(CustomExtension::new_acme_identifier(digest));
    let certificate = params.self_signed(&key)?;
    Ok(CertifiedKey::new(vec![certificate.into()], any_supported_type(&key.into())?))
}
