### Охота, бой с зомби и скрытность.

screen-hunts = Выбор охоты
screen-hunt = Охота
    .title = { $kind } охота
help-hunts = Для боёв годится тяжёлая броня, для скрытности — лёгкая. Подробнее: помощь охота, помощь смерть
hunt-safe = Безопасная
    .words = безопасно, тихая
hunt-risky = Рискованная
    .words = риск, опасная
hunt-stealth = Скрытная
    .words = стелс, скрытность
about-hunt_kind =
    .none = добыча по { $prices }; опасности нет
    .fight = добыча по { $prices }; у каждого ящика { $chance } на бой
    .stealth = добыча по { $prices }; { $chance } на зомби, которого не застрелить

item-scrap = Металлолом
    .words = лом
item-battery = Батарейка
    .words = батарейку, батарейки
item-rag = Тряпка
    .words = тряпку, тряпки
item-first_aid = Аптечка
    .words = аптечку, аптечки
item-ammo_box = Патроны
    .words = патрон
item-weapon_part = Деталь оружия
    .words = деталь, детали
item-gold_chain = Золотая цепочка
    .words = цепочка, цепочку, золотую цепочку
item-crystal = Кристалл
    .words = кристаллы
item-artifact = Редкий артефакт
    .words = артефакт
item-blueprint = Схема обвеса
    .words = схема, схему, схему обвеса

## Между ящиками

intro-hunt = Впереди ящик { $number } из { $crates }. Добыча в рюкзаке: { $worth }.{ $active ->
        [yes] {" "}Зомби активны.
       *[no] {""}
    }
choice-search = Обыскать
    .words = искать, обыск, поиск, открыть
choice-medkit = Аптечка
    .words = лечиться
choice-leave = Уйти
    .words = база
about-search = открыть следующий ящик
    .timed = открыть следующий ящик ({ $time })
about-all = открывать подряд, пока что-нибудь не случится
about-medkit = +{ $hp } HP; у вас { $have }
    .combat = энергия -{ $energy }: +{ $hp } HP; у вас { $have }
about-leave = вернуться на базу с добычей
reason-no_medkit = нет аптечек
reason-no_way_out = отсюда можно только убежать от зомби
searching = Обыск ({ $time })...
push-searching = Обыск продолжается...
event-hunt_started = Ворота закрываются за вашей спиной.
event-zombies_active = Сегодня зомби активны: они у каждого ящика, зато добыча дороже.
event-crate = Ящик { $number }: { $item }{ $count ->
        [1] , { $price }
       *[other] {" "}×{ $count }, { $price } за штуку
    }. Опыт +{ $xp }.
event-healed = Вы латаете себя: +{ $hp } HP.
event-hunt_ended = Охота окончена.{ $backpack_worth ->
        [0] {" "}Вы принесли только себя.
       *[other] {" "}Скупщик даст за рюкзак { $backpack_worth }.
    }
event-death = Вы погибли. Кто-то дотащил вас до базы. Плата за труды: рюкзак, аптечки и { $coins_lost }.

## Бой

screen-combat = Бой
intro-combat = { $kind }, { $hp } HP. Бьёт на { $damage } при каждом вашем промахе.
zombie-normal = Зомби
zombie-fast = Быстрый зомби
choice-shoot = Выстрел
    .words = стрелять, огонь, атака
choice-retreat = Отойти
    .words = отступить
choice-panic = Паника
    .words = паниковать
about-shoot = энергия -{ $energy }, 1 патрон: попадание { $chance }, урон { $damage }
about-retreat = энергия -{ $energy }: { $chance } уйти, но без ящика
about-panic = получить удар, бросить рюкзак, бежать
reason-not_enough_energy = мало энергии, нужно { $need }
reason-no_ammo = нечем стрелять
reason-weapon_broken = оружие сломано
reason-can_still_retreat = ещё можно отойти
event-zombie = { $kind }! Он нашёл этот ящик первым.
event-hit = { $part ->
        [head] В голову
        [limb] В конечность
       *[body] В корпус
    }: урон { $damage }.{ $left ->
        [0] {""}
       *[other] {" "}У зомби ещё { $left } HP.
    }
event-instant_kill = Мгновенное убийство!
event-double_shot = Двойной выстрел!
event-miss = Промах.
event-struck = Зомби бьёт: -{ $damage } HP.
event-kill = Зомби снова мёртв. Опыт +{ $xp }.
event-retreated = Вы отходите. Пусть оставит ящик себе.
event-retreat_failed = Отойти не вышло.
event-panicked = Вы бросаете рюкзак и бежите.

## Скрытность

screen-stealth = Скрытность
intro-stealth = Угроза { $threat }: если поймает, вы потеряете { $damage } HP и ящик.{ $deadly ->
        [yes] {" "}Это может вас убить.
       *[no] {""}
    }
choice-flee = Убежать
    .words = бежать
choice-hide = Затаиться
    .words = спрятаться
choice-stone = Отвлечь камнем
    .words = отвлечь, камень
choice-sneak = Обойти за спину
    .words = обойти
about-flee = { $chance }: охота окончена, рюкзак при вас
about-hide = { $chance }: ящик ваш
about-stone = { $chance }: ящик ваш; промах только повысит угрозу
about-sneak = { $chance }: ящик ваш, и предметов в нём — { $items }
reason-stone_thrown = уже брошен
event-lurker = У ящика стоит что-то огромное и принюхивается. Вас оно пока не видит.
event-evaded = { $action ->
        [flee] Вы убегаете, и смеяться над этим некому.
        [stone] Зомби уходит разбираться с камнем.
        [sneak] Вы проскальзываете у него за спиной.
       *[hide] Вы притворяетесь мёртвым. Зомби узнаёт коллегу и уходит.
    } Опыт +{ $xp }.
event-stone_missed = Зомби смотрит туда, откуда прилетел камень. Угроза теперь { $threat }.
event-caught = Вас поймали! -{ $damage } HP, ящик потерян.
