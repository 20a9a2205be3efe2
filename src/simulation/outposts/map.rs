//! A bot's reading of the shared map: the cheapest [`Way`] to each place that is known, or next to one that is.

use std::collections::BTreeMap;

use crate::rules::outposts::{Direction, GATE, KnownPlace, PlaceId, Sight};

/// The danger that is expected of a place without signs, and of one that somebody has fled from.
const UNKNOWN_DANGER: f64 = 2.5;
const FEARED_DANGER: f64 = 7.0;

/// How to get to one place.
#[derive(Clone, Copy)]
pub struct Way {
    pub to: PlaceId,
    /// The known place that comes last before it.
    pub by: PlaceId,
    pub position: (i64, i64),
    pub first: Option<Direction>,
    pub steps: i64,
    pub danger: f64,
    /// The steps from there to the gate.
    pub depth: i64,
    pub is_lair: bool,
}

/// The known places, and the ways.
pub struct Map<'a> {
    places: Vec<Option<KnownPlace<'a>>>,
    pub ways: Vec<Way>,
}

impl<'a> Map<'a> {
    /// `dangers` is what the signs have told, and one danger is as bad as `caution` steps.
    pub fn read(sight: &Sight<'a>, dangers: &BTreeMap<PlaceId, f64>, caution: f64) -> Self {
        let mut map = Self { places: Vec::new(), ways: Vec::new() };
        for place in sight.places() {
            map.places.resize_with(usize::from(place.id), || None);
            map.places.push(Some(place));
        }
        let (depths, lairs, here) = (map.depths(), sight.lairs().collect::<Vec<_>>(), sight.member.place);
        let depth_of = |id: PlaceId| depths.get(usize::from(id)).copied().flatten();
        let (position, depth) = (map.place(here).map_or((0, 0), |at| (at.site.x, at.site.y)), depth_of(here));
        let (first, steps, danger, is_lair) = Default::default();
        let mut open =
            vec![Way { to: here, by: here, position, first, steps, danger, depth: depth.unwrap_or(0), is_lair }];
        let (cost, mut is_done) = (|way: &Way| way.steps as f64 + way.danger * caution, vec![false; depths.len()]);
        while let Some((index, _)) = open.iter().enumerate().min_by(|a, b| cost(a.1).total_cmp(&cost(b.1))) {
            let way = open.swap_remove(index);
            let Some(done @ false) = is_done.get_mut(usize::from(way.to)) else { continue };
            *done = true;
            map.ways.push(way);
            let Some(place) = map.place(way.to).filter(|_| !way.is_lair) else { continue };
            for (direction, to) in place.site.exits().filter(|(_, to)| is_done.get(usize::from(*to)) == Some(&false)) {
                let expected = map.place(to).map_or(UNKNOWN_DANGER, |next| FEARED_DANGER * f64::from(next.is_feared));
                let position = direction.step(way.position);
                open.push(Way {
                    to,
                    by: way.to,
                    position,
                    first: way.first.or(Some(direction)),
                    steps: way.steps + 1,
                    danger: way.danger + dangers.get(&to).copied().unwrap_or(expected),
                    depth: depth_of(to).unwrap_or(way.depth + 1),
                    is_lair: lairs.contains(&position),
                });
            }
        }
        map
    }

    pub fn place(&self, id: PlaceId) -> Option<&KnownPlace<'a>> {
        self.places.get(usize::from(id))?.as_ref()
    }

    /// Returns the way to a lair, or else to the unknown place that is most likely to lead there.
    pub fn towards(&self, (x, y): (i64, i64)) -> Option<&Way> {
        let guess = |way: &&Way| way.steps + 3 * ((way.position.0 - x).abs() + (way.position.1 - y).abs());
        let unknown = self.ways.iter().filter(|way| !way.is_lair && self.place(way.to).is_none());
        self.ways.iter().find(|way| way.position == (x, y)).or_else(|| unknown.min_by_key(guess))
    }

    fn depths(&self) -> Vec<Option<i64>> {
        let exits = self.places.iter().flatten().flat_map(|place| place.site.exits());
        let mut depths = vec![None; exits.map(|(_, to)| usize::from(to) + 1).fold(self.places.len(), usize::max)];
        let mut queue = std::collections::VecDeque::from([(GATE, 0)]);
        while let Some((id, depth)) = queue.pop_front() {
            let Some(unseen @ None) = depths.get_mut(usize::from(id)) else { continue };
            *unseen = Some(depth);
            queue
                .extend(self.place(id).into_iter().flat_map(|place| place.site.exits()).map(|(_, to)| (to, depth + 1)));
        }
        depths
    }
}
