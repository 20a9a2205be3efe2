//! Measures what a server writes while one player acts every four seconds, and how long a bystander's `save` takes.
//!
//! The two worlds take turns, because a stall of the disk that they share would delay the bystanders of both.

use std::{fs, time::SystemTime};

use tokio::time::{Instant, MissedTickBehavior, interval};

use super::{Plan, generate::MESSAGE, visits::visit};
use crate::{
    load::median,
    ours::{Ours, nickname},
    report::{Goal, Report},
};

const ACTION_SECONDS: f64 = 4.0;
const SAVES_PER_ACTION: u32 = 16;
/// The shortest measurement of the small world and of the large one lasts this many actions.
const MIN_ACTIONS: [usize; 2] = [5, 15];
/// This many actions are enough to see `leaderboard.json` rewritten twice, two minutes apart.
pub const MAX_RECORDS: usize = 68;

#[derive(Clone, Copy, PartialEq)]
enum Action {
    Letter,
    Record,
}

/// The state of a measurement after one of its actions.
#[derive(Clone, Copy)]
struct Mark {
    at: Instant,
    /// The server's own count of written bytes, which includes the bystander's saves.
    written: f64,
    leaderboard_changed: SystemTime,
}

struct Measured {
    mb_a_minute: f64,
    worst_save_ms: f64,
    figures: String,
}

pub async fn measure(report: &mut Report, plan: Plan, [small, large]: &[Ours; 2]) -> anyhow::Result<()> {
    let (mut small_worst, mut worst) = (0.0_f64, 0.0_f64);
    for (action, what, most) in [(Action::Letter, "sending letters", 5.0), (Action::Record, "setting records", 20.0)] {
        let few = act(plan, small, action, MIN_ACTIONS[0]).await?;
        let many = act(plan, large, action, MIN_ACTIONS[1]).await?;
        let figures = format!("{}; at {} accounts, {:.1} MB", many.figures, plan.accounts[0], few.mb_a_minute);
        let work = plan.large(&format!("MB written a minute while {what}"));
        report.row(&work, figures, many.mb_a_minute, Goal::AtMost(most));
        (small_worst, worst) = (small_worst.max(few.worst_save_ms), worst.max(many.worst_save_ms));
    }
    let figures = format!("{small_worst:.1} ms, then {worst:.1} ms");
    report.row(&plan.both("a bystander's worst `save` meanwhile"), figures, worst / small_worst, Goal::AtMost(3.0));
    Ok(())
}

async fn act(plan: Plan, server: &Ours, action: Action, min_actions: usize) -> anyhow::Result<Measured> {
    let mut sender = server.log_in_bot(plan.at_base(0)).await?;
    let mut bystander = server.log_in_bot(plan.at_base(1)).await?;
    let mark = || {
        let leaderboard_changed = fs::metadata(server.home().path("state/leaderboard.json"))?.modified()?;
        anyhow::Ok(Mark { at: Instant::now(), written: server.process.written_bytes()?, leaderboard_changed })
    };
    let mut ticks = interval(plan.seconds(ACTION_SECONDS) / SAVES_PER_ACTION);
    ticks.set_missed_tick_behavior(MissedTickBehavior::Delay);
    let (mut marks, mut save_bytes, mut worst_save_ms) = (vec![mark()?], Vec::new(), 0.0_f64);
    for index in 0..MAX_RECORDS {
        let acting = async {
            match action {
                Action::Letter => {
                    sender.ask_past_pushes(&format!("tell {} {MESSAGE}\n", nickname(index))).await.map(drop)
                }
                Action::Record => visit(server, index).await.map(drop),
            }
        };
        let saving = async {
            for _ in 0..SAVES_PER_ACTION {
                ticks.tick().await;
                let (written, start) = (server.process.written_bytes()?, Instant::now());
                bystander.ask_past_pushes("save\n").await?;
                worst_save_ms = worst_save_ms.max(start.elapsed().as_secs_f64() * 1e3);
                save_bytes.push(server.process.written_bytes()? - written);
            }
            anyhow::Ok(())
        };
        tokio::try_join!(acting, saving)?;
        marks.push(mark()?);
        let counted = if action == Action::Record { between_rewrites(&marks) } else { &marks };
        if counted.len() > min_actions {
            break;
        }
    }

    let counted = Some(between_rewrites(&marks)).filter(|marks| action == Action::Record && marks.len() > 1);
    let counted = counted.unwrap_or(&marks);
    let (first, last, actions) = (counted[0], counted[counted.len() - 1], counted.len() - 1);
    // The median leaves out the saves during which something else was written.
    let saves = median(save_bytes) * f64::from(SAVES_PER_ACTION) * actions as f64;
    let seconds = (last.at - first.at).as_secs_f64();
    let a_minute = |bytes: f64| bytes / 1e6 / seconds * 60.0;
    let rewrites = counted.windows(2).filter(|pair| pair[0].leaderboard_changed != pair[1].leaderboard_changed).count();
    let figures = format!(
        "{actions} in {seconds:.0} s, {rewrites} of them followed by a rewrite of `leaderboard.json`; the bystander's \
         saves wrote another {:.1} MB",
        a_minute(saves)
    );
    Ok(Measured { mb_a_minute: a_minute(last.written - first.written - saves), worst_save_ms, figures })
}

/// Returns the marks from just after the first rewrite of `leaderboard.json` to just after the last. They span whole
/// periods, so the rate doesn't depend on where in a period the measurement began.
fn between_rewrites(marks: &[Mark]) -> &[Mark] {
    let mut after_rewrites =
        (1..marks.len()).filter(|index| marks[*index].leaderboard_changed != marks[index - 1].leaderboard_changed);
    after_rewrites.next().zip(after_rewrites.next_back()).map_or(&[], |(first, last)| &marks[first..=last])
}
