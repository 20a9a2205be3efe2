### Достижения, звания за них и бестиарий.

## Охота

achievement-first_blood = Почин
    .about = Убейте зомби.
achievement-one_shot = Шапочное знакомство
    .about = Убейте зомби первым же выстрелом.
achievement-last_round = Без сдачи
    .about = Убейте зомби последним патроном.
title-last_round = Скряга
achievement-by_a_thread = На честном слове
    .about = Убейте зомби на охоте, когда у вас не больше 10 HP.
achievement-two_for_one = Для закрепления
    .about = Убейте зомби двойным выстрелом из MP-5.
achievement-shirtsleeves = Форма одежды летняя
    .about = В лёгкой броне убейте 3 зомби, откройте последний ящик и вернитесь.
title-shirtsleeves = Сорвиголова
achievement-not_a_miss = Всё по адресу
    .about = Вернитесь с охоты без промахов, убив 2 зомби и открыв последний ящик.
title-not_a_miss = Глаз-алмаз
achievement-full_house = Пятилетка за день
    .about = Убейте 5 зомби за одну охоту и вернитесь на базу.
achievement-pacifist = Я только посмотреть
    .about = Отойдите от зомби 3 раза за охоту и вернитесь, ни разу не выстрелив.
achievement-know_when = Пора и честь знать
    .about = Убегите с охоты с добычей от 3000 монет, имея не больше 50 HP.
achievement-ghost = Вам показалось
    .about = При активных зомби откройте последний ящик и вернитесь, не попавшись.
title-ghost = Призрак
achievement-light_fingers = За широкой спиной
    .about = Обойдите за спину 3 нюхачей за одну скрытную охоту и вернитесь.
title-light_fingers = Карманник
achievement-skipping_stones = Время бросать камни
    .about = Отвлеките камнем 3 нюхачей за охоту и вернитесь, не попавшись.
achievement-iron_whisper = Слон на цыпочках
    .about = На скрытной охоте обойдите нюхача за спину в тяжёлой броне.
achievement-cold_nerves = Пульс в норме
    .about = На скрытной охоте ускользните от нюхача при угрозе 4 или выше.
achievement-old_friend = Сколько лет, сколько зим
    .about = Упокойте другого игрока, который восстал.
achievement-self_made = Работа над собой
    .about = Упокойте самого себя, когда восстанете.
title-self_made = Самоед
achievement-rich_corpse = Красиво жить не вышло
    .about = Погибните на охоте с добычей от 5000 монет.
achievement-harvester = Битва за урожай
    .about = Убейте 250 зомби на охоте или на стене.
title-harvester = Комбайнёр

## Катакомбы

achievement-downstairs = Ниже плинтуса
    .about = Спуститесь на уровень 2 катакомб.
achievement-straight_through = Мне только спросить
    .about = Пройдите уровень 2 или глубже, убив только стража.
achievement-sapper = Без права на ошибку
    .about = Пройдите уровень на сложности «Сложно», убив только стража.
title-sapper = Сапёр
achievement-by_the_numbers = Устный счёт
    .about = Пройдите уровень 3 или глубже без «разведки», убив только стража.
achievement-clean_sweep = Генеральная уборка
    .about = Пройдите уровень, убив на нём всех врагов, не меньше 6.
title-clean_sweep = Дезинфектор
achievement-barely_scratched = До свадьбы заживёт
    .about = Пройдите уровень 3 или глубже, потеряв на нём не больше 15 HP.
achievement-bare_knuckles = Ручная работа
    .about = Пройдите уровень 4 или глубже, сражаясь на нём только кулаками.
title-bare_knuckles = Костолом
achievement-untouched = Всухую
    .about = Убейте стража, не потеряв в схватке ни одного HP.
achievement-last_arrow = По сусекам
    .about = Убейте стража последней стрелой, пулей или последним ударом палки.
achievement-last_breath = Только после вас
    .about = Убейте стража, когда у вас не больше 5 HP.
achievement-blunt_argument = Палочная дисциплина
    .about = Убейте стража палкой под действием ярости.
achievement-deep_breath = Разговор короткий
    .about = На уровне 3 или глубже убейте одним ударом под яростью или точностью.
achievement-walking_fever = Без больничного
    .about = Убейте стража, пока на вас действует яд или заражение.
achievement-caver = Вне зоны доступа
    .about = Спуститесь на уровень 10 катакомб.
title-caver = Спелеолог
achievement-rock_bottom = Снизу постучали
    .about = Спуститесь на уровень 7 катакомб на сложности «Сложно».
title-rock_bottom = Крот
achievement-podium = Низко пали
    .about = Войдите в тройку лучших в спуске дня, где не меньше 5 игроков.
achievement-hero_of_the_day = Халиф на сутки
    .about = Победите в спуске дня, где не меньше 3 игроков.
title-hero_of_the_day = Герой дня

## Стена

achievement-stood_fast = Приёма нет
    .about = Получите плату за отбитую осаду.
achievement-every_bit = Мы пахали
    .about = Получите плату за отбитую осаду, нанеся не больше 30 урона.
achievement-one_man_wall = Несущая конструкция
    .about = Нанесите не меньше 1500 урона за одну отбитую осаду.
title-one_man_wall = Оплот
achievement-sniper_nest = Не высовывайся
    .about = На стене убейте зомби первым же выстрелом, в голову.
achievement-no_helmet = Техника безопасности
    .about = Убейте зомби на стене в лёгкой броне, имея не больше 20 HP.
achievement-good_neighbour = По-соседски
    .about = Отдайте аптечку соседу на стене.
achievement-last_bandage = Последняя рубаха
    .about = На стене отдайте последнюю аптечку, имея не больше 50 HP.
title-last_bandage = Добрая душа
achievement-bricklayer = Золотые гвозди
    .about = Внесите на укрепление стены 100000 монет за всё время.
title-bricklayer = Каменщик

## Заставы

achievement-passenger = Проезд оплачен
    .about = Завершите сезон на заставе, отработав не меньше 3 дней.
title-passenger = Пассажир
achievement-conductor = Передаём за проезд
    .about = Завершите сезон на заставе, отработав не меньше 7 дней.
title-conductor = Кондуктор
achievement-last_aboard = Двери закрываются
    .about = Эвакуируйтесь с заставы.
title-last_aboard = Последний рейс
achievement-dispatcher = Строго по расписанию
    .about = Эвакуируйтесь с заставы ступени 3 или выше.
title-dispatcher = Диспетчер
achievement-depot_master = Конечная
    .about = Эвакуируйтесь с заставы ступени 5 или выше.
title-depot_master = Начальник парка
achievement-one_seat = Место у окна
    .about = Эвакуируйтесь с заставы, где весь отряд — это вы.
title-one_seat = Отшельник
achievement-full_bus = Час пик
    .about = Эвакуируйтесь с заставы в отряде из 4 человек или больше.
achievement-not_a_crack = Ниоткуда не дует
    .about = Завершите сезон без прорывов, отработав не меньше 5 дней.
achievement-on_your_feet = Неваляшка
    .about = Завершите сезон, убив не меньше 25 врагов и ни разу не упав.
achievement-giant_killer = Кто тут главный?
    .about = Завершите сезон, убив в логовах не меньше 3 хозяев.
title-giant_killer = Зверобой
achievement-all_aboard = В тесноте, да не съедены
    .about = Завершите сезон, выручив не меньше 3 жильцов.
achievement-quiet_worker = Моя хата с краю
    .about = Завершите сезон, никого не убив и отработав не меньше 2 дней.

## База

achievement-closing_time = Закрыто на учёт
    .about = Выручите у скупщика не меньше 10000 монет за одну продажу.
achievement-full_shed = Счётчик дымится
    .about = Доведите ферму до 10 установок.
title-full_shed = Магнат
achievement-naturalist = Уголок неживой природы
    .about = Соберите 20 записей в бестиарии.
title-naturalist = Натуралист
achievement-honest_day = План выполнен
    .about = Выполните все 3 контракта одного дня.
title-honest_day = Ударник
achievement-regular = Без выходных
    .about = Выполняйте хотя бы по контракту 7 дней подряд.
title-regular = Завсегдатай
achievement-old_hand = Доска почёта
    .about = Выполняйте хотя бы по контракту 30 дней подряд.
title-old_hand = Ветеран труда
achievement-mercenary = Любой каприз
    .about = Выполните 50 контрактов.
title-mercenary = Наёмник
achievement-set_in_stone = На радость голубям
    .about = Поставьте памятник.
achievement-patron = Скромно и со вкусом
    .about = Потратьте на один памятник 1000000 монет, считая позолоту.
title-patron = Меценат

## Бестиарий

beast-normal = Зомби
    .about = Бывший налогоплательщик: бьёт за каждый ваш промах, поэтому наука советует попадать.
beast-fast = Быстрый зомби
    .about = Бегал по утрам, чтобы жить дольше; бьёт больнее обычного, а здоровья так и не прибавилось.
beast-lurker = Нюхач
    .about = Пуля его не берёт, зато берёт любопытство: бросьте камень, при промахе только вырастет угроза.
beast-risen = Восставший
    .about = Игрок, который и после смерти не бросил рюкзак: половина ваша, а если лицо тоже ваше, то всё.
beast-rat = Крыса
    .about = Слабее всех в катакомбах, но зубов не чистила отродясь: каждый четвёртый укус заразен.
beast-spider = Паук
    .about = Кусает больнее всех внизу, изредка с ядом, и тапка такого размера промышленность не выпускала.
beast-skeleton = Скелет
    .about = Ломается долго, зато платит лучше всех и через раз роняет оружие: карманов-то нет.
beast-keeper = Страж лестницы
    .about = Обычная тварь, которой доверили вахту, отчего у неё вдвое больше HP и ни капли жалости.
