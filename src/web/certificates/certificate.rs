//! A chain of certificates with its key, read from PEM.

use std::sync::Arc;

use jiff::Timestamp;
use rustls::client::verify_server_name;
use rustls::crypto::aws_lc_rs::sign::any_supported_type;
use rustls::pki_types::pem::{self, PemObject};
use rustls::pki_types::{CertificateDer, PrivateKeyDer, ServerName};
use rustls::server::ParsedCertificate;
use rustls::sign::CertifiedKey;
use x509_parser::extensions::GeneralName;
use x509_parser::parse_x509_certificate;

pub struct Certificate {
    pub(super) key: Arc<CertifiedKey>,
    valid_from: Timestamp,
    pub(super) valid_until: Timestamp,
    /// Host names, which may start with `*.`.
    pub names: Vec<String>,
}

#[derive(Clone, Copy, Debug, PartialEq, Eq, thiserror::Error)]
pub enum Flaw {
    #[error("the certificate and the key are swapped")]
    Swapped,
    #[error("the certificate's file holds no certificate in PEM, which starts with -----BEGIN CERTIFICATE-----")]
    NoCertificate,
    #[error("the certificate is damaged, or is not of X.509 version 3")]
    BadCertificate,
    #[error("the key's file holds no private key in PEM, which starts with a line like -----BEGIN PRIVATE KEY-----")]
    NoKey,
    #[error("the key has a passphrase, which `openssl pkey` can take off")]
    LockedKey,
    #[error("the key is damaged, or is not RSA of 2048 bits or more, ECDSA or Ed25519")]
    BadKey,
    #[error("the key does not belong to the first certificate, which must be the server's own")]
    Mismatch,
}

impl Certificate {
    /// One text may hold both.
    pub fn from_pem(chain: &str, key: &str) -> Result<Certificate, Flaw> {
        if read_chain(chain).is_err() && read_chain(key).is_ok() && read_key(chain).is_ok() {
            return Err(Flaw::Swapped);
        }
        let chain = read_chain(chain)?;
        let signer = any_supported_type(&read_key(key)?).map_err(|_| Flaw::BadKey)?;
        let key = Arc::new(CertifiedKey::new(chain, signer));
        key.keys_match().map_err(|error| match error {
            rustls::Error::InconsistentKeys(_) => Flaw::Mismatch,
            _ => Flaw::BadCertificate,
        })?;
        Certificate::described(key).ok_or(Flaw::BadCertificate)
    }

    fn described(key: Arc<CertifiedKey>) -> Option<Certificate> {
        let (_, own) = parse_x509_certificate(&key.cert[0]).ok()?;
        let alternatives = own.subject_alternative_name().ok()?;
        let names = alternatives.iter().flat_map(|list| &list.value.general_names).filter_map(|name| match name {
            GeneralName::DNSName(name) => Some(name.to_string()),
            _ => None,
        });
        Some(Certificate {
            key: key.clone(),
            valid_from: Timestamp::from_second(own.validity().not_before.timestamp()).ok()?,
            // "Never" is written as a date just past the last that `Timestamp` holds.
            valid_until: Timestamp::from_second(own.validity().not_after.timestamp()).unwrap_or(Timestamp::MAX),
            names: names.collect(),
        })
    }

    pub(super) fn is_for(&self, name: &str) -> bool {
        match (ParsedCertificate::try_from(&self.key.cert[0]), ServerName::try_from(name)) {
            (Ok(own), Ok(name)) => verify_server_name(&own, &name).is_ok(),
            _ => false,
        }
    }

    /// At two thirds of its life.
    pub(super) fn due(&self) -> Timestamp {
        self.valid_until - self.valid_until.duration_since(self.valid_from) / 3
    }
}

fn read_chain(text: &str) -> Result<Vec<CertificateDer<'static>>, Flaw> {
    let chain: Result<Vec<_>, _> = CertificateDer::pem_slice_iter(text.as_bytes()).collect();
    Some(chain.map_err(|_| Flaw::BadCertificate)?).filter(|chain| !chain.is_empty()).ok_or(Flaw::NoCertificate)
}

fn read_key(text: &str) -> Result<PrivateKeyDer<'static>, Flaw> {
    PrivateKeyDer::from_pem_slice(text.as_bytes()).map_err(|error| match error {
        _ if text.contains("ENCRYPTED") => Flaw::LockedKey,
        pem::Error::NoItemsFound => Flaw::NoKey,
        _ => Flaw::BadKey,
    })
}

#[cfg(test)]
mod tests {
    use rcgen::{CertificateParams, KeyPair, date_time_ymd};

    use super::*;

    #[test]
    fn a_certificate_of_ninety_days_is_due_after_sixty() {
        let (mut params, key) = (CertificateParams::new(["*.dots.test".into()]).unwrap(), KeyPair::generate().unwrap());
        (params.not_before, params.not_after) = (date_time_ymd(2030, 1, 1), date_time_ymd(2030, 4, 1));
        let both = key.serialize_pem() + &params.self_signed(&key).unwrap().pem();
        let certificate = Certificate::from_pem(&both, &both).unwrap();
        assert_eq!(certificate.due().to_string(), "2030-03-02T00:00:00Z");
        assert!(certificate.is_for("play.dots.test") && !certificate.is_for("dots.test"));
    }
}
