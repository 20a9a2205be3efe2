### Further wordings of frequent events, with the facts and arguments of event-NAME, and the places that hunts go to.

## Hunts

wordings-hunt_started =
    .a = The guard lets you out and doesn't say see you.
    .b = You leave the base. The bolt slides home at once.
    .c = You sign out. The book has fewer entries for in.
    .d = You step out. Someone is already eyeing your bunk.
    .e = The gate creaks you out into the fresh air.
wordings-zombies_active =
    .a = The zombies are active: every crate is guarded, and the loot is worth more.
    .b = The zombies are active. One to a crate, no exceptions; dearer loot, though.
    .c = Active zombies today: full attendance at the crates, and better prices.
    .d = The zombies are active: no crate is unattended, but the loot pays more.
    .e = A busy day: an active zombie at every crate, and a markup on the loot.
wordings-crate =
    .a = Crate { $number } opens: { $item }{ $count ->
        [1] , { $price }
       *[other] {" "}x{ $count }, { $price } each
    }. +{ $xp } XP.
    .b = Crate { $number } holds: { $item }{ $count ->
        [1] , { $price }
       *[other] {" "}x{ $count }, { $price } each
    }. +{ $xp } XP.
    .c = Crate { $number } gives in: { $item }{ $count ->
        [1] , { $price }
       *[other] {" "}x{ $count }, { $price } each
    }. +{ $xp } XP.
    .d = Crate { $number } creaks: { $item }{ $count ->
        [1] , { $price }
       *[other] {" "}x{ $count }, { $price } each
    }. +{ $xp } XP.
    .e = Crate { $number } coughs up: { $item }{ $count ->
        [1] , { $price }
       *[other] {" "}x{ $count }, { $price } each
    }. +{ $xp } XP.
wordings-healed =
    .a = You bandage whatever leaks most: +{ $hp } HP.
    .b = You use a medkit, instructions unread: +{ $hp } HP.
    .c = It stings, so it must be working: +{ $hp } HP.
    .d = Iodine, gauze and bad language: +{ $hp } HP.
    .e = You tape yourself back into shape: +{ $hp } HP.
wordings-hunt_ended =
    .a = The hunt is over.{ $backpack_worth ->
        [0] {" "}The backpack has had a nice walk.
       *[other] {" "}The buyer will part with { $backpack_worth } for the backpack.
    }
    .b = Back at the base.{ $backpack_worth ->
        [0] {" "}No loot, but you got some air.
       *[other] {" "}Your backpack is worth { $backpack_worth } to the buyer.
    }
    .c = The guard lets you back in.{ $backpack_worth ->
        [0] {" "}You have nothing to declare.
       *[other] {" "}The buyer will pay { $backpack_worth } for the backpack.
    }
    .d = Home, and with a pulse.{ $backpack_worth ->
        [0] {" "}The buyer doesn't pay for those.
       *[other] {" "}For the backpack, the buyer will give { $backpack_worth }.
    }
    .e = That's it for this hunt.{ $backpack_worth ->
        [0] {" "}At least the backpack was light.
       *[other] {" "}The buyer will sigh and pay { $backpack_worth } for the lot.
    }
    .f = You are back. The guard loses a bet.{ $backpack_worth ->
        [0] {" "}The backpack is empty.
       *[other] {" "}The backpack will fetch { $backpack_worth }.
    }
    .g = The hunt ends at the gate.{ $backpack_worth ->
        [0] {" "}Nothing to sell, and nothing to count.
       *[other] {" "}The buyer will call it junk and pay { $backpack_worth }.
    }
    .h = You wipe your feet. Hunt over.{ $backpack_worth ->
        [0] {" "}The mud was all that you brought.
       *[other] {" "}The backpack will sell for { $backpack_worth }.
    }

## Fighting

wordings-zombie =
    .a = { $kind }! It seems there is a queue for this crate.
    .b = { $kind }! The crate comes with staff.
    .c = { $kind }! You wanted a crate, it wanted lunch.
    .d = { $kind }! It has no use for the crate, but it won't share.
    .e = { $kind }! So that smell wasn't the crate.
wordings-hit =
    .a = { $part ->
        [head] Right in the head
        [limb] You clip a limb
       *[body] Square in the body
    }: { $damage } damage.{ $left ->
        [0] {""}
       *[other] {" "}It has { $left } HP to go.
    }
    .b = { $part ->
        [head] You air out its head
        [limb] A limb takes it
       *[body] The body takes it
    }: { $damage } damage.{ $left ->
        [0] {""}
       *[other] {" "}It still has { $left } HP.
    }
    .c = { $part ->
        [head] In the head, which it wasn't using
        [limb] In a limb, one of several
       *[body] In the body, with the rest
    }: { $damage } damage.{ $left ->
        [0] {""}
       *[other] {" "}{ $left } HP left.
    }
    .d = { $part ->
        [head] Something enters its head at last
        [limb] You spoil a limb
       *[body] You ruin its shirt
    }: { $damage } damage.{ $left ->
        [0] {""}
       *[other] {" "}It is down to { $left } HP.
    }
    .e = { $part ->
        [head] A hole in the head
        [limb] A hole in a limb
       *[body] A hole in the body
    }: { $damage } damage.{ $left ->
        [0] {""}
       *[other] {" "}It gets by on { $left } HP.
    }
wordings-miss =
    .a = You miss. It was a warning shot, then.
    .b = A miss, but a loud one.
    .c = You miss. The scenery had it coming.
    .d = You miss a target the size of a person.
    .e = A miss. You blame the sights.
    .f = You miss. That round cost money.
    .g = You miss. It doesn't even duck.
    .h = A miss. The bullet has other plans.
wordings-struck =
    .a = The zombie takes its turn: -{ $damage } HP.
    .b = The zombie doesn't miss: -{ $damage } HP.
    .c = The zombie lays an unwashed hand on you: -{ $damage } HP.
    .d = The zombie hits you, nothing personal: -{ $damage } HP.
    .e = The zombie checks whether you are ripe: -{ $damage } HP.
    .f = The zombie swings from what is left of the shoulder: -{ $damage } HP.
    .g = The zombie tenderises you: -{ $damage } HP.
    .h = The zombie's nails have kept growing: -{ $damage } HP.
wordings-kill =
    .a = The zombie dies. It has had practice. +{ $xp } XP.
    .b = The zombie drops, this time for good. +{ $xp } XP.
    .c = The zombie goes back to being a corpse. +{ $xp } XP.
    .d = The zombie is dead, and now acts like it. +{ $xp } XP.
    .e = One zombie fewer. There will be no second funeral. +{ $xp } XP.
    .f = The zombie falls. Cause of death: see above. +{ $xp } XP.
    .g = The zombie is laid to rest, more or less in one place. +{ $xp } XP.
    .h = The zombie dies, with the same last words as ever. +{ $xp } XP.
wordings-retreated =
    .a = You back away. It was an ugly crate anyway.
    .b = You retreat. The crate goes to the senior claimant.
    .c = You leave it the crate and keep the legs.
    .d = You back off without the crate, as if you had the wrong address.
    .e = You get away. The zombie and the crate make a nice couple.
wordings-retreat_failed =
    .a = You back away. The zombie comes along.
    .b = You try to leave, but the zombie insists.
    .c = No getting away: it has grown attached to you.
    .d = The retreat fails. It looked good on paper.
    .e = You back into a wall. No way out there.

## Stealth

wordings-lurker =
    .a = Something huge is breathing on the crate. It hasn't seen you.
    .b = The wardrobe beside the crate scratches itself. It hasn't noticed you.
    .c = Something huge is circling the crate. So far it hasn't spotted you.
    .d = By the crate stands a thing with three men's shoulders. It hasn't seen you.
    .e = Something huge is chewing by the crate. It doesn't know about you yet.
    .f = The crate lies in the shade. The shade is sniffing, but hasn't seen you.
    .g = Something huge guards the crate, facing the wrong way for now.
    .h = A huge thing looms over the crate. It hasn't seen you; keep it that way.
wordings-evaded =
    .a = { $action ->
        [flee] You run. Your gym teacher would not believe it.
        [stone] It goes to find out who the stone is.
        [sneak] You tiptoe behind it, breathing through your mouth.
       *[hide] You hide. It looks everywhere else, then leaves.
    } +{ $xp } XP.
    .b = { $action ->
        [flee] You run, and your dignity can catch up later.
        [stone] The stone clatters. It goes to eat the clatter.
        [sneak] You sneak along its back. It is a long walk.
       *[hide] You pass for rubbish. It is insultingly easy.
    } +{ $xp } XP.
    .c = { $action ->
        [flee] You flee, in good order for the first two steps.
        [stone] It follows the stone like a dog, only deader.
        [sneak] You creep behind it. For once your knees keep quiet.
       *[hide] You hold your breath until it leaves. It takes its time.
    } +{ $xp } XP.
    .d = { $action ->
        [flee] You run home without saying goodbye.
        [stone] It falls for the stone. It always has.
        [sneak] You slip behind it while it is having a thought.
       *[hide] You lie low. It steps over you and wanders off.
    } +{ $xp } XP.
    .e = { $action ->
        [flee] You get away at a speed you didn't know you owned.
        [stone] The stone lands, and it leaves to investigate.
        [sneak] You sneak past. It looks no better from behind.
       *[hide] You freeze. It has no interest in frozen food.
    } +{ $xp } XP.
    .f = { $action ->
        [flee] You run. Call it a change of plan.
        [stone] It prefers the stone to you. No hard feelings.
        [sneak] You edge behind it like a latecomer at the cinema.
       *[hide] You hide until it forgets why it came.
    } +{ $xp } XP.
    .g = { $action ->
        [flee] You bolt. The legs decided, and you went along.
        [stone] One stone, and it deserts its post.
        [sneak] You get behind it. It hasn't turned its neck in years.
       *[hide] You stand in a corner, being a coat. It moves on.
    } +{ $xp } XP.
    .h = { $action ->
        [flee] You escape. In the retelling you will have walked.
        [stone] It lumbers after the stone, full of hope.
        [sneak] You sneak by, close enough to read its collar size.
       *[hide] You hide and think inedible thoughts. It goes away.
    } +{ $xp } XP.
wordings-stone_missed =
    .a = It ignores the stone and wonders who threw it. The threat is now { $threat }.
    .b = The stone bounces off its head. The threat is now { $threat }.
    .c = It has heard the one about the stone. The threat is now { $threat }.
    .d = A bad throw. It stays put and listens harder. The threat is now { $threat }.
    .e = Even it knows that stones don't fly alone. The threat is now { $threat }.
wordings-caught =
    .a = Caught! It shakes you like a rug: -{ $damage } HP, and the crate is lost.
    .b = Caught! So the nose does work: -{ $damage } HP, and no crate.
    .c = Caught by the collar! -{ $damage } HP, and you can forget the crate.
    .d = Caught! It is bigger up close: -{ $damage } HP, and the crate is lost.
    .e = Caught! It shows you out: -{ $damage } HP, and it keeps the crate.

## The base

wordings-rested =
    .a = { $gained ->
        [0] You sleep, and nothing eats you. Energy: { $energy }.
       *[other] You wake up sore, with { $gained } more on your maximum. Energy: { $energy }.
    }
    .b = { $gained ->
        [0] You dream of a queue at the post office. Bliss. Energy: { $energy }.
       *[other] Exhaustion pays: your maximum grows by { $gained }. Energy: { $energy }.
    }
    .c = { $gained ->
        [0] You sleep with your boots on, so that they stay yours. Energy: { $energy }.
       *[other] You drop like a sack and get up with { $gained } more maximum. Energy: { $energy }.
    }
    .d = { $gained ->
        [0] The moaning outside is just like the sea. Energy: { $energy }.
       *[other] The body takes the hint and adds { $gained } to your maximum. Energy: { $energy }.
    }
    .e = { $gained ->
        [0] You lie down and, unlike some, get up alive. Energy: { $energy }.
       *[other] Worked like a horse, slept like one. Maximum up by { $gained }. Energy: { $energy }.
    }
wordings-repaired =
    .a = { $weapon }: repaired for { $coins }, mostly by hitting it.
    .b = { $weapon }: repaired for { $coins }. The tape is structural.
    .c = { $weapon }: repaired for { $coins }. The rattle was a tooth.
    .d = { $weapon }: repaired for { $coins }, with a lifetime guarantee. Yours.
    .e = { $weapon }: repaired for { $coins }. It now fires from the front.

## The catacombs

wordings-level_entered =
    .a = Level { $level }. Something drips. Let's say it's water.
    .b = Level { $level }. The floor crunches, and you decide not to look.
    .c = Level { $level }. All the footprints lead in.
    .d = Level { $level }. Cool and dark. Potatoes would love it here.
    .e = Level { $level }. Someone has chalked "nearly there" on the wall, long ago.
wordings-enemy =
    .a = { $keeper ->
        [yes] { $kind }, keeper of the stairs, wants to see your pass!
       *[no] { $kind }! This cell is taken.
    }
    .b = { $keeper ->
        [yes] { $kind } keeps these stairs, and means to go on keeping them!
       *[no] { $kind }! It doesn't get many visitors twice.
    }
    .c = { $keeper ->
        [yes] { $kind }, keeper of the stairs, is on duty!
       *[no] { $kind }! You have walked in without knocking.
    }
    .d = { $keeper ->
        [yes] { $kind }, keeper of the stairs! The way down is through it.
       *[no] { $kind }! It wasn't expecting a delivery.
    }
    .e = { $keeper ->
        [yes] { $kind }, keeper of the stairs, never takes a lunch break. Until now!
       *[no] { $kind }! So that's what the rustling was.
    }
wordings-blow =
    .a = { $weapon ->
        [stick] You apply the stick
        [bow] Your arrow finds a home
        [revolver] The revolver barks
       *[fist] You apply your knuckles
    }: { $damage } damage.{ $left ->
        [0] {""}
       *[other] {" "}It has { $left } HP to go.
    }
    .b = { $weapon ->
        [stick] The stick makes your case
        [bow] The bow twangs
        [revolver] You spend a bullet well
       *[fist] Your fist makes your case
    }: { $damage } damage.{ $left ->
        [0] {""}
       *[other] {" "}It still has { $left } HP.
    }
    .c = { $weapon ->
        [stick] You bring the stick down
        [bow] You part with an arrow
        [revolver] You fire, and your ears ring
       *[fist] You hit it by hand
    }: { $damage } damage.{ $left ->
        [0] {""}
       *[other] {" "}It is down to { $left } HP.
    }
    .d = { $weapon ->
        [stick] A whack with the stick
        [bow] An arrow, sharp end first
        [revolver] A bullet, with echo
       *[fist] A punch, as seen in films
    }: { $damage } damage.{ $left ->
        [0] {""}
       *[other] {" "}{ $left } HP left.
    }
    .e = { $weapon ->
        [stick] The stick needs no manual
        [bow] You pin an arrow on it
        [revolver] The revolver has its say
       *[fist] Your fist lands in something
    }: { $damage } damage.{ $left ->
        [0] {""}
       *[other] {" "}It gets by on { $left } HP.
    }
wordings-bitten =
    .a = { $kind } takes its turn: -{ $damage } HP.
    .b = { $kind } has a go at you: -{ $damage } HP.
    .c = { $kind } finds a soft spot: -{ $damage } HP.
    .d = { $kind } takes a sample: -{ $damage } HP.
    .e = { $kind } objects to your visit: -{ $damage } HP.
wordings-slain =
    .a = { $kind } is dead, and you are the only heir. +{ $coins }.
    .b = { $kind } dies. Best not to ask where it kept the money. +{ $coins }.
    .c = { $kind } is now part of the floor. +{ $coins }.
    .d = { $kind } drops dead, and drops its savings. +{ $coins }.
    .e = { $kind } vacates the cell and this world. +{ $coins }.
wordings-stepped_back =
    .a = You step back. It doesn't follow; it lives here.
    .b = You step back. It will wait, having no other plans.
    .c = You give ground. It keeps its cell.
    .d = You step back to think it over. It stays put.
    .e = You take a step back. It stays, and considers that a win.
wordings-tower =
    .a = A tower, underground. You see the nearby cells and ask no questions.
    .b = You climb a tower. The cells around it look no better from above.
    .c = A tower, with a view of the nearby cells. No postcards.
    .d = From the tower you see the cells nearby, and a lot of ceiling.
    .e = A tower shows you the cells around. So this is the neighbourhood.
wordings-level_cleared =
    .a = Level { $level } is behind you! Maximum HP +{ $max_hp }, healed { $healed }. Your hero gets { $xp } XP.
    .b = Level { $level } is survived! Maximum HP +{ $max_hp }, healed { $healed }. Your idle hero gets { $xp } XP.
    .c = So much for level { $level }! Maximum HP +{ $max_hp }, healed { $healed }. Your hero pockets { $xp } XP.
    .d = Level { $level } needs a new keeper! Maximum HP +{ $max_hp }, healed { $healed }. Hero: +{ $xp } XP.
    .e = Level { $level } is done! Maximum HP +{ $max_hp }, healed { $healed }. Your hero takes credit: { $xp } XP.
wordings-surfaced =
    .a = You climb up to the base. The run will keep; it's cold down there.
    .b = Back to the base. The run waits, and nobody down there is getting older.
    .c = You go up to the base for some air. The run stays as you left it.
    .d = You return to the base, blinking. The run isn't going anywhere.
    .e = Up to the base. The catacombs will hold your place in the run.

## The wall

wordings-climber =
    .a = { $kind } climbs the wall, uninvited!
    .b = { $kind } comes over the top, standing on friends!
    .c = { $kind } is over the wall, and it's yours!
    .d = { $kind } gets a leg over the wall, then the rest!
    .e = { $kind } scales the wall. Next, please!

## Places. A name has at most 24 characters, and the sight with the same letter at most 50.

places-safe =
    .a = Garages on Lime Street
    .b = The Town Dump
    .c = The Radio Repair Shop
    .d = Laundry No. 2
    .e = The Allotments
    .f = The Tram Graveyard
    .g = The Flea Market
    .h = The School Boiler Room
sights-safe =
    .a = Every man here was about to fix something.
    .b = The one place that hasn't gone downhill.
    .c = The order will be ready on Thursday.
    .d = Some stains have outlived their owners.
    .e = The scarecrow, for once, is a scarecrow.
    .f = The service is as frequent as ever.
    .g = The fleas have moved on for lack of trade.
    .h = Even the dead don't go back to school.
places-risky =
    .a = The District Hospital
    .b = The Police Station
    .c = Pawnshop on Mill Lane
    .d = The Hunting Shop
    .e = The All-Night Chemist
    .f = The Bridge Checkpoint
    .g = The Wedding Hall
    .h = The Recruiting Office
sights-risky =
    .a = The patients are up and about.
    .b = The night shift never went home.
    .c = The customers have come back for their things.
    .d = The season is open, for both sides.
    .e = The queue hasn't moved, but it turns to look.
    .f = It held for a whole lunch break.
    .g = Death did not part them.
    .h = Everyone inside was passed fit.
places-stealth =
    .a = The Research Institute
    .b = The Local Museum
    .c = The Design Bureau
    .d = The Old Quarry
    .e = The Town Archive
    .f = Workshop No. 9
    .g = The Geology College
    .h = The Collector's Villa
sights-stealth =
    .a = The experiment was a success.
    .b = Do not touch the exhibits. They wake up.
    .c = Something big is still at the drawing board.
    .d = It glows at night, and nobody pays the bill.
    .e = Silence, please. Really, please.
    .f = Officially it made saucepans.
    .g = The specimens are labelled. Bar the big one.
    .h = He is at home, and he has grown.
places-any =
    .a = Station Square
    .b = The Department Store
    .c = The Grain Elevator
    .d = The Post Office
    .e = The River Pier
    .f = Flats on Orchard Road
    .g = The Dawn Cinema
    .h = The Town Park
sights-any =
    .a = Everyone is still waiting for the 8:15.
    .b = Everything must go. Most of it has.
    .c = The tallest thing in town, and the best fed.
    .d = Every lost parcel is in here somewhere.
    .e = The ferry left on time, just the once.
    .f = The neighbours have stopped drilling.
    .g = The last show was a comedy.
    .h = The big wheel stopped with people on top.
