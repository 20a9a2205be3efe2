//! The [`Hub`] is the [`Game`] as the gateway's listeners see it. It knows every connection, and which game is up.

use std::{
    net::IpAddr,
    sync::{
        Arc,
        atomic::{AtomicU64, Ordering},
    },
    time::Duration,
};

use foldhash::HashMap;
use futures_util::future::BoxFuture;
use parking_lot::Mutex;
use tokio::{
    sync::{mpsc, oneshot, watch},
    time::timeout,
};
use tokio_util::{
    sync::CancellationToken,
    task::{TaskTracker, task_tracker::TaskTrackerToken},
};

use super::{
    protocol::{CONTROL, Frame, Outlet, ToGame},
    relay,
};
use crate::{
    framework::Link,
    net::{Answer, Game, Question, Setup},
};

/// A page or an SSH login waits this long for a game to be up.
const QUESTION_PATIENCE: Duration = Duration::from_secs(5);
/// It waits this long for the answer, in case the game is frozen, and asks no more games than this.
const ANSWER_PATIENCE: Duration = Duration::from_secs(15);
const QUESTION_TRIES: usize = 3;
/// A new connection waits no longer to hear whether it is banned, in case the game is frozen.
const BAN_PATIENCE: Duration = Duration::from_secs(1);
/// Connections' numbers are stored as JSON, whose readers may hold no more bits than this.
const NUMBER_BITS: u32 = 53;

/// All that the connections of a gateway share.
pub struct Hub {
    pub setup: watch::Sender<Arc<Setup>>,
    pub players: AtomicU64,
    /// The way to the game that is up. It changes only while `connections` is locked.
    game: watch::Sender<Option<Outlet>>,
    connections: Mutex<HashMap<u64, mpsc::UnboundedSender<News>>>,
    questions: Mutex<HashMap<u64, oneshot::Sender<Option<Answer>>>>,
    last_question: AtomicU64,
}

/// What a connection hears of the game, in order.
pub enum News {
    /// The game has been told to make way for another.
    Leaving,
    Frame(Frame),
    Down,
    /// The connection drops the token when it has sent its state to the new game.
    Up(Outlet, Option<TaskTrackerToken>),
}

/// Takes a connection or a question off its list when it is dropped.
struct Listed<'a, T>(&'a Mutex<HashMap<u64, T>>, u64);

impl Hub {
    pub fn new(setup: Setup) -> Self {
        let (players, game, connections, questions, last_question) = Default::default();
        Self { setup: watch::Sender::new(Arc::new(setup)), players, game, connections, questions, last_question }
    }

    /// Hands every connection to a new game, and returns when all have been sent.
    pub async fn bring_up(&self, outlet: &Outlet) {
        let sent = TaskTracker::new();
        self.announce(Some(outlet.clone()), || News::Up(outlet.clone(), Some(sent.token())));
        sent.close();
        sent.wait().await;
    }

    pub fn warn_of_a_pause(&self) {
        self.connections.lock().values().for_each(|connection| drop(connection.send(News::Leaving)));
    }

    /// This must come after the game's last frame.
    pub fn take_down(&self) {
        self.announce(None, || News::Down);
        self.questions.lock().clear();
    }

    pub fn pass_on(&self, frame: Frame) {
        if let Some(connection) = self.connections.lock().get(&frame.connection) {
            drop(connection.send(News::Frame(frame)));
        }
    }

    pub fn take_answer(&self, number: u64, answer: Option<Answer>) {
        if let Some(asker) = self.questions.lock().remove(&number) {
            drop(asker.send(answer));
        }
    }

    /// Sends a message to the game, and returns whether one is up.
    pub fn tell(&self, message: &ToGame) -> bool {
        self.game.borrow().as_ref().map(|outlet| outlet.send(CONTROL, message)).is_some()
    }

    fn announce(&self, game: Option<Outlet>, news: impl Fn() -> News) {
        let connections = self.connections.lock();
        self.game.send_replace(game);
        for connection in connections.values() {
            drop(connection.send(news()));
        }
    }

    /// Returns `None` if no game is up, or if it has gone before answering.
    async fn ask_once(&self, question: Question) -> Option<Option<Answer>> {
        let (number, (asker, answer)) = (self.last_question.fetch_add(1, Ordering::Relaxed), oneshot::channel());
        self.questions.lock().insert(number, asker);
        let _listed = Listed(&self.questions, number);
        if self.tell(&ToGame::Question(number, question)) { answer.await.ok() } else { None }
    }
}

impl Game for Hub {
    fn serve<'a>(&'a self, link: &'a mut dyn Link, address: IpAddr, stop: CancellationToken) -> BoxFuture<'a, ()> {
        let (number, (sender, news)) = (rand::random_range(1..1 << NUMBER_BITS), mpsc::unbounded_channel());
        let mut connections = self.connections.lock();
        drop(sender.send(self.game.borrow().clone().map_or(News::Down, |outlet| News::Up(outlet, None))));
        connections.insert(number, sender);
        drop(connections);
        let listed = Listed(&self.connections, number);
        Box::pin(async move {
            relay::carry(link, (number, address), news, &self.setup, stop).await;
            drop(listed);
        })
    }

    fn ask(&self, question: Question) -> BoxFuture<'_, Option<Answer>> {
        Box::pin(async move {
            if let Question::IsBanned(_) = question {
                return timeout(BAN_PATIENCE, self.ask_once(question)).await.ok()??;
            }
            let mut game = self.game.subscribe();
            for _ in 0..QUESTION_TRIES {
                timeout(QUESTION_PATIENCE, game.wait_for(Option::is_some)).await.ok()?.ok()?;
                if let Some(answer) = timeout(ANSWER_PATIENCE, self.ask_once(question.clone())).await.ok()? {
                    return answer;
                }
            }
            None
        })
    }

    fn players(&self) -> u64 {
        self.players.load(Ordering::Relaxed)
    }

    fn count_dropped(&self, reason: &str) {
        self.tell(&ToGame::Dropped(reason.to_owned()));
    }
}

impl<T> Drop for Listed<'_, T> {
    fn drop(&mut self) {
        self.0.lock().remove(&self.1);
    }
}

#[cfg(test)]
mod tests {
    use tokio::time::Instant;

    use super::*;

    #[tokio::test(start_paused = true)]
    async fn a_question_waits_only_so_long_for_a_game_that_is_away_or_frozen() {
        let hub = Hub::new(Setup { config: Arc::default(), notices: Vec::new(), host_key: None });
        let wait_for = async |question| {
            let start = Instant::now();
            assert!(hub.ask(question).await.is_none() && hub.questions.lock().is_empty());
            start.elapsed()
        };
        let (keys, ban) = (|| Question::KeysOf("user".into()), || Question::IsBanned([127, 0, 0, 1].into()));
        assert_eq!((wait_for(keys()).await, wait_for(ban()).await), (QUESTION_PATIENCE, Duration::ZERO));
        hub.bring_up(&Outlet::default()).await;
        assert_eq!((wait_for(keys()).await, wait_for(ban()).await), (ANSWER_PATIENCE, BAN_PATIENCE));
    }
}
