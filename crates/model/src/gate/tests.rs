//! What is masked and what is not. Every secret here is made up.

use proptest::prelude::*;
use testing::seeded;

use super::*;

/// Tokens are put together as the tests run, so that no scanner takes this file for a leak.
const RANDOM: &str = "Zq7Lm2Xw9Rt4Vb6Nk1Hs8Jd3Fp5Gc0YaUe4T";

#[test]
fn a_token_is_masked_wherever_it_stands() {
    let prefixed = [
        "ghp_",
        "github_pat_",
        "glpat-",
        "npm_",
        "xoxb-",
        "sk_live_",
        "sk-proj-",
        "hf_",
    ];
    let others = [
        format!("AKIA{}", RANDOM[..16].to_uppercase()),
        format!("eyJ{RANDOM}.eyJ{RANDOM}.{RANDOM}"),
    ];
    for token in prefixed
        .map(|prefix| format!("{prefix}{RANDOM}"))
        .iter()
        .chain(&others)
    {
        assert_eq!(mask(&format!("Revoke {token}.")), "Revoke [masked].");
        for escape in [r"in\n", r"\x1b[31m", "a%3D"] {
            assert_eq!(
                mask_log(&format!("{escape}{token}")),
                format!("{escape}[masked]")
            );
        }
        assert_eq!(
            mask_log(&format!("bad credentials ('{token}')")),
            "bad credentials ('[masked]')"
        );
    }
}

#[test]
fn a_log_keeps_all_of_a_line_but_the_secret() {
    for (line, masked) in [
        (
            "fatal: unable to access 'https://ci:hunter@git.example/a.git/': 403",
            "fatal: unable to access 'https://[masked]@git.example/a.git/': 403",
        ),
        (
            "postgres://app:p@ss@db:5432/shop",
            "postgres://[masked]@db:5432/shop",
        ),
        ("amqp://app:a/b+c@queue/", "amqp://[masked]@queue/"),
        (
            "dial app:hunter@tcp(db:3306)/shop",
            "dial [masked]@tcp(db:3306)/shop",
        ),
        (
            "GET /a?page=2&private_token=abc&x=1 404",
            "GET /a?page=2&private_token=[masked]&x=1 404",
        ),
        ("/a?X-Amz-Signature=abc", "/a?X-Amz-Signature=[masked]"),
        (
            "connect(host=db, password=letmein)",
            "connect(host=db, password=[masked])",
        ),
        (
            "Server=db;Password=a;b;Port=1",
            "Server=db;Password=[masked];Port=1",
        ),
        (
            "+ export DEPLOY_TOKEN=abcdef",
            "+ export DEPLOY_TOKEN=[masked]",
        ),
        ("  DB_PASS: swordfish", "  DB_PASS: [masked]"),
        (
            r#"{"apiKey": "two words", "n": 1}"#,
            r#"{"apiKey": "[masked]", "n": 1}"#,
        ),
        (
            r#"{\"client_secret\":\"abc\"}"#,
            r#"{\"client_secret\":\"[masked]\"}"#,
        ),
        (":password => 'abc'", ":password => '[masked]'"),
        (
            "//registry.example/:_authToken=abc",
            "//registry.example/:_authToken=[masked]",
        ),
        (
            "token: 4f2a91c77d0e1b was refused",
            "token: [masked] was refused",
        ),
        (
            "> Authorization: Basic YTpi",
            "> Authorization: Basic [masked]",
        ),
        (
            "curl -H 'PRIVATE-TOKEN: abc123' x",
            "curl -H 'PRIVATE-TOKEN: [masked]' x",
        ),
        ("Cookie: a=1; b=2", "Cookie: [masked]"),
        ("curl -u ci:hunter x", "curl -u [masked] x"),
        (
            "docker login -u ci -p hunter x",
            "docker login -u ci -p [masked] x",
        ),
        (
            "deploy --password hunter --force",
            "deploy --password [masked] --force",
        ),
        (
            "['twine', '--password', 'abc', '-v']",
            "['twine', '--password', '[masked]', '-v']",
        ),
        (
            "+ export 'DB_PASSWORD=two words'",
            "+ export 'DB_PASSWORD=[masked]'",
        ),
        ("API_TOKEN_PROD=4f2a91c77d0e", "API_TOKEN_PROD=[masked]"),
        ("ENV NPM_TOKEN 4f2a91c77d", "ENV NPM_TOKEN [masked]"),
        (
            "<password>4f2a91c77d</password>",
            "<password>[masked]</password>",
        ),
        ("map[X-Api-Key:[4f2a91c77d]]", "map[X-Api-Key:[[masked]]]"),
        (
            "[('Authorization', 'Basic YTpiY2RlMQ==')]",
            "[('Authorization', 'Basic [masked]')]",
        ),
        (
            r#"{"name":"DB_PASSWORD","value":"4f2a91c77d"}"#,
            r#"{"name":"DB_PASSWORD","value":"[masked]"}"#,
        ),
        ("password = b'abc'", "password = b'[masked]'"),
        (r"https:\/\/ci:abc@host\/a", r"https:\/\/[masked]@host\/a"),
        (
            "next=https%3A%2F%2Fci%3Aabc%40host%2Fa",
            "next=https%3A%2F%2F[masked]%40host%2Fa",
        ),
    ] {
        assert_eq!(mask_log(line), masked);
        assert_eq!(mask_log(masked), masked);
    }
}

#[test]
fn errors_that_only_speak_of_tokens_and_passwords_are_left_alone() {
    for line in [
        "error: expected ';' before '}' token",
        "SyntaxError: Unexpected token: punc",
        "E   assert token == 'name'",
        "    Token token = lexer.next();",
        "  12 |     let password = read_password();",
        "ParseError(token=Token(kind=2), key=customer_12345)",
        "FATAL: password: authentication failed",
        "PASS: test_login",
        "test_auth.py::test_password: FAILED",
        "Failed to get secret: NotFound",
        "connect(password=password, host=host)",
        "unknown option --password for command login",
        "Cannot GET /home/dashboard",
        "docker://alpine:3.18@sha256:4f2a91c77d",
        "TOKEN_URL=https://example.org/oauth2/token",
        "secret my-app-v2 not found",
        "secret::Store::open()",
        "GITHUB_TOKEN: ***",
        "curl -H \"Authorization: Bearer $TOKEN\"",
        "echo \"CC_TOKEN=\" >> \"$GITHUB_ENV\"",
        "git@github.com:o/r.git ssh://git@host:22/r http://localhost:3000/@vite/client",
        "node:20@sha256:4f2a91c77d npm:left-pad@1.3.0",
        "sk-ecdsa-sha2-nistp256-cert-v01 npm_config_registry_v2_mirror_url",
        "commit 4f2a91c77d0e1b4f2a91c77d0e1b4f2a91c77d0e",
        "src/home/index.js https://example.org/home/page",
    ] {
        assert_eq!(mask_log(line), line);
    }
}

#[test]
fn what_a_person_wrote_is_masked_only_where_it_looks_like_a_real_secret() {
    let examples = "Accept https://user:password@host/ and password=foo, as in /home/ann/.netrc";
    assert_eq!(mask(examples), examples);
    assert_eq!(mask("+DB_PASSWORD=correcthorse"), "+DB_PASSWORD=[masked]");
    assert_eq!(
        mask("Closes: https://ann:hunter@bugs.example/7, password=hunter2"),
        "Closes: https://[masked]@bugs.example/7, password=[masked]"
    );
}

#[test]
fn a_private_key_is_masked_line_by_line_even_without_its_ends() {
    let line = &RANDOM.repeat(2)[..64];
    let [begin, end] = ["BEGIN", "END"].map(|word| format!("-----{word} PRIVATE KEY-----"));
    assert_eq!(
        mask(&format!("+{begin}\n+{line}\n+Ab==\n+{end}\n")),
        format!("+{begin}\n+[masked]\n+[masked]\n+{end}\n")
    );
    assert_eq!(
        mask_log(&format!("{begin}\\n{line}\\n")),
        format!("{begin}\\n[masked]\\n")
    );
    assert_eq!(
        mask_log(&format!("bad key:\n  {line}")),
        "bad key:\n  [masked]"
    );
}

#[test]
fn home_folders_are_shortened_in_logs() {
    assert_eq!(
        mask_log(
            r"cc -I/home/ann/include /Users/ann.b/a.c file:///home/ann/b.js C:\Users\Ann B\c.c"
        ),
        r"cc -I~/include ~/a.c file://~/b.js ~\c.c"
    );
}

#[test]
fn a_url_holds_a_secret_if_a_parameter_is_named_or_looks_like_one() {
    let holds = |query: &str| holds_secret(&format!("https://example.org/a.log?{query}"));
    let hash = "4f2a91c77d".repeat(4);
    assert_eq!(
        [
            "private_token=a",
            &format!("k={RANDOM}"),
            "ref=main&page=2",
            &format!("after={hash}+34")
        ]
        .map(holds),
        [true, true, false, false]
    );
}

proptest! {
    #![proptest_config(seeded(3000))]

    #[test]
    fn masking_keeps_every_line(
        text in r#"(password|_TOKEN|Cookie|Authorization|Bearer |https://|/home/|:\\Users\\| --|-----BEGIN PRIVATE KEY-----|a1b2c3|[ \n=:@"'/?&é\\]){0,14}"#
    ) {
        for mask in [mask, mask_log] {
            prop_assert_eq!(mask(&text).matches('\n').count(), text.matches('\n').count());
        }
    }
}
