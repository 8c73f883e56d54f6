//! What a straight line meets first.

use mortar_data::{DVec3, Face, GameMode, Result, WorldId};
use mortar_world::{
    Entities, EntityId, Target, Worlds,
    physics::{Aabb, first_block},
};

/// The index holds feet, so look this much further for the bodies above them.
const BODY_REACH: f64 = 6.0;

/// A straight line to follow.
pub struct Ray {
    pub world: WorldId,
    pub start: DVec3,
    pub end: DVec3,
    pub meets_entities: bool,
    pub ignored: Option<EntityId>,
}

/// Where a ray ends.
pub struct RayHit {
    pub position: DVec3,
    pub face: Face,
    pub target: Target,
}

/// Follows a ray. Also returns how many entities were looked at.
pub fn cast(worlds: &Worlds, entities: &Entities, ray: &Ray) -> Result<(Option<RayHit>, usize)> {
    let (start, way) = (ray.start, ray.end - ray.start);
    let block = first_block(worlds, ray.world, start, ray.end)?;
    let free = way * block.map_or(1.0, |(share, ..)| share);
    let (near, work) = if ray.meets_entities {
        entities.nearby(ray.world, start + free / 2.0, free.length() / 2.0 + BODY_REACH)
    } else {
        (Vec::new(), 0)
    };
    let bodies = near.into_iter().filter_map(|index| {
        let (id, body) = (entities.id(index), entities.body(index));
        let is_solid = body.kind.is_living() && body.health > 0.0 && !entities.is_in_mode(index, GameMode::Spectator);
        let shape = (is_solid && Some(id) != ray.ignored).then(|| Aabb::of(&body))?;
        Some((shape.entered_at(start, way)?, Target::Entity(id), shape))
    });
    let met = block.map(|(share, position, shape)| (share, Target::Block(position), shape)).into_iter().chain(bodies);
    let hit = met.min_by(|a, b| a.0.total_cmp(&b.0)).map(|(share, target, shape)| {
        let position = start + way * share;
        RayHit { position, face: nearest_face(shape, position), target }
    });
    Ok((hit, work))
}

fn nearest_face(Aabb { min, max }: Aabb, point: DVec3) -> Face {
    let (low, high) = ((point - min).abs(), (max - point).abs());
    let faces = [Face::Down, Face::Up, Face::North, Face::South, Face::West, Face::East];
    let distances = faces.into_iter().zip([low.y, high.y, low.z, high.z, low.x, high.x]);
    distances.min_by(|a, b| a.1.total_cmp(&b.1)).map_or(Face::Up, |(face, _)| face)
}
