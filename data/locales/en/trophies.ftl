### The trophies of outposts and of contracts.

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
item-trophy_tag = Brass tag
    .words = tag, tags
item-trophy_whistle = Foreman's whistle
    .words = whistle
