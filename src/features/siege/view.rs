//! The wall in text and in JSON, drawn from the [`Forecast`] and whatever else that its readers have read.

use std::sync::Arc;

use serde::Serialize;

use super::{
    defenders::{self, Defender},
    pushes::Proclamation,
    state::{self, Outlook, Shared},
    wall::WALL,
};
use crate::{
    features::{hunts::WireZombie, monuments},
    framework::{self, Context, Fields, Part, Reading, Reply, Section, Services, View, draw, menu, presence},
    rules::{
        Event, Id, Nickname,
        number::times,
        siege::{SiegeEvent, Stand},
    },
    storage::StorageError,
    text::{Canvas, Fact, Tone, Value, Words, bar, coins, fact, say},
};

/// The outlook, and the number of players that the next horde would be measured by.
pub struct Forecast(Outlook, u64);

/// What one defender sees around them.
struct Surroundings {
    stand: Stand,
    defenders: u64,
    neighbours: Vec<Defender>,
}

#[derive(Serialize)]
struct WireDefender<'a> {
    nickname: &'a Nickname,
    hp: u64,
    max_hp: u64,
}

pub fn read_outlook<'a>(context: &'a mut Context) -> Reading<'a> {
    context.screen_values.set(state::outlook(context.services));
    framework::already_read()
}

/// This also lets the others on the wall see how this player is doing.
pub async fn read_wall(context: &mut Context<'_>) -> Result<(), StorageError> {
    let read = defenders::stand(context).await.and(monuments::read_banner(context).await);
    let (services, Some(seat)) = (context.services, &context.seat) else { return read };
    let (shared, forecast, player) = (services.state::<Shared>(), Forecast::of(services), &seat.account.key);
    let around = {
        let siege = shared.lock();
        let stand = siege.efforts.get(player).map(|effort| effort.stand()).unwrap_or_default();
        Surroundings { stand, defenders: siege.defenders.len() as u64, neighbours: siege.neighbours(player) }
    };
    let values = &mut context.screen_values;
    values.set(forecast.0);
    values.set(forecast);
    values.set(around);
    read
}

/// Tells a player who has just come of a siege that is on, or that everyone else has been warned of.
pub fn greet(context: &mut Context) -> Vec<Part> {
    let forecast = Forecast::of(context.services);
    match (forecast.0, context.account()) {
        (Outlook::Siege { .. }, _) => return vec![forecast.into()],
        (Outlook::Calm { is_announced: true, next_in_ms: Some(in_ms), .. }, Ok(account)) => {
            context.services.online.send(&account.nickname, &(Arc::new(Proclamation::Warning { in_ms }) as _));
        }
        _ => {}
    }
    Vec::new()
}

pub fn is_under_siege(view: &View) -> bool {
    matches!(view.values.get(), Some(Outlook::Siege { .. }))
}

pub fn are_off(view: &View) -> bool {
    matches!(view.values.get(), Some(Outlook::Calm { next_in_ms: None, .. }))
}

/// Returns what the base's menu says of the wall.
pub fn summary(view: &View, _: Id) -> Option<String> {
    let words = view.words();
    Some(match *view.values.get()? {
        Outlook::Siege { left_ms: ms, .. } => say!(words, "about-wall.siege", left = Value::Duration { ms }),
        Outlook::Calm { next_in_ms: Some(ms), .. } => say!(words, "about-wall", next = Value::Duration { ms }),
        Outlook::Calm { next_in_ms: None, .. } => say!(words, "about-wall.peace"),
    })
}

/// During a siege the prompt has the horde's HP.
pub fn prompt(view: &View) -> Option<String> {
    let &Outlook::Siege { hp, .. } = view.values.get()? else { return None };
    let (words, hero) = (view.words(), view.hero()?);
    Some(draw::fitting_prompt(view, |form| match form {
        "short" => say!(words, "prompt_on_the_wall", hp = hero.hp, energy = hero.energy, ammo = hero.ammo, horde = hp),
        _ => draw::usual_prompt(view, form, say!(words, "screen-wall.siege", hp)),
    }))
}

pub fn intro(canvas: &mut Canvas, view: &View) {
    let (words, rules) = (view.words(), view.rules);
    let (Some(forecast), Some(around), Some(hero)) =
        (view.values.get::<Forecast>(), view.values.get::<Surroundings>(), view.hero())
    else {
        return;
    };
    let pay = rules.world.siege.coins_per_damage;
    if let Outlook::Siege { hp, max_hp, full_hp, left_ms: ms } = forecast.0 {
        let figures = say!(words, "stats.gauge", have = hp, cap = max_hp);
        let horde = if canvas.reader { figures } else { bar(hp, max_hp, &figures) };
        canvas.line(Tone::Bad, &say!(words, "intro-wall", horde, left = Value::Duration { ms }));
        let (damage, bounty) =
            (around.stand.damage, coins(rules.world.siege.bounty(around.stand.damage, max_hp, full_hp)));
        let pay = pay.max(times(full_hp, pay) / max_hp.max(1));
        canvas.line(Tone::Plain, &say!(words, "intro-wall.own", damage, bounty, pay = coins(pay)));
        if let Some(zombie) = &around.stand.zombie {
            let (kind, damage) = (Value::Name("zombie", zombie.kind), zombie.threat(hero, rules));
            canvas.line(Tone::Plain, &say!(words, "intro-combat", kind, hp = zombie.hp, damage));
        }
    } else {
        forecast.write(canvas, view);
        canvas.line(Tone::Plain, &say!(words, "intro-wall.calm", pay = coins(pay)));
    }
    monuments::write_banner(canvas, view);
    if !around.neighbours.is_empty() {
        let neighbour = |&Defender { ref nickname, hp, max_hp, .. }: &Defender| {
            say!(words, "intro-wall.neighbour", nickname, hp, max_hp)
        };
        let neighbours = Value::List(around.neighbours.iter().map(neighbour).collect());
        let more = around.defenders.saturating_sub(around.neighbours.len() as u64 + 1);
        canvas.line(Tone::Chat, &say!(words, "intro-wall.neighbours", neighbours, more));
    }
}

pub fn add_fields(view: &View, _: &Reply, json: &mut Fields) {
    let (true, Some(&outlook), Some(around)) =
        (view.screen == &WALL, view.values.get(), view.values.get::<Surroundings>())
    else {
        return;
    };
    let mut siege = Fields::new();
    match outlook {
        Outlook::Calm { next_in_ms, fortified, .. } => {
            siege.add("active", &false).add("next_in_ms", &next_in_ms).add("fortified", &fortified)
        }
        Outlook::Siege { hp, max_hp, left_ms, .. } => {
            siege.add("active", &true).add("hp", &hp).add("max_hp", &max_hp).add("left_ms", &left_ms)
        }
    };
    let neighbours = around.neighbours.iter().map(|&Defender { ref nickname, hp, max_hp, .. }| WireDefender {
        nickname,
        hp,
        max_hp,
    });
    siege.add("damage", &around.stand.damage).add("kills", &around.stand.kills);
    siege.add("zombie", &around.stand.zombie.as_ref().map(WireZombie::from));
    siege.add("defenders", &around.defenders).add("neighbours", &neighbours.collect::<Vec<_>>());
    json.add_printed("siege", &siege.finish());
}

pub fn describe(event: &Event, _: Words) -> Option<(Tone, Fact)> {
    let Event::Siege(event) = event else { return None };
    Some(match *event {
        SiegeEvent::Climber { kind } => (Tone::Bad, fact!("climber", kind = Value::Name("zombie", kind))),
        SiegeEvent::Downed => (Tone::Bad, fact!("downed")),
        SiegeEvent::Aided { ref to } => (Tone::Plain, fact!("aided", to)),
        SiegeEvent::Fortified { coins: given, total } => {
            (Tone::Plain, fact!("fortified", coins = coins(given), total = coins(total)))
        }
    })
}

pub fn explain(canvas: &mut Canvas, view: &View) {
    canvas
        .line(Tone::Plain, &say!(view.words(), "manual-sieges", pay = coins(view.rules.world.siege.coins_per_damage)));
    canvas.table(&menu::menu_rows(view, &WALL));
}

impl Forecast {
    pub fn of(services: &Services) -> Self {
        Self(state::outlook(services), presence::estimate(services))
    }
}

impl Section for Forecast {
    fn write(&self, canvas: &mut Canvas, view: &View) {
        let (words, terms) = (view.words(), &view.rules.world.siege);
        let text = match self.0 {
            Outlook::Siege { hp, left_ms: ms, .. } => say!(words, "outlook.siege", hp, left = Value::Duration { ms }),
            Outlook::Calm { next_in_ms: Some(ms), fortified, .. } => {
                let (hp, full) = (terms.horde_hp(self.1, fortified), terms.horde_hp(self.1, 0));
                say!(words, "outlook", next = Value::Duration { ms }, hp, weakened = full - hp)
            }
            Outlook::Calm { next_in_ms: None, .. } => say!(words, "outlook.peace"),
        };
        canvas.line(Tone::Plain, &text);
    }
}
