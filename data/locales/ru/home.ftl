### Ферма, тайник, сборка и что делать дальше.

unit-duration = { $hours ->
        [0] { $minutes } мин
       *[other] { $hours } ч{ $minutes ->
            [0] {""}
           *[other] {" "}{ $minutes } мин
        }
    }
recipe =
    .portion = { $item } ×{ $count }
    .source = { $thing } ({ $hunt } охота)
    .missing = Не хватает: { $things }.
reason-not_enough_items = не хватает — { $item } ×{ $short_by }

## Ферма

screen-farm = Ферма
help-farm = Установки работают, даже когда вас нет. Подробнее: помощь ферма
choice-farm = Ферма
    .words = майнинг, майнинг-ферма, ферму
about-farm = { $rigs ->
        [0] установки майнят монеты, пока вас нет
       *[other] намайнено: { $mined }
    }
intro-farm = Установок: { $rigs } из { $cap }. Намайнено: { $mined }. { $running ->
        [yes] Заряда хватит на { $lasts }.
       *[no] Батарейки сели.
    }
    .empty = Сарай, розетка и надежда. Доход одной установки — { $each_hour } в час.
    .next = Цена следующей установки: { $cost }.
choice-build = Построить
    .words = строить, установка
choice-charge = Зарядить
    .words = зарядка, заряд
choice-collect = Собрать
    .words = забрать
about-build = ещё одна установка
about-charge = { $item }: { $time } работы установки; у вас { $have }, влезет { $room }
about-collect = забрать намайненное
event-rig_built = Установка { $rigs } готова. Счёт: { $coins }. Кому нужен этот майнинг — загадка.
event-farm_charged = Вставлено батареек: { $batteries }. Ферма прогудит { $lasts_ms }.
event-collected = Собрано: { $coins }. С пылу с жару.
farm_waiting = На ферме вас дожидается выручка: { $mined } (7 Дом, 2 Ферма).
reason-no_rig = нет установок
reason-farm_complete = сарай полон
reason-farm_charged = батареек под завязку
reason-nothing_mined = пока пусто

## Тайник

screen-stash = Тайник
help-stash = Пишите название так, как на экране. Без числа переносится весь запас, а «положить всё» переносит всё.
choice-stash = Тайник
    .words = склад, хранилище
about-stash = сбережёт вещи от скупщика и от смерти
intro-stash = Того, что лежит здесь, не видит скупщик и не отнимает смерть.
stats-stash = Тайник
    .value = общая цена — { $worth }
choice-put = Положить
    .words = спрятать
    .usage = положить ПРЕДМЕТ [N]
choice-take = Взять
    .words = достать
    .usage = взять ПРЕДМЕТ [N]
about-put = положить ПРЕДМЕТ [N] или положить всё
about-take = взять ПРЕДМЕТ [N] или взять всё
event-stashed = В тайник: { $item } ×{ $count }.
event-unstashed = В рюкзак: { $item } ×{ $count }.
event-stash_advice = Совет: скупщик берёт всё, даже нужное ({ $item }). Прячьте: 7 Дом, 3 Тайник.
reason-nothing_to_move = { $from ->
        [stash] в тайнике такого нет
       *[backpack] в рюкзаке такого нет
    }

## Верстак

choice-unpack = Распаковать
    .words = вскрыть
about-unpack = пустить добычу в дело: { $ways }
    .way = { $item } = { $gives }
event-unpacked = Распаковано: { $item } ×{ $packs }. Получено: { $count }.
reason-nothing_to_unpack = такой добычи нет
screen-attachments = Обвесы
choice-attachments = Обвесы
    .words = обвес, модули
about-attachments = улучшить хорошее оружие
intro-attachments = { $names }. Цена за каждый: { $cost }.
attachment-sight = Прицел
    .words = оптика
attachment-suppressor = Глушитель
    .words = глушитель
attachment-barrel = Ствол
    .words = ствол
about-attachment = { $weapon }: { $effects }
    .accuracy = попадание +{ $amount }
    .stealth = скрытность +{ $amount }
    .damage = урон +{ $amount }
event-attached = { $weapon }: { $attachment } на месте. Счёт: { $coins } и почти вся изолента.
reason-already_fitted = уже стоит
reason-weapon_not_owned = у вас нет { $weapon }
stats-attachments = Обвесы
stats-farm = Ферма
    .value = установок: { $rigs }; намайнено: { $mined }; заряда на { $lasts }

## Следующая цель

goal = Цель: { $text }
stats-goal = Цель
goal-heal = подлечиться (2 Больница).
goal-rest = выспаться (7 Дом).
goal-restock = купить патроны (3 Мастерская, 3 Верстак).
goal-repair = починить оружие (3 Мастерская, 3 Верстак).
goal-collect = забрать выручку с фермы, там { $mined } (7 Дом).
goal-charge = зарядить ферму, она стоит. Нужно: { $item }.
goal-weapon = настоящее оружие. { $short_by ->
        [0] На { $weapon } уже хватает (3 Мастерская).
       *[other] На { $weapon } нужно добыть ещё { $short_by }.
    }
goal-rig = { $number ->
        [1] первая установка
       *[other] установка номер { $number }
    } для фермы (7 Дом).
goal-attachment = { $attachment } (3 Мастерская, 3 Верстак).
goal-first_record = поставить рекорд (9 Катакомбы).
goal-record = спуститься ниже уровня { $level } ({ $difficulty }; 9 Катакомбы).
