//! Failures that are the machine's, and ones that only look so.

use model::{Standing, Trouble};

use super::*;

fn diagnosis(output: &str, exit_code: u8) -> Diagnosis {
    Diagnosis::of(
        &Run::read(github(output, exit_code).as_bytes()).unwrap(),
        None,
    )
}

#[test]
fn a_failure_of_the_machine_is_called_that_and_is_never_ranked() {
    use Trouble::*;
    for (output, exit_code, trouble) in [
        (
            "fatal: unable to access 'https://git.shop.dev/a/': Could not resolve host: git.shop.dev\n",
            128,
            Network,
        ),
        (
            "npm error code ETIMEDOUT\nnpm error network request to https://files.shop.dev/a failed\n",
            1,
            Network,
        ),
        (
            "go: a.dev/b@v1: Get \"https://a.dev/b.mod\": net/http: TLS handshake timeout\n",
            1,
            Network,
        ),
        (
            "src/a.c:90:1: fatal error: error writing to /tmp/cc1.s: No space left on device\n",
            2,
            Disk,
        ),
        (
            "_____ test_save _____\nE   OSError: [Errno 28] No space left on device\n",
            1,
            Disk,
        ),
        (
            "c++: fatal error: Killed signal terminated program cc1plus\n",
            2,
            Killed,
        ),
        (
            "/tmp/step.sh: line 1:  2210 Killed                  pytest\n",
            137,
            Killed,
        ),
        ("linking the whole program\n", 137, Killed),
        (
            "docker: Error response from daemon: toomanyrequests: You have reached your pull rate limit.\n",
            125,
            RateLimit,
        ),
        (
            "##[error]The runner has received a shutdown signal.\n",
            143,
            Runner,
        ),
    ] {
        let diagnosis = diagnosis(output, exit_code);
        assert_eq!(
            diagnosis.failures[0].standing,
            Standing::Machine(trouble),
            "{output}"
        );
        assert_eq!(
            [diagnosis.ranked(None), diagnosis.ranked(Some(0))],
            [[0; 0]; 2],
            "{output}"
        );
    }
}

#[test]
fn code_and_tests_that_speak_of_such_trouble_are_still_the_commits_fault() {
    for output in [
        "a.c:7:2: error: 'warn' undeclared\n    7 |  warn(\"No space left on device\");\n      |  ^~~~\n",
        "_____ test_full _____\nE   AssertionError: assert 'No space left on device' == 'Disk full'\n",
        "--- FAIL: TestDial (0.00s)\n    a_test.go:9: dial tcp 127.0.0.1:80: i/o timeout\n",
        "_____ test_get _____\nE   ConnectionError: HTTPConnectionPool(host='db', port=80): Name or service not known\n",
        "Dead links:\n  1. 404 https://a.dev/b\n  2. https://c.dev/ Network is unreachable\n",
        "_____ test_allow _____\nE   RuntimeError: 429 Too Many Requests\nshop/net.py:6: RuntimeError\n",
        "Traceback (most recent call last):\n  File \"a.py\", line 2, in save\n    raise OSError(\"No space left on device\")\nOSError: No space left on device\n",
        "_____ test_get _____\nE   HTTPSConnectionPool(host='web.shop.dev', port=443): NewConnectionError: Connection refused\n",
        "--- FAIL: TestRun (9.00s)\n    a_test.go:9: the server ended: signal: killed\n",
        "curl: (6) Could not resolve host: files.shop.dev\ntrying the mirror\na.c:7:2: error: no tax\n",
    ] {
        assert_eq!(
            diagnosis(output, 1).ranked(None).first(),
            Some(&0),
            "{output}"
        );
    }
}
