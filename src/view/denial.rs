//! Saying no, and what to type instead.

use super::{
    Scene, choice, help,
    page::{Page, Tone, unbroken_list},
    words::{Fact, Value, Words, fact, key, name, say},
};
use crate::{
    rules::{Refusal, base::crafting::StashDirection, nickname::NicknameError},
    session::{Denial, PASSWORD_LENGTH, Screen},
    world::{Mailing, Rebuff, Term},
};

/// The name is JSON mode's `error`, so it may never change.
pub fn describe(denial: Denial, scene: &Scene) -> Fact {
    match denial {
        Denial::Rules(refusal) => describe_refusal(refusal),
        Denial::Unknown(_) | Denial::UnknownAnswer(..) => fact!("unknown_command"),
        Denial::UnknownItem(_) => fact!("unknown_item"),
        Denial::UnknownTopic(_) => fact!("unknown_topic"),
        Denial::BadAmount => fact!("bad_amount"),
        Denial::Usage { group, id } => {
            let forms = scene.words().optional(&key(["forms-", &id])).map(String::from);
            fact!("bad_argument", usage = forms.unwrap_or_else(|| choice::usage(scene.words(), group, &id)))
        }
        Denial::InCombat => fact!("in_combat"),
        Denial::NoWayBack => fact!("no_way_back"),
        Denial::NotAtBase => fact!("not_at_base"),
        Denial::LineTooLong { limit } => fact!("line_too_long", limit),
        Denial::BadEncoding => fact!("bad_encoding"),
        Denial::BadJson => fact!("bad_json"),
        Denial::Stale => fact!("stale"),
        Denial::SaveFailed => fact!("save_failed"),
        Denial::Interrupted => fact!("interrupted"),
        Denial::Nickname(NicknameError::NotLetters) => fact!("nickname_not_letters"),
        Denial::Nickname(NicknameError::MixedAlphabets) => fact!("nickname_mixed_alphabets"),
        Denial::Nickname(NicknameError::Length(length)) => {
            fact!("nickname_length", length, allowed = scene.rules.hero.nickname_letters)
        }
        Denial::NicknameTaken => fact!("nickname_taken"),
        Denial::AccountUnreadable => fact!("account_unreadable"),
        Denial::NoPassword => fact!("no_password"),
        Denial::PasswordLength => fact!("password_length", allowed = PASSWORD_LENGTH),
        Denial::PasswordsDiffer => fact!("passwords_differ"),
        Denial::WrongPassword => fact!("wrong_password"),
        Denial::LoginFailed => fact!("login_failed"),
        Denial::TooManyLogins => fact!("too_many_logins"),
        Denial::TooManyRegistrations => fact!("too_many_registrations"),
        Denial::TooManyMessages => fact!("too_many_messages"),
        Denial::NotOnline => fact!("not_online"),
        Denial::TellSelf => fact!("tell_self"),
        Denial::World(rebuff) => describe_rebuff(rebuff),
        Denial::Banned(term) => sanction("banned", term),
        Denial::Muted(term) => sanction("muted", term),
        Denial::NoSuchPlayer => fact!("no_such_player"),
        Denial::NotYourself => fact!("not_yourself"),
        Denial::AwayFromBase => fact!("away_from_base"),
        Denial::TooManyIgnored { most } => fact!("too_many_ignored", most),
        Denial::NotIgnored => fact!("not_ignored"),
        Denial::WatchingForbidden => fact!("watching_forbidden"),
        Denial::GiftRefused => fact!("gift_refused"),
        Denial::OwnLot => fact!("own_lot"),
        Denial::NotYourLot => fact!("not_your_lot"),
        Denial::NoNeighbour => fact!("no_neighbour"),
        Denial::NeighbourIsStocked => fact!("neighbour_is_stocked"),
    }
}

fn sanction(name: &'static str, term: Term) -> Fact {
    let ms = if let Term::Left { ms } = term { ms } else { 0 };
    Fact { name, ..fact!("", for_good = term == Term::ForGood, left = Value::Duration { ms }) }
}

pub fn describe_rebuff(rebuff: Rebuff) -> Fact {
    match rebuff {
        Rebuff::PostFull { mailing: Mailing::Letter, own, most } => fact!("mailbox_full", own, most),
        Rebuff::PostFull { mailing: Mailing::Gift, own, most } => fact!("too_many_gifts", own, most),
        Rebuff::TooManyReports => fact!("too_many_reports"),
        Rebuff::NoSuchLot => fact!("no_such_lot"),
        Rebuff::TooManyLots { most } => fact!("too_many_lots", most),
        Rebuff::NoSuchRow => fact!("no_such_row"),
        Rebuff::NoReplay => fact!("no_replay"),
        Rebuff::ReplayHidden => fact!("replay_hidden"),
    }
}

fn describe_refusal(refusal: Refusal) -> Fact {
    match refusal {
        Refusal::Plain(name) => Fact { name, ..fact!("") },
        Refusal::NotEnoughCoins { short_by } => fact!("not_enough_coins", short_by),
        Refusal::NotEnoughEnergy { need } => fact!("not_enough_energy", need),
        Refusal::TooMany { most } => fact!("too_many", most),
        Refusal::NoWeapon(weapon) => fact!("no_weapon", weapon = name("find", weapon)),
        Refusal::NoBoost(kit) => fact!("no_boost", thing = name("find", kit)),
        Refusal::NotEnoughItems { item, short_by } => {
            fact!("not_enough_items", item = Value::LowerName("item", item), short_by)
        }
        Refusal::NothingToMove(haul) => {
            fact!("nothing_to_move", from = if haul == StashDirection::Put { "backpack" } else { "stash" })
        }
        Refusal::WeaponNotOwned(weapon) => fact!("weapon_not_owned", weapon = Value::Name("weapon", weapon)),
    }
}

/// A few words, to stand beside a choice or in a sentence.
pub fn reason(words: Words, refusal: Refusal) -> String {
    words.fact("reason", &describe_refusal(refusal))
}

pub fn write(page: &mut Page, scene: &Scene, denial: Denial) {
    let words = scene.words();
    let sentence = match denial {
        Denial::Rules(refusal) => say!(words, "refused", reason = Value::from(reason(words, refusal))),
        _ => words.fact("error", &describe(denial, scene)),
    };
    let guess = denial.suggestion().map(|word| say!(words, "refused.guess", word = word.to_string()));
    page.line(Tone::Bad, &[sentence].into_iter().chain(guess).collect::<Vec<_>>().join(" "));
    if matches!(denial, Denial::UnknownTopic(_)) {
        help::topics(page, scene);
    }
    if let Denial::UnknownAnswer(screen, _) = denial {
        let choices = Scene { screen, ..*scene }.choices();
        let choices = unbroken_list(choices.iter().map(|listed| choice::usage(words, listed.group, &listed.id)));
        page.list(Tone::Plain, &say!(words, "refused.after", choices));
    }
    let wrong_choice = matches!(
        denial,
        Denial::Rules(_) | Denial::Unknown(_) | Denial::InCombat | Denial::NoWayBack | Denial::LineTooLong { .. }
    );
    if wrong_choice && scene.screen != Screen::Bye && !scene.style.detailed {
        page.list(Tone::Plain, &say!(words, "refused.hint", choices = choice::typable(scene)));
    }
}
