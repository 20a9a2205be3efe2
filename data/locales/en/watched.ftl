### What a watcher, or the viewer of a replay, reads in place of a message that speaks to the player. $who is that player.

seen-event-hunt_started = { $who } goes out of the gate.
seen-event-hunt_ended = The hunt is over.{ $backpack_worth ->
        [0] {" "}{ $who } brings back nothing.
       *[other] {" "}{ $who } brings back loot worth { $backpack_worth }.
    }
seen-event-healed = { $who } uses a medkit: +{ $hp } HP.
seen-event-death = { $who } dies, and will wake at the base.
seen-event-rose = Something with the face of { $who } walks off with the loot: { $items }.
seen-event-hit = { $who } { $part ->
        [head] lands a headshot
        [limb] hits a limb
       *[body] hits the body
    }: { $damage } damage.{ $left ->
        [0] {""}
       *[other] {" "}It has { $left } HP left.
    }
seen-event-miss = { $who } misses.
seen-event-retreated = { $who } backs away, and gives up the crate.
seen-event-retreat_failed = { $who } fails to get away.
seen-event-panicked = { $who } drops the backpack and runs.
seen-event-lurker = Something huge stands by the crate, sniffing. It hasn't seen { $who }.
seen-event-evaded = { $who } { $action ->
        [flee] runs for it.
        [stone] draws it off with a stone.
        [sneak] slips behind its back.
       *[hide] plays dead, and it moves on.
    } +{ $xp } XP.
seen-event-caught = { $who } is caught! -{ $damage } HP, and the crate is lost.
seen-event-risen = { $who } meets the risen { $nickname }, with loot worth { $worth }!
seen-event-risen_slain = { $who } takes from the risen { $nickname }: { $items }.
seen-event-level_up = { $who } has reached level { $level }!
seen-event-stash_advice = {""}
seen-event-bumped = A wall stops { $who }.
seen-event-tower = From a tower, { $who } sees the cells around it.
seen-event-enemy = { $keeper ->
        [yes] { $kind }, keeper of the stairs, bars the way!
       *[no] { $kind } jumps out at { $who }!
    }
seen-event-blow = { $who } { $weapon ->
        [stick] swings the stick
        [bow] looses an arrow
        [revolver] fires
       *[fist] punches
    }: { $damage } damage.{ $left ->
        [0] {""}
       *[other] {" "}It has { $left } HP left.
    }
seen-event-boosted = { $who } { $thing ->
        [rage] flies into a rage. Melee hits harder.
       *[accuracy] breathes out. Ranged weapons hit harder.
    }
seen-event-stepped_back = { $who } steps back. It stays where it is.
seen-event-level_cleared = { $who } has cleared level { $level }! Maximum HP +{ $max_hp }, healed { $healed }.
seen-event-surfaced = { $who } climbs back to the base. The run will wait.
seen-event-run_ended = The run of { $who } is over ({ $difficulty }): level { $max_level }, { $coins }.{ $record ->
        [yes] {" "}It is their best so far.
       *[no] {""}
    }
seen-intro-combat = { $kind }, { $hp } HP. It strikes for { $damage } whenever { $who } misses.
seen-intro-stealth = Threat { $threat }: getting caught costs { $damage } HP and the crate.{ $deadly ->
        [yes] {" "}That could kill { $who }.
       *[no] {""}
    }
seen-intro-level_up = { $who } is choosing a gift.
seen-reader-here = { $who } is in row { $row }, column { $column }. Enemies beside that cell: { $enemies }. { $sides }
