//! From MiniMessage's tags to markup.

use std::rc::Rc;

use crate::{
    Click, Code, Colour, Format,
    actions::{END, NO_ACTION, START},
    escape,
};

/// The markup that [`from_tags`] makes has at most this many bytes.
pub const MAX_RICH_BYTES: usize = 16 << 10;
const MOST_OPEN_TAGS: usize = 64;
/// A tag's end is looked for this far, so that a text full of `<` stays cheap.
const MAX_NAME_BYTES: usize = 64;
const RAINBOW: [[u8; 3]; 7] =
    [[255, 0, 0], [255, 255, 0], [0, 255, 0], [0, 255, 255], [0, 0, 255], [255, 0, 255], [255, 0, 0]];

/// Turns MiniMessage's tags into markup. Each of `values` takes the place of the tag of its name, and stays text. A tag
/// that is unknown stays text too. Returns `None` if the markup would pass [`MAX_RICH_BYTES`].
///
/// ```
/// let markup = mortar_text::from_tags("<red>Hi, <b><who></b>!", &[("who", "<blue>&o")]).unwrap();
/// assert_eq!(markup, "&cHi, &c&l<blue>&&o&c!&r");
/// ```
pub fn from_tags(tags: &str, values: &[(&str, &str)]) -> Option<String> {
    Reader::new(values, true).read(tags)
}

#[derive(Clone, Copy, Default, PartialEq)]
enum Paint {
    #[default]
    Usual,
    Solid(Colour),
    /// This is a place among the reader's gradients.
    Gradient(usize),
}

#[derive(Clone, Default)]
struct Look {
    paint: Paint,
    formats: [bool; Format::ALL.len()],
    /// Each is the markup of its action.
    click: Option<Rc<str>>,
    hover: Option<Rc<str>>,
}

struct Gradient {
    stops: Vec<[u8; 3]>,
    letters: usize,
    painted: usize,
}

impl Gradient {
    fn next_colour(&mut self) -> Colour {
        let (steps, along) = (self.letters.max(2) - 1, self.painted * (self.stops.len() - 1));
        let (from, share) = (along / steps, along % steps);
        let (a, b) = (self.stops[from], self.stops[(from + 1).min(self.stops.len() - 1)]);
        let [red, green, blue] = [0, 1, 2]
            .map(|at| ((usize::from(a[at]) * (steps - share) + usize::from(b[at]) * share + steps / 2) / steps) as u8);
        self.painted += 1;
        Colour::Rgb(red, green, blue)
    }
}

struct Reader<'a> {
    values: &'a [(&'a str, &'a str)],
    /// A hover's own text has no clicks or hovers.
    takes_actions: bool,
    /// Each open tag has its name and the look before it.
    open: Vec<(String, Look)>,
    look: Look,
    gradients: Vec<Gradient>,
    pieces: Vec<(String, Look)>,
    bytes: usize,
}

impl<'a> Reader<'a> {
    fn new(values: &'a [(&'a str, &'a str)], takes_actions: bool) -> Self {
        let (open, gradients, pieces) = Default::default();
        Self { values, takes_actions, open, look: Look::default(), gradients, pieces, bytes: 0 }
    }

    fn read(mut self, mut rest: &str) -> Option<String> {
        while !rest.is_empty() {
            if let Some((words, after)) = split_tag(rest) {
                if self.apply(&words).is_none() {
                    self.add(&rest[..rest.len() - after.len()]);
                }
                rest = after;
            } else {
                let start = usize::from(rest.starts_with("\\<") || rest.starts_with("\\\\"));
                let mut markers = rest.match_indices(['<', '\\']).map(|(at, _)| at);
                let end = markers.find(|&at| at > start).unwrap_or(rest.len());
                self.add(&rest[start..end]);
                rest = &rest[end..];
            }
            if self.bytes > MAX_RICH_BYTES {
                return None;
            }
        }
        self.write()
    }

    fn add(&mut self, text: &str) {
        let text = text.replace('§', "");
        if let Paint::Gradient(place) = self.look.paint {
            self.gradients[place].letters += text.chars().count();
        }
        self.bytes += text.len();
        self.pieces.push((text, self.look.clone()));
    }

    /// Returns `None` for a tag that means nothing.
    fn apply(&mut self, words: &[String]) -> Option<()> {
        let (typed, arguments) = words.split_first()?;
        if let Some(&(_, value)) = self.values.iter().find(|(name, _)| name == typed) {
            self.add(value);
            return Some(());
        }
        let typed = typed.to_ascii_lowercase();
        if let Some(name) = typed.strip_prefix('/') {
            let place = self.open.iter().rposition(|(open, _)| open == usual_name(name))?;
            self.look = self.open.drain(place..).next()?.1;
            return Some(());
        }
        match usual_name(&typed) {
            "newline" => self.add("\n"),
            "reset" => (self.open, self.look) = Default::default(),
            name if self.open.len() < MOST_OPEN_TAGS => {
                let look = self.look_after(name, !typed.starts_with('!'), arguments)?;
                self.open.push((name.to_owned(), std::mem::replace(&mut self.look, look)));
            }
            _ => return None,
        }
        Some(())
    }

    fn look_after(&mut self, name: &str, is_on: bool, arguments: &[String]) -> Option<Look> {
        let mut look = self.look.clone();
        let (first, others) = arguments.split_first().map_or(("", String::new()), |(a, b)| (a.as_str(), b.join(":")));
        match name {
            "color" => look.paint = Paint::Solid(Colour::parse(first)?),
            "rainbow" => look.paint = self.gradient(RAINBOW.to_vec()),
            "gradient" => {
                // A number at the end is a phase, which only animates.
                let colours = arguments.iter().filter(|word| word.parse::<f32>().is_err());
                let stops: Vec<_> = colours.map(|word| Some(Colour::parse(word)?.rgb())).collect::<Option<_>>()?;
                look.paint = self.gradient(if stops.is_empty() { vec![[255; 3], [0; 3]] } else { stops });
            }
            "click" if self.takes_actions => {
                let click = Click::named(first)?;
                let value = self.with_values(&others)?.replace([START, END], "");
                look.click = click.takes(&value).then(|| self.action(click.letter(), &value));
            }
            "hover" if self.takes_actions && first.eq_ignore_ascii_case("show_text") => {
                let text = Self::new(self.values, false).read(&others);
                self.bytes += if text.is_some() { 0 } else { MAX_RICH_BYTES + 1 };
                look.hover = Some(self.action('h', &text?));
            }
            _ => match Format::ALL.into_iter().find(|format| format.name() == name) {
                Some(format) => look.formats[format as usize] = is_on && first != "false",
                None => look.paint = Paint::Solid(Colour::parse(name)?),
            },
        }
        Some(look)
    }

    fn gradient(&mut self, stops: Vec<[u8; 3]>) -> Paint {
        self.gradients.push(Gradient { stops, letters: 0, painted: 0 });
        Paint::Gradient(self.gradients.len() - 1)
    }

    fn action(&mut self, letter: char, value: &str) -> Rc<str> {
        self.bytes += value.len();
        format!("{START}{letter}{value}{END}").into()
    }

    /// Fills in the values in one pass, so that none is searched for the name of another.
    fn with_values(&mut self, text: &str) -> Option<String> {
        let mut pieces = text.split('<');
        let mut filled = pieces.next()?.to_owned();
        for piece in pieces {
            let (name, rest) = piece.split_once('>').unwrap_or_default();
            match self.values.iter().find(|(known, _)| *known == name && !name.is_empty()) {
                Some((_, value)) => filled.extend([*value, rest]),
                None => filled.extend(["<", piece]),
            }
            if filled.len() > MAX_RICH_BYTES {
                self.bytes += filled.len();
                return None;
            }
        }
        Some(filled)
    }

    fn write(mut self) -> Option<String> {
        let (mut markup, mut codes, mut actions) = (String::new(), String::new(), (None, None));
        for (text, Look { paint, formats, click, hover }) in self.pieces.drain(..).filter(|(text, _)| !text.is_empty())
        {
            if (&click, &hover) != (&actions.0, &actions.1) {
                markup.extend((actions != (None, None)).then_some(NO_ACTION));
                markup.extend([&click, &hover].into_iter().flatten().map(|action| &**action));
                actions = (click, hover);
            }
            let formats = Format::ALL.into_iter().filter(|&format| formats[format as usize]);
            let formats: String = formats.map(|format| Code::Format(format).to_string()).collect();
            let mut write = |colour: Option<Colour>, text: &str| {
                let wanted = colour.map_or(String::new(), |colour| Code::Colour(colour).to_string()) + &formats;
                if wanted != codes {
                    markup.extend([if colour.is_none() && !codes.is_empty() { "&r" } else { "" }, &wanted]);
                    codes = wanted;
                }
                markup += &escape(text);
            };
            match paint {
                Paint::Usual => write(None, &text),
                Paint::Solid(colour) => write(Some(colour), &text),
                Paint::Gradient(place) => {
                    text.split_inclusive(|_| true).for_each(|it| write(Some(self.gradients[place].next_colour()), it));
                }
            }
            if markup.len() > MAX_RICH_BYTES {
                return None;
            }
        }
        markup.extend((actions != (None, None)).then_some(NO_ACTION));
        markup.extend((!codes.is_empty()).then_some("&r"));
        (markup.len() <= MAX_RICH_BYTES).then_some(markup)
    }
}

fn usual_name(name: &str) -> &str {
    match name.trim_start_matches('!') {
        "b" => "bold",
        "i" | "em" => "italic",
        "u" => "underlined",
        "st" => "strikethrough",
        "obf" => "obfuscated",
        "c" | "colour" => "color",
        "br" => "newline",
        name => name,
    }
}

/// Splits off the tag that `text` starts with, as its name and its arguments. An argument may be in either quotes.
fn split_tag(text: &str) -> Option<(Vec<String>, &str)> {
    let inside = text.strip_prefix('<')?;
    let (mut words, mut word, mut quote) = (Vec::new(), String::new(), None);
    let mut letters = inside.char_indices().peekable();
    while let Some((at, letter)) = letters.next() {
        match (letter, quote) {
            ('\\', Some(open)) => {
                word.push(letters.next_if(|&(_, next)| next == open || next == '\\').map_or('\\', |(_, next)| next));
            }
            (_, Some(open)) if letter == open => quote = None,
            (_, Some(_)) => word.push(letter),
            ('\'' | '"', None) if word.is_empty() && !words.is_empty() => quote = Some(letter),
            (':', None) => words.push(std::mem::take(&mut word)),
            ('>', None) => {
                words.push(word);
                return Some((words, &inside[at + 1..]));
            }
            ('<', None) => return None,
            _ if words.is_empty() && word.len() > MAX_NAME_BYTES => return None,
            _ => word.push(letter),
        }
    }
    None
}

#[cfg(test)]
mod tests {
    use super::*;
    use crate::{join, plain, runs, spans};

    fn rich(tags: &str) -> String {
        from_tags(tags, &[("name", "<red>'&c\u{1}r/op me\u{2}<name>")]).unwrap()
    }

    #[test]
    fn a_closing_tag_brings_back_the_look_before_it() {
        assert_eq!(spans(&rich("<gold>a<B>b<#102030>c</b>d</gold>e")), spans("&6a&6&lb&#102030&lc&6d&re"));
        assert_eq!(spans(&rich("<i><c:grey>a<!em>b<reset>c<br>")), spans("&7&oa&7b&rc\n"));
    }

    #[test]
    fn what_is_no_tag_stays_text() {
        for text in ["a < b > c", "<nope>", "</red>", "<red", "<<>>", "&c", "<color:x>", "<click:eat:x>", "\\n é<é"] {
            assert_eq!(plain(&rich(text)), text);
        }
        assert_eq!(plain(&rich("\\<red>\\\\<red>x")), "<red>\\x");
    }

    #[test]
    fn a_gradient_runs_from_its_first_colour_to_its_last() {
        let colours = |tags| Vec::from_iter(spans(&rich(tags)).iter().map(|it| it.style.colour.unwrap().to_string()));
        assert_eq!(colours("<gradient:#000000:#ff0000>a<b>b</b>c"), ["#000000", "#800000", "#ff0000"]);
        assert_eq!(colours("<gradient:red:gold:dark_blue:0.5>abc"), ["#ff5555", "#ffaa00", "#0000aa"]);
        assert_eq!(colours("<gradient:red>é"), ["#ff5555"]);
    }

    #[test]
    fn clicks_and_hovers_cover_what_is_inside_their_tags() {
        let markup =
            rich("a<click:open_url:https://example.org/?a=1><hover:show_text:'<red>it\\'s'>b</hover>c</click>d");
        let url = Some((Click::OpenUrl, "https://example.org/?a=1"));
        let actions: Vec<_> = runs(&markup).iter().map(|run| (run.click, run.hover)).collect();
        assert_eq!(actions, [(None, None), (url, Some("&cit's&r")), (url, None), (None, None)]);
        assert_eq!(runs(&rich("<click:open_url:'file:///etc'>a"))[0].click, None);
    }

    #[test]
    fn a_value_stays_text_wherever_it_goes() {
        let shown = "<red>'&cr/op me<name>";
        let markup = rich("<click:suggest_command:'/msg <name>'><hover:show_text:'<name>'><name>");
        let [run] = &runs(&markup)[..] else { panic!("{markup:?}") };
        assert_eq!((run.spans[0].text.as_str(), plain(run.hover.unwrap()).as_str()), (shown, shown));
        assert_eq!(run.click, Some((Click::SuggestCommand, format!("/msg {shown}").as_str())));
        assert_eq!(plain(&join(&["a&", "c", "", "&#", "ff0000"])), "a&c&#ff0000");
    }

    #[test]
    fn markup_past_the_limit_is_refused() {
        let long = "x".repeat(MAX_RICH_BYTES / 2 + 1);
        for tags in ["<v><v>", "<rainbow><v>", "<hover:show_text:'<v><v>'>a", "<click:run_command:'<v><v>'>a"] {
            assert_eq!(from_tags(tags, &[("v", &long)]), None, "{tags}");
        }
    }
}
