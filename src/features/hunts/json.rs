//! A hunt as bots see it: [`WireHunt`] and [`WireZombie`].

use serde::Serialize;

use crate::{
    framework::View,
    rules::{
        Id, Nickname,
        hunts::{combat::Zombie, hunt::Encounter},
    },
};

/// The `hunt` of a reply.
#[derive(Serialize)]
pub struct WireHunt {
    kind: Id,
    crate_number: u64,
    crates: u64,
    threat: u64,
    zombies_active: bool,
    zombie: Option<WireZombie>,
}

/// A zombie that is being fought.
#[derive(Serialize)]
pub struct WireZombie {
    kind: Id,
    hp: u64,
    /// This is the nickname of the hero whom it was.
    #[serde(skip_serializing_if = "Option::is_none")]
    risen: Option<Nickname>,
}

pub fn wire_hunt(view: &View) -> Option<WireHunt> {
    let hunt = view.survivor()?.hunt.as_ref()?;
    Some(WireHunt {
        kind: hunt.kind,
        crate_number: hunt.crate_number(),
        crates: hunt.terms(view.rules).crates,
        threat: hunt.threat,
        zombies_active: hunt.zombies_active,
        zombie: if let Some(Encounter::Fight(zombie)) = &hunt.encounter { Some(zombie.into()) } else { None },
    })
}

impl From<&Zombie> for WireZombie {
    fn from(zombie: &Zombie) -> Self {
        Self { kind: zombie.kind, hp: zombie.hp, risen: zombie.risen.as_ref().map(|risen| risen.name.clone()) }
    }
}
