//! Made-up files. No two paragraphs of the pages start with the same line.

use protocol::Blob;

use super::{File, tab_with};

const MONDAY_TEXT: &str = "Changes

[X86] Fold shuffles of loads

This saves a register in the inner loop, and lets
the scheduler move the load.

Differential Revision: https://reviews.llvm.org/D100001

[ARM] Tidy the cost tables. NFC

[X86] Drop a needless shuffle

It was left over from the old lowering.

Differential Revision: https://reviews.llvm.org/D100002

[docs] Explain the retry rules

[ARM] Add a test for wide stores
";

pub const MONDAY: File = ("monday.txt", MONDAY_TEXT);
pub const MONDAY_AGAIN: File = ("monday copy.txt", MONDAY_TEXT);

pub const TUESDAY: File = (
    "tuesday.txt",
    "Changes

[MIPS] Sort the opcode table

The lookup needs it to be in order.

Differential Revision: https://reviews.llvm.org/D100003

[X86] Widen the gather pattern

[docs] Mend a broken link
",
);

pub const LOG: File = (
    "log.txt",
    "commit c3c3c3c3c3c3c3c3c3c3c3c3c3c3c3c3c3c3c3c3
Author: C. Author <c@example.org>
Date:   Wed Mar 4 10:00:00 2026 +0000

    [X86] Cache the feature bits

    Signed-off-by: C. Author <c@vendor.example>

commit b2b2b2b2b2b2b2b2b2b2b2b2b2b2b2b2b2b2b2b2
Author: B. Author <b@example.org>
Date:   Tue Mar 3 10:00:00 2026 +0000

    [ARM] Align the stack

commit a1a1a1a1a1a1a1a1a1a1a1a1a1a1a1a1a1a1a1a1
Author: A. Author <a@example.org>
Date:   Mon Mar 2 10:00:00 2026 +0000

    [docs] Start a manual
",
);

/// It shares a commit with `LOG`, under a shortened hash.
pub const SHORT_LOG: File = (
    "short.txt",
    "d4d4d4d [MIPS] Free the delay slot\nc3c3c3c [X86] Cache the feature bits\n",
);

/// With diffs, and with a commit that landed days after it was written.
pub const PATCHES: File = (
    "patches.txt",
    "commit f6f6f6f6f6f6f6f6f6f6f6f6f6f6f6f6f6f6f6f6
Author:     F. Author <f@example.org>
AuthorDate: Fri Mar 6 10:00:00 2026 +0000
CommitDate: Mon Mar 9 10:00:00 2026 +0000

    [net] Raise the limit

diff --git a/net/socket.c b/net/socket.c
--- a/net/socket.c
+++ b/net/socket.c
@@ -1 +1 @@
-int timeout = 1;
+int timeout = 2;

commit e5e5e5e5e5e5e5e5e5e5e5e5e5e5e5e5e5e5e5e5
Author:     E. Author <e@example.org>
AuthorDate: Thu Mar 5 10:00:00 2026 +0000
CommitDate: Thu Mar 5 10:00:00 2026 +0000

    [store] Grow the cache

    Signed-off-by: E. Author <e@example.org>

diff --git a/store/cache.c b/store/cache.c
--- a/store/cache.c
+++ b/store/cache.c
@@ -1 +1 @@
-int size = 1;
+int size = 2;
",
);

/// A saved file of this file alone, with no marks.
pub fn saved(file: File, with_diffs: bool) -> Blob {
    tab_with(&[file]).save(with_diffs)
}
