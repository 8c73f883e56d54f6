//! The numbers that plugins keep on entities.

use mortar_data::{Error, Result, check_name};

use super::Column;
use crate::{Entities, Index, OwnerId, check_finite, check_lengths};

const MAX_COLUMNS_PER_OWNER: usize = 32;

impl Entities {
    /// Sets a plugin's number on each entity, in the column of that name. The first write makes the column.
    pub fn set_numbers(&mut self, owner: OwnerId, name: &str, indices: Vec<Index>, values: &[f64]) -> Result<()> {
        check_lengths(indices.len(), values.len())?;
        values.iter().try_for_each(|&value| check_finite("a column's value", value))?;
        let column = match self.column(owner, name) {
            Some(column) => column,
            None => self.add_column(owner, name)?,
        };
        let before: Vec<f64> = indices.iter().map(|&index| self.number(column, index)).collect();
        indices.iter().zip(values).for_each(|(&index, &value)| self.set_number(column, index, value));
        self.undo.push(move |store| {
            indices.into_iter().zip(before).for_each(|(index, value)| store.set_number(column, index, value));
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
