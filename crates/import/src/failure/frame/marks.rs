//! The lines that CI systems write around the output of their steps.

use std::sync::LazyLock;

use regex::bytes::{RegexSet, RegexSetBuilder};

/// What such a line says.
#[derive(Clone, Copy, Debug, PartialEq, Eq)]
pub enum Mark {
    /// Nothing that matters here.
    Aside,
    Starts,
    /// A step starts, and the next line is its command.
    StartsWithCommand,
    /// A step starts, and may be described between two rows of equals signs.
    StartsWithHeader,
    /// The title of a step of GitHub Actions, or of a group that only looks like one.
    RunGroup,
    /// Travis starts to time a command, which is a step if its text comes next.
    Timed,
    /// A stage of a Jenkins pipeline, which is a step unless it is skipped.
    Stage,
    SkippedStage,
    /// Jenkins runs a script, which is a step unless the build is over.
    Script,
    /// Jenkins' stages run side by side from here, or no longer do.
    Parallel(bool),
    /// The system's own lines follow, up to the one given.
    Echo(Until),
    /// A step starts with the system's own lines.
    StartsWithEcho(Until),
    /// What follows tidies up, and can't fail the job.
    Tidying,
    /// What follows tidies up, and can still fail the job.
    PostActions,
    /// The tidying is over.
    Resumes,
    Passed,
    Failed,
    /// The step has failed, and this line is all that says why.
    Stopped,
    /// The job has failed, in its last step unless another is known to have.
    JobFailed,
    /// The job is over, and has passed unless a step is known to have failed.
    JobEnded,
}

/// The end of a stretch that the system wrote itself.
#[derive(Clone, Copy, Debug, PartialEq, Eq)]
pub enum Until {
    /// The next line that is a mark.
    Mark,
    /// The next line that isn't indented.
    Margin,
    /// The next row of equals signs.
    Rule,
}

/// The first row that matches the start of a cleaned line wins.
#[rustfmt::skip]
const MARKS: &[(Mark, &str)] = {
    use Mark::*;
    &[
        // GitHub Actions. The `##[error]` before a verdict has been taken off.
        (RunGroup,  r"\#\#\[group\]Run\s"),
        (Starts,    r"Current\srunner\sversion:\s | Post\sjob\scleanup\.$"),
        (JobEnded,  r"Cleaning\sup\sorphan\sprocesses$"),
        (Failed,    r"(?:Error:\s)?Process\scompleted\swith\sexit\scode\s-?[1-9]"),
        // Azure Pipelines.
        (StartsWithHeader, r"\#\#\[section\]Starting:\s"),
        (Starts,    r"\#\#\[section\]Finishing:\s"),
        (Echo(Until::Rule), r"Generating\sscript\.$"),
        (Failed,    r"(?:Bash|PowerShell|Cmd\.exe)\sexited\swith\scode\s'-?[1-9]"),
        (Aside,     r"=+\sStarting\sCommand\sOutput\s=+$"),
        (Aside,     r"\#\#\[\w+\] | \[command\] | ::(?:end)?group::"),
        // GitLab.
        (Tidying,   r"section_start:\d+:(?:after_script|\w+_on_failure|cleanup_file_variables)$ | Running\safter_script$
                    | Uploading\sartifacts\sfor\sfailed\sjob$ | Cleaning\sup\s(?:project\sdirectory\sand\s)?file\sbased"),
        (Starts,    r"section_start:\d+:(?:prepare_\w+|get_sources|restore_cache|download_artifacts|(?:step|build)_script|archive_cache|upload_artifacts\w*)$
                    | Executing\s\x22step_script\x22\sstage"),
        (Failed,    r"ERROR:\sJob\sfailed:\s(?:command\sterminated\swith\s)?exit\s(?:code|status)"),
        (Stopped,   r"ERROR:\sJob\sfailed"),
        (JobEnded,  r"Job\ssucceeded$"),
        (Aside,     r"section_(?:start|end):\d"),
        // Jenkins.
        (PostActions,  r"\[Pipeline\]\s\{\s\(Declarative:\sPost\sActions\) | Performing\sPost\sbuild\stask\.\.\.$"),
        (Stage,        r"\[Pipeline\]\s\{\s\("),
        (SkippedStage, r"Stage\s\x22.*\x22\sskipped\sdue\sto\s"),
        (Parallel(true),  r"\[Pipeline\]\sparallel$"),
        (Parallel(false), r"\[Pipeline\]\s//\sparallel$"),
        (Resumes,   r"\[Pipeline\]\sEnd\sof\sPipeline"),
        (Aside,     r"\[Pipeline\]"),
        (Script,    r"\$\s(?:\S*sh\s-xe|cmd\s/c\scall)\s\S*(?:jenkins|hudson)\d+\.(?:sh|bat)"),
        (Failed,    r"Build\sstep\s'.*'\smarked\sbuild\sas\sfailure | ERROR:\sscript\sreturned\sexit\scode\s"),
        (JobFailed, r"Finished:\sFAILURE$"),
        (JobEnded,  r"Finished:\sSUCCESS$"),
        // Buildbot, and the annotations that a script writes for it.
        (StartsWithEcho(Until::Margin), r"\sin\sdir\s.*\(timeout\s"),
        (Passed,    r"program\sfinished\swith\sexit\scode\s0$"),
        (Failed,    r"program\sfinished\swith\sexit\scode\s | @@@STEP_(?:FAILURE|EXCEPTION)@@@"),
        (Starts,    r"@@@BUILD_STEP\s"),
        (Aside,     r"@@@[A-Z_]+ | elapsedTime=\d | ={8,9}\s(?:Started|Finished|Skipped)\s.*\(results:\s"),
        // Travis, which quotes the whole of a command of several lines.
        (Timed,     r"travis_time:start:"),
        (Aside,     r"travis_(?:time|fold): | Done\.\sYour\sbuild\sexited | Your\sbuild\shas\sbeen\sstopped\.$ | The\scommand\s\x22.*\x22\sfailed(?:\.\sRetrying|\s\d\stimes)"),
        (Passed,    r"The\scommand\s\x22.*\x22\sexited\swith\s0\.$"),
        (Failed,    r"The\scommand\s\x22.*\x22\s(?:exited\swith\s\d+\.$|failed\sand\sexited\swith\s\d+\sduring)"),
        (Stopped,   r"No\soutput\shas\sbeen\sreceived\sin\sthe\slast | The\sjob\sexceeded\sthe\smaximum\s"),
        // CircleCI.
        (StartsWithCommand, r"\#!/bin/(?:ba)?sh\s(?:--login\s)?-eo\spipefail$"),
        (Starts,    r"====>>\s"),
        (Passed,    r"CircleCI\sreceived\sexit\scode\s0$"),
        (Failed,    r"Exited\swith\scode\s(?:exit\sstatus\s)?[1-9]\d*$ | CircleCI\sreceived\sexit\scode\s"),
        (Stopped,   r"Too\slong\swith\sno\soutput\s\(exceeded"),
        // Taskcluster, which also calls it an error when it will try again, or is about to say why it stops.
        (Starts,    r"\[taskcluster\s[^\]]*\]\s(?:===\sTask\sStarting|Executing\scommand\s\d)"),
        (JobFailed, r"\[taskcluster\s[^\]]*\]\s(?:Unsuccessful\stask\srun|\s*Exit\sCode:\s-?[1-9]) | \[taskcluster:error\]\sexit\sstatus"),
        (Aside,     r"\[taskcluster:error\]\s(?:Aborting\stask\.\.\.$|.*\sNext\sAttempt\sin:)"),
        (Stopped,   r"\[taskcluster:error\]"),
        (Aside,     r"\[taskcluster[\s:]"),
    ]
};

static SET: LazyLock<RegexSet> = LazyLock::new(|| {
    RegexSetBuilder::new(MARKS.iter().map(|(_, source)| format!("^(?:{source})")))
        .unicode(false)
        .ignore_whitespace(true)
        .build()
        .expect("any test that reads a log compiles these")
});

impl Mark {
    pub fn of(line: &str) -> Option<Self> {
        let line = line.as_bytes();
        // Asking whether any matches is much quicker than asking which.
        let rows = SET.is_match(line).then(|| SET.matches(line))?;
        rows.iter().next().map(|row| MARKS[row].0)
    }
}
