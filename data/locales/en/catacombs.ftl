### The catacombs.

## Starting and coming back

screen-difficulty = Difficulty
intro-difficulty = A runner goes down in your place, with bare fists. Your hero risks nothing and gets the coins when the run ends. The deepest run takes the record.
difficulty-easy = Easy
    .words = easy
difficulty-normal = Normal
    .words = normal
difficulty-hard = Hard
    .words = hard
about-difficulty = { $side } cells a side, enemies on { $enemies } of them
    .record = { $terms }; your best is level { $level }
screen-resume = Catacombs
intro-resume =
    Continuing the game. Current level: { $level }.
    Type start to continue or new to begin a new game.
choice-start = Start
    .words = continue
choice-new = New
    .words = restart
about-start = go on from where you left off
about-new = end this run and begin another; records stay
screen-confirm = End the run?
intro-confirm = It will count as level { $level } with { $coins }, which your hero gets. Your records stay.
choice-yes = Yes
    .words = y
choice-no = No
    .words = n
about-yes = end it and choose a difficulty
about-no = keep it

## The board

screen-board = Catacombs
help-board = Get to the stairs, bottom right, and kill their keeper. A number tells how many enemies are on the four cells beside it; explore visits every cell that the numbers prove safe. On the map, [ ] or @ is you, ? fog, ! fog that is proven to hide an enemy, > the stairs, E an enemy, W a weapon, B a bonus, T a tower, * something left behind.
choice-w = Up
    .words = up, north
    .usage = w
choice-a = Left
    .words = left, west
    .usage = a
choice-s = Down
    .words = down, south
    .usage = s
choice-d = Right
    .words = right, east
    .usage = d
choice-explore = Explore
    .words = e
choice-go = Go
    .words = goto
    .usage = go ROW COLUMN
choice-base = Base
    .words = leave
about-base = back to the base; the run waits for you
map-level = Level { $level }, { $difficulty }.
map-legend =
    {"["} ] you  > stairs  ? fog
    0-4 enemies beside a cell
    ! a proven enemy in the fog
    E enemy  W weapon  B bonus
    T tower  * left behind
map-commands = Type: w a s d to walk (ddss works too), { $others }.
runner-weapon = { $weapon } { $damage } ({ $uses } left)
    .endless = { $weapon } { $damage }
runner-weapons = Weapons: { $weapons }.
runner-pockets = Pockets: { $things }.
reason-wall = that is a wall
reason-nothing_safe = nothing is proven safe
reason-not_visited = go only leads to a visited cell, or one beside it
reason-already_there = you are already there
event-level_entered = Level { $level }. It smells of damp and of someone's last meal.
event-explored = Explored { $cells }.
event-bumped = A wall stops you.
found = Found: { $things }.
event-left_behind = { $thing }: no room, so it stays here.
event-tower = From a tower you see the cells around it.
event-surfaced = You climb back to the base. The run will wait.

## The map for screen readers

reader-level = Level { $level }. The stairs are in the last row, { $rows }, and the last column, { $columns }.
reader-here = You are in row { $row }, column { $column }, with { $enemies ->
        [0] no enemies
        [one] 1 enemy
       *[other] { $enemies } enemies
    } beside you. { $sides }
reader-side =
    .up = Up: { $what }.
    .left = Left: { $what }.
    .down = Down: { $what }.
    .right = Right: { $what }.
reader-row = Row { $row }: { $cells }.
    .cell = column { $column }, { $what }
tile-wall = a wall
tile-fog = unknown
tile-proven = a proven enemy
tile-empty = empty
tile-enemy = an enemy
tile-weapon = a weapon
tile-bonus = a bonus
tile-tower = a tower
tile-stairs = the stairs
tile-visited = visited, { $enemies ->
        [0] no enemies
        [one] 1 enemy
       *[other] { $enemies } enemies
    } beside it{ $leftovers ->
        [yes] , something left behind
       *[no] {""}
    }

## Things

find-fist = Fist
    .words = fists
find-stick = Stick
    .words = stick
find-bow = Bow
    .words = bow
find-revolver = Revolver
    .words = revolver
find-medkit = Medkit
    .words = medkits
find-rage = Rage
    .words = rage
find-accuracy = Accuracy
    .words = aim
find-arrows = Arrows
find-bullets = Bullets
find-coins = Coins
portion-fist = a fist
portion-stick = a stick good for { $n } { $n ->
        [one] blow
       *[other] blows
    }
portion-bow = a bow with { $n } { $n ->
        [one] arrow
       *[other] arrows
    }
portion-revolver = a revolver with { $n } { $n ->
        [one] bullet
       *[other] bullets
    }
portion-medkit = { $n } { $n ->
        [one] medkit
       *[other] medkits
    }
portion-rage = rage x{ $n }
portion-accuracy = accuracy x{ $n }
portion-arrows = { $n } { $n ->
        [one] arrow
       *[other] arrows
    }
portion-bullets = { $n } { $n ->
        [one] bullet
       *[other] bullets
    }
portion-coins = { $n } { $n ->
        [one] coin
       *[other] coins
    }

## Fights

screen-fight = Fight
intro-fight =
    { $kind }, level { $level }: { $hp } of { $max_hp } HP, hits for { $damage }.
    Attack with 1, or name a weapon: { $weapons }.
help-fight = You act, then the enemy. A medkit takes your turn; rage and accuracy don't.
enemy-rat = Rat
    .words = rats
enemy-spider = Spider
    .words = spiders
enemy-skeleton = Skeleton
    .words = skeletons
ailment-infection = Infection
ailment-poison = Poison
choice-attack = Attack
    .words = hit, a, kill, k
about-rage = melee { $boost } for this fight; you have { $have }
about-accuracy = ranged { $boost } for this fight; you have { $have }
about-step_back = take one blow and step back
reason-no_weapon = { $weapon } is not in your hands yet
reason-no_boost = none left
reason-already_boosted = already in effect
event-enemy = { $keeper ->
        [yes] { $kind }, keeper of the stairs, bars the way!
       *[no] { $kind }! It has been waiting a long time.
    }
event-blow = { $weapon ->
        [stick] You swing the stick
        [bow] You loose an arrow
        [revolver] You fire
       *[fist] You punch
    }: { $damage } damage.{ $left ->
        [0] {""}
       *[other] {" "}It has { $left } HP left.
    }
event-weapon_spent = { $weapon ->
        [stick] The stick snaps.
        [bow] That was the last arrow.
       *[revolver] That was the last bullet.
    }
event-boosted = { $thing ->
        [rage] You think of your landlord. Melee hits harder.
       *[accuracy] You breathe out. Ranged weapons hit harder.
    }
event-bitten = { $kind } attacks: -{ $damage } HP.
event-afflicted = { $kind }: -{ $damage } HP a turn for { $turns }.
event-suffered = { $kind }: -{ $damage } HP.
event-slain = { $kind } will not get up again. +{ $coins }.
event-stepped_back = You step back. It stays where it is.
event-runner_fell = The runner falls. The catacombs keep the body.
event-run_ended = { $daily ->
        [yes] The daily descent is over
       *[no] The run is over ({ $difficulty })
    }: level { $max_level }, and { $coins } for your hero.{ $record ->
        [yes] {" "}A personal best!
       *[no] {""}
    }

## The stairs

screen-stairs = Stairs
choice-down = Down
    .words = descend
choice-buy = Buy
    .words = shop
    .usage = buy medkit, buy rage or buy accuracy
about-down = to level { $level }
about-shop = { $wares }; for example, buy medkit
    .ware = { $ware } { $price }
help-stairs = Enter takes you down. The shop takes the run's coins, and coins in hand break a tie on the leaderboard.
event-level_cleared = Level { $level } is cleared! Maximum HP +{ $max_hp }, healed { $healed }. Your hero gets { $xp } XP.
event-kit_bought = { $thing }: bought for { $coins }.
runner_state = The runner: { $hp } of { $max_hp } HP, { $coins }.

## The weapons and the bonuses that a mod adds

added_weapon = { $thing } (uses: { $uses })
added_weapon_blow = { $weapon }: { $damage } damage.{ $left ->
        [0] {""}
       *[other] {" "}The enemy has { $left } HP left.
    }
added_weapon_spent = { $weapon }: that was its last use.
added_bonus = { $thing } ({ $benefit })
added_benefit = { $gives ->
        [max_hp] maximum HP
        [coins] coins
        [uses] uses of the { $weapon }
        [medkit] medkits
        [rage] rage
        [accuracy] accuracy
       *[hp] HP
    } +{ $amount }
