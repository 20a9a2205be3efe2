### Заставы. Названия и тексты мест, врагов, предметов и сцен лежат рядом с их числами, в data/outposts.
### Названия приходят в именительном падеже, а пол игрока неизвестен: отсюда двоеточия и настоящее время.

choice-outposts = Заставы
    .words = застава, заставу
about-outposts = сезон в мёртвом городе, в одиночку или с друзьями
choice-team = Своим
    .words = отряду, команде
    .usage = своим ТЕКСТ
choice-chronicle = Хроника
    .words = летопись
    .usage = хроника [НОМЕР]
choice-tier = Ступень
    .words = ступени
event-spoils = Ваш сезон на заставе номер { $outpost } окончен. Вам причитается: { $coins }, опыт +{ $xp }.{ $any ->
        [yes] {" "}В тайнике трофей: { $items }.
       *[no] {""}
    }
push-outpost_record = Новый рекорд! Застава «{ $name }» выходит на первое место среди { $pace ->
        [slow] долгих
       *[fast] быстрых
    }: ступень { $tier }, счёт { $score }.
push-outpost_invitation = { $from } зовёт вас на заставу. На базе введите: заставы вступить { $from }
news-outpost_record = Застава { $outpost } вышла на первое место среди { $pace ->
        [slow] долгих
       *[fast] быстрых
    }: ступень { $tier }, счёт { $score }.

## Выбор заставы

screen-outposts = Заставы
screen-join = Идёт набор
intro-outposts = База шлёт отряды в мёртвый город: продержаться в автопарке { $nights } { $nights ->
        [one] ночь
        [few] ночи
       *[many] ночей
    }. Днём вылазки и драки, ночью орда, а вывезут тех, кто наладит рацию. Уровни и монеты там ничего не значат.
    .gear = С вами поедут: { $weapon } ({ $terms }); { $armour } броня ({ $bonus }). Сменить их можно в мастерской.
    .title = Ваше звание: { $title }.
help-outposts = Быстрая — на один вечер, в одиночку или с друзьями. Долгая — на четверть часа в день. Чтобы выбрать, в котором часу (UTC) у неё ночь, введите: новая долгая 21
intro-join = { $any ->
        [yes] Выберите отряд или идите к другу: вступить НИК
       *[no] Сейчас набора нигде нет, но к другу можно и так: вступить НИК
    }
order-slow = Долгая
    .words = долгую, долгие, долгих, долго, медленная, медленную, медленно
order-fast = Быстрая
    .words = быструю, быстрые, быстрых, быстро
order-join = Вступить
    .words = присоединиться, примкнуть
    .usage = вступить НИК
    .about = к другу (вступить НИК) или туда, где идёт набор
order-found = Новая
    .words = основать, создать, новую
    .usage = новая долгая|быстрая
forms-found = новая быстрая, новая долгая или новая долгая ЧАС; в конце можно добавить: ступень N
order-chronicle = Хроника
    .words = летопись
    .about = чем кончился ваш прошлый сезон
outposts-new = { $pace ->
        [slow] ночь раз в сутки, 15 минут игры в день, отряд сборный
       *[fast] сезон за два-три часа; ночь приходит, когда вы ляжете
    }
outposts-own = вернуться: { $outpost }
outposts-summary = «{ $name }», день { $day }, в отряде { $members }{ $present ->
        [0] {""}
       *[other] , на месте { $present }
    }{ $tier ->
        [1] {""}
       *[other] , ступень { $tier }
    }
outposts-founding = { $pace }{ $tier ->
        [1] {""}
       *[other] {" "}ступень { $tier }
    }
    .about = { $pace ->
        [slow] своя застава; ночь раз в сутки, в этот же час
       *[fast] своя застава, куда можно звать друзей
    }
outposts-guest = Приглашение ушло. { $nickname } может ввести на базе: заставы вступить { $host }
outposts-elsewhere = С вашей { $pace ->
        [slow] долгой
       *[fast] быстрой
    } заставы:
outposts-finds = { $any ->
        [yes] {" "}({ $items })
       *[no] {""}
    }
outposts-stack = { $item }{ $counted ->
        [no] {""}
       *[yes] {" "}x{ $count }
    }
outposts-profession = { $skill }, раз за бой: { $power }. Всегда: { $knack }.
outposts-history = { $any ->
        [yes] О чём говорили в отряде:
       *[no] Пока все молчат. Начните: своим ТЕКСТ
    }
    .line = День { $day }, { $from }: { $message }
outposts-top = { $pace ->
        [slow] Долгие заставы
       *[fast] Быстрые заставы
    }
    .row = { $outcome ->
        [evacuated] эвакуация
        [withdrawn] отход
       *[fallen] пала
    }, ступень { $tier }, ночей { $nights }, счёт { $score }; { $crew }{ $more ->
        [0] {""}
       *[other] {" "}и ещё { $more }
    } (#{ $outpost })
    .footer = Как это было: хроника НОМЕР

## Экраны

screen-profession = Профессия
screen-perk = Навык
screen-scene = Случай
screen-street = Улица
screen-clash = Бой
screen-outpost = Застава
screen-routes = Маршруты
screen-drop = Бросить
screen-build = Стройка
screen-stores = Склад
screen-post = Посты
screen-crew = Отряд
help-street = Шаг или обыск отнимает единицу света. Приметам соседних улиц можно верить. Подробнее: помощь город
help-clash = Враги ходят после вас и делают ровно то, что показали. Рядом с каждым действием написано, что оно даст. Подробнее: помощь стычки
help-outpost = Пустите принесённое в дело, сверьтесь с прогнозом и закончите день. Подробнее: помощь стройка, помощь ночи, помощь отряд
help-scene = У каждого решения указаны цена и шансы. Выбор делается один раз и за весь отряд.
help-build = Введите номер, чтобы отдать голос. «Работать» — смена там, где голосов больше. Подробнее: помощь стройка
help-stores = Выдача идёт под запись, и на день есть норма. Можно указать число: взять патроны 6
help-post = Вы стоите на посту, даже когда вас нет в игре. Подробнее: помощь ночи
help-crew = Группы, подмога и голосования: помощь отряд
prompt-survivor =
    .full = [HP { $hp }/{ $max_hp } | свет { $daylight }{ $home ->
        [0] {""}
       *[other] , домой { $home }
    } | вес { $load }/{ $carry } | патроны { $cartridges }] { $place }>
    .short = [HP{ $hp } С{ $daylight }{ $home ->
        [0] {""}
       *[other] -{ $home }
    } В{ $load }/{ $carry } П{ $cartridges }]>
    .reader = { $place }. HP { $hp } из { $max_hp }, свет { $daylight }, { $home ->
        [0] {""}
       *[other] дорога домой { $home },{" "}
    }вес { $load } из { $carry }, патроны { $cartridges }:

intro-profession = Это застава «{ $name }». День { $day } из { $days }, { $others ->
        [0] и весь отряд пока — вы.
        [one] и кроме вас в отряде { $others } человек.
        [few] и кроме вас в отряде { $others } человека.
       *[many] и кроме вас в отряде { $others } человек.
    } Кем вы были в прошлой жизни?
intro-perk = Город кое-чему учит. Выберите навык до конца сезона.{ $any ->
        [yes] {" "}Уже есть: { $perks }.
       *[no] {""}
    }
intro-routes = { $any ->
        [yes] Введите: идти НОМЕР. Шаг отнимает единицу света; враги на пути вас остановят.
       *[no] Других мест вы пока не знаете. Сначала пройдитесь.
    }
sheet = HP { $hp } из { $max_hp }, свет { $daylight }{ $debt ->
        [0] {""}
       *[other] {" "}(завтра будет меньше на { $debt })
    }. Урон от удара: { $strike }, защита гасит { $guard }.
    .pack = Рюкзак, { $load } из { $carry }: { $any ->
        [yes] { $items }.
       *[no] пусто.
    }

## Слова приказов

order-profession = Профессия
    .usage = профессия НОМЕР
order-perk = Навык
    .usage = навык НОМЕР
order-option = Решение
    .usage = решение НОМЕР
order-plan = План
    .usage = план ПОСТРОЙКА
order-side = Сторона
    .usage = сторона ворота|двор|река
order-leave = Пройти мимо
    .words = мимо, уйти, отойти
    .about = сюда можно вернуться
order-north = Север
    .words = с
order-south = Юг
    .words = ю
order-east = Восток
    .words = в
order-west = Запад
    .words = з
order-search = Обыскать
    .words = обыск, искать, поиск, обыщи, обшарить
order-approach = Подойти
    .words = случай, сцена
order-home = Домой
    .words = дом, внутрь, войти
order-get = Взять
    .words = поднять, подобрать
    .usage = взять [ПРЕДМЕТ]
    .about = всё, что влезет
order-drop = Бросить
    .words = выбросить, оставить
    .usage = бросить ПРЕДМЕТ
order-use = Применить
    .words = использовать, метнуть, кинуть, съесть, выпить
    .usage = применить ПРЕДМЕТ
order-go = Идти
    .words = иди, пойти
    .usage = идти МЕСТО
order-map = Карта
    .words = к, карту
order-pack = Рюкзак
    .words = и, инв, инвентарь, вещи
order-shoot = Выстрел
    .words = стрелять, выстрелить, огонь
    .usage = выстрел N
order-strike = Удар
    .words = ударить, бить, атака, убить
    .usage = удар N
order-shove = Толчок
    .words = толкнуть, оттолкнуть, толкать
    .usage = толчок N
order-guard = Защита
    .words = блок, прикрыть, защищаться, ждать
    .usage = защита [НИК]
order-skill = Приём
    .words = умение
order-flee = Бежать
    .words = убежать, сбежать
order-auto = Авто
    .words = а, автобой
    .about = бой идёт сам, пока это безопасно
order-study = Изучить
    .words = повадки, оценить
    .about = повадки этих врагов
order-out = Вылазка
    .words = наружу, улица, город, вылазку
    .about = в город
order-build = Стройка
    .words = строить, построить, постройки, стройку
order-stores = Склад
    .words = запасы, припасы
    .about = патроны, лекарства и снаряжение
order-post = Пост
    .words = посты, прогноз
order-crew = Отряд
    .words = состав, группа, голосовать
    .about = кто здесь; группы, приглашения и голосования
order-sleep = Спать
    .words = сон, лечь, отдых, уснуть
order-base = База
    .words = базу
    .about = место на заставе останется за вами
order-morning = Утро
    .words = рапорт
order-resign = Уволиться
    .words = увольнение
order-work = Работать
    .words = работа, смена
order-take = Взять
    .words = достать, получить
    .usage = взять ПРЕДМЕТ [N]
order-put = Положить
    .words = сдать, бросить
    .usage = положить ПРЕДМЕТ [N]
order-make = Сделать
    .words = изготовить, собрать, смастерить
    .usage = сделать ПРЕДМЕТ
order-log = Журнал
    .words = учёт
order-gate = Ворота
    .words = ворота
order-yard = Двор
    .words = двор
order-river = Река
    .words = реку
order-brace = Укрепить
    .words = подпереть
order-invite = Позвать
    .words = пригласить, звать
    .usage = позвать НИК
order-follow = Следовать
    .words = за
    .usage = следовать НИК
order-alone = Отделиться
    .words = отстать, распустить
order-borrow = Прихватить
    .words = одолжить, занять
    .usage = прихватить НИК
order-lend = Подмога
    .words = выручать
    .usage = подмога вкл|выкл
order-wait = Ждать
    .words = ждите, подождать
    .usage = ждать вкл|выкл
order-private = Замок
    .words = закрытая
    .usage = замок вкл|выкл
order-withdraw = Отход
    .words = отступить, отступление
order-nightfall = Отбой
    .words = ночь
order-expel = Изгнать
    .words = исключить
    .usage = изгнать НИК
order-remove = Выставить
    .words = выгнать
    .usage = выставить НИК
order-history = История
    .words = разговоры
order-guest = Гость
    .words = гостя
    .usage = гость НИК
order-team = Своим
    .words = отряду, команде
    .usage = своим ТЕКСТ
order-emote = Жест
    .words = я, эмоция
    .usage = жест ТЕКСТ
order-chalk = Мел
    .words = мелом, пометка, надпись
    .usage = мел ТЕКСТ
order-notice = Объявление
    .words = объявить
    .usage = объявление ТЕКСТ
order-name = Назвать
    .words = название, переименовать
    .usage = назвать ТЕКСТ

## Что даст приказ

terms =
    .stack = есть { $count }, { $weight ->
        [0] без веса
       *[other] вес { $weight }
    }
    .home = { $daylight ->
        [0] на заставу: строить и отдыхать
       *[other] свет -{ $daylight }
    }{ $short ->
        [0] {""}
       *[other] ; не хватает { $short }: -{ $hp } HP и меньше света завтра
    }
    .search = ещё { $searches } { $searches ->
        [few] раза
       *[other] раз
    }{ $finds }; риск нападения { $ambush }%{ $noise ->
        [0] {""}
       *[other] , шум { $noise }
    }
    .work = одна смена, свет -{ $daylight }
    .take = { $stack }{ $limited ->
        [yes] , сегодня можно взять ещё { $left }
       *[no] {""}
    }
    .make = { $count } шт., цена: свет 1, { $cost }
    .side = { $here ->
        [yes] ВАШ ПОСТ: оборона +{ $watch }
       *[no] встать сюда: оборона +{ $watch }
    }
    .brace = свет -{ $daylight }, оборона вашего поста +{ $defence } на ночь; можно ещё { $left } { $left ->
        [few] раза
       *[other] раз
    }
    .sleep = { $asleep ->
        [yes] вы спите; ждём, когда лягут все
       *[no] закончить день{ $daylight ->
            [0] {""}
           *[other] ; остаток света ({ $daylight }) пропадёт
        }
    }
    .withdraw = { $voted ->
        [yes] отозвать голос за досрочный конец сезона
       *[no] голос за то, чтобы уйти с заработанным
    } ({ $votes } из { $needed })
    .nightfall = { $voted ->
        [yes] отозвать голос за досрочный отбой
       *[no] голос за то, чтобы сегодня никого не ждать
    } ({ $votes } из { $needed })
    .wait = { $on ->
        [yes] не начинать ночь без вас
       *[no] разрешить начинать ночь без вас
    }
    .lend = { $on ->
        [yes] пока вас нет, вашего бойца смогут брать в группу
       *[no] больше не отпускать бойца с другими
    }
    .private = { $on ->
        [yes] пускать только по приглашению
       *[no] пускать всех
    }
    .yes = отказаться от места
done =
    .profession = { $name }, так и запишем. Ворота закрываются за спиной.
    .perk = Новый навык: { $name }.
    .plan = Ваш голос: { $name }.
    .side = Ваш пост: { $name }.
    .brace = Вы подпираете свой участок стены всем, что плохо лежит.
    .borrow = { $name } отпускает с вами своего бойца.
    .wait = { $name ->
        [on] Без вас ночь не начнётся, разве что остальные проголосуют.
       *[off] Ночь может начаться и без вас.
    }
    .lend = { $name ->
        [on] Пока вас нет, вашего бойца могут взять в группу. Вам это ничего не стоит.
       *[off] Ваш боец остаётся дома.
    }
    .private = { $name ->
        [on] Теперь вход только для гостей. Пригласить: гость НИК
       *[off] Теперь вход свободный.
    }

## Что сейчас важно

advice =
    .first_steps = Ночью придут ломать стену. Чтобы её укрепить, нужны доски и лом. Обыщите улицу-другую (с, ю, в, з) и несите добычу домой.
    .first_haul = { $any ->
        [yes] Набейте рюкзак, но оставьте света на стройку. Потом: домой
       *[no] Обыщите это место или идите дальше. Чем дальше, тем богаче и опаснее.
    }
    .first_fight = Враги ходят после вас и делают ровно то, что показали. Убитый или отброшенный не ударит.
    .dusk = Темнеет. Пора домой.
    .part = У вас часть передатчика. Несите домой.
    .hurt = Вам крепко досталось. { $any ->
        [yes] Идите домой или введите: применить { $item }
       *[no] Ночь на заставе вас подлечит.
    }
    .full = Рюкзак полон. Идите домой или бросьте лишнее.
    .project = { $any ->
        [yes] { $project } — ещё нужно: { $lacks }.
       *[no] { $project } — всё недостающее у вас в рюкзаке.
    }
    .asleep = Вы спите. Чтобы встать, введите: вылазка
    .plan = Ничего не строится. Выберите постройку: стройка
    .work = Материалы на месте. Дело за сменами: стройка, затем работать
    .sleep = День на исходе. Осталось ввести «пост» и «спать».
    .tomorrow = День на исходе. Проверьте «пост» и возвращайтесь после ночи.
    .cartridges = На складе есть патроны.

## Улица

street = { $place } ({ $district }), место { $number }
    .company = Здесь: { $players }.
    .finder = Разведано игроком { $nickname }.
    .note = Мелом ({ $from }, день { $day }): { $message }
    .ground = На земле: { $items }. (взять)
    .hostile = Здесь мертвецы, спокойно обыскать не дадут.
    .searches = { $searches ->
        [0] Больше здесь искать нечего.
       *[other] Осталось обысков: { $searches }; риск нападения { $ambush }%.
    }
signs =
    .new = не разведано: { $sign }
    .known = { $place }, { $searches ->
        [0] пусто
       *[other] обысков { $searches }
    }
    .enemies = МЕРТВЕЦЫ ({ $count }): { $enemies }
    .lair = ЛОГОВО: { $enemies }
    .fight = БОЙ: { $players }; врагов { $count }
map-city = @ вы, H дом, L логово, ! враги, & свои, $ рюкзак, * случай, + добыча, . пусто, ? неизвестно. Дойти до места: идти НОМЕР
map-place = { $name }, { $steps ->
        [0] вы здесь
        [one] { $steps } шаг
        [few] { $steps } шага
       *[many] { $steps } шагов
    }
    .searches = обысков { $size }{ $finds }
    .enemies = враги
    .lair = логово: { $boss }, { $hp } из { $max_hp } HP
    .pack = рюкзак игрока { $nickname }
    .finder = разведка: { $nickname }
    .sentence = { $number }: { $summary }{ $unknown ->
        [0] .
       *[other] ; нехоженых путей: { $unknown }.
    }
bearing = Логово: { $bearing }.
    .north = { $size } на север
    .south = { $size } на юг
    .east = { $size } на восток
    .west = { $size } на запад

## Случаи

stakes = ничего
    .needs = Нужно: { $list }.
    .costs = Цена: { $list }.
    .certain = Итог: { $success }.
    .gamble = Шанс { $chance }%: { $success }. Иначе: { $failure }.
price =
    .daylight = свет { $size }
    .hp = { $size } HP
stake =
    .hp = { $n } HP
    .daylight = свет { $n }
    .noise = шум { $size }
    .reveal = { $size } { $size ->
        [one] место
        [few] места
       *[many] мест
    } на карте
    .horde = орда этой ночью { $n }%
    .integrity = прочность заставы { $n }
    .perk = навык
    .fight = бой с { $size } { $size ->
        [one] врагом
       *[other] врагами
    }
    .resident = новый жилец ({ $bonus })
    .sequel = продолжение через { $size } { $size ->
        [one] ночь
        [few] ночи
       *[many] ночей
    }

## Бой

clash = { $place }, раунд { $round }
    .lead = { $id } { $name }
    .row = { $hp } HP, { $range }; { $intent }
    .deadline = Через { $seconds } с за опоздавших решит автобой.
    .study = { $erratic ->
        [yes] Ходы в любом порядке
       *[no] Ходы по кругу
    }: { $moves }.{ $any ->
        [yes] {" "}Всегда: { $traits }.
       *[no] {""}
    }
clash-foe = { $name } { $id }
range-close = вплотную
range-near = близко
range-far = далеко
intent = выжидает
    .advance = идёт к вам, будет { $range }
    .retreat = пятится, будет { $range }
    .bite = УКУСИТ { $you ->
        [yes] вас
       *[no] игрока { $target }
    }, урон { $amount }
    .lunge = ПРЫГНЕТ на { $you ->
        [yes] вас
       *[no] игрока { $target }
    }, урон { $amount }
    .spit = ПЛЮНЕТ в { $you ->
        [yes] вас
       *[no] игрока { $target }
    }, урон { $amount }
    .grab = СХВАТИТ { $you ->
        [yes] вас
       *[no] игрока { $target }
    } и не отпустит, урон { $amount }
    .sweep = УДАРИТ всех, урон { $amount }
    .burst = ЛОПНЕТ: урон { $amount } всем, кто вплотную
    .swell = готовится; затем: { $next }
    .scream = ЗАВОПИТ и позовёт ещё { $amount }: { $calls }
    .mend = подлечит своего на { $amount } HP
    .rage = разъярит всех: урон +{ $amount }
    .harden = закроется на раунд: панцирь { $amount }
move = что-то
    .advance = вперёд { $amount }
    .retreat = назад { $amount }
    .bite = укус { $amount }
    .lunge = прыжок { $amount }
    .spit = плевок { $amount }
    .grab = захват { $amount }
    .sweep = удар по всем { $amount }
    .burst = взрыв { $amount }
    .swell = подготовка
    .scream = вопль (зовёт { $amount })
    .mend = лечение { $amount }
    .rage = ярость { $amount }
    .harden = панцирь { $amount }
trait =
    .exposed = без защиты
    .shell = панцирь { $size }
    .plating = урон от пуль -{ $size }
    .padding = урон от ударов -{ $size }
    .sheltered = урон по нему -{ $size }, пока рядом свои
    .open = урон по нему +{ $size }, пока готовится
    .spines = тронете: вам -{ $size } HP
    .blast = если убить вплотную, взорвётся: урон { $size }
    .regrows = залечивает { $size } HP, если не трогать
    .fury = после каждой пули бьёт сильнее на { $size }
    .steady = не сдвинуть
    .splits = погибнув, оставит врагов: { $size }
    .sheds = от пуль плодится
fighter = { $nickname }, { $hp }/{ $max_hp } HP: { $terms }
    .held = в захвате у врага { $size } (толкните или убейте)
    .reloading = перезарядка
    .shield = щит { $size }
    .chose = { $act }
    .choosing = { $auto ->
        [yes] автобой
       *[no] думает
    }
preview = { $effects }; { $down ->
        [yes] ВЫ УПАДЁТЕ
       *[no] { $lost ->
            [0] без потерь
           *[other] вам -{ $lost } HP
        }
    }
    .hit = { $left ->
        [0] УБЬЁТ{ $target ->
            [yes] {""}
           *[no] {" "}врага { $foe }
        }
       *[other] урон { $damage }{ $target ->
            [yes] {""}
           *[no] {" "}врагу { $foe }
        }
    }
    .spoiled = сорвёт ход врагу { $foe }
    .healed = { $you ->
        [yes] +{ $hp } HP
       *[no] +{ $hp } HP игроку { $nickname }
    }
    .guard = гасит урон ({ $guard }), напавший будет без защиты
    .flee = назад той же дорогой
    .kills = УБЬЁТ { $size ->
        [1] одного
        [2] двоих
        [3] троих
        [4] четверых
       *[other] { $size } врагов
    }
blow-acted = { $you ->
        [yes] { $act ->
            [shoot] Вы стреляете.
            [strike] Вы бьёте.
            [shove] Вы толкаете.
            [guard] Вы закрываетесь.
            [cover] Вы прикрываете игрока { $with }.
            [flee] Вы бросаетесь бежать.
           *[use] Ваш ход: { $with }.
        }
       *[no] { $nickname } { $act ->
            [shoot] стреляет.
            [strike] бьёт.
            [shove] толкает.
            [guard] закрывается.
            [cover] прикрывает игрока { $with }.
            [flee] бросается бежать.
           *[use] делает ход: { $with }.
        }
    }
blow-enemy_hit = { $left ->
        [0] { $enemy } падает.
       *[other] { $enemy } { $damage ->
            [0] не получает урона.
           *[other] теряет { $damage } HP.
        }
    }
blow-enemy_spoiled = { $enemy } теряет ход и теперь { $range ->
        [close] вплотную
        [near] близко
       *[far] далеко
    }.
blow-patched = { $you ->
        [yes] Вы восстанавливаете
       *[no] { $nickname } восстанавливает
    } { $hp } HP.
blow-hurt = { $enemy } { $how ->
        [bite] кусает
        [lunge] прыгает на
        [spit] плюёт в
        [grab] хватает
        [sweep] с размаху бьёт
        [burst] лопается и обдаёт
       *[harm] ранит
    } { $you ->
        [yes] вас
       *[no] игрока { $nickname }
    }: { $damage ->
        [0] без урона.
       *[other] -{ $damage } HP.
    }
blow-enemy_moved = { $enemy } { $how ->
        [swell] готовится.
        [scream] вопит.
        [mend] залечивает { $amount } HP.
        [rage] подгоняет своих: урон +{ $amount }.
        [harden] закрывается.
       *[advance] теперь { $range ->
            [close] вплотную
            [near] близко
           *[far] далеко
        }.
    }
blow-enemy_joined = { $enemy } вступает в бой.
blow-out_of_the_fight = { $you ->
        [yes] { $down ->
            [yes] Вы падаете.
           *[no] Вы уносите ноги.
        }
       *[no] { $nickname } { $down ->
            [yes] падает.
           *[no] уносит ноги.
        }
    }

## За воротами

camp = { $name }, день { $day } из { $days }
    .state = Прочность заставы: { $integrity } из { $whole }.{ $pace ->
        [slow] {" "}До ночи: { $left }.
       *[fast] {""}
    }
    .tonight = { $outlook ->
        [holds] Этой ночью устоим.
        [doubtful] Этой ночью возможен прорыв. Не хватает обороны: { $sides }.
       *[breaks] Этой ночью будет ПРОРЫВ. Не хватает обороны: { $sides }.
    }
    .risk = { $falls ->
        [yes] Застава может ПАСТЬ.
       *[no] В худшем случае прочность упадёт на { $wound }.
    }
    .ahead = Но на { $night }-ю ночь ждём волну силой около { $wave }, а в слабом месте оборона — { $defence }.
    .short = { $side } — до { $short }
    .evacuation = { $projects ->
        [0] { $parts ->
            [0] Передатчик работает. Переживите последнюю ночь, и за вами придут.
           *[other] Для эвакуации нужны части передатчика: ещё { $parts }, из них в логовах { $lairs } (карта).
        }
       *[other] Для эвакуации постройте: { $mast }{ $parts ->
            [0] .
           *[other] . Нужны и части передатчика: ещё { $parts }, из них в логовах { $lairs } (карта).
        }
    }
    .notice = Объявление ({ $from }, день { $day }): { $message }
    .post = прогноз на ночь; ваш пост: { $side }
    .materials = Материалы: { $any ->
        [yes] { $items }.
       *[no] нет.
    }
    .log = { $any ->
        [yes] Журнал склада:
       *[no] Склад пока никто не трогал.
    }
    .dealing = День { $day }: { $nickname } { $transfer ->
        [took] берёт
        [put] сдаёт
       *[made] мастерит
    }: { $item } x{ $count }.
intro-build = Выберите, что строить. Работать можно, не дожидаясь материалов.
    .next = Строится: { $progress }.
project = { $gives }. { $state ->
        [wrecked] В РУИНАХ
        [ready] ВСЁ ЕСТЬ: { $cost }
       *[lacking] Собрано: { $stock }
    }; { $shifts ->
        [0] смены отработаны
        [one] { $shifts } смена
        [few] { $shifts } смены
       *[many] { $shifts } смен
    }{ $votes ->
        [0] {""}
        [one] ; { $votes } голос
        [few] ; { $votes } голоса
       *[many] ; { $votes } голосов
    }
    .none = ничего не строится
    .next = { $project }, { $shifts ->
        [0] смены отработаны
        [one] ещё { $shifts } смена
        [few] ещё { $shifts } смены
       *[many] ещё { $shifts } смен
    }{ $any ->
        [yes] ; нужно: { $lacks }
       *[no] {""}
    }
    .trap = оборона +{ $defence } против { $wave ->
        [walkers] ходоков
        [climbers] верхолазов
       *[breakers] громил
    }
    .mast = нужна для эвакуации
    .recipes = { $size } { $size ->
        [one] рецепт
        [few] рецепта
       *[many] рецептов
    }
    .material = { $item } { $stored }/{ $needed }
    .next_up = откроет: { $projects }
    .opens = откроет { $size } { $size ->
        [one] постройку
        [few] постройки
       *[many] построек
    }
side-gate = Ворота
side-yard = Двор
side-river = Река
intro-post = Прогноз на ночь{ $noise ->
        [0] :
       *[other] , с надбавкой { $noise }% за дневной шум:
    }
    .side = { $wave ->
        [walkers] ходоки
        [climbers] верхолазы
       *[breakers] громилы
    } { $exact ->
        [yes] { $most }
       *[no] { $least }-{ $most }
    }, оборона { $defence }: { $outlook ->
        [holds] устоит
        [doubtful] ПОД ВОПРОСОМ
       *[breaks] ПРОРВУТ
    }{ $any ->
        [yes] {" "}({ $players })
       *[no] {""}
    }
crew = Ступень { $tier }. Орда и цены зависят от числа активных игроков (по расходу света): { $size }. Друзья могут ввести: заставы вступить { $me }
    .member = { $hp } HP, свет { $daylight }, пост: { $side }
    .follows = ведущий: { $nickname }
    .away = не здесь
    .asleep = спит
    .awaited = просит подождать
    .lends = можно прихватить
resigning = Уйти с этой заставы насовсем?
    .terms = Домой вы ничего не унесёте. { $company ->
        [yes] Рюкзак останется на складе.
       *[no] Кроме вас тут никого, так что заставы не станет. Чтобы закончить и получить расчёт, введите: отход
    }
morning = { $name }, ночь { $night }
    .side = { $wave ->
        [walkers] ходоки
        [climbers] верхолазы
       *[breakers] громилы
    } { $strength }, оборона { $defence }: { $through ->
        [0] отбились
       *[other] ПРОРЫВ силой { $through }
    }{ $any ->
        [yes] {" "}({ $players })
       *[no] {""}
    }
    .wound = { $wound ->
        [0] Застава устояла, прочность { $integrity }.
       *[other] Застава повреждена: прочность -{ $wound }{ $mended ->
            [0] {""}
           *[other] , ремонт +{ $mended }
        }, осталось { $integrity }.
    }
    .wrecked = В руинах: { $project }. На ремонт нужны только смены, без материалов.
    .spoiled = Со склада пропало: { $items }.
    .deeds = { $nickname }, итоги дня: { $deeds }.
    .sequel = У истории есть продолжение: { $place } (идти { $number }).
    .none = Ночей ещё не было.
deed = потрачено света { $daylight }
    .found = найдено мест { $size }
    .kills = убито { $size }
    .brought = принесено материалов { $size }
    .shifts = смен { $size }

## Что произошло

told-done = { $text }
told-remark = { $line }
told-walked = По пути: { $places }.
told-arrived = Подходит { $nickname }.
told-left = { $nickname } { $direction ->
        [north] уходит на север.
        [south] уходит на юг.
        [east] уходит на восток.
        [west] уходит на запад.
       *[home] уходит.
    }
told-came_home = { $debt ->
        [0] {""}
       *[other] Вы приходите затемно: -{ $hp } HP, и завтра света меньше на { $debt }.{" "}
    }{ $any ->
        [yes] На склад: { $stored }.
       *[no] {""}
    }
told-scavenged = Найдено: { $items }.{ $fits ->
        [yes] {""}
       *[no] {" "}Не влезло и лежит на земле: { $dropped }.
    }
told-picked_up = { $you ->
        [yes] Вы подбираете
       *[no] { $nickname } подбирает
    }: { $items }.
told-dropped = { $you ->
        [yes] Вы бросаете
       *[no] { $nickname } бросает
    }: { $items }.
told-used = В дело идёт: { $item }.{ $hp ->
        [0] {""}
       *[other] {" "}+{ $hp } HP.
    }{ $daylight ->
        [0] {""}
       *[other] {" "}Свет +{ $daylight }.
    }
told-settled = { $text }{ $any ->
        [yes] {" "}({ $effects })
       *[no] {""}
    }
told-clash = { $ambush ->
        [yes] На вас нападают: { $enemies }.
       *[no] На пути: { $enemies }.
    }
told-joined_fight = { $nickname } вступает в бой.
told-chose = { $you ->
        [yes] Ваш выбор: { $act }. Пока остальные думают, можно передумать.
       *[no] { $nickname } выбирает: { $act }.
    }
told-auto_stopped = Автобой остановлен: над этим раундом стоит подумать.
told-clash_won = Бой выигран.{ $mended ->
        [0] {""}
       *[other] {" "}+{ $mended } HP.
    }
told-went_down = { $you ->
        [yes] Вы приходите в себя на заставе, свет -{ $daylight }. Рюкзак остался на месте боя: { $place } (идти { $number }).
       *[no] { $nickname } падает без сил. Рюкзак отмечен на карте: { $place } (идти { $number }).
    }
told-boss_slain = { $boss } больше не встанет. Вам в наследство — часть передатчика: { $part }.
told-rescued = { $resident } теперь живёт на заставе ({ $bonus }). { $about }
told-stores = { $transfer ->
        [took] Выдано
        [put] На склад
       *[made] Сделано и сдано на склад
    }: { $item } x{ $count }.
told-worked = Смена отработана: { $project }. { $shifts ->
        [0] Теперь дело только за материалами.
       *[other] Осталось смен: { $shifts }.
    }
told-built = Построено: { $project }. { $about }
told-asleep = { $you ->
        [yes] Вы ложитесь.
       *[no] { $nickname } ложится спать.
    }{ $awake ->
        [0] {""}
       *[other] {" "}Ещё не спят: { $awake }.
    }
told-countdown = { $seconds ->
        [0] Ночь всё-таки подождёт.
       *[other] Ночь через { $seconds } с. Кто не успеет, закончит бой и пойдёт домой.
    }
told-member_joined = { $nickname } вступает в отряд.
told-member_left = { $you ->
        [yes] { $expelled ->
            [yes] Вас выставили с заставы.
           *[no] Вы покидаете заставу.
        }
       *[no] { $nickname } { $expelled ->
            [yes] покидает заставу не по своей воле.
           *[no] покидает отряд.
        }
    }
told-voted = { $nickname } { $is_for ->
        [yes] голосует
       *[no] больше не голосует
    } { $motion ->
        [withdraw] за отход
        [nightfall] за досрочный отбой
       *[expel] за изгнание игрока { $target }
    }: { $votes } из { $needed }.
told-invited = { $you ->
        [yes] { $leader } зовёт вас с собой. Согласиться: следовать { $leader }
       *[no] Вы зовёте с собой игрока { $nickname }.
    }
told-asked_to_follow = { $you ->
        [yes] Вы проситесь в группу к игроку { $leader }.
       *[no] { $nickname } просится с вами. Согласиться: позвать { $nickname }
    }
told-follows = { $you ->
        [yes] Теперь вас ведёт { $leader }, пока вы не свернёте сами или не введёте: отделиться
       *[no] { $nickname } идёт за игроком { $leader }.
    }
told-left_party = { $you ->
        [yes] Дальше вы сами по себе.
       *[no] { $nickname } покидает группу.
    }
told-stayed_behind = { $you ->
        [yes] { $leader } уходит дальше. Вам не хватит света на обратный путь, или в том бою нет места. Если всё равно идёте, введите: { $direction ->
            [north] север
            [south] юг
            [east] восток
            [west] запад
           *[home] домой
        }
       *[no] { $nickname } отстаёт: думает о дороге домой.
    }
told-loan_ended = Боец игрока { $nickname } возвращается на заставу.
told-was_lent = Пока вас не было, ваш боец ходил с игроком { $nickname }: шагов { $steps }, убито { $kills }.{ $went_down ->
        [yes] {" "}Кончилось плохо, но на вас это не скажется.
       *[no] {""}
    }
told-team = [отряд] { $from }: { $message }
told-notice = [объявление] { $from }: { $message }
told-chalk = [мел] { $from }: { $message }
told-emote = * { $from } { $message }
told-name = [название] { $from } даёт заставе имя: { $message }

## Конец

chronicle = Хроника заставы «{ $name }»
chronicle-verdict = { $outcome ->
        [evacuated] ЭВАКУАЦИЯ. На рассвете рация ответила, и транспорт в кои-то веки пришёл по расписанию.
        [withdrawn] ОТХОД. Отряд запер ворота и ушёл пешком, зато на своих ногах.
       *[fallen] ЗАСТАВА ПАЛА. База вызывала её ещё три дня, а потом отдала частоту другим.
    }
chronicle-result = Пережито ночей: { $nights }. Ступень { $tier }, счёт { $score }, место в таблице: { $rank }.
chronicle-day = День { $day }
chronicle-title = звание: { $title }
chronicle-link = Перечитать: хроника { $outpost }. На сайте этого сервера: /outpost/{ $outpost }
milestone-built = Построено: { $project }.
milestone-boss = { $boss } больше не встанет. Чья работа: { $by }.
milestone-rescued = { $resident } теперь на заставе. Чья заслуга: { $by }.
milestone-down = { $who } падает в бою: { $place }.
milestone-breach = Ночью был прорыв (прочность -{ $wound }){ $any ->
        [yes] , в руинах: { $project }.
       *[no] .
    }

## Свойства и действия. $n — величина со знаком, $size — без него.

stat-max_hp = макс. HP { $n }
stat-absorb = броня { $n }
stat-shot = выстрел { $n }
stat-strike = удар { $n }
stat-shove = урон толчка { $n }
stat-guard = защита { $n }
stat-riposte = ответный урон в защите { $size }
stat-quiet = бесшумность выстрелов { $n }
stat-thrift = { $n } бесплатный выстрел за бой
stat-opener = урон { $n } в первом раунде
stat-finisher = урон { $n } по тяжелораненым
stat-exploit = урон { $n } по тем, кто без защиты
stat-desperate = урон { $n }, когда у вас не больше половины HP
stat-pierce = пробивает броню на { $size }
stat-reach = удар и толчок достают тех, кто близко
stat-cleave = удар ранит и второго: урон { $size }
stat-hurl = толчок дальше на { $size }
stat-blast = урон метательного оружия { $n }
stat-second_wind = { $n } HP за убитого
stat-mend = { $n } HP после боя
stat-medicine = { $n } HP от лекарств
stat-skill = сила приёма { $n }
stat-skill_uses = приёмов за бой { $n }
stat-shield = щит { $size } в начале боя
stat-slip = бегство без потерь
stat-carry = предел веса { $n }
stat-daylight = свет { $n } в день
stat-finds = шанс лишней находки { $n }%
stat-soft_step = бесшумность обыска { $n }
stat-shortcut = путь домой короче на { $size }
stat-scouting = видно, что на соседней улице
stat-luck = удача в случаях { $n }%
stat-work = выработка за смену { $n }%
stat-rest = { $n } HP за ночь
stat-watch = оборона { $n } на посту
stat-wall = оборона { $n } со всех сторон
stat-gate = оборона { $n } у ворот
stat-yard = оборона { $n } во дворе
stat-river = оборона { $n } у реки
stat-forecast = прогноз точнее на { $size }%
stat-muffle = орда слышит на { $size }% хуже
stat-repair = прочность заставы +{ $size } за ночь
stat-cellar = потери склада меньше на { $size }%
stat-horde = орда { $n }%
stat-echo = половина шума остаётся на завтра
stat-rot = за ночь гниёт { $size }% запасов
stat-head_start = враги начинают бой ближе
stat-escort = группы врагов сильнее
power =
    .heal = лечит { $size } HP
    .daylight = свет { $n }
    .damage = урон { $size } ближайшему
    .blast = урон { $size } всем
    .push = отбросит всех
    .spoil = сорвёт всем ход
    .expose = лишит всех защиты
    .shield = щит { $size }
    .cartridges = патроны -{ $size }
    .noise = шум { $size }
gun = урон { $close }/{ $near }/{ $far } вплотную/близко/далеко, шум { $noise }
    .targets = целей сразу: { $size }
    .slow = перезарядка после выстрела
    .stops = не даёт подойти

## Отказы

reason-no_daylight = не хватает света
reason-no_street = прохода нет
reason-unknown_place = дороги туда никто не знает
reason-crowded = в том бою нет места
reason-searched_out = искать больше нечего
reason-pack_full = в рюкзаке нет места
reason-nothing_here = на земле такого нет
reason-not_carried = нужного нет с собой
reason-nothing_to_use = применить нечего
reason-nobody_here = здесь никого
reason-no_such_enemy = врага с таким номером нет
reason-out_of_reach = не достать
reason-held = вас держат
reason-reloading = идёт перезарядка
reason-immovable = этого не сдвинуть
reason-skill_spent = в этом бою приём уже использован
reason-wrong_profession = не ваша специальность
reason-too_weak = здоровья не хватит
reason-no_project = сначала выберите постройку
reason-lacks_materials = не хватает материалов
reason-not_in_stores = на складе столько нет
reason-for_building = это нужно для стройки
reason-ration_taken = сверх дневной нормы
reason-wrecked = постройка в руинах
reason-fully_braced = на сегодня хватит
reason-only_fast = на долгой заставе ночь приходит по расписанию
reason-not_beside_you = этого игрока нет рядом
reason-party_full = в группе нет мест
reason-in_a_party = уже в группе
reason-no_party = вы не в группе
reason-cannot_borrow = этого бойца сейчас не взять
reason-only_at_the_gate = только на заставе
reason-only_outside = только в городе; сначала введите: вылазка
reason-outpost_full = в том отряде нет мест
reason-too_late_to_join = там прошло уже полсезона
reason-not_invited = туда только по приглашению
reason-outpost_paused = сезон на паузе: пока там никого нет, входят только гости
reason-expelled = из того отряда вас выставили
reason-not_the_founder = это может только основатель
reason-not_a_stranger = гостя и того, кто пробыл здесь три ночи, изгоняют только голосованием
reason-already_a_member = такая застава у вас уже есть
reason-tier_locked = сначала пройдите предыдущую ступень
error-no_such_member = В отряде нет никого с таким именем.
error-no_such_outpost = Такой заставы нет, вступать некуда.
error-which_crew = У вас два отряда. Введите: своим долгая ТЕКСТ или своим быстрая ТЕКСТ
error-no_such_chronicle = Такой хроники нет.
error-not_in_an_outpost = Вы не на заставе. На базе введите: заставы
