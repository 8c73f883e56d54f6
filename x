#!/usr/bin/env bash
# Sets up, builds, runs and tests Mortar. `./x` alone lists the commands.
set -euo pipefail
cd "$(dirname "$0")"

guest_target=wasm32-unknown-unknown
fallback_rust=1.96.0 # conda-forge has no 1.95 build of the guests' target
fallback_toolchain=${XDG_CACHE_HOME:-$HOME/.cache}/mortar/rust-$fallback_rust
deny_version=0.19.0
fuzz_version=0.13.2
target=${CARGO_TARGET_DIR:-$PWD/target}
# Built inside a Git repository, such as a home folder's, wasmtime would name its cache anew after every link.
export GIT_CEILING_DIRECTORIES=${CARGO_HOME:-$HOME/.cargo}

usage() {
    cat <<'TEXT'
Usage: ./x COMMAND [ARGUMENTS]
  run     build, then serve this folder (arguments go to `mortar run`)
  test    run every test (with arguments: only `cargo test`, with those)
  clients run only the tests that play with game clients
  build   make target/release/mortar, and the plugins in plugins/
  dist    make an archive in target/dist/ for a machine without Rust
  lint    check formatting, docs and licences, and run clippy, eslint, tsc, ruff and mypy
  bench   measure the figures of docs/performance.md (`bench bots`: 200 players)
  fuzz    run a fuzz target: `fuzz config|nbt|packets [SECONDS]`
  setup   get a toolchain that builds plugins; the others do it when needed
TEXT
}

has_guest_target() {
    [ -d "$("$1" --print target-libdir --target $guest_target 2>/dev/null)" ]
}

setup() {
    command -v cargo >/dev/null || { echo "x: install Rust 1.95 or later first: https://rustup.rs" >&2; exit 1; }
    has_guest_target rustc || has_guest_target "$fallback_toolchain/bin/rustc" && return
    echo "x: getting the $guest_target target" >&2
    rustup target add $guest_target 2>/dev/null && has_guest_target rustc && return
    if ! command -v micromamba >/dev/null; then
        echo "x: rustup could not add $guest_target. Add it another way, or install micromamba and try again." >&2
        exit 1
    fi
    micromamba create --yes --quiet --prefix "$fallback_toolchain" --override-channels --channel conda-forge \
        rust=$fallback_rust rust-std-$guest_target=$fallback_rust >&2
}

build_program() {
    cargo build --release --locked --package mortar
}

# Has the program compile the bundled plugins, and builds it again with the result inside. A first start is then quick.
embed_machine_code() {
    local cache=$target/release/machine-code inputs
    inputs=$(cat plugins/*.wasm Cargo.lock host/runtime/src/compile*.rs | cksum)
    [ "$(cat "$cache/inputs" 2>/dev/null)" != "$inputs" ] || return 0
    echo "x: compiling the bundled plugins for this processor" >&2
    rm -rf "$cache"
    build_program
    "$target/release/mortar" init "$cache/server" >/dev/null
    MORTAR_CACHE=$cache "$target/release/mortar" check "$cache/server" >/dev/null
    rm -r "$cache/server"
    build_program
    echo "$inputs" >"$cache/inputs"
}

build() {
    setup
    build_program
    for manifest in $(grep -l cdylib guests/*/Cargo.toml); do
        name=$(basename "$(dirname "$manifest")")
        built=$target/guests/$guest_target/release/${name//-/_}.wasm
        # Renamed into place, so that a running server never sees half of it.
        cmp -s "$built" "plugins/$name.wasm" || { cp "$built" "plugins/.$name.new" && mv "plugins/.$name.new" "plugins/$name.wasm"; }
    done
    embed_machine_code
}

dist() {
    build
    local name stage=$target/dist
    name=mortar-$("$target/release/mortar" --version | cut -d' ' -f2)-$(rustc --print host-tuple)
    rm -rf "${stage:?}/$name"
    mkdir -p "$stage/$name"
    cp -R "$target/release/mortar" README.md CHANGELOG.md CONTRIBUTING.md LICENSE-* docs wit "$stage/$name/"
    tar -czf "$stage/$name.tar.gz" -C "$stage" "$name"
    rm -r "${stage:?}/$name"
    echo "$stage/$name.tar.gz"
}

in_guests() {
    (cd guests && CARGO_TARGET_DIR=$target/guests-native cargo "$@")
}

# Runs a command in a folder, with the packages of its lock file installed.
with_packages() (
    command -v npm >/dev/null || { echo "x: install Node.js 20.10 or later first: https://nodejs.org" >&2; exit 1; }
    cd "$1"
    if ! cmp -s package-lock.json node_modules/.installed; then
        npm ci --ignore-scripts --no-audit --no-fund --loglevel=error >&2
        cp package-lock.json node_modules/.installed
    fi
    "${@:2}"
)

in_clients() {
    with_packages tests/clients "$@"
}

test_clients() {
    MORTAR=${MORTAR:-$target/debug/mortar-under-test} in_clients npm test --silent
}

run_tests() {
    setup
    in_guests test --workspace --locked "$@"
    cargo test --workspace --locked "$@"
    [ $# -gt 0 ] || test_clients
}

lint_python() (
    venv=$target/python-lint
    wanted=$(cat guests/python/requirements*.txt)
    if [ "$(cat "$venv/installed" 2>/dev/null)" != "$wanted" ]; then
        python3 -m venv --clear "$venv"
        "$venv/bin/pip" install --quiet --disable-pip-version-check -r guests/python/requirements-lint.txt
        echo "$wanted" >"$venv/installed"
    fi
    cd guests/python
    rm -rf "$venv/bindings"
    "$venv/bin/componentize-py" -q -d ../../wit -w plugin bindings "$venv/bindings"
    "$venv/bin/ruff" format --no-cache --check .
    "$venv/bin/ruff" check --no-cache .
    # The SDK imports `plugin`, and each project has its own.
    for project in starter fixtures/*/; do
        MYPYPATH=$venv/bindings "$venv/bin/mypy" --cache-dir "$venv/mypy" sdk "$project"
    done
)

# Types are checked by the compiler that builds plugins. eslint needs an older one.
lint_typescript() {
    with_packages guests/js npx prettier --check --log-level warn '**/*.{ts,js}'
    with_packages guests/js/tools npx tsc --project ..
    with_packages guests/js/tools npx tsc --project .
    with_packages guests/js npx eslint --max-warnings 0
}

# Runs a cargo subcommand from crates.io, which is installed on first use. conda-forge's build saves compiling it.
cargo_tool() {
    local name=cargo-$1 version=$2
    local root=$target/tools/$name-$version
    if [ ! -x "$root/bin/$name" ]; then
        echo "x: getting $name $version" >&2
        micromamba create --yes --quiet --prefix "$root" --override-channels --channel conda-forge \
            "$name=$version" >/dev/null 2>&1 ||
            cargo install --locked --quiet --root "$root" --version "$version" "$name"
    fi
    "$root/bin/$name" "${@:3}"
}

lint_dependencies() {
    for manifest in Cargo.toml guests/Cargo.toml; do
        cargo_tool deny $deny_version --locked --manifest-path $manifest check --config deny.toml licenses bans sources
    done
}

lint() {
    setup
    # First, so that tests which run beside this find the packages installed.
    in_clients npm run --silent lint
    cargo fmt --check
    in_guests fmt --check
    cargo fmt --check --manifest-path benches/valence-twin/Cargo.toml
    cargo fmt --check --manifest-path fuzz/Cargo.toml
    lint_dependencies
    in_guests clippy --workspace --all-targets --locked -- -D warnings
    cargo clippy --workspace --all-targets --locked -- -D warnings
    cargo clippy --package mortar-nav --no-default-features --locked -- -D warnings
    RUSTDOCFLAGS="-D warnings" in_guests doc --workspace --no-deps --locked
    RUSTDOCFLAGS="-D warnings" cargo doc --workspace --no-deps --locked
    lint_typescript
    lint_python
}

bench() {
    build
    if [ "${1:-}" != bots ]; then
        cargo run --release --locked --package mortar-tests --bin bench -- "$target/release/mortar" "$@"
    fi
    if [ "${1:-bots}" = bots ]; then
        MORTAR=$target/release/mortar in_clients node bench/bots.js "${@:2}"
    fi
}

# Sanitizers need nightly Rust, and the code under test has nothing unsafe for them to watch.
fuzz() {
    local name=${1:-} seconds=${2:-600}
    [ -f "fuzz/targets/$name.rs" ] || { usage >&2; exit 2; }
    # So that the versions under test are the server's.
    cp Cargo.lock fuzz/
    mkdir -p "fuzz/corpus/$name"
    [ "$name" != config ] || cp server.yml plugins/EternalTD/*.yml plugins/Dungeons/*.yml fuzz/corpus/config/
    cargo_tool fuzz $fuzz_version run --sanitizer none --target-dir "$target/fuzz" "$name" -- \
        -max_total_time="$seconds" -max_len=2048 -timeout=10 -dict="fuzz/dictionaries/$name.dict" -print_final_stats=1
}

command=${1:-}
shift || true
case $command in
    run) build; exec "$target/release/mortar" run . "$@" ;;
    test) run_tests "$@" ;;
    clients) setup; cargo test --workspace --locked --no-run; test_clients ;;
    build) build ;;
    dist) dist ;;
    lint) lint ;;
    bench) bench "$@" ;;
    fuzz) fuzz "$@" ;;
    setup) setup ;;
    "" | help | -h | --help) usage ;;
    *) usage >&2; exit 2 ;;
esac
