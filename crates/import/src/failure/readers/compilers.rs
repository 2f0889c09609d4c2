//! Compilers of C and C++, linkers, and the tools that run them.

use super::{
    LineRole::{Detail, Error, Excerpt, Lead, Note, Step, Vague, Warning},
    Rule, rule,
};

/// These come before the other readers, since source code can look like anything.
#[rustfmt::skip]
pub static EXCERPTS: [Rule; 1] = [
    rule(Excerpt, &["|", "^^", "^~"], r"^(?:>?\s*\d*\s*\|(?:\s|$) | [~\s]*\^[~^\s]*$ | ~[~\s]*$)"),
];

#[rustfmt::skip]
pub static GCC_AND_CLANG: [Rule; 7] = [
    rule(Note, &["note:", "remark:", "required from", "required by"],
         r"(?:^|[:)]\s*)(?:note|remark): | :\d+:\s+(?:recursively\s)?required\s(?:from|by)"),
    rule(Error, &["error", "Error"], r"\w(?::\d+){1,2}:?\s*(?:fatal\s|internal\scompiler\s)?[Ee]rror\b"),
    rule(Warning, &["warning", "Warning"], r"\w(?::\d+){1,2}:?\s*[Ww]arning\b"),
    rule(Lead, &["file included from", "^from ", "inlined from", "In ", "At top level", "At global scope"], r"
        ^I?n\sfile\sincluded\sfrom | ^from\s\S+:\d+ | ^inlined\sfrom\s | :\sAt\s(?:top\slevel|global\sscope)
      | (?:^|:\s)In\s(?:(?:static\s)?member\s|lambda\s)?(?:function|constructor|destructor|instantiation|substitution)\b"),
    rule(Note, &["treated as errors"], r"warnings\sbeing\streated\sas\serrors"),
    // OCaml gives the place first, in the manner of Python.
    rule(Error, &["^File \""], r"^File\s\x22[^\x22]+\x22,\slines?\s[\d-]+(?:,\scharacters\s[\d-]+)?:"),
    rule(Error, &["error:"], r"^(?:\S*[/\\-])?(?:gcc|g\+\+|cc|c\+\+|cc1|cc1plus|clang|clang\+\+|clang-cl)(?:-[\d.]+)?(?:\.exe)?:\s(?:fatal\s)?error: | ^\S+\.\w+:\s(?:fatal\s)?error:"),
];

/// Intel's compilers and clang-cl write the same layout.
#[rustfmt::skip]
pub static MSVC: [Rule; 3] = [
    rule(Error, &["error"], r"\(\d+(?:,\d+)*\)\s?:\s+(?:fatal\s|catastrophic\s)?error\b | \berror\s(?:C|D|CS|MSB|RC)\d{4}\b | :\serror\s[A-Z]{2,8}\d{3,5}:\s"),
    rule(Warning, &["warning"], r"\(\d+(?:,\d+)*\)\s?:\s+warning\b | \bwarning\s(?:C|D|CS|MSB|LNK)\d{4}\b"),
    rule(Note, &[": note", ": see ", ": message", ": while ", ": could be", ": or "],
         r"\(\d+(?:,\d+)*\)\s?:\s+(?:note|see|message|while|could\sbe|or)\b"),
];

#[rustfmt::skip]
pub static LINKERS: [Rule; 5] = [
    rule(Note, &["^>>> ", "ld returned", "linker command failed", "referenced from:", "not found for arch", "first defined here", "LNK1120"],
         r"^>>>\s+(?:referenced|defined|did\syou|\S+:\() | ld\sreturned\s\d | linker\scommand\sfailed | referenced\sfrom:$ | not\sfound\sfor\sarch | ^\S+\sfirst\sdefined\shere | LNK1120"),
    rule(Error, &["undefined reference", "undefined symbol", "Undefined symbol", "undefined hidden", "multiple definition", "duplicate symbol", "relocation ", "error LNK"], r"
        undefined\sreferences?\sto(?:$|\s(?:symbol|[^a-z])) | undefined\s(?:hidden\s)?symbol(?::|\s[`']) | Undefined\ssymbols?\s(?:for|\x22)
      | multiple\sdefinition\sof | duplicate\ssymbol[:\s] | relocation\s(?:truncated|R_\w+\sagainst) | error\sLNK\d{4}"),
    rule(Lead, &["n function"], r"\.(?:o|obj|a|so)\)?:\s[Ii]n\sfunction\b"),
    rule(Warning, &["warning:"], r"^(?:\S*[/\\-])?(?:ld|ld\.\w+|lld-link|ld64\.lld)(?:\.exe)?:\s(?:\S+\s)?warning:"),
    rule(Error, &["ld: ", "ld.", "lld-link: "], r"^(?:\S*[/\\-])?(?:ld|ld\.\w+|lld|lld-link|ld64\.lld)(?:\.exe)?:\s"),
];

#[rustfmt::skip]
pub static BUILD_TOOLS: [Rule; 4] = [
    rule(Step, &["^FAILED: ", "^> Task ", "^Execution failed"], r"^FAILED:\s | ^>\sTask\s\S+\sFAILED | ^Execution\sfailed\sfor\stask"),
    rule(Error, &["^CMake Error", "***", "^ninja: ", "^configure: error", ": ERROR: ", "^ERROR at ", "^ERROR: "], r"
        ^CMake\sError | ^\S*(?:make(?:\[\d+\])?|:\d+):\s\*\*\*\s | ^ninja:\s(?:error|fatal): | ^configure:\serror:
      | :\d+:\d+:\sERROR:\s | ^ERROR\sat\s// | ^ERROR:\s\S+:\d+:\d+:"),
    rule(Warning, &["^CMake "], r"^CMake\s(?:Deprecation\s)?Warning"),
    rule(Note, &["^Call Stack"], r"^Call\sStack\s\(most\srecent"),
];

/// Messages that could be any tool's. A place or a stack below one makes it a sure error.
#[rustfmt::skip]
pub static UNPLACED: [Rule; 3] = [
    rule(Detail, &["^Caused by:"], r"^Caused\sby:"),
    rule(Vague, &["error", "Error", "ERROR", "fatal", "FATAL"],
         r"^(?:\S+:\s+)?(?:(?i:(?:fatal\s)?error|fatal)(?:\s?\[[\w-]+\])?:|\[(?:ERROR|FATAL)\]\s)"),
    rule(Warning, &["^warning"], r"^warning(?:\[\w+\])?:\s"),
];
