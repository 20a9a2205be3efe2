### Ответы на команды администрации. Команда `admin` всегда отвечает по-английски.

unit-exact_duration = { $n } { $unit ->
        [year] г.
        [years] г.
        [month] мес.
        [months] мес.
        [day] дн.
        [days] дн.
        [h] ч
        [m] мин
        [ms] мс
       *[s] с
    }

## Сервер

order-status_version = Версия: { $version }
order-status_uptime = Работает: { $time }
order-status_online = В игре: { $count }
order-status_registered = Всего игроков: { $count }
order-status_saving = Сохранение: { $state ->
        [away] НЕ РАБОТАЕТ, нет связи с базой данных
        [fails] НЕ РАБОТАЕТ, причина в логе сервера
       *[works] работает
    }
order-status_journal = Журнал, байт: { $bytes }
order-status_reports = Открытых жалоб: { $count }
order-status_siege_on = Осада: идёт, у орды { $hp } из { $max_hp } HP, до конца { $time }
order-status_siege_next = Осада: через { $time }
order-status_siege_never = Осада: отключена
order-status_process = Процесс игры: { $pid }, { $has_gateway ->
        [yes] за шлюзом
       *[no] без шлюза
    }
order-status_ssh_key = Ключ SSH: { $fingerprint }
order-status_stop = Остановка: через { $time }
order-status_online_here = В игре на этом сервере: { $count }
order-status_database = База данных: { $name }
order-status_server = Сервер: { $name } ({ $is_this_one ->
        [yes] этот
       *[no] был на связи { $seconds } с назад
    })
order-reloaded_nothing = Настройки перечитаны, изменений нет.
order-reloaded_content = Настройки перечитаны. Изменились данные игры.
order-reloaded = Настройки перечитаны. Изменились: { $keys }{ $has_new_content ->
        [yes] , данные игры
       *[no] {""}
    }
order-needs_restart = Эти настройки изменятся только после полного перезапуска: { $keys }
order-warning = Предупреждение: { $text }
order-stopping = Сервер останавливается.
order-stop_ordered = Сервер остановится через { $time }; отменить: staff stop --cancel
order-stop_cancelled = Остановка отменена.
order-announced = Объявлено. Игроков в игре: { $online }
order-online_player = { $nickname }  уровень { $level } { $place ->
        [hunt] на охоте
        [catacombs] в катакомбах
        [daily] в спуске дня
        [wall] на стене
        [outpost] на заставе
       *[base] на базе
    }  { $address }
order-more = И ещё { $count }.
order-nobody_online = В игре никого нет.
order-audit_entry = { $date }  { $outcome ->
        [failed] не удалось:{" "}
        [refused] отказано:{" "}
       *[done] {""}
    }{ $order }
order-no_orders = Записей нет.
order_failure-not_saved = не удалось сохранить
order_failure-conflicts = те же данные всё время менял кто-то ещё. Попробуйте снова.
order_failure-not_ready = сервер запускается или останавливается.
order_failure-reload_refused = в настройках или данных ошибка, поэтому ничего не изменилось
order_failure-countdown_too_long = отсчёт (--in) может длиться не больше недели.
order_failure-no_countdown = остановка не назначена.
order_failure-empty_announcement = объявление пустое.

## Отключения, запреты писать и баны

order-kicked = { $target } — отключено игроков: { $players }
order-muted = { $target } — запрет писать { $for_good ->
        [yes] навсегда
       *[no] на { $time }
    }
order-banned = { $target } — бан { $for_good ->
        [yes] навсегда
       *[no] на { $time }
    }; отключено игроков: { $players }
order-unmuted = { $target } — запрет писать снят.
order-unbanned = { $target } — бан снят.
order-sanction = { $target } — { $penalty ->
        [ban] бан
       *[mute] запрет писать
    } { $for_good ->
        [yes] навсегда
       *[no] ещё на { $time }
    }{ $reason }
order-older_ones = Более старых: { $count }
order-no_sanctions = Банов и запретов писать нет.
order_failure-not_online = { $target } не в игре. Кто в игре: staff who
order_failure-too_short = срок (--for) — не меньше секунды. Без срока — навсегда.
order_failure-would_shorten = { $target } — уже действует { $penalty ->
        [ban] бан
       *[mute] запрет писать
    } { $for_good ->
        [yes] без срока
       *[no] ещё на { $time }
    }; чтобы сократить его, добавьте --shorten
order_failure-nobody_disconnected = бан записан, но отключить игроков не удалось
order_failure-no_sanction = { $target } — { $penalty ->
        [ban] бана
       *[mute] запрета писать
    } нет. Список: staff bans

## Жалобы

order-report = { $date }  { $from }: { $message }  (жалоба { $id }{ $is_named ->
        [yes] {" "}на игрока { $about }
       *[no] {""}
    })
order-newer_ones = Более новых: { $count }
order-no_reports = Жалоб нет.
order-no_chat = Чата перед жалобой не было.
order-report_is_open = Жалоба открыта. Ответить: staff close { $id } ТЕКСТ
order-report_is_closed = Закрыта { $date } с ответом: { $answer }
order-report_closed = Жалоба { $id } закрыта. { $nickname } { $is_told ->
        [yes] уже видит ответ
       *[no] увидит ответ при входе
    }.
order_failure-no_report = жалобы { $id } нет. Список: staff reports
order_failure-empty_answer = ответ пустой.
order_failure-closed_already = жалоба { $id } уже закрыта.

## Аккаунты

order-account_online = { $nickname }: в игре ({ $place ->
        [hunt] на охоте
        [catacombs] в катакомбах
        [daily] в спуске дня
        [wall] на стене
        [outpost] на заставе
       *[base] на базе
    })
order-account_offline = { $nickname }: не в игре
order-account_wealth = Уровень { $level }, монет: { $coins }, стоимость тайника: { $stash }
order-account_role = Роль: { $role }
order-account_is_a_bot = Это бот.
order-account_is_disqualified = Результаты убраны из таблиц.
order-account_deletion = Аккаунт будет удалён { $date }
order-account_reports = Жалоб на игрока: { $count }
order-account_record = Рекорд ({ $difficulty }): уровень { $level }, монет: { $coins }
order-account_address = Адрес { $address }, { $day }{ $is_shared ->
        [yes] ; с него же играют: { $others }
       *[no] {""}
    }
order-account_gifts = { $day }  { $from } дарит игроку { $to } монет: { $coins }, вещей на { $worth }; подарков: { $gifts }
order-account_purchases = { $day }  { $from } платит игроку { $to } монет: { $coins }; лотов: { $lots }
order-password_reset =
    Новый пароль: { $password }
    { $nickname } может сменить его на базе командой «пароль».
order-deleted = Аккаунт { $nickname } удалён.
order-renamed = { $old } — теперь { $new }.
order-role_given = { $role ->
        [admin] { $nickname } — теперь админ.
        [moderator] { $nickname } — теперь модератор.
       *[none] { $nickname } больше не в администрации.
    }
order-disqualified = { $nickname } — результаты убраны из таблиц и новостей. Вернуть: staff requalify { $nickname }
order-requalified = { $nickname } — результаты возвращены.
order-erased = { $nickname } — стёрто { $what ->
        [notes] записок
        [inscriptions] надписей
       *[names] названий
    }: { $count }
order-invitation =
    { $is_needed ->
        [yes] Новичок вводит код после своего ника.
       *[no] Сейчас регистрация не по приглашениям, и код не нужен.
    } Число использований: { $uses }. Действует до { $date }
    Код: { $code }
order_failure-no_player = игрока { $nickname } нет. Проверьте написание.
order_failure-just_deleted = игрок только что удалён.
order_failure-just_logged_in = игрок как раз входил в игру. Попробуйте снова.
order_failure-deleted_in_part = игрок удалён не полностью. Повторите, когда заработает сохранение. Причина
order_failure-renamed_in_part = ник изменён, а остальные данные перенесутся, когда заработает сохранение. Причина
order_failure-nickname_length = в нике должно быть от { $min } до { $max } букв.
order_failure-nickname_is_a_command = { $new } — это команда на экране входа.
order_failure-nickname_is_reserved = ник { $new } зарезервирован.
order_failure-nickname_is_taken = ник { $new } занят или похож на занятый.
order_failure-nickname_is_former = { $new } — прежний ник другого игрока.
order_failure-siege_is_on = идёт осада, и { $old } потеряет свою долю. Повторите после неё.
order_failure-disqualified_already = результаты игрока { $nickname } уже убраны.
order_failure-not_disqualified = результаты игрока { $nickname } не убирали.
order_failure-no_named_outpost = заставы { $id } нет, или игроки не давали ей названия.
order_failure-no_author = укажите автора. Номер годится только для названия заставы.
order_failure-empty_invitation = нужно хотя бы одно использование и срок не меньше секунды.
