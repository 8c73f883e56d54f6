//! What was written for 1.0.0 builds against today's SDK, and runs.

use std::fs;

use mortar_tests::{Folder, Game, assert_has};

use super::{copy_project, edit, in_repository, line_of, mortar};

const SOURCE: &str = "tests/released/1.0.0/source";

fn released(file: &str) -> String {
    fs::read_to_string(in_repository(SOURCE).join(file)).unwrap()
}

fn with_project(name: &str) -> Folder {
    let folder = Folder::empty().with_file("server.yml", "");
    copy_project(&in_repository(SOURCE).join(name), &folder, name);
    folder
}

/// Each source takes its turn in one project, so that the SDK is built once.
#[test]
fn the_starter_the_tutorial_and_the_examples_in_rust() {
    // 1.0.0 left this file, and the SDK now has `setup/mod.rs`.
    let folder = with_project("elder").with_file("elder/.mortar/guests/sdk/src/setup.rs", "");
    let passes = || {
        let printed = mortar(&folder, "test elder", 0);
        assert!(!printed.contains("warning"), "{printed}");
    };
    passes();

    edit(&folder, "elder/src/lib.rs", "edit() += 1", "edit() -= 1");
    assert_has(&mortar(&folder, "test elder", 1), &["subtract with overflow"]);

    folder.write("elder/src/lib.rs", released("tutorial.rs"));
    folder.write("elder/tests/greeting.txt", released("tutorial.txt"));
    passes();

    folder.write("elder/src/lib.rs", released("greeter.rs"));
    let visits = "player Alex spawn\nplayer Alex leave\nplayer Alex spawn\nexpect Welcome, Alex! This is visit 2.
        visits Alex\nexpect data.visits = 2\nvisits Sam\nexpect error Sam has never been here";
    folder.write("elder/tests/greeting.txt", visits);
    passes();

    folder.write("elder/src/lib.rs", released("boss-herald.rs"));
    mortar(&folder, "build elder", 0);
    let server = Folder::empty()
        .with_plugin("phase-bosses")
        .with_file("plugins/EliteMobs/config.yml", "")
        .with_file("plugins/EliteMobs/custombosses/a.yml", "level: 60\nhealthMultiplier: 5\nphases: [b.yml:0.5]")
        .with_file("plugins/EliteMobs/custombosses/b.yml", "level: 60\nhealthMultiplier: 5\nname: The Second")
        .with_file("plugins/boss-herald.wasm", folder.read("elder/boss-herald.wasm"));
    let mut game = Game::sim(&server);
    let boss = game.run("player Alex spawn 5 64 0\nem spawn bossAt a.yml world 0 64 0")["id"].clone();
    game.run(&format!("damage {boss} 600 magic by Alex\ntick step 1"));
    assert_has(&game.take_messages().join("\n"), &["Phase 2", "The Second"]);
}

#[test]
fn the_starter_and_the_tutorial_in_python() {
    let folder = with_project("viper");
    assert_has(&mortar(&folder, "test viper", 0), &["1 passed, 0 failed"]);

    edit(&folder, "viper/world.wit", "}", "    export mortar:plugin/timer-events@1.0.0;\n}");
    edit(&folder, "viper/plugin.py", "import commands, state", "import blocks, commands, state, timers");
    let more = r#"        timers.set("second", 20, None)
        if name == "nothing":
            blocks.state_of(name)
        print(name[3])
        # Kept by"#;
    edit(&folder, "viper/plugin.py", "        # Kept by", more);
    folder.write("viper/plugin.py", folder.read_text("viper/plugin.py") + &released("tutorial.py"));
    mortar(&folder, "build viper --into .", 0);
    let mut game = Game::sim(&folder);
    game.run("player Alex spawn\nviper Alex\ntick step 20");
    assert_has(&game.take_messages().join("\n"), &["The timer second fired"]);

    // The docs of 1.0.0 say that an `Err` from a command goes to its sender.
    assert_has(&game.refused("viper nothing"), &["unknown block"]);
    assert_eq!(game.faults(), 0);
    game.refused("viper Al");
    let place = format!("plugin.py:{}", line_of(&folder, "viper/plugin.py", "name[3]"));
    assert_has(&game.take_logs().join("\n"), &["IndexError: string index out of range", &place]);
}
