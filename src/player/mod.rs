//! Drives one player, on any transport: read a line, commit, then reply.

mod alarm;
mod link;
mod login;
mod output;
mod passwords;
mod pastime;
mod play;
mod radio;
mod services;
mod spectate;
mod trade;
mod wait;
mod wall;

use std::{net::IpAddr, time::Duration};

use tokio::time::Instant;
use tokio_util::sync::CancellationToken;

pub use link::{Hangup, Input, Link, Output, Terminal};
pub use output::{public_scene, turn_away};
pub use passwords::Passwords;
pub use services::{COMMAND_BURST, Services};

use crate::{
    rate::{Bucket, Rate},
    rules::{Named, Nickname, Survivor},
    session::{Denial, Request, Screen, Session},
    store::{Claim, Preferences},
    view::{Farewell, Message, Notice, Reply},
    world::Seat,
};
use alarm::Alarm;
use login::Candidate;
use pastime::Pastime;

const PACE_NOTICE_INTERVAL: Duration = Duration::from_secs(60);

struct Player<'a, L> {
    link: &'a mut L,
    services: &'a Services,
    address: IpAddr,
    alarm: Alarm,
    pace: Bucket,
    pace_notices: Bucket,
    session: Session,
    /// What was chosen on this connection. It outranks what is stored.
    chosen: Preferences,
    json: bool,
    /// JSON replies carry all that a page needs to draw the screen.
    detailed: bool,
    /// How long the game has kept the current line waiting.
    paused: Duration,
    candidate: Option<Candidate>,
    wrong_passwords: u8,
    seat: Option<Seat>,
    pastime: Option<Box<Pastime>>,
    /// There may be parcels to claim.
    post_waiting: bool,
    /// The revision and screen that the client's gauges were last told of.
    gauges: Option<(u64, Screen)>,
    /// Set by whatever ends the connection while a line is still owed its reply.
    ending: Option<Ending>,
}

#[derive(Clone, Copy, Debug)]
enum Ending {
    Exit,
    Hangup(Hangup),
    Farewell(Farewell),
}

/// Returns when the player is offline and their last words are queued on the link.
pub async fn serve(link: &mut impl Link, address: IpAddr, services: &Services, shutdown: CancellationToken) {
    let mut player = Player {
        link,
        services,
        address,
        alarm: Alarm::new(&services.config.limits, shutdown),
        pace: Bucket::default(),
        pace_notices: Bucket::default(),
        session: Session::new(),
        chosen: Preferences::default(),
        json: false,
        detailed: false,
        paused: Duration::ZERO,
        candidate: None,
        wrong_passwords: 0,
        seat: None,
        pastime: None,
        post_waiting: false,
        gauges: None,
        ending: None,
    };
    player.reply(&Reply { draw: true, ..Notice::Greeting.into() });
    let ending = loop {
        if let Err(ending) = player.take_a_line().await {
            break ending;
        }
    };
    Box::pin(player.leave(ending)).await;
}

impl<L: Link> Player<'_, L> {
    async fn take_a_line(&mut self) -> Result<(), Ending> {
        let input = self.next_input().await?;
        let now = Instant::now();
        self.paused = Duration::ZERO;
        if let Some(rate) = self.services.pace {
            let delay = self.pace.reserve(rate, 1, now);
            if !delay.is_zero() && self.pace_notices.take(Rate::new(1, PACE_NOTICE_INTERVAL, 1), now) {
                self.push(Message::Slowed);
            }
            self.pause(delay, None).await?;
        }
        self.collect_post().await;
        self.pause_the_replay();
        let before = self.session.screen();
        let outcome = match input {
            Input::Interrupt => {
                self.prompt();
                return Ok(());
            }
            Input::Line(line) => self.answer(line).await,
            Input::TooLong => {
                Err(Denial::LineTooLong { limit: self.services.config.limits.line_bytes.or_max() as u64 })
            }
            Input::Undecodable if self.json => Err(Denial::BadEncoding),
            Input::Undecodable => Ok(self.open(Screen::Encoding)),
        };
        self.alarm.heard_a_line(now);
        let mut reply = outcome.unwrap_or_else(Reply::from);
        if reply.denial.is_none() && self.has_post() {
            let received = Box::pin(self.claim_post()).await;
            reply.notices.extend((!received.is_empty()).then_some(Notice::Played(received)));
        }
        reply.draw |= self.session.screen() != before;
        self.show_on_the_wall();
        self.reply(&reply);
        self.measure(now, reply.denial);
        match self.ending.take() {
            Some(ending) => Err(ending),
            None if self.session.screen() == Screen::Bye => Err(Ending::Exit),
            None => Ok(()),
        }
    }

    async fn answer(&mut self, line: String) -> Result<Reply, Denial> {
        match self.read(line)? {
            Request::Open(screen) => Ok(self.open(screen)),
            Request::Look => Ok(Reply { draw: true, ..Reply::default() }),
            Request::Help => Ok(Notice::Help.into()),
            Request::Explain(topic) => Ok(Notice::Explanation(topic).into()),
            Request::Stats => Ok(Notice::Stats.into()),
            Request::Play { command, then } => self.play(&command, then).await,
            // Boxed, so that rare commands don't make every connection's task larger.
            Request::SearchAll => Box::pin(self.search_all()).await,
            Request::Radio(request) => Box::pin(self.use_the_radio(request)).await,
            Request::Trade(request) => Box::pin(self.trade(request)).await,
            Request::Wall(request) => Box::pin(self.man_the_wall(request)).await,
            Request::Daily => Box::pin(self.enter_daily()).await,
            Request::Top { chart, page } => self.top(chart, page),
            Request::Replay { chart, rank } => Box::pin(self.open_replay(chart, rank)).await,
            Request::Wind(wind) => Box::pin(self.wind(wind)).await,
            Request::Watch(player) => Box::pin(self.watch(&player)).await,
            Request::Exit => Ok(Box::pin(self.exit()).await),
            Request::Save => Box::pin(self.save()).await,
            Request::Set(setting) => Box::pin(self.change(setting)).await,
            Request::Identify(nickname) => Box::pin(self.identify(nickname)).await,
            Request::Verify(password) => Box::pin(self.verify(password)).await,
            Request::Adopt(password) => Box::pin(self.adopt(password)).await,
        }
    }

    fn read(&mut self, line: String) -> Result<Request, Denial> {
        let survivor = self.seat.as_ref().map(|seat| &seat.account.survivor);
        let line = if self.json { self.session.unwrap_json(line, survivor)? } else { line };
        // A word that becomes a command later must not lock out whoever registered it before.
        if self.session.screen() == Screen::Nickname
            && let Ok(nickname) = Nickname::parse(&line)
            && self.services.world.store.claim(&nickname) == Claim::Registered
        {
            return Ok(Request::Identify(nickname));
        }
        self.session.read(&line, survivor, &self.services.content)
    }

    fn open(&mut self, screen: Screen) -> Reply {
        self.candidate.take_if(|_| screen == Screen::Nickname);
        self.session.open(screen, self.seat.as_ref().map(|seat| &seat.account.survivor));
        let screen = self.session.screen();
        self.pastime.take_if(|pastime| screen != Screen::Encoding && screen != pastime.screen());
        Reply { draw: true, ..Reply::default() }
    }

    fn survivor(&self) -> Option<&Survivor> {
        self.seat.as_ref().map(|seat| &seat.account.survivor)
    }

    async fn leave(mut self, ending: Ending) {
        // A takeover goes on playing, and a shutdown writes every file at once.
        let stays = matches!(ending, Ending::Farewell(Farewell::TakenOver | Farewell::Shutdown));
        if let Some(seat) = self.seat.as_ref().filter(|_| !stays) {
            self.services.world.store.update_file_soon(&seat.account.nickname);
        }
        let farewell = match ending {
            Ending::Farewell(farewell) => Some(farewell),
            Ending::Hangup(Hangup::TooSlow) => Some(Farewell::TooSlow),
            Ending::Hangup(_) | Ending::Exit => None,
        };
        if let Some(farewell) = farewell {
            self.push(Message::Farewell(farewell));
            self.services.count_dropped(farewell.name());
        }
        let address = self.address;
        match &self.seat {
            Some(seat) => tracing::info!(nickname = %seat.account.nickname, %address, ?ending, "left"),
            None => tracing::debug!(%address, ?ending, "a visitor left"),
        }
        self.mail_unheard_tells().await;
    }
}
