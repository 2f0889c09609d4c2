//! Works out a project's conventions from the page itself, such as "subjects open with a tag" or
//! "messages end with a trailer". They are the average pattern of the likely starts near a
//! paragraph. Nearer starts count for more, so the page's length and direction don't matter.

/// How many yes-or-no traits describe a paragraph.
const TRAITS: usize = 15;
/// The first traits are also noted for the paragraph above, where they tell how commits end.
const ENDING_TRAITS: usize = 8;
/// The pattern of a paragraph break is the traits below it, those above it, and whether a subject
/// stands above it.
const PATTERN: usize = TRAITS + ENDING_TRAITS + 1;
/// The network is given the usual pattern of a start, how well this break agrees with it, and one
/// number that tells how many starts were seen.
pub const CONVENTIONS: usize = 2 * PATTERN + 1;
/// With each further start, the earlier ones lose this share of their weight.
const DECAY: f32 = 0.1;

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

type Pattern = [f32; PATTERN];

/// Weighted sums over the likely starts on one side of a paragraph.
#[derive(Clone, Copy, Default)]
struct NearbyStarts {
    patterns: Pattern,
    starts: f32,
}

impl NearbyStarts {
    fn add(&mut self, pattern: &Pattern, chance: f32) {
        let kept = 1.0 - DECAY * chance;
        for (sum, value) in self.patterns.iter_mut().zip(pattern) {
            *sum = *sum * kept + value * chance;
        }
        self.starts = self.starts * kept + chance;
    }
}

/// Calls `visit` with the conventions around each paragraph, given a first guess at the chance of each start.
pub fn for_each(
    traits: &[Traits],
    chances: &[f32],
    mut visit: impl FnMut(usize, &[f32; CONVENTIONS]),
) {
    let mut below = vec![NearbyStarts::default(); traits.len()];
    let mut seen = NearbyStarts::default();
    for index in (0..traits.len()).rev() {
        below[index] = seen;
        seen.add(&pattern(traits, chances, index), chances[index]);
    }
    let mut above = NearbyStarts::default();
    for (index, below) in below.iter().enumerate() {
        let pattern = pattern(traits, chances, index);
        // Counting one extra, blank start keeps the conventions of a short page weak.
        let share = 1.0 / (above.starts + below.starts + 1.0);
        let mut conventions = [share; CONVENTIONS];
        for (place, value) in pattern.iter().enumerate() {
            let usual = (above.patterns[place] + below.patterns[place]) * share;
            conventions[place] = usual;
            conventions[PATTERN + place] = usual * value;
        }
        visit(index, &conventions);
        above.add(&pattern, chances[index]);
    }
}

/// The pattern of the break above a paragraph: 1 where a trait holds, -1 where not, 0 if unknown.
fn pattern(traits: &[Traits], chances: &[f32], index: usize) -> Pattern {
    let above = index.checked_sub(1);
    let bits = traits[index].bits() | above.map_or(0, |above| traits[above].bits() << TRAITS);
    let mut pattern: Pattern =
        std::array::from_fn(|place| if bits & 1 << place == 0 { -1.0 } else { 1.0 });
    match above {
        Some(above) => pattern[PATTERN - 1] = 2.0 * chances[above] - 1.0,
        None => pattern[TRAITS..].fill(0.0),
    }
    pattern
}
