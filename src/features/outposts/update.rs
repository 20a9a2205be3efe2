//! What members are told of a change: [`Tidings`], which are a [`Tale`] in the reply of whoever has made the change, and an
//! [`Update`] pushed to everyone else.

use std::sync::Arc;

use serde::{Deserialize, Serialize};

use super::{
    chronicle::RankedChronicle,
    seen::Seen,
    store::Snapshot,
    view::{self, Teller},
    visit,
};
use crate::{
    framework::{self, Audience, Context, Fields, Push, Section, Services, View},
    rules::{
        Named, Nickname,
        outposts::{Happening, MemberId, talk::Channel},
    },
    storage::Transaction,
    text::{Canvas, Fact, Tone, fact, say},
};

/// One thing to tell a member.
#[derive(Clone, Deserialize, Serialize)]
pub enum Tidings {
    Happening(Arc<Happening>),
    End(Arc<RankedChronicle>),
}

/// Some tidings for one member, with the state that they have led to.
#[derive(Clone)]
pub struct Tale {
    pub snapshot: Snapshot,
    pub me: MemberId,
    pub tidings: Vec<Tidings>,
}

/// A tale of one piece of tidings, for a member who has not caused it.
struct Update(Tale);

/// Adds a push for each listener on this server but `actor`, and returns what is for `actor`.
pub fn send(
    transaction: &mut Transaction,
    snapshot: &Snapshot,
    all: &[(Vec<MemberId>, Tidings)],
    actor: Option<&Nickname>,
) -> Vec<Tidings> {
    address(snapshot, all, actor, |player, update| {
        framework::notify_here(transaction, Audience::Player(player.clone()), update)
    })
}

/// Tells the listeners on this server of a change that another server has committed.
pub fn deliver(services: &Services, snapshot: &Snapshot, mut all: Vec<(Vec<MemberId>, Tidings)>) {
    for (_, tidings) in &mut all {
        if let Tidings::End(told) = tidings
            && let Some(told) = Arc::get_mut(told)
        {
            told.content = Some(snapshot.content.clone());
        }
    }
    address(snapshot, &all, None, |player, update| services.online.send(player, &(Arc::new(update) as _)));
}

fn address(
    snapshot: &Snapshot,
    all: &[(Vec<MemberId>, Tidings)],
    actor: Option<&Nickname>,
    mut push: impl FnMut(&Nickname, Update),
) -> Vec<Tidings> {
    let (charter, mut own) = (snapshot.outpost.charter(), Vec::new());
    for (listeners, tidings) in all {
        for (me, player) in listeners.iter().filter_map(|id| Some((*id, charter.nickname(*id)?))) {
            if actor.is_some_and(|actor| actor.is(player)) {
                own.push(tidings.clone());
            } else if snapshot.present.contains(&me) || tidings.reaches_the_base(me) {
                push(player, Update(Tale { snapshot: snapshot.clone(), me, tidings: vec![tidings.clone()] }));
            }
        }
    }
    own
}

impl Tidings {
    fn happening(&self) -> Option<&Happening> {
        if let Self::Happening(happening) = self { Some(happening) } else { None }
    }

    /// Returns whether a member is told of this even while they are not in the outpost.
    pub fn reaches_the_base(&self, me: MemberId) -> bool {
        self.happening().is_none_or(|happening| match *happening {
            Happening::Departed { who, .. } => who == me,
            Happening::Said { channel, .. } => matches!(channel, Channel::Team | Channel::Notice),
            Happening::Night(_) => true,
            _ => false,
        })
    }
}

impl Tale {
    pub fn happenings(&self) -> impl Iterator<Item = &Happening> {
        self.tidings.iter().filter_map(Tidings::happening)
    }

    /// Returns whether the member's screen now shows something else, even if it is the same screen.
    pub fn changes_the_screen(&self) -> bool {
        self.happenings().any(|happening| {
            matches!(
                happening,
                Happening::Walked { .. } | Happening::Round { .. } | Happening::Night(_) | Happening::Met { .. }
            )
        })
    }

    fn teller<'a>(&'a self, view: &View<'a>) -> Teller<'a> {
        Teller::of(view, &self.snapshot, Some(self.me))
    }
}

impl Section for Tale {
    fn write(&self, canvas: &mut Canvas, view: &View) {
        view::happenings::write(canvas, &self.teller(view), &self.happenings().collect::<Vec<_>>());
        for tidings in &self.tidings {
            if let Tidings::End(chronicle) = tidings {
                chronicle.write(canvas, view);
            }
        }
    }

    fn facts(&self, view: &View) -> Vec<Fact> {
        let teller = self.teller(view);
        let facts = |tidings: &Tidings| match tidings {
            Tidings::Happening(happening) => view::happenings::facts(&teller, happening),
            Tidings::End(chronicle) => vec![chronicle.fact()],
        };
        self.tidings.iter().flat_map(facts).collect()
    }
}

impl Push for Update {
    fn describe(&self, view: &View) -> (Tone, Fact) {
        (Tone::Plain, self.0.facts(view).into_iter().next().unwrap_or(fact!("outpost")))
    }

    fn write(&self, canvas: &mut Canvas, view: &View) {
        let charter = self.0.snapshot.outpost.charter();
        if self.speaker().is_some()
            && Seen::of(view).is_some_and(|seen| seen.snapshot.outpost.charter().id != charter.id)
        {
            canvas.line(Tone::Quiet, &say!(view.words(), "outposts-elsewhere", pace = charter.pace.name()));
        }
        self.0.write(canvas, view);
    }

    fn json(&self, view: &View, json: &mut Fields) {
        let details: Vec<Fact> = self.0.facts(view).into_iter().skip(1).collect();
        json.add("outpost", &self.0.snapshot.outpost.charter().id).add("screen", view.screen.name);
        if !details.is_empty() {
            json.add("events", &details);
        }
    }

    fn speaker(&self) -> Option<&Nickname> {
        let Happening::Said { who, .. } = self.0.happenings().next()? else { return None };
        self.0.snapshot.outpost.charter().nickname(*who)
    }

    fn arrive(&self, context: &mut Context) -> bool {
        let is_there = visit::is_in(context, self.0.snapshot.outpost.charter().id);
        if is_there {
            context.needs_redraw |= visit::take_in(context, &self.0);
        }
        is_there || self.0.tidings.iter().any(|tidings| tidings.reaches_the_base(self.0.me))
    }
}
