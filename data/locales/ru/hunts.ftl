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
    .fight = добыча по { $prices }; риск боя у каждого ящика — { $chance }
    .stealth = добыча по { $prices }; риск встретить неуязвимого зомби — { $chance }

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
reason-level_too_low = нужен уровень { $level }
reason-no_medkit = нет аптечек
reason-no_way_out = уйти можно, только сбежав от зомби
searching = Обыск ({ $time })...
push-searching = Обыск продолжается...
event-hunt_started = Ворота закрываются за вашей спиной.
event-zombies_active = Сегодня зомби активны: они у каждого ящика, зато добыча дороже.
event-crate = Ящик { $number }: { $item }{ $count ->
        [1] , { $price }
       *[other] {" "}×{ $count }, { $price } за штуку
    }. Опыт +{ $xp }.
event-healed = Вы латаете раны: +{ $hp } HP.
event-hunt_ended = Охота окончена.{ $backpack_worth ->
        [0] {" "}Добычи нет, зато вы живы.
       *[other] {" "}Скупщик даст за рюкзак { $backpack_worth }.
    }
event-death = Вы погибли и очнулись на базе. Как — никто не говорит.{ $had_coins ->
        [yes] {" "}Врач взял за труды { $coins_lost }.
       *[no] {""}
    }{ $medkits_lost ->
        [0] {""}
       *[other] {" "}Аптечки ушли на вас.
    }

## Бой

screen-combat = Бой
intro-combat = { $kind }, { $hp } HP. Бьёт на { $damage } при каждом вашем промахе.
zombie-normal = Зомби
zombie-fast = Быстрый зомби
    .words = быстрого, быстрого зомби
choice-shoot = Выстрел
    .words = стрелять, огонь, атака, убить, атаковать, застрелить, выстрелить, бить, стрельнуть
choice-retreat = Отойти
    .words = отступить
choice-panic = Паника
    .words = паниковать
about-shoot = энергия -{ $energy }, 1 патрон: попадание { $chance }, урон { $damage }
about-retreat = энергия -{ $energy }: шанс уйти { $chance }, без ящика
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
event-retreated = Вы отходите. Пусть подавится ящиком.
event-retreat_failed = Отойти не вышло.
event-panicked = Вы бросаете рюкзак и бежите.

## Скрытность

screen-stealth = Скрытность
intro-stealth = Угроза { $threat }: если попадётесь, потеряете { $damage } HP и ящик.{ $deadly ->
        [yes] {" "}Можно и погибнуть.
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
        [flee] Вы удираете, благо смеяться некому.
        [stone] Зомби уходит разбираться с камнем.
        [sneak] Вы проскальзываете за спиной у зомби.
       *[hide] Вы изображаете труп. Зомби узнаёт коллегу и уходит.
    } Опыт +{ $xp }.
event-stone_missed = Зомби смотрит туда, откуда прилетел камень. Угроза теперь { $threat }.
event-caught = Вас поймали! -{ $damage } HP, ящик потерян.

## Шансы на охоте и бой, который идёт сам

hunt_tired = У вас мало энергии ({ $energy }): в бою не хватит сил ни стрелять, ни отойти. Сначала: отдых
hunt_odds = Риск погибнуть — около { $risk }%{ $is_worn ->
        [yes] , и лучшей брони тут нет
       *[no] {" "}в вашей броне; { $armour } снизит его до { $other_risk }%
    }
hunt_hindsight = { $is_worn ->
        [yes] Броня у вас подходящая: с полным HP в ней гибнут около { $risk }%. Берите аптечки и уходите, когда HP мало.
       *[no] В вашей броне риск погибнуть на этой охоте — около { $risk }%; { $armour } снизит его до { $other_risk }%. Она бесплатна: броня { $armour }
    }
choice-auto = Авто
    .words = автобой
    .usage = авто [HP]
about-auto = драться, пока { $hp ->
        [0] удар не грозит смертью
       *[other] HP больше { $hp }
    }; свой порог: авто HP
auto_stopped = Вы переводите дух: осталось { $hp } HP. Решайте сами.
reason-too_hurt = слишком мало HP, чтобы драться вслепую
