//! Telnet, encodings, real clients and limits.
