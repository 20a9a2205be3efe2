### Вход, разговоры и всё, что работает на любом экране.
### Сообщение с `.words` — пункт меню: можно ввести его текст или любое из его слов.

## Единицы

unit-decimal_mark = ,
unit-range = { $min }–{ $max }
unit-factor = ×{ $n }
unit-seconds = { $n } с
unit-hp = { $n } HP
unit-coins = { $n } { $n ->
        [one] монета
        [few] монеты
       *[many] монет
    }
unit-rounds = { $n } { $n ->
        [one] патрон
        [few] патрона
       *[many] патронов
    }
unit-medkits = { $n } { $n ->
        [one] аптечка
        [few] аптечки
       *[many] аптечек
    }
unit-cells = { $n } { $n ->
        [one] клетка
        [few] клетки
       *[many] клеток
    }
unit-turns = { $n } { $n ->
        [one] ход
        [few] хода
       *[many] ходов
    }

## Вход

# Первый экран уходит раньше, чем клиент сообщит свою ширину: строки — короче 40 знаков.
greeting = Мертвецы встали. Пора собирать урожай.
    .garbled = Letters look wrong? Type: encoding
screen-nickname = Никнейм
screen-password = Пароль
screen-language = Язык
screen-new_password = Новый пароль
screen-repeat_password = Пароль ещё раз
screen-encoding = Кодировка
screen-bye = До встречи
intro-nickname =
    Введите никнейм: { $letters } букв.
    Впервые здесь? Придумайте любой.
intro-password = { $changing ->
        [yes] Сначала старый пароль. Передумали? Введите «назад».
       *[no] Знакомое имя. Не ваше? Введите «назад».
    }
intro-password_form = { $changing ->
        [yes] Сначала старый пароль.
       *[no] Знакомое имя. Не ваше? Вернитесь и выберите другое.
    }
intro-new_password = Придумайте пароль (длина { $length }). { $telnet ->
        [yes] Telnet ничего не шифрует, так что пароль от почты не годится.
       *[no] Пароль от почты не годится.
    }
answer-nickname = никнейм
answer-password = пароль
answer-new_password = новый пароль
answer-repeat_password = тот же пароль
help-nickname = С новым никнеймом вы начнёте игру, с прежним — продолжите. Только буквы: либо латиница, либо кириллица.
registered =
    Добро пожаловать, { $nickname }. Пистолет у вас есть, а план такой:
    - 1 Охота даст добычу, 6 Скупщик её купит, 3 Мастерская заберёт деньги.
    - 9 Катакомбы: чем глубже спуститесь, тем выше будете в таблице рекордов.
    - Вводите номер или слово; подсказки — «помощь». Каждый ход сохраняется.
logged_in = Ещё живы, { $nickname }? Отлично. { $others ->
        [0] Больше в игре никого.
        [one] В игре ещё { $others } выживший.
       *[other] В игре ещё { $others } выживших.
    }
password_changed = Пароль изменён.
saved = Сохранено. Как, впрочем, и каждый ваш ход.
goodbye = { $playing ->
        [yes] Сохранено. Возвращайтесь в комплекте.
       *[no] Заходите, пока есть к кому.
    }

# Только ASCII, на любом языке: это для тех, кто не может прочесть остальное.
encoding_menu = Which line ends in a readable Russian word? Type its number, or 0 to go back.
encoding-utf-8 = UTF-8
    .words = юникод
encoding-cp1251 = CP1251
    .words = вин
encoding-koi8-r = KOI8-R
    .words = кои8, кои
encoding-cp866 = CP866
    .words = дос

## Команды для любого экрана

choice-ru = Русский
    .words = рус, ру
choice-en = English
    .words = английский, англ
choice-on = Вкл
    .words = да, включить
choice-off = Выкл
    .words = нет, выключить
choice-help = Помощь
    .words = справка, команды
choice-look = Осмотреться
    .words = смотреть, меню, карта, см, оглядеться
choice-stats = Статистика
    .words = статы, стат, счёт
    .usage = статистика
choice-save = Сохранить
    .words = сохранение
choice-who = Кто
    .words = онлайн
    .usage = кто [СТРАНИЦА]
choice-top = Топ
    .words = рекорды
    .usage = топ [ТАБЛИЦА]
forms-top = топ легко|нормально|сложно|дня|вчера|строителей|долгих|быстрых [СТРАНИЦА]
choice-say = Сказать
    .words = говорить, чат, болтать, крикнуть
    .usage = сказать ТЕКСТ
choice-tell = Шепнуть
    .words = написать, лично, лс
    .usage = шепнуть НИК ТЕКСТ
choice-json = JSON
    .words = json
choice-text = Текст
    .words = текст
choice-color = Цвет
    .words = цвета
    .usage = цвет вкл|выкл
choice-reader = Чтец
    .words = диктор
    .usage = чтец вкл|выкл
choice-encoding = Кодировка
    .words = кодировка
    .usage = кодировка [ИМЯ]
choice-password = Пароль
    .words = пароль
choice-back = Назад
    .words = отмена
choice-exit = Выход
    .words = выйти

help =
    .here = Здесь: { $choices }.
    .everywhere = Везде: { $commands }.
help_also = А также: { $commands }.
help_social = С другими: { $commands }.
common-look = показать экран ещё раз; или просто Enter
common-stats = герой, рюкзак и рекорды
common-save = сохранить игру сейчас
common-who = кто в игре и где
common-top = легко, нормально, сложно, дня, строителей, долгих, быстрых
common-say = сказать всем
common-tell = сказать одному игроку
common-json = JSON для ботов; обратно — text
common-color = цветной текст
common-reader = описания вместо карт и шкал
common-encoding = utf-8, cp1251, koi8-r или cp866
common-password = сменить пароль
common-exit = сохранить и уйти, если вы не в бою
common-language = русский или английский

changed =
    .language = Язык: { $name }.
    .json = { $on ->
        [yes] Режим JSON. Строка «text» вернёт обычный.
       *[no] Текстовый режим.
    }
    .color = { $on ->
        [yes] Цвет включён.
       *[no] Цвет выключен.
    }
    .reader = { $on ->
        [yes] Режим чтеца включён: вместо карт и шкал — описания.
       *[no] Режим чтеца выключен.
    }
    .encoding = Кодировка: { $name }.

prompt-hero =
    .full = [HP { $hp }/{ $max_hp } | энергия { $energy } | патроны { $ammo } | монеты { $coins }] { $place }>
    .short = [HP{ $hp } Э{ $energy } П{ $ammo } М{ $coins }]>
    .reader = { $place }. HP { $hp }, энергия { $energy }, патроны { $ammo }, монеты { $coins }:
prompt-runner =
    .full = [HP { $hp }/{ $max_hp } | монеты { $coins }] { $place }>
    .short = [HP{ $hp }/{ $max_hp } М{ $coins }]>
    .reader = { $place }. HP { $hp } из { $max_hp }, монеты { $coins }:

## Другие игроки

said = Вы говорите: { $message }
told = Вы шепчете игроку { $to }: { $message }
push-say = { $from } говорит: { $message }
push-tell = { $from } шепчет вам: { $message }
push-record = Новый рекорд! { $nickname } занимает первое место в катакомбах ({ $difficulty }): уровень { $max_level }, { $coins }.
personal_best = Ваше место в таблице рекордов: { $rank }.
unranked = Этот забег импортирован, поэтому в таблицу рекордов не попадёт. Следующий попадёт.
top = Рекорды: { $difficulty }
    .row = уровень { $level }, { $coins }
    .own = Ваше место — { $rank }: уровень { $level }, { $coins }.
    .absent = Вас тут нет. Забег засчитывается, когда закончится.
    .empty = Пока никого. Первое место отдаётся даром.
who = В игре: { $online }
    .row = уровень { $level }, { $place ->
        [hunt] на охоте
        [catacombs] в катакомбах
        [daily] в спуске дня
        [wall] на стене
        [outpost] на заставе
       *[base] на базе
    }

## Сервер закрывает соединение

push-taken_over = Вы вошли из другого места, это соединение закрывается. Ничего не потеряно.
push-shutdown = Сервер останавливается. Всё сохранено.
push-idle = Вы слишком долго молчали. Всё сохранено, возвращайтесь.
push-login_timeout = Вход занял слишком много времени. Подключитесь заново.
push-too_slow = Ваш клиент не принимает данные, соединение закрывается. Всё сохранено.
push-server_full = На сервере нет мест. Попробуйте позже.
push-too_many_connections = С вашего адреса слишком много соединений. Закройте одно и повторите.

## Перезапуск и остановка

# Эти два сообщения шлюз посылает как есть, поэтому их строки короче 40 знаков.
push-paused =
    Игра перезапускается. Не уходите:
    набранное выполнится следом.
push-resumed = Игра снова работает.
recovered = Это сделано — как раз перед перезапуском игры.
push-stopping = Сервер остановится через { $in_ms }. Каждый ход сохранён.{ $has_reason ->
        [yes] { " " }Причина: { $reason }
       *[no] { "" }
    }
push-stop_cancelled = Остановка сервера отменена.

## Ключи SSH

choice-sshkey = Ключи
    .words = ключ
    .usage = ключи [добавить КЛЮЧ|убрать НОМЕР]
choice-add = Добавить
choice-remove = Убрать
    .words = удалить
choice-list = Список
sshkey = { $keys ->
        [0] Ключей SSH у вас нет. Чтобы добавить: ключи добавить КЛЮЧ
       *[other] Ваши ключи SSH:
    }
    .added = Ключ добавлен. Подключайтесь по SSH как пользователь { $nickname }, и пароль не понадобится.
    .removed = Ключ убран.
error-bad_key = { $private ->
        [yes] Это закрытый ключ. Никому его не показывайте; вставьте файл, имя которого кончается на .pub.
       *[no] Это не открытый ключ. Вставьте единственную строку файла .pub, она начинается вроде ssh-ed25519.
    }
error-weak_key = Такой ключ слишком слаб. Подойдёт Ed25519, ECDSA или RSA от { $bits } бит.
error-too_many_keys = Ключей у вас уже { $most }. Сначала уберите один.
error-no_such_key = Такого ключа у вас нет. Список: ключи
keys_removed = Вместе со старым паролем удалены и ключи SSH. Добавить снова: sshkey add КЛЮЧ
topic-ssh = SSH
    .words = ключи, ключ
manual-ssh =
    Если у сервера есть порт SSH, играть можно из любого клиента SSH, под любым именем пользователя.
    Стрелки вверх и вниз возвращают прежние строки, Tab дописывает слово, Ctrl-D — выход.
    Чтобы входить без пароля, добавьте свой открытый ключ и укажите ник как имя пользователя.
    - «ключи добавить КЛЮЧ» добавляет строку из файла .pub. Ключей может быть до { $most }.
    - «ключи» показывает список, «ключи убрать НОМЕР» убирает один.

## Отказы

refused = Нельзя: { $reason }.
    .hint = Можно: { $choices }.
    .after = После этого слова можно ввести: { $choices }.
    .guess = Может быть, «{ $word }»?
unavailable = ({ $reason })
reason-not_now = не сейчас
error-unknown_command = Такой команды здесь нет.
error-unknown_item = Такого предмета нет.
error-unknown_topic = Такой темы нет.
error-bad_amount = Введите целое число больше нуля, «всё» или 0, чтобы вернуться.
error-bad_argument = Введите так: { $usage }
error-in_combat = Посреди боя не уходят.
error-no_way_back = Отсюда назад дороги нет.
error-not_at_base = Это работает в главном меню базы.
error-line_too_long = Команда не выполнена: предел строки в байтах — { $limit }.
error-bad_encoding = В режиме JSON строки должны быть в UTF-8.
error-bad_json = Пришлите обычную команду или объект JSON с полем "command" и, если нужно, "if_revision".
error-stale = Герой или экран с тех пор изменились, команда не выполнена.
error-no_session = В этом браузере вход не выполнен.
error-playing_elsewhere = { $nickname } сейчас в игре с другого устройства.
error-save_failed = Сервер не смог это сохранить, значит, этого не было. Повторите чуть позже.
error-taken_over = Вашим героем уже играют из другого места, поэтому команда не выполнена.
error-interrupted = Обыск прерван, ящик остался закрытым.
error-nickname_not_letters = В никнейме только буквы: без цифр, пробелов и знаков.
error-nickname_mixed_alphabets = В никнейме нельзя смешивать латиницу и кириллицу.
error-nickname_length = Букв в никнейме должно быть { $allowed }, а тут { $length }.
error-nickname_taken = Этот никнейм занят или неотличим от занятого. Возьмите другой.
error-account_unreadable = Сохранение этого игрока не читается. Его никто не тронет: попросите администратора взглянуть.
error-no_password = Введите пароль или «назад».
error-password_length = Длина пароля: { $allowed }.
error-passwords_differ = Пароли не совпали. Давайте заново.
error-wrong_password = Неверный пароль.
error-login_failed = Сервер не справился. Попробуйте ещё раз.
error-too_many_logins = С вашего адреса слишком много неверных паролей. Подождите минуту.
error-too_many_registrations = С вашего адреса слишком много новых игроков. Попробуйте через час.
push-slowed = Команды идут слишком быстро и ждут очереди. Ни одна не пропадёт.
push-queued = Сейчас входит много игроков сразу. Ваш номер в очереди: { $place }. Очередь движется.
error-too_many_messages = Вы говорите слишком быстро. Дайте и другим вставить слово.
error-not_online = { $exists ->
        [yes] Этого игрока сейчас нет в игре. Список: кто
       *[no] Такого игрока не существует. Кто в игре, покажет «кто».
    }
error-tell_self = Разговоры с собой — первый симптом. Выберите кого-нибудь другого.
