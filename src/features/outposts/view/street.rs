//! The street: the place, the signs of what is next door, what matters now, and a scene.

use super::{Teller, scene};
use crate::{
    features::outposts::seen::Seen,
    framework::{Section, View},
    rules::outposts::{GATE, Phase, Sight, Signs, Stat, tables::ItemKind},
    text::{Canvas, Tone, say},
};

/// What is left to do in a place, for a reply that does not draw it again.
pub struct Prospects;

pub fn title(view: &View) -> Option<String> {
    let (teller, sight) = scene(view)?;
    let here = sight.here()?;
    let district = here.district.map(|district| teller.name(&teller.tables.districts, district));
    Some(say!(
        teller.words,
        "street",
        place = teller.text(&here.kind.name),
        number = u64::from(here.id),
        district = district.unwrap_or_else(|| teller.outpost_name())
    ))
}

pub fn intro(canvas: &mut Canvas, view: &View) {
    let Some(((teller, sight), seen)) = scene(view).zip(Seen::of(view)) else { return };
    let (words, Some(here)) = (teller.words, sight.here()) else { return };
    canvas.recall(("place", seen.snapshot.content.id, here.kind.id, view.locale.language), |canvas| {
        canvas.line(Tone::Plain, &teller.text(&here.kind.text))
    });
    let company: Vec<_> = sight.beside().chain(sight.member.borrowed.map(|loan| loan.owner)).collect();
    if !company.is_empty() {
        canvas.line(Tone::Chat, &say!(words, "street.company", players = teller.members(&company)));
    }
    if here.found_by != sight.me && here.id != GATE {
        canvas.line(Tone::Quiet, &say!(words, "street.finder", nickname = teller.member(here.found_by)));
    }
    for note in here.notes.iter().filter(|note| seen.shows(note)) {
        canvas.quote(
            Tone::Chat,
            &say!(words, "street.note", from = teller.member(note.by), day = note.day, message = note.text.clone()),
        );
    }
    if !here.ground.is_empty() {
        canvas.line(Tone::Loot, &say!(words, "street.ground", items = teller.list(here.ground)));
    }
    if here.is_feared {
        canvas.line(Tone::Bad, &say!(words, "street.hostile"));
    }
    write_advice(canvas, &teller, &sight);
}

/// Says the one thing that matters most now.
fn write_advice(canvas: &mut Canvas, teller: &Teller, sight: &Sight) {
    let (me, words, home) = (sight.member, teller.words, sight.way_home(sight.member.place));
    let (is_first_day, has_materials) =
        (me.earlier.daylight == 0, me.pack.items().any(|item| sight.tables.kind_of(item) == Some(ItemKind::Material)));
    let can_heal = me
        .pack
        .items()
        .find(|item| sight.tables.items.get(*item).and_then(|item| item.power).is_some_and(|power| power.heal > 0));
    let (tone, advice) = if me.daylight <= home + 1 {
        (Tone::Bad, say!(words, "advice.dusk"))
    } else if me.pack.items().any(|item| sight.tables.kind_of(item) == Some(ItemKind::Part)) {
        (Tone::Good, say!(words, "advice.part"))
    } else if me.hp * 5 <= sight.stat(Stat::MaxHp) * 2 {
        (
            Tone::Bad,
            say!(
                words,
                "advice.hurt",
                any = can_heal.is_some(),
                item = can_heal.map(|item| teller.object(item)).unwrap_or_default()
            ),
        )
    } else if sight.room() < 2 && has_materials {
        (Tone::Good, say!(words, "advice.full"))
    } else if is_first_day && me.today.daylight == 0 {
        (Tone::Good, say!(words, "advice.first_steps"))
    } else if let Some(next) = sight.next_project().filter(|next| !next.lacks.is_empty()) {
        let lacks = me.pack.lacks(&next.lacks);
        (
            Tone::Good,
            say!(
                words,
                "advice.project",
                project = teller.text(&next.project.name),
                any = !lacks.is_empty(),
                lacks = teller.list(&lacks)
            ),
        )
    } else if is_first_day && me.today.brought == 0 && me.place != GATE {
        (Tone::Good, say!(words, "advice.first_haul", any = has_materials))
    } else {
        return;
    };
    canvas.line(tone, &advice);
}

/// Says what can be told of a neighbouring place.
pub fn signs(teller: &Teller, sight: &Sight, signs: &Signs) -> String {
    let (words, tables, is_scout) = (teller.words, teller.tables, sight.stat(Stat::Scouting) > 0);
    let place = match sight.place(signs.to) {
        Some(known) if known.id == GATE => teller.text(&known.kind.name),
        Some(known) => say!(words, "signs.known", place = teller.text(&known.kind.name), searches = known.searches),
        None if is_scout => say!(words, "signs.new", sign = teller.text(&signs.kind.name)),
        None => say!(words, "signs.new", sign = teller.text(&signs.kind.sign)),
    };
    let enemies = signs
        .enemies
        .iter()
        .filter_map(|id| tables.enemies.get(*id))
        .map(|enemy| teller.text(if is_scout { &enemy.name } else { &enemy.sign }));
    let (enemies, count) = (enemies.collect::<Vec<_>>().join(", "), signs.count as u64);
    let danger = match count {
        0 => return place,
        _ if !signs.fighters.is_empty() => say!(words, "signs.fight", players = teller.members(&signs.fighters), count),
        _ if signs.is_lair => say!(words, "signs.lair", enemies),
        _ => say!(words, "signs.enemies", enemies, count),
    };
    format!("{place}; {danger}")
}

pub fn way_home(teller: &Teller, sight: &Sight) -> String {
    let daylight = sight.way_home(sight.member.place);
    let short = (daylight - sight.member.daylight.max(0)).max(0);
    let hp = (short * sight.tables.numbers.survivor.hp_per_step_in_the_dark).min(sight.member.hp - 1);
    say!(teller.words, "terms.home", daylight, short, hp)
}

pub fn search(teller: &Teller, sight: &Sight) -> Option<String> {
    let here = sight.here()?;
    let noise = here.kind.noise - sight.stat(Stat::SoftStep);
    Some(say!(
        teller.words,
        "terms.search",
        searches = here.searches,
        finds = teller.typical_finds(here.kind),
        noise,
        ambush = sight.ambush_percent()
    ))
}

pub fn intro_routes(canvas: &mut Canvas, view: &View) {
    let any = scene(view).is_some_and(|(_, sight)| sight.places().count() > 1);
    canvas.line(Tone::Plain, &say!(view.words(), "intro-routes", any));
}

pub fn scene_title(view: &View) -> Option<String> {
    let (teller, sight) = scene(view)?;
    Some(teller.text(&sight.scene()?.name))
}

pub fn intro_scene(canvas: &mut Canvas, view: &View) {
    if let Some((teller, story)) = scene(view).and_then(|(teller, sight)| Some((teller, sight.scene()?))) {
        canvas.line(Tone::Plain, &teller.text(&story.text));
    }
}

impl Section for Prospects {
    fn write(&self, canvas: &mut Canvas, view: &View) {
        let Some((teller, sight)) = scene(view).filter(|(_, sight)| sight.phase == Phase::Street) else { return };
        let searches = sight.here().map_or(0, |here| here.searches);
        canvas.line(Tone::Quiet, &say!(teller.words, "street.searches", searches, ambush = sight.ambush_percent()));
        if sight.room() < 2 || sight.member.daylight <= sight.way_home(sight.member.place) + 1 {
            write_advice(canvas, &teller, &sight);
        }
    }
}
