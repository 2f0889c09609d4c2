//! Retrains a model: that which ranks suspects, that which chooses a log's failure, or else that which finds where commits start.

fn main() -> std::process::ExitCode {
    let arguments: Vec<String> = std::env::args().skip(1).collect();
    match arguments.split_first() {
        Some((model, rest)) if model == "suspects" => train::suspects(rest),
        Some((model, rest)) if model == "logs" => train::logs(rest),
        _ => train::boundary(),
    }
}
