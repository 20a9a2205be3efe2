### The topics of help about outposts.

topic-outposts = Outposts
    .words = outpost, season, tiers
manual-outposts =
    A crew of 1 to { $members } holds a depot for { $nights } nights. To be evacuated, build the mast, bring home the { $parts } parts of the transmitter from the lairs, and be standing after the last night. Joining ends with night { $last_to_join }.
    Fast: the night falls when you sleep. Slow: it falls every 24 hours. You can be in one of each.
    Each night that you have played for pays { $xp } XP and { $coins } coins: more for an evacuation, less for a fall. A crew that can't win can vote to withdraw at full pay. See top slow and top fast.
    More: help city, clashes, kit, projects, nights, crew. A win opens the next tier, which adds a rule:
topic-city = City
    .words = street, daylight, noise, lairs, scenes, map
manual-city =
    You have { $daylight } daylight a day, and a step or a search costs 1. On the slow pace it keeps for { $bank } days. Home always works: each step that you can't pay for costs { $dark_hp } HP and comes off tomorrow.
    The pack holds { $carry }, and materials go into the stores at the gate. Farther places are richer and worse. The exits tell truly how many dead are next door.
    A search draws the dead { $ambush }% of the time, and { $per_noise }% more for each point of noise in that district today. Noise also swells tonight's horde, and cleared places fill again.
    The map is the whole crew's, and go NUMBER walks to a known place. Each L is a lair. Its boss keeps its wounds, healing { $heals }% a night, so flee and come back.
topic-clashes = Clashes
    .words = clash, intents, shove, guard, auto
manual-clashes =
    Enemies are far, near or close, and show what they will do. You act first, once a round, and nothing misses.
    shoot N costs a cartridge and makes noise. strike N does { $strike }, close and silently. shove N does { $shove }, spoils its action and drives it back. guard stops { $guard } damage, for you or for NICK. An enemy that is shoved, or that strikes a guard, is exposed: the next hit does { $exposed } more.
    skill works once a fight. use ITEM takes the round. flee takes this round's blows, and leaves the enemies there. study shows their patterns. auto plays on until a round would cost over { $auto }% of your HP.
    If you go down, you wake in the outpost with { $down } daylight less, and your pack stays where you fell.
topic-kit = Kit
    .words = professions, perks, gear
manual-kit = You bring the weapon and the armour that your hero has on when you join. Perks come on some mornings, and after a boss.
topic-projects = Projects
    .words = build, building, stores
manual-projects =
    There are { $projects } projects, and no season affords them all. Each member votes for one, and a shift of work, for { $shift } daylight, goes to the one with most votes. It is finished once it has its shifts and the stores have its materials.
    A wrecked building needs { $rebuild }% of its shifts again, and no materials. Some buildings make items, { $makes } times a day for each member, and some need a rescued resident.
    Costs grow with the crew that really plays. Every take from the stores is logged, and limited by the day.
topic-nights = Nights
    .words = night, horde, post, posts, forecast, sleep
manual-nights =
    The horde grows from { $first } to { $last } for each active player, and comes unevenly at the gate, the yard and the river. The forecast is off by up to { $spread }%, and less with a watchtower.
    A side's defence is its buildings and whoever is posted there, even while they are away. Your weapon and profession count for more against some waves. brace adds { $brace } for one night, for { $brace_daylight } daylight.
    Whatever breaks in spoils stores, from { $wreck } on wrecks a building, and comes off the outpost's { $integrity }: at most { $worst } a night, except on the last. A night behind the gate heals { $rest } HP.
    A fast night falls when all who are playing sleep, or { $countdown } s after half do. With wait on, none falls without you, unless the others vote for nightfall.
topic-crew = Crew
    .words = party, parties, team, lend, votes
manual-crew =
    invite NICK and follow NICK make a party of up to { $party }, which walks behind its leader and shares fights and finds. Each pays their own daylight. A round is played once all have chosen, and auto chooses after { $seconds } s, or at once for whoever has left.
    With lend on, a party can borrow NICK while you are away, on daylight that would have been wasted. It costs you nothing.
    team TEXT is the crew's channel, notice TEXT pins up the plan, chalk TEXT marks a place, and emote TEXT is seen by those beside you.
    expel NICK and withdraw need more than half of those who play. The founder can name the outpost, make it private, and on the fast pace remove a stranger. guest NICK invites a friend.
