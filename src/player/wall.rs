//! Fighting on the wall, and fortifying it.

use super::{Link, Player};
use crate::rules::hunts::combat::CombatEvent;
use crate::rules::siege::SiegeEvent;
use crate::{
    rules::{Event, Nickname, catacombs::Leaderboard, siege::Defence, trade::Parcel},
    session::{Denial, Screen, Wall},
    view::{Notice, Reply},
    world::{Defender, Outlook},
};

impl<L: Link> Player<'_, L> {
    pub(super) async fn man_the_wall(&mut self, request: Wall) -> Result<Reply, Denial> {
        let (world, account) = (&self.services.world, self.at_base()?.clone());
        if let Wall::Fortify(coins) = request {
            return self.fortify(coins).await;
        }
        let (siege, me) = (world.hold_the_siege().await?, &account.nickname);
        let defence = match request {
            Wall::Aid(to) => {
                Defence::Aid(crate::rules::siege::check_aid(&account.survivor).map(|()| self.neighbour(me, to))??)
            }
            Wall::Medkit => Defence::Medkit,
            Wall::Shoot | Wall::Fortify(_) => Defence::Shoot,
        };
        let defended =
            crate::rules::siege::defend(&account.survivor, &defence, world.stand_of(me), &self.services.content.rules)?;
        let mut deal = world.deal();
        match &defence {
            Defence::Aid(to) => deal.send_gift(to, me, Parcel::Medkit { from: me.clone() })?,
            Defence::Shoot | Defence::Medkit => deal.record_stand(me, defended.outcome),
        }
        let killed = defended.events.iter().any(|event| matches!(event, Event::Combat(CombatEvent::Kill { .. })));
        let downed = defended.events.contains(&Event::Siege(SiegeEvent::Downed));
        let reply = self.conclude(defended.survivor, defended.events, &mut deal).await?;
        world.note_on_the_wall(me, killed, downed);
        drop(siege);
        if matches!(world.outlook(), Outlook::Siege { hp: 0, .. }) {
            world.advance_the_siege().await;
        }
        self.open(Screen::Wall);
        Ok(reply)
    }

    /// Lets the others on the wall see how this player is doing, or that they have left.
    pub(super) fn show_on_the_wall(&mut self) {
        let Some(seat) = &mut self.seat else { return };
        let (nickname, hero) = (&seat.account.nickname, &seat.account.survivor.hero);
        let defender = (self.session.screen() == Screen::Wall).then(|| Defender {
            nickname: nickname.clone(),
            hp: hero.hp,
            max_hp: hero.max_hp(&self.services.content.rules),
            medkits: hero.medkits,
        });
        seat.stand_on_the_wall(defender);
    }

    fn neighbour(&self, me: &Nickname, named: Option<Nickname>) -> Result<Nickname, Denial> {
        let (online, most) = (&self.services.world.online, self.services.content.rules.base.bench.medkit_max);
        let neighbour = match named {
            Some(named) if named.is(me) => return Err(Denial::NotYourself),
            Some(named) => online.defender(&named),
            None => {
                online.neighbours(me).1.into_iter().min_by_key(|neighbour| (neighbour.medkits >= most, neighbour.hp))
            }
        };
        let neighbour = neighbour.ok_or(Denial::NoNeighbour)?;
        (neighbour.medkits < most).then_some(neighbour.nickname).ok_or(Denial::NeighbourIsStocked)
    }

    async fn fortify(&mut self, coins: u64) -> Result<Reply, Denial> {
        let world = &self.services.world;
        let fortified = crate::rules::siege::fortify(&self.account()?.survivor, coins, &self.services.content.rules)?;
        let (calm, mut deal) = (world.hold_the_calm().await?, world.deal());
        deal.fortify(coins);
        let mut reply = self.conclude(fortified.survivor, fortified.events, &mut deal).await?;
        drop(calm);
        reply.notices.push(Notice::Outlook(world.outlook()));
        if let Some(row) = self.account()?.standing(Leaderboard::Builders) {
            reply
                .notices
                .extend(world.announce(row).await.map(|rank| Notice::Ranked { ladder: Leaderboard::Builders, rank }));
        }
        Ok(reply)
    }
}
