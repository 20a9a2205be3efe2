### Контракты дня. В `.about` можно использовать $times и $weapon.

choice-contracts = Контракты
    .words = контракт, задания, квесты
screen-contracts = Контракты
about-contracts = { $owed ->
        [0] { $done ->
            [0] три задания на день
           *[other] сегодня выполнено { $done } из { $dealt }
        }
       *[other] ВАС ЖДЁТ ОПЛАТА: получить
    }
help-contracts = Брать контракт не нужно: засчитывается всё, что вы сделали сегодня. Оплата ждёт, пока вы её не получите. Подробнее: помощь контракты
intro-contracts = { $any ->
        [yes] Оплата за каждый: { $pay }. Новые — через { $left }.
       *[no] У писаря для вас пока ничего нет. Загляните чуть позже.
    }
contract_row = { $about } { $is_done ->
        [yes] ГОТОВО.
       *[no] ({ $done }/{ $times })
    }
contract_pay = { $coins }, опыт +{ $xp } и { $items }
contract_streak = { $days ->
        [0] Выполните любой, чтобы начать серию.
       *[other] Дней в вашей серии: { $days }.
    } Приз за { $prize_at }-й день — { $prize }.
choice-claim = Получить
    .words = оплата, расчёт
reason-nothing_to_claim = вам ничего не должны
event-contract_advanced = Контракт «{ $contract }»: { $done } из { $times }.
event-contract_finished = Контракт «{ $contract }» выполнен! Серия: { $streak }. На базе введите: получить
event-claimed = Писарь отсчитывает { $coins }. Опыт +{ $xp }. В тайник: { $items }.
topic-contracts = Контракты
    .words = контракт, получить, серия, задания
manual-contracts = Каждые сутки по UTC вы получаете новые контракты. Засчитываются они сами. Оплата за каждый растёт с уровнем, сейчас это { $pay }; она ждёт, пока вы её не получите. День с выполненным контрактом продлевает серию, а приз за каждый { $every }-й — { $prize }. Сколько дней подряд можно пропустить: { $forgiven }. Трофеи идут на памятники (помощь памятники), за серии дают звания.

contract-weapon_kills = Пристрелка
    .about = Убейте { $times } зомби. Оружие: { $weapon }.
contract-headshots = Верхний этаж
    .about = Добейте { $times } зомби выстрелом в голову.
contract-fast_zombies = Ограничение скорости
    .about = Убейте { $times } быстрых зомби.
contract-quick_kills = Экономия
    .about = Убейте { $times } зомби, каждого с двух выстрелов. Оружие: { $weapon }.
contract-long_hunt = Полная смена
    .about = Откройте последний ящик охоты, убив на ней хотя бы двух зомби. Таких охот нужно { $times }.
contract-easy_depth = Замеры
    .about = Дойдите до уровня 5 в катакомбах на «легко».
contract-normal_depth = Глубокие замеры
    .about = Дойдите до уровня 4 в катакомбах на «нормально».
contract-hard_depth = За вредность
    .about = Дойдите до уровня 3 в катакомбах на «сложно».
contract-archery = Тихая работа
    .about = Стреляйте в катакомбах из лука. Нужно убитых: { $times }.
contract-spiders = Влажная уборка
    .about = Убейте { $times } пауков в катакомбах.
contract-careful_levels = На цыпочках
    .about = Пройдите уровень катакомб, убив не больше двух врагов. Таких уровней нужно { $times }.
contract-wall_kills = Караул
    .about = Убейте { $times } зомби на стене.
contract-wall_win = Держать ворота
    .about = Получите награду за отбитую осаду.
contract-lay_to_rest = Последний долг
    .about = Уложите восставшего. Они попадаются на охоте с боями.
contract-daily_depth = Отметиться
    .about = Дойдите до уровня 2 в спуске дня.
contract-keepers = Смена караула
    .about = Убейте { $times } стражей лестницы в катакомбах.
