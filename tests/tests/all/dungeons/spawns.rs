//! A mob spawn: when, where and what, its safe defaults, the cap, Peaceful and deaths.

use super::*;

#[test]
fn mobs_come_once_at_each_position_when_a_member_first_enters() {
    let folder = pit("mobs:\n  pack: {room: hall, positions: [[12, 64, 3], [27, 64, 16]], entityType: PIG, count: 1}");
    let mut game = party(&folder, &["Alex", "Sam"]);
    game.step(20);
    assert_eq!((count(&mut game, "pig"), &room(&mut game, "hall")["mobs_owed"]), (0, &json!(2)));
    go(&mut game, "Alex", HALL);
    let places: Vec<Value> =
        all(&mut game, "pig").iter().map(|pig| json!([pig["world"], pig["x"], pig["z"]])).collect();
    assert_eq!(places, [json!(["pit_run_1", 12.5, 3.5]), json!(["pit_run_1", 27.5, 16.5])]);
    go(&mut game, "Sam", HALL);
    assert_eq!(count(&mut game, "pig"), 2);
    kill_all(&mut game, "pig");
    reenter(&mut game, "Alex");
    assert_eq!((count(&mut game, "pig"), &room(&mut game, "hall")["mobs_owed"]), (0, &json!(0)));
}

#[test]
fn an_entry_without_a_room_waits_for_the_action() {
    let folder = pit("mobs:
  pack: {room: hall, positions: [24, 64, 10], entityType: PIG, onDeath: {spawnMobs: reserve}, count: 2}
  reserve: {room: '', positions: [50, 64, 10], entityType: COW, count: 3}");
    let mut game = in_hall(&folder);
    go(&mut game, "Alex", 50);
    assert_eq!(count(&mut game, "cow"), 0);
    for _ in 0..2 {
        kill_one(&mut game, "pig");
        assert_eq!(count(&mut game, "cow"), 3);
    }
}

#[test]
fn dungeon_instance_keeps_a_shared_entry_to_one_dungeon() {
    let folder = pit("").with_file("plugins/Dungeons/dungeons/well.yml", PIT_GROUND).with_file(
        SHARED,
        "mobs:
  anywhere: {room: hall, positions: [24, 64, 10], entityType: PIG}
  in_the_well: {dungeonInstance: well, room: hall, positions: [24, 64, 10], entityType: COW}",
    );
    let mut game = in_hall(&folder);
    assert_eq!([count(&mut game, "pig"), count(&mut game, "cow")], [1, 0]);
    enter(&mut game, "well", &["Sam"]);
    go(&mut game, "Sam", HALL);
    assert_eq!([count(&mut game, "pig"), count(&mut game, "cow")], [2, 1]);
}

#[test]
fn a_mob_has_the_name_equipment_and_attributes_of_its_entry() {
    let folder = pit(&pack(
        "entityType: ZOMBIE, name: '&cGrunt', equipment: {head: IRON_HELMET}, \
         attributes: {maxHealth: 55, attackDamage: 7, movementSpeed: 0}",
    ));
    let mut game = in_hall(&folder);
    game.run("effect clear Alex");
    game.step(60);
    let zombie = all(&mut game, "zombie").remove(0);
    assert_eq!(json!([zombie["name"], zombie["health"], zombie["x"]]), json!(["Grunt", 55.0, 24.5]));
    assert_eq!(game.call(json!(["entities.equipment", zombie["id"], "Head"]))["item"], "minecraft:iron_helmet");
    put(&mut game, "Alex", "23 64 10");
    game.step_until(60, |game| body(game, "Alex")["health"] != 20.0);
    assert_eq!(body(&mut game, "Alex")["health"], 13.0);
}

#[test]
fn spread_scatters_mobs_within_its_radius_and_not_through_walls() {
    let folder = pit(&pack("entityType: PIG, count: 50, spread: 6"));
    let mut game = party(&folder, &["Alex"]);
    game.run("in pit_run_1 fill 27 64 0 27 66 19 stone\ndungeon spawnmobs pack");
    let places: Vec<_> =
        all(&mut game, "pig").iter().map(|pig| ["x", "z"].map(|axis| pig[axis].as_f64().unwrap())).collect();
    let distances: Vec<f64> = places.iter().map(|[x, z]| (x - 24.5).hypot(z - 10.5)).collect();
    assert!(distances.len() == 50 && distances.iter().all(|&distance| distance <= 6.0), "{distances:?}");
    assert!(distances.iter().filter(|&&distance| distance > 3.0).count() > 10, "{distances:?}");
    assert!(places.iter().all(|&[x, _]| x < 27.0), "{places:?}");
}

#[test]
fn randomize_data_varies_mobs_of_one_kind() {
    for (setting, sizes) in [(false, vec![16]), (true, vec![1, 4, 16])] {
        let folder = pit(&pack(&format!("entityType: SLIME, count: 40, randomizeData: {setting}")));
        let slimes = all(&mut in_hall(&folder), "slime");
        let mut healths: Vec<u64> = slimes.iter().map(|slime| slime["max_health"].as_f64().unwrap() as u64).collect();
        healths.sort();
        healths.dedup();
        assert_eq!(healths, sizes);
    }
}

#[test]
fn the_dragon_and_the_wither_are_refused_with_a_warning() {
    for kind in ["ENDER_DRAGON", "WITHER"] {
        let folder = pit(&pack(&format!("entityType: {kind}")));
        let mut game = in_hall(&folder);
        assert_has(&game.take_log_with("pit.yml:9"), &[&format!("{kind} is refused")]);
        assert_eq!(count(&mut game, &kind.to_lowercase()), 0);
    }
}

#[test]
fn a_blast_hurts_players_and_breaks_blocks_only_with_block_damage() {
    for (fields, floor) in [("", "grass_block[snowy=false]"), ("blockDamage: true", "air")] {
        let folder = pit(&pack(&format!("entityType: CREEPER, attributes: {{movementSpeed: 0}}, {fields}")));
        let mut game = in_hall(&folder);
        game.run("effect give Alex resistance 1000 3");
        put(&mut game, "Alex", "22 64 10");
        game.step_until(200, |game| count(game, "creeper") == 0);
        assert!(body(&mut game, "Alex")["health"].as_f64().unwrap() < 20.0);
        assert_eq!(block_at(&mut game, "24 63 10", "pit_run_1"), floor);
        assert_eq!(room(&mut game, "hall")["mobs"][0]["cleared"], true);
    }
}

#[test]
fn a_mob_drops_nothing_unless_its_entry_says_so() {
    let drops = |fields: &str| {
        let folder = pit(&pack(fields));
        let mut game = in_hall(&folder);
        slay(&mut game, "pig", "Alex");
        let alex = body(&mut game, "Alex")["id"].take();
        (count(&mut game, "item"), game.call(json!(["players.experience", alex])) != 0)
    };
    assert_eq!(drops("entityType: PIG, equipment: {head: iron_helmet}"), (0, false));
    assert_eq!(drops("entityType: PIG, equipment: {head: {item: iron_helmet, dropChance: 100}}"), (1, false));
    assert_eq!(drops("entityType: PIG, dropVanillaLoot: true"), (1, false));
    assert_eq!(drops("entityType: PIG, dropExperience: true"), (0, true));
}

#[test]
fn a_mob_picks_nothing_up_and_stays_in_the_runs_world() {
    let folder = pit(&pack("entityType: ZOMBIE, attributes: {movementSpeed: 0}"));
    let mut game = in_hall(&folder);
    let (zombie, world) = (all(&mut game, "zombie")[0]["id"].take(), game.call(json!(["worlds.find", "pit_run_1"])));
    let sword = json!({ "item": "iron_sword", "count": 1, "name": null, "lore": [] });
    game.call(json!(["entities.drop-items", world, mortar_tests::point(24.5, 64.0, 10.5), sword]));
    game.step(100);
    assert_eq!(
        (count(&mut game, "item"), game.call(json!(["entities.equipment", zombie, "MainHand"]))),
        (1, json!(null))
    );
    game.run(&format!("in world tp {zombie} 0 64 0"));
    assert_eq!(
        (world_of(&mut game, &zombie.to_string()), &first_run(&mut game)["mobs_alive"]),
        ("world".into(), &json!(1))
    );
    game.step(1);
    assert_eq!(world_of(&mut game, &zombie.to_string()), "pit_run_1");
}

#[test]
fn peaceful_refuses_hostile_mobs_which_stay_owed() {
    let kinds = ["zombie", "slime", "ghast", "phantom", "shulker", "wolf", "pig"];
    let entry = |kind| format!("  {kind}: {{room: hall, positions: [24, 64, 10], entityType: {kind}}}\n");
    let folder = pit(&format!("mobs:\n{}", kinds.map(entry).concat()));
    let mut game = party(&folder, &["Alex"]);
    game.run("in pit_run_1 difficulty peaceful");
    (0..3).for_each(|_| reenter(&mut game, "Alex"));
    assert_eq!(kinds.map(|kind| count(&mut game, kind)), [0, 0, 0, 0, 0, 1, 1]);
    assert_eq!((logged(&mut game, "Peaceful").len(), &room(&mut game, "hall")["mobs_owed"]), (5, &json!(5)));
    game.run("in pit_run_1 difficulty easy");
    game.step(20);
    assert_eq!(count(&mut game, "zombie"), 0);
    reenter(&mut game, "Alex");
    assert_eq!(kinds.map(|kind| count(&mut game, kind)), [1; 7]);
}

#[test]
fn what_the_cap_holds_back_is_owed_until_the_next_entry() {
    let folder =
        pit(&format!("maxAliveMobs: 3\n{}", pack("entityType: PIG, count: 7, onCleared: {event: 't:cleared'}")));
    let mut game = in_hall(&folder);
    assert_has(&game.take_log_with("maxAliveMobs is 3"), &["4 of `pack`"]);
    kill_all(&mut game, "pig");
    game.run("plugin reload dungeons\ndungeon reload");
    game.step(20);
    // No mob is alive, and yet the room is not cleared.
    assert_eq!((fact(&mut game, "dungeon_mobs_alive/1"), &room(&mut game, "hall")["mobs_owed"]), (json!(0), &json!(4)));
    for expected in [3, 1] {
        assert_eq!(fired(&mut game), [""; 0]);
        reenter(&mut game, "Alex");
        assert_eq!(count(&mut game, "pig"), expected);
        kill_all(&mut game, "pig");
    }
    assert_eq!(fired(&mut game), ["cleared Alex"]);
}

#[test]
fn the_cap_is_150_unless_set_and_0_means_no_mobs() {
    let places = ["[24, 64, 10]"; 11].join(", ");
    for (setting, alive) in [("", 150), ("maxAliveMobs: 500", 500), ("maxAliveMobs: 0", 0)] {
        let folder = pit(&format!(
            "{setting}\nmobs:\n  pack: {{room: hall, positions: [{places}], entityType: PIG, count: 50}}"
        ));
        assert_eq!(count(&mut in_hall(&folder), "pig"), alive);
    }
}

#[test]
fn death_recipients_choose_whom_the_triggers_run_for() {
    let (alex, sam) = ("death Alex", "death Sam");
    for (setting, by_sam, by_nobody) in [
        ("", &[sam][..], &[alex, sam][..]),
        ("deathRecipients: KILLER", &[sam], &[]),
        ("deathRecipients: MEMBERS", &[alex, sam], &[alex, sam]),
    ] {
        let folder = pit(&pack(&format!("entityType: PIG, count: 2, onDeath: {{event: 't:death'}}, {setting}")));
        let mut game = party(&folder, &["Alex", "Sam"]);
        go(&mut game, "Alex", HALL);
        slay(&mut game, "pig", "Sam");
        assert_eq!(fired(&mut game), by_sam);
        kill_one(&mut game, "pig");
        assert_eq!(fired(&mut game), by_nobody);
    }
}

#[test]
fn deaths_and_head_counts_are_open_to_listeners_and_other_plugins() {
    let folder = pit("mobs:
  pigs: {room: hall, positions: [24, 64, 10], entityType: PIG, count: 2}
  cows: {room: hall, positions: [24, 64, 10], entityType: COW}")
    .with_file(
        SHARED,
        "events:
  any: {event: on_dungeon_mob_death, triggers: {event: 't:any'}}
  cow: {event: on_dungeon_mob_death, dungeonInstance: pit, mob: cows, triggers: {event: 't:cow'}}
  away: {event: on_dungeon_mob_death, dungeonInstance: crypt, triggers: {event: 't:crypt'}}
  herd: {event: on_dungeon_mobs_cleared, mob: cows, triggers: {event: 't:no-cows'}}",
    );
    let mut game = in_hall(&folder);
    let counts =
        |game: &mut Game| ["1", "1/pigs", "1/cows"].map(|key| fact(game, &format!("dungeon_mobs_alive/{key}")));
    assert_eq!(counts(&mut game), [3, 2, 1]);
    kill_one(&mut game, "pig");
    assert_eq!(fired(&mut game), ["any Alex"]);
    kill_one(&mut game, "cow");
    assert_eq!(fired(&mut game), ["any Alex", "cow Alex", "no-cows Alex"]);
    assert_eq!(counts(&mut game), [1, 1, 0]);

    let pig = all(&mut game, "pig")[0]["id"].take();
    slay(&mut game, "pig", "Alex");
    let events: Vec<Value> = game.take("event").iter().map(|event| json!([event["name"], event["data"]])).collect();
    let death = json!({ "run": 1, "dungeon": "pit", "mob": "pigs", "room": "hall", "entity": pig, "killer": "Alex" });
    assert_eq!(events[0], json!(["on_dungeon_mob_death", death]));
    assert_eq!(
        events[2],
        json!(["on_dungeon_mobs_cleared", { "run": 1, "dungeon": "pit", "mob": "pigs", "room": "hall" }])
    );
    game.run("as Alex dungeon leave");
    assert_eq!(counts(&mut game), [Value::Null, Value::Null, Value::Null]);
}

#[test]
fn a_stray_chicken_does_not_keep_a_site_from_being_cleared() {
    let folder = pit(&pack("entityType: CHICKEN, onCleared: {event: 't:cleared'}"));
    let mut game = in_hall(&folder);
    let own = one(&mut game, "chicken");
    game.run(&format!("in pit_run_1 summon chicken 24 64 10\ndamage {own} 100 fall"));
    assert_eq!((fired(&mut game), count(&mut game, "chicken")), (vec!["cleared Alex".to_owned()], 1));
}
