//! Who may give which order, and about whom.

use super::{Order, addresses, order::Author};
use crate::{
    account::{Role, STAFF},
    features::{
        moderation::{self, Penalty, Target},
        outposts,
    },
    framework::{self, Services},
    rate::Origin,
    rules::Nickname,
    storage::Query,
};

/// Who gives an order.
pub enum Giver {
    /// The operator has a shell on the server, and outranks everyone.
    Operator,
    Staff(Nickname, Role),
}

/// Why an order is beyond its giver.
#[derive(Debug, thiserror::Error)]
pub enum Forbidden {
    #[error("that order is for admins")]
    ForAdmins,
    #[error("that order is for the operator")]
    ForTheOperator,
    #[error("that would touch an equal or a better")]
    Outranked,
}

impl Giver {
    pub fn nickname(&self) -> Option<&Nickname> {
        if let Self::Staff(nickname, _) = self { Some(nickname) } else { None }
    }

    pub fn role(&self) -> Option<Role> {
        if let Self::Staff(_, role) = self { Some(*role) } else { None }
    }

    pub fn outranks(&self, other: Option<Role>) -> bool {
        self.role().is_none_or(|own| Some(own) > other)
    }
}

/// Returns whom an order is about, also if it names only their report or their outpost.
pub async fn target_of(services: &Services, order: &Order) -> anyhow::Result<Option<Target>> {
    let player = match order {
        Order::Reports { id: Some(id), .. } | Order::Close { id, .. } => {
            moderation::orders::subject_of(services, *id).await?
        }
        Order::Erase { author: Author::NamerOf(id), .. } => outposts::players::namer_of(services, *id).await?,
        _ => return Ok(order.target()),
    };
    Ok(player.map(Target::Player))
}

pub async fn check(services: &Services, giver: &Giver, order: &Order, target: Option<&Target>) -> anyhow::Result<()> {
    let Some(role) = giver.role() else { return Ok(()) };
    match order {
        Order::Restart | Order::Backup { .. } => return Err(Forbidden::ForTheOperator.into()),
        Order::Reload
        | Order::Stop { .. }
        | Order::ResetPassword { .. }
        | Order::Delete { .. }
        | Order::Role { .. }
        | Order::Reports { clear: true, .. }
            if role < Role::Admin =>
        {
            return Err(Forbidden::ForAdmins.into());
        }
        Order::Role { role, .. } if !giver.outranks(role.role()) => return Err(Forbidden::ForTheOperator.into()),
        _ => {}
    }
    let Some(target) = target else { return Ok(()) };
    for imposer in
        penalty_of(order).into_iter().flat_map(|penalty| moderation::orders::imposers(services, penalty, target))
    {
        anyhow::ensure!(imposer.ok_or(Forbidden::ForTheOperator)? <= role, Forbidden::ForAdmins);
    }
    // A refusal tells that the staff have been in a network, so a few of them would find an admin's address.
    let is_wide = matches!(target, Target::Address(network) if network.prefix_len() < Origin::from(network.addr()).network().prefix_len());
    anyhow::ensure!(!is_wide || role == Role::Admin, Forbidden::ForAdmins);
    for member in framework::accounts_listed(services, Query::of(STAFF, "")).await? {
        let is_meant = match target {
            Target::Player(player) => player.is(&member.nickname),
            Target::Address(network) => addresses::has_come_from(services, &member.nickname, network).await?,
        };
        anyhow::ensure!(!is_meant || giver.outranks(member.status.role), Forbidden::Outranked);
    }
    Ok(())
}

/// Returns the penalty that an order imposes or lifts.
fn penalty_of(order: &Order) -> Option<Penalty> {
    match order {
        Order::Unban(_) | Order::Ban(_) => Some(Penalty::Ban),
        Order::Unmute(_) | Order::Mute(_) => Some(Penalty::Mute),
        _ => None,
    }
}
