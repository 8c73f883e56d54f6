//! Making a level with commands.

use mortar_tests::Game;

use super::*;

const MEADOW: &str = "plugins/EternalTD/levels/meadow.yml";

#[test]
fn a_floor_becomes_a_level_that_can_be_played() {
    let folder = Folder::bundled();
    let mut game = Game::with_save(&folder);
    // A pit at the centre of tile 1 0, and a pillar on tile 2 1.
    game.run("setblock -2 63 1 air\nsetblock 1 64 4 stone");
    assert_has(&game.refused("etd register meadow"), "etd selectfloor");
    assert_has(&game.text("etd selectfloorcoordinates 5 64 8 -6 64 0"), "4 by 3 tiles");

    assert_has(&game.text("etd register meadow test"), "Found 10 tiles");
    assert_eq!(entities(&mut game, "armor_stand").len(), 10);
    assert!(!folder.path().join(MEADOW).exists());
    game.step(600);
    assert_eq!(entities(&mut game, "armor_stand").len(), 0);

    assert_has(&game.text("etd register meadow"), "etd register start");
    assert_has(&game.refused("etd join meadow"), "the level has no start");
    assert_has(&game.refused("etd register start 1 0"), "not a tile");
    assert_has(&game.text("tp console -5.9 64 0.1\netd register start"), "etd register end");
    assert_has(&game.text("etd register end 3 0"), "etd join meadow");
    assert_has(&folder.read_text(MEADOW), "startLocation:\n- world,-5,64,1,0,0\nendLocation:\n- world,4,64,1,0,0\n");

    let grid = " 0  S     .  E\n 1  >  v     ^\n 2  .  >  >  ^";
    assert_has(&game.text("etd showselection meadow"), grid);
    game.stop();
    assert_has(&Game::sim(&folder).text("etd join meadow"), grid);
}

#[test]
fn two_clicks_select_the_same_floor_as_coordinates() {
    let folder = Folder::bundled();
    let mut game = Game::with_save(&folder);
    game.run("etd selectfloorcoordinates 0 64 0 5 64 2\netd register meadow");
    let by_coordinates = folder.read_text(MEADOW);
    folder.remove(MEADOW);

    game.run("etd selectfloorcoordinates 30 64 30 40 64 40\netd selectfloor\ntp console 3 64 1");
    game.run("player console use 0 63 0\nplayer console use 5 63 2");
    assert_has(&heard(&mut game), "Selected 2 by 1 tiles");
    game.run("etd register meadow");
    assert_eq!(folder.read_text(MEADOW), by_coordinates);
}

#[test]
fn registering_again_keeps_the_rest_of_the_file_and_a_gate_named_twice_goes() {
    let before = format!("# Mine\n{}", lane_level());
    let folder = lane(&repeated(1, "entityType=PIG")).with_file(LANE_LEVEL, &before);
    let mut game = Game::with_save(&folder);
    game.run("etd selectfloorcoordinates -1 64 -1 34 64 7\netd register lane.yml");
    assert_has(&game.text("etd register start 0 0"), "Added");
    assert_has(&game.text("etd register start 0 0"), "Removed");
    assert_eq!(folder.read_text(LANE_LEVEL), before);
}

#[test]
fn the_bundled_worlds_survey_to_their_level_files() {
    let folder = Folder::bundled();
    let mut game = Game::with_save(&folder);
    for (level, columns, rows) in [("tutorial", 11, 7), ("orchard", 15, 11), ("caldera", 17, 13)] {
        let path = format!("plugins/EternalTD/levels/{level}.yml");
        let before = folder.read_text(&path);
        let schematic = folder.path().join(format!("plugins/EternalTD/worlds/etd_{level}.schem"));
        game.run(&format!("world import etd_{level} {}", schematic.display()));
        let shown = game.text(&format!("etd showselection {level}"));
        let origin = shown.split_once("is at ").unwrap().1.split(' ').take(3).map(|word| word.parse().unwrap());
        let [x, y, z] = <[i32; 3]>::try_from(origin.collect::<Vec<_>>()).unwrap();
        let corners = format!("{} {y} {} {} {y} {}", x - 1, z - 1, x + 3 * columns - 2, z + 3 * rows - 2);
        game.run(&format!("in etd_{level} etd selectfloorcoordinates {corners}\netd register {level}"));
        assert_eq!(folder.read_text(&path), before);
    }
}

#[test]
fn what_cannot_be_a_level_is_refused_with_the_reason() {
    let folder = Folder::bundled().with_settings("", "grants: {eternal-td: [write-files]}");
    let mut game = Game::sim(&folder);
    assert_has(&game.refused("etd register start"), "Choose the level first");
    assert_has(&game.refused("etd selectfloorcoordinates 0 64 0 1 64 9"), "2 by 10 blocks");
    assert_has(&game.refused("etd selectfloorcoordinates -29000000 64 0 29000000 64 9"), "from 3 to 192");
    game.run("etd selectfloorcoordinates 0 90 0 8 90 8");
    assert_has(&game.refused("etd register meadow"), "no floor at y = 90");
    game.run("etd selectfloorcoordinates 0 64 0 191 64 191");
    assert_has(&game.text("etd register meadow test"), "4096 tiles");
    game.run(
        "player Alex spawn\npermission add Alex eternaltd.admin\nas Alex etd selectfloorcoordinates 0 64 0 191 64 191",
    );
    assert_has(
        &game.refused("as Alex etd register meadow"),
        "too much to read in a tick, so an operator or the console",
    );
    assert_has(&game.refused("etd register a:b"), "cannot name a level");
    game.run("etd selectfloorcoordinates 0 64 0 191 64 191\netd register meadow\netd register meadow");
    game.run(
        "etd register start 0 0\netd register end 63 63\netd join meadow\netd selectfloorcoordinates 0 64 0 8 64 8",
    );
    assert_has(&game.refused("etd register meadow"), "one game's copy");
    assert_eq!(game.faults(), 0);
}

#[test]
fn registering_over_a_level_of_another_world_keeps_a_copy() {
    let (folder, orchard) = (Folder::bundled(), "plugins/EternalTD/levels/orchard.yml");
    let (mut game, original) = (Game::with_save(&folder), folder.read(orchard));
    assert_has(&game.text("etd selectfloorcoordinates 0 64 0 29 64 14\netd register orchard"), "orchard.yml.bak");
    game.run("etd register orchard");
    assert_eq!(folder.read(&format!("{orchard}.bak")), original);
}

#[test]
fn a_new_level_gets_its_own_wave_file_without_a_reload_and_says_when_it_borrows_one() {
    let folder = Folder::bundled();
    let mut game = Game::with_save(&folder);
    folder.write("plugins/EternalTD/waves/meadow_waves.yml", folder.read("plugins/EternalTD/waves/tutorial_waves.yml"));
    assert_has(&game.text("etd selectfloorcoordinates 0 64 0 11 64 2\netd register meadow"), "waves/meadow_waves.yml");
    assert_has(&folder.read_text(MEADOW), "wavesConfigFile: meadow_waves.yml");
    assert_has(&game.text("etd register start 0 0\netd register end 3 0"), "etd join meadow");
    assert_has(&game.text("etd register heath"), "waves/orchard_waves.yml");
}
