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
