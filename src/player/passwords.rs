//! Argon2id on a few threads of its own, so that any number of logins takes a fixed amount of
//! memory and leaves cores for those who are playing.

use std::{
    io,
    sync::{Arc, mpsc},
    thread,
};

use argon2::{Algorithm, Argon2, Params, PasswordHash, PasswordHasher, PasswordVerifier, Version};
use parking_lot::Mutex;
use tokio::sync::oneshot;

use crate::{config::Auth, session::Password};

const MAX_THREADS: usize = 4;

type Job = Box<dyn FnOnce(&Argon2) + Send>;

/// The queue needs no bound of its own: a connection has one job at a time.
pub struct Passwords(mpsc::Sender<Job>);

impl Passwords {
    pub fn start(auth: &Auth) -> io::Result<Self> {
        let params = Params::new(auth.argon2_memory_kib, auth.argon2_iterations, 1, None)
            .map_err(|error| io::Error::other(error.to_string()))?;
        let (queue, jobs) = mpsc::channel::<Job>();
        let jobs = Arc::new(Mutex::new(jobs));
        let cores = thread::available_parallelism().map_or(1, usize::from);
        for _ in 0..(cores / 2).clamp(1, MAX_THREADS) {
            let (jobs, argon2) = (jobs.clone(), Argon2::new(Algorithm::Argon2id, Version::V0x13, params.clone()));
            let work = move || std::iter::from_fn(|| jobs.lock().recv().ok()).for_each(|job| job(&argon2));
            thread::Builder::new().name("passwords".into()).spawn(work)?;
        }
        Ok(Self(queue))
    }

    /// `None` if the machine failed at it.
    pub async fn hash(&self, password: Password) -> Option<String> {
        self.run(move |argon2| Some(argon2.hash_password(password.as_bytes()).ok()?.to_string())).await?
    }

    /// `None` if the machine failed at it.
    pub async fn verify(&self, password: Password, hash: String) -> Option<bool> {
        let check =
            move |argon2: &Argon2| match argon2.verify_password(password.as_bytes(), &PasswordHash::new(&hash).ok()?) {
                Ok(()) => Some(true),
                Err(argon2::password_hash::Error::PasswordInvalid) => Some(false),
                Err(_) => None,
            };
        self.run(check).await?
    }

    async fn run<T: Send + 'static>(&self, work: impl FnOnce(&Argon2) -> T + Send + 'static) -> Option<T> {
        let (answer, answered) = oneshot::channel();
        let job = move |argon2: &Argon2| {
            // Whoever asked may have hung up since.
            if !answer.is_closed() {
                drop(answer.send(work(argon2)));
            }
        };
        self.0.send(Box::new(job)).ok()?;
        answered.await.ok()
    }
}
