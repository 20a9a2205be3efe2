//! Starts and stops a server's [`Process`], and asks Linux what it has used.

use std::{
    fs,
    io::{BufRead, BufReader},
    net::SocketAddr,
    process::{Child, Command, Stdio},
    time::Duration,
};

use anyhow::{Context, ensure};
use rustix::process::{Pid, Signal, kill_process};

/// A child process, which is stopped when this is dropped.
pub struct Process(Child);

/// What Linux says of any process.
pub struct Stat {
    pub id: u32,
    pub parent: u32,
    pub own_time: Duration,
    /// The CPU time of those of its children that have ended.
    pub childrens_time: Duration,
}

pub fn stat(id: u32) -> anyhow::Result<Stat> {
    const MS_PER_TICK: u64 = 10;
    let line = fs::read_to_string(format!("/proc/{id}/stat"))?;
    let fields = || line.rsplit(") ").next().unwrap_or_default().split(' ');
    // Each time is the sum of two fields, for user code and for the kernel.
    let time = |first| {
        let ticks = fields().skip(first).take(2).map(str::parse::<u64>).sum::<Result<u64, _>>();
        ticks.map(|ticks| Duration::from_millis(ticks * MS_PER_TICK))
    };
    Ok(Stat {
        id,
        parent: fields().nth(1).context("no parent")?.parse()?,
        own_time: time(11)?,
        childrens_time: time(13)?,
    })
}

impl Process {
    pub fn start(command: &mut Command) -> anyhow::Result<Self> {
        Ok(Self(command.stdin(Stdio::null()).spawn()?))
    }

    /// Starts a server, and returns once it has printed its address.
    pub fn listening(command: &mut Command) -> anyhow::Result<(Self, SocketAddr)> {
        let (mut process, mut line) = (Self::start(command.stdout(Stdio::piped()))?, String::new());
        BufReader::new(process.0.stdout.take().context("no output")?).read_line(&mut line)?;
        let address = line.trim().strip_prefix("listening on ").context("a server did not start")?.parse()?;
        Ok((process, address))
    }

    pub fn cpu_time(&self) -> anyhow::Result<Duration> {
        Ok(stat(self.0.id())?.own_time)
    }

    /// Returns the most memory that has been resident so far.
    pub fn peak_bytes(&self) -> anyhow::Result<f64> {
        let status = fs::read_to_string(format!("/proc/{}/status", self.0.id()))?;
        let line = status.lines().find_map(|line| line.strip_prefix("VmHWM:")).context("no VmHWM")?;
        Ok(line.trim_end_matches("kB").trim().parse::<f64>()? * 1024.0)
    }

    /// Returns the bytes written to files so far: those passed to `write`, or the pages dirtied if that is more.
    pub fn written_bytes(&self) -> anyhow::Result<f64> {
        let io = fs::read_to_string(format!("/proc/{}/io", self.0.id()))?;
        let counter = |name| io.lines().find_map(|line| line.strip_prefix(name)?.trim().parse::<f64>().ok());
        Ok(counter("wchar:").context("no wchar")?.max(counter("write_bytes:").context("no write_bytes")?))
    }

    pub fn stop(&mut self) -> anyhow::Result<()> {
        kill_process(Pid::from_child(&self.0), Signal::TERM)?;
        let status = self.0.wait()?;
        ensure!(status.success(), "a server stopped with {status}");
        Ok(())
    }

    pub fn kill(&mut self) {
        drop(self.0.kill());
        drop(self.0.wait());
    }
}

impl Drop for Process {
    fn drop(&mut self) {
        // SIGKILL would leave TinyMUX's child behind.
        if matches!(self.0.try_wait(), Ok(None)) {
            drop(self.stop());
        }
    }
}
