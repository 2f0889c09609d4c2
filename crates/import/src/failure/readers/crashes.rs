//! Sanitizers, failed assertions, signals, and the stacks of debuggers and kernels.

use super::{
    LineRole::{Error, Frame, Note, Vague, Verdict},
    Rule, rule,
};

#[rustfmt::skip]
pub static SANITIZERS: [Rule; 3] = [
    // The map of memory that follows a report is of no use here.
    rule(Verdict, &["^Shadow byte"], r"^Shadow\sbytes?\s"),
    rule(Note, &["^SUMMARY: ", "by thread", "by main thread", " leak of ", " is located ", " of size "], r"
        ^SUMMARY:\s\w+Sanitizer | \bby\s(?:main\s)?thread.*:$ | ^(?:Direct|Indirect)\sleak\sof | \b0x[0-9a-f]+\sis\slocated\s | ^(?:READ|WRITE)\sof\ssize\s"),
    rule(Error, &["Sanitizer", "runtime error:", "^=="], r"
        (?:ERROR|WARNING|FATAL):\s\w*Sanitizer | Sanitizer:?\sCHECK\sfailed | :\d+:\sruntime\serror:
      | ^==\d+==\s(?:Invalid\s(?:read|write|free)|Conditional\sjump|Process\sterminating)"),
];

#[rustfmt::skip]
pub static CRASHES: [Rule; 4] = [
    rule(Frame, &["^#", "^frame #", "^* frame #", " 0x", "^[<", "^(XEN)", "+0x"], r"
        ^\#\d+\s+(?:0x[0-9a-fA-F]+\b|[\w:~<>]+(?:\s?\(|$|\s\S+:\d)) | ^(?:\*\s)?frame\s\#\d+: | ^\d+\s+(?:\S+\s+)?0x[0-9a-f]{6,}\s
      | ^==\d+==\s+(?:at|by)\s0x | \[<[0-9a-f]{8,}>\]\s | ^(?:\?\s)?[\w.]+\+0x[0-9a-f]+/0x[0-9a-f]+"),
    rule(Error, &["ssertion", "ASSERT", "UNREACHABLE", "heck failed", "CHECK failed", "LLVM ERROR", "^terminate called", "anic", "BUG", "WARNING: CPU"], r"
        \b[Aa]ssertion\s(?:[`'\x22\xE2].*(?:\sfailed|$)|failed|failure) | \bASSERT(?:ION)?\s?(?:FAILED|failed|failure|:) | UNREACHABLE\sexecuted
      | \b(?:Check|D?CHECK)\sfailed: | ^LLVM\sERROR: | ^terminate\scalled | Kernel\spanic | \bPanic\son\sCPU | \bPANIC\sin\s
      | \bBUG(?::\s|\sat\s) | WARNING:\sCPU:"),
    rule(Error, &["signal SIG", "Segmentation fault", "core dumped", "^Bus error", "^Illegal instruction"], r"
        (?:received|terminated\swith)\ssignal\sSIG | Segmentation\sfault | \(core\sdumped\) | ^Bus\serror | ^Illegal\sinstruction"),
    rule(Note, &["^Stack dump", "Call Trace:", "call trace:"], r"^Stack\sdump | (?i:call\strace):$"),
];

/// A script often goes on after a command that it couldn't start.
#[rustfmt::skip]
pub static SHELL: [Rule; 2] = [
    rule(Error, &["Killed"], r"^Killed(?::\s9)?$ | :\s+\d+\sKilled\b"),
    rule(Vague, &["not found", "not recognized", ": line "], r"
        :\scommand\snot\sfound | ^\S+:\s\d+:\s\S+:\snot\sfound$ | '\sis\snot\srecognized\sas\s
      | ^\S+:\sline\s\d+:\s.*(?:No\ssuch\sfile|Permission\sdenied|unbound\svariable|syntax\serror)"),
];
