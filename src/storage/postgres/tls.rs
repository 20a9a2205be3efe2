//! TLS to the database, with libpq's `sslmode`, `sslrootcert`, `sslcert` and `sslkey`.

use std::{
    collections::BTreeMap,
    fmt,
    path::{Path, PathBuf},
    sync::Arc,
};

use tokio_postgres::config::SslMode;
use tokio_postgres_rustls::MakeRustlsConnect;
use tokio_rustls::rustls::{
    CertificateError, ClientConfig, DigitallySignedStruct, Error, RootCertStore, SignatureScheme,
    client::{
        danger::{HandshakeSignatureValid, ServerCertVerified, ServerCertVerifier},
        verify_server_cert_signed_by_trust_anchor, verify_server_name,
    },
    crypto::{self, WebPkiSupportedAlgorithms, ring},
    pki_types::{CertificateDer, PrivateKeyDer, ServerName, UnixTime, pem::PemObject},
    server::ParsedCertificate,
};

use crate::textfile::{self, Problem};

pub const OPTIONS: [&str; 4] = ["sslmode", "sslrootcert", "sslcert", "sslkey"];
/// As `sslrootcert`, this stands for the authorities that the operating system trusts.
const SYSTEM: &str = "system";

type Certificates = Vec<CertificateDer<'static>>;

/// Checks as much of the database's certificate as the mode asks for.
#[derive(Debug)]
struct Verifier {
    /// Without roots, any certificate will do.
    roots: Option<(RootCertStore, Certificates)>,
    checks_name: bool,
    algorithms: WebPkiSupportedAlgorithms,
}

/// Returns the modes to try in turn, and what makes the handshakes.
pub fn configure(
    options: &BTreeMap<&str, String>,
    origin: &Path,
) -> Result<(&'static [SslMode], MakeRustlsConnect), Problem> {
    let wrong = |cause: &dyn fmt::Display, remedy| Problem::new(origin, cause).key("database.url").remedy(remedy);
    let option = |name| options.get(name).map(String::as_str);
    let is_of_the_system = option("sslrootcert") == Some(SYSTEM);
    let mode = option("sslmode").unwrap_or(if is_of_the_system { "verify-full" } else { "prefer" });
    let modes: &[SslMode] = match mode {
        _ if is_of_the_system && mode != "verify-full" => {
            return Err(wrong(
                &"sslrootcert=system proves nothing without a check of the name",
                "Use sslmode=verify-full.",
            ));
        }
        "disable" => &[SslMode::Disable],
        "allow" => &[SslMode::Disable, SslMode::Require],
        "prefer" => &[SslMode::Prefer, SslMode::Disable],
        "require" | "verify-ca" | "verify-full" => &[SslMode::Require],
        _ => {
            return Err(wrong(
                &"has an unknown sslmode",
                "Use disable, allow, prefer, require, verify-ca or verify-full.",
            ));
        }
    };
    let file =
        |name, usual| option(name).map(PathBuf::from).or_else(|| usual_file(usual)).filter(|_| mode != "disable");
    let roots = match file("sslrootcert", "root.crt") {
        Some(_) if is_of_the_system => Some(rustls_native_certs::load_native_certs().certs),
        Some(file) => Some(certificates(&file)?),
        None if mode.starts_with("verify") => {
            let remedy = "Add sslrootcert=FILE or sslrootcert=system, or put the file at ~/.postgresql/root.crt.";
            return Err(wrong(&format!("sslmode={mode} needs the certificate of an authority"), remedy));
        }
        None => None,
    };
    #[expect(deprecated, reason = "the post-quantum provider needs far more than Rust to build")]
    let provider = ring::default_provider();
    let roots = roots.map(|certificates| {
        let mut store = RootCertStore::empty();
        store.add_parsable_certificates(certificates.iter().cloned());
        (store, certificates)
    });
    let verifier =
        Verifier { roots, checks_name: mode == "verify-full", algorithms: provider.signature_verification_algorithms };
    let unusable = |error: Error| wrong(&error, "Check sslcert and sslkey.");
    let builder = ClientConfig::builder_with_provider(provider.into()).with_safe_default_protocol_versions();
    let builder = builder.map_err(unusable)?.dangerous().with_custom_certificate_verifier(Arc::new(verifier));
    let config = match (file("sslcert", "postgresql.crt"), file("sslkey", "postgresql.key")) {
        (Some(chain), Some(key)) => {
            builder.with_client_auth_cert(certificates(&chain)?, private_key(&key)?).map_err(unusable)?
        }
        (Some(_), None) => return Err(wrong(&"has a certificate and no key", "Add sslkey=FILE.")),
        (None, _) => builder.with_no_client_auth(),
    };
    Ok((modes, MakeRustlsConnect::new(config)))
}

/// Returns a file of `~/.postgresql`, if it is there.
fn usual_file(name: &str) -> Option<PathBuf> {
    Some(std::env::home_dir()?.join(".postgresql").join(name)).filter(|file| file.exists())
}

fn certificates(file: &Path) -> Result<Certificates, Problem> {
    let text = textfile::read(file, textfile::MAX_BYTES)?;
    let found = CertificateDer::pem_slice_iter(text.as_bytes()).collect::<Result<Vec<_>, _>>().ok();
    found
        .filter(|found| !found.is_empty())
        .ok_or_else(|| Problem::new(file, "has no certificate that can be read").remedy("It should be in PEM."))
}

fn private_key(file: &Path) -> Result<PrivateKeyDer<'static>, Problem> {
    PrivateKeyDer::from_pem_slice(textfile::read(file, textfile::MAX_BYTES)?.as_bytes()).map_err(|_| {
        Problem::new(file, "has no private key that can be read").remedy("It should be in PEM, without a passphrase.")
    })
}

impl ServerCertVerifier for Verifier {
    fn verify_server_cert(
        &self,
        own: &CertificateDer<'_>,
        intermediates: &[CertificateDer<'_>],
        name: &ServerName<'_>,
        _: &[u8],
        now: UnixTime,
    ) -> Result<ServerCertVerified, Error> {
        let Some((store, roots)) = &self.roots else { return Ok(ServerCertVerified::assertion()) };
        let parsed = ParsedCertificate::try_from(own)?;
        match verify_server_cert_signed_by_trust_anchor(&parsed, store, intermediates, now, self.algorithms.all) {
            // A self-signed certificate may be its own root, though it says that it is an authority's. Its dates were checked
            // before that was.
            Err(Error::InvalidCertificate(CertificateError::Other(_))) if roots.contains(own) => {}
            verdict => verdict?,
        }
        if self.checks_name {
            verify_server_name(&parsed, name)?;
        }
        Ok(ServerCertVerified::assertion())
    }

    fn verify_tls12_signature(
        &self,
        message: &[u8],
        certificate: &CertificateDer<'_>,
        signature: &DigitallySignedStruct,
    ) -> Result<HandshakeSignatureValid, Error> {
        crypto::verify_tls12_signature(message, certificate, signature, &self.algorithms)
    }

    fn verify_tls13_signature(
        &self,
        message: &[u8],
        certificate: &CertificateDer<'_>,
        signature: &DigitallySignedStruct,
    ) -> Result<HandshakeSignatureValid, Error> {
        crypto::verify_tls13_signature(message, certificate, signature, &self.algorithms)
    }

    fn supported_verify_schemes(&self) -> Vec<SignatureScheme> {
        self.algorithms.supported_schemes()
    }
}
