//! Names as admins spell them: of game content, of keys and of files.

/// The candidate that `word` is most likely a slip for, if any is close. Case is ignored; the first of equals wins.
///
/// ```
/// assert_eq!(mortar_config::nearest("ZOMBI", ["skeleton", "zombie"]), Some("zombie"));
/// assert_eq!(mortar_config::nearest("dragon", &["skeleton", "zombie"]), None);
/// ```
pub fn nearest<'a, S: AsRef<str> + ?Sized + 'a>(
    word: &str,
    candidates: impl IntoIterator<Item = &'a S>,
) -> Option<&'a str> {
    // Nobody mistypes a name this long, and comparing costs the product of the lengths.
    const MAX_WORD_BYTES: usize = 128;
    if word.is_empty() || word.len() > MAX_WORD_BYTES {
        return None;
    }
    let word = word.to_ascii_lowercase();
    let tolerance = (word.chars().count() / 3).clamp(1, 3);
    let score = |candidate: &str| {
        let candidate = candidate.to_ascii_lowercase();
        let edits = (candidate.len().abs_diff(word.len()) <= tolerance)
            .then(|| strsim::osa_distance(&word, &candidate))
            .filter(|&edits| edits <= tolerance);
        // A word cut short, such as `skele`, ranks after every slip.
        edits.or_else(|| (word.len() >= 4 && candidate.starts_with(&word)).then_some(tolerance + candidate.len()))
    };
    candidates
        .into_iter()
        .filter_map(|candidate| Some((score(candidate.as_ref())?, candidate.as_ref())))
        .min_by_key(|&(score, _)| score)
        .map(|(_, candidate)| candidate)
}

/// The name of a block, mob or item in lower case and without the `minecraft:` namespace.
///
/// ```
/// assert_eq!(mortar_config::plain_name("minecraft:Zombie"), "zombie");
/// ```
pub fn plain_name(name: &str) -> String {
    let name = match name.split_once(':') {
        Some((namespace, rest)) if is_game_namespace(namespace) => rest,
        _ => name,
    };
    name.trim().to_ascii_lowercase()
}

/// Whether a file's name ends in `.yml` or `.yaml`, in any case.
pub fn is_yaml(file_name: &str) -> bool {
    yaml_stem(file_name).is_some()
}

/// A file's name without its `.yml` or `.yaml`; `None` when it has neither.
pub fn yaml_stem(file_name: &str) -> Option<&str> {
    let (stem, extension) = file_name.rsplit_once('.')?;
    let is_yaml = extension.eq_ignore_ascii_case("yml") || extension.eq_ignore_ascii_case("yaml");
    (is_yaml && !stem.is_empty()).then_some(stem)
}

pub(crate) fn is_game_namespace(text: &str) -> bool {
    text.trim().eq_ignore_ascii_case("minecraft")
}

/// What to tell someone who wrote `word` where one of `options` belongs.
pub(crate) fn suggest(word: &str, options: &[&str]) -> Option<String> {
    const MAX_LISTED: usize = 16;
    match nearest(word, options) {
        Some(option) => Some(format!("did you mean `{option}`?")),
        None if (1..=MAX_LISTED).contains(&options.len()) => Some(format!("use one of: {}", options.join(", "))),
        None => None,
    }
}
