//! Says who seems to have written one line: someone who describes a change, or a program.

use model::text::is_among;

use crate::{
    failure::readers::{self, LineRole},
    pattern::Pattern,
};

#[derive(Clone, Copy, Debug, PartialEq, Eq)]
pub enum Voice {
    /// A commit's subject or trailer.
    Change,
    /// A program's output.
    Program,
    /// Words that say that something went wrong. People and programs both write those.
    Complaint,
    /// A sentence, or a line's worth of one.
    Prose,
    /// A few words, code or figures.
    Other,
}

/// Most subjects order a change. The verbs with which builds name their steps, such as "run", are left out.
/// The groups are what stands before the verb, and the verb.
static ORDER: Pattern = Pattern::new(
    r"(?i)^(
        # A bullet or a graph, a date, then tags, scopes and an author's name.
        (?:\s*[-*+|][-*|/\\\s]*\s | \xE2\x80\xA2\s | \d+\.\s)?
        (?:\d{4}-\d\d-\d\d(?:[T\s]\d\d:\d\d(?::\d\d)?(?:Z|\s?[+-]\d\d:?\d\d)?)?\s+)?
        (?:\[(?:[a-z][^\]]*|\d+/\d+)\]:?\s* | [a-z.][^\s:]*(?:\s[^\s:]+){0,2}:\s+)*?
    )((?:re-?|un)?(?:
        (?:fix|implement|refactor|revert|bump|correct|land|switch|support|document|adjust|tweak)(?:e?s|ed|ing)?
      | (?:add|remove|update|improve|rename|move|change|replace|merge|enable|disable|delete|introduce|upgrade)(?:s|e?d)?
      | accept|adapt|address|align|allow|avoid|back\sout|backport|break|bring|catch|clarify|clean\s?up|commit|consolidate
      | convert|declare|define|deprecate|detect|diagnose|do\snot|don'?t|drop|eliminate|emit|ensure|explain|expose|extend|extract
      | factor|fixup|fold|format|free|generali[sz]e|give|guard|handle|hide|honou?r|ignore|include|increase|initial|inline|keep|let|limit|lower
      | make|mark|mention|migrate|modify|omit|optimi[sz]e|order|organi[sz]e|pass|pin|polish|port|prefer|preserve|prevent|print
      | provide|put|raise|recogni[sz]e|reduce|refine|reject|relax|release|report|respect|restore|restrict|return|revise|reword
      | rework|rewrite|show|silence|simplify|sort|speed|split|stop|store|suppress|sync|teach|tidy|treat|turn|unify|use|wrap
    ))\s+[^\s\d=:({/-]",
);
/// In lower case and with no scope, other verbs are as likely to start a command or a line of code.
const SURE_VERBS: &str =
    "fix fixed fixes add remove update revert bump implement refactor improve rename";
/// Programs write these where a subject has its scope, and may go on with advice: "hint: remove it".
static LEVEL: Pattern = Pattern::new(
    r"(?i)(?:^|\[|:\s)(?:error|fatal|warn(?:ing)?|info|notice|note|hint|tip|deprecat\w+)[\]:]",
);
/// The verb's word is a noun if the clause goes on to say that it failed or is needed: "Merge failed: no base".
static NOUN: Pattern = Pattern::new(
    r"(?i)^\s(?:(?:to|of)\s\S+\s)?(?:(?:is|are|has)\s)?(?:failed|needed|required)(?:[:;,.!]\s|[.!]?$)",
);
/// The marks of a commit other than its verb: a leading hash, a type, a pull request's number, a trailer.
static COMMIT: Pattern = Pattern::new(
    r"^[-*+|/\\\s]*(?:\d{4}-\d\d-\d\d\s)?\[?[0-9a-f]{7,40}(?:\]?\s|[|,;])(?:[^\s\d]|\d{4}-) | ^[0-9a-f]{7,10}:\s
      | ^(?:[-*]\s)?(?:feat|fix|chore|docs|refactor|perf|style|ci|revert|release)(?:\([^)]+\))?!?:\s\w
      | ^(?:[-*]\s)?(?:test|build)\([^)]+\)!?:\s\w | \w.*\s\([\#!]\d+\)$ | \bNFCI?\b
      | ^(?i:[a-z-]+-by|reviewed\sby|reviewers|differential\srevision|change-id|git-svn-id|llvm-svn):\s | ^This\sreverts\scommit\s",
);
/// What programs of all kinds print, and people hardly ever type.
static PRINTED: Pattern = Pattern::new(
    r"# A time of day or one finer than git's, and a level.
        ^\W?(?:\w+\s)?\d{4}[-/]\d\d[-/]\d\d[T\s]\d\d:\d\d:\d\d[.,]\d | ^\W?\d\d:\d\d:\d\d\b | ^\d{4}/\d\d/\d\d\s\d\d:
      | ^\{.*\x22(?:Time|time|timestamp|level|Action)\x22:
      | ^(?:\S+\s+){0,3}\W?(?:TRACE|DEBUG|INFO|WARN|WARNING|ERR|ERROR|FATAL|FAIL|FAILED|FAILURE|PASS|PASSED|SKIP|OK)(?:[\]:!\s]|$)
      | (?i:^(?:\S+:\s+)?\[?(?:error|fatal|warn(?:ing)?|info|hint)(?:\]|:\s|\s\s)) | ^[EW]:\s | ^(?:npm|yarn|pnpm)\s(?:error|run|v\d|install)
      | ^[A-Z]\w+\serror:\s | ^(?:\w+:\s)?Error\sresponse\sfrom\s | ^\w+:\s\(\d+\)\s
      # A place in a file, a path from the root, and an address in memory.
      | \w\.[A-Za-z]\w{0,5}(?::\d+|:\s\d+:|\(\d+[,)]|:line\s\d|\x22?,?\s(?:on\s)?line\s\d) | ^\d+:\d+:?\s | \bat\slines?\s\d | \b0x[0-9a-f]{8}
      | (?:^|[\s'\x22`(=:])(?:/(?:home|usr|tmp|var|opt|root|Users|build\w*|work\w*|app|etc|bin)/|[A-Z]:\\\w)
      # Times taken, sizes, counts and exit codes.
      | \b\d+\.\d+\s?(?:m?s|secs?|seconds|min|[kKMG]i?B)\b | [(\[]\d+\s?(?:m?s|[kKMG]i?B)[)\]] | \b(?:in|took|after)\s\d+\s?m?s\b
      | \b\d+%\s*[(\[|\]] | \b(?:Step|STEP)\s\d+/\d | [(\[]\s*\d+/\d+[)\]]
      | \b\d+\s(?:passed|passing|failed|failing|skipped|pending|errors?|warnings?|failures?|problems?|examples?|assertions?|packages)(?:[,.)]|$|\s[(i])
      | (?i:\bexit(?:ed)?\s(?:with\s)?(?:(?:code|status):?\s)?\(?\d | non-zero\s(?:exit|code))
      # Commands, headings, rules, dots that wait, and ticks.
      | ^\[command\] | ^(?:\$|>|==>|=>|-+>|\#\d+)\s | ^[-=*_\#~.]{8} | \.{4} | \w\s?\.\.\.(?:\s*\w+\.?)?$
      | ^(?:\xE2[\x94-\x97\x9C\x9D]|\xC3\x97\s)
      # What was expected and what came, and an exception.
      | ^(?i:expected|received|actual|got|want)\s?: | (?:^|[\s.])[A-Z]\w+(?:Error|Exception)\s?:\s | ^at\s\S+\(",
);
static COMPLAINT: Pattern = Pattern::new(
    r"(?:^|:\s)(?:Error|Illegal|Invalid|Unknown)\s | (?i:\b(?:failed|fatal|denied|refused|unauthori[sz]ed|forbidden|aborted|killed
        | terminated|exceeded|timed\sout|cannot|could\snot|unable\sto|not\sfound|no\ssuch|no\sspace|you\s(?:have|must|need))\b)",
);

impl Voice {
    /// `line` is without its colours and the text's margin, and `bare` without a CI system's prefixes too.
    pub fn of(line: &str, bare: &str) -> Self {
        let text = line.trim_start();
        if is_change(line) {
            Self::Change
        } else if PRINTED.matches(text) || PRINTED.matches(bare.trim_start()) || is_known(bare) {
            Self::Program
        } else if COMPLAINT.matches(text) {
            Self::Complaint
        } else if is_prose(text) {
            Self::Prose
        } else {
            Self::Other
        }
    }
}

fn is_change(line: &str) -> bool {
    let orders = || match ORDER.groups(line)[..] {
        [_, verb] if !verb.contains(char::is_lowercase) => false,
        [lead, verb] if NOUN.matches(&line[lead.len() + verb.len()..]) => false,
        ["", verb] => verb.starts_with(char::is_uppercase) || is_among(SURE_VERBS, verb),
        [lead, _] => !LEVEL.matches(lead),
        _ => false,
    };
    COMMIT.matches(line) || !line.ends_with([';', '{']) && ORDER.matches(line) && orders()
}

/// The subjects of commits often start as progress lines do: "Updating the docs".
fn is_known(line: &str) -> bool {
    static CAPITALISED: Pattern = Pattern::new(r"^\s*(?:\[\w+\]\s)?[A-Z][a-z]");
    static TECHNICAL: Pattern = Pattern::new(r"\w[/\\]\w | \w\.[a-z]{1,4}\b | \d\.\d | ::");
    let is_setting = || {
        line.split(' ')
            .next()
            .is_some_and(|word| word.contains('='))
    };
    let is_plain = || CAPITALISED.matches(line) && !TECHNICAL.matches(line);
    let may_be_typed = || is_prose(line) || is_setting() || line.ends_with('.') || is_plain();
    readers::read(line).is_some_and(|it| it.line_role != LineRole::Noise || !may_be_typed())
}

/// Several words, most of them plain. Some scripts put no spaces between their words.
fn is_prose(line: &str) -> bool {
    let is_plain = |word: &&str| {
        let word = word.trim_matches(['.', ',', ':', '[', ']', '"', '(', ')']);
        !word.is_empty() && (word.chars()).all(|it| it.is_alphabetic() || "'-".contains(it))
    };
    let words = line.split_whitespace();
    let (all, plain) = (words.clone().count(), words.filter(is_plain).count());
    let is_other_script = |letter: char| !letter.is_ascii() && letter.is_alphabetic();
    plain >= 5 && plain * 3 >= all * 2 || line.matches(is_other_script).count() >= 4
}
