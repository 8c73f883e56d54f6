use std::{
    env, fs,
    path::{Path, PathBuf},
};

use tempfile::TempDir;

/// A temporary server folder.
pub struct Folder(TempDir);

impl Folder {
    /// As `mortar init` leaves it.
    pub fn new_server() -> Self {
        let folder = Self::empty();
        mortar_server::write_server_folder(folder.path()).unwrap();
        folder
    }

    /// A new server's folder without the maps and the lobby, so that there is one world.
    pub fn bundled() -> Self {
        let folder = Self::new_server();
        for path in ["worlds/hamlet.schem", "worlds/skyhaven.schem", "plugins/lobby.wasm", "plugins/Lobby"] {
            folder.remove(path);
        }
        folder
    }

    pub fn empty() -> Self {
        Self(tempfile::tempdir().unwrap())
    }

    /// Adds a plugin from `guests/examples/` or `guests/fixtures/`.
    pub fn with_plugin(self, name: &str) -> Self {
        self.with_file(&format!("plugins/{name}.wasm"), guest(name))
    }

    pub fn with_file(self, path: &str, content: impl AsRef<[u8]>) -> Self {
        self.write(path, content);
        self
    }

    pub fn path(&self) -> &Path {
        self.0.path()
    }

    pub fn write(&self, path: &str, content: impl AsRef<[u8]>) {
        let file = self.path().join(path);
        fs::create_dir_all(file.parent().unwrap()).unwrap();
        fs::write(file, content).unwrap();
    }

    pub fn read(&self, path: &str) -> Vec<u8> {
        fs::read(self.path().join(path)).unwrap_or_else(|cause| panic!("cannot read {path}: {cause}"))
    }

    pub fn read_text(&self, path: &str) -> String {
        String::from_utf8(self.read(path)).unwrap()
    }

    pub fn rename(&self, from: &str, to: &str) {
        fs::rename(self.path().join(from), self.path().join(to)).unwrap();
    }

    pub fn has(&self, path: &str) -> bool {
        self.path().join(path).exists()
    }

    /// What a folder inside it holds, in order.
    pub fn names_in(&self, path: &str) -> Vec<String> {
        let entries = self.path().join(path).read_dir().into_iter().flatten();
        let mut names: Vec<String> = entries.map(|entry| entry.unwrap().file_name().into_string().unwrap()).collect();
        names.sort();
        names
    }

    /// For a command line.
    pub fn text_of(&self, path: &str) -> String {
        self.path().join(path).to_str().unwrap().to_owned()
    }

    pub fn remove(&self, path: &str) {
        let path = self.path().join(path);
        if path.is_dir() { fs::remove_dir_all(path) } else { fs::remove_file(path) }.unwrap();
    }
}

/// The component of a plugin in `guests/examples/` or `guests/fixtures/`.
pub fn guest(name: &str) -> Vec<u8> {
    fs::read(Path::new(env!("GUEST_FOLDER")).join(format!("{}.wasm", name.replace('-', "_")))).unwrap()
}

/// The folder of real files by other people. Without `MORTAR_SAMPLES`, says that the test is skipped.
pub fn samples() -> Option<PathBuf> {
    let folder = env::var_os("MORTAR_SAMPLES").map(PathBuf::from);
    if folder.is_none() {
        // Straight to the stream, since the test runner hides what a passing test prints.
        let name = std::thread::current().name().unwrap_or_default().to_owned();
        let _ = std::io::Write::write_all(
            &mut std::io::stderr(),
            format!("skipped {name}: MORTAR_SAMPLES is not set\n").as_bytes(),
        );
    }
    folder
}
