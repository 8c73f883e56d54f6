//! Finding the entities and the places of a target.

use std::rc::Rc;

use mortar_sdk::Vec3;
use mortar_sdk::random::Dice;

use super::act::{MOST_PARTICLE_PLACES, Scene};
use super::shapes::{self, Anchor, Shape};
use super::stage::{Being, Place, Role};
use super::state::{Fixed, Start, Step};
use crate::rules::heading;
use crate::script::{Action, Filter, Form, Relative, Script, Target, TargetKind, Vector, Zone};

/// One run has at most this many places. A zone with more is thinned out evenly.
pub const MOST_PLACES: usize = 16_384;
/// A zone has at most this many shapes.
const MOST_SHAPES: usize = 64;
/// Mobs are found by their feet, and a tall one reaches further.
const BODY_REACH: f64 = 8.0;
const WORK_PER_BEING: u64 = 4;

/// Answers what the targets of one action are.
pub struct Lookup<'s, 'a> {
    pub scene: &'s mut Scene<'a>,
    script: &'s Script,
    step: &'s Step,
}

/// Works out, at a script's start, what one of its actions does not track. `zone` keeps that for the next.
pub fn fix(
    scene: &mut Scene,
    script: &Script,
    start: &Rc<Start>,
    action: &Action,
    zone: &mut Option<Vec<Anchor>>,
) -> Step {
    let mut step = Step { start: start.clone(), action: action.id, fixed: Fixed::default() };
    let is_read = action.targets().any(|it| it.kind.is_a_zone()) || !action.calls.is_empty();
    if let Some(own) = script.zone.as_ref().filter(|own| is_read && (own.is_fixed() || !action.target.is_tracked)) {
        step.fixed.zone = Some(zone.get_or_insert_with(|| Lookup::new(scene, script, &step).anchors(own)).clone());
    }
    let mut lookup = Lookup::new(scene, script, &step);
    let mut places = |target: &Target| {
        let is_fixed = !target.is_tracked && !matches!(target.kind, TargetKind::Zone | TargetKind::Rim);
        is_fixed.then(|| lookup.places(target, None, MOST_PARTICLE_PLACES))
    };
    let (places, destinations) = (places(&action.target), action.destination.as_deref().and_then(places));
    Step { fixed: Fixed { places, destinations, zone: step.fixed.zone }, ..step }
}

pub fn inside_own_zone(scene: &mut Scene, script: &Script, start: Start) -> Vec<Being> {
    let step = Step::of_no_action(start.into());
    Lookup::new(scene, script, &step).in_zone(false)
}

impl<'s, 'a> Lookup<'s, 'a> {
    pub fn new(scene: &'s mut Scene<'a>, script: &'s Script, step: &'s Step) -> Self {
        Self { scene, script, step }
    }

    /// The entities of a target. The boss and a direct target are among them even when they are dead.
    pub fn beings(&mut self, target: &Target) -> Vec<Being> {
        let beings = match target.kind {
            TargetKind::Itself | TargetKind::Spawn => vec![self.scene.itself()],
            TargetKind::Direct => self.direct().into_iter().collect(),
            TargetKind::Locations | TargetKind::Landing => Vec::new(),
            TargetKind::Zone | TargetKind::Rim => self.in_zone(target.kind == TargetKind::Rim),
            TargetKind::AllPlayers => self.players(),
            TargetKind::WorldPlayers => {
                let world = self.scene.itself().place.world;
                self.players().into_iter().filter(|player| player.place.world == world).collect()
            }
            TargetKind::Acted => self.own_target().map(|own| self.beings(own)).unwrap_or_default(),
            TargetKind::CallersTarget => self.as_caller(|it| it.own_target().map(|own| it.beings(own))),
            TargetKind::CallersZone | TargetKind::CallersRim => {
                self.as_caller(|it| Some(it.in_zone(target.kind == TargetKind::CallersRim)))
            }
            _ => self.nearby(target),
        };
        self.scene.spend(beings.len() as u64);
        beings
    }

    /// The places of the action's own target, as they were fixed or else as they are.
    pub fn action_places(&mut self, most: usize) -> Vec<Place> {
        match &self.step.fixed.places {
            Some(places) => places.iter().copied().take(most).collect(),
            None => self.own_target().map(|own| self.places(own, None, most)).unwrap_or_default(),
        }
    }

    pub fn destinations(&mut self, most: usize) -> Vec<Place> {
        let action = self.script.action(self.step.action);
        match (&self.step.fixed.destinations, action.and_then(|action| action.destination.as_deref())) {
            (Some(places), _) => places.iter().copied().take(most).collect(),
            (None, target) => target.map(|target| self.places(target, None, most)).unwrap_or_default(),
        }
    }

    /// At most `most` places of a target. `acted` is the one that an `ACTION_TARGET` stands for.
    pub fn places(&mut self, target: &Target, acted: Option<Place>, most: usize) -> Vec<Place> {
        let mut places = match target.kind {
            TargetKind::Spawn => vec![self.scene.who.spawn],
            TargetKind::Landing => return self.step.start.landing.into_iter().collect(),
            TargetKind::Locations => self.locations(target),
            TargetKind::Zone | TargetKind::Rim => self.zone_places(target, target.kind == TargetKind::Rim, most),
            TargetKind::Acted => acted.map_or_else(|| self.action_places(most), |place| vec![place]),
            TargetKind::CallersTarget => self.as_caller(|it| Some(it.action_places(most))),
            TargetKind::CallersZone | TargetKind::CallersRim => {
                self.as_caller(|it| Some(it.zone_places(target, target.kind == TargetKind::CallersRim, most)))
            }
            _ => self.beings(target).iter().map(|being| being.place).collect(),
        };
        places.truncate(most);
        if target.offset.is_some() || target.relative_offset.is_some() || target.is_on_surface {
            places.iter_mut().for_each(|place| *place = self.offset(target, *place));
        }
        places
    }

    /// Moves a place as a target says.
    pub fn offset(&mut self, target: &Target, place: Place) -> Place {
        let mut place = place.shifted(target.offset.map_or(Vec3::ZERO, |it| it.draw(&mut self.scene.engine.dice)));
        if let Some(relative) = &target.relative_offset {
            place = place.shifted(self.relative(relative, place));
        }
        if let Some(y) = target.is_on_surface.then(|| self.scene.stage.surface(place)).flatten() {
            place.position.y = y;
        }
        place
    }

    pub fn vector(&mut self, vector: &Vector, acted: Place) -> Vec3 {
        match vector {
            Vector::Plain(offset) => offset.draw(&mut self.scene.engine.dice),
            Vector::Relative(relative) => self.relative(relative, acted),
        }
    }

    pub fn relative(&mut self, relative: &Relative, acted: Place) -> Vec3 {
        self.scene.spend(2);
        // The first place of a large zone would cost all of it, for each place that is acted on.
        if !self.scene.engine.has_work_left(self.scene.who.body)
            && [&relative.source, &relative.destination].iter().any(|it| it.kind.is_a_zone())
        {
            return Vec3::ZERO;
        }
        let mut end = |target| self.places(target, Some(acted), 1).first().copied();
        let Some((from, to)) =
            end(&relative.source).zip(end(&relative.destination)).filter(|(a, b)| a.world == b.world)
        else {
            return Vec3::ZERO;
        };
        let way = to.position - from.position;
        let way = match (relative.is_flat, relative.is_normalised) {
            (true, _) => heading(from.position, to.position),
            (_, true) => way.unit(),
            _ => way,
        };
        let dice = &mut self.scene.engine.dice;
        way * relative.multiplier.draw(dice) + relative.offset.draw(dice)
    }

    /// The shapes of the script's zone, as they are at this tick.
    pub fn shapes(&mut self) -> Vec<Shape> {
        let Some(zone) = &self.script.zone else { return Vec::new() };
        let (anchors, mut dice) = match &self.step.fixed.zone {
            Some(anchors) => (anchors.clone(), Dice::with_seed(self.step.start.seed)),
            None => (self.anchors(zone), Dice::with_seed(self.scene.engine.dice.fraction().to_bits())),
        };
        let age = self.scene.clock().saturating_sub(self.step.start.tick);
        anchors.iter().map(|anchor| Shape::new(self.scene, zone, anchor, age, &mut dice)).collect()
    }

    fn own_target(&self) -> Option<&'s Target> {
        let action = self.script.action(self.step.action);
        action.map(|action| &action.target).filter(|target| target.kind != TargetKind::Acted)
    }

    fn as_caller<T>(&mut self, find: impl FnOnce(&mut Lookup) -> Option<Vec<T>>) -> Vec<T> {
        let Some(step) = &self.step.start.caller else { return Vec::new() };
        let script = self.scene.book.script(&step.start.script.name);
        script.and_then(|script| find(&mut Lookup::new(self.scene, script, step))).unwrap_or_default()
    }

    fn direct(&mut self) -> Option<Being> {
        let id = self.step.start.direct?;
        // A player who has left the boss's world is out of its reach, and must not be fetched back.
        let world = self.scene.itself().place.world;
        let being = self.scene.stage.being(id).filter(|being| being.place.world == world);
        Some(being.unwrap_or_else(|| Being::remains(id, id, self.scene.who.last_place)))
    }

    fn players(&mut self) -> Vec<Being> {
        let players = self.scene.stage.players(self.scene.who);
        self.scene.spend(players.len() as u64 / 4);
        players
    }

    fn mobs_near(&mut self, centre: Place, radius: f64) -> Vec<Being> {
        let mobs = self.scene.stage.mobs_near(centre, radius + BODY_REACH);
        self.scene.spend(WORK_PER_BEING * (1 + mobs.len() as u64));
        mobs
    }

    fn nearby(&mut self, target: &Target) -> Vec<Being> {
        let reach = target.range.draw(&mut self.scene.engine.dice);
        let landing = self.step.start.landing.filter(|_| target.kind == TargetKind::NearbyLiving);
        let (centre, upright) = (landing.unwrap_or_else(|| self.scene.itself().place), target.height.unwrap_or(reach));
        let is_of_mobs = !matches!(target.kind, TargetKind::NearbyPlayers | TargetKind::NearbyFoes);
        let mut found =
            if is_of_mobs { self.mobs_near(centre, Vec3::new(reach, upright, reach).length()) } else { Vec::new() };
        if !matches!(target.kind, TargetKind::NearbyMobs | TargetKind::NearbyElites) {
            found.extend(self.players());
        }
        let is_wanted = |being: &Being| match target.kind {
            TargetKind::NearbyFoes => !being.is_protected,
            TargetKind::NearbyElites => being.role == Role::Elite,
            TargetKind::NearbyLiving => !being.is_spectator && !being.is_frozen,
            _ => true,
        };
        found.retain(|being| {
            being.id != self.scene.who.body && is_wanted(being) && being.is_near(centre, reach, upright)
        });
        found
    }

    fn locations(&mut self, target: &Target) -> Vec<Place> {
        let mut places = Vec::new();
        for location in &target.locations {
            let world = match &location.world {
                Some(name) => self.scene.stage.world_named(name),
                None => Some(self.scene.itself().place.world),
            };
            if let (None, Some(name)) = (world, &location.world) {
                self.scene.warn(self.script, &format!("there is no world `{name}`, so its locations are left out"));
            }
            places.extend(world.map(|world| Place {
                world,
                position: location.position,
                yaw: location.yaw,
                pitch: location.pitch,
            }));
        }
        places
    }

    /// One for each place of the zone's target, and for a ray or a cone one for each of its ends too.
    fn anchors(&mut self, zone: &Zone) -> Vec<Anchor> {
        let centres = self.places(&zone.from, None, MOST_SHAPES);
        let mut places = |target: &Option<Target>| target.as_ref().map(|it| self.places(it, None, MOST_SHAPES));
        let ends = places(&zone.to).filter(|_| zone.form.is_a_ray() || zone.form == Form::Cone);
        let [final_from, final_to] = [&zone.final_from, &zone.final_to].map(|it| Some(places(it)?.first()?.position));
        let mut anchors = Vec::new();
        for centre in centres {
            let ends = ends.as_deref().unwrap_or(std::slice::from_ref(&centre));
            anchors.extend(ends.iter().filter(|end| end.world == centre.world).map(|end| Anchor {
                world: centre.world,
                ends: [centre.position, end.position],
                final_ends: [final_from.unwrap_or(centre.position), final_to.unwrap_or(end.position)],
            }));
        }
        anchors.truncate(MOST_SHAPES);
        anchors
    }

    fn in_zone(&mut self, is_rim: bool) -> Vec<Being> {
        let Some(filter) = self.script.zone.as_ref().map(|zone| zone.filter) else { return Vec::new() };
        let shapes = self.shapes();
        let mut found = if filter == Filter::Elites { Vec::new() } else { self.players() };
        if let Some((centre, radius)) = shapes::bounds(&shapes).filter(|_| filter != Filter::Players) {
            found.extend(
                self.mobs_near(centre, radius)
                    .into_iter()
                    .filter(|it| filter == Filter::Living || it.role == Role::Elite),
            );
        }
        self.scene.spend((found.len() * shapes.len()) as u64 / 2);
        found.retain(|being| shapes.iter().any(|shape| shape.holds(being, is_rim)));
        found
    }

    fn zone_places(&mut self, target: &Target, is_rim: bool, most: usize) -> Vec<Place> {
        let mut dice = match target.is_tracked {
            true => Dice::with_seed(self.scene.engine.dice.fraction().to_bits()),
            false => Dice::with_seed(self.step.start.seed ^ u64::from(self.step.action)),
        };
        let coverage = target.coverage.draw(&mut dice).clamp(0.0, 1.0);
        let rows = shapes::rows(&self.shapes(), is_rim);
        let total: f64 = rows.iter().map(|row| f64::from(row.count)).sum();
        // Too many particles are only a thinner cloud, and one place is all that a destination needs.
        if total * coverage > most as f64 && ![MOST_PARTICLE_PLACES, 1].contains(&most) {
            let hint =
                format!("an action is done at only {most} places of its zone; make that smaller, or lower `coverage`");
            self.scene.warn(self.script, &hint);
        }
        let share = if most == 1 { coverage } else { coverage.min(most as f64 / total) };
        let places = shapes::sample(&rows, share, most, &mut dice);
        self.scene.spend(1 + (rows.len() + places.len()) as u64 / 5);
        places
    }
}
