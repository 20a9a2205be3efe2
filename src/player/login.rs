//! Registering, logging in, taking over, and changing a password.

use std::sync::Arc;

use tokio::time::Instant;

use super::{Ending, Link, Player};
use crate::{
    rules::{Nickname, Survivor, catacombs::ContentVersions},
    session::{Denial, Password, Screen},
    store::{Account, Claim, CreateError, Radio, entry::Penalty},
    textfile::Problem,
    view::{Farewell, Notice, Reply},
    world::Dismissal,
};

const PASSWORD_TRIES: u8 = 3;

/// Who a visitor says they are.
pub(super) enum Candidate {
    Known(Arc<Account>),
    New(Nickname),
}

impl<L: Link> Player<'_, L> {
    pub(super) async fn identify(&mut self, nickname: Nickname) -> Result<Reply, Denial> {
        let (services, origin, now) = (self.services, self.address.into(), Instant::now());
        let (candidate, screen) = match services.world.store.claim(&nickname) {
            Claim::Registered => (Candidate::Known(self.load(&nickname).await?), Screen::Password),
            Claim::Lookalike => return Err(Denial::NicknameTaken),
            Claim::Free => {
                self.check_ban(&nickname)?;
                nickname.check_length(services.content.rules.hero.nickname_letters).map_err(Denial::Nickname)?;
                if !services.registrations.has_room(&origin, now) {
                    return Err(Denial::TooManyRegistrations);
                }
                (Candidate::New(nickname), self.chosen.language.map_or(Screen::Language, |_| Screen::NewPassword))
            }
        };
        self.candidate = Some(candidate);
        Ok(self.open(screen))
    }

    pub(super) async fn verify(&mut self, password: Password) -> Result<Reply, Denial> {
        let known = match (&self.seat, &self.candidate) {
            (Some(seat), _) => {
                self.check_password(password, seat.account.clone()).await?;
                return Ok(self.open(Screen::NewPassword));
            }
            (None, Some(Candidate::Known(account))) => account.nickname.clone(),
            (None, _) => return Err(Denial::LoginFailed),
        };
        // Read again: an old password must not evict anyone, however long this screen was left open.
        let account = self.load(&known).await?;
        self.check_password(password, account.clone()).await?;
        self.check_ban(&known)?;
        self.sit_down(&account).await?;
        let online = self.services.world.online.count() as u64;
        let notices = [Notice::LoggedIn { online }].into_iter().chain(self.catch_up().await).collect();
        Ok(Reply { notices, ..self.open(Screen::Resume) })
    }

    pub(super) async fn adopt(&mut self, password: Password) -> Result<Reply, Denial> {
        let notice = match (&self.seat, &self.candidate) {
            (Some(seat), _) => {
                let (mut account, hash) = (seat.account.clone(), self.hash(password).await?);
                Arc::make_mut(&mut account).password_hash = hash.into();
                self.commit(account).await?;
                Notice::PasswordChanged
            }
            (None, Some(Candidate::New(nickname))) => {
                self.register(nickname.clone(), password).await?;
                Notice::Registered
            }
            (None, _) => return Err(Denial::LoginFailed),
        };
        Ok(Reply { notices: vec![notice], ..self.open(Screen::Base) })
    }

    async fn register(&mut self, nickname: Nickname, password: Password) -> Result<(), Denial> {
        let services = self.services;
        self.check_ban(&nickname)?;
        if !services.registrations.take(self.address.into(), Instant::now()) {
            return Err(Denial::TooManyRegistrations);
        }
        let survivor = Survivor::new(services.dice_for(&nickname), &services.content.rules);
        let account = Account::new(nickname.clone(), self.hash(password).await?, survivor);
        let radio = Arc::new(Radio { news_seen: services.world.last_news_id(), ..Radio::default() });
        match services.world.store.create(Account { preferences: self.chosen, radio, ..account }).await {
            Ok(account) => self.sit_down(&account).await,
            Err(CreateError::Taken) => {
                self.open(Screen::Nickname);
                Err(Denial::NicknameTaken)
            }
            Err(CreateError::Failed(error)) => Err(self.save_failed(&nickname, &error)),
        }
    }

    /// Takes the hero, from the store or from whoever is playing it.
    async fn sit_down(&mut self, verified: &Account) -> Result<(), Denial> {
        let world = &self.services.world;
        let seat = world
            .online
            .take_seat(verified, self.address, Dismissal::TakenOver, world.store.load(&verified.nickname))
            .await;
        let Some(mut seat) = seat.map_err(|problem| self.unreadable(&problem))? else {
            self.ending = Some(Ending::Farewell(Farewell::TakenOver));
            return Err(Denial::LoginFailed);
        };
        if seat.account.password_hash != verified.password_hash {
            return Err(Denial::WrongPassword);
        }
        // Again, now that a ban would find the player online.
        self.check_ban(&verified.nickname)?;
        Arc::make_mut(&mut seat.account).survivor.fit_to(&self.services.content.rules, world.clock.now_ms());
        drop_false_tapes(&mut seat.account, &world.archive.editions).await;
        world.leaderboard.align_with(&seat.account);
        tracing::info!(nickname = %verified.nickname, address = %self.address, "logged in");
        world.repeat_the_warning(&verified.nickname);
        self.alarm.logged_in(seat.eviction().clone());
        let unsaved_choices = self.chosen.or(seat.account.preferences) != seat.account.preferences;
        let account = unsaved_choices.then(|| seat.account.clone());
        (self.seat, self.candidate, self.wrong_passwords, self.post_waiting) = (Some(seat), None, 0, true);
        if let Some(account) = account {
            // A disk that fails must not keep anyone out; the choices go with the next commit.
            let _ = self.commit(account).await;
        }
        Ok(())
    }

    async fn check_password(&mut self, password: Password, account: Arc<Account>) -> Result<(), Denial> {
        let (services, origin) = (self.services, self.address.into());
        let within_limit =
            || services.failed_logins.has_room(&origin, Instant::now()).then_some(()).ok_or(Denial::TooManyLogins);
        within_limit()?;
        let matches = self.hashing(services.passwords.verify(password, account.password_hash.clone())).await?;
        // Again, or many guesses made at once would all be answered.
        within_limit()?;
        if matches {
            return Ok(());
        }
        services.failed_logins.take(origin, Instant::now());
        if let Some(omitted) = services.log_budget.spend() {
            tracing::warn!(nickname = %account.nickname, address = %self.address, omitted, "wrong password");
        }
        self.wrong_passwords += 1;
        if self.wrong_passwords >= PASSWORD_TRIES {
            self.open(Screen::Bye);
        }
        Err(Denial::WrongPassword)
    }

    fn check_ban(&self, nickname: &Nickname) -> Result<(), Denial> {
        self.services
            .world
            .sanction_on(Penalty::Ban, Some(nickname), self.address)
            .map_or(Ok(()), |term| Err(Denial::Banned(term)))
    }

    async fn hash(&mut self, password: Password) -> Result<String, Denial> {
        self.hashing(self.services.passwords.hash(password)).await
    }

    async fn hashing<T>(&mut self, work: impl Future<Output = Option<T>>) -> Result<T, Denial> {
        let outcome = self.alarm.unless_rung(work).await;
        self.ending = outcome.as_ref().err().map(|farewell| Ending::Farewell(*farewell));
        outcome.ok().flatten().ok_or(Denial::LoginFailed)
    }

    async fn load(&mut self, nickname: &Nickname) -> Result<Arc<Account>, Denial> {
        self.services.world.store.load(nickname).await.map_err(|problem| self.unreadable(&problem))
    }

    pub(super) fn unreadable(&self, problem: &Problem) -> Denial {
        if let Some(omitted) = self.services.disk_log_budget.spend() {
            tracing::error!(omitted, "a player is kept out: {problem}");
        }
        Denial::AccountUnreadable
    }
}

/// A run that has been edited goes on, and its row will be unverified.
async fn drop_false_tapes(account: &mut Arc<Account>, editions: &Arc<ContentVersions>) {
    for run in Arc::make_mut(account).survivor.runs_mut().filter(|run| run.recording.is_some()) {
        let (copy, editions) = (run.clone(), editions.clone());
        if tokio::task::spawn_blocking(move || copy.follows_from_its_recording(&editions))
            .await
            .is_ok_and(|follows| !follows)
        {
            run.recording = None;
        }
    }
}
