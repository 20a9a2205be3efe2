### The base: its menus, gear, gifts and statistics.

screen-base = Base
    .footer = Also: help, top, who, news, mail, say TEXT, watch NICK, give NICK COINS
help-base = Hunt, sell the loot, and buy gear. Or go down the catacombs for a record.
choice-hunt = Hunt
    .words = hunts, hunting
choice-hospital = Hospital
    .words = heal, health, doctor
choice-workshop = Workshop
    .words = shop
choice-buyer = Buyer
    .words = sell
choice-home = Home
    .words = house
choice-catacombs = Catacombs
    .words = catacomb
about-hunt = go out for loot
about-hospital = { $price } for 1 HP
about-workshop = armour, weapons, repairs, rounds and medkits
about-save = write the save file now
about-stats = your hero, backpack and records
about-buyer = sell the whole backpack{ $worth ->
        [0] , empty as it is
       *[other] , worth { $worth }
    }
about-home = rest, the mining farm and the stash
about-exit = save and leave
about-catacombs = go down for a record
    .waiting = your run is waiting on level { $level }

## Buying by the piece

screen-hospital = Hospital
answer-hospital = an amount
answer-amount = an amount
intro-supply = You have { $have } of { $cap }. Each costs { $price }. { $most ->
        [0] { $supply ->
            [health] The doctor has nothing to offer you.
           *[other] You can't take any more.
        }
       *[other] How many? You can take up to { $most }.
    }
choice-all = All
    .words = max
about-supply = { $price } each; you have { $have } of { $cap }
about-buy_all = { $count } for { $price }
event-bought = { $supply ->
        [health] The doctor sews { $count } back on for { $coins }.
       *[other] Bought { $count } for { $coins }.
    }
reason-not_enough_coins = { $short_by } { $short_by ->
        [one] coin
       *[other] coins
    } short
reason-too_many = { $most } at most
reason-cannot_carry_more = no room for more
reason-full_health = you are unhurt

## Workshop

screen-workshop = Workshop
screen-armour = Armour
screen-weapons = Weapons
screen-bench = Bench
choice-armour = Armour
    .words = armor
choice-weapons = Weapons
    .words = weapon, guns
choice-bench = Bench
    .words = workbench
about-armour = free; choose it to suit the hunt
about-weapons = bought once, yours for good
about-bench = repairs, rounds, medkits and attachments
intro-armour = All free. Absorption softens zombies' blows in a fight, but not in stealth.
about-armour_piece = absorbs { $absorption }, { $hp } HP, damage { $damage }, search speed { $speed }
    .stealth = stealth { $better ->
        [yes] +{ $stealth }
       *[no] { $stealth }
    }
    .worn = WORN
armour-heavy = Heavy
    .words = heavy
armour-light = Light
    .words = light
armour-medium = Medium
    .words = medium
armour-starter = Starter
    .words = starter
event-armour_worn = You put on the { $armour } armour.{ $hp_lost ->
        [0] {""}
       *[other] {" "}It holds less health, so you lose { $hp_lost } HP.
    }
armour_trims = YOU WOULD LOSE { $hp_lost } HP
about-weapon = { $terms }: damage { $damage }, hits { $chance }, search { $speed }
    .price = { $price }
    .owned = { $held ->
        [yes] IN HAND
       *[no] owned
    }, durability { $durability }
    .instant_kill = instant kill { $chance }
    .double_shot = double shot { $chance }
weapon-ak47 = AK-47
    .words = ak
weapon-awp = AWP
    .words = awp
weapon-lr300 = LR-300
    .words = lr
weapon-mp5 = MP-5
    .words = mp
weapon-pistol = Pistol
    .words = pistol
event-weapon_bought = The { $weapon } is yours for { $coins }. The last owner hardly got to use it.
event-weapon_taken = In hand: { $weapon }.
help-bench = An amount can follow on the same line: ammo 12, or 2 all.
choice-repair = Repair
    .words = fix
choice-ammo = Ammo
    .words = rounds, bullets, round, reload
choice-medkits = Medkits
    .words = medkit
about-repair = { $price }; durability is { $have } of { $cap }
event-repaired = { $weapon }: repaired for { $coins }, with only two parts left over.
reason-weapon_intact = nothing to repair

## The buyer. His lines are in buyer.ftl.

receipt =
    .row = { $count } x { $price } = { $worth }
    .total = Sold for { $coins }.
event-sold = The buyer: "{ $line }"

## Home

screen-home = Home
choice-rest = Rest
    .words = sleep, nap
about-rest = full energy; if you had { $tired } or less, the maximum grows by { $gain }
event-rested = { $gained ->
        [0] You sleep like the dead used to. Energy: { $energy }.
       *[other] What didn't kill you added { $gained } to your maximum. Energy: { $energy }.
    }
reason-already_rested = go hunting first

## Levels

screen-level_up = New level
intro-level_up = Choose a gift. It is yours for good.{ $waiting ->
        [1] {""}
       *[other] {" "}Gifts waiting: { $waiting }.
    }
event-level_up = Your hero has reached level { $level }!
event-gift = Gift taken: { $gift }.
gift-hp = Health
    .words = health
gift-coins = Coins
    .words = money
gift-damage = Damage
    .words = damage
gift-loot_speed = Search speed
    .words = speed, loot speed
gift-instant_kill = Instant kill
    .words = kill
gift-absorption = Absorption
    .words = absorb
about-gift =
    .hp = +{ $amount } HP and maximum HP
    .coins = +{ $amount }
    .damage = +{ $amount } with every weapon
    .loot_speed = +{ $amount }: crates open sooner
    .instant_kill = +{ $amount } to kill with one hit
    .absorption = +{ $amount } with every armour

## Statistics

stats = { $nickname }, level { $level }
    .gauge = { $have } of { $cap }
stats-xp = XP
stats-hp = HP
stats-energy = Energy
stats-coins = Coins
stats-ammo = Rounds
stats-medkits = Medkits
stats-weapon = Weapon
    .value = { $weapon }: durability { $durability }, hits { $chance }, damage { $damage }
stats-armour = Armour
    .value = { $armour }: absorbs { $absorption }, a crate takes { $time }
stats-gifts = Gifts
    .value = { $gift } +{ $total }
stats-backpack = Backpack
    .empty = empty
    .stack = { $item } ({ $count } x { $price })
    .value = { $stacks }; in all { $worth }
stats-run = Run
    .value = { $difficulty }, level { $level }, { $hp } HP, { $coins }
stats-records = Records
    .none = none yet; a finished run in the catacombs sets one
    .value = { $difficulty }: level { $level }, { $coins }
