//! Arithmetic and constructors for the WIT's plain records.

use std::ops::{Add, Mul, Sub};

use crate::{BlockPos, Vec3};

impl Vec3 {
    /// This vector has no length and no direction.
    pub const ZERO: Self = Self::new(0.0, 0.0, 0.0);
    /// This vector points one block straight up.
    pub const UP: Self = Self::new(0.0, 1.0, 0.0);

    /// Makes a vector from its parts: `x` is east, `y` is up and `z` is south.
    pub const fn new(x: f64, y: f64, z: f64) -> Self {
        Self { x, y, z }
    }

    /// Makes a vector whose three parts are the same.
    pub const fn splat(part: f64) -> Self {
        Self::new(part, part, part)
    }

    /// Returns the vector's length, in blocks.
    pub fn length(self) -> f64 {
        (self.x * self.x + self.y * self.y + self.z * self.z).sqrt()
    }

    /// Returns the straight-line distance to another point, in blocks.
    pub fn distance(self, other: Self) -> f64 {
        (other - self).length()
    }

    /// Returns the dot product with another vector.
    pub fn dot(self, other: Self) -> f64 {
        self.x * other.x + self.y * other.y + self.z * other.z
    }

    /// Returns the vector with its `y` set to zero.
    pub fn flat(self) -> Self {
        Self { y: 0.0, ..self }
    }

    /// Returns the vector scaled to one block long, or zero if it is too short to have a direction.
    pub fn unit(self) -> Self {
        let length = self.length();
        if length < 1e-9 { Self::ZERO } else { self * (1.0 / length) }
    }

    /// Returns the direction along the ground that a yaw, in degrees, faces.
    pub fn facing(yaw: f32) -> Self {
        let yaw = f64::from(yaw).to_radians();
        Self::new(-yaw.sin(), 0.0, yaw.cos())
    }

    /// Returns the block that holds this point.
    pub fn block(self) -> BlockPos {
        BlockPos::new(self.x.floor() as i32, self.y.floor() as i32, self.z.floor() as i32)
    }

    /// Returns the yaw, in degrees, of an entity that faces along this direction.
    pub fn yaw(self) -> f32 {
        (-self.x).atan2(self.z).to_degrees() as f32
    }
}

impl Add for Vec3 {
    type Output = Self;

    fn add(self, other: Self) -> Self {
        Self::new(self.x + other.x, self.y + other.y, self.z + other.z)
    }
}

impl Sub for Vec3 {
    type Output = Self;

    fn sub(self, other: Self) -> Self {
        Self::new(self.x - other.x, self.y - other.y, self.z - other.z)
    }
}

impl Mul<f64> for Vec3 {
    type Output = Self;

    fn mul(self, factor: f64) -> Self {
        Self::new(self.x * factor, self.y * factor, self.z * factor)
    }
}

impl BlockPos {
    /// Makes a position from a block's coordinates.
    pub const fn new(x: i32, y: i32, z: i32) -> Self {
        Self { x, y, z }
    }

    /// Returns where an entity that stands in this block has its feet.
    pub fn bottom_centre(self) -> Vec3 {
        Vec3::new(f64::from(self.x) + 0.5, f64::from(self.y), f64::from(self.z) + 0.5)
    }
}

impl Add for BlockPos {
    type Output = Self;

    fn add(self, other: Self) -> Self {
        Self::new(self.x + other.x, self.y + other.y, self.z + other.z)
    }
}

impl Sub for BlockPos {
    type Output = Self;

    fn sub(self, other: Self) -> Self {
        Self::new(self.x - other.x, self.y - other.y, self.z - other.z)
    }
}
