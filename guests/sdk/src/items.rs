//! Reads and changes the components in an item's text, such as `iron_sword[enchantments={sharpness:5},damage=10]`.

use crate::ItemStack;

/// The host checks components when it is handed the stack, and these methods only cut and join text.
///
/// ```
/// use mortar_sdk::ItemStack;
///
/// let sword = ItemStack::of("iron_sword").with_enchantment("sharpness", 5).with_component("damage", 10);
/// assert_eq!(sword.item, r#"iron_sword[enchantments={"sharpness":5},damage=10]"#);
/// assert_eq!((sword.item_name(), sword.component("damage")), ("iron_sword", Some("10")));
/// assert_eq!(sword.enchantment_level("sharpness"), 5);
/// ```
impl ItemStack {
    /// Makes one item, from its name and any components.
    pub fn of(item: &str) -> Self {
        Self { item: item.to_owned(), count: 1, name: None, lore: Vec::new() }
    }

    /// Returns the item's name without `minecraft:` and without components. Compare this, rather than `item`.
    pub fn item_name(&self) -> &str {
        plain(self.parts().0)
    }

    /// Lists each component's name and its value as SNBT. A component that is taken off the item has no value.
    pub fn components(&self) -> impl Iterator<Item = (&str, Option<&str>)> {
        split(self.parts().1, ',').map(named)
    }

    /// Returns a component's value as SNBT, unless the stack has what the plain item has.
    pub fn component(&self, name: &str) -> Option<&str> {
        self.components().find(|&(other, _)| other == plain(name))?.1
    }

    /// Sets a component to a value in SNBT, such as `10`, `"epic"` or `{floats:[1]}`.
    #[must_use]
    pub fn with_component(self, name: &str, snbt: impl std::fmt::Display) -> Self {
        self.replacing(name, Some(format!("{name}={snbt}")))
    }

    /// Puts a component back to what the plain item has.
    #[must_use]
    pub fn without_component(self, name: &str) -> Self {
        self.replacing(name, None)
    }

    /// Lists the item's enchantments with their levels. What a book stores is not among them.
    pub fn enchantments(&self) -> impl Iterator<Item = (String, u8)> {
        let levels = entries(self.component("enchantments"));
        levels.filter_map(|(name, level, _)| Some((plain(&name).to_owned(), level.parse().ok()?)))
    }

    /// Returns an enchantment's level, which is 0 without it.
    pub fn enchantment_level(&self, name: &str) -> u8 {
        self.enchantments().find(|(other, _)| other == plain(name)).map_or(0, |(_, level)| level)
    }

    /// Sets an enchantment's level. Level 0 takes the enchantment off.
    #[must_use]
    pub fn with_enchantment(self, name: &str, level: u8) -> Self {
        let level = (level > 0).then(|| level.to_string());
        self.with_entry("enchantments", plain(name), level, |other| plain(other) == plain(name))
    }

    /// Returns an entry of `custom_data`: a string's text, or any other value as SNBT.
    pub fn custom_data(&self, key: &str) -> Option<String> {
        entries(self.component("custom_data")).find(|(other, ..)| other == key).map(|(_, value, _)| unquoted(value))
    }

    /// Sets an entry of `custom_data` to a string, and keeps its other entries. Start the key with the plugin's name.
    ///
    /// ```
    /// let key = mortar_sdk::ItemStack::of("tripwire_hook").with_custom_data("vaults:door", "Bob's \"safe\"");
    /// assert_eq!(key.custom_data("vaults:door").as_deref(), Some("Bob's \"safe\""));
    /// ```
    #[must_use]
    pub fn with_custom_data(self, key: &str, text: &str) -> Self {
        self.with_entry("custom_data", key, Some(quoted(text)), |other| other == key)
    }

    /// The item's name, and what is between its brackets.
    fn parts(&self) -> (&str, &str) {
        let (name, rest) = self.item.split_once('[').unwrap_or((&self.item, ""));
        (name, rest.trim_end().strip_suffix(']').unwrap_or(rest))
    }

    fn with_entry(self, component: &str, key: &str, value: Option<String>, is_same: impl Fn(&str) -> bool) -> Self {
        let others = entries(self.component(component)).filter(|(other, ..)| !is_same(other));
        let entry = value.map(|value| format!("{}:{value}", quoted(key)));
        let all: Vec<&str> = others.map(|(.., whole)| whole).chain(entry.as_deref()).collect();
        let compound = format!("{{{}}}", all.join(","));
        self.with_component(component, compound)
    }

    fn replacing(mut self, name: &str, entry: Option<String>) -> Self {
        let (item, components) = self.parts();
        let all: Vec<&str> =
            split(components, ',').filter(|other| named(other).0 != plain(name)).chain(entry.as_deref()).collect();
        self.item = if all.is_empty() { item.to_owned() } else { format!("{item}[{}]", all.join(",")) };
        // These fields would win over the component.
        match plain(name) {
            "custom_name" => self.name = None,
            "lore" => self.lore.clear(),
            _ => {}
        }
        self
    }
}

fn plain(name: &str) -> &str {
    name.trim().trim_start_matches("minecraft:")
}

fn named(component: &str) -> (&str, Option<&str>) {
    match component.split_once('=') {
        Some((name, value)) => (plain(name), Some(value.trim())),
        None => (plain(component.trim_start_matches('!')), None),
    }
}

/// Each key of a compound, its value, and the whole entry.
fn entries(compound: Option<&str>) -> impl Iterator<Item = (String, &str, &str)> {
    let inside = compound.and_then(|compound| compound.strip_prefix('{')?.strip_suffix('}'));
    split(inside.unwrap_or_default(), ',').filter_map(|entry| {
        let (key, value) = entry.split_at(find_outside(entry, ':')?);
        Some((unquoted(key.trim()), value[1..].trim(), entry))
    })
}

fn split(mut text: &str, separator: char) -> impl Iterator<Item = &str> {
    std::iter::from_fn(move || {
        let end = find_outside(text, separator).unwrap_or(text.len());
        let part = text[..end].trim();
        text = text.get(end + 1..).unwrap_or_default();
        (!part.is_empty()).then_some(part)
    })
}

/// The first `wanted` that is in no quotes and no brackets.
fn find_outside(text: &str, wanted: char) -> Option<usize> {
    let (mut letters, mut depth, mut quote) = (text.char_indices(), 0, None);
    while let Some((at, letter)) = letters.next() {
        match (letter, quote) {
            ('\\', Some(_)) => _ = letters.next(),
            (_, Some(closing)) => quote = quote.filter(|_| letter != closing),
            ('"' | '\'', None) => quote = Some(letter),
            ('[' | '{', None) => depth += 1,
            (']' | '}', None) => depth -= 1,
            _ if letter == wanted && depth == 0 => return Some(at),
            _ => {}
        }
    }
    None
}

fn quoted(text: &str) -> String {
    format!("\"{}\"", text.replace('\\', "\\\\").replace('"', "\\\""))
}

/// Undoes the escapes that the host and [`quoted`] write.
fn unquoted(value: &str) -> String {
    let inside = |quote| value.strip_prefix(quote)?.strip_suffix(quote);
    let Some(inside) = inside('"').or_else(|| inside('\'')) else { return value.to_owned() };
    let (mut text, mut letters) = (String::new(), inside.chars());
    while let Some(letter) = letters.next() {
        text.extend(match (letter == '\\').then(|| letters.next()).flatten() {
            None => Some(letter),
            Some('n') => Some('\n'),
            Some('x') => u8::from_str_radix(&letters.by_ref().take(2).collect::<String>(), 16).ok().map(char::from),
            escaped => escaped,
        });
    }
    text
}

#[cfg(test)]
mod tests {
    use super::*;

    const FROM_HOST: &str =
        r#"minecraft:bow[custom_data={"a:b":"x,]}=\"\n\x09",n:[1,{m:2}]},enchantments={flame:1,power:5},!food]"#;

    #[test]
    fn commas_and_brackets_in_values_split_nothing() {
        let bow = ItemStack::of(FROM_HOST);
        assert!(bow.components().map(|(name, _)| name).eq(["custom_data", "enchantments", "food"]));
        assert_eq!(
            (bow.item_name(), bow.component("food"), bow.enchantment_level("minecraft:power")),
            ("bow", None, 5)
        );
        assert_eq!(bow.custom_data("a:b").as_deref(), Some("x,]}=\"\n\t"));
        assert_eq!((bow.custom_data("n").as_deref(), bow.custom_data("m")), (Some("[1,{m:2}]"), None));
    }

    #[test]
    fn a_change_keeps_all_else() {
        let bow = ItemStack::of(FROM_HOST).with_enchantment("flame", 0).with_custom_data("a:b", "y");
        assert_eq!(bow.item, r#"minecraft:bow[!food,enchantments={power:5},custom_data={n:[1,{m:2}],"a:b":"y"}]"#);
        assert_eq!(ItemStack::of("bow[damage=1]").without_component("damage").item, "bow");
    }

    #[test]
    fn a_name_set_as_a_component_replaces_the_field() {
        let named = ItemStack { name: Some("Old".into()), ..ItemStack::of("bow") }.with_component("custom_name", "New");
        assert_eq!((named.item.as_str(), named.name), ("bow[custom_name=New]", None));
    }
}
