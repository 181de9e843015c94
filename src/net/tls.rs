//! TLS 1.3 between two NetDot programs. A referee is known by its key, and not by any authority.

use std::io::{self, ErrorKind, Read, Write};
use std::net::Ipv4Addr;
use std::sync::{Arc, LazyLock};

use rcgen::{CertificateParams, KeyPair, PKCS_ECDSA_P256_SHA256, PublicKeyData};
use rustls::client::Resumption;
use rustls::client::danger::{HandshakeSignatureValid, ServerCertVerified, ServerCertVerifier};
use rustls::crypto::{WebPkiSupportedAlgorithms, aws_lc_rs, verify_tls12_signature, verify_tls13_signature};
use rustls::pki_types::{CertificateDer, ServerName, UnixTime};
use rustls::server::{NoServerSessionStorage, ParsedCertificate};
use rustls::version::TLS13;
use rustls::{
    ClientConfig, ClientConnection, Connection, DigitallySignedStruct, ServerConfig, ServerConnection, SignatureScheme,
};

use crate::ids::Fingerprint;

/// A referee's key, ready for handshakes.
#[derive(Clone)]
pub struct Identity {
    config: Arc<ServerConfig>,
    fingerprint: Fingerprint,
}

impl Identity {
    /// A P-256 key in PEM.
    pub fn new_key() -> String {
        KeyPair::generate_for(&PKCS_ECDSA_P256_SHA256).expect("the system gives random numbers").serialize_pem()
    }

    pub fn from_key(pem: &str) -> anyhow::Result<Identity> {
        let key = KeyPair::from_pem(pem)?;
        let fingerprint = Fingerprint::of(&key.subject_public_key_info());
        let certificate = CertificateParams::new(["netdot".into()])?.self_signed(&key)?;
        let mut config = ServerConfig::builder_with_provider(aws_lc_rs::default_provider().into())
            .with_protocol_versions(&[&TLS13])?
            .with_no_client_auth()
            .with_single_cert(vec![certificate.into()], key.into())?;
        // A resumed session would prove no key, and a seat has its own way back.
        (config.send_tls13_tickets, config.session_storage) = (0, Arc::new(NoServerSessionStorage {}));
        Ok(Identity { config: config.into(), fingerprint })
    }

    pub fn fingerprint(&self) -> Fingerprint {
        self.fingerprint
    }
}

/// Checks that the referee holds the key that it shows. Whether that is the right key is for the session to say,
/// before it sends anything.
#[derive(Debug)]
struct AnyProvenKey(WebPkiSupportedAlgorithms);

impl ServerCertVerifier for AnyProvenKey {
    fn verify_server_cert(
        &self,
        _certificate: &CertificateDer,
        _intermediates: &[CertificateDer],
        _name: &ServerName,
        _ocsp: &[u8],
        _now: UnixTime,
    ) -> Result<ServerCertVerified, rustls::Error> {
        Ok(ServerCertVerified::assertion())
    }

    fn verify_tls12_signature(
        &self,
        message: &[u8],
        certificate: &CertificateDer,
        signature: &DigitallySignedStruct,
    ) -> Result<HandshakeSignatureValid, rustls::Error> {
        verify_tls12_signature(message, certificate, signature, &self.0)
    }

    fn verify_tls13_signature(
        &self,
        message: &[u8],
        certificate: &CertificateDer,
        signature: &DigitallySignedStruct,
    ) -> Result<HandshakeSignatureValid, rustls::Error> {
        verify_tls13_signature(message, certificate, signature, &self.0)
    }

    fn supported_verify_schemes(&self) -> Vec<SignatureScheme> {
        self.0.supported_schemes()
    }
}

static CLIENT: LazyLock<Arc<ClientConfig>> = LazyLock::new(|| {
    let provider = aws_lc_rs::default_provider();
    let verifier = AnyProvenKey(provider.signature_verification_algorithms);
    let mut config = ClientConfig::builder_with_provider(provider.into())
        .with_protocol_versions(&[&TLS13])
        .expect("the provider has TLS 1.3")
        .dangerous()
        .with_custom_certificate_verifier(Arc::new(verifier))
        .with_no_client_auth();
    config.resumption = Resumption::disabled();
    config.into()
});

/// One link's encryption. It does no I/O, and keeps no output back, so all that waits to be sent is in the link's count.
pub struct Tls(Connection);

impl Tls {
    pub fn answer(identity: &Identity) -> Tls {
        Tls::of(ServerConnection::new(identity.config.clone()).expect("the settings are sound"))
    }

    pub fn call() -> Tls {
        // An address in place of a name sends no SNI.
        let name = ServerName::from(Ipv4Addr::UNSPECIFIED);
        Tls::of(ClientConnection::new(CLIENT.clone(), name).expect("the settings are sound"))
    }

    pub fn of(connection: impl Into<Connection>) -> Tls {
        let mut connection = connection.into();
        connection.set_buffer_limit(None);
        Tls(connection)
    }

    pub fn is_handshaking(&self) -> bool {
        self.0.is_handshaking()
    }

    /// The key that the referee at the other end has proved.
    pub fn peer_key(&self) -> Option<Fingerprint> {
        let certificate = self.0.peer_certificates()?.first()?;
        Some(Fingerprint::of(&ParsedCertificate::try_from(certificate).ok()?.subject_public_key_info()))
    }

    /// Adds what `sealed` completes to `plain`. The peer's goodbye is an error like any other end.
    pub fn open(&mut self, mut sealed: &[u8], plain: &mut Vec<u8>) -> io::Result<()> {
        loop {
            self.0.process_new_packets().map_err(io::Error::other)?;
            match self.0.reader().read_to_end(plain) {
                Err(error) if error.kind() == ErrorKind::WouldBlock => {}
                _ => return Err(ErrorKind::UnexpectedEof.into()),
            }
            if sealed.is_empty() {
                return Ok(());
            }
            self.0.read_tls(&mut sealed)?;
        }
    }

    /// Adds `plain` to `sealed`, after whatever the protocol itself has to say.
    pub fn seal(&mut self, plain: &[u8], sealed: &mut Vec<u8>) {
        // This fails only on a link that has failed, which the reading side reports.
        let _ = self.0.writer().write_all(plain);
        while self.0.wants_write() {
            self.0.write_tls(sealed).expect("a vector takes any bytes");
        }
    }

    pub fn say_goodbye(&mut self) {
        self.0.send_close_notify();
    }
}
