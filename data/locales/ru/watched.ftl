### Что зритель или смотрящий повтор читает вместо сообщения, обращённого к игроку. $who — этот игрок.

seen-event-hunt_started = { $who } выходит за ворота.
seen-event-hunt_ended = Охота окончена.{ $backpack_worth ->
        [0] {" "}{ $who } возвращается ни с чем.
       *[other] {" "}{ $who } приносит добычи на { $backpack_worth }.
    }
seen-event-healed = { $who } латает раны: +{ $hp } HP.
seen-event-death = { $who } гибнет и очнётся на базе.
seen-event-rose = Нечто с лицом игрока { $who } уходит с добычей: { $items }.
seen-event-hit = { $who } попадает { $part ->
        [head] в голову
        [limb] в конечность
       *[body] в корпус
    }: урон { $damage }.{ $left ->
        [0] {""}
       *[other] {" "}У зомби ещё { $left } HP.
    }
seen-event-miss = { $who } промахивается.
seen-event-retreated = { $who } отходит, оставив ящик.
seen-event-retreat_failed = { $who } не успевает отойти.
seen-event-panicked = { $who } бросает рюкзак и бежит.
seen-event-lurker = У ящика стоит что-то огромное и принюхивается. { $who } замирает.
seen-event-evaded = { $who } { $action ->
        [flee] удирает.
        [stone] отвлекает зомби камнем.
        [sneak] проскальзывает у зомби за спиной.
       *[hide] изображает труп, и зомби уходит.
    } Опыт +{ $xp }.
seen-event-caught = { $who } попадается! -{ $damage } HP, ящик потерян.
seen-event-risen = { $who } встречает восставшего по имени { $nickname }! Цена добычи: { $worth }.
seen-event-risen_slain = { $who } забирает у восставшего по имени { $nickname }: { $items }.
seen-event-level_up = { $who } достигает уровня { $level }!
seen-event-stash_advice = {""}
seen-event-bumped = { $who } упирается в стену.
seen-event-tower = { $who } видит с башни окрестные клетки.
seen-event-enemy = { $keeper ->
        [yes] { $kind }, страж лестницы, преграждает путь!
       *[no] { $kind } бросается на игрока { $who }!
    }
seen-event-blow = { $who } { $weapon ->
        [stick] бьёт палкой
        [bow] стреляет из лука
        [revolver] стреляет из револьвера
       *[fist] бьёт кулаком
    }: урон { $damage }.{ $left ->
        [0] {""}
       *[other] {" "}У врага ещё { $left } HP.
    }
seen-event-boosted = { $who } { $thing ->
        [rage] впадает в ярость. Удары стали сильнее.
       *[accuracy] выдыхает. Выстрелы стали сильнее.
    }
seen-event-stepped_back = { $who } отступает на шаг. Враг остаётся на месте.
seen-event-level_cleared = { $who } проходит уровень { $level }! Максимум HP +{ $max_hp }, лечение +{ $healed }.
seen-event-surfaced = { $who } поднимается на базу. Забег подождёт.
seen-event-run_ended = Забег игрока { $who } окончен ({ $difficulty }): уровень { $max_level }, { $coins }.{ $record ->
        [yes] {" "}Лучше у этого игрока ещё не бывало.
       *[no] {""}
    }
seen-intro-combat = { $kind }, { $hp } HP. Бьёт на { $damage } всякий раз, как { $who } промахнётся.
seen-intro-stealth = Угроза { $threat }: кто попадётся, потеряет { $damage } HP и ящик.{ $deadly ->
        [yes] {" "}{ $who } может и погибнуть.
       *[no] {""}
    }
seen-intro-level_up = { $who } выбирает награду.
seen-reader-here = { $who }: ряд { $row }, столбец { $column }. Врагов поблизости: { $enemies }. { $sides }
