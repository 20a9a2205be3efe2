### Gifts and the market.

choice-give = Give
    .words = gift
    .usage = give NICK COINS|ITEM [N]
forms-give = give NICK COINS or give NICK ITEM [N]
choice-coins = Coins
    .words = coin
common-give = hand something over, even if they are away
event-gave = On its way to { $to }: { $in_coins ->
        [yes] { $coins }
       *[no] { $items }
    }.
event-gift_received = A gift from { $from }: { $in_coins ->
        [yes] { $coins }.
       *[no] { $items }. It is in your stash.
    }
error-gift_refused = That player takes no gifts from you.
error-too_many_gifts = { $own ->
        [yes] { $most } of your gifts are waiting for that player, which is the limit. Let them collect those first.
       *[no] { $most } gifts are waiting for that player, which is the limit. Let them collect those first.
    }

choice-market = Market
    .words = trade
about-market = trade with other players{ $lots ->
        [0] {""}
       *[other] ; lots: { $lots }
    }
screen-market = Market
help-market = A lot is sold whole, whether or not its seller is here. What you buy or take back goes to your stash, at Home. More: help market
intro-market = { $lots ->
        [0] Nothing is for sale. Be the first.
       *[other] Lots for sale: { $lots }.
    } The seller pays a fee of { $fee }.
    .own = Your lots: { $lots } of { $most }.
    .item = { $item }, lots: { $lots }.
lot = #{ $id } { $item } x{ $count }
    .terms = { $price } (worth { $worth }), from { $seller }
market-buy = Buy
    .words = buy
    .usage = buy LOT
    .about = by its number; it goes to your stash
market-sell = Sell
    .words = list
    .usage = sell ITEM N PRICE
    .about = the price is for all N: sell battery 3 120
market-cancel = Cancel
    .words = withdraw, take back
    .usage = cancel LOT
    .about = take your own lot back
market-find = Find
    .words = search
    .usage = find ITEM|all
    .about = show only that item, or everything
market-page = Page
    .words = next, more
    .usage = page [N]
    .about = the next page, or that one
market-mine = Mine
    .words = my
    .about = your own lots
event-lot_listed = Lot #{ $lot } is up: { $item } x{ $count } for { $price }. You get { $proceeds } when it sells.
event-lot_bought = Bought from { $seller } for { $price }: { $item } x{ $count }. It is in your stash.
event-lot_cancelled = Lot #{ $lot } is back in your stash: { $item } x{ $count }.
event-lot_sold = { $buyer } has bought your { $item } x{ $count }: +{ $coins }.
error-no_such_lot = There is no such lot. Someone may have been quicker.
error-too_many_lots = You have { $most } lots up, which is the limit. Cancel one, or wait until one sells.
error-own_lot = That lot is your own. To take it back, cancel it.
error-not_your_lot = That lot is not yours.
topic-market = Market
    .words = trade, give, lots
manual-market = At the market you can have { $lots } lots up, each at a fixed price; the seller pays a fee of { $fee } when one sells. Giving is free. Items come from the backpack, then the stash, and arrive in the other hero's stash once they are at the base.
