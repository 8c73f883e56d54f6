//! Scripts that load other plugins and older versions. They are in TypeScript, which builds fastest.

use mortar_tests::{Folder, assert_has, guest};

use super::mortar;

fn write_project(folder: &Folder, path: &str, options: &str, code: &str) {
    mortar(folder, &format!("new {path} --lang js"), 0);
    let imports = "import { command, commands, Durable, plugin, refuse } from 'mortar-sdk'";
    folder.write(&format!("{path}/plugin.ts"), format!("{imports}\nplugin({{ {options} }})\n{code}"));
}

#[test]
fn a_script_loads_other_plugins_with_their_grants() {
    let folder = Folder::empty();
    mortar(&folder, "new hill --lang js", 0);
    let crier = "command('cry', { help: '' }, () => commands.runAsConsole('hill Crier'))";
    write_project(&folder, "hill/tests/crier", "name: 'crier', version: '1', grants: ['run-commands']", crier);
    folder.write("hill/tests/greeter.wasm", guest("greeter"));
    let both = "cry\nexpect error\n@load tests/crier\nexpect loaded crier\n@load tests/greeter.wasm
        player Alex spawn\nexpect Welcome, Alex!\ncry\nhill\nexpect data.count = 2";
    folder.write("hill/tests/both.txt", both);
    // The other project's own script is none of this one's.
    assert_has(&mortar(&folder, "test hill", 0), &["2 passed, 0 failed"]);

    folder.write("hill/tests/server/server.yml", "grants: {}");
    folder.write("hill/tests/absent.txt", "hill\n@load nowhere.wasm");
    folder.write("hill/tests/page.txt", "@load plugin.ts");
    folder.write("hill/tests/stranger.txt", "@from tests/greeter.wasm\n@swap");
    let told = [
        "FAIL  hill/tests/absent.txt:2",
        "cannot read hill/nowhere.wasm",
        "FAIL  hill/tests/both.txt:8",
        "withholds a grant",
        "hill/plugin.ts is not WebAssembly",
        "an older version of hill",
        "1 passed, 4 failed",
    ];
    assert_has(&mortar(&folder, "test hill", 1), &told);
}

#[test]
fn a_script_starts_from_an_older_version_and_swaps() {
    let folder = Folder::empty();
    let old = "const coins = new Durable('coins', 0)
        command('earn', { help: '' }, () => `${coins.update(count => count + 1)} coins`)";
    let migration = "() => new Durable('coins', 0).update(count => (count < 3 ? count * 100 : refuse('too rich')))";
    let new = old.replace("count + 1)} coins", "count + 100)} cents");
    write_project(&folder, "bank", &format!("name: 'bank', version: '2', migrations: [{migration}]"), &new);
    write_project(&folder, "first", "name: 'bank', version: '1'", old);
    folder.write("bank/tests/greeting.txt", "earn\nexpect 100 cents");
    let migrated = "@from ../first\nearn\nexpect 1 coins\n@swap\nexpect swapped in bank 2\nearn\nexpect 200 cents";
    folder.write("bank/tests/migrated.txt", migrated);
    let refused = "@from ../first\nearn\nearn\nearn\n@swap";
    folder.write("bank/tests/refused.txt", format!("{refused}\nexpect error too rich\nearn\nexpect 4 coins"));
    folder.write("bank/tests/unforeseen.txt", refused);
    let told = ["FAIL  bank/tests/unforeseen.txt:5", "too rich", "bank 1 keeps running", "3 passed, 1 failed"];
    assert_has(&mortar(&folder, "test bank", 1), &told);
}
