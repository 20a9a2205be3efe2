### Трофеи застав и контрактов.

item-trophy_ticket = Счастливый билет
    .words = билет
item-trophy_punch = Компостер
    .words = компостер
item-trophy_sign = Маршрутная табличка
    .words = табличка, табличку
item-trophy_microphone = Микрофон диспетчера
    .words = микрофон
item-trophy_key = Ключ от города
    .words = ключ
item-trophy_tag = Латунный жетон
    .words = жетон, жетоны
item-trophy_whistle = Свисток бригадира
    .words = свисток
