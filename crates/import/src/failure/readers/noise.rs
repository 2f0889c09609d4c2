//! Lines that name files and tests without saying anything against them.

use super::{
    LineRole::{Command, Noise, Passed, Ticked, Verdict},
    Rule, rule,
};

#[rustfmt::skip]
pub static NOISE: [Rule; 14] = [
    rule(Noise, &[], r"^(?:
        # The counters of Ninja, CMake, Bazel and MSBuild.
        \[\s*\d[\d,]*\s?/\s?\d[\d,]*(?:[\s/][^\]]{0,30})?\]\s | \[\s*\d+%\]
        # The short commands of Kbuild and Automake.
      | (?:HOST)?(?:CC|CXX|CPP|LD|AR|AS|CCLD|CXXLD|GEN|INSTALL|RANLIB|OBJCOPY|STRIP|CLEAN|UPD|LINK|SYMLINK-FILE)
        \s+(?:\[M\]\s+)?[\w./+-]+$
      | (?:Compiling|Checking|Building|Linking|Downloading|Downloaded|Installing|Generating|Fetching|Cloning|Unpacking
          |Collecting|Updating|Fresh|Finished|Documenting|Doc-tests|Scanning|Resolving|Receiving|Entering|Leaving
          |Preparing|Selecting|Restoring|Uploading|Copying|Extracting|Consolidate|Setting\sup|Running\s(?:unittests|tests/))\b[\s:]
      | checking\s | --\s[A-Z] | go:\s(?:downloading|finding) | (?:Get|Hit):\d+\s | remote:\s
      | Requirement\salready | >\s\S+@\d\S*\s\S+(?:\s\S+)?$ | npm\s(?i:warn|notice) | Note:\sincluding\sfile: | libtool:\s(?:compile|link|install):
      | g?make(?:\[\d+\])?:\s(?:Entering|Leaving|Nothing) | ninja:\s(?:Entering|no\swork)
        # Tests that passed, were skipped or were expected to fail.
      | (?:PASS|PASSED|XFAIL|SKIP|SKIPPED|UNSUPPORTED|FLAKYPASS)(?::|\s|$)
      | ok\s+[\w./-] | \?\s+\S+\s+\[no\stest | \xE2\x9C\x95 | \xE2\x96\xB6\s | \#\sSubtest:\s | Passed\s\S+\s\[ | \xE2\x97\x8B\sskipped
      | (?i:\[\s*(?:pass|passed|ok|skip|skipped)\]) | \[(?:={10}|-{10})\] | \[\s+PASSED\s+\]
      | running\s\d+\stests?$ | Testing:\s+0\s | Node\.js\sv\d | -+\sgenerated\s\w+\sfile:
        # What CI systems say of themselves.
      | \#\#\[\w+\] | ::(?:end)?group:: | section_(?:start|end): | \[Pipeline\] | \[command\] | @@@[A-Z_]+
      | Started\sby\s | Running\s(?:as|on|with|in)\s | >\sgit\s | >\sTask\s:\S+(?:\s[A-Z]+-[A-Z-]+|\sSKIPPED)?$
      | Commit\smessage:\s | HEAD\sis\snow\sat\s | Checking\sout\s
      | in\sdir\s\S+\s\(timeout | watching\slogfiles | argv:\s\[ | using\sPTY: | elapsedTime= | [A-Z][A-Z0-9_]+=\S
      | \[(?:INFO|DEBUG|TRACE)\](?:\s*$|\s+(?:[^RT\s]|R[^u]|T[^e])) | (?:INFO|DEBUG|TRACE)[:\s]
    )"),
    rule(Command, &[], r"^(?:
        (?:\+{1,3}|\$)\s[\x22'\w./:\[-] | (?:\#\s)?RUN:\s | \#\sexecuted\scommand: | :\s(?:&&|'RUN:) | cd\s\S+\s&&\s
      | (?:\S*(?:ccache|sccache|gomacc|distcc)(?:\.exe)?\s+)?
        \x22?(?:\S*[/\\-])?(?:cc|gcc|g\+\+|c\+\+|clang|clang\+\+|clang-cl|cl|icc|icx|nvcc|rustc|javac|ld|link|ar|ranlib|libtool|cmake|ninja|make)
        (?:-[\d.]+)?(?:\.exe)?\x22?\s+(?:\x22?[-/@]|[\w./-]+\.\w+\s+-|(?:qc|rcs?|cru?)\w?\s)
    )"),
    rule(Command, &[" -c ", " -o "], r"^[^\s:]+\s(?:.*\s)?-[DIWOfm]\S*\s(?:.*\s)?-[co]\s+\S+\.\w+(?:\s|$)"),
    rule(Passed, &["^[  ", "^--- ", " Passed ", "Failures: 0"], r"^(?:
        \[\s+(?:OK|SKIPPED|DISABLED)\s+\] | ---\s(?:PASS|SKIP): | \d+/\d+\sTest\s+\#\d+:\s(\S+)\s.*\sPassed\s | Test\s+\#\d+:\s(\S+)\s.*\sPassed\s
      | (?:\[\w+\]\s)?Tests\srun:\s\d+,\sFailures:\s0,\sErrors:\s0
    )"),
    rule(Ticked, &["^✓", "^✔", "^√"], r"^\xE2(?:\x9C[\x93\x94]|\x88\x9A)"),
    rule(Noise, &[" ok", " OK", "PASSED", "SKIPPED", "XFAIL", " ignored", " skipped", "%]", "UP-TO-DATE", " passed", " PASS", " done"], r"
        \.\.\.?\s?(?:ok|OK|ignored|skipped|passed|PASS|done)\b | ^(?:[^:]|::)*[\w)\]]\s+(?:passed|PASS|OK)(?:\s\(?(?:in\s)?[\d.]+\s?m?s\)?)?$
      | \s(?:PASSED|SKIPPED|XFAIL|UP-TO-DATE)(?:\s+[(\[].*|\sin\s[\d.]+s)?$
      | ^\d+/\d+\s.*\sOK\s+[\d.]+\s?s | \.py\s[.sxXFE]+\s+\[\s*\d+%\]$ | ^[.sxXFE]+\s+\[\s*\d+%\]$"),
    rule(Noise, &["# TODO", "# SKIP"], r"^not\sok\s"),

    rule(Verdict, &["***", "not remade"], r"^\S*make(?:\.exe)?(?:\[\d+\])?:\s(?:\*\*\*\s(?:\[|Waiting)|Target\s)"),
    // What package managers and runners add when a script of theirs has failed.
    rule(Verdict, &["^npm ", "^error Command", "^info Visit", "ELIFECYCLE", "^ℹ ", "^✖ failing", "^# ", "^Failed!", "ERROR: command", "run failed", "^Failed examples", "^Test run f", " containers ", " tests "], r"^(?:
        npm\s(?:ERR!|error)(?:$|\s+(?:Exit\sstatus|Failed\sat\sthe|This\sis\s(?:probably|most)|\S+@\S+\s\S+:\s`|\S*(?:_logs[/\\]|npm-debug)
          |(?:Linux|Darwin|Windows_NT|argv|node|npm)\s|not\swith\snpm|Tell\sthe\sauthor|You\scan\sget|Or\sif\sthat|There\sis\slikely|Please\sinclude|Make\ssure\syou|If\syou\sdo,))
      | error\sCommand\sfailed\swith\sexit | info\sVisit\s | \W*ELIFECYCLE\W | ERROR:\scommand\sfinished\swith | ERROR\s+run\sfailed:
      | (?:\xE2\x84\xB9|\#)\s(?:tests|suites|pass|fail|cancelled|skipped|todo|duration_ms)\s[\d.]+$ | \xE2\x9C\x96\sfailing\stests:
      | Failed!\s+-\sFailed: | Failed\sexamples:$
      | Test\srun\sfinished\safter | \[\s*\d+\s(?:containers|tests)\s\w+\s*\]$
    )"),
    rule(Verdict, &["recipe for target"], r"recipe\sfor\starget\s.*\sfailed"),
    rule(Verdict, &["^ninja: ", "^Finished: ", "^Build ", "^BUILD ", "^FAILURE: ", "^Process ", "^Error: ", "^ERROR: ", "^program ", "^command ", "^npm ", "^FAILED: Build"], r"^(?:
        ninja:\sbuild\sstopped | Finished:\s[A-Z]+$ | Build\sstep\s.*\smarked\sbuild | (?i:build\s(?:failed|failure))
      | FAILURE:\sBuild | FAILED:\sBuild\sdid | (?:Error:\s)?Process\scompleted\swith\sexit | ERROR:\s(?:Job\sfailed|script\sreturned|Build\s)
      | program\sfinished\swith\sexit | command\sterminated | npm\s(?:ERR!|error)\s(?:code|errno|path|command|Lifecycle|Test\sfailed|A\scomplete)
    )"),
    rule(Verdict, &[" generated.", "^error: ", "^warning: ", "^For more info", "^Some errors", "^compilation ", "^Found ", " error", " warning"], r"^(?:
        \d+\s(?:errors?|warnings?)(?:\sand\s\d+\serrors?)?(?:\sgenerated\.)?$ | compilation\sterminated\.
      | error:\s(?:[Cc]ould\snot\scompile|build\sfailed$|aborting\sdue|test\sfailed,|\d+\stargets?\sfailed) | warning:\s(?:build\sfailed|`.*\sgenerated\s\d)
      | For\smore\sinformation\sabout\s | Some\serrors\s(?:have\sdetailed|occurred:) | Found\s\d+\serrors?\b
    )"),
    rule(Verdict, &["^Test", "^Fail", "^Total ", "^Expected ", "^Unsupported", "^Unexpected ", "^Passed", "^test result", "^failures:", "^FAIL", "^Ran ", "^The following", "^Errors while", "^exit status", "^Snapshots:", "^****", "^===", "tests passed", " FAILED TEST", "^[  FAILED"], r"^(?:
        Testing\sTime: | Fail(?:ing|ed)\sTests\s\(\d+\): | Total\s(?:Discovered\sTests|Test\stime) | \*{20}$
      | (?:Expected\s(?:Passes|Failures)|Unsupported(?:\sTests)?|Unexpected\sFailures|Passed|Failed)\s*:\s+\d+(?:\s\([\d.]+%\))?$
      | test\sresult:\s | failures:$ | FAIL(?:$|\t) | exit\sstatus\s\d+$ | FAILED\s\((?:failures|errors)= | Ran\s(?:\d+\stests?\sin|all\stest)
      | (?:Test\sSuites|Tests|Snapshots):\s+\d | The\sfollowing\stests\sFAILED: | Errors\swhile\srunning\sCTest | \d+%\stests\spassed
      | \d+\sFAILED\sTESTS?$ | \[\s+FAILED\s+\]\s\d+\stests?,
      | ={3,}\s(?:test\ssession\sstarts|FAILURES|ERRORS|short\stest\ssummary|warnings\ssummary|\d+\s(?:failed|passed|error))
    )"),
    rule(Verdict, &["^[ERROR]", "^[INFO]", "^[WARNING] Tests"], r"^\[(?:ERROR|INFO|WARNING)\]\s*(?:
        $ | Tests\srun: | COMPILATION\sERROR | ->\s\[Help | \[Help\s | To\ssee\sthe\sfull | Re-run\sMaven | For\smore\sinformation
      | Please\srefer | Failures:$ | Errors:$ | Failed\sto\sexecute\sgoal\s.*(?:Compilation\sfailure|test\sfailures)
    )"),
];
