//! The names in a server folder that saves and backups must know.

/// This is the save's path from the server folder.
pub const SAVE_FILE: &str = "saves/game.db";
/// Backups are written to this folder of the server folder.
pub const BACKUP_FOLDER: &str = "saves/backups";
/// The server's settings are in the first of these files that exists.
pub const SETTINGS_FILES: [&str; 2] = ["server.yml", "server.yaml"];
/// A vanilla server lists its operators in this file.
pub const OPERATORS_FILE: &str = "ops.json";
/// A vanilla server lists who may join in this file.
pub const WHITELIST_FILE: &str = "whitelist.json";
/// A vanilla server lists its bans in this file.
pub const BANS_FILE: &str = "banned-players.json";
/// Clients show this picture in their list of servers.
pub const ICON_FILE: &str = "server-icon.png";
/// The name of a file starts with this until the file is whole.
pub const UNFINISHED: &str = ".writing-";

pub(crate) const ACCESS_FILES: [&str; 3] = [OPERATORS_FILE, WHITELIST_FILE, BANS_FILE];
