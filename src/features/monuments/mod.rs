//! The square at the base, and the monuments that players raise there, on the wall and on their own graves. They cost coins
//! and trophies, and give no advantage.

mod document;
mod mason;
mod view;

pub use view::{read_banner, write_banner};

use super::{
    base::BASE,
    timekeeper::{self, Sweeps},
};
use crate::{
    framework::{self, Command, Feature, Screen, Services, Topic, handler},
    rules::Nickname,
    storage::{Collection, Query, StorageError, Transaction},
};
use document::{BY_EXPIRY, BY_OWNER, Monument};

pub static FEATURE: Feature = Feature {
    commands: &[
        Command::opening("square", &SQUARE).on(&BASE, 15),
        Command::running("monuments", handler!(view::list)).on(&SQUARE, 1),
        mason::OPEN,
        mason::RAISE,
        mason::GILD,
    ],
    topics: &[Topic { position: 28, id: "monuments", write: mason::explain }],
    collections: &[Collection::of::<Monument>()],
    readers: &[(&SQUARE, |context| Box::pin(view::read_square(context)))],
    describe_event: Some(mason::describe),
    job: Some(|services| Box::pin(pull_down_the_old(services))),
    amend: Some((view::concerns_a_grave, |services, before, draft| {
        Box::pin(view::add_epitaph(services, before, draft))
    })),
    arrive: Some(|context| Box::pin(view::greet(context))),
    forget: Some(|services, player, transaction| {
        Box::pin(framework::discard_listed::<Monument>(services, Query::of(BY_OWNER, player.key()), transaction))
    }),
    rename: Some(|services, renaming, transaction| Box::pin(rename(services, renaming, transaction))),
    export: Some(|services, player, data| {
        Box::pin(data.add_listed::<Monument>(services, ("monuments", BY_OWNER), player))
    }),
    ..Feature::NONE
};

/// Other features add whatever else is about being someone to its menu.
pub static SQUARE: Screen = Screen { intro: Some(view::intro), ..Screen::shared_below(&BASE, "square") };

async fn pull_down_the_old(services: &Services) {
    let mut sweeps = Sweeps::of(services);
    loop {
        sweeps.next().await;
        timekeeper::delete_before::<Monument>(services, BY_EXPIRY, timekeeper::trusted_ms(services)).await;
    }
}

/// Adds to a transaction the erasing of a player's inscriptions, and returns how many they are. The monuments stay.
pub async fn erase_inscriptions(
    services: &Services,
    owner: &Nickname,
    transaction: &mut Transaction,
) -> Result<u64, StorageError> {
    const BLANK: &str = "...";
    let mut erased = 0;
    for monument in services.storage.documents::<Monument>(Query::of(BY_OWNER, owner.key())).await? {
        erased += u64::from(monument.inscription != BLANK);
        transaction
            .replace::<Monument>(&monument, Monument { inscription: BLANK.into(), ..Monument::clone(&monument) });
    }
    Ok(erased)
}

async fn rename(
    services: &Services,
    renaming: framework::Renaming<'_>,
    transaction: &mut Transaction,
) -> Result<(), StorageError> {
    for monument in services.storage.documents::<Monument>(Query::of(BY_OWNER, renaming.old.key())).await? {
        let renamed = Monument { owner: renaming.new.clone(), ..Monument::clone(&monument) };
        transaction.remove(&monument);
        transaction.put::<Monument>(Monument::key(renaming.new, monument.kind), renamed);
    }
    Ok(())
}
