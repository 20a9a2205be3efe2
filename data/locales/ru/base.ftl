### База: меню, снаряжение, награды и статистика.

screen-base = База
    .footer = Ещё: помощь, топ, кто, новости, почта, сказать ТЕКСТ, следить НИК, дать НИК
help-base = Охотьтесь, сдавайте добычу скупщику, тратьте монеты на лечение и снаряжение. Или идите в катакомбы за рекордом.
choice-hunt = Охота
    .words = охотиться, охоту
choice-hospital = Больница
    .words = лечиться, лечение, больницу, врач, врачу, здоровье, вылечиться, подлечиться
choice-workshop = Мастерская
    .words = магазин, мастерскую
choice-buyer = Скупщик
    .words = продать, скупщику
choice-home = Дом
    .words = домой
choice-catacombs = Катакомбы
    .words = подземелье
about-hunt = выйти за добычей
about-hospital = { $price } за 1 HP
about-workshop = броня, оружие, ремонт, патроны и аптечки
about-save = сохранить игру сейчас
about-stats = герой, рюкзак и рекорды
about-buyer = продать весь рюкзак{ $worth ->
        [0] , хоть он и пуст
       *[other] {" "}за { $worth }
    }
about-home = отдых, майнинг-ферма и тайник
about-exit = сохранить и уйти
about-catacombs = спуститься за рекордом
    .waiting = ваш забег ждёт на уровне { $level }

## Покупка поштучно

screen-hospital = Больница
answer-hospital = количество
answer-amount = количество
intro-supply = У вас { $have } из { $cap }. Цена: { $price } за единицу. { $most ->
        [0] { $supply ->
            [health] Врачу нечего вам предложить.
           *[other] Больше не взять.
        }
       *[other] Сколько? Можно до { $most }.
    }
choice-all = Всё
    .words = макс
about-supply = { $price } за штуку; у вас { $have } из { $cap }
about-buy_all = { $count }, цена — { $price }
event-bought = { $supply ->
        [health] Врач пришивает обратно { $count }. Счёт: { $coins }.
       *[other] Куплено: { $count }. Счёт: { $coins }.
    }
reason-not_enough_coins = мало монет, нужно ещё { $short_by }
reason-too_many = не больше { $most }
reason-cannot_carry_more = больше не унести
reason-full_health = вы здоровы

## Мастерская

screen-workshop = Мастерская
screen-armour = Броня
screen-weapons = Оружие
screen-bench = Верстак
choice-armour = Броня
    .words = доспехи, броню
choice-weapons = Оружие
    .words = стволы
choice-bench = Верстак
    .words = верстак
about-armour = бесплатно; выбирайте под охоту
about-weapons = покупается раз и навсегда
about-bench = ремонт, патроны, аптечки и обвесы
intro-armour = Броня бесплатна. Защита смягчает удары в бою, но не на скрытной охоте.
about-armour_piece = защита { $absorption }, { $hp } HP, урон { $damage }, темп обыска { $speed }
    .stealth = скрытность { $better ->
        [yes] +{ $stealth }
       *[no] { $stealth }
    }
    .worn = НАДЕТА
armour-heavy = Тяжёлая
    .words = тяжёлая, тяжёлую
armour-light = Лёгкая
    .words = лёгкая, лёгкую
armour-medium = Средняя
    .words = средняя, среднюю
armour-starter = Начальная
    .words = стартовая, начальную, стартовую
event-armour_worn = Теперь на вас { $armour } броня.{ $hp_lost ->
        [0] {""}
       *[other] {" "}Предел здоровья в ней ниже: -{ $hp_lost } HP.
    }
armour_trims = ПОТЕРЯЕТЕ { $hp_lost } HP
about-weapon = { $terms }: урон { $damage }, попадание { $chance }, обыск { $speed }
    .price = { $price }
    .owned = { $held ->
        [yes] В РУКАХ
       *[no] куплено
    }, прочность { $durability }
    .instant_kill = мгновенное убийство { $chance }
    .double_shot = двойной выстрел { $chance }
weapon-ak47 = AK-47
    .words = ак-47, ак47, ак, калаш
weapon-awp = AWP
    .words = авп
weapon-lr300 = LR-300
    .words = лр-300, лр300, лр
weapon-mp5 = MP-5
    .words = мп-5, мп5, мп
weapon-pistol = Пистолет
    .words = пистолет
event-weapon_bought = Куплено: { $weapon }. Счёт: { $coins }. Прежний хозяин почти не успел пострелять.
event-weapon_taken = В руках: { $weapon }.
help-bench = Количество можно ввести в той же строке: «патроны 12» или «2 всё».
choice-repair = Ремонт
    .words = починить, чинить, отремонтировать
choice-ammo = Патроны
    .words = патрон, патрона, патронов
choice-medkits = Аптечки
    .words = аптечка, аптечку, аптечек
about-repair = { $price }; прочность { $have } из { $cap }
event-repaired = { $weapon }: как с завода, всего две детали лишние. Счёт: { $coins }.
reason-weapon_intact = чинить нечего

## Скупщик. Его реплики — в buyer.ftl.

receipt =
    .row = { $count } × { $price } = { $worth }
    .total = Выручка: { $coins }.
event-sold = Скупщик: «{ $line }»

## Дом

screen-home = Дом
choice-rest = Отдых
    .words = отдохнуть, спать, отдыхать, поспать, выспаться
about-rest = вернёт энергию; если её { $tired } или меньше, максимум вырастет на { $gain }
event-rested = { $gained ->
        [0] Вы спите так, как раньше спали мёртвые. Энергия: { $energy }.
       *[other] Что не убило, то закалило: максимум +{ $gained }. Энергия: { $energy }.
    }
reason-already_rested = сначала на охоту

## Уровни

screen-level_up = Новый уровень
intro-level_up = Выберите награду. Она останется навсегда.{ $waiting ->
        [1] {""}
       *[other] {" "}Всего наград: { $waiting }.
    }
event-level_up = Ваш герой достиг уровня { $level }!
event-gift = Награда получена: { $gift }.
gift-hp = Здоровье
    .words = хп
gift-coins = Монеты
    .words = деньги
gift-damage = Урон
    .words = урон
gift-loot_speed = Темп обыска
    .words = темп, скорость, обыск
gift-instant_kill = Мгновенное убийство
    .words = убийство
gift-absorption = Защита
    .words = поглощение
about-gift =
    .hp = +{ $amount } к текущим HP и максимуму
    .coins = +{ $amount }
    .damage = +{ $amount } с любым оружием
    .loot_speed = +{ $amount }: ящики открываются быстрее
    .instant_kill = +{ $amount } к шансу убить одним попаданием
    .absorption = +{ $amount } с любой бронёй

## Статистика

stats = { $nickname }, уровень { $level }
    .gauge = { $have } из { $cap }
stats-xp = Опыт
stats-hp = HP
stats-energy = Энергия
stats-coins = Монеты
stats-ammo = Патроны
stats-medkits = Аптечки
stats-weapon = Оружие
    .value = { $weapon }: прочность { $durability }, попадание { $chance }, урон { $damage }
stats-armour = Броня
    .value = { $armour }: защита { $absorption }, обыск ящика { $time }
stats-gifts = Награды
    .value = { $gift } +{ $total }
stats-backpack = Рюкзак
    .empty = пуст
    .stack = { $item } ({ $count } × { $price })
    .value = { $stacks }; всего { $worth }
stats-run = Забег
    .value = { $difficulty }, уровень { $level }, { $hp } HP, { $coins }
stats-records = Рекорды
    .none = пока нет; их даёт законченный забег в катакомбах
    .value = { $difficulty }: уровень { $level }, { $coins }
