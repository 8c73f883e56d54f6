//! A save of format 1 that game clients played in. `tests/released/README.md` says what they did.

use std::fs::File;

use mortar_save::ScratchCopy;
use mortar_tests::{Folder, Game, assert_has, block, mortar};
use serde_json::{Value, json};

use super::{SAVE, damage::flip_a_bit_in};
use crate::MORTAR;

const RELEASED: &str = concat!(env!("CARGO_MANIFEST_DIR"), "/released/1.0.0");
const LOG: &str = "saves/game.db-wal";
const DUNES: u32 = 1;

fn played() -> Folder {
    let folder = Folder::probed().with_settings("", "main-world: dunes\nregeneration-ticks: 0");
    let file = File::open(format!("{RELEASED}/played.zip")).unwrap();
    zip::ZipArchive::new(file).unwrap().extract(folder.path()).unwrap();
    folder
}

/// With its log folded in, as a clean stop or a backup of 1.0.0 leaves it.
fn played_and_stopped() -> Folder {
    let folder = played();
    let copy = ScratchCopy::of(&folder.path().join(SAVE)).unwrap();
    [SAVE, LOG].into_iter().for_each(|file| folder.remove(file));
    copy.write_to(&folder.path().join(SAVE)).unwrap();
    folder
}

fn format_of(folder: &Folder, save: &str) -> i32 {
    ScratchCopy::of(&folder.path().join(save)).unwrap().reader.format().unwrap()
}

fn stack(item: &str, count: u8, name: Option<&str>, lore: &[&str]) -> Value {
    json!({ "item": format!("minecraft:{item}"), "count": count, "name": name, "lore": lore })
}

/// Returns each stack with its slot.
fn filled(slots: Value) -> Value {
    let slots = slots.as_array().unwrap().iter().enumerate();
    slots.filter(|(_, stack)| !stack.is_null()).map(|(slot, stack)| json!([slot, stack])).collect()
}

#[track_caller]
fn assert_land_is_as_played(game: &mut Game) {
    for (place, name) in [
        ("3 64 3", "chest[facing=south"),
        ("5 64 3", "oak_sign"),
        ("7 64 3", "gold_block"),
        ("10 64 12", "chest"),
        ("12 64 10", "cobblestone"),
        ("1 63 10", "air"),
        ("2 63 10", "sandstone"),
        ("20 64 3", "chest[facing=south"),
        ("40 64 -40 plain", "oak_log[axis=z]"),
    ] {
        assert_has(&game.text(&format!("block {place}")), &[&format!("minecraft:{name}")]);
    }
    let mut chest = |x, z| filled(game.call(json!(["blocks.chest-items", DUNES, block(x, 64, z)])));
    assert_eq!(chest(10, 12), json!([[0, stack("diamond", 3, Some("&bHeirloom"), &["From the old server"])]]));
    assert_eq!(chest(20, 3), json!([[0, stack("apple", 5, None, &[])]]));

    let drops = game.run("entities @e[type=item]");
    assert_eq!((drops.as_array().unwrap().len(), &drops[0]["z"]), (1, &json!(10.5)));
    assert_eq!(game.call(json!(["entities.dropped-items", drops[0]["id"]])), stack("emerald", 4, Some("&aLucky"), &[]));
}

#[track_caller]
fn assert_access_is_as_played(game: &mut Game) {
    let banned = game.run("banlist")["players"].take();
    assert!(["lavacaster", "mallory"].iter().all(|name| banned.as_array().unwrap().contains(&json!(name))), "{banned}");
    assert_eq!(game.run("whitelist list")["players"], json!(["bob", "carol"]));
    let players = &game.server.universe().players;
    assert!(players.access().is_whitelist_on);
    // An account is found by its UUID under any name.
    let account = |uuid| players.account_for("Renamed", Some(uuid)).unwrap();
    assert!(account("a11ce000-0000-4000-8000-000000000001").is_operator);
    let bob = account("b0b00000-0000-4000-8000-000000000002");
    assert!(bob.is_whitelisted && !bob.is_operator && bob.permissions.iter().eq(["eternaltd.admin"]));
    assert_eq!(account("bad00000-0000-4000-8000-000000000003").ban.as_ref().unwrap().reason, "Griefing");
    // The first second of the year 2100.
    assert_eq!(players.account_for("Lavacaster", None).unwrap().ban.as_ref().unwrap().expires, Some(4_102_444_800));
}

#[track_caller]
fn assert_players_are_as_played(game: &mut Game) {
    assert_eq!(game.run("list")["players"], json!([]));
    let alice = game.run("player Alice spawn\n entities Alice")[0].take();
    assert_eq!([&alice["x"], &alice["z"]], [20.5, 5.5]);
    assert_eq!(
        filled(game.call(json!(["players.inventory", alice["id"]]))),
        json!([
            [0, stack("cobblestone", 4, None, &[])],
            [2, stack("iron_sword", 1, Some("&cSandslicer"), &["Sharp", "Gritty"])],
            [9, stack("apple", 7, None, &[])],
        ])
    );
    assert_eq!(
        ["Head", "Chest", "OffHand"].map(|slot| game.call(json!(["entities.equipment", alice["id"], slot]))),
        [
            stack("iron_helmet", 1, None, &[]),
            stack("diamond_chestplate", 1, Some("&6Dune plate"), &[]),
            stack("shield", 1, None, &[]),
        ]
    );

    let bob = game.run("player Bob spawn\n entities Bob")[0].take();
    assert_eq!([&bob["x"], &bob["z"], &bob["health"]], [28.5, 12.5, 15.0]);
    assert_eq!(filled(game.call(json!(["players.inventory", bob["id"]]))), json!([[0, stack("bread", 6, None, &[])]]));
    assert_eq!(game.call(json!(["players.info", bob["id"]]))["game_mode"], "Adventure");
    let effect = game.call(json!(["entities.effects", bob["id"]]))[0].take();
    assert_eq!((&effect["effect"], &effect["amplifier"]), (&json!("minecraft:speed"), &json!(1)));
    game.run("player Alice leave\n player Bob leave");
}

#[track_caller]
fn assert_is_as_played(game: &mut Game) {
    assert_eq!(game.tick(), 288);
    assert_land_is_as_played(game);
    assert_access_is_as_played(game);
    assert_players_are_as_played(game);
}

#[test]
fn all_that_clients_did_in_1_0_0_is_there_after_the_migration_and_after_a_restart() {
    let folder = played();
    let mut game = Game::with_save(&folder);
    let kept = format!("saves/kept/{}/{SAVE}", folder.names_in("saves/kept")[0]);
    assert_has(&game.take_log_with("migrated"), &["from format 1 to format 2", &kept]);
    assert_is_as_played(&mut game);
    game.stop();
    assert_eq!([SAVE, &kept].map(|save| format_of(&folder, save)), [2, 1]);
    assert_eq!(folder.names_in("saves"), ["game.db", "game.lock", "kept"]);

    let mut game = Game::with_save(&folder);
    assert_is_as_played(&mut game);
    assert_eq!(folder.names_in("saves/kept").len(), 1);
}

#[test]
fn the_kept_file_can_be_restored_in_its_old_format_with_the_bans_made_since() {
    let folder = played();
    let mut game = Game::with_save(&folder);
    game.run("setblock 12 64 10 lava\n ban Eve Lava everywhere");
    game.stop();
    let kept = folder.text_of(&format!("saves/kept/{}/{SAVE}", folder.names_in("saves/kept")[0]));
    assert_has(
        &mortar(MORTAR, &["restore", &kept, &folder.text_of("")], "").stdout,
        &["tick 288", "stay as they were"],
    );
    assert_eq!(format_of(&folder, SAVE), 1);

    let mut game = Game::with_save(&folder);
    assert_is_as_played(&mut game);
    assert_eq!(game.run("banlist")["players"], json!(["eve", "lavacaster", "mallory"]));
}

#[test]
fn bans_are_carried_from_a_save_of_format_1_into_a_new_backup() {
    let other = Folder::empty();
    Game::with_save(&other).stop();
    let folder = played();
    assert_eq!(mortar(MORTAR, &["restore", &other.text_of(SAVE), &folder.text_of("")], "").status, Some(0));
    other.write(SAVE, folder.read(SAVE));
    assert_eq!(Game::with_save(&other).run("banlist")["players"], json!(["lavacaster", "mallory"]));
}

#[test]
fn commands_that_only_read_leave_a_save_of_format_1_as_it_is() {
    let folder = played();
    let before = [SAVE, LOG].map(|file| folder.read(file));
    for (command, said) in [("check", "the save: 0 errors"), ("sim", ""), ("upgrade", ""), ("repair", "is sound")] {
        let finished = mortar(MORTAR, &[command, &folder.text_of("")], "");
        assert_eq!(finished.status, Some(0), "{command}: {}", finished.stderr);
        assert_has(&finished.stdout, &[said]);
        assert!([SAVE, LOG].map(|file| folder.read(file)) == before && !folder.has("saves/kept"), "{command}");
    }
}

#[test]
fn a_damaged_chunk_of_format_1_is_closed_and_does_not_stop_the_start() {
    let folder = played_and_stopped();
    flip_a_bit_in(&folder, "chunk", "2/2/-3");
    let damaged = folder.read(SAVE);
    let mut game = Game::with_save(&folder);
    assert_has(&game.take_log_with("migrated"), &["damaged", "`mortar repair`"]);
    assert_has(&game.refused("block 40 64 -40 plain"), &["closed"]);
    assert_players_are_as_played(&mut game);
    game.stop();
    assert!(folder.read(&format!("saves/kept/{}/{SAVE}", folder.names_in("saves/kept")[0])) == damaged);
    assert_has(&mortar(MORTAR, &["check", &folder.text_of("")], "").stdout, &["x=32 z=-48 in the world plain"]);
}

#[test]
fn other_damage_to_format_1_stops_the_start_until_it_is_repaired() {
    let folder = played_and_stopped();
    flip_a_bit_in(&folder, "person", "carol");
    let damaged = folder.read(SAVE);
    assert_has(&Game::try_with_save(&folder).err().unwrap(), &["person carol", "left as it is"]);
    assert!(folder.read(SAVE) == damaged);

    assert_has(&mortar(MORTAR, &["repair", &folder.text_of("")], "").stdout, &["of the player carol", "Repaired"]);
    let mut game = Game::with_save(&folder);
    game.run("whitelist add Carol");
    assert_is_as_played(&mut game);
}

#[test]
fn a_start_that_fails_after_the_migration_still_says_where_the_old_file_is() {
    let folder = played().with_file("server.yml", "regeneration-ticks: often");
    assert_has(&Game::try_with_save(&folder).err().unwrap(), &["server.yml", "was migrated", "saves/kept/"]);
}

#[cfg(unix)]
#[test]
fn a_full_disk_stops_the_migration_and_loses_nothing() {
    let before = std::fs::read(format!("{RELEASED}/game.db")).unwrap();
    let folder = Folder::empty().with_file(SAVE, &before);
    // No file may grow past 48 KiB, and the new save needs twice that.
    let script = r#"ulimit -f 96 && exec "$0" run --listen 127.0.0.1:0 --web off "$1""#;
    let finished = mortar("sh", &["-c", script, MORTAR, &folder.text_of("")], "stop\n");
    assert_eq!(finished.status, Some(1));
    assert_has(&finished.stderr, &[SAVE, "could not be migrated", "full"]);
    assert!(folder.read(SAVE) == before && !folder.has("saves/game.partial"));
    assert_eq!(Game::with_save(&folder).tick(), 300);
}
