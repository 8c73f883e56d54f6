use mortar_tests::{Folder, Game};
use serde_json::json;

use super::heard;

#[test]
fn a_group_gives_its_permissions_to_its_members_and_is_saved() {
    let folder = Folder::empty();
    let mut game = Game::with_save(&folder);
    game.run("player Alex spawn\n player Bo spawn\n permission group add Staff mortar.command.time");
    game.run("permission group join staff Alex");
    game.stop();
    let mut game = Game::with_save(&folder);
    game.run("as Alex time set noon");
    assert!(game.refused("as Bo time set noon").contains("mortar.command.time"));
    let listed = json!([{ "name": "staff", "permissions": ["mortar.command.time"], "members": ["alex"] }]);
    assert_eq!(game.run("permission group list"), listed);
    game.run("permission group join staff *\n as Bo time set noon\n permission group leave staff *");
    assert!(game.refused("permission group join stuff Bo").contains("did you mean staff?"));
    game.run("permission group delete staff\n permission group add staff mortar.command.time");
    game.refused("as Alex time set noon");
}

#[test]
fn a_mistyped_permission_is_refused_and_the_real_ones_are_listed() {
    let folder = Folder::bundled();
    let mut game = Game::sim(&folder);
    for (typed, advice) in [
        ("eternaltd.amdin", "did you mean eternaltd.admin?"),
        ("mortar.command.gamemod", "did you mean mortar.command.gamemode?"),
        ("minecraft.command.give", "did you mean mortar.command.give?"),
        ("mortar.everything", "`permission list`"),
    ] {
        assert!(game.refused(&format!("permission add Alex {typed}")).contains(advice), "{typed}");
    }
    assert!(game.text("permission add Alex loot.rare").contains("No command asks"));
    let given = game.run("permission add Alex eternaltd.admins force\n permission add Alex elitemobs.*");
    assert_eq!(given["permissions"], json!(["elitemobs.*", "eternaltd.admins", "loot.rare"]));
    let real = game.run("permission list")["permissions"].as_array().unwrap().clone();
    assert!(
        ["eternaltd.admin", "mortar.build.anywhere", "mortar.command.tp"].iter().all(|it| real.contains(&json!(it)))
    );
}

#[test]
fn a_timed_ban_is_listed_with_its_reason_until_it_ends() {
    let folder = Folder::empty();
    let mut game = Game::sim(&folder);
    game.run("tempban Alex 1d12h Lava casts\n ban Bo &cGriefing\n ban-ip ::ffff:192.0.2.7 Bots");
    let all = "Banned:\nalex: Lava casts (ends in 1d12h)\nbo: &cGriefing\n192.0.2.7: Bots";
    assert_eq!(game.text("banlist"), all);
    assert_eq!(game.run("clock add 35h\n banlist players")["players"], json!(["alex", "bo"]));
    assert_eq!(game.run("clock add 1h\n banlist")["players"], json!(["bo"]));
    assert_eq!(game.text("pardon-ip 192.0.2.7\n banlist ips"), "Banned: nobody");
    assert!(game.refused("tempban Alex soon").contains("not a time"));
    assert!(game.refused("ban-ip Nobody").contains("neither an address nor a player"));
}

#[test]
fn a_mute_stops_every_way_of_speaking_until_it_ends() {
    let folder = Folder::empty();
    let mut game = Game::sim(&folder);
    game.run("player Alex spawn\n player Bo spawn\n mute alex 10m Shouting\n player Alex leave\n player Alex spawn");
    heard(&mut game);
    game.attempt("player Alex chat hi");
    game.run("as Alex me waves");
    assert_eq!(heard(&mut game), ["Alex: You are muted: Shouting (ends in 10m)"; 2]);
    assert_eq!(game.refused("as Alex msg Bo psst"), "You are muted: Shouting (ends in 10m)");
    game.run("clock add 10m\n player Alex chat hi\n mute Bo\n unmute Bo\n player Bo chat yo");
    assert_eq!(heard(&mut game), ["@a: <Alex> hi", "Bo: You are muted: Muted by an operator", "@a: <Bo> yo"]);
    assert!(game.refused("mute Alex 10 minutes").contains("not a time"));
}

#[test]
fn while_saving_is_off_the_files_stay_as_they_are() {
    let folder = Folder::empty();
    let mut game = Game::with_save(&folder);
    game.run("setblock 0 70 0 stone\n save-off\n setblock 0 71 0 stone");
    game.server.autosave();
    // As a crash would leave it.
    drop(game);
    let mut game = Game::with_save(&folder);
    assert_eq!([game.text("block 0 70 0"), game.text("block 0 71 0")], ["minecraft:stone", "minecraft:air"]);
    game.run("save-off\n save-on\n setblock 0 71 0 stone");
    game.server.autosave();
    drop(game);
    assert_eq!(Game::with_save(&folder).text("block 0 71 0"), "minecraft:stone");
}
