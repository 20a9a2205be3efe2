use crate::support::stage::*;

#[test]
fn there_are_four_actions_and_no_exit() {
    let (_server, mut bot) = stage(hunting("stealth", lurker()));
    assert_eq!(bot.last.choices(), ["flee", "hide", "stone", "sneak"]);
    let labels: Vec<_> = (0..4).map(|key| bot.ok("ru")["choices"][key]["label"].clone()).collect();
    assert_eq!(labels, ["Убежать", "Затаиться", "Отвлечь камнем", "Обойти за спину"]);
    bot.refused("exit", "in_combat");
}
