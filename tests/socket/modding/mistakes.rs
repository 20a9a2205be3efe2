//! What `check` says of the mistakes in a mod.

use super::{printed, with_mod};

#[test]
fn an_error_names_the_mods_own_file_line_and_key() {
    for (file, text, said) in [
        ("world.toml", "[market]\nfee = 0,05", "line 2, key `fee`: a number can't have a comma; write 0.05"),
        ("world.toml", "[market]\nfee = 5%", "line 2, key `fee`: a number can't have a % sign; write 0.05"),
        ("world.toml", "[market]\nfee =\u{A0}0.05", "line 2, key `fee`"),
        ("world.toml", "[market]\n\nfee = 5", "line 3, key `market.fee`: use a number from 0 to 1"),
        (
            "base.toml",
            "[[weapon]]\nid = \"mp5\"\nprise = 1",
            "line 3, key `weapon.mp5.prise`: unknown key; the nearest",
        ),
        ("base.toml", "\n[[weapon]]\nid = \"bat\"", "line 2, key `weapon.bat`: the key `price` is missing"),
        ("base.toml", "[weapon]\nid = \"mp5\"", "line 2, key `weapon.id`: `weapon` is a list, so write its heading"),
        ("hunts.toml", "[prices]\nmedkit_hp = 5", "line 2, key `prices.medkit_hp`: this key belongs to no table"),
        (
            "hunts.toml",
            "[[hunt]]\nid = \"safe\"\nzombies = [\"fsat\"]",
            "line 3, key `hunt.safe.zombies`: `fsat` is not",
        ),
        ("catacombs.toml", "[enemies.bat]\nhp = 0", "line 2, key `enemies.bat.hp`: use a whole number from 1"),
        (
            "catacombs.toml",
            "[bonuses]\nbost = 2",
            "line 2, key `bonuses.bost`: invalid type: integer `2`, expected the table",
        ),
        ("difficulty.json", "{\"easy\": {\n\"board_min\": 9}}", "line 2, key `easy.board_min`: is above board_max"),
        (
            "outposts/a.toml",
            "[[enemy]]\nid = \"dog\"\nescort = [\"dgo\"]",
            "line 3, key `enemy.dog.escort`: `dgo` is not",
        ),
        ("locales/en/a.ftl", "item-rag = Rag\n\t.words = rags", "line 2: the line is indented with a tab"),
    ] {
        let output = with_mod(&[(file, text)]).run(&["check"]);
        let message = String::from_utf8_lossy(&output.stderr);
        assert!(
            output.status.code() == Some(1) && message.contains(&format!("mine/{file}, {said}")),
            "{said}: {message}"
        );
    }
}

#[test]
fn what_the_game_would_never_use_is_warned_of() {
    let messages = "screen-bsae = Camp\nitem-rag = { cloth }\n    .wrods = rags\ncloth = Cloth";
    let contract = "[[contract]]\nid = \"spiders\"\nwhen.enemy = \"spidr\"";
    let home = with_mod(&[("locales/en/a.ftl", messages), ("contracts.toml", contract), ("hunt.toml", "")]);
    let (_, warnings) = printed(&home, &["check"]);
    let expected = [
        "mine/contracts.toml, line 3, key `contract.spiders.when.enemy`: there is no enemy `spidr`",
        "a.ftl, line 1, key `screen-bsae`: the game has no such message; the nearest known one is `screen-base`",
        "a.ftl, line 2, key `item-rag.wrods`: the game has no such attribute; the nearest known one is `.words`",
        "mine/hunt.toml: is not used; did you mean hunts.toml?",
    ];
    assert_eq!(warnings.lines().count(), expected.len(), "{warnings}");
    for (line, said) in warnings.lines().zip(expected) {
        assert!(line.contains(said), "{line}");
    }
}

#[test]
fn a_language_with_a_region_is_taken_as_it_is_written() {
    let home = with_mod(&[
        ("locales/pt-BR/a.ftl", "choice-pt-BR = Português\nscreen-base = Base\nchoice-hunt = Caçada"),
        ("outposts/a.toml", "[[enemy]]\nid = \"dog\"\nname.pt-BR = \"Cão\""),
    ]);
    let (said, warnings) = printed(&home.set("language", "pt-BR"), &["check"]);
    assert!(
        warnings.is_empty() && said.contains("language pt-BR: 2 of ") && said.contains("(100%)"),
        "{said}{warnings}"
    );
}
