//! Names the command bytes of RFC 854, and the options that the server knows.

pub const IAC: u8 = 255;
pub const DONT: u8 = 254;
pub const DO: u8 = 253;
pub const WONT: u8 = 252;
pub const WILL: u8 = 251;
pub const SB: u8 = 250;
pub const GO_AHEAD: u8 = 249;
pub const ERASE_LINE: u8 = 248;
pub const ERASE_CHARACTER: u8 = 247;
pub const ARE_YOU_THERE: u8 = 246;
pub const INTERRUPT: u8 = 244;
pub const BREAK: u8 = 243;
pub const NOP: u8 = 241;
pub const SE: u8 = 240;
pub const END_OF_RECORD: u8 = 239;
/// No command has a lower code (RFC 1184).
pub const END_OF_FILE: u8 = 236;

pub const BINARY: u8 = 0;
pub const ECHO: u8 = 1;
pub const SUPPRESS_GO_AHEAD: u8 = 3;
pub const TIMING_MARK: u8 = 6;
pub const TERMINAL_TYPE: u8 = 24;
pub const EOR: u8 = 25;
pub const NAWS: u8 = 31;
pub const CHARSET: u8 = 42;
pub const MSSP: u8 = 70;
pub const MCCP2: u8 = 86;
pub const GMCP: u8 = 201;

pub const KNOWN_OPTIONS: [u8; 11] =
    [BINARY, ECHO, SUPPRESS_GO_AHEAD, TIMING_MARK, TERMINAL_TYPE, EOR, NAWS, CHARSET, MSSP, MCCP2, GMCP];
