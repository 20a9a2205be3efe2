//! Making a new player.

use std::sync::Arc;

use sha2::{Digest, Sha256};
use tokio::time::Instant;

use super::{
    Password,
    deletion::Deletion,
    invitations::{self, Presented},
    login, logins, names,
    own::Motd,
    screens::{self, Candidate},
};
use crate::{
    account::{Account, FormerName, LOOKALIKES, Radio},
    config::Registration,
    content::Content,
    features::{base::BASE, moderation, news},
    framework::{CommandError, Context, FIXED, Hint, Ids, Outcome, Part, Registry, Services, receipts},
    rules::{Dice, Nickname, Survivor},
    storage::{Query, StorageError, Transaction},
    text::{Tone, fact},
};

const INVITATION_TRIES: u32 = 50;

/// Commits a new account. Of several that want one nickname, or nicknames that look alike, all but one conflict.
pub async fn create(services: &Services, account: Account) -> Result<Arc<Account>, StorageError> {
    create_with(services, account, Transaction::default()).await
}

async fn create_with(
    services: &Services,
    account: Account,
    mut transaction: Transaction,
) -> Result<Arc<Account>, StorageError> {
    let (key, account) = (account.nickname.key().clone(), Arc::new(account.next()));
    for form in account.nickname.skeletons() {
        transaction.expect_at_most(Query::of(LOOKALIKES, &form), 0);
    }
    transaction.expect_version::<FormerName>(key.clone(), None);
    transaction.expect_version::<Deletion>(key.clone(), None);
    transaction.insert::<Account>(key.clone(), account.clone());
    services.storage.commit(transaction).await?;
    // The journal has the player, so if this fails a checkpoint makes up for it.
    drop(services.storage.update_file::<Account>(&key).await);
    Ok(account)
}

/// Returns whether a word means something at the greeting, so that it can't be a nickname.
pub fn is_command(registry: &Registry, content: &Content, nickname: &Nickname) -> bool {
    let commands = registry.everywhere.iter().filter(|command| command.before_login);
    let mut ids = commands.filter_map(|command| if let Ids::One(id) = command.ids { Some(id) } else { None });
    let mut languages = content.locales().iter().map(|locale| &*locale.language);
    let is_meant = |id: &str| content.vocabulary.means(nickname.key(), FIXED, id);
    ids.any(is_meant) || languages.any(is_meant)
}

/// Says early whether a visitor could register a nickname that nobody has.
pub async fn check(context: &mut Context<'_>, nickname: &Nickname) -> Result<(), CommandError> {
    let services = context.services;
    if let Some(former) = services.storage.get::<FormerName>(nickname.key()).await? {
        return Err(fact!("renamed", nickname = &former.now).into());
    }
    admit(context).await?;
    if names::is_reserved(services, nickname) || names::has_a_lookalike(services, nickname, None).await? {
        return Err(fact!("nickname_taken").into());
    }
    moderation::check_ban(services, nickname, context.address)?;
    nickname
        .check_length(services.content.rules.hero.nickname_letters)
        .map_err(|error| screens::describe(error, context))?;
    let has_room = logins(services)?.registrations.has_room(&context.address.into(), Instant::now());
    if has_room { Ok(()) } else { Err(fact!("too_many_registrations").into()) }
}

/// Refuses a visitor who may not register. It returns what their registration must commit besides the account.
async fn admit(context: &mut Context<'_>) -> Result<Transaction, CommandError> {
    let (services, mut transaction) = (context.services, Transaction::default());
    let why = match (services.config.accounts.registration, context.values.get::<Presented>().cloned()) {
        (Registration::Open, _) => return Ok(transaction),
        (Registration::Invite, Some(code)) => {
            invitations::spend(&mut transaction, &invitations::find(services, &code).await?);
            return Ok(transaction);
        }
        (Registration::Invite, None) => "invite",
        (Registration::Closed, _) => "closed",
    };
    Err(CommandError::hinting(fact!("registration_closed", why), Hint::Custom(moderation::write_contact)))
}

pub async fn register(context: &mut Context<'_>, password: Password) -> Outcome {
    let (services, Candidate(nickname)) =
        (context.services, context.values.get().cloned().ok_or(fact!("login_failed"))?);
    moderation::check_ban(services, &nickname, context.address)?;
    if !logins(services)?.registrations.take(context.address.into(), Instant::now()) {
        return Err(fact!("too_many_registrations").into());
    }
    let hash = login::hash(context, password.clone()).await?;
    let account = Account {
        preferences: context.chosen,
        receipt: receipts::bare(context).map(Arc::new),
        radio: Arc::new(Radio { news_seen: news::latest_id(services).await?, ..Radio::default() }),
        ..Account::new(nickname.clone(), hash, Survivor::new(dice_for(services, &nickname), &services.content.rules))
    };
    let mut retries = 0..INVITATION_TRIES;
    let account = loop {
        let created = match admit(context).await {
            Ok(transaction) => create_with(services, account.clone(), transaction).await.map_err(CommandError::from),
            Err(refusal) => Err(refusal),
        };
        let refusal = match created {
            Ok(account) => break account,
            Err(error @ CommandError::Storage(_)) if !error.is_conflict() => return Err(error),
            Err(refusal) => refusal,
        };
        match services.storage.get::<Account>(nickname.key()).await? {
            // An earlier game has made the account for this very line.
            Some(account) if receipts::is_on(context, &account) => break account.document,
            // Someone else may have used the same invitation meanwhile.
            None if refusal.is_conflict()
                && context.values.get::<Presented>().is_some()
                && retries.next().is_some() => {}
            _ => {
                screens::start_over(context);
                return Err(if refusal.is_conflict() { fact!("nickname_taken").into() } else { refusal });
            }
        }
    };
    tracing::info!(%nickname, address = %context.address, "registered");
    // A newcomer has missed nothing, so they are not told what a returning player would be.
    login::sit_down(context, &account, Some(&password), None).await?;
    Ok(context.open(&BASE).with(Part::Line(Tone::Plain, fact!("registered", nickname = &nickname))).with(Motd))
}

fn dice_for(services: &Services, nickname: &Nickname) -> Dice {
    let seeded = |seed: u64| Sha256::new().chain_update(seed.to_le_bytes()).chain_update(nickname.key().as_bytes());
    Dice::new(services.config.seed.map_or_else(rand::random, |seed| seeded(seed).finalize().into()))
}
