//! Moves every body on by a tick, and applies what comes of it: falls, the void and hits by projectiles.
//!
//! Most bodies meet nothing but blocks, so threads move them side by side. They are chosen and paid for first, and are
//! harmed afterwards, both in the order of slots. Projectiles and the like touch other things, and so move one at a time.

mod tolls;

use std::ops::Range;

use mortar_data::MIN_Y;
use mortar_world::{
    Body, Details, Index, Row, Traits, Universe, move_bodies,
    physics::{self, Collider, Jostlers, Mover, SAFE_FALL_BLOCKS},
    scan_batches,
};

use self::tolls::{Bill, Tolls};
use crate::{blocks::falling, combat, effects, moving, projectiles};

pub(crate) const VOID_Y: f64 = MIN_Y as f64 - 64.0;

pub(crate) fn move_entities(universe: &mut Universe) {
    let (mut tolls, slots) = (Tolls::default(), universe.entities.slot_count());
    let surveys = scan_batches(&universe.entities, &universe.threads, |batch| survey(universe, batch));
    let (mut chosen, mut jostlers, mut special) = (Vec::new(), Vec::new(), Vec::new());
    for survey in surveys {
        chosen.push(tolls.pay_bill(universe, survey.bill));
        jostlers.push(survey.jostlers);
        special.extend(survey.special);
    }
    let push_on = physics::pushes(&universe.threads, &jostlers, slots);
    drop(jostlers);

    let Universe { entities, worlds, threads, reliefs, clock, .. } = &mut *universe;
    reliefs.begin_tick(worlds, clock.tick);
    let harmed = move_bodies(
        entities,
        threads,
        &chosen,
        || Mover::new(worlds, reliefs),
        |mover, index, body, details| {
            let fallen = mover.step(body, push_on(index), details);
            (fallen > SAFE_FALL_BLOCKS || body.position.y < VOID_Y).then_some((index, fallen))
        },
    );
    // Nothing here removes any entity but the one at hand, so the indices stay valid.
    harmed.into_iter().for_each(|(index, fallen)| land(universe, index, fallen));
    let mut collider = Collider::default();
    for index in special {
        if tolls.pay_for_lone_move(universe, index) {
            move_special(universe, index, &mut collider);
        }
    }
}

/// What one batch of slots has that moves.
struct Survey {
    /// These meet nothing but blocks.
    bill: Bill,
    jostlers: Jostlers,
    special: Vec<Index>,
}

fn survey(universe: &Universe, batch: Range<usize>) -> Survey {
    let entities = &universe.entities;
    let (mut bill, mut special) = (Bill::with_capacity(batch.len()), Vec::new());
    let mut jostlers = Jostlers::new(universe.clock.tick, entities.slot_count());
    let moves = |body: &Body| !body.dormant && body.traits.contains(Traits::PHYSICS) && body.health > 0.0;
    for row in entities.rows(batch) {
        let Some(Row { index, body, details, .. }) = row.filter(|row| moves(&row.body)) else { continue };
        let is_plain = |details: &Details| {
            matches!(details, Details { vehicle: None, projectile: None, loose_block: None, player: None, .. })
        };
        if details.is_some_and(|details| !is_plain(details)) {
            special.push(index);
            continue;
        }
        bill.add(index, &body);
        if body.traits.contains(Traits::JOSTLES) {
            jostlers.add(index, &body);
        }
    }
    Survey { bill, jostlers, special }
}

fn move_special(universe: &mut Universe, index: Index, collider: &mut Collider) {
    match universe.entities.details(index) {
        Details { vehicle: Some(_), .. } => {}
        Details { projectile: Some(projectile), .. } => projectiles::fly(universe, index, *projectile, collider),
        Details { loose_block: Some(loose), .. } => falling::step(universe, index, *loose, collider),
        Details { player: Some(player), .. } if !player.is_stand_in() => {
            moving::hand_on_velocity(&mut universe.entities, &mut universe.events, index);
            land(universe, index, 0.0);
        }
        details => {
            let mut body = universe.entities.body(index);
            let Ok(blocks) = universe.worlds.blocks(body.world) else { return };
            let fallen = physics::step(&mut body, details, blocks, collider);
            if body != universe.entities.body(index) {
                universe.entities.edit_body(index, |stored| *stored = body);
            }
            land(universe, index, fallen);
        }
    }
}

/// Harms a body for a fall that has just ended, and kills one that is in the void.
fn land(universe: &mut Universe, index: Index, fallen: f32) {
    let body = universe.entities.body(index);
    if let Some(damage) = fall_damage(fallen).filter(|_| body.kind.is_living()) {
        effects::hurt(universe, index, damage, "fall");
    }
    if body.position.y < VOID_Y {
        combat::kill(universe, universe.entities.id(index), "out_of_world", None);
    }
}

/// A fall does 1 damage for each whole block beyond three. The margin keeps the error of many small steps from rounding
/// a whole block away.
#[inline]
pub(crate) fn fall_damage(fallen: f32) -> Option<f64> {
    let beyond = fallen + 1e-3 - SAFE_FALL_BLOCKS;
    (beyond >= 1.0).then(|| beyond.floor().into())
}
