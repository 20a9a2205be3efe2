fn main() -> std::process::ExitCode {
    undead_harvest::main()
}
