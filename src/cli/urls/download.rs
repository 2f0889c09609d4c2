//! Runs a program that makes one request, and keeps the answer in a temporary file that has no name.

use std::{
    fs::File,
    io::{self, BufRead, BufReader, Read, Seek, SeekFrom},
    process::{Child, Command, Stdio},
    thread,
    time::{Duration, Instant},
};

use model::remote::{Head, NetworkError, Response, Url};

#[derive(Clone, Copy)]
pub struct Limits {
    pub bytes: u64,
    /// How long the server may send nothing.
    pub silence: Duration,
}

pub struct Download {
    file: File,
    /// Where the body starts in the file.
    start: u64,
    pub size: u64,
}

pub struct Trouble {
    pub error: NetworkError,
    /// The program's own words, which name such causes as an unknown certificate.
    pub said: Option<String>,
}

impl From<NetworkError> for Trouble {
    fn from(error: NetworkError) -> Self {
        Self { error, said: None }
    }
}

impl From<io::Error> for Trouble {
    fn from(error: io::Error) -> Self {
        Self {
            error: NetworkError::Broken,
            said: Some(format!("A temporary file can't be used: {error}")),
        }
    }
}

impl Download {
    /// All readers share one position, so finish with one before asking for the next.
    pub fn reader(&self) -> io::Result<File> {
        let mut file = self.file.try_clone()?;
        file.seek(SeekFrom::Start(self.start))?;
        Ok(file)
    }

    /// With the user's `.netrc`, whose logins curl sends only to the hosts that they are filed under.
    pub fn with_curl(url: &Url, limits: Limits) -> Result<Response<Self>, Trouble> {
        let heads = tempfile::NamedTempFile::new()?;
        let url = url.to_string();
        let protocols = match url.starts_with("https:") {
            true => "=https",
            false => "=http,https",
        };
        let mut curl = Command::new("curl");
        // Without the first, the user's `.curlrc` could change what is printed, or where a login is sent.
        curl.args(["--disable", "--silent", "--show-error", "--globoff"])
            .args(["--netrc-optional", "--location", "--max-redirs", "10"])
            .args(["--proto", protocols, "--proto-redir", protocols])
            .arg("--dump-header")
            .arg(heads.path())
            .args(["--url", &url]);
        let Ended { output, complaint } = run(curl, limits)?;
        if let Some(said) = complaint {
            let has_begun = output.metadata()?.len() > 0;
            return Err(cut_short(has_begun, said));
        }
        // Each redirect has a head of its own.
        let mut heads = BufReader::new(heads);
        let head = std::iter::from_fn(|| read_head(&mut heads)).last();
        Ok(Response {
            head: head.ok_or(NetworkError::Broken)?,
            body: Self::of(output, 0)?,
        })
    }

    /// For a program that prints the head before the body, and fails unless the status is a success.
    pub fn with_api_client(client: Command, limits: Limits) -> Result<Response<Self>, Trouble> {
        let Ended { output, complaint } = run(client, limits)?;
        let mut reader = BufReader::new(output);
        let head = match (read_head(&mut reader), complaint) {
            (Some(head), Some(said)) if head.status < 300 => return Err(cut_short(true, said)),
            (Some(head), _) => head,
            (None, said) => return Err(cut_short(false, said.unwrap_or_default())),
        };
        let start = reader.stream_position()?;
        let body = Self::of(reader.into_inner(), start)?;
        Ok(Response { head, body })
    }

    fn of(file: File, start: u64) -> io::Result<Self> {
        let size = file.metadata()?.len() - start;
        Ok(Self { file, start, size })
    }
}

fn cut_short(has_begun: bool, said: String) -> Trouble {
    Trouble {
        error: match has_begun {
            true => NetworkError::Broken,
            false => NetworkError::Unreachable,
        },
        said: Some(said).filter(|said| !said.is_empty()),
    }
}

struct Ended {
    output: File,
    /// The start of its standard error, if it failed.
    complaint: Option<String>,
}

fn run(mut command: Command, limits: Limits) -> Result<Ended, Trouble> {
    const LONGEST_COMPLAINT: u64 = 400;
    let (mut output, mut errors) = (tempfile::tempfile()?, tempfile::tempfile()?);
    command.stdin(Stdio::null());
    command
        .stdout(output.try_clone()?)
        .stderr(errors.try_clone()?);
    let mut child = command.spawn().map_err(|error| {
        let program = command.get_program().display();
        cut_short(false, format!("{program} can't be run: {error}"))
    })?;
    let has_succeeded = watch(&mut child, &output, limits).inspect_err(|_| {
        _ = child.kill();
        _ = child.wait();
    })?;
    output.rewind()?;
    errors.rewind()?;
    let mut said = Vec::new();
    errors.take(LONGEST_COMPLAINT).read_to_end(&mut said)?;
    let complaint = (!has_succeeded).then(|| tidied(&String::from_utf8_lossy(&said)));
    Ok(Ended { output, complaint })
}

/// In one line, and without the queries of URLs: that of a log's download is its signature.
fn tidied(complaint: &str) -> String {
    let words = complaint
        .split_whitespace()
        .map(|word| match word.split_once('?') {
            Some((url, _)) if url.contains("://") => url,
            _ => word,
        });
    words.collect::<Vec<_>>().join(" ")
}

/// Waits for the program to end, and returns whether it succeeded.
fn watch(child: &mut Child, output: &File, limits: Limits) -> Result<bool, Trouble> {
    let (mut size, mut last_growth) = (0, Instant::now());
    loop {
        let status = child.try_wait()?;
        let new_size = output.metadata()?.len();
        if new_size > limits.bytes {
            return Err(NetworkError::TooLarge.into());
        }
        if let Some(status) = status {
            return Ok(status.success());
        }
        if new_size > size {
            (size, last_growth) = (new_size, Instant::now());
        } else if last_growth.elapsed() > limits.silence {
            return Err(NetworkError::TimedOut.into());
        }
        thread::sleep(Duration::from_millis(5));
    }
}

/// Reads a status line and its headers, up to and including the blank line after them.
fn read_head(reader: &mut impl BufRead) -> Option<Head> {
    let lines = reader.split(b'\n').map_while(Result::ok);
    let mut lines = lines.map(|line| String::from_utf8_lossy(&line).trim().to_owned());
    let first = lines.next()?;
    let status = first.strip_prefix("HTTP/")?.split(' ').nth(1)?;
    let needed = |line: String| {
        let (name, value) = line.split_once(':')?;
        let name = name.to_ascii_lowercase();
        Head::NEEDED
            .contains(&&*name)
            .then(|| (name, value.trim().into()))
    };
    Some(Head {
        status: status.parse().ok()?,
        headers: lines
            .take_while(|line| !line.is_empty())
            .filter_map(needed)
            .collect(),
    })
}

#[cfg(all(test, unix))]
mod tests {
    use super::*;

    fn answer(script: &str, bytes: u64, silence: Duration) -> Result<(Head, String), Trouble> {
        let mut client = Command::new("sh");
        client.args(["-c", script]);
        let Response { head, body } = Download::with_api_client(client, Limits { bytes, silence })?;
        Ok((head, io::read_to_string(body.reader()?)?))
    }

    fn trouble(script: &str, bytes: u64, silence: Duration) -> (NetworkError, Option<String>) {
        let trouble = answer(script, bytes, silence).err().unwrap();
        (trouble.error, trouble.said)
    }

    #[test]
    fn a_body_that_looks_like_a_head_stays_a_body() {
        let script = r"printf 'HTTP/2.0 404 Not Found\nLink: <a>\r\nSet-Cookie: b\r\n\r\nHTTP/1.1 200 OK\n\n'; exit 1";
        let (head, body) = answer(script, 100, Duration::MAX).ok().unwrap();
        assert_eq!((head.status, &*body), (404, "HTTP/1.1 200 OK\n\n"));
        assert_eq!(head.headers, [("link".into(), "<a>".into())]);
    }

    #[test]
    fn half_a_download_is_never_taken_for_the_whole() {
        let script = r"printf 'HTTP/2.0 200 OK\n\r\nhalf'; echo 'Get https://a/log?sig=b failed' >&2; exit 1";
        assert_eq!(
            trouble(script, 100, Duration::MAX),
            (
                NetworkError::Broken,
                Some("Get https://a/log failed".into())
            )
        );
    }

    #[test]
    fn an_endless_answer_and_a_silent_one_are_stopped() {
        assert_eq!(
            trouble("while echo more; do :; done", 100, Duration::MAX),
            (NetworkError::TooLarge, None)
        );
        assert_eq!(
            trouble("exec sleep 600", 100, Duration::ZERO),
            (NetworkError::TimedOut, None)
        );
    }
}
