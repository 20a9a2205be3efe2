//! What members type in their own words, and invitations to players who are no members yet.

use super::{
    orders,
    seen::Seen,
    store::{self, MembershipDraft},
    update::Tale,
    view::Teller,
    visit,
};
use crate::{
    features::moderation,
    framework::{self, Audience, Call, Context, Fields, Outcome, Part, Push, Section, View, arguments},
    rules::{
        NOT_NOW, Nickname,
        outposts::{
            Play, crew,
            talk::{self, Channel},
        },
    },
    storage::Transaction,
    text::{Canvas, Fact, Tone, fact, say, typed},
};

/// The outpost's channel so far.
struct History;

/// Tells a player that a member would like them to join.
struct Invitation(Nickname);

/// Without words, `team` shows what has been said. It also works at the base.
pub async fn say(context: &mut Context<'_>, call: Call<'_>, channel: Channel) -> Outcome {
    let (services, player, here) = (context.services, context.account()?.nickname.clone(), visit::current(context));
    if call.arguments.is_empty() && here.is_ok() && channel == Channel::Team {
        return Ok(History.into());
    }
    let text = typed::chat(call.arguments).ok_or(call.usage())?;
    moderation::check_mute(services, &player, context.address)?;
    context.pay_for_message()?;
    if let Ok((_, me)) = here {
        return orders::change(context, Transaction::default(), |play| Ok(talk::say(play, me, channel, &text)?)).await;
    }
    let (_, id) =
        MembershipDraft::read(services, &player).await?.next.outposts().next().ok_or(fact!("not_in_an_outpost"))?;
    let live = store::load(services, id).await?.ok_or(fact!("not_in_an_outpost"))?;
    let me = live.latest().outpost.charter().id_of(&player).ok_or(NOT_NOW)?;
    let said = store::change(services, &live, (Some(&player), Transaction::default()), |play| {
        Ok(talk::say(play, me, channel, &text)?)
    })
    .await?;
    Ok(Tale { snapshot: said.snapshot, me, tidings: said.tidings }.into())
}

pub async fn show_history(_: &mut Context<'_>, call: Call<'_>) -> Outcome {
    call.expect_no_arguments().map(|()| History.into())
}

pub async fn invite_guest(context: &mut Context<'_>, call: Call<'_>) -> Outcome {
    let (services, host, mut transaction) =
        (context.services, context.account()?.nickname.clone(), Transaction::default());
    let guest = context.other_player(&arguments::nickname(call.arguments).ok_or(call.usage())?).await?.nickname.clone();
    moderation::check_mute(services, &host, context.address)?;
    context.pay_for_message()?;
    framework::expect_player(services, &mut transaction, &guest).await?;
    framework::notify(&mut transaction, Audience::Player(guest.clone()), Invitation(host.clone()));
    let invite = |play: &mut Play| {
        crew::invite(play, &guest);
        Ok(())
    };
    let reply = orders::change(context, transaction, invite).await?;
    Ok(reply.with(Part::Line(Tone::Plain, fact!("outposts-guest", nickname = &guest, host = &host))))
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
