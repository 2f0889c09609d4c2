//! That the real programs reach the stand-in, and ask it for nothing but what they were told to.

use serde_json::json;

use super::{Login, Reply, Request, StandIn};

fn asked(server: &StandIn) -> Vec<String> {
    server.requests().iter().map(Request::summary).collect()
}

#[test]
fn gh_sends_its_token_to_the_api_and_not_to_where_that_redirects() {
    let server = StandIn::start();
    server.require("api.github.com", Login::Token);
    let stored = "https://storage.example/1";
    server.get("https://api.github.com/logs", Reply::redirect(stored));
    server.get(stored, Reply::bytes("the log"));
    assert_eq!(server.sh("gh api logs", &server.home), "the log");
    assert_eq!(
        asked(&server),
        ["GET api.github.com/logs", "GET storage.example/1"]
    );
    assert_eq!(server.requests()[1].header("authorization"), None);
}

#[test]
fn gh_posts_to_an_enterprise_host() {
    let server = StandIn::start();
    server.route("PATCH", "/api/v3/comments/1", |request| {
        Reply::bytes(request.body.clone())
    });
    let line = "gh api --hostname git.example -X PATCH comments/1 -f body=new";
    assert_eq!(server.sh(line, &server.home), r#"{"body":"new"}"#);
    assert_eq!(asked(&server), ["PATCH git.example/api/v3/comments/1"]);
}

#[test]
fn glab_is_answered_by_the_route_with_the_most_of_its_parameters() {
    let server = StandIn::start();
    server.require("gitlab.com", Login::Token);
    server.get("/api/v4/projects/o%2Fr?ref=a/b", Reply::json(json!([1])));
    server.get("/api/v4/projects/o%2Fr", Reply::json(json!([2])));
    let line = "glab api 'projects/o%2Fr?page=1&ref=a%2Fb'";
    assert_eq!(server.sh(line, &server.home).trim(), "[1]");
    assert_eq!(asked(&server), ["GET gitlab.com/api/v4/projects/o%2Fr"]);
    assert_eq!(server.requests()[0].parameter("page"), Some("1"));
}

#[test]
fn curl_needs_the_login_and_gets_no_tunnel() {
    let server = StandIn::start();
    server.require("ci.example", Login::Basic("ann:secret"));
    server.get("/job", Reply::bytes("built "));
    let line = "curl -fs http://ci.example/job || printf 'refused '
        curl -fs --user ann:secret http://ci.example/job
        curl -fs https://other.example/job || printf 'refused'";
    assert_eq!(server.sh(line, &server.home), "refused built refused");
    assert_eq!(asked(&server)[2], "CONNECT other.example:443");
}
