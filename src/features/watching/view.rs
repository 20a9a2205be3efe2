//! A watched player in text and in JSON. The same code draws their screen for them and for their watchers.

use super::{
    Watching,
    feed::{Frame, is_out},
};
use crate::{
    features::{catacombs, hunts},
    framework::{Fields, Push, Reply, View, draw},
    rules::Event,
    text::{Canvas, Fact, Tone, fact, say},
};

/// The push that shows a watched player's move.
pub struct NextFrame<'a> {
    pub frame: &'a Frame,
    pub before: &'a Frame,
}

impl Push for NextFrame<'_> {
    fn describe(&self, _: &View) -> (Tone, Fact) {
        (Tone::Plain, fact!("watch"))
    }

    fn write(&self, canvas: &mut Canvas, view: &View) {
        draw::events(canvas, &view.of_player(&self.frame.nickname, &self.frame.survivor), &self.frame.events);
        write_frame(canvas, view, self.frame, self.frame.survivor.situation() != self.before.survivor.situation());
    }

    fn json(&self, view: &View, json: &mut Fields) {
        add_frame(view, self.frame, &self.frame.events, json);
    }
}

pub fn add_fields(view: &View, _: &Reply, json: &mut Fields) {
    if let Some(watching) = view.values.get::<Watching>() {
        let mut watch = Fields::new();
        add_frame(view, &watching.shown, &[], &mut watch);
        json.add_printed("watch", &watch.finish());
    }
}

pub fn intro(canvas: &mut Canvas, view: &View) {
    if let Some(Watching { shown, .. }) = view.values.get() {
        canvas.line(Tone::Plain, &say!(view.words(), "intro-watching", nickname = &shown.nickname));
        write_frame(canvas, view, shown, true);
    }
}

/// The prompt has the figures of the watched player, while they are out.
pub fn prompt(view: &View) -> Option<String> {
    let Watching { shown, .. } = view.values.get()?;
    let figures = if is_out(&shown.survivor) { view.of_player(&shown.nickname, &shown.survivor) } else { *view };
    Some(draw::prompt_at(&figures, say!(view.words(), "screen-watching.of", nickname = &shown.nickname)))
}

fn write_frame(canvas: &mut Canvas, view: &View, frame: &Frame, is_new: bool) {
    if let Some(outpost) = &frame.outpost {
        outpost.write(canvas, view);
    } else if is_out(&frame.survivor) {
        catacombs::write_for_spectator(canvas, &view.of_player(&frame.nickname, &frame.survivor), is_new);
    } else {
        canvas
            .line(Tone::Quiet, &say!(view.words(), "watched-away", nickname = &frame.nickname, daily = frame.in_daily));
    }
}

fn add_frame(watcher: &View, frame: &Frame, events: &[Event], json: &mut Fields) {
    let view = watcher.of_player(&frame.nickname, &frame.survivor);
    if let Some(outpost) = &frame.outpost {
        outpost.add_fields(watcher, json);
    }
    let screen = match is_out(&frame.survivor) {
        true => view.screen.name,
        false if frame.in_daily => "daily",
        false => "base",
    };
    let hunter = frame.survivor.hunt.as_ref().map(|_| &frame.survivor.hero);
    json.add("nickname", &frame.nickname).add("screen", screen).add("events", &watcher.facts(events));
    json.add("hp", &hunter.map(|hero| hero.hp)).add("max_hp", &hunter.map(|hero| hero.max_hp(view.rules)));
    json.add("hunt", &hunts::wire_hunt(&view)).add("run", &catacombs::wire_run(&view));
}
