//! Takes one file through each stage of a load, and prints a line for each: its name, a tab, and its milliseconds.
//! `./dev bench stages` runs it. Each stage needs the ones before it, so they are timed in turn.

use std::{env, error::Error, fs, hint::black_box, iter, time::Instant};

use changeline_engine::{Engine, Provenance, Restoring, Step};
use import::{Intake, ReadAs};
use model::{Problem, Style, View};
use protocol::Incoming;

/// The size of the slices in which the worker reads a file.
const SLICE_BYTES: usize = 2 << 20;

fn main() -> Result<(), Box<dyn Error>> {
    let path = env::args().nth(1).ok_or("name a file")?;
    let bytes = fs::read(&path)?;
    let size = bytes.len() as u64;

    timed("Parse", || {
        let mut intake = Intake::new(size, ReadAs::Detected);
        let mut slices = bytes.chunks(SLICE_BYTES);
        slices.try_for_each(|slice| intake.push(slice, &mut ignore))?;
        intake.finish(&mut ignore)
    })
    .map_err(|refusal| Problem::from(refusal).about(&path).to_string())?;

    let mut engine = Engine::default();
    let loaded = timed("Parse, describe and store", || {
        let library = &mut engine.library;
        let mut load = library.begin(Incoming::named(&path), size, Provenance::Outside);
        let mut slices = bytes.chunks(SLICE_BYTES);
        let reading = slices.try_for_each(|slice| library.feed(&mut load, slice));
        library.finish(load, reading)
    });
    timed("Relate", || engine.settle());
    timed("Count, list and draw", || {
        engine.show_view(View::default());
        while !matches!(engine.step(|| true), Step::Idle) {}
    });
    timed("Index", || engine.library.index(|| true));

    let pieces = timed("Write the cache", || {
        let mut snapshot = engine.library.snapshot()?;
        let pieces = iter::from_fn(|| engine.library.next_piece(&mut snapshot).transpose());
        pieces.collect::<Result<Vec<_>, _>>().ok()
    });
    let pieces = pieces.ok_or("the file can't be cached")?;
    let mut reopened = Engine::default();
    timed("Read the cache", || {
        let mut restoring = Restoring::default();
        pieces.iter().try_for_each(|piece| restoring.push(piece))?;
        let restored = reopened.library.restore(restoring, &loaded.added);
        restored.map(|_| reopened.settle())
    })
    .or(Err("the cache can't be read"))?;

    timed("Write release notes", || {
        engine.write_whole(|engine| engine.export_view(Style::Notes))
    })
    .or(Err("the notes can't be written"))?;
    Ok(())
}

fn ignore(found: import::Found) -> Result<(), Problem> {
    black_box(found);
    Ok(())
}

fn timed<T>(stage: &str, work: impl FnOnce() -> T) -> T {
    let start = Instant::now();
    let result = black_box(work());
    println!("{stage}\t{}", start.elapsed().as_secs_f64() * 1e3);
    result
}
