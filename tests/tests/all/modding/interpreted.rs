//! The SDKs for TypeScript and Python, which are held to the same behaviour.

use mortar_tests::{Folder, Game, Process, assert_has};

use super::{Watching, blocks_of, copy_project, edit, in_repository, line_of, mortar, names_folder};
use crate::MORTAR;

const TYPESCRIPT_PAGE: &str = include_str!("../../../../docs/typescript.md");
const PYTHON_PAGE: &str = include_str!("../../../../docs/python.md");

/// A language's fixture, after its script has passed, in a game of its own.
struct Exercised {
    game: Game,
    folder: Folder,
    source: &'static str,
}

impl Exercised {
    fn new(folder: Folder, language: &str, source: &'static str) -> Self {
        let folder = folder
            .with_file("server.yml", "limits: {default: {faults-per-minute: 100}}")
            .with_file("ex/tests/all.txt", include_str!("exerciser.txt"))
            .with_file("ex/tests/server/server.yml", "secrets:\n  exerciser: {token: hunter2222}");
        copy_project(&in_repository(&format!("guests/{language}/fixtures/exerciser")), &folder, "ex");
        mortar(&folder, "test ex", 0);
        // Building again would compile the interpreter again.
        let component = folder.read("ex/.mortar/plugin.wasm");
        assert!(!names_folder(&component, folder.path()));
        folder.write("plugins/exerciser.wasm", component);
        Self { game: Game::sim(&folder), folder, source }
    }

    /// Runs a line that must fault, with this cause and through the lines that end in these comments.
    #[track_caller]
    fn assert_faults(&mut self, line: &str, cause: &str, comments: &[&str]) {
        let faults = self.game.faults();
        self.game.take_logs();
        self.game.attempt(line);
        assert_eq!(self.game.faults(), faults + 1);
        let logs = self.game.take_logs();
        assert_eq!(logs.len(), 1, "{logs:#?}");
        assert_has(&logs[0], &[cause]);
        let places: Vec<_> = logs[0].lines().skip(1).map(|frame| frame.rsplit('(').next().unwrap()).collect();
        let place = |comment: &&str| {
            format!("{}:{})", self.source, line_of(&self.folder, &format!("ex/{}", self.source), comment))
        };
        assert_eq!(places, comments.iter().map(place).collect::<Vec<_>>(), "{}", logs[0]);
        assert_eq!(self.game.run("ex count")["count"], 0);
    }

    fn assert_dice_go_on_after_a_reload(&mut self) {
        let mut roll = || self.game.run("plugin reload exerciser\nex dice")["dice"].as_f64().unwrap();
        let rolls = [roll(), roll()];
        assert!(rolls[0] != rolls[1] && rolls.iter().all(|roll| (0.0..1.0).contains(roll)), "{rolls:?}");
    }
}

#[test]
fn the_typescript_sdk_does_all_that_it_offers() {
    let mut it = Exercised::new(Folder::empty(), "js", "plugin.ts");
    it.assert_faults("ex throw", "RangeError: it stumbled", &["// stumbles", "// calls"]);
    it.assert_faults("ex lossy", "TypeError: JSON cannot hold a Map", &["// loses"]);
    it.assert_faults("ex wrap", "blocks.getBlock: position.y must be a whole number", &["// wraps"]);
    it.assert_faults("ex null", "TypeError: cannot read property 'text' of undefined", &["// reads"]);
    it.game.run("ex timer");
    it.assert_faults("tick step 1", "HostError: unknown block", &["// asks"]);
    it.assert_dice_go_on_after_a_reload();
    assert_eq!(it.game.text("clock set 2026-03-01T18:00:00Z\nex now"), "2026-03-01T18:00:00.000Z");
    it.game.run("player Alex spawn\nex half");
    assert_has(&it.game.take_messages().join("\n"), &["a\u{fffd}"]);
}

#[test]
fn the_python_sdk_does_all_that_it_offers() {
    // State is JSON in both languages, so the older version can be in the one that builds faster.
    let swap = "@from ../old\nthree\n@swap\nex count\nexpect data.count = 30\nex motto\nexpect Fünf";
    let folder = Folder::empty().with_file("ex/tests/swap.txt", swap);
    mortar(&folder, "new old --lang js", 0);
    let old = "import { command, Durable, plugin } from 'mortar-sdk'
        plugin({ name: 'exerciser', version: '0' })
        command('three', { help: '' }, () => new Durable('count', 0).set(3))";
    folder.write("old/plugin.ts", old);

    let mut it = Exercised::new(folder, "python", "plugin.py");
    it.assert_faults("ex throw", "ValueError: it stumbled", &["# stumbles", "# calls"]);
    it.assert_faults("ex lossy", "TypeError: JSON would change this value", &["# loses"]);
    it.game.run("ex timer");
    it.assert_faults("tick step 1", "Err: unknown block", &["# asks"]);
    it.assert_dice_go_on_after_a_reload();
}

#[test]
fn a_new_typescript_project_is_tested_watched_and_swapped() {
    let folder = Folder::empty().with_file("server/server.yml", "");
    mortar(&folder, "new hill --lang js", 0);
    assert_has(&mortar(&folder, "test hill", 0), &["1 passed, 0 failed"]);

    let mut server = Process::run(MORTAR, &folder.path().join("server"), &[]);
    let watching = Watching::start(&folder, "hill");
    server.wait_for_log("loaded hill");
    assert_eq!(server.attempt("hill Alex")["text"], "Hello, Alex! This is greeting 1.");
    folder.write("hill/data/motto.txt", "Up!");
    let start =
        "import { files, on } from 'mortar-sdk'\non.start(() => console.log('motto:', files.readText('motto.txt')))";
    folder.write("hill/plugin.ts", folder.read_text("hill/plugin.ts") + start);
    server.wait_for_log("motto: Up!");
    assert_eq!(server.attempt("hill Alex")["text"], "Hello, Alex! This is greeting 2.");
    drop(watching);

    edit(&folder, "hill/plugin.ts", "count + 1", "count + 'one'");
    let place = format!("plugin.ts({},", line_of(&folder, "hill/plugin.ts", "'one'"));
    assert_has(&mortar(&folder, "build hill", 1), &[&place, "types do not check"]);

    folder.write("hill/plugin.ts", "import { clock } from 'mortar-sdk'\n\nconsole.log(clock.now())");
    assert_has(&mortar(&folder, "build hill", 1), &["clock.now needs a server", "plugin.ts:3"]);

    folder.write("hill/plugin.ts", blocks_of(TYPESCRIPT_PAGE, "ts"));
    folder.write("hill/tests/greeting.txt", blocks_of(TYPESCRIPT_PAGE, "text"));
    mortar(&folder, "test hill", 0);
}

/// The page's code is added to the starter's, since each Python component takes long to compile.
#[test]
fn a_new_python_project_and_the_code_of_its_page_pass_their_tests() {
    let folder = Folder::empty();
    mortar(&folder, "new hill --lang python", 0);
    let page = blocks_of(PYTHON_PAGE, "python");
    let page: Vec<&str> = page.lines().filter(|line| !line.starts_with("plugin(")).collect();
    // A global is the mistake that the second run of a test is there to find.
    let forgetful = "SEEN = []\ncommand('seen', '')(lambda _: SEEN.append(1) or f'{len(SEEN)} times')";
    folder.write("hill/plugin.py", [&folder.read_text("hill/plugin.py"), &page.join("\n"), forgetful].join("\n"));
    folder.write("hill/tests/page.txt", blocks_of(PYTHON_PAGE, "text"));
    folder.write("hill/tests/memory.txt", "seen\nseen\nexpect 2 times");
    let told = [
        "ok    hill/tests/greeting.txt",
        "ok    hill/tests/page.txt",
        "FAIL  hill/tests/memory.txt:3",
        "durable state",
    ];
    assert_has(&mortar(&folder, "test hill", 1), &told);
}
