### Mail, news, and keeping others at a distance.

page = Page { $page } of { $pages }. For another: { $command } { $next }
ago = { $days ->
        [0] { $hours ->
            [0] { $minutes ->
                [0] just now
               *[other] { $minutes } min ago
            }
           *[other] { $hours } h ago
        }
       *[other] { $days } d ago
    }
error-no_such_player = Nobody has that nickname.
error-not_yourself = That is you. Try someone else.
error-away_from_base = That works only at the base.

choice-mail = Mail
    .words = letters
    .usage = mail [PAGE|clear]
choice-clear = Clear
    .words = delete
common-mail = what you were told while away
mailed = { $to } is not listening now, and will find this in the mail: { $message }
mail = Mail: { $letters }
    .letter = { $read ->
        [no] (new){" "}
       *[yes] {""}
    }{ $from }, { $ago }: { $message }
    .footer = { $letters ->
        [0] Nobody has written. Whatever you are told while away ends up here.
       *[other] To answer: tell NICK TEXT. To throw away what you have read: mail clear
    }
    .unread = Unread letters: { $letters }. Type: mail
    .cleared = Letters thrown away: { $letters }.
error-mailbox_full = { $own ->
        [yes] That player has { $most } unread letters from you, which is the limit. Wait until they are read.
       *[no] That player's mailbox is full: { $most } unread letters. Try again when they have been here.
    }

choice-news = News
    .words = news
    .usage = news [PAGE]
common-news = recent records, deaths and sieges
news = News
    .empty = Nothing has happened. Someone should do something about that.
    .missed = Since your last login{ $more ->
        [0] :
       *[other] {" "}(and { $more } more in news):
    }
news-record = { $nickname } took first place ({ $difficulty }): level { $max_level }, { $coins }.
news-daily_record = { $nickname } took the lead in the daily of { $day }: level { $max_level }, { $coins }.
news-death = { $nickname } died on a hunt{ $worth ->
        [0] , with nothing to show for it.
       *[other] {" "}and rose with loot worth { $worth }.
    }
news-risen_slain = { $own ->
        [yes] { $nickname } met their own corpse, and won.
       *[no] { $nickname } put down the risen { $owner }.
    }
news-siege = { $won ->
        [yes] A siege was beaten off.
       *[no] A siege was lost.
    } Defenders: { $defenders }.{ $anyone ->
        [yes] {" "}The best: { $best }.
       *[no] {""}
    }

choice-ignore = Ignore
    .words = block
    .usage = ignore [NICK]
choice-unignore = Unignore
    .words = unblock
    .usage = unignore NICK
choice-quiet = Quiet
    .words = quiet
    .usage = quiet on|off
choice-report = Report
    .words = report
    .usage = report [NICK] TEXT
common-ignore = hide a player, or list those hidden
common-unignore = hear them again
common-quiet = hide all chat; tells go to your mail
common-report = write to the staff
ignoring = { $on ->
        [yes] You will not hear from { $nickname }. To undo it: unignore { $nickname }
       *[no] You can hear { $nickname } again.
    }
ignored = { $count ->
        [0] You ignore nobody. To begin: ignore NICK
       *[other] You ignore: { $others }.
    }
quiet = { $on ->
        [yes] The radio is off. Whatever you are told goes to your mail.
       *[no] The radio is on.
    }
reported = The staff will see that. Thank you.
error-too_many_ignored = You ignore { $most } players, which is the limit. Unignore one, or try: quiet on
error-not_ignored = You are not ignoring that player. To see whom you are: ignore
error-too_many_reports = The staff have yet to read the earlier reports. Try again later.

topic-radio = Radio
    .words = chat, mail, news, tell, say, ignore, unignore, quiet, report
manual-radio = These work on every screen. What you tell someone who is away waits in their mail, which holds { $letters } letters.

## The operator

push-announcement = [Announcement] { $message }
push-kicked = The operator has disconnected you. Everything is saved.
push-banned = The operator has banned you from this server.
push-password_reset = The operator has reset your password. Log in with the new one.
push-deleted = The operator has deleted this player.
error-banned = You are banned from this server{ $for_good ->
        [yes] .
       *[no] {" "}for another { $left }.
    }
error-muted = The operator has muted you{ $for_good ->
        [yes] .
       *[no] {" "}for another { $left }.
    } To appeal: report TEXT

## Staff

role-moderator = moderator
role-admin = admin
marked_as_bot = { $text } (bot)
contact = To reach the operator: { $contact }
push-renamed = The staff have changed your nickname. Type the old one to learn the new one; your password is the same.
push-new_report = Report { $report } has come. To read it: staff reports { $report }
push-report_answered = The staff answer your report { $report }: { $message }
report_filed = Your report has the number { $id }, and the latest chat goes with it.{ $is_named ->
        [yes] {""}
       *[no] {" "}It names no player; to report one, begin with their nickname.
    }
topic-rules = Rules
    .words = contact, staff, conduct
manual-rules =
    - Be decent. No insults, threats, spam or offensive names.
    - Don't pass yourself off as another player or as the staff.
    - Play one hero. Don't feed it from others, and report a bug rather than use it.
    - A program may play if it says so with: bot on
manual-reporting =
    To report a player: report NICK TEXT
    A line of the real staff begins with [moderator] or [admin]. They never ask for your password.
choice-staff = Staff
    .usage = staff ORDER
staff_greeting = You are { $role ->
        [admin] an admin
       *[moderator] a moderator
    }. Open reports: { $reports }. For your orders: staff
staff_manual =
    Type staff and then an order. To learn about one: staff help ban
    - reports, reports NUMBER, close NUMBER ANSWER
    - who, inspect NICK, audit [NICK], bans, status
    - kick NICK, announce TEXT, invite
    - mute NICK or ban NICK, with --for 2h and --reason TEXT; unmute, unban
    - disqualify NICK, requalify NICK, rename OLD NEW
    - erase notes|inscriptions|names NICK
staff_manual_of_admins =
    - role NICK moderator|none, reset-password NICK, delete NICK
    - reload, stop --in 10m, stop --cancel
error-not_staff = Only moderators and admins can do that. To write to them: report TEXT
error-beyond_your_role = That order is for { $needs ->
        [admin] admins
       *[operator] the operator, at the server itself
    }.
error-outranked = That would touch you, or a member of the staff whose role is as high as yours.
error-bad_order = That is no order: { $cause }
error-order_failed = Not done: { $cause }

## Accounts

choice-account = Account
    .usage = account [recovery|download|delete]
choice-recovery = Recovery code
    .words = code
choice-download = Download
choice-delete = Delete
choice-bot = Bot
    .usage = bot on
bot = { $on ->
        [yes] This account is marked as a bot, for good.
       *[no] This account is not marked as a bot.
    }
error-bot_for_good = An account that is marked as a bot stays so.
error-renamed = The staff have renamed that player. Their nickname is now { $nickname }.
error-registration_closed = { $why ->
        [invite] New players need an invitation here. Type your nickname, a space, and the code.
        [wrong_code] That invitation code is wrong, used up or too old.
       *[closed] There is no such player, and this server takes no new ones now.
    }
account_overview = { $has_code ->
        [yes] You have a recovery code for a forgotten password.
       *[no] You have no recovery code. If you forget your password, only the staff can help.
    }
    - account recovery makes a new code, in place of any earlier one.
    - account download gives you all that is stored of you.
    - account delete removes you in { $days } days, unless you log in again.
intro-password_errand = { $deleting ->
        [yes] Your hero, records, lots and mail will be deleted for good in { $days } days, unless you log in before then. To go on, type your password. To stay, go back.
       *[no] Type your password to get a recovery code, or go back.
    }
recovery_code =
    Your recovery code: { $code }
    Write it down, since it is not shown again. If you forget your password, type this in its place. It works once.
recovery_offer = Forgot it? Type your recovery code in its place, or ask the staff for a new password.
recovery_accepted = That is your recovery code.
recovery_reminder = Keep your hero safe from a forgotten password: account recovery
deletion_requested = This account will be deleted in { $days } days. To keep it, log in before then.
deletion_called_off = { $is_kept ->
        [yes] You have come back, so your account will not be deleted.
       *[no] The server can't save now, so your account is still to be deleted. Log in again later to keep it.
    }
error-staff_cannot_leave = A member of the staff must first ask to have their role taken away.
error-no_download = Begin with the first page: account download
topic-account = Account
    .words = privacy, data, recovery, download, delete
manual-account =
    Type account for a recovery code, a copy of your data, or to delete your account.
    Besides your hero, the server keeps:
    - The addresses that you log in from, for { $address_days } days.
    - The sums of your gifts and trades, for { $transfer_days } days.
    - A letter for 30 days if it has been read, and else for a year.
    - What you write in an outpost, until its season ends.
    - A report until it is closed, and then for { $report_days } days. It carries the last { $messages } lines of chat that its author saw. Of tells and letters, it has only those from the player whom it names.
    - What the staff have done, for { $audit_days } days.
    Other chat is not stored. The operator may also keep logs and backups.
