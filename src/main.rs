fn main() -> std::process::ExitCode {
    cityloom::cli::run()
}
