//! Weighs every way to split a page at once: a chain-shaped conditional random field, solved by the
//! forward-backward algorithm. A split's score is the sum of the scores of its paragraphs' roles.

/// A number for each role of a paragraph, in the order of [`role`].
pub type Roles = [f32; 4];

/// Numbers the four roles: inside a body, last of a body, subject with a body, and subject alone.
pub const fn role(starts: bool, next_starts: bool) -> usize {
    2 * starts as usize + next_starts as usize
}

pub fn start_chance(roles: &Roles) -> f32 {
    roles[role(true, false)] + roles[role(true, true)]
}

/// The chance of each role, given that the page starts with a commit and ends with one.
pub fn roles(scores: &[Roles]) -> Vec<Roles> {
    let mut chances: Vec<Roles> = scores.iter().map(|scores| scores.map(exp)).collect();
    let mut from_above = Vec::with_capacity(scores.len());
    let [mut goes_on, mut starts] = [0.0, 1.0];
    for [inside, last, subject, alone] in &chances {
        from_above.push([goes_on, starts]);
        [goes_on, starts] = normalised([
            goes_on * inside + starts * subject,
            goes_on * last + starts * alone,
        ]);
    }
    let [mut next_goes_on, mut next_starts] = [0.0, 1.0];
    for (roles, [goes_on, starts]) in chances.iter_mut().zip(from_above).rev() {
        let [inside, last] = [roles[0] * next_goes_on, roles[1] * next_starts];
        let [subject, alone] = [roles[2] * next_goes_on, roles[3] * next_starts];
        *roles = normalised([
            goes_on * inside,
            goes_on * last,
            starts * subject,
            starts * alone,
        ]);
        [next_goes_on, next_starts] = normalised([inside + last, subject + alone]);
    }
    chances
}

fn normalised<const N: usize>(values: [f32; N]) -> [f32; N] {
    let scale = 1.0 / values.iter().sum::<f32>();
    values.map(|value| value * scale)
}

/// `f32::exp` rounds differently from one platform to the next; plain arithmetic doesn't.
/// The clamp keeps the products of chances within the range of `f32`.
pub fn exp(x: f32) -> f32 {
    let small = x.clamp(-15.0, 15.0) / 64.0;
    let root = 1.0 + small * (1.0 + small * (0.5 + small / 6.0));
    (0..6).fold(root, |power, _| power * power)
}

#[cfg(test)]
mod tests {
    use super::*;

    fn percent(scores: &[Roles]) -> Vec<f32> {
        let percent = |roles| (start_chance(roles) * 100.0).round();
        roles(scores).iter().map(percent).collect()
    }

    #[test]
    fn without_evidence_every_start_but_the_first_is_a_toss_up() {
        assert_eq!(percent(&[[0.0; 4]; 3]), [100.0, 50.0, 50.0]);
    }

    #[test]
    fn a_paragraph_that_looks_like_an_ending_makes_the_next_a_start() {
        // Of the four splits, one weighs e² = 7.39 and the others 1.
        let scores = [[0.0; 4], [0.0, 2.0, 0.0, 0.0], [0.0; 4]];
        assert_eq!(percent(&scores), [100.0, 19.0, 81.0]);
    }

    #[test]
    fn extreme_scores_that_contradict_each_other_still_give_chances() {
        let (yes, no) = (1e9, -1e9);
        let scores = [[no, no, no, yes], [yes, no, no, no], [no, no, no, yes]];
        assert_eq!(percent(&scores), [100.0, 100.0, 100.0]);
    }
}
