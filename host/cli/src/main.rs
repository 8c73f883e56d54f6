fn main() -> std::process::ExitCode {
    mortar::main()
}
