//! `auto`: a fight that is left to run until the player's HP has fallen to some point. Hunts, the wall and the catacombs share it.

use crate::{
    framework::{Call, CommandError, Context, Handler, Outcome, Part, Reply, Retries, View, arguments, receipts, wait},
    rules::{NOT_NOW, Refusal},
    text::{Tone, fact, say},
};

const TOO_HURT: Refusal = Refusal::Plain("too_hurt");
/// One line plays no more rounds than this.
const ROUNDS_MAX: usize = 50;

/// How a fight stands for the player.
#[derive(Clone, Copy)]
pub struct Peril {
    pub hp: u64,
    /// The most that one round can cost.
    pub worst_round: u64,
}

/// Takes the HP to stop at. Without it, the fight stops as soon as another round could be the player's last.
pub async fn fight_on(
    context: &mut Context<'_>,
    call: Call<'_>,
    peril: fn(&View) -> Option<Peril>,
    round: Handler,
) -> Outcome {
    let stop_at =
        (!call.arguments.is_empty()).then(|| arguments::number(call.arguments).ok_or(call.usage())).transpose()?;
    let (screen, call, mut reply) = (context.screen(), Call { arguments: "", ..call }, Reply::default());
    receipts::goes_on(context);
    for played in 0..ROUNDS_MAX {
        let Some(Peril { hp, worst_round }) = peril(&context.view()).filter(|_| context.screen() == screen) else {
            break;
        };
        let outcome = match hp <= stop_at.unwrap_or(worst_round) {
            true if played > 0 => return Ok(reply.with(Part::Line(Tone::Bad, fact!("auto_stopped", hp)))),
            true => Err(TOO_HURT.into()),
            false => play(context, call, round, played > 0).await,
        };
        match outcome {
            Ok(more) => reply.parts.extend(more.parts),
            // The line is not refused, because the rounds before this one are played and saved.
            Err(error) if played > 0 => return Ok(reply.with(Part::CutShort(error))),
            Err(error) => return Err(error),
        }
    }
    if reply.parts.is_empty() { Err(NOT_NOW.into()) } else { Ok(reply) }
}

pub fn check_auto(peril: Option<Peril>) -> Result<(), Refusal> {
    if peril.is_some_and(|peril| peril.hp <= peril.worst_round) { Err(TOO_HURT) } else { Ok(()) }
}

/// Help has no fight to take the number from.
pub fn about_auto(view: &View, peril: Option<Peril>) -> Option<String> {
    Some(say!(view.words(), "about-auto", hp = peril.map_or(0, |peril| peril.worst_round)))
}

async fn play(
    context: &mut Context<'_>,
    call: Call<'_>,
    round: Handler,
    is_another: bool,
) -> Result<Reply, CommandError> {
    if is_another {
        wait::pay_for_another_command(context).await?;
    }
    let mut retries = Retries::default();
    loop {
        let outcome = round(context, call).await;
        if !retries.wants_another(&outcome) {
            return outcome;
        }
    }
}
