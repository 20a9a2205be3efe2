//! How a client is spoken to: the language, text or JSON, colour, the screen reader, and the screen [`ENCODING`].

use crate::{
    account::Preferences,
    framework::{
        self, Behaviour, Call, Command, Context, Draft, Encoding, FIXED, Feature, Figures, InHelp, Mode, Outcome,
        Output, Reply, Screen, View, arguments, handler, menu,
    },
    rules::{Id, Named},
    text::{Canvas, Fact, Tone, Value, fact, say},
};

pub static FEATURE: Feature = Feature {
    commands: &[
        Command::for_each(FIXED, languages, Behaviour::Run(handler!(set_language)))
            .everywhere(0, InHelp::Hidden)
            .also_before_login(),
        Command::running("json", handler!(json)).everywhere(9, InHelp::Brief).also_before_login(),
        Command::running("text", handler!(text)).everywhere(10, InHelp::Hidden).also_before_login(),
        Command::running("color", handler!(color)).everywhere(11, InHelp::Brief).also_before_login(),
        Command::running("reader", handler!(reader)).everywhere(12, InHelp::Row).also_before_login(),
        Command::running("encoding", handler!(encoding)).everywhere(13, InHelp::Row).also_before_login(),
        Command::for_each("encoding", |_| Encoding::ids(), Behaviour::Run(handler!(set_encoding))).on(&ENCODING, 1),
    ],
    ..Feature::NONE
};

/// This menu has to be readable in any encoding, so it is in ASCII, apart from its samples.
pub static ENCODING: Screen = Screen {
    is_overlay: true,
    back: Some(handler!(close_menu)),
    offers_back: true,
    raw_lines: Some(samples),
    figures: Figures::Nobody,
    prompt: Some(|_| Some("Encoding (1-4): ".to_owned())),
    ..Screen::new("encoding", &[])
};

/// This is Russian for "hello", which looks different in each of the encodings.
const SAMPLE: &str = "Привет";

pub fn languages(view: &View) -> Vec<Id> {
    view.content.locales().iter().map(|locale| locale.language).collect()
}

pub async fn set_language(context: &mut Context<'_>, call: Call<'_>) -> Outcome {
    call.expect_no_arguments()?;
    let chosen = Preferences { language: Some(call.id), ..context.chosen };
    choose(context, chosen, fact!("changed.language", name = Value::Name(FIXED, call.id))).await
}

async fn color(context: &mut Context<'_>, call: Call<'_>) -> Outcome {
    let on = arguments::switch(context, call.arguments).ok_or(call.usage())?;
    choose(context, Preferences { color: Some(on), ..context.chosen }, fact!("changed.color", on)).await
}

async fn reader(context: &mut Context<'_>, call: Call<'_>) -> Outcome {
    let on = arguments::switch(context, call.arguments).ok_or(call.usage())?;
    choose(context, Preferences { reader: Some(on), ..context.chosen }, fact!("changed.reader", on)).await
}

async fn json(context: &mut Context<'_>, call: Call<'_>) -> Outcome {
    context.mode = match call.arguments {
        "" => Mode::Json,
        detail if detail.eq_ignore_ascii_case("full") => Mode::DetailedJson,
        _ => return Err(call.usage()),
    };
    Ok(changed(fact!("changed.json", on = true)))
}

async fn text(context: &mut Context<'_>, call: Call<'_>) -> Outcome {
    call.expect_no_arguments()?;
    context.mode = Mode::Text;
    Ok(changed(fact!("changed.json", on = false)))
}

async fn encoding(context: &mut Context<'_>, call: Call<'_>) -> Outcome {
    if call.arguments.is_empty() {
        return Ok(context.open(&ENCODING));
    }
    let id = {
        let view = context.view().on(&ENCODING);
        menu::find(&view, &menu::choices(&view), call.arguments).ok_or(call.usage())?.id
    };
    set_encoding(context, Call { id, arguments: "", ..call }).await
}

async fn set_encoding(context: &mut Context<'_>, call: Call<'_>) -> Outcome {
    call.expect_no_arguments()?;
    let encoding = Encoding::called(&call.id).ok_or(call.usage())?;
    context.link.send(Output::Recode(encoding));
    context.open(context.underlying_screen());
    Ok(changed(fact!("changed.encoding", name = encoding.name())))
}

async fn close_menu(context: &mut Context<'_>, _: Call<'_>) -> Outcome {
    Ok(context.open(context.underlying_screen()))
}

/// A player's choice is stored with their account, and is not made unless it can be.
async fn choose(context: &mut Context<'_>, chosen: Preferences, message: Fact) -> Outcome {
    let before = std::mem::replace(&mut context.chosen, chosen);
    if let Some(draft) = context.seat.as_ref().filter(|_| chosen != before).map(|seat| Draft::of(&seat.account)) {
        framework::commit(context, draft).await.inspect_err(|_| context.chosen = before)?;
    }
    Ok(changed(message))
}

fn changed(message: Fact) -> Reply {
    Reply { draw: true, ..Reply::line(Tone::Plain, message) }
}

fn samples(view: &View) -> Vec<(Option<Encoding>, String)> {
    let mut heading = Canvas::new(view.style);
    heading.line(Tone::Plain, &say!(view.words(), "encoding_menu"));
    let row = |(encoding, key): (Encoding, u8)| (Some(encoding), format!(" {key} {:8}{SAMPLE}\n", encoding.name()));
    [(None, heading.finish())].into_iter().chain(Encoding::all().zip(1..).map(row)).collect()
}
