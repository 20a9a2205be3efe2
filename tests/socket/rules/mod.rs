//! The game as a player meets it: its words, screens, JSON fields and saves. The odds and the formulas are tested
//! without a server, beside the rules.

mod base;
mod catacombs;
mod combat;
mod home;
mod hunts;
mod records;
mod stealth;

use crate::support::{Bot, Reply};

/// Hunts until `tactic` has been used `turns` times, and returns every reply.
fn hunt(bot: &mut Bot, kind: &'static str, tactic: &'static str, turns: usize) -> Vec<Reply> {
    let (mut replies, mut left) = (Vec::new(), turns);
    while left > 0 {
        let command = match bot.screen() {
            "base" => "hunt",
            "hunts" => kind,
            "hunt" => "search",
            _ if bot.last.enabled(tactic) => tactic,
            "combat" => "shoot",
            _ => "hide",
        };
        left -= usize::from(command == tactic);
        replies.push(bot.ok(command));
    }
    replies
}

fn span(values: &[u64]) -> (u64, u64) {
    (*values.iter().min().unwrap(), *values.iter().max().unwrap())
}
