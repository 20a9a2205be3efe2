//! Argon2id on a few threads of its own, so that any number of logins takes a fixed amount of
//! memory and leaves cores for those who are playing.

use std::{
    io,
    sync::{Arc, mpsc},
    thread,
};

use argon2::{
    Algorithm, Argon2, Block, Params, PasswordHash, Version,
    password_hash::phc::{Output, Salt},
};
use parking_lot::Mutex;
use tokio::sync::oneshot;

use crate::{config::Auth, session::Password};

const MAX_THREADS: usize = 4;

type Job = Box<dyn FnOnce(&mut Hasher) + Send>;

/// The queue needs no bound of its own: a connection has one job at a time.
pub struct Passwords(mpsc::Sender<Job>);

struct Hasher {
    params: Params,
    /// Kept between hashes: asked for anew each time, glibc piles up several times as much.
    memory: Vec<Block>,
}

impl Passwords {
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
        Ok(Self(queue))
    }

    /// `None` if the machine failed at it.
    pub async fn hash(&self, password: Password) -> Option<String> {
        self.run(move |hasher| hasher.hash(&password)).await?
    }

    /// `None` if the machine failed at it.
    pub async fn verify(&self, password: Password, hash: Arc<str>) -> Option<bool> {
        self.run(move |hasher| hasher.verify(&password, &PasswordHash::new(&hash).ok()?)).await?
    }

    async fn run<T: Send + 'static>(&self, work: impl FnOnce(&mut Hasher) -> T + Send + 'static) -> Option<T> {
        let (answer, answered) = oneshot::channel();
        let job = move |hasher: &mut Hasher| {
            // Whoever asked may have hung up since.
            if !answer.is_closed() {
                drop(answer.send(work(hasher)));
            }
        };
        self.0.send(Box::new(job)).ok()?;
        answered.await.ok()
    }
}

impl Hasher {
    fn hash(&mut self, password: &Password) -> Option<String> {
        let recipe = PasswordHash {
            algorithm: Algorithm::Argon2id.ident(),
            version: Some(Version::V0x13.into()),
            params: (&self.params).try_into().ok()?,
            salt: Some(Salt::new(&rand::random::<[u8; Salt::RECOMMENDED_LENGTH]>()).ok()?),
            hash: None,
        };
        Some(PasswordHash { hash: Some(self.compute(password, &recipe)?), ..recipe }.to_string())
    }

    /// Outputs are compared in constant time.
    fn verify(&mut self, password: &Password, stored: &PasswordHash) -> Option<bool> {
        Some(self.compute(password, stored)? == stored.hash?)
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
        let passwords = Passwords::start(&Auth { argon2_memory_kib: 32, argon2_iterations: 1 }).unwrap();
        let (right, wrong) = (Password::new("correct horse"), Password::new("correct house"));
        for memory_kib in [64, 8] {
            let library = Argon2::from(Params::new(memory_kib, 2, 1, None).unwrap());
            let theirs = library.hash_password(right.as_bytes()).unwrap().to_string();
            assert_eq!(passwords.verify(right.clone(), theirs.clone().into()).await, Some(true));
            assert_eq!(passwords.verify(wrong.clone(), theirs.into()).await, Some(false));
        }
        let ours = passwords.hash(right.clone()).await.unwrap();
        assert!(ours.starts_with("$argon2id$v=19$m=32,t=1,p=1$"), "{ours}");
        assert!(Argon2::default().verify_password(right.as_bytes(), ours.as_str()).is_ok());
        assert_ne!(passwords.hash(right).await.unwrap(), ours);
    }
}
