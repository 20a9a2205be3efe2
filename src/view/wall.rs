//! The wall, in a siege and between two.

use super::{
    Scene,
    page::{Page, Tone},
    stats,
    words::{Fact, Value, coins, fact, say},
};
use crate::{
    rules::{Nickname, number::times},
    session::Screen,
    world::{Bulletin, Defender, Outlook, SiegeCall, World},
};

pub fn is_under_siege(scene: &Scene) -> bool {
    matches!(scene.world.map(World::outlook), Some(Outlook::Siege { .. }))
}

/// For the base's menu.
pub fn summary(scene: &Scene) -> Option<String> {
    let words = scene.words();
    Some(match scene.world?.outlook() {
        Outlook::Siege { left_ms: ms, .. } => say!(words, "about-wall.siege", left = Value::Duration { ms }),
        Outlook::Calm { next_in_ms: Some(ms), .. } => say!(words, "about-wall", next = Value::Duration { ms }),
        Outlook::Calm { next_in_ms: None, .. } => say!(words, "about-wall.peace"),
    })
}

/// For the prompt.
pub fn place(scene: &Scene) -> Option<String> {
    match scene.world.filter(|_| scene.screen == Screen::Wall)?.outlook() {
        Outlook::Siege { hp, .. } => Some(say!(scene.words(), "screen-wall.siege", hp)),
        Outlook::Calm { .. } => None,
    }
}

pub fn outlook(scene: &Scene, outlook: Outlook) -> String {
    let (words, terms) = (scene.words(), &scene.rules.world.siege);
    match outlook {
        Outlook::Siege { hp, left_ms: ms, .. } => say!(words, "outlook.siege", hp, left = Value::Duration { ms }),
        Outlook::Calm { next_in_ms: Some(ms), fortified, .. } => {
            let online = scene.world.map_or(1, |world| world.online.count() as u64);
            let (hp, full) = (terms.horde_hp(online, fortified), terms.horde_hp(online, 0));
            say!(words, "outlook", next = Value::Duration { ms }, hp, weakened = full - hp)
        }
        Outlook::Calm { next_in_ms: None, .. } => say!(words, "outlook.peace"),
    }
}

pub fn write(page: &mut Page, scene: &Scene) {
    let (words, rules) = (scene.words(), scene.rules);
    let (Some(world), Some((nickname, survivor))) = (scene.world, scene.player) else { return };
    let pay = rules.world.siege.coins_per_damage;
    match world.outlook() {
        Outlook::Siege { hp, max_hp, left_ms: ms } => {
            let (figures, stand) = (say!(words, "stats.gauge", have = hp, cap = max_hp), world.stand_of(nickname));
            let horde = if page.reader { figures } else { stats::bar(hp, max_hp, &figures) };
            page.line(Tone::Bad, &say!(words, "intro-wall", horde, left = Value::Duration { ms }));
            let (damage, bounty) = (stand.damage, coins(times(stand.damage, pay)));
            page.line(Tone::Plain, &say!(words, "intro-wall.own", damage, bounty, pay = coins(pay)));
            if let Some(zombie) = stand.zombie {
                let (kind, damage) = (Value::Name("zombie", zombie.kind), zombie.threat(&survivor.hero, rules));
                page.line(Tone::Plain, &say!(words, "intro-combat", kind, hp = zombie.hp, damage));
            }
        }
        calm => {
            page.line(Tone::Plain, &outlook(scene, calm));
            page.line(Tone::Plain, &say!(words, "intro-wall.calm", pay = coins(pay)));
        }
    }
    let (defenders, neighbours) = world.online.neighbours(nickname);
    let neighbour = |Defender { nickname, hp, max_hp, .. }: &Defender| {
        say!(words, "intro-wall.neighbour", nickname, hp = *hp, max_hp = *max_hp)
    };
    if !neighbours.is_empty() {
        let (more, neighbours) = (
            defenders.saturating_sub(neighbours.len() as u64 + 1),
            Value::List(neighbours.iter().map(neighbour).collect()),
        );
        page.line(Tone::Chat, &say!(words, "intro-wall.neighbours", neighbours, more));
    }
}

/// The fields here are JSON mode's, so they may only be added to.
pub fn describe_call(call: &SiegeCall) -> Fact {
    match *call {
        SiegeCall::Warning { in_ms: ms } => fact!("siege", phase = "warning", in_ms = Value::Duration { ms }),
        SiegeCall::Start { hp, lasts_ms: ms } => fact!("siege", phase = "start", hp, lasts_ms = Value::Duration { ms }),
        SiegeCall::End { won, defenders, ref best } => {
            fact!("siege", phase = if won { "won" } else { "lost" }, defenders, best = best.as_slice())
        }
    }
}

/// The reader has been told of their own deeds already.
pub fn describe_bulletin(scene: &Scene, Bulletin { killers, kills, downed, horde_hp }: &Bulletin) -> Fact {
    let is_other = |name: &Nickname| scene.player.is_none_or(|(reader, _)| reader != name);
    let (killers, kills) = if killers.iter().any(is_other) { (&killers[..], *kills) } else { (&[][..], 0) };
    let downed: Vec<Nickname> = downed.iter().filter(|name| is_other(name)).cloned().collect();
    fact!("wall", killers, kills, downed = &downed[..], any_downed = !downed.is_empty(), horde_hp = *horde_hp)
}
