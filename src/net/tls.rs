//! Makes TLS handshakes with the server's [`Identity`], which is read again whenever its files change.

use std::{
    fmt, io,
    path::{Path, PathBuf},
    sync::Arc,
    time::Duration,
};

use jiff::Timestamp;
use parking_lot::RwLock;
use tokio::{
    net::TcpStream,
    task::spawn_blocking,
    time::{sleep, timeout},
};
use tokio_rustls::{
    TlsAcceptor,
    rustls::{
        CertificateError, Error, RootCertStore, ServerConfig,
        client::verify_server_cert_signed_by_trust_anchor,
        crypto::ring,
        pki_types::{CertificateDer, PrivateKeyDer, UnixTime, pem::PemObject},
        server::ParsedCertificate,
    },
};
use tokio_util::sync::CancellationToken;

use super::wire::Wire;
use crate::{
    clock::Clock,
    config::Config,
    textfile::{self, Problem},
};

const HANDSHAKE_TIME: Duration = Duration::from_secs(10);
const RENEWAL_CHECK_INTERVAL: Duration = Duration::from_secs(1);
const BUFFER_BYTES: usize = 16 * 1024;

/// The server's certificate and private key, and the files that they come from.
pub struct Identity {
    certificate: PathBuf,
    key: PathBuf,
    handshake_time: Duration,
    clock: Clock,
    /// A renewal replaces these, but a connection keeps the ones that it began with.
    credentials: RwLock<Credentials>,
}

struct Credentials {
    acceptor: TlsAcceptor,
    /// This is the server's own certificate, the first of the chain.
    own: CertificateDer<'static>,
}

impl Identity {
    /// Reads the certificate and the key. Returns `None` if no setting asks for TLS.
    pub fn load(config: &Config) -> Result<Option<Arc<Self>>, Problem> {
        let (certificate, key) = (config.tls.certificate.clone(), config.tls.key.clone());
        let missing = [("tls.certificate", &certificate), ("tls.key", &key)]
            .map(|(name, file)| file.as_os_str().is_empty().then_some(name));
        match missing {
            [Some(_), Some(_)] if config.tls.listen.0.is_none() && !config.web_needs_a_certificate() => {
                return Ok(None);
            }
            [Some(name), _] | [_, Some(name)] => {
                return Err(Problem::new(config.file(), "is not set, and TLS needs it")
                    .key(name)
                    .remedy("Name a PEM file."));
            }
            [None, None] => {}
        }
        let credentials = RwLock::new(credentials(&certificate, &key, &read(&certificate, &key)?)?);
        let handshake_time = config.limits.login_time().map_or(HANDSHAKE_TIME, |time| time.min(HANDSHAKE_TIME));
        Ok(Some(Arc::new(Self { certificate, key, handshake_time, clock: config.clock.clone(), credentials })))
    }

    /// Reports a certificate that has expired or is not valid yet.
    ///
    /// That is only a warning, because the other ports work without it, and a renewal needs no restart.
    pub fn out_of_date(&self) -> Option<Problem> {
        let (state, time) = match self.verdict_at(Duration::from_millis(self.clock.now_ms()))? {
            Err(Error::InvalidCertificate(CertificateError::ExpiredContext { not_after, .. })) => {
                ("expired at", not_after)
            }
            Err(Error::InvalidCertificate(CertificateError::NotValidYetContext { not_before, .. })) => {
                ("is not valid until", not_before)
            }
            _ => return None,
        };
        let time = Timestamp::from_second(time.as_secs().cast_signed()).unwrap_or(Timestamp::MAX);
        let problem = Problem::new(&self.certificate, format!("{state} {time}, so clients will refuse it"));
        Some(problem.key("tls.certificate").remedy("Renew it, or correct this machine's clock."))
    }

    /// Returns the Unix time, in seconds, at which the certificate expires.
    pub(super) fn expiry(&self) -> Option<u64> {
        match self.verdict_at(Duration::from_secs(u64::MAX))? {
            Err(Error::InvalidCertificate(CertificateError::ExpiredContext { not_after, .. })) => {
                Some(not_after.as_secs())
            }
            _ => None,
        }
    }

    /// With no roots this check always fails, but it looks at the dates first.
    fn verdict_at(&self, unix_time: Duration) -> Option<Result<(), Error>> {
        let own = self.credentials.read().own.clone();
        let (parsed, now) = (ParsedCertificate::try_from(&own).ok()?, UnixTime::since_unix_epoch(unix_time));
        Some(verify_server_cert_signed_by_trust_anchor(&parsed, &RootCertStore::empty(), &[], now, &[]))
    }

    pub(super) async fn accept(&self, stream: TcpStream) -> io::Result<Wire> {
        let acceptor = self.credentials.read().acceptor.clone();
        let handshake = acceptor.accept_with(stream, |session| session.set_buffer_limit(Some(BUFFER_BYTES)));
        Ok(Wire::Right(Box::new(timeout(self.handshake_time, handshake).await??)))
    }

    /// Reloads the files when they change. A pair that doesn't work, such as a half replaced one, is not used.
    pub(super) async fn follow_renewals(self: Arc<Self>, stop: &CancellationToken) {
        let (mut last, mut warned) = (None, false);
        while !stop.is_cancelled() {
            let this = self.clone();
            let Ok(texts) = spawn_blocking(move || read(&this.certificate, &this.key)).await else { return };
            let seen = Some(texts.clone().map_err(|problem| problem.to_string()));
            if seen != last {
                match texts.and_then(|texts| credentials(&self.certificate, &self.key, &texts)) {
                    Ok(renewed) => {
                        (*self.credentials.write(), warned) = (renewed, false);
                        tracing::info!(certificate = %self.certificate.display(), "new connections get this certificate");
                    }
                    Err(problem) => tracing::error!("the old certificate stays in use: {problem}"),
                }
                last = seen;
            }
            if !warned && let Some(problem) = self.out_of_date() {
                tracing::warn!("{problem}");
                warned = true;
            }
            stop.run_until_cancelled(sleep(RENEWAL_CHECK_INTERVAL)).await;
        }
    }
}

fn read(certificate: &Path, key: &Path) -> Result<[String; 2], Problem> {
    let read = |file, name| textfile::read(file, textfile::MAX_BYTES).map_err(|problem| problem.key(name));
    Ok([read(certificate, "tls.certificate")?, read(key, "tls.key")?])
}

fn credentials(certificate: &Path, key: &Path, [chain_text, key_text]: &[String; 2]) -> Result<Credentials, Problem> {
    let bad_certificate = |cause: &dyn fmt::Display| {
        Problem::new(certificate, cause)
            .key("tls.certificate")
            .remedy("It should hold the chain in PEM, the server's own certificate first.")
    };
    let bad_key = |cause: &dyn fmt::Display| {
        Problem::new(key, cause)
            .key("tls.key")
            .remedy("It should hold the certificate's private key in PEM, without a passphrase.")
    };
    let chain =
        CertificateDer::pem_slice_iter(chain_text.as_bytes()).collect::<Result<Vec<_>, _>>().unwrap_or_default();
    let own = chain.first().cloned().ok_or_else(|| bad_certificate(&"has no certificate that can be read"))?;
    let secret = PrivateKeyDer::from_pem_slice(key_text.as_bytes())
        .map_err(|_| bad_key(&"has no private key that can be read"))?;
    #[expect(deprecated, reason = "the post-quantum provider needs far more than Rust to build")]
    let builder =
        ServerConfig::builder_with_provider(ring::default_provider().into()).with_safe_default_protocol_versions();
    match builder.and_then(|builder| builder.with_no_client_auth().with_single_cert(chain, secret)) {
        Ok(config) => Ok(Credentials { acceptor: Arc::new(config).into(), own }),
        Err(Error::InconsistentKeys(_)) => Err(bad_key(&format!("is not the key of {}", certificate.display()))),
        Err(error @ Error::InvalidCertificate(_)) => Err(bad_certificate(&error)),
        Err(error) => Err(bad_key(&error)),
    }
}
