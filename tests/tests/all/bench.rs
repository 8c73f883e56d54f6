use mortar_tests::mortar;
use serde_json::Value;

use crate::MORTAR;

#[test]
fn fanout_gets_every_move_to_every_client() {
    let finished = mortar(MORTAR, &["bench", "fanout", "--mobs", "200", "--ticks", "10", "--json"], "");
    assert_eq!(finished.status, Some(0), "{}", finished.stderr);
    let figures: Value = serde_json::from_str(&finished.stdout).unwrap();
    let figure = |name: &str| figures[name].as_f64().unwrap();
    assert_eq!([figure("mobs"), figure("clients"), figure("moves_per_client")], [200.0, 20.0, 2_000.0]);
    let shortest_move_bytes = 10.0;
    assert!(figure("bytes_per_client_per_tick") >= 200.0 * shortest_move_bytes, "{figures}");
    assert!(figure("median_ms") <= figure("p99_ms"), "{figures}");
}

#[test]
fn an_unknown_benchmark_or_an_empty_scene_is_wrong_usage() {
    for arguments in
        [&["bench", "fanin"][..], &["bench", "fanout", "--mobs", "0"], &["bench", "fanout", "--ticks", "0"]]
    {
        assert_eq!(mortar(MORTAR, arguments, "").status, Some(2), "{arguments:?}");
    }
}
