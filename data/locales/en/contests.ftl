### The daily descent, replays and watching.

choice-daily = Daily
    .words = today
choice-yesterday = Yesterday
    .words = yesterday
about-daily = the same levels for everyone today; one try
    .waiting = your try is waiting on level { $level }
    .end = end this try; there is one a day
daily-short = the daily
reason-daily_done = tried today; see top daily
intro-daily = The daily descent of { $day }. Current level: { $level }.
event-daily_started = The daily descent of { $day }: everyone gets these levels, and one try. What you reach in the next { $left_ms } is ranked.
event-day_closed = The day { $day } is over, so your try is ranked as it stood: level { $max_level }, { $coins }. Play on for the coins, if you like.
push-daily_record = { $nickname } takes the lead in the daily of { $day }: level { $max_level }, { $coins }.
top-daily = The daily descent of { $day }
    .ranked = That puts you at number { $rank } for the day. To see the others: top daily
topic-daily = Daily
    .words = today, yesterday
manual-daily = Each UTC day has its own catacombs, on { $difficulty }, the same for everyone by any route. You have one try, and may leave it and come back; your ordinary run is left alone. What you reach by midnight is ranked (top daily), and then its replays are out (replay yesterday 1). The last { $days } days are kept.

top-unverified = { $result } (unverified)
top-replays = { $out ->
        [yes] To see how it was done: replay { $chart } 1
       *[no] The replays are out at midnight, UTC.
    }
choice-replay = Replay
    .words = replays
    .usage = replay BOARD RANK|NICK
forms-replay = replay easy|normal|hard|yesterday RANK
common-replay = see a row's run, move by move
screen-replay = Replay
    .at = Move { $played }/{ $moves }
intro-replay = { $title }. { $nickname }: { $result }. Moves: { $moves }.
help-replay = You see what the runner saw. Enter shows the next move, and pauses a replay that is playing.
replay-next = Next
    .words = n, step
    .about = one move; so does Enter
replay-play = Play
    .words = p
    .about = let it run; Enter pauses
replay-level = Level
    .words = skip
    .about = skip to the next level
replay_over = That is the end of the run of { $nickname }: { $result }.
error-no_such_row = That leaderboard has no such row.
error-no_replay = That row is unverified: it has no replay.
error-replay_hidden = Today's daily stays hidden until midnight, UTC. Try: replay yesterday 1
topic-replays = Replays
    .words = replay, verify, unverified
manual-replays = Every row of a leaderboard keeps its seed and its moves, so anyone can see that it was earned. A row without them is marked as unverified.

choice-watch = Watch
    .words = spectate
    .usage = watch NICK
choice-watchers = Watchers
    .words = watchers
    .usage = watchers on|off
common-watch = see a player's hunt or run, live
common-watchers = allow or forbid watching you
screen-watching = Watching
    .of = Watching { $nickname }
intro-watching = You see what { $nickname } sees. Chat works as always.
watching-stop = Stop
    .words = base, leave
    .about = back to the base
watched-away = { $daily ->
        [yes] { $nickname } is on the daily descent, which nobody may watch.
       *[no] { $nickname } is at the base. You will see their next hunt or run.
    }
push-watched = { $nickname } is watching you{ $watchers ->
        [1] .
       *[other] {" "}(watchers: { $watchers }).
    } To forbid it: watchers off
push-watch_skipped = (Moves skipped to keep up: { $moves }.)
push-watch_ended = { $left ->
        [yes] { $nickname } has left the game.
       *[no] { $nickname } would rather not be watched.
    }
watchers = { $allowed ->
        [yes] Others may watch your hunts and runs. Watching now: { $count }.
       *[no] Nobody may watch you.
    }
error-watching_forbidden = That player would rather not be watched.
topic-watching = Watching
    .words = watch, watchers
manual-watching = From the base you can follow anyone who is online. A watcher sees hunts and runs as the player does, and never their messages or their daily. The player is told.

## Days that are over, and results to show

top_gone = That day is no longer kept. Only the last { $days } are.
top_not_yet = That day has not come yet.
top_unplayed = Nobody went down that day.
top_missed = You did not go down that day.
ranked_earlier = That puts you at number { $rank } for { $day }. To see the others: top { $is_yesterday ->
        [yes] yesterday
       *[no] { $day }
    }
ranked_already = Its day ranked it at level { $level }. To see the others: top { $is_yesterday ->
        [yes] yesterday
       *[no] { $day }
    }
confirm_ranked = The day { $day } is over, and this try is ranked at level { $level }. Your hero gets { $coins }.
event-daily_placed = In the daily of { $day } you were { $rank }{ $suffix } of { $players }{ $rank ->
        [1] : a gold medal!
        [2] : a silver medal!
        [3] : a bronze medal!
       *[other] .
    }
choice-share = Share
    .words = share
common-share = your last daily result, to paste to friends
share_hint = For a result to paste to friends: share
share_card =
    Undead Harvest, the daily of { $day }
    Path: { $picture }
    { $nickname }: level { $level }, { $coins }
share_place = { $rank }{ $suffix } of { $players }{ $is_final ->
        [yes] {""}
       *[no] {" "}so far. Can you go deeper?
    }
error-nothing_to_share = You have no result to share yet. Finish a daily first: daily
