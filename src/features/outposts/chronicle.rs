//! A chronicle as it is [`RankedChronicle`], in the game and for its public page.

use std::sync::Arc;

use serde::{Deserialize, Serialize};

use super::{
    store::{
        self, MembershipDraft,
        documents::{Ended, RANKS},
    },
    view::Teller,
};
use crate::{
    content::OutpostContent,
    framework::{self, Call, Context, Fields, Outcome, Part, Section, Services, View, arguments},
    rules::{
        Named,
        outposts::{Chronicle, Milestone},
    },
    storage::{Query, StorageError, Transaction, key_of},
    text::{Canvas, Fact, TableRow, Tone, fact, say},
};

/// A chronicle with all that is needed to put it into words.
#[derive(Deserialize, Serialize)]
pub struct RankedChronicle {
    pub id: u64,
    pub ended: Arc<Ended>,
    /// The content that the season was played under. A row of a leaderboard needs none.
    #[serde(skip)]
    pub content: Option<Arc<OutpostContent>>,
    pub rank: u64,
}

/// The end of a season, told at the next login.
struct MissedEnd(RankedChronicle);

/// Takes an outpost's number. Without one, it shows the player's last season.
pub async fn show(context: &mut Context<'_>, call: Call<'_>) -> Outcome {
    let (services, player) = (context.services, context.account()?.nickname.clone());
    let id = match call.arguments {
        "" => MembershipDraft::read(services, &player).await?.next.last.ok_or(fact!("no_such_chronicle"))?,
        number => arguments::positive(number.trim_start_matches('#')).ok_or(call.usage())?,
    };
    Ok(RankedChronicle::read(services, id).await?.ok_or(fact!("no_such_chronicle"))?.into())
}

/// Returns the chronicle of the season whose end a player has missed, which from now on counts as told.
pub async fn catch_up(services: &Services, mut membership: MembershipDraft) -> Result<Option<Part>, StorageError> {
    let told = RankedChronicle::read(services, membership.next.last.unwrap_or(0)).await?;
    let mut transaction = Transaction::default();
    membership.next.has_missed_the_end = false;
    membership.write(&mut transaction);
    framework::commit_alone(services, transaction).await?;
    Ok(told.map(|told| MissedEnd(told).into()))
}

impl Section for MissedEnd {
    fn write(&self, canvas: &mut Canvas, view: &View) {
        self.0.write(canvas, view);
    }

    fn facts(&self, _: &View) -> Vec<Fact> {
        vec![self.0.fact()]
    }
}

impl RankedChronicle {
    pub async fn read(services: &Services, id: u64) -> Result<Option<Self>, StorageError> {
        let Some(ended) = services.storage.get::<Ended>(&key_of(id)).await?.map(|stored| stored.document) else {
            return Ok(None);
        };
        let rank = services.storage.count(Query::of(RANKS, ended.0.pace.name()).before(&ended.order(id))).await? + 1;
        Ok(Some(Self { id, content: Some(store::content(services, ended.0.content).await?), ended, rank }))
    }

    pub fn teller<'a>(&'a self, view: &View<'a>) -> Teller<'a> {
        Teller::after(view, &self.ended.0, self.content.as_ref().unwrap_or(&view.content.outposts))
    }

    /// Returns the event that tells of the season's end.
    pub fn fact(&self) -> Fact {
        let Chronicle { verdict, score, nights, tier, pace, .. } = self.ended.0;
        fact!(
            "season_ended",
            outcome = verdict.name(),
            score,
            nights,
            tier,
            pace = pace.name(),
            rank = self.rank,
            outpost = self.id
        )
    }

    /// Returns the sentences that say how the season has ended.
    pub fn verdict(&self, view: &View) -> String {
        view.words().fill("chronicle-verdict", &self.fact().fields)
    }

    pub fn result(&self, view: &View) -> String {
        view.words().fill("chronicle-result", &self.fact().fields)
    }

    /// Returns each day that has something to tell, and what that is.
    pub fn days(&self, view: &View) -> Vec<(String, String)> {
        let teller = self.teller(view);
        let day = |milestones: &[(i64, Milestone)]| {
            let sentences: Vec<String> = milestones.iter().map(|(_, milestone)| sentence(&teller, milestone)).collect();
            Some((say!(view.words(), "chronicle-day", day = milestones.first()?.0), sentences.join(" ")))
        };
        self.ended.0.milestones.chunk_by(|one, other| one.0 == other.0).filter_map(day).collect()
    }

    /// Returns each member's name, and what they have done.
    pub fn crew(&self, view: &View) -> Vec<(String, String)> {
        let (teller, mut rows) = (self.teller(view), Vec::new());
        for veteran in &self.ended.0.crew {
            let profession = veteran.profession.map(|id| teller.name(&teller.tables.professions, id).to_lowercase());
            let title = veteran
                .reward
                .trophy
                .map(|id| say!(view.words(), "chronicle-title", title = teller.name(&teller.tables.trophies, id)));
            let about: Vec<String> = profession.into_iter().chain([teller.deeds(veteran.deeds)]).chain(title).collect();
            rows.push((teller.member(veteran.id), about.join("; ")));
        }
        rows
    }
}

fn sentence(teller: &Teller, milestone: &Milestone) -> String {
    let (words, tables) = (teller.words, teller.tables);
    match *milestone {
        Milestone::Built { project } => {
            say!(words, "milestone-built", project = teller.name(&tables.projects, project))
        }
        Milestone::BossSlain { boss, ref by } => {
            say!(words, "milestone-boss", boss = teller.name(&tables.enemies, boss), by = teller.members(by))
        }
        Milestone::Rescued { resident, by } => {
            say!(
                words,
                "milestone-rescued",
                resident = teller.name(&tables.residents, resident),
                by = teller.member(by)
            )
        }
        Milestone::Down { who, place } => {
            say!(words, "milestone-down", who = teller.member(who), place = teller.name(&tables.places, place))
        }
        Milestone::Breach { wound, wrecked } => {
            let project = wrecked.map(|project| teller.name(&tables.projects, project));
            say!(words, "milestone-breach", wound, any = project.is_some(), project = project.unwrap_or_default())
        }
    }
}

impl Section for RankedChronicle {
    fn write(&self, canvas: &mut Canvas, view: &View) {
        let rows = |rows: Vec<(String, String)>| {
            rows.into_iter().map(|(lead, text)| TableRow::new(format!("  {lead}"), text)).collect::<Vec<_>>()
        };
        canvas.gap();
        canvas.title(&say!(view.words(), "chronicle", name = self.teller(view).outpost_name()));
        canvas.line(Tone::Loot, &self.verdict(view));
        canvas.table(&rows(self.days(view)));
        canvas.table(&rows(self.crew(view)));
        canvas.line(Tone::Good, &self.result(view));
        canvas.line(Tone::Quiet, &say!(view.words(), "chronicle-link", outpost = self.id.to_string()));
    }

    fn json(&self, view: &View, json: &mut Fields) {
        json.add_printed("chronicle", &super::pages::print(view, self));
    }
}
