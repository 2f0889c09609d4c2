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
    /// Within some dozens of lines of it.
    AroundLine "around-line" Diff,
    File "file" Paths,
    MainFile "main-file" Paths,
    /// Changed the file and few others.
    Focus "focus" Paths,
    FileName "file-name" Paths,
    /// Changed a file's header, source or test.
    Stem "stem" Paths,
    Folder "folder" Paths,
    /// Added or removed the definition of the symbol that the error is about.
    DefinesFault "defines-fault" Diff,
    UsesFault "uses-fault" Diff,
    Defines "defines" Diff,
    AddsSymbol "adds-symbol" Diff,
    /// One added line holds several of the failure's symbols.
    SymbolsTogether "symbols-together" Diff,
    /// The symbol is in a hunk's context or heading.
    BesideSymbol "beside-symbol" Diff,
    AddsEcho "adds-echo" Diff,
    AddsPhrase "adds-phrase" Diff,
    BesideEcho "beside-echo" Diff,
    /// A changed line names the file, as an include or a build rule does.
    RefersToFile "refers-to-file" Diff,
    MessageSymbol "message-symbol" Message,
    MessageFile "message-file" Message,
    SubjectWords "subject-words" Message,
    SubjectKin "subject-kin" Message,
    BodyWords "body-words" Message,
    PathWords "path-words" Paths,
    PathKin "path-kin" Paths,
    DiffWords "diff-words" Diff,
    // Traits of the commit, which match no one clue.
    /// The share of the subject's words that the failure has.
    SubjectShare "subject-share" Message,
    BuildForSetup "build-for-setup" Paths,
    OnlyBuildForSetup "only-build-for-setup" Paths,
    SaysBuildForSetup "says-build-for-setup" Message,
    ConditionForLack "condition-for-lack" Diff,
    OnlyBuild "only-build" Paths,
    OnlyTests "only-tests" Paths,
    NoCode "no-code" Paths,
    ManyFiles "many-files" Paths,
    ManyFilesForLack "many-files-for-lack" Paths,
    SaysBuild "says-build" Message,
    SaysAdd "says-add" Message,
    SaysDocs "says-docs" Message,
    SaysFix "says-fix" Message,
    SaysFixesBuild "says-fixes-build" Message,
    SaysReland "says-reland" Message,
    SaysRevert "says-revert" Message,
    LongMessage "long-message" Message,
}

pub const SIGNALS: usize = Signal::ALL.len();
/// How many of the signals are matches. They come before the traits.
pub const MATCHES: usize = Signal::SubjectShare as usize;

impl Signal {
    pub fn is_match(self) -> bool {
        (self as usize) < MATCHES
    }

    /// Its clues are words.
    pub fn counts_words(self) -> bool {
        (Self::SubjectWords..=Self::DiffWords).contains(&self)
    }

    /// It rests on words or names, which say little more once the file itself is known to be changed.
    pub fn is_about_words(self) -> bool {
        (Self::MessageSymbol..=Self::SubjectShare).contains(&self)
    }
}
