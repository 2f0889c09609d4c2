//! Words a refusal for the command line, which differs from the page in how it logs in.

use model::remote::{NetworkError, Target};

use super::{Context, Failure, Nothing, refusal::is_rate_limit};

pub struct Terminal<'a> {
    pub is_logged_in: bool,
    /// A sentence on how to log in to the target's host.
    pub how_to_log_in: &'a str,
    /// In seconds since 1970.
    pub now: i64,
}

impl Terminal<'_> {
    pub fn cause(&self, target: &Target, failure: &Failure) -> String {
        let (host, how) = (target.contacted().host, self.how_to_log_in);
        let page = Context {
            origin: "",
            now: self.now,
        };
        let as_on_the_page = || page.refusal(target, failure).cause;
        match failure {
            Failure::Network(NetworkError::Redirected) => {
                format!("{host} points to another site, which the URL doesn't name.")
            }
            Failure::Network(NetworkError::TooLarge) => {
                "The answer is too large. The limit is 256 MB for a list from an API, and 1 GB for a file.".into()
            }
            Failure::Status { head, message } if is_rate_limit(head, message.as_deref()) => {
                match self.is_logged_in {
                    true => format!(
                        "{host} has a rate limit, and it is used up (HTTP {}). {}",
                        head.status,
                        page.end_of_rate_limit(head)
                    ),
                    false => format!("{} {how}", as_on_the_page()),
                }
            }
            Failure::Status { head, .. } if matches!(head.status, 401 | 403) => {
                let advice = match (self.is_logged_in, head.status) {
                    (false, _) => format!("It wants a login. {how}"),
                    (true, 401) => format!("It refuses your login, which may have expired. {how}"),
                    (true, _) => "Your login isn't allowed to read this.".into(),
                };
                format!("{host} answered with HTTP {}. {advice}", head.status)
            }
            _ if self.is_logged_in => as_on_the_page(),
            Failure::Locked(locked) => {
                let by_hand = locked.zip.iter().map(|zip| format!(" Or download {zip} in your browser, and give it with --failure."));
                format!("{} {how}{}", as_on_the_page(), by_hand.collect::<String>())
            }
            Failure::NotTheApi | Failure::Nothing(Nothing::JobNeedsLogin) => format!("{} {how}", as_on_the_page()),
            // Something private passes for missing.
            _ if failure.is_not_found() && !target.is_file() => format!("{} {how}", as_on_the_page()),
            _ => as_on_the_page(),
        }
    }
}
