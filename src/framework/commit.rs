//! Changing a hero. A command makes a [`Draft`] beside the committed state, and nobody hears of it before it is durable.

use std::{sync::Arc, time::Instant};

use super::{CommandError, Context, Farewell, Outcome, Part, Reply, Screen, Services, receipts};
use crate::{
    account::{Account, Radio},
    rules::{
        Action, Changed, Event,
        career::{self, Career, Deed},
    },
    storage::{StorageError, Stored, Transaction},
    text::fact,
};

/// Each conflict means that another transaction has got through, so only a crowd can use these up.
const MAX_TRIES: u32 = 1000;

/// A change of the player's account, and of whatever else goes with it, that is not committed yet.
pub struct Draft {
    /// The account as it is to be.
    pub account: Arc<Account>,
    pub events: Vec<Event>,
    /// The other documents that are read or written, and the pushes to send.
    pub transaction: Transaction,
    /// What the reply says after the events.
    pub parts: Vec<Part>,
    /// The screen to open after the commit.
    pub then: Option<&'static Screen>,
    /// Whether the commit is no part of what the line asks for, so that the line is still to be run after a crash.
    pub is_aside: bool,
}

/// Counts the tries of something that is run again whenever it conflicts.
#[derive(Default)]
pub struct Retries(u32);

impl Draft {
    /// Begins a draft that changes nothing yet.
    pub fn of(account: &Stored<Account>) -> Self {
        Self::new(account.document.clone(), Vec::new())
    }

    /// Begins a draft with what the rules have made of the account's survivor, and returns what they hand to the world.
    pub fn of_change<T>(account: &Account, changed: Changed<T>) -> (Self, T) {
        (Self::new(Arc::new(account.with(changed.survivor)), changed.events), changed.outcome)
    }

    pub fn account_mut(&mut self) -> &mut Account {
        Arc::make_mut(&mut self.account)
    }

    pub fn radio_mut(&mut self) -> &mut Radio {
        Arc::make_mut(&mut self.account_mut().radio)
    }

    /// Counts deeds towards the player's achievements and contracts.
    pub fn record(&mut self, services: &Services, deeds: Vec<Deed>) {
        let Account { career, survivor, .. } = Arc::make_mut(&mut self.account);
        self.events.extend(career::record(career, deeds, &survivor.hero, &services.content.rules, services.today()));
    }

    pub fn career_mut(&mut self) -> &mut Career {
        Arc::make_mut(&mut self.account_mut().career)
    }

    fn new(account: Arc<Account>, events: Vec<Event>) -> Self {
        Self { account, events, transaction: Transaction::default(), parts: Vec::new(), then: None, is_aside: false }
    }
}

impl Retries {
    /// Returns whether `outcome` is a conflict that is worth another try.
    pub fn wants_another<T>(&mut self, outcome: &Result<T, CommandError>) -> bool {
        self.0 += 1;
        outcome.as_ref().is_err_and(CommandError::is_conflict) && self.0 < MAX_TRIES
    }
}

/// Plays an action of the rules, commits the result and opens `then`. It tries again by itself after a conflict.
pub async fn play(context: &mut Context<'_>, action: &dyn Action, then: &'static Screen) -> Outcome {
    let mut retries = Retries::default();
    loop {
        let draft = {
            let (services, account) = (context.services, context.account()?);
            let rules = services.rules_for(&account.survivor);
            Draft::of_change(account, account.survivor.apply(action, rules, services.now_ms())?).0
        };
        let outcome = commit(context, Draft { then: Some(then), ..draft }).await;
        if !retries.wants_another(&outcome) {
            return outcome;
        }
    }
}

/// Lets every feature amend the draft, commits it, and returns a reply that tells of it. After a conflict the seat has
/// the latest account, so the caller can start over.
pub async fn commit(context: &mut Context<'_>, mut draft: Draft) -> Outcome {
    let (services, before, preferences) = (context.services, context.account()?.clone(), context.preferences());
    for (is_needed, amend) in services.registry.hooks(|feature| feature.amend) {
        if is_needed(services, &before, &draft) {
            amend(services, &before, &mut draft).await?;
        }
    }
    let Draft { mut account, events, mut transaction, mut parts, then, is_aside } = draft;
    let is_changed = account.survivor.revision != before.survivor.revision
        || preferences != before.preferences
        || account != before.document;
    if !is_changed && !is_aside && !transaction.is_empty() {
        receipts::sign(context, &mut transaction, then);
    }
    if is_changed {
        let next = Arc::make_mut(&mut account);
        if !is_aside && let Some(receipt) = receipts::make(context, then, &events) {
            next.receipt = Some(receipt.into());
        }
        (next.preferences, next.sequence) = (preferences, before.sequence + 1);
        transaction.replace::<Account>(&before, account.clone());
    }
    if !transaction.is_empty() {
        let timed = services.metrics.as_ref().map(|metrics| (metrics, Instant::now()));
        let version = match services.storage.commit(transaction).await {
            Ok(version) => version,
            Err(StorageError::Conflict) => {
                return Box::pin(reload(context)).await.and(Err(StorageError::Conflict.into()));
            }
            Err(error) => return Err(error.into()),
        };
        if let Some((metrics, start)) = timed {
            metrics.commit(start.elapsed());
        }
        if let Some(seat) = context.seat.as_mut().filter(|_| is_changed) {
            seat.advance(Stored { key: before.key.clone(), version, document: account });
            for committed in services.registry.hooks(|feature| feature.committed) {
                committed(seat, &before, &events);
            }
        }
    }
    receipts::note_events(context, &events);
    if let Some(then) = then {
        context.open(then);
    }
    parts.insert(0, Part::Events(events));
    Ok(Reply { parts, ..Reply::default() })
}

/// Commits a transaction that changes no hero, if it writes anything.
pub async fn commit_alone(services: &Services, transaction: Transaction) -> Result<(), StorageError> {
    if !transaction.is_empty() {
        services.storage.commit(transaction).await?;
    }
    Ok(())
}

/// Has `commit` commit a line's transaction that changes no hero, and that fails if the player's seat has gone to another
/// server. `then` is the screen that the line leads to, if it leaves this one.
pub async fn fenced<T, F: Future<Output = Result<T, CommandError>>>(
    context: &mut Context<'_>,
    (mut transaction, then): (Transaction, Option<&'static Screen>),
    commit: impl FnOnce(Transaction) -> F,
) -> Result<T, CommandError> {
    receipts::sign(context, &mut transaction, then);
    let leased = context.seat.as_ref().filter(|seat| seat.lease.is_some());
    let is_leased = leased.map(|seat| transaction.expect(&seat.account)).is_some();
    let outcome = commit(transaction).await;
    if let Some(progress) = context.progress.as_mut().filter(|_| outcome.is_ok()) {
        progress.led_to = then.or(progress.led_to);
    }
    if is_leased && outcome.as_ref().is_err_and(CommandError::is_conflict) {
        Box::pin(reload(context)).await?;
    }
    outcome
}

/// Reads the player's account again, in case someone else has changed it. If the seat has gone to another server, it fails,
/// and the connection ends.
pub async fn reload(context: &mut Context<'_>) -> Result<(), CommandError> {
    let (services, known) = (context.services, context.account()?.clone());
    // A server that has lost its seats must go on trying to take them again.
    context.is_stale = services.cluster.is_some();
    let latest = match services.storage.get::<Account>(&known.key).await {
        // The file of a player who is logged in is written from memory, whatever has happened to it.
        Err(StorageError::Unreadable(_)) => None,
        latest => latest?.filter(|latest| latest.version != known.version),
    };
    // The seat is looked at after the account, so a version that is taken on is one from before any takeover.
    if let Some(seat) = &context.seat
        && let Some(lease) = &seat.lease
        && !lease.is_held(services, &known).await?
    {
        seat.eviction().serve(Farewell::TakenOver);
        return Err(fact!("taken_over").into());
    }
    context.is_stale = false;
    if let Some(latest) = latest {
        let latest = services.fit_to_content(latest).await;
        if let Some(seat) = &mut context.seat {
            seat.advance(latest);
        }
    }
    Ok(())
}
