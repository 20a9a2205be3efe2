//! Waiting, for a line or for time to pass, while messages still arrive.

use std::{future::pending, sync::Arc, time::Duration};

use super::{Ending, Input, Link, Player, pastime::next_cue};
use crate::{
    session::Screen,
    view::{Message, Reply},
    world::{Push, Seat, SiegeCall},
};

impl<L: Link> Player<'_, L> {
    pub(super) async fn next_input(&mut self) -> Result<Input, Ending> {
        if self.collect_post().await {
            self.update_gauges();
            self.prompt();
        }
        loop {
            tokio::select! {
                biased;
                farewell = self.alarm.rings() => return Err(Ending::Farewell(farewell)),
                input = self.link.receive() => {
                    let input = input.map_err(Ending::Hangup)?;
                    // What was said before a command comes before its reply.
                    self.empty_inbox();
                    self.show_waiting_frames();
                    return Ok(input);
                }
                push = next_push(&mut self.seat) => {
                    let said = self.hear(&push) | self.empty_inbox();
                    if self.collect_post().await || said {
                        self.update_gauges();
                        self.prompt();
                    }
                }
                cue = next_cue(&mut self.pastime) => {
                    Box::pin(self.follow(cue)).await;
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
        self.paused += time;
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
                    self.hear(&push);
                    self.empty_inbox();
                }
            }
        }
    }

    /// Takes only what is there already, so that busy chat can't hold a player here.
    /// Returns whether anything was said.
    pub(super) fn empty_inbox(&mut self) -> bool {
        let mut said = false;
        for _ in 0..self.seat.as_ref().map_or(0, |seat| seat.inbox.len()) {
            if let Some(push) = self.seat.as_mut().and_then(|seat| seat.inbox.try_recv().ok()) {
                said |= self.hear(&push);
            }
        }
        said
    }

    /// Returns whether there was anything to say.
    fn hear(&mut self, push: &Push) -> bool {
        self.post_waiting |= matches!(push, Push::Post | Push::Siege(SiegeCall::End { .. }));
        let worth_saying = match push {
            Push::Post => false,
            Push::Wall(bulletin) => {
                let mut named = bulletin.killers.iter().chain(&bulletin.downed);
                self.account().is_ok_and(|account| named.any(|name| *name != account.nickname))
            }
            _ => true,
        };
        if worth_saying {
            self.push(Message::Push(push));
        }
        // Its choices have just changed.
        if matches!(push, Push::Siege(SiegeCall::Start { .. })) && self.session.screen() == Screen::Wall && !self.json {
            self.narrate(&Reply { draw: true, ..Reply::default() });
        }
        worth_saying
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
