//! The choice behind "Did you mean".

const EDIT_COST: usize = 2;
const CASE_COST: usize = 1;
const MOST_CANDIDATES: usize = 750;
const LONGEST_DIFFERENCE: usize = 40;

/// The first of the nearest candidates, provided that no more than a third of the bytes differ.
pub fn closest_name<'a>(wrong: &str, candidates: impl Iterator<Item = &'a str>) -> Option<&'a str> {
    let candidates: Vec<&str> = candidates.take(MOST_CANDIDATES).collect();
    if candidates.len() == MOST_CANDIDATES {
        return None;
    }
    let scored = candidates.into_iter().filter(|&candidate| candidate != wrong).filter_map(|candidate| {
        let allowed = (wrong.len() + candidate.len() + 3) * EDIT_COST / 6;
        distance(wrong.as_bytes(), candidate.as_bytes()).filter(|&cost| cost <= allowed).map(|cost| (cost, candidate))
    });
    scored.min_by_key(|&(cost, _)| cost).map(|(_, candidate)| candidate)
}

/// The edit distance, in which a change of case is cheap. `None` if it would be slow to find.
fn distance(left: &[u8], right: &[u8]) -> Option<usize> {
    let head = left.iter().zip(right).take_while(|(a, b)| a == b).count();
    let (left, right) = (&left[head..], &right[head..]);
    let tail = left.iter().rev().zip(right.iter().rev()).take_while(|(a, b)| a == b).count();
    let (left, right) = (&left[..left.len() - tail], &right[..right.len() - tail]);
    if !left.is_empty() && !right.is_empty() && left.len().max(right.len()) > LONGEST_DIFFERENCE {
        return None;
    }
    let mut row: Vec<usize> = (0..=right.len()).map(|count| count * EDIT_COST).collect();
    for from in left {
        let mut diagonal = row[0];
        row[0] += EDIT_COST;
        for (at, to) in right.iter().enumerate() {
            let change = match from.eq_ignore_ascii_case(to) {
                _ if from == to => 0,
                true => CASE_COST,
                false => EDIT_COST,
            };
            let best = (diagonal + change).min(row[at].min(row[at + 1]) + EDIT_COST);
            diagonal = std::mem::replace(&mut row[at + 1], best);
        }
    }
    row.pop()
}
