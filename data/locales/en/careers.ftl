### Profiles, titles, the bestiary and friends. The achievements themselves are in achievements.ftl.

choice-profile = Profile
    .words = finger, whois
    .usage = profile [NICK]
about-profile = records, medals and seasons
common-profile = anyone's records, medals and seasons
profile_heading = { $nickname }, { $has_title ->
        [yes] { $title },{" "}
       *[no] {""}
    }level { $level }
profile-records = Records
profile-medals = Medals
    .value = gold { $gold }, silver { $silver }, bronze { $bronze }
profile-seasons = Seasons
    .value = { $played }; evacuated from { $evacuated }
profile-streak = Streak
    .value = { $days }; the longest was { $best }
profile-bestiary = Bestiary
profile-achievements = Achievements
profile-latest = The latest
profile_season = Outpost { $outpost }
profile_hint = More: achievements, title, bestiary. On the web: /player/{ $nickname }

choice-achievements = Achievements
    .words = ach, feats
    .usage = achievements [AREA] [PAGE]
about-achievements = what you have pulled off, and what is left
common-achievements = what you have pulled off, and what is left
area-hunts = Hunts
    .words = hunt
area-catacombs = Catacombs
    .words = catacomb
area-wall = Wall
    .words = siege, sieges
area-outposts = Outposts
    .words = outpost
area-base = Base
    .words = home
achievements_hint = To see one area: achievements { $area }
achievement_mark = { $in_words ->
        [yes] { $earned ->
            [yes] Earned:
           *[no] Not yet:
        }
       *[no] { $earned ->
            [yes] {"[x]"}
           *[no] {"[ ]"}
        }
    }
achievement_row = { $about }{ $shows_count ->
        [yes] {" "}So far: { $done } of { $times }.
       *[no] {""}
    }{ $title ->
        [yes] {" "}Brings a title.
       *[no] {""}
    }
event-achievement = Achievement: { $achievement }!{ $has_title ->
        [yes] {" "}It brings a title: title { $title }
       *[no] {""}
    }

choice-title = Title
    .words = titles
    .usage = title [NAME|off]
about-title = what others see beside your name
common-title = what others see beside your name
title_row = for "{ $achievement }"{ $is_chosen ->
        [yes] ; WORN
       *[no] {""}
    }
title_none = No title
titles_hint = { $any ->
        [yes] To wear one: title NAME, or title 1. For none: title off
       *[no] You have no title yet. Some achievements bring one: achievements
    }
title_chosen = { $any ->
        [yes] Others now know you as: { $title }.
       *[no] You go without a title.
    }
error-no_such_title = You have not earned that title. To see yours: title

choice-bestiary = Bestiary
    .words = beasts, monsters
    .usage = bestiary [PAGE]
about-bestiary = the enemies that you have met
common-bestiary = the enemies that you have met
beast_numbers = { $hp ->
        [0] can't be shot
       *[other] { $hp } HP
    }, hits for { $damage } before armour
bestiary_total = { $known ->
        [0] You have met nothing yet. Enjoy that.
       *[other] { $unknown ->
            [0] You have met them all.
           *[other] Met: { $known }. Still out there: { $unknown }.
        }
    }

choice-friends = Friends
    .words = friends
    .usage = friends [PAGE]
choice-friend = Befriend
    .words = friend
    .usage = friend NICK
choice-unfriend = Unfriend
    .words = unfriend
    .usage = unfriend NICK
about-friends = which of them are here
common-friends = which of your friends are here
common-friend = be told when a player logs in
common-unfriend = take a player off that list
befriended = { $on ->
        [yes] { $nickname } is your friend now. You will be told when they log in.
       *[no] { $nickname } is no longer on your list of friends.
    }
friend_away = not here
friends_here = Friends who are here: { $friends }.
friends_hint = { $any ->
        [yes] To see them play: watch NICK. To go to their outpost: join NICK
       *[no] Your list is empty. To be told when someone logs in: friend NICK
    }
push-friend_online = Your friend { $nickname } is here. Type: watch { $nickname }, or join { $nickname }
error-too_many_friends = You have { $most } friends, which is the limit. To make room: unfriend NICK
error-not_a_friend = That player is not on your list. To see it: friends

topic-profile = Profile
    .words = achievements, title, titles, bestiary, friends, friend, medals, share
manual-profile = Anyone can see your profile. There are { $count } achievements, and some bring a title. The first three of each daily get medals. None of it makes a hero stronger.
