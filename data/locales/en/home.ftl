### The farm, the stash, crafting, and what to do next.

unit-duration = { $hours ->
        [0] { $minutes } min
       *[other] { $hours } h{ $minutes ->
            [0] {""}
           *[other] {" "}{ $minutes } min
        }
    }
recipe =
    .portion = { $item } x{ $count }
    .source = { $thing } ({ $hunt } hunt)
    .missing = Missing: { $things }.
reason-not_enough_items = needs { $item } x{ $short_by }

## The farm

screen-farm = Farm
help-farm = The rigs mine whether you are here or not. More: help farm
choice-farm = Farm
    .words = mining
about-farm = { $rigs ->
        [0] rigs that mine coins while you are away
       *[other] mined: { $mined }
    }
intro-farm = Rigs: { $rigs } of { $cap }. Mined: { $mined }. { $running ->
        [yes] The batteries last { $lasts }.
       *[no] The batteries are flat.
    }
    .empty = A shed, a socket and hope. A rig would mine { $each_hour } an hour here.
    .next = The next rig takes { $cost }.
choice-build = Build
    .words = rig
choice-charge = Charge
    .words = recharge
choice-collect = Collect
    .words = withdraw
about-build = one more rig
about-charge = { $item }: { $time } for a rig; you have { $have }, room for { $room }
about-collect = take what has been mined
event-rig_built = Rig { $rigs } is up, for { $coins }. Nobody knows who buys what it mines.
event-farm_charged = Batteries in: { $batteries }. The farm will hum for { $lasts_ms }.
event-collected = You collect { $coins }, still warm.
farm_waiting = Your farm has { $mined } waiting: 7 Home, 2 Farm.
reason-no_rig = no rig yet
reason-farm_complete = the shed is full
reason-farm_charged = no room for a battery
reason-nothing_mined = nothing mined yet

## The stash

screen-stash = Stash
help-stash = Name an item as the screen does. Without a number, all of it moves; "put all" moves everything.
choice-stash = Stash
    .words = storage
about-stash = keeps things from the buyer and from death
intro-stash = The buyer doesn't see what is in here, and death doesn't take it.
stats-stash = Stash
    .value = things worth { $worth }
choice-put = Put
    .words = store
    .usage = put ITEM [N]
choice-take = Take
    .words = get
    .usage = take ITEM [N]
about-put = put ITEM [N], or put all
about-take = take ITEM [N], or take all
event-stashed = Into the stash: { $item } x{ $count }.
event-unstashed = Into the backpack: { $item } x{ $count }.
event-stash_advice = A tip: the buyer takes all, even the { $item }. To keep it: 7 Home, 3 Stash.
reason-nothing_to_move = { $from ->
        [stash] the stash has no such thing
       *[backpack] the backpack has no such thing
    }

## The bench

choice-unpack = Unpack
    .words = open
about-unpack = use your loot: { $ways }
    .way = { $item } = { $gives }
event-unpacked = Unpacked { $item } x{ $packs }: { $count }.
reason-nothing_to_unpack = you have no such loot
screen-attachments = Attachments
choice-attachments = Attachments
    .words = attachment, attach
about-attachments = make a good weapon better
intro-attachments = { $names }: each takes { $cost }.
attachment-sight = Sight
    .words = scope
attachment-suppressor = Suppressor
    .words = silencer
attachment-barrel = Barrel
    .words = barrel
about-attachment = { $weapon }: { $effects }
    .accuracy = +{ $amount } to hit
    .stealth = stealth +{ $amount }
    .damage = damage +{ $amount }
event-attached = { $weapon }: { $attachment } fitted, for { $coins } and most of the tape.
reason-already_fitted = fitted
reason-weapon_not_owned = you have no { $weapon }
stats-attachments = Fitted
stats-farm = Farm
    .value = rigs: { $rigs }; mined: { $mined }; batteries for { $lasts }

## The next goal

goal = Next: { $text }
stats-goal = Next
goal-heal = get patched up (2 Hospital).
goal-rest = get some sleep (7 Home).
goal-restock = buy rounds (3 Workshop, 3 Bench).
goal-repair = repair your weapon (3 Workshop, 3 Bench).
goal-collect = collect { $mined } from the farm (7 Home).
goal-charge = the farm stands idle; charge it with a { $item }.
goal-weapon = a real weapon. { $short_by ->
        [0] You can afford the { $weapon } (3 Workshop).
       *[other] Hunt up { $short_by } more for the { $weapon }.
    }
goal-rig = { $number ->
        [1] a mining rig
       *[other] rig number { $number }
    } (7 Home).
goal-attachment = the { $attachment } (3 Workshop, 3 Bench).
goal-first_record = set a record (9 Catacombs).
goal-record = beat your level { $level } on { $difficulty } (9 Catacombs).
