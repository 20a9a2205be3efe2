//! The base: the screen [`BASE`], whose menu the other features fill, and the commands for finding one's way about.

use crate::{
    framework::{
        Call, Command, CommandError, Context, Feature, Hint, InHelp, Outcome, Reply, Screen, Topic, View, draw, handler,
    },
    rules::Situation,
    text::{Canvas, Tone, fact, say},
};

pub static FEATURE: Feature = Feature {
    commands: &[
        Command::running("look", handler!(look)).everywhere(2, InHelp::Row).also_before_login(),
        Command::running("back", handler!(back)).everywhere(15, InHelp::Hidden).also_before_login(),
        Command::opening("base", &BASE).direct(),
    ],
    topics: &[Topic {
        position: 30,
        id: "typing",
        write: |canvas, view| canvas.line(Tone::Plain, &say!(view.words(), "manual-typing")),
    }],
    default_screens: &[&BASE],
    ..Feature::NONE
};

pub static BASE: Screen =
    Screen { after_reply: Some(draw_base), shares_its_menu: true, ..Screen::new("base", &[Situation::Base]) };

async fn look(_: &mut Context<'_>, call: Call<'_>) -> Outcome {
    call.expect_no_arguments().map(|()| Reply::screen())
}

async fn back(context: &mut Context<'_>, call: Call<'_>) -> Outcome {
    call.expect_no_arguments()?;
    match (call.screen.back, call.screen.above) {
        (Some(go_back), _) => go_back(context, call).await,
        (None, Some(above)) => Ok(context.open(above)),
        (None, None) => Err(CommandError::hinting(fact!("no_way_back"), Hint::Choices)),
    }
}

fn draw_base(canvas: &mut Canvas, view: &View, reply: &Reply) {
    if reply.draw {
        draw::screen(canvas, view);
        // A player who comes home with a story to tell has no row to spare for the footer.
        if reply.last_events().is_none() {
            canvas.line(Tone::Quiet, &say!(view.words(), "screen-base.footer"));
        }
    }
}
