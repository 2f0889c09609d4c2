//! Retrains a model: that which ranks suspects, or else that which finds where commits start.

fn main() -> std::process::ExitCode {
    let arguments: Vec<String> = std::env::args().skip(1).collect();
    match arguments.split_first() {
        Some((model, rest)) if model == "suspects" => train::suspects(rest),
        _ => train::boundary(),
    }
}
