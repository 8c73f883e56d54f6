//! What must hold for a script to start, or for an action to run and to reach its targets.

use super::act::Scene;
use super::stage::{Being, Place};
use super::targets::{Lookup, MOST_PLACES};
use crate::rules::up;
use crate::script::{Conditions, TargetKind, Test};

/// Puts the conditions' whole target to every test. Returns the key of the first that fails.
pub fn first_unmet(lookup: &mut Lookup, conditions: &Conditions) -> Option<&'static str> {
    let beings = lookup.beings(&conditions.target);
    let places = places_to_test(lookup, conditions);
    let scene = &mut *lookup.scene;
    let mut holds = |(test, wanted): &(Test, bool)| match test {
        Test::Chance(chance) => (scene.engine.dice.fraction() < chance.draw(&mut scene.engine.dice)) == *wanted,
        Test::FewerThan(count) => ((beings.len() as f64) < count.draw(&mut scene.engine.dice)) == *wanted,
        Test::MoreThan(count) => (beings.len() as f64 > count.draw(&mut scene.engine.dice)) == *wanted,
        _ => all_pass(scene, (test, *wanted), &beings, &places),
    };
    conditions.tests.iter().find(|test| !holds(test)).map(|(test, _)| test.key())
}

/// Returns the key of a test that stops an action altogether.
pub fn blocks_action(lookup: &mut Lookup, conditions: &Conditions) -> Option<&'static str> {
    if conditions.is_blocking {
        return first_unmet(lookup, conditions);
    }
    let is_of_itself = conditions.target.kind == TargetKind::Itself;
    let &(_, wanted) = conditions.tests.iter().find(|(test, _)| is_of_itself && *test == Test::Alive)?;
    (lookup.scene.itself().is_alive() != wanted).then(|| Test::Alive.key())
}

pub fn filter_beings(lookup: &mut Lookup, conditions: &Conditions, beings: &mut Vec<Being>) {
    if conditions.is_blocking {
        return;
    }
    if conditions.target.kind != TargetKind::Acted {
        return beings.truncate(if others_pass(lookup, conditions) { usize::MAX } else { 0 });
    }
    beings.retain(|being| {
        let feet = [lookup.offset(&conditions.target, being.place)];
        passes(lookup.scene, conditions, std::slice::from_ref(being), &feet)
    });
}

pub fn filter_places(lookup: &mut Lookup, conditions: &Conditions, places: &mut Vec<Place>) {
    if conditions.is_blocking {
        return;
    }
    if conditions.target.kind != TargetKind::Acted {
        return places.truncate(if others_pass(lookup, conditions) { usize::MAX } else { 0 });
    }
    places.retain(|&place| {
        let place = lookup.offset(&conditions.target, place);
        passes(lookup.scene, conditions, &[], &[place])
    });
}

fn others_pass(lookup: &mut Lookup, conditions: &Conditions) -> bool {
    let (beings, places) = (lookup.beings(&conditions.target), places_to_test(lookup, conditions));
    passes(lookup.scene, conditions, &beings, &places)
}

/// An entity is put to the tests of blocks by its place, which is its feet.
fn places_to_test(lookup: &mut Lookup, conditions: &Conditions) -> Vec<Place> {
    match conditions.tests.iter().any(|(test, _)| test.is_of_blocks()) {
        true => lookup.places(&conditions.target, None, MOST_PLACES),
        false => Vec::new(),
    }
}

/// Chances and counts play no part.
fn passes(scene: &mut Scene, conditions: &Conditions, beings: &[Being], places: &[Place]) -> bool {
    conditions.tests.iter().all(|(test, wanted)| all_pass(scene, (test, *wanted), beings, places))
}

fn all_pass(scene: &mut Scene, (test, wanted): (&Test, bool), beings: &[Being], places: &[Place]) -> bool {
    let has_all = |scene: &Scene, being: &Being, tags: &[String]| {
        tags.iter().all(|tag| scene.engine.agenda.has_tag(being.key, tag))
    };
    match test {
        Test::Alive => beings.iter().all(|being| being.is_alive() == wanted),
        Test::HasTags(tags) => beings.iter().all(|being| has_all(scene, being, tags) == wanted),
        Test::LacksATag(tags) => beings.iter().all(|being| has_all(scene, being, tags) != wanted),
        Test::Air => places.iter().all(|&place| scene.block(place).is_air() == wanted),
        Test::OnFloor => places
            .iter()
            .all(|&place| (!scene.block(place).is_solid && scene.block(place.shifted(up(-1.0))).is_solid) == wanted),
        Test::StandsOn(name) => {
            places.iter().all(|place| (scene.block(place.shifted(up(-1.0))).name == *name) == wanted)
        }
        Test::Chance(_) | Test::FewerThan(_) | Test::MoreThan(_) => true,
    }
}
