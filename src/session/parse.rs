//! A line against a screen's table.

use super::{
    Action, Choice, Denial, FIXED, Request, Screen, Trade, Wind,
    menu::{self, STEPS},
    typo::{self, Suggestion},
};
use crate::session::Command;
use crate::{
    content::Content,
    rules::{
        Amount, Id, Named, Survivor,
        base::crafting::StashDirection,
        base::workshop::Supply,
        catacombs::{Direction, Move, Position},
        nickname::fold,
    },
};

#[derive(Clone, Copy)]
pub(super) struct Parser<'a> {
    pub screen: Screen,
    pub survivor: Option<&'a Survivor>,
    pub content: &'a Content,
}

pub(super) fn split_word(line: &str) -> (&str, &str) {
    line.split_once(' ').map_or((line, ""), |(word, rest)| (word, rest.trim_start()))
}

impl Parser<'_> {
    /// `line` is clean and trimmed. `None` if nothing here knows its first word.
    pub fn command(&self, line: &str) -> Option<Result<Request, Denial>> {
        if line.is_empty() {
            return Some(Ok(match self.screen {
                Screen::Stairs => self.play(Command::Run(Move::Descend)),
                Screen::Replay => Request::Wind(Wind::Move),
                _ => Request::Look,
            }));
        }
        let (word, arguments) = split_word(line);
        let elsewhere = || self.common(&fold(word), arguments).or_else(|| self.call_to_arms(line));
        self.choice(line).or_else(elsewhere).or_else(|| self.free_form(line))
    }

    /// A siege finds players in the workshop or at home, and tells them to type this.
    fn call_to_arms(&self, line: &str) -> Option<Result<Request, Denial>> {
        let in_a_menu = self.survivor.is_some() && self.screen.above().is_some();
        (in_a_menu && self.means(&fold(line), "wall")).then_some(Ok(Request::Open(Screen::Wall)))
    }

    pub fn on(&self, screen: Screen) -> Self {
        Self { screen, ..*self }
    }

    pub fn means(&self, word: &str, id: &str) -> bool {
        self.content.vocabulary.means(word, FIXED, id)
    }

    pub fn choice(&self, line: &str) -> Option<Result<Request, Denial>> {
        let choices = menu::choices(self.screen, self.survivor, self.content);
        let (word, arguments) = split_word(line);
        let label_of_several_words = || self.find(&choices, line).filter(|_| !arguments.is_empty());
        let (choice, arguments) = match label_of_several_words() {
            Some(choice) => (choice, ""),
            None => (self.find(&choices, word)?, arguments),
        };
        let usage = Denial::Usage { group: choice.group, id: choice.id };
        Some(match (&choice.action, arguments) {
            (Action::Common(common), _) => self.perform_common(*common, arguments),
            (Action::Open(Screen::Amount(supply)), "") => self.ask_amount(*supply),
            (Action::Haul(haul), _) if !arguments.is_empty() => self.haul(*haul, arguments),
            (Action::Open(screen), "") => Ok(Request::Open(*screen)),
            // `hunt safe` and `ammo 12` are the same thing: the next screen's answer, given early.
            (Action::Open(screen), _) => {
                let next = self.on(*screen);
                next.answer(arguments).unwrap_or_else(|| Err(Denial::UnknownAnswer(*screen, next.suggest(arguments))))
            }
            (Action::Set(setting), "") => Ok(Request::Set(*setting)),
            (Action::Ask(request), "") => Ok((**request).clone()),
            (Action::Errand(errand), _) => self.errand(*errand, arguments).and_then(|request| request.ok_or(usage)),
            (Action::SearchAll, "") => Ok(Request::SearchAll),
            (Action::Play(command), "") => Ok(self.play(command.clone())),
            (Action::Play(Command::Run(Move::Walk(_))), _) => self.free_form(line).unwrap_or(Err(usage)),
            (Action::Play(Command::Run(Move::Attack(None))), _) => self.weapon(&choices, arguments).ok_or(usage),
            (Action::Go, _) => position(arguments).map(|at| self.play(Command::Run(Move::Go(at)))).ok_or(usage),
            (Action::Shop, _) => match self.find(&menu::wares(), arguments) {
                Some(Choice { action: Action::Play(command), .. }) => Ok(self.play(command.clone())),
                _ => Err(usage),
            },
            _ => Err(usage),
        })
    }

    fn answer(&self, line: &str) -> Option<Result<Request, Denial>> {
        self.choice(line).or_else(|| self.free_form(line))
    }

    fn find<'c>(&self, choices: &'c [Choice], typed: &str) -> Option<&'c Choice> {
        if let Ok(key) = typed.trim_end_matches(['.', ')']).parse::<usize>() {
            return choices.iter().find(|choice| choice.key == Some(key));
        }
        let word = fold(typed);
        choices.iter().find(|choice| self.content.vocabulary.means(&word, choice.group, &choice.id))
    }

    fn ask_amount(&self, supply: Supply) -> Result<Request, Denial> {
        let hero = &self.survivor.ok_or(Denial::Rules(crate::rules::NOT_NOW))?.hero;
        crate::rules::base::workshop::check_buy(hero, supply, Amount::All, &self.content.rules)
            .map_err(Denial::Rules)?;
        Ok(Request::Open(Screen::Amount(supply)))
    }

    /// `ITEM`, `ITEM N`, `ITEM all` or `all`.
    fn haul(&self, haul: StashDirection, arguments: &str) -> Result<Request, Denial> {
        if self.means(&fold(arguments), "all") {
            return Ok(self.play(Command::Haul(haul, None, Amount::All)));
        }
        let (item, amount) = self.item_and_amount(arguments)?;
        Ok(self.play(Command::Haul(haul, Some(item), amount.unwrap_or(Amount::All))))
    }

    /// `ITEM`, `ITEM N` or `ITEM all`.
    pub fn item_and_amount(&self, arguments: &str) -> Result<(Id, Option<Amount>), Denial> {
        let (arguments, hero) = (fold(arguments), self.survivor.map(|survivor| &survivor.hero));
        // What the content has lost is still the hero's.
        let held = hero.into_iter().flat_map(|hero| hero.backpack.stacks().iter().chain(hero.stash.stacks()));
        let items: Vec<&Id> = self.content.rules.hunts.prices.keys().chain(held.map(|stack| &stack.item)).collect();
        let vocabulary = &self.content.vocabulary;
        let named = |name: &str| items.iter().find(|item| vocabulary.means(name, "item", item)).map(|item| **item);
        match (named(&arguments), arguments.rsplit_once(' ').and_then(|(name, count)| Some((named(name)?, count)))) {
            (Some(item), _) => Ok((item, None)),
            (_, Some((item, count))) => {
                Ok((item, Some(if self.means(count, "all") { Amount::All } else { amount(count)? })))
            }
            _ => {
                let name = arguments.trim_end_matches(|letter: char| letter.is_ascii_digit() || letter == ' ');
                Err(Denial::UnknownItem(typo::nearest(
                    name,
                    items.iter().flat_map(|item| vocabulary.words("item", item)),
                )))
            }
        }
    }

    /// The word on offer here that is nearest to the line's first.
    pub fn suggest(&self, line: &str) -> Option<Suggestion> {
        let (choices, vocabulary) = (menu::choices(self.screen, self.survivor, self.content), &self.content.vocabulary);
        let here = choices.iter().flat_map(|choice| vocabulary.words(choice.group, &choice.id));
        let anywhere = self.usable_commons().flat_map(|common| vocabulary.words(FIXED, common.name()));
        typo::nearest(split_word(line).0, here.chain(anywhere))
    }

    fn weapon(&self, choices: &[Choice], name: &str) -> Option<Request> {
        match &self.find(choices, name)?.action {
            Action::Play(attack @ Command::Run(Move::Attack(Some(_)))) => Some(self.play(attack.clone())),
            _ => None,
        }
    }

    /// The answers that no table can list: amounts, pages and paths.
    fn free_form(&self, line: &str) -> Option<Result<Request, Denial>> {
        let buy = |supply| Some(amount(line).map(|amount| self.play(Command::Buy(supply, amount))));
        match self.screen {
            Screen::Hospital => buy(Supply::Health),
            Screen::Amount(supply) => buy(supply),
            Screen::Market => number(line).map(|page| Ok(Request::Trade(Trade::Page(Some(page))))),
            Screen::Board => self.path(line).map(|path| Ok(self.play(Command::Run(Move::Walk(path))))),
            _ => None,
        }
    }

    fn path(&self, line: &str) -> Option<Vec<Direction>> {
        let step = |word: &str| STEPS.iter().find(|(id, _)| self.means(word, id)).map(|(_, direction)| *direction);
        let mut path = Vec::new();
        for word in fold(line).split_whitespace() {
            match step(word) {
                Some(direction) => path.push(direction),
                None => {
                    for letter in word.chars() {
                        path.push(step(letter.encode_utf8(&mut [0; 4]))?);
                    }
                }
            }
        }
        Some(path)
    }

    fn play(&self, command: Command) -> Request {
        let then = match (&command, self.screen) {
            (Command::ReturnToRun, _) => Screen::Resume,
            (Command::AbandonRun, _) if self.survivor.is_some_and(|survivor| survivor.in_daily) => Screen::Base,
            (Command::AbandonRun, _) => Screen::Difficulty,
            (Command::Run(Move::Descend), _) => Screen::Board,
            (_, Screen::Hospital) => Screen::Base,
            (_, Screen::Amount(_) | Screen::Attachments) => Screen::Bench,
            (_, screen) => screen,
        };
        Request::Play { command, then }
    }
}

/// A number too large to hold is still a number, and gets the refusal that names the largest.
pub(super) fn number(text: &str) -> Option<u64> {
    let digits = !text.is_empty() && text.bytes().all(|byte| byte.is_ascii_digit());
    digits.then(|| text.parse().unwrap_or(u64::MAX))
}

fn amount(text: &str) -> Result<Amount, Denial> {
    number(text).filter(|count| *count > 0).map(Amount::Exactly).ok_or(Denial::BadAmount)
}

fn position(text: &str) -> Option<Position> {
    let mut numbers = text.split([' ', ',']).filter(|part| !part.is_empty()).map(number);
    let mut coordinate = || Some(u8::try_from(numbers.next()??).unwrap_or(u8::MAX));
    let position = Position { row: coordinate()?, column: coordinate()? };
    numbers.next().is_none().then_some(position)
}
