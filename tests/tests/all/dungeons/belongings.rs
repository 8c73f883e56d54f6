//! What members leave in a run.

use super::*;
use crate::games::{empty_inventory, hold_without_room, inventory, throw};

const CHEST: &str = "chests:\n  prize: {location: [4, 64, 10], manualMode: true, lootTable: [bread]}\n\
                     onStart: {lootChest: prize}\n";
/// The first slot of the hotbar, in a chest's window.
const HOTBAR: u32 = 54;

fn store(game: &mut Game, name: &str, item: &str) {
    game.run(&format!("give {name} {item}\nplayer {name} use 4 64 10\nplayer {name} click {HOTBAR} shift"));
    assert_eq!(inventory(game, name), [""; 0]);
}

#[test]
fn each_gets_back_what_they_dropped_however_they_leave() {
    for isolation in ["", SLOTS] {
        let folder = pit(&format!("{isolation}rejoinTicks: 5"));
        for ending in [
            "as Alex dungeon leave\nas Sam dungeon leave",
            "dungeon close 1",
            "in world tp Alex 0 64 0\nin world tp Sam 0 64 0",
            "player Alex leave\nplayer Sam leave\ntick step 10\nplayer Alex spawn\nplayer Sam spawn",
            "plugin disable dungeons\ntick step 6100\nplugin enable dungeons\ndungeon close 1",
        ] {
            let mut game = party(&folder, &["Alex", "Sam"]);
            enter(&mut game, "pit", &["Kim"]);
            go(&mut game, "Sam", HALL);
            for (name, item) in [("Alex", "diamond_sword"), ("Sam", "bow")] {
                throw(&mut game, name, item);
            }
            go(&mut game, "Alex Sam", VAULT);
            game.run(ending);
            let things = ["Alex", "Sam", "Kim"].map(|name| inventory(&mut game, name).join(", "));
            assert_eq!((things, game.faults()), (["1 diamond_sword", "1 bow", ""].map(String::from), 0), "{ending}");
        }
    }
}

#[test]
fn what_is_put_in_a_chest_comes_back_and_the_loot_stays() {
    let folder = pit(CHEST);
    let mut game = party(&folder, &["Alex", "Sam"]);
    store(&mut game, "Alex", "diamond_sword");
    store(&mut game, "Sam", "bread 3");
    game.run("as Alex dungeon leave");
    assert_eq!(loot_at(&mut game, "pit_run_1", [4, 64, 10]), ["4 bread"]);
    game.run("as Sam dungeon leave");
    assert_eq!([inventory(&mut game, "Alex"), inventory(&mut game, "Sam")], [["1 diamond_sword"], ["3 bread"]]);
}

#[test]
fn a_refill_gives_back_what_was_put_in_the_chest() {
    let refill = "entityType: PIG, onCleared: {lootChest: prize, triggerMode: REPEATABLE}";
    let folder = pit(&format!("{CHEST}{}", pack(refill)));
    let mut game = party(&folder, &["Alex"]);
    store(&mut game, "Alex", "diamond_sword");
    go(&mut game, "Alex", HALL);
    kill_all(&mut game, "pig");
    game.run("tick step 20\nas Alex dungeon leave");
    assert_eq!(inventory(&mut game, "Alex"), ["1 diamond_sword"]);
}

#[test]
fn placed_blocks_come_back_once() {
    let folder = pit("allowBuilding: true");
    let mut game = party(&folder, &["Alex"]);
    game.run("give Alex oak_planks 3\nplayer Alex use 5 63 10\nplayer Alex use 5 63 12\nplayer Alex break 5 64 12");
    assert_eq!(inventory(&mut game, "Alex"), ["1 oak_planks"]);
    game.run("as Alex dungeon leave");
    assert_eq!(inventory(&mut game, "Alex"), ["3 oak_planks"]);
}

#[test]
fn what_the_mouse_holds_on_leaving_comes_back() {
    let folder = pit("");
    let mut game = party(&folder, &["Alex"]);
    hold_without_room(&mut game, "Alex", "diamond_sword");
    game.run("as Alex dungeon leave");
    empty_inventory(&mut game, "Alex");
    game.run("player Alex close");
    assert_eq!(inventory(&mut game, "Alex"), ["1 diamond_sword"]);
}

#[test]
fn a_dropped_item_is_its_throwers_though_another_stands_on_the_same_spot() {
    let folder = pit("");
    let mut game = party(&folder, &["Alex", "Sam"]);
    throw(&mut game, "Sam", "bow");
    game.run("as Alex dungeon leave\nas Sam dungeon leave");
    assert_eq!([inventory(&mut game, "Alex"), inventory(&mut game, "Sam")], [vec![], vec!["1 bow"]]);
}

#[test]
fn a_players_own_gear_goes_in_with_them_and_comes_back() {
    let folder = pit("");
    let mut game = Game::sim(&folder);
    game.run("player Alex spawn\ngive Alex iron_pickaxe[damage=17]\ngive Alex cooked_beef 5");
    game.run("player Alex equip iron_chestplate");
    let gear = |game: &mut Game| {
        let status = game.run("player Alex status");
        json!([status["inventory"], status["equipment"]])
    };
    let before = gear(&mut game);
    assert_has(&before.to_string(), &["iron_pickaxe", "damage=17", "cooked_beef", "iron_chestplate"]);
    game.run("as Alex dungeon enter pit\ntick step 5");
    assert_eq!((world_of(&mut game, "Alex"), gear(&mut game)), ("pit_run_1".to_owned(), before.clone()));
    game.run("as Alex dungeon leave\ntick step 5");
    assert_eq!((world_of(&mut game, "Alex"), gear(&mut game)), ("world".to_owned(), before));
}
