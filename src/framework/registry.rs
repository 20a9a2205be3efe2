//! The [`Registry`] holds what all the features have declared, sorted for quick use.

use super::{Behaviour, Command, Feature, Reader, Screen, Topic};
use crate::{
    rules::{Event, Survivor},
    storage::Collection,
    text::{Fact, Tone, Words, fact},
};

/// Every feature's commands, screens, topics and hooks.
pub struct Registry {
    pub features: &'static [&'static Feature],
    /// The commands that work on every screen, in the order of `help`.
    pub everywhere: Vec<&'static Command>,
    /// The commands that work at the base and in all its menus.
    pub direct: Vec<&'static Command>,
    pub topics: Vec<&'static Topic>,
    menus: Vec<(&'static Screen, Vec<&'static Command>)>,
    readers: Vec<(&'static Screen, Reader)>,
    default_screens: Vec<&'static Screen>,
}

impl Registry {
    pub fn new(features: &'static [&'static Feature]) -> Self {
        let commands = || features.iter().flat_map(|feature| feature.commands);
        let mut everywhere: Vec<_> = commands().filter(|command| command.everywhere.is_some()).collect();
        everywhere.sort_by_key(|command| command.everywhere.map(|(position, _)| position));
        let mut topics: Vec<_> = features.iter().flat_map(|feature| feature.topics).collect();
        topics.sort_by_key(|topic| topic.position);

        let mut offers: Vec<_> = commands().filter_map(|command| Some((command.menu?, command))).collect();
        offers.sort_by_key(|((_, position), _)| *position);
        let mut menus: Vec<(&Screen, Vec<&Command>)> = Vec::new();
        for ((screen, _), command) in offers {
            match menus.iter_mut().find(|(known, _)| *known == screen) {
                Some((_, menu)) => menu.push(command),
                None => menus.push((screen, vec![command])),
            }
        }
        let is_direct =
            |command: &&Command| command.is_direct || command.menu.is_some_and(|(screen, _)| screen.shares_its_menu);
        Self {
            features,
            everywhere,
            direct: commands().filter(is_direct).collect(),
            topics,
            menus,
            readers: features.iter().flat_map(|feature| feature.readers).copied().collect(),
            default_screens: features.iter().flat_map(|feature| feature.default_screens).copied().collect(),
        }
    }

    pub fn commands(&self) -> impl Iterator<Item = &'static Command> + use<> {
        self.features.iter().flat_map(|feature| feature.commands)
    }

    /// Returns one hook of each feature that has it.
    pub fn hooks<T>(&self, hook: impl Fn(&'static Feature) -> Option<T>) -> impl Iterator<Item = T> {
        self.features.iter().copied().filter_map(hook)
    }

    /// Lists every screen, some more than once.
    pub fn screens(&self) -> impl Iterator<Item = &'static Screen> {
        let opened =
            |command: &Command| if let Behaviour::Open(screen) = command.behaviour { Some(screen) } else { None };
        let declared =
            self.features.iter().flat_map(|feature| feature.default_screens.iter().chain(feature.other_screens));
        declared.copied().chain(self.menus.iter().map(|(screen, _)| *screen)).chain(self.commands().filter_map(opened))
    }

    pub fn screen(&self, id: &str) -> Option<&'static Screen> {
        self.screens().find(|screen| screen.id == id)
    }

    pub fn collections(&self) -> Vec<Collection> {
        self.features.iter().flat_map(|feature| feature.collections).copied().collect()
    }

    /// Returns the commands in a screen's menu, in order.
    pub fn menu(&self, screen: &Screen) -> &[&'static Command] {
        self.menus.iter().find(|(known, _)| *known == screen).map_or(&[], |(_, menu)| menu)
    }

    pub fn readers(&self, screen: &'static Screen) -> impl Iterator<Item = Reader> {
        self.readers.iter().filter(move |(known, _)| *known == screen).map(|(_, reader)| *reader)
    }

    /// Returns `wanted` if the survivor can be on it, and otherwise the screen that their situation calls for.
    pub fn screen_for(&self, wanted: &'static Screen, survivor: &Survivor) -> &'static Screen {
        let is_possible = wanted.situations.is_empty() || wanted.situations.contains(&survivor.situation());
        if is_possible { wanted } else { self.default_screen(survivor).unwrap_or(wanted) }
    }

    /// Returns the screen that a survivor's situation calls for.
    pub fn default_screen(&self, survivor: &Survivor) -> Option<&'static Screen> {
        let situation = survivor.situation();
        self.default_screens.iter().copied().find(|screen| screen.situations.first() == Some(&situation))
    }

    /// Describes an event in the words of the feature that it belongs to.
    pub fn describe(&self, event: &Event, words: Words) -> (Tone, Fact) {
        let described = self.hooks(|feature| feature.describe_event).find_map(|describe| describe(event, words));
        described.unwrap_or_else(|| (Tone::Plain, fact!("unknown")))
    }
}
