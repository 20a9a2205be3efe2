//! `achievements`, which lists them by area, and `title`, which chooses one of the titles that they bring.

use serde::Serialize;

use crate::{
    framework::{self, Call, Context, Draft, FIXED, Fields, Outcome, Page, Reply, Section, View, arguments},
    rules::{Id, Rules, nickname::fold, tables::Achievement},
    text::{Canvas, TableRow, Tone, Value, fact, key, say},
};

const PER_PAGE: u64 = 9;

/// How much of each area has been earned.
struct Overview;

/// A page of one area.
struct Listing(Id, Page<Achievement>);

/// The titles that the player has earned.
struct Titles(Vec<Id>);

#[derive(Serialize)]
struct WireAchievement {
    id: Id,
    area: Id,
    earned: bool,
    done: u64,
    times: u64,
    title: bool,
}

/// Takes an area and perhaps a page. Without them, it sums the areas up.
pub async fn list(context: &mut Context<'_>, call: Call<'_>) -> Outcome {
    if call.arguments.is_empty() {
        return Ok(Overview.into());
    }
    let (content, (word, page)) = (&context.services.content, arguments::split_word(call.arguments));
    let is_meant = |(area, number): &(Id, u64)| {
        arguments::number(word) == Some(*number) || content.vocabulary.means(&fold(word), "area", area)
    };
    let ((area, _), page) =
        areas(&content.rules).into_iter().zip(1..).find(is_meant).zip(arguments::page(page)).ok_or(call.usage())?;
    let all = || of_area(&content.rules, area).cloned();
    Ok(Listing(area, Page::of(all(), all().count(), page, PER_PAGE)).into())
}

/// Takes a title's name or number, or `off`. Without any, it lists them.
pub async fn choose_title(context: &mut Context<'_>, call: Call<'_>) -> Outcome {
    let (content, mut draft) = (&context.services.content, Draft::of(context.account()?));
    let (titles, word) = (draft.account.career.titles(&content.rules), fold(call.arguments));
    if word.is_empty() {
        return Ok(Titles(titles).into());
    }
    let is_meant = |(title, number): &(Id, u64)| {
        arguments::number(&word) == Some(*number) || content.vocabulary.means(&word, "title", title)
    };
    let title = match titles.into_iter().zip(1..).find(is_meant) {
        Some((title, _)) => Some(title),
        None if context.means(&word, "off") => None,
        None => return Err(fact!("no_such_title").into()),
    };
    draft.career_mut().title = title;
    framework::commit(context, draft).await?;
    Ok(Reply::line(
        Tone::Good,
        fact!("title_chosen", any = title.is_some(), title = Value::Name("title", title.unwrap_or_default())),
    ))
}

/// Returns what an achievement asks for.
pub fn about(view: &View, achievement: Id) -> String {
    view.words().optional(&key(["achievement-", &achievement, ".about"])).unwrap_or_default().into()
}

fn areas(rules: &Rules) -> Vec<Id> {
    let mut areas = Vec::new();
    for terms in rules.career.achievements.iter() {
        areas.extend((!areas.contains(&terms.area)).then_some(terms.area));
    }
    areas
}

fn of_area(rules: &Rules, area: Id) -> impl Iterator<Item = &Achievement> {
    rules.career.achievements.iter().filter(move |terms| terms.area == area)
}

fn wire(view: &View, &Achievement { id, area, times, title, .. }: &Achievement) -> WireAchievement {
    let earned = view.career.is_some_and(|career| career.achievements.contains(&id));
    let done =
        if earned { times } else { view.career.and_then(|career| career.progress.get(&id)).copied().unwrap_or(0) };
    WireAchievement { id, area, earned, done, times, title }
}

impl Section for Overview {
    fn write(&self, canvas: &mut Canvas, view: &View) {
        let words = view.words();
        let row = |area: Id| {
            let (have, cap) = (
                of_area(view.rules, area).filter(|terms| wire(view, terms).earned).count(),
                of_area(view.rules, area).count(),
            );
            TableRow::new(
                format!("  {}", words.label("area", &area)),
                say!(words, "stats.gauge", have = have as u64, cap = cap as u64),
            )
        };
        canvas.title(&words.label(FIXED, "achievements"));
        canvas.table(&areas(view.rules).into_iter().map(row).collect::<Vec<_>>());
        if let Some(area) = areas(view.rules).first().filter(|_| !view.style.detailed) {
            canvas.line(Tone::Quiet, &say!(words, "achievements_hint", area = Value::LowerName("area", *area)));
        }
    }

    fn json(&self, view: &View, json: &mut Fields) {
        json.add(
            "achievements",
            &view.rules.career.achievements.iter().map(|terms| wire(view, terms)).collect::<Vec<_>>(),
        );
        let open = |area: Id| (view.words().label("area", &area).into(), format!("achievements {area}"));
        json.add_actions(view, areas(view.rules).into_iter().map(open));
    }
}

impl Section for Listing {
    fn write(&self, canvas: &mut Canvas, view: &View) {
        let (words, Self(area, page)) = (view.words(), self);
        let row = |terms: &Achievement| {
            let WireAchievement { id, earned, done, times, title, .. } = wire(view, terms);
            let text = say!(
                words,
                "achievement_row",
                about = about(view, id),
                done,
                times,
                title,
                shows_count = times > 1 && !earned
            );
            let mark = say!(words, "achievement_mark", earned, in_words = canvas.reader);
            TableRow { available: earned, ..TableRow::new(format!("{mark} {}", words.label("achievement", &id)), text) }
        };
        let rows: Vec<TableRow> = page.rows.iter().map(row).collect();
        canvas.title(&format!("{}: {}", words.label(FIXED, "achievements"), words.lower_label("area", area)));
        canvas.table(&rows);
        page.write_footer(
            canvas,
            words,
            format!("{} {}", words.lower_label(FIXED, "achievements"), words.lower_label("area", area)),
        );
    }

    fn json(&self, view: &View, json: &mut Fields) {
        let Self(area, page) = self;
        page.add_numbers(
            json.add("achievements", &page.rows.iter().map(|terms| wire(view, terms)).collect::<Vec<_>>()),
        );
        json.add_actions(view, page.next_action(view, &format!("achievements {area}")));
    }
}

impl Section for Titles {
    fn write(&self, canvas: &mut Canvas, view: &View) {
        let (words, chosen) = (view.words(), view.career.and_then(|career| career.title));
        let row = |(title, number): (&Id, u64)| {
            let about = say!(
                words,
                "title_row",
                achievement = Value::Name("achievement", *title),
                is_chosen = chosen == Some(*title)
            );
            TableRow::new(format!("{number:2} {}", words.label("title", title)), about)
        };
        canvas.table(&self.0.iter().zip(1..).map(row).collect::<Vec<_>>());
        canvas.line(Tone::Plain, &say!(words, "titles_hint", any = !self.0.is_empty()));
    }

    fn json(&self, view: &View, json: &mut Fields) {
        let choose = |title: &Id| (view.words().label("title", title).into(), format!("title {title}"));
        let none = view
            .career
            .and_then(|career| career.title)
            .map(|_| (say!(view.words(), "title_none"), "title off".to_owned()));
        json.add("titles", &self.0).add_actions(view, self.0.iter().map(choose).chain(none));
    }
}
