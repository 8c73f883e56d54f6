//! A trapped call leaves no trace, whatever it did first.
//!
//! Two games get the same random calls, and one of them also gets calls that trap. `PROPTEST_CASES` runs more cases.

use mortar_tests::{Folder, Game, block, point};
use proptest::{
    prelude::*,
    test_runner::{Config, RngSeed},
};
use serde_json::{Value, json};

const KINDS_OF_STEP: usize = 146;
const SETUP: &str = r#"player Alex spawn
    summon pig
    summon zombie 3 64 3
    summon block_display
    setblock 0 64 5 chest
    setblock 1 64 5 oak_sign
    setblock 2 64 5 furnace
    setblock 3 64 5 red_bed[facing=north]
    setblock 3 64 4 red_bed[facing=north,part=head]
    setblock 6 66 5 water strict
    setblock 7 68 5 sand strict
    player Sam spawn
    probe call [["leases.take", 5, 127, 1000], ["requests.provide", "ask"]]
    player Sam leave
    player Kim spawn"#;

/// A kind of step, and the numbers that choose its arguments.
type Choice = (usize, [u8; 4]);

proptest! {
    #![proptest_config(Config {
        cases: std::env::var("PROPTEST_CASES").map_or(20, |cases| cases.parse().unwrap()),
        rng_seed: RngSeed::Fixed(1),
        failure_persistence: None,
        max_shrink_iters: 200,
        ..Config::default()
    })]

    #[test]
    fn a_trapped_call_leaves_the_hash_and_all_that_follows_unchanged(
        rounds in prop::collection::vec((script(), script(), 0..5usize), 20),
    ) {
        let limits = "faults-per-minute: 1000, memory-mb: 64";
        let folder = Folder::probed().with_plugin("strata").with_settings(limits, "grants: {probe: [write-files, run-commands, http:a.example]}");
        let [mut trapping, mut calm] = [(); 2].map(|()| Game::sim(&folder));
        trapping.run(SETUP);
        calm.run(SETUP);
        for (doomed, kept, trap) in rounds {
            let mut steps = steps_for(&trapping, &doomed);
            steps.push(ending(trap));
            let (hash, faults) = (trapping.hash(), trapping.faults());
            trapping.refused(&format!("probe call {}", json!(steps)));
            prop_assert_eq!((trapping.hash(), trapping.faults()), (hash, faults + 1), "after {}", json!(steps));

            let line = format!("probe call {}", json!(steps_for(&calm, &kept)));
            let [after_trap, after_none] = [&mut trapping, &mut calm].map(|game| {
                let results = game.run(&line);
                game.step(1);
                (results, game.hash(), game.take("message"), game.take("event"), game.take_heard(), game.run("http"))
            });
            prop_assert_eq!(after_trap, after_none, "{} after {}", line, json!(steps));
        }
    }
}

#[test]
fn every_import_that_came_after_1_0_0_is_among_the_steps() {
    let steps: String = (0..KINDS_OF_STEP).map(|kind| step((kind, [1; 4]), &[1], &[1]).to_string()).collect();
    let page = include_str!("../../../docs/api.md");
    let imports = page.split_once("## What a plugin calls").unwrap().1.split_once("## What the host calls").unwrap().0;
    let mut new = Vec::new();
    for section in imports.split("### ").skip(1) {
        let (interface, is_new) =
            (section.lines().next().unwrap(), section.split("\n- ").next().unwrap().contains("Since"));
        let items =
            section.lines().filter(|line| is_new || line.contains("Since")).filter_map(|line| line.strip_prefix("- `"));
        let functions = items.filter_map(|item| Some(item.split_once('(')?.0)).filter(|name| !name.contains(' '));
        new.extend(functions.map(|function| format!("\"{interface}.{function}\"")));
    }
    assert!(new.len() > 50, "{new:?}");
    new.retain(|name| !steps.contains(name));
    assert_eq!(new, [""; 0]);
}

fn script() -> impl Strategy<Value = Vec<Choice>> {
    prop::collection::vec((0..KINDS_OF_STEP, any::<[u8; 4]>()), 1..25)
}

fn ending(trap: usize) -> Value {
    let endings = json!([
        ["panic"],
        ["spin", u64::MAX],
        ["recurse"],
        ["allocate", 100_000_000],
        ["repeat", u32::MAX, ["random.next"]],
    ]);
    endings[trap].clone()
}

fn steps_for(game: &Game, choices: &[Choice]) -> Vec<Value> {
    let (universe, entities) = (game.server.universe(), &game.server.universe().entities);
    // With ids that are stale, and ids that an earlier step of the same call may make.
    let mut ids: Vec<u64> = entities.all().map(|(index, _)| entities.id(index).0).collect();
    ids.extend([0, ids.len() as u64 + 1]);
    let mut worlds: Vec<u32> = universe.worlds.iter().map(|(id, _)| id.0).collect();
    worlds.extend([1, worlds[worlds.len() - 1] + 1]);
    choices.iter().map(|&choice| step(choice, &ids, &worlds)).collect()
}

fn step((kind, numbers): Choice, ids: &[u64], worlds: &[u32]) -> Value {
    let [a, b, c, d] = numbers.map(usize::from);
    let (id, other, world, alex) = (ids[a % ids.len()], ids[b % ids.len()], worlds[c % worlds.len()], 1);
    let [x, y, z] = [a % 40, 80 + b % 8, d % 40].map(|number| number as i32 - 20);
    let (at, spot) = (block(x, y, z), point(x.into(), f64::from(y) + 4.0, z.into()));
    let (name, state, scope) = (format!("n{}", d % 3), d % 8, ["Nothing", "Owned", "All"][d % 3]);
    let pair = json!({ "xs": [x % 3, 1], "ys": [y, 5], "zs": [z % 3, 1] });
    let item = json!({ "item": "iron_helmet", "count": 1, "name": name, "lore": [] });
    let template = [json!("Flat"), json!("Empty"), json!({ "CopyOf": world })][a % 3].clone();
    let effect = ["poison", "instant_damage", "instant_health", "levitation"][c % 4];
    let command = json!({ "path": name, "help": "", "parameters": [], "repeat_last": 0, "needs_player": false, "reads_files": false });
    let arrow = json!({
        "kind": "arrow", "position": spot, "velocity": point(0.0, -1.0, 0.0), "damage": 3, "gravity": 0.05,
        "lifetime_ticks": 9,
    });
    let (key, kim) = (["stand-in:alex", "stand-in:sam"][b % 2], ids[ids.len().saturating_sub(3).min(4)]);
    let side = json!({ "lines": [name], "colour": "red", "glowing": a % 2 == 0 });
    let place = json!({ "in_world": world, "position": spot, "yaw": c, "pitch": 0 });
    let tag = json!({ "prefix": name, "suffix": "", "hidden": false, "order": a });
    let topic = ["moves", "teleports", "windows", "travel-hook", "spawn-hook", "loot-hook", "pick-up-hook"][b % 7];
    let attribute = ["armor", "max_health", "movement_speed", "knockback_resistance"][c % 4];
    let request = json!({ "plugin": "probe", "name": "ask", "json": "1", "context": "2", "timeout_ticks": 1 + a % 9 });
    let get =
        json!({ "method": "GET", "url": [{ "Text": "http://a.example" }], "headers": [], "body": [], "context": "" });
    let steps: [Value; KINDS_OF_STEP] = [
        json!(["blocks.set-block", world, at, state]),
        json!(["blocks.fill", world, at, block(0, 64, 0), state]),
        json!(["blocks.set-blocks", world, at, block(x + 1, y, z), [state, 1]]),
        json!(["blocks.get-blocks", world, at, block(x, 64, z)]),
        json!(["blocks.request-break", world, at, id]),
        json!(["blocks.request-place", { "in_world": world, "position": at, "block": state }]),
        json!(["columns.spawn", world, "zombie", pair]),
        json!(["columns.remove", [id, other]]),
        json!(["columns.set-positions", [id, other], pair]),
        json!(["columns.set-velocities", [id, other], { "xs": [x % 3, 1], "ys": [1, 0], "zs": [0, 0] }]),
        json!(["columns.set-yaws", [id, other], [c, d]]),
        json!(["columns.set-healths", [id, other], [c % 3, d % 30]]),
        json!(["columns.set-numbers", name, [id, other], [c, d]]),
        json!(["columns.numbers", name, [id]]),
        json!(["combat.request-damage", { "target": id, "amount": d % 30, "cause": "mob_attack", "attacker": other }]),
        json!(["combat.launch", world, arrow]),
        json!(["commands.register", command]),
        json!(["commands.add-alias", name, "probe call"]),
        json!(["commands.set-suggestions", name, [d.to_string()]]),
        json!(["commands.run-as-console", format!("setblock {x} {y} {z} dirt")]),
        json!(["display.tell", alex, name]),
        json!(["display.set-boss-bar", name, { "title": name, "progress": 1, "colour": "Red", "viewers": [id] }]),
        json!(["display.set-boss-bar", name, null]),
        json!(["display.set-sidebar", alex, { "title": name, "lines": [] }]),
        json!(["entities.spawn", world, "pig", spot]),
        json!(["entities.remove", id]),
        json!(["entities.nearby", world, spot, d]),
        json!(["entities.teleport", id, world, spot]),
        json!(["entities.set-look", id, c, d % 90]),
        json!(["entities.set-max-health", id, d]),
        json!(["entities.set-name", id, name]),
        json!(["entities.set-traits", id, d]),
        json!(["entities.set-scale", id, d % 4]),
        json!(["entities.set-equipment", id, "Head", item]),
        json!(["entities.set-effect", id, { "effect": effect, "amplifier": d % 3, "duration_ticks": b % 9 }]),
        json!(["files.write", name, a.to_string()]),
        json!(["files.read", name]),
        json!(["messaging.publish", "test:ping", d]),
        json!(["messaging.set-fact", name, a]),
        json!(["players.set-game-mode", alex, (["Survival", "Creative"][a % 2])]),
        json!(["players.give", alex, item]),
        json!(["random.next"]),
        json!(["state.set", name, a.to_string()]),
        json!(["state.delete", name]),
        json!(["subscriptions.damage-hook", scope, a]),
        json!(["subscriptions.named-event", "test:ping", a % 2 == 0]),
        json!(["timers.set", name, a % 4, 1 + b % 4]),
        json!(["timers.cancel", name]),
        json!(["worlds.create", name, template]),
        json!(["worlds.remove", world]),
        json!(["worlds.set-day-time", world, a, b % 2 == 0]),
        json!(["worlds.set-dimension", world, "the_end"]),
        json!(["blocks.set-chest-items", world, block(0, 64, 5), [null, item]]),
        json!(["blocks.set-block", world, block(0, 64, 5), state]),
        json!(["entities.set-viewers", id, [other]]),
        json!(["entities.set-vehicle", id, other]),
        json!(["entities.drop-items", world, spot, item]),
        json!(["players.set-may-fly", alex, a % 2 == 0]),
        json!(["menus.open", alex, { "key": name, "title": name, "items": [item] }]),
        json!(["menus.close", alex]),
        json!(["blocks.collision-boxes", state]),
        json!(["blocks.get-sign", world, block(1, 64, 5)]),
        json!(["blocks.set-sign", world, block(1, 64, 5), { "front": side, "back": side, "waxed": false }]),
        json!(["keep", "left", ["state.keys-after", "n", name, 1]]),
        // A new instance has other work to do, so what is left is no part of the result.
        json!(["unread", ["budget.fuel-left"]]),
        json!(["clock.now"]),
        json!(["combat.cast-ray", world, { "start": spot, "end": point(0.0, 64.0, 0.0), "meets_entities": true }]),
        json!(["commands.run-as", alex, "help"]),
        json!(["commands.mark-secret", "probe on", (["moment", "script"][a % 2])]),
        json!(["commands.check-line", "gamemode sideways", "config.yml"]),
        json!(["commands.undo-on-error"]),
        json!(["display.set-name-tag", alex, (a % 3 > 0).then_some(tag)]),
        json!(["display.set-tab-list", alex, { "header": name, "footer": "" }]),
        json!(["display.show-particle-points", world, { "kind": "dust", "points": pair, "colour": a, "size": 1 }]),
        json!(["display.show-blocks", alex, [[at, state]]]),
        json!(["display.show-particles-at", world, { "kind": "dust", "position": spot, "spread": spot, "speed": 0, "count": 1 }, pair, [a]]),
        json!(["display.time-title", alex, a, 20, d]),
        json!(["display.show-frost", alex, d]),
        json!(["blocks.blast-resistance", state]),
        json!(["entities.size", id]),
        json!(["entities.locate", id]),
        json!(["entities.set-appearance", 4, { "Block": state }]),
        json!(["entities.attribute", id, attribute]),
        json!(["entities.set-attribute", id, attribute, (d % 3 > 0).then_some(d as f64 / 256.0)]),
        json!(["entities.review-spawns", [id], name]),
        json!(["http.send", get]),
        json!(["leases.take", alex, a, d]),
        json!(["leases.release", key]),
        json!(["leases.holder", key]),
        json!(["leases.held"]),
        json!(["names.resolve", "sound", name]),
        json!(["names.stack-size", "egg"]),
        json!(["players.key", id]),
        json!(["players.lookup", key]),
        json!(["players.known", null, 9]),
        json!(["players.inventory-slot", alex, a % 3]),
        json!(["players.set-inventory-slot", alex, a % 3, item]),
        json!(["players.count-items", alex, item]),
        json!(["players.take-items", alex, item, 1]),
        json!(["players.set-held-slot", alex, a % 9]),
        json!(["players.request-teleport", alex, place]),
        json!(["players.kick", (if kim == alex { 0 } else { kim }), name]),
        json!(["players.set-permissions", alex, [name]]),
        json!(["requests.provide", name]),
        json!(["requests.send", request]),
        json!(["requests.reply", 1_024 * (1 + a % 4), { "Ok": "3" }]),
        json!(["subscriptions.subscribe", topic, scope, a % 2]),
        json!(["subscriptions.current"]),
        json!(["text.rich", "<red><a>", [["a", name]]]),
        json!(["text.verbatim", name]),
        json!(["text.plain", name]),
        json!(["worlds.all"]),
        json!(["worlds.settings", world]),
        json!(["worlds.set-spawn", world, spot]),
        json!(["worlds.set-weather", world, (["Clear", "Rain"][a % 2])]),
        json!(["worlds.set-difficulty", world, (["easy", "hard"][a % 2])]),
        json!(["worlds.biome-at", world, at]),
        json!(["worlds.light-at", world, at]),
        json!(["worlds.safe-footing", 1, spot]),
        json!(["blocks.container-items", world, block(2, 64, 5)]),
        json!(["blocks.set-container-items", world, block(2, 64, 5), [null, null, item]]),
        json!(["blocks.update-blocks", world, block(5, 64, 4), block(8, 68, 6)]),
        json!(["blocks.request-replace", { "in_world": world, "position": at, "block": state }, 0]),
        json!(["blocks.random-ticks", world, [state]]),
        json!(["blocks.harvests", "air", state]),
        json!(["crafting.set-recipes", [{ "method": { "Smelting": ["dirt"] }, "makes": item }]]),
        json!(["crafting.set-recipes", []]),
        json!(["crafting.set-fuels", [(["coal", "#planks"][a % 2])]]),
        json!(["crafting.smelted", "dirt"]),
        json!(["display.show-furnace", alex, 0.5, 0.25]),
        json!(["entities.set-baby", id, a % 2 == 0]),
        json!(["mobs.instincts-of", id]),
        json!(["mobs.set-instincts", id, d]),
        json!(["names.tag", "item", "coals"]),
        json!(["names.durability", "bow"]),
        json!(["players.food", alex]),
        json!(["players.set-food", alex, { "food": a % 21, "saturation": 0 }]),
        json!(["players.is-sprinting", alex]),
        json!(["players.bed", alex]),
        json!(["players.set-bed", alex, block(3, 64, 5)]),
        json!(["players.set-bed", alex, null]),
        json!(["players.spawn-point", alex]),
        json!(["players.set-spawn-point", alex, (a % 3 > 0).then_some(&place)]),
        json!(["worlds.generate", name, { "generator": "strata", "seed": a, "permanent": b % 2 == 0 }]),
        json!(["worlds.rule", world, "hunger"]),
        json!(["worlds.set-usual-rules", world, [["hunger", a % 2]]]),
    ];
    steps[kind].clone()
}
