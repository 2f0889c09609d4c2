//! A page's own habits: what the likely starts near a paragraph look like, and what comes before them.
//! Nearer ones count for more, so a page's length and direction don't matter.

const TRAITS: usize = 15;
/// The first traits are also noted for the paragraph above, where they tell how commits end.
const ENDING_TRAITS: usize = 8;
/// A break's look: the traits below it, those above it, and whether a subject stands above it.
const LOOK: usize = TRAITS + ENDING_TRAITS + 1;
/// The usual look of a start, how this break agrees with it, and how many starts were seen.
pub const HABITS: usize = 2 * LOOK + 1;
/// The share of what was seen so far that fades with each further start.
const FADING: f32 = 0.1;

#[derive(Clone, Copy, Default)]
pub struct Traits(u16);

impl Traits {
    pub fn new(traits: [bool; TRAITS]) -> Self {
        Self(
            traits
                .iter()
                .rfold(0, |bits, &holds| bits << 1 | u16::from(holds)),
        )
    }

    pub fn bits(self) -> u32 {
        self.0.into()
    }
}

type Look = [f32; LOOK];

#[derive(Clone, Copy, Default)]
struct Seen {
    looks: Look,
    starts: f32,
}

impl Seen {
    fn note(&mut self, look: &Look, chance: f32) {
        let kept = 1.0 - FADING * chance;
        for (sum, value) in self.looks.iter_mut().zip(look) {
            *sum = *sum * kept + value * chance;
        }
        self.starts = self.starts * kept + chance;
    }
}

/// Calls `visit` with the habits around each paragraph, given a first guess at the chance of each start.
pub fn for_each(traits: &[Traits], chances: &[f32], mut visit: impl FnMut(usize, &[f32; HABITS])) {
    let mut below = vec![Seen::default(); traits.len()];
    let mut seen = Seen::default();
    for index in (0..traits.len()).rev() {
        below[index] = seen;
        seen.note(&look(traits, chances, index), chances[index]);
    }
    let mut above = Seen::default();
    for (index, below) in below.iter().enumerate() {
        let look = look(traits, chances, index);
        // One more start with no look at all keeps a short page from having firm habits.
        let share = 1.0 / (above.starts + below.starts + 1.0);
        let mut habits = [share; HABITS];
        for (place, value) in look.iter().enumerate() {
            let usual = (above.looks[place] + below.looks[place]) * share;
            habits[place] = usual;
            habits[LOOK + place] = usual * value;
        }
        visit(index, &habits);
        above.note(&look, chances[index]);
    }
}

/// 1 for what holds at the break above this paragraph, -1 for what doesn't, 0 for the unknown.
fn look(traits: &[Traits], chances: &[f32], index: usize) -> Look {
    let above = index.checked_sub(1);
    let bits = traits[index].bits() | above.map_or(0, |above| traits[above].bits() << TRAITS);
    let mut look: Look =
        std::array::from_fn(|place| if bits & 1 << place == 0 { -1.0 } else { 1.0 });
    match above {
        Some(above) => look[LOOK - 1] = 2.0 * chances[above] - 1.0,
        None => look[TRAITS..].fill(0.0),
    }
    look
}
