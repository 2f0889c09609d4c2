//! Works out a project's conventions from the page itself, such as "subjects open with a tag" or
//! "messages end with a trailer". A break is compared with those near it, trait by trait: how many
//! of the likely starts look the same, and how many of the other breaks do?

const SUBJECT_TRAITS: usize = 11;
const ENDING_TRAITS: usize = 4;
/// The last trait of a break is whether a subject stands just above it.
const TRAITS: usize = SUBJECT_TRAITS + ENDING_TRAITS + 1;
/// Two shares for each trait, and two numbers that tell how much they rest on.
pub const CONVENTIONS: usize = 2 * TRAITS + 2;
/// How many breaks on each side are compared.
const REACH: usize = 48;
/// Chances are whole numbers up to this, so that they add up in 16 bits.
const CERTAIN: f32 = 255.0;

/// A paragraph's traits, such as its first word. They are only ever tested for being equal.
#[derive(Clone, Copy, Default)]
pub struct Looks {
    pub as_subject: [u16; SUBJECT_TRAITS],
    pub as_ending: [u16; ENDING_TRAITS],
}

impl Looks {
    pub fn shorten(value: u32) -> u16 {
        (value ^ value >> 16) as u16
    }
}

struct Break {
    traits: [u16; TRAITS],
    chance: u16,
}

/// The break above each paragraph.
pub struct Breaks(Vec<Break>);

impl Breaks {
    pub fn new(looks: &[Looks], chances: &[f32]) -> Self {
        let mut above = (Looks::default(), 0.0);
        let describe = |(&looks, &chance): (&Looks, &f32)| {
            let mut traits = [u16::from(above.1 > 0.5); TRAITS];
            traits[..SUBJECT_TRAITS].copy_from_slice(&looks.as_subject);
            traits[SUBJECT_TRAITS..TRAITS - 1].copy_from_slice(&above.0.as_ending);
            above = (looks, chance);
            let chance = (chance * CERTAIN) as u16;
            Break { traits, chance }
        };
        Self(looks.iter().zip(chances).map(describe).collect())
    }

    pub fn conventions(&self, index: usize) -> [f32; CONVENTIONS] {
        let own = &self.0[index].traits;
        let sides = [
            &self.0[index.saturating_sub(REACH)..index],
            super::tokens::first(&self.0[index + 1..], REACH),
        ];
        let (mut alike, mut alike_starts, mut starts) = ([0u16; TRAITS], [0u16; TRAITS], 0);
        for side in sides {
            for other in side {
                for place in 0..TRAITS {
                    let is_alike = u16::from(other.traits[place] == own[place]);
                    alike[place] += is_alike;
                    alike_starts[place] += is_alike * other.chance;
                }
                starts += other.chance;
            }
        }
        let starts = f32::from(starts) / CERTAIN;
        let others = (sides[0].len() + sides[1].len()) as f32 - starts;
        // Each count starts with one imaginary break that is half alike, so that a short page shows
        // only weak conventions.
        let (per_start, per_other) = (1.0 / (starts + 1.0), 1.0 / (others + 1.0));
        // The square root spreads out the small shares, since "never" means something quite unlike
        // "seldom".
        let spread = |alike: f32, per_break: f32| 3.0 * ((alike + 0.5) * per_break).sqrt() - 2.0;
        let mut conventions = [2.0 * per_start; CONVENTIONS];
        for place in 0..TRAITS {
            let starts = f32::from(alike_starts[place]) * (1.0 / CERTAIN);
            conventions[place] = spread(starts, per_start);
            conventions[TRAITS + place] = spread(f32::from(alike[place]) - starts, per_other);
        }
        conventions[2 * TRAITS] = 4.0 * (starts + 1.0) / (starts + others + 2.0) - 2.0;
        conventions
    }
}
