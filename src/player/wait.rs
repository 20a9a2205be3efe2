//! Waiting, for a line or for time to pass, while messages still arrive.

use std::{future::pending, sync::Arc, time::Duration};

use super::{Ending, Input, Link, Player};
use crate::{
    view::Message,
    world::{Push, Seat},
};

impl<L: Link> Player<'_, L> {
    pub(super) async fn next_input(&mut self) -> Result<Input, Ending> {
        loop {
            tokio::select! {
                biased;
                farewell = self.alarm.rings() => return Err(Ending::Farewell(farewell)),
                input = self.link.receive() => {
                    // What was said before a command comes before its reply.
                    self.empty_inbox();
                    return input.map_err(Ending::Hangup);
                }
                push = next_push(&mut self.seat) => {
                    self.push(Message::Push(&push));
                    self.empty_inbox();
                    self.prompt();
                }
            }
        }
    }

    /// A client that has stopped sending may have hung up, or may be a script that waits for its
    /// replies. Only writing tells them apart, so `probe` is sent if that happens.
    pub(super) async fn pause(&mut self, time: Duration, probe: Option<Message<'static>>) -> Result<(), Ending> {
        if time.is_zero() {
            return Ok(());
        }
        let mut timer = Box::pin(tokio::time::sleep(time));
        loop {
            tokio::select! {
                biased;
                farewell = self.alarm.rings() => return Err(Ending::Farewell(farewell)),
                watched = self.link.watch() => {
                    watched.map_err(Ending::Hangup)?;
                    probe.into_iter().for_each(|probe| self.push(probe));
                }
                () = &mut timer => return Ok(()),
                push = next_push(&mut self.seat) => {
                    self.push(Message::Push(&push));
                    self.empty_inbox();
                }
            }
        }
    }

    /// Takes only what is there already, so that busy chat can't hold a player here.
    pub(super) fn empty_inbox(&mut self) {
        for _ in 0..self.seat.as_ref().map_or(0, |seat| seat.inbox.len()) {
            if let Some(push) = self.seat.as_mut().and_then(|seat| seat.inbox.try_recv().ok()) {
                self.push(Message::Push(&push));
            }
        }
    }
}

async fn next_push(seat: &mut Option<Seat>) -> Arc<Push> {
    if let Some(seat) = seat
        && let Some(push) = seat.inbox.recv().await
    {
        return push;
    }
    pending().await
}
