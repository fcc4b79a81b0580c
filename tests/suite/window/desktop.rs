//! An X server with one viewer on it.

use crate::support::{cityloom, text};
use std::io::{BufRead, BufReader};
use std::os::unix::process::CommandExt;
use std::path::Path;
use std::process::{Child, Command, Stdio};
use std::time::{Duration, Instant};

/// Only a hang takes this long.
const PATIENCE: Duration = Duration::from_secs(120);

pub struct Process(pub Child);

impl Process {
    /// `name` is such as `INT`.
    pub fn signal(&self, name: &str) {
        let kill = format!("kill -s {name} {}", self.0.id());
        assert!(Command::new("sh").args(["-c", &kill]).status().unwrap().success());
    }
}

impl Drop for Process {
    fn drop(&mut self) {
        _ = self.0.kill();
        _ = self.0.wait();
    }
}

pub struct Desktop {
    pub viewer: Process,
    pub server: Process,
    display: String,
    pub folder: tempfile::TempDir,
}

impl Desktop {
    /// Returns once the world has loaded and the window has the keys.
    pub fn walking(fields: &str, flags: &str) -> Self {
        let files = [("a.ron", &*format!("City({fields})"))];
        let mut desktop = Self::start(&files, &format!("a.ron --size 320x240 {flags}"), |_, _| {});
        desktop.until_loaded();
        desktop.xdotool("search --name ^cityloom windowfocus --sync");
        desktop
    }

    /// `prepare` may change the viewer's command, and the folder with these files in it.
    pub fn start(files: &[(&str, &str)], arguments: &str, prepare: impl FnOnce(&mut Command, &Path)) -> Self {
        let folder = tempfile::tempdir().unwrap();
        for (name, text) in files {
            let path = folder.path().join(name);
            std::fs::create_dir_all(path.parent().unwrap()).unwrap();
            std::fs::write(path, text).unwrap();
        }
        let mut server = Command::new("Xvfb");
        server
            .args("-displayfd 1 -noreset -nolisten tcp -screen 0 320x240x24 -fbdir".split(' '))
            .arg(folder.path())
            .stdout(Stdio::piped());
        let mut server = Process(server.spawn().expect("Xvfb is needed; tests/run installs it"));
        let number = BufReader::new(server.0.stdout.take().unwrap()).lines().next().unwrap().unwrap();
        let display = format!(":{number}");
        let log = |name: &str| std::fs::File::create(folder.path().join(name)).unwrap();
        let mut viewer = cityloom(folder.path(), arguments);
        viewer.env("DISPLAY", &display).env("TMPDIR", folder.path()).stdout(log("printed")).stderr(log("messages"));
        // SAFETY: `signal` may be called after a fork. Under `nohup`, the viewer would inherit an ignored hang-up.
        unsafe {
            viewer.pre_exec(|| {
                libc::signal(libc::SIGHUP, libc::SIG_DFL);
                Ok(())
            })
        };
        prepare(&mut viewer, folder.path());
        Self { viewer: Process(viewer.spawn().unwrap()), server, display, folder }
    }

    pub fn until_loaded(&mut self) {
        self.until("the world has loaded", |it| it.title().contains("bearing") && !it.title().contains("loading"));
    }

    pub fn until_title_has(&mut self, part: &str) {
        self.until(&format!("the title has `{part}`"), |it| it.title().contains(part));
    }

    /// What the viewer has written to standard error.
    pub fn messages(&self) -> String {
        std::fs::read_to_string(self.folder.path().join("messages")).unwrap()
    }

    /// The viewer's exit status, or none if a signal killed it.
    pub fn until_ended(&mut self) -> Option<i32> {
        let start = Instant::now();
        loop {
            if let Some(status) = self.viewer.0.try_wait().unwrap() {
                return status.code();
            }
            assert!(start.elapsed() < PATIENCE, "the viewer never ended: {}", self.messages());
            std::thread::sleep(Duration::from_millis(30));
        }
    }

    pub fn xdotool(&self, arguments: &str) -> String {
        let output = Command::new("xdotool").args(arguments.split(' ')).env("DISPLAY", &self.display).output();
        text(&output.expect("xdotool is needed; tests/run installs it").stdout)
    }

    pub fn title(&self) -> String {
        self.xdotool("search --name ^cityloom getwindowname")
    }

    pub fn position(&self) -> Vec<i32> {
        self.title()
            .split(" | at ")
            .nth(1)
            .unwrap()
            .split(' ')
            .next()
            .unwrap()
            .split(',')
            .map(|number| number.parse().unwrap())
            .collect()
    }

    /// The mean of the screen's colour bytes. Xvfb keeps the screen in an XWD file, which ends with its pixels.
    pub fn brightness(&self) -> usize {
        let dump = std::fs::read(self.folder.path().join("Xvfb_screen0")).unwrap();
        dump.rchunks(4).take(320 * 240).flat_map(|pixel| &pixel[..3]).map(|&byte| usize::from(byte)).sum::<usize>()
            / (320 * 240 * 3)
    }

    pub fn until(&mut self, what: &str, holds: impl Fn(&Self) -> bool) {
        let start = Instant::now();
        while !holds(self) {
            assert_eq!(self.viewer.0.try_wait().unwrap(), None, "the viewer ended before {what}: {}", self.messages());
            assert!(start.elapsed() < PATIENCE, "never saw that {what}; the title is {}", self.title());
            std::thread::sleep(Duration::from_millis(30));
        }
    }

    /// As Vim and most IDEs do: another file is written, then renamed.
    pub fn save(&self, name: &str, text: &str) {
        std::fs::write(self.folder.path().join("draft~"), text).unwrap();
        std::fs::rename(self.folder.path().join("draft~"), self.folder.path().join(name)).unwrap();
    }
}
