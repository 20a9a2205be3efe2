//! A proxy in front of PostgreSQL, which cuts a connection in the middle of a commit or swallows notifications.

use std::{
    collections::HashSet,
    io::{self, Read, Write},
    net::{Shutdown, TcpListener, TcpStream},
    sync::{
        Arc, Mutex,
        atomic::{AtomicBool, Ordering},
    },
    thread,
    time::Duration,
};

/// Where a commit's connection is cut.
#[derive(Clone, Copy, Debug)]
pub enum Cut {
    /// The database never gets the commit.
    Before,
    /// The database commits, and its answer is lost.
    After,
    /// The server loses the connection at once, and the database gets the commit a while later.
    Late,
}

pub const CUTS: [Cut; 3] = [Cut::Before, Cut::After, Cut::Late];
pub const LATE_BY: Duration = Duration::from_millis(300);

#[derive(Default)]
pub struct Proxy {
    /// What happens to the next commit.
    pub cut: Mutex<Option<Cut>>,
    pub swallows_notifications: AtomicBool,
}

impl Proxy {
    /// Returns the proxy, and the URL that leads through it.
    pub fn to(url: &str) -> (Arc<Self>, String) {
        let (proxy, listener) = (Arc::new(Self::default()), TcpListener::bind("127.0.0.1:0").unwrap());
        let database = url.split(['@', '/']).nth(3).unwrap().to_owned();
        let url = format!("{}?sslmode=disable", url.replace(&database, &listener.local_addr().unwrap().to_string()));
        let weak = Arc::downgrade(&proxy);
        thread::spawn(move || {
            for (server, proxy) in listener.incoming().map_while(|server| Some((server.ok()?, weak.upgrade()?))) {
                if let Ok(database) = TcpStream::connect(&database) {
                    thread::spawn(move || proxy.serve(&server, &database));
                }
            }
        });
        (proxy, url)
    }

    pub fn has_cut(&self) -> bool {
        self.cut.lock().unwrap().is_none()
    }

    fn serve(&self, server: &TcpStream, database: &TcpStream) {
        let is_muted = AtomicBool::new(false);
        let close = || [server, database].iter().for_each(|stream| drop(stream.shutdown(Shutdown::Both)));
        [server, database].iter().for_each(|stream| drop(stream.set_nodelay(true)));
        thread::scope(|scope| {
            scope.spawn(|| {
                drop(self.pass_answers(database, server, &is_muted));
                close();
            });
            drop(self.pass_requests(server, database, &is_muted));
            close();
        });
    }

    /// Requests are passed on up to each Sync, so a commit is held or passed whole.
    fn pass_requests(&self, server: &TcpStream, mut database: &TcpStream, is_muted: &AtomicBool) -> io::Result<()> {
        let mut reader = io::BufReader::new(server);
        database.write_all(&read_message(&mut reader, 0)?)?;
        let (mut commits, mut held, mut is_a_commit) = (HashSet::new(), Vec::new(), false);
        loop {
            let message = read_message(&mut reader, 1)?;
            let mut texts = message[5..].split(|byte| *byte == 0);
            match (message[0], texts.next(), texts.next()) {
                (b'P', Some(name), Some(sql)) if sql.starts_with(b"CALL") => drop(commits.insert(name.to_vec())),
                (b'B', _, Some(name)) => is_a_commit = commits.contains(name),
                _ => {}
            }
            held.extend(&message);
            if b"PBDEC".contains(&message[0]) {
                continue;
            }
            match std::mem::take(&mut is_a_commit).then(|| self.cut.lock().unwrap().take()).flatten() {
                Some(Cut::Before) => return Ok(()),
                Some(Cut::After) => is_muted.store(true, Ordering::SeqCst),
                Some(Cut::Late) => {
                    is_muted.store(true, Ordering::SeqCst);
                    server.shutdown(Shutdown::Both)?;
                    thread::sleep(LATE_BY);
                    database.write_all(&held)?;
                    thread::sleep(LATE_BY);
                    return Ok(());
                }
                None => {}
            }
            database.write_all(&std::mem::take(&mut held))?;
        }
    }

    fn pass_answers(&self, database: &TcpStream, mut server: &TcpStream, is_muted: &AtomicBool) -> io::Result<()> {
        let mut reader = io::BufReader::new(database);
        loop {
            let message = read_message(&mut reader, 1)?;
            match (message[0], is_muted.load(Ordering::SeqCst)) {
                (b'Z', true) => return Ok(()),
                (_, true) => {}
                (b'A', _) if self.swallows_notifications.load(Ordering::SeqCst) => {}
                _ => server.write_all(&message)?,
            }
        }
    }
}

/// Reads a message whose length follows so many bytes of its type.
fn read_message(reader: &mut impl Read, type_bytes: usize) -> io::Result<Vec<u8>> {
    let mut message = vec![0; type_bytes + 4];
    reader.read_exact(&mut message)?;
    message.resize(type_bytes + u32::from_be_bytes(message[type_bytes..].try_into().unwrap()) as usize, 0);
    reader.read_exact(&mut message[type_bytes + 4..]).map(|()| message)
}
