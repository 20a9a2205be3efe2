### Hunts, fights with zombies, and stealth.

screen-hunts = Hunts
screen-hunt = Hunt
    .title = { $kind } hunt
help-hunts = Heavy armour suits a hunt with fights, light armour a stealthy one. More: help hunts, help death
hunt-safe = Safe
    .words = safe
hunt-risky = Risky
    .words = risky
hunt-stealth = Stealth
    .words = stealth
about-hunt_kind =
    .none = loot worth { $prices }; no danger
    .fight = loot worth { $prices }; { $chance } risk of a fight at each crate
    .stealth = loot worth { $prices }; { $chance } risk of a zombie that can't be shot

item-scrap = Scrap metal
    .words = metal
item-battery = Battery
    .words = batteries
item-rag = Rag
    .words = rags
item-first_aid = First-aid kit
    .words = kit, first aid
item-ammo_box = Box of rounds
    .words = box, rounds
item-weapon_part = Weapon part
    .words = part, parts
item-gold_chain = Gold chain
    .words = chain
item-crystal = Crystal
    .words = crystals
item-artifact = Rare artifact
    .words = artifacts
item-blueprint = Attachment blueprint
    .words = blueprints

## Between crates

intro-hunt = Next is crate { $number } of { $crates }. In the backpack: { $worth }.{ $active ->
        [yes] {" "}The zombies are active.
       *[no] {""}
    }
choice-search = Search
    .words = open
choice-medkit = Medkit
    .words = heal
choice-leave = Leave
    .words = base
about-search = open the next crate
    .timed = open the next crate ({ $time })
about-all = keep opening them until something happens
about-medkit = +{ $hp } HP; you have { $have }
    .combat = { $energy } energy: +{ $hp } HP; you have { $have }
about-leave = back to the base with the loot
reason-level_too_low = needs level { $level }
reason-no_medkit = no medkits
reason-no_way_out = the only way out is to flee from a zombie
searching = Searching ({ $time })...
push-searching = Still searching...
event-hunt_started = The gate shuts behind you.
event-zombies_active = The zombies are active today: one at every crate, and the loot is worth more.
event-crate = Crate { $number }: { $item }{ $count ->
        [1] , { $price }
       *[other] {" "}x{ $count }, { $price } each
    }. +{ $xp } XP.
event-healed = You patch yourself up: +{ $hp } HP.
event-hunt_ended = The hunt is over.{ $backpack_worth ->
        [0] {" "}You bring back only yourself.
       *[other] {" "}The buyer will give { $backpack_worth } for your backpack.
    }
event-death = You died. You wake at the base, and nobody will say how.{ $had_coins ->
        [yes] {" "}The doctor has kept { $coins_lost } for the trouble.
       *[no] {""}
    }{ $medkits_lost ->
        [0] {""}
       *[other] {" "}Your medkits went on you.
    }

## Fighting

screen-combat = Combat
intro-combat = { $kind }, { $hp } HP. It strikes for { $damage } whenever you miss.
zombie-normal = Zombie
zombie-fast = Fast zombie
    .words = fast
choice-shoot = Shoot
    .words = fire, attack, kill, k
choice-retreat = Retreat
    .words = retreat
choice-panic = Panic
    .words = panic
about-shoot = { $energy } energy, 1 round: { $chance } to hit for { $damage }
about-retreat = { $energy } energy: { $chance } to get away, without the crate
about-panic = take a blow, drop the loot, run
reason-not_enough_energy = needs { $need } energy
reason-no_ammo = out of ammo
reason-weapon_broken = the weapon is broken
reason-can_still_retreat = you can still retreat
event-zombie = { $kind }! It got to the crate first.
event-hit = { $part ->
        [head] Headshot
        [limb] You hit a limb
       *[body] You hit the body
    }: { $damage } damage.{ $left ->
        [0] {""}
       *[other] {" "}It has { $left } HP left.
    }
event-instant_kill = Instant kill!
event-double_shot = Double shot!
event-miss = You miss.
event-struck = The zombie strikes: -{ $damage } HP.
event-kill = The zombie is dead again. +{ $xp } XP.
event-retreated = You back away. It can keep the crate.
event-retreat_failed = You fail to get away.
event-panicked = You drop the backpack and run.

## Stealth

screen-stealth = Stealth
intro-stealth = Threat { $threat }: getting caught costs { $damage } HP and the crate.{ $deadly ->
        [yes] {" "}That could kill you.
       *[no] {""}
    }
choice-flee = Flee
    .words = run
choice-hide = Hide
    .words = hide
choice-stone = Throw a stone
    .words = throw
choice-sneak = Sneak behind
    .words = sneak
about-flee = { $chance }: the hunt ends and you keep the backpack
about-hide = { $chance }: the crate is yours
about-stone = { $chance }: the crate is yours; a miss only raises the threat
about-sneak = { $chance }: the crate is yours, with { $items } items in it
reason-stone_thrown = already thrown
event-lurker = Something huge stands by the crate, sniffing. It hasn't seen you.
event-evaded = { $action ->
        [flee] You run, and nobody is alive to laugh.
        [stone] It shuffles off to see about the stone.
        [sneak] You slip behind its back.
       *[hide] You play dead. It sees a colleague and moves on.
    } +{ $xp } XP.
event-stone_missed = It looks at where the stone came from. The threat is now { $threat }.
event-caught = Caught! -{ $damage } HP, and the crate is lost.

## The odds of a hunt, and fights that run by themselves

hunt_tired = You are low on energy ({ $energy }), and in a fight could neither shoot for long nor retreat. First: rest
hunt_odds = Risk of death: about { $risk }%{ $is_worn ->
        [yes] , and your armour suits it best
       *[no] {" "}in your armour, { $other_risk }% in the { $armour }
    }
hunt_hindsight = { $is_worn ->
        [yes] Your armour suits that hunt: about { $risk }% of those who go healed die in it. Carry medkits, and leave when your HP is low.
       *[no] In your armour that hunt kills about { $risk }% of the time; in the { $armour }, { $other_risk }%. It is free: armour { $armour }
    }
choice-auto = Auto
    .words = autofight
    .usage = auto [HP]
about-auto = fight on until { $hp ->
        [0] a blow could kill you
       *[other] you have { $hp } HP or less
    }, or type: auto HP
auto_stopped = You pause at { $hp } HP. The next move is yours.
reason-too_hurt = too hurt to fight on blindly
