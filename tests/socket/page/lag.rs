//! A proxy that makes loopback behave like a phone's network.

use std::{
    io::{Read, Write},
    net::{Shutdown, SocketAddr, TcpListener, TcpStream},
    sync::{
        Arc, Mutex,
        atomic::{AtomicBool, Ordering::SeqCst},
        mpsc,
    },
    thread,
    time::{Duration, Instant},
};

const ONE_WAY: Duration = Duration::from_millis(100);

pub struct Lag {
    pub address: SocketAddr,
    shared: Arc<Shared>,
}

#[derive(Default)]
struct Shared {
    holds_replies: AtomicBool,
    refuses: AtomicBool,
    open: Mutex<Vec<TcpStream>>,
}

impl Lag {
    pub fn before(server: SocketAddr) -> Self {
        let (listener, shared) = (TcpListener::bind("127.0.0.1:0").unwrap(), Arc::<Shared>::default());
        let (address, own) = (listener.local_addr().unwrap(), shared.clone());
        thread::spawn(move || {
            for client in listener.incoming().flatten().filter(|_| !own.refuses.load(SeqCst)) {
                let Ok(server) = TcpStream::connect(server) else { return };
                own.open.lock().unwrap().extend([&client, &server].map(|stream| stream.try_clone().unwrap()));
                carry(client.try_clone().unwrap(), server.try_clone().unwrap(), None);
                carry(server, client, Some(own.clone()));
            }
        });
        Self { address, shared }
    }

    /// While it stalls, lines reach the server and nothing comes back.
    pub fn stall(&self, is_on: bool) {
        self.shared.holds_replies.store(is_on, SeqCst);
    }

    /// Ends every connection, with whatever was on its way, and takes no new one until [`Self::mend`].
    pub fn cut(&self) {
        self.shared.refuses.store(true, SeqCst);
        self.shared.open.lock().unwrap().drain(..).for_each(|stream| drop(stream.shutdown(Shutdown::Both)));
        self.stall(false);
    }

    pub fn mend(&self) {
        self.shared.refuses.store(false, SeqCst);
    }
}

fn carry(mut from: TcpStream, mut to: TcpStream, gate: Option<Arc<Shared>>) {
    let (sender, receiver) = mpsc::channel();
    thread::spawn(move || {
        let mut buffer = [0; 16 * 1024];
        while let Ok(length @ 1..) = from.read(&mut buffer) {
            drop(sender.send((Instant::now() + ONE_WAY, buffer[..length].to_vec())));
        }
    });
    thread::spawn(move || {
        for (due, bytes) in receiver {
            thread::sleep(due.saturating_duration_since(Instant::now()));
            while gate.as_ref().is_some_and(|gate| gate.holds_replies.load(SeqCst)) {
                thread::sleep(Duration::from_millis(5));
            }
            drop(to.write_all(&bytes));
        }
        drop(to.shutdown(Shutdown::Write));
    });
}
