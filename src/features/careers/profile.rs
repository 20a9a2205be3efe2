//! A player's [`Profile`], which anyone may see, in the game and on the web.

use std::{collections::BTreeMap, sync::Arc};

use serde::Serialize;

use super::bestiary;
use crate::{
    account::Account,
    features::daily,
    framework::{Call, CommandError, Context, FIXED, Fields, Outcome, Section, Services, View, arguments},
    rules::{
        Id, Nickname,
        career::{Medals, Seasons},
        catacombs::{Difficulty, Score},
    },
    storage::StorageError,
    text::{Canvas, TableRow, Tone, Value, coins, fact, mode, say},
};

/// The profile in the game names only so many of the latest achievements.
const LATEST_NAMED: usize = 5;

/// The `profile` of a reply.
#[derive(Serialize)]
pub struct Profile {
    pub nickname: Nickname,
    #[serde(skip_serializing_if = "Option::is_none")]
    role: Option<crate::account::Role>,
    #[serde(skip_serializing_if = "std::ops::Not::not")]
    bot: bool,
    level: u64,
    title: Option<Id>,
    /// These are in the order in which they were earned.
    pub achievements: Vec<Id>,
    pub records: BTreeMap<Difficulty, Score>,
    medals: Medals,
    pub seasons: Seasons,
    streak: u64,
    best_streak: u64,
    enemies_known: u64,
    enemies_unknown: u64,
}

/// Takes a nickname. Without one, it shows the player's own.
pub async fn show(context: &mut Context<'_>, call: Call<'_>) -> Outcome {
    let (services, own) = (context.services, context.account()?.document.clone());
    let account = match call.arguments {
        "" => own,
        typed => read_account(services, &arguments::nickname(typed).ok_or(call.usage())?).await?,
    };
    Ok(Profile::of(services, &account).await?.into())
}

pub async fn read_account(services: &Services, player: &Nickname) -> Result<Arc<Account>, CommandError> {
    Ok(services.storage.get::<Account>(player.key()).await?.ok_or(fact!("no_such_player"))?.document)
}

impl Profile {
    pub async fn of(services: &Services, account: &Account) -> Result<Self, StorageError> {
        let (content, career) = (&services.content, &account.career);
        let (known, enemies_unknown) = bestiary::sort(content, career);
        let is_in_the_content = |id: &Id| content.rules.career.achievements.find(*id).is_some();
        Ok(Self {
            nickname: account.nickname.clone(),
            role: account.status.role,
            bot: account.status.bot,
            level: account.survivor.hero.level,
            title: career.title,
            achievements: career.achievements.iter().copied().filter(is_in_the_content).collect(),
            records: if account.status.disqualified { BTreeMap::new() } else { account.survivor.records.clone() },
            medals: daily::with_medals_due(services, account).await?,
            seasons: career.seasons.clone(),
            streak: career.contracts.streak(services.today(), &content.rules),
            best_streak: career.contracts.best_streak,
            enemies_known: known.len() as u64,
            enemies_unknown,
        })
    }

    pub fn heading(&self, view: &View) -> String {
        let title = Value::Name("title", self.title.unwrap_or_default());
        let text = say!(
            view.words(),
            "profile_heading",
            nickname = &self.nickname,
            has_title = self.title.is_some(),
            title,
            level = self.level
        );
        crate::features::chat::marked(
            view,
            self.role,
            if self.bot { say!(view.words(), "marked_as_bot", text) } else { text },
        )
    }

    /// Returns the label and the text of each row that has something to tell.
    pub fn rows(&self, view: &View) -> Vec<(String, String)> {
        let (words, Medals { gold, silver, bronze }, seasons) = (view.words(), self.medals, &self.seasons);
        let record = |(difficulty, score): (&Difficulty, &Score)| {
            say!(
                words,
                "stats-records.value",
                difficulty = mode(*difficulty),
                level = score.max_level,
                coins = coins(score.coins)
            )
        };
        let records =
            Some(self.records.iter().map(record).collect::<Vec<_>>().join("; ")).filter(|list| !list.is_empty());
        let gauge = |have: u64, cap: u64| Some(say!(words, "stats.gauge", have, cap));
        let rows = [
            ("records", records.or_else(|| Some(say!(words, "stats-records.none")))),
            (
                "medals",
                (self.medals != Medals::default()).then(|| say!(words, "profile-medals.value", gold, silver, bronze)),
            ),
            (
                "seasons",
                (seasons.played > 0).then(|| {
                    say!(words, "profile-seasons.value", played = seasons.played, evacuated = seasons.evacuated)
                }),
            ),
            (
                "streak",
                (self.best_streak > 0)
                    .then(|| say!(words, "profile-streak.value", days = self.streak, best = self.best_streak)),
            ),
            ("bestiary", gauge(self.enemies_known, self.enemies_known + self.enemies_unknown)),
            ("achievements", gauge(self.achievements.len() as u64, view.rules.career.achievements.len() as u64)),
        ];
        rows.into_iter().filter_map(|(id, text)| Some((words.label("profile", id).into(), text?))).collect()
    }

    fn is_own(&self, view: &View) -> bool {
        view.player.is_some_and(|(reader, _)| reader.is(&self.nickname))
    }
}

impl Section for Profile {
    fn write(&self, canvas: &mut Canvas, view: &View) {
        let (words, mut rows) = (view.words(), self.rows(view));
        let latest: Vec<_> =
            self.achievements.iter().rev().take(LATEST_NAMED).map(|id| words.label("achievement", id)).collect();
        rows.extend((!latest.is_empty()).then(|| (words.label("profile", "latest").into(), latest.join(", "))));
        canvas.title(&self.heading(view));
        canvas.table(&rows.into_iter().map(|(label, text)| TableRow::new(label, text)).collect::<Vec<_>>());
        if self.is_own(view) && !view.style.detailed {
            canvas.line(Tone::Quiet, &say!(words, "profile_hint", nickname = &self.nickname));
        }
    }

    fn json(&self, view: &View, json: &mut Fields) {
        let own = ["achievements", "title", "bestiary", "friends"]
            .map(|id| (view.words().label(FIXED, id).into(), id.to_owned()));
        let befriend = (view.words().label(FIXED, "friend").into(), format!("friend {}", self.nickname));
        json.add("profile", self).add_actions(view, if self.is_own(view) { own.into() } else { vec![befriend] });
    }
}
