//! What a line looks like, whichever tool wrote it.

use crate::pattern::Pattern;

static ALARM: Pattern = Pattern::new(
    r"(?i)\b(?:errors?|fail(?:s|ed|ing|ures?)?|fatal|panic(?:ked)?|abort(?:ed|ing)?|crash(?:ed)?|exception|undefined|unresolved
        |cannot|can't|could\s?n[o']t|unable\sto|not\s(?:found|available|allowed)|no\ssuch|timed\sout|mismatch|unexpected|denied
        |invalid|missing|refused|killed|violations?)\b
      | (?-i:[a-z](?:Error|Exception)\b|\bERR[!_]) | \xE2\x9C[\x96-\x98] | \xE2\x9D\x8C | ^diff\s-
        # Many tools complain in the layout of a compiler.
      | ^\s*[\w./\\-]+\.[a-z]{1,5}:\s?\d+(?::\d+)?:\s?[^\d\s]",
);

/// An alarming word that stands as a label, and not in a sentence or a name.
pub static LABELLED: Pattern = Pattern::new(
    r"(?:^|[\s\[(*])(?:ERROR|FAIL|FAILED|FAILURE|FATAL)(?:$|[\s\]:!)]) | (?i:(?:error|failure|failed|fatal|exception)[:\]]) | ^\W*(?i:error|fail)\w*\s",
);
/// One side of a comparison that went wrong, or the assertion that made it.
pub static COMPARISON: Pattern = Pattern::new(
    r"(?i)\b(?:expected|received|actual|wanted)\b | \b(?:got|want|left|right|obtained)\b\s*[:=] | \bbut\s(?:got|was|found)\b | \bassert",
);
pub static DIFF: Pattern = Pattern::new(r"^(?:E\s)?\s*(?:[-+](?:\s|[^-+\s]) | @@\s | diff\s-)");
pub static PLACE: Pattern =
    Pattern::new(r"\w\.[A-Za-z]\w{0,5}(?::\s?\d+|\(\d+[,)]) | \b[Ll]ines?\s\d+");
pub static WARNING: Pattern = Pattern::new(r"(?i)\bwarn(?:ings?)?\b | deprecat");
pub static CALM: Pattern = Pattern::new(
    r"(?i)\b(?:success(?:ful(?:ly)?)?|succeeded|passed|ok|done|ignor(?:ed|ing)|skip(?:ped|ping)|retry(?:ing)?|0\s(?:errors|failures|failed))\b",
);
/// Says that something failed, or how many did, and not what or why.
pub static SUMMARY: Pattern = Pattern::new(
    r"(?i)\bexit(?:ed)?\s(?:with|code|status) | \bnon-?zero | \b\d+\s(?:tests?\s)?(?:failed|failures?|failing|errors?|problems?)\b
      | \b(?:failed|failures|errors):\s+\d | \b(?:command|build|test|task|script|compilation)s?\sfailed",
);

/// Parts of the paths and names of runtimes, test runners and installed packages.
static FOREIGN: Pattern = Pattern::new(
    r"node_modules[/\\] | \bnode: | \(internal/ | (?:site|dist)-packages | [/\\]lib[/\\]python | <frozen | /gems/ | /vendor/ | /usr/(?:lib|include)
      | /src/(?:runtime|testing|reflect)/\S*\.(?:go|s)\b | /pkg/mod/ | /rustc/ | \.cargo/registry | \d:\s(?:core|std)::
      | (?:\bat\s|^\s+)(?:java|javax|jdk|sun|junit|kotlin|scala|System|Microsoft|Xunit|NUnit|org\.(?:junit|gradle|testng|assertj|hamcrest|apache\.maven))\.",
);

/// Whether a line speaks of something going wrong.
pub fn is_alarming(line: &str) -> bool {
    ALARM.matches(line)
}

/// Whether a line speaks of success, and counts no failures beside it.
pub fn is_calm(line: &str) -> bool {
    static SOME_FAILED: Pattern = Pattern::new(r"(?i)\b[1-9]\d*\s(?:tests?\s)?(?:fail|error)");
    CALM.matches(line) && !SOME_FAILED.matches(line)
}

/// Whether a stack's frame is in code that isn't the project's.
pub fn is_foreign(frame: &str) -> bool {
    FOREIGN.matches(frame)
}

#[cfg(test)]
mod tests {
    use super::is_foreign;

    #[test]
    fn only_gos_runtime_folder_is_somebody_elses_code() {
        assert!(is_foreign("\t/opt/go/src/runtime/panic.go:860 +0x13a"));
        assert!(!is_foreign("    at pay (/ci/shop/src/runtime/cart.ts:3:9)"));
    }
}
