//! An admin's accidents, at random moments, under a running server with all five games going.
//!
//! Time is frozen while a thing is away, so the server must afterwards equal one that nothing happened to.

use std::{env, fs, path::Path};

use mortar_data::Random;
use mortar_tests::{Folder, Game, Process, all_plugins, assert_has, maps::region, mortar};
use serde_json::Value;

use crate::MORTAR;

const PLUGINS: [(&str, &str); 5] = [
    ("eternal-td", "EternalTD"),
    ("phase-bosses", "EliteMobs"),
    ("dungeons", "Dungeons"),
    ("siege", "Siege"),
    ("tourments", "Tourments"),
];
const PLAYERS: [&str; 5] = ["Towers", "Slayer", "Delver", "Hero", "Sleeper"];
const GAMES: [&str; 5] =
    ["as Towers etd status", "em status", "dungeon status", "as Hero tourments status", "siege status"];

#[derive(Clone, Copy, Debug, PartialEq)]
enum Harm {
    Moved,
    Truncated,
    Replaced,
}

/// `MORTAR_MISHAP_SEED` sets the seed.
#[test]
fn nothing_is_lost_and_every_failure_is_reported_with_its_path() {
    let seed = env::var("MORTAR_MISHAP_SEED").map_or(1, |seed| seed.parse().unwrap());
    let mut random = Random::new(seed, "mishaps");
    let mut below = |bound: usize| (random.next_u64() % bound as u64) as usize;
    let mut rounds: Vec<(usize, Harm)> =
        (0..4).flat_map(|thing| [Harm::Moved, Harm::Truncated, Harm::Replaced].map(|harm| (thing, harm))).collect();
    (1..rounds.len()).for_each(|last| rounds.swap(last, below(last + 1)));

    let mut scene = Scene::new();
    for (round, (thing, harm)) in rounds.into_iter().enumerate() {
        scene.play(1 + below(25));
        let (before, (plugin, data_folder)) = (scene.all_that_counts(), PLUGINS[below(PLUGINS.len())]);
        eprintln!("round {round}: {harm:?}, thing {thing}, {plugin}");
        match thing {
            0 => scene.harm_template(harm, round),
            1 => scene.harm_plugin(harm, plugin),
            2 => scene.harm_data_folder(harm, plugin, data_folder),
            _ => scene.harm_saves(harm),
        }
        assert_eq!(scene.all_that_counts(), before, "round {round}");
        scene.build(round);
        assert_eq!(scene.hash_on_disk(), scene.server.command("hash"), "round {round}");
    }

    let (before, hash) = (scene.all_that_counts(), scene.server.command("hash"));
    assert!(scene.server.command("plugins").as_array().unwrap().iter().all(|plugin| plugin["faults"] == 0));
    assert_eq!(scene.server.stop(), Some(0));
    let mut game = Game::with_save(&scene.folder);
    assert_eq!(game.run("hash"), hash);
    assert_eq!(all_that_counts(scene.built, |line| game.run(line)), before);
    assert_eq!(before[0]["state"], "DEFENSIVE_PHASE", "the games were going throughout");
}

struct Scene {
    folder: Folder,
    server: Process,
    /// How many gold blocks have been set, each in a chunk of its own.
    built: usize,
}

impl Scene {
    fn new() -> Self {
        let mut folder = Folder::bundled().with_settings("", "autosave-seconds: 1");
        for x in 0..2 {
            folder = folder.with_file(&format!("worlds/land/region/r.{x}.0.mca"), region(x, "stone"));
        }
        let mut server = Process::run(MORTAR, folder.path(), &[]);
        server.command(&format!(
            "tick freeze\n{}\n{}\n tick step 200",
            all_plugins::OPENING,
            all_plugins::new_games(0)
        ));
        Self { folder, server, built: 0 }
    }

    fn play(&mut self, ticks: usize) {
        all_plugins::MOVES.into_iter().for_each(|line| drop(self.server.attempt(line)));
        self.server.command(&format!("tick step {ticks}"));
        self.server.passed_over.clear();
    }

    fn build(&mut self, round: usize) {
        self.server.command(&format!("in land setblock {} gold_block", gold_at(round)));
        self.built += 1;
    }

    /// What a server would start with if this one were lost now.
    fn hash_on_disk(&mut self) -> Value {
        let (backup, copy) = (self.server.command("backup")["file"].take(), Folder::empty());
        mortar(MORTAR, &["restore", &self.folder.text_of(backup.as_str().unwrap()), &copy.text_of("")], "");
        Game::with_save(&copy).run("hash")
    }

    fn all_that_counts(&mut self) -> Vec<Value> {
        all_that_counts(self.built, |line| self.server.command(line))
    }

    /// Does the harm, and returns what puts the thing back.
    fn harm(&self, path: &str, harm: Harm, other: Vec<u8>) -> impl FnOnce() + use<> {
        let (place, away) = (self.folder.path().join(path), self.folder.path().join("away"));
        let files: Vec<_> = files_in(&place).into_iter().map(|file| (fs::read(&file).unwrap(), file)).collect();
        match harm {
            Harm::Truncated => {
                files.iter().for_each(|(bytes, file)| fs::write(file, &bytes[..bytes.len() / 3]).unwrap())
            }
            Harm::Moved | Harm::Replaced => fs::rename(&place, &away).unwrap(),
        }
        if harm == Harm::Replaced {
            for (_, file) in &files {
                fs::create_dir_all(file.parent().unwrap()).unwrap();
                fs::write(file, &other).unwrap();
            }
        }
        move || match harm {
            Harm::Truncated => files.iter().for_each(|(bytes, file)| fs::write(file, bytes).unwrap()),
            Harm::Moved | Harm::Replaced => {
                drop(fs::remove_dir_all(&place));
                fs::rename(away, place).unwrap();
            }
        }
    }

    fn harm_template(&mut self, harm: Harm, round: usize) {
        let put_back = self.harm("worlds/land", harm, region(1, "sand"));
        // A chunk that nothing has read yet, and that lies late in its file.
        let unread = format!("{} 15 {}", 512 + round % 8 * 16, 96 + round / 8 * 16);
        let refusal = self.server.attempt(&format!("in land setblock {unread} dirt"));
        assert_has(refusal["text"].as_str().unwrap(), &["closed", "worlds/land"]);
        assert_has(&self.server.wait_for_log("is closed"), &["worlds/land"]);
        self.server.command("save-all");
        put_back();
        self.server.wait_for_log("can be read again");
        assert_eq!(self.server.command(&format!("block {unread} land"))["block"], "minecraft:stone");
    }

    fn harm_plugin(&mut self, harm: Harm, plugin: &str) {
        let path = format!("plugins/{plugin}.wasm");
        let put_back = self.harm(&path, harm, b"<html>404</html>".to_vec());
        self.server.wait_for_log(&path);
        self.server.command("save-all");
        put_back();
        self.wait_until_running(plugin, harm);
    }

    fn harm_data_folder(&mut self, harm: Harm, plugin: &str, name: &str) {
        let path = format!("plugins/{name}");
        let put_back = self.harm(&path, harm, b"[ not: what it: was".to_vec());
        // Files are read when a plugin starts.
        if harm != Harm::Moved {
            self.server.command(&format!("plugin reload {plugin}"));
            let root = ["etd", "em", "dungeon", "siege", "tourments"]
                [PLUGINS.iter().position(|(it, _)| *it == plugin).unwrap()];
            let said =
                self.server.attempt(&format!("{root} reload")).to_string() + &format!("{:?}", self.server.passed_over);
            // A third of a file may be a good file.
            assert!(harm == Harm::Truncated || said.contains(&path), "{said}");
            self.server.command("save-all");
            put_back();
            self.server.command(&format!("{root} reload"));
        } else {
            self.server.wait_for_log(&path);
            self.server.command("save-all");
            put_back();
            self.wait_until_running(plugin, harm);
        }
    }

    fn harm_saves(&mut self, harm: Harm) {
        self.server.command("save-all");
        let put_back = self.harm("saves", harm, b"not a save".repeat(1_000));
        self.server.command("save-all");
        assert_has(&self.server.wait_for_log("written anew"), &["saves/game.db"]);
        put_back();
        self.server.command("save-all");
    }

    fn wait_until_running(&mut self, plugin: &str, harm: Harm) {
        if harm == Harm::Moved {
            self.server.wait_for_log(&format!("{plugin} goes on"));
        }
    }
}

fn gold_at(round: usize) -> String {
    format!("{} 16 {}", round % 8 * 16, round / 8 * 16)
}

/// The games, the players with their things, every entity and world, and the blocks that were set.
fn all_that_counts(built: usize, mut run: impl FnMut(&str) -> Value) -> Vec<Value> {
    let mut facts: Vec<Value> = GAMES.into_iter().chain(["entities @e"]).map(&mut run).collect();
    facts.extend(PLAYERS.map(|name| run(&format!("player {name} status"))["inventory"].take()));
    facts.extend(run("worlds").as_array().unwrap().iter().map(|world| world["name"].clone()));
    for round in 0..built {
        assert_eq!(run(&format!("block {} land", gold_at(round)))["block"], "minecraft:gold_block");
    }
    facts
}

fn files_in(place: &Path) -> Vec<std::path::PathBuf> {
    match place.read_dir() {
        Ok(entries) => entries.flat_map(|entry| files_in(&entry.unwrap().path())).collect(),
        Err(_) => vec![place.to_owned()],
    }
}
