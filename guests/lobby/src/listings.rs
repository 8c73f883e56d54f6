//! What a game may say of itself. It comes from any plugin, so it is checked and cut to size.

use game_kit::lobby::{Listing, MOST_RECORDS};
use mortar_sdk::text::without_colours;

const MAX_NAME_BYTES: usize = 64;
/// A client sends no longer a line when its link is clicked.
const MAX_COMMAND_BYTES: usize = 250;
const MAX_LINE_BYTES: usize = 200;

/// Returns a listing that fits the menu and a board, or why it cannot be shown.
pub fn checked(listing: Listing) -> Result<Listing, String> {
    let name = one_line(&without_colours(&listing.name), usize::MAX).trim().to_owned();
    let command = listing.command.trim().trim_start_matches('/').to_owned();
    if name.is_empty() || name.len() > MAX_NAME_BYTES {
        return Err(format!("a game's name has 1 to {MAX_NAME_BYTES} bytes"));
    }
    if command.is_empty()
        || command.len() > MAX_COMMAND_BYTES
        || command.contains(|it: char| it.is_control() || it == '§')
    {
        return Err(format!("a game's command is one line of 1 to {MAX_COMMAND_BYTES} bytes"));
    }
    let records = listing.records.iter().take(MOST_RECORDS).map(|line| one_line(line, MAX_LINE_BYTES)).collect();
    Ok(Listing { name, command, description: one_line(&listing.description, MAX_LINE_BYTES), records, ..listing })
}

/// Control characters would break the line, or hide a click in it.
fn one_line(text: &str, max_bytes: usize) -> String {
    text[..text.floor_char_boundary(max_bytes)].replace(char::is_control, " ")
}

#[cfg(test)]
mod tests {
    use super::*;

    fn listing(name: &str, command: &str) -> Listing {
        Listing { name: name.into(), command: command.into(), ..Listing::default() }
    }

    #[test]
    fn a_name_is_plain_and_a_command_has_no_slash() {
        assert_eq!(checked(listing(" &6Spleef\n", " /spleef join")), Ok(listing("Spleef", "spleef join")));
    }

    #[test]
    fn what_cannot_be_shown_or_typed_is_refused() {
        for (name, command) in
            [("&6", "a"), (&*"n".repeat(65), "a"), ("A", "/"), ("A", "a\nb"), ("A", &*"c".repeat(251))]
        {
            assert!(checked(listing(name, command)).is_err(), "{name} {command}");
        }
    }

    #[test]
    fn long_texts_are_cut_between_letters() {
        let long = Listing { description: "é".repeat(500), records: vec!["a\nb".into(); 50], ..listing("A", "a") };
        let cut = checked(long).unwrap();
        assert_eq!((cut.description, cut.records), ("é".repeat(100), vec!["a b".to_owned(); 8]));
    }
}
