//! The numbers that plugins keep on entities.

use mortar_data::{Error, Result, check_name};

use crate::{Entities, Index, OwnerId, Runs, check_finite, check_lengths};

const MAX_COLUMNS_PER_OWNER: usize = 32;

/// A plugin's number for each entity. Slots past the end hold 0.
pub(crate) struct Column {
    pub owner: OwnerId,
    pub name: String,
    pub values: Vec<f64>,
}

impl Entities {
    /// The number of a plugin's column of this name, if the plugin has written to it.
    pub fn column(&self, owner: OwnerId, name: &str) -> Option<usize> {
        self.columns.iter().position(|column| column.owner == owner && column.name == name)
    }

    /// An entity's value in a column.
    #[inline]
    pub fn number(&self, column: usize, index: Index) -> f64 {
        self.columns[column].values.get(index.slot()).copied().unwrap_or(0.0)
    }

    #[inline]
    pub(crate) fn set_number(&mut self, column: usize, index: Index, value: f64) {
        if self.number(column, index).to_bits() != value.to_bits() {
            let values = &mut self.columns[column].values;
            values.resize(values.len().max(self.ids.len()), 0.0);
            values[index.slot()] = value;
            self.unsaved.touch(index.slot());
        }
    }

    /// Reads a plugin's number on each entity. A column that was never written is all 0.
    pub fn numbers(&self, owner: OwnerId, name: &str, runs: &Runs) -> Vec<f64> {
        let column = self.column(owner, name).map_or(&[][..], |column| &self.columns[column].values);
        let mut values = Vec::with_capacity(runs.count());
        for slots in runs.slots() {
            let end = values.len() + slots.len();
            values.extend_from_slice(&column[slots.start.min(column.len())..slots.end.min(column.len())]);
            values.resize(end, 0.0);
        }
        values
    }

    /// Sets a plugin's number on each entity, in the column of that name. The first write makes the column.
    pub fn set_numbers(&mut self, owner: OwnerId, name: &str, runs: Runs, values: &[f64]) -> Result<()> {
        check_lengths(runs.count(), values.len())?;
        values.iter().try_for_each(|&value| check_finite("a column's value", value))?;
        let column = match self.column(owner, name) {
            Some(column) => column,
            None => self.add_column(owner, name)?,
        };
        let before: Vec<f64> = self.numbers(owner, name, &runs);
        runs.indices().zip(values).for_each(|(index, &value)| self.set_number(column, index, value));
        self.undo.push(move |store| {
            runs.indices().zip(before).for_each(|(index, value)| store.set_number(column, index, value));
        });
        Ok(())
    }

    /// Sets all of a plugin's numbers to 0, on players and others' entities too.
    pub fn clear_columns(&mut self, owner: OwnerId) {
        let indices: Vec<Index> = self.all().map(|(index, _)| index).collect();
        for column in 0..self.columns.len() {
            if self.columns[column].owner == owner {
                indices.iter().for_each(|&index| self.set_number(column, index, 0.0));
            }
        }
    }

    fn add_column(&mut self, owner: OwnerId, name: &str) -> Result<usize> {
        check_name("a column's name", name)?;
        if self.columns.iter().filter(|column| column.owner == owner).count() >= MAX_COLUMNS_PER_OWNER {
            return Err(Error::OverLimit(format!("a plugin has at most {MAX_COLUMNS_PER_OWNER} columns")));
        }
        self.columns.push(Column { owner, name: name.to_owned(), values: Vec::new() });
        self.undo.push(|store| drop(store.columns.pop()));
        Ok(self.columns.len() - 1)
    }
}
