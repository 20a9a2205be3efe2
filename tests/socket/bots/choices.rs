//! A choice says what to send, what it costs and why it is unavailable.

use serde_json::Value;

use crate::support::{Bot, Reply, Server, number};

#[track_caller]
fn choice<'a>(reply: &'a Reply, id: &str) -> &'a Value {
    let found = reply["choices"].as_array().unwrap().iter().find(|choice| choice["id"] == id);
    found.unwrap_or_else(|| panic!("no {id} in {}", **reply))
}

/// Sends a choice's command and then `rest`, and checks that the hero has paid its price.
#[track_caller]
fn buy(bot: &mut Bot, menu: &str, id: &str, rest: &str) {
    let before = bot.ok(menu);
    let (offer, coins) = (choice(&before, id), before.hero("coins"));
    let after = bot.ok(&format!("{} {rest}", offer["command"].as_str().unwrap()));
    assert_eq!(coins - after.hero("coins"), number(&offer["price"]), "{offer}");
    assert!(number(&offer["price"]) > 0, "{offer}");
}

#[test]
fn a_price_is_what_the_hero_then_pays() {
    let mut server = Server::start();
    server.register("Spender");
    let mut bot = server.edit("Spender", |file| {
        file["hero"]["coins"] = 1_000_000.into();
        file["hero"]["hp"] = 50.into();
        file["hero"]["ammo"] = 3.into();
        file["hero"]["durability"]["pistol"] = 10.into();
    });
    buy(&mut bot, "look", "hospital", "1");
    buy(&mut bot, "hospital", "all", "");
    buy(&mut bot, "workshop bench", "repair", "");
    buy(&mut bot, "look", "medkits", "1");
    buy(&mut bot, "bench", "ammo", "1");
    buy(&mut bot, "ammo", "all", "");
    buy(&mut bot, "weapons", "mp5", "");
    assert_eq!(choice(&bot.last, "mp5").get("price"), None, "it is owned now");
}

#[test]
fn an_unavailable_choice_names_the_error_that_its_command_gets() {
    let server = Server::start();
    let mut bot = server.register("Pauper");
    let menus = ["workshop weapons", "workshop bench", "workshop bench attachments", "home farm", "square raise"];
    for menu in menus {
        let reply = bot.ok(menu);
        let unavailable = reply["choices"].as_array().unwrap().iter().filter(|choice| choice["enabled"] == false);
        let unavailable: Vec<&Value> = unavailable.collect();
        assert!(!unavailable.is_empty(), "{menu}");
        for choice in unavailable {
            let (command, error) = (choice["command"].as_str().unwrap(), choice["reason_id"].as_str().unwrap());
            let words = if choice["needs_arguments"] == true { " Here I lie" } else { "" };
            assert!(
                bot.refused(&format!("{command}{words}"), error).text().contains(choice["reason"].as_str().unwrap())
            );
            let costs_coins = ["weapons", "attachments", "mason"].contains(&reply.screen()) || command == "build";
            assert!(!costs_coins || choice["price"].is_u64(), "{choice}");
        }
        while bot.screen() != "base" {
            bot.ok("back");
        }
    }
    let market = bot.ok("market");
    assert_eq!(choice(&market, "buy")["needs_arguments"], true);
    assert_eq!(
        (choice(&market, "mine").get("needs_arguments"), choice(&market, "mine").get("reason_id")),
        (None, None)
    );
}
