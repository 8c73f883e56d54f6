//! `recipes.yml`. An entry with a mistake is left out, and the others count.

use std::collections::BTreeMap;

use mortar_sdk::ItemStack;
use mortar_sdk::config::{Node, decode, plain_name, quoted};
use mortar_sdk::crafting::{Method, Pattern, Recipe};

use crate::rules::recipes::Changes;

const RECIPE_KEYS: [&str; 8] = ["makes", "count", "shape", "key", "ingredients", "smelt", "experience", "replace"];
const MOST_RECIPES: usize = 2_000;
const MOST_CHOICES: usize = 64;
const MOST_FUEL_TICKS: i64 = 1_000_000;
const EMPTY_CELLS: [char; 3] = ['.', ' ', '_'];

/// What the game knows of items.
pub trait Catalogue {
    /// Returns the stack size of an item, which may have components, or says what is wrong with it.
    fn stack_size(&self, item: &str) -> Result<u8, String>;

    fn is_tag(&self, name: &str) -> bool;
}

/// Reads the file's root. `bytes` is the file itself.
pub fn read(root: Node, bytes: &[u8], catalogue: &impl Catalogue) -> Changes {
    root.known_keys(&["remove", "recipes", "fuels"]);
    let mut changes = Changes::default();
    for node in root.get("remove").map(Node::items).unwrap_or_default() {
        changes.not_crafted.extend(node.string().and_then(|name| item(node, name, catalogue)));
    }
    changes.not_smelted = changes.not_crafted.clone();

    let (entries, commented) =
        (root.get("recipes").map(Node::items).unwrap_or_default(), lines_lost_to_comments(bytes));
    for (index, &entry) in entries.iter().enumerate() {
        if index == MOST_RECIPES {
            entry.error(format!("only the first {MOST_RECIPES} recipes are read"), None);
            break;
        }
        let lines = entry.line()..entries.get(index + 1).map_or(u32::MAX, |next| next.line());
        match commented.iter().find(|line| lines.contains(line)) {
            Some(line) => {
                entry.error(format!("the # on line {line} starts a comment"), Some("put that value in quotes".into()))
            }
            None => drop(add_recipe(entry, catalogue, &mut changes)),
        }
    }

    for (name, node) in root.get("fuels").map(Node::entries).unwrap_or_default() {
        let ticks = node.integer_in(0..=MOST_FUEL_TICKS).map(|ticks| ticks as u32);
        changes.fuels.extend(choice(node, name, catalogue).zip(ticks));
    }
    changes
}

/// Finds items of lists such as `- #planks`. YAML reads them as nothing, which would make a recipe cheaper.
fn lines_lost_to_comments(bytes: &[u8]) -> Vec<u32> {
    let is_lost = |line: &str| {
        let comment = line.trim_start().strip_prefix("- ").and_then(|value| value.trim_start().strip_prefix('#'));
        comment.is_some_and(|comment| !comment.starts_with(' '))
    };
    (1..).zip(decode(bytes).lines()).filter(|(_, line)| is_lost(line)).map(|(number, _)| number).collect()
}

fn add_recipe(entry: Node, catalogue: &impl Catalogue, changes: &mut Changes) -> Option<()> {
    entry.known_keys(&RECIPE_KEYS);
    let (makes, method) = (product(entry, catalogue), method(entry, catalogue));
    let replaces = entry.get("replace").map_or(Some(false), Node::boolean);
    let experience = entry.get("experience").map_or(Some(None), |node| node.number_in(0.0..=100.0).map(Some));
    let (makes, method, replaces, experience) = (makes?, method?, replaces?, experience?);
    let (name, is_smelted) = (makes.item_name().to_owned(), matches!(method, Method::Smelting(_)));
    match experience {
        Some(points) if is_smelted => drop(changes.experience.insert(name.clone(), points)),
        Some(_) => entry.warn("only smelting gives experience", None),
        None => {}
    }
    if replaces {
        if is_smelted { &mut changes.not_smelted } else { &mut changes.not_crafted }.insert(name);
    }
    changes.added.push(Recipe { method, makes });
    Some(())
}

fn product(entry: Node, catalogue: &impl Catalogue) -> Option<ItemStack> {
    let node = entry.require("makes")?;
    let text = node.string()?.trim();
    let (name, components) = text.split_at(text.find('[').unwrap_or(text.len()));
    let item = item(node, name, catalogue)? + components;
    let most = catalogue.stack_size(&item).map_err(|cause| node.error(cause, None)).ok()?;
    let count = entry.get("count").map_or(Some(1), |count| count.integer_in(1..=i64::from(most)))?;
    Some(ItemStack { count: count as u8, ..ItemStack::of(&item) })
}

fn method(entry: Node, catalogue: &impl Catalogue) -> Option<Method> {
    match ["shape", "ingredients", "smelt"].map(|key| entry.get(key)) {
        [Some(shape), None, None] => pattern(shape, entry.require("key")?, catalogue).map(Method::Shaped),
        [None, Some(list), None] => match list.items() {
            all if (1..=9).contains(&all.len()) => {
                all_of(all.into_iter().map(|node| ingredient(node, catalogue))).map(Method::Shapeless)
            }
            all => refuse(list, format!("a recipe has from 1 to 9 ingredients, not {}", all.len()), None),
        },
        [None, None, Some(input)] => ingredient(input, catalogue).map(Method::Smelting),
        _ => refuse(entry, "a recipe needs just one of `shape`, `ingredients` and `smelt`".into(), None),
    }
}

fn pattern(shape: Node, key: Node, catalogue: &impl Catalogue) -> Option<Pattern> {
    let meaning = |(letter, node): (&str, Node)| match letter.parse::<char>() {
        Ok(letter) if !EMPTY_CELLS.contains(&letter) => Some((letter, ingredient(node, catalogue)?)),
        _ => refuse(node, format!("{} is not one letter", quoted(letter)), None),
    };
    let meanings: BTreeMap<_, _> = all_of(key.entries().into_iter().map(meaning))?.into_iter().collect();
    let rows = all_of(shape.items().into_iter().map(|row| Some((row, row.string()?))))?;
    let width = rows.first().map_or(0, |(_, row)| row.chars().count());
    if rows.len() > 3 || width > 3 || rows.iter().all(|(_, row)| row.trim_matches(EMPTY_CELLS).is_empty()) {
        return refuse(
            shape,
            "a shape has 1 to 3 rows of 1 to 3 cells, not all empty".into(),
            Some("write it as [A.A, .A.]"),
        );
    }
    let mut cells = Vec::new();
    for (node, row) in rows {
        if row.chars().count() != width {
            return refuse(node, "this row is not as long as the first".into(), Some("write a dot for an empty cell"));
        }
        for letter in row.chars() {
            cells.push(match meanings.get(&letter) {
                Some(choices) => choices.clone(),
                None if EMPTY_CELLS.contains(&letter) => Vec::new(),
                None => {
                    return refuse(node, format!("`key` does not say what {} is", quoted(&letter.to_string())), None);
                }
            });
        }
    }
    Some(Pattern { width: width as u8, cells })
}

fn ingredient(node: Node, catalogue: &impl Catalogue) -> Option<Vec<String>> {
    match node.items() {
        choices if choices.is_empty() => refuse(node, "this names no item".into(), Some("write a tag without its #")),
        choices if choices.len() > MOST_CHOICES => refuse(node, format!("this has over {MOST_CHOICES} choices"), None),
        choices => all_of(choices.into_iter().map(|node| choice(node, node.string()?, catalogue))),
    }
}

/// Reads an item or a tag. Where both have the name, only a `#` means the tag.
fn choice(node: Node, text: &str, catalogue: &impl Catalogue) -> Option<String> {
    let (is_marked, name) = (text.starts_with('#'), plain_name(text.trim_start_matches('#')));
    match (is_marked || catalogue.stack_size(&name).is_err()) && catalogue.is_tag(&name) {
        true => Some(format!("#{name}")),
        false if is_marked => refuse(node, format!("there is no tag {} of items", quoted(&name)), None),
        false => item(node, &name, catalogue),
    }
}

fn item(node: Node, text: &str, catalogue: &impl Catalogue) -> Option<String> {
    let name = plain_name(text);
    match catalogue.stack_size(&name) {
        _ if name.contains('[') => refuse(node, "only `makes` can have components".into(), None),
        _ if name == "air" => refuse(node, "air is no item".into(), None),
        Ok(_) => Some(name),
        Err(cause) => refuse(node, cause, None),
    }
}

/// Goes through all values, so that each reports its mistake, and returns them if none has one.
fn all_of<T>(values: impl Iterator<Item = Option<T>>) -> Option<Vec<T>> {
    let values: Vec<_> = values.collect();
    values.into_iter().collect()
}

fn refuse<T>(node: Node, message: String, fix: Option<&str>) -> Option<T> {
    node.error(message, fix.map(str::to_owned));
    None
}

#[cfg(test)]
mod tests {
    use mortar_sdk::config::Document;

    use super::*;

    const BUNDLED: &str = include_str!("../../../../plugins/Survival/recipes.yml");

    struct Few;

    impl Catalogue for Few {
        fn stack_size(&self, item: &str) -> Result<u8, String> {
            let known = "tnt cobweb string torch stick coal charcoal leather rotten_flesh paper sand";
            known.split(' ').any(|name| name == item).then_some(64).ok_or(format!("unknown item {item}"))
        }

        fn is_tag(&self, name: &str) -> bool {
            ["planks", "sand"].contains(&name)
        }
    }

    fn parse(text: &str) -> (Changes, Vec<u32>) {
        let document = Document::parse("recipes.yml", text.as_bytes());
        let changes = read(document.root(), text.as_bytes(), &Few);
        (changes, document.problems().iter().filter_map(|problem| problem.line).collect())
    }

    #[test]
    fn the_bundled_file_changes_nothing_and_its_examples_work() {
        assert_eq!(parse(BUNDLED), (Changes::default(), Vec::new()));
        let (changes, problems) =
            parse(&BUNDLED.replace("  # - ", "  - ").replace("  #   ", "    ").replace("# paper", "paper"));
        let made: Vec<_> = changes.added.iter().map(|it| (it.makes.item.as_str(), it.makes.count)).collect();
        assert_eq!((made, problems), (vec![("cobweb", 1), ("torch", 8), ("leather", 1)], Vec::new()));
        assert!(changes.not_crafted.iter().eq(["tnt", "torch"]) && changes.not_smelted.iter().eq(["tnt"]));
        assert_eq!((changes.experience_for("leather"), changes.fuels), (0.1, vec![("paper".to_owned(), 50)]));
    }

    #[test]
    fn a_name_is_an_item_before_it_is_a_tag() {
        let (changes, _) = parse("recipes: [{makes: TNT, ingredients: [Minecraft:Sand, '#sand', planks]}]");
        let expected = ["sand", "#sand", "#planks"].map(|name| vec![name.to_owned()]);
        assert_eq!(changes.added[0].method, Method::Shapeless(expected.into()));
    }

    #[test]
    fn a_bad_recipe_has_its_line_and_neither_replaces_nor_loses_another() {
        let (changes, lines) = parse(
            "recipes:
  - {makes: torch, ingredients: [stik], replace: true}
  - {makes: torch, count: 65, smelt: stick}
  - {makes: torch, shape: [AA, A], key: {A: stick}}
  - {makes: torch, shape: [AB], key: {A: stick}}
  - {makes: torch}
  - makes: torch
    ingredients:
      - stick
      - #planks
  - {makes: air, smelt: stick}
  - {makes: paper, smelt: stick}",
        );
        assert_eq!((lines, changes.added.len(), changes.not_crafted.len()), (vec![2, 3, 4, 5, 6, 7, 11], 1, 0));
    }
}
