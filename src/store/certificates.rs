//! The account at a certificate authority, and the certificates that it has issued, all in PEM.

use std::path::{Path, PathBuf};

use rustls::pki_types::PrivatePkcs8KeyDer;
use rustls::pki_types::pem::PemObject;

use super::writing::{write_new_text, write_text};
use super::{StoreError, if_present, read_text};
use crate::language::Later;
use crate::net::Identity;

/// Each authority has its own, so that a trial certificate is never served in place of a real one.
pub struct AcmeFolder(PathBuf);

impl AcmeFolder {
    pub fn new(data: &Path, directory_url: &str) -> AcmeFolder {
        let name = directory_url.trim_start_matches("https://").replace(|c: char| !c.is_ascii_alphanumeric(), "-");
        AcmeFolder(data.join("acme").join(name))
    }

    /// It is made if there is none.
    pub fn account_key(&self) -> Result<PrivatePkcs8KeyDer<'static>, StoreError> {
        let path = self.0.join("account.key");
        if !path.exists() {
            write_new_text(&path, &Identity::new_key())?;
        }
        let advice = "it holds no private key. Delete it to have a new account opened";
        PrivatePkcs8KeyDer::from_pem_slice(read_text(&path)?.as_bytes())
            .map_err(|_| StoreError::Damaged(path, Later::of(advice)))
    }

    pub fn certificate(&self, domain: &str) -> Result<Option<String>, StoreError> {
        if_present(read_text(&self.certificate_path(domain)))
    }

    /// The key and the chain share a file, so that a kill cannot leave one without the other.
    pub fn save_certificate(&self, domain: &str, pem: &str) -> Result<(), StoreError> {
        write_text(&self.certificate_path(domain), pem)
    }

    fn certificate_path(&self, domain: &str) -> PathBuf {
        self.0.join(format!("{domain}.pem"))
    }
}
