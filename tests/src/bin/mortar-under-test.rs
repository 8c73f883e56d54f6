//! The `mortar` program again, since Cargo gives a package's tests only that package's binaries.

fn main() -> std::process::ExitCode {
    mortar::main()
}
