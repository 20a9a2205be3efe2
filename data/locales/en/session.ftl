### Logging in, talking, and whatever works on every screen.
### A message with `.words` is a choice: its text and each of its words can be typed.

## Units

unit-decimal_mark = .
unit-range = { $min }-{ $max }
unit-factor = x{ $n }
unit-seconds = { $n } s
unit-hp = { $n } HP
unit-coins = { $n } { $n ->
        [one] coin
       *[other] coins
    }
unit-rounds = { $n } { $n ->
        [one] round
       *[other] rounds
    }
unit-medkits = { $n } { $n ->
        [one] medkit
       *[other] medkits
    }
unit-cells = { $n } { $n ->
        [one] cell
       *[other] cells
    }
unit-turns = { $n } { $n ->
        [one] turn
       *[other] turns
    }

## Logging in

# The first screen is sent before the client can say how wide it is: keep its lines under 40 columns.
greeting = The dead are up. Time for the harvest.
    .garbled = Letters look wrong? Type: encoding
screen-nickname = Nickname
screen-password = Password
screen-language = Language
screen-new_password = New password
screen-repeat_password = Password again
screen-encoding = Encoding
screen-bye = Goodbye
intro-nickname =
    Enter a nickname: { $letters } letters.
    New here? Just make one up.
intro-password = { $changing ->
        [yes] First the old password. Changed your mind? Type back.
       *[no] We know that name. Not yours? Type back.
    }
intro-password_form = { $changing ->
        [yes] First the old password.
       *[no] We know that name. Not yours? Go back and choose another.
    }
intro-new_password = Choose a password of { $length } characters. { $telnet ->
        [yes] Telnet is not encrypted, so don't reuse one that matters.
       *[no] Don't reuse one that matters.
    }
answer-nickname = a nickname
answer-password = the password
answer-new_password = a new password
answer-repeat_password = the same password
help-nickname = A new nickname signs you up; a known one loads its game. Letters only, all Latin or all Cyrillic.
registered =
    Welcome, { $nickname }. You have a pistol and no plan. Here is one:
    - 1 Hunt for loot, 6 Buyer to sell it, 3 Workshop to spend the money.
    - 9 Catacombs: the deeper you get, the higher you are on the leaderboard.
    - Type a number or a word; help lists the rest. Every move is saved.
logged_in = Still alive, { $nickname }? Good. { $others ->
        [0] Nobody else is online.
        [one] One other survivor is online.
       *[other] { $others } other survivors are online.
    }
password_changed = The password is changed.
saved = Saved. So is every other move you make.
goodbye = { $playing ->
        [yes] Saved. Come back in one piece.
       *[no] Come back while there is still someone to come back to.
    }

# ASCII only, in every language: it is for those who can't read anything else.
encoding_menu = Which line ends in a readable Russian word? Type its number, or 0 to go back.
encoding-utf-8 = UTF-8
    .words = utf8
encoding-cp1251 = CP1251
    .words = windows-1251, win1251, 1251, win
encoding-koi8-r = KOI8-R
    .words = koi8r, koi8, koi
encoding-cp866 = CP866
    .words = ibm866, dos, alt

## Commands for every screen

choice-ru = Русский
    .words = russian
choice-en = English
    .words = eng
choice-on = On
    .words = yes
choice-off = Off
    .words = no
choice-help = Help
    .words = ?, h, commands
choice-look = Look
    .words = l, menu, map
choice-stats = Statistics
    .words = score, sc
    .usage = stats
choice-save = Save
    .words = save
choice-who = Who
    .words = who
    .usage = who [PAGE]
choice-top = Top
    .words = records
    .usage = top [BOARD]
forms-top = top easy|normal|hard|daily|yesterday|builders|slow|fast [PAGE]
choice-say = Say
    .words = chat, gossip, shout
    .usage = say TEXT
choice-tell = Tell
    .words = whisper, t, msg, pm
    .usage = tell NICK TEXT
choice-json = JSON
    .words = json
choice-text = Text
    .words = text
choice-color = Color
    .words = colour
    .usage = color on|off
choice-reader = Reader
    .words = reader
    .usage = reader on|off
choice-encoding = Encoding
    .words = encoding
    .usage = encoding [NAME]
choice-password = Password
    .words = passwd
choice-back = Back
    .words = 0
choice-exit = Exit
    .words = quit

help =
    .here = Here: { $choices }.
    .everywhere = Anywhere: { $commands }.
help_also = Also: { $commands }.
help_social = With others: { $commands }.
common-look = show this screen again; so does Enter
common-stats = your hero, backpack and records
common-save = write the save file now
common-who = who is online, and where
common-top = easy, normal, hard, daily, builders, slow, fast
common-say = talk to everyone
common-tell = talk to one player
common-json = JSON for bots; text switches back
common-color = colours
common-reader = sentences in place of maps and bars
common-encoding = utf-8, cp1251, koi8-r or cp866
common-password = change your password
common-exit = save and leave, unless you are in a fight
common-language = Russian or English

changed =
    .language = { $name } it is.
    .json = { $on ->
        [yes] JSON mode. The line "text" switches back.
       *[no] Text mode.
    }
    .color = { $on ->
        [yes] Colours are on.
       *[no] Colours are off.
    }
    .reader = { $on ->
        [yes] Screen reader mode is on: maps and bars become sentences.
       *[no] Screen reader mode is off.
    }
    .encoding = The encoding is { $name }.

prompt-hero =
    .full = [HP { $hp }/{ $max_hp } | energy { $energy } | rounds { $ammo } | coins { $coins }] { $place }>
    .short = [HP{ $hp } E{ $energy } R{ $ammo } C{ $coins }]>
    .reader = { $place }. HP { $hp }, energy { $energy }, rounds { $ammo }, coins { $coins }:
prompt-runner =
    .full = [HP { $hp }/{ $max_hp } | coins { $coins }] { $place }>
    .short = [HP{ $hp }/{ $max_hp } C{ $coins }]>
    .reader = { $place }. HP { $hp } of { $max_hp }, coins { $coins }:

## Other players

said = You say: { $message }
told = You tell { $to }: { $message }
push-say = { $from } says: { $message }
push-tell = { $from } tells you: { $message }
push-record = New record! { $nickname } takes first place in the catacombs ({ $difficulty }): level { $max_level }, { $coins }.
personal_best = That puts you at number { $rank } on the leaderboard.
unranked = That run was imported, so it stays off the leaderboard. The next one counts.
top = Leaderboard: { $difficulty }
    .row = level { $level }, { $coins }
    .own = You are number { $rank }: level { $level }, { $coins }.
    .absent = You are not on it. A run counts once it ends.
    .empty = Nobody yet. First place is going cheap.
who = Online: { $online }
    .row = level { $level }, { $place ->
        [hunt] on a hunt
        [catacombs] in the catacombs
        [daily] on the daily descent
        [wall] on the wall
        [outpost] in an outpost
       *[base] at the base
    }

## The server closes the connection

push-taken_over = You have logged in somewhere else, so this connection is closing. Nothing is lost.
push-shutdown = The server is stopping. Everything is saved.
push-idle = You have been silent for too long. Everything is saved; come back any time.
push-login_timeout = Logging in took too long. Connect again.
push-too_slow = Your client has stopped reading, so this connection is closing. Everything is saved.
push-server_full = The server is full. Try again later.
push-too_many_connections = There are too many connections from your address. Close one and try again.

## Restarts and stops

# The gateway sends these two as they are, so keep their lines under 40 columns.
push-paused =
    The game is restarting. Stay here:
    what you type will run afterwards.
push-resumed = The game is back.
recovered = That was done just as the game restarted.
push-stopping = The server stops in { $in_ms }. Every move is saved.{ $has_reason ->
        [yes] { " " }The reason: { $reason }
       *[no] { "" }
    }
push-stop_cancelled = The server is not stopping after all.

## SSH keys

choice-sshkey = Sshkey
    .words = sshkeys
    .usage = sshkey [add KEY|remove NUMBER]
choice-add = Add
choice-remove = Remove
    .words = delete, rm
choice-list = List
sshkey = { $keys ->
        [0] You have no SSH keys. To add one: sshkey add KEY
       *[other] Your SSH keys:
    }
    .added = The key is added. Connect by SSH as the user { $nickname }, and no password will be asked.
    .removed = The key is removed.
error-bad_key = { $private ->
        [yes] That is a private key. Never show it to anyone; paste the file that ends in .pub instead.
       *[no] That is not a public key. Paste the one line of your .pub file, which begins like ssh-ed25519.
    }
error-weak_key = That kind of key is too weak. Use Ed25519, ECDSA, or RSA of { $bits } bits or more.
error-too_many_keys = You have { $most } keys already. Remove one first.
error-no_such_key = You have no such key. To list them: sshkey
keys_removed = Your SSH keys went with the old password. To add one again: sshkey add KEY
topic-ssh = SSH
    .words = sshkey, keys
manual-ssh =
    If this server has an SSH port, any SSH client can play there, under any user name.
    Up and Down recall your lines, Tab completes a word, and Ctrl-D leaves.
    To log in without the password, add your public key and use your nickname as the user name.
    - sshkey add KEY adds the line of your .pub file. You can have { $most } keys.
    - sshkey lists them, and sshkey remove NUMBER removes one.

## Refusals

refused = Can't: { $reason }.
    .hint = Type: { $choices }.
    .after = After that word you can type: { $choices }.
    .guess = Did you mean "{ $word }"?
unavailable = ({ $reason })
reason-not_now = not now
error-unknown_command = That means nothing here.
error-unknown_item = There is no such item.
error-unknown_topic = There is no such topic.
error-bad_amount = Type a whole number above zero, all, or 0 to go back.
error-bad_argument = Type it like this: { $usage }
error-in_combat = Nobody leaves in the middle of a fight.
error-no_way_back = There is no going back from here.
error-not_at_base = That works in the main menu of the base.
error-line_too_long = That line is over { $limit } bytes, so none of it was run.
error-bad_encoding = That line is not UTF-8, which JSON mode needs.
error-bad_json = Send a plain command, or a JSON object with "command" and, if you like, "if_revision".
error-stale = The hero or the screen has changed since then, so the command was not run.
error-no_session = This browser is not logged in.
error-playing_elsewhere = { $nickname } is being played somewhere else just now.
error-save_failed = The server could not save that, so it did not happen. Try again in a moment.
error-taken_over = Your hero is being played somewhere else now, so that did not happen.
error-interrupted = The search was interrupted; the crate is still closed.
error-nickname_not_letters = A nickname is letters only: no digits, spaces or signs.
error-nickname_mixed_alphabets = A nickname is all Latin or all Cyrillic, not both.
error-nickname_length = A nickname has { $allowed } letters; that one has { $length }.
error-nickname_taken = That nickname is taken or reserved, or looks just like one that is. Try another.
error-account_unreadable = The save of that nickname can't be read. It is kept as it is: ask the operator to look at it.
error-no_password = Type the password, or back.
error-password_length = A password has { $allowed } characters.
error-passwords_differ = The two passwords differ. Start again.
error-wrong_password = Wrong password.
error-login_failed = The server could not finish that. Try again.
error-too_many_logins = Too many wrong passwords from your address. Wait a minute.
error-too_many_registrations = Too many new players from your address. Try again within the hour.
push-slowed = Your commands are coming too fast, so they wait their turn. None is lost.
push-queued = Many people are logging in at once. You are number { $place } in the queue, and it is moving.
error-too_many_messages = You are talking too fast. Let the others get a word in.
error-not_online = { $exists ->
        [yes] That player is not online. To see who is: who
       *[no] There is no such player. To see who is online: who
    }
error-tell_self = Talking to yourself is the first sign. Try someone else.
