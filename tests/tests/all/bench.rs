use mortar_tests::mortar;
use serde_json::Value;

use crate::MORTAR;

#[test]
fn fanout_gets_every_move_to_every_client() {
    let figures = figures_of(&["fanout", "--mobs", "200", "--ticks", "10"]);
    let figure = |name: &str| figures[name].as_f64().unwrap();
    assert_eq!([figure("mobs"), figure("clients"), figure("moves_per_client")], [200.0, 20.0, 2_000.0]);
    let shortest_move_bytes = 10.0;
    assert!(figure("bytes_per_client_per_tick") >= 200.0 * shortest_move_bytes, "{figures}");
    assert!(figure("median_ms") <= figure("p99_ms"), "{figures}");
}

#[test]
fn boundary_moves_every_mob_both_ways() {
    let figures = figures_of(&["boundary", "--mobs", "300", "--ticks", "3"]);
    assert_eq!(figures["mobs"], 300);
    assert!(figures["calls_ns_per_mob"].is_f64() && figures["columns_ns_per_mob"].is_f64(), "{figures}");
}

#[test]
fn field_gets_the_same_distances_from_both_solvers() {
    let figures = figures_of(&["field", "--ticks", "1"]);
    for (grid, cells) in [("flat", 192 * 192), ("tall", 128 * 48 * 128)] {
        assert_eq!(figures[format!("{grid}_cells")], cells);
        assert!(figures[format!("{grid}_cells_reached")].as_u64().unwrap() > cells * 9 / 10, "{figures}");
    }
}

#[test]
fn horde_keeps_every_zombie_at_work_in_each_scene() {
    for scene in ["open", "unreachable", "jammed"] {
        let figures = figures_of(&["horde", "--mobs", "300", "--ticks", "60", "--scene", scene]);
        let figure = |name: &str| figures[name].as_f64().unwrap();
        assert_eq!(figure("mobs_alive"), 300.0);
        assert!(figure("fields_solved") > 0.0 && figure("median_ms") <= figure("p99_ms"), "{figures}");
        assert!(figure("blocks_broken") > 0.0 || scene == "jammed", "{figures}");
        assert!(cfg!(not(target_os = "linux")) || figure("peak_rss_mb") > 0.0, "{figures}");
    }
}

#[test]
fn horde_on_land_stands_in_wooded_hills_and_its_clients_see_it_move() {
    let figures = figures_of(&["horde", "--mobs", "4000", "--ticks", "20", "--scene", "land", "--clients", "2"]);
    let land = |name: &str| figures["land"][name].as_i64().unwrap();
    assert!(land("highest_y") - land("lowest_y") >= 8 && land("percent_under_trees") >= 10, "{figures}");
    assert_eq!((land("percent_remote"), &figures["clients"]), (0, &2.into()));
    assert!(figures["threads"].as_u64() >= Some(1), "{figures}");
    assert!(figures["moves_per_client_per_tick"].as_u64() > Some(0), "{figures}");
}

#[test]
fn join_gets_every_client_its_whole_view() {
    let figures = figures_of(&["join", "--clients", "5"]);
    // Eight chunks each way, and one more for the edge.
    assert_eq!(figures["fewest_chunks"], 19 * 19);
    assert!(figures["median_ms"].as_f64() <= figures["last_ms"].as_f64(), "{figures}");
}

#[test]
fn terrain_sends_every_explorer_the_land_that_comes_into_view() {
    let figures = figures_of(&["terrain", "--ticks", "120"]);
    let figure = |name: &str| figures[name].as_f64().unwrap();
    assert_eq!((figure("players"), figures["loaded_chunks"].as_array().unwrap().len()), (20.0, 12));
    assert!(figure("chunks_per_second_on_one_core") > 0.0, "{figures}");
    assert!(figure("chunks_sent_per_second") + figure("most_chunks_behind") > 0.0, "{figures}");
    assert!(figure("worst_generation_ms") <= figure("worst_ms"), "{figures}");
}

#[test]
fn an_unknown_benchmark_or_an_empty_scene_is_wrong_usage() {
    for arguments in [
        &["bench", "fanin"][..],
        &["bench", "fanout", "--mobs", "0"],
        &["bench", "fanout", "--ticks", "0"],
        &["bench", "fanout", "--clients", "2"],
        &["bench", "join", "--clients", "0"],
        &["bench", "horde", "--map", "x"],
    ] {
        assert_eq!(mortar(MORTAR, arguments, "").status, Some(2), "{arguments:?}");
    }
}

fn figures_of(arguments: &[&str]) -> Value {
    let finished = mortar(MORTAR, &[&["bench", "--json"], arguments].concat(), "");
    assert_eq!(finished.status, Some(0), "{}", finished.stderr);
    serde_json::from_str(&finished.stdout).unwrap()
}
