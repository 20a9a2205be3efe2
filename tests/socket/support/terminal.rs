use std::{
    io::{ErrorKind, Read, Write},
    net::{SocketAddr, TcpStream},
};

use super::{PASSWORD, TIMEOUT};

/// A client that sends and sees bare bytes, as netcat does.
pub struct Terminal {
    pub stream: TcpStream,
    unread: Vec<u8>,
}

impl Terminal {
    pub fn connect(address: SocketAddr) -> Self {
        Self::try_connect(address).expect("no connection")
    }

    pub fn try_connect(address: SocketAddr) -> Option<Self> {
        Self::over(TcpStream::connect(address).ok()?)
    }

    pub fn over(stream: TcpStream) -> Option<Self> {
        stream.set_read_timeout(Some(TIMEOUT)).and(stream.set_nodelay(true)).ok()?;
        Some(Self { stream, unread: Vec::new() })
    }

    pub fn write(&mut self, bytes: impl AsRef<[u8]>) {
        self.stream.write_all(bytes.as_ref()).unwrap();
    }

    /// Whether a read would return at once, with bytes or with the end of the connection.
    pub fn is_readable(&self) -> bool {
        self.stream.set_nonblocking(true).unwrap();
        let waits = self.stream.peek(&mut [0]).is_err_and(|error| error.kind() == ErrorKind::WouldBlock);
        self.stream.set_nonblocking(false).unwrap();
        !waits || !self.unread.is_empty()
    }

    /// Everything up to the end of `wanted`, or `None` if the server closes first.
    #[track_caller]
    pub fn try_read_until(&mut self, wanted: impl AsRef<[u8]>) -> Option<Vec<u8>> {
        let wanted = wanted.as_ref();
        loop {
            if let Some(start) = self.unread.windows(wanted.len()).position(|window| window == wanted) {
                return Some(self.unread.drain(..start + wanted.len()).collect());
            }
            self.fill().then_some(())?;
        }
    }

    #[track_caller]
    pub fn read_until(&mut self, wanted: impl AsRef<[u8]>) -> Vec<u8> {
        let read = self.try_read_until(wanted);
        read.unwrap_or_else(|| panic!("closed after {:?}", String::from_utf8_lossy(&self.unread)))
    }

    #[track_caller]
    pub fn read_to_end(&mut self) -> Vec<u8> {
        while self.fill() {}
        std::mem::take(&mut self.unread)
    }

    /// The text up to the end of the next prompt. Only a prompt is left without its line end.
    #[track_caller]
    pub fn screen(&mut self) -> String {
        while ![&b"> "[..], b": ", b"\x1b[8m"].iter().any(|ending| self.unread.ends_with(ending)) {
            assert!(self.fill(), "closed after {:?}", String::from_utf8_lossy(&self.unread));
        }
        String::from_utf8_lossy(&std::mem::take(&mut self.unread)).into_owned()
    }

    #[track_caller]
    pub fn ask(&mut self, line: &str) -> String {
        self.write(format!("{line}\r\n"));
        self.screen()
    }

    /// From the greeting to the base, in text mode.
    pub fn register(mut self, language: &str, nickname: &str) -> Self {
        self.screen();
        for line in [language, nickname, PASSWORD, PASSWORD] {
            self.ask(line);
        }
        self
    }

    #[track_caller]
    fn fill(&mut self) -> bool {
        let mut buffer = [0; 16384];
        match self.stream.read(&mut buffer) {
            Ok(read) => {
                self.unread.extend(&buffer[..read]);
                read > 0
            }
            Err(error) if error.kind() == ErrorKind::ConnectionReset => false,
            Err(error) => panic!("{error} after {:?}", String::from_utf8_lossy(&self.unread)),
        }
    }
}
