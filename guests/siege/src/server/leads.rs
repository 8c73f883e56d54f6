//! Which field leads each zombie, and what it says there.

use mortar_sdk::{fields, prelude::*};

use super::{field::Field, roster::Roster, survey::Survey};
use crate::rules::cell::Cell;

pub const NO_WAY: u32 = u32::MAX;
const NO_FIELD: u8 = u8::MAX;
/// Zombies in one patch of 8 by 4 by 8 blocks share a field. This many patches are remembered.
const PATCHES: usize = 4_096;

/// Where the fields lead each zombie, in the roster's order.
pub struct Leads {
    pub distances: Vec<u32>,
    pub steps: Vec<u8>,
    /// Indices into the survey's fields. Empty if there is just one, which spares a large horde the sorting.
    fields: Vec<u8>,
}

impl Leads {
    pub fn sample(survey: &Survey, roster: &Roster) -> Result<Self> {
        let count = roster.ids.len();
        if let [only] = &survey.fields[..] {
            let (mut distances, mut steps) = (Vec::with_capacity(count), Vec::with_capacity(count));
            for feet in &roster.lifted_feet {
                let samples = fields::sample(&only.key, feet)?;
                distances.extend_from_slice(&samples.distances);
                steps.extend_from_slice(&samples.steps);
            }
            return Ok(Self { distances, steps, fields: Vec::new() });
        }
        let mut leads = Self { distances: vec![NO_WAY; count], steps: vec![0; count], fields: vec![NO_FIELD; count] };
        if survey.fields.is_empty() {
            return Ok(leads);
        }
        let mut followers = vec![Vec::new(); survey.fields.len()];
        let mut known = vec![(Cell::new(0, i32::MAX, 0), NO_FIELD); PATCHES];
        for (zombie, &cell) in roster.crowd.cells.iter().enumerate() {
            let patch = Cell::new(cell.x >> 3, cell.y >> 2, cell.z >> 3);
            let entry = &mut known[(patch.x + patch.z * 67 + patch.y * 1_361) as usize % PATCHES];
            if entry.0 != patch {
                *entry = (patch, survey.leader_at(cell).map_or(NO_FIELD, |index| index as u8));
            }
            leads.fields[zombie] = entry.1;
            if let Some(followers) = followers.get_mut(usize::from(entry.1)) {
                followers.push(zombie);
            }
        }
        for (field, followers) in survey.fields.iter().zip(followers).filter(|(_, followers)| !followers.is_empty()) {
            let samples = fields::sample(&field.key, &followers.iter().map(|&zombie| roster.lifted(zombie)).collect())?;
            for ((zombie, distance), steps) in followers.into_iter().zip(samples.distances).zip(samples.steps) {
                (leads.distances[zombie], leads.steps[zombie]) = (distance, steps);
            }
        }
        Ok(leads)
    }

    #[inline]
    pub fn field_index(&self, zombie: usize) -> usize {
        self.fields.get(zombie).map_or(0, |&index| index.into())
    }

    #[inline]
    pub fn field<'a>(&self, survey: &'a Survey, zombie: usize) -> Option<&'a Field> {
        survey.fields.get(self.field_index(zombie))
    }
}
