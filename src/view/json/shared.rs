//! What a reply adds on the screens of the shared world.

use serde::Serialize;

use super::{
    WireFact,
    state::{WireHunt, WireRun, WireZombie, wire_hunt, wire_run, wire_zombie},
    wire_events,
};
use crate::{
    rules::{Event, Id, Nickname, trade::Lot},
    session::Screen,
    view::{Notice, Reply, Scene, Showing, Sight, market, spectate},
    world::{Defender, Frame, Outlook},
};

#[derive(Serialize)]
#[serde(untagged)]
pub enum WireShared<'a> {
    Market {
        lots: Vec<WireLot>,
        #[serde(flatten)]
        paging: Option<WirePaging>,
    },
    Wall {
        siege: WireSiege,
    },
    Watching {
        watch: WireSight<'a>,
    },
    Replay {
        replay: WireReplay<'a>,
    },
}

#[derive(Serialize)]
pub struct WirePaging {
    page: u64,
    pages: u64,
}

#[derive(Serialize)]
pub struct WireLot {
    id: u64,
    seller: Nickname,
    item: Id,
    count: u64,
    price: u64,
    /// To the buyer at the base.
    worth: u64,
}

#[derive(Serialize)]
pub struct WireSiege {
    #[serde(flatten)]
    outlook: WireOutlook,
    damage: u64,
    kills: u64,
    zombie: Option<WireZombie>,
    defenders: u64,
    neighbours: Vec<WireDefender>,
}

#[derive(Serialize)]
#[serde(untagged)]
enum WireOutlook {
    Calm { active: bool, next_in_ms: Option<u64>, fortified: u64 },
    Siege { active: bool, hp: u64, max_hp: u64, left_ms: u64 },
}

#[derive(Serialize)]
struct WireDefender {
    nickname: Nickname,
    hp: u64,
    max_hp: u64,
}

#[derive(Serialize)]
pub struct WireSight<'a> {
    nickname: &'a Nickname,
    screen: &'static str,
    events: Vec<WireFact>,
    /// The hero's, during a hunt.
    hp: Option<u64>,
    max_hp: Option<u64>,
    hunt: Option<WireHunt>,
    run: Option<WireRun<'a>>,
}

#[derive(Serialize)]
pub struct WireReplay<'a> {
    nickname: &'a Nickname,
    played: u64,
    moves: u64,
    screen: &'static str,
    run: Option<WireRun<'a>>,
}

/// With `has_list`, the reply's `page` and `pages` are that list's.
pub fn of<'a>(scene: &Scene<'a>, reply: &'a Reply, has_list: bool) -> Option<WireShared<'a>> {
    let last_shown = reply.notices.iter().find_map(|notice| match notice {
        Notice::Replayed { showing, .. } => Some(Sight::Replay(showing)),
        _ => None,
    });
    Some(match (scene.screen, last_shown.or(scene.sight)) {
        (Screen::Market, _) => {
            let lot = |(id, lot): (u64, Lot)| WireLot {
                id,
                item: lot.item(),
                count: lot.count(),
                price: lot.price,
                worth: lot.items.worth(),
                seller: lot.seller,
            };
            let lots = market::lots(scene)?;
            let paging = (!has_list).then_some(WirePaging { page: lots.page, pages: lots.pages });
            WireShared::Market { lots: lots.rows.into_iter().map(lot).collect(), paging }
        }
        (Screen::Wall, _) => WireShared::Wall { siege: siege(scene)? },
        (_, Some(Sight::Player(frame))) => WireShared::Watching { watch: watched(scene, frame, &[]) },
        (_, Some(Sight::Replay(showing))) => WireShared::Replay { replay: replay(scene, showing) },
        _ => return None,
    })
}

pub fn watched<'a>(viewer: &Scene<'a>, frame: &'a Frame, events: &[Event]) -> WireSight<'a> {
    let scene = spectate::scene_of(viewer, frame);
    let hunter = frame.survivor.hunt.as_ref().map(|_| &frame.survivor.hero);
    WireSight {
        nickname: &frame.nickname,
        screen: if frame.is_out() {
            scene.screen.name()
        } else if frame.in_daily {
            "daily"
        } else {
            "base"
        },
        events: wire_events(viewer, events).collect(),
        hp: hunter.map(|hero| hero.hp),
        max_hp: hunter.map(|hero| hero.max_hp(scene.rules)),
        hunt: wire_hunt(&scene, &frame.survivor),
        run: wire_run(&scene),
    }
}

pub fn replay<'a>(viewer: &Scene<'a>, showing: &'a Showing) -> WireReplay<'a> {
    let (scene, &Showing { played, moves, .. }) = (showing.scene(viewer), showing);
    WireReplay { nickname: &showing.row.nickname, played, moves, screen: scene.screen.name(), run: wire_run(&scene) }
}

fn siege(scene: &Scene) -> Option<WireSiege> {
    let (world, (nickname, _)) = (scene.world?, scene.player?);
    let (stand, (defenders, neighbours)) = (world.stand_of(nickname), world.online.neighbours(nickname));
    let neighbour = |Defender { nickname, hp, max_hp, .. }| WireDefender { nickname, hp, max_hp };
    Some(WireSiege {
        outlook: match world.outlook() {
            Outlook::Calm { next_in_ms, fortified, .. } => WireOutlook::Calm { active: false, next_in_ms, fortified },
            Outlook::Siege { hp, max_hp, left_ms } => WireOutlook::Siege { active: true, hp, max_hp, left_ms },
        },
        damage: stand.damage,
        kills: stand.kills,
        zombie: stand.zombie.as_ref().map(wire_zombie),
        defenders,
        neighbours: neighbours.into_iter().map(neighbour).collect(),
    })
}
