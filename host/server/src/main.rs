fn main() -> std::process::ExitCode {
    mortar::cli::main()
}
