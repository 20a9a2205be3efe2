//! `help`: this screen, then the commands that work everywhere.

use super::{
    Scene, choice,
    page::{Page, Row, Tone, unbroken_list},
    words::{key, say},
};
use crate::{
    rules::Named,
    session::{Common, FIXED, Screen, Topic},
};

/// Below this width the commands are only named, so that they fit one screen.
const TABLE_MIN_COLUMNS: usize = 60;

pub fn write(page: &mut Page, scene: &Scene) {
    let words = scene.words();
    page.line(Tone::Plain, &words.optional(&key(["help-", scene.screen.name()])).unwrap_or_default());
    page.list(Tone::Plain, &say!(words, "help.here", choices = choice::typable(scene)));
    if !scene.screen.is_secret() {
        let inputs = (words.0.serial, scene.screen == Screen::Base, scene.player.is_some(), scene.style.all_languages);
        page.recall(("help", inputs), |page| everywhere(page, scene));
    }
}

fn everywhere(page: &mut Page, scene: &Scene) {
    let words = scene.words();
    let works_here = |common: &Common| match common {
        Common::Help | Common::Back | Common::Text => false,
        Common::Password => scene.screen == Screen::Base,
        _ => scene.player.is_some() || common.works_before_login(),
    };
    let languages: Vec<&str> = scene.content.locales().iter().map(|locale| &*locale.language).collect();
    let in_one_line = |page: &mut Page, key, commands: Vec<String>| {
        page.list(Tone::Plain, &say!(words, key, commands = unbroken_list(commands)))
    };
    let (social, common): (Vec<Common>, Vec<Common>) =
        Common::all().filter(works_here).partition(|common| common.is_social());
    // With so many commands, those that explain themselves get no row.
    let (plain, common): (Vec<Common>, Vec<Common>) = common.into_iter().partition(|common| {
        !social.is_empty()
            && matches!(common, Common::Save | Common::Json | Common::Color | Common::Password | Common::Exit)
    });
    let usages = |commands: &[Common]| {
        commands.iter().map(|common| choice::usage(words, FIXED, common.name())).collect::<Vec<_>>()
    };
    let common = common
        .into_iter()
        .map(|common| (choice::usage(words, FIXED, common.name()), say!(words, &key(["common-", common.name()]))));
    let commands = common.chain([(languages.join(", "), say!(words, "common-language"))]);
    if page.width < TABLE_MIN_COLUMNS || scene.style.all_languages {
        in_one_line(page, "help.everywhere", commands.map(|(usage, _)| usage).chain(usages(&plain)).collect());
    } else {
        page.table(&commands.map(|(usage, about)| Row::new(format!("  {usage}"), about)).collect::<Vec<_>>());
        if !plain.is_empty() {
            in_one_line(page, "help_also", usages(&plain));
        }
    }
    if scene.player.is_some() {
        in_one_line(page, "help_social", social.iter().map(|common| words.lower_label(FIXED, common.name())).collect());
        topics(page, scene);
    }
}

pub fn topics(page: &mut Page, scene: &Scene) {
    let topics = unbroken_list(Topic::all().map(|topic| choice::usage(scene.words(), "topic", topic.name())));
    page.list(Tone::Plain, &say!(scene.words(), "manual", topics));
}
