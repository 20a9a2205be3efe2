//! How a bot decides. Its [`Strategy`] plays both hunts and the catacombs fairly well, and asks only for what the
//! screen offers.

use rand::{RngExt, seq::IteratorRandom};

use super::client::{Hero, Reply};

const LOW_ENERGY: u64 = 50;
const LOW_AMMO: u64 = 15;
const LOW_DURABILITY: u64 = 30;
const RICH: u64 = 9000;

/// What one bot remembers between its commands.
#[derive(Default)]
pub struct Strategy {
    /// What is left to do before leaving the base. Each errand is a menu and the choice to try there.
    errands: Vec<(&'static str, &'static str)>,
    errands_planned: bool,
    /// The choice to try in the menu that the bot has just opened.
    purpose: Option<&'static str>,
}

impl Strategy {
    pub fn next_command(&mut self, reply: &Reply) -> String {
        let enabled = || reply.choices.iter().filter(|choice| choice.enabled).map(|choice| choice.id.as_str());
        let first_of = |ids: &[&'static str]| ids.iter().copied().find(|id| enabled().any(|offered| offered == *id));
        let any = || enabled().choose(&mut rand::rng());
        let chance = |share: f64| rand::rng().random_bool(share);
        let (hp, max_hp) = match (&reply.run, &reply.hero) {
            (Some(run), _) => (run.hp, run.max_hp),
            (None, hero) => hero.as_ref().map_or((0, 0), |hero| (hero.hp, hero.max_hp)),
        };
        let heal = first_of(&["medkit"]).filter(|_| hp < max_hp / 3);
        let command = heal.or_else(|| match reply.screen.as_str() {
            "base" => reply.hero.as_ref().map(|hero| self.at_the_base(hero, chance(0.4))),
            "hunts" | "level_up" | "difficulty" => any(),
            "hunt" => first_of(if chance(0.5) { &["search"] } else { &["all"] }),
            "combat" => first_of(&["shoot", "retreat", "panic"]),
            "stealth" => {
                if hp < max_hp {
                    first_of(&["flee"])
                } else {
                    any()
                }
            }
            "resume" => first_of(if chance(0.3) { &["new"] } else { &["start"] }),
            "confirm" => first_of(&["yes"]),
            "board" => first_of(if chance(0.5) { &["explore", "s", "d"] } else { &["explore", "d", "s"] }),
            "fight" => first_of(&["attack"]),
            "stairs" => first_of(if chance(0.3) { &["base"] } else { &["down"] }),
            "amount" => first_of(&["all"]),
            _ => match self.purpose.take() {
                Some("any") => any(),
                purpose => first_of(&[purpose?]),
            },
        });
        command.unwrap_or("back").to_owned()
    }

    fn at_the_base(&mut self, hero: &Hero, descend: bool) -> &'static str {
        if !hero.backpack.is_empty() {
            return "buyer";
        }
        if !std::mem::replace(&mut self.errands_planned, true) {
            let needs = [
                (hero.coins > RICH, "workshop weapons", "any"),
                (hero.coins > RICH, "workshop armour", "any"),
                (hero.durability < LOW_DURABILITY, "workshop bench", "repair"),
                (hero.ammo < LOW_AMMO, "workshop bench", "ammo"),
                (hero.energy < LOW_ENERGY, "home", "rest"),
                (hero.hp < hero.max_hp, "hospital", "all"),
            ];
            self.errands = needs.into_iter().filter(|need| need.0).map(|(_, menu, choice)| (menu, choice)).collect();
        }
        if let Some((menu, choice)) = self.errands.pop() {
            self.purpose = Some(choice);
            return menu;
        }
        self.errands_planned = false;
        if descend { "catacombs" } else { "hunt" }
    }
}
