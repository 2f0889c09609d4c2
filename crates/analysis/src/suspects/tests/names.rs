//! How paths and identifiers are compared.

use crate::suspects::{
    files::FilePath,
    words::{Key, words},
};

#[test]
fn a_failing_test_leads_to_the_file_that_it_tests() {
    let pairs = [
        ("tests/test_url_parser.py", "shop/url_parser.py"),
        ("net/dial_test.go", "net/dial.go"),
        ("src/test/java/CartTest.java", "src/main/java/Cart.java"),
        ("src/cart.spec.ts", "src/cart/index.ts"),
        ("tests/cart.rs", "src/cart/mod.rs"),
    ];
    for (test, source) in pairs {
        assert_eq!(
            FilePath::new(test).stem(),
            FilePath::new(source).stem(),
            "{test}"
        );
    }
}

#[test]
fn paths_agree_from_their_ends_in_any_letter_case() {
    let agreement = |logged, changed| {
        let agreement = FilePath::new(logged).agreement(&FilePath::new(changed));
        (agreement.file, agreement.name, agreement.folder)
    };
    assert_eq!(
        agreement("b/w/src/libangle/state.cpp", "src/libANGLE/State.cpp"),
        (true, true, true)
    );
    assert_eq!(agreement("state.o", "src/state.c"), (true, true, false));
    assert_eq!(
        agreement("build/include/a.h", "lib/net/a.h"),
        (false, true, false)
    );
    assert_eq!(
        agreement("src/cart/mod.rs", "src/money/mod.rs"),
        (false, false, false)
    );
    assert_eq!(
        agreement("net_ice_flow.c", "net/ice/flow.c"),
        (true, true, false)
    );
    assert_eq!(agreement("ci/net/a.c", "net/b.c"), (false, false, true));
}

#[test]
fn identifiers_are_cut_into_words_that_match_in_any_case_and_number() {
    let cut: Vec<_> = words("HTTPServer_port2 x86::foldLoads größeMax").collect();
    assert_eq!(
        cut,
        [
            "HTTP", "Server", "port2", "x86", "fold", "Loads", "größe", "Max"
        ]
    );
    assert!(Key::of("Loads") == Key::of("LOAD"));
    assert!(Key::of("parsing") == Key::of("Parses"));
    assert!(Key::of("class") != Key::of("clas"));
}

#[test]
fn a_file_is_a_test_only_if_a_word_of_its_path_says_so() {
    let is_test = |path: &&str| FilePath::new(path).is_test();
    let tests = [
        "tests/a.c",
        "a_test.go",
        "CartTest.java",
        "unittests/A.cpp",
        "conftest.py",
        "testdata/a",
        "a.spec.ts",
        "spec/cart_spec.rb",
    ];
    assert_eq!(tests.iter().find(|path| !is_test(path)), None);
    let others = [
        "latest.c",
        "src/LATEST",
        "attestation/key.rs",
        "contest.py",
        "shortest_path.go",
    ];
    assert_eq!(others.into_iter().find(is_test), None);
}

#[test]
fn a_bare_name_in_another_tree_is_no_clue_outside_c() {
    let has_name = |logged, changed| {
        FilePath::new(logged)
            .agreement(&FilePath::new(changed))
            .name
    };
    assert!(!has_name("ci/tests/utils.py", "shop/utils.py"));
    assert!(!has_name("usr/lib/python3.11/decimal.py", "decimal.py"));
    assert!(has_name(
        "tox/site-packages/shop/cart.py",
        "src/shop/cart.py"
    ));
}

#[test]
fn only_gos_runtime_folder_is_somebody_elses_code() {
    assert!(FilePath::new("opt/go/1.26/x64/src/runtime/panic.go").is_foreign());
    assert!(!FilePath::new("ci/shop/src/runtime/cart.ts").is_foreign());
}
