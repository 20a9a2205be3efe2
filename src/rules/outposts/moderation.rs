//! What the staff can change in an outpost, and what it holds of a member's own words.

use std::sync::Arc;

use super::{MemberId, Name, Outpost, Play, talk::Message};
use crate::rules::Nickname;

pub fn rename(play: &mut Play, old: &Nickname, new: &Nickname) {
    let charter = play.charter();
    let names = charter.roster.iter_mut().filter_map(|line| line.nickname.as_mut()).chain(&mut charter.guests);
    names.filter(|name| name.is(old)).for_each(|name| name.clone_from(new));
}

pub fn member(play: &Play, player: &Nickname) -> Option<MemberId> {
    play.outpost.charter.id_of(player)
}

/// Returns a member's messages, notices and chalked notes.
pub fn words_of(outpost: &Outpost, member: MemberId) -> impl Iterator<Item = &Message> {
    let notes = outpost.places.iter().flat_map(|place| &place.notes);
    outpost.talk.history.iter().chain(&outpost.talk.notices).chain(notes).filter(move |message| message.by == member)
}

/// Removes those, and returns how many they were.
pub fn erase_words(play: &mut Play, member: MemberId) -> u64 {
    let count = words_of(play.outpost, member).count() as u64;
    let talk = Arc::make_mut(&mut play.outpost.talk);
    talk.history.retain(|message| message.by != member);
    talk.notices.retain(|message| message.by != member);
    for place in play.outpost.places.iter_mut().filter(|place| place.notes.iter().any(|note| note.by == member)) {
        Arc::make_mut(place).notes.retain(|note| note.by != member);
    }
    count
}

/// Takes away the outpost's name if this member has chosen it, and returns whether they had.
pub fn erase_name(play: &mut Play, member: MemberId) -> bool {
    play.charter().name.forget(member)
}

impl Name {
    pub fn chosen_by(&self) -> Option<MemberId> {
        if let Self::Chosen { by, .. } = self { Some(*by) } else { None }
    }

    /// Drops the name if this member has chosen it, and returns whether they had.
    pub fn forget(&mut self, member: MemberId) -> bool {
        let is_theirs = self.chosen_by() == Some(member);
        if is_theirs {
            *self = Self::Dealt(0);
        }
        is_theirs
    }
}
