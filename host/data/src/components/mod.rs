//! What sets a stack apart from the plain item: enchantments, wear, a name, a plugin's own data.
//!
//! Values are checked once and then kept as canonical SNBT. So equal text means equal components, memory is no more
//! than the text that a plugin pays for, and a component that Mortar knows nothing about is kept like any other.

mod registry;
mod shape;
mod syntax;
mod table;

use std::{fmt, sync::Arc};

use mortar_nbt::{MAX_VALUE_DEPTH, Value};
pub use registry::Registry;
pub use shape::{Absence, Field, Shape, identifier};
pub use syntax::complete_item;
pub(crate) use syntax::parse_item;

use crate::{Component, Enchantment, Error, Item, Result, check_name, markup_of};

/// The most that a stack's components come to, as text.
pub const MAX_COMPONENT_BYTES: usize = 32 << 10;
const MAX_LORE_LINES: usize = 32;

/// How a stack differs from the plain item. A clone shares its memory, and a plain stack has none.
///
/// It is displayed as it follows an item's name, such as `[damage=10,!food]`. A name and lore that were given as
/// markup are no part of that text.
#[derive(Clone, Debug, Default, PartialEq, Eq, Hash)]
pub struct Components(Option<Arc<Patch>>);

#[derive(Clone, Debug, Default, PartialEq, Eq, Hash)]
struct Patch {
    /// In the order of their names. A component without a value is taken off the item.
    values: Vec<(Component, Option<Box<str>>)>,
    /// As markup. Where `values` has the component too, this is made from it.
    name: Option<String>,
    lore: Vec<String>,
    /// Copies from `values`, which the rules read at every hit and click.
    enchantments: Vec<(Enchantment, u8)>,
    stack_size: Option<u8>,
}

impl Components {
    /// Checks the components of an `item`. One without a value is taken off it.
    pub fn new(item: Item, values: impl IntoIterator<Item = (Component, Option<Value>)>) -> Result<Self> {
        let mut values: Vec<_> = values.into_iter().collect();
        values.sort_by_key(|(component, _)| component.name());
        if let Some([(component, _), ..]) = values.windows(2).find(|pair| pair[0].0 == pair[1].0) {
            return Err(Error::Invalid(format!("the component {} is given twice", component.name())));
        }
        // A client shows no wear on an item that has a `max_damage` of its own but no `damage`.
        let keeps_no_damage = values.iter().any(|(component, _)| *component == Component::MAX_DAMAGE);
        let mut patch = Patch::default();
        for (component, value) in values {
            let value = value.map(|value| component.canonical(value)).transpose()?;
            let is_usual = value.as_ref().is_some_and(|value| is_usual(item, component, value));
            if !is_usual || (component == Component::DAMAGE && keeps_no_damage) {
                patch.push(component, value);
            }
        }
        Self::share(patch).within_limit()
    }

    /// Sets the name and lore from markup. An absent name, or no lore, changes nothing.
    ///
    /// Markup replaces `custom_name` or `lore` only if it says something else, so writing back what was read keeps
    /// what markup cannot say, such as a translation.
    pub fn labelled(self, name: Option<String>, lore: Vec<String>) -> Result<Self> {
        let (name, lore) = (name.filter(|name| Some(&**name) != self.name()), Some(lore));
        let lore = lore.filter(|lore| !lore.is_empty() && lore != self.lore());
        if name.is_none() && lore.is_none() {
            return Ok(self);
        }
        let mut patch = self.0.map(Arc::unwrap_or_clone).unwrap_or_default();
        if let Some(lore) = lore {
            if lore.len() > MAX_LORE_LINES {
                return Err(Error::Invalid(format!("an item has at most {MAX_LORE_LINES} lines of lore")));
            }
            lore.iter().try_for_each(|line| check_name("a line of lore", line))?;
            patch.values.retain(|(component, _)| *component != Component::LORE);
            patch.lore = lore;
        }
        if let Some(name) = name {
            check_name("an item's name", &name)?;
            patch.values.retain(|(component, _)| *component != Component::CUSTOM_NAME);
            patch.name = Some(name);
        }
        Ok(Self::share(patch))
    }

    /// Whether the stack is the plain item.
    pub fn is_empty(&self) -> bool {
        self.0.is_none()
    }

    /// Lists each component with its canonical SNBT, in the order of their names. One without a value is taken off.
    pub fn iter(&self) -> impl Iterator<Item = (Component, Option<&str>)> {
        self.0.iter().flat_map(|patch| &patch.values).map(|(component, text)| (*component, text.as_deref()))
    }

    /// Returns a component's canonical SNBT.
    pub fn get(&self, component: Component) -> Option<&str> {
        self.iter().find(|&(other, _)| other == component)?.1
    }

    /// Returns the name that is shown in place of the item's own, as markup.
    pub fn name(&self) -> Option<&str> {
        self.0.as_ref()?.name.as_deref()
    }

    /// Returns the lines under the name, as markup.
    pub fn lore(&self) -> &[String] {
        self.0.as_ref().map_or(&[], |patch| &patch.lore)
    }

    /// Returns the name and the lore that were given as markup, and so are not among [`iter`](Self::iter)'s values.
    pub fn own_labels(&self) -> (Option<&str>, &[String]) {
        let lore = if self.get(Component::LORE).is_none() { self.lore() } else { &[] };
        (self.name().filter(|_| self.get(Component::CUSTOM_NAME).is_none()), lore)
    }

    /// Returns an enchantment's level, which is 0 without it. What a book stores does not count.
    pub fn level(&self, enchantment: Enchantment) -> u8 {
        let mut levels = self.0.iter().flat_map(|patch| &patch.enchantments);
        levels.find(|(other, _)| *other == enchantment).map_or(0, |&(_, level)| level)
    }

    /// Lists the enchantments with their levels.
    pub fn enchantments(&self) -> impl Iterator<Item = (Enchantment, u8)> {
        self.0.iter().flat_map(|patch| &patch.enchantments).copied()
    }

    /// Adds an enchantment, and keeps all else.
    pub fn enchanted(self, enchantment: Enchantment, level: u8) -> Result<Self> {
        let levels = self.enchantments().chain([(enchantment, level)]);
        let levels = Value::compound(levels.map(|(enchantment, level)| (enchantment.name(), Value::Int(level.into()))));
        let mut patch = self.0.map(Arc::unwrap_or_clone).unwrap_or_default();
        patch.values.retain(|(component, _)| *component != Component::ENCHANTMENTS);
        patch.push(Component::ENCHANTMENTS, Some(Component::ENCHANTMENTS.canonical(levels)?));
        patch.values.sort_by_key(|(component, _)| component.name());
        Self::share(patch).within_limit()
    }

    /// Whether the item has any enchantment.
    pub fn is_enchanted(&self) -> bool {
        self.0.as_ref().is_some_and(|patch| !patch.enchantments.is_empty())
    }

    /// Measures the text that follows the item's name.
    pub fn text_bytes(&self) -> usize {
        let entry_bytes =
            |(component, text): (Component, Option<&str>)| component.name().len() + text.map_or(0, str::len);
        self.iter().map(|entry| entry_bytes(entry) + 2).sum::<usize>() + usize::from(self.iter().next().is_some())
    }

    pub(crate) fn stack_size(&self) -> Option<u8> {
        self.0.as_ref()?.stack_size
    }

    fn within_limit(self) -> Result<Self> {
        match self.text_bytes() {
            ..=MAX_COMPONENT_BYTES => Ok(self),
            bytes => Err(too_large(bytes)),
        }
    }

    fn share(patch: Patch) -> Self {
        Self((patch != Patch::default()).then(|| Arc::new(patch)))
    }
}

impl fmt::Display for Components {
    fn fmt(&self, out: &mut fmt::Formatter<'_>) -> fmt::Result {
        let mut before = '[';
        for (component, text) in self.iter() {
            match text {
                Some(text) => write!(out, "{before}{}={text}", component.name()),
                None => write!(out, "{before}!{}", component.name()),
            }?;
            before = ',';
        }
        if before == ',' { out.write_str("]") } else { Ok(()) }
    }
}

impl Patch {
    fn push(&mut self, component: Component, value: Option<Value>) {
        let small = |number: &Value| u8::try_from(number.as_integer()?).ok();
        match (component, &value) {
            (Component::CUSTOM_NAME, Some(name)) => self.name = Some(markup_of(name)),
            (Component::LORE, Some(Value::List(lines))) => self.lore = lines.iter().map(markup_of).collect(),
            (Component::MAX_STACK_SIZE, size) => self.stack_size = size.as_ref().map_or(Some(1), small),
            (Component::ENCHANTMENTS, Some(Value::Compound(levels))) => {
                let level = |(name, level): (&String, _)| Some((Enchantment::find(name)?, small(level)?));
                self.enchantments = levels.iter().filter_map(level).collect();
            }
            _ => {}
        }
        self.values.push((component, value.map(|value| value.to_string().into())));
    }
}

impl Component {
    /// Checks a value for this component and returns its canonical form.
    pub fn canonical(self, value: Value) -> Result<Value> {
        let invalid = |why: String| Error::Invalid(format!("{}: {why}", self.name()));
        let value = self.shape().canonical(value).map_err(invalid)?;
        // Its text could not be read back.
        if value.depth() > MAX_VALUE_DEPTH {
            return Err(invalid(format!("values nest at most {MAX_VALUE_DEPTH} deep")));
        }
        Ok(value)
    }
}

/// Whether the plain item has this value anyway.
fn is_usual(item: Item, component: Component, value: &Value) -> bool {
    match component {
        Component::DAMAGE | Component::REPAIR_COST => *value == Value::Int(0),
        Component::MAX_STACK_SIZE => *value == Value::Int(item.stack_size().into()),
        Component::LORE => value.as_list().is_some_and(<[Value]>::is_empty),
        Component::CUSTOM_DATA | Component::ENCHANTMENTS | Component::STORED_ENCHANTMENTS => {
            value.as_map().is_some_and(|entries| entries.is_empty())
        }
        _ => false,
    }
}

fn too_large(bytes: usize) -> Error {
    Error::OverLimit(format!("an item's components come to at most {MAX_COMPONENT_BYTES} bytes, not {bytes}"))
}
