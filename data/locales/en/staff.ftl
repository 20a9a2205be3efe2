### The staff, reports and rules.

role-moderator = moderator
role-admin = admin
marked_as_bot = { $text } (bot)
contact = To reach the operator: { $contact }
push-renamed = The staff have changed your nickname. Type the old one to learn the new one; your password is the same.
push-role_changed = { $role ->
        [admin] You are now an admin. For your orders: staff
        [moderator] You are now a moderator. For your orders: staff
       *[none] You are no longer on the staff.
    }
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
error-beyond_your_role = That is only for { $needs ->
        [admin] admins
       *[operator] the operator, at the server itself
    }.
error-outranked = That would touch you, or a member of the staff whose role is as high as yours.
error-bad_order = Not understood: { $cause }
error-order_failed = Not done: { $cause }
error-unconfirmed_deletion = This can't be undone. To go on, type: staff delete { $nickname } { $nickname }
