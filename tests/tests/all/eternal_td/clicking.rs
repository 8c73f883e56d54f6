//! Playing with the hotbar and the menus.

use mortar_tests::{Game, assert_reloads_change_nothing};
use serde_json::json;

use super::*;

const ALL_TOWERS: u8 = 6;
const START: u8 = 7;
const QUIT: u8 = 8;
const UPGRADE: u8 = 4;
const SELL: u8 = 8;

fn pigs() -> Folder {
    lane(&repeated(2, "entityType=PIG:amount=1")).with_plugin("probe")
}

fn use_air(game: &mut Game, hotbar_slot: u8) {
    game.run(&format!("player console hold {hotbar_slot}\nplayer console use"));
}

fn use_tile(game: &mut Game, hotbar_slot: u8, column: i32, row: i32) {
    game.run(&format!("player console hold {hotbar_slot}\nplayer console use {} 63 {}", 3 * column, 3 * row));
}

fn press(game: &mut Game, slot: u8) {
    game.run(&format!("player console click {slot}"));
}

fn screen(game: &mut Game, part: &str) -> Value {
    game.run("player console status")[part].take()
}

fn buttons(game: &mut Game) -> Vec<String> {
    let items = screen(game, "menu")["items"].take();
    items.as_array().unwrap().iter().map(|item| item["name"].as_str().unwrap().to_owned()).collect()
}

fn hotbar(game: &mut Game) -> Vec<Value> {
    let player = player_id(game);
    game.call(json!(["players.inventory", player])).as_array().unwrap()[..9].to_vec()
}

/// Builds what each marker names, by clicking the marker.
fn play_tutorial(game: &mut Game) {
    game.run("etd menu");
    press(game, 0);
    use_air(game, START);
    while status(game, "state") != "ENDING" {
        while let Some(marker) = entities(game, "armor_stand").pop() {
            let tower = marker["name"].as_str().unwrap().strip_suffix(" here").unwrap();
            use_air(game, ALL_TOWERS);
            let slot = buttons(game).iter().position(|name| name.starts_with(tower)).unwrap();
            game.take_messages();
            press(game, slot as u8);
            let key: u8 = heard(game).split_once("press ").unwrap().1[..1].parse().unwrap();
            let gold = status(game, "gold");
            game.run(&format!("player console hold {}\nplayer console use {}", key - 1, marker["id"]));
            assert_ne!(status(game, "gold"), gold, "{}", heard(game));
        }
        finish_wave(game);
    }
}

#[test]
fn the_tutorial_is_won_by_clicks_alone_whatever_reloads_happen() {
    assert_reloads_change_nothing(&Folder::bundled(), "eternal-td", |game| {
        game.run("player console spawn\ngive console diamond 3");
        play_tutorial(game);
        assert_eq!([status(game, "wave"), status(game, "lives")], [6, 20]);
        assert_eq!(screen(game, "inventory"), json!([{"item": "minecraft:diamond", "count": 3}]));
    });
}

#[test]
fn the_level_menu_has_pages_and_takes_any_text() {
    let folder = pigs();
    let wordy = format!("levelDescription:\n{}", format!("- {}\n", "\u{20ac}".repeat(200)).repeat(40));
    let name = "\u{20ac}".repeat(100);
    folder.write(LANE_LEVEL, lane_level().replace("Lane", &name) + &wordy);
    for number in 10..60 {
        let level = lane_level().replace("Lane", &format!("Z{number}"));
        folder.write(&format!("plugins/EternalTD/levels/z{number}.yml"), level);
    }
    let mut game = Game::sim(&folder);
    assert_has(&game.text("etd join"), "etd join tutorial");
    assert_eq!(screen(&mut game, "menu"), Value::Null, "a stand-in gets text unless it asks for the menu");
    game.run("etd menu");
    assert_eq!(buttons(&mut game)[44..], ["Z50", "Watch a game", "Next page"]);
    press(&mut game, 53);
    assert_eq!(buttons(&mut game)[8..], ["Z59", "Previous page", "Watch a game"]);
    press(&mut game, 1);
    assert_eq!((screen(&mut game, "sidebar")[0].take(), game.faults()), (json!("Z52"), 0));
}

#[test]
fn the_hotbar_shows_prices_and_effects_and_follows_the_prices() {
    let folder = pigs();
    let mut game = joined(&folder);
    let items = hotbar(&mut game);
    let kinds: Vec<&str> =
        items.iter().map(|it| it["item"].as_str().unwrap().trim_start_matches("minecraft:")).collect();
    assert_eq!(kinds, ["arrow", "oak_fence", "sugar", "spyglass", "snowball", "beacon", "chest", "bell", "barrier"]);
    assert_eq!(items[0]["name"], "&aBasic Tower &6(10 gold)");
    assert_has(&items[4]["lore"].to_string(), "30% slow for 2 s");

    // The Basic Tower changes places with the Barricade, and keeps its new one.
    [36, 37, 36].into_iter().for_each(|slot| press(&mut game, slot));
    (0..15).for_each(|index| use_tile(&mut game, 0, index % 12, index / 12 * 2));
    assert_eq!(status(&mut game, "gold"), 150 - 15 * 3);
    assert_eq!(hotbar(&mut game)[1]["name"], "&aBasic Tower &6(11 gold)");

    use_air(&mut game, ALL_TOWERS);
    assert_eq!(buttons(&mut game).len(), 11);
    press(&mut game, 10);
    use_air(&mut game, START);
    let items = hotbar(&mut game);
    assert_eq!([&items[5]["name"], &items[7]["name"]], ["&aNapalm Dispenser &6(41 gold)", "&aNext wave"]);
}

#[test]
fn each_of_a_tiles_nine_blocks_builds_on_it_and_so_does_a_look_from_afar() {
    let folder = pigs();
    let mut game = joined(&folder);
    let tower =
        |game: &mut Game| entities(game, "item_display").iter().map(|it| json!([it["x"], it["z"]])).collect::<Value>();
    for index in 0..9 {
        game.run(&format!("player console use {} 63 {}", 8 + index % 3, 5 + index / 3));
        assert_eq!(tower(&mut game), json!([[9.5, 6.5]]));
        game.run("etd sell 3 2");
    }
    // The eyes are 9 blocks up, and look 45 degrees down to the west.
    game.run("in world_0 tp console 24.5 71.38 0.5");
    let player = player_id(&mut game);
    game.call(json!(["entities.set-look", player, 90, 45]));
    use_air(&mut game, 0);
    assert_eq!(tower(&mut game), json!([[15.5, 0.5]]));
}

#[test]
fn a_towers_body_or_tile_opens_a_menu_that_upgrades_and_sells() {
    let folder = pigs();
    let mut game = joined(&folder);
    use_tile(&mut game, 0, 3, 0);
    game.step(101);
    let body = entities(&mut game, "item_display")[0]["id"].take();
    game.run(&format!("player console use {body}"));
    assert_eq!(buttons(&mut game), ["Basic Tower, tier 1", "Upgrade (40 gold)", "Sell (7 gold)"]);
    press(&mut game, UPGRADE);
    assert_eq!(buttons(&mut game), ["Basic Tower, tier 2", "Upgrade (160 gold)", "Sell (37 gold)"]);
    press(&mut game, UPGRADE);
    assert_has(&heard(&mut game), "That costs 160 gold and you have 100");

    use_tile(&mut game, 1, 3, 0);
    press(&mut game, SELL);
    assert_eq!((status(&mut game, "gold"), screen(&mut game, "menu")), (json!(137), Value::Null));
    assert_eq!(entities(&mut game, "item_display").len(), 0);
}

#[test]
fn a_refused_click_says_why_and_costs_nothing() {
    let folder = pigs();
    let mut game = joined(&folder);
    use_air(&mut game, 0);
    assert_has(&heard(&mut game), "Aim at a tile");
    game.run("etd place barricade 5 0 5 1");
    for (column, row, why) in [(5, 2, "block the last route"), (0, 1, "a start or an end"), (5, 3, "Aim at a tile")] {
        use_tile(&mut game, 0, column, row);
        assert_has(&heard(&mut game), why);
    }
    use_tile(&mut game, 0, 5, 0);
    press(&mut game, UPGRADE);
    assert_has(&heard(&mut game), "A Barricade has no upgrades");
    game.run("etd sell 5 0");
    press(&mut game, SELL);
    assert_has(&heard(&mut game), "There is no tower at 5 0");
    assert_eq!((status(&mut game, "gold"), game.faults()), (json!(147), 0));
}

#[test]
fn the_clock_or_a_command_calls_a_wave_early_and_pays_nothing_for_it() {
    let folder = pigs();
    let mut game = joined(&folder);
    assert_has(&game.refused("etd next"), "etd start");
    use_air(&mut game, START);
    use_air(&mut game, START);
    game.step(1);
    assert_eq!(status(&mut game, "state"), "DEFENSIVE_PHASE");
    assert_has(&game.refused("etd next"), "once they are gone");
    finish_wave(&mut game);
    assert_eq!(game.run("etd next"), json!({"wave": 2}));
    game.step(1);
    assert_eq!([status(&mut game, "state"), status(&mut game, "gold")], [json!("DEFENSIVE_PHASE"), json!(150 + 10)]);

    game.run("etd quit\netd join tutorial\netd start");
    assert_has(&game.refused("etd next"), "etd place basic 3 2");
}

#[test]
fn quitting_asks_first() {
    let folder = pigs();
    let mut game = joined(&folder);
    for (slot, state) in [(2, "STARTING"), (6, "ENDING")] {
        use_air(&mut game, QUIT);
        assert_eq!(buttons(&mut game), ["Keep playing", "Quit"]);
        press(&mut game, slot);
        assert_eq!((status(&mut game, "state"), screen(&mut game, "menu")), (json!(state), Value::Null));
    }
}

#[test]
fn the_sidebar_the_bars_and_the_name_plates_follow_the_game() {
    // The boss has 0.5 x 20 / 2 = 5 health, and the tower takes 1 of it.
    let folder = lane(&format!("baseMobAmount: 20\n{}", repeated(1, "entityType=PIG:boss")));
    let mut game = joined(&folder);
    use_tile(&mut game, 0, 5, 0);
    use_air(&mut game, START);
    game.step(CONSTRUCTION_TICKS / 2);
    assert_eq!(screen(&mut game, "sidebar"), json!(["Lane", "Wave: 1", "Gold: 140", "Lives: 20", "Towers: 1"]));
    assert_eq!(screen(&mut game, "boss_bars"), json!([{"title": "Wave 1 starts in 5 s", "progress": 0.5}]));

    game.step_until(300, |game| entities(game, "pig").first().is_some_and(|boss| boss["health"] == 4.0));
    let bars = screen(&mut game, "boss_bars");
    assert_eq!([&bars[0]["title"], &bars[1]["title"]], ["Boss: pig", "Wave 1: 1 enemy left"]);
    assert_close(&bars[0]["progress"], 0.8);
    assert_has(entities(&mut game, "pig")[0]["name"].as_str().unwrap(), "■■■■■■■■□□");
    finish_game(&mut game);
    assert_eq!([screen(&mut game, "sidebar"), screen(&mut game, "boss_bars")], [json!([]), json!([])]);
}

#[test]
fn every_enemy_of_wave_100_wears_its_element() {
    let folder = lane(&repeated(100, "entityType=PIG:amount=1"));
    let mut game = joined(&folder);
    game.run("etd setwave 100");
    game.step_until(CONSTRUCTION_TICKS + 50, |game| !entities(game, "pig").is_empty());
    assert_eq!(entities(&mut game, "pig")[0]["name"], "Earth ■■■■■■■■■■ ◆◆◆◆◆");
}
