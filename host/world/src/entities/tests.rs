use mortar_data::{DVec3, EntityKind, WorldId};

use crate::{Body, Entities, Entity, OwnerId, undo::Undoable as _};

const WORLD: WorldId = WorldId(1);

/// Makes zombies in a row along x, and returns their ids.
fn row_of(entities: &mut Entities, count: u32, owner: u16) -> Vec<u64> {
    let spawn = |x| {
        let body = Body::new(EntityKind::ZOMBIE, WORLD, DVec3::X * f64::from(x), Some(OwnerId(owner)));
        let index = entities.insert(Entity { body, details: None });
        entities.id(index).0
    };
    (0..count).map(spawn).collect()
}

#[test]
fn ids_in_any_order_name_the_same_entities_as_one_at_a_time() {
    let mut entities = Entities::default();
    let ids = row_of(&mut entities, 100, 0);
    let picked: Vec<usize> = (0..40).chain([7, 7, 99, 98]).chain(41..100).collect();
    let runs = entities.runs(&picked.iter().map(|&place| ids[place]).collect::<Vec<_>>()).unwrap();
    assert_eq!(entities.read_each(&runs, |body| body.position.x as usize), picked);
    assert_eq!(runs.lookups(), 6);
}

#[test]
fn a_stale_or_made_up_id_in_the_middle_of_a_run_is_refused() {
    let mut entities = Entities::default();
    let mut ids = row_of(&mut entities, 100, 0);
    entities.remove(entities.in_slot(20).unwrap());
    // The second is what the free slot holds: the next generation, and no slot.
    for wrong in [ids[20], 1 << 20, 0] {
        ids[20] = wrong;
        let refusal = entities.runs(&ids).err().unwrap();
        assert!(refusal.to_string().contains(&format!("there is no entity {wrong}")), "{refusal}");
    }
}

#[test]
fn another_plugins_entity_is_found_at_the_end_of_a_run() {
    let mut entities = Entities::default();
    let ids = [row_of(&mut entities, 50, 0), row_of(&mut entities, 1, 1)].concat();
    let foreign = |ids| entities.first_foreign(&entities.runs(ids).unwrap(), OwnerId(0));
    assert_eq!([foreign(&ids[..50]), foreign(&ids)], [None, entities.in_slot(50)]);
}

#[test]
fn an_undo_puts_back_an_entity_that_was_moved_twice_in_one_call() {
    let mut entities = Entities::default();
    let ids = row_of(&mut entities, 3, 0);
    let near = |entities: &Entities, x: f64| entities.nearby(WORLD, DVec3::X * x, 5.0).0.len();
    entities.begin();
    let twice = entities.runs(&[ids[0], ids[1], ids[0]]).unwrap();
    entities.set_positions(twice, [100.0, 100.0, -200.0].map(|x| DVec3::X * x).into_iter()).unwrap();
    assert_eq!([0.0, 100.0, -200.0].map(|x| near(&entities, x)), [1, 1, 1]);
    entities.roll_back();
    assert_eq!([0.0, 100.0, -200.0].map(|x| near(&entities, x)), [3, 0, 0]);
    assert_eq!(entities.read_axes(&entities.runs(&ids).unwrap(), |body| body.position)[0], [0.0, 1.0, 2.0]);
}
