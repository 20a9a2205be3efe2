### The dead at the gate, and the dead who were players.

choice-wall = Wall
    .words = siege
about-wall = the next siege is in { $next }
    .siege = THE SIEGE IS ON: { $left } left
    .peace = no horde is expected
screen-wall = Wall
    .siege = Horde { $hp }
help-wall = All who are here fight one horde, and a win pays each by the damage done. You can go down to heal, rest or buy rounds, and come back. More: help sieges
outlook = The next horde comes in { $next }, with about { $hp } HP{ $weakened ->
        [0] .
       *[other] ; the fortifications have taken off { $weakened }.
    }
    .siege = The horde is at the gate now, with { $hp } HP and { $left } to go. At the base, type: wall
    .peace = No horde is expected.
intro-wall = Horde: { $horde }. Time left: { $left }.
    .own = { $damage ->
        [0] A win pays { $pay } for each point of damage that you do.
       *[other] Your damage: { $damage }, which pays { $bounty } if the horde falls.
    }
    .calm = A win pays { $pay } for each point of damage. Come in heavy armour, rested, with rounds.
    .neighbours = Beside you: { $neighbours }{ $more ->
        [0] .
       *[other] , and { $more } more.
    }
    .neighbour = { $nickname } (HP { $hp }/{ $max_hp })
wall-retreat = Climb down
    .words = down, leave, base
    .about = to heal, rest or buy rounds; your damage still counts
wall-aid = Aid
    .words = assist
    .usage = aid [NICK]
    .about = give a medkit to the neighbour worst off, or: aid NICK
choice-fortify = Fortify
    .words = build
    .usage = fortify COINS
choice-builders = Builders
    .words = builder
about-fortify = fortify COINS weakens the next horde
common-fortify = weaken the next horde
reason-no_siege = no siege now
reason-under_siege = not during a siege
reason-downed = you are down and need healing
event-climber = { $kind } comes over the wall!
event-downed = You are down! They drag you back with 1 HP. Heal, and you can fight on.
event-aided = You toss a medkit to { $to }.
event-medkit_received = { $from } tosses you a medkit.
event-fortified = You give { $coins } for planks and nails. In all so far: { $total }.
event-bounty = Your pay for { $damage } damage on the wall: +{ $coins }.
event-refund = The quartermaster makes good what you spent on the wall. Rounds: { $rounds }{ $medkits ->
        [0] .
       *[other] , medkits: { $medkits }.
    }
error-no_neighbour = There is nobody like that on the wall.
error-neighbour_is_stocked = That neighbour has no room for another medkit.
push-siege =
    .warning = A horde will be at the gate in { $in_ms }! Put on heavy armour, buy rounds, and come to the wall.
    .start = The horde is at the gate! { $hp } HP, and { $lasts_ms } to bring it down. At the base, type: wall
    .won = The horde is beaten! Defenders: { $defenders }. The best: { $best }.
    .lost = The horde has done its worst and shuffled off. Defenders: { $defenders }. Nobody loses anything but face.
push-wall = { $kills ->
        [0] {""}
        [1] { $killers } kills a zombie.
       *[other] { $kills } zombies fall: { $killers }.
    } { $any_downed ->
        [yes] Down, and in need of aid: { $downed }!{" "}
       *[no] {""}
    }The horde has { $horde_hp } HP.
top-builders = Builders of the wall
    .row = { $coins }
    .own = You are number { $rank }, with { $coins }.
    .absent = You are not on it. To change that: fortify COINS
    .ranked = You are number { $rank } among the builders: top builders
topic-sieges = Sieges
    .words = siege, wall, fortify, builders, horde
manual-sieges = From time to time a horde comes to the gate, larger the more players are online, and everyone is warned. Go to the wall and shoot: what your zombie loses, the horde loses. A win pays { $pay } for each point of damage, and more where fortifications have weakened the horde. Nobody dies on the wall, and after a loss your rounds and medkits are made good.

risen-name = The risen { $nickname }
event-rose = Something with your face has walked off with your loot: { $items }. Someone will meet it on a hunt.
event-risen = Wait, you know that face. It is { $nickname }, risen, with loot worth { $worth }!
event-risen_slain = { $own ->
        [yes] You take all your things back from yourself: { $items }.
       *[no] Your share of its loot, worth { $worth }: { $items }. The rest goes to { $nickname }.
    }
event-remains_received = { $killer } has put down your risen body.{ $any ->
        [yes] {" "}Your share is in your stash: { $items }.
       *[no] {" "}There was too little to share.
    }
topic-risen = Risen
    .words = the risen
manual-risen = A hero who dies on a hunt with loot rises: a zombie with their name, their backpack and { $hp } HP. Anyone who meets a zombie to fight has a { $chance } chance that it is one of these. Its killer takes half the loot by value and the owner is sent the rest; kill your own and you get it all. It crumbles after { $time }.
reason-sieges_off = no horde is expected
prompt_on_the_wall = [HP{ $hp } E{ $energy } R{ $ammo } Horde { $horde }]>
