fn main() -> std::process::ExitCode {
    pykont::main()
}
