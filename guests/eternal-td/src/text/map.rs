//! The grid as text.

use std::fmt::Write;

use super::counted;
use crate::rules::board::{Board, Tower};
use crate::rules::combat::Enemy;
use crate::rules::grid::{Grid, Tile};
use crate::rules::towers::TowerKind;

/// A colour code and at most two characters.
type Cell = (char, String);

/// Draws the level, with `wanted` marking the tiles where the tutorial waits for a tower.
pub fn draw(grid: &Grid, board: &Board, enemies: &[Enemy], wanted: &[Tile]) -> String {
    let floor = |tile| ('8', if grid.is_floor(tile) { "." } else { "" }.to_owned());
    let mut cells: Vec<Cell> = grid.tiles().map(floor).collect();
    let mut put = |tile, cell| {
        if let Some(index) = grid.index(tile) {
            cells[index] = cell;
        }
    };
    // Later layers cover earlier ones.
    let paths: Vec<Vec<Tile>> = grid.starts.iter().map(|&start| board.routes.path(grid, start)).collect();
    paths.iter().flat_map(|path| path.windows(2)).for_each(|step| put(step[0], ('e', arrow(step[0], step[1]).into())));
    wanted.iter().for_each(|&tile| put(tile, ('d', "?".into())));
    grid.starts.iter().for_each(|&tile| put(tile, ('a', "S".into())));
    grid.ends.iter().for_each(|&tile| put(tile, ('c', "E".into())));
    board.towers.iter().for_each(|tower| put(tower.tile, tower_cell(tower)));
    for (flies, mark) in [(true, '~'), (false, '@')] {
        let mut tiles: Vec<Tile> = enemies.iter().filter(|e| e.flies() == flies).map(|e| e.position.tile()).collect();
        tiles.sort();
        for crowd in tiles.chunk_by(Tile::eq) {
            put(crowd[0], ('c', crowd_mark(mark, crowd.len(), board.tower_at(crowd[0]))));
        }
    }
    format!("{}{}", table(grid, &cells), legend(board, enemies, wanted, &paths))
}

fn table(grid: &Grid, cells: &[Cell]) -> String {
    let header: String = (0..grid.columns).map(|column| format!("{column:<3}")).collect();
    let mut text = format!("&7    {}&r\n", header.trim_end());
    for (row, cells) in cells.chunks(grid.columns.max(1) as usize).enumerate() {
        let drawn = cells.iter().rposition(|(_, mark)| !mark.is_empty()).map_or(0, |last| last + 1);
        let line: String = cells[..drawn].iter().map(|(color, mark)| format!("&{color}{mark:<3}")).collect();
        let _ = writeln!(text, "&7{row:>2}  {}&r", line.trim_end());
    }
    text
}

fn legend(board: &Board, enemies: &[Enemy], wanted: &[Tile], paths: &[Vec<Tile>]) -> String {
    let mut keys = vec!["S start".to_owned(), "E end".into(), ". free".into()];
    if let Some(steps) = paths.iter().map(|path| path.len() - 1).filter(|&steps| steps > 0).min() {
        keys.push(format!("> route ({})", counted(steps, "step", "steps")));
    }
    let optional = [
        (!wanted.is_empty(), "? build here"),
        (enemies.iter().any(|enemy| !enemy.flies()), "@ enemies"),
        (enemies.iter().any(Enemy::flies), "~ flyers"),
    ];
    keys.extend(optional.into_iter().filter(|(shown, _)| *shown).map(|(_, key)| key.to_owned()));

    let built = TowerKind::ALL.into_iter().filter(|&kind| board.towers.iter().any(|tower| tower.kind == kind));
    let mut towers: Vec<String> = built.map(|kind| format!("{} {}", kind.profile().letter, kind.name())).collect();
    if board.towers.iter().any(|tower| tower.tier > 1) {
        towers.push("a digit is the tier".into());
    }
    let lines = std::iter::once(&keys[..]).chain(towers.chunks(4)).map(|keys| format!("&7{}&r\n", keys.join("   ")));
    lines.chain(["&7A tile is its column (top), then its row (left).&r".to_owned()]).collect()
}

fn arrow(from: Tile, to: Tile) -> &'static str {
    match (to.column - from.column, to.row - from.row) {
        (1, _) => ">",
        (-1, _) => "<",
        (_, 1) => "v",
        _ => "^",
    }
}

fn tower_cell(tower: &Tower) -> Cell {
    let color = match tower.kind {
        TowerKind::Basic => 'a',
        TowerKind::Barricade => '6',
        _ => 'b',
    };
    let letter = tower.kind.profile().letter;
    (color, if tower.tier > 1 { format!("{letter}{}", tower.tier) } else { letter.to_string() })
}

fn crowd_mark(mark: char, count: usize, beneath: Option<&Tower>) -> String {
    match (beneath, count) {
        (Some(tower), _) => format!("{}{mark}", tower.kind.profile().letter),
        (None, 1) => mark.to_string(),
        (None, 2..=9) => format!("{mark}{count}"),
        (None, _) => format!("{mark}+"),
    }
}

#[cfg(test)]
mod tests {
    use super::*;
    use crate::rules::fixtures::{Table, entry};
    use mortar_sdk::text::without_colours;

    #[test]
    fn the_map_reads_without_colour() {
        let mut table = Table::new(&["S...E", "... ."], vec![vec![entry("zombie", 1, &[])]]);
        table.place(TowerKind::Basic, &[(1, 0)]).unwrap();
        table.upgrade(1, 0).unwrap();
        table.scenario.waves.regular[0][0].health_multiplier = 100.0;
        table.start_fighting();
        table.run_until(|table| table.enemy_tiles() == [Tile::new(1, 1)]);
        let map = draw(&table.scenario.grid, &table.board, table.enemies(), &[Tile::new(4, 1)]);
        let expected = "    0  1  2  3  4
 0  S  T2 >  >  E
 1  >  @  ^     ?
S start   E end   . free   > route (6 steps)   ? build here   @ enemies
T Basic Tower   a digit is the tier
A tile is its column (top), then its row (left).";
        assert_eq!(without_colours(&map), expected);
    }
}
