//! `give NICK COINS` and `give NICK ITEM [N]`.

use crate::{
    framework::{self, Call, Command, CommandError, Context, Draft, InHelp, Outcome, arguments, handler},
    rules::{
        Amount,
        trade::{self, Goods, Offer, Parcel},
    },
    text::fact,
};

pub const GIVE: Command = Command::running("give", handler!(give)).everywhere(26, InHelp::Social);

async fn give(context: &mut Context<'_>, call: Call<'_>) -> Outcome {
    let (name, what) = arguments::split_word(call.arguments);
    let to = arguments::nickname(name).filter(|_| !what.is_empty()).ok_or(call.usage())?;
    let (offer, services, account) = (offer(context, call, what)?, context.services, context.at_base()?);
    let to = context.other_player(&to).await?;
    if to.radio.ignores(&account.nickname) {
        return Err(fact!("gift_refused").into());
    }
    let given = trade::give(&account.survivor, &to.nickname, offer, &services.content.rules)?;
    context.pay_for_message()?;
    let (mut draft, Goods { coins, items }) = Draft::of_change(&account, given);
    let gift = Parcel::Gift { from: account.nickname.clone(), coins, items };
    super::send_gift(services, &mut draft, &to.nickname, gift).await?;
    framework::commit(context, draft).await
}

/// Reads `COINS`, `COINS coins`, `ITEM`, `ITEM N` or `ITEM all`.
fn offer(context: &Context, call: Call, what: &str) -> Result<Offer, CommandError> {
    let (count, unit) = arguments::split_word(what);
    match arguments::number(count) {
        Some(coins @ 1..) if unit.is_empty() || context.means(unit, "coins") => Ok(Offer::Coins(coins)),
        _ if !count.starts_with(char::is_alphabetic) => Err(call.usage()),
        _ => {
            let (item, amount) = arguments::item_and_amount(context, what)?;
            Ok(Offer::Items(item, amount.unwrap_or(Amount::Exactly(1))))
        }
    }
}
