//! Works out what an expression's matches must contain, so that it is run only on commits that do.

use std::{cmp::Reverse, iter, mem};

use regex_syntax::hir::{Class, Hir, HirKind};

use super::needle::{LONGEST_NEEDLE, Shape, shape_of};

/// Each shape costs a pass over the text, so a need with more is dropped.
const MOST_SHAPES: usize = 4;
const MOST_NEEDS: usize = 3;

/// Every match has at least one of these shapes in it.
pub type Need = Vec<Shape>;

/// Those that are likely to rule out most come first.
pub fn needs(hir: &Hir) -> Vec<Need> {
    let mut needs = match hir.kind() {
        HirKind::Alternation(branches) => of_branches(branches),
        HirKind::Concat(parts) => of_sequence(parts),
        _ => of_sequence(std::slice::from_ref(hir)),
    };
    needs.sort_by_key(|need| Reverse(rarity(need)));
    needs.dedup();
    needs.truncate(MOST_NEEDS);
    needs
}

fn of_sequence(parts: &[Hir]) -> Vec<Need> {
    let (mut all, mut run) = (Vec::new(), Shape::new());
    let mut end_run = |run: &mut Shape| all.extend((!run.is_empty()).then(|| vec![mem::take(run)]));
    let mut inside = Vec::new();
    for part in parts {
        if let Some(shape) = fixed_shape(part) {
            run.extend(shape);
            continue;
        }
        match part.kind() {
            HirKind::Repetition(repetition) if repetition.min > 0 => {
                match fixed_shape(&repetition.sub) {
                    Some(once) => {
                        let copies = LONGEST_NEEDLE.min(repetition.min as usize);
                        run.extend(iter::repeat_n(once, copies).flatten());
                    }
                    None => inside.extend(needs(&repetition.sub)),
                }
            }
            HirKind::Alternation(_) => inside.extend(needs(part)),
            _ => {}
        }
        end_run(&mut run);
    }
    end_run(&mut run);
    all.into_iter().chain(inside).collect()
}

/// Every match matches one of the branches. So the shapes of one need from each branch, taken
/// together, make a need of the whole.
fn of_branches(branches: &[Hir]) -> Vec<Need> {
    let each: Vec<_> = branches.iter().map(needs).collect();
    let joined = |rank: usize| {
        let mut joined = Need::new();
        for needs in &each {
            for shape in needs.get(rank).or(needs.last())? {
                if !joined.contains(shape) {
                    joined.push(shape.clone());
                }
            }
            if joined.len() > MOST_SHAPES {
                return None;
            }
        }
        Some(joined)
    };
    (0..MOST_NEEDS).filter_map(joined).collect()
}

/// The shape of a literal, or of a class of ASCII characters. A class is widened to the whole range
/// from its lowest to its highest.
fn fixed_shape(hir: &Hir) -> Option<Shape> {
    match hir.kind() {
        HirKind::Literal(literal) => Some(shape_of(&literal.0).collect()),
        HirKind::Class(Class::Unicode(class)) if class.is_ascii() => {
            let (first, last) = (class.ranges().first()?, class.ranges().last()?);
            Some(vec![first.start() as u8..=last.end() as u8])
        }
        _ => None,
    }
}

/// The higher it is, the fewer texts are likely to meet the need. A byte counts for less the more
/// values it may have.
fn rarity(need: &Need) -> usize {
    let of_shape = |shape: &Shape| {
        let bytes = shape.iter().take(LONGEST_NEEDLE);
        bytes
            .map(|values| 5usize.saturating_sub(values.len().ilog2() as usize))
            .sum::<usize>()
    };
    let commonest = need.iter().map(of_shape).min().unwrap_or(0);
    commonest * MOST_SHAPES / need.len()
}
