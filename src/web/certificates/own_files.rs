//! The operator's own certificate, taken up again whenever its files change.

use std::io;
use std::path::PathBuf;
use std::sync::Arc;
use std::thread;
use std::time::Duration;

use anyhow::{anyhow, ensure};

use super::{Certificate, Certificates};
use crate::store::read_text;
use crate::text::printable;

const LOOK_EVERY: Duration = Duration::from_secs(2);

pub struct OwnFiles {
    pub chain: PathBuf,
    pub key: PathBuf,
    /// What the certificate must be for.
    pub domain: Option<String>,
}

impl OwnFiles {
    pub fn read(&self) -> anyhow::Result<Certificate> {
        let (chain, key) = (self.chain.display(), self.key.display());
        let certificate = Certificate::from_pem(&read_text(&self.chain)?, &read_text(&self.key)?)
            .map_err(|flaw| anyhow!("Cannot use --cert {chain} with --key {key}: {flaw}."))?;
        if let Some(domain) = &self.domain {
            let names = printable(&certificate.names.join(", "));
            ensure!(
                certificate.is_for(domain),
                "The certificate in {chain} is not for {domain}. Its names: [{names}]."
            );
        }
        Ok(certificate)
    }

    /// Serves `first`, and then each good certificate that takes its place in the files.
    pub fn watch(self, first: Certificate, certificates: Arc<Certificates>) -> io::Result<()> {
        certificates.serve(&first, "given");
        thread::Builder::new().name("certificates".into()).spawn(move || self.follow(first, &certificates)).map(drop)
    }

    fn follow(&self, mut served: Certificate, certificates: &Certificates) {
        let mut last_complaint = None;
        loop {
            thread::sleep(LOOK_EVERY);
            let read = self.read().map_err(|error| error.to_string());
            let complaint = read.as_ref().err().cloned();
            match read {
                Ok(certificate) if certificate.key.cert != served.key.cert => {
                    certificates.serve(&certificate, "changed");
                    served = certificate;
                }
                Err(error) if complaint != last_complaint => tracing::warn!("keeping the last certificate: {error}"),
                _ => {}
            }
            last_complaint = complaint;
        }
    }
}
