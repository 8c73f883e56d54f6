//! The bundled games, on land that the server cannot read for a while.

use mortar_save::{Batch, SaveWriter};
use mortar_tests::{Folder, Game, assert_has};

use crate::games::{SAVE, saved_rows};

const ARENA: &str = "worlds/arena.schem";
const TUTORIAL: &str = "plugins/EternalTD/worlds/etd_tutorial.schem";

/// With the world `arena`, whose floor is at y = 7 from 25 25 to 55 43.
fn folder() -> Folder {
    let folder = Folder::bundled().with_settings("", "");
    folder.write(ARENA, folder.read(TUTORIAL));
    folder
}

/// Restarts without a template, runs `meanwhile`, and puts the template back.
fn without(path: &str, folder: &Folder, game: Game, meanwhile: impl FnOnce(&mut Game)) -> Game {
    let template = folder.read(path);
    game.stop();
    folder.remove(path);
    let mut game = Game::with_save(folder);
    meanwhile(&mut game);
    assert_eq!(game.faults(), 0, "{:#?}", game.take_logs());
    folder.write(path, template);
    game
}

fn block(game: &mut Game, place: &str) -> String {
    game.run(&format!("block {place}"))["block"].as_str().unwrap().replace("minecraft:", "")
}

#[test]
fn a_horde_goes_around_a_closed_chunk() {
    let folder = folder();
    let mut game = Game::with_save(&folder);
    game.run("setblock 0 70 0 gold_block");
    game.stop();
    let mut garbled = Batch::default();
    garbled.set("chunk", saved_rows(&folder, "chunk").remove(0).0, Some(vec![0; 9]));
    SaveWriter::open(&folder.path().join(SAVE)).unwrap().write(&garbled).unwrap();

    let mut game = Game::with_save(&folder);
    assert_has(&game.refused("block 0 70 0"), &["closed"]);
    game.run("summon villager 22 64 8 {NoAI:1}\nsiege spawn 1 -6 64 8");
    game.step_until(900, |game| game.run("entities @e[type=villager]")[0]["health"] != 20.0);
    assert_eq!((game.run("siege status")["blocks_placed"].take(), game.faults()), (0.into(), 0));
}

#[test]
fn a_stopped_siege_takes_its_dirt_away_when_the_land_opens() {
    let folder = folder();
    let mut game = Game::with_save(&folder);
    game.run("in arena fill 39 8 33 41 14 35 bedrock\nin arena summon villager 40 15 34 {NoAI:1}");
    game.run("in arena siege spawn 1 34 8 34");
    game.step_until(400, |game| block(game, "38 8 34 arena") == "dirt");
    let mut game = without(ARENA, &folder, game, |game| {
        game.step(700);
        assert_has(&game.text("siege stop"), &["go when it opens"]);
    });
    game.step(140);
    assert_eq!(block(&mut game, "38 8 34 arena"), "air");
}

#[test]
fn a_tower_defence_waits_for_its_world() {
    let folder = folder();
    let mut game = Game::with_save(&folder);
    game.run("etd join orchard\netd start\ntick step 220");
    let before = game.run("etd status");
    let mut game = without("plugins/EternalTD/worlds/etd_orchard.schem", &folder, game, |game| {
        game.step(600);
    });
    game.step_until(100, |game| game.state_of("eternal-td") == "running");
    assert_eq!(game.run("etd status"), before);
    game.step_until(600, |game| game.run("etd status")["lives"] != before["lives"]);
    assert_eq!(game.faults(), 0);
}

#[test]
fn a_member_is_taken_in_when_their_dungeon_opens() {
    let folder = folder();
    let mut game = Game::with_save(&folder);
    game.run("player Alex spawn\nas Alex dungeon enter crypt\nplayer Alex leave");
    let mut game = without("plugins/Dungeons/templates/crypt.schem", &folder, game, |game| {
        assert_eq!(game.run("tick step 6100\nplayer Alex spawn\ntick step 50\nentities Alex")[0]["world"], "world");
    });
    game.step_until(100, |game| game.run("entities Alex")[0]["world"] == "crypt_run_1");
}

#[test]
fn an_arena_is_taken_down_when_its_land_opens() {
    let boss = "isRegionalBoss: true\nspawnLocations: ['arena,40,8,34']\nspawnCooldown: 9\n\
                onSpawnBlockStates: ['2,0,0/minecraft:stone']\nonRemoveBlockStates: ['2,0,0/minecraft:air']";
    let folder = folder().with_file("plugins/EliteMobs/custombosses/a.yml", boss);
    let mut game = Game::with_save(&folder);
    game.step(5);
    assert_eq!(block(&mut game, "42 8 34 arena"), "stone");
    let mut game = without(ARENA, &folder, game, |game| drop(game.run("em kill\ntick step 150")));
    game.step(140);
    assert_eq!(block(&mut game, "42 8 34 arena"), "air");
}
