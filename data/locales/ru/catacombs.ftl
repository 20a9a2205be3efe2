### Катакомбы.

## Начало и возвращение

screen-difficulty = Сложность
intro-difficulty = Вместо вас вниз идёт бегун, с голыми руками. Герой ничем не рискует, а монеты получит в конце забега. Рекорд — у того, кто спустится глубже.
difficulty-easy = Легко
    .words = лёгкая, лёгкий
difficulty-normal = Нормально
    .words = нормальная, нормальный, обычная, средне, средняя
difficulty-hard = Сложно
    .words = сложная, сложный, трудно, тяжело
about-difficulty = сторона поля { $side }, враги на { $enemies } клеток
    .record = { $terms }; ваш рекорд — уровень { $level }
screen-resume = Катакомбы
intro-resume =
    Продолжение игры. Текущий уровень: { $level }.
    Введите start для продолжения или new для начала новой игры.
choice-start = Продолжить
    .words = старт, начать
choice-new = Закончить
    .words = новая, новая игра, заново
about-start = с того места, где остановились
about-new = бросить этот забег и начать другой; рекорды останутся
screen-confirm = Закончить забег?
intro-confirm = Результат: уровень { $level }, { $coins }. Монеты получит герой, рекорды останутся.
choice-yes = Да
    .words = д
choice-no = Нет
    .words = н
about-yes = закончить и выбрать сложность
about-no = оставить как есть

## Поле

screen-board = Катакомбы
help-board = Дойдите до лестницы в правом нижнем углу и убейте её стража. Число показывает, сколько врагов на четырёх соседних клетках; «разведка» открывает все заведомо безопасные. На карте [ ] или @ — вы, ? туман, ! туман, где точно враг, > лестница, E враг, W оружие, B бонус, T башня, * что-то оставлено.
choice-w = Вверх
    .words = ц, север
    .usage = w
choice-a = Влево
    .words = ф, налево, запад
    .usage = a
choice-s = Вниз
    .words = ы, юг
    .usage = s
choice-d = Вправо
    .words = в, направо, восток
    .usage = d
choice-explore = Разведка
    .words = р, разведать, исследовать
choice-go = Идти
    .words = иди
    .usage = идти РЯД СТОЛБЕЦ
choice-base = База
    .words = уйти, базу, на базу
about-base = вернуться на базу; забег подождёт
map-level = Уровень { $level }, { $difficulty }.
map-legend =
    {"["} ] вы  > лестница  ? туман
    0-4 врагов по соседству
    ! в тумане точно враг
    E враг  W оружие  B бонус
    T башня  * оставлено
map-commands = Ходите: w a s d или ц ф ы в (можно подряд: ввыы), { $others }.
runner-weapon = { $weapon } { $damage } (ещё { $uses })
    .endless = { $weapon } { $damage }
runner-weapons = Оружие: { $weapons }.
runner-pockets = В карманах: { $things }.
reason-wall = там стена
reason-nothing_safe = надёжных клеток нет
reason-not_visited = идти можно на пройденную клетку или соседнюю с ней
reason-already_there = вы уже здесь
event-level_entered = Уровень { $level }. Пахнет сыростью и чьим-то последним ужином.
event-explored = Разведано: { $cells }.
event-bumped = Дальше стена.
found = Найдено: { $things }.
event-left_behind = { $thing }: больше не унести, пусть полежит здесь.
event-tower = С башни видны окрестные клетки.
event-surfaced = Вы поднимаетесь на базу. Забег подождёт.

## Карта для экранного чтеца

reader-level = Уровень { $level }. Лестница в дальнем углу: ряд { $rows }, столбец { $columns }.
reader-here = Ваш ряд { $row }, столбец { $column }, поблизости { $enemies ->
        [0] врагов нет
        [one] 1 враг
       *[other] { $enemies } врага
    }. { $sides }
reader-side =
    .up = Вверху: { $what }.
    .left = Слева: { $what }.
    .down = Внизу: { $what }.
    .right = Справа: { $what }.
reader-row = Ряд { $row }: { $cells }.
    .cell = столбец { $column }, { $what }
tile-wall = стена
tile-fog = неизвестно
tile-proven = точно враг
tile-empty = пусто
tile-enemy = враг
tile-weapon = оружие
tile-bonus = бонус
tile-tower = башня
tile-stairs = лестница
tile-visited = пройдено, рядом { $enemies ->
        [0] врагов нет
        [one] 1 враг
       *[other] { $enemies } врага
    }{ $leftovers ->
        [yes] , что-то оставлено
       *[no] {""}
    }

## Вещи

find-fist = Кулак
    .words = кулаки
find-stick = Палка
    .words = палку
find-bow = Лук
    .words = лук
find-revolver = Револьвер
    .words = револьвер
find-medkit = Аптечка
    .words = аптечку
find-rage = Ярость
    .words = ярость
find-accuracy = Точность
    .words = меткость
find-arrows = Стрелы
find-bullets = Пули
find-coins = Монеты
portion-fist = кулак
portion-stick = палка на { $n } { $n ->
        [one] удар
        [few] удара
       *[many] ударов
    }
portion-bow = лук и { $n } { $n ->
        [one] стрела
        [few] стрелы
       *[many] стрел
    }
portion-revolver = револьвер и { $n } { $n ->
        [one] пуля
        [few] пули
       *[many] пуль
    }
portion-medkit = { $n } { $n ->
        [one] аптечка
        [few] аптечки
       *[many] аптечек
    }
portion-rage = ярость ×{ $n }
portion-accuracy = точность ×{ $n }
portion-arrows = { $n } { $n ->
        [one] стрела
        [few] стрелы
       *[many] стрел
    }
portion-bullets = { $n } { $n ->
        [one] пуля
        [few] пули
       *[many] пуль
    }
portion-coins = { $n } { $n ->
        [one] монета
        [few] монеты
       *[many] монет
    }

## Схватки

screen-fight = Схватка
intro-fight =
    { $kind }, уровень { $level }: { $hp } из { $max_hp } HP, бьёт на { $damage }.
    Атакуйте (1) или назовите оружие: { $weapons }.
help-fight = Сначала ходите вы, потом враг. На аптечку уходит ход, на ярость и точность — нет.
enemy-rat = Крыса
    .words = крысу
enemy-spider = Паук
    .words = паука
enemy-skeleton = Скелет
    .words = скелета
ailment-infection = Заражение
ailment-poison = Яд
choice-attack = Атака
    .words = атаковать, бить, удар, убить, ударить
about-rage = ближний бой { $boost } до конца схватки; у вас { $have }
about-accuracy = стрельба { $boost } до конца схватки; у вас { $have }
about-step_back = получить удар и шагнуть назад
reason-no_weapon = { $weapon } — такого у вас пока нет
reason-no_boost = нет в запасе
reason-already_boosted = уже действует
event-enemy = { $keeper ->
        [yes] { $kind }, страж лестницы, преграждает путь!
       *[no] { $kind }! Вас тут давно ждут.
    }
event-blow = { $weapon ->
        [stick] Удар палкой
        [bow] Выстрел из лука
        [revolver] Выстрел из револьвера
       *[fist] Удар кулаком
    }: урон { $damage }.{ $left ->
        [0] {""}
       *[other] {" "}У врага ещё { $left } HP.
    }
event-weapon_spent = { $weapon ->
        [stick] Палка ломается.
        [bow] Это была последняя стрела.
       *[revolver] Это была последняя пуля.
    }
event-boosted = { $thing ->
        [rage] Вы вспоминаете про ипотеку. Удары стали сильнее.
       *[accuracy] Вы выдыхаете. Выстрелы стали сильнее.
    }
event-bitten = { $kind } атакует: -{ $damage } HP.
event-afflicted = { $kind }: -{ $damage } HP за ход, { $turns }.
event-suffered = { $kind }: -{ $damage } HP.
event-slain = { $kind } больше не встанет. +{ $coins }.
event-stepped_back = Вы отступаете на шаг. Враг остаётся на месте.
event-runner_fell = Бегун падает. Тело катакомбы оставят себе.
event-run_ended = { $daily ->
        [yes] Спуск дня окончен
       *[no] Забег окончен ({ $difficulty })
    }: уровень { $max_level }, герою — { $coins }.{ $record ->
        [yes] {" "}Личный рекорд!
       *[no] {""}
    }

## Лестница

screen-stairs = Лестница
choice-down = Вниз
    .words = спуститься, спуск
choice-buy = Купить
    .words = лавка
    .usage = купить аптечку, купить ярость или купить точность
about-down = на уровень { $level }
about-shop = { $wares }; например, «купить аптечку»
    .ware = { $ware } { $price }
help-stairs = Enter ведёт вниз. В лавке платят монетами забега, а при равной глубине в таблице выше тот, у кого их больше.
event-level_cleared = Уровень { $level } пройден! Максимум HP +{ $max_hp }, лечение +{ $healed }. Опыт героя +{ $xp }.
event-kit_bought = Куплено: { $thing }. Счёт: { $coins }.
runner_state = Бегун: { $hp } из { $max_hp } HP, { $coins }.

## Оружие и бонусы, которые добавляет мод

added_weapon = { $thing } (запас: { $uses })
added_weapon_blow = { $weapon }: урон { $damage }.{ $left ->
        [0] {""}
       *[other] {" "}У врага ещё { $left } HP.
    }
added_weapon_spent = { $weapon }: запас исчерпан.
added_bonus = { $thing } ({ $benefit })
added_benefit = { $gives ->
        [max_hp] максимум HP
        [coins] монеты
        [uses] { $weapon }: запас
        [medkit] аптечки
        [rage] ярость
        [accuracy] точность
       *[hp] HP
    } +{ $amount }
