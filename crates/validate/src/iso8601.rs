//! The dates and times of ISO 8601. Date libraries read only profiles of it, such as RFC 3339.

/// Whether a text is a calendar, week or ordinal date, with or without a time of day.
pub(crate) fn is_date_or_time(text: &str) -> bool {
    match text.split_once(['T', 't']) {
        Some((date, time)) => is_date(date) && is_time(time),
        None => is_date(text) || is_coarse_date(text),
    }
}

/// The numbers in a text, if it has a layout such as `yyyy-Www`. There each run of one small letter
/// stands for so many digits, and any other character for itself.
fn numbers<const N: usize>(text: &str, layout: &str) -> Option<[u32; N]> {
    let mut rest = text;
    let mut found = Vec::new();
    for run in layout.as_bytes().chunk_by(|a, b| a == b) {
        let (written, after) = rest.split_at_checked(run.len())?;
        if run[0].is_ascii_lowercase() && written.bytes().all(|byte| byte.is_ascii_digit()) {
            found.push(written.parse().ok()?);
        } else if run[0].is_ascii_lowercase() || written.as_bytes() != run {
            return None;
        }
        rest = after;
    }
    found.try_into().ok().filter(|_| rest.is_empty())
}

/// The [`numbers`] in the extended format, or in the basic one, which has no separators.
fn in_either_format<const N: usize>(text: &str, extended: &str) -> Option<[u32; N]> {
    numbers(text, extended).or_else(|| numbers(text, &extended.replace(['-', ':'], "")))
}

fn is_leap(year: u32) -> bool {
    year.is_multiple_of(4) && (!year.is_multiple_of(100) || year.is_multiple_of(400))
}

fn has_week(year: u32, week: u32) -> bool {
    // The weekday of 31 December, from Sunday. The calendar repeats every 400 years.
    let last_day = |year: u32| (year + year / 4 - year / 100 + year / 400) % 7;
    let is_long = last_day(year + 400) == 4 || last_day(year + 399) == 3;
    (1..=52 + u32::from(is_long)).contains(&week)
}

fn is_date(text: &str) -> bool {
    if let Some([year, month, day]) = in_either_format(text, "yyyy-mm-dd") {
        let days = match month {
            2 => 28 + u32::from(is_leap(year)),
            4 | 6 | 9 | 11 => 30,
            _ => 31,
        };
        (1..=12).contains(&month) && (1..=days).contains(&day)
    } else if let Some([year, week, day]) = in_either_format(text, "yyyy-Www-d") {
        has_week(year, week) && (1..=7).contains(&day)
    } else {
        in_either_format(text, "yyyy-ddd")
            .is_some_and(|[year, day]| (1..=365 + u32::from(is_leap(year))).contains(&day))
    }
}

/// A year, a month or a week, which can't have a time.
fn is_coarse_date(text: &str) -> bool {
    numbers::<1>(text, "yyyy").is_some()
        || numbers(text, "yyyy-mm").is_some_and(|[_, month]| (1..=12).contains(&month))
        || in_either_format(text, "yyyy-Www").is_some_and(|[year, week]| has_week(year, week))
}

fn clock(text: &str) -> Option<[u32; 3]> {
    in_either_format(text, "hh:mm:ss")
        .or_else(|| in_either_format(text, "hh:mm").map(|[hour, minute]| [hour, minute, 0]))
        .or_else(|| numbers(text, "hh").map(|[hour]| [hour, 0, 0]))
}

fn is_time(text: &str) -> bool {
    let (local, offset) = match text.strip_suffix(['Z', 'z']) {
        Some(local) => (local, "00"),
        None => text.split_once(['+', '-', '−']).unwrap_or((text, "00")),
    };
    let (whole, fraction) = local.split_once(['.', ',']).unwrap_or((local, "0"));
    let time = clock(whole);
    let is_end_of_day = time == Some([24, 0, 0]) && fraction.bytes().all(|byte| byte == b'0');
    // The 60th second is a leap second.
    let is_in_day = matches!(time, Some([..24, ..60, ..=60]));
    let is_fraction = !fraction.is_empty() && fraction.bytes().all(|byte| byte.is_ascii_digit());
    let is_offset = offset.len() <= "hh:mm".len() && matches!(clock(offset), Some([..24, ..60, 0]));
    (is_in_day || is_end_of_day) && is_fraction && is_offset
}
