//! Checks what must hold of the gateway's link for any bytes at all. The tests and the fuzzer both call [`check`].

use std::{collections::VecDeque, future::pending, net::Ipv4Addr, sync::Arc};

use futures_util::future::BoxFuture;
use tokio::sync::{mpsc, watch};
use tokio_util::sync::CancellationToken;

use super::{
    hub::News,
    protocol::{CONTROL, Inlet, Outlet, ToClient, ToGame, ToGateway, ToSession},
    relay,
};
use crate::{
    framework::{Attempt, Hangup, Input, Link, Output, Terminal},
    net::Setup,
};

const LINES: u64 = 8;

/// A client that has sent all its lines ahead.
struct Typist(VecDeque<Input>);

/// Reads `bytes` as what a game has sent, and lets that game die at each frame of connection 0. It panics if the gateway skips
/// a line, changes one, or sends one twice as new.
pub fn check(bytes: &[u8]) {
    tokio::runtime::Builder::new_current_thread().enable_time().build().unwrap().block_on(async {
        let (outlet, (sender, news), mut frames) = (Outlet::default(), mpsc::unbounded_channel(), Inlet::new(bytes));
        drop(sender.send(News::Up(outlet.clone(), None)));
        while let Some(frame) = frames.next().await {
            let counts = [
                frame.messages::<ToGame>().count(),
                frame.messages::<ToGateway>().count(),
                frame.messages::<ToSession>().count(),
                frame.messages::<ToClient>().count(),
            ];
            assert!(counts.iter().all(|count| *count <= bytes.len()));
            if frame.connection == CONTROL {
                drop(sender.send(News::Down).and(sender.send(News::Up(outlet.clone(), None))));
            } else {
                drop(sender.send(News::Frame(frame)));
            }
        }
        drop(sender.send(News::Down));
        drop(sender);
        let mut typist = Typist((1..=LINES).map(|number| Input::Line(number.to_string())).collect());
        let setup = watch::Sender::new(Arc::new(Setup { config: Arc::default(), notices: Vec::new(), host_key: None }));
        let stop = CancellationToken::new();
        stop.cancel();
        relay::carry(&mut typist, (1, Ipv4Addr::LOCALHOST.into()), news, &setup, stop).await;

        let (mut written, mut last) = (Vec::new(), 0);
        outlet.write_to(&mut written, async {}).await;
        let mut sent = Inlet::new(&written[..]);
        while let Some(frame) = sent.next().await {
            if let Some(ToSession::Input { number, input, attempt }) = frame.messages().next() {
                assert_eq!(
                    (number, input),
                    (last + u64::from(attempt == Attempt::First), Input::Line(number.to_string()))
                );
                last = number;
            }
        }
    });
}

impl Link for Typist {
    fn terminal(&self) -> Terminal {
        Terminal::PAGE
    }

    fn receive(&mut self) -> BoxFuture<'_, Result<Input, Hangup>> {
        Box::pin(async { self.0.pop_front().ok_or(Hangup::Closed) })
    }

    fn watch(&mut self) -> BoxFuture<'_, Result<(), Hangup>> {
        Box::pin(pending())
    }

    fn send(&mut self, _: Output) {}

    fn has_delivered(&mut self) -> bool {
        true
    }
}

#[cfg(test)]
mod tests {
    use super::*;
    use crate::{
        framework::{Credential, Encoding},
        gateway::protocol::{VERSION, append},
        rules::{Dice, Span},
    };

    #[test]
    fn no_order_of_answers_and_deaths_and_no_torn_frame_makes_a_line_go_twice_as_new() {
        let messages = [ToClient::Answered, ToClient::Spoken, ToClient::Resumed, ToClient::Output(Output::Json("{}"))];
        let mut dice = Dice::new([5; 32]);
        for _ in 0..200 {
            let (outlet, mut bytes) = (Outlet::default(), Vec::new());
            for _ in 0..30 {
                outlet.send(dice.roll(Span { min: 0, max: 3 }), dice.pick(&messages).unwrap());
            }
            futures_util::FutureExt::now_or_never(outlet.write_to(&mut bytes, async {})).unwrap();
            check(&bytes[..dice.roll(Span { min: 0, max: bytes.len() as u64 }) as usize]);
        }
    }

    #[tokio::test(start_paused = true)]
    async fn a_connection_is_closed_once_enough_games_have_died_on_its_line() {
        let frame = async |message| {
            let (outlet, mut bytes) = (Outlet::default(), Vec::new());
            outlet.send(1, &message);
            outlet.write_to(&mut bytes, async {}).await;
            News::Frame(Inlet::new(&bytes[..]).next().await.unwrap())
        };
        let setup = watch::Sender::new(Arc::new(Setup { config: Arc::default(), notices: Vec::new(), host_key: None }));
        for deaths in [relay::FATAL_TRIES - 1, relay::FATAL_TRIES] {
            let (sender, news) = mpsc::unbounded_channel();
            let mut script = vec![News::Up(Outlet::default(), None), frame(ToClient::Answered).await, News::Down];
            for _ in 0..deaths {
                script.extend([News::Up(Outlet::default(), None), frame(ToClient::Resumed).await, News::Down]);
            }
            assert!(script.into_iter().all(|news| sender.send(news).is_ok()));
            let mut typist = Typist([Input::Line("fatal".into())].into());
            let carry =
                relay::carry(&mut typist, (1, Ipv4Addr::LOCALHOST.into()), news, &setup, CancellationToken::new());
            let is_closed = tokio::time::timeout(std::time::Duration::from_secs(60), carry).await.is_ok();
            assert_eq!(is_closed, deaths == relay::FATAL_TRIES);
        }
    }

    /// A running gateway can't be upgraded, so these bytes may change only together with the version.
    #[test]
    fn the_last_variant_of_each_message_keeps_its_bytes() {
        let (mut bytes, address) = (Vec::new(), Ipv4Addr::LOCALHOST.into());
        let credential = Some(Credential::Key { user: "u".into(), fingerprint: "f".into() });
        append(&mut bytes, &(ToGame::Dropped("d".into()), ToGateway::StopAll, ToSession::Delivered(1), ToClient::End));
        append(&mut bytes, &ToSession::Open { address, terminal: Terminal::PAGE, credential, state: None });
        append(&mut bytes, &(Input::NewTerminal, Hangup::Garbage, Output::Completions("c"), Encoding::Cp866));
        append(
            &mut bytes,
            &(Attempt::AgainAfterSpeech, crate::net::Question::Metrics { connections: 1, certificate_expiry: None }),
        );
        let pinned = "0801640805010600007f00000150000000000101017501660005050701630302040100";
        assert_eq!((VERSION, &*hex::encode(bytes)), (1, pinned));
    }
}
