//! The recovery code, which a player types in place of a password that they have forgotten.

use serde::{Deserialize, Serialize};
use subtle::ConstantTimeEq;

use super::{
    Password,
    code::Code,
    keys::Keys,
    login,
    screens::{Candidate, NEW_PASSWORD},
};
use crate::{
    account::Account,
    features::{base::BASE, moderation},
    framework::{self, Context, Draft, Fields, Outcome, Reply, Section, View},
    storage::Transaction,
    text::{Canvas, Tone, fact, say},
};

const GROUPS: usize = 5;

/// The hash of the recovery code that a visitor has given. They are choosing a new password.
#[derive(Clone, Deserialize, Serialize)]
pub struct Recovering(String);

/// A code that has just been made. It is never shown again.
struct NewCode(String);

/// Gives the player a code, in place of any earlier one.
pub async fn issue(context: &mut Context<'_>) -> Outcome {
    let mut draft = Draft::of(context.account()?);
    // The code is in the reply alone, so a reply that was lost must be made anew.
    (draft.then, draft.is_aside) = (Some(&BASE), true);
    let code = renew(draft.account_mut());
    Ok(framework::commit(context, draft).await?.with(code))
}

/// Asks for a new password, if what a visitor has typed is the account's recovery code.
pub fn begin(context: &mut Context, account: &Account, typed: &Password) -> Option<Reply> {
    let hash = Some(Code::hash(typed.as_str())).filter(|hash| fits(account, hash))?;
    context.values.set(Recovering(hash));
    Some(context.open(&NEW_PASSWORD).with(framework::Part::Line(Tone::Good, fact!("recovery_accepted"))))
}

/// Stores the new password and logs in. The code is used up, so the player gets another.
pub async fn finish(context: &mut Context<'_>, Recovering(hash): Recovering, password: Password) -> Outcome {
    let (services, Candidate(nickname)) =
        (context.services, context.values.get().cloned().ok_or(fact!("login_failed"))?);
    moderation::check_ban(services, &nickname, context.address)?;
    let password_hash = login::hash(context, password.clone()).await?;
    let Some(read) = services.storage.get::<Account>(nickname.key()).await?.filter(|read| fits(read, &hash)) else {
        // An earlier game may have stored this very password.
        return login::verify(context, password).await;
    };
    let (mut account, mut transaction) =
        (Account { password_hash, receipt: None, ..Account::clone(&read) }, Transaction::default());
    account.status_mut().recovery_hash = None;
    framework::replace_account(&mut transaction, &read, account.clone());
    // Whoever had the old password may have added a key.
    transaction.discard::<Keys>(read.key.clone());
    services.storage.commit(transaction).await?;
    tracing::info!(%nickname, address = %context.address, "set a new password with a recovery code");
    let notes = login::sit_down(context, &account, Some(&password), None).await?;
    let mut draft = Draft::of(context.account()?);
    let code = renew(draft.account_mut());
    let is_renewed = framework::commit(context, draft).await.is_ok();
    let mut reply = login::welcome_back(context, notes).await?;
    reply.parts.extend(is_renewed.then(|| code.into()));
    Ok(reply)
}

/// Tells a visitor whose password was wrong what else they can do.
pub fn offer(canvas: &mut Canvas, view: &View) {
    if view.player.is_none() && !view.screen.is_final {
        canvas.line(Tone::Plain, &say!(view.words(), "recovery_offer"));
        moderation::write_contact(canvas, view);
    }
}

fn fits(account: &Account, hash: &str) -> bool {
    account.status.recovery_hash.as_ref().is_some_and(|own| own.as_bytes().ct_eq(hash.as_bytes()).into())
}

fn renew(account: &mut Account) -> NewCode {
    let code = Code::invent(GROUPS);
    account.status_mut().recovery_hash = Some(Code::hash(&code));
    NewCode(code)
}

impl Section for NewCode {
    fn write(&self, canvas: &mut Canvas, view: &View) {
        canvas.line(Tone::Good, &say!(view.words(), "recovery_code", code = self.0.clone()));
    }

    fn json(&self, _: &View, json: &mut Fields) {
        json.add("recovery_code", &self.0);
    }
}
