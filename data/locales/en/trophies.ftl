### The trophies that members of an outpost take home.

item-trophy_ticket = Lucky bus ticket
    .words = ticket
item-trophy_punch = Ticket punch
    .words = punch
item-trophy_sign = Route board
    .words = route
item-trophy_microphone = Dispatcher's microphone
    .words = microphone
item-trophy_key = Key to the city
    .words = key
