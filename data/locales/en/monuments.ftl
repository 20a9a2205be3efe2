### The square, and what is raised on it.

choice-square = Square
    .words = plaza
about-square = monuments, your profile, achievements and friends
screen-square = The square
help-square = The dearest monuments stand in front, where everyone who logs in walks past them. More: help monuments, help profile
intro-square = { $any ->
        [yes] These stand in front:
       *[no] A dry fountain, and a good deal of room. Nobody has raised a monument yet.
    }
inscription = { $kind } of { $owner }{ $is_priced ->
        [yes] {" "}({ $coins })
       *[no] {""}
    }: "{ $message }"
choice-monuments = Monuments
    .words = monument
    .usage = monuments [PAGE]
about-monuments = read them all
choice-raise = Raise
    .words = mason, erect
about-raise = a monument with your own words on it
choice-gild = Gild
    .words = polish
    .usage = gild COINS
about-gild = gild COINS moves your monument towards the front
screen-mason = The mason
intro-mason = A new monument replaces your last of its kind. Name it, and then its inscription, of up to { $letters } letters: plaque I was here. Trophies come from contracts, outposts and the market.
monument_terms = { $price }; { $days } days { $site ->
        [wall] over the wall
        [grave] on your grave
       *[square] on the square
    }
event-monument_raised = The mason spits on his hands, and your { $kind } is up.
event-gilded = Your { $kind } shines brighter by { $coins }.
error-no_inscription = The mason needs the words too: { $kind } TEXT
error-inscription_too_long = That has { $letters } letters, and there is room for { $most }.
error-no_monument = You have no monument to gild. To get one: raise
topic-monuments = Monuments
    .words = monument, square, raise, gild, epitaph, banner, trophies
manual-monuments = A monument gives no advantage; it only bears your words. Those on the square are read by everyone who logs in, the dearest first. A banner flies over the wall, and an epitaph is read when you die and by whoever meets your risen. A new one replaces your last of its kind, and keeps the coins spent on it.

monument-plaque = Plaque
    .words = plaque
    .usage = plaque TEXT
monument-epitaph = Epitaph
    .words = epitaph
    .usage = epitaph TEXT
monument-cairn = Cairn
    .words = cairn
    .usage = cairn TEXT
monument-banner = Banner
    .words = banner
    .usage = banner TEXT
monument-obelisk = Obelisk
    .words = obelisk
    .usage = obelisk TEXT
monument-statue = Statue
    .words = statue
    .usage = statue TEXT
monument-mausoleum = Mausoleum
    .words = mausoleum
    .usage = mausoleum TEXT
