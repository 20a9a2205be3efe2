//! A [`Teller`] puts an outpost's things, people and numbers into one player's language.

use super::super::{seen::Seen, store::Snapshot};
use crate::{
    content::OutpostContent,
    framework::{View, print_json},
    rules::{
        Id, Named, Nickname,
        outposts::{
            Bonuses, Chronicle, Deeds, Goods, MemberId, Name, Sight,
            tables::{ItemKind, PlaceKind, Power, Profession, Range, Table, Tables, Text, Thing, Weapon},
        },
    },
    text::{Value, Words, key, say},
};

/// The words, the content and the names of one outpost.
#[derive(Clone, Copy)]
pub struct Teller<'a> {
    pub words: Words<'a>,
    pub tables: &'a Tables,
    /// Who is spoken to as "you".
    pub me: Option<MemberId>,
    source: Source<'a>,
}

#[derive(Clone, Copy)]
enum Source<'a> {
    Nothing,
    Season(&'a Snapshot, u64),
    Chronicle(&'a Chronicle),
}

impl<'a> Teller<'a> {
    /// Makes a teller of the content that a new outpost would have.
    pub fn general(view: &View<'a>) -> Self {
        Self { words: view.words(), tables: &view.content.outposts.tables, me: None, source: Source::Nothing }
    }

    pub fn of(view: &View<'a>, snapshot: &'a Snapshot, me: Option<MemberId>) -> Self {
        Self {
            words: view.words(),
            tables: &snapshot.content.tables,
            me,
            source: Source::Season(snapshot, view.now_ms),
        }
    }

    pub fn at(view: &View<'a>, seen: &'a Seen) -> Self {
        Self::of(view, &seen.snapshot, Some(seen.me))
    }

    pub fn after(view: &View<'a>, chronicle: &'a Chronicle, content: &'a OutpostContent) -> Self {
        Self { words: view.words(), tables: &content.tables, me: None, source: Source::Chronicle(chronicle) }
    }

    pub fn sight(&self) -> Option<Sight<'a>> {
        if let Source::Season(snapshot, now_ms) = self.source { snapshot.sight(self.me?, now_ms) } else { None }
    }

    pub fn text(&self, text: &Text) -> String {
        text.in_language(self.words.0.language).to_owned()
    }

    pub fn name<T: Thing>(&self, table: &Table<T>, id: Id) -> String {
        table.get(id).map_or_else(|| id.to_string(), |thing| self.text(thing.name()))
    }

    /// Returns a value that is a name in a sentence, and an id in JSON.
    pub fn named<T: Thing>(&self, table: &Table<T>, id: Id) -> Value {
        Value::Shown { text: self.name(table, id), json: print_json(&id) }
    }

    /// Names an item in the middle of a sentence.
    pub fn item(&self, id: Id) -> String {
        let name = self.name(&self.tables.items, id);
        name.chars().take(1).flat_map(char::to_lowercase).chain(name.chars().skip(1)).collect()
    }

    /// Names an item after a verb, which in some languages takes a form of its own.
    pub fn object(&self, id: Id) -> String {
        let form = self.tables.items.get(id).and_then(|item| item.object.0.get(&self.words.0.language));
        form.cloned().unwrap_or_else(|| self.item(id))
    }

    /// Lists what is most often found in a kind of place.
    pub fn typical_finds(&self, kind: &PlaceKind) -> String {
        let finds: Goods = kind.loot.iter().map(|item| (*item, 1)).collect();
        let names: Vec<String> = finds.items().map(|item| self.item(item)).collect();
        say!(self.words, "outposts-finds", any = !names.is_empty(), items = names.join(", "))
    }

    pub fn outpost_name(&self) -> String {
        let (name, dealt) = match self.source {
            Source::Nothing => return String::new(),
            Source::Season(snapshot, _) => {
                let name = &snapshot.outpost.charter().name;
                (name, name.dealt(self.tables))
            }
            Source::Chronicle(chronicle) => (&chronicle.name, Some(&chronicle.dealt_name)),
        };
        match name {
            Name::Chosen { text, .. } => text.clone(),
            Name::Dealt(_) => dealt.map(|text| self.text(text)).unwrap_or_default(),
        }
    }

    pub fn member(&self, id: MemberId) -> String {
        let nickname = match self.source {
            Source::Nothing => None,
            Source::Season(snapshot, _) => snapshot.outpost.charter().nickname(id),
            Source::Chronicle(chronicle) => chronicle.nickname(id),
        };
        nickname.map_or_else(|| Nickname::nobody().to_string(), Nickname::to_string)
    }

    pub fn members(&self, ids: &[MemberId]) -> Value {
        Value::List(ids.iter().map(|id| self.member(*id)).collect())
    }

    pub fn is_me(&self, id: MemberId) -> bool {
        self.me == Some(id)
    }

    pub fn list(&self, goods: &Goods) -> String {
        let stack = |(item, count): (Id, i64)| {
            // The name of a material doesn't say that there is one of it.
            let counted = count != 1 || self.tables.kind_of(item) == Some(ItemKind::Material);
            say!(self.words, "outposts-stack", item = self.item(item), count, counted)
        };
        goods.iter().map(stack).collect::<Vec<_>>().join(", ")
    }

    /// Returns a value that is a list in a sentence, and a count for each id in JSON.
    pub fn goods(&self, goods: &Goods) -> Value {
        Value::Shown { text: self.list(goods), json: print_json(goods) }
    }

    /// Names a member of a closed set. Its label is the message `GROUP-NAME`.
    pub fn label(&self, group: &str, thing: impl Named) -> String {
        self.words.label(group, thing.name()).into()
    }

    pub fn bonuses(&self, bonuses: &Bonuses) -> String {
        let phrase = |(stat, amount): (_, i64)| {
            say!(self.words, &key(["stat-", Named::name(stat)]), n = format!("{amount:+}"), size = amount.abs())
        };
        bonuses.listed().map(phrase).collect::<Vec<_>>().join(", ")
    }

    /// Lists each of some amounts that is not 0, in the words of the message `GROUP.NAME`.
    pub fn amounts(&self, group: &str, amounts: &[(&str, i64)]) -> Vec<String> {
        let phrase = |&(name, amount): &(&str, i64)| {
            say!(self.words, &key([group, ".", name]), n = format!("{amount:+}"), size = amount.abs())
        };
        amounts.iter().filter(|(_, amount)| *amount != 0).map(phrase).collect()
    }

    pub fn power(&self, power: &Power) -> String {
        let Power { heal, daylight, damage, blast, push, spoil, expose, shield, noise, cartridges } = *power;
        let amounts = [
            ("heal", heal),
            ("daylight", daylight),
            ("damage", damage),
            ("blast", blast),
            ("push", push),
            ("spoil", spoil.into()),
            ("expose", expose.into()),
            ("shield", shield),
            ("cartridges", cartridges),
            ("noise", noise),
        ];
        self.amounts("power", &amounts).join(", ")
    }

    /// Says what an item is good for, if it is more than a material.
    pub fn use_of(&self, id: Id) -> Option<String> {
        let item = self.tables.items.get(id)?;
        Some(item.power.map_or_else(|| self.bonuses(&item.bonus), |power| self.power(&power)))
            .filter(|text| !text.is_empty())
    }

    pub fn weapon(&self, weapon: &Weapon) -> String {
        let [close, near, far] =
            [Range::Close, Range::Near, Range::Far].map(|range| weapon.damage.get(&range).copied().unwrap_or(0));
        let quirks = [
            ("targets", if weapon.targets > 1 { weapon.targets } else { 0 }),
            ("slow", weapon.is_slow.into()),
            ("stops", weapon.stops.into()),
        ];
        let mut terms = vec![say!(self.words, "gun", close, near, far, noise = weapon.noise)];
        terms.extend(
            self.amounts("gun", &quirks)
                .into_iter()
                .chain([self.bonuses(&weapon.bonus)])
                .filter(|term| !term.is_empty()),
        );
        terms.join(", ")
    }

    pub fn profession(&self, profession: &Profession) -> String {
        let (skill, power, knack) =
            (self.text(&profession.skill_name), self.power(&profession.skill), self.bonuses(&profession.bonus));
        say!(self.words, "outposts-profession", skill, power, knack)
    }

    pub fn deeds(&self, Deeds { daylight, found, kills, shifts, brought }: Deeds) -> String {
        let deeds =
            self.amounts("deed", &[("found", found), ("kills", kills), ("brought", brought), ("shifts", shifts)]);
        if deeds.is_empty() { say!(self.words, "deed", daylight) } else { deeds.join(", ") }
    }
}
