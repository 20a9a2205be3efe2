//! An [`Alarm`] watches for whatever ends a connection from the server's side, and a [`Farewell`] says which it was.

use std::{future::pending, pin::Pin, sync::Arc, time::Duration};

use tokio::time::{Instant, Sleep, sleep_until};
use tokio_util::sync::CancellationToken;

use super::{Push, View, online::Eviction};
use crate::{
    config::Limits,
    rules::{Named, named},
    text::{Fact, Tone, fact},
};

named! {
    /// Why the server is closing a connection.
    Farewell { TakenOver, Shutdown, Idle, LoginTimeout, TooSlow, ServerFull, TooManyConnections, Kicked, Banned, PasswordReset, Deleted, Renamed }
}

impl Push for Farewell {
    fn describe(&self, _: &View) -> (Tone, Fact) {
        (Tone::Bad, fact!(self.name()))
    }
}

/// The shutdown, the eviction and the time limits of one connection.
pub struct Alarm {
    shutdown: CancellationToken,
    eviction: Option<Arc<Eviction>>,
    login_by: Option<Instant>,
    idle_time: Option<Duration>,
    last_line_at: Instant,
    /// The timer is set again only when it fires, because moving a timer for every line is dear.
    timer: Pin<Box<Sleep>>,
}

impl Alarm {
    pub fn new(limits: &Limits, shutdown: CancellationToken) -> Self {
        let now = Instant::now();
        let (login_by, idle_time) = (limits.login_time().map(|time| now + time), limits.idle_time());
        Self { shutdown, eviction: None, login_by, idle_time, last_line_at: now, timer: Box::pin(sleep_until(now)) }
    }

    pub fn set_limits(&mut self, limits: &Limits) {
        self.idle_time = limits.idle_time();
        self.timer.as_mut().reset(Instant::now());
    }

    pub fn heard_a_line(&mut self, now: Instant) {
        self.last_line_at = now;
    }

    pub fn logged_in(&mut self, eviction: Arc<Eviction>) {
        self.login_by = None;
        self.eviction = Some(eviction);
    }

    /// Waits for a reason to end the connection. Unless `counts_time` is set, the time limits are no such reason.
    pub async fn rings(&mut self, counts_time: bool) -> Farewell {
        loop {
            let idle = self.idle_time.map(|time| (self.last_line_at + time, Farewell::Idle));
            let due = idle.into_iter().chain(self.login_by.map(|at| (at, Farewell::LoginTimeout))).min();
            let evicted = async {
                match &self.eviction {
                    Some(eviction) => eviction.arrives().await,
                    None => pending().await,
                }
            };
            tokio::select! {
                biased;
                () = self.shutdown.cancelled() => return Farewell::Shutdown,
                cause = evicted => return cause,
                () = &mut self.timer, if counts_time && due.is_some() => match due {
                    Some((at, farewell)) if at <= Instant::now() => return farewell,
                    Some((at, _)) => self.timer.as_mut().reset(at),
                    None => {}
                }
            }
        }
    }

    /// Gives back time that the client has spent waiting for the server.
    pub fn extend_login(&mut self, waited: Duration) {
        self.login_by = self.login_by.map(|at| at + waited);
    }
}

#[cfg(test)]
mod tests {
    use super::*;

    const MINUTE: Duration = Duration::from_secs(60);

    #[tokio::test(start_paused = true)]
    async fn lines_put_off_the_idle_limit_and_never_the_login_limit() {
        for (logs_in, farewell, minutes) in [(false, Farewell::LoginTimeout, 2), (true, Farewell::Idle, 61)] {
            let (start, mut alarm) = (Instant::now(), Alarm::new(&Limits::default(), CancellationToken::new()));
            assert!(tokio::time::timeout(MINUTE, alarm.rings(true)).await.is_err());
            alarm.heard_a_line(Instant::now());
            if logs_in {
                alarm.logged_in(Arc::default());
            }
            assert_eq!((alarm.rings(true).await, start.elapsed().as_secs() / 60), (farewell, minutes));
        }
    }
}
