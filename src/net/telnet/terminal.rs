//! Builds a [`Profile`] from what a client says of its terminal: its types (RFC 1091, MTTS) and size (RFC 1073).

use crate::session::Terminal;

const DEFAULT_WIDTH: usize = 80;
const MIN_WIDTH: usize = 20;
const MAX_WIDTH: usize = 1000;
/// By MTTS, a client answers with its name, then its terminal, and then its features.
const TYPES_ASKED: u8 = 3;
const MTTS_ANSI: u64 = 1;
const MTTS_256_COLORS: u64 = 8;
const MTTS_SCREEN_READER: u64 = 64;
const COLOR_TERMINALS: [&str; 17] = [
    "ANSI",
    "COLOR",
    "XTERM",
    "LINUX",
    "SCREEN",
    "TMUX",
    "RXVT",
    "PUTTY",
    "CYGWIN",
    "KONSOLE",
    "KITTY",
    "ALACRITTY",
    "FOOT",
    "WEZTERM",
    "MUDLET",
    "TINTIN",
    "TINYFUGUE",
];
const MUD_CLIENTS: [&str; 6] = ["MTTS", "MUDLET", "TINTIN", "TINYFUGUE", "MUSHCLIENT", "GRAPEVINE"];

/// What has been learned so far about the terminal of one client.
#[derive(Debug)]
pub struct Profile {
    pub terminal: Terminal,
    /// This is set for Windows' telnet.exe, which sends a key at a time and stops echoing once spoken to.
    pub needs_echo: bool,
    /// This is set for a MUD client, which edits its lines whatever is negotiated.
    pub edits_lines: bool,
    types_heard: u8,
    last_type: String,
}

impl Profile {
    pub fn new() -> Self {
        let terminal = Terminal { width: DEFAULT_WIDTH, color: false, reader: false, data: false, plain_telnet: true };
        Self { terminal, needs_echo: false, edits_lines: false, types_heard: 0, last_type: String::new() }
    }

    /// Takes note of one terminal type. Returns whether to ask for the next type.
    pub fn hear_type(&mut self, name: &[u8]) -> bool {
        if self.types_heard >= TYPES_ASKED {
            return false;
        }
        let name = String::from_utf8_lossy(name).trim().to_ascii_uppercase();
        // Cycling would leave telnet.exe in a terminal type that it can't draw.
        self.needs_echo |= self.types_heard == 0 && name == "ANSI";
        self.edits_lines |= MUD_CLIENTS.iter().any(|known| name.contains(known));
        match name.strip_prefix("MTTS ").and_then(|bits| bits.parse::<u64>().ok()) {
            Some(bits) => {
                self.terminal.color = bits & (MTTS_ANSI | MTTS_256_COLORS) != 0;
                self.terminal.reader = bits & MTTS_SCREEN_READER != 0;
            }
            None => self.terminal.color |= has_color(&name),
        }
        self.types_heard = if self.needs_echo || name == self.last_type { TYPES_ASKED } else { self.types_heard + 1 };
        self.last_type = name.chars().take(40).collect();
        self.types_heard < TYPES_ASKED
    }

    pub fn hear_size(&mut self, body: &[u8]) {
        if let [high, low, _, _] = *body {
            self.terminal.width = usable_width(u16::from_be_bytes([high, low]).into());
        }
    }
}

/// Returns whether a terminal type, in upper case, is one that shows colours.
pub fn has_color(name: &str) -> bool {
    COLOR_TERMINALS.iter().any(|known| name.contains(known))
}

/// Returns the width to draw for, given the one that a client has told.
pub fn usable_width(columns: usize) -> usize {
    if columns == 0 { DEFAULT_WIDTH } else { columns.clamp(MIN_WIDTH, MAX_WIDTH) }
}
