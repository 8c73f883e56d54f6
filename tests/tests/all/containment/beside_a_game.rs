//! Each misbehaviour runs beside an EternalTD game, which must go exactly as it does alone.

use std::sync::LazyLock;

use mortar_tests::{
    Folder, Game, assert_has,
    hostile::{TO_MID_WAVE, misbehave, with_hostile},
};
use serde_json::{Value, json};

const TICKS: usize = 24;
const OUT_OF_FUEL: &str = "ran out of fuel (the limit `fuel-per-tick`)";
/// For work that is slow for its fuel.
const A_BACKSTOP: &str = "milliseconds-per-tick: 75";

static ALONE: LazyLock<Vec<Value>> = LazyLock::new(|| {
    let folder = Folder::bundled().with_settings("", "");
    let mut game = Game::sim(&folder);
    game.run(TO_MID_WAVE);
    let course = watch(&mut game);
    assert!(course.iter().all(|tick| tick["status"]["state"] == "DEFENSIVE_PHASE"), "{course:#?}");
    assert!(course.windows(2).all(|pair| pair[0] != pair[1]), "the enemies should move in every tick");
    course
});

#[test]
fn a_panic_after_changing_blocks_is_undone_and_logged_with_its_backtrace() {
    let (mut game, _folder) = play_beside("panic", "");
    assert_eq!(game.run("block 0 63 0 world")["block"], "minecraft:grass_block[snowy=false]");
    assert_eq!(game.run("entities @e[owner=hostile]"), json!([]));
    assert!(!game.take_messages().contains(&"Gold for all".to_owned()));

    let fault = game.take("log").into_iter().find(|line| line["level"] == "error").unwrap();
    assert_eq!(fault["plugin"], "hostile");
    let lines: Vec<&str> = fault["text"].as_str().unwrap().lines().collect();
    assert_has(lines[0], &["on-tick", "the gold was a trick", "hostile/src/lib.rs:"]);
    assert_eq!(lines[1].trim(), "at hostile::build_and_panic", "{lines:#?}");
}

#[test]
fn an_endless_loop() {
    assert_faults("endless-loop", "", &[OUT_OF_FUEL, "at hostile::hog::loop_for_ever"]);
}

#[test]
fn a_loop_of_bulk_memory_fills() {
    assert_faults("memory-fills", A_BACKSTOP, &["ran out of", "at hostile::hog::fill_memory"]);
}

#[test]
fn a_loop_of_page_faults() {
    assert_faults("page-faults", A_BACKSTOP, &["ran out of", "at hostile::hog::touch_pages"]);
}

#[test]
fn a_loop_of_huge_fills() {
    let (mut game, _folder) = assert_faults("block-fills", "", &[OUT_OF_FUEL, "at hostile::hog::fill_blocks"]);
    assert_eq!(game.run("block 5 100 5 world")["block"], "minecraft:air");
}

#[test]
fn huge_lists_passed_over_and_over() {
    assert_faults("huge-lists", "", &[OUT_OF_FUEL, "at hostile::hog::pass_huge_lists"]);
}

#[test]
fn pointer_chasing() {
    assert_faults("pointer-chasing", A_BACKSTOP, &["ran out of", "at hostile::hog::chase_pointers"]);
}

#[test]
fn a_wasi_sleep_without_end() {
    assert_faults("sleep", "", &[OUT_OF_FUEL, "at hostile::wasi::sleep_for_ever"]);
}

#[test]
fn a_huge_wasi_write() {
    assert_faults("huge-write", "", &["at hostile::wasi::write_huge"]);
}

#[test]
fn memory_growth() {
    assert_faults("memory-growth", "", &["ran out of memory", "`memory-mb`", "at hostile::hog::grow_memory"]);
}

#[test]
fn a_stack_overflow() {
    assert_faults("stack-overflow", "", &["overflowed its stack", "at hostile::hog::overflow_stack::descend"]);
}

#[test]
fn a_loop_of_misspelt_names() {
    assert_faults("misspellings", A_BACKSTOP, &["ran out of", "at hostile::hog::misspell"]);
}

#[test]
fn reads_of_chunks_far_apart() {
    assert_faults("far-reads", "", &[OUT_OF_FUEL, "at hostile::burden::read_far_apart"]);
}

#[test]
fn a_loop_of_changes_to_a_heavy_inventory() {
    let (mut game, _folder) = assert_faults("heavy-items", "", &[OUT_OF_FUEL]);
    assert!(!game.run("player console status")["inventory"].to_string().contains("minecraft:book"));
}

#[test]
fn a_loop_of_subscriptions() {
    let (mut game, _folder) = assert_faults("subscriptions", "", &[OUT_OF_FUEL]);
    assert_eq!(game.run("plugin info hostile")["subscriptions"], json!(["Ticks", "ChatHook", "test:pong", "echo"]));
}

#[test]
fn nan_and_infinite_floats() {
    assert_survives("bad-floats", "calls were refused");
}

#[test]
fn stale_ids() {
    assert_survives("stale-ids", "calls were refused");
}

#[test]
fn mismatched_column_lengths() {
    assert_survives("bad-lengths", "calls were refused");
}

#[test]
fn two_plugins_answering_each_other_for_ever() {
    // A tenth of the usual fuel, since both use theirs in every turn.
    let (mut game, _folder) = play_beside("ping-pong", "fuel-per-tick: 10000000");
    game.take("event");
    game.step(1);
    assert!(game.take("event").len() > 100, "the exchange should still go on");
    assert_eq!(game.faults(), 0, "{:#?}", game.take_logs());
}

#[test]
fn a_log_flood() {
    let (mut game, _folder) = play_beside("log-flood", "");
    game.step(1);
    game.take_logs();
    game.step(100);
    let logs = game.take_logs();
    assert_eq!(logs.iter().filter(|line| *line == "flood").count(), 100, "one line is earned in each tick");
    assert!(logs.iter().any(|line| line.contains("log lines were dropped (the limit `log-lines`)")), "{logs:#?}");
}

#[test]
fn giants_buried_in_stone() {
    assert_stalls("giants");
}

#[test]
fn a_pile_of_arrows() {
    assert_stalls("arrows");
}

#[test]
fn a_horde_that_is_hit_in_every_tick() {
    assert_stalls("withering");
}

#[test]
fn a_horde_that_is_in_new_chunks_in_every_tick() {
    assert_stalls("scattering");
}

#[test]
fn a_flood_of_chat() {
    assert_survives("chat-flood", "the limit `events-per-tick`");
    let (mut game, _folder) = play_beside("chat-flood", "");
    // Of 20,000 events a tick, a broadcast takes 500.
    assert_eq!(game.take_messages().iter().filter(|text| text.starts_with("spam")).count(), TICKS * 40);
    game.run("hostile chat-flood\n player Alex spawn\n player Alex chat hi");
    assert_eq!(game.take_messages().last().unwrap(), "<Alex> hi");
    game.take_log_with("a chat message has at most 8192 bytes");
}

#[test]
fn a_loop_of_requests() {
    assert_survives("request-loop", "cannot keep up with");
}

#[test]
fn a_web_server_that_never_answers() {
    let silent = std::net::TcpListener::bind("127.0.0.1:0").unwrap();
    let host = silent.local_addr().unwrap();
    let access = format!("grants: {{hostile: [http:{host}]}}\nsecrets: {{hostile: {{silent: 'http://{host}/'}}}}");
    let folder = with_hostile(Folder::bundled()).with_settings("", &access);
    let mut game = Game::with_save(&folder);
    game.run(TO_MID_WAVE);
    misbehave(&mut game, "silent-server");
    assert_eq!(watch(&mut game), *ALONE);
    game.take_log_with("requests are under way");
    game.run("hostile nothing\n tick step 300");
    let logs = game.take_logs();
    assert_eq!((logs.iter().filter(|line| line.contains("response: Err")).count(), game.faults()), (64, 0));
}

#[test]
fn a_lease_that_is_never_released() {
    let (mut game, _folder) = play_beside("endless-lease", "");
    game.run("player Alex spawn\n give Alex diamond\n tick step 1");
    assert_eq!(game.run("player Alex status")["inventory"], json!([]));
    assert_has(&game.refused("as Alex etd join orchard"), &["hostile"]);
    game.run("plugin disable hostile");
    assert_eq!(game.run("player Alex status")["inventory"], json!([{ "item": "minecraft:diamond", "count": 1 }]));
}

#[test]
fn light_footing_and_tags_without_end() {
    for name in ["far-light", "void-footing", "rich-text"] {
        assert_faults(name, "", &[OUT_OF_FUEL, "at hostile::powers::"]);
    }
}

#[track_caller]
fn assert_faults(name: &str, limits: &str, parts: &[&str]) -> (Game, Folder) {
    let (mut game, folder) = play_beside(name, limits);
    assert_has(&game.take_log_with("fault in on-tick"), parts);
    (game, folder)
}

#[track_caller]
fn assert_survives(name: &str, part: &str) {
    let (mut game, _folder) = play_beside(name, "");
    assert_eq!(game.faults(), 0, "{:#?}", game.take_logs());
    game.take_log_with(part);
}

/// With a small upkeep, to keep the test short.
#[track_caller]
fn assert_stalls(name: &str) {
    let (mut game, _folder) = play_beside(name, "upkeep-fuel: 1000000");
    assert_eq!(game.faults(), 0, "{:#?}", game.take_logs());
    game.run("hostile nothing");
    game.step(200 - game.tick() % 200);
    game.take_log_with("some of its entities stood still (the limit `upkeep-fuel`)");
}

/// `limits` are for the hostile plugin and the probe.
#[track_caller]
fn play_beside(name: &str, limits: &str) -> (Game, Folder) {
    let own_limits = format!("  hostile: {{{limits}}}\n  probe: {{{limits}}}");
    let folder = with_hostile(Folder::bundled()).with_settings("", &own_limits);
    let mut game = Game::sim(&folder);
    game.run(TO_MID_WAVE);
    misbehave(&mut game, name);
    for (tick, (beside, alone)) in watch(&mut game).iter().zip(&*ALONE).enumerate() {
        assert_eq!(beside, alone, "the game differs after {tick} ticks of {name}");
    }
    assert_eq!(game.run("plugin info eternal-td")["faults"], 0);
    (game, folder)
}

/// Ids are left out, since all plugins draw on one supply of them.
fn watch(game: &mut Game) -> Vec<Value> {
    let look = |_| {
        game.step(1);
        let entities = game.run("entities @e[owner=eternal-td]");
        let describe =
            |entity: &Value| json!(["type", "x", "y", "z", "health"].map(|field| &entity[field])).to_string();
        let mut entities: Vec<String> = entities.as_array().unwrap().iter().map(describe).collect();
        entities.sort();
        json!({ "status": game.run("etd status"), "entities": entities })
    };
    (0..TICKS).map(look).collect()
}
