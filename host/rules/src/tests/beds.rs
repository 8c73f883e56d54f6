//! Lying down and getting up.

use mortar_data::{BlockPos, DVec3};
use mortar_world::{Action, Index, OwnerId};

use super::{GROUND, Plain};
use crate::{beds, players, spawning};

const FOOT: BlockPos = BlockPos::new(3, 64, 0);
const HEAD: BlockPos = BlockPos::new(4, 64, 0);

fn bedroom() -> (Plain, Index) {
    let mut plain = Plain::new();
    plain.fill([3, 64, 0], [3, 64, 0], "red_bed[facing=east,part=foot]");
    plain.fill([4, 64, 0], [4, 64, 0], "red_bed[facing=east,part=head]");
    let alex = plain.player();
    (plain, alex)
}

fn occupied(plain: &Plain) -> [bool; 2] {
    [FOOT, HEAD].map(|half| plain.universe.worlds.block_at(plain.world, half).property("occupied") == Some("true"))
}

#[test]
fn a_bed_takes_one_sleeper_by_either_half_and_stands_them_beside_it() {
    let (mut plain, alex) = bedroom();
    let sam = players::join(&mut plain.universe, "Sam", None, None).unwrap();
    assert!(beds::lie_down(&mut plain.universe, alex, BlockPos::new(0, 63, 0)).is_err());
    beds::lie_down(&mut plain.universe, alex, FOOT).unwrap();
    plain.step(100);
    assert_eq!((beds::bed_of(&plain.universe, alex), occupied(&plain)), (Some(HEAD), [true; 2]));
    assert!(beds::lie_down(&mut plain.universe, sam, HEAD).unwrap_err().to_string().contains("Alex lies in"));

    plain.act(alex, Action::LeaveBed);
    assert_eq!((beds::bed_of(&plain.universe, alex), occupied(&plain)), (None, [false; 2]));
    assert_eq!(plain.body(alex).position.distance(HEAD.bottom_centre()), 1.0);
}

#[test]
fn a_hit_a_move_a_death_leaving_or_the_loss_of_the_bed_ends_a_sleep() {
    const AWAY: DVec3 = DVec3::new(9.5, GROUND, 0.5);
    let disturbances: [fn(&mut Plain, Index); 6] = [
        |plain, alex| plain.hit(alex, 1.0, "generic"),
        |plain, alex| plain.hit(alex, 100.0, "generic"),
        |plain, alex| spawning::teleport(&mut plain.universe, alex, plain.world, AWAY).unwrap(),
        |plain, alex| plain.universe.entities.set_positions(alex.into(), [AWAY].into_iter()).unwrap(),
        |plain, alex| players::leave(&mut plain.universe, alex).unwrap(),
        |plain, _| plain.fill([3, 64, 0], [3, 64, 0], "air"),
    ];
    for (number, disturb) in disturbances.into_iter().enumerate() {
        let (mut plain, alex) = bedroom();
        beds::lie_down(&mut plain.universe, alex, HEAD).unwrap();
        disturb(&mut plain, alex);
        plain.step(1);
        assert_eq!((beds::bed_of(&plain.universe, alex), occupied(&plain)), (None, [false; 2]), "case {number}");
    }
}

#[test]
fn lying_down_is_undone_with_its_call() {
    let (mut plain, alex) = bedroom();
    let before = plain.hash();
    plain.universe.begin(OwnerId(0));
    beds::lie_down(&mut plain.universe, alex, HEAD).unwrap();
    plain.universe.roll_back();
    assert_eq!(plain.hash(), before);
}
