//! What each fuzz target does with its bytes. Every one goes on to draw and export what it read.

use std::{
    cell::Cell,
    pin::pin,
    task::{self, Poll, Waker},
};

use engine::{Engine, Step, saved};
use import::run::{Diagnosis, Run};
use model::{
    Address, Grouping, Order, Style, View,
    remote::{Head, NetworkError, Response, Target},
};
use protocol::{
    FileOf, OpenFile, Pointer, Showing,
    link::{Link, MAX_LENGTH},
    query::{self, Inclusion, Term},
};

use remote::{Context, Http, LogLocation};

const EXAMPLE: &[u8] = include_bytes!("example.txt");
const PAGE: &[u8] =
    "Changes\n\n[X86] İ one\n\nA `body`\nhere.\n\nRevert \"[X86] İ one\"\n\nTwo".as_bytes();

fn saved_file(engine: &mut Engine) -> Vec<u8> {
    let written = engine.write_whole(|engine| engine.export_everything(saved::Purpose::File));
    written.expect("it is small")
}

fn draw(engine: &mut Engine, view: View) {
    engine.show(Showing {
        view,
        screenful: 30,
        ..Showing::default()
    });
    assert!(matches!(engine.step(|| true), Step::Done(..)));
}

pub fn import(bytes: &[u8]) {
    let mut engine = Engine::default();
    engine.load_whole("file", bytes);
    let query = "e OR -e".into();
    draw(
        &mut engine,
        View {
            query,
            all_open: true,
            order: Order::Newest,
            grouping: Grouping::Day,
            ..View::default()
        },
    );
    for style in Style::ALL {
        assert!(engine.write_whole(|it| it.export_view(style)).is_ok());
    }
    if let Some(data) = engine.link_data(MAX_LENGTH / 10) {
        let files = saved::from_link_data(&data).and_then(|bytes| saved::list_files(&bytes));
        assert_eq!(files.map(|files| files.len()), Ok(engine.sources().len()));
    }
}

/// The bytes stand under a commit of `git log -p`. Each file in them is searched and opened.
pub fn diff(bytes: &[u8]) {
    let id = "a".repeat(40);
    let start = format!("commit {id}\nAuthor: A <a@example.org>\n\n    Change it\n\n");
    let mut engine = Engine::default();
    engine.load_whole("file", &[start.as_bytes(), bytes].concat());
    let text = String::from_utf8_lossy(bytes);
    let open = |(file, pointer): (model::diff::File, _)| OpenFile {
        file: FileOf {
            commit: Address::parse(&id),
            path: file.change.path,
        },
        pointer: Some(pointer),
        top: None,
    };
    let pointers = [Pointer::FirstMatch, Pointer::Line(7)].into_iter().cycle();
    engine.show(Showing {
        view: View {
            query: "diff:e OR added:/.$/ OR it".into(),
            all_open: true,
            ..View::default()
        },
        open_files: model::diff::files(&text).zip(pointers).map(open).collect(),
        screenful: 30,
        ..Showing::default()
    });
    assert!(matches!(engine.step(|| true), Step::Done(..)));
    let saved = saved_file(&mut engine);
    let mut reopened = Engine::default();
    reopened.load_whole("file", &saved);
    assert_eq!(reopened.sources().len(), engine.sources().len());
}

/// The bytes are a log or, with a NUL among them, a log and then a change file. Every other log has its first half as a baseline.
pub fn suspects(bytes: &[u8]) {
    let mut parts = bytes.splitn(2, |byte| *byte == 0);
    let log = parts.next().unwrap_or_default();
    _ = import::read_list(log);
    // A zip has NULs of its own.
    let Ok(run) = Run::read(log).or_else(|_| Run::read(bytes)) else {
        return;
    };
    let baseline = Run::read(&log[..log.len() / 2]).ok();
    let diagnosis = Diagnosis::of(&run, baseline.as_ref().filter(|_| log.len() % 2 == 0));
    let mut engine = Engine::default();
    engine.load_whole("file", parts.next().unwrap_or(EXAMPLE));
    engine.set_diagnosis(Some(diagnosis.into()));
    let view = View {
        order: Order::Suspects,
        ..View::default()
    };
    draw(&mut engine, view);
    engine.report(None).map(|report| report.markdown());
    // Reading a link back checks that all its odds are finite, and none is negative.
    let mut link = Link::default();
    link.view.ranking = engine.ranking_to_send();
    assert!(Link::from_fragment(&link.to_fragment()).is_ok());
}

pub fn query(bytes: &[u8]) {
    thread_local! {
        static LOADED: std::cell::RefCell<Engine> = {
            let mut engine = Engine::default();
            [EXAMPLE, PAGE].into_iter().for_each(|file| _ = engine.load_whole("file", file));
            engine.into()
        };
    }
    let text = String::from_utf8_lossy(bytes);
    if let Err(error) = query::parse(&text) {
        assert!(text.get(error.span).is_some());
    }
    query::toggle(&text, &Term::Tag("X86".into()), Inclusion::Included);
    LOADED.with_borrow_mut(|engine| {
        query::completion_at(&text, text.len()).map(|completion| engine.suggest(&completion));
        draw(
            engine,
            View {
                query: text.into(),
                ..View::default()
            },
        );
    });
}

/// The first line is a fragment. The rest stands for its data unpacked, which a fuzzer could never
/// get past the checksum.
pub fn link(bytes: &[u8]) {
    let mut lines = bytes.splitn(2, |&byte| byte == b'\n');
    let [fragment, unpacked] = [lines.next(), lines.next()].map(Option::unwrap_or_default);
    let Ok(link) = Link::from_fragment(String::from_utf8_lossy(fragment).trim_end()) else {
        return;
    };
    assert!(Link::from_fragment(&link.to_fragment()).is_ok());
    let mut engine = Engine::default();
    let data = link.data.and_then(|data| saved::from_link_data(&data).ok());
    for file in [data.as_deref().unwrap_or_default(), unpacked] {
        if saved::list_files(file).is_ok() {
            engine.load_whole("file", file);
        }
    }
    engine.library.marks.set_sent(link.marks);
    draw(&mut engine, link.view);
    saved_file(&mut engine);
}

/// The first line is a URL. Each further line is the answer to one call, and nothing is sent anywhere.
pub fn url(bytes: &[u8]) {
    let text = String::from_utf8_lossy(bytes);
    let mut lines = text.lines();
    let typed = lines.next().and_then(model::remote::typed_urls);
    let Some(target) = typed.and_then(|urls| Target::parse(&urls[0])) else {
        return;
    };
    let server = Server {
        origin: target.contacted().origin(),
        answers: lines.collect(),
        calls: Cell::new(0),
    };
    let loading = async {
        let changes = remote::changes(&server, &target).await?;
        if let Some(remote::Content::Bytes(answer)) = &changes.content {
            Engine::default().load_whole("file", answer);
        }
        let log = changes.log.map_or_else(|| LogLocation::of(&target), Ok)?;
        remote::logs(&server, log).await
    };
    let outcome = pin!(loading).poll(&mut task::Context::from_waker(Waker::noop()));
    if let Poll::Ready(Err(failure)) = outcome {
        Context {
            origin: "https://example.org",
            now: 0,
        }
        .refusal(&target, &failure);
    }
}

struct Server<'a> {
    /// The one that the user would have approved.
    origin: String,
    answers: Vec<&'a str>,
    calls: Cell<usize>,
}

impl<'a> Http for Server<'a> {
    type Body = &'a str;

    async fn get(&self, url: &str) -> Result<Response<&'a str>, NetworkError> {
        let origin = model::remote::Url::parse(url).map(|url| url.origin());
        assert_eq!(origin.as_ref(), Some(&self.origin), "{url}");
        let answer = self.answers.get(self.calls.replace(self.calls.get() + 1));
        Ok(Response {
            head: Head {
                status: if answer.is_some() { 200 } else { 404 },
                headers: Vec::new(),
            },
            body: answer.copied().unwrap_or_default(),
        })
    }

    async fn bytes(&self, body: &&'a str) -> Result<Vec<u8>, NetworkError> {
        Ok(body.as_bytes().into())
    }

    fn progress(&self, _: usize, _: Option<usize>) {}
}
