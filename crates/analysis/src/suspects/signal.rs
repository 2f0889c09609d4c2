//! The signals that the model weighs. Each has a row in `weights.txt`.

/// How much a file says about a commit. Each level has its own weights.
#[derive(Clone, Copy, Debug, PartialEq, Eq, PartialOrd, Ord)]
pub enum Detail {
    Message,
    Paths,
    Diff,
}

impl Detail {
    pub const ALL: [Self; 3] = [Self::Message, Self::Paths, Self::Diff];

    pub fn name(self) -> &'static str {
        ["message", "paths", "diff"][self as usize]
    }
}

macro_rules! signals {
    ($($(#[$doc:meta])* $signal:ident $name:literal $detail:ident,)+) => {
        #[derive(Clone, Copy, Debug, PartialEq, Eq, PartialOrd, Ord, Hash)]
        pub enum Signal {
            $($(#[$doc])* $signal,)+
        }

        impl Signal {
            pub const ALL: &[Self] = &[$(Self::$signal,)+];

            pub fn name(self) -> &'static str {
                [$($name,)+][self as usize]
            }

            /// The least detail in which this signal can be seen.
            pub fn needs(self) -> Detail {
                [$(Detail::$detail,)+][self as usize]
            }
        }
    };
}

signals! {
    // Matches between the commit and a clue. Of two that make the same point, the more exact is first.
    /// The last commit to write a line that the failure names.
    WroteLine "wrote-line" Diff,
    /// Within a few lines of it.
    NearLine "near-line" Diff,
    /// Within some dozens of lines of it.
    AroundLine "around-line" Diff,
    File "file" Paths,
    MainFile "main-file" Paths,
    /// Changed the file and few others.
    Focus "focus" Paths,
    FileName "file-name" Paths,
    /// Changed a file's header or source, or the file that a test is named after.
    Stem "stem" Paths,
    Folder "folder" Paths,
    AddsTest "adds-test" Diff,
    /// The last commit to write the line at which a test failed.
    WroteTestLine "wrote-test-line" Diff,
    EditsTest "edits-test" Diff,
    /// Removed the definition of the symbol that is missing.
    RemovesMissing "removes-missing" Diff,
    /// Removed lines with that symbol, and added none.
    DropsMissing "drops-missing" Diff,
    /// Changed the definition of the symbol that the error is about.
    DefinesFault "defines-fault" Diff,
    UsesFault "uses-fault" Diff,
    AddsSymbol "adds-symbol" Diff,
    /// One added line holds several of the failure's symbols.
    SymbolsTogether "symbols-together" Diff,
    /// The symbol is in a hunk's context or heading.
    BesideSymbol "beside-symbol" Diff,
    /// Added what an assertion received, or removed what it expected.
    MakesDifference "makes-difference" Diff,
    AddsLiteral "adds-literal" Diff,
    RemovesLiteral "removes-literal" Diff,
    AddsEcho "adds-echo" Diff,
    AddsPhrase "adds-phrase" Diff,
    BesideEcho "beside-echo" Diff,
    /// A changed line names the file, as an include or a build rule does.
    RefersToFile "refers-to-file" Diff,
    MessageSymbol "message-symbol" Message,
    MessageFile "message-file" Message,
    /// Two words that are neighbours in both.
    SubjectPairs "subject-pairs" Message,
    SubjectWords "subject-words" Message,
    /// A word that only starts like one of the failure's.
    SubjectKin "subject-kin" Message,
    BodyPairs "body-pairs" Message,
    BodyWords "body-words" Message,
    ChangelogWords "changelog-words" Diff,
    /// The words of the failing tests' names.
    PathTestWords "path-test-words" Paths,
    PathPairs "path-pairs" Paths,
    PathWords "path-words" Paths,
    PathKin "path-kin" Paths,
    ScopeTestWords "scope-test-words" Diff,
    ScopeWords "scope-words" Diff,
    CodeWords "code-words" Diff,
    /// In any part of the commit, its tests too.
    AnyTestWords "any-test-words" Diff,
    AnyPairs "any-pairs" Diff,
    AnyWords "any-words" Diff,
    // Traits of the commit, which match no one clue.
    /// The share of the subject's words that the failure has.
    SubjectShare "subject-share" Message,
    /// Changed the file of a failing test. Its last editor is often innocent.
    TestFile "test-file" Paths,
    TestFileAndProduct "test-file-and-product" Paths,
    /// Changed a file that other commits change together with that test.
    Companion "companion" Paths,
    /// Added the definition of the symbol that is missing.
    AddsMissing "adds-missing" Diff,
    /// A later commit removed that definition, so the symbol was still there after this one.
    OlderThanRemoval "older-than-removal" Diff,
    /// The share of the failing tests that later commits added, and most likely saw pass.
    OlderThanTest "older-than-test" Diff,
    BuildForSetup "build-for-setup" Paths,
    OnlyBuildForSetup "only-build-for-setup" Paths,
    SaysBuildForSetup "says-build-for-setup" Message,
    /// Changed the compiler's options.
    ChangesFlags "changes-flags" Diff,
    /// Something is missing or unused, and the commit removed an include or an import.
    RemovesImportForLack "removes-import-for-lack" Diff,
    ConditionForLack "condition-for-lack" Diff,
    OnlyBuild "only-build" Paths,
    OnlyTests "only-tests" Paths,
    NoCode "no-code" Paths,
    /// No source code but that of tests, examples and tools.
    NoProduct "no-product" Paths,
    /// No file in the language of the failure's files.
    OtherLanguage "other-language" Paths,
    ProductAndTests "product-and-tests" Paths,
    ManyFiles "many-files" Paths,
    ManyFilesForLack "many-files-for-lack" Paths,
    /// In the product, it only moves lines or changes comments.
    NoEffect "no-effect" Diff,
    LinesAdded "lines-added" Diff,
    LinesRemoved "lines-removed" Diff,
    SaysBuild "says-build" Message,
    SaysAdd "says-add" Message,
    SaysDocs "says-docs" Message,
    SaysChore "says-chore" Message,
    SaysTest "says-test" Message,
    SaysFix "says-fix" Message,
    SaysFixesBuild "says-fixes-build" Message,
    SaysReland "says-reland" Message,
    SaysRevert "says-revert" Message,
    LongMessage "long-message" Message,
    // What is the same for every commit of a list.
    /// Some commit changes a file that the failure names, so the log is at least this project's.
    KnownFiles "known-files" Paths,
    /// It sets the odds of a commit that shows nothing else.
    Base "base" Message,
}

pub const SIGNALS: usize = Signal::ALL.len();
/// How many of the signals are matches. They come before the traits.
pub const MATCHES: usize = Signal::SubjectShare as usize;

impl Signal {
    pub fn is_match(self) -> bool {
        (self as usize) < MATCHES
    }

    /// It rests on words or names, which say little more once the file itself is known to be changed.
    pub fn is_about_words(self) -> bool {
        (Self::MessageSymbol..=Self::SubjectShare).contains(&self)
    }
}
