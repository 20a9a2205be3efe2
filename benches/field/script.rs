//! Decides what a simulated player types next, by a [`Script`].

/// A simulated player's behaviour, and how far they have got in it.
#[derive(Clone, Copy)]
pub enum Script {
    Repeat(&'static str),
    /// The player sends these lines in turn, over and over.
    Cycle {
        lines: &'static [&'static str],
        next: usize,
    },
    /// The player snakes through a hard board and back, short of its stairs, and fights whatever is there.
    Crawl {
        step: usize,
    },
}

const HUNT: [&str; 7] = ["hunt safe\n", "search\n", "search\n", "search\n", "search\n", "search\n", "buyer\n"];
/// Every hard board has more rows and columns than this.
const SIDE: usize = 11;

impl Script {
    /// The player makes safe hunts, each followed by a sale. Every line changes the hero.
    pub const HUNT: Self = Self::Cycle { lines: &HUNT, next: 0 };
    pub const CRAWL: Self = Self::Crawl { step: 0 };

    pub fn next_line(&mut self, last_reply: &[u8]) -> &'static str {
        match self {
            Self::Repeat(line) => line,
            Self::Cycle { lines, next } => lines[std::mem::replace(next, (*next + 1) % lines.len())],
            Self::Crawl { .. } if last_reply.ends_with("Схватка> ".as_bytes()) => "attack\n",
            Self::Crawl { step } => {
                let one_way = SIDE * SIDE - 1;
                let taken = std::mem::replace(step, (*step + 1) % (2 * one_way));
                let (homeward, along) = if taken < one_way { (false, taken) } else { (true, 2 * one_way - 1 - taken) };
                match (along % SIDE == SIDE - 1, (along / SIDE).is_multiple_of(2)) {
                    (true, _) if homeward => "w\n",
                    (true, _) => "s\n",
                    (false, eastward) if eastward != homeward => "d\n",
                    (false, _) => "a\n",
                }
            }
        }
    }
}
