# The English names of all that this mod adds. Players can type a name, or any of its .words.

item-flare = Signal flare
    .words = flares
zombie-butcher = Butcher
hunt-cellar = Cellar
weapon-crossbow = Crossbow
enemy-ghoul = Ghoul
find-axe = Axe
find-mushroom = Mushroom
achievement-vegetarian = Vegetarian
    .about = Kill three butchers.
contract-ghouls = Grave matters
    .about = Kill { $times } ghouls in the catacombs.

# The buyer says one of these when a flare is sold. An item needs at least two, or the buyer says none of them.
remark-flare =
    .first = A flare. So that they can find us sooner.
    .second = I'll save it for my birthday.
