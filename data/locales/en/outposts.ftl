### Outposts. The names and texts of places, enemies, items and scenes are with their numbers, in data/outposts.

choice-outposts = Outposts
    .words = outpost
about-outposts = hold a dead city's outpost for a season, alone or with friends
choice-team = Team
    .words = team
    .usage = team TEXT
choice-chronicle = Chronicle
    .words = chronicle
    .usage = chronicle [NUMBER]
choice-tier = Tier
    .words = tier
event-spoils = Your season in outpost { $outpost } is over. You take home { $xp } XP and { $coins }.{ $any ->
        [yes] {" "}A trophy is in your stash: { $items }.
       *[no] {""}
    }
push-outpost_record = New record! The outpost "{ $name }" takes first place on the { $pace ->
        [slow] slow
       *[fast] fast
    } pace: tier { $tier }, score { $score }.
push-outpost_invitation = { $from } invites you to an outpost. At the base, type: outposts join { $from }
news-outpost_record = Outpost { $outpost } took first place on the { $pace ->
        [slow] slow
       *[fast] fast
    } pace: tier { $tier }, score { $score }.

## The lobby

screen-outposts = Outposts
screen-join = Open outposts
intro-outposts = The base sends crews to hold a bus depot in a dead city for { $nights } nights. By day you scavenge and fight, at night the horde comes, and a working radio gets you out. Levels and coins count for nothing there.
    .gear = You would bring: { $weapon } ({ $terms }); { $armour } armour ({ $bonus }). The workshop changes that.
    .title = Your title: { $title }.
help-outposts = For one evening, alone or with friends, choose Fast. For a quarter of an hour a day, choose Slow. To choose the hour (UTC) of a slow outpost's nights, type: found slow 21
intro-join = { $any ->
        [yes] Choose a crew, or join a friend's with: join NICK
       *[no] No crew is looking for strangers. You can still join a friend's with: join NICK
    }
order-slow = Slow
    .words = slow
order-fast = Fast
    .words = fast
order-join = Join
    .words = join
    .usage = join NICK
    .about = a friend's outpost (join NICK), or an open one
order-found = Found
    .words = found, new
    .usage = found slow|fast
forms-found = found fast, found slow, found slow HOUR, or any of them followed by tier N
order-chronicle = Chronicle
    .words = chronicle
    .about = read how your last season went
outposts-new = { $pace ->
        [slow] a night every 24 hours and 15 minutes' play a day, with whoever is there
       *[fast] a season in two or three hours; the night falls when you sleep
    }
outposts-own = back to { $outpost }
outposts-summary = "{ $name }", day { $day }, a crew of { $members }{ $present ->
        [0] {""}
       *[other] , { $present } there now
    }{ $tier ->
        [1] {""}
       *[other] , tier { $tier }
    }
outposts-founding = { $pace }{ $tier ->
        [1] {""}
       *[other] {" "}tier { $tier }
    }
    .about = { $pace ->
        [slow] a new one, with its nights at this hour
       *[fast] a new one, which friends can join
    }
outposts-guest = { $nickname } is invited, and can come by typing at the base: outposts join { $host }
outposts-elsewhere = From your { $pace ->
        [slow] slow
       *[fast] fast
    } outpost:
outposts-finds = { $any ->
        [yes] {" "}({ $items })
       *[no] {""}
    }
outposts-stack = { $item }{ $counted ->
        [no] {""}
       *[yes] {" "}x{ $count }
    }
outposts-profession = { $skill }, once a fight: { $power }. Always: { $knack }.
outposts-history = { $any ->
        [yes] The crew's channel so far:
       *[no] Nothing has been said yet. To start: team TEXT
    }
    .line = Day { $day }, { $from }: { $message }
outposts-top = { $pace ->
        [slow] Slow outposts
       *[fast] Fast outposts
    }
    .row = { $outcome ->
        [evacuated] evacuated
        [withdrawn] withdrew
       *[fallen] fell
    }, tier { $tier }, nights { $nights }, score { $score }; { $crew }{ $more ->
        [0] {""}
       *[other] {" "}and { $more } more
    } (#{ $outpost })
    .footer = To read a season's story: chronicle NUMBER

## Screens

screen-profession = Profession
screen-perk = Perk
screen-scene = Scene
screen-street = Street
screen-clash = Fight
screen-outpost = Outpost
screen-routes = Known places
screen-drop = Drop
screen-build = Building
screen-stores = Stores
screen-post = Posts
screen-crew = Crew
help-street = A step or a search costs 1 daylight. What the exits say of the next street is true. More: help city
help-clash = Enemies do exactly what they show, after you have acted. Each choice says what it would do. More: help clashes
help-outpost = Build with what you have brought, check tonight's forecast, and end the day. More: help projects, help nights, help crew
help-scene = Each choice shows its price and its odds. Whoever settles a scene settles it for the whole crew.
help-build = A number votes for that project, and Work spends a shift on the one with most votes. More: help projects
help-stores = Takes are logged, and limited by the day. A count can follow: take cartridges 6
help-post = Your post holds while you are away. More: help nights
help-crew = Parties, lending and votes: help crew
prompt-survivor =
    .full = [HP { $hp }/{ $max_hp } | daylight { $daylight }{ $home ->
        [0] {""}
       *[other] , home { $home }
    } | pack { $load }/{ $carry } | ammo { $cartridges }] { $place }>
    .short = [HP{ $hp } D{ $daylight }{ $home ->
        [0] {""}
       *[other] -{ $home }
    } P{ $load }/{ $carry } A{ $cartridges }]>
    .reader = { $place }. HP { $hp } of { $max_hp }, daylight { $daylight }, { $home ->
        [0] {""}
       *[other] the way home { $home },{" "}
    }pack { $load } of { $carry }, cartridges { $cartridges }:

intro-profession = Welcome to "{ $name }". It is day { $day } of { $days }, { $others ->
        [0] and so far the crew is you.
        [one] and one other has signed up.
       *[other] and { $others } others have signed up.
    } What were you, before?
intro-perk = You have learnt something, and it lasts the season.{ $any ->
        [yes] {" "}So far: { $perks }.
       *[no] {""}
    }
intro-routes = { $any ->
        [yes] Type a number. Each step costs 1 daylight, and enemies on the way stop you.
       *[no] You know no other place yet. Walk somewhere first.
    }
sheet = HP { $hp } of { $max_hp }, daylight { $daylight }{ $debt ->
        [0] {""}
       *[other] {" "}(and { $debt } owed from tomorrow)
    }. A strike does { $strike }, and a guard stops { $guard }.
    .pack = Pack, { $load } of { $carry }: { $any ->
        [yes] { $items }.
       *[no] empty.
    }

## The words of orders

order-profession = Profession
    .usage = profession NUMBER
order-perk = Perk
    .usage = perk NUMBER
order-option = Choice
    .usage = choice NUMBER
order-plan = Plan
    .usage = plan PROJECT
order-side = Side
    .usage = side gate|yard|river
order-leave = Walk away
    .words = leave, away
    .about = it will still be here
order-north = North
    .words = n
order-south = South
    .words = s
order-east = East
    .words = e
order-west = West
    .words = w
order-search = Search
    .words = scavenge, loot
order-approach = Approach
    .words = scene
order-home = Home
    .words = in, enter
order-get = Get
    .words = take, pick
    .usage = get [ITEM]
    .about = whatever fits
order-drop = Drop
    .words = drop
    .usage = drop ITEM
order-use = Use
    .words = throw, eat, drink
    .usage = use ITEM
order-go = Go
    .words = goto
    .usage = go PLACE
order-map = Map
    .words = m
order-pack = Pack
    .words = i, inv, inventory
order-shoot = Shoot
    .words = fire
    .usage = shoot N
order-strike = Strike
    .words = hit, attack, kill
    .usage = strike N
order-shove = Shove
    .words = push
    .usage = shove N
order-guard = Guard
    .words = block, wait
    .usage = guard [NICK]
order-skill = Skill
    .words = skill
order-flee = Flee
    .words = run
order-auto = Auto
    .words = a
    .about = play on while it is safe
order-study = Study
    .words = examine, consider
    .about = how these enemies fight
order-out = Out
    .words = street, city
    .about = into the city
order-build = Build
    .words = projects
order-stores = Stores
    .words = store
    .about = cartridges, medicine and gear
order-post = Post
    .words = posts, forecast
order-crew = Crew
    .words = members, party, vote
    .about = who is here; parties, invitations and votes
order-sleep = Sleep
    .words = rest
order-base = Base
    .words = base
    .about = the outpost keeps your place
order-morning = Morning
    .words = morning
order-resign = Resign
    .words = resign
order-work = Work
    .words = shift
order-take = Take
    .words = get
    .usage = take ITEM [N]
order-put = Put
    .words = drop
    .usage = put ITEM [N]
order-make = Make
    .words = craft
    .usage = make ITEM
order-log = Log
    .words = log
order-gate = Gate
    .words = gate
order-yard = Yard
    .words = yard
order-river = River
    .words = river
order-brace = Brace
    .words = brace
order-invite = Invite
    .words = invite
    .usage = invite NICK
order-follow = Follow
    .words = follow
    .usage = follow NICK
order-alone = Alone
    .words = unfollow, disband
order-borrow = Borrow
    .words = borrow
    .usage = borrow NICK
order-lend = Lend
    .words = lend
    .usage = lend on|off
order-wait = Wait
    .words = wait
    .usage = wait on|off
order-private = Private
    .words = private
    .usage = private on|off
order-withdraw = Withdraw
    .words = withdraw
order-nightfall = Nightfall
    .words = nightfall
order-expel = Expel
    .words = expel
    .usage = expel NICK
order-remove = Remove
    .words = kick
    .usage = remove NICK
order-history = History
    .words = history
order-guest = Guest
    .words = guest
    .usage = guest NICK
order-team = Team
    .words = team
    .usage = team TEXT
order-emote = Emote
    .words = me
    .usage = emote TEXT
order-chalk = Chalk
    .words = note
    .usage = chalk TEXT
order-notice = Notice
    .words = board
    .usage = notice TEXT
order-name = Name
    .words = rename
    .usage = name TEXT

## What an order would do

terms =
    .stack = { $count } there, { $weight ->
        [0] weightless
       *[other] weight { $weight }
    }
    .home = { $daylight ->
        [0] in through the gate, to build and rest
       *[other] { $daylight } daylight
    }{ $short ->
        [0] {""}
       *[other] ; you are { $short } short, which costs { $hp } HP and comes off tomorrow
    }
    .search = { $searches } left{ $finds }; { $ambush }% risk of company{ $noise ->
        [0] {""}
       *[other] , noise { $noise }
    }
    .work = one shift, for { $daylight } daylight
    .take = { $stack }{ $limited ->
        [yes] , and you may take { $left } more today
       *[no] {""}
    }
    .make = { $count } for 1 daylight and { $cost }
    .side = { $here ->
        [yes] YOUR POST: you add { $watch }
       *[no] you would add { $watch }
    }
    .brace = { $daylight } daylight for +{ $defence } at your post tonight; { $left } left today
    .sleep = { $asleep ->
        [yes] you are asleep, and the night waits for the others
       *[no] let the night fall{ $daylight ->
            [0] {""}
           *[other] ; your { $daylight } daylight will not keep
        }
    }
    .withdraw = { $voted ->
        [yes] take back your vote to end the season now
       *[no] vote to end the season now, with what it has earned
    } ({ $votes } of { $needed })
    .nightfall = { $voted ->
        [yes] take back your vote not to wait tonight
       *[no] vote not to wait for anyone tonight
    } ({ $votes } of { $needed })
    .wait = { $on ->
        [yes] let no night fall without you
       *[no] let nights fall without you again
    }
    .lend = { $on ->
        [yes] let parties borrow your survivor while you are away
       *[no] stop lending your survivor
    }
    .private = { $on ->
        [yes] admit only those who are invited
       *[no] admit anyone
    }
    .yes = give up your place
done =
    .profession = { $name } it is. The gate closes behind you.
    .perk = Learnt: { $name }.
    .plan = You vote for: { $name }.
    .side = Your post: { $name }.
    .brace = You wedge whatever is loose against your side of the wall.
    .borrow = { $name }'s survivor falls in behind you.
    .wait = { $name ->
        [on] No night will fall without you, unless the others vote for it.
       *[off] Nights may fall without you.
    }
    .lend = { $name ->
        [on] While you are away, a party can borrow your survivor. It costs you nothing.
       *[off] Your survivor stays in.
    }
    .private = { $name ->
        [on] Only guests can join now. To invite one: guest NICK
       *[off] Anyone can join now.
    }

## What matters now

advice =
    .first_steps = Tonight they come for the wall, and it needs planks and scrap. Walk a street or two (n, s, e, w), search, and carry it home.
    .first_haul = { $any ->
        [yes] Fill your pack, and keep some daylight to build with. Then: home
       *[no] Search here while something is left, or walk on. Farther is richer, and worse.
    }
    .first_fight = They do exactly what they show, right after you. A kill or a shove stops a blow.
    .dusk = The light is going. Time to go home.
    .part = You are carrying a part of the transmitter. Get it home.
    .hurt = You are badly hurt. { $any ->
        [yes] Go home, or: use { $item }
       *[no] A night behind the gate heals.
    }
    .full = Your pack is full. Go home, or drop what matters least.
    .project = { $any ->
        [yes] { $project } still lacks: { $lacks }.
       *[no] You are carrying all that { $project } lacks.
    }
    .asleep = You are asleep. Out wakes you.
    .plan = Nothing is being built. Choose a project under Build.
    .work = The materials are here. Under Build, Work finishes the job.
    .sleep = Your day is spent. Check your Post, and Sleep.
    .tomorrow = Your day is spent. Check your Post, and come back after the night.
    .cartridges = There are cartridges in the Stores.

## The street

street = { $place } ({ $district }), no. { $number }
    .company = Here: { $players }.
    .finder = Found by { $nickname }.
    .note = Chalked by { $from } on day { $day }: { $message }
    .ground = On the ground: { $items }. (get)
    .hostile = The dead are here, and a search will bring them on you.
    .searches = { $searches ->
        [0] There is nothing more to find here.
       *[other] Searches left: { $searches }; { $ambush }% risk of company.
    }
signs =
    .new = new: { $sign }
    .known = { $place }, { $searches ->
        [0] searched out
       *[other] { $searches } to search
    }
    .enemies = { $count } DEAD: { $enemies }
    .lair = A LAIR: { $enemies }
    .fight = A FIGHT: { $players } against { $count }
map-city = @ you, H home, L lair, ! enemies, & crew, $ a pack, * a scene, + loot, . empty, ? unknown. To walk to one: go NUMBER
map-place = { $name }, { $steps ->
        [0] here
        [one] 1 step
       *[other] { $steps } steps
    }
    .searches = { $size } to search{ $finds }
    .enemies = enemies
    .lair = lair: { $boss }, { $hp } of { $max_hp } HP
    .pack = left by { $nickname }
    .finder = found by { $nickname }
    .sentence = { $number }: { $summary }{ $unknown ->
        [0] .
       *[other] ; unexplored ways: { $unknown }.
    }
bearing = A lair: { $bearing }.
    .north = { $size } north
    .south = { $size } south
    .east = { $size } east
    .west = { $size } west

## Scenes

stakes = nothing
    .needs = Needs: { $list }.
    .costs = Costs { $list }.
    .certain = Result: { $success }.
    .gamble = { $chance }%: { $success }. Otherwise: { $failure }.
price =
    .daylight = { $size } daylight
    .hp = { $size } HP
stake =
    .hp = { $n } HP
    .daylight = { $n } daylight
    .noise = noise { $size }
    .reveal = { $size } places on the map
    .horde = tonight's horde { $n }%
    .integrity = the outpost { $n }
    .perk = a perk
    .fight = a fight with { $size } of them
    .resident = a new resident ({ $bonus })
    .sequel = the story goes on here in { $size } { $size ->
        [one] night
       *[other] nights
    }

## A fight

clash = { $place }, round { $round }
    .lead = { $id } { $name }
    .row = { $hp } HP, { $range }: { $intent }
    .deadline = In { $seconds } s, auto chooses for whoever has not.
    .study = { $erratic ->
        [yes] In any order
       *[no] In turn
    }: { $moves }.{ $any ->
        [yes] {" "}Always: { $traits }.
       *[no] {""}
    }
clash-foe = { $name } { $id }
range-close = close
range-near = near
range-far = far
intent = does nothing
    .advance = comes { $range }
    .retreat = backs off to { $range }
    .bite = BITES { $you ->
        [yes] you
       *[no] { $target }
    } for { $amount }
    .lunge = LUNGES at { $you ->
        [yes] you
       *[no] { $target }
    } for { $amount }
    .spit = SPITS at { $you ->
        [yes] you
       *[no] { $target }
    } for { $amount }
    .grab = GRABS { $you ->
        [yes] you
       *[no] { $target }
    } for { $amount }, and holds on
    .sweep = SWEEPS everyone for { $amount }
    .burst = BURSTS over everyone close for { $amount }
    .swell = swells; next: { $next }
    .scream = SCREAMS and brings { $amount } more: { $calls }
    .mend = heals one of them by { $amount }
    .rage = makes them all hit { $amount } harder
    .harden = hardens against the next round's { $amount } damage
move = something
    .advance = advance { $amount }
    .retreat = retreat { $amount }
    .bite = bite { $amount }
    .lunge = lunge { $amount }
    .spit = spit { $amount }
    .grab = grab { $amount }
    .sweep = sweep { $amount }
    .burst = burst { $amount }
    .swell = swell
    .scream = scream for { $amount }
    .mend = heal { $amount }
    .rage = enrage { $amount }
    .harden = harden { $amount }
trait =
    .exposed = exposed
    .shell = shell { $size }
    .plating = shots -{ $size }
    .padding = strikes -{ $size }
    .sheltered = takes { $size } less unless alone
    .open = takes +{ $size } while it swells
    .spines = touching it costs { $size } HP
    .blast = dying close, it blasts for { $size }
    .regrows = heals { $size } if left alone
    .fury = each shot makes it hit { $size } harder
    .steady = can't be shoved
    .splits = falls into { $size }
    .sheds = sheds when shot
fighter = { $nickname }, { $hp }/{ $max_hp } HP: { $terms }
    .held = held by { $size } (shove it or kill it)
    .reloading = reloading
    .shield = shield { $size }
    .chose = { $act }
    .choosing = { $auto ->
        [yes] on auto
       *[no] choosing
    }
preview = { $effects }; { $down ->
        [yes] YOU GO DOWN
       *[no] { $lost ->
            [0] unhurt
           *[other] you lose { $lost } HP
        }
    }
    .hit = { $left ->
        [0] KILLS{ $target ->
            [yes] {""}
           *[no] {" "}no. { $foe }
        }
       *[other] { $damage } { $target ->
            [yes] damage
           *[no] to no. { $foe }
        }
    }
    .spoiled = stops no. { $foe }
    .healed = { $you ->
        [yes] +{ $hp } HP
       *[no] +{ $hp } HP to { $nickname }
    }
    .guard = stops { $guard } damage, and exposes who strikes
    .flee = back the way you came
    .kills = KILLS { $size ->
        [1] one
       *[other] { $size } of them
    }
blow-acted = { $you ->
        [yes] { $act ->
            [shoot] You fire.
            [strike] You strike.
            [shove] You shove.
            [guard] You guard.
            [cover] You cover { $with }.
            [flee] You turn to run.
           *[use] You use: { $with }.
        }
       *[no] { $nickname } { $act ->
            [shoot] fires.
            [strike] strikes.
            [shove] shoves.
            [guard] guards.
            [cover] covers { $with }.
            [flee] turns to run.
           *[use] uses: { $with }.
        }
    }
blow-enemy_hit = { $left ->
        [0] { $enemy } falls.
       *[other] { $enemy } takes { $damage }.
    }
blow-enemy_spoiled = { $enemy } loses its move, and is { $range ->
        [close] close
        [near] near
       *[far] far
    }.
blow-patched = { $you ->
        [yes] You get
       *[no] { $nickname } gets
    } { $hp } HP back.
blow-hurt = { $enemy } { $how ->
        [bite] bites
        [lunge] lunges at
        [spit] spits at
        [grab] grabs
        [sweep] swipes at
        [burst] bursts over
       *[harm] hurts
    } { $you ->
        [yes] you
       *[no] { $nickname }
    }: { $damage ->
        [0] stopped.
       *[other] -{ $damage } HP.
    }
blow-enemy_moved = { $enemy } { $how ->
        [swell] swells.
        [scream] screams.
        [mend] mends { $amount } HP.
        [rage] drives them on: +{ $amount } damage.
        [harden] hardens.
       *[advance] is { $range ->
            [close] close
            [near] near
           *[far] far
        } now.
    }
blow-enemy_joined = { $enemy } joins in.
blow-out_of_the_fight = { $you ->
        [yes] { $down ->
            [yes] You go down.
           *[no] You get away.
        }
       *[no] { $nickname } { $down ->
            [yes] goes down.
           *[no] gets away.
        }
    }

## Behind the gate

camp = { $name }, day { $day } of { $days }
    .state = The outpost stands at { $integrity } of { $whole }.{ $pace ->
        [slow] {" "}Night falls in { $left }.
       *[fast] {""}
    }
    .tonight = { $outlook ->
        [holds] Tonight will hold.
        [doubtful] Tonight may not hold: { $sides }.
       *[breaks] Tonight will NOT hold: { $sides }.
    }
    .risk = { $falls ->
        [yes] The outpost could FALL.
       *[no] At worst the outpost loses { $wound }.
    }
    .ahead = But on night { $night } about { $wave } will come at one side, and your weakest stops { $defence }.
    .short = { $side } needs up to { $short } more
    .evacuation = { $projects ->
        [0] { $parts ->
            [0] The transmitter works. Hold the last night, and they will come for you.
           *[other] Evacuation needs the transmitter's parts: { $parts } more, { $lairs } still in lairs (map).
        }
       *[other] Evacuation needs: { $mast }{ $parts ->
            [0] .
           *[other] ; the transmitter's parts: { $parts } more, { $lairs } still in lairs (map).
        }
    }
    .notice = Notice, { $from }, day { $day }: { $message }
    .post = tonight's forecast; your post: { $side }
    .materials = Materials: { $any ->
        [yes] { $items }.
       *[no] none.
    }
    .log = { $any ->
        [yes] The stores' log:
       *[no] Nobody has touched the stores yet.
    }
    .dealing = Day { $day }: { $nickname } { $transfer ->
        [took] took
        [put] put in
       *[made] made
    } { $item } x{ $count }.
intro-build = Choose what to build. You can work on it before its materials are here.
    .next = Being built: { $progress }.
project = { $gives }. { $state ->
        [wrecked] WRECKED
        [ready] IN STOCK: { $cost }
       *[lacking] Has { $stock }
    }; { $shifts ->
        [one] 1 shift
       *[other] { $shifts } shifts
    }{ $votes ->
        [0] {""}
        [one] ; 1 vote
       *[other] ; { $votes } votes
    }
    .none = nothing is being built
    .next = { $project }, { $shifts ->
        [0] all shifts done
        [one] 1 shift left
       *[other] { $shifts } shifts left
    }{ $any ->
        [yes] ; lacks { $lacks }
       *[no] {""}
    }
    .trap = +{ $defence } against { $wave ->
        [walkers] walkers
        [climbers] climbers
       *[breakers] breakers
    }
    .mast = needed for the evacuation
    .recipes = makes { $size } kinds of item
    .material = { $item } { $stored }/{ $needed }
    .next_up = opens { $projects }
    .opens = opens { $size } more
side-gate = Gate
side-yard = Yard
side-river = River
intro-post = Tonight's forecast{ $noise ->
        [0] :
       *[other] , with +{ $noise }% for today's noise:
    }
    .side = { $exact ->
        [yes] { $most }
       *[no] { $least }-{ $most }
    } { $wave ->
        [walkers] walkers
        [climbers] climbers
       *[breakers] breakers
    } against { $defence }: { $outlook ->
        [holds] holds
        [doubtful] IN DOUBT
       *[breaks] BREAKS
    }{ $any ->
        [yes] {" "}({ $players })
       *[no] {""}
    }
crew = Tier { $tier }. The horde and the city count the crew as { $size }, by the daylight spent lately. Friends can come with: outposts join { $me }
    .member = { $hp } HP, daylight { $daylight }, post: { $side }
    .follows = follows { $nickname }
    .away = away
    .asleep = asleep
    .awaited = asks to be waited for
    .lends = can be borrowed
resigning = Leave this outpost for good?
    .terms = You take nothing home. { $company ->
        [yes] Your pack goes into the stores.
       *[no] Nobody else is here, so it is gone with you. To end it and be paid, type: withdraw
    }
morning = { $name }, night { $night }
    .side = { $strength } { $wave ->
        [walkers] walkers
        [climbers] climbers
       *[breakers] breakers
    } against { $defence }: { $through ->
        [0] held
       *[other] { $through } BROKE IN
    }{ $any ->
        [yes] {" "}({ $players })
       *[no] {""}
    }
    .wound = { $wound ->
        [0] The outpost has held, and stands at { $integrity }.
       *[other] The outpost has lost { $wound }{ $mended ->
            [0] {""}
           *[other] , mended { $mended }
        }, and stands at { $integrity }.
    }
    .wrecked = Wrecked: { $project }. It needs shifts, and no materials.
    .spoiled = Lost from the stores: { $items }.
    .deeds = Yesterday, { $nickname }: { $deeds }.
    .sequel = A story goes on: { $place } (go { $number }).
    .none = No night has fallen yet.
deed = daylight spent { $daylight }
    .found = places found { $size }
    .kills = kills { $size }
    .brought = materials brought { $size }
    .shifts = shifts { $size }

## What has happened

told-done = { $text }
told-remark = { $line }
told-walked = You pass: { $places }.
told-arrived = { $nickname } arrives.
told-left = { $nickname } { $direction ->
        [north] goes north.
        [south] goes south.
        [east] goes east.
        [west] goes west.
       *[home] leaves.
    }
told-came_home = { $debt ->
        [0] {""}
       *[other] You come in after dark: -{ $hp } HP, and { $debt } off tomorrow's daylight.{" "}
    }{ $any ->
        [yes] Into the stores: { $stored }.
       *[no] {""}
    }
told-scavenged = Found: { $items }.{ $fits ->
        [yes] {""}
       *[no] {" "}No room for { $dropped }, left on the ground.
    }
told-picked_up = { $you ->
        [yes] You pick
       *[no] { $nickname } picks
    } up: { $items }.
told-dropped = { $you ->
        [yes] You drop
       *[no] { $nickname } drops
    }: { $items }.
told-used = Used: { $item }.{ $hp ->
        [0] {""}
       *[other] {" "}+{ $hp } HP.
    }{ $daylight ->
        [0] {""}
       *[other] {" "}+{ $daylight } daylight.
    }
told-settled = { $text }{ $any ->
        [yes] {" "}({ $effects })
       *[no] {""}
    }
told-clash = { $ambush ->
        [yes] You have been heard: { $enemies }.
       *[no] In your way: { $enemies }.
    }
told-joined_fight = { $nickname } joins the fight.
told-chose = { $you ->
        [yes] You have chosen: { $act }. Until the others have, you can change your mind.
       *[no] { $nickname } has chosen: { $act }.
    }
told-auto_stopped = Auto stops: this round is worth a thought.
told-clash_won = The fight is won.{ $mended ->
        [0] {""}
       *[other] {" "}+{ $mended } HP.
    }
told-went_down = { $you ->
        [yes] You wake behind the gate, { $daylight } daylight the poorer. Your pack is where you fell: { $place } (go { $number }).
       *[no] { $nickname } has gone down, and their pack is on the map: { $place } (go { $number }).
    }
told-boss_slain = { $boss } is dead for good, and gives up a part of the transmitter: { $part }.
told-rescued = { $resident } now lives in the outpost ({ $bonus }). { $about }
told-stores = { $transfer ->
        [took] Taken
        [put] Into the stores
       *[made] Made, and put in the stores
    }: { $item } x{ $count }.
told-worked = A shift is done: { $project }. { $shifts ->
        [0] Now it needs only its materials.
       *[other] Shifts left: { $shifts }.
    }
told-built = Built: { $project }. { $about }
told-asleep = { $you ->
        [yes] You turn in.
       *[no] { $nickname } has turned in.
    }{ $awake ->
        [0] {""}
       *[other] {" "}Still up: { $awake }.
    }
told-countdown = { $seconds ->
        [0] The night will wait after all.
       *[other] Night falls in { $seconds } s. Whoever is still out then finishes their fight and walks home.
    }
told-member_joined = { $nickname } has joined the crew.
told-member_left = { $you ->
        [yes] { $expelled ->
            [yes] You have been put out of the outpost.
           *[no] You have left the outpost.
        }
       *[no] { $nickname } { $expelled ->
            [yes] has been put out of the outpost.
           *[no] has left the crew.
        }
    }
told-voted = { $nickname } { $is_for ->
        [yes] votes
       *[no] no longer votes
    } { $motion ->
        [withdraw] to withdraw
        [nightfall] for nightfall without waiting
       *[expel] to expel { $target }
    }: { $votes } of { $needed }.
told-invited = { $you ->
        [yes] { $leader } invites you along. To accept: follow { $leader }
       *[no] You invite { $nickname } along.
    }
told-asked_to_follow = { $you ->
        [yes] You ask to follow { $leader }.
       *[no] { $nickname } asks to follow you. To accept: invite { $nickname }
    }
told-follows = { $you ->
        [yes] You follow { $leader } now, until you walk off or type: alone
       *[no] { $nickname } follows { $leader }.
    }
told-left_party = { $you ->
        [yes] You are on your own.
       *[no] { $nickname } has left the party.
    }
told-stayed_behind = { $you ->
        [yes] { $leader } has gone on. Following would leave you short for the way home, or there is no room in the fight. To go anyway, type: { $direction }
       *[no] { $nickname } has stayed behind, to think about the way home.
    }
told-loan_ended = { $nickname }'s survivor goes back to the outpost.
told-was_lent = While you were away, your survivor walked with { $nickname }: steps { $steps }, kills { $kills }.{ $went_down ->
        [yes] {" "}It ended badly, and you are none the worse.
       *[no] {""}
    }
told-team = [team] { $from }: { $message }
told-notice = [notice] { $from }: { $message }
told-chalk = [chalk] { $from }: { $message }
told-emote = * { $from } { $message }
told-name = [name] { $from } names the outpost: { $message }

## The end

chronicle = The chronicle of "{ $name }"
chronicle-verdict = { $outcome ->
        [evacuated] EVACUATED. At dawn the radio answered, and for once the transport came on time.
        [withdrawn] WITHDRAWN. The crew locked the gate and walked back, with its own teeth.
       *[fallen] FALLEN. The base called for three more days, and then gave the frequency to someone else.
    }
chronicle-result = Nights held: { $nights }. Tier { $tier }, score { $score }, number { $rank } on the leaderboard.
chronicle-day = Day { $day }
chronicle-title = title: { $title }
chronicle-link = To read it again: chronicle { $outpost }. On this server's site: /outpost/{ $outpost }
milestone-built = Built: { $project }.
milestone-boss = { $boss } was put down by { $by }.
milestone-rescued = { $by } brought in { $resident }.
milestone-down = { $who } went down: { $place }.
milestone-breach = That night they broke in (-{ $wound }){ $any ->
        [yes] , and wrecked: { $project }.
       *[no] .
    }

## Stats and powers. $n is the amount with its sign, and $size is the amount without it.

stat-max_hp = { $n } max HP
stat-absorb = { $n } off every hit taken
stat-shot = { $n } to shots
stat-strike = { $n } to strikes
stat-shove = { $n } damage to shoves
stat-guard = { $n } to guards
stat-riposte = a guard hits back for { $size }
stat-quiet = { $n } silence for shots
stat-thrift = { $n } free shot a fight
stat-opener = { $n } damage in round 1
stat-finisher = { $n } damage to enemies at half HP
stat-exploit = { $n } damage to the exposed
stat-desperate = { $n } damage at half HP
stat-pierce = ignores { $size } armour
stat-reach = strikes and shoves reach near
stat-cleave = a strike hits a second enemy for { $size }
stat-hurl = shoves go { $size } farther
stat-blast = { $n } to thrown things
stat-second_wind = { $n } HP a kill
stat-mend = { $n } HP after a fight
stat-medicine = { $n } HP from medicine
stat-skill = { $n } to the skill
stat-skill_uses = { $n } use of the skill
stat-shield = each fight starts with shield { $size }
stat-slip = flees unhurt
stat-carry = { $n } pack
stat-daylight = { $n } daylight a day
stat-finds = { $n }% chance of an extra find
stat-soft_step = { $n } silence for searches
stat-shortcut = the way home is { $size } shorter
stat-scouting = sees what is next door
stat-luck = { $n }% in scenes
stat-work = { $n }% work a shift
stat-rest = { $n } HP a night
stat-watch = { $n } at the post
stat-wall = { $n } on every side
stat-gate = { $n } at the gate
stat-yard = { $n } in the yard
stat-river = { $n } by the river
stat-forecast = forecast { $size }% sharper
stat-muffle = the horde hears { $size }% less
stat-repair = the outpost mends { $size } a night
stat-cellar = { $size }% less is lost from the stores
stat-horde = horde { $n }%
stat-echo = half of the noise lasts to the next day
stat-rot = { $size }% of the stores rot each night
stat-head_start = enemies start nearer
stat-escort = groups of enemies are stronger
power =
    .heal = heals { $size }
    .daylight = { $n } daylight
    .damage = { $size } to the nearest
    .blast = { $size } to every enemy
    .push = drives all back
    .spoil = stops every enemy
    .expose = exposes all
    .shield = shield { $size }
    .cartridges = ammo -{ $size }
    .noise = noise { $size }
gun = { $close }/{ $near }/{ $far } damage close/near/far, noise { $noise }
    .targets = hits { $size } at once
    .slow = reloads after each shot
    .stops = stops an advance

## Refusals

reason-no_daylight = not enough daylight
reason-no_street = no way through
reason-unknown_place = nobody knows the way there
reason-crowded = that fight is full
reason-searched_out = nothing is left to find
reason-pack_full = no room in the pack
reason-nothing_here = that is not on the ground
reason-not_carried = you lack what it takes
reason-nothing_to_use = nothing to use
reason-nobody_here = nobody is here
reason-no_such_enemy = no enemy has that number
reason-out_of_reach = too far away
reason-held = you are held
reason-reloading = you are reloading
reason-immovable = it can't be moved
reason-skill_spent = already used in this fight
reason-wrong_profession = not your trade
reason-too_weak = you are too hurt
reason-no_project = choose a project first
reason-lacks_materials = materials are lacking
reason-not_in_stores = the stores don't have that many
reason-for_building = that stays for building
reason-ration_taken = over today's limit
reason-wrecked = the building is wrecked
reason-fully_braced = no more today
reason-only_fast = slow nights fall by the clock
reason-not_beside_you = they are not here
reason-party_full = the party is full
reason-in_a_party = already in a party
reason-no_party = you are in no party
reason-cannot_borrow = that survivor can't be borrowed now
reason-only_at_the_gate = only at the outpost
reason-only_outside = only in the city; first type: out
reason-outpost_full = that crew is full
reason-too_late_to_join = that season is half over
reason-not_invited = that outpost is by invitation
reason-outpost_paused = that season is paused, and only guests can come while nobody is there
reason-expelled = that crew has put you out
reason-not_the_founder = only the founder can
reason-not_a_stranger = a guest, or a member of three nights, can only be voted out
reason-already_a_member = you have an outpost at that pace
reason-tier_locked = win the tier before it first
error-no_such_member = Nobody in this crew has that name.
error-no_such_outpost = There is no such outpost to join.
error-which_crew = You have two crews. Type: team slow TEXT, or team fast TEXT
error-no_such_chronicle = There is no such chronicle.
error-not_in_an_outpost = You are in no outpost. At the base, type: outposts
