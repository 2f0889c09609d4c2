//! `--format notes`, and the options that shape them.

use crate::interface::run;

const LOG: &str =
    "bbb2222 Merge branch 'main' into topic\naaa1111 SHOP-25 fix(cart): keep the coupon (#7)\n";

#[test]
fn notes_link_a_teams_tickets_and_list_what_is_included() {
    let pattern = "SHOP-{n}=https://example.org/SHOP-{n}";
    let (code, notes, _) = run(
        &[
            "list",
            "--format",
            "notes",
            "--link",
            pattern,
            "--include",
            "merges",
        ],
        LOG,
    );
    assert_eq!(code, 0);
    assert_eq!(
        notes,
        "## Fixes\n\n- **cart:** keep the coupon ([SHOP-25](https://example.org/SHOP-25), \\#7)\n\n\
         ## Merges\n\n- Merge branch 'main' into topic (bbb2222)\n"
    );
}

#[test]
fn a_link_pattern_that_leads_to_no_web_page_is_an_error() {
    let (code, _, complaint) = run(&["list", "--link", "T{n}=javascript:alert({n})"], LOG);
    assert_eq!(code, 2);
    assert!(complaint.contains("Give a web address"), "{complaint}");
}
