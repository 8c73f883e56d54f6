//! The settings and lists that decide who may connect. `tests/clients/` has the tests with real clients.

use mortar_tests::{Folder, Game, mortar};
use serde_json::json;

use crate::MORTAR;

#[test]
fn offline_mode_beyond_loopback_needs_an_explicit_opt_in() {
    let folder = Folder::empty().with_file("server.yml", "auth: offline\nlisten: 0.0.0.0:25565\n");
    let checked = mortar(MORTAR, &["check", folder.path().to_str().unwrap()], "");
    assert!(
        checked.stdout.starts_with("server.yml:2: error") && checked.stdout.contains("allow-offline-on-any-address")
    );
    for fix in ["auth: online", "allow-offline-on-any-address: yes"] {
        folder.write("server.yml", format!("listen: 0.0.0.0:25565\n{fix}\n"));
        assert_eq!(mortar(MORTAR, &["check", folder.path().to_str().unwrap()], "").status, Some(0), "{fix}");
    }

    let folder = Folder::empty();
    let refusal = Game::sim(&folder).server.listen(Some(([0, 0, 0, 0], 0).into())).unwrap_err();
    assert!(refusal.to_string().contains("allow-offline-on-any-address"));
}

#[test]
fn vanilla_lists_are_read_and_commands_outlast_them() {
    let ops =
        json!([{ "uuid": "00000000-0000-4000-8000-000000000001", "name": "Alex", "level": 4 }, { "name": "Sam" }]);
    let bans = json!([{ "name": "Robin", "expires": "2031-05-06 07:08:09 +0200", "reason": "Griefing" }]);
    let folder = Folder::empty()
        .with_file("ops.json", ops.to_string())
        .with_file("banned-players.json", format!("\u{feff}{bans}"));
    let mut game = Game::with_save(&folder);
    let ban = game.server.universe().players.account_for("robin", None).unwrap().ban.clone().unwrap();
    // `date -u -d '2031-05-06 05:08:09' +%s`
    assert_eq!((ban.reason.as_str(), ban.expires), ("Griefing", Some(1935810489)));
    game.run("deop Sam\npermission add Sam mortar.command.summon\nwhitelist add Kim");
    game.stop();

    folder.write("banned-players.json", "[]");
    folder.write("whitelist.json", "[\n{\"name\": }]");
    let mut game = Game::with_save(&folder);
    assert!(game.take_logs()[0].starts_with("whitelist.json:2:"));
    assert_eq!(game.run("permission list Alex")["operator"], true);
    assert_eq!(game.run("permission list Sam"), json!({ "permissions": ["mortar.command.summon"], "operator": false }));
    assert_eq!(
        [game.run("banlist"), game.run("whitelist list")],
        [json!({ "players": [], "bans": [] }), json!({ "players": ["kim"] })]
    );
    game.run("player Sam spawn\nas Sam summon pig");
    assert!(game.refused("as Sam kill @e").contains("mortar.command.kill"));
}

#[test]
fn a_chest_keeps_its_items_across_a_restart_and_spills_them_when_broken() {
    let folder = Folder::empty();
    let mut game = Game::with_save(&folder);
    // With a chest open, the hotbar starts at slot 54.
    game.run("setblock 2 64 0 chest\nplayer Alex spawn\ngive Alex diamond 5\nplayer Alex use 2 64 0\nplayer Alex click 54 shift");
    assert_eq!(game.run("player Alex status")["inventory"], json!([]));
    game.stop();

    let mut game = Game::with_save(&folder);
    let alex = game.run("player Alex break 2 64 0\nplayer Alex walk 2 64 0\ntick step 40\nplayer Alex status");
    assert_eq!(
        alex["inventory"],
        json!([{ "item": "minecraft:diamond", "count": 5 }, { "item": "minecraft:chest", "count": 1 }])
    );
}
