### The day's contracts. An `.about` may use $times and $weapon.

choice-contracts = Contracts
    .words = contract, quests, jobs
screen-contracts = Contracts
about-contracts = { $owed ->
        [0] { $done ->
            [0] the day's three jobs
           *[other] done today: { $done } of { $dealt }
        }
       *[other] PAY IS WAITING: claim
    }
help-contracts = You needn't take a contract: whatever you do today counts. The pay waits until you claim it. More: help contracts
intro-contracts = { $any ->
        [yes] Each pays { $pay }. New ones in { $left }.
       *[no] The clerk has nothing for you just now. Try again in a moment.
    }
contract_row = { $about } { $is_done ->
        [yes] DONE.
       *[no] ({ $done }/{ $times })
    }
contract_pay = { $coins }, { $xp } XP and { $items }
contract_streak = { $days ->
        [0] Finish one to begin a streak.
       *[other] Your streak, in days: { $days }.
    } Day { $prize_at } brings a { $prize }.
choice-claim = Claim
    .words = payday
reason-nothing_to_claim = nothing is owed to you
event-contract_advanced = Contract "{ $contract }": { $done } of { $times }.
event-contract_finished = Contract "{ $contract }" is done! Streak: { $streak }. At the base, type: claim
event-claimed = The clerk counts out { $coins }. +{ $xp } XP. Into your stash: { $items }.
topic-contracts = Contracts
    .words = contract, claim, streak, quests
manual-contracts = Each UTC day you get new contracts. They count by themselves, and each pays you { $pay }; that grows with your level. The pay waits until you claim it. A day with a finished contract adds to your streak, and every { $every } of them bring a { $prize }. Days in a row that you may miss: { $forgiven }. The trophies make monuments (help monuments), and streaks bring titles.

contract-weapon_kills = Field test
    .about = Kill { $times } zombies with the { $weapon }.
contract-headshots = Top floor
    .about = Finish { $times } zombies with a headshot.
contract-fast_zombies = Speed limit
    .about = Kill { $times } fast zombies.
contract-quick_kills = Thrift
    .about = Kill { $times } zombies in two shots at most, with the { $weapon }.
contract-long_hunt = Full shift
    .about = Open the last crate of a hunt with two kills or more, { $times } times.
contract-easy_depth = Survey
    .about = Reach level 5 of the catacombs on easy.
contract-normal_depth = Deep survey
    .about = Reach level 4 of the catacombs on normal.
contract-hard_depth = Hazard pay
    .about = Reach level 3 of the catacombs on hard.
contract-archery = Quiet work
    .about = Kill { $times } enemies in the catacombs with a bow.
contract-spiders = Dusting
    .about = Kill { $times } spiders in the catacombs.
contract-careful_levels = Tiptoe
    .about = Clear { $times } levels of the catacombs with two kills at most on each.
contract-wall_kills = Sentry duty
    .about = Kill { $times } zombies on the wall.
contract-wall_win = Hold the gate
    .about = Be paid for a siege that is won.
contract-lay_to_rest = Last respects
    .about = Put down one of the risen. They turn up on hunts with fights.
contract-daily_depth = Clocking in
    .about = Reach level 2 of the daily descent.
contract-keepers = Change of guard
    .about = Kill { $times } keepers of the stairs in the catacombs.
