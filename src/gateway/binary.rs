//! The [`Binary`] that games are started from.

use std::{
    env,
    fs::{self, File},
    io,
    os::{fd::AsRawFd, unix::fs::MetadataExt},
    path::{Path, PathBuf},
    process::Stdio,
    time::Duration,
};

use anyhow::{Context, ensure};
use tokio::{process::Command, time::timeout};

use super::protocol::VERSION;

/// `check` reads every player, which takes long in a large world.
const CHECK_TIME: Duration = Duration::from_secs(540);

/// One version of the program. The file is kept open, so that on Linux it can still be started after it has been replaced.
pub struct Binary {
    path: PathBuf,
    file: File,
}

/// Returns the path that this process was started by. A symbolic link is left as it is, since an upgrade may turn it.
pub fn own_path() -> io::Result<PathBuf> {
    let called = PathBuf::from(env::args_os().next().unwrap_or_default());
    let folders = env::var_os("PATH").filter(|_| called.components().count() == 1);
    let found = match folders {
        Some(folders) => env::split_paths(&folders).map(|folder| folder.join(&called)).find(|path| path.is_file()),
        None => Some(called).filter(|path| path.is_file()),
    };
    found.map_or_else(env::current_exe, std::path::absolute)
}

impl Binary {
    pub fn at(path: &Path) -> anyhow::Result<Self> {
        let file = File::open(path).with_context(|| format!("{} can't be opened", path.display()))?;
        Ok(Self { path: path.to_owned(), file })
    }

    /// Returns the command that starts it with this process's own arguments.
    pub fn command(&self) -> Command {
        let identity =
            |metadata: io::Result<fs::Metadata>| metadata.ok().map(|metadata| (metadata.dev(), metadata.ino()));
        let is_replaced = identity(fs::metadata(&self.path)) != identity(self.file.metadata());
        let kept = PathBuf::from(format!("/proc/{}/fd/{}", std::process::id(), self.file.as_raw_fd()));
        let mut command = Command::new(if is_replaced && kept.exists() { &kept } else { &self.path });
        command.arg0(&self.path).args(env::args_os().skip(1)).args(["--gateway-link", &VERSION.to_string()]);
        // Ctrl-C goes to a whole process group, and is meant for the gateway alone. So are systemd's notifications.
        command.process_group(0).env_remove("NOTIFY_SOCKET").stdin(Stdio::null()).kill_on_drop(true);
        command
    }

    /// Runs its `check`, and fails with what that has said.
    pub async fn check(&self) -> anyhow::Result<()> {
        let (shown, output) = (self.path.display(), timeout(CHECK_TIME, self.command().arg("check").output()).await);
        let output =
            output.context("its `check` did not end in time")?.with_context(|| format!("{shown} can't be started"))?;
        let said = String::from_utf8_lossy(&output.stderr);
        ensure!(output.status.success(), "{shown} has failed its `check` ({})\n{}", output.status, said.trim_end());
        Ok(())
    }
}
