### Спуск дня, повторы и зрители.

choice-daily = Спуск дня
    .words = спуск, день, дня, сегодня
choice-yesterday = Вчера
    .words = вчерашний
about-daily = сегодня уровни одни на всех; одна попытка
    .waiting = ваша попытка ждёт на уровне { $level }
    .end = второй попытки не будет
daily-short = спуск дня
reason-daily_done = уже сыгран, см. «топ дня»
intro-daily = Спуск дня { $day }. Текущий уровень: { $level }.
event-daily_started = Спуск дня { $day }: уровни одни на всех, попытка одна. В зачёт идёт то, что успеете за { $left_ms }.
event-day_closed = День { $day } закончился, и попытка засчитана как есть: уровень { $max_level }, { $coins }. Можно играть дальше ради монет.
push-daily_record = { $nickname } лидирует в спуске дня { $day }: уровень { $max_level }, { $coins }.
top-daily = Спуск дня { $day }
    .ranked = Ваше место за этот день: { $rank }. Остальные: топ дня
topic-daily = Спуск
    .words = спуск дня, день, вчера
manual-daily = У каждых суток по UTC свои катакомбы (сложность: { $difficulty }), одни на всех при любом маршруте. Попытка одна, её можно отложить и продолжить; на обычный забег она не влияет. В зачёт идёт то, что вы успели до полуночи («топ дня»), после неё открываются повторы («повтор вчера 1»). Срок хранения в днях: { $days }.

top-unverified = { $result } (не проверено)
top-replays = { $out ->
        [yes] Как это было: повтор { $chart } 1
       *[no] Повторы откроются в полночь по UTC.
    }
choice-replay = Повтор
    .words = запись
    .usage = повтор ТАБЛИЦА МЕСТО|НИК
forms-replay = повтор легко|нормально|сложно|вчера МЕСТО
common-replay = забег из таблицы, ход за ходом
screen-replay = Повтор
    .at = Ход { $played }/{ $moves }
intro-replay = { $title }. { $nickname }: { $result }. Ходов: { $moves }.
help-replay = Вы видите то же, что видел бегун. Enter показывает следующий ход и останавливает воспроизведение.
replay-next = Дальше
    .words = ход, шаг
    .about = один ход; или просто Enter
replay-play = Пуск
    .words = играть
    .about = пусть идёт сам; Enter — пауза
replay-level = Уровень
    .words = пропустить
    .about = к следующему уровню
replay_over = На этом забег игрока { $nickname } закончился: { $result }.
error-no_such_row = В этой таблице нет такой строки.
error-no_replay = Эта строка не проверена: повтора у неё нет.
error-replay_hidden = Сегодняшний спуск скрыт до полуночи по UTC. Попробуйте: повтор вчера 1
topic-replays = Повторы
    .words = повтор, проверка
manual-replays = Вместе с рекордом хранятся зерно генератора и все ходы, так что любой может его проверить. Рекорд без них помечен как непроверенный.

choice-watch = Следить
    .words = наблюдать, смотреть
    .usage = следить НИК
choice-watchers = Зрители
    .words = зрители
    .usage = зрители вкл|выкл
common-watch = смотреть чужую охоту или забег вживую
common-watchers = разрешить или запретить следить за вами
screen-watching = Наблюдение
    .of = Наблюдение: { $nickname }
intro-watching = Вы видите то же, что и { $nickname }. Чат работает как обычно.
watching-stop = Хватит
    .words = стоп, база
    .about = вернуться на базу
watched-away = { $daily ->
        [yes] { $nickname } в спуске дня, а туда зрителей не пускают.
       *[no] { $nickname } на базе. Вы увидите следующую охоту или забег.
    }
push-watched = { $nickname } следит за вами{ $watchers ->
        [1] .
       *[other] {" "}(зрителей: { $watchers }).
    } Запретить: зрители выкл
push-watch_skipped = (Чтобы не отстать, пропущено ходов: { $moves }.)
push-watch_ended = { $left ->
        [yes] { $nickname } выходит из игры.
       *[no] { $nickname } предпочитает играть без зрителей.
    }
watchers = { $allowed ->
        [yes] За вашей охотой и забегами можно следить. Сейчас зрителей: { $count }.
       *[no] Следить за вами нельзя.
    }
error-watching_forbidden = Этот игрок предпочитает играть без зрителей.
topic-watching = Зрители
    .words = следить, наблюдение
manual-watching = С базы можно следить за любым, кто в игре. Зритель видит охоту и забеги глазами игрока; переписка и спуск дня скрыты. Игрок знает, что за ним следят.

## Прошедшие дни и результаты напоказ

top_gone = Этот день уже не хранится. Срок хранения в днях: { $days }.
top_not_yet = Этот день ещё не наступил.
top_unplayed = В тот день никто не спускался.
top_missed = В тот день вы не спускались.
ranked_earlier = Ваше место за { $day }: { $rank }. Остальные: топ { $is_yesterday ->
        [yes] вчера
       *[no] { $day }
    }
ranked_already = В зачёт своего дня пошёл уровень { $level }. Остальные: топ { $is_yesterday ->
        [yes] вчера
       *[no] { $day }
    }
confirm_ranked = День { $day } закончился, в зачёт пошёл уровень { $level }. Герою достанется: { $coins }.
event-daily_placed = Спуск дня { $day }: у вас { $rank }-е место из { $players }{ $rank ->
        [1] {" "}и золотая медаль!
        [2] {" "}и серебряная медаль!
        [3] {" "}и бронзовая медаль!
       *[other] .
    }{ $suffix ->
       *[other] {""}
    }
choice-share = Поделиться
    .words = похвастаться
common-share = итог спуска дня, чтобы переслать друзьям
share_hint = Итог для друзей: поделиться
share_card =
    Undead Harvest, спуск дня { $day }
    Путь: { $picture }
    { $nickname }: уровень { $level }, { $coins }
share_place = { $is_final ->
        [yes] { $rank }-е место из { $players }
       *[no] Пока { $rank }-е место из { $players }. Спуститесь глубже?
    }{ $suffix ->
       *[other] {""}
    }
error-nothing_to_share = Делиться пока нечем. Итог появится, когда вы закончите попытку в спуске дня.
