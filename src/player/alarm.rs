//! Whatever ends a connection from the server's side.

use std::{future::pending, pin::Pin, sync::Arc, time::Duration};

use tokio::time::{Instant, Sleep, sleep_until};
use tokio_util::sync::CancellationToken;

use crate::{config::Limits, view::Farewell, world::Eviction};

pub struct Alarm {
    shutdown: CancellationToken,
    eviction: Option<Arc<Eviction>>,
    login_by: Option<Instant>,
    idle_time: Option<Duration>,
    last_line_at: Instant,
    /// Set again only when it fires, because moving a timer for every line is dear.
    timer: Pin<Box<Sleep>>,
}

impl Alarm {
    pub fn new(limits: &Limits, shutdown: CancellationToken) -> Self {
        let now = Instant::now();
        let (login_by, idle_time) = (limits.login_time().map(|time| now + time), limits.idle_time());
        Self { shutdown, eviction: None, login_by, idle_time, last_line_at: now, timer: Box::pin(sleep_until(now)) }
    }

    pub fn heard_a_line(&mut self, now: Instant) {
        self.last_line_at = now;
    }

    pub fn logged_in(&mut self, eviction: Arc<Eviction>) {
        self.login_by = None;
        self.eviction = Some(eviction);
    }

    pub async fn rings(&mut self) -> Farewell {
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
                cause = evicted => return cause.into(),
                () = &mut self.timer, if due.is_some() => match due {
                    Some((at, farewell)) if at <= Instant::now() => return farewell,
                    Some((at, _)) => self.timer.as_mut().reset(at),
                    None => {}
                }
            }
        }
    }

    pub async fn unless_rung<T>(&mut self, work: impl Future<Output = T>) -> Result<T, Farewell> {
        tokio::select! {
            biased;
            farewell = self.rings() => Err(farewell),
            done = work => Ok(done),
        }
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
            assert!(alarm.unless_rung(tokio::time::sleep(MINUTE)).await.is_ok());
            alarm.heard_a_line(Instant::now());
            if logs_in {
                alarm.logged_in(Arc::default());
            }
            assert_eq!((alarm.rings().await, start.elapsed().as_secs() / 60), (farewell, minutes));
        }
    }
}
