### What the staff are answered. `admin` prints the same, always in the built-in English.

unit-exact_duration = { $n }{ $unit }

## The server

order-status_version = version      { $version }
order-status_uptime = running for  { $time }
order-status_online = online       { $count }
order-status_registered = registered   { $count }
order-status_saving = saving       { $state ->
        [away] FAILS; the database is away
        [fails] FAILS; the log says why
       *[works] works
    }
order-status_journal = journal      { $bytes } bytes
order-status_reports = reports      { $count }
order-status_siege_on = siege        on, { $hp } of { $max_hp } HP, { $time } left
order-status_siege_next = siege        in { $time }
order-status_siege_never = siege        never
order-status_process = game_pid     { $pid }, { $has_gateway ->
        [yes] behind the gateway
       *[no] without a gateway
    }
order-status_ssh_key = ssh key      { $fingerprint }
order-status_stop = stops in     { $time }
order-status_online_here = online here  { $count }
order-status_database = database     { $name }
order-status_server = server       { $name } ({ $is_this_one ->
        [yes] this one
       *[no] heard from { $seconds } s ago
    })
order-reloaded_nothing = reloaded; nothing has changed
order-reloaded_content = reloaded; changed: the content
order-reloaded = reloaded; changed: { $keys }{ $has_new_content ->
        [yes] , the content
       *[no] {""}
    }
order-needs_restart = these need a full restart, and keep their old values until then: { $keys }
order-warning = warning: { $text }
order-stopping = the server is stopping
order-stop_ordered = the server stops in { $time }; the order `stop --cancel` calls that off
order-stop_cancelled = the stop is called off
order-announced = announced; players online: { $online }
order-online_player = { $nickname }  level { $level } { $place }  { $address }
order-more = and { $count } more
order-nobody_online = nobody is online
order-audit_entry = { $date }  { $outcome ->
        [failed] failed:{" "}
        [refused] refused:{" "}
       *[done] {""}
    }{ $order }
order-no_orders = there are no orders to show
order_failure-not_saved = it could not be saved, so it was not done
order_failure-conflicts = others kept changing the same things, so it was not done. Try again.
order_failure-not_ready = the server is starting or stopping
order_failure-reload_refused = the reload is refused, and nothing has changed
order_failure-countdown_too_long = --in is a week at most
order_failure-no_countdown = no stop has been ordered
order_failure-empty_announcement = there is nothing to announce

## Kicks, mutes and bans

order-kicked = kicked { $target }; players disconnected: { $players }
order-muted = muted { $target } { $for_good ->
        [yes] for good
       *[no] for { $time }
    }
order-banned = banned { $target } { $for_good ->
        [yes] for good
       *[no] for { $time }
    }; players disconnected: { $players }
order-unmuted = unmuted { $target }
order-unbanned = unbanned { $target }
order-sanction = { $penalty ->
        [ban] ban{" "}
       *[mute] mute
    }  { $target } { $for_good ->
        [yes] for good
       *[no] for another { $time }
    }{ $reason }
order-older_ones = and { $count } older ones
order-no_sanctions = nobody is banned or muted
order_failure-not_online = { $target } is not online. `who` lists those who are.
order_failure-too_short = --for is a second at least. Leave it out to mean for good.
order_failure-would_shorten = the { $penalty } on { $target } lasts { $for_good ->
        [yes] for good
       *[no] for another { $time }
    }, and stays. To end it sooner, add --shorten.
order_failure-nobody_disconnected = the ban is stored, but nobody was disconnected
order_failure-no_sanction = there is no { $penalty } on { $target }. `bans` lists them.

## Reports

order-report = { $date }  { $from }: { $message }  (report { $id }{ $is_named ->
        [yes] , about { $about }
       *[no] {""}
    })
order-newer_ones = and { $count } newer ones
order-no_reports = there are no reports
order-no_chat = {"  "}its author had seen no chat
order-report_is_open = it is open; the order `close { $id } TEXT` answers it
order-report_is_closed = closed at { $date }: { $answer }
order-report_closed = closed report { $id }; { $nickname } { $is_told ->
        [yes] has been told
       *[no] is told at their next login
    }
order_failure-no_report = there is no report { $id }. `reports` lists them.
order_failure-empty_answer = the answer is empty
order_failure-closed_already = report { $id } is closed already.

## Accounts

order-account_online = { $nickname }: online ({ $place })
order-account_offline = { $nickname }: offline
order-account_wealth = level { $level }, coins { $coins }, stash worth { $stash }
order-account_role = role: { $role }
order-account_is_a_bot = marked as a bot
order-account_is_disqualified = disqualified
order-account_deletion = to be deleted at { $date }
order-account_reports = reports about them: { $count }
order-account_record = record on { $difficulty }: level { $level }, coins { $coins }
order-account_address = address { $address } on { $day }{ $is_shared ->
        [yes] , shared with { $others }
       *[no] {""}
    }
order-account_gifts = { $day }  { $from } gave { $to } coins: { $coins }, items worth: { $worth }, in gifts: { $gifts }
order-account_purchases = { $day }  { $from } paid { $to } coins: { $coins }, for lots: { $lots }
order-password_reset =
    { $nickname } can change it with the command `password` at the base
    password: { $password }
order-deleted = deleted { $nickname }
order-renamed = renamed { $old } to { $new }
order-role_given = { $role ->
        [none] { $nickname } has no role
       *[other] { $nickname } has the role { $role }, and can type `staff` in the game
    }
order-disqualified = disqualified { $nickname }; `requalify { $nickname }` brings their rows and news back
order-requalified = requalified { $nickname }
order-erased = erased { $what } of { $nickname }: { $count }
order-invitation =
    { $is_needed ->
        [yes] a newcomer types it after their nickname
       *[no] it counts only while `accounts.registration` is "invite"
    }; uses: { $uses }; valid until { $date }
    code: { $code }
order_failure-no_player = there is no player { $nickname }. Check the spelling.
order_failure-just_deleted = the player has just been deleted
order_failure-just_logged_in = the player logged in at that very moment. Try again.
order_failure-deleted_in_part = the player could not be deleted whole. Run this again when saving works. The cause
order_failure-renamed_in_part = the player is renamed, and the rest of their things follow once saving works. The cause
order_failure-nickname_length = a nickname has { $min } to { $max } letters.
order_failure-nickname_is_a_command = { $new } is a command at the greeting.
order_failure-nickname_is_reserved = { $new } is reserved.
order_failure-nickname_is_taken = { $new } is taken, or looks like a nickname that is.
order_failure-nickname_is_former = { $new } is another player's former nickname.
order_failure-siege_is_on = a siege is on, and { $old } would lose their share of it. Try again when it is over.
order_failure-disqualified_already = { $nickname } is disqualified already.
order_failure-not_disqualified = { $nickname } is not disqualified.
order_failure-no_named_outpost = there is no outpost { $id }, or no player has named it.
order_failure-no_author = name the author. A number will do only for the name of an outpost.
order_failure-empty_invitation = an invitation needs one use and one second at least.
