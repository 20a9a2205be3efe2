//! `help`: this screen and the commands that work everywhere, or one topic. The features declare their own topics.

use super::base::BASE;
use crate::{
    framework::{
        Call, Choice, Command, CommandError, Context, FIXED, Feature, Hint, InHelp, Outcome, Section, Topic, View,
        handler, menu,
    },
    rules::{Dice, Id, Nickname, Survivor, nickname::fold},
    text::{Canvas, TableRow, Tone, key, say, unbroken_list},
};

pub static FEATURE: Feature = Feature {
    commands: &[Command::running("help", handler!(help)).everywhere(1, InHelp::Hidden).also_before_login()],
    ..Feature::NONE
};

/// Below this width the commands are only named, so that they fit one screen.
const TABLE_MIN_COLUMNS: usize = 60;

struct GeneralHelp;

struct Explanation(&'static Topic);

async fn help(context: &mut Context<'_>, call: Call<'_>) -> Outcome {
    let (view, word) = (context.view(), fold(call.arguments));
    let words = |topic: &&'static Topic| view.content.vocabulary.words("topic", topic.id);
    let is_command = || menu::everywhere(&view).any(|(id, _)| context.means(&word, id));
    match view.registry.topics.iter().find(|topic| words(topic).any(|known| known == word)) {
        Some(topic) if !word.is_empty() => Ok(Explanation(topic).into()),
        _ if word.is_empty() || is_command() => Ok(GeneralHelp.into()),
        _ => {
            let topics: Vec<_> = view.registry.topics.iter().map(|topic| ("topic", Id::of(topic.id))).collect();
            let nearest = menu::suggest(&view, &word, &topics);
            Err(CommandError::unknown("unknown_topic", nearest, Hint::Custom(list_topics)))
        }
    }
}

impl Section for GeneralHelp {
    fn write(&self, canvas: &mut Canvas, view: &View) {
        let words = view.words();
        canvas.line(Tone::Plain, &words.optional(&key(["help-", view.screen.name])).unwrap_or_default());
        canvas.list(Tone::Plain, &say!(words, "help.here", choices = menu::typable(view)));
        if !view.screen.is_secret {
            let inputs = (words.0.serial, view.screen == &BASE, view.player.is_some(), view.style.all_languages);
            canvas.recall(("help", inputs), |canvas| list_commands(canvas, view));
        }
    }
}

impl Section for Explanation {
    fn write(&self, canvas: &mut Canvas, view: &View) {
        // A visitor is shown what a new hero would be.
        let newcomer =
            Nickname::parse("newcomer").ok().map(|name| (name, Survivor::new(Dice::new([0; 32]), view.rules)));
        let player = view.player.or(newcomer.as_ref().map(|(name, survivor)| (name, survivor)));
        canvas.title(&view.words().label("topic", self.0.id));
        (self.0.write)(canvas, &View { player, ..*view });
    }

    /// Two languages would not fit the screen.
    fn is_translated(&self) -> bool {
        false
    }
}

fn list_commands(canvas: &mut Canvas, view: &View) {
    let words = view.words();
    let (mut rows, mut brief, mut social) = (Vec::new(), Vec::new(), Vec::new());
    for (id, command) in menu::everywhere(view) {
        let is_available = || Choice::unlisted(Id::of(id), command).refusal(view).is_none();
        match command.everywhere.map(|(_, listed)| listed) {
            // A player has so many commands that those which explain themselves get no row.
            Some(InHelp::Brief) if view.player.is_some() => {
                brief.extend(is_available().then(|| menu::usage(words, FIXED, id)));
            }
            Some(InHelp::Row | InHelp::Brief) => rows.push(id),
            Some(InHelp::Social) => social.push(words.lower_label(FIXED, id)),
            Some(InHelp::Hidden) | None => {}
        }
    }
    let in_one_line = |canvas: &mut Canvas, key, commands: Vec<String>| {
        canvas.list(Tone::Plain, &say!(words, key, commands = unbroken_list(commands)))
    };
    let languages = view.content.locales().iter().map(|locale| &*locale.language).collect::<Vec<_>>().join(", ");
    if canvas.width < TABLE_MIN_COLUMNS || view.style.all_languages {
        let usages = rows.iter().map(|id| menu::usage(words, FIXED, id));
        in_one_line(canvas, "help.everywhere", usages.chain([languages]).chain(brief).collect());
    } else {
        let mut table = menu::command_rows(words, &rows);
        table.push(TableRow::new(format!("  {languages}"), say!(words, "common-language")));
        canvas.table(&table);
        if !brief.is_empty() {
            in_one_line(canvas, "help_also", brief);
        }
    }
    if view.player.is_some() {
        in_one_line(canvas, "help_social", social);
        list_topics(canvas, view);
    }
}

fn list_topics(canvas: &mut Canvas, view: &View) {
    let topics = unbroken_list(view.registry.topics.iter().map(|topic| menu::usage(view.words(), "topic", topic.id)));
    canvas.list(Tone::Plain, &say!(view.words(), "manual", topics));
}
