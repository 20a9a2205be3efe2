//! [`Hashers`] run Argon2id on a few threads of their own, so that any number of logins takes a fixed amount of memory and
//! leaves cores for those who are playing. Whoever waits for them holds a [`Ticket`].

use std::{
    io,
    sync::{
        Arc,
        atomic::{AtomicU64, Ordering},
        mpsc,
    },
    thread,
};

use argon2::{
    Algorithm, Argon2, Block, Params, PasswordHash, Version,
    password_hash::phc::{Output, Salt},
};
use parking_lot::Mutex;
use tokio::sync::oneshot;

use super::Password;
use crate::config::Auth;

const MAX_THREADS: usize = 4;

type Job = Box<dyn FnOnce(&mut Hasher) + Send>;

/// The threads and their queue, which needs no bound of its own, because a connection has one job at a time.
pub struct Hashers {
    queue: mpsc::Sender<Job>,
    queued: AtomicU64,
    begun: Arc<AtomicU64>,
}

/// A place in the queue. Dropping it spares the work.
pub struct Ticket<T> {
    number: u64,
    begun: Arc<AtomicU64>,
    answer: oneshot::Receiver<Option<T>>,
}

/// Whether a password fits a stored hash.
#[derive(Debug, PartialEq, Eq)]
pub enum PasswordCheck {
    /// If the stored hash was made at another cost than the config's, `renewed` is one to take its place.
    Right {
        renewed: Option<Arc<str>>,
    },
    Wrong,
}

struct Hasher {
    params: Params,
    /// The buffer is kept between hashes. If it were asked for anew each time, glibc would pile up several times as much.
    memory: Vec<Block>,
}

impl Hashers {
    pub fn start(auth: &Auth) -> io::Result<Self> {
        let params = Params::new(auth.argon2_memory_kib, auth.argon2_iterations, 1, None)
            .map_err(|error| io::Error::other(error.to_string()))?;
        let (queue, jobs) = mpsc::channel::<Job>();
        let jobs = Arc::new(Mutex::new(jobs));
        let cores = thread::available_parallelism().map_or(1, usize::from);
        for _ in 0..(cores / 2).clamp(1, MAX_THREADS) {
            let (jobs, mut hasher) = (jobs.clone(), Hasher { params: params.clone(), memory: Vec::new() });
            let work = move || std::iter::from_fn(|| jobs.lock().recv().ok()).for_each(|job| job(&mut hasher));
            thread::Builder::new().name("passwords".into()).spawn(work)?;
        }
        Ok(Self { queue, queued: AtomicU64::new(0), begun: Arc::default() })
    }

    pub fn hash(&self, password: Password) -> Ticket<Arc<str>> {
        self.enqueue(move |hasher| hasher.hash(&password))
    }

    pub fn verify(&self, password: Password, hash: Arc<str>) -> Ticket<PasswordCheck> {
        self.enqueue(move |hasher| hasher.verify(&password, &PasswordHash::new(&hash).ok()?))
    }

    fn enqueue<T: Send + 'static>(&self, work: impl FnOnce(&mut Hasher) -> Option<T> + Send + 'static) -> Ticket<T> {
        let ((sender, answer), begun) = (oneshot::channel(), self.begun.clone());
        let job = move |hasher: &mut Hasher| {
            begun.fetch_add(1, Ordering::Relaxed);
            // Whoever asked may have hung up since.
            if !sender.is_closed() {
                drop(sender.send(work(hasher)));
            }
        };
        let number = self.queued.fetch_add(1, Ordering::Relaxed) + 1;
        drop(self.queue.send(Box::new(job)));
        Ticket { number, begun: self.begun.clone(), answer }
    }
}

impl<T> Ticket<T> {
    /// Returns the place in the queue, where 1 is next, unless the work has begun.
    pub fn place(&self) -> Option<u64> {
        self.number.checked_sub(self.begun.load(Ordering::Relaxed)).filter(|place| *place > 0)
    }

    /// Waits for the result, which is `None` if the machine has failed at it. The wait can be cancelled and begun again.
    pub async fn result(&mut self) -> Option<T> {
        (&mut self.answer).await.ok()?
    }
}

impl Hasher {
    fn hash(&mut self, password: &Password) -> Option<Arc<str>> {
        let recipe = PasswordHash {
            algorithm: Algorithm::Argon2id.ident(),
            version: Some(Version::V0x13.into()),
            params: (&self.params).try_into().ok()?,
            salt: Some(Salt::new(&rand::random::<[u8; Salt::RECOMMENDED_LENGTH]>()).ok()?),
            hash: None,
        };
        Some(PasswordHash { hash: Some(self.compute(password, &recipe)?), ..recipe }.to_string().into())
    }

    /// Outputs are compared in constant time.
    fn verify(&mut self, password: &Password, stored: &PasswordHash) -> Option<PasswordCheck> {
        if self.compute(password, stored)? != stored.hash? {
            return Some(PasswordCheck::Wrong);
        }
        let cost = |params: &Params| (params.m_cost(), params.t_cost());
        let is_outdated = cost(&Params::try_from(stored).ok()?) != cost(&self.params);
        Some(PasswordCheck::Right { renewed: is_outdated.then(|| self.hash(password)).flatten() })
    }

    fn compute(&mut self, password: &Password, recipe: &PasswordHash) -> Option<Output> {
        let params = Params::try_from(recipe).ok()?;
        let missing = params.block_count().saturating_sub(self.memory.len());
        self.memory.try_reserve_exact(missing).ok()?;
        self.memory.extend(std::iter::repeat_n(Block::new(), missing));
        let mut output = vec![0; params.output_len().unwrap_or(Params::DEFAULT_OUTPUT_LEN)];
        let version = recipe.version.map_or(Ok(Version::default()), Version::try_from).ok()?;
        Argon2::new(Algorithm::try_from(recipe.algorithm.as_str()).ok()?, version, params)
            .hash_password_into_with_memory(password.as_bytes(), &recipe.salt?, &mut output, &mut self.memory)
            .ok()?;
        Output::new(&output).ok()
    }
}

#[cfg(test)]
mod tests {
    use argon2::{PasswordHasher, PasswordVerifier};

    use super::*;

    #[tokio::test]
    async fn hashes_are_those_of_the_library_at_any_cost_and_each_has_its_own_salt() {
        let passwords = Hashers::start(&Auth { argon2_memory_kib: 32, argon2_iterations: 1 }).unwrap();
        let (right, wrong) = (Password::new("correct horse"), Password::new("correct house"));
        for memory_kib in [64, 8] {
            let library = Argon2::from(Params::new(memory_kib, 2, 1, None).unwrap());
            let theirs = library.hash_password(right.as_bytes()).unwrap().to_string();
            let verdict = passwords.verify(right.clone(), theirs.clone().into()).result().await;
            assert!(matches!(verdict, Some(PasswordCheck::Right { renewed: Some(hash) }) if hash.contains("m=32,t=1")));
            assert_eq!(passwords.verify(wrong.clone(), theirs.into()).result().await, Some(PasswordCheck::Wrong));
        }
        let ours = passwords.hash(right.clone()).result().await.unwrap();
        assert_eq!(
            passwords.verify(right.clone(), ours.clone()).result().await,
            Some(PasswordCheck::Right { renewed: None })
        );
        assert!(ours.starts_with("$argon2id$v=19$m=32,t=1,p=1$"), "{ours}");
        assert!(Argon2::default().verify_password(right.as_bytes(), &*ours).is_ok());
        assert_ne!(passwords.hash(right).result().await.unwrap(), ours);
    }
}
