//! What a party does to its members, and what a run keeps to itself.

use super::*;

fn told(game: &mut Game, part: &str) -> Vec<String> {
    let lines = game.take("message").into_iter().filter(|line| line["text"].as_str().unwrap().contains(part));
    lines.map(|line| line["to"].as_str().unwrap().to_owned()).collect()
}

#[test]
fn a_member_in_another_game_stays_there_and_can_follow_later() {
    let folder = pit("");
    for (start, quit) in [("etd join orchard", "etd quit"), ("tourments play ramparts", "tourments quit")] {
        let mut game = Game::sim(&folder);
        game.run("player Alex spawn\nplayer Sam spawn\nplayer Kim spawn");
        game.run(
            "as Sam dungeon invite Alex\nas Alex dungeon accept\nas Sam dungeon invite Kim\nas Kim dungeon accept",
        );
        game.run(&format!("as Alex {start}"));
        let world = world_of(&mut game, "Alex");
        game.run("as Sam dungeon enter pit\ntick step 20");
        assert_eq!(
            (world_of(&mut game, "Alex"), first_run(&mut game)["members"].take()),
            (world, json!(["Sam", "Kim"]))
        );
        assert_eq!(told(&mut game, "Alex is in a game"), ["Kim", "Sam"]);
        game.refused("as Alex dungeon accept");
        game.run(&format!("as Alex {quit}\nas Alex dungeon accept"));
        assert_eq!(world_of(&mut game, "Alex"), "pit_run_1");
    }
}

#[test]
fn no_game_takes_a_member_who_waits_for_the_run_to_be_built() {
    let large = "template: world\norigin: [0, 56, 0]\nsize: [256, 16, 192]\nspawnPoint: [2, 64, 10]";
    let folder = bundled().with_file(PIT, large);
    let mut game = party(&folder, &["Alex"]);
    assert_eq!(world_of(&mut game, "Alex"), "world");
    assert_has(&game.refused("as Alex tourments play ramparts"), &["/help dungeons"]);
    game.step_until(30, |game| world_of(game, "Alex") == "pit_run_1");
}

#[test]
fn a_member_who_starts_another_game_while_the_plugin_is_off_stays_there() {
    let folder = pit("");
    let mut game = party(&folder, &["Sam", "Alex"]);
    game.run("plugin disable dungeons\nas Alex tourments play ramparts\nplugin enable dungeons\ntick step 30");
    assert_eq!([world_of(&mut game, "Alex"), world_of(&mut game, "Sam")], ["tourments_1", "pit_run_1"]);
    assert_eq!(first_run(&mut game)["members"], json!(["Sam"]));
}

#[test]
fn members_hurt_each_other_only_if_the_file_allows_it() {
    for (key, is_harmful) in [("", false), ("allowFriendlyFire: true", true)] {
        let folder = pit(key);
        let mut game = party(&folder, &["Alex", "Sam"]);
        game.run("effect clear Sam");
        for hit in ["player Alex attack Sam", "damage Sam 3 arrow by Alex"] {
            assert_eq!(game.run(hit)["dealt"] != 0.0, is_harmful, "{key}: {hit}");
        }
        assert_eq!(game.run("damage Sam 3 arrow by Sam")["dealt"], 3.0);
    }
}

#[test]
fn a_boss_and_its_followers_speak_only_to_their_runs_members() {
    let king = "spawnMessage: 'Boss: here'\nonKillMessage: 'Boss: slew $player'\ndeathMessage: 'Boss: fell'\n\
                frozen: true\npowers: ['summon:once:page.yml']";
    let folder = pit(&format!("{SLOTS}{}", pack("boss: king.yml")))
        .with_file("plugins/EliteMobs/custombosses/king.yml", king)
        .with_file("plugins/EliteMobs/custombosses/page.yml", "entityType: COW\nspawnMessage: 'Boss: page'");
    let mut game = party(&folder, &["Alex", "Kim"]);
    enter(&mut game, "pit", &["Sam"]);
    game.run("player Lee spawn");
    go(&mut game, "Alex", HALL);
    assert_eq!(told(&mut game, "Boss: here"), ["Alex", "Kim"]);
    game.run("as Kim dungeon leave\nas Alex dungeon invite Lee\nas Lee dungeon accept");
    game.run("damage @e[type=zombie] 5 magic by Alex");
    assert_eq!(told(&mut game, "Boss: page"), ["Alex", "Lee"]);
    game.run("effect clear Lee\ndamage Lee 19\ndamage Lee 4 mob_attack by @e[type=zombie]");
    assert_eq!(told(&mut game, "Boss: slew Lee"), ["Alex", "Lee"]);
    slay(&mut game, "zombie", "Alex");
    assert_eq!(told(&mut game, "Boss: fell"), ["Alex", "Lee"]);
}
