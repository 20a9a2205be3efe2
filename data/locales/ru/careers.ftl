### Профиль, звания, бестиарий и друзья. Сами достижения — в achievements.ftl.

choice-profile = Профиль
    .words = досье, анкета
    .usage = профиль [НИК]
about-profile = рекорды, медали и сезоны
common-profile = рекорды, медали и сезоны любого игрока
profile_heading = { $nickname }, { $has_title ->
        [yes] { $title },{" "}
       *[no] {""}
    }уровень { $level }
profile-records = Рекорды
profile-medals = Медали
    .value = золото: { $gold }, серебро: { $silver }, бронза: { $bronze }
profile-seasons = Сезоны
    .value = { $played }, из них с эвакуацией — { $evacuated }
profile-streak = Серия
    .value = { $days }; самая длинная — { $best }
profile-bestiary = Бестиарий
profile-achievements = Достижения
profile-latest = Последние
profile_season = Застава { $outpost }
profile_hint = Ещё: достижения, звание, бестиарий. На сайте: /player/{ $nickname }

choice-achievements = Достижения
    .words = ачивки, подвиги
    .usage = достижения [РАЗДЕЛ] [СТРАНИЦА]
about-achievements = что уже удалось и что осталось
common-achievements = что уже удалось и что осталось
area-hunts = Охота
    .words = охоты
area-catacombs = Катакомбы
    .words = подземелье
area-wall = Стена
    .words = осада, осады
area-outposts = Заставы
    .words = застава
area-base = База
    .words = дом
achievements_hint = Открыть раздел: достижения { $area }
achievement_mark = { $in_words ->
        [yes] { $earned ->
            [yes] Получено:
           *[no] Ещё нет:
        }
       *[no] { $earned ->
            [yes] {"[x]"}
           *[no] {"[ ]"}
        }
    }
achievement_row = { $about }{ $shows_count ->
        [yes] {" "}Пока { $done } из { $times }.
       *[no] {""}
    }{ $title ->
        [yes] {" "}Даёт звание.
       *[no] {""}
    }
event-achievement = Достижение: «{ $achievement }»!{ $has_title ->
        [yes] {" "}Теперь можно ввести: звание { $title }
       *[no] {""}
    }

choice-title = Звание
    .words = звания, титул
    .usage = звание [НАЗВАНИЕ|выкл]
about-title = что другие видят рядом с вашим ником
common-title = что другие видят рядом с вашим ником
title_row = за «{ $achievement }»{ $is_chosen ->
        [yes] ; ВЫБРАНО
       *[no] {""}
    }
title_none = Без звания
titles_hint = { $any ->
        [yes] Выбрать: звание НАЗВАНИЕ или звание 1. Убрать: звание выкл
       *[no] Званий у вас пока нет. Их дают за некоторые достижения.
    }
title_chosen = { $any ->
        [yes] Теперь вы для всех — { $title }.
       *[no] Теперь вы без звания.
    }
error-no_such_title = Такого звания у вас нет. Список: звание

choice-bestiary = Бестиарий
    .words = твари, монстры
    .usage = бестиарий [СТРАНИЦА]
about-bestiary = враги, которых вы встречали
common-bestiary = враги, которых вы встречали
beast_numbers = { $hp ->
        [0] пули не берут
       *[other] { $hp } HP
    }, без брони бьёт на { $damage }
bestiary_total = { $known ->
        [0] Вы ещё никого не встречали. Цените это.
       *[other] { $unknown ->
            [0] Вы повидали всех.
           *[other] Знакомых тварей: { $known }. Незнакомых: { $unknown }.
        }
    }

choice-friends = Друзья
    .words = друзья
    .usage = друзья [СТРАНИЦА]
choice-friend = Дружить
    .words = друг, подружиться
    .usage = дружить НИК
choice-unfriend = Раздружиться
    .words = раздружить
    .usage = раздружиться НИК
about-friends = кто из них в игре
common-friends = кто из друзей в игре
common-friend = узнавать, когда игрок заходит
common-unfriend = убрать игрока из друзей
befriended = { $on ->
        [yes] { $nickname } теперь у вас в друзьях. Зайдёт в игру — сообщим.
       *[no] { $nickname } больше не у вас в друзьях.
    }
friend_away = не в игре
friends_here = Друзья в игре: { $friends }.
friends_hint = { $any ->
        [yes] Посмотреть игру: следить НИК. Попасть на его заставу: вступить НИК
       *[no] Список пуст. Чтобы узнавать, когда игрок заходит: дружить НИК
    }
push-friend_online = Ваш друг { $nickname } в игре. Можно: следить { $nickname } или вступить { $nickname }
error-too_many_friends = Друзей уже { $most }, это предел. Освободить место: раздружиться НИК
error-not_a_friend = Этого игрока нет у вас в друзьях. Список: друзья

topic-profile = Профиль
    .words = достижения, звание, звания, бестиарий, друзья, медали, поделиться
manual-profile = Ваш профиль виден всем. Всего достижений: { $count }, за некоторые дают звание. Первые трое в каждом спуске дня получают медали. Сильнее героя всё это не делает.
