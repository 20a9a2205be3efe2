### Achievements, their titles, and the bestiary.

## Hunts

achievement-first_blood = First blood
    .about = Kill a zombie.
achievement-one_shot = Brief acquaintance
    .about = Kill a zombie with the first shot that you fire at it.
achievement-last_round = Exact change
    .about = Kill a zombie with your last round.
title-last_round = Cheapskate
achievement-by_a_thread = By a thread
    .about = Kill a zombie on a hunt with 10 HP or less left.
achievement-two_for_one = Second opinion
    .about = Kill a zombie with the MP-5's double shot.
achievement-shirtsleeves = In shirtsleeves
    .about = Return from a hunt in light armour, with 3 kills and the last crate.
title-shirtsleeves = Daredevil
achievement-not_a_miss = Waste not
    .about = Return from a hunt with 2 kills, no misses and the last crate.
title-not_a_miss = Deadeye
achievement-full_house = Full house
    .about = Kill 5 zombies on one hunt and come home alive.
achievement-pacifist = Just browsing
    .about = Retreat 3 times on one hunt, fire no shots, and come home alive.
achievement-know_when = Know when to leave
    .about = Flee a hunt with 50 HP or less and loot worth 3000 or more.
achievement-ghost = Nobody was here
    .about = Return with the last crate, never caught, while zombies are active.
title-ghost = Ghost
achievement-light_fingers = Behind their backs
    .about = Sneak behind 3 lurkers on one stealth hunt and come home alive.
title-light_fingers = Pickpocket
achievement-skipping_stones = A stone's throw
    .about = Fool 3 lurkers with stones on one hunt and come home, never caught.
achievement-iron_whisper = Clanking softly
    .about = Sneak behind a lurker on a stealth hunt in heavy armour.
achievement-cold_nerves = Resting pulse
    .about = Evade a lurker on a stealth hunt at threat 4 or more.
achievement-old_friend = You haven't changed
    .about = Kill another player's risen corpse.
achievement-self_made = Get over yourself
    .about = Kill your own risen corpse.
title-self_made = Self-critic
achievement-rich_corpse = Taking it with you
    .about = Die on a hunt with loot worth 5000 or more.
achievement-harvester = Bumper crop
    .about = Kill 250 zombies, on hunts or on the wall.
title-harvester = Reaper

## The catacombs

achievement-downstairs = Mind the step
    .about = Reach level 2 of the catacombs.
achievement-straight_through = By appointment
    .about = Clear level 2 or deeper, killing nobody but the keeper.
achievement-sapper = No second mistake
    .about = Clear a level on Hard, killing nobody but the keeper.
title-sapper = Sapper
achievement-by_the_numbers = Mental arithmetic
    .about = Clear level 3 or deeper without explore, killing only the keeper.
achievement-clean_sweep = Spring cleaning
    .about = Clear a level by killing every enemy on it, 6 or more.
title-clean_sweep = Exterminator
achievement-barely_scratched = One careful owner
    .about = Clear level 3 or deeper, losing 15 HP or less on it.
achievement-bare_knuckles = Handmade
    .about = Clear level 4 or deeper, using only your fists on it.
title-bare_knuckles = Brawler
achievement-untouched = Contactless
    .about = Kill a keeper without losing any HP in the fight.
achievement-last_arrow = Down to the last drop
    .about = Kill a keeper with a weapon's last arrow, bullet or blow.
achievement-last_breath = After you
    .about = Kill a keeper with 5 HP or less left.
achievement-blunt_argument = Blunt argument
    .about = Kill a keeper with a stick while in a rage.
achievement-deep_breath = Short and to the point
    .about = On level 3 or deeper, kill with one blow under rage or accuracy.
achievement-walking_fever = No sick leave
    .about = Kill a keeper while you are poisoned or infected.
achievement-caver = No signal
    .about = Reach level 10 of the catacombs.
title-caver = Caver
achievement-rock_bottom = Rock bottom
    .about = Reach level 7 of the catacombs on Hard.
title-rock_bottom = Mole
achievement-podium = Among the lowest
    .about = Finish in the top 3 of a daily descent with 5 or more players.
achievement-hero_of_the_day = Famous until midnight
    .about = Win a daily descent with 3 or more players.
title-hero_of_the_day = Front-runner

## The wall

achievement-stood_fast = Closed to visitors
    .about = Get paid for your part in a won siege.
achievement-every_bit = I was there too
    .about = Get paid for a won siege in which you did 30 damage or less.
achievement-one_man_wall = Load-bearing
    .about = Do 1500 damage or more in a siege that is won.
title-one_man_wall = Bulwark
achievement-sniper_nest = Heads up
    .about = On the wall, kill a zombie with your first shot, to the head.
achievement-no_helmet = Health and safety
    .about = Kill a zombie on the wall in light armour, with 20 HP or less.
achievement-good_neighbour = A cup of sugar
    .about = Give a medkit to a neighbour on the wall.
achievement-last_bandage = It's only a scratch
    .about = On the wall, give away your last medkit at 50 HP or less.
title-last_bandage = Saint
achievement-bricklayer = Those are some nails
    .about = Give 100000 coins in all to fortify the wall.
title-bricklayer = Bricklayer

## Outposts

achievement-passenger = Ticket to somewhere
    .about = Finish an outpost season in which you worked 3 days or more.
title-passenger = Passenger
achievement-conductor = Fares, please
    .about = Finish an outpost season in which you worked 7 days or more.
title-conductor = Conductor
achievement-last_aboard = Mind the doors
    .about = Be evacuated from an outpost.
title-last_aboard = Last one aboard
achievement-dispatcher = Running to schedule
    .about = Be evacuated from an outpost of tier 3 or higher.
title-dispatcher = Dispatcher
achievement-depot_master = End of the line
    .about = Be evacuated from an outpost of tier 5 or higher.
title-depot_master = Depot master
achievement-one_seat = Window seat
    .about = Be evacuated from an outpost as a crew of one.
title-one_seat = Hermit
achievement-full_bus = Standing room only
    .about = Be evacuated from an outpost with a crew of 4 or more.
achievement-not_a_crack = Draught-proof
    .about = Finish a season with no breach of the wall, working 5 days or more.
achievement-on_your_feet = This way up
    .about = Finish a season with 25 kills or more, without ever going down.
achievement-giant_killer = Take me to the manager
    .about = Finish a season in which you killed 3 bosses or more.
title-giant_killer = Giant-killer
achievement-all_aboard = Room for three more
    .about = Finish a season in which you rescued 3 residents or more.
achievement-quiet_worker = Not my department
    .about = Finish a season with no kills, working 2 days or more.

## The base

achievement-closing_time = The till is empty
    .about = Get 10000 coins or more from the buyer in one sale.
achievement-full_shed = Central heating
    .about = Have 10 rigs on your farm.
title-full_shed = Tycoon
achievement-naturalist = Local wildlife
    .about = Collect 20 entries in the bestiary.
title-naturalist = Naturalist
achievement-honest_day = An honest day's work
    .about = Finish all 3 contracts of one day.
title-honest_day = Workhorse
achievement-regular = The usual, please
    .about = Finish a contract on each of 7 days in a row.
title-regular = Regular
achievement-old_hand = Employee of the month
    .about = Finish a contract on each of 30 days in a row.
title-old_hand = Old hand
achievement-mercenary = No questions asked
    .about = Finish 50 contracts.
title-mercenary = Mercenary
achievement-set_in_stone = Good news for pigeons
    .about = Raise a monument.
achievement-patron = A modest tribute
    .about = Spend 1000000 coins on one monument, gilding included.
title-patron = Patron

## The bestiary

beast-normal = Zombie
    .about = A former taxpayer who hits back whenever you miss, so the recommended tactic is not to.
beast-fast = Fast zombie
    .about = Took up jogging to live longer; hits harder than the slow kind, but takes no more killing.
beast-lurker = Lurker
    .about = Too big to shoot and too dim to ignore a stone, though it takes a bad throw personally.
beast-risen = Risen
    .about = A player who died and still won't put the backpack down: half is yours, or all if the face is too.
beast-rat = Rat
    .about = The weakest thing down there, but it has never brushed its teeth, and one bite in four infects.
beast-spider = Spider
    .about = Has the hardest bite downstairs, now and then with poison, and is not more afraid of you.
beast-skeleton = Skeleton
    .about = Slow to fall apart, but pays best and drops a weapon half the time, having no pockets to keep it in.
beast-keeper = Keeper of the stairs
    .about = An ordinary enemy who was given a staircase to mind, and twice the HP came with the job.
