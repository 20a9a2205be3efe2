### Администрация, жалобы и правила.

role-moderator = модератор
role-admin = админ
marked_as_bot = { $text } (бот)
contact = Связь с владельцем сервера: { $contact }
push-renamed = Администрация сменила вам ник. Введите старый, чтобы узнать новый; пароль прежний.
push-role_changed = { $role ->
        [admin] Теперь вы админ. Ваши команды: staff
        [moderator] Теперь вы модератор. Ваши команды: staff
       *[none] Вы больше не в администрации.
    }
push-new_report = Пришла жалоба { $report }. Прочесть: staff reports { $report }
push-report_answered = Ответ администрации на вашу жалобу { $report }: { $message }
report_filed = Номер жалобы — { $id }, к ней приложен недавний чат.{ $is_named ->
        [yes] {""}
       *[no] {" "}Игрок в ней не назван; чтобы пожаловаться на игрока, начните с его ника.
    }
topic-rules = Правила
    .words = связь, контакт, администрация
manual-rules =
    - Ведите себя прилично: без оскорблений, угроз, спама и грубых имён.
    - Не выдавайте себя за другого игрока или за администрацию.
    - Играйте одним героем и не кормите его с других. Нашли ошибку — сообщите, а не пользуйтесь.
    - Программе играть можно, если она сообщит об этом: бот вкл
manual-reporting =
    Пожаловаться на игрока: жалоба НИК ТЕКСТ
    Строка настоящей администрации начинается с [модератор] или [админ]. Пароль она никогда не спрашивает.
choice-staff = Персонал
    .usage = staff КОМАНДА
staff_greeting = Вы — { $role ->
        [admin] админ
       *[moderator] модератор
    }. Открытых жалоб: { $reports }. Ваши команды: staff
staff_manual =
    Введите staff и одну из команд:
    - жалобы: reports, reports НОМЕР, close НОМЕР ОТВЕТ
    - сведения: who, inspect НИК, audit [НИК], bans, status
    - отключить: kick НИК; объявить: announce ТЕКСТ; пригласить: invite
    - запретить писать или входить: mute НИК, ban НИК; срок: --for 2h; причина: --reason ТЕКСТ; снять: unmute, unban
    - убрать из таблиц и вернуть: disqualify НИК, requalify НИК
    - сменить ник: rename СТАРЫЙ НОВЫЙ
    - стереть записки, надписи, названия: erase notes|inscriptions|names НИК
staff_manual_of_admins =
    - назначить: role НИК moderator|none; сбросить пароль: reset-password НИК; удалить: delete НИК
    - перечитать настройки: reload; остановить: stop --in 10m, stop --cancel
error-not_staff = Это могут только модераторы и админы. Написать им: жалоба ТЕКСТ
error-beyond_your_role = Это доступно только { $needs ->
        [admin] админам
       *[operator] владельцу, на самом сервере
    }.
error-outranked = Это затронуло бы вас или того, чья роль не ниже вашей.
error-bad_order = Команда не понята: { $cause }
error-order_failed = Не выполнено: { $cause }
error-unconfirmed_deletion = Удаление нельзя отменить. Чтобы продолжить, введите: staff delete { $nickname } { $nickname }
