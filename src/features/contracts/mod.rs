//! The day's contracts: dealing them, the screen that lists them, and `claim`.

use serde::Serialize;
use sha2::{Digest, Sha256};

use super::{base::BASE, risen, siege};
use crate::{
    account::Account,
    framework::{
        self, Call, Command, Context, Draft, Feature, Fields, InHelp, Outcome, Reply, Screen, Section, Services, Topic,
        View, handler,
    },
    rules::{
        Event, Id, NOT_NOW,
        career::{
            self, CareerEvent,
            contracts::{self, Contract, Pay},
        },
        catacombs::daily::Day,
        tables::Need,
    },
    storage::StorageError,
    text::{Canvas, Fact, TableRow, Tone, Value, Words, coins, fact, key, say},
};

/// It comes before the careers in the list of features, so that a day's first deed finds its contracts dealt.
pub static FEATURE: Feature = Feature {
    commands: &[
        Command::opening("contracts", &CONTRACTS).on(&BASE, 14).about(about_contracts),
        Command::running("contracts", handler!(glance))
            .everywhere(38, InHelp::Hidden)
            .shown_if(|view| !view.screen.is_at_the_base()),
        Command::running("claim", handler!(claim))
            .on(&CONTRACTS, 1)
            .checked_by(|view, _| contracts::check_claim(view.survivor().ok_or(NOT_NOW)?, owed(view)))
            .about(about_claim),
    ],
    topics: &[Topic { position: 26, id: "contracts", write: explain }],
    readers: &[(&CONTRACTS, |context| Box::pin(read(context)))],
    describe_event: Some(describe),
    json: Some(add_fields),
    amend: Some((
        |services, before, draft| is_due(services, before) && draft.events.iter().any(career::is_noteworthy),
        |services, _, draft| Box::pin(async { Ok(deal(services, draft).await?) }),
    )),
    ..Feature::NONE
};

static CONTRACTS: Screen = Screen { intro: Some(intro), ..Screen::shared_below(&BASE, "contracts") };

/// The day's contracts, without their menu.
struct Listing;

#[derive(Serialize)]
struct WireContracts {
    today: Vec<WireContract>,
    left_ms: u64,
    streak: u64,
    owed: Pay,
}

#[derive(Serialize)]
struct WireContract {
    id: Id,
    weapon: Option<Id>,
    done: u64,
    times: u64,
}

/// Tomorrow's contracts have come from a clock that was a little ahead. Today's are not dealt again, or they would pay twice.
fn is_due(services: &Services, account: &Account) -> bool {
    account.career.contracts.day.is_none_or(|day| ![day, day.earlier_by(1)].contains(&services.today()))
}

async fn deal(services: &Services, draft: &mut Draft) -> Result<(), StorageError> {
    let has_sieges = !matches!(siege::outlook(services), siege::Outlook::Calm { next_in_ms: None, .. });
    let needs = [(Need::Siege, has_sieges), (Need::Risen, risen::is_any_roaming(services).await?)];
    let met: Vec<Need> = needs.into_iter().filter_map(|(need, is_met)| is_met.then_some(need)).collect();
    let (today, account) = (services.today(), draft.account.clone());
    let seed = Sha256::new().chain_update(today.to_string()).chain_update(account.nickname.key().as_bytes()).finalize();
    draft.career_mut().contracts.deal((today, seed.into()), &account.survivor.hero, &met, &services.content.rules);
    Ok(())
}

/// A player who looks before they have done anything today has their contracts dealt now.
async fn read(context: &mut Context<'_>) -> Result<(), StorageError> {
    let services = context.services;
    if let Some(mut draft) = context.account().ok().filter(|account| is_due(services, account)).map(Draft::of) {
        deal(services, &mut draft).await?;
        // If this can't be saved, the screen says that there are none yet.
        drop(framework::commit(context, Draft { is_aside: true, ..draft }).await);
    }
    Ok(())
}

/// Away from the base, the contracts can only be looked at.
async fn glance(context: &mut Context<'_>, call: Call<'_>) -> Outcome {
    call.expect_no_arguments()?;
    read(context).await?;
    Ok(Listing.into())
}

async fn claim(context: &mut Context<'_>, call: Call<'_>) -> Outcome {
    call.expect_no_arguments()?;
    let account = context.at_base()?;
    let paid = contracts::claim(&account.survivor, account.career.contracts.owed, &context.services.content.rules)?;
    let (mut draft, ()) = Draft::of_change(&account, paid);
    draft.career_mut().contracts.owed = Pay::default();
    let reply = framework::commit(context, draft).await?;
    // The experience may have brought a level.
    context.open(if context.screen().live.is_some() { &BASE } else { context.screen() });
    Ok(reply)
}

fn owed(view: &View) -> Pay {
    view.career.map(|career| career.contracts.owed).unwrap_or_default()
}

fn today(view: &View) -> Vec<WireContract> {
    let dealt = view.career.into_iter().flat_map(|career| career.contracts.of_day(Day::of(view.now_ms), view.rules));
    dealt.map(|(Contract { id, weapon, done }, terms)| WireContract { id, weapon, done, times: terms.times }).collect()
}

fn streak(view: &View) -> u64 {
    view.career.map_or(0, |career| career.contracts.streak(Day::of(view.now_ms), view.rules))
}

fn about_contracts(view: &View, _: Id) -> Option<String> {
    let today = today(view);
    let done = today.iter().filter(|contract| contract.done >= contract.times).count() as u64;
    Some(say!(view.words(), "about-contracts", owed = owed(view).contracts, done, dealt = today.len() as u64))
}

fn about_claim(view: &View, _: Id) -> Option<String> {
    let owed = Some(owed(view)).filter(|owed| owed.contracts > 0)?;
    Some(pay(view, owed))
}

fn pay(view: &View, pay: Pay) -> String {
    say!(view.words(), "contract_pay", coins = coins(pay.coins), xp = pay.xp, items = &pay.items(view.rules))
}

fn intro(canvas: &mut Canvas, view: &View) {
    let (words, Some(hero)) = (view.words(), view.hero()) else { return };
    let row = |WireContract { id, weapon, done, times }| {
        let weapon = Value::Name("weapon", weapon.unwrap_or_default());
        let about = say!(words, &key(["contract-", &id, ".about"]), weapon, times);
        let text = say!(words, "contract_row", about, done, times, is_done = done >= times);
        TableRow { available: done < times, ..TableRow::new(format!("  {}", words.label("contract", &id)), text) }
    };
    let (rows, terms) = (today(view).into_iter().map(row).collect::<Vec<_>>(), &view.rules.career.contracts.streak);
    canvas.table(&rows);
    let left = Value::Duration { ms: Day::of(view.now_ms).ms_left(view.now_ms) };
    canvas.line(
        Tone::Plain,
        &say!(
            words,
            "intro-contracts",
            any = !rows.is_empty(),
            pay = pay(view, contracts::pay_for_one(hero, view.rules)),
            left
        ),
    );
    let (days, prize) = (streak(view), Value::LowerName("item", terms.prize.item));
    canvas.line(
        Tone::Plain,
        &say!(
            words,
            "contract_streak",
            days,
            prize,
            prize_at = (days / terms.prize_every + 1).saturating_mul(terms.prize_every)
        ),
    );
}

fn add_fields(view: &View, _: &Reply, json: &mut Fields) {
    if view.screen == &CONTRACTS {
        Listing.json(view, json);
    }
}

impl Section for Listing {
    fn write(&self, canvas: &mut Canvas, view: &View) {
        intro(canvas, view);
    }

    fn json(&self, view: &View, json: &mut Fields) {
        let left_ms = Day::of(view.now_ms).ms_left(view.now_ms);
        json.add("contracts", &WireContracts { today: today(view), left_ms, streak: streak(view), owed: owed(view) });
    }
}

fn describe(event: &Event, _: Words) -> Option<(Tone, Fact)> {
    let Event::Career(event) = event else { return None };
    Some(match *event {
        CareerEvent::ContractAdvanced { contract: Contract { id, done, .. }, times } => {
            (Tone::Quiet, fact!("contract_advanced", contract = Value::Name("contract", id), done, times))
        }
        CareerEvent::ContractFinished { contract, streak } => {
            (Tone::Good, fact!("contract_finished", contract = Value::Name("contract", contract), streak))
        }
        CareerEvent::Claimed { contracts, coins: paid, xp, ref items } => {
            (Tone::Loot, fact!("claimed", contracts, coins = coins(paid), xp, items))
        }
        _ => return None,
    })
}

fn explain(canvas: &mut Canvas, view: &View) {
    let (terms, Some(hero)) = (&view.rules.career.contracts.streak, view.hero()) else { return };
    let (pay, prize) =
        (pay(view, contracts::pay_for_one(hero, view.rules)), Value::LowerName("item", terms.prize.item));
    canvas.line(
        Tone::Plain,
        &say!(view.words(), "manual-contracts", pay, prize, every = terms.prize_every, forgiven = terms.forgiven_days),
    );
}
