fn main() -> std::process::ExitCode {
    changeline::run_command_line()
}
