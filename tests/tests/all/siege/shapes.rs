//! No block that can be dug stops the horde, whatever its shape and wherever it lies.
//!
//! `MORTAR_SIEGE_SHAPES=all` tries every block in each of its shapes. Otherwise a seeded sample is tried.

use mortar_data::{BlockState, Random};

use super::*;

const SAMPLE: usize = 432;
/// The rooms of one game, in a grid. They are far enough apart that each zombie has its own player nearest.
const ROWS: usize = 6;
const COLUMNS: usize = 12;
/// The default `breakMaxHardness`.
const HARDEST: f32 = 50.0;

#[derive(Clone, Copy, Debug)]
enum Place {
    AtTheFeet,
    AtTheHead,
    BeforeTheDoorway,
    OnTheFloor,
}

type Case = (BlockState, Place);

fn every_case() -> Vec<Case> {
    let mut states: Vec<BlockState> = Vec::new();
    for state in (0..).map_while(BlockState::from_id) {
        let mut siblings = states.iter().rev().take_while(|known| known.name() == state.name());
        let is_new = !siblings.any(|known| known.collision_boxes() == state.collision_boxes());
        if is_new && !state.is_air() && !state.is_fluid() && (0.0..=HARDEST).contains(&state.hardness()) {
            states.push(state);
        }
    }
    let places = [Place::AtTheFeet, Place::AtTheHead, Place::BeforeTheDoorway, Place::OnTheFloor];
    states.into_iter().flat_map(|state| places.map(|place| (state, place))).collect()
}

/// Lines that build a yard and a room inside bedrock, with a doorway between them, and put a player in the room.
fn room((block, place): Case, player: &str, x: usize, z: usize) -> String {
    let fill = |[x0, y0, z0, x1, y1, z1]: [usize; 6], block: &str| {
        format!("fill {} {y0} {} {} {y1} {} {block}\n", x + x0, z + z0, x + x1, z + z1)
    };
    let shell =
        fill([0, 63, 0, 9, 68, 4], "bedrock") + &fill([1, 64, 1, 3, 67, 3], "air") + &fill([5, 64, 1, 8, 67, 3], "air");
    let (doorway, name) = (|block| fill([4, 64, 2, 4, 65, 2], block), block.to_string());
    let (blocks, height) = match place {
        Place::AtTheFeet => (doorway("air") + &fill([4, 64, 2, 4, 64, 2], &name), 0.0),
        Place::AtTheHead => (doorway("air") + &fill([4, 65, 2, 4, 65, 2], &name), 0.0),
        Place::BeforeTheDoorway => (doorway("air") + &fill([3, 64, 2, 3, 64, 2], &name), 0.0),
        Place::OnTheFloor => {
            let top = block.collision_boxes().iter().map(|corners| corners[4]).fold(0.0, f32::max);
            (doorway("oak_planks") + &fill([5, 64, 1, 8, 64, 3], &name), f64::from(top))
        }
    };
    format!("{shell}{blocks}player {player} spawn {}.5 {:.5} {}.5\n", x + 7, 64.0 + height, z + 2)
}

/// The cases in which the player was not hit.
fn failures(folder: &Folder, cases: &[Case]) -> Vec<Case> {
    let (mut game, corner) = (Game::sim(folder), |index: usize| (index / COLUMNS * 16, index % COLUMNS * 8));
    for (index, &case) in cases.iter().enumerate() {
        game.run(&room(case, &format!("P{index}"), corner(index).0, corner(index).1));
    }
    game.step(12);
    let mut waiting = Vec::new();
    for (index, &case) in cases.iter().enumerate() {
        assert_eq!(health(&mut game, &format!("P{index}")), 20.0, "only a zombie may hurt the player: {case:?}");
        let zombie =
            game.run(&format!("siege spawn 1 {} 64 {}", corner(index).0 + 1, corner(index).1 + 2))["id"].take();
        waiting.push((index, zombie));
    }
    // A floor may take three blocks of one zombie's digging, at 0.04 a tick.
    let hardest = cases.iter().map(|(block, _)| block.hardness()).fold(0.0, f32::max);
    let last_tick = game.tick() + 500 + 3 * (hardest / 0.04) as u64;
    while !waiting.is_empty() && game.tick() < last_tick {
        game.step(20);
        waiting.retain(|(index, zombie)| {
            let is_hit = health(&mut game, &format!("P{index}")) < 20.0;
            if is_hit {
                game.run(&format!("kill {zombie}"));
            }
            !is_hit
        });
    }
    assert_eq!(game.faults(), 0, "{:#?}", game.take_logs());
    waiting.into_iter().map(|(index, _)| cases[index]).collect()
}

#[test]
fn the_player_is_hit_whatever_block_lies_in_the_doorway_or_on_the_floor() {
    let mut cases = every_case();
    if std::env::var("MORTAR_SIEGE_SHAPES").as_deref() != Ok("all") {
        let mut random = Random::new(1, "shapes");
        cases = (0..SAMPLE).map(|_| cases.swap_remove(random.next_u64() as usize % cases.len())).collect();
    }
    // A game lasts as long as its hardest block.
    cases.sort_by(|(a, _), (b, _)| a.hardness().total_cmp(&b.hardness()));
    let folder = folder().with_file(CONFIG, r#"{"maxConcurrentBreaks": 256, "flowMargin": 4}"#);
    let tell = |case: &Case| eprintln!("not hit: {case:?}");
    let failed: Vec<Case> =
        cases.chunks(ROWS * COLUMNS).flat_map(|cases| failures(&folder, cases)).inspect(tell).collect();
    assert!(failed.is_empty(), "the player was not hit in {} of {} cases", failed.len(), cases.len());
    println!("the player was hit in all {} cases", cases.len());
}
