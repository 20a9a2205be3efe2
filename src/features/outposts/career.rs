//! What outposts add to a player's career: the enemies that they meet, and each season when its spoils arrive.

use super::{seen::Seen, store, store::documents::Ended};
use crate::{
    account::Account,
    framework::{self, CommandError, Context, Draft, Reading, Services, output},
    rules::{
        Event, Id, Named, Nickname,
        career::{self, Deed, Habitat, deed},
        outposts::{Chronicle, Milestone, tables::Tables},
        trade::{Parcel, TradeEvent},
    },
    storage::key_of,
};

/// Puts a fight's enemies into the bestiary. What can't be saved now is tried again with the next round.
pub fn note_enemies<'a>(context: &'a mut Context<'_>) -> Reading<'a> {
    let view = context.view();
    let fight = Seen::of(&view).and_then(|seen| seen.sight(&view)).and_then(|sight| sight.fight());
    let kinds = fight.into_iter().flat_map(|fight| &fight.foes).map(|foe| foe.kind);
    let new: Vec<Id> =
        kinds.filter(|kind| view.career.is_some_and(|career| !career.knows(Habitat::Outposts, *kind))).collect();
    let (false, Ok(account)) = (new.is_empty(), context.account()) else { return framework::already_read() };
    let mut draft = Draft::of(account);
    Box::pin(async move {
        let career = &mut draft.account_mut().career;
        let deeds = new.into_iter().filter_map(|kind| career::meet(career, Habitat::Outposts, kind)).collect();
        draft.record(context.services, deeds);
        if let Ok(reply) = framework::commit(context, draft).await {
            output::push_events(context, reply.last_events().unwrap_or_default());
        }
        Ok(())
    })
}

pub fn has_spoils(_: &Services, _: &Account, draft: &Draft) -> bool {
    draft.events.iter().any(|event| spoils_of(event).is_some())
}

pub async fn note_seasons(services: &Services, draft: &mut Draft) -> Result<(), CommandError> {
    for outpost in draft.events.iter().filter_map(spoils_of).collect::<Vec<_>>() {
        let Some(ended) = services.storage.get::<Ended>(&key_of(outpost)).await? else { continue };
        let content = store::content(services, ended.0.content).await?;
        if let Some((deed, is_evacuated)) = season(&ended.0, &draft.account.nickname, &content.tables) {
            draft.career_mut().seasons.add(outpost, is_evacuated);
            draft.record(services, vec![deed]);
        }
    }
    Ok(())
}

fn spoils_of(event: &Event) -> Option<u64> {
    let Event::Trade(TradeEvent::Received(parcel)) = event else { return None };
    if let Parcel::Spoils { outpost, .. } = **parcel { Some(outpost) } else { None }
}

/// Returns a player's season as a deed, and whether they have done their share of an evacuation.
fn season(chronicle: &Chronicle, player: &Nickname, tables: &Tables) -> Option<(Deed, bool)> {
    let own =
        chronicle.crew.iter().find(|veteran| chronicle.nickname(veteran.id).is_some_and(|name| name.is(player)))?;
    let count = |is_meant: &dyn Fn(&Milestone) -> bool| {
        chronicle.milestones.iter().filter(|(_, milestone)| is_meant(milestone)).count() as u64
    };
    let evacuated = own.reward.opens_a_tier;
    let deed = deed!(
        Season,
        pace = chronicle.pace.name(),
        tier = chronicle.tier.unsigned_abs(),
        crew = chronicle.crew.len() as u64,
        worked_nights = (own.deeds.earned_percent(chronicle.nights, tables) / 100).unsigned_abs(),
        kills = own.deeds.kills.unsigned_abs(),
        breaches = count(&|milestone| matches!(milestone, Milestone::Breach { .. })),
        downs = count(&|milestone| matches!(milestone, Milestone::Down { who, .. } if *who == own.id)),
        bosses = count(&|milestone| matches!(milestone, Milestone::BossSlain { by, .. } if by.contains(&own.id))),
        rescued = count(&|milestone| matches!(milestone, Milestone::Rescued { by, .. } if *by == own.id)),
        evacuated,
    );
    Some((deed, evacuated))
}
