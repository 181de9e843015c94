//! When to ask an authority: at the start if no certificate is stored, when one is due, and again after a failure.

use std::path::Path;
use std::sync::Arc;
use std::thread;
use std::time::Duration;

use anyhow::Context;
use jiff::Timestamp;
use tokio::time::timeout;

use super::{Authority, Certificate, Certificates};
use crate::store::certificates::AcmeFolder;
use crate::text::printable;

/// The pauses grow fast, since an authority allows only a few failures an hour.
const FIRST_PAUSE: Duration = Duration::from_secs(5);
const PAUSE_GROWTH: u32 = 4;
const LONGEST_PAUSE: Duration = Duration::from_secs(3600);

/// For a whole order.
const PATIENCE: Duration = Duration::from_secs(240);

pub struct Renewal {
    domain: String,
    authority: Authority,
    folder: AcmeFolder,
}

impl Renewal {
    pub fn new(domain: String, authority: Authority, data: &Path) -> anyhow::Result<Renewal> {
        authority.client()?;
        Ok(Renewal { domain, folder: AcmeFolder::new(data, &authority.directory), authority })
    }

    /// The page's port must be open, since the authority calls it.
    pub fn start(self, certificates: Arc<Certificates>) -> std::io::Result<()> {
        let stored = self.stored().inspect_err(|error| tracing::warn!("ignoring the stored certificate: {error}"));
        let stored = stored.ok().flatten().inspect(|stored| certificates.serve(stored, "stored"));
        let due = stored.map_or(Timestamp::now(), |stored| stored.due());
        thread::Builder::new().name("certificates".into()).spawn(move || self.run(due, &certificates)).map(drop)
    }

    fn stored(&self) -> anyhow::Result<Option<Certificate>> {
        let pem = self.folder.certificate(&self.domain)?;
        Ok(pem.map(|pem| Certificate::from_pem(&pem, &pem)).transpose()?)
    }

    fn run(&self, mut due: Timestamp, certificates: &Certificates) {
        let mut pause = FIRST_PAUSE;
        loop {
            sleep_until(due);
            let cause = match self.renew(certificates) {
                Ok(next) if next > Timestamp::now() => {
                    (due, pause) = (next, FIRST_PAUSE);
                    continue;
                }
                Ok(_) => "the new one is due already, so check this machine's clock".into(),
                Err(error) => printable(&format!("{error:#}")),
            };
            tracing::warn!("no fresh certificate for {}, next try in {} s: {cause}", self.domain, pause.as_secs());
            thread::sleep(pause);
            pause = (pause * PAUSE_GROWTH).min(LONGEST_PAUSE);
        }
    }

    /// Returns when the new certificate is due.
    fn renew(&self, certificates: &Certificates) -> anyhow::Result<Timestamp> {
        tracing::info!("asking {} for a certificate for {}", self.authority.directory, self.domain);
        let order = self.authority.issue(&self.domain, self.folder.account_key()?, &certificates.challenge);
        let runtime = tokio::runtime::Builder::new_current_thread().enable_all().build()?;
        let issued = runtime.block_on(async { timeout(PATIENCE, order).await });
        certificates.challenge.set(None);
        let pem = issued.context("the authority did not answer in time")??;
        let certificate = Certificate::from_pem(&pem, &pem).context("reading what the authority sent")?;
        if let Err(error) = self.folder.save_certificate(&self.domain, &pem) {
            tracing::warn!("the next start will have to ask for another certificate: {error}");
        }
        certificates.serve(&certificate, "new");
        Ok(certificate.due())
    }
}

/// It looks at the date now and then, since a sleep does not count the time for which the machine was suspended.
fn sleep_until(moment: Timestamp) {
    while let Ok(left) = Duration::try_from(moment.duration_since(Timestamp::now())) {
        thread::sleep(left.min(LONGEST_PAUSE));
    }
}
