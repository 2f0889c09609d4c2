//! Follows the echo of a shell script that has no mark at its end, for as long as the shell would need more.

use crate::pattern::Pattern;

static OPENS: Pattern = Pattern::new(r"^\s*(?:if|for|while|until|case)\s");
static CLOSES: Pattern = Pattern::new(r"(?:^|[;&])\s*(?:fi|done|esac)\b");
static GOES_ON: Pattern = Pattern::new(r"(?:\\|&&|\|)$");

#[derive(Clone, Copy, Default)]
pub struct Script {
    open_blocks: usize,
}

impl Script {
    /// `None` if the script may end with this line.
    pub fn after(self, line: &str) -> Option<Self> {
        let opened = self.open_blocks + usize::from(OPENS.matches(line));
        let open_blocks = opened.saturating_sub(CLOSES.find_all(line).count());
        (open_blocks > 0 || GOES_ON.matches(line)).then_some(Self { open_blocks })
    }
}
