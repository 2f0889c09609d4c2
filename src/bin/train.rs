//! Retrains the model that finds where commits start.

fn main() -> std::process::ExitCode {
    changeline::train()
}
