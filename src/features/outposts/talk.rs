//! What members type in their own words, and invitations to players who are no members yet.

use serde::{Deserialize, Serialize};

use super::{
    orders, ranking,
    seen::Seen,
    store::{self, MembershipDraft},
    update::Tale,
    view::Teller,
    visit,
};
use crate::{
    features::moderation,
    framework::{
        self, Audience, Call, CommandError, Context, Fields, Outcome, Part, Push, Relayed, Section, View, arguments,
        output,
    },
    rules::{
        NOT_NOW, Nickname,
        outposts::{
            crew,
            talk::{self, Channel},
        },
    },
    storage::Transaction,
    text::{Canvas, Fact, Tone, fact, say, typed},
};

/// The outpost's channel so far.
struct History;

/// Tells a player that a member would like them to join.
#[derive(Deserialize, Serialize)]
pub struct Invitation(Nickname);

/// In an outpost, `team` without words shows what has been said. With words it also works at the base.
pub async fn say(context: &mut Context<'_>, call: Call<'_>, channel: Channel) -> Outcome {
    let (services, player, here) = (context.services, context.account()?.nickname.clone(), visit::current(context));
    if call.arguments.is_empty() && here.is_ok() && channel == Channel::Team {
        return Ok(History.into());
    }
    let (elsewhere, words) = match here {
        Ok(_) => (None, call.arguments),
        Err(_) => own_crew(context, &player, call.arguments).await.map(|(id, words)| (Some(id), words))?,
    };
    let text = typed::chat(words).ok_or(call.usage())?;
    moderation::check_mute(services, &player, context.address)?;
    context.pay_for_message()?;
    let Some(id) = elsewhere else {
        let (_, me) = here?;
        let reply =
            orders::change(context, Transaction::default(), |play| Ok(talk::say(play, me, channel, &text)?)).await?;
        if channel == Channel::Team {
            output::copy_to_channel(context, "team", &fact!("said", message = text));
        }
        return Ok(reply);
    };
    let live = store::load(services, id).await?.ok_or(fact!("not_in_an_outpost"))?;
    let me = live.latest().outpost.charter().id_of(&player).ok_or(NOT_NOW)?;
    let say = |transaction| {
        store::change(services, &live, (Some(&player), transaction), |play| Ok(talk::say(play, me, channel, &text)?))
    };
    let said = framework::fenced(context, (Transaction::default(), None), say).await?;
    Ok(Tale { snapshot: said.snapshot, me, tidings: said.tidings }.into())
}

/// Returns the outpost that a player at the base is talking to, and their words. Whoever has two begins with its pace.
async fn own_crew<'a>(
    context: &mut Context<'_>,
    player: &Nickname,
    typed: &'a str,
) -> Result<(u64, &'a str), CommandError> {
    let membership = MembershipDraft::read(context.services, player).await?.next;
    match (membership.slow, membership.fast) {
        (Some(_), Some(_)) => {
            let (word, words) = arguments::split_word(typed);
            let id = ranking::pace_named(context, word).and_then(|pace| membership.of(pace));
            Ok((id.ok_or(fact!("which_crew"))?, words))
        }
        (slow, fast) => Ok((slow.or(fast).ok_or(fact!("not_in_an_outpost"))?, typed)),
    }
}

pub async fn show_history(_: &mut Context<'_>, call: Call<'_>) -> Outcome {
    call.expect_no_arguments().map(|()| History.into())
}

pub async fn invite_guest(context: &mut Context<'_>, call: Call<'_>) -> Outcome {
    let (services, host, mut transaction) =
        (context.services, context.account()?.nickname.clone(), Transaction::default());
    let guest = context.other_player(&arguments::nickname(call.arguments).ok_or(call.usage())?).await?.nickname.clone();
    context.check_not_ignoring(&guest)?;
    moderation::check_mute(services, &host, context.address)?;
    context.pay_for_message()?;
    framework::expect_player(services, &mut transaction, &guest).await?;
    framework::notify(&mut transaction, Audience::Player(guest.clone()), Invitation(host.clone()));
    let (_, me) = visit::current(context)?;
    let reply = orders::change(context, transaction, |play| Ok(crew::invite(play, me, &guest)?)).await?;
    Ok(reply.with(Part::Line(Tone::Plain, fact!("outposts-guest", nickname = &guest, host = &host))))
}

impl Relayed for Invitation {
    const KIND: &'static str = "invitation";
}

impl Push for Invitation {
    fn describe(&self, _: &View) -> (Tone, Fact) {
        (Tone::Chat, fact!("outpost_invitation", from = &self.0))
    }

    fn speaker(&self) -> Option<&Nickname> {
        Some(&self.0)
    }
}

impl History {
    fn lines(view: &View) -> Option<Vec<Fact>> {
        let (seen, mut lines) = (Seen::of(view)?, Vec::new());
        for message in seen.sight(view)?.talk().history.iter().filter(|message| seen.shows(message)) {
            lines.push(fact!(
                "team",
                day = message.day,
                from = Teller::at(view, seen).member(message.by),
                message = message.text.clone()
            ));
        }
        Some(lines)
    }
}

impl Section for History {
    fn write(&self, canvas: &mut Canvas, view: &View) {
        let lines = Self::lines(view).unwrap_or_default();
        canvas.line(Tone::Plain, &say!(view.words(), "outposts-history", any = !lines.is_empty()));
        for line in lines {
            canvas.quote(Tone::Chat, &view.words().fill("outposts-history.line", &line.fields));
        }
    }

    fn json(&self, view: &View, json: &mut Fields) {
        json.add("history", &Self::lines(view));
    }
}
