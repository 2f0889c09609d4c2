//! Tells a failure that is the machine's from one that a commit could have caused.

use model::Trouble;

use super::Job;
use crate::{
    failure::{Failure, Line, Outcome, Role, Tool},
    pattern::Pattern,
};

/// The first row that matches wins, since a limit or a full disk can show as a broken download too.
#[rustfmt::skip]
static TROUBLES: [(Trouble, Pattern); 5] = [
    (Trouble::Disk, Pattern::new(r"(?i)
        no\sspace\sleft\son\sdevice | disk\squota\sexceeded | not\senough\sspace\son\sthe\sdisk | \bENOSPC:\sno\sspace")),
    (Trouble::RateLimit, Pattern::new(r"(?i)
        toomanyrequests | pull\srate\slimit | API\srate\slimit\sexceeded | \b429\b.{0,20}too\smany\srequests | too\smany\srequests.{0,10}\b429\b
      | (?:returned\serror|status\scode|HTTP\serror):?\s429\b | npm\s\S+\scode\sE429")),
    (Trouble::Runner, Pattern::new(r"(?i)
        runner\shas\sreceived\sa\sshutdown\ssignal | lost\scommunication\swith\sthe\sserver | job\sfailed\s\(system\sfailure\)
      | stopped\shearing\sfrom\sagent | agent\swent\soffline\sduring\sthe\sbuild | hudson\.remoting\.ChannelClosedException
      | AgentOfflineException | remoteFailed:.*ConnectionLost")),
    (Trouble::Killed, Pattern::new(r"
        (?:^|\d\s+)Killed(?::\s9)?(?:$|\s\s|\s\S+$) | Killed\ssignal\sterminated\sprogram | (?:execute\scommand|internal\scompiler\serror):\sKilled
      | signal:\s(?:9,\sSIGKILL|killed) | terminated\swith\ssignal\s9\b | OOMKilled | Out\sof\smemory:\sKill
      | (?i:exit(?:ed)?(?:\swith)?(?:\scode|\sstatus)*:?|\]\sError)\s137\b")),
    (Trouble::Network, Pattern::new(r"(?i)
        could\s?n[o']t\sresolve\s(?:host|proxy) | temporary\sfailure\s(?:in\sname\sresolution|resolving) | name\sor\sservice\snot\sknown
      | getaddrinfo\s(?:EAI_AGAIN|ENOTFOUND) | UnknownHostException | lookup\s.*:\s(?:no\ssuch\shost|server\smisbehaving) | network\sis\sunreachable
      | TLS\shandshake\stimeout | dial\stcp\s.*i/o\stimeout | (?:npm\s\S+\s(?:code|errno)|connect)\s(?:ETIMEDOUT|ECONNRESET|EAI_AGAIN|ENOTFOUND) | ESOCKETTIMEDOUT
      | npm\s\S+\snetwork\s
      | HTTPSConnectionPool\(.*(?:timed\sout|ConnectTimeoutError|too\smany\s50\d) | RPC\sfailed;\scurl | failed\sto\sconnect\sto\s\S+\sport\s443
      | curl:\s\((?:6|28|35|56)\) | spurious\snetwork\serror | \bE:\sFailed\sto\sfetch\s.*(?:connect|timed\sout)
      | (?:https://\S+|returned\serror:|could\snot\s(?:transfer|GET)).*\b50[234]\b.{0,20}(?:bad\sgateway|unavailable|gateway\stime) | returned\serror:\s50[234]\b
      | could\snot\stransfer\sartifact.*(?:connect(?:ion)?\s(?:reset|timed\sout)|read\stimed\sout)")),
];

/// A test may speak of any of these troubles on purpose, and its own servers and containers are the project's.
/// An item of a numbered list is a finding, as of a link checker, and not what stopped the job.
static STAGED: Pattern = Pattern::new(
    r"(?i)assert | \b(?:expect\w*|want\w*|raise|throw|mock\w*|fake\w*|simulat\w*)\b
      | localhost | 127\.0\.0\.1 | \[::1\] | \bexample\.(?:com|org|net)\b | \w\.(?:invalid|test)\b[^.]
      | host='[\w-]+' | ^\s*\d+\.\s",
);
/// Source code that has the trouble's words as its own.
static RAISED: Pattern = Pattern::new(r"\b(?:raise|throw|panic)\b.*\(\s*f?[\x22'`]");
static CANCELLED: Pattern = Pattern::new(
    r"^(?:Error:\s)?The\s(?:operation|job|run)\swas\scancell?ed | ^ERROR:\sJob\sfailed:\scancell?ed",
);

pub fn trouble(failure: &Failure, job: &Job) -> Option<Trouble> {
    let is_test = !failure.tests.is_empty();
    let is_guess = failure.is_guess();
    let has_errors = failure.lines.iter().any(|line| line.is_error);
    // A compiler or a stack may quote any text as source code, so for those only the errors count.
    let quotes_code = failure.tool == Tool::Python
        || (failure.places.iter()).any(|place| place.role == Role::Error && !is_test);
    let counts = |line: &&Line| line.is_error || !(quotes_code && has_errors);
    let lines = failure
        .excerpt
        .iter()
        .filter(counts)
        .map(|line| &*line.text);
    if is_test && lines.clone().any(|line| STAGED.matches(line)) {
        return None;
    }
    let verdict = match &job.log.outcome {
        Outcome::Failed(verdict) if is_guess => Some(&**verdict),
        _ => None,
    };
    let lines = lines.chain(verdict).filter(|line| !STAGED.matches(line));
    let is_shown = |(trouble, signs): &&(Trouble, Pattern)| {
        // A test's own timeout kills its programs too, and a limit that it meets may be the product's.
        let is_possible = !is_test || matches!(trouble, Trouble::Disk | Trouble::Network);
        let is_raised = |line: &Line| RAISED.matches(&line.text) && signs.matches(&line.text);
        is_possible
            && lines.clone().any(|line| signs.matches(line.trim()))
            && !failure.lines.iter().any(is_raised)
    };
    TROUBLES.iter().find(is_shown).map(|(trouble, _)| *trouble)
}

/// GitHub cancels the rest of a matrix once one job has failed.
pub fn is_cancellation(failure: &Failure) -> bool {
    let mut lines = failure.lines.iter();
    failure.is_guess() && lines.any(|line| CANCELLED.matches(&line.text))
}

pub fn was_cancelled(job: &Job) -> bool {
    matches!(&job.log.outcome, Outcome::Failed(verdict) if CANCELLED.matches(verdict))
        || job.log.failures.iter().any(is_cancellation)
}
