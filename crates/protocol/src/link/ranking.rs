//! A ranking as keys of a link. Each `why` belongs to the `sus` before it, and each `hunk` to the `why`.

use model::{Address, HunkRef, Reason, SentRanking, SentSuspect};

/// Links that changeline makes have far fewer. The limits keep any other from slowing the page.
const MOST_SUSPECTS: usize = 100;
const MOST_REASONS: usize = 10;

pub fn write(ranking: &SentRanking, put: &mut impl FnMut(&str, &str)) {
    let number = |number: Option<u32>| number.map(|number| number.to_string()).unwrap_or_default();
    put("odds", &format!("{:.3e}", ranking.odds_of_others));
    for (address, chance) in &ranking.other_leads {
        put("also", &format!("{chance:.2}:{address}"));
    }
    for suspect in &ranking.suspects {
        put("sus", &format!("{:.3e}:{}", suspect.odds, suspect.address));
        for reason in &suspect.reasons {
            put(
                "why",
                &format!("{}:{}", number(reason.log_line), reason.text),
            );
            if let Some(hunk) = &reason.hunk {
                put("hunk", &format!("{}:{}", number(hunk.line), hunk.path));
            }
        }
    }
}

/// Takes in one of the keys that `write` gives. `None` means that the link is damaged.
pub fn read(key: &str, value: &str, ranking: &mut SentRanking) -> Option<()> {
    let odds = |text: &str| {
        text.parse()
            .ok()
            .filter(|odds: &f32| odds.is_finite() && odds.is_sign_positive())
    };
    if key == "odds" {
        ranking.odds_of_others = odds(value)?;
        return Some(());
    }
    let (number, text) = value.split_once(':')?;
    if key == "also" {
        ranking
            .other_leads
            .push((Address::parse(text), odds(number)?));
        return (ranking.other_leads.len() <= MOST_SUSPECTS).then_some(());
    }
    if key == "sus" {
        ranking.suspects.push(SentSuspect {
            address: Address::parse(text),
            odds: odds(number)?,
            reasons: Vec::new(),
        });
        return (ranking.suspects.len() <= MOST_SUSPECTS).then_some(());
    }
    let reasons = &mut ranking.suspects.last_mut()?.reasons;
    if key == "why" {
        reasons.push(Reason {
            text: text.into(),
            hunk: None,
            log_line: number.parse().ok(),
            job: 0,
        });
    } else {
        reasons.last_mut()?.hunk = Some(HunkRef {
            path: text.into(),
            line: number.parse().ok(),
        });
    }
    (reasons.len() <= MOST_REASONS).then_some(())
}
