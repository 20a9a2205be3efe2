//! The arguments of the commands that are about other players.

use super::{
    Chart, Common, Denial, Errand, Radio, Request, Screen, Trade, Wall,
    parse::{Parser, number, split_word},
    text,
};
use crate::{
    rules::{Amount, Named, Nickname, catacombs::Difficulty, nickname::fold, trade::Offer},
    world::Aisle,
};

impl Parser<'_> {
    pub(super) fn social(&self, common: Common, arguments: &str) -> Result<Request, Denial> {
        let (first, rest) = split_word(arguments);
        let request = match common {
            Common::Top if arguments.is_empty() || page(arguments).is_some() => {
                page(arguments).map(|page| Request::Top { chart: None, page })
            }
            Common::Top => {
                self.chart(first).zip(page(rest)).map(|(chart, page)| Request::Top { chart: Some(chart), page })
            }
            Common::Replay => {
                let chart = self.chart(first).filter(|chart| *chart != Chart::Builders);
                chart.zip(page(rest)).map(|(chart, rank)| Request::Replay { chart, rank })
            }
            Common::Watch => nickname(arguments).map(Request::Watch),
            Common::Fortify => positive(arguments).map(|coins| Request::Wall(Wall::Fortify(coins))),
            Common::Give => nickname(first).filter(|_| !rest.is_empty()).map(|to| self.give(to, rest)).transpose()?,
            _ => self.radio(common, arguments).map(Request::Radio),
        };
        request.ok_or(common.usage())
    }

    /// `None` if the arguments are not of the errand's form.
    pub(super) fn errand(&self, errand: Errand, arguments: &str) -> Result<Option<Request>, Denial> {
        let lot = || number(arguments.trim_start_matches(['#', '№']));
        let trade = match (errand, arguments) {
            (Errand::Aid, "") => return Ok(Some(Request::Wall(Wall::Aid(None)))),
            (Errand::Aid, _) => return Ok(nickname(arguments).map(|to| Request::Wall(Wall::Aid(Some(to))))),
            (Errand::Sell, _) => self.sale(arguments)?,
            (Errand::Buy, _) => lot().map(|lot| Trade::Buy { lot }),
            (Errand::Cancel, _) => lot().map(|lot| Trade::Cancel { lot }),
            (Errand::Page, "") => Some(Trade::Page(None)),
            (Errand::Page, _) => page(arguments).map(|page| Trade::Page(Some(page))),
            (Errand::Find, _) if arguments.is_empty() || self.means(&fold(arguments), "all") => {
                Some(Trade::Browse(Aisle::All))
            }
            (Errand::Find, _) => Some(Trade::Browse(Aisle::Item(self.item_and_amount(arguments)?.0))),
        };
        Ok(trade.map(Request::Trade))
    }

    fn radio(&self, common: Common, arguments: &str) -> Option<Radio> {
        let word = fold(arguments);
        match (common, arguments) {
            (Common::Who, _) => page(arguments).map(|page| Radio::Who { page }),
            (Common::Say, _) => text::chat(arguments).map(Radio::Say),
            (Common::Tell, _) => {
                let (name, message) = split_word(arguments);
                nickname(name).zip(text::chat(message)).map(|(to, message)| Radio::Tell(to, message))
            }
            (Common::Mail, _) if self.means(&word, "clear") => Some(Radio::ClearMail),
            (Common::Mail, _) => page(arguments).map(|page| Radio::Mail { page }),
            (Common::News, _) => page(arguments).map(|page| Radio::News { page }),
            (Common::Ignore, "") => Some(Radio::Ignored),
            (Common::Ignore | Common::Unignore, _) => {
                nickname(arguments).map(|other| Radio::Ignore(other, common == Common::Ignore))
            }
            (Common::Quiet, _) => self.switch(&word).map(Radio::Quiet),
            (Common::Watchers, "") => Some(Radio::Watchers(None)),
            (Common::Watchers, _) => self.switch(&word).map(|on| Radio::Watchers(Some(on))),
            (Common::Report, _) => text::chat(arguments).map(Radio::Report),
            _ => None,
        }
    }

    fn chart(&self, word: &str) -> Option<Chart> {
        let word = fold(word);
        let runs = Difficulty::all().find(|level| self.content.vocabulary.means(&word, "difficulty", level.name()));
        let others = [("daily", Chart::Today), ("yesterday", Chart::Yesterday), ("builders", Chart::Builders)];
        let named = || others.into_iter().find(|(id, _)| self.means(&word, id)).map(|(_, chart)| chart);
        runs.map(Chart::Runs).or_else(named).or_else(|| word.parse().ok().map(Chart::Day))
    }

    /// `COINS`, `COINS coins`, `ITEM`, `ITEM N` or `ITEM all`.
    fn give(&self, to: Nickname, what: &str) -> Result<Request, Denial> {
        let (count, unit) = split_word(what);
        let in_coins = unit.is_empty() || self.means(&fold(unit), "coins");
        let offer = match number(count) {
            None if self.screen == Screen::Wall && self.means(&fold(what), "medkit") => {
                return Ok(Request::Wall(Wall::Aid(Some(to))));
            }
            Some(coins @ 1..) if in_coins => Offer::Coins(coins),
            _ if !count.starts_with(char::is_alphabetic) => return Err(Common::Give.usage()),
            _ => {
                let (item, amount) = self.item_and_amount(what)?;
                Offer::Items(item, amount.unwrap_or(Amount::Exactly(1)))
            }
        };
        Ok(Request::Trade(Trade::Give(to, offer)))
    }

    /// `ITEM N PRICE`. The count is never left out: `scrap 3` could be taken either way.
    fn sale(&self, arguments: &str) -> Result<Option<Trade>, Denial> {
        let Some((what, Some(price))) = arguments.rsplit_once(' ').map(|(what, price)| (what, positive(price))) else {
            return Ok(None);
        };
        let (item, amount) = self.item_and_amount(what)?;
        Ok(amount.map(|amount| Trade::Sell { item, amount, price }))
    }
}

fn nickname(word: &str) -> Option<Nickname> {
    Nickname::parse(word.trim_end_matches([',', ':'])).ok()
}

fn positive(text: &str) -> Option<u64> {
    number(text).filter(|count| *count > 0)
}

fn page(text: &str) -> Option<u64> {
    if text.is_empty() { Some(1) } else { positive(text) }
}
