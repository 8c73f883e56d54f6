//! Targets, zones, conditions and relative vectors.

use mortar_config::Node;

use super::Reader;
use super::keys::{self, Keys, Read, mistake};
use crate::engine::MAX_ZONE_REACH;
use crate::files::content::Content;
use crate::files::places::Location;
use crate::files::quoted;
use crate::script::{Amount, Conditions, Filter, Form, Offset, Relative, Target, TargetKind, Test, Zone};

/// A relative offset has targets of its own, and each level doubles the work.
const MOST_NESTED_TARGETS: usize = 3;
/// The last two are built-in.
const TARGETS: [(&str, TargetKind); 19] = [
    ("SELF", TargetKind::Itself),
    ("ZONE_FULL", TargetKind::Zone),
    ("NEARBY_PLAYERS", TargetKind::NearbyPlayers),
    ("ZONE_BORDER", TargetKind::Rim),
    ("LOCATION", TargetKind::Locations),
    ("LOCATIONS", TargetKind::Locations),
    ("SELF_SPAWN", TargetKind::Spawn),
    ("DIRECT_TARGET", TargetKind::Direct),
    ("LANDING_LOCATION", TargetKind::Landing),
    ("ACTION_TARGET", TargetKind::Acted),
    ("NEARBY_MOBS", TargetKind::NearbyMobs),
    ("NEARBY_ELITES", TargetKind::NearbyElites),
    ("WORLD_PLAYERS", TargetKind::WorldPlayers),
    ("ALL_PLAYERS", TargetKind::AllPlayers),
    ("INHERIT_SCRIPT_TARGET", TargetKind::CallersTarget),
    ("INHERIT_SCRIPT_ZONE_FULL", TargetKind::CallersZone),
    ("INHERIT_SCRIPT_ZONE_BORDER", TargetKind::CallersRim),
    ("NEARBY_FOES", TargetKind::NearbyFoes),
    ("NEARBY_LIVING", TargetKind::NearbyLiving),
];
const FORMS: [(&str, Form); 8] = [
    ("CYLINDER", Form::Cylinder),
    ("SPHERE", Form::Sphere),
    ("DOME", Form::Dome),
    ("CUBOID", Form::Cuboid),
    ("STATIC_RAY", Form::StaticRay),
    ("ROTATING_RAY", Form::RotatingRay),
    ("TRANSLATING_RAY", Form::TranslatingRay),
    ("CONE", Form::Cone),
];
const FILTERS: [(&str, Filter); 3] =
    [("PLAYER", Filter::Players), ("ELITE", Filter::Elites), ("LIVING", Filter::Living)];

impl Reader<'_> {
    /// Reads the target under a key. In the form of 2022 that is only its type, and its other keys stand beside it.
    pub(super) fn target_at<'a>(
        &mut self,
        keys: &Keys<'a>,
        key: &'static str,
        coverage: f64,
    ) -> Read<'a, Option<Target>> {
        self.nested_target(keys, key, coverage, 0)
    }

    /// Reads a target that may be left out, in which case the keys beside it are its own.
    pub(super) fn main_target<'a>(&mut self, keys: &Keys<'a>, coverage: f64) -> Read<'a, Target> {
        match self.target_at(keys, "Target", coverage)? {
            Some(target) => Ok(target),
            None => self.target(keys, keys.get("targetType"), coverage, 0),
        }
    }

    pub(super) fn relative<'a>(&mut self, node: Node<'a>, depth: usize) -> Read<'a, Relative> {
        if depth >= MOST_NESTED_TARGETS {
            return mistake(
                node,
                format!("relative vectors nest at most {MOST_NESTED_TARGETS} deep"),
                "use `offset`".to_owned(),
            );
        }
        let keys = Keys::of(node, "a relative vector")?;
        let mut end = |key| self.nested_target(&keys, key, 1.0, depth + 1)?.map_or_else(|| keys.missing(key), Ok);
        let relative = Relative {
            source: end("SourceTarget")?,
            destination: end("DestinationTarget")?,
            is_normalised: keys.flag("normalize", false)?,
            is_flat: self.is_built_in && keys.flag("flat", false)?,
            multiplier: keys.number("multiplier", 1.0)?,
            offset: keys.get("offset").map(|node| self.vector(node)).unwrap_or_default(),
        };
        self.finish(&keys);
        Ok(relative)
    }

    pub(super) fn zone<'a>(&mut self, node: Node<'a>) -> Read<'a, Zone> {
        let keys = Keys::of(node, "`Zone`")?;
        let form = keys.choice("shape", &FORMS, Form::Cylinder)?;
        let mut end = |key, is_required| match self.target_at(&keys, key, 1.0)? {
            None if is_required => keys.missing(key),
            target => Ok(target),
        };
        let (to, final_from) = (end("Target2", form.is_a_ray() || form == Form::Cone)?, end("FinalTarget", false)?);
        let final_to = end("FinalTarget2", form == Form::TranslatingRay)?;
        let sides = |[x, y, z]: [&'static str; 3]| {
            let (x, y, z) = (keys.number(x, 0.0)?, keys.number(y, 0.0)?, keys.number(z, 0.0)?);
            Ok(Offset([x, y, if z == Amount::of(0.0) { x } else { z }]))
        };
        let zone = Zone {
            form,
            filter: keys.choice("filter", &FILTERS, Filter::Players)?,
            from: self.main_target(&keys, 1.0)?,
            to,
            final_from,
            final_to,
            radius: keys.number("radius", 5.0)?,
            inner_radius: keys.number("borderRadius", 1.0)?,
            height: keys.number("height", 1.0)?,
            sides: sides(["x", "y", "z"])?,
            inner_sides: sides(["xBorder", "yBorder", "zBorder"])?,
            point_radius: keys.number("pointRadius", 0.5)?,
            stops_at_blocks: !keys.flag("ignoresSolidBlocks", true)?,
            animation_ticks: keys.whole("animationDuration", 0)?,
            first_turn: [keys.number("yawPreRotation", 0.0)?, keys.number("pitchPreRotation", 0.0)?],
            turn: [keys.number("yawRotation", 0.0)?, keys.number("pitchRotation", 0.0)?],
            length: keys.get("length").filter(|_| self.is_built_in).map(keys::amount).transpose()?.map(|it| it.0),
        };
        if zone.targets().any(|target| matches!(target.kind, TargetKind::Zone | TargetKind::Rim | TargetKind::Acted)) {
            return mistake(
                node,
                "a zone cannot lie on itself or on an action's target",
                "use `SELF`, or another".to_owned(),
            );
        }
        if [zone.radius.1, zone.sides.0[0].1 / 2.0, zone.sides.0[2].1 / 2.0].iter().any(|&it| it > MAX_ZONE_REACH) {
            let message =
                format!("this zone holds all who are in it, but has places only within {MAX_ZONE_REACH} blocks");
            node.warn(message, Some("make it smaller".into()));
        }
        self.finish(&keys);
        Ok(zone)
    }

    pub(super) fn conditions<'a>(&mut self, node: Node<'a>, is_on_a_script: bool) -> Read<'a, Conditions> {
        let keys = Keys::of(node, "`Conditions`")?;
        let mut tests = Vec::new();
        let switches =
            [(Test::Alive, "runIfAliveIs"), (Test::Air, "runIfLocationIsAirIs"), (Test::OnFloor, "runIfIsOnFloorIs")];
        for (test, inverter) in switches {
            let (is_wanted, value) = (keys.flag(inverter, true)?, keys.get(test.key()).map(keys::flag).transpose()?);
            tests.extend(value.map(|value| (test, value == is_wanted)));
        }
        let tags = |key| keys.words(key).map(|tags| Some(tags).filter(|tags| !tags.is_empty()));
        let figure = |key| keys.get(key).map(keys::amount).transpose();
        let floor = keys.get("isStandingOnMaterial").map(|node| self.content(node, Content::Block)).transpose()?;
        let others = [
            (tags("hasTags")?.map(Test::HasTags), "runIfHasTagIs"),
            (tags("doesNotHaveTags")?.map(Test::LacksATag), "runIfDoesNotHaveTagIs"),
            (floor.map(Test::StandsOn), "runIfIsStandingOnMaterialIs"),
            (figure("targetCountLowerThan")?.map(Test::FewerThan), "runIfTargetCountLowerThanIs"),
            (figure("targetCountGreaterThan")?.map(Test::MoreThan), "runIfTargetCountGreaterThanIs"),
            (figure("randomChance")?.map(Test::Chance), "runIfRandomChanceIs"),
        ];
        for (test, inverter) in others {
            let is_wanted = keys.flag(inverter, true)?;
            tests.extend(test.map(|test| (test, is_wanted)));
        }
        let is_blocking =
            keys.choice("conditionType", &[("BLOCKING", true), ("FILTERING", false)], false)? || is_on_a_script;
        for (test, _) in tests.iter().filter(|_| !is_blocking) {
            if let Some(node) = keys
                .get(test.key())
                .filter(|_| matches!(test, Test::Chance(_) | Test::FewerThan(_) | Test::MoreThan(_)))
            {
                self.ignore(node, quoted(test.key()), Some("add `conditionType: BLOCKING`".into()));
            }
        }
        let conditions = Conditions { target: self.main_target(&keys, 1.0)?, is_blocking, tests };
        self.finish(&keys);
        Ok(conditions)
    }

    fn nested_target<'a>(
        &mut self,
        keys: &Keys<'a>,
        key: &'static str,
        coverage: f64,
        depth: usize,
    ) -> Read<'a, Option<Target>> {
        let Some(node) = keys.get(key) else { return Ok(None) };
        if !node.is_map() {
            return self.target(keys, Some(node), coverage, depth).map(Some);
        }
        let own = Keys::of(node, "a target")?;
        let target = self.target(&own, own.get("targetType"), coverage, depth)?;
        self.finish(&own);
        Ok(Some(target))
    }

    fn target<'a>(&mut self, keys: &Keys<'a>, kind: Option<Node<'a>>, coverage: f64, depth: usize) -> Read<'a, Target> {
        let kinds = &TARGETS[..TARGETS.len() - if self.is_built_in { 0 } else { 2 }];
        let kind = kind.map_or(Ok(TargetKind::Itself), |node| keys::choice(node, "a `targetType`", kinds))?;
        let mut target = Target {
            kind,
            range: keys.number("range", 20.0)?,
            offset: keys.get("offset").map(|node| self.vector(node)),
            relative_offset: keys.get("relativeOffset").map(|it| self.relative(it, depth)).transpose()?.map(Box::new),
            coverage: keys.number("coverage", coverage)?,
            is_tracked: keys.flag("track", true)?,
            ..Target::default()
        };
        if kind == TargetKind::Locations {
            let nodes = keys.get("location").into_iter().chain(keys.list("locations")?);
            target.locations = nodes.map(location).collect::<Read<_>>()?;
            if target.locations.is_empty() {
                return keys.missing("location");
            }
        }
        if self.is_built_in {
            target.height = keys.get("reachUp").map(keys::amount).transpose()?.map(|it| it.0);
            target.is_on_surface = keys.flag("surface", false)?;
        }
        Ok(target)
    }
}

fn location(node: Node<'_>) -> Read<'_, Location> {
    let typed = keys::text(node)?;
    let text = typed.split(':').next().unwrap_or_default();
    match Location::parse(text).filter(|_| matches!(text.split(',').count(), 4 | 6)) {
        Some(location) => Ok(location),
        None => mistake(
            node,
            format!("{} is not a location", quoted(typed)),
            "write `same_as_boss,x,y,z,yaw,pitch`".to_owned(),
        ),
    }
}
