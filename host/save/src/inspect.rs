//! Reads every row of a save, to say what is damaged and to write a save of the rest.

use std::collections::{BTreeMap, BTreeSet};

use mortar_data::{ChunkPos, WorldId};
use mortar_nav::save::SavedField;
use mortar_runtime::save::Record;
use mortar_world::{
    OwnerId, Source,
    save::{Header, SavedWorld},
};

use crate::{
    Batch, NewSave, SaveError, SaveReader,
    database::Salvaged,
    old_chests::{CHEST, OldChests},
    rows::{CHUNK, ENTITIES, FIELD, GENERATOR, PERSON, PLUGIN, PLUGIN_STATE, Row, SECTIONS, number_key, tile_key},
    version::Version,
};

const ROWS_PER_BATCH: usize = 256;

/// Findings say what a save holds, and what it has lost.
#[derive(Default)]
pub struct Findings {
    /// Each loss is worded to follow "cannot be read:".
    pub losses: Vec<String>,
    /// The file itself may have a fault, which need not have cost a row.
    pub structure: Option<String>,
    /// These are the worlds in its header.
    pub worlds: Vec<SavedWorld>,
    /// These worlds have changed chunks.
    pub changed_worlds: BTreeSet<WorldId>,
    /// These are the fingerprints of the generators that it holds.
    pub generators: BTreeSet<String>,
    /// These are the plugins' records, with a placeholder for each that was lost.
    pub plugins: Vec<Record>,
    /// The game was saved at this tick.
    pub tick: u64,
}

impl Findings {
    /// Says whether nothing is damaged.
    pub fn is_sound(&self) -> bool {
        self.losses.is_empty() && self.structure.is_none()
    }

    /// Gives one line for each thing that is damaged.
    pub fn damage(&self) -> impl Iterator<Item = String> {
        let losses = self.losses.iter().map(|loss| format!("it is damaged, and this cannot be read: {loss}"));
        self.structure.iter().cloned().chain(losses)
    }
}

/// Reads every row of a save of any format. An error means that nothing could be saved from it.
pub fn inspect(reader: &SaveReader) -> Result<Findings, SaveError> {
    Survey::of(reader, &[], &mut |_, _| Ok(()))
}

/// Writes all that can be read, in the current format.
///
/// `plugin_files` are the names in `plugins/`, which may tell whose record was lost.
pub fn write_repaired(reader: &SaveReader, plugin_files: &[String], to: &mut NewSave) -> Result<Findings, SaveError> {
    let (mut batch, mut rows) = (Batch::default(), 0);
    let findings = Survey::of(reader, plugin_files, &mut |key, row| {
        batch.set(row.kind(), key, Some(row.encode()?));
        rows += 1;
        if rows % ROWS_PER_BATCH == 0 { to.write(&std::mem::take(&mut batch)) } else { Ok(()) }
    })?;
    to.write(&batch)?;
    Ok(findings)
}

type Keep<'a> = &'a mut dyn FnMut(String, &Row) -> Result<(), SaveError>;

type PluginField = (OwnerId, String, SavedField);

/// What the rows say of each other.
#[derive(Default)]
struct Survey {
    header: Option<Header>,
    row_count: usize,
    damaged: BTreeSet<(String, String)>,
    chunks: BTreeSet<String>,
    sections: BTreeMap<String, Row>,
    records: BTreeMap<usize, Record>,
    owners: BTreeSet<OwnerId>,
    fields: Vec<(String, Box<PluginField>)>,
    tiles: BTreeSet<String>,
    generators: BTreeSet<String>,
    old_chests: OldChests,
}

impl Survey {
    fn of(reader: &SaveReader, plugin_files: &[String], keep: Keep) -> Result<Findings, SaveError> {
        let structure = match reader.check() {
            Err(damage @ SaveError::Damaged(_)) => Some(damage.to_string()),
            other => other.map(|()| None)?,
        };
        let (mut survey, version) = (Self::default(), Version::of(reader)?);
        if version.format == 1 {
            reader.salvage(|found| {
                survey.take_old_chest(found);
                Ok(())
            })?;
        }
        reader.salvage(|found| survey.take(found, version, keep))?;
        let Some(header) = survey.header.take() else {
            let is_new = survey.row_count == 0 && structure.is_none();
            let lost = SaveError::Damaged("its header, which all the rest depends on, cannot be read".to_owned());
            return if is_new { Ok(Findings::default()) } else { Err(lost) };
        };
        survey.owners.extend(header.worlds.iter().filter_map(|world| world.info.owner));
        survey.pair_chunks_with_sections(keep)?;
        survey.add_chunks_of_old_chests(keep)?;
        survey.replace_lost_records(plugin_files, keep)?;
        for (key, field) in std::mem::take(&mut survey.fields) {
            if field.2.tile_fingerprints().all(|tile| survey.tiles.contains(&tile_key(tile))) {
                keep(key, &Row::Field(field))?;
            } else {
                survey.damaged.insert((FIELD.to_owned(), key));
            }
        }
        Ok(Findings {
            losses: survey.damaged.iter().map(|(kind, key)| survey.describe(kind, key, &header.worlds)).collect(),
            structure,
            changed_worlds: survey.chunks.iter().filter_map(|key| Some(chunk_in(key)?.0)).collect(),
            worlds: header.worlds,
            generators: survey.generators,
            plugins: survey.records.into_values().collect(),
            tick: header.tick,
        })
    }

    fn take_old_chest(&mut self, found: Salvaged) {
        if let Salvaged::Row { kind, key, data } = found
            && kind == CHEST
            && self.old_chests.add(&data).is_err()
        {
            self.damaged.insert((kind, key));
        }
    }

    /// A chest of format 1 outlasts the row of its chunk, and may never have had one.
    fn add_chunks_of_old_chests(&mut self, keep: Keep) -> Result<(), SaveError> {
        for key in self.old_chests.chunk_keys().filter(|&key| self.chunks.insert(key.clone())) {
            let mut rows = [CHUNK, SECTIONS].into_iter().filter_map(|kind| self.old_chests.new_row(kind, key));
            rows.try_for_each(|row| keep(key.clone(), &row))?;
        }
        Ok(())
    }

    fn take(&mut self, found: Salvaged, version: Version, keep: Keep) -> Result<(), SaveError> {
        self.row_count += 1;
        let (kind, key, row) = match found {
            Salvaged::Row { kind, .. } if kind == CHEST && version.format == 1 => return Ok(()),
            Salvaged::Row { kind, key, data } => {
                let row = Row::decode(&kind, &data, version).ok().map(|row| self.old_chests.put_into(&key, row));
                (kind, key, row)
            }
            Salvaged::DamagedRow { kind, key } => (kind, key, None),
        };
        match row.filter(|row| self.note(&key, row)) {
            None => drop(self.damaged.insert((kind, key))),
            // Whether these are kept depends on other rows.
            Some(row @ Row::Sections(_)) => drop(self.sections.insert(key, row)),
            Some(Row::Field(field)) => self.fields.push((key, field)),
            Some(row) => keep(key, &row)?,
        }
        Ok(())
    }

    /// Notes what a row says of the others. False if its key makes no sense.
    fn note(&mut self, key: &str, row: &Row) -> bool {
        match row {
            Row::Header(header) => self.header = Some(header.world.clone()),
            Row::Chunk(_) => drop(self.chunks.insert(key.to_owned())),
            Row::Entities(page) => self.owners.extend(page.owners()),
            Row::Plugin(record) => {
                let Ok(number) = key.parse() else { return false };
                self.records.insert(number, Record::clone(record));
            }
            Row::PluginState(state) => drop(self.owners.insert(state.0)),
            Row::Field(field) => drop(self.owners.insert(field.0)),
            Row::FieldTile(_) => drop(self.tiles.insert(key.to_owned())),
            Row::Generator(file) => drop(self.generators.insert(file.fingerprint.clone())),
            Row::Sections(_) | Row::Person(_) => {}
        }
        true
    }

    /// A chunk without its note of sections loses nothing. A note without its chunk stands for a lost one.
    fn pair_chunks_with_sections(&mut self, keep: Keep) -> Result<(), SaveError> {
        for key in &self.chunks {
            let Some((world, pos)) = chunk_in(key) else { continue };
            let row = self.sections.remove(key).unwrap_or_else(|| {
                self.damaged.insert((SECTIONS.to_owned(), key.clone()));
                Row::Sections(Box::new((world, pos, u32::MAX)))
            });
            keep(key.clone(), &row)?;
        }
        self.damaged.extend(std::mem::take(&mut self.sections).into_keys().map(|key| (CHUNK.to_owned(), key)));
        Ok(())
    }

    /// Plugins go by their place among the records, so none may be left out.
    fn replace_lost_records(&mut self, plugin_files: &[String], keep: Keep) -> Result<(), SaveError> {
        let last = self.owners.iter().map(|owner| usize::from(owner.0)).chain(self.records.keys().copied()).max();
        let lost: Vec<usize> =
            (0..last.map_or(0, |last| last + 1)).filter(|number| !self.records.contains_key(number)).collect();
        let unclaimed = plugin_files.iter().filter(|&file| self.records.values().all(|record| record.file != *file));
        let unclaimed: Vec<&str> = unclaimed.filter_map(|file| file.strip_suffix(".wasm")).collect();
        for &number in &lost {
            let name = match (&lost[..], &unclaimed[..]) {
                ([_], [only]) => (*only).to_owned(),
                _ => format!("lost-{number}"),
            };
            let record = Record::placeholder(name);
            keep(number_key(number), &Row::Plugin(Box::new(record.clone())))?;
            self.records.insert(number, record);
            self.damaged.insert((PLUGIN.to_owned(), number_key(number)));
        }
        Ok(())
    }

    fn describe(&self, kind: &str, key: &str, worlds: &[SavedWorld]) -> String {
        let (first, rest) = key.split_once('/').unwrap_or((key, ""));
        let world = worlds.iter().map(|world| (world.id, &world.info)).find(|(id, _)| id.0.to_string() == first);
        let plugin = first.parse().ok().and_then(|number: usize| self.records.get(&number));
        match (kind, world, plugin.map(|record| &record.manifest.name), chunk_in(key)) {
            (CHUNK, Some((_, world)), _, Some((_, pos))) => format!(
                "the changed chunk at x={} z={} in the world {} (row chunk {key}); without it, that land is {}",
                pos.x.saturating_mul(16),
                pos.z.saturating_mul(16),
                world.name,
                if world.source == Source::Empty { "empty" } else { "as its template has it" }
            ),
            (SECTIONS, ..) => format!("a note on the chunk {key}, which is not needed"),
            (ENTITIES, ..) => format!("up to 128 entities, with any players online among them (row entities {key})"),
            (PERSON, ..) => format!("the belongings and permissions of the player {key}"),
            (CHEST, Some((_, world)), ..) => format!("what the chest at {rest} in the world {} holds", world.name),
            (PLUGIN, _, Some(name), _) => format!("the timers and displays of the plugin {name}"),
            (PLUGIN_STATE, _, Some(name), _) => format!("what the plugin {name} stored under {rest}"),
            (FIELD, _, Some(name), _) => format!("the distance field {rest} of the plugin {name}"),
            (GENERATOR, ..) => {
                let uses_it =
                    |world: &&SavedWorld| world.info.source.generation().is_some_and(|it| it.fingerprint == key);
                let names: Vec<&str> = worlds.iter().filter(uses_it).map(|world| world.info.name.as_str()).collect();
                format!("the generator of {}; the plugin's file of that version can take its place", names.join(", "))
            }
            ("", ..) => "rows whose names cannot be read".to_owned(),
            _ => format!("the row {kind:.40} {key:.200}"),
        }
    }
}

fn chunk_in(key: &str) -> Option<(WorldId, ChunkPos)> {
    let [world, x, z] = key.split('/').collect::<Vec<_>>()[..] else { return None };
    Some((WorldId(world.parse().ok()?), ChunkPos::new(x.parse().ok()?, z.parse().ok()?)))
}
