//! A [`Target`] is the database that a URL names, and the way to connect to it. It never shows the password.

use std::{collections::BTreeMap, fmt, future::poll_fn, path::Path, sync::Arc, time::Duration};

use percent_encoding::percent_decode_str;
use tokio::{sync::Notify, task::JoinHandle, time::timeout};
use tokio_postgres::{
    Client, Config, Error,
    config::{Host, LoadBalanceHosts, SslMode, TargetSessionAttrs},
};
use tokio_postgres_rustls::MakeRustlsConnect;

use super::{failure, tls};
use crate::textfile::Problem;

/// A database that takes longer than this over a connection, a read or a batch is taken to be away.
pub const PATIENCE: Duration = Duration::from_secs(5);
const URL_REMEDY: &str =
    "Write it like postgres://harvest@db.example.org:5432/harvest. In the password, write @ as %40 and ? as %3F.";
/// Every query walks an index. A plan that was made while a table was small would otherwise go on scanning it, and planning
/// anew for each call costs more than the call. A commit is acknowledged only once it is synced, whatever the default is.
/// A call that waits for a lock gives up before its caller does, or abandoned calls would use up PostgreSQL's connections.
const SETTINGS: &str = "SET enable_seqscan = off; SET enable_bitmapscan = off; SET enable_hashjoin = off;
    SET enable_mergejoin = off; SET plan_cache_mode = force_generic_plan; SET jit = off;
    SET default_transaction_isolation = 'read committed'; SET idle_in_transaction_session_timeout = '10s';
    SET lock_timeout = '4s';
    SELECT set_config('synchronous_commit', 'on', false) WHERE current_setting('synchronous_commit') IN ('off', 'local')";

/// A database, with the password and the certificates that lead to it.
#[derive(Clone)]
pub struct Target {
    config: Config,
    /// These are tried in order, until one connects.
    modes: &'static [SslMode],
    tls: MakeRustlsConnect,
}

impl Target {
    /// Reads a URL as libpq does, together with `PGPASSWORD` and the variables of TLS. `origin` is where it was written.
    pub fn parse(url: &str, origin: &Path) -> Result<Self, Problem> {
        let wrong = |cause: &dyn fmt::Display| Problem::new(origin, cause).key("database.url").remedy(URL_REMEDY);
        let url = url.trim();
        if !["postgres://", "postgresql://"].iter().any(|scheme| url.starts_with(scheme)) {
            return Err(wrong(&"does not begin with postgres://"));
        }
        // What follows the first @ is shown in messages, so it must not be the rest of a password.
        if url.matches('@').count() > 1 {
            return Err(wrong(&"has more than one @"));
        }
        // The driver would take all that comes before the @ for the user's name, which is shown too.
        if url.split_once('@').is_some_and(|(before, _)| before.contains('?')) {
            return Err(wrong(&"has a ? before its @"));
        }
        let (url, tls_options) = take_tls_options(url);
        let mut config: Config = url.parse().map_err(|error| wrong(&failure::describe(&error)))?;
        if config.get_hosts().is_empty() {
            return Err(wrong(&"names no host"));
        }
        if let (None, Ok(password)) = (config.get_password(), std::env::var("PGPASSWORD")) {
            config.password(password);
        }
        let (connect_time, name) =
            (config.get_connect_timeout().copied(), config.get_application_name().map(str::to_owned));
        config.connect_timeout(connect_time.unwrap_or(PATIENCE / 2));
        config.application_name(name.unwrap_or_else(|| env!("CARGO_PKG_NAME").to_owned()));
        // Only the primary will do, so the order is free, and a host that hangs must not be the first at every attempt.
        if config.get_target_session_attrs() == TargetSessionAttrs::ReadWrite {
            config.load_balance_hosts(LoadBalanceHosts::Random);
        }
        let (modes, tls) = tls::configure(&tls_options, origin)?;
        let is_local = config.get_hosts().iter().all(|host| !matches!(host, Host::Tcp(_)));
        Ok(Self { config, modes: if is_local { &[SslMode::Disable] } else { modes }, tls })
    }

    /// Connects, and returns the task that drives the connection. `wake` is told of each notification, and of the end.
    pub(super) async fn connect(&self, wake: Option<Arc<Notify>>) -> Result<(Client, JoinHandle<()>), Error> {
        let attempt = async |mode| self.config.clone().ssl_mode(mode).connect(self.tls.clone()).await;
        let mut outcome = attempt(self.modes.first().copied().unwrap_or(SslMode::Prefer)).await;
        if let (Err(first), Some(&mode)) = (&outcome, self.modes.get(1))
            && failure::may_depend_on_tls(first)
        {
            let second = attempt(mode).await;
            if second.is_ok() || first.as_db_error().is_none() {
                outcome = second;
            }
        }
        let (client, mut connection) = outcome?;
        let task = tokio::spawn(async move {
            let mut is_open = true;
            while is_open {
                is_open = matches!(poll_fn(|context| connection.poll_message(context)).await, Some(Ok(_)));
                if let Some(wake) = wake.as_ref().filter(|_| is_open) {
                    wake.notify_one();
                }
            }
            drop(connection);
            if let Some(wake) = wake {
                wake.notify_one();
            }
        });
        client.batch_execute(SETTINGS).await?;
        Ok((client, task))
    }

    /// Connects for a start or for a tool, where a failure is told to the operator. These wait for any lock.
    pub(in crate::storage) async fn open(&self) -> Result<Client, Problem> {
        let connect = async {
            let (client, _) = self.connect(None).await?;
            client.batch_execute("SET lock_timeout = 0").await.map(|()| client)
        };
        match timeout(2 * PATIENCE, connect).await {
            Ok(connected) => connected.map_err(|error| self.explain(&error)),
            Err(_) => Err(self.problem("does not answer").remedy(failure::UNREACHABLE_REMEDY)),
        }
    }

    pub fn problem(&self, cause: impl fmt::Display) -> Problem {
        Problem::new(Path::new(&format!("the database {self}")), cause)
    }

    /// Gives an error its cause and its remedy.
    pub(super) fn explain(&self, error: &Error) -> Problem {
        self.problem(failure::describe(error)).remedy(failure::remedy(error))
    }
}

impl fmt::Display for Target {
    fn fmt(&self, f: &mut fmt::Formatter<'_>) -> fmt::Result {
        let ports = self.config.get_ports().iter().chain(std::iter::repeat(&5432));
        let hosts = self.config.get_hosts().iter().zip(ports).map(|(host, port)| match host {
            Host::Tcp(name) => format!("{name}:{port}"),
            #[cfg(unix)]
            Host::Unix(folder) => format!("{}:{port}", folder.display()),
        });
        let name = self.config.get_dbname().or(self.config.get_user()).unwrap_or_default();
        write!(f, "{}/{name}", hosts.collect::<Vec<_>>().join(","))
    }
}

/// Splits off the parameters that the driver doesn't know. One that the URL lacks comes from its variable, such as `PGSSLMODE`.
fn take_tls_options(url: &str) -> (String, BTreeMap<&'static str, String>) {
    let from_the_environment = |name| Some((name, std::env::var(format!("PG{}", str::to_uppercase(name))).ok()?));
    let mut options: BTreeMap<_, _> = tls::OPTIONS.into_iter().filter_map(from_the_environment).collect();
    let (credentials, rest) = url.split_at(url.find('@').unwrap_or(0));
    let (address, query) = rest.split_once('?').unwrap_or((rest, ""));
    let mut others = Vec::new();
    for parameter in query.split('&').filter(|parameter| !parameter.is_empty()) {
        let (name, value) = parameter.split_once('=').unwrap_or((parameter, ""));
        match tls::OPTIONS.into_iter().find(|known| *known == name) {
            Some(name) => drop(options.insert(name, percent_decode_str(value).decode_utf8_lossy().into_owned())),
            None => others.push(parameter),
        }
    }
    options.retain(|_, value| !value.is_empty());
    (format!("{credentials}{address}?{}", others.join("&")), options)
}
