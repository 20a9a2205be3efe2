### `help TOPIC`. Write no number here: each comes from the content, so that it stays true.

manual = Topics, for help TOPIC: { $topics }.

topic-hunts = Hunts
    .words = hunt, crates
manual-hunts = Each crate holds one item, and takes you { $time } to search. When the zombies are active, every crate is guarded and the loot is worth { $markup }.
    .hunt = crates: { $crates }; { $terms }. Finds: { $loot }
topic-combat = Combat
    .words = fight, zombies, shoot
manual-combat = A zombie has { $hp } HP and strikes whenever you miss. A hit lands on the head ({ $head }), the body ({ $body }) or a limb ({ $limb }). A kill gives { $xp } XP and the crate.
topic-stealth = Stealth
    .words = threat, hide
manual-stealth = Getting caught costs { $damage } HP times the threat, whatever you wear, and the crate; then the threat grows. Any success gives { $xp } XP. Your gear changes the odds, which for you are:
topic-death = Death
    .words = dying, die
manual-death = You lose the backpack, the medkits and { $lost } of your coins, and wake at the base with { $hp } of your HP. Levels, gifts, weapons, the stash, the farm and your catacomb run stay.
topic-levels = Levels
    .words = level, gifts, xp
manual-levels = The next level takes { $xp } XP. Each offers { $offered } of these gifts, and you keep one for good. With your gear, instant kill stops at { $kill } and absorption at { $absorption }.
topic-hospital = Hospital
    .words = heal, health, hp
manual-hospital = The doctor asks { $price } for each HP. On a hunt, a medkit heals { $hp }.
topic-rest = Rest
    .words = energy, home
manual-rest = Only fights spend energy. Resting at home refills it, once between hunts. With { $tired } or less left, the maximum first grows by { $gain }.
topic-armour = Armour
    .words = armor
manual-armour = All of it is free. A change never heals. Absorption softens blows in a fight, and stealth adds to your odds of getting past unseen.
topic-weapons = Weapons
    .words = weapon, workshop
manual-weapons = Each is bought once, comes with a durability of { $durability }, and keeps its own wear.
topic-bench = Bench
    .words = repair, ammo, medkits, unpack
manual-bench = It is in the workshop. Unpacking uses the backpack first, then the stash.
topic-attachments = Attachments
    .words = attachment, recipes, crafting
manual-attachments = They are made at the bench, from the backpack and then the stash, and work while their weapon is in hand.
topic-buyer = Buyer
    .words = items, loot, prices, sell
manual-buyer = He takes the whole backpack, so put what you want to keep in the stash first.
    .item = { $price }{ $useful ->
        [yes] , has a use
       *[no] {""}
    }
topic-stash = Stash
    .words = put, take
manual-stash = It is at home, and holds anything. The buyer doesn't see it, death doesn't take it, and recipes use it. "put ITEM N" and "take ITEM N" move the cheapest first; without N, all of that item.
topic-farm = Farm
    .words = rig, rigs, mining
manual-farm =
    It is at home, and has room for { $cap } rigs. The first takes { $cost }; each next one takes { $step } more.
    { $item }: one runs one rig for { $time }, in which it mines { $mined }, whether you are online or not. The farm holds { $holds } for each rig. Collecting often gains nothing over collecting seldom.
topic-catacombs = Catacombs
    .words = run, map, explore, stairs
manual-catacombs =
    A runner with { $hp } HP and bare fists goes down for you. Your hero risks nothing, and gets the runner's coins when the run ends.
    A number on the map tells how many enemies are on the four cells beside it; explore visits every cell that the numbers prove safe. Kill the keeper on the stairs: the runner gains { $gain } maximum HP and heals { $heals }, and your hero gets { $xp } XP for each level of depth.
topic-enemies = Enemies
    .words = enemy, keeper, rat, spider, skeleton
manual-enemies = These are the enemies of the first level. With each level they grow: { $growth }. The keeper's HP is { $keeper }.
    .growth = { $factor }
    .enemy = { $hp } HP, hits for { $damage }, carries { $coins }
    .ailment = { $chance }: { $kind }, { $damage } HP for { $turns }
    .drop = { $chance }: drops a weapon
topic-finds = Finds
    .words = bonuses, tower, rage, accuracy
manual-finds = The runner picks things up by stepping on them. A second weapon of a kind adds its uses, up to { $uses }. A tower shows the cells up to { $radius } away.
    .weapon = damage { $damage }, found with { $uses } uses
    .kit = { $kit ->
        [medkit] +{ $hp } HP
        [rage] melee { $boost } for a fight
       *[accuracy] ranged { $boost } for a fight
    }; you can carry { $carry }; { $price } on the stairs
topic-records = Records
    .words = record, top, leaderboard
manual-records = A run counts when it ends, by death or by "new". The deeper level wins, then more coins in hand, then whoever was first. Each difficulty has its own leaderboard (top), and a new first place is announced to everyone.
