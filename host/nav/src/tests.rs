//! Both solvers against the `pathfinding` crate, on seeded random fields.

use std::{collections::BTreeMap, env, io::Write as _, time::Duration};

use pathfinding::directed::dijkstra::dijkstra_all;
use xxhash_rust::xxh3::xxh3_64;

use crate::{save::Tiles, *};

const STEPS: [Point; DIRECTIONS] = [[-1, 0, 0], [1, 0, 0], [0, -1, 0], [0, 1, 0], [0, 0, -1], [0, 0, 1]];
const PATIENCE: Duration = Duration::from_secs(600);

#[test]
fn the_cpu_agrees_with_pathfinding() {
    for seed in 0..120 {
        let case = Case::random(seed);
        case.assert_solved_by(&case.grid().solve_on_cpu(), seed);
    }
}

#[test]
fn the_gpu_agrees_with_the_cpu_and_with_pathfinding() {
    let Some(gpu) = gpu() else { return };
    for seed in 0..40 {
        let case = Case::random(seed);
        let solution = gpu.solve(&case.grid(), PATIENCE).unwrap();
        case.assert_solved_by(&solution, seed);
        assert!(solution == case.grid().solve_on_cpu(), "seed {seed}");
    }
}

#[test]
fn a_way_that_costs_too_much_to_count_is_no_way() {
    // A snake of 69,632 cells at 65,535 a step. 65,537 steps make 4,294,967,295.
    let area = Area::between([0; 3], [4_095, 0, 16]).unwrap();
    let along = |[x, _, z]: Point| (z * 4_096 + if z % 2 == 0 { x } else { 4_095 - x }) as u32;
    let mut case = Case { area, costs: BTreeMap::new(), goals: vec![[0; 3]] };
    for at in area.points() {
        let leads_back = |step| area.contains(plus(at, step)) && along(plus(at, step)) + 1 == along(at);
        case.costs.insert(at, STEPS.map(|step| if leads_back(step) { u16::MAX } else { 0 }));
    }
    let grid = case.grid();
    for solution in [grid.solve_on_cpu()].into_iter().chain(gpu().map(|gpu| gpu.solve(&grid, PATIENCE).unwrap())) {
        assert_eq!(solution.at([0, 0, 16]), (65_536 * 65_535, 16));
        assert_eq!([solution.at([1, 0, 16]), solution.at([2, 0, 16])], [(NO_WAY, 0); 2]);
    }
}

#[test]
fn a_card_that_is_slow_or_lost_gives_an_error() {
    let (Some(gpu), grid) = (gpu(), Case::random(1).grid()) else { return };
    assert_eq!(gpu.solve(&grid, Duration::ZERO), Err(GpuError::TooSlow));
    assert!(gpu.solve(&grid, PATIENCE).is_ok());
    gpu.lose();
    assert!(matches!(gpu.solve(&grid, PATIENCE), Err(GpuError::Failed(_))));
}

#[test]
fn moved_and_patched_costs_equal_those_set_in_one_go() {
    for seed in 0..40 {
        let ([mut case, other], mut solver) = ([seed, seed + 100].map(Case::random), Solver::new(Choice::Cpu));
        let mut field = case.field();
        field.set_area(other.area);
        case.area = other.area;
        if let Some(part) = other.area.overlap(Case::random(seed + 200).area) {
            field.set_costs(part, other.lists(part).each_ref().map(Vec::as_slice));
            case.costs.extend(part.points().map(|at| (at, other.costs[&at])));
        }
        assert_eq!(format!("{:?}", field.saved()), format!("{:?}", case.field().saved()), "seed {seed}");

        let due_tick = field.solve(case.goals.clone(), 0, &mut solver);
        field.set_costs(case.area, [&[]; DIRECTIONS]);
        let bytes: Vec<Vec<u8>> = field.tiles().map(|tile| tile.to_bytes()).collect();
        let tiles = Tiles::from_bytes(bytes.iter().map(Vec::as_slice)).unwrap();
        let mut restored = Field::restored(field.saved(), &tiles, &mut solver).unwrap();
        restored.begin_tick(due_tick, &mut solver);
        case.assert_solved_by(restored.latest.unwrap().solution.get().unwrap(), seed);
    }
}

/// `None` skips the test, unless `MORTAR_REQUIRE_GPU` is set.
pub fn gpu() -> Option<Gpu> {
    let skip = |cause| {
        assert!(env::var_os("MORTAR_REQUIRE_GPU").is_none(), "{cause}");
        // Straight to the stream, since the test runner hides what a passing test prints.
        let _ = writeln!(std::io::stderr(), "skipped a test of the GPU solver: {cause}; Mesa's lavapipe will do");
    };
    Gpu::open_any().map_err(skip).ok()
}

struct Case {
    area: Area,
    costs: BTreeMap<Point, [u16; DIRECTIONS]>,
    goals: Vec<Point>,
}

impl Case {
    /// Flat or tall, with few or many closed ways, and costs from all alike to any `u16`. Some goals are outside.
    fn random(seed: u64) -> Self {
        let mut draws = seed << 32;
        let mut below = |bound: u64| {
            draws += 1;
            xxh3_64(&draws.to_le_bytes()) % bound
        };
        let most_sides = [[40, 1, 40], [20, 10, 20], [1, 30, 30], [35, 6, 3]][seed as usize % 4];
        let corner: Point = [(); 3].map(|()| below(12) as i32 - 10);
        let area = Area::between(corner, plus(corner, most_sides.map(|side| below(side) as i32))).unwrap();
        let (closed_percent, most_cost) = ([0, 15, 45][below(3) as usize], [1, 3, 700, 65_535][below(4) as usize]);
        let least_cost = most_cost.min([1, 2, 5, 300][below(4) as usize]);
        let mut cost = |_| match below(100) < closed_percent {
            true => 0,
            false => (least_cost + below(most_cost - least_cost + 1)) as u16,
        };
        let costs = area.points().map(|at| (at, STEPS.map(&mut cost))).collect();
        let goal = |_| plus(corner, area.size().map(|side| below(side as u64 + side as u64 / 8) as i32));
        Self { area, costs, goals: (0..1 + seed % 5).map(goal).collect() }
    }

    fn cost(&self, at: Point, direction: usize) -> Option<u64> {
        let is_inside = self.area.contains(at) && self.area.contains(plus(at, STEPS[direction]));
        Some(u64::from(self.costs.get(&at)?[direction])).filter(|&cost| is_inside && cost != 0)
    }

    fn lists(&self, part: Area) -> [Vec<u16>; DIRECTIONS] {
        std::array::from_fn(|way| part.points().map(|at| self.costs.get(&at).map_or(0, |costs| costs[way])).collect())
    }

    fn field(&self) -> Field {
        let mut field = Field::new(self.area);
        field.set_costs(self.area, self.lists(self.area).each_ref().map(Vec::as_slice));
        field
    }

    fn grid(&self) -> Grid {
        Grid::new(&self.field().costs, &self.goals)
    }

    #[track_caller]
    fn assert_solved_by(&self, solution: &Solution, seed: u64) {
        // The search starts from `None`, which is no step away from each goal.
        let found = dijkstra_all(&None, |&to: &Option<Point>| -> Vec<(Option<Point>, u64)> {
            let Some(to) = to else {
                return self.goals.iter().filter(|&&at| self.area.contains(at)).map(|&at| (Some(at), 0)).collect();
            };
            let from = |direction: usize| plus(to, STEPS[direction ^ 1]);
            (0..DIRECTIONS).filter_map(|way| Some((Some(from(way)), self.cost(from(way), way)?))).collect()
        });
        let distance = |at: Point| found.get(&Some(at)).map(|&(_, distance)| distance);
        for at in Area::between(plus(self.area.min, [-1; 3]), plus(self.area.max, [1; 3])).unwrap().points() {
            let through = |way: usize| Some(self.cost(at, way)? + distance(plus(at, STEPS[way]))?);
            let cheapest = (0..DIRECTIONS).filter(|&way| through(way).is_some() && through(way) == distance(at));
            let expected =
                (distance(at).map_or(NO_WAY, |distance| distance as u32), cheapest.map(|way| 1 << way).sum());
            assert_eq!(solution.at(at), expected, "seed {seed}, at {at:?}");
        }
    }
}

fn plus(a: Point, b: Point) -> Point {
    [0, 1, 2].map(|axis| a[axis] + b[axis])
}
