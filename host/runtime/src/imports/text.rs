use mortar_data::Error;
use mortar_text::MAX_RICH_BYTES;

use crate::{
    bindings::mortar::plugin::text::Host,
    context::{Answer, Context, check_size},
};

const MOST_VALUES: usize = 64;
const FUEL_PER_BYTE: usize = 10;
/// Each tag is an allocation or several, and one that is never closed is read to the end of the text.
const FUEL_PER_TAG: usize = 1_500;

impl Host for Context {
    fn rich(&mut self, tags: String, values: Vec<(String, String)>) -> Answer<String> {
        let value_bytes: usize = values.iter().map(|(name, value)| 20 + name.len() + value.len()).sum();
        let fuel = tags
            .matches('<')
            .count()
            .saturating_mul(FUEL_PER_TAG + 10 * values.len().min(MOST_VALUES) + tags.len() / 2);
        self.reading(fuel.saturating_add(FUEL_PER_BYTE * tags.len() + value_bytes), |this| {
            check_size("a rich text", tags.len(), MAX_RICH_BYTES)?;
            if values.len() > MOST_VALUES {
                return Err(Error::Invalid(format!("a rich text has at most {MOST_VALUES} values")));
            }
            let values: Vec<(&str, &str)> =
                values.iter().map(|(name, value)| (name.as_str(), value.as_str())).collect();
            let markup = mortar_text::from_tags(&tags, &values);
            this.meter.add_debt(5 * FUEL_PER_BYTE * markup.as_ref().map_or(MAX_RICH_BYTES, String::len));
            markup.ok_or_else(|| Error::Invalid(format!("a rich text comes to at most {MAX_RICH_BYTES} bytes")))
        })
    }

    fn verbatim(&mut self, text: String) -> wasmtime::Result<String> {
        self.begin_read(FUEL_PER_BYTE * text.len())?;
        Ok(mortar_text::escape(&text.replace('§', "")))
    }

    fn plain(&mut self, text: String) -> wasmtime::Result<String> {
        self.begin_read(2 * FUEL_PER_BYTE * text.len())?;
        Ok(mortar_text::plain(&text))
    }
}
