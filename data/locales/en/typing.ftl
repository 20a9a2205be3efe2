### The ways in which people type: verbs, habits from other MUDs, and lines that could mean two things.

verb-buy = Buy
    .words = purchase
verb-wear = Wear
    .words = equip, wield
verb-go = Go
    .words = goto, visit
# These are passed over between a verb and its thing.
verb-filler = the
    .words = a, an, to, some, my
# These name whatever a command applies to anyway: kill it, sell loot.
choice-foe = Enemy
    .words = zombie, it, him, monster, keeper, risen
choice-crate = Crate
    .words = box
choice-loot = Loot
    .words = backpack, everything
which_one = Which do you mean? Type one of these: { $lines }

choice-inventory = Inventory
    .words = i, inv, eq, equipment
common-inventory = what you carry; in the catacombs, what the runner does
choice-reply = Reply
    .words = answer, r
    .usage = reply TEXT
common-reply = answer the last tell
choice-emote = Emote
    .words = me
    .usage = emote TEXT
common-emote = show everyone what you do
push-emote = * { $from } { $message }
not_run = Not run: { $rest }
error-cut_short = The rest was not played.
error-nothing_to_repeat = There is nothing to repeat yet.
error-nobody_to_reply_to = Nobody has told you anything. To begin: tell NICK TEXT
error-you_ignore_them = You ignore { $nickname }, who could not answer. First: unignore { $nickname }

topic-typing = Typing
    .words = shortcuts, commands, auto, repeat
manual-typing =
    At the base, any of its commands works in any of its menus: rest, repair, ammo 5, armour light, buy ak47, wear heavy.
    In a fight, kill zombie works too, and auto 30 fights on until you are down to 30 HP.
    ! repeats your last line, and 'hello says hello. i shows what you carry, and stats NICK shows someone's profile.
    Several commands can share a line: buyer; rest; hunt safe; all. They stop at a refusal or a surprise. In chat, ; is only a letter.
