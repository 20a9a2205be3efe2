### What players can do about their own accounts.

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
intro-nickname_restricted = Enter your nickname. { $by_invitation ->
        [yes] New here? Make one up, of { $letters } letters, and add a space and your invitation code.
       *[no] This server takes no new players now.
    }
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
account_commands =
    - account recovery makes a new code, in place of any earlier one.
    - account download gives you all that is stored of you.
    - account delete removes you in { $days } days, unless you log in again.
intro-password_errand = { $deleting ->
        [yes] Your hero, records, lots and mail will be deleted for good in { $days } days, unless you log in before then. To go on, type your password. To stay, go back.
       *[no] Type your password to get a recovery code, or go back.
    }
recovery_code =
    Your recovery code:
    { $code }
    Write it down, since it is not shown again. If you forget your password, type this in its place. It works once.
recovery_offer = Forgot it? Type your recovery code in its place, or ask the staff for a new password.
recovery_code_removed = Your recovery code went with the old password. To make a new one: account recovery
recovery_accepted = That is your recovery code.
recovery_reminder = Keep your hero safe from a forgotten password: account recovery
deletion_requested = This account will be deleted in { $days } days. To keep it, log in before then.
deletion_called_off = { $is_kept ->
        [yes] You have come back, so your account will not be deleted.
       *[no] The server can't save now, so your account is still to be deleted. Log in again later to keep it.
    }
error-staff_cannot_leave = The account of a moderator or an admin can't be deleted. Ask to have your role taken away first.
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
